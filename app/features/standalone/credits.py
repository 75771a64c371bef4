"""The licences of the code in a file, and the credit for a built-in dataset."""

import re
from pathlib import Path

from markdown_it import MarkdownIt

from .... import data
from ...runs.spec import RunSpec
from ...web.bundles import ASSETS

_LICENCES = {"t-SNE Playground": "LICENSE.txt", "Bootstrap": "vendor/bootstrap-LICENSE.txt"}
_SOURCES = Path(data.__file__).with_name("SOURCES.md")


def licences() -> dict[str, str]:
    """The text of each licence, by what it covers."""
    return {name: (ASSETS / path).read_text(encoding="utf-8") for name, path in _LICENCES.items()}


def data_credit(spec: RunSpec) -> str:
    """The dataset's entry in `data/SOURCES.md` as HTML, or "" if it has none."""
    if spec.source.read:
        return ""
    sources, name = _SOURCES.read_text(encoding="utf-8"), re.escape(spec.source.name)
    if row := re.search(rf"^\| `{name}\.npz` \|(.*?)\|.*?\|(.*?)\|(.*?)\|", sources, re.MULTILINE):
        citation, licence, changes = map(str.strip, row.groups())
        credit = f"{citation}. {licence}; changes: {changes}."
    else:
        entry = re.search(rf"^- \*\*{name}\*\*[^:]*: (.*\n(  .*\n)*)", sources, re.M | re.I)
        credit = entry[1] if entry else ""
    return MarkdownIt().renderInline(credit)
