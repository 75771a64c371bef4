import numpy as np
import pytest
from scipy import stats

from tsne_playground.app.features.lessons.course.distributions import figures

X = np.linspace(-20, 20, 81)
GAP = "Widest gap between the curves"


def test_the_curves_and_quoted_chances_are_scipys():
    assert figures.normal_density(X, 1, 4) == pytest.approx(stats.norm.pdf(X, 1, 2))
    assert figures.student_density(X, 7) == pytest.approx(stats.t.pdf(X, 7))
    assert figures.student_density(X, 1) == pytest.approx(stats.cauchy.pdf(X))
    quoted = figures.numbers()
    assert quoted["within_two"] == pytest.approx(1 - 2 * stats.norm.sf(2))
    assert 1e6 * quoted["normal_odds"] == pytest.approx(1 / (2 * stats.norm.sf(quoted["range"])))
    assert quoted["cauchy_tails"] == pytest.approx(figures.student()["Student: the same chance"])


def test_a_wider_bell_is_lower_and_its_shaded_area_stays():
    drawings = [figures.normal(mean=mean, variance=v) for mean, v in ((-3, 0.2), (0, 1), (2, 5))]
    assert (np.diff([drawing["Height of the peak"] for drawing in drawings]) < 0).all()
    areas = [drawing["Shaded area"] for drawing in drawings]
    assert areas == pytest.approx([figures.numbers()["within_one"]] * 3, abs=1e-4)


def test_student_tends_to_normal_but_keeps_the_heavier_tail():
    drawings = [figures.student(freedom=freedom) for freedom in (1, 3, 10, 30, 100)]
    assert (np.diff([drawing[GAP] for drawing in drawings]) < 0).all()
    assert drawings[-1][GAP] < 0.002
    for drawing in drawings:
        assert (
            drawing["Student: the same chance"] > drawing["Normal: chance of falling off the chart"]
        )


def test_only_the_normal_variance_settles_in_every_sample_on_offer():
    for sample in range(1, 51):
        normal, cauchy = (
            chart["data"][0]["y"] for chart in figures.draws(sample=sample).charts.values()
        )
        assert normal[-1] == pytest.approx(1, abs=0.12)
        assert cauchy[-1] > 50


def test_the_normal_curve_all_but_forgets_the_farthest_group():
    traces = figures.dropped().charts["Height on each curve"]["data"]
    normal, cauchy = (trace["y"] for trace in traces if trace["mode"] == "markers")
    own, farthest = slice(0, 3), slice(7, 11)
    assert (np.argsort(normal) == np.argsort(cauchy)).all()
    assert normal[own].sum() > 0.89 * normal.sum()
    assert normal[farthest].max() < 0.003
    assert cauchy.min() > 0.05
