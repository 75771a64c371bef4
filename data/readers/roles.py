"""What each column is for. It places the points only if it looks like a measurement.

The guesses do not look at the user's choice of colour or names, so that choosing one never changes
another column's role, except that the column which had the job becomes a plain annotation.
"""

import re
from collections import Counter
from collections.abc import Mapping, Sequence
from typing import NamedTuple

import numpy as np

from ...engine.messages import Message
from . import evidence
from .calendars import are_dates, tells_when
from .evidence import MAX_CLASSES
from .headings import stem_of
from .summaries import total_column
from .values import Values
from .vectors import is_cut_short

REASONS = {
    "chosen": Message("your choice"),
    "numbers": Message("numbers"),
    "vector": Message("a vector"),
    "cut-short": Message("vectors cut short"),
    "distances": Message("distances"),
    "categories": Message("categories, as 0 and 1"),
    "text": Message("text"),
    "dates": Message("dates"),
    "clock": Message("the order of the rows"),
    "identifiers": Message("identifiers"),
    "classes": Message("classes"),
    "codes": Message("codes for groups"),
    "target": Message("a target to predict"),
    "total": Message("the total of other columns"),
    "beside": Message("supplied beside the features"),
    "mostly-empty": Message("mostly empty"),
    "empty": Message("empty"),
    "constant": Message("the same in every row"),
    "index": Message("row numbers"),
    "earlier-map": Message("an earlier map"),
    "hidden": Message("hidden in the file"),
    "skipped": Message("marked to be ignored"),
}
MAX_CATEGORIES = 50
_MIN_VECTOR = 8
_MAX_SUSPECTS = 50
_ADDED_BY_EXPORT = re.compile(r"map_([123]|new|vote|agreement|foreign|source_row|data)( \(\d+\))?")
_GROUPS_OF_EXPORT = re.compile(r"map_(cluster|name)( \(\d+\))?")
_NO_HEADING = re.compile(r"(?:column_\d+|\d+|[yY])?")


class Guess(NamedTuple):
    role: str
    reason: str
    merit: int = 0
    """Of several columns that could colour or name the points, the first with most merit does."""


_MEASUREMENT = Guess("feature", "numbers")


def guess_roles(
    columns: Sequence[Values], chosen: Mapping[int, str], distances: Sequence[int] | None
) -> list[Guess]:
    """A guess for every column, with at most one for colour and one for names."""
    guesses = [_by_itself(column) for column in columns]
    if distances is not None:
        guesses = [Guess("name", "identifiers") if g.role == "feature" else g for g in guesses]
        for place in distances:
            guesses[place] = Guess("feature", "distances")
    else:
        _give_way_to_vectors(columns, guesses, chosen)
        for find in (_find_lone_truth, _find_numberings, _find_codes, _find_clock, _find_total):
            find(columns, guesses)
    _prefer_a_class_to_answers(columns, guesses)
    for role in ("colour", "name"):
        rivals = [place for place, guess in enumerate(guesses) if guess.role == role]
        rivals.sort(key=lambda place: (chosen.get(place) == "ignored", -guesses[place].merit))
        for place in rivals[1:]:
            guesses[place] = guesses[place]._replace(role="annotation")
    return guesses


def categorical(columns: Sequence[Values], guesses: Sequence[Guess]) -> list[int]:
    """The places of the annotations that could place the points as 0 and 1."""
    return [
        place
        for place, (column, guess) in enumerate(zip(columns, guesses, strict=True))
        if guess.role == "annotation"
        and guess.reason in ("classes", "codes")
        and column.field.declared in (None, "category")
        and column.distinct <= MAX_CATEGORIES
    ]


def with_choices(guesses: Sequence[Guess], chosen: Mapping[int, str]) -> list[Guess]:
    taken = {"colour", "name"}.intersection(chosen.values())
    return [
        Guess(chosen[place], "chosen")
        if place in chosen
        else guess._replace(role="annotation" if guess.role in taken else guess.role)
        for place, guess in enumerate(guesses)
    ]


