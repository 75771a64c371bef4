import numpy as np
import pytest
from scipy.optimize import minimize
from scipy.spatial.distance import pdist, squareform
from sklearn.model_selection import cross_val_score
from sklearn.neighbors import KNeighborsClassifier

from tsne_playground.app.features.lessons.course.distances import figures
from tsne_playground.app.features.lessons.kit import example
from tsne_playground.engine import embed

WORST, DIFFERENCE = "Worst error in a distance, in km", "Difference between the maps"


def plain_stress(corners):
    return np.sqrt(np.mean((pdist(np.reshape(corners, (4, 2))) - 1) ** 2))


def drawn_cities(**values):
    *regions, _ = figures.cities(**values).charts["The map, in km"]["data"]
    return np.concatenate([np.column_stack([trace["x"], trace["y"]]) for trace in regions])


@pytest.mark.parametrize("radius", [1, 0.5])
def test_each_outline_is_at_the_radius_by_its_own_metric(radius):
    _, *outlines = figures.balls(radius=radius).charts["Equally far from the centre"]["data"]
    for metric, outline in zip(figures.METRICS.choices, outlines, strict=True):
        places = np.column_stack([np.append(0, outline["x"]), np.append(0, outline["y"])])
        assert squareform(pdist(places, metric))[0, 1:] == pytest.approx(radius)


def test_three_metrics_agree_along_an_axis_and_not_along_a_diagonal():
    names = ("L2", "L1", "Chebyshev")
    assert [figures.balls(probe=[[0, 1.5]])[name] for name in names] == pytest.approx([1.5] * 3)
    assert [figures.balls(probe=[[1, 1]])[name] for name in names] == pytest.approx([2**0.5, 2, 1])


def test_the_tetrahedron_starts_with_five_distances_right():
    assert sorted(pdist(figures.RHOMBUS)) == pytest.approx([1] * 5 + [3**0.5])
    assert figures.tetrahedron()["Stress"] == pytest.approx(plain_stress(figures.RHOMBUS), 1e-5)


def test_no_drawing_beats_the_square_that_mds_finds():
    quoted, first = figures.numbers(), figures.tetrahedron()
    starts = np.random.default_rng(0).normal(size=(20, 8))
    least = min(minimize(plain_stress, start).fun for start in starts)
    assert least == pytest.approx(quoted["least_stress"], 1e-4) == pytest.approx(0.169, abs=5e-4)
    assert (
        least < figures.tetrahedron(**first.actions["One step of MDS"])["Stress"] < first["Stress"]
    )
    lengths = sorted(pdist(first.actions["Let MDS finish"]["corners"]))
    assert lengths == pytest.approx([quoted["side"]] * 4 + [quoted["diagonal"]] * 2, abs=2e-3)


@pytest.mark.parametrize(
    "corners",
    [
        [[0, 0]] * 4,
        [[1, 0.75]] * 4,
        [[-1, 0], [-1, 0], [1, 0], [1, 0]],
        [[0, 0], [0, 0], [0, 0], [1, 0.5]],
        [[-1, 0], [-0.3, 0], [0.2, 0], [1, 0]],
    ],
)
def test_mds_finishes_from_corners_that_coincide_or_lie_in_a_line(corners):
    finished = figures.tetrahedron(corners=corners).actions["Let MDS finish"]
    assert figures.tetrahedron(**finished)["Stress"] == pytest.approx(0.169, abs=5e-4)


def test_the_steps_of_double_centring_end_on_the_engines_table():
    D, _, by_columns, by_both, B = (table for _, table in figures.centring_steps())
    H = np.eye(6) - 1 / 6
    assert by_columns.mean(axis=0) == pytest.approx(0)
    assert by_both == pytest.approx(H @ D**2 @ H)
    assert pytest.approx(-by_both / 2) == B
    manaus, sao_paulo, porto_alegre = 0, 4, 5
    assert B[sao_paulo, porto_alegre] > 0 > B[manaus, porto_alegre]


def test_two_eigenvalues_hold_the_cities_and_one_is_slightly_negative():
    values = figures.cities().charts["Eigenvalues of B"]["data"][0]["y"]
    assert np.abs(values[2:]).max() < values[1] / 100
    assert values[-1] < -0.1
    assert figures.cities()[WORST] < figures.numbers()["longest"] / 100
    assert figures.cities(kept=1)[WORST] > 2000


def test_north_up_matches_the_atlas_and_changes_no_distance():
    found, turned = drawn_cities(), drawn_cities(north_up=True)
    assert pdist(turned) == pytest.approx(pdist(found))
    latitudes = example("cities").view[:, 1]
    assert np.corrcoef(turned[:, 1], latitudes)[0, 1] > 0.99
    assert np.corrcoef(found[:, 1], latitudes)[0, 1] < 0.9


@pytest.mark.parametrize("scaling", ["standard", "none"])
@pytest.mark.parametrize("metric", figures.METRICS.choices)
def test_classical_mds_is_pca_only_on_euclidean_distances(metric, scaling):
    drawing = figures.twins(metric=metric, scaling=scaling)
    assert drawing[DIFFERENCE] < 1e-4 if metric == "euclidean" else drawing[DIFFERENCE] > 0.03


def test_unscaled_proline_mixes_two_varieties():
    def accuracy(scaling):
        wines = example("wine", scaling=scaling)
        places, two = embed(wines.X, method="pca").coordinates, wines.labels > 0
        return cross_val_score(KNeighborsClassifier(10), places[two], wines.labels[two]).mean()

    assert str(example("wine").feature_names[-1]) == "Proline"
    assert accuracy("none") < 0.75 < 0.95 < accuracy("standard")
