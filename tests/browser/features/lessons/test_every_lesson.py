import re

import pytest

from tests.browser.driver import DESKTOP, PHONE
from tests.browser.features.lessons.course import RAW_TEX, figure, wait_for_equations
from tsne_playground.app.features.lessons.library import lesson, slugs

# Every lesson is seen once, and the two ways of seeing take turns.
WAYS = [("en", "light", DESKTOP), ("pt-BR", "dark", PHONE)]


@pytest.mark.parametrize(("turn", "slug"), list(enumerate(slugs())))
def test_a_lesson_shows_every_figure_and_equation(visit, turn, slug):
    language, theme, screen = WAYS[turn % len(WAYS)]
    page = visit(f"/lessons/{slug}?lang={language}&theme={theme}", **screen)
    wait_for_equations(page)
    assert page.locator("h1").inner_text() == lesson(slug, language).title
    for name in [screen.figure for screen in lesson(slug, language).screens() if screen.figure]:
        shown = figure(page, name)
        assert shown.locator(".main-svg, canvas").first.is_visible()
        assert shown.locator(".reset").is_visible()
    fetched = page.evaluate("performance.getEntriesByType('resource').map(({ name }) => name)")
    assert [name for name in fetched if re.search("mathjax|markdown|maths-rare", name)] == []
    assert page.evaluate("[...document.fonts].some(({ status }) => status === 'loaded')")
    assert page.evaluate(f"document.body.innerText.match({RAW_TEX})") is None
    assert page.evaluate("document.documentElement.scrollWidth") <= screen["viewport"]["width"]
