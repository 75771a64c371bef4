"""From features in their own units to what the engine maps: shuffled, scaled and reduced."""

from collections.abc import Callable
from dataclasses import replace

import numpy as np
from numpy.typing import NDArray

from ..engine.arrays import Float64Array, FloatArray
from ..engine.messages import Message
from ..engine.options import Choice, Option, Switch, parse_all
from ..engine.solvers.spectral import principal_components
from .dataset import EUCLIDEAN_METRICS, Dataset

COMPONENTS = 50
MAX_FLOAT64_VALUES = 5_000_000
"""Larger tables of small whole numbers, such as pixels, are held in single precision."""

PREPARATION: dict[str, Option] = {
    "scaling": Choice(
        Message("Scaling"),
        Message(
            "Distances follow the columns with the largest numbers. "
            "Standardise when the columns are in different units."
        ),
        {
            "none": Message("As it is"),
            "standard": Message("Standardised"),
            "log": Message("Logarithm"),
            "unit": Message("Unit-length rows"),
        },
    ),
    "reduce": Switch(
        Message("PCA first"),
        Message("Keeps the 50 leading principal components: quicker, and with less noise."),
    ),
    "shuffle": Switch(
        Message("Shuffle"),
        Message(
            "Shuffles each column separately, or the distances among the pairs, "
            "to show what these settings draw from no structure."
        ),
    ),
}


def prepare(
    dataset: Dataset,
    *,
    metric: str | None = None,
    scaling: object = None,
    reduce: object = None,
    shuffle: object = False,
) -> Dataset:
    """Make `X` from the original features. A choice left as None follows the dataset's own."""
    asked = {"scaling": scaling, "reduce": reduce, "shuffle": shuffle}
    given = parse_all(PREPARATION, {name: v for name, v in asked.items() if v is not None})
    chosen = {"scaling": "none", "reduce": True, "shuffle": False, **dataset.choices, **given}
    if dataset.is_distance_table:
        applied = ["shuffle"]
        dataset = _with_shuffled_pairs(dataset) if chosen["shuffle"] else dataset
    else:
        applied = ["scaling", "shuffle"]
        original = dataset.X if dataset.original is None else dataset.original
        if chosen["shuffle"]:
            dataset, original = _with_shuffled_columns(dataset, original)
        dataset = _scaled(dataset, original, str(chosen["scaling"]))
        if original.shape[1] > COMPONENTS and metric in (None, *EUCLIDEAN_METRICS):
            applied.append("reduce")
            dataset = _reduced(dataset) if chosen["reduce"] else dataset
    in_force = {name: v for name, v in chosen.items() if name in applied or name not in PREPARATION}
    dataset = replace(dataset, choices=in_force)
    if metric is not None:
        dataset.check_metric(metric)
    return dataset


def spreads(X: FloatArray) -> FloatArray:
    """Each column's standard deviation, even where its squares would overflow."""
    largest = _largest(X, axis=0)
    centred = X / largest
    centred -= centred.mean(axis=0, dtype=np.float64)
    return np.sqrt(_sums_of_squares(centred, axis=0) / len(X)) * largest.ravel()


def _with_shuffled_pairs(dataset: Dataset) -> Dataset:
    """Deal the distances out to other pairs. Shuffling columns would break the table's symmetry."""
    above = np.triu(np.ones(dataset.X.shape, dtype=bool), k=1)
    distances = np.zeros_like(dataset.X)
    distances[above] = np.random.default_rng(0).permutation(dataset.X[above])
    note = Message("The distances are shuffled among the pairs, so no structure is left.")
    return replace(dataset, X=distances + distances.T, view=None, notes=(*dataset.notes, note))


def _with_shuffled_columns(
    dataset: Dataset, original: NDArray[np.number]
) -> tuple[Dataset, NDArray[np.number]]:
    # One seed moves every table of one shape alike, so the images stay true to the features.
    def shuffled(table: NDArray) -> NDArray:
        columns = table.reshape(len(table), -1)
        return np.random.default_rng(0).permuted(columns, axis=0).reshape(table.shape)

    images = None if dataset.images is None else shuffled(dataset.images)
    note = Message("Each column is shuffled separately, so no link between columns is left.")
    changed = replace(dataset, images=images, view=None, notes=(*dataset.notes, note))
    return changed, shuffled(original)


def _scaled(dataset: Dataset, original: NDArray[np.number], scaling: str) -> Dataset:
    least_precision = np.float64 if original.size <= MAX_FLOAT64_VALUES else np.float32
    X = original.astype(np.promote_types(original.dtype, least_precision), copy=False)
    notes = dataset.notes
    if scaling in _SCALINGS:
        scale, note = _SCALINGS[scaling]
        X, notes = scale(X), (*notes, note)
    view = X.astype(np.float64) if X.shape[1] in (2, 3) else dataset.view
    return replace(dataset, X=X, original=original, view=view, notes=notes)


def _reduced(dataset: Dataset) -> Dataset:
    X = principal_components(dataset.X, COMPONENTS)
    note = Message(
        "The {columns} columns are reduced by PCA to {components}.",
        columns=dataset.X.shape[1],
        components=X.shape[1],
    )
    return replace(dataset, X=X, notes=(*dataset.notes, note))


def _standardised(X: FloatArray) -> FloatArray:
    X = X / _largest(X, axis=0)
    X -= X.mean(axis=0, dtype=np.float64)
    return _to_unit_length(X, axis=0, length=len(X) ** 0.5)


def _logarithm(X: FloatArray) -> FloatArray:
    magnitudes = np.abs(X)
    return np.copysign(np.log1p(magnitudes, out=magnitudes), X, out=magnitudes)


def _unit_rows(X: FloatArray) -> FloatArray:
    return _to_unit_length(X / _largest(X, axis=1), axis=1)


def _to_unit_length(X: FloatArray, axis: int, length: float = 1) -> FloatArray:
    """Rescale each column (axis 0) or row (axis 1) in place. One of zeros stays as it is."""
    squares = _sums_of_squares(X, axis)
    X *= np.expand_dims(length / np.sqrt(np.where(squares > 0, squares, 1)), axis)
    return X


def _sums_of_squares(X: FloatArray, axis: int) -> Float64Array:
    return np.einsum("ij,ij->j" if axis == 0 else "ij,ij->i", X, X, dtype=np.float64)


def _largest(X: FloatArray, axis: int) -> FloatArray:
    """The greatest magnitudes along an axis, or 1. Dividing by them keeps squares finite."""
    largest = np.maximum(X.max(axis=axis, keepdims=True), -X.min(axis=axis, keepdims=True))
    return np.where(largest > 0, largest, 1)


_SCALINGS: dict[str, tuple[Callable[[FloatArray], FloatArray], Message]] = {
    "standard": (_standardised, Message("Each column is standardised to mean 0 and spread 1.")),
    "log": (_logarithm, Message("Each value x is replaced by ln(1 + |x|), with the sign of x.")),
    "unit": (_unit_rows, Message("Each row is scaled to length 1.")),
}
