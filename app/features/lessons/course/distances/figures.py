"""What a distance is, and how to get points back from a table of them."""

from itertools import combinations
from typing import Annotated

import numpy as np

from tsne_playground.app.features.lessons.kit import (
    COST,
    DATA,
    KNOB,
    MAP,
    NEUTRAL,
    OPTIONS,
    PREPARATION,
    Drawing,
    Figure,
    Float64Array,
    Handles,
    Message,
    Number,
    Readout,
    Switch,
    axis,
    bars,
    by_class,
    chart,
    embed,
    example,
    format_number,
    heatmap,
    labels,
    line,
    plane,
    say,
    segments,
    sketch,
    through,
    translate,
    with_choices,
)
from tsne_playground.engine.distances import dissimilarities
from tsne_playground.engine.methods import configure, start
from tsne_playground.engine.points import checked_points
from tsne_playground.engine.solvers.spectral import classical_scaling, inner_products

METRICS = with_choices(OPTIONS["metric"], "euclidean", "cityblock", "chebyshev", "sqeuclidean")
FIRST_PROBE = np.array([[1.2, 0.9]])
CORNERS = ("A", "B", "C", "D")
EDGES = np.array(list(combinations(range(4), 2)))
RHOMBUS = np.array([[-(0.75**0.5), 0], [0, 0.5], [0.75**0.5, 0], [0, -0.5]])
SQUARE_SIDE = (2 + 2**0.5) / 4
"""The side s at which 4 (s − 1)² + 2 (√2 s − 1)² is least."""
SIX_CITIES = ("Manaus", "Fortaleza", "Salvador", "Brasília", "São Paulo", "Porto Alegre")
LAST_STEP = 5
NUDGE = 0.01

Probe = Annotated[
    Float64Array, Handles(Message("Point"), ("x",), (-1.6, 1.6), (-1.6, 1.6), (KNOB,))
]
Radius = Annotated[
    float,
    Number(
        Message("Radius of the balls"),
        Message("The distance from the centre to each outline."),
        0.2,
        1.7,
        0.05,
    ),
]
Corners = Annotated[
    Float64Array, Handles(Message("Corner"), CORNERS, (-1, 1), (-0.75, 0.75), (MAP,))
]
Step = Annotated[
    int, Number(Message("Step"), Message("How far the recipe has gone."), 1, LAST_STEP)
]
Kept = Annotated[
    int, Number(Message("Eigenvectors kept"), Message("Each gives the map one axis."), 1, 2)
]
NorthUp = Annotated[
    bool, Switch(Message("North up"), Message("Turns or mirrors the map to match an atlas."))
]
Metric = Annotated[str, METRICS]
Scaling = Annotated[str, with_choices(PREPARATION["scaling"], "standard", "none")]


def numbers() -> dict[str, float]:
    variances = np.asarray(example("wine").original).var(axis=0)
    table = example("cities").X
    side, diagonal = SQUARE_SIDE, SQUARE_SIDE * 2**0.5
    return {
        "side": side,
        "diagonal": diagonal,
        "least_stress": ((4 * (side - 1) ** 2 + 2 * (diagonal - 1) ** 2) / 6) ** 0.5,
        "cities": len(table),
        "city_pairs": len(table) * (len(table) - 1) // 2,
        "longest": table.max(),
        "worst_error": _worst_error(2),
        "wines": len(example("wine")),
        "measures": len(variances),
        "proline_share": variances[-1] / variances.sum(),
    }


