"""The wide benchmark's figures, for docs/performance.md: `python -m benchmarks.chart [RESULTS]`.

It draws `docs/pictures/performance.svg`, and prints the Markdown tables.
"""

import json
import math
import sys
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from html import escape
from pathlib import Path
from typing import Any, NamedTuple

RESULTS = Path(__file__).with_name("wide.json")
PICTURE = Path(__file__).parent.parent / "docs" / "pictures" / "performance.svg"
GOAL = 5

Row = dict[str, Any]
Cells = Sequence[str]
Ceiling = tuple[str, Callable[[], float], float, Callable[[float], str]]
"""What is measured, its figure, the most that is wanted, and how to write either."""

_LEADS = {"table-569": 3, "images-1500": 3, "images-5000": 4, "images-20000": 4.5}
_LEADS |= {"images-70000": 5, "embeddings-50000": 2.5}
_WAYS = {
    "set-up": "Python, to the first frame",
    "exact-search": "Python, with `search=exact`",
    "command": "The command, whole process",
    "parquet": "The command, from Parquet",
    "page": "The page, from a control to moving",
}


class Lead(NamedTuple):
    """Ours from Python, beside the fastest peer."""

    peer: str
    theirs: Row
    ours: Row

    @property
    def is_bound(self) -> bool:
        """Whether the peer was stopped, so that the true lead is greater."""
        return "seconds" not in self.theirs

    @property
    def ratio(self) -> float:
        return _seconds(self.theirs) / self.ours["seconds"]

    def __str__(self) -> str:
        return f"{'over ' * self.is_bound}{self.ratio:.{1 if self.ratio < 10 else 0}f}×"


def _seconds(figures: Row) -> float:
    return figures.get("seconds") or figures["stopped_after"]


def _time(seconds: float) -> str:
    return f"{seconds:.3g} s" if seconds >= 0.2 else f"{1000 * seconds:.3g} ms"


def lead_of(row: Row) -> Lead | None:
    if not (row["peers"] and "python" in row["ours"]):
        return None
    peer = min(row["peers"], key=lambda name: _seconds(row["peers"][name]))
    return Lead(peer, row["peers"][peer], row["ours"]["python"])


def _judged(figure: str, is_met: bool) -> str:
    return figure if is_met else f"**{figure}**"


def target_rows(rows: dict[str, Row]) -> Iterator[Cells]:
    """Each target, other than a lead, that the results have figures for."""

    def ours(row: str, way: str = "python", figure: str = "seconds") -> float:
        return rows[row]["ours"][way][figure]

    few, many = "embeddings-5000", "embeddings-50000"
    tenth, million = "patches-100000", "patches-1000000"
    times, recall, gigabytes = "{:.1f} times".format, "{:.3f}".format, "{:.1f} GB".format

    def of_million(how: str, way: str) -> Iterator[Ceiling]:
        what = f"1,000,000 × 50, {how}"
        yield what, lambda: ours(million, way), 240, _time
        yield f"{what}: memory", lambda: ours(million, way, "megabytes") * 2**20 / 1e9, 4, gigabytes

    ceilings: list[Ceiling] = [
        (
            "50,000 embeddings: recall lost to the approximate search",
            lambda: ours(many, "exact-search", "recall") - ours(many, figure="recall"),
            0.01,
            recall,
        ),
        ("50,000 embeddings: a control to the first frame", lambda: ours(many, "page"), 7, _time),
        (
            "Set-up of 50,000 embeddings, over that of 5,000",
            lambda: ours(many, "set-up") / ours(few, "set-up"),
            20,
            times,
        ),
        (
            "3-D over 2-D, at 20,000",
            lambda: ours("dims-3-20000") / ours("images-20000"),
            2.5,
            times,
        ),
        *of_million("from Python", "python"),
        *of_million("npy to CSV", "command"),
        *of_million("Parquet of doubles to CSV", "parquet"),
        (
            "1,000,000 over 100,000, from Python",
            lambda: ours(million) / ours(tenth),
            15,
            times,
        ),
        (
            "1,000,000 over 100,000, npy to CSV",
            lambda: ours(million, "command") / ours(tenth, "command"),
            15,
            times,
        ),
        ("Slider release to moving, 500 points", lambda: ours("slider", "page"), 0.07, _time),
        ("`embed iris`, whole process", lambda: ours("startup-iris", "command"), 1.5, _time),
        ("`--help`", lambda: ours("startup-help", "command"), 0.4, _time),
        ("`embed --help`", lambda: ours("startup-embed-help", "command"), 0.4, _time),
    ]
    for what, measure, most, spelt in ceilings:
        with suppress(KeyError):  # its rows were not run
            yield what, _judged(spelt(measure()), measure() <= most), spelt(most)


