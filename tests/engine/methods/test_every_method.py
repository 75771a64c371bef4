"""The promises that the player relies on, for every row of the table of methods."""

from dataclasses import replace

import numpy as np
import pytest
from scipy.spatial.distance import cdist

from tests.engine.runs import TETRAHEDRON, begin, costs_of, three_blobs, whole_target
from tsne_playground.data import load
from tsne_playground.data.catalogue import catalogue
from tsne_playground.engine import InputError, embed
from tsne_playground.engine.compute import threads
from tsne_playground.engine.embedding import finish
from tsne_playground.engine.messages import MisfitError
from tsne_playground.engine.methods import METHODS
from tsne_playground.engine.optimiser import Host
from tsne_playground.engine.points import checked_points
from tsne_playground.engine.scores import score


def methods_with(setting):
    return [name for name, method in METHODS.items() if setting in method.settings]


every_method = pytest.mark.parametrize("method", METHODS)
iterative = pytest.mark.parametrize("method", methods_with("iterations"))
with_a_metric = pytest.mark.parametrize("method", methods_with("metric"))
KEEPING_DISTANCES = ["pca", "classical-mds", "mds", "sammon", "nonmetric-mds"]


class Keeper(Host):
    def __init__(self):
        self.kept, self.reports = {}, 0

    def report(self, stage, fraction):
        assert 0 <= fraction <= 1
        self.reports += 1

    def cached(self, key, compute):
        if key not in self.kept:
            self.kept[key] = compute()
        assert self.kept[key].nbytes > 0
        return self.kept[key]


def assert_same(frame, other):
    np.testing.assert_array_equal(frame.coordinates, other.coordinates)
    assert (frame.iteration, frame.cost) == (other.iteration, other.cost)


def assert_drawable(frame):
    assert np.isfinite(np.square(frame.coordinates.astype(np.float32))).all()
    assert np.ptp(frame.coordinates.astype(np.float32)) > 0
    assert 0 <= np.float32(frame.cost) < np.inf


def map_side(run):
    """The matrix that the browser draws from `similarity` and a frame."""
    frame, kind, values = run.frame(), run.similarity.kind, run.similarity.parameters
    d = cdist(frame.coordinates, frame.coordinates)
    apart = 1 - np.eye(len(d))
    if kind == "distance":
        return d / frame.normaliser
    if kind == "fuzzy":
        return apart / (1 + values["a"] * d ** (2 * values["b"]))
    w = apart * (1 / (1 + d**2) if kind == "student" else np.exp(-(d**2)))
    return w / (w.sum(axis=1, keepdims=True) if kind == "conditional" else frame.normaliser)


@every_method
@pytest.mark.parametrize("dims", [1, 2, 3])
def test_watching_every_frame_ends_where_embed_does(method, dims):
    X = three_blobs()
    X.flags.writeable = False
    run = begin(X, method, dims=dims, iterations=120)
    while run.iteration < run.settings.iterations:
        run.frame().coordinates[...] = 0
        run.shares()[...] = 0
        run.advance()
    assert run.frame().coordinates.shape == (60, dims)
    assert_same(run.frame(), embed(X, method=method, dims=dims, iterations=120))


@iterative
@pytest.mark.parametrize("pause", [0, 7, 250])
def test_a_checkpoint_resumes_exactly_in_the_same_run_or_a_new_one(method, pause):
    run, fresh = (begin(three_blobs(), method, iterations=300) for _ in range(2))
    run.advance(pause)
    saved, paused = run.checkpoint(), run.frame()
    expected = finish(run)
    for resumed in run, fresh:
        resumed.restore(pause, saved)
        assert_same(resumed.frame(), paused)
        assert_same(finish(resumed), expected)


@iterative
def test_extensible_says_whether_a_longer_run_starts_the_same(method):
    short, long = (begin(three_blobs(), method, iterations=total) for total in (20, 60))
    long.advance(20)
    is_same = np.array_equal(finish(short).coordinates, long.frame().coordinates)
    assert is_same == METHODS[method].extensible


