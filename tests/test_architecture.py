"""Imports run one way, and reach only what an installation has."""

import ast
import re
import sys
from collections import defaultdict
from graphlib import CycleError, TopologicalSorter
from importlib.metadata import packages_distributions
from importlib.util import resolve_name
from itertools import count, pairwise
from pathlib import Path

import pytest

ROOT = Path(__file__).parent.parent
PYTHON = ("engine", "data", "app")
LAYERS = {
    (): PYTHON,
    ("app",): ("runs", "jobs", "web", "ui", "features", "server", "cli"),
    ("assets", "js"): ("lib", "maths", "run", "views", "features", "main"),
}
"""Within each folder, a name may import those before it and none after it."""


def imports(*folders):
    """Each module that the Python files under some folders import, with the file."""
    for path in (path for folder in folders for path in (ROOT / folder).rglob("*.py")):
        package = ".".join(("tsne_playground", *path.relative_to(ROOT).parent.parts))
        for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
            if isinstance(node, ast.Import):
                yield from ((alias.name, path) for alias in node.names)
            elif isinstance(node, ast.ImportFrom):
                module = resolve_name("." * node.level + (node.module or ""), package)
                yield from ((f"{module}.{alias.name}", path) for alias in node.names)


def parts_of(path):
    return path.resolve().relative_to(ROOT.resolve()).with_suffix("").parts


def python_edges():
    for module, path in imports(*PYTHON):
        if module.startswith("tsne_playground."):
            yield parts_of(path), tuple(module.split(".")[1:])


def javascript_edges():
    """An import of types alone counts too."""
    for path in (ROOT / "assets/js").rglob("*.js"):
        for target in re.findall(r'"(\.\.?/[^"]+\.js)"', path.read_text(encoding="utf-8")):
            yield parts_of(path), parts_of(path.parent / target)


def find_circle(edges, layers):
    """A circle of imports among the entries of one folder, or None.

    An import counts between the two entries at which its file's path and its target's part. Two
    files of one folder may name each other's types, so that alone is no circle.
    """
    graph = defaultdict(set)
    for source, target in edges:
        depth = next(n for n in count(1) if source[:n] != target[:n])
        is_between_scripts = source[0] == "assets" and len(source) == len(target) == depth
        if not is_between_scripts:
            graph[source[:depth]].add(target[:depth])
    for folder, names in layers.items():
        for lower, upper in pairwise(names):
            graph[(*folder, upper)].add((*folder, lower))
    try:
        TopologicalSorter(graph).prepare()
    except CycleError as error:
        return " ← ".join(map("/".join, error.args[1]))
    return None


@pytest.mark.parametrize("edges", [python_edges, javascript_edges])
def test_no_import_makes_a_circle_between_folders(edges):
    assert len(list(edges())) > 100
    assert find_circle(edges(), LAYERS) is None


@pytest.mark.parametrize(
    "added",
    [
        ["app/runs/spec app/features/uploads/store/PREFIX"],
        ["app/features/a/x app/features/b/y/name", "app/features/b/z app/features/a/w/name"],
        ["assets/js/run/clock assets/js/views/map/camera"],
        ["assets/js/views/map/a assets/js/views/b", "assets/js/views/b assets/js/views/map/c"],
    ],
)
def test_a_circle_would_be_found(added):
    edges = [[tuple(path.split("/")) for path in edge.split()] for edge in added]
    assert find_circle(edges, LAYERS)


def files_with(pattern, glob="js/**/*.js"):
    """The assets whose text matches a pattern."""
    return {
        path.relative_to(ROOT / "assets").as_posix()
        for path in (ROOT / "assets").glob(glob)
        if re.search(pattern, path.read_text(encoding="utf-8"), re.MULTILINE)
    }


def test_a_player_reaches_the_outside_through_its_source_alone():
    imported = defaultdict(set)
    for source, target in javascript_edges():
        imported["/".join(source[1:]) + ".js"].add("/".join(target[1:]) + ".js")
    reached = {name for name in imported if name.startswith(("js/run/", "js/views/"))}
    reached.remove("js/run/server-source.js")
    while more := set().union(*(imported[name] for name in reached)) - reached:
        reached |= more
    outside = files_with(r"(?<![#\w])fetch\(|XMLHttpRequest|dash_clientside|/_dash")
    assert {"js/lib/requests.js", "js/lib/dash.js"} <= outside
    assert "js/lib/translation.js" in reached
    assert reached & outside == set()


@pytest.mark.parametrize(
    ("pattern", "glob", "allowed"),
    [
        pytest.param(r"dash_clientside|/_dash", "js/**/*.js", {"js/lib/dash.js"}, id="Dash"),
        pytest.param(
            r"window\.Plotly|_fullLayout|\._offset|\b(l2p|p2l)\b",
            "js/**/*.js",
            {"js/lib/charts.js"},
            id="Plotly's script",
        ),
        pytest.param(
            r"js-plotly|\.(textpoint|[xy]tick|main-svg|(hover|grid|bar|shape)layer)",
            "css/**/*.css",
            {"css/lib/charts.css"},
            id="Plotly's classes",
        ),
        pytest.param(
            r"\s(html|body)(\S|, )*:has\(.*\) [^{]",
            "css/**/*.css",
            set(),
            id="a :has() that restyles the whole page",
        ),
        pytest.param(
            r"""(fetch\(|assign\(|withSiteValues\(|(src|href)(:| =) )["`]/""",
            "js/**/*.js",
            set(),
            id="a URL that skips the base",
        ),
        pytest.param(r"[{<,|:(] ?any ?[}>,|\[);]|\{[*?]\}", "js/**/*.*s", set(), id="any"),
        pytest.param(r"catch \{", "js/**/*.js", set(), id="a bare catch"),
    ],
)
def test_the_browsers_code_has_this_only_where_it_is_allowed(pattern, glob, allowed):
    assert files_with(pattern, glob) == allowed


@pytest.mark.parametrize("assets", ["js", "css"])
def test_a_feature_has_one_name_in_every_language(assets):
    names = {folder.name for folder in (ROOT / "assets" / assets / "features").iterdir()}
    assert names <= {folder.name for folder in (ROOT / "app/features").iterdir()}


@pytest.mark.parametrize("folder", ["engine", "data", "app/runs"])
def test_computing_a_run_needs_no_web_library(folder):
    web = ("dash", "flask", "plotly", "babel")
    assert [found for found in imports(folder) if found[0].startswith(web)] == []


def test_the_source_imports_only_what_is_required():
    def canonical(name):
        return name.lower().replace("_", "-")

    listed = re.findall(r"^[\w-]+", (ROOT / "requirements.txt").read_text(), re.MULTILINE)
    brought_or_extra = {"flask", "werkzeug", "llvmlite", "anndata", "h5py", "scikit-learn"}
    brought_or_extra |= {"pydantic-core", "ipython"}  # only a notebook needs the last, and has it
    allowed = {*map(canonical, listed), *brought_or_extra}
    used = {name.split(".")[0] for name, _ in imports(*PYTHON)}
    providers = packages_distributions()
    libraries = used - sys.stdlib_module_names - {"tsne_playground"}
    assert {
        name for name in libraries if not allowed & set(map(canonical, providers[name]))
    } == set()
