"""What a file holds of a run's data: all that it shows, and nothing else."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from numbers import Real
from typing import Any

import numpy as np

from ....data.annotation import Annotation
from ....data.privacy import is_private
from ....engine.arrays import FloatArray
from ....engine.messages import Message, shortened
from ....engine.methods import start
from ...jobs.matrix_sample import MAX_ROWS
from ...jobs.scene import Scene
from ...runs.annotations import COLUMN
from ...runs.host import CachingHost
from ...runs.links import format_link
from ...runs.spec import RunSpec
from ...ui.player.colours import (
    annotation_column,
    colour_column,
    cost_column,
    describe_colours,
    reliability_column,
)
from ...ui.player.scene import MAX_CLASSES, describe
from ...web.translation import say

MAX_PIXELS = 4_000_000
"""Images beyond this many, over all the maps, would crowd out the frames."""

_SHOWN = f"{COLUMN}shown"
"""In a file, the `colour=` of the one column that it holds besides the data's own."""
_IN_THE_SCENE = ("class", "none", "sigma")
_OF_THE_FRAME = ("cost", "reliability")
_LOOK = ("speed", "labels", "density", "trails", "view", "turn", "selection", "against")
_DATA = ("title", "points", "swatches", "names")
_NO_COLOURS = {"classes": [], "colourName": ""} | dict.fromkeys(("labels", "blank", "shades"))

Column = dict[str, Any]


