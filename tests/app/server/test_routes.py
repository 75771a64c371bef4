"""The site's routes answer or refuse, and never fail."""

import json
import threading
from urllib.parse import quote

import numpy as np
import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from tests.app.any_link import LINKS
from tests.app.viewers import unpack
from tsne_playground.app.jobs.manager import ThreadManager
from tsne_playground.app.runs.replay import run_to
from tsne_playground.app.runs.spec import read_link
from tsne_playground.data.catalogue import catalogue
from tsne_playground.engine.methods import start


def test_a_point_is_described_under_the_settings_in_force(client):
    link = "dataset=wine&changes=100:perplexity:5"
    for iteration, perplexity in ((99, 30), (100, 5)):
        asked = {"link": link, "index": 7, "iteration": iteration}
        point = unpack(client.get("/inspect/point", query_string=asked).data)
        assert point["perplexity"] == pytest.approx(perplexity, rel=1e-3)

    X = read_link(link).dataset.X
    weights = np.delete(np.exp(-((X - X[7]) ** 2).sum(axis=1) / (2 * point["sigma"][0] ** 2)), 7)
    p = weights / weights.sum()
    assert np.exp(-(p * np.log(p + 1e-300)).sum()) == pytest.approx(5, rel=1e-3)
    strongest = read_link(link).dataset.feature_names[np.abs(X[7]).argmax()]
    assert point["features"][0]["name"] == str(strongest)


def test_shares_of_the_cost_are_the_rows_of_kl(client):
    spec = read_link("dataset=iris")
    y = np.random.default_rng(0).normal(size=(150, 2)).astype("<f4")
    everyone = np.arange(150)
    P = start(spec.points, spec.settings).target.block(everyone, everyone).astype(float)
    w = 1 / (1 + ((y[:, None] - y) ** 2).sum(axis=2)) - np.eye(150)
    rows = (P * np.log(np.where(P > 0, P / (w / w.sum() + 1e-300), 1))).sum(axis=1)
    answer = client.post("/inspect/cost?link=dataset=iris", data=y.tobytes())
    assert np.allclose(unpack(answer.data)["values"], rows / rows.sum(), rtol=1e-3)


@settings(
    derandomize=True,
    deadline=None,
    max_examples=150,
    suppress_health_check=[HealthCheck.function_scoped_fixture],
)
@given(
    route=st.sampled_from(["form", "point", "colours", "images", "cost", "reliability"]),
    link=st.sampled_from(["", "dataset=cities", "dataset=iris&method=pca", "dims=9"]) | LINKS,
    numbers=st.dictionaries(
        st.sampled_from(["index", "every", "iteration", "lang"]),
        st.integers(-2, 30) | st.integers() | st.text(),
    ),
    body=st.binary(max_size=40),
)
def test_any_question_is_answered_or_refused(client, route, link, numbers, body):
    method = "POST" if route in ("cost", "reliability") else "GET"
    asked = {"link": link, **numbers}
    answer = client.open(f"/inspect/{route}", method=method, query_string=asked, data=body)
    assert answer.status_code in (200, 400)
    assert answer.status_code == 200 or answer.json["message"]


@pytest.mark.parametrize("path", ["/runs/x/1?since=-4", f"/runs/{quote('é')}/{10**30}?since=x"])
def test_an_unknown_request_is_said_to_be_unknown(client, path):
    assert unpack(client.get(path).data) == {"state": "unknown"}


@pytest.mark.parametrize("body", [b"", b"[]", b"{}", b'{"output": "x"}', b'{"output": 3}', b"\xff"])
def test_a_malformed_callback_is_refused(client, body):
    answer = client.post("/_dash-update-component", data=body, content_type="application/json")
    assert answer.status_code == 400


def test_every_dataset_has_a_thumbnail(client):
    for name in catalogue().keys() - {"fashion-mnist"}:
        picture = client.get(f"/thumbnails/{name}.svg").text
        assert picture.count("<circle") + picture.count("<path") >= 10
        assert "nan" not in picture


def test_the_site_checks_the_host(client):
    assert client.get("/healthz", headers={"Host": "rebound.example"}).status_code == 403


def test_a_frame_is_given_exactly_or_refused(client):
    link = "dataset=iris&iterations=90&changes=45:move:3:4_-2"
    for iteration in (45, 7):
        answer = client.get("/runs/frame", query_string={"link": link, "iteration": iteration})
        exact = run_to(read_link(link), iteration).frame().coordinates.astype(np.float32)
        assert np.array_equal(unpack(answer.data)["positions"], exact.ravel())
    for asked in ({"iteration": -1}, {"iteration": 10**30}, {"link": "dims=9"}):
        assert client.get("/runs/frame", query_string={"link": link} | asked).status_code == 400


def test_the_thread_manager_still_fits_dash():
    manager = ThreadManager()
    begun, release, threads = threading.Event(), threading.Event(), []

    def double(value):
        threads.append(threading.current_thread())
        begun.set()
        release.wait()
        return 2 * value

    job = manager.call_job_fn("key", manager.make_job_fn(double, progress=False), [21], {})
    begun.wait()
    assert manager.job_running(str(job))
    release.set()
    threads[0].join()
    assert (manager.job_running(job), manager.get_result("key", job)) == (False, 42)


ANY_JSON = st.recursive(
    st.none() | st.booleans() | st.integers() | st.text(max_size=6),
    lambda inner: (
        st.lists(inner, max_size=3)
        | st.dictionaries(
            st.sampled_from(["link", "only", "url", "values", "x"]), inner, max_size=3
        )
    ),
    max_leaves=5,
)


def called_with(callback, value):
    """The request that Dash would send if every input and state of a callback held this value."""

    def prop(identity, name):
        if identity.startswith("{"):
            identity = {
                k: "x" if isinstance(v, list) else v for k, v in json.loads(identity).items()
            }
        return {"id": identity, "property": name.split("@")[0], "value": value}

    output = callback["output"]
    names = [] if callback.get("no_output") else output.strip(".").split("...")
    outputs = [prop(*name.rsplit(".", 1)) for name in names]
    given = {
        side: [prop(each["id"], each["property"]) for each in callback[side]]
        for side in ("inputs", "state")
    }
    is_single = len(outputs) == 1 and not output.startswith("..")
    return {"output": output, "outputs": outputs[0] if is_single else outputs, **given}


@settings(
    derandomize=True,
    deadline=None,
    max_examples=40,
    suppress_health_check=[HealthCheck.function_scoped_fixture],
)
@given(ANY_JSON)
def test_no_value_makes_a_callback_fail(client, value):
    for callback in client.get("/_dash-dependencies").json:
        if not callback.get("clientside_function"):
            answer = client.post("/_dash-update-component", json=called_with(callback, value))
            assert answer.status_code in (200, 204, 400), callback["output"]


def test_an_unknown_script_is_not_found(client):
    assert client.get("/_dash-component-suites/nothing/at-all.js").status_code == 404
