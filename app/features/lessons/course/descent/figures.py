"""Gradient descent: the algorithm line by line, its forces, and its controls."""

from typing import Annotated

import numpy as np

from tsne_playground.app.features.lessons.kit import (
    CLASS_COLOURS,
    COST,
    DATA,
    KNOB,
    MAP,
    NEUTRAL,
    Drawing,
    Figure,
    Float64Array,
    Knob,
    Message,
    Number,
    Readout,
    Runs,
    Trace,
    axis,
    bars,
    by_class,
    chart,
    dots,
    example,
    heatmap,
    line,
    map_probabilities,
    plane,
    rings,
    run_history,
    say,
    segments,
    sketch,
    squared_distances,
    through,
    translate,
    translucent,
)
from tsne_playground.engine.settings import Settings
from tsne_playground.engine.solvers.descent import MAX_AUTOMATIC_STEP
from tsne_playground.engine.solvers.starts import START_SPREAD

from .lines import LISTING, ON_A_LINE, STEPS, format_scaled, next_step, result_of

ON_A_PLANE = f"{ON_A_LINE}&dims=2&seed=3"
_FROM_RANDOM = "dataset=digits&init=random&seed=0"
_COLOURS = {"data": DATA, "map": MAP, "cost": COST}
_MAX_ARROW_LENGTH = 0.4
"""As a share of the map's half-width."""

Line = Annotated[str, LISTING]
Iteration = Annotated[
    int, Number(Message("Iteration"), Message("How many steps have been taken."), 0, STEPS - 1)
]
Point = Annotated[
    int, Number(Message("Point"), Message("Which of the sixteen points to follow."), 0, 15)
]


def numbers() -> dict[str, float]:
    return {
        "early_momentum": Settings.early_momentum,
        "late_momentum": Settings.late_momentum,
        "late_speed": 1 / (1 - Settings.late_momentum),
        "longest_step": MAX_AUTOMATIC_STEP,
        "start_spread": START_SPREAD,
    }


@sketch(
    widths=(6, 5),
    height=22,
    steps=[
        *[Message("Next line")] * len(LISTING.choices),
        {"line": "q"},
        *through("iteration", 5, 15, STEPS - 1),
    ],
)
def algorithm(line: Line = "distances", iteration: Iteration = 0) -> Drawing:
    names, values = example("sixteen-points").names or (), result_of(line, iteration)
    colour = _COLOURS[LISTING.formulas[line].role]
    if values.ndim == 2:
        picture = heatmap(values, names, colour, below=NEUTRAL)
        title, row = say("Row p0"), values[0]
    else:
        picture = chart([bars(names, values, colour)], axis(), axis(zeroline=True))
        title, row = say("Step taken") if line == "update" else say("Value"), values
    factor, *cells = format_scaled(row)
    shown = {"start": 0, "update": iteration + 1}.get(line, iteration)
    return Drawing(
        {translate(LISTING.choices[line]): picture, say("The map so far"): _paths(shown)},
        [Readout(say("Cost"), run_history(ON_A_LINE).costs[shown], "4", "cost")],
        actions={say("Next line"): next_step(line, iteration)},
        table=[[factor, *names], [title, *cells]],
        link=f"{ON_A_LINE}&frame={iteration}",
    )


@sketch(widths=(1, 1), height=27, steps=through("iteration", 10, 15, 25, STEPS - 1))
def forces(iteration: Iteration = 6, point: Point = 0) -> Drawing:
    run = run_history(ON_A_PLANE)
    Y, pull, push = run.maps[iteration], run.pulls[iteration], run.pushes[iteration]
    reach = float(np.abs(Y).max())
    view = (-1.35 * reach, 1.35 * reach)
    stretch = _MAX_ARROW_LENGTH * reach / np.linalg.norm([pull, push], axis=2).max()
    points = by_class(example("sixteen-points"), Y[:, 0], Y[:, 1], 10, key=False)
    springs = _springs(Y, tensions(run.P, Y)[point], point)
    chosen = rings(Y[point], 0.07 * reach, KNOB, 2)
    sums = [
        _arrows(Y, stretch * pull, DATA, say("attraction")),
        _arrows(Y, stretch * push, MAP, say("repulsion")),
        _arrows(Y, stretch * (pull + push), COST, say("their sum")),
    ]
    return Drawing(
        {
            say("The springs of p{point}", point=point): plane(
                [*springs, *points, chosen], view, view, showticklabels=False
            ),
            say("The forces on every point"): plane(
                [*sums, dots(Y[:, 0], Y[:, 1], size=6), chosen], view, view, showticklabels=False
            ),
        },
        [
            Readout(say("Attraction"), float(np.linalg.norm(pull[point])), "4", "data"),
            Readout(say("Repulsion"), float(np.linalg.norm(push[point])), "4", "map"),
            Readout(say("Their sum"), float(np.linalg.norm((pull + push)[point])), "4", "cost"),
        ],
        link=f"{ON_A_PLANE}&frame={iteration}",
    )


