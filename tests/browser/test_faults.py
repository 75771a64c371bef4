"""The page gets the same run back after the server, the network or the tab has been away."""

from playwright.sync_api import expect

from tests.browser.driver import role, run_to_end, type_into, wait_for
from tests.browser.probes import engine_at
from tests.servers import Server

LINK = "dataset=iris&iterations=900"


def hold_mid_run(visit, **options):
    """A page that has its first frames, and whose next fetch hangs until it is unrouted."""
    page = visit("/?dataset=iris&iterations=0", tolerant=True, **options)
    wait_for(page, "done")
    page.route("**/runs/**", lambda route: "scene" in route.request.url and route.continue_())
    type_into(page, "iterations", 900)
    wait_for(page, "playing")
    return page


def test_the_server_restarts_mid_run(visit, tmp_path):
    with Server(tmp_path) as server:
        page = hold_mid_run(visit, at=server)
        server.process.kill()
        server.process.wait()
        page.unroute("**/runs/**")
        expect(role(page, "map")).to_contain_text("The server is not answering")
        server.start()
        assert run_to_end(page) == engine_at(LINK, 900).frame().cost


def test_the_network_drops_while_a_setting_changes(visit):
    page = visit(f"/?{LINK}", tolerant=True)
    wait_for(page, "playing")
    page.context.set_offline(True)
    type_into(page, "perplexity", 400)
    expect(role(page, "map")).to_contain_text("The server is not answering")
    page.context.set_offline(False)
    assert run_to_end(page) == engine_at(f"{LINK}&perplexity=400", 900).frame().cost
    expect(page.locator(".controls")).to_contain_text("Using 148.5")


def test_a_tab_sleeps_until_the_server_has_forgotten_it(visit):
    page = hold_mid_run(visit)
    page.wait_for_timeout(5500)  # longer than the server's patience
    page.unroute("**/runs/**")
    assert run_to_end(page) == engine_at(LINK, 900).frame().cost
