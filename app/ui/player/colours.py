"""What a map can be coloured by, each as a `Column` of `assets/js/run/columns.js`."""

from collections import Counter
from collections.abc import Mapping

import numpy as np

from ....data.annotation import Annotation
from ....data.dataset import Dataset
from ....data.matrix import dense
from ....engine.arrays import Float64Array
from ....engine.messages import InputError, Plural, shortened
from ....engine.optimiser import Optimiser
from ....engine.scores.neighbourhoods import neighbourhood_size
from ....engine.scores.reliability import reliability
from ...runs.annotations import COLUMN, annotations_of
from ...runs.host import CachingHost
from ...runs.spec import RunSpec
from ...web.translation import say, translate

Column = dict[str, object]


def colour_column(spec: RunSpec, values: Mapping[str, str]) -> Column:
    """The annotation or feature that `colour` names among a link's values."""
    colour, dataset = values.get("colour", ""), spec.dataset
    name = colour.removeprefix(COLUMN)
    if colour.startswith(COLUMN):
        annotation = dataset.annotations.get(name)
    else:
        annotation = annotations_of(spec, values).get(colour)
    if annotation is None:
        annotation = _feature(dataset, colour)
    if annotation is None:
        raise InputError(
            "This data has nothing called “{name}” to colour by. Choose from the Colour menu.",
            name=shortened(name),
        )
    return annotation_column(annotation)


def annotation_column(annotation: Annotation) -> Column:
    column: Column = {"title": translate(annotation.title), "kind": annotation.kind}
    if annotation.labels is None:
        return column | {"values": np.asarray(annotation.numbers, np.float64)}
    return column | {
        "classes": [translate(name) for name in annotation.classes],
        "labels": annotation.labels.astype(np.int32),
        "blank": annotation.blank,
    }


def cost_column(probe: Optimiser, coordinates: Float64Array) -> Column:
    """Each point's share of a map's cost."""
    probe.place(coordinates)
    parts = probe.shares()
    shares = parts / (parts.sum() or 1)
    return annotation_column(Annotation(say("Share of the cost"), "numbers", numbers=shares))


def reliability_column(spec: RunSpec, coordinates: Float64Array) -> Column:
    shares = reliability(spec.points, coordinates, spec.settings, CachingHost(spec))
    meaning = Plural(
        "Nearest neighbour kept",
        "Share of {count} nearest neighbours kept",
        count=neighbourhood_size(len(shares)),
    )
    return {
        "title": say("Reliability"),
        "kind": "numbers",
        "values": shares.astype(np.float32),
        "meaning": translate(meaning),
        "isScore": True,
    }


def feature_colours(dataset: Dataset) -> list[str]:
    """Each feature's `colour=`: by its name, or by its index if another column has that name."""
    names = [str(name) for name in dataset.feature_names]
    counts = Counter([*names, *dataset.annotations])
    return [COLUMN + name if counts[name] == 1 else str(i) for i, name in enumerate(names)]


def describe_colours(dataset: Dataset) -> dict[str, object]:
    """The part of a scene's `Data` that holds its own colours, and lists the others."""
    annotations = {COLUMN + name: one for name, one in dataset.annotations.items()}
    features = [translate(name) for name in dataset.feature_names]
    own = dataset.colour_name and COLUMN + str(dataset.colour_name)
    return {
        "classes": [translate(name) for name in dataset.classes],
        "labels": None if dataset.labels is None else dataset.labels.astype(np.int32),
        "blank": annotations[own].blank if own in annotations else None,
        "shades": None if dataset.shades is None else dataset.shades.astype(np.float64),
        "colourName": translate(dataset.colour_name or ""),
        "colour": own,
        "annotations": [
            {"colour": colour, "title": translate(one.title), "kind": one.kind}
            for colour, one in annotations.items()
        ],
        "features": features,
        "featureColours": {
            i: colour
            for i, colour in enumerate(feature_colours(dataset))
            if colour != COLUMN + features[i]
        },
    }


def _feature(dataset: Dataset, colour: str) -> Annotation | None:
    names = dataset.feature_names
    by_name = (i for i, name in enumerate(names) if colour in (COLUMN + str(name), str(i)))
    if (index := next(by_name, None)) is None or dataset.original is None:
        return None
    return Annotation(names[index], "numbers", numbers=dense(dataset.original[:, [index]])[:, 0])
