"""What the eye sees in a figure's map, as numbers that owe nothing to the engine."""

import numpy as np
from scipy.sparse.csgraph import connected_components
from scipy.spatial import ConvexHull, KDTree
from scipy.spatial.distance import cdist
from sklearn.metrics import silhouette_score

from tests.app.features.lessons.course.claims import final_map


def drawn(figure, player=0, **knobs):
    return final_map(figure, player, **knobs)[1].coordinates


def cost(figure, player=0, **knobs):
    return final_map(figure, player, **knobs)[1].cost


def readings(figure, player=0, **knobs):
    """The readouts under a finished map."""
    spec, frame = final_map(figure, player, **knobs)
    return [readout.value for readout in figure.measure(spec, frame.coordinates)]


def tightness(figure, player=0, **knobs):
    """How compact the classes are, beside the gaps between them."""
    spec, frame = final_map(figure, player, **knobs)
    return silhouette_score(frame.coordinates, spec.points.labels)


def clumping(Y):
    """Clark and Evans's ratio, inverted: 1 for points thrown at random, and more for clumps."""
    nearest = KDTree(Y).query(Y, k=2)[0][:, 1]
    return 0.5 * np.sqrt(ConvexHull(Y).volume / len(Y)) / nearest.mean()


def islands(Y, water, least=3):
    """How many groups of at least so many points lie this share of the map's width apart."""
    _, island = connected_components(cdist(Y, Y) < water * np.ptp(Y, axis=0).max())
    return int(np.sum(np.bincount(island) >= least))
