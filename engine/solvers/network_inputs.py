"""The data as a network takes it: few columns, centred, and of a size near 1."""

from dataclasses import dataclass, replace

import numpy as np

from ..arrays import Float32Array, Float64Array, FloatArray
from ..distances.metrics import Scaler
from ..distances.neighbours import search
from ..optimiser import Host
from ..scores.neighbourhoods import neighbourhood_size
from ..settings import Settings
from .spectral import PrincipalAxes, fit_principal_axes

MAX_INPUTS = 100
"""Wider data is first reduced to this many principal components."""

_USUAL_SHARE = 0.9
_INPUT_RADIUS = 4.0
"""How far from the centre that share of the inputs lie."""
_LINEAR_RADIUS = 4.0


@dataclass(frozen=True, eq=False)
class Encoder:
    """The fitted steps from rows of data to the network's inputs."""

    scaler: Scaler
    reduction: PrincipalAxes | None
    radius: float
    """How far from the centre most of the points lie."""

    def __call__(self, X: FloatArray) -> Float32Array:
        inputs = self.unsized(X) / self.radius
        # Far out, lengths grow as their logarithm, so that an outlier cannot swamp the training.
        excess = np.maximum(np.linalg.norm(inputs, axis=1, keepdims=True) / _LINEAR_RADIUS, 1)
        return (inputs * (_INPUT_RADIUS * (1 + np.log(excess)) / excess)).astype(np.float32)

    def unsized(self, X: FloatArray) -> Float64Array:
        scaled = self.scaler(X)
        return self.reduction.transform(scaled) if self.reduction else scaled


@dataclass(frozen=True, eq=False)
class Inputs:
    """The points that a network learns from."""

    encoder: Encoder
    values: Float32Array
    reaches: Float32Array
    """Each point's mean distance to its nearest neighbours, as a column."""

    @property
    def nbytes(self) -> int:
        reduction = self.encoder.reduction
        return self.values.nbytes + self.reaches.nbytes + (reduction.nbytes if reduction else 0)

    def shaken(self, share: float, random: np.random.Generator) -> Float32Array:
        """Each point moved at random, by about this share of its reach."""
        noise = random.random(self.values.shape, np.float32)
        noise -= np.float32(0.5)
        # Uniform noise has a variance of 1/12 in each column, and is far quicker than Gaussian.
        noise *= self.reaches * np.float32(share * (12 / self.values.shape[1]) ** 0.5)
        noise += self.values
        return noise


def network_inputs(X: FloatArray, settings: Settings, host: Host) -> Inputs:
    """Under `precomputed`, a point's features are its distances to all the points."""
    key = (settings.metric, settings.search, "network inputs")
    return host.cached(key, lambda: _prepare(X, settings.metric, settings.search, host))


def _prepare(X: FloatArray, metric: str, kind: str, host: Host) -> Inputs:
    scaler = Scaler(X, "cosine" if metric == "cosine" else "euclidean")
    encoder = Encoder(scaler, None, 1.0)
    # Directions are not centred, and PCA centres them.
    if metric == "cosine" or X.shape[1] > MAX_INPUTS:
        fitted = fit_principal_axes(scaler(X), MAX_INPUTS, host)
        encoder = replace(encoder, reduction=fitted if fitted.coordinates.size else None)
    lengths = np.linalg.norm(encoder.unsized(X), axis=1)
    radius = np.quantile(lengths, _USUAL_SHARE, method="lower") or lengths.max() or 1
    encoder = replace(encoder, radius=float(radius))
    values = encoder(X)
    found = search(values, "euclidean", neighbourhood_size(len(X)), host, kind)
    reaches = np.empty((len(X), 1), np.float32)
    reaches[found.order, 0] = found.delta.mean(axis=1) * found.root_unit**2
    return Inputs(encoder, values, reaches)
