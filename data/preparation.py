"""From features in their own units to what the engine maps: shuffled, scaled and reduced."""

from dataclasses import replace
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

from ..engine.messages import Message
from ..engine.options import Choice, Option, Switch, parse_all
from ..engine.solvers.spectral import fit_principal_axes
from .dataset import EUCLIDEAN_METRICS, Dataset
from .matrix import Matrix, dense, is_sparse
from .scaling import fit_scaler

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
_SCALED = {
    "standard": Message("Each column is standardised to mean 0 and spread 1."),
    "log": Message("Each value x is replaced by ln(1 + |x|), with the sign of x."),
    "unit": Message("Each row is scaled to length 1."),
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
    if chosen["shuffle"]:
        dataset = replace(dataset, title=Message("Shuffled: {title}", title=dataset.title))
    in_force = {name: v for name, v in chosen.items() if name in applied or name not in PREPARATION}
    dataset = replace(dataset, X=dense(dataset.X), choices=in_force)
    if metric is not None:
        dataset.check_metric(metric)
    return dataset


def _with_shuffled_pairs(dataset: Dataset) -> Dataset:
    """Deal the distances out to other pairs. Shuffling columns would break the table's symmetry."""
    above = np.triu(np.ones(dataset.X.shape, dtype=bool), k=1)
    distances = np.zeros_like(dataset.X)
    distances[above] = np.random.default_rng(0).permutation(dataset.X[above])
    note = Message("The distances are shuffled among the pairs, so no structure is left.")
    return replace(dataset, X=distances + distances.T, view=None, notes=(*dataset.notes, note))


def _with_shuffled_columns(dataset: Dataset, original: Matrix) -> tuple[Dataset, Matrix]:
    # One seed moves every table of one shape alike, so the images stay true to the features.
    def shuffled(table: NDArray) -> NDArray:
        columns = table.reshape(len(table), -1)
        return np.random.default_rng(0).permuted(columns, axis=0).reshape(table.shape)

    images = None if dataset.images is None else shuffled(dataset.images)
    note = Message("Each column is shuffled separately, so no link between columns is left.")
    changed = replace(dataset, images=images, view=None, notes=(*dataset.notes, note))
    return changed, _shuffled_sparse(original) if is_sparse(original) else shuffled(original)


def _shuffled_sparse(X: Matrix) -> Matrix:
    """Deal each column's stored values out to random rows."""
    columns, rng = X.tocsc(), np.random.default_rng(0)
    for start, stop in pairwise(columns.indptr):
        columns.indices[start:stop] = rng.choice(X.shape[0], stop - start, replace=False)
    return type(X)(columns.tocsr())


def _scaled(dataset: Dataset, original: Matrix, scaling: str) -> Dataset:
    least_precision = np.float64 if original.size <= MAX_FLOAT64_VALUES else np.float32
    X = original.astype(np.promote_types(original.dtype, least_precision), copy=False)
    scaler = fit_scaler(scaling, X)
    X = scaler(X)
    notes = (*dataset.notes, _SCALED[scaling]) if scaling in _SCALED else dataset.notes
    view = dense(X).astype(np.float64) if X.shape[1] in (2, 3) else dataset.view
    return replace(dataset, X=X, original=original, view=view, notes=notes, steps=(scaler,))


def _reduced(dataset: Dataset) -> Dataset:
    axes = fit_principal_axes(dataset.X, COMPONENTS)
    note = Message(
        "The {columns} columns are reduced by PCA to {components}.",
        columns=dataset.X.shape[1],
        components=axes.coordinates.shape[1],
    )
    steps = (*dataset.steps, axes.transform)
    return replace(dataset, X=axes.coordinates, notes=(*dataset.notes, note), steps=steps)