@dataclass(frozen=True)
class Contents:
    """One of a file's `maps` runs, shown as a link's `values` say."""

    spec: RunSpec
    values: Mapping[str, str]
    maps: int = 1
    added: Mapping[str, Annotation] = field(default_factory=dict)
    """Annotations that are at hand, by their `colour=`. Any other is looked up by `values`."""

    def listed(self) -> list[str]:
        """The contents in sentences, for whoever is about to share the file or has received it."""
        dataset = self.spec.dataset
        titles = [self._own["colourName"]] if self._has_own_colours else []
        if self.colour == "sigma":
            titles.append("σ")
        elif self.colour in _OF_THE_FRAME:
            titles.append(self._last_frame_title)
        elif _SHOWN in self.columns:
            titles.append(self.columns[_SHOWN]["title"])
        sample = min(MAX_ROWS, len(dataset))
        lines = [
            say("The data’s title, “{title}”, and the settings.", title=dataset.title),
            say("Each point’s path, rounded but for the last frame, and the cost."),
            self.maps == 1 and say("The matrices, for up to {count} points.", count=sample),
            *(say("Each point’s value of “{name}”.", name=shortened(name)) for name in titles),
            dataset.names and say("The points’ names."),
            "names" in self.columns and say("The named groups."),
            self._pixels is not None and say("The points’ images."),
            say("No other column, and no link to the data."),
        ]
        return [line for line in lines if isinstance(line, str)]

    @cached_property
    def colour(self) -> str:
        colour = self.values.get("colour", "class")
        return "class" if colour == self._own["colour"] else colour

    @cached_property
    def columns(self) -> dict[str, Column]:
        """Those on show that hold for every frame, by their `colour=` in the file."""
        wanted = {"names": "names"} if "names" in self.values else {}
        if self.colour not in (*_IN_THE_SCENE, *_OF_THE_FRAME, "names"):
            wanted[_SHOWN] = self.colour
        return {key: _without_absent_classes(self._column(one)) for key, one in wanted.items()}

    @property
    def last_frame_bytes(self) -> int:
        """What `last_frame_columns` will take."""
        return 8 * len(self.spec.points) if self.colour in _OF_THE_FRAME else 0

    def last_frame_columns(self, positions: FloatArray) -> dict[str, Column]:
        """Colours that the page works out for each frame. A file has only the finished map's."""
        if self.colour not in _OF_THE_FRAME:
            return {}
        spec, coordinates = self.spec, positions.astype(np.float64)
        if self.colour == "cost":
            settings = spec.settings_at(spec.settings.iterations)
            column = cost_column(start(spec.points, settings, CachingHost(spec)), coordinates)
        else:
            column = reliability_column(spec, coordinates)
        return {_SHOWN: column | {"title": self._last_frame_title}}

    def look(self) -> str:
        """The link that the file opens on. It names no data, record or frame."""
        values = self.values
        look = {name: values[name] for name in _LOOK if name in values}
        look["colour"] = self.colour if self.colour in (*_IN_THE_SCENE, "names") else _SHOWN
        look["images"] = values.get("images", "off" if values else "on")  # as the page opens
        if "names" in self.columns:
            look["names"] = "held"
        if "class" in values and (self._has_own_colours or self._shown_classes is not None):
            look["class"] = values["class"]
        return format_link(look)

    def describe(self, scene: Scene) -> dict[str, object]:
        """The player's `Scene`, with only what is shown, and its images under `pixels`."""
        phases = scene.phases
        if self.colour != "sigma":
            phases = [replace(phase, sigmas=None) for phase in phases]
        scene = replace(scene, phases=phases, notes=[*filter(self._may_tell, scene.notes)])
        described: dict[str, Any] = describe(self._with_shown_matrices(scene))
        whole = described["data"]
        own = {name: whole[name] for name in _NO_COLOURS} if self._has_own_colours else _NO_COLOURS
        data = {name: whole[name] for name in _DATA} | _without_absent_classes(own)
        data |= {"key": "held", "colour": None, "annotations": self._menu(), "view": None}
        data |= {"features": [], "featureColours": {}}
        data["imageShape"] = None if self._pixels is None else whole["imageShape"]
        return described | {"data": data, "pixels": self._pixels}

    @cached_property
    def _own(self) -> dict[str, Any]:
        return describe_colours(self.spec.dataset)

    @property
    def _shown_classes(self) -> np.ndarray | None:
        key = "names" if self.colour == "names" else _SHOWN
        return self.columns.get(key, {}).get("labels")

    @property
    def _has_own_colours(self) -> bool:
        """Whether they colour the points, or their names are written over a scale of numbers."""
        dataset = self.spec.dataset
        if self.colour == "class":
            return dataset.labels is not None or dataset.shades is not None
        is_scale = self.colour != "none" and self._shown_classes is None
        are_written = 0 < len(dataset.classes) <= MAX_CLASSES and self.values.get("labels") != "off"
        return is_scale and are_written

    @property
    def _pixels(self) -> np.ndarray | None:
        images = self.spec.dataset.images
        return images if images is not None and images.size * self.maps <= MAX_PIXELS else None

    @property
    def _last_frame_title(self) -> str:
        name = say("Share of the cost") if self.colour == "cost" else say("Reliability")
        return say("{name}, on the last frame", name=name)

    def _column(self, colour: str) -> Column:
        if colour in self.added:
            return annotation_column(self.added[colour])
        return colour_column(self.spec, {**self.values, "colour": colour})

    def _menu(self) -> list[dict[str, str]]:
        """The `annotations` of the scene's data."""
        if self.colour in _OF_THE_FRAME:
            return [{"colour": _SHOWN, "title": self._last_frame_title, "kind": "numbers"}]
        column = self.columns.get(_SHOWN)
        return (
            [{"colour": _SHOWN, "title": column["title"], "kind": column["kind"]}] if column else []
        )

    def _with_shown_matrices(self, scene: Scene) -> Scene:
        """In order of the classes on show, since their own order would tell of others."""
        sample, classes = scene.sample, self._shown_classes
        if self.maps > 1:  # a comparison has none
            order = np.arange(0)
        elif self._has_own_colours:
            return scene
        else:
            order = np.lexsort((sample,) if classes is None else (sample, classes[sample]))
        phases = [replace(one, target=one.target[np.ix_(order, order)]) for one in scene.phases]
        return replace(scene, sample=sample[order], phases=phases)

    def _may_tell(self, note: Message) -> bool:
        """A note on a user's table may count its rows and columns, but not name any."""
        is_on_data = any(note.template == one.template for one in self.spec.dataset.notes)
        if not (self.spec.source.read and is_on_data):
            return True
        gaps = note.values.items()
        return not is_private(note) and all(isinstance(v, Real) or k == "lines" for k, v in gaps)


def _without_absent_classes(column: Column) -> Column:
    """A sample keeps every class's place, for its colour, but need not tell every class's name."""
    if column.get("labels") is None:
        return column
    present = set(np.unique(column["labels"]).tolist())
    return column | {
        "classes": [n if i in present else "" for i, n in enumerate(column["classes"])]
    }
