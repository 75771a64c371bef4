"""From a table whose columns have their uses to a Dataset."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

import numpy as np

from ...engine.arrays import FloatArray, IndexArray
from ...engine.messages import InputError, Message, Plural
from ...engine.points import MIN_POINTS
from ..dataset import Dataset
from ..encoding import Encoding, FeatureColumn
from ..matrix import Matrix, is_sparse
from .annotations import annotated, class_labels, in_natural_order
from .contents import Contents
from .decisions import Decisions, Use
from .distances import distance_table
from .features import check_numbers, encoded, with_matrix
from .gaps import gaps_note, gaps_question, medians_of
from .units import guess_scaling, scaling_note
from .values import Values
from .written import written


def convert(title: str, contents: Contents, decided: Decisions) -> Dataset:
    """The points, not yet scaled or reduced. Raises what stands in the way, a question included."""
    uses = decided.uses or []
    if len(contents.frame) < MIN_POINTS:
        raise InputError(
            "A map needs at least {fewest} rows of data, and this file has {count}.",
            fewest=MIN_POINTS,
            count=len(contents.frame),
        )
    if decided.distances is None:
        dataset = _from_features(title, contents, uses, decided)
    else:
        dataset = _from_distances(title, contents, decided.distances, decided)
    repeats = _repeats(dataset.X)
    if repeats == len(dataset) - 1:
        raise _all_alike()
    dataset = described(dataset, _sharing_numbers(contents, dataset), uses)
    if repeats:
        note = Plural("One row repeats another.", "{count} rows repeat another.", count=repeats)
        dataset = replace(dataset, notes=(*dataset.notes, note))
    return dataset


def described(dataset: Dataset, contents: Contents, uses: Sequence[Use]) -> Dataset:
    """Add the table's annotations and written form to a dataset whose `rows` count its points."""
    points = np.arange(len(dataset)) if dataset.rows is None else dataset.rows
    rows = points + contents.point_rows.start
    lines = contents.frame.lines
    summaries = [*lines[: contents.point_rows.start], *lines[contents.point_rows.stop :]]
    notes = [Message("Line {line} is left out as a summary.", line=int(n)) for n in summaries]
    return replace(
        annotated(replace(dataset, notes=(*notes, *dataset.notes)), contents.points, uses, points),
        rows=None if len(rows) == len(lines) else rows,
        as_written=partial(written, contents, uses),
    )


def without_gaps(
    X: FloatArray, medians: FloatArray | None, lines: Sequence[int]
) -> tuple[IndexArray | None, tuple[Message, ...]]:
    """Fill the gaps in place if there are medians. Returns the rows to keep, if not all."""
    has_gap = np.isnan(X).any(axis=1)
    if not has_gap.any():
        return None, ()
    notes = (
        gaps_note([lines[row] for row in np.flatnonzero(has_gap).tolist()], medians is not None),
    )
    if medians is None:
        return np.flatnonzero(~has_gap), notes
    np.copyto(X, medians, where=np.isnan(X))
    return None, notes


def _sharing_numbers(contents: Contents, dataset: Dataset) -> Contents:
    """The contents, with a view of X for each column of numbers that X holds unchanged.

    A dataset keeps them for its export, and would otherwise hold a large table twice.
    """
    X, frame = dataset.X, contents.frame
    if dataset.encoding is None or is_sparse(X) or len(X) < len(frame):
        return contents
    columns = list(contents.columns)
    places = [one.place for one in dataset.encoding.columns for _ in one.feature_names]
    recipes = dataset.encoding.columns
    unchanged = {one.place for one in recipes if one.categories is None and one.gap_code is None}
    for place, view in zip(places, X.T, strict=True):
        column = columns[place]
        field = column.field
        if field.text is not None or field.numbers is None or place not in unchanged:
            continue
        if field.numbers.itemsize >= view.itemsize and not column.gaps:
            columns[place] = replace(column, field=replace(field, numbers=view), plain=view)
    fields = [column.field for column in columns[: len(frame.fields)]]
    return replace(contents, frame=replace(frame, fields=fields), columns=columns, points=columns)


