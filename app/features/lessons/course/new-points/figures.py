"""Three ways to add points to a map, a network that overfits, and a point that belongs nowhere."""

from typing import Annotated

import numpy as np

from tsne_playground.app.features.lessons.kit import (
    CLASS_COLOURS,
    COST,
    DATA,
    KNOB,
    MAP,
    NEUTRAL,
    OPTIONS,
    Choice,
    Drawing,
    Figure,
    Float64Array,
    Handles,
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
    compute_once,
    dots,
    embed,
    example,
    format_number,
    labels,
    line,
    plane,
    say,
    sketch,
    through,
    translucent,
    with_strokes,
)
from tsne_playground.engine.embedding import Embedding
from tsne_playground.engine.placing.descent import PERPLEXITY
from tsne_playground.engine.placing.placer import FOREIGN_REMOTENESS

from .experiments import (
    EVERY,
    ITERATIONS,
    NEW,
    OLD,
    Maps,
    among_own_kind,
    digits,
    first_map,
    mean_move,
    placed,
    reaches,
    run_again,
    training,
)

USUAL_NOISE = 0.5
MOON_POINTS = 200
ON_A_MOON = np.array([[-0.9, 0.9]])
ACROSS, UP = (-1.4, 2.4), (-0.9, 1.5)
STRANGERS = {
    "house": "...##... ..####.. .##..##. ##....## .##..##. .##..##. .##..##. .######.",
    "tree": "...##... ..####.. .######. ..####.. .######. ######## ...##... ...##...",
    "letter": ".######. .##..... .##..... .#####.. .##..... .##..... .##..... .##.....",
}
"""Rows of pixels, from the top down."""

_FULL_INK = 16
_DIGITS_LINK = f"dataset=digits&points={OLD}&iterations={ITERATIONS}&new=held-out"

Count = Annotated[
    int,
    Number(Message("New digits"), Message("How many arrive after the map is made."), 25, NEW, 25),
]
Newcomer = Annotated[Float64Array, Handles(Message("New point"), ("+",), ACROSS, UP, (KNOB,))]
Noise = Annotated[
    float, Number(OPTIONS["input_noise"].label, OPTIONS["input_noise"].help, 0, 1, 0.25)
]
Trained = Annotated[
    int,
    Number(
        Message("Steps of training"),
        Message("How far the network has got."),
        EVERY,
        ITERATIONS,
        EVERY,
    ),
]
Picture = Annotated[
    str,
    Choice(
        Message("The newcomer"),
        Message("A picture of 8 × 8 pixels that the map has not seen."),
        {
            "house": Message("A house"),
            "zero": Message("A real zero"),
            "tree": Message("A tree"),
            "letter": Message("The letter F"),
        },
    ),
]


def numbers() -> dict[str, float]:
    return {"old": OLD, "new": NEW, "perplexity": PERPLEXITY, "remoteness": FOREIGN_REMOTENESS}


@sketch(widths=(1, 1, 1), height=23, steps=through("count", 25, NEW))
def answers(count: Count = 100) -> Drawing:
    first, learnt = first_map().coordinates, training(USUAL_NOISE)[ITERATIONS].maps
    ways = {
        say("Run again"): (first, run_again(count)),
        say("Place"): (first, placed()),
        say("Learn a function"): (learnt.old, learnt),
    }
    charts, table = {}, [["", say("Old points’ mean move"), say("New digits among their own kind")]]
    for title, (before, after) in ways.items():
        maps = Maps(after.old, after.new[:count])
        charts[title] = _digits_chart(maps)
        if move := mean_move(before, maps.old):
            with_strokes(charts[title], np.stack([before, maps.old], 1), translucent(COST, 0.35))
        table.append([title, format_number(move, "1%"), format_number(among_own_kind(maps), "%")])
    return Drawing(charts, table=table, link=_DIGITS_LINK)


@sketch(widths=(1, 1), height=22, steps=through("at", [[0.3, 0.8]], [[0.3, 0.3]], [[2.3, 1.4]]))
def one_point(at: Newcomer = ON_A_MOON) -> Drawing:
    moons, Y = example("moons", points=MOON_POINTS), moons_map().coordinates
    placement = moons_map().place(at)
    near, y = placement.neighbours[0], placement.coordinates
    in_data = plane(
        by_class(moons, moons.X[:, 0], moons.X[:, 1], 6), ACROSS, UP, showticklabels=False
    )
    on_map = _map_chart([*by_class(moons, Y[:, 0], Y[:, 1], 6, key=False), _newcomer(y)], Y)
    with_strokes(in_data, np.stack(np.broadcast_arrays(at, moons.X[near]), 1), DATA)
    with_strokes(on_map, np.stack(np.broadcast_arrays(y, Y[near]), 1), MAP)
    assert placement.agreement is not None
    return Drawing(
        {say("The data"): in_data, say("The frozen map"): on_map},
        [Readout(say("Neighbours that agree"), float(placement.agreement[0]), "%", "data")],
        link=f"dataset=moons&points={MOON_POINTS}&new=held-out",
    )


