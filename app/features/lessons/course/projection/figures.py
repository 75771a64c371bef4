"""Maps made by hand: shadows, formulas and chosen features."""

from itertools import pairwise
from typing import Annotated

import numpy as np

from tsne_playground.app.features.lessons.kit import (
    KNOB,
    MAP,
    Choice,
    Dataset,
    Drawing,
    Float64Array,
    FloatArray,
    Handles,
    Knob,
    Message,
    Number,
    Readout,
    Runs,
    axis,
    by_class,
    chart,
    example,
    plane,
    say,
    sketch,
    through,
    with_shape,
)

from .features import (
    INK_SPAN,
    best_divider,
    car_features,
    digit_features,
    divider_accuracy,
    ones_and_fives,
    same_origin_share,
)
from .shadows import class_histograms, contact_sheet, projection_traces, strips

SHAPE_POINTS = 100
FIRST_FACTOR, OTHER_FACTOR = -1.5, 0.6
PUSH, SHIFT = 1.4, 1.13
OFF_CENTRE, MIDDLE = np.array([[0.5, 0.3]]), np.zeros((1, 2))
UPRIGHT_DIVIDER = np.array([[0.2, 0.05], [0.2, 0.95]])

Factor = Annotated[
    float, Number(Message("Weight of y, f"), Message("How much y counts beside x."), -2, 3, 0.05)
]
Push = Annotated[
    float,
    Number(Message("Push, m"), Message("How far the label moves the lower moon."), 0, 2, 0.05),
]
Shift = Annotated[
    float,
    Number(
        Message("Shift, s"),
        Message("Slides the whole line, to put zero in the gap."),
        0.5,
        1.5,
        0.01,
    ),
]
Offset = Annotated[
    float,
    Number(
        Message("Offset, r"),
        Message("The distance from the centre that lands on zero."),
        0,
        1.5,
        0.02,
    ),
]
Angle = Annotated[
    int,
    Number(Message("Angle of the line"), Message("In degrees, from the horizontal."), 0, 180, 5),
]
Symmetry = Annotated[
    str,
    Choice(
        Message("Kind of symmetry"),
        Message("What the picture is compared with."),
        {"mirror": Message("In a mirror"), "turn": Message("After a half turn")},
    ),
]
Centre = Annotated[
    Float64Array, Handles(Message("Centre"), ("c",), (-1.1, 1.1), (-1.1, 1.1), (KNOB,))
]
Divider = Annotated[
    Float64Array, Handles(Message("End of the line"), ("A", "B"), INK_SPAN, (0, 1), (KNOB,))
]


def numbers() -> dict[str, float]:
    X = car_features()
    return {
        "first_factor": FIRST_FACTOR,
        "other_factor": OTHER_FACTOR,
        "push": PUSH,
        "shift": SHIFT,
        "pixels": ones_and_fives().X.shape[1],
        "digits": len(ones_and_fives()),
        "mirror_share": divider_accuracy("mirror", best_divider("mirror")),
        "turn_share": divider_accuracy("turn", best_divider("turn")),
        "cars": len(X),
        "cars_variance": float(np.linalg.eigvalsh(np.corrcoef(X.T))[-1] / 2),
    }


@sketch(widths=(2, 3), steps=through("factor", 0, OTHER_FACTOR, 3))
def sixteen(factor: Factor = FIRST_FACTOR) -> Drawing:
    points = example("sixteen-points")
    assert points.ideal_start is not None
    x, y = points.X.T
    shadow = x + factor * y
    lines = {"x": x, "y": y, "x + f·y": shadow, say("ideal"): points.ideal_start[:, 0]}
    stretched = {name: (values - values.min()) / np.ptp(values) for name, values in lines.items()}
    gap = narrowest_gap(points, stretched["x + f·y"])
    return Drawing(
        {
            say("The data"): plane(
                projection_traces(points, points.X, np.array([1, factor]), 11),
                (-0.3, 4.4),
                (-0.2, 4.5),
                ("x", "y"),
            ),
            say("Four maps, stretched to one length"): strips(
                points, stretched, (-0.04, 1.04), 11, ticks=False
            ),
        },
        [Readout(say("Narrowest gap between groups"), gap, "1%", "map")],
        say("The four groups are apart.") if gap > 0 else say("Some groups overlap."),
        {
            say("Onto x"): {"factor": 0},
            say("f = {value}", value=OTHER_FACTOR): {"factor": OTHER_FACTOR},
        },
        link="dataset=sixteen-points",
    )


