"""Markers are planted where only an upload's owner may look, and hunted in what others get."""

import io
import json
import re
import zipfile
from contextlib import suppress
from itertools import product

import numpy as np
import pytest
from openpyxl import Workbook

from tests.app.uploading import ask, mapped, send
from tests.app.viewers import watch
from tests.data import fruit
from tsne_playground.app.features.uploads import store, tables
from tsne_playground.app.features.uploads.owner import COOKIE
from tsne_playground.app.runs.cache import evict_everywhere

pytestmark = pytest.mark.usefixtures("folder")

MARKER = "zqxjvk"
"""Too long to turn up by chance in a page's base64."""
IGNORED = {"zqxjvk chosen": "ignored"}
POSITIONS = np.random.default_rng(0).normal(size=(12, 2)).astype("<f4").tobytes()


def marked_workbook():
    book = Workbook()
    book.active.append([*fruit.TABLE[0], "zqxjvk hidden", "zqxjvk chosen", "zqxjvk constant"])
    for number, row in enumerate(fruit.ROWS):
        book.active.append([*row, f"zqxjvk-{number}@example.org", f"zqxjvk {number % 2}", "zqxjvk"])
    book.active.column_dimensions["F"].hidden = True
    book.create_sheet("zqxjvk sheet").append(["zqxjvk cell"])
    book.save(content := io.BytesIO())
    return content.getvalue()


def readable(answer):
    with suppress(zipfile.BadZipFile), zipfile.ZipFile(io.BytesIO(answer.data)) as archive:
        return str([archive.read(name) for name in archive.namelist()])
    return str(answer.headers) + str(answer.data)


def every_answer(site, client, upload, dataset):
    """What each route of the site, today's or a later one, says about a link."""
    link = f"dataset={dataset}&iterations=5"
    query = {"link": link, "dataset": dataset, "index": 0, "places": "5,6,7"}
    bodies = [POSITIONS, json.dumps({"url": f"http://localhost/?{link}", "link": link}), "{}"]
    parts = {"identifier": [upload], "kind": ["csv", "xlsx"], "part": ["original", "metadata"]}
    parts |= {"name": ["p", "q", dataset]}
    for rule in site.url_map.iter_rules():
        if not rule.arguments <= parts.keys() or rule.rule.startswith("/_"):
            continue
        for values in product(*(parts[name] for name in rule.arguments)):
            path = re.sub(r"<(?:[^>]*:)?(\w+)>", r"{\1}", rule.rule)
            path = path.format_map(dict(zip(rule.arguments, values, strict=True)))
            for method, body in product(rule.methods & {"GET", "POST"}, bodies):
                answer = client.open(path, method=method, query_string=query, data=body)
                yield path, answer.status_code, readable(answer)


def test_nothing_ignored_or_hidden_reaches_a_stranger_by_any_route(site, client, hub):
    upload, dataset = mapped(client, marked_workbook(), "book.xlsx", roles=IGNORED)
    owners = {
        path for path, _, text in every_answer(site, client, upload, dataset) if MARKER in text
    }
    assert {"/export/map.csv", "/export/map.xlsx", "/export/code", "/uploads/columns"} <= owners

    answers = list(every_answer(site, site.test_client(), upload, dataset))
    assert [path for path, _, text in answers if MARKER in text] == []
    assert {path for path, status, _ in answers if status == 200} >= {
        *("/export/map.csv", "/export/map.xlsx", "/export/p.csv", "/export/code", "/share"),
        *("/inspect/form", "/inspect/point", "/scores", "/grid", "/uploads/columns"),
    }
    scene = watch(hub, f"dataset={dataset}&iterations=5").scene
    assert scene["data"]["points"] == 12 and MARKER not in str(scene)


def test_an_error_that_names_other_sheets_is_withheld(site, client):
    upload, dataset = mapped(client, marked_workbook(), "book.xlsx", roles=IGNORED)
    store.find_upload(upload).original.write_bytes(fruit.xlsx({"zqxjvk sheet": fruit.TABLE}))
    evict_everywhere(upload)
    tables._LATEST.clear()
    answers = [text for _, _, text in every_answer(site, site.test_client(), upload, dataset)]
    assert "can no longer be mapped" in str(answers) and MARKER not in str(answers)
    assert MARKER in ask(client, upload, "preview", sheet="Sheet").text


def test_the_cookie_covers_the_site_under_its_prefix(client):
    client.get("/uploads", base_url="http://localhost/tsne")
    assert client.get_cookie(COOKIE, path="/tsne").http_only
    assert client.get_cookie(COOKIE) is None


def test_following_a_link_from_another_site_never_replaces_the_secret(site):
    assert "Set-Cookie" in send(site.test_client()).headers
    followed = site.test_client().get("/uploads", headers={"Accept": "text/html,*/*"})
    assert "Set-Cookie" not in followed.headers