@pytest.mark.parametrize("method", [name for name in METHODS if METHODS[name].draggable])
def test_moving_and_placing_change_the_cost_and_shares_follow(method):
    run = begin(three_blobs(), method)
    before = finish(run)
    run.move(np.array([5]), np.full(2, 3 * abs(before.coordinates).max()))
    assert run.frame().cost > before.cost
    assert run.shares().argmax() == 5 or method == "pca"  # a regression follows its outlier
    run.place(before.coordinates)
    assert_same(run.frame(), before)
    run.place(np.zeros((60, 2)))
    run.advance()
    assert np.isfinite([run.frame().cost, *run.shares(), *run.axes.ravel()]).all()


@pytest.mark.parametrize(
    ("method", "setting"),
    [(name, setting) for name, method in METHODS.items() for setting in method.tunable],
)
def test_retuning_before_the_first_step_is_starting_with_that_setting(method, setting):
    value = {"min_distance": 0.5, "input_noise": 0.1}.get(setting, 6)
    value = 0.1 if setting == "learning_rate" else value
    run = begin(three_blobs(), method, iterations=20)
    run.retune(replace(run.settings, **{setting: value}))
    assert_same(finish(run), embed(three_blobs(), method=method, iterations=20, **{setting: value}))


@every_method
@pytest.mark.parametrize("scale", [1, 1e30])
def test_the_two_matrices_are_alike_and_in_the_same_units(method, scale):
    run = begin(three_blobs(features=2) * scale, method)
    finish(run)
    target, drawn = whole_target(run), map_side(run)
    assert np.corrcoef(target.ravel(), drawn.ravel())[0, 1] > 0.7
    # Nothing normalises UMAP's two graphs, so only their scale from 0 to 1 is shared.
    size, tolerance = (np.max, 0.05) if method == "umap" else (np.sum, 1e-3)
    assert size(drawn) == pytest.approx(size(target), rel=tolerance)
    rows, columns = np.array([59, 3, 3, 0], np.int32), np.array([3, 59, 0, 17, 58], np.int32)
    np.testing.assert_array_equal(run.target.block(rows, columns), target[np.ix_(rows, columns)])


@every_method
def test_set_up_is_reported_and_remembered(method):
    host = Keeper()
    first = finish(begin(three_blobs(), method, host, iterations=0))
    assert host.reports and host.kept
    for other in METHODS:
        finish(begin(three_blobs(), other, host, iterations=3, metric="cityblock", dims=1))
    assert_same(finish(begin(three_blobs(), method, host, iterations=0)), first)
    run = begin(three_blobs(), method, host, iterations=9, metric="cityblock", dims=3)
    assert_same(
        finish(run), embed(three_blobs(), method=method, iterations=9, metric="cityblock", dims=3)
    )


@every_method
def test_the_number_of_threads_does_not_matter(method, monkeypatch):
    frames = []
    for cores in 1, 3:
        monkeypatch.setattr(threads, "usable_cores", lambda cores=cores: cores)
        frames.append(embed(three_blobs(1200), method=method, iterations=3))
    assert_same(*frames)


@every_method
@pytest.mark.parametrize("count", [8, 16, 30])
def test_where_small_arrays_lie_in_memory_does_not_matter(method, count):
    random, maps, litter = np.random.default_rng(0), set(), []
    X = random.normal(size=(count, 4))
    for _ in range(25):
        litter = [np.empty(size) for size in random.integers(1, 3 * count, 300)][::2] + litter[::2]
        maps.add(embed(X, method=method, perplexity=3, iterations=5).coordinates.tobytes())
    assert len(maps) == 1


