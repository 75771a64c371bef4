"""From a table of distances to P."""

from typing import Annotated

import numpy as np

from tsne_playground.app.features.lessons.kit import (
    CLASS_COLOURS,
    COST,
    DATA,
    KNOB,
    NEUTRAL,
    OPTIONS,
    Drawing,
    Figure,
    Float64Array,
    FloatArray,
    Handles,
    Message,
    Number,
    Readout,
    Runs,
    Switch,
    axis,
    bars,
    by_class,
    chart,
    dots,
    example,
    heatmap,
    line,
    plane,
    rings,
    say,
    segments,
    sixteen_chart,
    sketch,
    through,
    translate,
    translucent,
    with_choices,
)
from tsne_playground.engine.affinities import (
    DenseAffinities,
    conditional_affinities,
    joint_affinities,
)
from tsne_playground.engine.distances import dissimilarities
from tsne_playground.engine.optimiser import Host
from tsne_playground.engine.points import checked_points
from tsne_playground.engine.settings import Settings

from .neighbourhoods import (
    FIRST_BRACKET,
    bell,
    bell_entropy,
    bisection_steps,
    neighbour_probabilities,
    perplexity_of,
    shifted_distances,
    uneven_groups,
)

LOPSIDED = np.array([0.7, 0.1, 0.1, 0.1])
MAX_STEPS = 16
MAX_WIDE_GOAL = 15
"""Near its group's size, a point must reach into other groups, and σ no longer shows density."""
FIRST_OUTLIER = np.array([[7.0, 5.5]])
OUTLIER_PERPLEXITY = 5.0

_GOAL = (Message("Perplexity"), Message("The effective number of neighbours to aim for."))
Metric = Annotated[
    str,
    with_choices(OPTIONS["metric"], "sqeuclidean", "euclidean", "cityblock", "chebyshev", "cosine"),
]
Sigma = Annotated[
    float, Number(Message("Width, σ"), Message("The same for every point."), 0.1, 5, 0.05)
]
Point = Annotated[int, Number(Message("Point, i"), Message("The point that picks."), 0, 15)]
Goal = Annotated[float, Number(*_GOAL, 1.5, 14.5, 0.5)]
WideGoal = Annotated[float, Number(*_GOAL, 2, MAX_WIDE_GOAL, 0.5)]
Step = Annotated[
    int, Number(Message("Step"), Message("How many guesses have been made."), 1, MAX_STEPS)
]
Shared = Annotated[
    bool, Switch(Message("One σ for all"), Message("Gives every point the median σ."))
]
Shape = Annotated[
    float,
    Number(
        Message("Shape, b"),
        Message("1 is a spike, 2 the Gaussian, and 6 nearly a box."),
        0.7,
        6,
        0.1,
    ),
]
Outlier = Annotated[Float64Array, Handles(Message("Outlier"), ("o",), (0, 8), (0, 7), (COST,))]


def numbers() -> dict[str, float]:
    count = len(example("sixteen-points"))
    return {
        "others": count - 1,
        "lopsided_top": LOPSIDED[0],
        "lopsided_rest": LOPSIDED[1],
        "lopsided": float(perplexity_of(LOPSIDED)),
        "usual": Settings.perplexity,
        "gaussian_entropy": bell_entropy(2),
        "with_outlier": count + 1,
        "floor": 1 / (2 * (count + 1)),
    }


@sketch(
    widths=(1, 1),
    height=26,
    steps=through("metric", "euclidean", "cityblock", "chebyshev", "cosine"),
)
def table(metric: Metric = "sqeuclidean") -> Drawing:
    delta = dissimilarities(example("sixteen-points").X, metric)
    return Drawing(
        {say("The data"): sixteen_chart([]), say("Dissimilarities, δ"): heatmap(delta, _names())},
        [
            Readout(say("From p0 to {point}", point=_names()[j]), delta[0, j], role="data")
            for j in (1, 4, 9)
        ],
        link=f"dataset=sixteen-points&metric={metric}",
    )


