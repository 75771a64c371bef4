"""Two bell curves, and what each makes of a distance."""

import math
from typing import Annotated

import numpy as np

from tsne_playground.app.features.lessons.kit import (
    CLASS_COLOURS,
    DATA,
    KNOB,
    MAP,
    NEUTRAL,
    Drawing,
    Float64Array,
    Message,
    Number,
    Readout,
    Switch,
    Trace,
    axis,
    chart,
    dots,
    example,
    line,
    say,
    segments,
    sixteen_chart,
    sketch,
    through,
    translucent,
)
from tsne_playground.engine.distances import distances

FIRST_RANGE = 5
DRAWS = 2000

Mean = Annotated[float, Number(Message("Mean, μ"), Message("Where the bell stands."), -3, 3, 0.1)]
Variance = Annotated[
    float, Number(Message("Variance, σ²"), Message("The square of its width."), 0.2, 5, 0.05)
]
Freedom = Annotated[
    int,
    Number(Message("Degrees of freedom, ν"), Message("The fewer, the heavier the tails."), 1, 100),
]
Range = Annotated[
    float, Number(Message("Range"), Message("How far out the chart goes."), 2, 20, 0.5)
]
Logarithmic = Annotated[
    bool, Switch(Message("Log axis"), Message("Gives every factor of ten the same height."))
]
Sample = Annotated[int, Number(Message("Sample"), Message("Each number gives other draws."), 1, 50)]
Width = Annotated[
    float,
    Number(Message("Width, σ"), Message("The distance that counts as one unit."), 0.3, 3, 0.05),
]


def numbers() -> dict[str, float]:
    return {
        "within_one": 1 - normal_tails(1),
        "within_two": 1 - normal_tails(2),
        "range": FIRST_RANGE,
        "normal_odds": 1e-6 / normal_tails(FIRST_RANGE),
        "cauchy_tails": 1 - 2 / math.pi * math.atan(FIRST_RANGE),
        "draws": DRAWS,
    }


def normal_density(x: Float64Array, mean: float = 0, variance: float = 1) -> Float64Array:
    return np.exp(-((x - mean) ** 2) / (2 * variance)) / math.sqrt(2 * math.pi * variance)


def student_density(x: Float64Array, freedom: float) -> Float64Array:
    power = (freedom + 1) / 2
    peak = math.gamma(power) / math.gamma(freedom / 2) / math.sqrt(freedom * math.pi)
    return peak * (1 + x**2 / freedom) ** -power


def normal_tails(beyond: float) -> float:
    return math.erfc(beyond / math.sqrt(2))


@sketch(height=20, steps=[{"mean": 2}, *through("variance", 4, 0.25)])
def normal(mean: Mean = 0, variance: Variance = 1) -> Drawing:
    sigma, x = math.sqrt(variance), np.linspace(-7, 7, 281)
    core = np.linspace(mean - sigma, mean + sigma, 101)
    heights = normal_density(core, mean, variance)
    traces = [
        line(x, normal_density(x), NEUTRAL, 1.5, "dot", name="μ = 0, σ² = 1"),
        line(core, heights, DATA, 0, fill="tozeroy", fillcolor=translucent(DATA, 0.25)),
        line(x, normal_density(x, mean, variance), DATA, 3),
        line([mean, mean, mean + sigma], [0, heights[-1], heights[-1]], KNOB, 2),
    ]
    return Drawing(
        {
            say("The normal curve"): chart(
                traces, axis("x", (-7, 7)), axis(say("density"), (0, 0.92))
            )
        },
        [
            Readout(say("Width, σ"), sigma, "2", "knob"),
            Readout(say("Height of the peak"), heights.max(), "2", "data"),
            Readout(say("Shaded area"), float(np.trapezoid(heights, core)), "%", "data"),
        ],
    )


