"""New points on a finished map, whose own points stay where they are.

placer       the one entry: it checks the rows, and gives their places, labels and flags
index        each new row's nearest old points
descent      where t-SNE and UMAP, which learn no function, put a point among its neighbours
repulsion    the push of the fixed map on a new point
"""

from .placer import Placement, Placer, check_can_place

__all__ = ["Placement", "Placer", "check_can_place"]
