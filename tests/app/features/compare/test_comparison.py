import pytest

from tsne_playground.app.features.compare.description import describe
from tsne_playground.app.features.compare.presets import PRESETS, read_grid
from tsne_playground.app.runs.links import link_values
from tsne_playground.app.runs.spec import read_link
from tsne_playground.engine.methods import OPTIONS


def specs(link, of="link"):
    return [read_link(cell[of]).checked() for cell in describe(link)["cells"]]


def titles(link):
    return [" · ".join(cell["title"]) for cell in describe(link)["cells"]]


def test_a_grid_is_spelt_as_it_was_read():
    link = (
        "dataset=iris&cells=perplexity:2;;method:umap,neighbours:5;9:perplexity:5,20:move:1.2:3_4"
    )
    grid = read_grid(link)
    assert grid.link == link
    assert grid.cells == (
        {"perplexity": "2"},
        {},
        {"method": "umap", "neighbours": "5"},
        {"changes": "9:perplexity:5,20:move:1.2:3_4"},
    )


def test_an_empty_link_tells_the_story_of_the_methods():
    assert titles("") == ["PCA", "Metric MDS", "Sammon mapping", "SNE", "t-SNE", "UMAP"]


@pytest.mark.parametrize("preset", PRESETS)
@pytest.mark.parametrize(
    "shared",
    ["dataset=iris", "dataset=cities", "dataset=sixteen-points", "dataset=wine&method=pca"],
)
def test_every_preset_gives_different_runs_and_is_known_again(preset, shared):
    grid = describe(f"{shared}&by={preset}")
    runs = {(spec.data.key, spec.settings) for spec in specs(grid["link"])}
    assert len(runs) == len(grid["cells"]) >= 2
    assert describe(grid["link"])["preset"] == preset


def test_every_setting_can_be_swept_with_the_values_offered():
    sweeps = describe("dataset=iris&method=pca")["sweeps"]
    assert {sweep["name"] for sweep in sweeps} >= OPTIONS.keys()
    for sweep in sweeps:
        cells = ";".join(f"{sweep['name']}:{value},{sweep['needs']}" for value in sweep["values"])
        runs = {(p.data.key, p.settings) for p in specs(f"dataset=iris&method=pca&cells={cells}")}
        assert len(runs) == len(sweep["values"]), sweep["name"]


def test_seeds_move_a_random_start_and_leave_generated_data_alone():
    runs = specs("dataset=moons&seed=7&by=seed")
    assert {spec.data.key for spec in runs} == {read_link("dataset=moons&seed=7").data.key}
    assert {spec.settings.init for spec in runs} == {"random"}


def test_a_perplexity_that_does_not_fit_is_shown_as_the_one_used():
    link = "dataset=sixteen-points&by=perplexity"
    assert titles(link) == [f"Perplexity {value} · t-SNE" for value in (2, 5, 14.5)]
    assert "must be under 15, not 30" in describe(link)["cells"][2]["notes"][0]


def test_a_sent_run_is_the_first_cell_changes_and_all():
    run = "dataset=iris&perplexity=9&changes=5:perplexity:20,8:move:3:1_1"
    sent = read_link(run)
    for by, rival_changes in (("run", ()), ("shuffle", sent.changes[:1])):
        first, second = specs(f"{run}&by={by}")
        assert (first.data.key, first.settings) == (sent.data.key, sent.settings)
        assert (first.changes, second.changes) == (sent.changes, rival_changes)
        assert second.settings == sent.settings
        assert (second.data.key == sent.data.key) == (by == "run")


@pytest.mark.parametrize(
    ("link", "complaint"),
    [
        ("cells=perplexity:5", "2 to 6 maps"),
        ("cells=;;;;;;", "has 7"),
        ("cells=dataset:iris;seed:1", "cannot set “dataset:iris”"),
        ("cells=perplexity;seed:1", "cannot set “perplexity”"),
        ("by=colour", "no comparison by “colour”"),
        ("cells=perplexity:abc;seed:1", "not “abc”"),
        ("cells=5:nonsense;seed:1", "does not fit this run"),
        ("dims=9&by=seed", "cannot be “9”"),
        ("dataset=nothing", "no dataset called"),
        ("dataset=cities&cells=method:pca;", "Use classical MDS"),
    ],
)
def test_a_bad_link_gets_a_message_and_a_way_out(link, complaint):
    (problem,) = describe(link)["problems"]
    assert complaint in problem["message"]
    mended = describe(problem["link"])
    assert mended["problems"] == []
    assert [cell["canRun"] for cell in mended["cells"]].count(True) >= 2


def test_a_method_past_its_limit_offers_one_sample_for_all():
    grid = describe("dataset=moons&points=6000")
    assert [cell["canRun"] for cell in grid["cells"]] == [True, False, False, False, True, True]
    (problem,) = grid["problems"]
    assert {len(spec.points) for spec in specs(problem["link"])} == {5000}