bending = Runs(
    f"dataset=moons&points={MOON_POINTS}&method=parametric-tsne&network_width=32&iterations=300",
    knobs=[Knob("network_width")],
    panels=["original"],
    steps=through("network_width", 2, 128),
)


@sketch(widths=(1, 1), height=22, steps=through("noise", USUAL_NOISE))
def overfitting(noise: Noise = 0, trained: Trained = ITERATIONS) -> Drawing:
    moments = training(noise)
    now = moments[trained - trained % EVERY]
    old, new = say("Training digits"), say("Held-out digits")
    curves = [
        line([*moments], [moment.kept_by_old for moment in moments.values()], MAP, name=old),
        line([*moments], [moment.kept_by_new for moment in moments.values()], KNOB, name=new),
        dots([trained] * 2, [now.kept_by_old, now.kept_by_new], [MAP, KNOB], 11),
    ]
    steps = axis(say("Steps of training"), (0, 1.04 * ITERATIONS))
    return Drawing(
        {
            say("Held-out digits on the network’s map"): _digits_chart(now.maps),
            say("Neighbours kept"): chart(curves, steps, axis(span=(0.3, 0.8), tickformat=".0%")),
        },
        [
            Readout(old, now.kept_by_old, "%", "map"),
            Readout(new, now.kept_by_new, "%", "knob"),
            Readout(say("Cost in training"), now.cost, "2", "cost"),
        ],
        link=f"{_DIGITS_LINK}&method=parametric-tsne&input_noise={noise:g}",
    )


@sketch(widths=(2, 4, 3), height=20, steps=through("picture", "zero", "tree", "letter"))
def stranger(picture: Picture = "house") -> Drawing:
    pixels, Y = pixels_of(picture), first_map().coordinates
    placement = first_map().place(pixels[None])
    assert placement.labels is not None
    assert placement.agreement is not None
    landing = [_marks(Y, 0, 5, 0.45), _newcomer(placement.coordinates), _digit_names(Y)]
    vote = say("Votes for {digit}", digit=str(placement.labels[0]))
    return Drawing(
        {
            say("The newcomer"): _image(pixels),
            say("Where it lands"): _map_chart(landing, Y),
            say("Distance from neighbours"): _reach_chart(pixels),
        },
        [
            Readout(vote, float(placement.agreement[0]), "%", "map"),
            Readout(say("Old digits less remote"), float(placement.remoteness[0]), "%", "data"),
        ],
        remark=say("It is like nothing on the map.")
        if placement.foreign[0]
        else say("It is as near its neighbours as old digits are to theirs."),
    )


@compute_once
def moons_map() -> Embedding:
    return embed(example("moons", points=MOON_POINTS), iterations=ITERATIONS)


def pixels_of(picture: str) -> Float64Array:
    if picture in STRANGERS:
        return _FULL_INK * np.array(
            [sign == "#" for sign in STRANGERS[picture] if sign != " "], float
        )
    X, classes = digits()
    return X[OLD:][classes[OLD:] == 0][0]


def _digits_chart(maps: Maps) -> Figure:
    new = _marks(maps.new, OLD, 8, 1)
    new["marker"]["line"] = {"color": NEUTRAL, "width": 1}
    return _map_chart([_marks(maps.old, 0, 4.5, 0.45), new], maps.old)


def _marks(Y: Float64Array, first: int, size: float, opacity: float) -> Trace:
    """The digits from the row `first` on, in their true colours."""
    colours = [CLASS_COLOURS[label] for label in digits()[1][first : first + len(Y)]]
    trace = dots(Y[:, 0], Y[:, 1], colours, size)
    trace["marker"]["opacity"] = opacity
    return trace


def _newcomer(y: Float64Array) -> Trace:
    return dots(y[:, 0], y[:, 1], KNOB, 17)


def _digit_names(Y: Float64Array) -> Trace:
    middles = np.array([np.median(Y[digits()[1][:OLD] == digit], axis=0) for digit in range(10)])
    return labels(middles[:, 0], middles[:, 1], "0123456789", "middle center")


def _map_chart(traces: list[Trace], Y: Float64Array) -> Figure:
    margin = 0.06 * np.ptp(Y, axis=0).max()
    across, up = zip(Y.min(axis=0) - margin, Y.max(axis=0) + margin, strict=True)
    return plane(traces, across, up, visible=False)


def _image(pixels: Float64Array) -> Figure:
    shades = [[0, translucent(KNOB, 0.08)], [1, KNOB]]
    cells = {"type": "heatmap", "z": pixels.reshape(8, 8)[::-1], "colorscale": shades}
    cells |= {"zmin": 0, "zmax": _FULL_INK, "showscale": False, "hoverinfo": "skip"}
    return plane([cells], (-0.5, 7.5), (-0.5, 7.5), visible=False)


def _reach_chart(pixels: Float64Array) -> Figure:
    *usual, own = reaches(pixels)
    counts, edges = np.histogram(usual, np.arange(10, 72, 2))
    traces = [
        bars(edges[:-1] + 1, counts, DATA, name=say("Old digits")),
        line([own, own], [0, counts.max()], KNOB, 4, name=say("The newcomer")),
    ]
    return chart(traces, axis(span=(10, 70)), axis(visible=False))
