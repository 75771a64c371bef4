import io
import re
from xml.etree import ElementTree

import numpy as np
import pytest
from numpy.testing import assert_allclose
from PIL import Image, ImageColor
from playwright.sync_api import expect

from tests.app.uploading import coordinates_in, rows_of
from tests.browser.driver import shown, wait_for
from tests.data import fruit
from tsne_playground.app.ui.theme import CLASS_COLOURS
from tsne_playground.data import load
from tsne_playground.engine import embed

IRIS = "/?dataset=iris&points=30&iterations=20&perplexity=5"


def exporting(page):
    wait_for(page, "paused", "done")
    page.locator(".control").first.wait_for()
    page.get_by_role("button", name="Export").click()
    return page


def download(page, name, stem=""):
    with page.expect_download() as coming:
        page.locator(f'dialog.export [name="{name}"]').click()
    assert coming.value.suggested_filename.endswith(name)
    assert coming.value.suggested_filename.startswith(stem)
    return coming.value.path().read_bytes()


def drawn(svg):
    """Where an SVG has its points, and all its words."""
    root = ElementTree.fromstring(svg)
    marks = root.find(".//*[@id='points']")
    places = [re.findall(r"-?[\d.]+", mark.get("transform"))[:2] for mark in marks]
    return np.array(places, float), " ".join(root.itertext())


def iris_at(iteration):
    return embed(load("iris", points=30), perplexity=5, iterations=iteration)


def test_the_tables_are_of_the_frame_on_show(visit):
    page = exporting(visit(f"{IRIS}&frame=12&class=1"))
    assert_allclose(coordinates_in(download(page, "map.csv")), iris_at(12).coordinates, rtol=1e-6)
    assert [row[0] for row in rows_of(download(page, "selection.csv"))[1:]] == ["versicolor"] * 10
    P, Q = (
        np.array([row[1:] for row in rows_of(download(page, name))[1:]], float)
        for name in ("p.csv", "q.csv")
    )
    assert np.sum(P[P > 0] * np.log(P[P > 0] / Q[P > 0])) == pytest.approx(shown(page)[1], rel=1e-4)
    history = rows_of(download(page, "cost.csv"))
    assert (len(history), float(history[13][1])) == (22, iris_at(12).cost)

    page.get_by_role("button", name="Use the last frame").click()
    expect(page.locator("dialog.export")).to_contain_text("iteration 20 of 20")
    expect(page.get_by_label("Command")).to_have_value(re.compile("embed iris --points 30"))
    page.get_by_role("button", name="Python").click()
    exec(page.get_by_label("Python").input_value(), names := {})
    assert names["result"].cost == shown(page)[1]


def test_the_pictures_show_the_map_with_its_legend_and_caption(visit):
    page = exporting(visit(f"{IRIS}&frame=12"))
    places, words = drawn(svg := download(page, "map.svg"))
    ours, theirs = (Y - Y.mean(axis=0) for Y in (iris_at(12).coordinates * (1, -1), places))
    assert_allclose(ours * theirs.std() / ours.std(), theirs, atol=0.05)
    for part in ("Species", "virginica", "iteration 12 of 20", "Perplexity: 5;"):
        assert part in words
    assert "Approximate" not in words

    picture = Image.open(io.BytesIO(download(page, "map.png"))).convert("RGB")
    areas = {colour: area for area, colour in picture.getcolors(2**20)}
    assert picture.width > 1500
    assert picture.width == round(3 * float(ElementTree.fromstring(svg).get("width")))
    assert all(areas[ImageColor.getrgb(colour)] > 2000 for colour in CLASS_COLOURS[:3])

    assert Image.open(io.BytesIO(download(page, "run.gif"))).n_frames == 21
    expect(wait_for(page, "paused")).to_have_attribute("data-iteration", "12")


def test_the_caption_tells_of_an_approximate_search(visit):
    page = exporting(visit(f"{IRIS}&frame=2&repulsion=mesh&search=approximate"))
    assert "Approximate neighbours: 100% found." in drawn(download(page, "map.svg"))[1]


def test_a_figure_takes_a_size_a_title_and_a_transparent_background(visit):
    title = "<b>Two</b> & batches"
    link = "dataset=batches&points=40&iterations=20&perplexity=5&shuffle=on"
    page = exporting(visit(f"/?{link}&frame=20&colour=column:Batch"))
    page.get_by_label("Title").fill(title)
    page.get_by_label("Transparent background").check()
    page.get_by_label("Settings in the caption").uncheck()
    page.get_by_label("Width", exact=True).fill("50000")
    expect(page.locator(".export-remark")).to_contain_text("from 200 to 4,096")
    page.get_by_label("Width", exact=True).fill("500")
    page.get_by_label("Height", exact=True).fill("1201")

    picture = Image.open(io.BytesIO(download(page, "map.png", "shuffled-simulated-cells")))
    assert (picture.size, picture.getpixel((0, 0))[3]) == ((500, 1201), 0)
    svg = download(page, "map.svg")
    places, words = drawn(svg)
    assert all(part in words for part in (title, "Shuffled: Simulated cells", "Batch 2"))
    assert "Perplexity" not in words
    cells = load("batches", points=40, shuffle=True)
    Y = embed(cells, perplexity=5, iterations=20).coordinates * (1, -1)
    ours, theirs = (points - points.mean(axis=0) for points in (Y, places))
    assert_allclose(ours * theirs.std() / ours.std(), theirs, atol=0.05)
    root = ElementTree.fromstring(svg)
    assert (root.get("width"), root.get("height")) == ("500", "1201")
    width = float(root.get("viewBox").split()[2])
    assert 0.8 * width < np.ptp(places[:, 0]) < width


@pytest.mark.parametrize(
    ("view", "part"),
    [("dims=1", "iteration 0"), ("dims=3&colour=2&trails=on&point=3", "Petal length")],
)
def test_other_views_are_drawn_too(visit, view, part):
    page = exporting(visit(f"{IRIS}&frame=12&{view}"))
    if "colour" in view:
        expect(page.locator(".legend")).to_contain_text(part)
        expect(page.locator(".inspector")).to_have_attribute("data-point", "3")
    svg = download(page, "map.svg")
    places, words = drawn(svg)
    assert len(places) == 30 and part in words
    assert b"<image" not in svg  # paths, trails and arrows are all vectors
    paths = ElementTree.fromstring(svg).findall(".//{*}path[@stroke][@opacity]")
    assert sum(path.get("d").count("M") for path in paths) == 30  # a path or a trail for each point


def test_markup_in_a_file_stays_text_in_its_figure(visit):
    label = "<script>alert(1)</script> & \x01"
    table = fruit.text_of().replace("maçã", label).encode()
    page = visit("/?dataset=sixteen-points&iterations=0")
    wait_for(page, "done")
    file = {"name": "<i>.csv", "mimeType": "", "buffer": table}
    page.locator("dialog.uploads [type=file]").set_input_files(file)
    expect(page.locator(".legend")).to_contain_text("<script>")
    words = drawn(download(exporting(page), "map.svg"))[1]
    assert label[:-2] in words and "t-SNE of <i>.csv" in words
    assert "Scaling: Standardised" in words  # chosen for the table, and folded away on the page
