"""The work of `embed`: read the data, run, write the map and say what was done."""

import json
import secrets
import time
from collections.abc import Iterator, Mapping
from dataclasses import asdict
from typing import Any

import click

from ...data.annotation import Annotation
from ...data.catalogue import catalogue
from ...data.dataset import Dataset
from ...data.export import Added, check_xlsx_size, csv_lines, source_table, xlsx_bytes
from ...data.loading import load_table
from ...data.readers import READ_OPTIONS, AmbiguousError
from ...engine.arrays import FloatArray
from ...engine.messages import InputError, Message, MisfitError, Plural
from ...engine.methods import OPTIONS
from ...engine.optimiser import Optimiser
from ...engine.placing import Placement, Placer, check_can_place
from ...engine.settings import DEFAULT_FINENESS, FINENESS
from ..features.clusters.annotations import columns
from ..features.clusters.clustering import clusters_of
from ..features.placing.rows import built_in_rows, is_built_in
from ..features.placing.table import with_new_rows
from ..runs.flags import ROLE_OF, flag
from ..runs.links import format_value
from ..runs.replay import run_to
from ..runs.sources import Source, file_source, find_source
from ..runs.spec import RunSpec, make_spec
from .groups import cluster_lines, joined_subset, named_groups
from .html_file import write_html
from .options import FILE_CHOICES, SECTIONED, SLIDERS
from .output import STANDARD_OUTPUT, is_html, is_workbook, write_lines, write_parts
from .progress import ProgressBar


def write_map(
    source: str, out: str | None, place: str | None, as_json: bool, given: Mapping[str, Any]
) -> None:
    """Do what the command was asked. `given` has the other options, by name."""
    started = time.perf_counter()
    try:
        spec = _strict_spec(source, given)
        for line in _summary(spec, given):
            _log(line)
        names = named_groups(spec.dataset, given.get("group", ()))
        new = None if place is None else _new_rows(spec, place, given)
        clusters = _clusters(spec, given) if given.get("clusters") else None
        added = columns(clusters, names)
        if is_workbook(out):
            check_xlsx_size(spec.dataset, spec.settings.dims + len(added))
        if out is not None and is_html(out):
            with ProgressBar() as bar:
                optimiser, placement = write_html(out, spec, bar, clusters, names, _log), None
        else:
            optimiser, placement = _run(spec, new)
        frame = optimiser.frame()
        seconds = time.perf_counter() - started
        mapped = spec.dataset, frame.coordinates
        if new and placement:
            mapped = with_new_rows(*mapped, new, placement)
        if out is not None and not is_html(out):
            _write(out, *mapped, added)
    except InputError as error:
        raise click.ClickException(_printable(_explained(error))) from None

    _log(f"{spec.method.cost} {frame.cost:.6g} after {seconds:.1f} s.")
    size = {"points": len(spec.dataset), "features": len(spec.dataset.feature_names)}
    if clusters is not None:
        size["clusters"] = len(clusters.classes)
    if placement:
        size |= {"placed": len(placement.foreign), "foreign": int(placement.foreign.sum())}
        _log("New points: {placed:,} placed, {foreign:,} like nothing on the map.".format_map(size))
    if as_json:
        measures = {"cost": float(frame.cost), "seconds": round(seconds, 3)}
        if optimiser.recall is not None:
            measures["neighbour_recall"] = float(optimiser.recall.share)
        click.echo(json.dumps(size | measures))


def _strict_spec(name: str, given: Mapping[str, Any]) -> RunSpec:
    """The page's plan, except that a value which does not fit is refused and not moved."""
    is_file = name not in catalogue()
    source = _read_file(name, given) if is_file else find_source(name)
    foreign = {*SLIDERS} - {"points", *source.options}
    foreign |= set() if is_file else {*FILE_CHOICES, *ROLE_OF}
    foreign |= set() if source.generated else {"data_seed"}
    for option in sorted(foreign & given.keys()):
        raise click.UsageError(f"{flag(option)} does not apply to “{name}”.")
    subset = joined_subset(given.get("subset", ()))
    spec = make_spec({**given, "subset": subset}, source).checked()
    for setting, misfit in spec.validation.moved.items():
        if setting in given:
            raise misfit
    return spec


