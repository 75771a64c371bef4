from urllib.parse import parse_qs, urlsplit
from xml.etree import ElementTree

import numpy as np
import pytest
from playwright.sync_api import expect
from scipy.linalg import orthogonal_procrustes
from sklearn.manifold import trustworthiness

from tests.app.uploading import rows_of
from tests.browser.driver import PHONE, control, role, run_to_end, type_into, wait_for
from tests.browser.features.test_export import download
from tests.browser.probes import callbacks_from_now, picture, place_of, serious_faults
from tsne_playground.app.runs.spec import read_link

SMALL = "dataset=wine&iterations=120"


def ask_players(page, function):
    return page.evaluate(
        f"""async () => {{
            const {{ playerAround }} = await import("/assets/js/run/player.js");
            const elements = [...document.querySelectorAll("[data-role=player]")];
            return elements.map(playerAround).map({function});
        }}"""
    )


def expect_titles(page, *titles):
    expect(page.locator(".cell-top > h2")).to_have_text(titles)


def expect_cells(page, cells):
    page.wait_for_url(lambda url: parse_qs(urlsplit(url).query).get("cells") == [cells])


def scored(page, count):
    expect(page.locator(".score-list:not(.outdated)")).to_have_count(count)


def test_maps_share_a_timeline_and_hold_the_turn_that_matches_the_first(visit):
    page = visit(f"/compare?{SMALL}&init=random&dims=3&cells=seed:1;seed:2;seed:3&frame=120")
    scored(page, 3)
    computed, shown = (
        np.reshape(ask_players(page, function), (3, -1, 3))
        for function in ("(p) => [...p.positions()]", "(p) => [...p.oriented(p.positions())]")
    )
    for own, drawn in zip(computed, shown, strict=True):
        turn = orthogonal_procrustes(own - own.mean(0), computed[0] - computed[0].mean(0))[0]
        np.testing.assert_allclose(drawn, own @ turn, atol=1e-3)

    turns = ask_players(page, "(p) => p.state.orientation")
    page.keyboard.press("Home")
    page.keyboard.press("Shift+ArrowRight")
    expect(page.locator("[data-role=player][data-iteration='10']")).to_have_count(3)
    assert ask_players(page, "(p) => p.state.orientation") == turns


def test_hover_legend_and_zoom_reach_every_map(visit):
    page = visit(f"/compare?{SMALL}&cells=method:pca;method:tsne&frame=120")
    scored(page, 2)
    # The probes read the page's one map, so each is singled out in its turn.
    maps = page.locator(".cell .map")
    single_out = "(maps, i) => maps.forEach((m, j) => (m.dataset.role = i === j ? 'map' : ''))"

    def second_map():
        maps.evaluate_all(single_out, 1)
        return picture(page, "map")

    pictures = [second_map()]
    maps.evaluate_all(single_out, 0)
    page.mouse.move(*place_of(page, 7))
    pictures.append(second_map())
    page.mouse.wheel(0, -200)
    page.wait_for_url("**view=*")
    pictures.append(second_map())
    page.locator(".deck .legend button").first.click()
    pictures.append(second_map())
    assert len(set(pictures)) == 4


