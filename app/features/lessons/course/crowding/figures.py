"""Why a flat map runs out of room, and how a heavy tail makes more."""

import math
from typing import Annotated

import numpy as np

from tsne_playground.app.features.lessons.kit import (
    DATA,
    KNOB,
    MAP,
    NEUTRAL,
    Drawing,
    Float64Array,
    Knob,
    Message,
    Number,
    Readout,
    Runs,
    Switch,
    Trace,
    axis,
    chart,
    dots,
    format_number,
    line,
    plane,
    rings,
    say,
    score_readouts,
    sketch,
    through,
)

SOME_DIMENSIONS = 10
RIM = 0.9
FAINT, STRONG = 0.01, 0.9
NEAR, FAR = 1, 4
_SCATTERED = 400

Dimensions = Annotated[
    int,
    Number(Message("Dimensions, D"), Message("How many dimensions the ball has."), 2, 30),
]
Logarithmic = Annotated[
    bool, Switch(Message("Logarithmic axis"), Message("Makes the tails visible."))
]
Distance = Annotated[
    float,
    Number(
        Message("Distance, d"), Message("How far apart the two points are on the map."), 0, 5, 0.1
    ),
]
Weight = Annotated[
    float,
    Number(
        Message("Weight wanted, w"),
        Message("The weight that a pair should have on the map."),
        0.005,
        0.95,
        0.005,
    ),
]


def numbers() -> dict[str, float]:
    return {
        "dimensions": SOME_DIMENSIONS,
        "room": 2**SOME_DIMENSIONS,
        "at_the_rim": 1 - RIM**SOME_DIMENSIONS,
        "at_the_flat_rim": 1 - RIM**2,
        "near": NEAR,
        "far": FAR,
        "gaussian_fall": float(gaussian(NEAR) / gaussian(FAR)) / 1e6,
        "cauchy_fall": float(cauchy(NEAR) / cauchy(FAR)),
        "strong": STRONG,
        "faint": FAINT,
        "gaussian_reach": gaussian_distance(FAINT),
        "cauchy_reach": cauchy_distance(FAINT),
        "area_gained": (cauchy_distance(FAINT) / gaussian_distance(FAINT)) ** 2,
    }


@sketch(widths=(1, 1), height=21, steps=through("dimensions", 2, 3, 5, 30))
def room(dimensions: Dimensions = SOME_DIMENSIONS) -> Drawing:
    shares, turns = np.random.default_rng(0).random((2, _SCATTERED))
    # A share r^D of an evenly filled ball lies within r of its centre.
    flattened = shares ** (1 / dimensions) * np.exp(2j * np.pi * turns)
    ball = [
        rings([0, 0], [RIM, 1], NEUTRAL, 1),
        dots(flattened.real, flattened.imag, DATA, 5),
        dots([0], [0], NEUTRAL, 9),
    ]
    radii = np.linspace(0, 1, 101)
    curves = [
        line(radii, radii**dimensions, DATA, name=say("in the data")),
        line(radii, radii**2, MAP, dash="dot", name=say("on a plane")),
    ]
    return Drawing(
        {
            say("Each point at its true distance from the centre"): plane(
                ball, (-1.05, 1.05), (-1.05, 1.05), visible=False
            ),
            say("Room within a radius"): chart(
                curves, axis("r", (0, 1.01)), axis(span=(-0.02, 1.02), tickformat=".0%")
            ),
        },
        [
            Readout(say("Doubling the radius multiplies the room by"), 2**dimensions, role="data"),
            Readout(say("Room in the outer tenth"), 1 - RIM**dimensions, "%", "data"),
        ],
    )


@sketch(height=19, steps=[{"distance": FAR}, {"logarithmic": True}])
def kernels(distance: Distance = 2, logarithmic: Logarithmic = False) -> Drawing:
    steps = np.arange(6)
    light, heavy = float(gaussian(distance)), float(cauchy(distance))
    marks = [
        line([distance] * 2, [light, heavy], KNOB, 1.5),
        dots([distance] * 2, [light, heavy], [NEUTRAL, MAP], 12),
    ]
    up = axis("w", (-11.5, 0.5), type="log") if logarithmic else axis("w", (-0.04, 1.04))
    return Drawing(
        {say("Two kernels"): chart([*_curves(5.1), *marks], axis("d", (-0.05, 5.1)), up)},
        [Readout(say("Gaussian weight"), light), Readout(say("Cauchy weight"), heavy, role="map")],
        table=[
            ["d", *map(format_number, steps.tolist())],
            ["exp(−d²)", *map(format_number, gaussian(steps))],
            ["1 / (1 + d²)", *map(format_number, cauchy(steps))],
        ],
    )


@sketch(widths=(3, 2), height=20, steps=[Message("A close pair"), *through("weight", 0.1, FAINT)])
def same_weight(weight: Weight = FAINT) -> Drawing:
    near, far = gaussian_distance(weight), cauchy_distance(weight)
    curves = [
        line([0, 15], [weight] * 2, KNOB, 1.5),
        *_curves(15),
        dots([near, far], [weight] * 2, [NEUTRAL, MAP], 12),
    ]
    around = [
        rings([0, 0], near, NEUTRAL, 2.5),
        rings([0, 0], far, MAP, 2.5),
        dots([0], [0], size=4),
    ]
    return Drawing(
        {
            say("Two kernels"): chart(
                curves, axis("d", (0, 15)), axis("w", (-2.5, 0.1), type="log", dtick=1)
            ),
            say("Where the other point goes"): plane(
                around, (-15, 15), (-15, 15), showticklabels=False
            ),
        },
        [
            Readout(say("Gaussian distance"), near, "2"),
            Readout(say("Cauchy distance"), far, "2", "map"),
            Readout(say("Times as much area"), (far / near) ** 2, "1"),
        ],
        actions={say("A close pair"): {"weight": STRONG}, say("A distant pair"): {"weight": FAINT}},
    )


tails = Runs(
    "dataset=digits&init=pca&exaggeration=1&iterations=500",
    players={
        Message("Symmetric SNE"): "method=symmetric-sne",
        Message("Your choice"): "dof=5",
        Message("t-SNE"): "dof=1",
    },
    knobs=[Knob("dof", drives=(1,))],
    measure=score_readouts("neighbours_kept", "label_accuracy"),
    steps=through("dof", 100, 0.5),
)


def gaussian(distance: float | np.ndarray) -> Float64Array:
    return np.exp(-np.square(distance))


def cauchy(distance: float | np.ndarray) -> Float64Array:
    return 1 / (1 + np.square(distance))


def gaussian_distance(weight: float) -> float:
    return math.sqrt(-math.log(weight))


def cauchy_distance(weight: float) -> float:
    return math.sqrt(1 / weight - 1)


def _curves(farthest: float) -> list[Trace]:
    distances = np.linspace(0, farthest, 151)
    return [
        line(distances, gaussian(distances), NEUTRAL, name="exp(−d²)"),
        line(distances, cauchy(distances), MAP, name="1 / (1 + d²)"),
    ]
