import numpy as np
import pytest
from scipy.linalg import orthogonal_procrustes
from scipy.stats import ortho_group

from tests.js.node import call

TURN_EACH = """async (pairs) => {
    const { correlation, nearestOrthogonal, turned } = await load("maths/procrustes.js");
    return pairs.map(([moving, fixed]) => {
        const turn = nearestOrthogonal(correlation(moving.flat(), fixed.flat(), moving.length));
        return [turn, [...turned(moving.flat(), turn)]];
    });
}"""


def turn_each(pairs):
    return [
        (np.array(columns).T, np.reshape(rows, (-1, len(columns))))
        for columns, rows in call(TURN_EACH, pairs)
    ]


def centred(rows):
    return rows - rows.mean(axis=0)


def test_the_turn_is_scipys_in_every_dimension():
    random, pairs = np.random.default_rng(0), []
    for dims in [1, 2, 3] * 20:
        fixed = random.standard_normal((30, dims)) * 10.0 ** random.uniform(-2, 0, dims)
        turn = (
            ortho_group.rvs(dims, random_state=random)
            if dims > 1
            else random.choice([-1, 1], (1, 1))
        )
        noise = random.choice([0, 0.1, 10]) * random.standard_normal(fixed.shape)
        pairs.append(((fixed @ turn + noise + 5) * 10.0 ** random.uniform(-8, 8), fixed - 3))
    for (moving, fixed), (turn, rows) in zip(pairs, turn_each(pairs), strict=True):
        expected = orthogonal_procrustes(centred(moving), centred(fixed))[0]
        np.testing.assert_allclose(turn, expected, atol=1e-7)
        np.testing.assert_allclose(rows, moving @ expected, atol=1e-5 * np.abs(moving).max())


def test_flat_maps_and_unlike_dimensions_still_get_the_best_turn():
    random = np.random.default_rng(1)
    maps = [random.standard_normal((20, dims)) for dims in (1, 2, 3)]
    maps += [maps[0] * [1, 2], maps[0] * [1, 0, -1], np.ones((20, 3))]
    pairs = [(moving, fixed) for moving in maps for fixed in maps]
    for (moving, fixed), (turn, _) in zip(pairs, turn_each(pairs), strict=True):
        dims = moving.shape[1]
        target = centred(np.pad(fixed, ((0, 0), (0, 2)))[:, :dims])
        best = orthogonal_procrustes(centred(moving), target)[1]
        np.testing.assert_allclose(turn.T @ turn, np.eye(dims), atol=1e-9)
        assert np.sum(centred(moving) @ turn * target) == pytest.approx(best, abs=1e-7)
