"""Placing held-out points, against openTSNE's `transform`: `python -m benchmarks.placing`.

Both place the same rows on the same map, with every core. Our time includes the set-up for placing;
openTSNE's index of neighbours is built beforehand. Fashion-MNIST and openTSNE must be installed.
The exit status is 1 if a target is missed.
"""

import sys
from dataclasses import replace

from benchmarks.held_out import CASES, HELD_OUT, fastest, report, split
from tsne_playground.engine import embed


def measure(name: str, count: int) -> bool:
    data = split(name, count)
    result = embed(data.old)
    # A copy of the placer has none of its set-up.
    seconds, places = fastest(lambda: replace(result.placer).transform(data.new), repeats=4)
    first, _ = fastest(lambda: replace(result.placer).place(data.new[:1]), repeats=4)
    later, _ = fastest(lambda: result.place(data.new[:1]), repeats=4)
    peer_seconds, theirs = data.by_open_tsne(result.coordinates)
    ours = data.agreement(result.coordinates, places)
    print(f"{name}: {HELD_OUT:,} new points on a map of {count:,}")
    return all(
        [
            report(
                f"agreement {ours:.3f} against {theirs:.3f} (target: within 0.01)",
                ours >= theirs - 0.01,
            ),
            report(
                f"{seconds:.3f} s against {peer_seconds:.2f} s, "
                f"{peer_seconds / seconds:.1f} times as fast (target: 5)",
                peer_seconds >= 5 * seconds,
            ),
            report(
                f"one point with its label and flag in {1000 * first:.0f} ms, "
                f"then {1000 * later:.1f} ms (target: 100 ms)",
                first < 0.1,
            ),
        ]
    )


if __name__ == "__main__":
    results = [measure(name, count) for name, count in CASES.items()]
    sys.exit(0 if all(results) else 1)
