"""A smoke test in a second engine."""

from tests.browser.platforms.firefox import firefox
from tests.browser.probes import engine_at

LINK = "dataset=iris&iterations=60"
ENTER = "\ue007"
IS_DRAWN = """[...document.querySelectorAll(":is(.map, .matrix) canvas.surface")].slice(0, 3)
    .map((canvas) => canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height))
    .filter(({ data }) => data.some(Boolean)).length === 3"""


def test_the_playground_and_a_lesson_work_in_firefox(server, tmp_path):
    with firefox(tmp_path) as window:
        window.send("Navigate", url=f"{server.url}/?{LINK}")
        cost = window.until("document.querySelector('.player[data-state=done]')?.dataset.cost")
        assert float(cost) == engine_at(LINK, 60).frame().cost
        assert window.until(IS_DRAWN) is True
        window.find(".cost-curve .main-svg")
        window.click("[aria-label='Find a point']")
        window.type(".menu:not([hidden]) input", f"17{ENTER}")
        window.until("location.search.includes('point=')")

        window.send("Navigate", url=f"{server.url}/lessons/divergence?lang=pt-BR")
        window.until("[...document.fonts].some((font) => font.status === 'loaded')")
        is_stacked = """[...document.querySelectorAll(".equation mfrac")]
            .map(({ children }) => [...children].map((part) => part.getBoundingClientRect()))
            .filter(([above, below]) => above.width && above.bottom <= below.top).length"""
        assert window.until(is_stacked) >= 1
        window.until("!document.querySelector('[data-role=figure]').scrollIntoView()")
        window.find("[data-role=figure][data-state=ready]")
        assert window.errors() == []