def speed_rows(rows: dict[str, Row]) -> Iterator[Cells]:
    for name, row in rows.items():
        if lead := lead_of(row):
            theirs = "over " * lead.is_bound + _time(_seconds(lead.theirs))
            figures = str(lead), ""
            if least := _LEADS.get(name):
                figures = _judged(f"{lead.ratio:.2f}×", lead.ratio >= least), f"{least}×"
            yield row["title"], _time(lead.ours["seconds"]), lead.peer, theirs, *figures
        elif "python" in row["ours"]:
            yield row["title"], _time(row["ours"]["python"]["seconds"]), "none", "", "", ""


def quality_rows(rows: Iterable[Row]) -> Iterator[Cells]:
    for row in rows:
        for key, name in ("kl", "KL"), ("recall", "Recall"):
            if (lead := lead_of(row)) and key in lead.theirs:
                yield row["title"], name, f"{lead.ours[key]:.3f}", f"{lead.theirs[key]:.3f}"


def other_way_rows(rows: Iterable[Row]) -> Iterator[Cells]:
    for row in rows:
        for way, name in _WAYS.items():
            if way in row["ours"]:
                yield row["title"], name, _time(row["ours"][way]["seconds"])


def table(headings: Cells, rows: Iterable[Cells]) -> str:
    lines = [f"| {' | '.join(cells)} |" for cells in (headings, *rows)]
    return "\n".join([lines[0], "|---" * len(headings) + "|", *lines[1:], ""])


_WIDTH, _LEFT, _RIGHT, _TOP, _LINE = 800, 300, 590, 62, 22
_TICKS = (0.5, 1, 2, GOAL, 10, 20, 50)
_STYLE = """
svg { font: 13px system-ui, sans-serif; --paper: #fff; --ink: #1f2328; --soft: #59636e;
  --rule: #d1d9e0; --bar: #0969da }
@media (prefers-color-scheme: dark) {
  svg { --paper: #0d1117; --ink: #f0f6fc; --soft: #9198a1; --rule: #3d444d; --bar: #4493f8 } }
text { fill: var(--ink) } .soft { fill: var(--soft) } line { stroke: var(--rule) }
.goal { stroke: var(--soft); stroke-dasharray: 3 3 } .paper { fill: var(--paper) }
.bar { fill: var(--bar) }
"""


def _x(ratio: float) -> float:
    """On a logarithmic axis, held within its ends."""
    share = math.log(ratio / _TICKS[0]) / math.log(_TICKS[-1] / _TICKS[0])
    return round(_LEFT + min(max(share, 0), 1) * (_RIGHT - _LEFT), 1)


def _text(x: float, y: float, words: object, anchor: str = "start", more: str = "") -> str:
    return f'<text x="{x}" y="{y}" text-anchor="{anchor}" {more}>{escape(str(words))}</text>'


def picture(rows: Iterable[Row]) -> str:
    """A bar for each lead, from 1×. It has its own background, so it reads on any page."""
    leads = [(row["title"], lead) for row in rows if (lead := lead_of(row))]
    bottom, soft = _TOP + _LINE * len(leads), 'class="soft"'
    title = "How many times as fast as the fastest other library"
    parts = [
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {_WIDTH} {bottom + 14}" role="img">',
        f"<title>{title}</title><style>{_STYLE}</style>",
        '<rect class="paper" width="100%" height="100%" rx="6"/>',
        _text(16, 26, title, more='font-size="15" font-weight="600"'),
    ]
    for tick in _TICKS:
        x, kind = _x(tick), "goal" if tick == GOAL else ""
        parts.append(f'<line class="{kind}" x1="{x}" x2="{x}" y1="{_TOP - 4}" y2="{bottom}"/>')
        parts.append(_text(x, _TOP - 10, f"{tick}×", "middle", soft))
    for place, (name, lead) in enumerate(leads):
        y, (left, right) = _TOP + _LINE * place, sorted((_x(1), _x(lead.ratio)))
        parts += [
            _text(_LEFT - 10, y + 15, name, "end"),
            f'<rect class="bar" x="{left}" y="{y + 4}" width="{right - left:.1f}" height="14"/>',
            _text(_RIGHT + 62, y + 15, lead, "end", 'font-weight="600"'),
            _text(_RIGHT + 70, y + 15, lead.peer, more=soft),
        ]
    return "\n".join([*parts, "</svg>\n"])


def main(results: Path) -> None:
    rows = json.loads(results.read_text())["rows"]
    PICTURE.write_text(picture(rows.values()), "utf-8")
    print(table(("What", "Figure", "Target"), target_rows(rows)))
    print(table(("Data", "Ours", "Fastest peer", "Its time", "Lead", "Target"), speed_rows(rows)))
    print(table(("Data", "Score", "Ours", "That peer’s"), quality_rows(rows.values())))
    cases = (row for name, row in rows.items() if not name.startswith(("startup", "slider")))
    print(table(("Data", "Through", "Time"), other_way_rows(cases)))


if __name__ == "__main__":
    main(Path(sys.argv[1]) if sys.argv[1:] else RESULTS)
