import numpy as np
import pytest

from tests.data import pen
from tsne_playground.data import load
from tsne_playground.data.handwriting import MAX_DIGITS, MAX_PLACES, PIXELS, handwritten
from tsne_playground.engine import InputError, embed


@pytest.mark.parametrize(("name", "least"), [("digits", 0.95), ("mnist", 0.8)])
def test_drawn_digits_get_their_own_vote_and_no_flag(name, least):
    data, rng, wanted = load(name), np.random.default_rng(0), np.arange(MAX_DIGITS) % 10
    drawing = ",".join(pen.as_text(pen.strokes(digit, rng)) for digit in wanted)
    new = handwritten(name, data, drawing)
    placed = embed(data, iterations=0).place(new)
    assert np.mean(placed.labels == wanted) >= least
    assert not placed.foreign.any()
    assert new.original.max() == data.original.max()
    assert new.original.sum(axis=1).mean() == pytest.approx(
        data.original.sum(axis=1).mean(), rel=0.2
    )


@pytest.mark.parametrize("name", PIXELS)
def test_size_and_position_on_the_pad_do_not_matter(name):
    data, small = load(name), [path // 2 for path in pen.strokes(4, np.random.default_rng(0))]
    forms = (small, [path + 30 for path in small], [2 * path for path in small])
    first, *others = handwritten(name, data, ",".join(map(pen.as_text, forms))).original
    for other in others:
        assert np.abs(other - first).sum() < 0.02 * first.sum()


@pytest.mark.parametrize("name", PIXELS)
@pytest.mark.parametrize("drawing", ["AA", "AA_A", "AAA_", "AA.__", "gggggg"])
def test_a_dot_or_a_line_is_still_an_image(name, drawing):
    assert handwritten(name, load(name), drawing).original.sum() > 0


@pytest.mark.parametrize(
    "drawing", ["", "A", "AA..AA", "éé", "AA\n", "AA" * (MAX_PLACES + 1), "AA," * MAX_DIGITS + "AA"]
)
def test_a_damaged_or_outsized_drawing_is_refused(drawing):
    with pytest.raises(InputError, match="drawing"):
        handwritten("digits", load("digits"), drawing)
