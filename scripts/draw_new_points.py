"""Remake the pictures of new points in the manual: `python -m scripts.draw_new_points`."""

from pathlib import Path

import numpy as np
from PIL import Image, ImageDraw, ImageFont

from tsne_playground.app.ui.theme import CLASS_COLOURS
from tsne_playground.data import load
from tsne_playground.engine import embed
from tsne_playground.engine.arrays import FloatArray, IndexArray
from tsne_playground.engine.sklearn import TSNE

PICTURES = Path(__file__).parent.parent / "docs" / "pictures"
OLD, NEW = 1500, 100
SIDE, MARGIN = 900, 70
"""In pixels, at twice the size that is saved."""


def panel(title: str, old: FloatArray, new: FloatArray, labels: IndexArray) -> Image.Image:
    """The old points as dots, and the new ones larger and ringed, each in its true colour."""
    picture = Image.new("RGB", (SIDE, SIDE), "white")
    pen = ImageDraw.Draw(picture)
    pen.text((SIDE / 2, 36), title, "#222", ImageFont.load_default(34), anchor="mm")
    places = np.vstack([old, new])
    places = (places - (places.max(axis=0) + places.min(axis=0)) / 2) / np.ptp(places, axis=0).max()
    for row, (x, y) in enumerate(SIDE / 2 + places * (SIDE - 2 * MARGIN)):
        radius, ring = (4, None) if row < len(old) else (10, "#111")
        pen.circle((x, y + 20), radius, CLASS_COLOURS[labels[row]], ring, width=3)
    return picture


def save(name: str, panels: list[Image.Image]) -> None:
    sheet = Image.fromarray(np.hstack(panels)).reduce(2)
    sheet.quantize(96).save(PICTURES / name, optimize=True)


def main() -> None:
    digits = load("mnist", points=OLD + NEW)
    order = np.random.default_rng(0).permutation(len(digits))
    (X, X_new), labels = np.split(digits.X[order], [OLD]), np.asarray(digits.labels)[order]
    titles = {
        "tsne": "t-SNE: placed among neighbours",
        "parametric-tsne": "Parametric t-SNE: by its network",
    }
    results = {title: embed(X, method=method) for method, title in titles.items()}
    panels = [
        panel(title, r.coordinates, r.transform(X_new), labels) for title, r in results.items()
    ]
    save("new-points.png", panels)
    fitted = TSNE().fit(X)
    save(
        "estimator.png",
        [panel("fit, then transform", fitted.embedding_, fitted.transform(X_new), labels)],
    )


if __name__ == "__main__":
    main()
