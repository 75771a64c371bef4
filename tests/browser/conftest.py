import pytest
from playwright.sync_api import expect, sync_playwright

from tests.browser.driver import DESKTOP, TIMEOUT_MILLISECONDS, launch

expect.set_options(timeout=TIMEOUT_MILLISECONDS / 3)


@pytest.fixture(scope="session")
def browser():
    with sync_playwright() as playwright:
        yield launch(playwright)


@pytest.fixture
def visit(browser, server):
    """Open a path. Any console error, or request to another host, fails the test."""
    contexts, faults = [], []

    def open_page(path, *, at=server, tolerant=False, **options):
        context = browser.new_context(base_url=at.url, **(DESKTOP | options))
        context.set_default_timeout(TIMEOUT_MILLISECONDS)
        contexts.append(context)
        page = context.new_page()
        ours = (at.url, "data:", "blob:")
        page.on("request", lambda sent: sent.url.startswith(ours) or faults.append(sent.url))
        if not tolerant:
            page.on("pageerror", lambda error: faults.append(error.stack))
            page.on("console", lambda said: said.type == "error" and faults.append(said.text))
        page.goto(path)
        return page

    yield open_page
    for context in contexts:
        context.close()
    assert faults == []
