"""How far two scores of a t-SNE map move when only its random start changes.

Compare's verdict on a perplexity sweep calls a difference of about this size a tie.
Run as `python -m benchmarks.sweep_noise`.
"""

from itertools import combinations

import numpy as np

from tsne_playground.data import load
from tsne_playground.engine import embed
from tsne_playground.engine.points import checked_points
from tsne_playground.engine.scores import score

DATASETS = ("iris", "wine", "cars", "digits", "breast-cancer", "batches")
PERPLEXITIES = (5, 30, 100)
SEEDS = range(4)
SCORES = ("neighbours_kept", "rank_correlation")


def gaps_between_seeds(name: str, perplexity: float) -> list[np.ndarray]:
    """For each pair of seeds, the gap in each of the scores."""
    dataset = load(name)
    points = checked_points(dataset.X, dataset.labels, None)
    maps = (embed(dataset, perplexity=perplexity, init="random", seed=seed) for seed in SEEDS)
    reports = (score(points, run.coordinates, "euclidean") for run in maps)
    values = [np.array([getattr(report, name) for name in SCORES]) for report in reports]
    return [np.abs(first - second) for first, second in combinations(values, 2)]


def main() -> None:
    gaps = [gap for name in DATASETS for p in PERPLEXITIES for gap in gaps_between_seeds(name, p)]
    for name, column in zip(SCORES, np.transpose(gaps), strict=True):
        median, most = np.quantile(column, [0.5, 0.75])
        print(f"{name}: half of the gaps are under {median:.3f}, three quarters under {most:.3f}")


if __name__ == "__main__":
    main()
