"""Features chosen by hand, and how well they tell classes apart."""

from itertools import product

import numpy as np

from tsne_playground.app.features.lessons.kit import Dataset, Float64Array, compute_once, example

INK_SPAN = (0.0, 0.28)
LITRES_PER_100_KM_AT_ONE_MPG = 235.215
NEIGHBOURS = 10


@compute_once
def ones_and_fives() -> Dataset:
    every = example("mnist", reduce=False)
    assert every.labels is not None and every.images is not None
    kept = np.isin(every.labels, (1, 5))
    is_five = (every.labels[kept] == 5).astype(np.intp)
    return Dataset(
        every.title, every.X[kept], labels=is_five, classes=("1", "5"), images=every.images[kept]
    )


@compute_once
def digit_features(symmetry: str) -> Float64Array:
    """The share of each picture that is ink, and of its ink that its own reflection covers."""
    ink = np.asarray(ones_and_fives().images) / 255
    reflected = ink[:, :, ::-1] if symmetry == "mirror" else ink[:, ::-1, ::-1]
    density = ink.mean(axis=(1, 2))
    return np.column_stack([density, np.minimum(ink, reflected).mean(axis=(1, 2)) / density])


def divider_accuracy(symmetry: str, ends: Float64Array) -> float:
    """The share of the pictures that a line through two points puts with their own kind."""
    (dx, dy), offsets = ends[1] - ends[0], digit_features(symmetry) - ends[0]
    agree = float(np.mean((offsets @ [dy, -dx] > 0) == ones_and_fives().labels))
    return max(agree, 1 - agree)


@compute_once
def best_divider(symmetry: str) -> Float64Array:
    """The best of the lines from the foot of the chart to its top."""
    inks = np.linspace(*INK_SPAN, 41)
    lines = (np.array([[foot, 0.05], [top, 0.95]]) for foot, top in product(inks, inks))
    return max(lines, key=lambda ends: divider_accuracy(symmetry, ends))


@compute_once
def car_features() -> Float64Array:
    """Horsepower and fuel consumption, standardised."""
    miles_per_gallon, _, _, horsepower, *_ = np.asarray(example("cars").original, float).T
    X = np.column_stack([horsepower, LITRES_PER_100_KM_AT_ONE_MPG / miles_per_gallon])
    return (X - X.mean(axis=0)) / X.std(axis=0)


def same_origin_share(places: Float64Array) -> float:
    """The share of each car's ten nearest that have its origin, on average."""
    origins = np.asarray(example("cars").labels)
    squares = sum(np.subtract.outer(column, column) ** 2 for column in places.T)
    squares = squares + np.diag(np.full(len(places), np.inf))
    nearest = np.argpartition(squares, NEIGHBOURS, axis=1)[:, :NEIGHBOURS]
    return float(np.mean(origins[nearest] == origins[:, None]))
