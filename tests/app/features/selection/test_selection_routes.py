import csv
import io

import numpy as np
import pytest
from scipy.sparse import csr_array, random_array
from scipy.stats import mannwhitneyu

from tests.app.uploading import mapped, rows_of
from tests.app.viewers import unpack
from tsne_playground.app.features.selection import report, tables
from tsne_playground.app.features.selection.contrast import Comparison
from tsne_playground.app.features.selection.labels import marks_of_groups
from tsne_playground.app.runs.links import format_indices
from tsne_playground.data import load
from tsne_playground.data.annotation import Annotation

FORMULA = "=HYPERLINK(1)"
CELLS = load("batches")
TYPES, BATCHES = (CELLS.annotations[name].labels for name in ("Cell type", "Batch"))


def post(client, route, dataset, group, others=None, **query):
    sides = {"group": group} if others is None else {"group": group, "others": others}
    body = "&".join(f"{name}={format_indices(points)}" for name, points in sides.items())
    values = {"link": f"dataset={dataset}", **query}
    return client.post(f"/selection/{route}", query_string=values, data=body)


def ask(*arguments, **query):
    return unpack(post(*arguments, **query).data)


def compared(dataset, group, others, **annotations):
    keyed = {f"column:{name}": one for name, one in annotations.items()}
    return Comparison(dataset, keyed, np.flatnonzero(group), np.flatnonzero(others))


def reviews():
    """Forty texts beside their embeddings: twenty about a kitchen, and twenty about a garden."""
    rng, content = np.random.default_rng(0), io.StringIO()
    writer = csv.writer(content)
    writer.writerow(["text", "shop", "secret", FORMULA, "y"])
    for row in range(40):
        text = f"The {'Pão oven' if row < 20 else 'garden hose'} of the house, <b>no. {row}</b>"
        numbers = rng.normal(size=2) + 9 * (row < 20)
        writer.writerow([text, "@north" if row % 2 else "south", f"hush{row % 3}", *numbers])
    return content.getvalue()


def test_markers_have_scipys_auc_and_medians_in_the_datas_own_units(client):
    is_member = TYPES == 1
    summary = ask(client, "summary", "batches", np.flatnonzero(is_member))
    ours, theirs = CELLS.original[is_member], CELLS.original[~is_member]
    aucs = mannwhitneyu(ours, theirs).statistic / len(ours) / len(theirs)
    defining, *features = summary["markers"]
    assert (defining["title"], defining["isDefining"]) == ("Cell type", True)
    columns = [CELLS.feature_names.index(marker["title"]) for marker in features]
    np.testing.assert_allclose(abs(aucs[columns] - 0.5), np.sort(abs(aucs - 0.5))[::-1][:7])
    for marker, column in zip(features, columns, strict=True):
        assert marker["auc"] == pytest.approx(aucs[column])
        assert marker["medians"] == [np.median(ours[:, column]), np.median(theirs[:, column])]
        assert list(map(sum, marker["histograms"])) == summary["sizes"] == [len(ours), len(theirs)]
    (numbers,) = [one for one in summary["makeUp"] if "medians" in one]
    values = CELLS.annotations[numbers["title"]].numbers[is_member]
    assert numbers["medians"][0] == np.nanmedian(values)
    assert numbers["gaps"][0] == pytest.approx(np.isnan(values).mean())


def test_the_batch_comes_first_between_two_islands_of_one_type_under_a_sloppy_lasso(client):
    one, other = (np.flatnonzero((TYPES == 0) & (batch == BATCHES)) for batch in (0, 1))
    summary = ask(client, "summary", "batches", np.sort([*one[2:], other[0]]), other[1:])
    assert summary["markers"][0]["title"] == "Batch"


def test_an_annotation_that_defines_the_groups_does_not_hide_the_batch():
    is_late = (TYPES == 1) ^ (np.arange(len(CELLS)) % 10 == 0)
    day = Annotation("Day", "classes", is_late.astype(int), ("Monday", "Friday"))
    found = compared(CELLS, TYPES == 0, TYPES == 1, type=CELLS.annotations["Cell type"], day=day)
    titles = [str(marker.title) for marker in found.markers()]
    assert next(title for title in titles if title in ("Day", "Cell type")) == "Day"


def test_many_classes_or_many_gaps_do_not_make_an_annotation_telling():
    rng, rows = np.random.default_rng(0), np.arange(len(CELLS))
    plates = Annotation("Plate", "classes", rng.integers(40, size=len(rows)), ("",) * 40)
    doses = Annotation("Dose", "numbers", numbers=np.where(rows % 300 == 0, rows, np.nan))
    found = compared(CELLS, rows < 30, rows >= 30, plates=plates, doses=doses)
    assert all(abs(one.auc - 0.5) < 0.2 for one in found.make_up)


def test_a_part_faces_the_rest_of_its_whole(client):
    assert ask(client, "summary", "iris", range(50), range(10))["sizes"] == [40, 10]


def test_images_have_their_means(client):
    digits = load("digits")
    ours, theirs = ask(client, "summary", "digits", np.flatnonzero(digits.labels == 3))["images"]
    np.testing.assert_allclose(ours, digits.images[digits.labels == 3].mean(0).ravel(), rtol=1e-6)
    np.testing.assert_allclose(theirs, digits.images[digits.labels != 3].mean(0).ravel(), rtol=1e-6)


