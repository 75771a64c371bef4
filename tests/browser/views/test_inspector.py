"""The engine's numbers reach the panels. `tests/js/maths` checks what is worked out from them."""

import numpy as np
from playwright.sync_api import expect

from tests.browser.driver import role, wait_for
from tests.browser.probes import ask_player, engine_at
from tsne_playground.engine.solvers.descent import Descent

POINT = 17
READ = """async (player) => {
    const { sampleOnMap } = await import("/assets/js/views/panels/matrices.js");
    const { row, neighbours, forces } = player.inspection.findings();
    const { scene, phase } = player.shown;
    const lists = { row, sample: scene.sample, P: phase.target, Q: sampleOnMap(player.shown) };
    for (const name in lists) lists[name] = [...lists[name]];
    return { ...lists, neighbours, forces };
}"""


def test_the_panels_hold_the_numbers_in_force_after_a_change(visit):
    link = "dataset=wine&iterations=60&dims=3&dof=0.4&changes=20:perplexity:8"
    page = visit(f"/?{link}&frame=30&point={POINT}")
    wait_for(page, "paused")
    expect(role(page, "inspector")).to_contain_text("perplexity 8")
    seen, engine = ask_player(page, READ), engine_at(link, 30)
    assert isinstance(engine, Descent)

    sample, close = np.array(seen["sample"]), {"rtol": 1e-3, "atol": 1e-12}
    row = engine.target.block(np.array([POINT]), np.arange(178))[0]
    Q = engine.similarity.block(engine.frame(), sample, sample)
    np.testing.assert_allclose(seen["P"], engine.target.block(sample, sample).ravel(), **close)
    np.testing.assert_allclose(seen["Q"], Q.ravel(), **close)
    np.testing.assert_allclose(seen["row"], row, **close)
    pull = engine.forces()[0][POINT]
    np.testing.assert_allclose(seen["forces"]["attraction"], pull, atol=1e-3 * np.abs(pull).max())

    kept, missed = seen["neighbours"]["kept"], seen["neighbours"]["missed"]
    lengths = np.linalg.norm(engine.points.X - engine.points.X[POINT], axis=1)
    assert {*kept, *missed} == set(np.argsort(lengths)[1:11].tolist())
    expect(role(page, "inspector")).to_contain_text(f"{len(missed)} missed")
    ask_player(page, "(player) => player.colouring.choose('reliability')")
    expect(role(page, "inspector")).to_contain_text(f"Reliability: {10 * len(kept)}%")
