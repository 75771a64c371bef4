"""Every number that the browser works out equals the engine's."""

from dataclasses import asdict

import numpy as np
import pytest
from scipy.spatial.distance import cdist

from tests.js.node import call
from tsne_playground.app.runs.replay import run_to
from tsne_playground.app.runs.spec import read_link
from tsne_playground.engine.points import checked_points
from tsne_playground.engine.scores.reliability import reliability, true_neighbours
from tsne_playground.engine.settings import Settings
from tsne_playground.engine.solvers.descent import Descent

POINT, ITERATION = 17, 30
WORK_OUT = """async ({ coordinates, normaliser, similarity, settings, iteration, point, row }) => {
    const { forcesOn } = await load("maths/forces.js");
    const { best, judgeNeighbours } = await load("maths/neighbours.js");
    const { similarities } = await load("maths/similarity.js");
    const { scheduleAt } = await load("run/schedule.js");
    const [positions, dims] = [Float32Array.from(coordinates.flat()), coordinates[0].length];
    const [map, everyone] = [{ positions, normaliser }, [...row.keys()]];
    const mapRow = similarities(map, dims, similarity, [point], everyone);
    const sign = similarity.kind === "distance" ? -1 : 1;
    const nearest = best(row.length, point, 10, (j) => sign * row[j]);
    const schedule = scheduleAt(settings, iteration);
    return {
        Q: [...similarities(map, dims, similarity, everyone, everyone)],
        mapRow: [...mapRow],
        neighbours: judgeNeighbours(nearest, positions, dims, point),
        forces: forcesOn(positions, dims, similarity, schedule, point, row, mapRow),
    };
}"""


def on_map(optimiser):
    """The whole map-side matrix, in plain NumPy."""
    frame, kind = optimiser.frame(), optimiser.similarity.kind
    given, d = optimiser.similarity.parameters, cdist(frame.coordinates, frame.coordinates)
    if kind == "distance":
        return d / frame.normaliser
    if kind == "fuzzy":
        return 1 / (1 + given["a"] * d ** (2 * given["b"])) - np.eye(len(d))
    a = (given.get("dof", 0) + 1) / 2
    w = (1 + d**2 / a) ** -a if kind == "student" else np.exp(-(d**2))
    np.fill_diagonal(w, 0)
    return w / w.sum(axis=1 if kind == "conditional" else None, keepdims=True)


@pytest.mark.parametrize(
    "settings",
    [
        "exaggeration=4&compression=0.001",
        "dims=3&dof=0.4&exaggeration_iterations=10&changes=20:perplexity:8",
        "dims=1&method=symmetric-sne",
        "method=sne",
        "method=nonmetric-mds",
        "method=umap",
    ],
)
def test_q_neighbours_and_forces(settings):
    engine = run_to(read_link(f"dataset=wine&iterations=60&{settings}"), ITERATION)
    everyone, frame = np.arange(178), engine.frame()
    P, Q = engine.target.block(everyone, everyone), on_map(engine)
    given = {
        **{"coordinates": frame.coordinates, "normaliser": frame.normaliser},
        **{"similarity": vars(engine.similarity), "settings": asdict(engine.settings)},
        **{"iteration": ITERATION, "point": POINT, "row": P[POINT]},
    }
    seen = call(WORK_OUT, given)
    np.testing.assert_allclose(seen["Q"], Q.ravel(), rtol=1e-3, atol=1e-12)
    np.testing.assert_allclose(seen["mapRow"], Q[POINT], rtol=1e-3, atol=1e-12)

    def nearest(row):
        order = np.argsort(row if engine.similarity.kind == "distance" else -row, kind="stable")
        return set(order[order != POINT][:10].tolist())

    true, drawn = nearest(P[POINT]), nearest(Q[POINT])
    verdicts = {"kept": true & drawn, "missed": true - drawn, "intruders": drawn - true}
    assert {name: set(seen["neighbours"][name]) for name in verdicts} == verdicts

    if engine.similarity.kind not in ("student", "gaussian"):
        assert seen["forces"] is None
        return
    assert isinstance(engine, Descent)
    attraction, repulsion = (force[POINT] for force in engine.forces())
    expected = {"attraction": attraction, "repulsion": repulsion, "net": attraction + repulsion}
    for name, force in expected.items():
        np.testing.assert_allclose(
            seen["forces"][name], force, atol=1e-3 * np.abs(attraction).max()
        )


@pytest.mark.parametrize(("metric", "count"), [("cosine", 30), ("cityblock", 150)])
def test_the_inspectors_tally_is_the_points_reliability_despite_ties(metric, count):
    rng = np.random.default_rng(count)
    points = checked_points(rng.integers(1, 4, size=(count, 4)).astype(float))
    Y = (points.X[:, :2] + rng.normal(0, 0.2, (count, 2))).astype(np.float32)
    nearest = [true_neighbours(points, metric, index).tolist() for index in range(count)]
    script = """async ({ Y, nearest }) => {
        const { judgeNeighbours } = await load("maths/neighbours.js");
        return nearest.map((own, i) => judgeNeighbours(own, Float32Array.from(Y.flat()), 2, i));
    }"""
    tallies = call(script, {"Y": Y, "nearest": nearest})
    shares = [len(one["kept"]) / len(one["judged"]) for one in tallies]
    assert shares == pytest.approx(reliability(points, Y, Settings(metric=metric)))
    assert len(set(map(len, nearest))) > 1, "some lists must be lengthened by ties"
