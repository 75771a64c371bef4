"""Check each language's catalogue against the sentences in the code.

`python -m scripts.messages` prints what is missing, as entries to fill in, and what is stale.
"""

import json
import sys
from pathlib import Path

from babel.messages.extract import extract_from_file

from tsne_playground.app.web.translation import ENGLISH, LANGUAGES, translations

ROOT = Path(__file__).parent.parent
SOURCES = {
    "python": ("app/**/*.py", "data/**/*.py", "engine/**/*.py"),
    "javascript": ("assets/js/**/*.js",),
}
ERRORS = ("Input", "Misfit", "Diverged", "Ambiguous", "Gone", "Full", "Busy")
KEYWORDS = dict.fromkeys(("say", "Message", *(f"{kind}Error" for kind in ERRORS)))


def sentences() -> dict[str, Path]:
    """Every English sentence, with a file that holds it."""
    return {
        str(found[1]): path.relative_to(ROOT)
        for language, patterns in SOURCES.items()
        for pattern in patterns
        for path in sorted(ROOT.glob(pattern))
        for found in extract_from_file(
            language, path, KEYWORDS, options={"parse_template_string": True, "jsx": False}
        )
    }


def main() -> int:
    english, faults = sentences(), 0
    for language in set(LANGUAGES) - {ENGLISH}:
        translated = translations(language)
        for sentence, path in english.items():
            if not translated.get(sentence):
                print(f'#: {path}\nmsgid {json.dumps(sentence, ensure_ascii=False)}\nmsgstr ""\n')
                faults += 1
        for sentence in translated.keys() - english.keys():
            print(f"# Stale in {language}: {sentence}")
            faults += 1
    return bool(faults)


if __name__ == "__main__":
    sys.exit(main())
