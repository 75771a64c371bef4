"""Only names that are known to be ours are answered, wherever the server listens."""

import socket

import pytest
from flask import Flask

from tsne_playground.app.web.security import check_host_and_origin


@pytest.fixture(params=["127.0.0.1", "0.0.0.0"])
def answer(request, monkeypatch):
    monkeypatch.setattr(socket, "gethostname", lambda: "Laptop.campus.example")
    server = Flask(__name__)
    server.get("/")(lambda: "ok")
    check_host_and_origin(server, request.param, ["Class.example", "https://aula.example:8443/"])

    def get(host, origin=None):
        headers = {"Host": host} | ({"Origin": origin} if origin else {})
        return server.test_client().get("/", headers=headers)

    return get


@pytest.mark.parametrize(
    "host",
    [
        *("localhost:8050", "127.0.0.1", "[::1]:8050", "192.0.2.7:8050"),
        *("laptop:8050", "laptop.local", "laptop.campus.example."),
        *("class.example", "class.example:8050", "aula.example"),
    ],
)
def test_our_own_names_are_answered(answer, host):
    assert answer(host, f"http://{host}").text == "ok"


@pytest.mark.parametrize("name", ["rebound.example", "localhost.example", "a.class.example"])
def test_another_name_is_told_what_to_pass(answer, name):
    refusal = answer(f"{name}:8050")
    assert (refusal.status_code, refusal.mimetype) == (403, "text/plain")
    assert refusal.text.endswith(f"--allow-host {name}")


@pytest.mark.parametrize(
    ("host", "origin", "status"),
    [
        ("class.example", "https://class.example:8443", 200),  # nginx with $host
        ("127.0.0.1:8050", "https://class.example", 200),  # nginx's default
        ("class.example:8050", "http://class.example:9000", 403),
        ("localhost:8050", "http://localhost:9000", 403),
        ("localhost", "http://localhost:9000", 403),
        ("class.example", "https://other.example", 403),
        ("localhost:8050", "null", 403),
        ("", None, 403),
    ],
)
def test_another_origin_is_ours_only_behind_a_proxy_that_was_named(answer, host, origin, status):
    assert answer(host or "[", origin).status_code == status
