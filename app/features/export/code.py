"""A run as code: the command and the Python that repeat it, and scikit-learn's nearest call."""

import shlex
from collections.abc import Iterator, Mapping
from dataclasses import asdict, dataclass
from itertools import chain

from ....data.catalogue import catalogue
from ....data.readers import ReadOptions
from ....engine.methods import OPTIONS
from ....engine.settings import DEFAULT_FINENESS, Settings
from ...runs.changes import Move, Retune
from ...runs.flags import ROLE_OF, flag
from ...runs.links import format_indices, format_value, link_values, read_indices
from ...runs.spec import RunSpec, read_link
from ..clusters.clustering import asked_fineness
from ..clusters.store import linked_names
from ..placing.files import upload_named
from ..placing.rows import DRAWN, HELD_OUT, is_built_in
from ..uploads.owner import fetch_old_cookie, is_own
from ..uploads.source import open_version
from ..uploads.store import PREFIX
from .python_text import call, literal
from .scikit_learn import Nearest

_MEASURED_AFTER_PCA = ("sqeuclidean", "euclidean", "precomputed")
_IMPORT_LOAD = "from tsne_playground.data import load"
_IMPORT_HELD_OUT = "from tsne_playground.data.held_out import held_out"
_IMPORT_HANDWRITTEN = "from tsne_playground.data.handwriting import handwritten"
_IMPORT_CLUSTERS = "from tsne_playground.engine.clusters import find_clusters"
_POINTS_IN_AN_ARGUMENT = 20_000
"""Linux takes no argument of over 128 kB, so more points are given in several."""
_NEEDED_FOR = {Retune: "from dataclasses import replace", Move: "import numpy as np"}
_OPTION_OF_ROLE = {role: option for option, role in ROLE_OF.items()}


@dataclass(frozen=True)
class Recipe:
    """All that was asked of a run, with each value as it was used."""

    spec: RunSpec
    source: str
    """A dataset's name, or an uploaded file's."""
    reading: Mapping[str, object]
    data: Mapping[str, object]
    data_seed: int | None
    settings: Mapping[str, object]
    changes: str
    place: str
    """The new points, as `--place` takes them, or nothing."""
    subset: list[int]
    fineness: int | None
    """That of the clusters, if there are any."""
    groups: Mapping[str, list[int]]
    """The points of each name that is on the map."""

    @property
    def is_shuffled(self) -> bool:
        return bool(self.spec.dataset.choices.get("shuffle"))

    @property
    def needs_file(self) -> bool:
        return self.spec.source.read is not None or bool(self.place and not is_built_in(self.place))


def recipe_of(link: str, new: str = "") -> Recipe:
    spec, values = read_link(link).checked(), link_values(link)
    asked = values.keys() | spec.validation.moved.keys()
    source, reading = spec.source.name, {}
    if source.startswith(PREFIX):
        source, reading = _file_and_reading(source)
    if new and not is_built_in(new):
        new = _as_path(upload_named(new, spec).manifest.name)
    seed = values.get("data_seed", values.get("seed", Settings.seed))
    whole, named = spec.dataset.whole, linked_names(spec, values).points_in(spec.dataset)
    subset = read_indices(values["subset"], whole.size) if whole else None
    return Recipe(
        spec,
        source,
        reading,
        data={name: value for name, value in spec.dataset.choices.items() if name in asked},
        data_seed=OPTIONS["seed"].parse("seed", seed) if spec.source.generated else None,
        settings={
            name: value
            for name, value in asdict(spec.settings).items()
            if name in asked and name in ("method", *spec.method.settings)
        },
        changes=values["changes"] if spec.changes else "",
        place=new,
        subset=sorted(set(subset or ())),
        fineness=asked_fineness(values),
        groups={name: points.tolist() for name, points in named.items() if len(points)},
    )


def _file_and_reading(name: str) -> tuple[str, dict[str, object]]:
    """An upload's file and how to read it. Others get its ignored columns by place, not name."""
    upload, version = open_version(name)
    fetch_old_cookie(version)
    reading = dict(version.choices if is_own(upload) else version.public_choices)
    if upload.manifest.metadata_name:
        reading["metadata"] = _as_path(upload.manifest.metadata_name)
    return _as_path(upload.manifest.name), reading


def command(recipe: Recipe) -> str:
    """For a POSIX shell."""
    reading = dict(recipe.reading)
    roles = ReadOptions.of({"roles": reading.pop("roles", None)}).roles
    options = [*reading.items(), *((_OPTION_OF_ROLE[role], name) for name, role in roles)]
    options += recipe.data.items()
    if recipe.data_seed not in (None, recipe.spec.settings.seed):
        options.append(("data_seed", recipe.data_seed))
    options += recipe.settings.items()
    if recipe.changes:
        options.append(("changes", recipe.changes))
    if recipe.place:
        options.append(("place", recipe.place))
    inputs = [str(name).lower() for name in (recipe.source, reading.get("metadata"), recipe.place)]
    stem = "shuffled-map" if recipe.is_shuffled else "map"
    outputs = (f"{stem}{suffix}.csv" for suffix in ("", "-2", "-3", "-4"))
    out = next(name for name in outputs if name not in inputs)
    words = chain.from_iterable((flag(name), format_value(value)) for name, value in options)
    arguments = [recipe.source, *words, *_group_arguments(recipe), "--out", out]
    return shlex.join(["tsne-playground", "embed", *arguments])