@sketch(widths=(3, 2), height=26, steps=through("probe", [[1.2, 0]], [[1.2, 1.2]]))
def balls(probe: Probe = FIRST_PROBE, radius: Radius = 1) -> Drawing:
    turn = np.linspace(0, 2 * np.pi, 65)
    spokes = np.column_stack([np.cos(turn), np.sin(turn)])
    traces, readouts = [segments([0, 0], probe, NEUTRAL)], []
    styles = (
        ("data", DATA, "solid"),
        ("map", MAP, "solid"),
        ("cost", COST, "solid"),
        ("", NEUTRAL, "dot"),
    )
    for (metric, name), (role, colour, dash) in zip(METRICS.choices.items(), styles, strict=True):
        _, to_probe, *to_spokes = dissimilarities(np.vstack([[0, 0], probe, spokes]), metric)[0]
        reach = (radius / np.array(to_spokes)) ** (0.5 if metric == "sqeuclidean" else 1)
        traces.append(
            line(
                reach * spokes[:, 0], reach * spokes[:, 1], colour, dash=dash, name=translate(name)
            )
        )
        readouts.append(Readout(translate(name), to_probe, "2", role))
    picture = plane(traces, (-1.8, 1.8), (-1.8, 1.8), zeroline=True)
    names, lengths = zip(*((readout.label, readout.value) for readout in readouts), strict=True)
    columns = [bars(names, lengths, [colour for _, colour, _ in styles])]
    compared = chart(columns, axis(showticklabels=False), axis(span=(0, 5.2)))
    return Drawing(
        {say("Equally far from the centre"): picture, say("From the centre to x"): compared},
        readouts,
    )


@sketch(widths=(3, 2), steps=[Message("One step of MDS"), Message("Let MDS finish")])
def tetrahedron(corners: Corners = RHOMBUS) -> Drawing:
    points = checked_points(1 - np.eye(4))
    mds = start(points, configure(points, {"method": "mds", "metric": "precomputed"}))
    mds.place(corners)
    stress = mds.frame().cost
    mds.place(_off_the_saddle(corners))
    mds.advance()
    after_one = mds.frame().coordinates
    mds.advance(300)

    starts, ends = corners[EDGES.T]
    lengths = np.linalg.norm(ends - starts, axis=1)
    # Off the middle, where the two diagonals' numbers would meet.
    x, y = (0.62 * starts + 0.38 * ends).T
    edges = [
        segments(starts, ends, MAP, 2),
        labels(x, y, [format_number(d, "2") for d in lengths], "middle center"),
    ]
    names = [CORNERS[i] + CORNERS[j] for i, j in EDGES]
    columns = [
        bars(names, lengths, MAP, name=say("on the map")),
        bars(names, 1 - lengths, COST, base=lengths, width=0.25, name=say("error")),
        line([names[0], names[-1]], [1, 1], DATA, name=say("wanted")),
    ]
    return Drawing(
        {
            say("Your map"): plane(edges, (-1.1, 1.1), (-0.85, 0.85), showticklabels=False),
            say("Distances"): chart(columns, axis(), axis(span=(0, 2.5)), barmode="overlay"),
        },
        [Readout(say("Stress"), stress, "3", "cost")],
        actions={
            say("One step of MDS"): {"corners": after_one},
            say("Let MDS finish"): {"corners": mds.frame().coordinates},
        },
    )


@sketch(height=21, steps=[Message("Next step")] * (LAST_STEP - 1))
def centring(step: Step = 1) -> Drawing:
    title, table = centring_steps()[step - 1]
    reach = 1.7 * np.abs(table).max()  # pale enough to write on
    picture = heatmap(table, SIX_CITIES, span=(-reach, reach))
    picture["data"][0] |= {"texttemplate": "%{z:.1f}", "showscale": False}
    picture["layout"]["xaxis"] = axis(side="top", showgrid=False)
    picture["layout"]["yaxis"] = axis(autorange="reversed", showgrid=False)
    return Drawing(
        {title: picture},
        [
            Readout(say("Mean of the first column"), table[:, 0].mean(), "2"),
            Readout(say("Mean of the first row"), table[0].mean(), "2"),
        ],
        actions={say("Next step"): {"step": step % LAST_STEP + 1}},
    )


