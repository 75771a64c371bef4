"""Which pairs make up the stress, and what weights and ranks change."""

import math
from typing import Annotated

import numpy as np

from tsne_playground.app.features.lessons.kit import (
    COST,
    DATA,
    KNOB,
    MAP,
    NEUTRAL,
    OPTIONS,
    Drawing,
    Figure,
    Float64Array,
    Knob,
    Message,
    Number,
    Readout,
    Runs,
    RunSpec,
    Switch,
    axis,
    bars,
    by_class,
    chart,
    dots,
    example,
    format_number,
    labels,
    line,
    say,
    sketch,
    through,
    translucent,
    with_choices,
)

from .pairs import (
    MAX_NEIGHBOURS,
    NEIGHBOURS,
    digit_map,
    digits,
    histogram,
    neighbour_scores,
    scaled_stress,
    shares,
    shepard_sample,
)

NEAR, FAR = 1, 50
NEAR_SHOWN, FAR_SHOWN = 2, 48
_BINS_IN_A_BAR = 12

NearShown = Annotated[
    float, Number(Message("The near pair is drawn"), Message("Its distance on the map."), 0, 5, 0.1)
]
FarShown = Annotated[
    float,
    Number(Message("The far pair is drawn"), Message("Its distance on the map."), 45, 55, 0.1),
]
Weighted = Annotated[
    bool,
    Switch(Message("Sammon’s weights"), Message("Divides each cost by the distance in the data.")),
]
Neighbours = Annotated[
    int,
    Number(
        Message("Neighbours, k"),
        Message("How many of a digit’s nearest count as its neighbours."),
        1,
        MAX_NEIGHBOURS,
    ),
]
Power = Annotated[
    float, Number(Message("Power, a"), Message("0 is plain stress, and 1 is Sammon’s."), 0, 8, 0.1)
]
Method = Annotated[str, with_choices(OPTIONS["method"], "pca", "mds", "sammon", "nonmetric-mds")]


def numbers() -> dict[str, float]:
    sizes = np.bincount(np.asarray(example("mnist", reduce=False).labels)).tolist()
    count = math.comb(sum(sizes), 2)
    return {
        "near": NEAR,
        "far": FAR,
        "near_shown": NEAR_SHOWN,
        "far_shown": FAR_SHOWN,
        "near_cost": (NEAR_SHOWN - NEAR) ** 2,
        "far_cost": (FAR_SHOWN - FAR) ** 2,
        "far_slip": 1 - FAR_SHOWN / FAR,
        "far_weighted": (FAR_SHOWN - FAR) ** 2 / FAR,
        "digits": sum(sizes),
        "pairs": count,
        "neighbours": NEIGHBOURS,
        "within": sum(math.comb(size, 2) for size in sizes) / count,
    }


@sketch(widths=(3, 1), height=15, steps=[{"near": 3}, {"near": NEAR_SHOWN, "weighted": True}])
def two_pairs(
    near: NearShown = NEAR_SHOWN, far: FarShown = FAR_SHOWN, weighted: Weighted = False
) -> Drawing:
    wanted, shown = np.array([NEAR, FAR]), np.array([near, far])
    costs = (shown - wanted) ** 2 / (wanted if weighted else 1)
    names = [say("near"), say("far")]
    lengths = [
        bars(wanted, names, DATA, orientation="h", name=say("in the data")),
        bars(shown, names, MAP, orientation="h", name=say("on the map")),
    ]
    return Drawing(
        {
            say("Distances"): chart(
                lengths, axis(span=(0, 56)), axis(autorange="reversed"), bargap=0.45
            ),
            say("Cost"): chart(
                [bars(names, costs, COST)], axis(), axis(span=(0, max(5, 1.05 * costs.max())))
            ),
        },
        [
            Readout(say("The near pair costs"), costs[0], "2", "cost"),
            Readout(say("The far pair costs"), costs[1], "2", "cost"),
        ],
    )


@sketch(widths=(1, 1), steps=through("neighbours", 30, MAX_NEIGHBOURS))
def split(neighbours: Neighbours = NEIGHBOURS) -> Drawing:
    groups = [say("different digits"), say("same digit"), say("neighbours")]
    traces = []
    for of_stress, name, colour in (
        (False, say("of the pairs"), NEUTRAL),
        (True, say("of the stress"), COST),
    ):
        within, up_to_rank = shares(of_stress)
        parts = [1 - within, within, up_to_rank[neighbours]]
        texts = [format_number(part, "1%") for part in parts]
        traces.append(bars(groups, parts, colour, name=name, text=texts, textposition="outside"))
    readouts = [
        Readout(say("Stress between digits"), 1 - shares(True)[0], "1%", "cost"),
        Readout(say("Stress among neighbours"), shares(True)[1][neighbours], "1%", "cost"),
    ]
    return Drawing(
        {
            say("Metric MDS"): _map_chart("mds"),
            say("The share"): chart(traces, axis(), axis(span=(0, 1.02), tickformat=".0%")),
        },
        readouts,
        link="dataset=mnist&method=mds",
    )