@sketch(widths=(1, 1), height=18, steps=[Message("Do without the labels")])
def moons(push: Push = PUSH, shift: Shift = SHIFT) -> Drawing:
    points = example("moons", points=SHAPE_POINTS)
    x, y = points.X.T
    is_lower = np.asarray(points.labels) == 1
    formula = x + push * is_lower - shift
    lines = {"x": x, "y": y, say("formula"): formula}
    return Drawing(
        {
            say("The data"): plane(by_class(points, x, y, 7), (-1.3, 2.3), (-0.8, 1.3), ("x", "y")),
            say("Three maps"): strips(points, lines, (-2.7, 3.7)),
        },
        [_wrong_side(formula, is_lower)],
        actions={say("Do without the labels"): {"push": 0, "shift": 0.5}},
        link=f"dataset=moons&points={SHAPE_POINTS}&dims=1",
    )


@sketch(widths=(2, 3), steps=[Message("Go to the middle")])
def circles(centre: Centre = OFF_CENTRE, offset: Offset = 0.7) -> Drawing:
    points = example("circles", points=SHAPE_POINTS)
    x, y = points.X.T
    formula = np.linalg.norm(points.X - centre, axis=1) - offset
    picture = plane(by_class(points, x, y, 7), (-1.3, 1.3), (-1.3, 1.3), ("x", "y"))
    lines = {"x": x, "y": y, say("formula"): formula}
    return Drawing(
        {
            say("The data"): with_shape(picture, "circle", centre - offset, centre + offset, KNOB),
            say("Three maps"): strips(points, lines, (-1.6, 2.2)),
        },
        [_wrong_side(formula, np.asarray(points.labels) == 0)],
        actions={say("Go to the middle"): {"centre": MIDDLE}},
        link=f"dataset=circles&points={SHAPE_POINTS}&dims=1",
    )


@sketch(
    widths=(3, 1),
    steps=[Message("Find the best line"), {"symmetry": "turn"}, Message("Find the best line")],
)
def digits(divider: Divider = UPRIGHT_DIVIDER, symmetry: Symmetry = "mirror") -> Drawing:
    ink, overlap = digit_features(symmetry).T
    picture = chart(
        by_class(ones_and_fives(), ink, overlap, 6),
        axis(say("ink"), INK_SPAN, tickformat=".0%"),
        axis(say("symmetry"), (-0.03, 1.03), tickformat=".0%"),
    )
    start, reach = divider[0], 99 * (divider[1] - divider[0])
    divided = with_shape(picture, "line", start - reach, start + reach, KNOB)
    share = divider_accuracy(symmetry, divider)
    return Drawing(
        {say("Two numbers for each picture"): divided, say("Some of them"): contact_sheet()},
        [Readout(say("On their own side of the line"), share, "1%", "knob")],
        actions={say("Find the best line"): {"divider": best_divider(symmetry)}},
        link="dataset=mnist",
    )


@sketch(widths=(1, 1), steps=through("angle", 90, 135))
def cars(angle: Angle = 45) -> Drawing:
    fleet, X = example("cars"), car_features()
    direction = np.array([np.cos(np.radians(angle)), np.sin(np.radians(angle))])
    shadow = X @ direction
    titles = (say("horsepower"), say("consumption"))
    picture = plane(by_class(fleet, X[:, 0], X[:, 1], 5), (-2.4, 4), (-2.2, 4.2), titles)
    return Drawing(
        {
            say("The data"): with_shape(picture, "line", -9 * direction, 9 * direction, MAP),
            say("The shadow of each origin"): class_histograms(
                fleet, shadow, say("place on the line")
            ),
        },
        [
            Readout(say("Variance kept"), float(shadow.var() / X.var(axis=0).sum()), "%", "map"),
            Readout(
                say("Like neighbours on the line"), same_origin_share(shadow[:, None]), "%", "map"
            ),
            Readout(say("Like neighbours in the data"), same_origin_share(X), "%", "data"),
        ],
        link="dataset=cars",
    )


untangling = Runs(
    "dataset=moons&dims=1&perplexity=30",
    knobs=[
        Knob(
            "perplexity",
            Number(
                Message("Perplexity"),
                Message("About how many neighbours each point listens to."),
                2,
                100,
            ),
        )
    ],
    panels=["original"],
    height=19,
    steps=through("perplexity", 5, 80),
)


def narrowest_gap(points: Dataset, places: FloatArray) -> float:
    """The gap between the classes along a line. It is negative where two overlap."""
    classes = [places[points.labels == label] for label in range(len(points.classes))]
    stretches = sorted((members.min(), members.max()) for members in classes)
    return float(min(following[0] - one[1] for one, following in pairwise(stretches)))


def _wrong_side(places: FloatArray, belongs_right: np.ndarray) -> Readout:
    return Readout(
        say("Points on the wrong side of zero"),
        int(np.sum((places > 0) != belongs_right)),
        role="cost",
    )
