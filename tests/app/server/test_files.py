"""A page's code comes in few compressed files, which a browser keeps until they change."""

import gzip
import re

from tsne_playground.app.web import bundles
from tsne_playground.app.web.static import KeptFile

GZIP = {"Accept-Encoding": "gzip, deflate"}


def test_every_script_and_style_is_compressed_and_kept(client):
    paths = re.findall(r'"(/[^"]+\.(?:js|css))"', client.get("/").text)
    assert 3 < len(paths) < 15
    for path in paths:
        answer = client.get(path, headers=GZIP)
        assert gzip.decompress(answer.data) == client.get(path).data
        assert answer.cache_control.max_age >= 365 * 24 * 3600
        assert "Accept-Encoding" in answer.vary


def test_other_answers_are_compressed(client):
    for path in ("/", "/messages.json?lang=pt-BR", "/inspect/form"):
        assert client.get(path, headers=GZIP).content_encoding == "gzip"


def test_a_changed_file_has_another_name_and_the_old_name_is_not_kept(client):
    assert KeptFile("styles", ".css", b"a").path != KeptFile("styles", ".css", b"b").path
    stale = client.get(KeptFile("styles", ".css", b"a").path)
    assert (stale.status_code, stale.cache_control.max_age) == (200, None)


def test_a_script_holds_what_its_entry_imports_and_no_more():
    script = bundles.script("js/run/run.js")
    held = re.findall(r'"(js/[\w/-]+\.js)": ', script)
    assert held == ["js/lib/latest.js", "js/lib/live.js", "js/run/run.js"]
    assert r"from \"js/lib/live.js\"" in script
