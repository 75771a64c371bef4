import io

import numpy as np
import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st
from numpy.testing import assert_allclose, assert_array_equal
from openpyxl import load_workbook
from PIL import Image, ImageSequence
from scipy.spatial.distance import pdist, squareform

from tests.app.uploading import coordinates_in, mapped, rows_of
from tests.app.viewers import watch
from tests.data import fruit
from tsne_playground.data import load

pytestmark = pytest.mark.usefixtures("folder")


def download(client, name, link, positions, **values):
    query = {"link": link, **values}
    return client.post(f"/export/{name}.csv", query_string=query, data=positions.tobytes())


def matrix(*arguments, **values):
    return np.array([row[1:] for row in rows_of(download(*arguments, **values).data)[1:]], float)


def test_the_map_has_every_row_as_written_and_formulas_stay_text(client):
    table = fruit.with_cell(2, 1, "")
    table[1][4], table[3][0] = "=1+1", "-7.50"
    _, name = mapped(client, fruit.text_of(table))
    positions = np.random.default_rng(0).normal(size=(11, 2)).astype("<f4")
    content = download(client, "map", f"dataset={name}", positions).data
    rows = rows_of(content)
    assert (len(rows), rows[1][4], rows[3][0], rows[2][5:]) == (13, "'=1+1", "-7.50", ["", ""])
    assert_array_equal(coordinates_in(content).astype("<f4"), positions)

    chosen = download(client, "map", f"dataset={name}", positions, selection="1.9").data
    assert rows_of(chosen) == [rows[0], rows[3], rows[12]]
    book = client.post(
        "/export/map.xlsx", query_string={"link": f"dataset={name}"}, data=positions.tobytes()
    )
    assert load_workbook(io.BytesIO(book.data)).active["E2"].value == "=1+1"
    headings = rows_of(download(client, "p", f"dataset={name}", positions).data)[0]
    assert headings[:4] == ["", "1", "3", "4"]


@pytest.mark.parametrize(
    "asked",
    ["dof=0.5", "dims=3&changes=10:perplexity:4", "method=sne", "method=symmetric-sne"],
)
def test_the_exported_p_and_q_give_the_cost_on_show(client, hub, asked):
    link = f"dataset=iris&points=50&iterations=40&{asked}"
    frame = watch(hub, link).frames[30]
    P, Q = (matrix(client, name, link, frame["positions"], iteration=30) for name in "pq")
    assert P.shape == Q.shape == (50, 50)
    assert P.sum() == pytest.approx(Q.sum(), rel=1e-4)
    divergence = np.sum(P[P > 0] * np.log(P[P > 0] / Q[P > 0]))
    assert divergence == pytest.approx(frame["cost"], rel=1e-3)


@pytest.mark.parametrize("method", ["pca", "classical-mds", "mds", "sammon"])
def test_a_method_of_distances_exports_distances(client, hub, method):
    link = f"dataset=iris&points=30&iterations=5&method={method}"
    positions = watch(hub, link).frames[-1]["positions"]
    distances = squareform(pdist(load("iris", points=30).X))
    assert_allclose(matrix(client, "p", link, positions), distances, atol=1e-5)
    assert_allclose(matrix(client, "q", link, positions), squareform(pdist(positions)), atol=1e-5)


def test_umaps_map_graph_is_its_kernel_of_the_distances(client, hub):
    link = "dataset=iris&points=30&iterations=5&method=umap"
    viewer = watch(hub, link)
    positions = viewer.frames[-1]["positions"]
    kernel = viewer.scene["phases"][0]["similarity"]["parameters"]
    expected = squareform(1 / (1 + kernel["a"] * pdist(positions) ** (2 * kernel["b"])))
    assert_allclose(matrix(client, "q", link, positions), expected, rtol=1e-5)


def test_a_part_of_a_matrix_holds_the_true_values(client):
    link, positions = "dataset=cities", np.arange(54, dtype="<f4")
    for name in "pq":
        part = matrix(client, name, link, positions, selection="2.3.a")
        assert_array_equal(part, matrix(client, name, link, positions)[np.ix_(*[[2, 5, 15]] * 2)])


def test_too_large_a_matrix_is_refused(client):
    refusal = download(client, "p", "dataset=moons&points=2001", np.zeros(0))
    assert refusal.status_code == 400 and "2,000" in refusal.json["message"]


def picture(colour, size=(40, 30)):
    image = Image.new("RGB", size, "white")
    image.paste(colour, (10, 10, 20, 20))
    image.save(content := io.BytesIO(), "PNG")
    return content.getvalue()


def gif(client, pictures):
    files = [(io.BytesIO(content), "picture.png") for content in pictures]
    return client.post("/export/run.gif", data={"picture": files})


def test_a_gif_keeps_its_pictures_order_and_colours_and_rests_on_the_last(client):
    colours = [(200, 30, 30), (30, 200, 30), (30, 30, 200)]
    animation = Image.open(io.BytesIO(gif(client, map(picture, colours)).data))
    frames = [frame.convert("RGB") for frame in ImageSequence.Iterator(animation)]
    assert [frame.getpixel((15, 15)) for frame in frames] == colours
    assert {frame.getpixel((0, 0)) for frame in frames} == {(255, 255, 255)}
    assert frames[-1].info["duration"] > 10 * frames[0].info["duration"]


def test_pictures_that_make_no_gif_are_refused(client):
    red = picture("red")
    cases = [[], [b"text"], [red[:60]], [red] * 81, [red, picture("red", (30, 30))]]
    for pictures in [*cases, [picture("red", (1201, 30))]]:
        assert gif(client, pictures).status_code == 400


PARTS = ["dataset=upload-", "dims=3", "method=pca", "method=sne", "seed=x", "changes=1:dof:2", "%"]
NUMBERS = st.lists(st.floats(width=32), min_size=32, max_size=32)


@settings(
    max_examples=120,
    derandomize=True,
    deadline=None,
    suppress_health_check=[HealthCheck.function_scoped_fixture],
)
@given(
    route=st.sampled_from(["map.csv", "p.csv", "q.csv", "run.gif", "code"]),
    parts=st.lists(st.sampled_from(PARTS), max_size=2),
    values=st.dictionaries(
        st.sampled_from(["selection", "iteration"]), st.text("019z.-_ ²", max_size=20)
    ),
    body=st.binary(max_size=130) | NUMBERS.map(lambda row: np.array(row, "<f4").tobytes()),
)
def test_any_request_gets_a_file_or_a_message(client, route, parts, values, body):
    query = {"link": "&".join(["dataset=sixteen-points", *parts]), **values}
    method = "GET" if route == "code" else "POST"
    answer = client.open(f"/export/{route}", method=method, query_string=query, data=body)
    assert answer.data
    assert answer.status_code == 200 or (
        answer.status_code in (400, 404) and answer.json["message"]
    )


def test_a_table_of_shuffled_data_says_so(client):
    query = {"link": "dataset=iris&points=10&shuffle=on"}
    answer = client.post("/export/map.csv", query_string=query, data=bytes(80))
    assert [row[-1] for row in rows_of(answer.data)] == ["map_data", *["shuffled"] * 10]