def _by_itself(column: Values) -> Guess:
    declared, hint = column.field.declared, column.hint
    if declared in ("hidden", "skipped"):
        return Guess("ignored", str(declared))
    if column.field.vector is not None:
        return (
            Guess("annotation", "beside") if declared == "attached" else Guess("feature", "vector")
        )
    if declared == "feature":
        return Guess("feature", "numbers", merit=1)
    if column.kind == "empty":
        return Guess("ignored", "empty")
    if _ADDED_BY_EXPORT.fullmatch(column.field.heading):
        return Guess("ignored", "earlier-map")
    if _GROUPS_OF_EXPORT.fullmatch(column.field.heading):
        return Guess("colour", "earlier-map", merit=-3)
    if column.kind == "text" and is_cut_short(column.field):
        return Guess("feature", "cut-short")
    has_words = not column.is_numeric or len(column.strays) > 0
    if len(column.field.levels[0]) == 1 if has_words else column.low == column.high:
        return Guess("ignored", "constant")
    if declared == "target":
        return Guess("colour", "target", merit=5)
    if column.kind == "date" or (column.is_numeric and (hint == "date" or are_dates(column))):
        return Guess("annotation", "dates")
    if column.gaps * 2 > len(column) and hint != "class":
        return Guess("annotation", "mostly-empty")
    is_label = declared == "attached" or hint in ("class", "id", "name")
    if not column.is_numeric or declared == "category" or (is_label and has_words):
        return _for_text(column)
    return _for_numbers(column)


def _for_text(column: Values) -> Guess:
    distinct = len(column.field.levels[0])
    if column.hint == "class" and distinct < len(column):
        return Guess("colour", "classes", merit=4)
    if distinct * 2 <= len(column) + 1 and column.hint != "id":
        return Guess("colour", "classes", merit=2 if distinct <= MAX_CLASSES else -1)
    return Guess(
        "name", "text", merit=(3 if column.hint else 2) - 2 * (distinct * 2 <= len(column))
    )


def _for_numbers(column: Values) -> Guess:
    hint, heading = column.hint, column.field.heading
    is_attached = column.field.declared == "attached"
    if not column.is_whole:
        is_row_name = hint == "index" and heading.lower().startswith(("row", "unnamed"))
        if is_row_name or (hint == "id" and column.distinct == len(column)):
            return Guess("name", "identifiers")
        if heading.lower() in ("target", "label", "alvo"):
            return Guess("colour", "target")
        return Guess("colour", "beside", merit=-2) if is_attached else _MEASUREMENT
    if hint == "class":
        return Guess("colour", "classes", merit=3)
    if hint == "index":
        return _for_row_labels(column)
    if hint in ("id", "name") or evidence.has_leading_zeros(column):
        return Guess("name", "identifiers", merit=int(column.distinct * 2 > len(column)))
    if not is_attached:
        return _MEASUREMENT
    if column.distinct == len(column) and evidence.is_identifier(column, True, ()):
        return Guess("name", "identifiers")
    return Guess("colour", "beside", merit=1 if column.distinct <= MAX_CLASSES else -2)


def _for_row_labels(column: Values) -> Guess:
    return (
        Guess("ignored", "index") if evidence.counts_rows(column) else Guess("name", "identifiers")
    )


