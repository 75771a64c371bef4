"""Parsing a link into a `RunSpec`."""

import math
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Any, TypeVar

from ...data.dataset import Dataset
from ...data.preparation import PREPARATION
from ...engine.embedding import recommended_settings
from ...engine.messages import InputError, MisfitError
from ...engine.methods import METHODS, OPTIONS, Method, configure, highest_perplexity
from ...engine.options import Option, Verbatim
from ...engine.points import Points
from ...engine.settings import Settings
from .changes import Change, read_changes
from .limiter import BusyError
from .links import link_values
from .sources import PreparedData, Source, find_source, prepared

OPENING_DATASET = "digits"
_EUCLIDEAN = ("sqeuclidean", "euclidean")

Built = TypeVar("Built")


@dataclass
class Validation:
    """What was wrong with a link, by the name of the setting."""

    errors: dict[str, InputError] = field(default_factory=dict)
    """Values that nothing could take. There is no run until they are mended."""
    moved: dict[str, MisfitError] = field(default_factory=dict)
    """Values that this data cannot take, replaced by the nearest that it can."""


@dataclass(frozen=True, eq=False)
class RunSpec:
    """All that decides a run. Defaults stand in for values in error, so controls can be drawn."""

    source: Source
    data: PreparedData
    settings: Settings
    changes: tuple[Change, ...]
    validation: Validation

    @property
    def dataset(self) -> Dataset:
        return self.data.dataset

    @property
    def points(self) -> Points:
        return self.data.points

    @property
    def method(self) -> Method:
        return METHODS[self.settings.method]

    @property
    def data_metric(self) -> str:
        """The distance in the data that the run tries to keep. L2 and squared L2 count as one."""
        if self.dataset.is_distance_table:
            return "precomputed"
        has_own = "metric" in self.method.settings and self.settings.metric != "sqeuclidean"
        return self.settings.metric if has_own else "euclidean"

    def checked(self) -> "RunSpec":
        """This spec, or else its first error is raised."""
        for error in self.validation.errors.values():
            raise error
        return self

    def settings_at(self, iteration: int) -> Settings:
        """The settings in force on a frame."""
        settings = self.settings
        for change in self.changes:
            if change.iteration <= iteration:
                settings = change.applied_to(settings)
        return settings


def highest_value(name: str, count: int) -> float:
    """The most that a setting can be for so many points, if that is less than its own bound."""
    return {"perplexity": highest_perplexity(count), "neighbours": count}.get(name, math.inf)


def read_link(link: str) -> RunSpec:
    return make_spec(link_values(link))


def make_spec(values: Mapping[str, str], source: Source | None = None) -> RunSpec:
    """What is not in `values` follows the dataset's recommendation, then the method's default."""
    validation = Validation()
    asked = _parsed(OPTIONS, values, validation)
    try:
        source = source or find_source(values.get("dataset", OPENING_DATASET))
        data = _data_or_default(source, values, asked, validation)
    except BusyError:
        raise
    except InputError as error:
        validation.errors["dataset"] = error
        source = find_source(OPENING_DATASET)
        data = prepared(source, {})

    if "metric" in validation.moved:
        del asked["metric"]
    settings = _settings(data, asked, validation)
    try:
        changes = read_changes(values.get("changes", ""), data.points, settings)
    except InputError as error:
        validation.errors["changes"], changes = error, ()
    return RunSpec(source, data, settings, changes, validation)


def _data_or_default(
    source: Source, values: Mapping[str, str], asked: Mapping[str, Any], validation: Validation
) -> PreparedData:
    """Text that the dataset refuses, as a drawing or a subset too small, is its own error alone."""
    try:
        return _data(source, values, asked, validation)
    except BusyError:
        raise
    except InputError as error:
        name = error.setting or ""
        if not isinstance(source.options.get(name), Verbatim):
            name = "subset"
        if name not in values:
            raise
        others = {other: value for other, value in values.items() if other != name}
        data = _data_or_default(source, others, asked, validation)
        validation.errors[name] = error
        return data


def _data(
    source: Source, values: Mapping[str, str], asked: Mapping[str, Any], validation: Validation
) -> PreparedData:
    options = _parsed({**source.options, **PREPARATION}, values, validation)
    if values.get("points", "").isdecimal():  # a size out of range is moved, not refused
        validation.errors.pop("points", None)
        options["points"] = values["points"]
    if values.get("subset"):
        options["subset"] = values["subset"]
    if source.generated:
        drawing = _parsed({"data_seed": OPTIONS["seed"]}, values, validation)
        options["seed"] = drawing.get("data_seed", asked.get("seed", Settings.seed))
    metric = asked.get("metric")
    if metric and "metric" in METHODS[asked.get("method", Settings.method)].settings:
        options["metric"] = metric
    if options.get("metric") in _EUCLIDEAN:  # prepared as for the default, so not prepared again
        data = _fitted(lambda fit: prepared(source, fit), options | {"metric": None}, validation)
        if not data.dataset.is_distance_table:
            return data
    return _fitted(lambda fit: prepared(source, fit), {"metric": None} | options, validation)


def _settings(data: PreparedData, asked: Mapping[str, Any], validation: Validation) -> Settings:
    method = asked.get("method", Settings.method)
    values = recommended_settings(data.dataset, method) | dict(asked)
    try:
        return _fitted(lambda fit: configure(data.points, fit), values, validation)
    except InputError as error:
        validation.errors[error.setting or "method"] = error
        return Settings(method=method)


def _parsed(
    options: Mapping[str, Option], values: Mapping[str, str], validation: Validation
) -> dict[str, Any]:
    parsed = {}
    for name in options.keys() & values.keys():
        try:
            parsed[name] = options[name].parse(name, values[name])
        except InputError as error:
            validation.errors[name] = error
    return parsed


def _fitted(
    build: Callable[[dict[str, Any]], Built], values: dict[str, Any], validation: Validation
) -> Built:
    """Build, moving each value that does not fit to the nearest that does."""
    tried = set()
    while True:
        try:
            return build(values)
        except MisfitError as misfit:
            name = str(misfit.setting)
            # A sample or another method is for the user to accept, not for us to slip in.
            needs_consent = name == "method" or (name == "points" and name not in values)
            if needs_consent or (name, misfit.nearest) in tried:
                raise
            tried.add((name, misfit.nearest))
            validation.moved[name] = misfit
            values = values | {name: misfit.nearest}