@every_method
@pytest.mark.parametrize("scale", [1e-250, 1e-20, 1e20, 1e250])
def test_the_units_of_the_data_do_not_matter(method, scale):
    plain, scaled = (begin(three_blobs() * s, method, iterations=1) for s in (1, scale))
    assert scaled.frame().cost == pytest.approx(plain.frame().cost, rel=1e-3)
    assert_drawable(finish(scaled))
    assert any("10^" in str(note) for note in scaled.notes) == (method in KEEPING_DISTANCES)


@every_method
@pytest.mark.parametrize(
    "X",
    [
        pytest.param(three_blobs(20).repeat(3, axis=0), id="duplicates"),
        pytest.param(np.eye(60, 2), id="a heap"),
        pytest.param(np.vstack([three_blobs(), np.full(5, 1e15)]), id="far outlier"),
        pytest.param(three_blobs(4, features=1), id="four points"),
        pytest.param(three_blobs().astype(np.float32) * 1e30, id="huge singles"),
    ],
)
def test_awkward_data_gives_a_finite_map(method, X):
    run = begin(X, method, iterations=100)
    assert np.isfinite(costs_of(run)).all()
    assert_drawable(run.frame())


@with_a_metric
def test_distances_that_no_space_holds_give_a_finite_map(method):
    lengths = np.random.default_rng(0).integers(0, 4, (30, 30)) ** 4
    for table in np.triu(lengths, 1) + np.triu(lengths, 1).T, TETRAHEDRON:
        assert_drawable(embed(table, method=method, metric="precomputed", iterations=100))
    for metric in "sqeuclidean", "cityblock", "chebyshev", "cosine":
        assert_drawable(embed(three_blobs(), method=method, metric=metric, iterations=100))


@pytest.mark.parametrize("method", [*KEEPING_DISTANCES[1:], "umap"])
def test_a_table_is_taken_as_it_is_not_squared(method):
    X = three_blobs()
    table = begin(cdist(X, X, "cityblock"), method, metric="precomputed")
    named = begin(X, method, metric="cityblock")
    np.testing.assert_allclose(whole_target(table), whole_target(named), atol=1e-5)


@pytest.mark.parametrize("method", KEEPING_DISTANCES[1:])
def test_distances_that_all_vanish_or_overflow_are_refused(method):
    with pytest.raises(InputError, match="too close together or too far apart"):
        embed(np.arange(1.0, 9)[:, None], method=method, metric="cosine")
    with pytest.raises(InputError, match="too close together or too far apart"):
        embed(three_blobs() * 1e200, method=method, metric="sqeuclidean")


@pytest.mark.parametrize("method", [name for name in METHODS if METHODS[name].most_points])
def test_past_its_size_limit_a_method_offers_a_sample(method):
    limit = METHODS[method].most_points
    with pytest.raises(MisfitError, match="Use a sample") as refusal:
        embed(three_blobs(limit + 1), method=method)
    assert (refusal.value.setting, refusal.value.nearest) == ("points", limit)


@pytest.mark.parametrize("name", catalogue())
def test_the_defaults_are_stable_on_every_dataset(name):
    dataset = load(name)
    if len(dataset) > 200:
        dataset = load(name, points=200)
    is_table = dataset.is_distance_table
    trust = {}
    methods = set(methods_with("metric") if is_table else METHODS)
    if name not in ("digits", "wine", "sixteen-points", "outlier", "swiss-roll", "gaussian-noise"):
        methods.discard("parametric-tsne")  # training takes longer than all the others together
    for method in methods:
        run = begin(dataset.X, method, **({"metric": "precomputed"} if is_table else {}))
        costs = costs_of(run)
        assert_drawable(run.frame())
        # UMAP's samples shake the map on purpose, less and less, so it is judged from midway.
        earlier = costs[len(costs) // 2 :] if method == "umap" else costs
        assert costs[-1] <= 1.1 * earlier.min() + 1e-3, method
        scores = score(checked_points(dataset.X), run.frame().coordinates, run.settings.metric)
        trust[method] = scores.trustworthiness
    assert min(trust.values()) > trust["classical-mds"] - 0.08, trust