def _group_arguments(recipe: Recipe) -> Iterator[str]:
    for part in _spelt_in_parts(recipe.subset):
        yield from ("--subset", part)
    if recipe.fineness is not None:
        yield "--clusters"
    if recipe.fineness not in (None, DEFAULT_FINENESS):
        yield from ("--fineness", str(recipe.fineness))
    for name, points in recipe.groups.items():
        for part in _spelt_in_parts(points):
            yield from ("--group", name, part)


def _spelt_in_parts(points: list[int]) -> Iterator[str]:
    for first in range(0, len(points), _POINTS_IN_AN_ARGUMENT):
        yield format_indices(points[first : first + _POINTS_IN_AN_ARGUMENT])


def python(recipe: Recipe) -> str:
    changes = recipe.spec.changes
    steps = [call("result = embed", "data", **recipe.settings)]
    if changes:
        first = call("run = begin", "data", **recipe.settings)
        steps = [first, *_steps(recipe.spec), "result = finish(run)"]
    needed = sorted({_NEEDED_FOR[type(change)] for change in changes})
    engine = f"from tsne_playground.engine import {'begin, finish' if changes else 'embed'}"
    steps.append("print(result.coordinates, result.cost)")
    imports, reading = _new_rows(recipe)
    if reading:
        steps += [*reading, "placed = result.place(new)"]
        steps.append("print(placed.coordinates, placed.labels, placed.foreign)")
    imports += [engine] if recipe.fineness is None else [engine, _IMPORT_CLUSTERS]
    lines = [_loading(recipe), *steps, *_groups(recipe)]
    return "\n".join([*needed, _IMPORT_LOAD, *imports, "", *lines])


def _groups(recipe: Recipe) -> Iterator[str]:
    if recipe.fineness is not None:
        metric = recipe.spec.data_metric
        measure = {} if metric in _MEASURED_AFTER_PCA else {"metric": metric}
        yield call("clusters = find_clusters", "data", fineness=recipe.fineness, **measure)
    if recipe.groups:
        yield f"names = {literal(recipe.groups)}"


def scikit_learn(recipe: Recipe, nearest: Nearest) -> str:
    imports, steps = _new_rows(recipe) if nearest.can_transform else ([], [])
    if steps:
        steps.append("new_coordinates = model.transform(new.X)")
    fitting = [_loading(recipe), nearest.fitting]
    return "\n".join([nearest.importing, _IMPORT_LOAD, *imports, "", *fitting, *steps])


def _new_rows(recipe: Recipe) -> tuple[list[str], list[str]]:
    """The imports and the line that make `new`, if there are new points."""
    name, place = literal(recipe.source), recipe.place
    if place == HELD_OUT:
        return [_IMPORT_HELD_OUT], [call("new = held_out", name, "data")]
    if place.startswith(DRAWN):
        drawing = literal(place.removeprefix(DRAWN))
        return [_IMPORT_HANDWRITTEN], [call("new = handwritten", name, "data", drawing)]
    return [], [call("new = data.read_rows", literal(place))] if place else []


def _loading(recipe: Recipe) -> str:
    options = {**recipe.reading, **recipe.data}
    if recipe.data_seed:
        options["seed"] = recipe.data_seed
    if recipe.spec.settings.metric not in _MEASURED_AFTER_PCA:
        options["metric"] = recipe.spec.settings.metric
    if recipe.subset:
        options["subset"] = recipe.subset
    remark = "# Shuffled data: a baseline with no structure.\n" if recipe.is_shuffled else ""
    return remark + call("data = load", literal(recipe.source), **options)


def _steps(spec: RunSpec) -> Iterator[str]:
    reached, settings = 0, spec.settings
    for change in spec.changes:
        if change.iteration > reached:
            yield f"run.advance({change.iteration - reached})"
        reached, before, settings = change.iteration, asdict(settings), change.applied_to(settings)
        if isinstance(change, Move):
            yield f"run.move(np.array({list(change.indices)}), np.array({list(change.offset)}))"
        else:
            altered = {name: v for name, v in asdict(settings).items() if v != before[name]}
            yield f"run.retune({call('replace', 'run.settings', **altered)})"


def _as_path(name: str) -> str:
    """A file's name, spelt so that it is not taken for a dataset, held-out rows or an option."""
    is_taken = name in catalogue() or is_built_in(name) or name.startswith("-")
    return f"./{name}" if is_taken else name
