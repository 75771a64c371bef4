import threading
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest
from sklearn.manifold import trustworthiness

from tests.app.viewers import unpack
from tsne_playground.app.features.scores.routes import Scorer
from tsne_playground.app.jobs.scheduler import Scheduler, Turn
from tsne_playground.app.runs.limiter import BusyError
from tsne_playground.app.runs.spec import read_link


def ask(client, link, coordinates):
    body = coordinates.astype("<f4").tobytes()
    response = client.post("/scores", query_string={"link": link}, data=body)
    return response.status_code, response.json or unpack(response.data)


def scattered(count, seed=0):
    return np.random.default_rng(seed).standard_normal((count, 2))


@pytest.mark.parametrize("metric", ["euclidean", "cosine"])
def test_a_posted_map_is_scored_against_the_links_distances(client, metric):
    link = f"dataset=wine&metric={metric}"
    X = read_link(link).points.X
    coordinates = X[:, :2] + 0.1 * scattered(len(X))
    _, report = ask(client, link, coordinates)
    expected = trustworthiness(X, coordinates, n_neighbors=10, metric=metric)
    assert report["values"]["trustworthiness"] == pytest.approx(expected, abs=1e-4)
    assert report["sampled"] == ["shepard"]


def test_the_charts_of_a_perfect_map_lie_on_their_ideals(client):
    link = "dataset=moons&points=50"
    _, report = ask(client, link, 3 * read_link(link).points.X)
    dots, guide = report["figures"]["shepard"]["data"]
    assert len(dots["x"]) == 50 * 49 // 2
    for trace in (dots, guide):
        assert trace["y"] == pytest.approx(3 * np.array(trace["x"]), abs=1e-4)
    curve, chance = report["figures"]["kept"]["data"]
    assert set(curve["y"]) == {1}
    assert chance["y"] == pytest.approx(np.array(chance["x"]) / 49)


def test_large_data_is_marked_as_sampled(client):
    _, report = ask(client, "dataset=moons&points=2100", scattered(2100))
    assert set(report["sampled"]) == {*report["values"], *report["figures"]}
    assert "Scored on a sample of 2,000 points" in " ".join(report["notes"])


def test_a_map_in_one_spot_is_scored(client):
    status, report = ask(client, "dataset=iris", np.zeros((150, 2)))
    assert (status, report["values"]["rank_correlation"]) == (200, None)


@pytest.mark.parametrize("coordinates", [scattered(149), np.full((150, 2), np.nan)])
def test_what_is_not_a_map_of_the_data_is_refused(client, coordinates):
    status, answer = ask(client, "dataset=iris", coordinates)
    assert (status, answer["message"]) == (400, "These coordinates are not a map of this data.")


def test_scoring_waits_for_a_core_and_nothing_queues_behind_it():
    spec, scheduler, asked = read_link("dataset=iris"), Scheduler(1), threading.Event()

    def new_turn():
        asked.set()
        return Turn(scheduler)

    scorer = Scorer(new_turn, max_at_once=1)
    known = scorer.score(spec, scattered(150))
    asked.clear()
    with ThreadPoolExecutor(1) as pool:
        with Turn(scheduler):  # a run holds the only core
            waiting = pool.submit(scorer.score, spec, scattered(150, seed=1))
            assert asked.wait(30)
            with pytest.raises(BusyError):
                scorer.score(spec, scattered(150, seed=2))
            assert scorer.score(spec, scattered(150)) is known
            assert not waiting.done()
        assert waiting.result().points == 150
    assert scorer.score(spec, scattered(150, seed=2)).points == 150
