"""The ten digits as a finger might draw them. The strokes are model-made."""

import numpy as np
from scipy.interpolate import splev, splprep

from tsne_playground.data.handwriting import ALPHABET

# Each stroke passes smoothly through its places, on a grid of 10 × 10 with y downwards.
DIGITS = [
    ["50 22 15 28 59 78 85 72 50"],
    ["50 55 59"],
    ["22 40 61 73 46 29", "29 59 89"],
    ["21 50 72 44", "44 76 68 49 28"],
    ["40 23 16", "16 56 96", "62 65 69"],
    ["30 32 24", "24 54 76 59 28", "30 50 80"],
    ["60 32 26 49 78 65 26"],
    ["20 50 80", "80 64 49", "35 55 85"],
    ["71 50 31 43 66 68 49 28 45 71"],
    ["71 50 22 34 72", "71 75 68 49 28"],
]


def strokes(digit, rng):
    """Places on the pad, with a size, slant, position and wobble of their own."""
    size, lean = rng.uniform(3.5, 5), rng.uniform(-0.25, 0.05)
    turn = size * np.array([[rng.uniform(0.7, 1), 0], [lean, 1]])
    middle, wobble = rng.uniform(27, 37, 2), rng.normal(0, 0.2, (10, 10, 2))
    paths = []
    for stroke in DIGITS[digit]:
        marks = np.array([[int(x), int(y)] for x, y in stroke.split()])
        curve, _ = splprep((marks + wobble[*marks.T]).T, s=0, k=2)
        places = np.transpose(splev(np.linspace(0, 1, 3 * len(marks)), curve))
        paths.append(((places - 4.5) @ turn + middle).round().clip(0, 63).astype(int))
    return paths


def as_text(paths):
    return ".".join("".join(ALPHABET[value] for value in path.ravel()) for path in paths)