@sketch(height=21, steps=[{"logarithmic": True}, {"reach": 10}, *through("freedom", 10, 100)])
def student(
    freedom: Freedom = 1, reach: Range = FIRST_RANGE, logarithmic: Logarithmic = False
) -> Drawing:
    from scipy.special import stdtr

    x = np.linspace(-reach, reach, 301)
    thin, heavy = normal_density(x), student_density(x, freedom)
    traces = [
        line(x, thin, DATA, 3, name=say("normal")),
        line(x, heavy, MAP, 3, name=say("Student")),
    ]
    down = (
        axis(say("density"), (-12, 0), type="log", dtick=2)
        if logarithmic
        else axis(say("density"), (0, 0.42), type="linear")
    )
    return Drawing(
        {say("Two bells"): chart(traces, axis("x", (-reach, reach)), down)},
        [
            Readout(
                say("Normal: chance of falling off the chart"), normal_tails(reach), role="data"
            ),
            Readout(say("Student: the same chance"), float(2 * stdtr(freedom, -reach)), role="map"),
            Readout(say("Widest gap between the curves"), np.abs(thin - heavy).max(), "3"),
        ],
    )


@sketch(widths=(1, 1), height=17, steps=[Message("Draw again")] * 2)
def draws(sample: Sample = 1) -> Drawing:
    random, counts = np.random.default_rng(sample), np.arange(DRAWS) + 1
    charts, readouts = {}, []
    for name, values, colour, role in (
        (say("normal"), random.standard_normal(DRAWS), DATA, "data"),
        (say("Cauchy"), random.standard_cauchy(DRAWS), MAP, "map"),
    ):
        variances = np.cumsum(values**2) / counts - (np.cumsum(values) / counts) ** 2
        trace = line(counts[4::5], variances[4::5], colour)
        title = say("Variance so far: {curve}", curve=name)
        charts[title] = chart([trace], axis(say("draws")), axis(rangemode="tozero"))
        readouts.append(
            Readout(say("Farthest draw: {curve}", curve=name), np.abs(values).max(), "1", role)
        )
    return Drawing(charts, readouts, actions={say("Draw again"): {"sample": sample % 50 + 1}})


@sketch(widths=(2, 3), steps=[*through("sigma", 0.5, 2), {"sigma": 1, "logarithmic": True}])
def dropped(sigma: Width = 1, logarithmic: Logarithmic = False) -> Drawing:
    points = example("sixteen-points")
    lengths = distances(points.X, "euclidean")[0, 1:]
    colours = [CLASS_COLOURS[label] for label in np.asarray(points.labels)[1:]]
    x, floor = np.linspace(0, 4.6, 140), 1e-6
    curves = (
        (say("normal"), DATA, "data", lambda d: np.exp(-(d**2) / (2 * sigma**2))),
        (say("Cauchy"), MAP, "map", lambda d: 1 / (1 + (d / sigma) ** 2)),
    )
    traces: list[Trace] = []
    readouts = []
    for name, colour, role, height in curves:
        tops = np.column_stack([lengths, height(lengths)])
        traces += [
            segments(
                np.column_stack([lengths, np.full(len(lengths), floor)]),
                tops,
                translucent(NEUTRAL, 0.35),
            ),
            line(x, height(x), colour, name=name),
            dots(lengths, height(lengths), colours, 9),
        ]
        contrast = height(lengths.min()) / height(lengths.max())
        readouts.append(
            Readout(say("Nearest over farthest: {curve}", curve=name), contrast, role=role)
        )
    down = (
        axis(span=(-6, 0.2), type="log", dtick=1)
        if logarithmic
        else axis(span=(-0.03, 1.05), type="linear")
    )
    return Drawing(
        {
            say("The data"): sixteen_chart(
                [segments(points.X[0], points.X[1:], translucent(NEUTRAL, 0.5))], chosen=0
            ),
            say("Height on each curve"): chart(
                traces, axis(say("distance from p0"), (0, 4.6)), down
            ),
        },
        readouts,
        link="dataset=sixteen-points&point=0",
    )