def test_cells_are_swept_edited_added_and_removed_and_the_link_holds_them(visit):
    page = visit("/compare?dataset=iris&iterations=20&by=shuffle")
    expect_titles(page, "Original data · t-SNE", "Shuffled · t-SNE")
    page.get_by_role("button", name="Other…").click()
    page.locator(".sweep [name=setting]").select_option("exaggeration")
    page.locator(".sweep [name=value]").nth(3).fill("")
    page.locator(".sweep [name=value]").first.fill("1,5")
    page.locator(".sweep button").click()
    expect_cells(page, "exaggeration:1.5;exaggeration:4;exaggeration:12")

    page.get_by_role("button", name="Remove this map").first.click()
    expect_cells(page, "exaggeration:4;exaggeration:12")
    page.get_by_role("button", name="Add a map").click()
    type_into(page, "perplexity", 7)
    expect_cells(page, "exaggeration:4;exaggeration:12;exaggeration:12,perplexity:7")
    page.keyboard.press("Escape")

    page.locator(".dataset button").click()
    page.locator("[name=dataset][value=wine]").click()
    page.wait_for_url("**dataset=wine*")
    page.get_by_role("button", name="Settings").click()
    control(page, "dims").filter(visible=True).locator("select").select_option("1")
    page.wait_for_url("**dims=1*")
    page.reload()
    expect(page.locator(".cell-top > h2").last).to_have_text(
        "Perplexity 7 · Exaggeration 12 · t-SNE"
    )
    expect(page.locator(".cell[data-state=done]")).to_have_count(3)
    assert (
        ask_players(page, "(p) => [p.shown.scene.dims, p.shown.scene.data.points]")
        == [[1, 178]] * 3
    )


def test_a_run_is_the_same_in_a_cell_and_in_the_playground_both_ways(visit):
    page = visit("/compare?dataset=moons&points=60&iterations=50&seed=3&by=seed&frame=50")
    expect(page.locator(".cell[data-state=done]")).to_have_count(6)
    costs = ask_players(page, "(p) => p.shown.frame.cost")
    assert len(set(costs)) == 6
    page.get_by_role("link", name="Open in the playground").nth(4).click()
    page.locator(".playground").wait_for()
    assert run_to_end(page) == costs[4]
    page.get_by_role("button", name="Is it real?").click()
    expect_titles(page, "Original data · t-SNE", "Shuffled · t-SNE")
    assert run_to_end(page) == costs[4]


def test_a_method_past_its_limit_offers_a_sample(visit):
    page = visit("/compare?dataset=moons&points=5001&iterations=0&cells=method:mds;method:pca")
    expect(role(page, "player").first).to_have_attribute("data-state", "error")
    page.get_by_role("button", name="Use a sample of 5,000 for every map").click()
    page.wait_for_url("**points=5000*")
    expect(page.locator(".cell[data-state=done]")).to_have_count(2)


def test_a_bad_link_gets_a_message_and_a_way_out(visit):
    page = visit(f"/compare?{SMALL}&cells=<b>:1;seed:2")
    expect(page.locator(".compare-problems")).to_contain_text("A map cannot set “<b>:1”")
    page.get_by_role("button", name="Start again").click()
    expect(role(page, "player")).to_have_count(6)


def test_the_table_ranks_scores_but_not_costs_and_suits_a_phone(visit):
    page = visit(f"/compare?{SMALL}&cells=method:mds;method:tsne&frame=120", **PHONE)
    scored(page, 2)
    expect(page.locator(".cell").first.locator("[data-score=stress]")).to_have_class("best")
    assert serious_faults(page) == []
    page.get_by_role("button", name="Scores").tap()
    table = page.locator(".score-table")
    expect(table.locator("[data-score=stress] td").first.locator("strong")).to_be_visible()
    expect(table.locator("[data-score=cost]")).to_contain_text("cannot be ranked")
    expect(table.locator(".js-plotly-plot")).to_have_count(4)
    assert page.evaluate("document.documentElement.scrollWidth") == 390


