"""The moves that tests and benchmarks make in a lesson."""

RAW_TEX = r"/\\[a-zA-Z(\[]|\$|\{\{/"


def figure(page, name):
    """Bring a figure onto the screen, and wait until it is drawn."""
    found = page.locator(f"[data-role=figure][data-name={name}]")
    page.locator(".prose").first.wait_for(state="attached")
    found.evaluate("(figure) => figure.scrollIntoView({ block: 'center', behavior: 'instant' })")
    found.and_(page.locator("[data-state=ready]")).wait_for()
    return found


def wait_for_equations(page):
    page.locator(".prose p").first.wait_for(state="attached")
    page.evaluate("() => document.fonts.ready.then(() => {})")
