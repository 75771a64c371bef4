"""The sentence under the map, on the engine's own runs that really do each thing."""

import re
from dataclasses import asdict

import pytest

from tests.js.node import SCRIPTS, call
from tsne_playground.app.runs.replay import run_to
from tsne_playground.app.runs.spec import read_link
from tsne_playground.app.ui.player.scene import automatic_rate
from tsne_playground.engine.methods import METHODS

NARRATE = f"""async (moments) => {{
    await import("{(SCRIPTS.parents[1] / "tests/js/page.js").as_uri()}");
    (await load("lib/translation.js")).setLanguage("en", {{ sentences: {{}}, pluralForms: [] }});
    const {{ situationOf }} = await load("features/playground/situation.js");
    const {{ narrate }} = await load("features/playground/narration.js");
    return moments.map((moment) => [situationOf(moment), narrate(situationOf(moment), moment)]);
}}"""

# A link, an iteration or None for the last, what is happening, and some words that must be said.
CASES = [
    ("", 0, "start", "150 points start on the data’s flat shadow"),
    ("init=random", 0, "start", "at random"),
    ("init=ideal", 0, "start", "by their labels"),
    ("", 250, "exaggerating", "Until step 250, neighbours pull on each other 12 times as hard"),
    ("exaggeration=0.5", 9, "exaggerating", "only 0.5 times"),
    ("", 260, "moving", "KL has gone from 1.5 to"),
    ("", 700, "level", "levelled off at 0.1"),
    ("", None, "settled", "KL has settled at 0.1"),
    ("dataset=sixteen-points", None, "settled", "settled at 0.069"),
    ("dataset=gaussian-noise", None, "settled", "settled"),
    ("iterations=0", None, "no-steps", "raise Iterations"),
    ("iterations=100", None, "ended-exaggerated", "more iterations"),
    ("iterations=280", None, "unfinished", "step 280"),
    ("learning_rate=0", 5, "frozen", "learning rate 0"),
    ("learning_rate=0.1", None, "crawling", "0.1 is very low"),
    ("learning_rate=0.000001", None, "crawling", "raise it"),
    ("learning_rate=10000", 20, "flying-apart", "lower the learning rate from 10,000"),
    ("dataset=sixteen-points&learning_rate=1000", None, "flying-apart", "risen from 0.39"),
    ("learning_rate=1000&exaggeration=1&iterations=150", None, "overshot", "lower it"),
    ("perplexity=148", None, "everyone-near", "perplexity 148, nearly all 150 points"),
    ("changes=300:perplexity:5", 310, "changed", "at step 300"),
    ("learning_rate=50000&changes=2:learning_rate:auto", None, "stuck", "worse than the 1.5"),
    ("perplexity=140&changes=100:perplexity:5", None, "settled", "KL has settled"),
    ("method=pca", None, "one-shot", "97.8% of the variance"),
    ("method=classical-mds", None, "one-shot", "one calculation"),
    ("method=mds&init=random", 5, "moving", "fit the data’s distances"),
    ("method=mds&init=random&iterations=8", None, "unfinished", "step 8"),
    ("method=mds", None, "settled", "Stress has settled at 0.033: trust the broad layout"),
    ("method=mds&dataset=drawn", None, "perfect", "reached 0"),
    ("method=sne", None, "settled", "Sum of KLs"),
    ("method=parametric-tsne", 50, "exaggerating", "Until step 100"),
    ("method=parametric-tsne", 110, "moving", "KL has gone"),
    ("method=parametric-tsne", None, "settled", "KL has settled"),
    ("method=umap", 100, "moving", "Cross-entropy"),
    ("method=umap", None, "out-of-epochs", "UMAP has finished its 500 steps"),
]


def moment(link, iteration):
    """What the page has on a frame: that frame, and the costs of those before it."""
    spec = read_link(f"dataset=iris&{link}").checked()
    last = spec.settings.iterations if iteration is None else iteration
    recent = max(0, last - 25, *(change.iteration + 1 for change in spec.changes))
    run = run_to(spec, recent)
    frames = [run_to(spec, 0).frame(), run.frame()]
    for _ in range(last - recent):
        run.advance(1)
        frames.append(run.frame())
    method = {"name": spec.settings.method, "settings": spec.method.settings}
    method |= {"title": str(spec.method.title), "cost": str(spec.method.cost)}
    scene = {"method": method, "iterations": spec.settings.iterations, "stride": 1}
    scene |= {"data": {"points": len(spec.points)}, "changes": [c.iteration for c in spec.changes]}
    scene |= {"phases": [{"settings": asdict(spec.settings)}]}
    phase = {"settings": asdict(run.settings), "similarity": {"kind": run.similarity.kind}}
    costs = [{"iteration": frame.iteration, "cost": frame.cost} for frame in frames]
    return {
        "scene": scene,
        "phase": phase | {"automaticRate": automatic_rate(spec, run.settings)},
        "frame": costs[-1] | {"positions": frames[-1].coordinates.ravel()},
        "frames": costs,
    }


@pytest.fixture(scope="module")
def narrations():
    told = call(NARRATE, [moment(link, iteration) for link, iteration, *_ in CASES])
    return dict(zip(CASES, told, strict=True))


@pytest.mark.parametrize("case", CASES, ids=lambda case: f"{case[0]}@{case[1]}")
def test_the_sentence_says_what_the_run_is_doing(narrations, case):
    kind, sentence = narrations[case]
    assert kind == case[2]
    assert case[3] in sentence


def test_every_method_has_a_whole_sentence_at_its_start_and_its_end():
    moments = [moment(f"points=40&method={name}", at) for name in METHODS for at in (0, None)]
    for _, sentence in call(NARRATE, moments):
        assert not re.search(r"undefined|NaN|[{}∞]", sentence)
        assert sentence.endswith(".")
