"""A replacement for `sklearn.manifold.TSNE`. It needs the extra `tsne-playground[sklearn]`.

estimator    the class: parameters, checks and fitted attributes
distances    P, and new rows' neighbours, under any metric that scikit-learn takes
runs         the engine's t-SNE on that P, in any number of dimensions
schedule     scikit-learn's two phases and stopping rules
"""

from .estimator import TSNE

__all__ = ["TSNE"]
