import numpy as np
import pytest
from scipy import stats

from tests.app.features.lessons.course.claims import final_map
from tsne_playground.app.features.lessons.course.perplexity import figures, neighbourhoods
from tsne_playground.app.features.lessons.kit import example

SHARE, PICKED = "Its share of P", "Its column: it is picked"


SLIDER = figures.circles.options["goal"]
GOALS = np.linspace(SLIDER.low, SLIDER.high, 5)


def cells(drawing, title):
    return drawing.charts[title]["data"][0]["z"]


def perplexities(**values):
    _, *groups = figures.circles(**values).charts["Each point’s perplexity"]["data"]
    return np.array([trace["y"] for trace in groups])


@pytest.mark.parametrize("metric", figures.table.options["metric"].choices)
def test_only_cosine_confuses_groups_a_and_c(metric):
    delta = cells(figures.table(metric=metric), "Dissimilarities, δ")
    means = delta.reshape(4, 4, 4, 4).mean(axis=(1, 3))
    assert (means[0, 2] < 2 * means[0, 0]) == (metric == "cosine")


def test_one_width_runs_from_the_nearest_neighbour_to_everyone():
    tiny, huge = (cells(figures.one_width(sigma=sigma), "Every row") for sigma in (0.1, 5))
    assert np.median(tiny.max(axis=1)) > 0.9
    assert huge.max() < 0.08
    assert tiny.sum(axis=1) == pytest.approx(1)
    assert not huge.diagonal().any()
    assert figures.one_width()["Chance of its own group"] > 0.85


def test_perplexity_counts_equal_chances_and_only_rises_with_sigma():
    assert neighbourhoods.perplexity_of(np.full(4, 0.25)) == pytest.approx(4)
    assert figures.numbers()["lopsided"] == pytest.approx(np.exp(stats.entropy(figures.LOPSIDED)))
    curve = figures.bisection().charts["Perplexity of p0"]["data"][2]["y"]
    assert (np.diff(curve) > 0).all()
    assert curve[[0, -1]] == pytest.approx([1, figures.numbers()["others"]], abs=0.01)


@pytest.mark.parametrize("goal", [1.5, 3, 10, 14.5])
def test_bisection_arrives_at_the_engines_sigma(goal):
    last = figures.bisection(goal=goal, step=figures.MAX_STEPS)
    assert last["Guess for σ"] == pytest.approx(last["The playground’s σ"], 1e-3)
    assert last.remark == "Close enough."


@pytest.mark.parametrize("goal", GOALS)
def test_sigma_follows_density_so_that_every_point_reaches_the_perplexity(goal):
    dense, middling, sparse = (readout.value for readout in figures.circles(goal=goal).readouts)
    assert dense < middling < sparse
    assert perplexities(goal=goal) == pytest.approx(goal, 1e-3)


@pytest.mark.parametrize("goal", GOALS)
def test_one_sigma_favours_the_dense_at_every_perplexity(goal):
    dense, _, sparse = perplexities(goal=goal, shared=True)
    assert sparse.mean() < goal < dense.mean()
    assert dense.max() < 25  # the top of the chart


def test_one_sigma_gives_the_dense_too_many_neighbours_and_the_sparse_too_few():
    dense, _, sparse = perplexities(shared=True)
    assert sparse.max() < figures.circles.defaults["goal"] < dense.min()


def test_of_the_bells_of_variance_one_the_gaussian_has_the_most_entropy():
    powers, x = np.linspace(0.7, 6, 54), np.linspace(-3, 3, 7)
    for power in powers[::10]:
        twin = stats.gennorm(power, scale=1 / stats.gennorm.std(power))
        assert neighbourhoods.bell(x, power) == pytest.approx(twin.pdf(x))
        assert neighbourhoods.bell_entropy(power) == pytest.approx(twin.entropy() / np.log(2))
    assert max(powers, key=neighbourhoods.bell_entropy) == pytest.approx(2)


def test_an_outlier_that_nobody_picks_keeps_its_floor_of_p():
    floor, far, near = (
        figures.numbers()["floor"],
        figures.joining(),
        figures.joining(outlier=[[3, 3.5]]),
    )
    assert far[PICKED] < 1e-4 < 0.5 < near[PICKED]
    assert far[SHARE] == pytest.approx(floor, 1e-3)
    assert near[SHARE] > floor
    joint = cells(far, "Joint, P")
    assert (joint == joint.T).all()
    assert joint.sum() == pytest.approx(1, 1e-5)


def test_units_change_sigma_and_nothing_else():
    X = example("sixteen-points").X
    plain, large = (figures.calibrated(X * factor, 5) for factor in (1, 1000))
    assert large.sigmas == pytest.approx(1000 * plain.sigmas, 1e-4)
    assert pytest.approx(plain.P, abs=1e-5) == large.P


def test_the_map_tucks_the_outlier_in_beside_cluster_b():
    spec, frame = final_map(figures.hidden)

    def remoteness(places):
        a, b, (stray,) = (places[spec.dataset.labels == label] for label in range(3))
        return np.linalg.norm(b - stray, axis=1).min() / np.linalg.norm(a.mean(0) - b.mean(0))

    assert remoteness(spec.dataset.X) > 3
    assert remoteness(frame.coordinates) < 0.1
