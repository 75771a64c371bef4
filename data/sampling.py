"""The size control, fixed samples of data that is larger than asked for, and chosen subsets."""

from dataclasses import replace

import numpy as np
from numpy.typing import ArrayLike

from ..engine.arrays import IndexArray
from ..engine.messages import InputError, Message, MisfitError
from ..engine.options import Number, read_as
from ..engine.points import MIN_POINTS
from .dataset import Dataset, Whole

_ONE_ROW_A_POINT = ("original", "labels", "shades", "images", "ideal_start", "view")


def size_control(most: int) -> Number:
    """The `points` option of data that has, or can make, `most` points."""
    return Number(
        Message("Points"),
        Message("How many points to map. Real data is sampled with its classes in proportion."),
        low=MIN_POINTS,
        high=most,
        slider=(10 if most > 20 else MIN_POINTS, most),
    )


def checked_size(value: object, fewest: int, most: int) -> int:
    """Read `points`. A whole number out of bounds raises `MisfitError` with the nearest size."""
    if (points := read_as(int, value)) is None:
        return size_control(most).parse("points", value)
    if points > most:
        raise MisfitError(
            "This data has at most {nearest} points, not {value}.", "points", most, value=points
        )
    if points < fewest:
        raise MisfitError(
            "This data needs at least {nearest} points, not {value}.",
            "points",
            fewest,
            value=points,
        )
    return points


def sample(dataset: Dataset, points: int) -> Dataset:
    """Always the same `points` rows, in order. A larger sample holds every smaller one."""
    if points == len(dataset):
        return dataset
    labels = np.zeros(len(dataset), dtype=int) if dataset.labels is None else dataset.labels
    taken = take(dataset, np.sort(_stratified_order(labels)[:points]))
    note = Message("A sample of {points} of the {total} points.", points=points, total=len(dataset))
    return replace(taken, notes=(*dataset.notes, note))


def subset_of(dataset: Dataset, chosen: ArrayLike) -> Dataset:
    """Only the chosen points, in their order in the data. Give their indices, or a mask."""
    kept, total = np.asarray(chosen), len(dataset)
    if kept.dtype == bool and kept.shape == (total,):
        kept = np.flatnonzero(kept)
    is_whole_numbers = kept.ndim == 1 and kept.dtype.kind in "iu"
    if kept.size and not (is_whole_numbers and kept.min() >= 0 and kept.max() < total):
        raise misfit_subset()
    kept = np.unique(kept)
    if len(kept) < MIN_POINTS:
        raise InputError(
            "A map needs at least {fewest} points, and this subset has {count}. Select more.",
            "subset",
            fewest=MIN_POINTS,
            count=len(kept),
        )
    note = Message("A subset: {points} of {total} points.", points=len(kept), total=total)
    whole = Whole(total, is_sample=dataset.rows is not None)
    return replace(take(dataset, kept), whole=whole, notes=(*dataset.notes, note))


def misfit_subset() -> InputError:
    return InputError("The subset does not fit this data. Select the points again.", "subset")


def take(dataset: Dataset, kept: IndexArray) -> Dataset:
    """Only these points, with all that describes them."""
    arrays = {name: getattr(dataset, name) for name in _ONE_ROW_A_POINT}
    return replace(
        dataset,
        X=dataset.X[np.ix_(kept, kept)] if dataset.is_distance_table else dataset.X[kept],
        names=dataset.names and tuple(dataset.names[row] for row in kept),
        annotation_columns=tuple(column.take(kept) for column in dataset.annotation_columns),
        rows=dataset.source_rows[kept],
        **{name: array[kept] for name, array in arrays.items() if array is not None},
    )


def _stratified_order(labels: IndexArray) -> IndexArray:
    """Shuffle the rows so that every leading stretch holds the classes in proportion."""
    rng = np.random.default_rng(0)
    shuffled = rng.permutation(len(labels))
    by_class = shuffled[np.argsort(labels[shuffled], kind="stable")]
    sizes = np.bincount(labels)
    rank_in_class = np.arange(len(labels)) - np.repeat(np.cumsum(sizes) - sizes, sizes)
    # Each class is spread evenly over (0, 1), from its own offset so that tiny ones get their turn.
    offsets = np.repeat(rng.random(len(sizes)), sizes)
    return by_class[np.argsort((rank_in_class + offsets) / np.repeat(sizes, sizes))]
