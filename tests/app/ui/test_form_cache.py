"""The controls of a link are worked out once, and kept no longer than their data."""

from tests.app.uploading import mapped
from tsne_playground.app.ui.player import form_cache


def ask(client, link, **more):
    return client.get("/inspect/form", query_string={"link": link, **more})


def test_a_form_is_made_once_in_each_language(client, monkeypatch):
    made, form = [], form_cache.form
    monkeypatch.setattr(form_cache, "form", lambda link: made.append(link) or form(link))
    link = "dataset=iris&perplexity=13.37"
    first, translated, again = (ask(client, link, lang=lang) for lang in ("en", "pt-BR", "en"))
    assert (again.data, again.headers) == (first.data, first.headers)
    assert b"Perplexidade" in translated.data and made == [link] * 2


def test_nothing_of_a_deleted_upload_is_kept(client):
    upload, dataset = mapped(client)
    assert b"fruit" in ask(client, f"dataset={dataset}").data
    assert upload in str([*form_cache._FORMS._values])
    client.delete(f"/uploads/{upload}")
    assert b"fruit" not in ask(client, f"dataset={dataset}").data
    assert upload not in str([*form_cache._FORMS._values])
