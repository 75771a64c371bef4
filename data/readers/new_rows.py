"""New rows for a prepared dataset: the same columns, read and scaled the same way."""

from collections.abc import Sequence
from dataclasses import replace
from os import PathLike

import numpy as np

from ...engine.messages import InputError, shortened
from ..dataset import Dataset
from ..encoding import Encoding, FeatureColumn
from ..matrix import Matrix, dense, is_sparse
from ..sparse_matrix import SparseMatrix
from .annotations import guess_kind
from .contents import Contents, read_contents
from .conversion import described, without_gaps
from .decisions import Decisions, Parsing, Use
from .features import encoded, with_matrix
from .frame import Field, Frame
from .headings import place_name
from .options import AmbiguousError, ReadOptions
from .uses import chosen_roles
from .values import Values


def read_new_rows(fitted: Dataset, source: object, asked: ReadOptions, may_omit: bool) -> Dataset:
    """As `Dataset.read_rows`. Unless `may_omit`, a gap that is not filled is refused."""
    encoding = fitted.encoding or _plain_encoding(fitted)
    if isinstance(source, Dataset):
        new = _from_dataset(fitted, encoding, source, asked, may_omit)
    else:
        new = _from_contents(fitted, encoding, _contents(source, encoding, asked), asked, may_omit)
    if not len(new):
        raise InputError("No new row is left: there are none, or each has a gap.", "gaps")
    is_fitted_sparse = is_sparse(fitted.original)
    original = SparseMatrix(new.X) if is_fitted_sparse else dense(new.X)
    X = original.astype(np.float64)
    for step in fitted.steps:
        X = step(X)
    if not np.isfinite(X := dense(X)).all():
        raise InputError("The new rows are too far out of the data’s range to be prepared like it.")
    return replace(
        new,
        X=X,
        original=None if fitted.is_distance_table else original,
        feature_names=fitted.feature_names,
        choices={name: value for name, value in fitted.choices.items() if name != "points"},
        view=None,
    )


def _plain_encoding(fitted: Dataset) -> Encoding:
    """For data that was not read from a table of features: each column is a number."""
    width = (fitted.X if fitted.original is None else fitted.original).shape[1]
    names = (fitted.names if fitted.is_distance_table else fitted.feature_names) or ()
    columns = (FeatureColumn(str(names[i]) if names else place_name(i), i) for i in range(width))
    return Encoding(tuple(columns), width=width, has_headings=bool(names))


def _contents(source: object, encoding: Encoding, asked: ReadOptions) -> Contents:
    """A question that the fitted table has answered is not asked again."""
    if asked.transposed is None and isinstance(source, str | PathLike):
        asked = replace(asked, transposed=bool(encoding.choices.get("transposed")))
    decided = Decisions.answering(replace(asked, table="features"))
    if not isinstance(source, str | PathLike):
        decided.summary_rows = (0, 0)
    contents = read_contents(source, asked, decided)
    problem, known = contents.frame.problem, {"header": encoding.has_headings, **encoding.choices}
    if isinstance(problem, AmbiguousError) and problem.setting in known:
        answer = {str(problem.setting): known[str(problem.setting)]}
        return _contents(source, encoding, replace(asked, **answer))
    if problem:
        raise problem
    return contents


def _from_dataset(
    fitted: Dataset, encoding: Encoding, new: Dataset, asked: ReadOptions, may_omit: bool
) -> Dataset:
    """Its features in their own units, or its cells as written where its roles were different."""
    features = new.X if new.original is None else new.original
    names, wanted = ([str(name) for name in one.feature_names] for one in (new, fitted))
    if names and names == wanted:
        return replace(new, X=features)
    if new.as_written is None:
        table = dense(features)
        fields = [
            Field(names[i] if names else "", None, table[:, i]) for i in range(table.shape[1])
        ]
    else:
        written = new.as_written(True)
        kept = np.arange(written.row_count) if new.rows is None else new.rows
        columns = zip(written.headings, zip(*written.rows, strict=True), strict=True)
        fields = [Field.of(heading, cells).take(kept) for heading, cells in columns]
    contents = _contents(Frame.of(fields), encoding, asked)
    read = _from_contents(fitted, encoding, contents, asked, may_omit)
    return read if new.as_written else replace(new, X=read.X)


def _from_contents(
    fitted: Dataset, encoding: Encoding, contents: Contents, asked: ReadOptions, may_omit: bool
) -> Dataset:
    frame, columns = contents.frame, contents.points
    if frame.matrix is not None or encoding.matrix_names:
        places, matrix = _sparse_features(fitted, contents)
        X, medians = np.empty((len(contents.lines), 0)), None
    else:
        recipes, places = _matched(fitted, encoding, contents)
        read_alike = [
            _zeros(recipe, len(contents.lines))
            if place is None
            else replace(
                columns[place],
                parsing=Parsing.model_validate({"kind": recipe.kind, "unit": recipe.unit}),
            )
            for recipe, place in zip(recipes, places, strict=True)
        ]
        contents = _headed_alike(contents, recipes, places)
        X, matrix = encoded(read_alike, recipes, contents.lines), None
        medians = None if asked.gaps == "omit" else encoding.medians
        if asked.gaps == "median" and medians is None:
            medians = np.median(
                dense(fitted.X if fitted.original is None else fitted.original), axis=0
            )
    rows, notes = without_gaps(X, medians, contents.lines)
    if rows is not None and not may_omit:
        row, column = np.argwhere(np.isnan(X))[0]
        names = [name for recipe in encoding.columns for name in recipe.feature_names]
        raise InputError(
            "The new rows have a gap on line {line}, in “{name}”. Fill it, or take that row out.",
            "gaps",
            line=contents.lines[row],
            name=shortened(names[column]),
        )
    new = Dataset(fitted.title, with_matrix(X, matrix, rows), rows=rows, notes=notes)
    return described(new, contents, _uses(fitted, columns, set(places), asked))


