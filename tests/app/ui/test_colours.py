"""The columns that a map can be coloured by, as a stranger with the link gets them."""

from urllib.parse import urlencode

import numpy as np
import pytest
from numpy.testing import assert_array_equal

from tests.app.uploading import mapped
from tests.app.viewers import unpack, watch
from tsne_playground.app.runs.spec import read_link
from tsne_playground.engine.scores import score

ROWS = [
    f"{i},{i * i % 7},{'ab'[i % 2]},{['x', '<b>y', ''][i % 3]},{i / 4 if i % 5 else ''},zqx{i}"
    for i in range(90)
]
ROLES = {"kind": "annotation", "site": "annotation", "dose": "colour", "secret": "ignored"}


@pytest.fixture
def table(client, folder):
    content = "\n".join(["1,width,kind,site,dose,secret", *ROWS]).encode()
    return mapped(client, content, "table.csv", roles=ROLES | {"1": "feature"})[1]


def colours(client, dataset, colour):
    link = urlencode({"dataset": dataset, "colour": colour})
    answer = client.get("/inspect/colours", query_string={"link": link})
    return unpack(answer.data) if answer.status_code == 200 else answer.json["message"]


def test_any_annotation_or_feature_colours_by_its_name(site, table):
    stranger = site.test_client()
    column = colours(stranger, table, "column:site")
    assert [column["classes"][label] for label in column["labels"][:3]] == ["x", "<b>y", "(blank)"]
    assert column["blank"] == column["labels"][2]
    for colour in ("column:width", "1"):
        assert_array_equal(colours(stranger, table, colour)["values"], np.arange(90) ** 2 % 7)
    assert_array_equal(colours(stranger, table, "column:1")["values"], np.arange(90))


def test_gaps_among_numbers_stay_gaps(client, hub, table):
    doses = [i / 4 if i % 5 else np.nan for i in range(90)]
    scene = watch(hub, f"dataset={table}&iterations=1").scene
    assert_array_equal(scene["data"]["shades"], doses)
    assert_array_equal(colours(client, table, scene["data"]["colour"])["values"], doses)
    assert "Points with no number to colour by are grey." in scene["notes"]


@pytest.mark.parametrize("colour", ["column:secret", "column:", "2", "-1", "²", "names", "x" * 999])
def test_what_the_data_lacks_or_ignores_gets_a_plain_message(client, table, colour):
    message = colours(client, table, colour)
    assert message.startswith("This data has nothing called") and len(message) < 200


def test_reliability_is_of_the_map_that_is_sent(client):
    spec = read_link("dataset=wine")
    for Y in (spec.points.X[:, :2].astype("<f4"), spec.points.X[:, 2:4].astype("<f4")):
        column = unpack(
            client.post("/inspect/reliability?link=dataset=wine", data=Y.tobytes()).data
        )
        kept = score(spec.points, Y, "euclidean").neighbours_kept
        assert column["values"].mean() == pytest.approx(kept, abs=0.01)
    assert column["meaning"] == "Share of 10 nearest neighbours kept"
