"""The Kullback-Leibler divergence: one pair's term, a whole map's cost, and what it is made of."""

import math
from typing import Annotated

import numpy as np

from tsne_playground.app.features.lessons.kit import (
    COST,
    DATA,
    MAP,
    NEUTRAL,
    Drawing,
    Figure,
    Float64Array,
    Handles,
    Message,
    Number,
    Readout,
    Span,
    axis,
    bars,
    by_class,
    chart,
    compute_once,
    dots,
    embed,
    example,
    heatmap,
    kl_terms,
    line,
    map_probabilities,
    plane,
    run_history,
    say,
    sketch,
    through,
    translucent,
)
from tsne_playground.engine.affinities import joint_affinities
from tsne_playground.engine.optimiser import Host
from tsne_playground.engine.points import checked_points
from tsne_playground.engine.settings import Settings

PARTED = {"p": 0.1, "q": 1e-4}
JOINED = {"p": 1e-6, "q": 0.05}
LEAST, MOST = 1e-6, 0.2

BEADS = tuple("ABCDEFGH")
BEADS_PERPLEXITY = 4
_PLACES = np.arange(len(BEADS)) - (len(BEADS) - 1) / 2
_TURNS = 2 * np.pi * _PLACES / len(BEADS)
STRAIGHT = np.column_stack([1.5 * _PLACES, np.zeros(len(BEADS))])
JUMBLED = np.array([[-6, 1], [-4, 3], [4, -3], [-1, -3], [0, 3], [-5, -2], [3, 1], [6, 3]], float)
CUT = np.column_stack([np.sign(_PLACES) * (4 + np.abs(_PLACES) / 2), 1.4 * (np.abs(_PLACES) - 2)])
LOOPED = 2 * np.column_stack([np.sin(_TURNS), -np.cos(_TURNS)])

STEPS = 20
SHORT_RUN = f"dataset=sixteen-points&dims=2&exaggeration=1&iterations={STEPS}&seed=3"

DataChance = Annotated[
    float,
    Number(Message("In the data, p"), Message("The pair’s share of P."), LEAST, MOST, LEAST),
]
MapChance = Annotated[
    float,
    Number(Message("On the map, q"), Message("The pair’s share of Q."), LEAST, MOST, LEAST),
]
Beads = Annotated[Float64Array, Handles(Message("Bead"), BEADS, (-7.8, 7.8), (-5, 5), (MAP,))]
Iteration = Annotated[
    int, Number(Message("Iteration"), Message("How many steps have been taken."), 0, STEPS)
]


def numbers() -> dict[str, float]:
    return {
        **{f"parted_{name}": value for name, value in PARTED.items()},
        **{f"joined_{name}": value for name, value in JOINED.items()},
        "parted_term": term(**PARTED),
        "joined_term": term(**JOINED),
        "beads_perplexity": BEADS_PERPLEXITY,
    }


@sketch(widths=(1, 3), height=19, steps=[Message("Join two strangers")])
def one_pair(p: DataChance = PARTED["p"], q: MapChance = PARTED["q"]) -> Drawing:
    every_q, cost = np.geomspace(LEAST, MOST, 60), term(p, q)
    decades = (math.log10(LEAST) - 0.3, math.log10(MOST) + 0.2)
    traces = [
        line([p, p], [-1, 3], DATA, 1.5, "dot", name="q = p"),
        line(every_q, p * np.log(p / every_q), COST),
        line([q, q], [0, cost], MAP, 1.5),
        dots([q], [cost], COST, 13),
    ]
    return Drawing(
        {
            say("The pair"): chart(
                [bars(["p", "q"], [p, q], [DATA, MAP])],
                axis(),
                axis(span=decades, type="log", dtick=1),
            ),
            say("Its term, for every q"): chart(
                traces,
                axis("q", decades, type="log", dtick=1),
                axis("p ln(p/q)", (-0.2, 2.5), zeroline=True),
            ),
        },
        [
            Readout("p", p, role="data"),
            Readout("ln(p/q)", math.log(p / q), "2"),
            Readout("p ln(p/q)", cost, "5", "cost"),
        ],
        actions={
            say("Part two neighbours"): PARTED,
            say("Join two strangers"): JOINED,
        },
    )