@sketch(widths=(1, 1, 1), height=21, steps=through("sigma", 0.1, 5, 0.6))
def one_width(sigma: Sigma = 1, point: Point = 0) -> Drawing:
    points = example("sixteen-points")
    P, centre = neighbour_probabilities(shifted_distances(points.X), sigma), points.X[point]
    ring = rings(centre, sigma, KNOB, fill="toself", fillcolor=translucent(KNOB, 0.1))
    own_group = P[point, points.labels == np.asarray(points.labels)[point]].sum()
    return Drawing(
        {
            say("The data"): sixteen_chart([ring], chosen=point),
            say("Whom {point} picks", point=_names()[point]): _probability_bars(P[point]),
            say("Every row"): _small_heatmap(P, _names()),
        },
        [
            Readout(say("Chance of its own group"), own_group, "%", "data"),
            Readout(say("Perplexity"), float(perplexity_of(P[point])), "1"),
        ],
    )


@sketch(widths=(3, 2), height=21, steps=[*[Message("Next step")] * 6, {"step": MAX_STEPS}])
def bisection(goal: Goal = 10, step: Step = 1) -> Drawing:
    X = example("sixteen-points").X
    gaps, sigmas = shifted_distances(X)[0], np.geomspace(*FIRST_BRACKET, 150)
    history = bisection_steps(gaps, goal, step)
    low, guess, high = history[-1]
    guesses = np.array(history)[:, 1]
    reached = perplexity_of(neighbour_probabilities(gaps, guesses[:, None]))
    traces = [
        line(
            [low, low, high, high],
            [0, 16, 16, 0],
            NEUTRAL,
            0,
            fill="toself",
            fillcolor=translucent(KNOB, 0.15),
        ),
        line(FIRST_BRACKET, [goal, goal], KNOB, 2, "dot", name=say("goal")),
        line(sigmas, perplexity_of(neighbour_probabilities(gaps, sigmas[:, None])), DATA),
        dots(guesses[:-1], reached[:-1], NEUTRAL, 7),
        dots([guess], reached[-1:], KNOB, 13, name=say("guess")),
    ]
    across = axis("σ", tuple(np.log10(FIRST_BRACKET)), type="log", tickvals=[0.1, 0.3, 1, 3, 10])
    if abs(reached[-1] - goal) < 0.005:
        remark = say("Close enough.")
    elif reached[-1] > goal:
        remark = say("Too many neighbours: look to the left.")
    else:
        remark = say("Too few neighbours: look to the right.")
    return Drawing(
        {
            say("Perplexity of p0"): chart(traces, across, axis(span=(0, 16))),
            say("Whom {point} picks", point="p0"): _probability_bars(
                neighbour_probabilities(gaps, guess)
            ),
        },
        [
            Readout(say("Guess for σ"), guess, "3", "knob"),
            Readout(say("Its perplexity"), reached[-1], "2", "data"),
            Readout(say("The playground’s σ"), calibrated(X, goal).sigmas[0], "3"),
        ],
        remark,
        {say("Next step"): {"step": min(step + 1, MAX_STEPS)}},
        link=f"dataset=sixteen-points&perplexity={goal:g}&point=0",
    )


@sketch(widths=(2, 1), height=28, steps=[*through("goal", 3, MAX_WIDE_GOAL, 8), {"shared": True}])
def circles(goal: WideGoal = 8, shared: Shared = False) -> Drawing:
    points = uneven_groups()
    sigmas = calibrated(points.X, goal).sigmas
    sigmas = np.full(len(points), np.median(sigmas)) if shared else sigmas
    reached = perplexity_of(neighbour_probabilities(shifted_distances(points.X), sigmas[:, None]))
    groups = [points.labels == label for label in range(len(points.classes))]
    outlines = [
        rings(points.X[group], sigmas[group], translucent(colour, 0.55), 1)
        for group, colour in zip(groups, CLASS_COLOURS, strict=False)
    ]
    places = np.arange(len(points))
    each = [
        line([-2, len(points) + 1], [goal, goal], KNOB, 2, "dot"),
        *by_class(points, places, reached, 6, key=False),
    ]
    return Drawing(
        {
            say("Every σ as a circle"): plane(
                [*outlines, *by_class(points, points.X[:, 0], points.X[:, 1], 6)],
                (-5.5, 6.5),
                (-3.6, 5.2),
                visible=False,
            ),
            say("Each point’s perplexity"): chart(each, axis(visible=False), axis(span=(0, 25))),
        },
        [
            Readout(
                say("Mean σ: {group}", group=translate(name)), sigmas[group].mean(), "2", "data"
            )
            for name, group in zip(points.classes, groups, strict=True)
        ],
    )


