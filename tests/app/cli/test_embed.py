import json
import os
import re
import shlex
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st
from openpyxl import Workbook, load_workbook

from tests.app.uploading import FRUIT, coordinates_in, rows_of, run_embed
from tests.data import fruit, trees
from tests.servers import COMMAND
from tsne_playground.app.cli.embed import embed
from tsne_playground.app.cli.options import FILE_CHOICES, SLIDERS
from tsne_playground.app.features.placing.table import ADDED
from tsne_playground.app.runs.flags import ROLE_OF
from tsne_playground.data import load
from tsne_playground.data.preparation import PREPARATION
from tsne_playground.engine.methods import OPTIONS

pytestmark = pytest.mark.usefixtures("folder")

MANUAL = Path(__file__).parents[3] / "docs" / "command-line.md"
QUICK = ("--iterations", 20)


@pytest.fixture
def table(folder):
    (folder / "fruit.csv").write_text(FRUIT, encoding="utf-8")
    return folder / "fruit.csv"


def test_json_alone_goes_to_standard_output_and_the_account_to_standard_error(table):
    result = run_embed(table, "--out", "map.csv", "--json", *QUICK)
    facts = json.loads(result.stdout)
    assert facts.keys() == {"points", "features", "cost", "seconds"}
    assert (facts["points"], facts["features"]) == (12, 4)
    for used in (
        "--separator comma",
        "Coloured by “fruit”",
        "--scaling standard",
        "--iterations 20",
    ):
        assert used in result.stderr
    assert "\r" not in result.stderr


def test_every_input_row_comes_out_in_order_and_one_with_a_gap_has_no_coordinates(table):
    table.write_text(fruit.text_of(fruit.with_cell(3, 1, "")), encoding="utf-8")
    rows = rows_of(run_embed(table, "--out", "-", "--dims", 3, *QUICK).stdout_bytes)
    assert [row[:5] for row in rows] == rows_of(table.read_bytes())
    assert rows[0][5:] == ["map_1", "map_2", "map_3"]
    assert [line for line, row in enumerate(rows) if row[5:] == [""] * 3] == [3]


def test_the_readers_choices_are_options(table):
    table.write_text(fruit.text_of(fruit.with_cell(3, 1, "")), encoding="utf-8")
    choices = ("--gaps", "median", "--annotation", "price", "--colour", "mass", "--name", "fruit")
    facts = json.loads(run_embed(table, "--json", *choices, *QUICK).stdout)
    assert (facts["points"], facts["features"]) == (12, 2)


@pytest.mark.parametrize(
    ("arguments", "complaint"),
    [
        ("iris --perplexity 200", "--perplexity 148.5"),
        ("iris --perplexity many", "not “many”"),
        ("iris --points 151", "--points 150"),
        ("iris --metric precomputed", "no table of distances"),
        ("iris --noise 0.1", "--noise does not apply"),
        ("iris --sheet Two", "--sheet does not apply"),
        ("iris --data-seed 1", "--data-seed does not apply"),
        ("iris --changes 5:seed:1", "does not fit this run"),
        ("cities --method pca", "--method classical-mds"),
        ("moons --points 6000 --method mds", "--points 5000"),
        ("irises", "no dataset or file called “irises”"),
        ("fruit.csv --colour kind", "no column called “kind”"),
        ("fruit.csv --colour mass --ignore mass", "only one role"),
    ],
)
def test_what_cannot_be_done_is_refused_and_not_moved(table, folder, arguments, complaint):
    result = run_embed(*arguments.split(), "--out", "map.csv")
    assert result.exit_code != 0
    assert complaint in result.stderr
    assert list(folder.iterdir()) == [table]


def test_a_question_lists_the_options_that_answer_it(table):
    table.write_text("a;b\n" + "".join(f"{i},{i}25;{9 - i},500\n" for i in range(1, 9)))
    asked = run_embed(table, "--json")
    assert asked.exit_code == 1
    assert "--decimal comma" in asked.stderr and "--decimal point" in asked.stderr
    assert run_embed(table, "--json", "--decimal", "comma", *QUICK).exit_code == 0


def test_the_input_is_never_overwritten_under_any_name(table, folder):
    (folder / "link.csv").symlink_to(table)
    (folder / "twin.csv").hardlink_to(table)
    for out in ("./fruit.csv", "link.csv", "twin.csv"):
        assert "is the input" in run_embed(table, "--out", out).stderr
    assert "is the input" in run_embed(MANUAL, "--metadata", table, "--out", table).stderr
    assert table.read_text(encoding="utf-8") == FRUIT


@pytest.mark.parametrize("out", ["missing/map.csv", ".", "", "x" * 300])
def test_an_output_that_cannot_be_written_is_found_before_any_work(out):
    result = run_embed("iris", "--out", out)
    assert result.exit_code == 1
    assert result.stderr.startswith("Error: Cannot write")


def test_a_workbook_is_not_replaced_by_csv(folder):
    (folder / "results.ODS").write_text("old")
    assert "written as CSV, xlsx or HTML" in run_embed("iris", "--out", "results.ODS").stderr
    assert (folder / "results.ODS").read_text() == "old"


def test_a_workbook_holds_the_same_map_and_only_the_csv_needs_a_guard(table, folder):
    table.write_text(fruit.text_of(fruit.with_cell(1, 4, "=1+1")), encoding="utf-8")
    assert "apostrophe" in run_embed(table, "--out", "map.csv", *QUICK).stderr
    assert "apostrophe" not in run_embed(table, "--out", "map.xlsx", *QUICK).stderr
    _, *rows = load_workbook(folder / "map.xlsx").active.values
    assert rows[0][4] == "=1+1"
    expected = coordinates_in((folder / "map.csv").read_bytes())
    np.testing.assert_allclose([row[5:] for row in rows], expected, rtol=1e-14)


