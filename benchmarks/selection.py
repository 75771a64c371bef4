"""Explaining a selection of 70,000 × 784: `python -m benchmarks.selection`.

Each time runs from the page's two requests, sent together, until both are answered: the markers and
whether the points hold together. The server is new, and has only prepared the data.
Fashion-MNIST must be installed. The exit status is 1 if a target is missed.
"""

import sys
import time
from concurrent.futures import ThreadPoolExecutor
from urllib.parse import urlencode
from urllib.request import Request, urlopen

import numpy as np
from scipy.stats import mannwhitneyu

from benchmarks.rows import report, warm_server
from tsne_playground.app.runs.links import format_indices
from tsne_playground.data import load
from tsne_playground.engine.arrays import IndexArray
from tsne_playground.engine.groups.markers import auc, warm_up_markers

LINK = "dataset=fashion-mnist&points=70000"
TARGET_SECONDS = 1
PEER_COLUMNS = slice(None, None, 8)


def seconds_for(url: str, routes: list[str], **sides: IndexArray) -> float:
    body = urlencode({name: format_indices(points) for name, points in sides.items()}).encode()

    def send(route: str) -> None:
        query = urlencode({"link": LINK, "features": "0.1.1.1.1.1.1.1"})
        with urlopen(Request(f"{url}/selection/{route}?{query}", body)) as answer:
            answer.read()

    start = time.perf_counter()
    with ThreadPoolExecutor() as pool:
        list(pool.map(send, routes))
    return time.perf_counter() - start


def against_scipy(table: np.ndarray, is_member: np.ndarray) -> None:
    group, others = np.flatnonzero(is_member), np.flatnonzero(~is_member)
    warm_up_markers()
    start = time.perf_counter()
    ours = auc(table, group, others)
    middle = time.perf_counter()
    statistic = mannwhitneyu(table[group], table[others]).statistic
    lead = (time.perf_counter() - middle) / (middle - start)
    error = np.abs(ours - statistic / len(group) / len(others)).max()
    report(
        "AUC of every eighth pixel, against SciPy", f"{lead:.0f} times as fast, within {error:.0e}"
    )


def main() -> bool:
    data = load("fashion-mnist", points=70_000)
    assert data.labels is not None and data.original is not None
    nearest = np.argsort(np.square(data.X - data.X[0]).sum(axis=1))
    trousers, bags = (np.flatnonzero(data.labels == label) for label in (1, 8))
    cases = {
        "The first selection, a class of 7,000": {"group": trousers},
        "A class that touches others": {"group": bags},
        "An island of 500": {"group": np.sort(nearest[:500])},
        "Half of the points": {"group": np.flatnonzero(data.labels < 5)},
        "One class against another": {"group": trousers, "others": bags},
    }
    with warm_server() as server:
        urlopen(f"{server.url}/inspect/form?{urlencode({'link': LINK})}").close()
        times = []
        for name, sides in cases.items():
            times.append(seconds_for(server.url, ["summary", "cohesion"], **sides))
            report(name, f"{times[-1]:.2f} s (target: {TARGET_SECONDS} s)")
        many = np.sort(nearest[:30_000])
        report("The table of 30,000 rows", f"{seconds_for(server.url, ['rows'], group=many):.2f} s")
    against_scipy(data.original[:, PEER_COLUMNS].astype(np.float64), data.labels == 1)
    return max(times) <= TARGET_SECONDS


if __name__ == "__main__":
    sys.exit(0 if main() else 1)
