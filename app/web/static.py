"""The style sheets and scripts that the server sends as they are."""

from pathlib import Path

ASSETS = Path(__file__).parents[2] / "assets"
_CSS_LAYERS = ("lib", "views", "features")


def stylesheets() -> list[Path]:
    """Every style sheet, in an order that lets a feature override the views that it uses."""
    return [path for layer in _CSS_LAYERS for path in sorted(ASSETS.glob(f"css/{layer}/**/*.css"))]
