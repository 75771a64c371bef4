"""Deciding what a table is, and what each of its columns is for."""

from collections import defaultdict
from collections.abc import Mapping, Sequence

from ...engine.messages import InputError, Message
from ..privacy import private_error
from .annotations import guess_kind
from .contents import Contents
from .decisions import Decisions, Use
from .distances import SQUARE_TABLES, distance_columns, guess_table
from .frame import listed
from .gaps import guess_gap_codes
from .headings import place_name
from .options import AmbiguousError, ReadOptions
from .orientation import orientation_question
from .roles import MAX_CATEGORIES, Guess, categorical, guess_roles, with_choices
from .values import Values


def decide_uses(contents: Contents, asked: ReadOptions, decided: Decisions) -> InputError | None:
    """Fill in the kind of table and the columns' uses. Returns what casts doubt on them."""
    columns = contents.points
    chosen, problem = chosen_roles(columns, dict(asked.roles))
    if contents.frame.matrix is None:
        square = distance_columns(columns, chosen)
        verdict = decided.table or guess_table(columns, square)
        problem = problem or (None if isinstance(verdict, str) else verdict)
        decided.table = verdict if isinstance(verdict, str) else "features"
        decided.distances = square if decided.table in SQUARE_TABLES else None
    elif (decided.table or "features") == "features":
        decided.table = "features"
    else:
        raise InputError("A sparse matrix can only be read as features.", "table")
    if decided.transposed is None and decided.table == "features":
        problem = problem or orientation_question(columns, decided.file_format)
    decided.transposed = bool(decided.transposed)

    guesses = guess_roles(columns, chosen, decided.distances)
    if contents.frame.matrix is None and decided.distances is None:
        problem = problem or _decide_categories(columns, guesses, chosen, decided)
    decided.uses = list(map(_use, columns, with_choices(guesses, chosen)))
    if asked.gap_codes is not False and decided.distances is None:
        places = [
            place
            for place, use in enumerate(decided.uses)
            if use.role == "feature" and not use.one_hot and columns[place].field.vector is None
        ]
        for place, code in zip(places, guess_gap_codes([columns[p] for p in places]), strict=True):
            decided.uses[place].gap_code = code
    return problem


def chosen_roles(
    columns: Sequence[Values], by_name: Mapping[str, str]
) -> tuple[dict[int, str], InputError | None]:
    """The user's roles by place. A column also answers to column_N, and to its vector's name."""
    vectors = defaultdict[str | None, list[int]](list)
    for place, column in enumerate(columns):
        vectors[column.field.vector].append(place)
    places = {place_name(place): [place] for place in range(len(columns))} | vectors
    places |= {column.name: [place] for place, column in enumerate(columns)}
    widest_first = sorted(by_name, key=lambda name: -len(places.get(name, ())))
    chosen = {place: by_name[name] for name in widest_first for place in places.get(name, ())}
    if unknown := sorted(by_name.keys() - places.keys()):
        return chosen, private_error(
            InputError(
                "There is no column called “{name}”. The columns are: {names}.",
                "roles",
                name=unknown[0],
                names=listed([column.name for column in columns]),
            )
        )
    if any(list(chosen.values()).count(role) > 1 for role in ("colour", "name")):
        return chosen, InputError(
            "Choose one column at most for colour, and one for names.", "roles"
        )
    return chosen, None


def _decide_categories(
    columns: Sequence[Values], guesses: list[Guess], chosen: Mapping[int, str], decided: Decisions
) -> AmbiguousError | None:
    """Categories place the points where there is nothing else, and on request."""
    places = categorical(columns, guesses)
    features = [
        column.name for column, g in zip(columns, guesses, strict=True) if g.role == "feature"
    ]
    question = None
    if decided.categories is None:
        is_guided = "feature" in chosen.values()
        decided.categories = not features and not is_guided and len(places) >= 2
        others = sum(
            guess.role not in ("feature", "ignored") and column.field.declared != "attached"
            for place, (column, guess) in enumerate(zip(columns, guesses, strict=True))
            if chosen.get(place) not in ("ignored", "annotation")
        )
        is_alone = len(features) == 1 and others >= 3
        is_cut_short = any(guess.reason == "cut-short" for guess in guesses)
        if not is_guided and not is_cut_short and (is_alone or 0 < 3 * len(features) < len(places)):
            question = _few_features_question(features, others, len(places))
    for place in places if decided.categories else ():
        guesses[place] = Guess("feature", "categories")
    return question


def _few_features_question(features: list[str], others: int, categories: int) -> AmbiguousError:
    question = Message(
        "Only {names} would place the points, and {others} other columns would not. "
        "Choose what to map, or make more columns features.",
        names=listed([f"“{name}”" for name in features]),
        others=others,
    )
    answers = {True: Message("The categories too, as 0 and 1")} if categories else {}
    answers[False] = Message("The numbers alone")
    return private_error(AmbiguousError(question, "categories", answers, presumed=False))


def _use(column: Values, guess: Guess) -> Use:
    role, reason, _ = guess
    if role == "feature":
        is_text = column.kind in ("text", "date") and reason == "chosen" and len(column.strays) > 0
        repeats = is_text and column.distinct <= min(MAX_CATEGORIES, (len(column) + 1) / 2)
        return Use(reason=reason, one_hot=reason == "categories" or repeats)
    shown_as = None if role == "ignored" else guess_kind(column, role, reason)
    return Use(role=role, reason=reason, shown_as=shown_as)
