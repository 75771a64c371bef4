"""From the columns that describe the points to a Dataset's annotations, colours and names."""

import re
from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from ...engine.arrays import IndexArray
from ...engine.messages import Message
from ..annotation import BLANK, Annotation, AnnotationKind
from ..dataset import Dataset
from .cells import as_text
from .decisions import Use
from .evidence import MAX_CLASSES
from .values import Values

# Digits that a program added: 1.0000000e+00, or 2.0.
_PADDED = re.compile(r".*(?:[eE].*|[.,]0+)")


def guess_kind(column: Values, role: str, reason: str) -> AnnotationKind:
    if role == "name" or (role != "colour" and reason == "identifiers"):
        return "text"
    is_few = column.distinct <= MAX_CLASSES
    repeats = column.distinct * 2 <= len(column) + 1
    if not _holds_numbers(column):
        return "classes" if role == "colour" or repeats else "text"
    is_class = column.hint == "class" or reason == "codes" or column.field.declared == "category"
    return (
        "classes"
        if (is_class and column.is_whole) or (is_few and (repeats or role == "colour"))
        else "numbers"
    )


def annotated(
    dataset: Dataset, columns: Sequence[Values], uses: Sequence[Use], rows: IndexArray
) -> Dataset:
    """The dataset with these rows of every column that is not a feature."""
    annotations, ignored = [], []
    for column, use in zip(columns, uses, strict=True):
        if use.role == "ignored":
            ignored.append(column.name)
        elif use.role != "feature":
            annotations.append(_annotation(column, use.shown_as or "text", rows))
            if use.role == "colour":
                dataset = _coloured(dataset, annotations[-1])
            elif use.role == "name":
                dataset = replace(dataset, names=tuple(annotations[-1]))
    return replace(dataset, annotation_columns=tuple(annotations), ignored=tuple(ignored))


def class_labels(column: Values) -> tuple[list[str], IndexArray]:
    """A label for each level, and each row's level. 1 and 1.0 get one label, and all gaps none."""
    levels, codes = column.field.levels
    if not _holds_numbers(column):
        return levels, codes
    numbers = column.numbers[np.unique(codes, return_index=True)[1]].tolist()
    spellings = {
        number: as_text(number) if _PADDED.fullmatch(level) else level
        for number, level in zip(numbers, levels, strict=True)
        if number == number
    }
    return [spellings.get(number, "") for number in numbers], codes


def in_natural_order(labels: Sequence[str]) -> list[str]:
    """Distinct labels, with 2 before 10 and the blank last."""

    def key(text: str) -> tuple[bool, list[str], str]:
        parts = re.split(r"(\d+)", text.casefold())
        return not text, [part.zfill(20) if part.isdigit() else part for part in parts], text

    return sorted(set(labels), key=key)


def _holds_numbers(column: Values) -> bool:
    return column.kind == "number" and not len(column.strays)


def _annotation(column: Values, kind: AnnotationKind, rows: IndexArray) -> Annotation:
    numbers = column.numbers[rows] if kind != "text" and _holds_numbers(column) else None
    if kind == "numbers":
        return Annotation(column.name, kind, numbers=numbers)
    levels, codes = column.field.levels if kind == "text" else class_labels(column)
    used, first, codes = np.unique(codes[rows], return_index=True, return_inverse=True)
    levels = [levels[level] for level in used.tolist()]
    if kind == "text":
        order = levels
    elif numbers is not None:
        order = list(dict.fromkeys(levels[level] for level in numbers[first].argsort()))
    else:
        order = in_natural_order(levels)
    index = {label: place for place, label in enumerate(order)}
    labels = np.array([index[label] for label in levels], dtype=np.intp)[codes]
    if kind == "classes" and len(order) > MAX_CLASSES:
        by_size = np.argsort(-np.bincount(labels), kind="stable")
        order, labels = [order[label] for label in by_size], by_size.argsort()[labels]
    return Annotation(column.name, kind, labels, tuple(text or BLANK for text in order), numbers)


def _coloured(dataset: Dataset, colour: Annotation) -> Dataset:
    notes = list(dataset.notes)
    if colour.kind == "numbers":
        notes.append(Message("The colours are numbers, shown on a continuous scale."))
        if np.isnan(colour.values).any():
            notes.append(Message("Points with no number to colour by are grey."))
    elif (count := len(colour.classes)) > MAX_CLASSES:
        notes.append(Message("There are {count} classes; the largest come first.", count=count))
    return replace(
        dataset,
        colour_name=colour.title,
        labels=colour.labels,
        classes=colour.classes,
        shades=colour.shades,
        notes=tuple(notes),
    )
