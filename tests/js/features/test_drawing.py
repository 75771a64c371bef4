"""A drawing means the same in the browser, the link, the command and the copied code."""

import json
import shlex

import numpy as np
import pytest
from click.testing import CliRunner
from numpy.testing import assert_allclose, assert_array_equal
from scipy.spatial.distance import pdist

from tests.js.node import call
from tsne_playground.app.cli import main
from tsne_playground.app.features.export import code
from tsne_playground.app.runs.replay import run_to
from tsne_playground.app.runs.spec import read_link
from tsne_playground.data import load
from tsne_playground.data.sets.drawn import STARTER

WRITE = """async (points) => {
    const { formatDrawing, readDrawing } = await load("features/editor/drawing.js");
    return [formatDrawing(points), readDrawing(formatDrawing(points))];
}"""
FIT = """async ([positions, labels]) => {
    const { fitted, formatDrawing } = await load("features/editor/drawing.js");
    return formatDrawing(fitted(positions, labels));
}"""
TARGETS = """async ([points, sample, cases]) => {
    const { targetBlock } = await load("maths/affinities.js");
    return cases.map(([kind, settings]) => [...targetBlock(points, sample, kind, settings)]);
}"""


def random_points(count):
    rng = np.random.default_rng(0)
    places, groups = rng.integers(0, 4096, (count, 2)), np.sort(rng.integers(0, 10, count))[::-1]
    rows = np.column_stack([places, groups]).tolist()
    return [{"x": x, "y": y, "group": group} for x, y, group in rows]


def test_five_hundred_points_go_through_a_short_link_unchanged():
    points = random_points(500)
    text, back = call(WRITE, points)
    dataset = read_link(f"dataset=drawn&drawing={text}").checked().dataset
    assert back == points
    assert len(text) < 2030
    assert_allclose(dataset.X * 1000, [[point["x"], point["y"]] for point in points])
    assert_array_equal(dataset.labels, [point["group"] for point in points])


def test_the_sixteen_points_keep_their_exact_shape():
    sixteen = load("sixteen-points")
    copy = load("drawn", drawing=call(FIT, [sixteen.X.ravel(), sixteen.labels]))
    assert_allclose(pdist(copy.X), 0.7 * pdist(sixteen.X))
    assert_array_equal(copy.labels, sixteen.labels)


def test_the_p_that_follows_a_drag_is_the_engines():
    points, sample = random_points(60), np.arange(59, 0, -2)
    text, _ = call(WRITE, points)
    metrics = ("sqeuclidean", "euclidean", "cityblock", "chebyshev", "cosine")
    links = [f"metric={metric}" for metric in metrics] + ["perplexity=2", "perplexity=58"]
    links += [f"method={name}" for name in ("sne", "symmetric-sne", "pca", "mds", "sammon")]
    runs = [run_to(read_link(f"dataset=drawn&drawing={text}&{link}"), 0) for link in links]
    places = [{"x": point["x"] / 1000, "y": point["y"] / 1000} for point in points]
    cases = [(run.similarity.kind, vars(run.settings)) for run in runs]
    for link, run, block in zip(links, runs, call(TARGETS, [places, sample, cases]), strict=True):
        wanted = run.target.block(sample, sample).ravel()
        assert_allclose(block, wanted, atol=1e-3 * wanted.max(), err_msg=link)


@pytest.mark.parametrize(
    ("drawing", "words"),
    [
        ("1", "you have 0"),
        ("1.aAAAABBBB.cCCCC", "you have 3"),
        ("1.a" + "BBBB" * 5, "on one spot"),
        (STARTER[:-1], "cut short"),
        ("2" + STARTER[1:], "cannot be read"),
        ("1.a" + "ABCD" * 501, "at most 500"),
    ],
    ids=lambda value: value[:20],
)
def test_a_drawing_that_cannot_be_mapped_says_why_and_stays_the_dataset(drawing, words):
    spec = read_link(f"dataset=drawn&drawing={drawing}")
    assert spec.source.name == "drawn"
    assert list(spec.validation.errors) == ["drawing"]
    assert words in str(spec.validation.errors["drawing"])


def test_copied_code_repeats_a_drawings_run(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    link = f"dataset=drawn&drawing={call(WRITE, random_points(12))[0]}&iterations=30"
    recipe, names = code.recipe_of(link), {}
    exec(code.python(recipe), names)
    printed = CliRunner().invoke(main, [*shlex.split(code.command(recipe))[1:], "--json"]).stdout
    cost = run_to(read_link(link), 30).frame().cost
    assert names["result"].cost == json.loads(printed)["cost"] == cost