@sketch(widths=(2, 3), height=29, steps=[*through("kept", 1, 2), {"north_up": True}])
def cities(kept: Kept = 2, north_up: NorthUp = False) -> Drawing:
    capitals = example("cities")
    values = np.linalg.eigvalsh(inner_products(capitals.X))[::-1] / 1e6
    places = _city_map(2) * (np.arange(2) < kept)
    if north_up:
        atlas = np.asarray(capitals.view)
        left, _, right = np.linalg.svd(_city_map(2).T @ (atlas - atlas.mean(axis=0)))
        places = places @ left @ right
    x, y = places.T
    names = np.array(capitals.names)
    named = np.isin(names, (*SIX_CITIES, "Boa Vista", "Rio Branco", "Belém")) & (kept == 2)
    traces = [*by_class(capitals, x, y, 9), labels(x[named], y[named], names[named].tolist())]
    ranks = np.arange(len(values)) + 1
    spectrum = [bars(ranks, values, np.where(ranks <= kept, MAP, NEUTRAL).tolist())]
    return Drawing(
        {
            say("Eigenvalues of B"): chart(
                spectrum, axis(say("rank")), axis(say("million km²"), zeroline=True)
            ),
            say("The map, in km"): plane(traces, (-2700, 2700), (-2300, 2300)),
        },
        [
            Readout(say("Worst error in a distance, in km"), _worst_error(kept), "0", "cost"),
            Readout(say("Lowest eigenvalue"), values[-1], "2"),
        ],
        link=f"dataset=cities&method=classical-mds&dims={kept}",
    )


@sketch(
    widths=(1, 1),
    steps=[
        *through("metric", "cityblock", "chebyshev"),
        {"metric": "euclidean", "scaling": "none"},
    ],
)
def twins(metric: Metric = "euclidean", scaling: Scaling = "standard") -> Drawing:
    wines = example("wine", scaling=scaling)
    maps = (embed(wines.X, method="pca"), embed(wines.X, method="classical-mds", metric=metric))
    pca, mds = (frame.coordinates / frame.coordinates[:, 0].std() for frame in maps)
    mds = mds * np.sign(np.sum(pca * mds, axis=0))

    def drawn(places: Float64Array) -> Figure:
        traces = by_class(wines, places[:, 0], places[:, 1], 6, key=False)
        return plane(traces, (-3.1, 3.1), (-2.1, 2.1), showticklabels=False)

    difference = np.linalg.norm(pca - mds) / np.linalg.norm(pca)
    return Drawing(
        {
            say("PCA, from the columns"): drawn(pca),
            say("Classical MDS, from distances"): drawn(mds),
        },
        [Readout(say("Difference between the maps"), float(difference), "1%", "cost")],
        link=f"dataset=wine&method=classical-mds&metric={metric}&scaling={scaling}",
    )


def centring_steps() -> list[tuple[str, Float64Array]]:
    capitals = example("cities")
    six = [(capitals.names or ()).index(name) for name in SIX_CITIES]
    D = np.divide(capitals.X[np.ix_(six, six)], 1000, dtype=np.float64)
    by_columns = D**2 - np.mean(D**2, axis=0)
    return [
        (say("1. The distances, in thousands of km"), D),
        (say("2. Square them"), D**2),
        (say("3. Take away each column’s mean"), by_columns),
        (say("4. Take away each row’s mean"), by_columns - by_columns.mean(axis=1, keepdims=True)),
        (say("5. Multiply by −½: this is B"), inner_products(D)),
    ]


def _off_the_saddle(corners: Float64Array) -> Float64Array:
    """Nudge corners that coincide or lie in a line, since MDS has no way to tell them apart."""
    gaps = np.linalg.norm(np.subtract(*corners[EDGES.T]), axis=1)
    thickness = np.linalg.svd(corners - corners.mean(axis=0), compute_uv=False)[-1]
    is_stuck = min(gaps.min(), thickness) < NUDGE
    return corners + NUDGE * is_stuck * np.random.default_rng(0).standard_normal(corners.shape)


def _city_map(dims: int) -> Float64Array:
    return classical_scaling(example("cities").X, dims).coordinates


def _worst_error(dims: int) -> float:
    places = _city_map(dims)
    return float(
        np.abs(np.linalg.norm(places[:, None] - places, axis=2) - example("cities").X).max()
    )