@sketch(widths=(1, 1), height=18, steps=through("power", 2, 6))
def shapes(power: Shape = 1) -> Drawing:
    x, powers = np.linspace(-4, 4, 201), np.linspace(0.7, 6, 54)
    curves = [line(x, bell(x, 2), DATA, 2, name=say("Gaussian")), line(x, bell(x, power), KNOB, 3)]
    entropies = [
        line(powers, [bell_entropy(each) for each in powers], NEUTRAL, 2),
        dots([2, power], [bell_entropy(2), bell_entropy(power)], [DATA, KNOB], 11),
    ]
    return Drawing(
        {
            say("Curves of variance 1"): chart(curves, axis("x"), axis(span=(0, 1))),
            say("Entropy, in bits"): chart(entropies, axis("b"), axis(span=(1.7, 2.1))),
        },
        [
            Readout(say("This curve’s entropy"), bell_entropy(power), "3", "knob"),
            Readout(say("The Gaussian’s"), bell_entropy(2), "3", "data"),
        ],
    )


@sketch(widths=(1, 1, 1), height=21, steps=through("outlier", [[4.5, 4.3]], [[3.3, 3.9]]))
def joining(outlier: Outlier = FIRST_OUTLIER) -> Drawing:
    points = example("sixteen-points")
    X, names = np.vstack([points.X, outlier]), (*_names(), "o")
    conditional = calibrated(X, OUTLIER_PERPLEXITY).P
    joint = joint_affinities(checked_points(X), Settings(perplexity=OUTLIER_PERPLEXITY), Host()).P
    picked = np.flatnonzero(conditional[-1] > 0.01)
    ties = [
        segments(outlier, X[j], translucent(DATA, 0.6), 1 + 9 * float(conditional[-1, j]))
        for j in picked
    ]
    traces = [*ties, *by_class(points, points.X[:, 0], points.X[:, 1], key=False)]
    return Drawing(
        {
            say("Whom the outlier picks"): plane(
                traces, (-0.5, 8.5), (-0.5, 7.5), showticklabels=False
            ),
            say("Conditional, p(j|i)"): _small_heatmap(conditional, names),
            say("Joint, P"): _small_heatmap(joint, names),
        },
        [
            Readout(say("Its row: it picks"), float(conditional[-1].sum()), "3", "data"),
            Readout(say("Its column: it is picked"), float(conditional[:, -1].sum()), "3", "data"),
            Readout(say("Its share of P"), float(joint[-1].sum()), "1%", "cost"),
        ],
    )


hidden = Runs("dataset=outlier", panels=["original"], height=20)


def calibrated(X: FloatArray, perplexity: float) -> DenseAffinities:
    return conditional_affinities(checked_points(X), Settings(perplexity=perplexity), Host())


def _names() -> tuple[str, ...]:
    return example("sixteen-points").names or ()


def _small_heatmap(table: FloatArray, names: tuple[str, ...]) -> Figure:
    """A heatmap with no colour bar, and a name only where a group begins."""
    picture = heatmap(table, names)
    picture["data"][0]["showscale"] = False
    for side in ("xaxis", "yaxis"):
        picture["layout"][side] |= {"tickvals": names[::4], "tickangle": 0}
    return picture


def _probability_bars(row: Float64Array) -> Figure:
    colours = [CLASS_COLOURS[label] for label in np.asarray(example("sixteen-points").labels)]
    down = axis(span=(0, max(0.4, 1.05 * row.max())), tickformat=".0%")
    return chart(
        [bars(np.arange(len(row)), row, colours)],
        axis("j", tickvals=[0, 4, 8, 12], showgrid=False),
        down,
    )
