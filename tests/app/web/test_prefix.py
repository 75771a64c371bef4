"""Under a prefix, the site answers whether or not the proxy strips it."""

import pytest
from click.testing import CliRunner
from flask import Flask, request

from tsne_playground.app.cli import main
from tsne_playground.app.web.prefix import (
    PrefixError,
    read_prefix,
    serve_under,
    site_path,
    site_url,
)


def small_site(prefix):
    server = Flask(__name__, static_folder=None)

    @server.get("/")
    @server.get("/lessons/<slug>")
    def page(**_):
        return [request.path, site_url("/compare"), site_path(request.args.get("shown", ""))]

    serve_under(server, read_prefix(prefix))
    return server.test_client()


@pytest.mark.parametrize(
    ("typed", "prefix"),
    [
        ("/", ""),
        ("tsne", "/tsne"),
        ("/less", "/less"),
        ("/user/ana%40uni.br/proxy/8050/", "/user/ana@uni.br/proxy/8050"),
        ('/user/joão "s"', "/user/jo%C3%A3o%20%22s%22"),
    ],
)
def test_both_kinds_of_proxy_reach_the_same_page(typed, prefix):
    client = small_site(typed)
    for kept in (prefix, ""):
        answer = client.get(f"{kept}/lessons/a", query_string={"shown": f"{kept}/lessons/a/"})
        assert answer.json == ["/lessons/a", f"{prefix}/compare", "/lessons/a"]
    assert client.get(prefix or "/").json[0] == "/"


def test_a_prefix_that_the_site_uses_is_refused():
    with pytest.raises(PrefixError, match="itself uses /lessons"):
        small_site("/lessons")


@pytest.mark.parametrize("typed", ["https://uni.example/tsne", "/a/../b", "/tsne?x=1"])
def test_the_command_refuses_what_is_no_path(typed, tmp_path):
    environment = {"TSNE_PLAYGROUND_CACHE": str(tmp_path)}
    result = CliRunner().invoke(main, ["--no-browser", "--prefix", typed], env=environment)
    assert result.exit_code == 2
    assert "Write it as /tsne" in result.output
