"""The quadratic cost and its cures, UMAP, and the shape of the whole map."""

import math
from typing import Annotated

import numpy as np

from tsne_playground.app.features.lessons.kit import (
    KNOB,
    MAP,
    NEUTRAL,
    Drawing,
    Figure,
    Float64Array,
    Handles,
    Knob,
    Message,
    Number,
    Readout,
    Runs,
    axis,
    chart,
    compute_once,
    dots,
    embed,
    example,
    line,
    plane,
    say,
    score_readouts,
    sketch,
    through,
    translucent,
    with_strokes,
)
from tsne_playground.data.preparation import COMPONENTS
from tsne_playground.engine.affinities.sparse import NEIGHBOURS_PER_PERPLEXITY
from tsne_playground.engine.forces.barnes_hut import ANGLE, Cell, Tree
from tsne_playground.engine.methods.umap import NEGATIVE_SAMPLES

FEW, MANY = 1000, 70_000
SIZES = (100, 200, 400, 800, 1600)
REACH = 50
INSIDE = np.array([[-14.0, 10.0]])

_MNIST = "dataset=mnist&points=1000&iterations=500"
_SQUARE = np.array([[0, 0], [1, 0], [1, 1], [0, 1], [0, 0]])
_SPECK = np.array([[-0.4, 0], [0.4, 0]])

Probe = Annotated[
    Float64Array, Handles(Message("Point"), ("i",), (-REACH, REACH), (-REACH, REACH), (KNOB,))
]
Count = Annotated[
    int,
    Number(Message("Points, N"), Message("How many points are on the map."), 100, SIZES[-1], 100),
]
Angle = Annotated[
    float,
    Number(
        Message("Angle, θ"),
        Message("A cell acts as one point when its side is at most θ times its distance."),
        0.1,
        1,
        0.05,
    ),
]


def numbers() -> dict[str, float]:
    return {
        "few": FEW,
        "few_pairs": math.comb(FEW, 2),
        "many": MANY,
        "many_pairs": math.comb(MANY, 2),
        "gigabytes": MANY**2 * np.dtype(np.float32).itemsize / 1e9,
        "components": COMPONENTS,
        "per_perplexity": NEIGHBOURS_PER_PERPLEXITY,
        "angle": ANGLE,
        "growth": SIZES[-1] // SIZES[0],
        "strangers": NEGATIVE_SAMPLES,
    }


@sketch(widths=(1, 1), height=26, steps=[{"count": SIZES[-1]}, *through("angle", 1, 0.2)])
def tree(probe: Probe = INSIDE, count: Count = 800, angle: Angle = ANGLE) -> Drawing:
    others, cells = digits_map()[: count - 1], cells_met(probe, count, angle)
    centres = np.array([cell.centre_of_mass for cell in cells])
    masses = np.array([len(cell.members) for cell in cells])
    exact = push(probe, others, np.ones(len(others)))
    error = np.linalg.norm(push(probe, centres, masses) - exact) / np.linalg.norm(exact)
    met = {size: len(cells_met(probe, size, angle)) for size in SIZES if size != count}
    sizes, counts = zip(*sorted((met | {count: len(cells)}).items()), strict=True)
    growth = [
        line(sizes, np.subtract(sizes, 1), NEUTRAL, name=say("Exact")),
        line(sizes, counts, MAP, name=say("Barnes-Hut")),
        dots([count] * 2, [count - 1, len(cells)], [NEUTRAL, MAP], 11),
    ]
    up_to = (0, 1.04 * SIZES[-1])
    return Drawing(
        {
            say("What point i meets"): _cells_over(others, cells, centres, masses),
            say("Terms in its sum"): chart(growth, axis("N", up_to), axis(span=up_to)),
        },
        [
            Readout(say("Exact terms"), count - 1),
            Readout(say("Barnes-Hut terms"), len(cells), role="map"),
            Readout(say("Error in the push"), float(error), "1%", "cost"),
        ],
        link=f"dataset=digits&points={count}&repulsion=barnes-hut",
    )


