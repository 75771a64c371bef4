"""Maps of data whose truth is known, to learn what a map may be trusted for."""

from typing import Annotated

import numpy as np

from tsne_playground.app.features.lessons.kit import (
    COST,
    KNOB,
    Drawing,
    Figure,
    Float64Array,
    Knob,
    Message,
    Number,
    Readout,
    Runs,
    RunSpec,
    by_class,
    compute_once,
    dots,
    embed,
    example,
    plane,
    say,
    score_readouts,
    sketch,
    through,
    translucent,
    with_strokes,
)

PERPLEXITIES = (2, 5, 30, 50, 200, 500)
REMOTENESS, SPREAD_RATIO = 4, 10
WINE_ITERATIONS = 500

_THE_DATA = {Message("The data"): "method=pca"}
"""In two dimensions, PCA only turns the data."""
_PERPLEXITY = Number(
    Message("Perplexity"), Message("About how many neighbours each point listens to."), 2, 100
)

Blend = Annotated[
    float,
    Number(
        Message("The new wine’s blend"),
        Message("From a wine of the first cultivar to one of the third."),
        0,
        1,
        0.05,
    ),
]


def numbers() -> dict[str, float]:
    tumours, features = example("breast-cancer").X.shape
    return {
        "tumours": tumours,
        "features": features,
        "remoteness": REMOTENESS,
        "cluster_size": len(example("three-clusters")) // 3,
        "spread_ratio": SPREAD_RATIO,
        "noise_dimensions": example("gaussian-noise").X.shape[1],
        "wines": len(example("wine")),
    }


def gap_ratio(spec: RunSpec, coordinates: Float64Array) -> list[Readout]:
    a, b, c = (cluster.mean(axis=0) for cluster in _clusters(spec, coordinates))
    ratio = float(np.linalg.norm(c - b) / np.linalg.norm(b - a))
    return [Readout(say("B to C, over A to B"), ratio, "1", _role(spec))]


def spread_ratio(spec: RunSpec, coordinates: Float64Array) -> list[Readout]:
    tight, wide = (cluster.var(axis=0).sum() ** 0.5 for cluster in _clusters(spec, coordinates))
    return [Readout(say("Wide, over tight"), float(wide / tight), "1", _role(spec))]


perplexities = Runs(
    "dataset=breast-cancer",
    players={
        Message("Perplexity {value}", value=value): f"perplexity={value}" for value in PERPLEXITIES
    },
    measure=score_readouts("label_accuracy"),
    height=13,
)

gaps = Runs(
    f"dataset=three-clusters&remoteness={REMOTENESS}&iterations=400",
    players={
        **_THE_DATA,
        Message("Perplexity {value}", value=30): "perplexity=30",
        Message("Perplexity {value}", value=100): "perplexity=100",
    },
    knobs=[Knob("remoteness")],
    measure=gap_ratio,
    height=16,
    steps=through("remoteness", 2, 8),
)

sizes = Runs(
    f"dataset=unequal-spread&spread_ratio={SPREAD_RATIO}&iterations=400",
    players={**_THE_DATA, Message("t-SNE"): "perplexity=30"},
    knobs=[Knob("spread_ratio")],
    measure=spread_ratio,
    height=16,
    steps=through("spread_ratio", 2, 20),
)

noise = Runs(
    "perplexity=2",
    players={
        Message("Gaussian noise"): "dataset=gaussian-noise",
        Message("An evenly filled square"): "dataset=uniform-noise",
    },
    knobs=[Knob("perplexity", _PERPLEXITY)],
    steps=through("perplexity", 5, 30),
)

shuffled = Runs(
    "dataset=digits&perplexity=30&iterations=500",
    players={Message("Real data"): "", Message("Shuffled"): "shuffle=on"},
    knobs=[Knob("perplexity", _PERPLEXITY)],
    measure=score_readouts("neighbours_kept"),
    height=20,
    steps=[{"perplexity": 2}],
)

seeds = Runs(
    "dataset=digits&init=random&iterations=500",
    players={
        Message("Seed {value}", value=0): "seed=0",
        Message("Seed {value}", value=1): "seed=1",
        Message("Your choice"): "seed=2",
    },
    knobs=[Knob("seed", drives=(2,))],
    measure=score_readouts("neighbours_kept", "label_accuracy"),
    height=20,
    steps=through("seed", 3, 4),
)

stopping = Runs(
    "dataset=digits&init=random",
    players={
        Message("{count} iterations", count=count): f"iterations={count}" for count in (10, 60, 750)
    },
    measure=score_readouts("neighbours_kept"),
    height=20,
)


@sketch(widths=(1, 1), height=24, steps=through("blend", 0.2, 0.8))
def newcomer(blend: Blend = 0.5) -> Drawing:
    X = example("wine").X
    grown = np.vstack([X, (1 - blend) * X[0] + blend * X[-1]])
    shadow, drawn = _wine_maps()
    # PCA's map is a linear function of the data, and so applies to any row.
    projection = np.linalg.lstsq(X - X.mean(axis=0), shadow, rcond=None)[0]
    projected = (grown - X.mean(axis=0)) @ projection
    redrawn = turned_onto(embed(grown, iterations=WINE_ITERATIONS).coordinates, drawn)
    return Drawing(
        {
            say("PCA: the same formula"): _before_and_after(shadow, projected),
            say("t-SNE: a new run"): _before_and_after(drawn, redrawn),
        },
        [
            Readout(
                say("Old points’ mean move in PCA"), _mean_shift(shadow, projected), "1%", "cost"
            ),
            Readout(
                say("Old points’ mean move in t-SNE"), _mean_shift(drawn, redrawn), "1%", "cost"
            ),
        ],
        link=f"dataset=wine&iterations={WINE_ITERATIONS}",
    )


def turned_onto(Y: Float64Array, target: Float64Array) -> Float64Array:
    """Y turned or mirrored so that its first rows lie as near to `target` as they can."""
    Y = Y - Y[: len(target)].mean(axis=0)
    left, _, right = np.linalg.svd(Y[: len(target)].T @ target)
    return Y @ left @ right


@compute_once
def _wine_maps() -> tuple[Float64Array, Float64Array]:
    X = example("wine").X
    return embed(X, method="pca").coordinates, embed(X, iterations=WINE_ITERATIONS).coordinates


def _mean_shift(before: Float64Array, after: Float64Array) -> float:
    """How far the points moved on average, as a share of the map's width."""
    return float(np.linalg.norm(after[:-1] - before, axis=1).mean() / np.ptp(before, axis=0).max())


def _before_and_after(before: Float64Array, after: Float64Array) -> Figure:
    traces = [
        *by_class(example("wine"), after[:-1, 0], after[:-1, 1], 6, key=False),
        dots(after[-1:, 0], after[-1:, 1], KNOB, 17, name=say("the new wine")),
    ]
    across = 1.2 * np.abs(before).max()
    picture = plane(traces, (-across, across), (-0.8 * across, 0.8 * across), showticklabels=False)
    return with_strokes(picture, np.stack([before, after[:-1]], axis=1), translucent(COST, 0.6))


def _clusters(spec: RunSpec, coordinates: Float64Array) -> list[Float64Array]:
    return [coordinates[spec.points.labels == label] for label in range(len(spec.dataset.classes))]


def _role(spec: RunSpec) -> str:
    return "data" if spec.settings.method == "pca" else "map"