def _matched(
    fitted: Dataset, encoding: Encoding, contents: Contents
) -> tuple[Sequence[FeatureColumn], list[int | None]]:
    """How to read each feature, and the place of its column. None stands for zeros."""
    columns, recipes = contents.points, encoding.columns
    by_name = {column.name: place for place, column in enumerate(columns)}
    own = [place for place, column in enumerate(columns) if column.field.declared != "attached"]
    are_unnamed = all(
        columns[p].field.heading in ("", str(i), place_name(i)) for i, p in enumerate(own)
    )
    if encoding.has_headings and all(recipe.name in by_name for recipe in recipes):
        return recipes, [by_name[recipe.name] for recipe in recipes]
    if contents.decided.file_format == "libsvm":  # which leaves out the columns that are zero
        return recipes, [by_name.get(recipe.name) for recipe in recipes]
    names = [name for recipe in recipes for name in recipe.feature_names]
    as_numbers = [FeatureColumn(name, place) for place, name in enumerate(names)]
    if encoding.has_headings and not are_unnamed:
        if all(name in by_name for name in names):
            return as_numbers, [by_name[name] for name in names]
        raise _missing(next(recipe.name for recipe in recipes if recipe.name not in by_name))
    has_categories = any(recipe.categories for recipe in recipes)
    if has_categories and len(own) == len(names) and all(columns[p].is_numeric for p in own):
        return as_numbers, list(own)
    if len(own) == len(recipes):
        return recipes, list(own)
    if len(own) == encoding.width > max(recipe.place for recipe in recipes):
        return recipes, [own[recipe.place] for recipe in recipes]
    raise _other_width(len(own), len(recipes))


def _headed_alike(
    contents: Contents, recipes: Sequence[FeatureColumn], places: Sequence[int | None]
) -> Contents:
    """A column that was matched by its place takes its feature's name, for an export."""
    columns = list(contents.columns)
    for recipe, place in zip(recipes, places, strict=True):
        if place is not None and (column := columns[place]).name != recipe.name:
            columns[place] = replace(column, field=replace(column.field, heading=recipe.name))
    return replace(contents, columns=columns)


def _sparse_features(fitted: Dataset, contents: Contents) -> tuple[list[int | None], Matrix]:
    """The places of the columns used and the features, where either table is sparse."""
    frame, wanted = contents.frame, [str(name) for name in fitted.feature_names]
    is_libsvm = contents.decided.file_format == "libsvm"
    known = set(wanted)
    places = [
        place
        for place, column in enumerate(contents.points)
        if column.field.declared == "feature" or column.name in known or not column.field.heading
    ]
    columns = [contents.points[place] for place in places]
    X = encoded(columns, [FeatureColumn(column.name, 0) for column in columns], contents.lines)
    if np.isnan(X).any():
        raise InputError("New rows for sparse data may have no gaps. Fill them or leave them out.")
    matrix = SparseMatrix(with_matrix(X, frame.matrix, None))
    names = [*(column.name for column in columns), *frame.matrix_names]
    width = len(wanted) or fitted.X.shape[1]
    if not wanted or any(one == list(map(place_name, range(len(one)))) for one in (names, wanted)):
        if len(names) != width:
            raise _other_width(len(names), width)
        return list(places), matrix
    index = {name: place for place, name in enumerate(names)}
    if not is_libsvm and (missing := [name for name in wanted if name not in index]):
        raise _missing(missing[0])
    pairs = [(index[name], place) for place, name in enumerate(wanted) if name in index]
    sources, targets = np.array(pairs, dtype=np.intp).reshape(-1, 2).T
    picker = SparseMatrix((np.ones(len(pairs)), (sources, targets)), shape=(len(names), width))
    return list(places), matrix @ picker


def _uses(
    fitted: Dataset, columns: Sequence[Values], features: set[int | None], asked: ReadOptions
) -> list[Use]:
    """The other columns do the jobs that they did in the fitted table.

    One that it lacks is ignored, since nobody has said that others may see it.
    """
    naming = (one.title for one in fitted.annotations.values() if tuple(one) == fitted.names)
    roles = dict.fromkeys(fitted.annotations, "annotation") | {str(next(naming, "")): "name"}
    roles[str(fitted.colour_name or "")] = "colour"
    chosen, problem = chosen_roles(columns, dict(asked.roles))
    if problem:
        raise problem
    uses = []
    for place, column in enumerate(columns):
        is_hidden = column.field.declared in ("hidden", "skipped")
        role = chosen.get(place, "ignored" if is_hidden else roles.get(column.name, "ignored"))
        role = "feature" if place in features else role.replace("feature", "annotation")
        kind = None if role in ("feature", "ignored") else guess_kind(column, role, "chosen")
        uses.append(Use(role=role, reason="chosen", shown_as=kind))
    return uses


def _zeros(recipe: FeatureColumn, count: int) -> Values:
    return Values(Field(recipe.name, None, np.zeros(count)), recipe.name, Parsing(), "point")


def _missing(name: str) -> InputError:
    return InputError(
        "The new rows have no column called “{name}”, which places the points. Add it.",
        name=shortened(name),
    )


def _other_width(found: int, wanted: int) -> InputError:
    return InputError(
        "The new rows have {found} columns, but the data has {wanted} features. "
        "Give the same columns in the same order, or name them.",
        found=found,
        wanted=wanted,
    )
