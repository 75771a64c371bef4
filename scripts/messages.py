"""Check each language's catalogues against the sentences in the code.

`python -m scripts.messages` prints what is missing, as entries to fill in, and what is stale.
"""

import json
import sys
from pathlib import Path

from babel.messages import Catalog
from babel.messages.extract import extract_from_file

from tsne_playground.app.features.lessons.library import catalogues
from tsne_playground.app.web.translation import ENGLISH, LANGUAGES, read_catalogues, site_catalogues

ROOT = Path(__file__).parent.parent
SOURCES = {
    "python": ("app/**/*.py", "data/**/*.py", "engine/**/*.py"),
    "javascript": ("assets/js/**/*.js",),
}
ERRORS = (
    *("Input", "Misfit", "Diverged", "Ambiguous", "Gone", "Full", "Busy", "Conflict"),
    *("Forbidden", "Throttled"),
)
KEYWORDS = {
    **dict.fromkeys(("say", "Message", *(f"{kind}Error" for kind in ERRORS))),
    **dict.fromkeys(("Plural", "sayPlural"), (1, 2)),
}

Sentence = str | tuple[str, ...]
"""A plural is the pair of its English forms."""


def sentences() -> dict[Sentence, Path]:
    """Every English sentence, with a file that holds it."""
    return {
        found[1]: path.relative_to(ROOT)
        for language, patterns in SOURCES.items()
        for pattern in patterns
        for path in sorted(ROOT.glob(pattern))
        for found in extract_from_file(
            language, path, KEYWORDS, options={"parse_template_string": True, "jsx": False}
        )
    }


def catalogue_files(language: str) -> list[Path]:
    return [*site_catalogues(language), *catalogues(language)]


def translated(language: str) -> Catalog:
    return read_catalogues(catalogue_files(language))


def blank_entry(sentence: Sentence) -> str:
    if isinstance(sentence, str):
        return f'msgid {json.dumps(sentence, ensure_ascii=False)}\nmsgstr ""'
    singular, plural = (json.dumps(form, ensure_ascii=False) for form in sentence)
    return f'msgid {singular}\nmsgid_plural {plural}\nmsgstr[0] ""\nmsgstr[1] ""'


def main() -> int:
    english, faults = sentences(), []
    for language in set(LANGUAGES) - {ENGLISH}:
        known = {entry.id for entry in translated(language) if entry.id and entry.string}
        faults += [
            f"#: {english[new]}\n{blank_entry(new)}\n" for new in english if new not in known
        ]
        faults += [f"# Stale in {language}: {old}" for old in known - english.keys()]
    print(*faults, sep="\n")
    return bool(faults)


if __name__ == "__main__":
    sys.exit(main())