def _give_way_to_vectors(
    columns: Sequence[Values], guesses: list[Guess], chosen: Mapping[int, str]
) -> None:
    """A vector is a whole description of a point, so numbers beside it only annotate."""
    features = [place for place, guess in enumerate(guesses) if guess.role == "feature"]
    wanted = [place for place in features if chosen.get(place) not in ("ignored", "annotation")]
    widths = Counter(columns[p].field.vector for p in wanted if guesses[p].reason == "vector")
    if cut := [place for place in wanted if guesses[place].reason == "cut-short"]:
        kept = cut
    elif widths and max(widths.values()) >= min(_MIN_VECTOR, len(wanted) - widths.total()):
        kept = [p for p in wanted if widths[columns[p].field.vector] == max(widths.values())]
    else:
        kept = _spread_vector(columns, [p for p in features if guesses[p] == _MEASUREMENT])
    for place in set(features).difference(kept) if kept else ():
        column = columns[place]
        is_class = column.is_whole and column.distinct <= min(MAX_CLASSES, len(column) / 3)
        is_first = place == 0 and column.field.vector is None
        if is_first and column.is_whole and evidence.is_identifier(column, True, ()):
            guesses[place] = _for_row_labels(column)
        else:
            guesses[place] = Guess("colour" if is_class else "annotation", "beside")


def _spread_vector(columns: Sequence[Values], places: list[int]) -> list[int]:
    """A long series of columns such as e1, e2…, with signed fractions, that is most of a table."""
    stems = {place: stem_of(columns[place].field.heading) for place in places}
    stem, count = max(Counter(stems.values()).items(), key=lambda item: item[1], default=("", 0))
    if "#" not in stem or count < max(_MIN_VECTOR, 0.75 * len(places)) or count == len(places):
        return []
    series = [place for place in places if stems[place] == stem]
    is_signed = [columns[p].low < 0 < columns[p].high and not columns[p].is_whole for p in series]
    return series if np.mean(is_signed) > 0.9 else []


def _measurements(guesses: Sequence[Guess]) -> list[int]:
    return [place for place, guess in enumerate(guesses) if guess == _MEASUREMENT]


def _suspects(places: list[int]) -> list[int]:
    """In a wide table, a column that differs from the rest stands at an edge."""
    return places if len(places) <= _MAX_SUSPECTS else places[:3] + places[-3:]


def _whole_suspects(columns: Sequence[Values], places: list[int]) -> list[int]:
    numbers = (place for place in places if columns[place].kind == "number")
    return _suspects([p for p in numbers if columns[p].is_whole and not len(columns[p].strays)])


def _outside_series(columns: Sequence[Values], places: list[int]) -> list[int]:
    """One of pixel1, pixel2… is like the rest, whatever its values. V1 and column_1 say nothing."""
    stems = {place: stem_of(columns[place].field.heading) for place in places}
    sizes = Counter(stem for stem in stems.values() if len(stem) > 2 and stem != "column_#")
    return [place for place in places if sizes[stems[place]] < _MIN_VECTOR]


def _others(columns: Sequence[Values], places: list[int], place: int) -> list[Values]:
    return [columns[other] for other in places if other != place]


def _find_lone_truth(columns: Sequence[Values], guesses: list[Guess]) -> None:
    """Several columns of true and false are measurements. One on its own tells classes apart."""
    truths = [place for place in _measurements(guesses) if columns[place].kind == "truth"]
    if len(truths) == 1:
        guesses[truths[0]] = Guess("colour", "classes", merit=2)


def _find_numberings(columns: Sequence[Values], guesses: list[Guess]) -> None:
    places = _measurements(guesses)
    numbers = [p for p in _outside_series(columns, places) if columns[p].kind == "number"]
    wholes = [place for place in numbers if columns[place].is_whole]
    found = {
        place: guess
        for place in {*_suspects(numbers), *_suspects(wholes)}
        if (guess := _for_numbering(columns, guesses, places, place))
    }
    # Where most columns look alike, as rankings do, it is how this table measures.
    alike = Counter(guess.reason for guess in found.values())
    for place, guess in found.items():
        is_leading = place == 0 and bool((np.diff(columns[0].known) > 0).all())
        most = len(places) * (0.5 if guess.reason == "identifiers" else 0.75)
        if is_leading or alike[guess.reason] <= most:
            guesses[place] = guess