def _from_distances(
    title: str, contents: Contents, places: list[int], decided: Decisions
) -> Dataset:
    square = [contents.points[place] for place in places]
    check_numbers(square, contents.lines)
    D, notes = distance_table(square, contents.lines, decided)
    is_named = len(square) == len(D) and any(column.field.heading for column in square)
    names = tuple(column.name for column in square) if is_named else None
    decided.gaps = decided.gaps or "omit"
    return Dataset(title, D, names=names, recommended={"metric": "precomputed"}, notes=notes)


def _from_features(title: str, contents: Contents, uses: list[Use], decided: Decisions) -> Dataset:
    frame, lines = contents.frame, contents.lines
    places = [place for place, use in enumerate(uses) if use.role == "feature"]
    if not places and frame.matrix is None:
        raise _no_features(contents.points, uses)
    columns = [contents.points[place] for place in places]
    recipes = tuple(_recipe(contents.points[place], place, uses[place]) for place in places)
    names = [name for recipe in recipes for name in recipe.feature_names]
    X = encoded(columns, recipes, lines)
    medians = medians_of(X, names) if decided.gaps == "median" else None
    rows, notes = without_gaps(X, medians, lines)
    kept = len(X) if rows is None else len(rows)
    if decided.gaps is None and (question := gaps_question(len(X) - kept, len(X))):
        raise question
    decided.gaps = decided.gaps or "omit"
    if kept < MIN_POINTS:
        raise InputError(
            "Too few rows have no gaps. Fill the gaps with the median, or ignore their columns.",
            "gaps",
        )
    original = with_matrix(X, frame.matrix, rows)
    if decided.scaling is None:
        is_one_kind = is_sparse(original) or _is_one_kind(columns, recipes)
        headings = [
            c.field.heading for c, r in zip(columns, recipes, strict=True) for _ in r.feature_names
        ]
        decided.scaling = "none" if is_one_kind else guess_scaling(original, headings)
    encoding = Encoding(
        recipes,
        frame.matrix_names,
        width=len(frame.fields),
        has_headings=any(column.field.heading for column in columns) or not columns,
        medians=medians,
        choices={"decimal": decided.decimal, "transposed": decided.transposed},
    )
    return Dataset(
        title,
        original,
        original,
        (*names, *frame.matrix_names),
        rows=rows,
        choices={"scaling": decided.scaling},
        notes=(*notes, *scaling_note(original, names, decided.scaling)),
        encoding=encoding,
    )


def _recipe(column: Values, place: int, use: Use) -> FeatureColumn:
    categories = tuple(in_natural_order(class_labels(column)[0])) if use.one_hot else None
    return FeatureColumn(
        column.name, place, column.kind, column.parsing.unit, use.gap_code, categories
    )


def _is_one_kind(columns: Sequence[Values], recipes: Sequence[FeatureColumn]) -> bool:
    """Whether the features are all from vectors, or all from categories."""
    are_vectors = all(column.field.vector is not None for column in columns)
    return are_vectors or all(recipe.categories for recipe in recipes)


def _no_features(columns: Sequence[Values], uses: Sequence[Use]) -> InputError:
    pairs = zip(columns, uses, strict=True)
    if any(use.reason == "constant" and column.is_numeric for column, use in pairs):
        return _all_alike()
    if len(columns) == 1:
        return InputError(
            "No column of numbers is left to map: the table has one column. Check the separator.",
            "separator",
        )
    return InputError("No column of numbers is left to map. Check the columns’ roles.", "roles")


def _all_alike() -> InputError:
    return InputError("The points do not differ: every row is the same. Use rows that vary.")


def _repeats(X: Matrix) -> int:
    """How many rows are the same as an earlier one."""
    if is_sparse(X):
        spans = (slice(*X.indptr[row : row + 2]) for row in range(X.shape[0]))
        rows = (X.indices[span].tobytes() + X.data[span].tobytes() for span in spans)
    else:
        rows = ((row + 0).tobytes() for row in X)  # adding zero makes −0 and 0 the same bytes
    return X.shape[0] - len(set(map(hash, rows)))