@pytest.mark.parametrize(
    ("link", "metrics", "are_ranked"),
    [
        ("by=method", {"euclidean"}, True),
        ("cells=metric:euclidean;metric:sqeuclidean;dims:3", {"euclidean"}, True),
        ("metric=cosine&by=method", {"euclidean", "cosine"}, False),
        ("cells=metric:cityblock;metric:cosine", {"cityblock", "cosine"}, False),
        ("dataset=wine&cells=scaling:none;scaling:standard", {"euclidean"}, False),
        ("dataset=moons&seed=4&by=seed", {"euclidean"}, True),
        ("dataset=cities", {"precomputed"}, True),
        ("by=shuffle", {"euclidean"}, False),
    ],
)
def test_each_map_is_scored_against_its_own_and_only_like_ones_rank(link, metrics, are_ranked):
    runs, references = specs(link), specs(link, "reference")
    assert [spec.data.key for spec in references] == [spec.data.key for spec in runs]
    assert {spec.settings.metric for spec in references} == metrics
    assert [spec.settings.dims for spec in references] == [spec.settings.dims for spec in runs]
    assert describe(link)["haveOneReference"] is are_ranked


def test_shuffled_data_says_so_in_its_title():
    described = describe("shuffle=on&by=run")
    assert described["form"]["dataset"]["title"] == "Shuffled: Handwritten digits"
    assert str(specs("by=shuffle")[0].dataset.title) == "Handwritten digits"


@pytest.mark.parametrize(
    ("cells", "title"),
    [
        ("by=run", "Shuffled: Iris flowers"),
        ("by=shuffle", "Iris flowers"),
        ("cells=method:pca;method:tsne,shuffle:off", "Iris flowers"),
    ],
)
def test_each_map_says_whether_it_is_shuffled_and_their_common_title_is_true(cells, title):
    link = f"dataset=iris&shuffle=on&{cells}"
    assert [one.count("Shuffled") for one in titles(link)] == [
        spec.dataset.choices["shuffle"] for spec in specs(link)
    ]
    assert describe(link)["title"] == title


@pytest.mark.parametrize(
    ("link", "perplexities"),
    [
        ("by=perplexity", [2, 5, 30, 50, 100]),
        ("method=sne&cells=perplexity:9;", [9, 30]),
        ("points=16&by=perplexity", [2, 5, 14.5]),
        ("by=seed", None),
        ("iterations=50&by=perplexity", None),
        ("cells=perplexity:5;perplexity:5", None),
        ("cells=perplexity:5;perplexity:nine", None),
        ("method=pca&cells=perplexity:5;perplexity:9", None),
        *(
            (f"cells=perplexity:5;perplexity:9,{other}", None)
            for other in ("shuffle:on", "metric:cosine", "iterations:9", "5:perplexity:20")
        ),
    ],
)
def test_only_maps_that_differ_in_perplexity_alone_get_a_verdict(link, perplexities):
    assert describe(f"dataset=iris&{link}")["perplexities"] == perplexities


@pytest.mark.parametrize(
    ("cells", "comparable"),
    [
        *[("seed:1;seed:2", True), ("learning_rate:10;iterations:50", True)],
        *[("perplexity:5;perplexity:6", False), ("method:tsne;method:symmetric-sne", False)],
        *[("dof:1;dof:2", False), (";shuffle:on", False), (";100:perplexity:5", False)],
    ],
)
def test_costs_are_compared_only_where_they_are_one_function(cells, comparable):
    assert describe(f"dataset=iris&cells={cells}")["haveOneCost"] == comparable


def test_shared_controls_are_those_that_some_cell_takes():
    grid = describe("dataset=iris&cells=method:pca;method:umap,neighbours:5")
    shared = {control["name"] for control in grid["form"]["controls"]}
    assert shared >= {"points", "dims", "min_distance"}
    assert not shared & {"method", "neighbours", "perplexity"}
    own = {c["name"]: c["touched"] for c in grid["cells"][1]["form"]["controls"]}
    assert (own["neighbours"], own["min_distance"], "points" in own) == (True, False, False)
    assert link_values(grid["cells"][1]["link"])["neighbours"] == "5"


def test_a_title_says_how_long_an_exaggeration_lasts():
    left_on = "exaggeration:2,exaggeration_iterations:750"
    assert titles(f"dataset=iris&cells=method:tsne;method:tsne,{left_on};method:umap") == [
        "t-SNE",
        "t-SNE · Exaggeration 2 throughout",
        "UMAP",
    ]
    assert titles(f"dataset=mnist&cells=;{left_on}") == [
        "Exaggeration 12 until iteration 250 · t-SNE",
        "Exaggeration 2 throughout · t-SNE",
    ]
