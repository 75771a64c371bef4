"""Ten classes can be told apart by anybody, on any screen, and look the same on every page.

Distances are in Oklab, times 100, where about 2 is just noticeable. Colour blindness is simulated
at full severity by the matrices of Machado, Oliveira and Fernandes (2009).
"""

import re
from pathlib import Path

import numpy as np
import pytest
from scipy.spatial.distance import pdist

from tsne_playground.app.features.lessons.kit.charts import by_class, dots
from tsne_playground.app.ui.theme import CLASS_COLOURS, SYMBOLS, class_swatches
from tsne_playground.data import load

THEMES = Path(__file__).parents[3] / "assets/css/lib/base.css"
PROTAN = [[0.152, 1.053, -0.205], [0.115, 0.786, 0.099], [-0.004, -0.048, 1.052]]
DEUTAN = [[0.367, 0.861, -0.228], [0.280, 0.673, 0.047], [-0.012, 0.043, 0.969]]
TRITAN = [[1.256, -0.077, -0.179], [-0.078, 0.931, 0.148], [0.005, 0.691, 0.304]]
TO_CONES = [[0.4122, 0.5363, 0.0514], [0.2119, 0.6807, 0.1074], [0.0883, 0.2817, 0.6300]]
TO_OKLAB = [[0.2105, 0.7936, -0.0041], [1.9780, -2.4286, 0.4506], [0.0259, 0.7828, -0.8087]]


def light(colours):
    """Linear sRGB."""
    values = np.array([list(bytes.fromhex(colour[1:])) for colour in colours]) / 255
    return np.where(values <= 0.04045, values / 12.92, ((values + 0.055) / 1.055) ** 2.4)


def oklab(rgb):
    return 100 * np.cbrt(rgb.clip(0, 1) @ np.transpose(TO_CONES)) @ np.transpose(TO_OKLAB)


@pytest.mark.parametrize(
    ("eye", "stray_light", "least"),
    [
        (np.eye(3), 0, 14),
        (PROTAN, 0, 8.5),
        (DEUTAN, 0, 7),
        (TRITAN, 0, 7.5),
        (np.eye(3), 0.25, 8.5),
    ],
    ids=["usual", "protanopia", "deuteranopia", "tritanopia", "washed out"],
)
def test_no_two_colours_are_close(eye, stray_light, least):
    seen = (1 - stray_light) * light(CLASS_COLOURS) @ np.transpose(eye) + stray_light
    assert len(seen) == 10
    assert pdist(oklab(seen)).min() > least


def test_every_colour_shows_on_both_themes_and_none_is_grey():
    papers = re.findall(r"--paper: (#\w+)", THEMES.read_text("utf-8"))
    white, dark, *marks = light([*papers, *CLASS_COLOURS]) @ [0.2126, 0.7152, 0.0722] + 0.05
    assert white / max(marks) >= 2
    assert min(marks) / dark >= 3
    assert np.hypot(*oklab(light(CLASS_COLOURS)).T[1:]).min() > 7


def test_a_class_has_one_symbol_in_the_lessons_and_on_the_map():
    on_map = [(swatch["colour"], SYMBOLS[swatch["shape"]]) for swatch in class_swatches(20)]
    assert len(set(on_map)) == 20
    digits = load("digits", points=50)
    markers = [trace["marker"] for trace in by_class(digits, *digits.X.T[:2], key=False)]
    assert [(marker["color"], marker["symbol"]) for marker in markers] == on_map[:10]
    mixed = dots([0, 1], [0, 1], list(CLASS_COLOURS[2:4]))["marker"]
    assert mixed["symbol"] == ["triangle-up", "diamond"]