rates = Runs(
    f"{_FROM_RANDOM}&exaggeration=1&exaggeration_iterations=0&iterations=200",
    players={
        Message("Too low: {rate}", rate=0.1): "learning_rate=0.1",
        Message("Your choice"): "learning_rate=100",
        Message("Too high: {rate}", rate=6000): "learning_rate=6000",
    },
    knobs=[Knob("learning_rate", drives=(1,))],
    panels=["cost-curve"],
    height=16,
    steps=through("learning_rate", 10, 1000),
)

momentum = Runs(
    f"{_FROM_RANDOM}&exaggeration=1&exaggeration_iterations=0&iterations=300&learning_rate=20"
    "&momentum_switch=100",
    players={
        Message("Plain steps"): "gains=off&early_momentum=0&late_momentum=0",
        Message("With momentum"): "gains=off&late_momentum=0.8",
        Message("With momentum and gains"): "gains=on&late_momentum=0.8",
    },
    knobs=[Knob("momentum_switch", drives=(1, 2)), Knob("late_momentum", drives=(1, 2))],
    panels=["cost-curve"],
    height=16,
    steps=[{"momentum_switch": 300}],
)

early = Runs(
    f"{_FROM_RANDOM}&exaggeration_iterations=100&iterations=500",
    players={
        Message("Neither"): "exaggeration=1",
        Message("Exaggeration"): "exaggeration=4",
        Message("Early compression"): "exaggeration=1&compression=0.001",
    },
    knobs=[
        Knob("exaggeration", drives=(1,)),
        Knob(
            "compression",
            Number(
                Message("Early compression"),
                Message("Pulls every point towards the centre during the exaggerated steps."),
                0,
                0.002,
                0.0001,
            ),
            drives=(2,),
        ),
        Knob("exaggeration_iterations", drives=(1, 2)),
    ],
    panels=["cost-curve"],
    height=16,
    steps=[{"exaggeration": 12}],
)

starts = Runs(
    "dataset=sixteen-points&seed=1",
    players={Message("Random"): "init=random", Message("Your choice"): "init=pca"},
    knobs=[Knob("seed"), Knob("init", drives=(1,))],
    height=24,
    steps=[*through("seed", 2, 3, 4), {"init": "ideal"}],
)


def tensions(P: Float64Array, Y: Float64Array) -> Float64Array:
    """4 (p − q) w d: how hard each pair pulls together, or where it is negative, pushes apart."""
    squares = squared_distances(Y)
    return 4 * (P - map_probabilities(Y)) * np.sqrt(squares) / (1 + squares)


def _springs(Y: Float64Array, strengths: Float64Array, point: int) -> list[Trace]:
    key = [
        line([np.nan], [np.nan], DATA, name=say("pulls: p > q")),
        line([np.nan], [np.nan], MAP, name=say("pushes: p < q")),
    ]
    widths = 0.4 + 5 * np.abs(strengths) / np.abs(strengths).max()
    return key + [
        segments(Y[point], end, translucent(DATA if strength > 0 else MAP, 0.75), float(width))
        for end, strength, width in zip(Y, strengths, widths, strict=True)
    ]


def _arrows(tails: Float64Array, offsets: Float64Array, colour: str, name: str) -> Trace:
    shafts = segments(tails, tails + offsets, colour, 2, name=name)
    # A head shrinks with a short shaft, so that a force of nothing is drawn as nothing.
    heads = np.minimum(9, 200 * np.linalg.norm(offsets, axis=1) / np.abs(tails).max())
    marker = {"symbol": "arrow", "angleref": "previous", "color": colour, "opacity": 1}
    sizes = np.outer(heads, [0, 1, 0]).ravel().tolist()
    return shafts | {
        "mode": "lines+markers",
        "marker": marker | {"size": sizes, "line": {"width": 0}},
    }


def _paths(iteration: int) -> Figure:
    """A chart of each point's place on the line at every iteration so far."""
    points, places = example("sixteen-points"), run_history(ON_A_LINE).maps[: iteration + 1, :, 0]
    steps = np.append(np.arange(iteration + 1), np.nan)
    ended = np.vstack([places, np.full(len(points), np.nan)])
    trails = [
        line(np.tile(steps, len(paths)), paths.ravel(), translucent(CLASS_COLOURS[label], 0.6), 1.5)
        for label in range(len(points.classes))
        for paths in [ended.T[points.labels == label]]
    ]
    last = max(iteration, 5)
    return chart(
        [*trails, *by_class(points, iteration, places[-1], 9, key=False)],
        axis(say("Iteration"), (-0.05 * last, 1.05 * last)),
        axis("y"),
    )
