import numpy as np
import pytest
from sklearn.neighbors import KNeighborsClassifier

from tests.engine import textbook
from tests.engine.runs import begin, blobs, numerical_gradient, relative_error, whole_target
from tsne_playground.app.runs.changes import read_changes
from tsne_playground.data import load
from tsne_playground.engine import InputError, embed, finish
from tsne_playground.engine.solvers.network import Network

METHOD = "parametric-tsne"


@pytest.mark.parametrize(("count", "dims", "dof"), [(30, 1, 1), (30, 3, 0.5), (410, 2, 1)])
def test_the_gradient_in_the_weights_matches_finite_differences(count, dims, dof):
    run = begin(blobs(count, width=3), METHOD, dims=dims, dof=dof, network_width=4, exaggeration=1)
    run.advance(30)
    P, inputs = whole_target(run), run.inputs.values

    def cost(weights):
        Y = Network(run.network.sizes, weights).forward(inputs.astype(float))[-1]
        return textbook.shares(P, Y, dof).sum()

    expected = numerical_gradient(cost, run.weights.astype(float), step=1e-7)
    assert relative_error(run.gradient(inputs), expected) < 1e-3


def test_the_cost_is_that_of_the_frame_and_p_is_t_snes():
    run = begin(blobs(80), METHOD)
    run.advance(20)
    P, frame = whole_target(run), run.frame()
    np.testing.assert_array_equal(P, whole_target(begin(blobs(80))))
    assert frame.cost == pytest.approx(textbook.shares(P, frame.coordinates).sum(), rel=1e-4)


@pytest.mark.parametrize("width", [2, 150])
def test_the_function_of_an_iteration_draws_that_frame_for_ever(width):
    X = blobs(80, width)
    run, kept = begin(X, METHOD), []
    for _ in range(3):
        kept.append((run.function(), run.frame().coordinates))
        run.advance(15)
    for function, coordinates in kept:
        assert relative_error(function(X), coordinates) < 1e-4


def test_the_first_map_is_near_the_usual_start():
    ours, usual = (begin(blobs(200), method).frame().coordinates for method in (METHOD, "tsne"))
    assert relative_error(ours, usual) < 0.05


def test_without_noise_the_network_fits_as_well_and_places_worse():
    digits = load("mnist", points=1500)
    order = np.random.default_rng(0).permutation(1500)
    X, new = np.split(digits.X[order], [400])
    labels, new_labels = np.split(digits.labels[order], [400])
    costs, agreements = [], []
    for noise in 0, 0.5:
        result = embed(X, method=METHOD, input_noise=noise, iterations=400)
        voters = KNeighborsClassifier(10).fit(result.coordinates, labels)
        costs.append(result.cost)
        agreements.append(voters.score(result.transform(new), new_labels))
    assert max(costs) < 1.2 * embed(X).cost
    assert agreements[0] < agreements[1] - 0.05


@pytest.mark.parametrize("values", [{"exaggeration": 1000}, {"network_width": 2}])
def test_a_map_that_has_collapsed_opens_again(values):
    run = begin(blobs(100), METHOD, **values)
    assert run.frame().cost > 1.5 * finish(run).cost


def test_points_cannot_be_dragged():
    run = begin(blobs(30), METHOD)
    with pytest.raises(InputError, match="by hand"):
        run.move(np.array([0]), np.ones(2))
    with pytest.raises(InputError, match="none can be dragged"):
        read_changes("5:move:1:2_2", run.points, run.settings)
    assert read_changes("5:input_noise:0", run.points, run.settings)[0].value == 0