@sketch(height=20, steps=through("power", 0, 1, 4, 8))
def weights(power: Power = 1) -> Drawing:
    lengths, counts, near = histogram()
    weight = lengths**-power
    total = counts @ weight

    def coarse(values: Float64Array) -> Float64Array:
        return values.reshape(-1, _BINS_IN_A_BAR).sum(axis=1)

    x = coarse(lengths) / _BINS_IN_A_BAR
    traces = [
        bars(x, coarse(counts / counts.sum()), translucent(DATA, 0.55), name=say("of the pairs")),
        line(x, coarse(counts * weight / total), KNOB, name=say("of the weight")),
    ]
    down = axis(rangemode="tozero", tickformat=".0%")
    return Drawing(
        {say("The share"): chart(traces, axis(say("distance in the data")), down, bargap=0.08)},
        [
            Readout(say("Mean distance of neighbours"), near @ lengths / near.sum(), "0", "data"),
            Readout(
                say("Mean distance of all pairs"), counts @ lengths / counts.sum(), "0", "data"
            ),
            Readout(
                say("Neighbours’ share of the weight"), float(near @ weight / total), "1%", "knob"
            ),
        ],
        actions={say("No weights"): {"power": 0}, say("Sammon’s weights"): {"power": 1}},
        link="dataset=mnist&method=sammon",
    )


@sketch(widths=(1, 1), steps=through("method", "pca", "mds", "sammon"))
def shepard(method: Method = "nonmetric-mds") -> Drawing:
    from scipy.optimize import isotonic_regression

    wanted, shown = shepard_sample(method)
    fitted = isotonic_regression(shown).x
    staircase = line(wanted, fitted, COST, 3, name=say("isotonic fit"))
    staircase["line"]["shape"] = "hv"
    diagonal = line([0, 4000], [0, 4000], DATA, 2, "dot", name="d = δ")
    traces = [dots(wanted, shown, translucent(MAP, 0.5), 4), diagonal, staircase]
    across, down = axis(say("δ, in the data"), (0, 3800)), axis(say("d, on the map"), (0, 6000))
    norm = np.linalg.norm
    return Drawing(
        {say("The map"): _map_chart(method), say("Shepard diagram"): chart(traces, across, down)},
        [
            Readout(
                say("Stress, from the diagonal"),
                float(norm(shown - wanted) / norm(wanted)),
                "2",
                "data",
            ),
            Readout(
                say("Stress-1, from the staircase"),
                float(norm(shown - fitted) / norm(shown)),
                "2",
                "cost",
            ),
        ],
        link=f"dataset=mnist&method={method}",
    )


def _race_readouts(_: RunSpec, places: Float64Array) -> list[Readout]:
    kept, accuracy = neighbour_scores(places)
    return [
        Readout(say("Neighbours kept"), kept, "%"),
        Readout(say("Label accuracy"), accuracy, "%"),
        Readout(say("Stress"), scaled_stress(places), "2", "cost"),
    ]


race = Runs(
    "dataset=mnist",
    {Message("PCA"): "method=pca", Message("MDS family"): "method=mds", Message("t-SNE"): ""},
    knobs=[
        Knob(
            "method", with_choices(OPTIONS["method"], "mds", "sammon", "nonmetric-mds"), drives=(1,)
        )
    ],
    measure=_race_readouts,
    steps=through("method", "sammon", "nonmetric-mds"),
)


def _map_chart(method: str) -> Figure:
    """A method's map of the digits, with each written amid its points in place of a key."""
    places, classes = digit_map(method).round(), digits().classes
    x, y = np.transpose(
        [np.median(places[digits().labels == label], axis=0) for label in range(len(classes))]
    )
    numerals = labels(x, y, [f"<b>{name}</b>" for name in classes], "middle center") | {
        "textfont": {"size": 19}
    }
    traces = [*by_class(digits(), places[:, 0], places[:, 1], 4, key=False), numerals]
    return chart(traces, axis(visible=False), axis(visible=False, scaleanchor="x"))
