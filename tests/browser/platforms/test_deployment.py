"""Two copies that share a data folder, under a prefix, behind the nginx.conf that we ship."""

import http.client
import json
import re
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing, contextmanager
from types import SimpleNamespace
from wsgiref.simple_server import make_server

import pytest
from playwright.sync_api import expect

from benchmarks.followers import Follower
from tests.browser.driver import role, run_to_end, type_into, wait_for
from tests.browser.platforms.nginx import nginx
from tests.data import fruit
from tests.servers import Server
from tsne_playground.data import load
from tsne_playground.data.readers.limits import MAX_BYTES
from tsne_playground.engine import embed

PREFIX = "/user/ana@uni.br/proxy/8050"


@pytest.fixture
def department(tmp_path):
    copies = [Server(tmp_path, "--prefix", f"{PREFIX}/") for _ in range(2)]
    with ExitStack() as stack:
        port, secure = stack.enter_context(nginx(tmp_path / "nginx", copies))
        with ThreadPoolExecutor() as pool:
            list(pool.map(stack.enter_context, copies))
        # As `url`, it makes `visit` fail on any request that leaves the prefix.
        yield SimpleNamespace(copies=copies, port=port, url=f"https://127.0.0.1:{secure}{PREFIX}/")
    assert not any("Traceback" in copy.log.read_text() for copy in copies)


def ask(port, path, method="GET", **headers):
    with closing(http.client.HTTPConnection("127.0.0.1", port, timeout=30)) as connection:
        connection.request(method, path, headers=headers)
        answer = connection.getresponse()
        return SimpleNamespace(status=answer.status, headers=answer.headers, body=answer.read())


def test_a_department(department, visit, tmp_path):
    """One test, since the copies take a while to start and one of them is killed."""
    check_limits(department.port)
    page = visit("lessons/perplexity", at=department, tolerant=True, ignore_https_errors=True)
    failures = []
    page.on("pageerror", lambda error: failures.append(error.stack))
    page.on("response", lambda answer: answer.status >= 400 and failures.append(answer.url))
    read_a_lesson(page)
    table = tmp_path / "fruit.csv"
    table.write_text(fruit.text_of(), encoding="utf-8")
    dataset = upload_export_and_share(page, table, department.url)
    assert failures == []
    follow_from_each_copy(page.context.new_page(), department)

    for copy in department.copies:  # with no prefix, as from a proxy that strips it
        assert ask(copy.port, f"/export/code?link=dataset%3D{dataset}").status == 200
    kill_its_copy_in_mid_run(page, department.copies)
    assert run_to_end(page) == embed(load(table), iterations=900).cost


def check_limits(port):
    """nginx lets the longest link through, and leaves it to a copy to refuse a file."""
    link = f"{PREFIX}/healthz?changes={'1' * 400_000}"
    assert ask(port, link, Referer=link).status == 200
    refusal = ask(port, f"{PREFIX}/uploads", "POST", **{"Content-Length": str(2 * MAX_BYTES)})
    assert refusal.status == 413
    assert "250 MB" in json.loads(refusal.body)["message"]


def expect_links_within_the_prefix(page):
    hrefs = page.locator("a[href^='/']").evaluate_all("(all) => all.map((a) => a.pathname)")
    assert len(hrefs) > 4
    assert [
        href for href in hrefs if not re.fullmatch(f"{PREFIX}/(compare|lessons.*)?", href)
    ] == []


def read_a_lesson(page):
    page.locator("[data-role=figure]").first.scroll_into_view_if_needed()
    page.locator("[data-role=figure][data-state=ready]").first.wait_for()
    page.wait_for_function("() => [...document.fonts].some((font) => font.status === 'loaded')")
    expect_links_within_the_prefix(page)
    page.get_by_role("link", name="Playground", exact=True).click()
    wait_for(page, "playing")
    expect(page.locator("nav [aria-current=page]")).to_have_text("Playground")
    expect_links_within_the_prefix(page)
    page.locator(".dataset > button").click()
    page.locator("dialog.gallery img[src*=thumbnails]").first.evaluate("(image) => image.decode()")
    page.keyboard.press("Escape")


