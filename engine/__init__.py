"""Arrays in, arrays out: t-SNE and its relatives, one step at a time.

The files here are the contract: `Points` and `Settings` go in, and an `Optimiser` gives `Frame`s.
Start reading at `methods/tsne.py`. The folders follow the paper's order:

distances    δij, how different two points of the data are
affinities   P, from a Gaussian about each point
forces       the sums in t-SNE's gradient: exact, on a mesh, or by Barnes-Hut
solvers      where the points start, and how they move
methods      a file for each method, with its cost and gradient, and the table of them
placing      new points on a finished map
scores       how faithful a finished map is
groups       what marks a group of points, and whether it is a cluster
compute      numba, threads and vector arithmetic
sklearn      t-SNE as a scikit-learn estimator; nothing else imports that library
"""

from typing import TYPE_CHECKING

from .lazy import lazy_names
from .messages import InputError

if TYPE_CHECKING:
    from .embedding import begin, embed, finish
else:
    __getattr__ = lazy_names(__name__, ".embedding", "begin", "embed", "finish")

__all__ = ["InputError", "begin", "embed", "finish"]
