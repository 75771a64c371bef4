"""The internals of Plotly that we rely on: its script's path, its axes and its class names."""

import re
from pathlib import Path

import pytest

CHARTS_CSS = Path(__file__).parents[3] / "assets/css/lib/charts.css"
TITLED = {"title": {"text": "title"}, "showspikes": True, "range": [-1, 4]}
FIGURE = {
    "data": [
        {"x": [1], "y": [3], "mode": "markers+text", "text": ["point"], "showlegend": True},
        {"type": "bar", "x": [3], "y": [1], "text": ["bar"]},
        {"type": "heatmap", "z": [[1]], "texttemplate": "%{z}"},
    ],
    "layout": {
        **{"title": TITLED["title"], "xaxis": TITLED, "yaxis": TITLED},
        "annotations": [{"text": "note"}],
        "shapes": [{"type": "line", "label": {"text": "rule"}}],
    },
}
DRAW = """async (figure) => {
    const { axesOf, drawChart } = await import("/assets/js/lib/charts.js");
    const chart = document.body.appendChild(document.createElement("div"));
    chart.style.cssText = "position: fixed; left: 0; top: 0; width: 600px; height: 400px";
    await drawChart(chart, figure);
    Plotly.Fx.hover(chart, [{ curveNumber: 0, pointNumber: 0 }]);
    const point = chart.querySelector(".scatterlayer .point");
    const { x, y, width, height } = point.getBoundingClientRect();
    const [across, up] = axesOf(chart);
    return {
        drawn: [x + width / 2, y + height / 2],
        pixels: [across.toPixel(1), up.toPixel(3)],
        values: [across.toValue(x + width / 2), up.toValue(y + height / 2)],
    };
}"""


def test_plotly_loads_and_has_the_axes_and_classes_that_we_use(visit):
    page = visit("/nowhere")
    page.wait_for_selector("dialog.share", state="attached")  # the page's script has started
    found = page.evaluate(DRAW, FIGURE)
    assert found["pixels"] == pytest.approx(found["drawn"], abs=0.5)
    assert found["values"] == pytest.approx([1, 3], abs=0.01)

    page.locator(".hovertext").wait_for(state="attached")
    rules = re.sub(r"/\*.*?\*/", "", CHARTS_CSS.read_text(encoding="utf-8"), flags=re.DOTALL)
    classes = set(re.findall(r"(?<!&)\.([a-z][\w-]*)", rules)) - {"cost-curve"}  # which is ours
    assert len(classes) > 10
    assert [name for name in classes if not page.locator(f".{name}").count()] == []
