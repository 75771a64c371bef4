"""The links of `docs/teaching.md`."""

import re
from pathlib import Path
from urllib.parse import parse_qs, urlsplit

import pytest

from tsne_playground.app.features.compare.description import describe
from tsne_playground.app.features.lessons.library import lesson
from tsne_playground.app.runs.spec import read_link
from tsne_playground.app.web.translation import ENGLISH
from tsne_playground.data.preparation import PREPARATION
from tsne_playground.engine.methods import OPTIONS

GUIDE = Path(__file__).parents[5] / "docs" / "teaching.md"
TEXT = GUIDE.read_text(encoding="utf-8")
LINKS = re.findall(r"\]\((.+?)\)", TEXT)
NAMES = {
    *(*OPTIONS, *PREPARATION, "dataset", "points", "by", "cells"),
    *("frame", "panel", "present", "list"),
}


@pytest.mark.parametrize("link", LINKS)
def test_a_link_opens_without_complaint(link):
    _, host, path, query, anchor = urlsplit(link)
    assert host in ("", "127.0.0.1:8050")
    assert parse_qs(query).keys() <= NAMES
    if not host:
        assert (GUIDE.parent / (path or GUIDE.name)).is_file()
    elif path == "/":
        assert not read_link(query).checked().validation.moved
    elif path == "/compare":
        grid = describe(query)
        assert grid["problems"] == []
        assert len(grid["cells"]) >= 2
        assert all(cell["canRun"] and not cell["notes"] for cell in grid["cells"])
    elif path not in ("/lessons", "/class"):
        sections = lesson(path.removeprefix("/lessons/"), ENGLISH).sections
        assert anchor in ("", *(section.anchor for section in sections))
