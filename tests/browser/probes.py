"""Reading what the page holds and has drawn, and what the engine says it should."""

from pathlib import Path

from tsne_playground.app.runs.replay import run_to
from tsne_playground.app.runs.spec import read_link

AXE = Path(__file__).parents[2] / "node_modules/axe-core/axe.min.js"
_PLAYER = """async (argument) => {{
    const {{ playerAround }} = await import("/assets/js/run/player.js");
    const player = playerAround(document.querySelector("[data-role=player]"));
    return ({body})(player, argument);
}}"""


def ask_player(page, function, argument=None):
    """Call a JavaScript function with the first player."""
    return page.evaluate(_PLAYER.format(body=function), argument)


def callbacks_from_now(page):
    """A list that gains the body of each new Dash callback. Polls of earlier ones are left out."""
    bodies = []

    def note(sent):
        if "_dash-update" in sent.url and "cacheKey=" not in sent.url:
            bodies.append(sent.post_data)

    page.on("request", note)
    return bodies


def engine_at(link, iteration):
    """The engine's own run of a link, at an iteration."""
    return run_to(read_link(link), iteration)


def picture(page, role):
    """A canvas's pixels, once they have stopped changing."""
    return page.locator(f"[data-role={role}] canvas.surface").evaluate(
        """async (canvas) => {
            for (let before, same = 0; ; ) {
                await new Promise(requestAnimationFrame);
                const now = canvas.toDataURL();
                same = now === before ? same + 1 : 0;
                before = now;
                if (same === 4) return now;
            }
        }"""
    )


def place_of(page, index):
    """Where on the page the map has drawn a point, once the view has settled."""
    picture(page, "map")
    return page.locator("[data-role=map] canvas.surface").evaluate(
        """async (canvas, index) => {
            const { boundsOf, Camera } = await import("/assets/js/views/map/camera.js");
            const { playerAround } = await import("/assets/js/run/player.js");
            const player = playerAround(canvas);
            const { shown, state } = player;
            const positions = player.oriented(shown.frame.positions);
            const { left, top, width, height } = canvas.getBoundingClientRect();
            const [camera, size] = [new Camera(), { width, height, unit: 1 }];
            const { dims } = shown.scene;
            camera.follow(boundsOf(positions, dims), dims, size);
            camera.aim(state.view, dims, size, 0);
            const screen = camera.project(positions, dims);
            return [left + screen[3 * index], top + screen[3 * index + 1]];
        }""",
        index,
    )


def drag(page, *places):
    page.mouse.move(*places[0])
    page.mouse.down()
    for place in places[1:]:
        page.mouse.move(*place, steps=3)
    page.mouse.up()


def touch(page, *fingers):
    """Each finger is a list of places, passed through together."""
    device = page.context.new_cdp_session(page)
    for step, places in enumerate(zip(*fingers, strict=True)):
        points = [{"x": x, "y": y, "id": finger} for finger, (x, y) in enumerate(places)]
        kind = "touchMove" if step else "touchStart"
        device.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})
    device.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})


def serious_faults(page):
    """What axe finds in the page as it is, and in the colours of its other theme."""
    page.evaluate(AXE.read_text(encoding="utf-8"))
    page.add_style_tag(content="* { transition: none !important }")
    faults = page.evaluate(
        """async () => {
            const check = (only) => axe.run({ resultTypes: ["violations"], ...only });
            const { dataset } = document.documentElement;
            const theme = dataset.bsTheme;
            const here = await check();
            dataset.bsTheme = theme === "dark" ? "light" : "dark";
            const there = await check({ runOnly: ["color-contrast", "link-in-text-block"] });
            dataset.bsTheme = theme;
            return [...here.violations, ...there.violations];
        }"""
    )
    return [
        (fault["id"], [node["html"][:120] for node in fault["nodes"][:3]])
        for fault in faults
        if fault["impact"] in ("serious", "critical")
    ]