def test_a_sweep_is_judged_recoloured_and_exported(visit):
    data = "dataset=batches&points=120&iterations=300"
    page = visit(f"/compare?{data}&cells=perplexity:1;perplexity:10&frame=5")
    scored(page, 2)
    verdict = page.locator(".cells .verdict")
    expect(verdict).to_contain_text("once every map has finished")
    page.get_by_role("button", name="Skip to the end").click()
    expect(verdict).to_contain_text("Perplexity 10 keeps neighbours best.")
    expect(verdict).to_contain_text("Start from 10.")

    runs = callbacks_from_now(page)
    role(page, "colour").get_by_role("button").click()
    page.get_by_role("option", name="Donor").click()
    page.get_by_role("button", name="Export").click()
    svg = ElementTree.fromstring(download(page, "map.svg"))
    assert [len(svg.find(f".//*[@id='{name}']")) for name in ("points", "points-2")] == [120, 120]
    words = list(svg.itertext())
    assert [words.count(text) for text in ("Donor", "Perplexity 10 · t-SNE")] == [1, 1]
    assert runs == []

    headings, *rows = rows_of(download(page, "scores.csv"))
    maps = np.reshape(ask_players(page, "(p) => [...p.positions()]"), (2, -1, 2))
    for row, coordinates in zip(rows, maps, strict=True):
        expected = trustworthiness(read_link(data).points.X, coordinates, n_neighbors=10)
        assert float(row[headings.index("trustworthiness")]) == pytest.approx(expected, abs=1e-4)


def test_the_playground_scores_a_frame_only_once_it_rests(visit):
    page = visit("/?dataset=wine&panel=scores&speed=0.1")
    questions = []
    page.on("request", lambda sent: "/scores?" in sent.url and questions.append(sent))
    page.wait_for_function("document.querySelector('[data-role=player]')?.dataset.iteration > 5")
    assert questions == []
    page.keyboard.press("Space")
    scored(page, 1)
    iteration = wait_for(page, "paused").get_attribute("data-iteration")
    expect(page.locator(".scores .scored strong")).to_have_text(f"Iteration {iteration}")
    coordinates = np.reshape(ask_players(page, "(p) => [...p.positions()]"), (-1, 2))
    expected = trustworthiness(read_link("dataset=wine").points.X, coordinates, n_neighbors=10)
    written = page.locator("[data-score=trustworthiness] .value").inner_text()
    assert float(written) == pytest.approx(expected, abs=6e-4)
    expect(page.locator(".scores .js-plotly-plot")).to_have_count(2)
    assert len(questions) == 1


def test_a_map_opens_in_the_playground_on_the_same_frame_point_and_view(visit):
    view = "2,0.1,0,1,0.2"
    page = visit(f"/compare?{SMALL}&dims=3&cells=seed:1;iterations:40&frame=90&point=7&view={view}")
    expect(page.locator(".cell").last).to_have_attribute("data-iteration", "40")
    expect(page.locator(".cell").first).to_have_attribute("data-iteration", "90")
    links = page.get_by_role("link", name="Open in the playground")
    for link, frame in zip(links.all(), ("90", "40"), strict=True):
        query = parse_qs(urlsplit(link.get_attribute("href")).query)
        assert (query["frame"], query["point"], query["view"]) == ([frame], ["7"], [view])
    links.first.click()
    expect(page.locator(".playground .inspector")).to_be_visible()
    assert wait_for(page, "paused").get_attribute("data-iteration") == "90"


def test_a_map_keeps_its_turn_in_the_playground_and_is_dragged_as_shown(visit):
    page = visit(f"/compare?{SMALL}&init=random&cells=seed:1;seed:2&frame=120")
    scored(page, 2)
    drawn = "(p) => [...p.oriented(p.positions())]"
    compared = ask_players(page, drawn)[1]
    page.get_by_role("link", name="Open in the playground").last.click()
    page.locator(".playground[data-iteration='120'], .playground [data-iteration='120']").wait_for()
    np.testing.assert_allclose(ask_players(page, drawn)[0], compared, atol=0.01)

    (turn,) = ask_players(page, "(p) => p.state.orientation")
    x, y = place_of(page, 7)
    page.mouse.move(x, y)
    page.mouse.down()
    page.mouse.move(x + 40, y, steps=3)
    page.mouse.up()
    page.wait_for_url("**move*")
    moved = parse_qs(urlsplit(page.url).query)["changes"][0].split(":")[-1].split("_")
    across, up = np.array(turn) @ np.array(moved, float)
    assert across > 100 * abs(up)