@sketch(widths=(3, 2, 2), height=19, steps=[{"places": LOOPED}, Message("Straighten the string")])
def beads(places: Beads = JUMBLED) -> Drawing:
    P, Q = beads_probabilities(), map_probabilities(places)
    shades = (0, 1.2 * P.max())
    return Drawing(
        {
            say("Your map"): _string(places),
            say("P, from the data"): _table(P, DATA, shades),
            say("Q, from your map"): _table(Q, MAP, shades),
        },
        [
            Readout("KL(P‖Q)", kl_terms(P, Q).sum(), "3", "cost"),
            Readout(say("What t-SNE reaches"), _best_cost(), "3"),
        ],
        actions={say("Straighten the string"): {"places": STRAIGHT}},
    )


@sketch(
    widths=(3, 2, 2), height=19, steps=[Message("Join its ends"), Message("Straighten the string")]
)
def both_ways(places: Beads = CUT) -> Drawing:
    P, Q = beads_probabilities(), map_probabilities(places)
    forward, backward = kl_terms(P, Q), kl_terms(Q, P)
    shades = (-0.03, 0.12)
    return Drawing(
        {
            say("Your map"): _string(places),
            say("Forward: p ln(p/q)"): _table(forward, COST, shades, NEUTRAL),
            say("Reversed: q ln(q/p)"): _table(backward, COST, shades, NEUTRAL),
        },
        [
            Readout("KL(P‖Q)", forward.sum(), "3", "cost"),
            Readout("KL(Q‖P)", backward.sum(), "3", "cost"),
        ],
        actions={
            say("Cut the string"): {"places": CUT},
            say("Join its ends"): {"places": LOOPED},
            say("Straighten the string"): {"places": STRAIGHT},
        },
    )


@sketch(widths=(2, 3), height=20, steps=through("iteration", 10, STEPS))
def floor(iteration: Iteration = 5) -> Drawing:
    run = run_history(SHORT_RUN)
    entropy = cross_entropy(run.P, run.P)
    crosses = [cross_entropy(run.P, map_probabilities(Y)) for Y in run.maps]
    steps, now = np.arange(len(crosses)), crosses[iteration]
    gap = translucent(COST, 0.14)
    traces = [
        line(steps[[0, -1]], [entropy] * 2, DATA, name=say("Entropy of P")),
        line(steps, crosses, MAP, name=say("Cross-entropy"), fill="tonexty", fillcolor=gap),
        line([iteration] * 2, [entropy, now], COST, 4, name="KL"),
    ]
    view = (-3, 3)
    x, y = run.maps[iteration].T
    points = by_class(example("sixteen-points"), x, y, 11, key=False)
    return Drawing(
        {
            say("The map"): plane(points, view, view, showticklabels=False),
            say("Surprise"): chart(
                traces, axis(say("Iteration"), (-0.3, STEPS + 0.3)), axis("nats", (5.02, 5.52))
            ),
        },
        [
            Readout(say("Cross-entropy"), now, "3", "map"),
            Readout(say("Entropy of P"), entropy, "3", "data"),
            Readout("KL(P‖Q)", run.costs[iteration], "3", "cost"),
        ],
        link=f"{SHORT_RUN}&frame={iteration}",
    )


def term(p: float, q: float) -> float:
    return p * math.log(p / q)


def cross_entropy(P: Float64Array, Q: Float64Array) -> float:
    return float(-np.sum(P * np.log(Q + np.eye(len(Q)))))


@compute_once
def beads_probabilities() -> Float64Array:
    """P for beads evenly spaced along a straight string."""
    settings = Settings(perplexity=BEADS_PERPLEXITY)
    return joint_affinities(checked_points(STRAIGHT), settings, Host()).P.astype(np.float64)


@compute_once
def _best_cost() -> float:
    return embed(STRAIGHT, perplexity=BEADS_PERPLEXITY, exaggeration=1, iterations=200).cost


def _table(cells: Float64Array, colour: str, shades: Span, below: str = MAP) -> Figure:
    """A heatmap of the beads. A colour bar would take half of its room."""
    picture = heatmap(cells, BEADS, colour, shades, below)
    picture["data"][0]["showscale"] = False
    return picture


def _string(places: Float64Array) -> Figure:
    thread = line(places[:, 0], places[:, 1], DATA, 2)
    return plane([thread], (-8.5, 8.5), (-5.7, 5.7), showticklabels=False)