three_sums = Runs(
    "dataset=digits&points=1000&iterations=400",
    players={
        Message("Exact"): "repulsion=exact",
        Message("Barnes-Hut"): "repulsion=barnes-hut",
        Message("Mesh"): "repulsion=mesh",
    },
    measure=score_readouts("neighbours_kept"),
    height=20,
)

umap = Runs(
    f"{_MNIST}&exaggeration=4&exaggeration_iterations=100",
    players={
        Message("t-SNE"): "",
        Message("UMAP"): "method=umap&neighbours=15&min_distance=0.1",
    },
    knobs=[Knob("neighbours", drives=(1,)), Knob("min_distance", drives=(1,))],
    measure=score_readouts("neighbours_kept", "label_accuracy"),
    steps=[{"min_distance": 0.8}],
)

left_on = Runs(
    f"{_MNIST}&exaggeration_iterations=500",
    players={
        Message("No exaggeration"): "exaggeration=1",
        Message("Exaggeration left on"): "exaggeration=2",
        Message("UMAP"): "method=umap",
    },
    knobs=[
        Knob(
            "exaggeration",
            Number(
                Message("Exaggeration"), Message("Multiplies the pull at every step."), 1, 5, 0.25
            ),
            drives=(1,),
        )
    ],
    measure=score_readouts("neighbours_kept"),
    height=20,
    steps=[{"exaggeration": 4}],
)

whole_shape = Runs(
    "dataset=ring&points=400&perplexity=10&neighbours=10&iterations=500&data_seed=0&seed=0",
    players={
        Message("t-SNE, random start"): "init=random",
        Message("UMAP, random start"): "method=umap&init=random",
        Message("t-SNE, PCA start"): "init=pca",
        Message("UMAP, PCA start"): "method=umap&init=pca",
    },
    knobs=[Knob("seed")],
    measure=score_readouts("rank_correlation"),
    columns=4,
    height=17,
    steps=through("seed", 1, 2),
)


@compute_once
def digits_map() -> Float64Array:
    """A finished map that just fits the figure, shuffled so that its first rows are a sample."""
    Y = embed(example("digits", points=SIZES[-1]), iterations=300).coordinates
    Y -= (Y.min(axis=0) + Y.max(axis=0)) / 2
    order = np.random.default_rng(0).permutation(len(Y))
    return Y[order] * REACH / np.abs(Y).max()


def cells_met(probe: Float64Array, count: int, angle: float) -> list[Cell]:
    """The tree's cells that repel the reader's point, which is one of `count` points."""
    return Tree.of(np.vstack([probe, digits_map()[: count - 1]])).interactions(0, angle)


def push(probe: Float64Array, sources: Float64Array, masses: np.ndarray) -> Float64Array:
    """Σ n·w² (y − c): the repulsion, but for the factor 4 / Z."""
    offsets = probe - sources
    weights = 1 / (1 + np.square(offsets).sum(axis=1))
    return np.einsum("i,i,ik->k", masses, weights**2, offsets)


def _cells_over(
    points: Float64Array, cells: list[Cell], centres: Float64Array, masses: np.ndarray
) -> Figure:
    terms = dots(centres[:, 0], centres[:, 1], MAP)
    terms["marker"] |= {"size": (2.5 + 1.5 * np.sqrt(masses)).tolist(), "line": {"width": 0}}
    view = (-1.1 * REACH, 1.1 * REACH)
    picture = plane([terms], view, view, visible=False)
    with_strokes(picture, points[:, None] + _SPECK, translucent(NEUTRAL, 0.8), 2.5)
    squares = [cell.corner + cell.side * _SQUARE for cell in cells if cell.side]
    return with_strokes(picture, squares, translucent(MAP, 0.7))