def _read_file(path: str, given: Mapping[str, Any]) -> Source:
    choices = {name: given[name] for name in FILE_CHOICES if name in given}
    roles = [(column, role) for name, role in ROLE_OF.items() for column in given.get(name, ())]
    if len(dict(roles)) < len(set(roles)):
        raise click.UsageError("A column can have only one role.")
    dataset, reading = load_table(path, choices | {"roles": roles}, metric=given.get("metric"))
    used = {name: getattr(reading, name) for name in READ_OPTIONS}
    _log(f"Read with {_as_options({name: v for name, v in used.items() if v is not None})}")
    return file_source(f"file-{secrets.token_hex()}", len(dataset), lambda: dataset)


def _summary(spec: RunSpec, given: Mapping[str, Any]) -> Iterator[str]:
    """What was done to the data, and every value in force."""
    dataset, method = spec.dataset, spec.method
    features = len(dataset.feature_names)
    counted = Plural("{count} feature", "{count} features", count=features)
    held = "distances" if dataset.is_distance_table else counted
    yield f"{dataset.title}: {len(dataset):,} points, {held}."
    yield from map(str, dataset.notes)
    settings = {name: asdict(spec.settings)[name] for name in ("method", *method.settings)}
    yield f"Using {_as_options({**dataset.choices, **settings})}"
    for name in OPTIONS:
        if name in given and name not in settings:
            yield f"{method.title} does not use {flag(name)}."


def _new_rows(spec: RunSpec, name: str, given: Mapping[str, Any]) -> Dataset:
    """Read before the run, so that a mistake in them costs no wait."""
    check_can_place(spec.settings.method)
    if is_built_in(name):
        return built_in_rows(spec, name)
    rows = spec.dataset.read_rows(name, gaps=given.get("gaps"))
    for note in rows.notes:
        _log(f"{name}: {note}")
    return rows


def _clusters(spec: RunSpec, given: Mapping[str, Any]) -> Annotation:
    fineness = FINENESS.parse("fineness", given.get("fineness", DEFAULT_FINENESS))
    clusters = clusters_of(spec, fineness)
    for line in cluster_lines(clusters):
        _log(line)
    return clusters


def _run(spec: RunSpec, new: Dataset | None) -> tuple[Optimiser, Placement | None]:
    with ProgressBar() as bar:
        optimiser = run_to(spec, host=bar)
        placement = Placer.of(optimiser).place(new.X) if new else None
    for note in optimiser.notes:
        _log(str(note))
    return optimiser, placement


def _write(out: str, dataset: Dataset, coordinates: FloatArray, added: Added) -> None:
    if is_workbook(out):
        write_parts(out, [xlsx_bytes(dataset, coordinates, added=added)])
        return
    notes: list[Message] = []
    lines = csv_lines(dataset, coordinates, tell=notes.append, added=added)
    if out == STANDARD_OUTPUT:  # a bar would be drawn among the lines
        write_lines(out, lines)
    else:
        with ProgressBar(first_words="") as bar:
            write_lines(out, bar.writing(lines, source_table(dataset, str).row_count))
    for note in notes:
        _log(str(note))


def _as_options(values: Mapping[str, object]) -> str:
    return " ".join(f"{flag(name)} {format_value(value)}" for name, value in values.items())


def _explained(error: InputError) -> str:
    """The engine's sentence, and the option that answers it."""
    option = flag(str(error.setting))
    if isinstance(error, AmbiguousError):
        answers = (
            f"\n  {option} {format_value(key)}: {label}" for key, label in error.answers.items()
        )
        return f"{error.message}{''.join(answers)}"
    if isinstance(error, MisfitError):
        return f"{error} The nearest that fits is {option} {format_value(error.nearest)}."
    if error.setting == "roles":
        return f"{error} See {', '.join(map(flag, ROLE_OF))}."
    is_option = any(error.setting == known.name for known in SECTIONED)
    return f"{error} See {option}." if is_option else str(error)


def _log(line: str) -> None:
    click.echo(_printable(line), err=True)


def _printable(text: str) -> str:
    """A file's own words must not command the terminal."""
    return "".join(sign if sign.isprintable() or sign == "\n" else " " for sign in text)
