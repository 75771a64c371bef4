"""Parametric t-SNE against free t-SNE and openTSNE's placing: `python -m benchmarks.parametric`.

Fashion-MNIST and openTSNE must be installed. The exit status is 1 if a target is missed.
"""

import sys

from benchmarks.held_out import CASES, HELD_OUT, fastest, report, split
from tsne_playground.data import load
from tsne_playground.engine import begin, embed

METHOD = "parametric-tsne"
WATCHED_STEPS = 200


def playback() -> bool:
    """Every step's frame and cost are taken, as the player takes them."""
    run = begin(load("mnist", points=500), method=METHOD)

    def watch() -> None:
        for _ in range(WATCHED_STEPS):
            run.advance()
            run.frame()

    rate = WATCHED_STEPS / fastest(watch, repeats=3)[0]
    print("mnist: 500 points")
    return report(f"{rate:.0f} steps a second (target: 60)", rate >= 60)


def quality(name: str, count: int) -> bool:
    data = split(name, count)
    free = embed(data.old)
    seconds, learnt = fastest(lambda: embed(data.old, method=METHOD), repeats=1)
    ours = data.agreement(learnt.coordinates, learnt.transform(data.new))
    _, theirs = data.by_open_tsne(free.coordinates)
    print(f"{name}: {count:,} points learnt in {seconds:.1f} s, and {HELD_OUT:,} held out")
    ratio = learnt.cost / free.cost
    return all(
        [
            report(
                f"KL {learnt.cost:.3f}, {ratio:.3f} of free t-SNE's (target: 1.15)", ratio <= 1.15
            ),
            report(
                f"agreement {ours:.3f} against {theirs:.3f} (target: within 0.06)",
                ours >= theirs - 0.06,
            ),
        ]
    )


if __name__ == "__main__":
    results = [playback(), *(quality(name, count) for name, count in CASES.items())]
    sys.exit(0 if all(results) else 1)
