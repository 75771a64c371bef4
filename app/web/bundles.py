"""The browser's code in few files, joined as the server starts, so that there is no build step."""

import json
import posixpath
import re
from collections.abc import Iterable
from pathlib import Path

ASSETS = Path(__file__).parents[2] / "assets"
FIRST_PAINT = ASSETS / "js/lib/first-paint.js"
_RELATIVE_IMPORT = re.compile(r'(?:(?<=from ")|(?<=import ")|(?<=import\("))\.\.?/[^"]+')
_RELATIVE_URL = re.compile(r'(?<=url\(")(?!data:|/|#)[^"]+')

# A module in a data: URL has no folder, so modules name one another by their paths in `assets`.
# Each also answers to its own URL, so that the console and the tests get the page's instance.
_LOADER = """{
const imports = {};
for (const [path, text] of Object.entries(%s)) {
  const { src } = document.currentScript;
  const url = src ? new URL(`../${path}`, src) : path;
  const source = encodeURIComponent(`${text}//# sourceURL=${url}`);
  imports[path] = imports[url] = `data:text/javascript;charset=utf-8,${source}`;
}
for (const [type, text] of [["importmap", JSON.stringify({ imports })], ["module", 'import "%s"']])
  document.head.append(Object.assign(document.createElement("script"), { type, text }));
}
"""


def script(entry: str = "js/main.js") -> str:
    """A plain script that holds a module and all that it imports, and runs it by an import map."""
    held = json.dumps(modules_of(entry)).replace("<", r"\u003c")  # it may stand inside a page
    return _LOADER % (held, entry)


def modules_of(entry: str) -> dict[str, str]:
    """The text of a module and of all that it imports, by their paths in `assets`."""
    modules: dict[str, str] = {}
    waiting = [entry]
    while waiting:
        path = waiting.pop()
        if path not in modules:
            text = (ASSETS / path).read_text(encoding="utf-8")
            modules[path] = _RELATIVE_IMPORT.sub(lambda m, at=path: _resolved(at, m[0]), text)
            waiting += [_resolved(path, name) for name in _RELATIVE_IMPORT.findall(_code(text))]
    return dict(sorted(modules.items()))


def styles(features: Iterable[str] = ("*",)) -> str:
    """The core's style sheets, then those of some features, which may override the views."""
    folders = ("lib", "views", *(f"features/{name}" for name in features))
    ours = [path for folder in folders for path in sorted(ASSETS.glob(f"css/{folder}/**/*.css"))]
    return "\n".join(map(_stylesheet, [ASSETS / "vendor/bootstrap.min.css", *ours]))


def _stylesheet(file: Path) -> str:
    path, text = file.relative_to(ASSETS).as_posix(), file.read_text(encoding="utf-8")
    return _RELATIVE_URL.sub(lambda found: f"../{_resolved(path, found[0])}", text)


def _code(text: str) -> str:
    """A module without its JSDoc, whose imports name only types."""
    return re.sub(r"/\*\*.*?\*/", "", text, flags=re.DOTALL)


def _resolved(importer: str, name: str) -> str:
    return posixpath.normpath(posixpath.join(posixpath.dirname(importer), name))
