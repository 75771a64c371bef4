"""Every number that the browser works out equals the engine's."""

import numpy as np
import pytest
from playwright.sync_api import expect
from scipy.spatial.distance import cdist

from tests.browser.driver import role, wait_for
from tests.browser.probes import ask_player, engine_at
from tsne_playground.engine.solvers.descent import Descent

POINT = 17
READ = """async (player) => {
    const { sampleOnMap } = await import("/assets/js/views/panels/matrices.js");
    const { row, mapRow, neighbours, forces } = player.inspection.findings();
    const { scene, phase } = player.shown;
    const Q = sampleOnMap(player.shown);
    const lists = { row, mapRow, sample: scene.sample, P: phase.target, Q };
    for (const name in lists) lists[name] = [...lists[name]];
    return { ...lists, neighbours, forces };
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
def test_q_neighbours_and_forces(visit, settings):
    link = f"dataset=wine&iterations=60&{settings}"
    page = visit(f"/?{link}&frame=30&point={POINT}")
    wait_for(page, "paused")
    expect(role(page, "inspector")).to_have_attribute("data-point", str(POINT))
    seen, engine = ask_player(page, READ), engine_at(link, 30)

    everyone, sample = np.arange(178), np.array(seen["sample"])
    P, Q = engine.target.block(everyone, everyone), on_map(engine)
    close = {"rtol": 1e-3, "atol": 1e-12}
    np.testing.assert_allclose(seen["P"], P[np.ix_(sample, sample)].ravel(), **close)
    np.testing.assert_allclose(seen["Q"], Q[np.ix_(sample, sample)].ravel(), **close)
    np.testing.assert_allclose(seen["row"], P[POINT], **close)
    np.testing.assert_allclose(seen["mapRow"], Q[POINT], **close)

    def nearest(row):
        order = np.argsort(row if engine.similarity.kind == "distance" else -row, kind="stable")
        return set(order[order != POINT][:10].tolist())

    true, drawn = nearest(P[POINT]), nearest(Q[POINT])
    verdicts = {"kept": true & drawn, "missed": true - drawn, "intruders": drawn - true}
    assert {name: set(points) for name, points in seen["neighbours"].items()} == verdicts
    expect(role(page, "inspector")).to_contain_text(f"{len(true - drawn)} missed")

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