@pytest.mark.usefixtures("folder")
def test_an_uploads_texts_have_words_and_its_tables_hold_no_formula_or_secret(client):
    roles = {"text": "name", "shop": "annotation", "secret": "ignored"}
    _, dataset = mapped(client, reviews(), "reviews.csv", roles=roles)
    (words,) = ask(client, "summary", dataset, range(20))["words"]
    found = [{word["text"] for word in side} for side in words["sides"]]
    assert found == [{"pão", "oven"}, {"garden", "hose"}]

    table = rows_of(post(client, "summary.csv", dataset, range(20)).data)
    assert ["word", "text", "oven", "share", "1", "0", ""] in table
    assert ["annotation", "shop", "'@north", "share", "0.5", "0.5", "0.5"] in table
    assert [row[-1] for row in table if row[1] == f"'{FORMULA}"] == ["1"]

    neighbours = rows_of(post(client, "neighbours.csv", dataset, [1, 2], [2, 5]).data)
    assert [[*row[:2], row[-1]] for row in neighbours[1:]] == [
        ["2", "missed", "'@north"],
        ["3", "kept", "south"],
        ["6", "false", "'@north"],
    ]
    texts, shops, feature = ask(client, "rows", dataset, [9, 10, 25], features="0")["columns"]
    assert texts["values"].tolist() == [2, 1, 0], "numbered in the order of the alphabet"
    assert texts["texts"][0].endswith("<b>no. 25</b>") and feature["title"] == FORMULA
    assert "hush" not in str([table, neighbours, shops])


@pytest.mark.usefixtures("folder")
def test_a_distance_table_is_served_without_features(client):
    places = np.random.default_rng(0).normal(size=(40, 1)) + 20 * (np.arange(40) < 20)[:, None]
    names = [f"p{i}" for i in range(40)]
    lines = [
        ["", *names],
        *([n, *row] for n, row in zip(names, abs(places - places.T), strict=True)),
    ]
    _, dataset = mapped(client, "\n".join(",".join(map(str, line)) for line in lines), "d.csv")
    assert ask(client, "summary", dataset, range(20))["markers"] == []
    assert ask(client, "cohesion", dataset, range(20))["verdict"] == "sound"
    assert ask(client, "trial", dataset, range(20), number=3)["pieces"] == 1
    assert len(ask(client, "rows", dataset, range(20))["columns"]) == 1


def test_a_verdict_names_what_parts_a_group_or_what_it_touches(client):
    split = ask(client, "cohesion", "batches", np.flatnonzero(TYPES == 1))
    assert (split["clusters"], split["partedBy"]) == (2, "Batch")
    fours = ask(client, "cohesion", "mnist", np.flatnonzero(load("mnist").labels == 4))
    assert (fours["verdict"], fours["touches"]) == ("touching", "9")
    assert fours["inside"] > fours["byChance"]


def test_clusters_of_texts_are_never_labelled_by_their_embeddings(tmp_path):
    labels = np.repeat(range(3), 60)
    rare = ["harbour" if row % 15 == 0 else "" for row in range(60)]
    words = ["oven"] * 60 + ["hose"] * 60 + rare
    X = np.random.default_rng(0).normal(size=(180, 2)) + 9 * labels[:, None]
    lines = [f"Item {i} {words[i]},{x},{y}" for i, (x, y) in enumerate(X)]
    (tmp_path / "t.csv").write_text("\n".join(["text,x,y", *lines]))
    assert marks_of_groups(load(tmp_path / "t.csv"), labels) == [["oven"], ["hose"], ["harbour"]]


def test_sparse_data_is_never_made_dense_whole(monkeypatch):
    table = random_array((300, 400), density=0.05, rng=0, format="lil")
    table[:40, 7] = 5
    dataset, rows, shapes = load(table.tocsr()), np.arange(300), []
    to_array = csr_array.toarray
    monkeypatch.setattr(csr_array, "toarray", lambda X: shapes.append(X.shape) or to_array(X))
    monkeypatch.setattr(tables, "_CELLS_AT_ONCE", 30_000)
    comparison = compared(dataset, rows < 40, rows >= 40)
    assert report.summary(comparison)["markers"][0]["medians"] == [5, 0]
    assert len(list(tables.comparison_rows(comparison))) == 2 + 400
    assert str(marks_of_groups(dataset, (rows >= 40).astype(int))[0][0]).endswith("8 ↑")
    assert max(width for _, width in shapes) == 100


def test_the_largest_numbers_are_described():
    rows = np.arange(len(CELLS))
    huge = Annotation("Huge", "numbers", numbers=np.where(rows < 100, 1.7e308, -1.7e308))
    (found,) = report.summary(compared(CELLS, rows < 100, rows >= 100, huge=huge))["makeUp"]
    assert found["medians"] == [1.7e308, -1.7e308] and found["histograms"][0][-1] == 100


@pytest.mark.parametrize(
    ("route", "group", "query", "said"),
    [
        ("summary", range(150), {}, "No other points are left"),
        ("summary", [], {}, "Select the points again"),
        ("cohesion", [150], {}, "Select the points again"),
        ("trial", range(50), {"number": 6}, "nothing at this index"),
    ],
)
def test_what_cannot_be_answered_gets_a_sentence(client, route, group, query, said):
    answer = post(client, route, "iris", group, **query)
    assert answer.status_code == 400 and said in answer.json["message"]


@pytest.mark.parametrize("group", [[3], range(149)])
def test_any_size_is_served(client, group):
    for route in ("summary", "summary.csv", "cohesion", "trial", "rows"):
        assert post(client, route, "iris", group, number=0).status_code == 200