def test_a_failure_while_writing_leaves_the_old_file_and_no_other(folder, monkeypatch):
    def full_disk(*_, **__):
        yield "half"
        raise OSError(28, "No space left on device")

    monkeypatch.setattr("tsne_playground.app.cli.mapping.csv_lines", full_disk)
    (folder / "map.csv").write_text("old")
    assert "No space left" in run_embed("iris", "--out", "map.csv", *QUICK).stderr
    assert {path.name: path.read_text() for path in folder.iterdir()} == {"map.csv": "old"}


def test_a_files_text_cannot_command_the_terminal(table):
    table.write_text(FRUIT.replace("fruit", "fruit\x1b]0;title\x07"), encoding="utf-8")
    assert "\x1b" not in run_embed(table, "--json", *QUICK).stderr


def test_no_two_options_share_a_name():
    names = [*OPTIONS, *PREPARATION, *SLIDERS, *FILE_CHOICES, *ROLE_OF]
    assert len(names) == len(set(names))
    assert set(names) < {option.name for option in embed.params}


@pytest.mark.skipif(sys.platform == "win32", reason="needs a pseudo-terminal")
def test_a_terminal_gets_a_progress_bar_and_no_slow_library_is_imported(folder):
    screen, terminal = os.openpty()
    slow = {"dash", "pyarrow", "pandas", "bs4", "openpyxl"}
    check = "import atexit, sys; atexit.register(lambda: print(bool(SLOW & {*sys.modules})))"
    program = (
        f"SLOW = {slow}; {check}; import runpy; runpy.run_path({COMMAND!r}, run_name='__main__')"
    )
    command = [sys.executable, "-c", program, "embed", "iris", "--out", "map.csv"]
    printed = subprocess.run(command, stdout=subprocess.PIPE, stderr=terminal, check=True).stdout
    assert re.search(r"\[[#-]{24}\] +\d+% Writing", os.read(screen, 2**16).decode())
    assert printed.strip() == b"False"
    assert coordinates_in((folder / "map.csv").read_bytes()).shape == (150, 2)
    os.close(screen)
    os.close(terminal)


@pytest.mark.parametrize("words", [["--help"], ["embed", "--help"]])
def test_help_imports_neither_the_kernels_nor_the_site(words):
    command = [sys.executable, "-X", "importtime", COMMAND, *words]
    ended = subprocess.run(command, capture_output=True, text=True, check=True)
    imported = set(re.findall(r"\| +(\w+)", ended.stderr))
    assert ended.stdout.startswith("Usage:")
    assert "click" in imported
    assert imported & {"numba", "scipy", "dash", "flask", "pyarrow", "pydantic"} == set()


FLAGS = [option.opts[0] for option in embed.params if option.name not in ("source", "as_json")]
VALUES = ["", "0", "1", "3", "-1", "1e400", "nan", "auto", "on", "pca", "mass", "²", "1:move:1:1"]


@settings(
    max_examples=150,
    derandomize=True,
    deadline=None,
    suppress_health_check=[HealthCheck.function_scoped_fixture],
)
@given(
    source=st.sampled_from(["fruit.csv", "sixteen-points", "cities", "."]),
    options=st.dictionaries(
        st.sampled_from([flag for flag in FLAGS if flag not in ("--out", "--iterations")]),
        st.sampled_from(VALUES),
        max_size=3,
    ),
)
def test_any_options_give_a_map_or_a_message(table, source, options):
    result = run_embed(source, "--json", *QUICK, *(f"{k}={v}" for k, v in options.items()))
    if result.exit_code:
        assert "Error: " in result.stderr
    else:
        assert np.isfinite(json.loads(result.stdout)["cost"])


def test_the_manuals_commands_and_code_run(table, folder):
    vectors = fruit.text_of(fruit.X.tolist(), separator="\t")
    (folder / "vectors.tsv").write_text(vectors)
    (folder / "metadata.tsv").write_text("\n".join(map(str, fruit.LABELS)))
    blocks = re.findall(r"```(sh|python)\n(.*?)```", MANUAL.read_text(encoding="utf-8"), re.DOTALL)
    commands = [line for kind, text in blocks if kind == "sh" for line in text.splitlines()]
    programs = [text for kind, text in blocks if kind == "python"]
    assert commands and programs
    for command in commands:
        program, verb, *arguments = shlex.split(command)
        assert (program, verb) == ("tsne-playground", "embed")
        assert run_embed(*arguments).exit_code == 0, command
    for program in programs:
        exec(program, names := {})
        assert np.isfinite(names["result"].coordinates).all()


def test_a_workbook_with_new_rows_reads_back_with_the_roles_of_its_source():
    for name, heading in (("old.xlsx", "pay"), ("new.xlsx", "bonus")):
        book = Workbook()
        for row in trees.placed(0, heading, trees.X[::-1, 0], kind=trees.KINDS):
            book.worksheets[0].append(row)
        book.worksheets[0].append([None, *trees.X.sum(axis=0), "Total"])
        book.worksheets[0].column_dimensions["A"].hidden = True
        book.save(name)
    run_embed("old.xlsx", "--place", "new.xlsx", "--out", "map.xlsx", *QUICK)
    again = load("map.xlsx")
    assert (again.feature_names, list(again.annotations)) == (tuple(trees.MEASURES), ["kind"])
    assert len(again) == 2 * trees.COUNT
    assert again.ignored == ("pay", "bonus", *ADDED, "map_1", "map_2")
