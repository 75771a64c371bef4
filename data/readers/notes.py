"""What to tell the user about how a table was read, so that no column is dropped in silence."""

from collections import defaultdict

from ...engine.messages import Message
from ..privacy import private
from .cells import as_text
from .contents import Contents
from .decisions import Decisions
from .frame import listed
from .roles import REASONS


class RoleNote(Message):
    """A sentence on an annotation's role, which a page that lists the columns can do without."""

    def __init__(self, message: Message) -> None:
        super().__init__(message.template, **message.values)


def reading_notes(contents: Contents, decided: Decisions) -> tuple[Message, ...]:
    """Those that name an ignored column or another sheet are private."""
    frame = contents.frame
    pairs = list(zip(contents.columns, decided.uses or (), strict=True))
    notes = list(frame.notes)
    if len(frame.sheets) > 1:
        names = listed(frame.sheets)
        notes.append(
            private(Message("Read “{name}”, out of: {names}.", name=decided.sheet, names=names))
        )
    if decided.distances is not None:
        notes.append(Message("Read as a table of distances."))
    if frame.matrix is not None:
        count = len(frame.matrix_names)
        notes.append(Message("The {count} columns of the sparse matrix are features.", count=count))
    shown = [column for column, use in pairs if use.role != "ignored"]
    features = [(column, use) for column, use in pairs if use.role == "feature"]
    if names := [f"{c.name} ({c.parsing.unit})" for c in shown if c.parsing.unit]:
        notes.append(Message("Numbers read without their unit: {names}.", names=listed(names)))
    if names := [column.name for column, _ in features if column.kind == "truth"]:
        notes.append(Message("True and false read as 1 and 0: {names}.", names=listed(names)))
    if names := [column.name for column, use in features if use.one_hot]:
        notes.append(Message("Categories read as 0 and 1: {names}.", names=listed(names)))
    if names := [
        f"{c.name} ({as_text(u.gap_code)})" for c, u in features if u.gap_code is not None
    ]:
        notes.append(Message("Codes read as gaps: {names}.", names=listed(names)))

    groups = defaultdict[tuple[str, str], list[str]](list)
    for column, use in pairs:
        if use.role == "colour":
            notes.append(RoleNote(Message("Coloured by “{name}”.", name=column.name)))
        elif use.role == "name":
            notes.append(RoleNote(Message("Named by “{name}”.", name=column.name)))
        elif use.role != "feature" and use.reason != "chosen":
            groups[use.role, use.reason].append(column.name)
    for (role, key), names in sorted(groups.items(), key=lambda group: group[0][0]):
        facts = {"reason": REASONS[key], "names": listed(names)}
        if role == "ignored":
            notes.append(private(Message("Ignored ({reason}): {names}.", **facts)))
        else:
            notes.append(
                RoleNote(Message("Annotations, not features ({reason}): {names}.", **facts))
            )
    return tuple(notes)