def upload_export_and_share(page, table, url):
    """Returns the upload's name in a link."""
    page.get_by_role("button", name="Your data").click()
    with page.expect_file_chooser() as picker:
        page.get_by_role("button", name="Choose a file").click()
    picker.value.set_files(table)
    expect(page.locator(".map canvas").first).to_have_attribute("aria-label", re.compile("fruit"))
    type_into(page, "iterations", 0)
    expect(page).to_have_url(re.compile("iterations=0"))
    wait_for(page, "done")
    paths = {cookie["name"]: cookie["path"] for cookie in page.context.cookies()}
    assert paths["tsne-playground-owner"] == PREFIX

    page.get_by_role("button", name="Export").click()
    with page.expect_download() as coming:
        page.locator('dialog.export [name="map.csv"]').click()
    assert "maçã" in coming.value.path().read_text(encoding="utf-8")
    page.keyboard.press("Escape")
    page.get_by_role("button", name="Share", exact=True).click()
    expect(page.locator("dialog.share .caution")).to_be_visible()
    link = page.locator("dialog.share textarea").input_value()
    assert link.startswith(f"{url}?")
    page.keyboard.press("Escape")
    return re.search(r"upload-[\w-]+", link)[0]


def follow_from_each_copy(page, department):
    """The leader is behind nginx, and one follower waits there too."""
    page.goto("class")
    role(page, "start-room").click()
    code = role(page, "room-code").inner_text()
    expect(page.locator(".invitation")).to_contain_text(f"{PREFIX}/join")
    with ExitStack() as stack:
        ports = [department.port, *(copy.port for copy in department.copies)]
        followers = [stack.enter_context(closing(Follower(port))) for port in ports]
        for follower in followers:
            follower.join(code)
            follower.listen()
        page.goto("lessons")
        assert [follower.hear()["view"]["path"] for follower in followers] == ["/lessons"] * 3
    page.close()


def kill_its_copy_in_mid_run(page, copies):
    """Its next fetch is held until then, so the rest of the run has to come from the other copy."""
    held, later_frames = [], re.compile(r"/runs/(?!frame|.*scene)")
    page.route(later_frames, lambda route: held.append(route), times=1)
    with page.expect_request(later_frames) as fetch:
        type_into(page, "iterations", 900)
    wait_for(page, "playing")
    run = re.search(r"/runs/.*?\?", fetch.value.url)[0] + "until=0"
    (own,) = (copy for copy in copies if b"unknown" not in ask(copy.port, run).body[:40])
    own.process.kill()
    own.process.wait()
    held[0].continue_()


@contextmanager
def named_copy():
    """A stand-in whose every page is its own port."""

    def page(environ, start_response):
        start_response("200 OK", [("Content-Type", "text/html")])
        return [environ["SERVER_PORT"].encode()]

    with make_server("127.0.0.1", 0, page) as server:
        threading.Thread(target=server.serve_forever, args=(0.02,), daemon=True).start()
        yield SimpleNamespace(port=server.server_port)
        server.shutdown()


def test_a_class_behind_one_address_is_spread_and_each_browser_stays(tmp_path):
    with (
        named_copy() as one,
        named_copy() as other,
        nginx(tmp_path / "nginx", [one, other]) as (port, _),
    ):
        cookies = [ask(port, "/").headers["Set-Cookie"].partition(";")[0] for _ in range(40)]
        reached = [{ask(port, "/", Cookie=cookie).body for _ in range(4)} for cookie in cookies]
        assert {len(copies) for copies in reached} == {1}
        assert len(set().union(*reached)) == 2
        assert "Set-Cookie" not in ask(port, "/", Cookie=cookies[0]).headers
        assert len({ask(port, "/").body for _ in range(20)}) == 1  # one that refuses cookies
