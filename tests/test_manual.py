"""The manual's code runs, and its links lead somewhere."""

import re
import shlex
from pathlib import Path

import pytest
from click.testing import CliRunner
from sklearn.datasets import load_iris

from tsne_playground.app.cli import main
from tsne_playground.app.runs.spec import read_link

ROOT = Path(__file__).parent.parent
PAGES = {path.name: path for path in (ROOT / "README.md", *(ROOT / "docs").glob("*.md"))}


def text_of(page):
    return PAGES[page].read_text(encoding="utf-8")


def blocks(page, language):
    return re.findall(rf"^```{language}\n(.*?)^```", text_of(page), re.DOTALL | re.MULTILINE)


@pytest.mark.parametrize(
    "page",
    [
        *("README.md", "tsne.md", "methods.md", "datasets.md", "your-data.md"),
        *("new-points.md", "scikit-learn.md", "columns.md"),
    ],
)
def test_the_python_runs(page, tmp_path, monkeypatch):
    X, labels = load_iris(return_X_y=True)
    rows = [f"{a},{b},{c}" for a, b, c, _ in X]
    (tmp_path / "fruit.csv").write_text("\n".join(["mass,width,price", *rows]))
    monkeypatch.chdir(tmp_path)
    programs = [code for code in blocks(page, "python") if code.startswith("from tsne_playground")]
    names = {"X": X, "labels": labels}
    for program in programs:
        exec(program, names)
    assert names.keys() & {"result", "frame", "coordinates", "fruit"}


def test_the_readmes_commands_exist(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    lines = "".join(blocks("README.md", "sh")).splitlines()
    commands = {tuple(shlex.split(line, comments=True)) for line in lines}
    targets = re.findall(r"^(\w+):", (ROOT / "Makefile").read_text(), re.MULTILINE)
    assert {words[1] for words in commands if words[0] == "make"} <= set(targets)
    (embed,) = (words[1:] for words in commands if words[0] == "tsne-playground")
    assert CliRunner().invoke(main, embed).exit_code == 0
    assert len((tmp_path / "map.csv").read_text(encoding="utf-8").splitlines()) == 151


def test_the_example_link_opens():
    (link,) = re.findall(r"8050/\?(\S+)", text_of("playground.md"))
    assert len(read_link(link).checked().points) == 1500


@pytest.mark.parametrize("page", PAGES)
def test_links_between_pages_lead_somewhere(page):
    for target, anchor in re.findall(r"(?:\]\(|src=\")(?!http)([\w./-]+)#?([\w-]*)", text_of(page)):
        path = PAGES[page].parent / target
        assert path.exists(), target
        if anchor:
            headings = re.findall(r"^#+ (.*)", path.read_text(encoding="utf-8"), re.MULTILINE)
            assert anchor in [re.sub(r"[^\w-]", "", h.lower().replace(" ", "-")) for h in headings]