def _find_codes(columns: Sequence[Values], guesses: list[Guess]) -> None:
    """A table made mostly of small whole numbers keeps them all, but for a class at its edge."""
    places = _measurements(guesses)
    small = sum(evidence.is_small(columns[place], len(places) > 12) for place in places)
    pairs = zip(columns, guesses, strict=True)
    times = sum(g.reason == "dates" and c.is_numeric and c.distinct > MAX_CLASSES for c, g in pairs)
    is_code = evidence.is_code if small * 2 <= len(places) + times else evidence.is_odd_pair
    has_classes = any(guess.role == "colour" and guess.merit >= 2 for guess in guesses)
    for place in _whole_suspects(columns, places):
        column, others = columns[place], _others(columns, places, place)
        is_unnamed = place in (places[0], places[-1]) and _NO_HEADING.fullmatch(
            column.field.heading
        )
        if is_unnamed and not has_classes and evidence.is_unnamed_class(column, others):
            guesses[place] = Guess("colour", "codes", merit=1 + (place == places[-1]))
        elif is_code(column, others):
            guesses[place] = Guess("colour", "codes", merit=int(place == places[-1]))


def _find_clock(columns: Sequence[Values], guesses: list[Guess]) -> None:
    places = _measurements(guesses)
    clocks = [
        place
        for place in (_suspects(_outside_series(columns, places)) if len(places) > 2 else ())
        if evidence.is_clock(columns[place], _others(columns, places, place))
    ]
    # Of several that grow together, the rest are measured.
    if clocks:
        guesses[max(clocks, key=lambda p: columns[p].hint == "time")] = Guess("annotation", "clock")


def _find_total(columns: Sequence[Values], guesses: list[Guess]) -> None:
    places = _measurements(guesses)
    if (total := total_column([columns[place] for place in places])) is not None:
        guesses[places[total]] = Guess("annotation", "total")


def _for_numbering(
    columns: Sequence[Values], guesses: Sequence[Guess], places: list[int], place: int
) -> Guess | None:
    """What a column of numbers is in any table, if it is not a measurement."""
    column, others = columns[place], _others(columns, places, place)
    is_first = all(guess.role == "ignored" for guess in guesses[:place])
    is_unheaded = _NO_HEADING.fullmatch(column.field.heading) is not None
    # R and pandas leave the heading above their row labels blank.
    is_corner = place == 0 and not column.field.heading and others and others[0].field.heading
    if is_corner:
        are_labels = len(others) > 1 or column.distinct == len(column)
        return _for_row_labels(column) if are_labels else None
    # Of two numbers with little else beside them, both were meant to be mapped.
    if not others or (len(others) == 1 and sum(g.role != "ignored" for g in guesses) < 4):
        return None
    if tells_when(column):
        return Guess("annotation", "dates")
    if not column.is_whole:
        return None
    if evidence.is_identifier(column, is_first, others):
        return _for_row_labels(column) if is_unheaded else Guess("name", "identifiers", merit=1)
    classes = [one for one, g in zip(columns, guesses, strict=True) if g.role in ("colour", "name")]
    if evidence.counts_within_groups(column, others):
        return Guess("annotation", "clock")
    if evidence.numbers_groups(column, is_first, others) or evidence.recodes(column, classes):
        return Guess("colour", "codes", merit=0 if column.distinct <= MAX_CLASSES else -1)
    return None


def _prefer_a_class_to_answers(columns: Sequence[Values], guesses: list[Guess]) -> None:
    """Columns that share their values, such as yes and no, are answers rather than the class."""
    places = [
        place for place, guess in enumerate(guesses) if guess == Guess("colour", "classes", 2)
    ]
    levels = {place: frozenset(columns[place].field.levels[0]) for place in places}
    sharing = Counter(levels.values())
    has_features = any(guess.role == "feature" for guess in guesses)
    for place in places:
        if sharing[levels[place]] > 1:
            guesses[place] = Guess("colour" if has_features else "annotation", "classes", merit=1)
