"""The answers, as `assets/js/features/selection/server.js` describes them."""

from collections.abc import Mapping, Sequence

import numpy as np

from ....data.annotation import BLANK, Annotation
from ....data.dataset import Dataset
from ....data.matrix import dense
from ....engine.arrays import Float64Array, IndexArray
from ....engine.groups.cohesion import Cohesion
from ....engine.groups.markers import strongest
from ....engine.groups.stability import NEEDED, TRIALS, Trial
from ....engine.messages import shortened
from ...runs.annotations import COLUMN
from ...web.translation import translate
from .contrast import MAX_MARKERS, ClassContrast, Comparison, Contrast, strength

BINS = 20
MAX_CLASSES = 6
MAX_ANNOTATIONS = 40
MAX_CELL_CHARACTERS = 160
_PARTING_AUC = 0.9
_OFTEN = 1 / 3


def summary(comparison: Comparison) -> dict[str, object]:
    """`Summary`."""
    return {
        "sizes": [len(comparison.group), len(comparison.others)],
        "markers": [_described(one) for one in comparison.markers()],
        "makeUp": [_described(one) for one in comparison.make_up[:MAX_ANNOTATIONS]],
        "features": strongest(comparison.aucs, MAX_MARKERS).tolist(),
        "words": [
            {"title": translate(title), "sides": [list(map(vars, side)) for side in sides]}
            for title, *sides in comparison.words()
        ],
        "images": [image.astype(np.float32) for image in comparison.mean_images()],
    }


def cohesion(found: Cohesion, dataset: Dataset) -> dict[str, object]:
    """`Cohesion`."""
    return {
        "verdict": found.verdict,
        "inside": found.inside,
        "byChance": found.by_chance,
        "clusters": found.clusters,
        "isSampled": found.is_sampled,
        "partedBy": _parted_by(dataset, *found.pieces[:2]) if found.clusters > 1 else None,
        "touches": _commonest_class(dataset, found.touched),
    }


def trial(made: Trial) -> dict[str, object]:
    """`Trial`."""
    return {
        "perplexity": made.perplexity,
        "seed": made.seed,
        "positions": made.coordinates,
        "members": made.is_member.astype(np.uint8),
        "pieces": made.pieces,
        "trials": TRIALS,
        "needed": NEEDED,
    }


def columns(
    dataset: Dataset, annotations: Mapping[str, Annotation], rows: IndexArray, features: IndexArray
) -> list[dict[str, object]]:
    """A `Column` for each annotation, texts first, and for some of the features."""
    shown = sorted(annotations.values(), key=lambda one: one.kind != "text")[:MAX_ANNOTATIONS]
    found = [_column(one.take(rows)) for one in shown]
    if dataset.original is not None and len(features):
        table = dense(dataset.original[:, features])[rows].T.astype(np.float64)
        found += [
            {"title": translate(dataset.feature_names[feature]), "values": values, "texts": None}
            for feature, values in zip(features, table, strict=True)
        ]
    return found


def _parted_by(dataset: Dataset, *sides: IndexArray) -> str | None:
    """The annotation that tells two clusters apart, such as a batch, if one does."""
    annotations = {COLUMN + name: one for name, one in dataset.annotations.items()}
    best = Comparison(dataset, annotations, *sides).make_up[:1]
    return next((translate(one.title) for one in best if strength(one) >= _PARTING_AUC), None)


def _commonest_class(dataset: Dataset, rows: IndexArray) -> str | None:
    if dataset.labels is None or not len(rows):
        return None
    counts = np.bincount(dataset.labels[rows])
    name = dataset.classes[counts.argmax()]
    is_telling = name is not BLANK and counts.max() >= _OFTEN * len(rows)
    return shortened(translate(name)) if is_telling else None


def _column(annotation: Annotation) -> dict[str, object]:
    """Texts are numbered in their order, so that the page sorts every column as numbers."""
    title = translate(annotation.title)
    if annotation.labels is None:
        return {"title": title, "values": annotation.values.astype(np.float64), "texts": None}
    present, values = np.unique(annotation.labels, return_inverse=True)
    texts = [shortened(translate(annotation.classes[i]), MAX_CELL_CHARACTERS) for i in present]
    if annotation.kind == "text":
        order = sorted(range(len(texts)), key=lambda i: texts[i].casefold())
        texts, values = [texts[i] for i in order], np.argsort(order)[values]
    return {"title": title, "values": values.astype(np.int32), "texts": texts}


def _described(contrast: Contrast) -> dict[str, object]:
    common = {"key": contrast.key, "title": translate(contrast.title), "auc": contrast.auc}
    if isinstance(contrast, ClassContrast):
        return common | {"classes": _classes(contrast), "isDefining": contrast.is_defining}
    return common | {
        "isFeature": contrast.is_feature,
        "medians": contrast.medians,
        "gaps": contrast.gaps,
        **_histograms(contrast.values),
    }


def _classes(contrast: ClassContrast) -> list[dict[str, object]]:
    """The commonest on either side and the two that differ most, by their share of the group."""
    ours, theirs = contrast.shares
    weight = ours + np.maximum(ours, theirs)
    present = np.flatnonzero(weight)
    weight[[(ours - theirs).argmax(), (theirs - ours).argmax()]] = np.inf
    kept = present[np.argsort(-weight[present], kind="stable")[:MAX_CLASSES]]
    return [
        {"name": shortened(translate(contrast.classes[i])), "shares": [ours[i], theirs[i]]}
        for i in kept[np.lexsort((-theirs[kept], -ours[kept]))]
    ]


def _histograms(sides: Sequence[Float64Array]) -> dict[str, object]:
    """Each side's counts over the same bins. The outermost hundredths join the end bins."""
    known = [side for side in sides if len(side)] or [np.zeros(1)]
    ends = np.array([np.quantile(side, (0.01, 0.99), method="nearest") for side in known])
    low, high = float(ends.min()), float(ends.max())
    is_whole = high - low < BINS and all((side % 1 == 0).all() for side in known)
    bins = int(high - low) + 1 if is_whole else BINS
    half_span = high / 2 - low / 2 or 1
    places = ((side.clip(low, high) / 2 - low / 2) / half_span for side in sides)
    counts = [
        np.bincount(np.minimum(place * bins, bins - 1).astype(int), minlength=bins).tolist()
        for place in places
    ]
    return {"range": [low, high], "histograms": counts}
