"""Parametric t-SNE (van der Maaten, 2009): the map is y = f(x), for a small network f.

cost       t-SNE's KL(P‖Q), with yi = f(xi)
gradient   Σi ∂KL/∂yi · ∂f(xi)/∂weights: t-SNE's own, passed back through the network
step       Adam, with fresh noise on every xi, so that f must suit the space around a point too

The map on show comes from the data without noise, and from a running mean of the weights.
"""

from dataclasses import dataclass

import numpy as np

from ..arrays import Float32Array, Float64Array, FloatArray, IndexArray
from ..compute.blas import one_blas_thread
from ..compute.threads import parallel_map, spans
from ..messages import InputError
from ..optimiser import Host
from ..points import Points
from ..settings import Settings
from ..solvers.network import Activations, Network, adam_direction
from ..solvers.network_inputs import Encoder, network_inputs
from .tsne import TSNE

HIDDEN_LAYERS = 3
PEAK_RATE = 0.015
RISING_STEPS, HALVING_STEP = 20, 500
AVERAGED_STEPS = 20

_ROWS_IN_A_PIECE = 400
_RIDGE = 1e-3


@dataclass(frozen=True, eq=False)
class LearntFunction:
    """f at one iteration, from any rows of data to the map."""

    encoder: Encoder
    network: Network
    centre: Float64Array

    @property
    def nbytes(self) -> int:
        return self.network.weights.nbytes

    @one_blas_thread()
    def __call__(self, X_new: FloatArray) -> Float64Array:
        # A matrix product would round a row differently for each size of batch.
        outputs = [
            self.network.forward(self.encoder(X_new[slice(*span)]), np.vecmat)[-1]
            for span in spans(len(X_new), _ROWS_IN_A_PIECE)
        ]
        return np.concatenate(outputs) - self.centre


class ParametricTSNE(TSNE):
    """t-SNE's P, cost and forces. A step moves the network's weights, and the points follow."""

    state_names = ("axes", "centre", "weights", "mean_weights", "moments")

    @one_blas_thread()
    def __init__(self, points: Points, settings: Settings, host: Host) -> None:
        super().__init__(points, settings, host)
        self.inputs = network_inputs(points.X, settings, host)
        self._pieces = [slice(*span) for span in spans(len(points), _ROWS_IN_A_PIECE)]
        hidden = (settings.network_width,) * HIDDEN_LAYERS
        sizes = (self.inputs.values.shape[1], *hidden, settings.dims)
        self.network = Network.random(sizes, np.random.default_rng(settings.seed))
        self._imitate(self.axes.T)
        self.weights = self.network.weights
        self.mean_weights = self.weights.copy()
        self.moments = np.zeros((2, len(self.weights)), np.float32)
        self._draw()

    def function(self) -> LearntFunction:
        network = Network(self.network.sizes, self.mean_weights.copy())
        return LearntFunction(self.inputs.encoder, network, self.centre.copy())

    def move(self, indices: IndexArray, offset: Float64Array) -> None:
        raise InputError("A function places every point of this map, so none can be moved by hand.")

    @property
    def learning_rate(self) -> float:
        """It rises while Adam learns the gradient's size, then falls so that the map settles."""
        rise = min(1, (self.iteration + 1) / RISING_STEPS)
        return PEAK_RATE * rise / (1 + (self.iteration / HALVING_STEP) ** 2)

    def gradient(self, inputs: Float32Array) -> FloatArray:
        """∂KL/∂weights, with the exaggeration in force, for the map that these inputs give."""
        passes = self._forward(self.network, inputs)
        shown = self.axes.T.copy()
        self.place(np.concatenate([activations[-1] for activations in passes]))
        slopes = -np.add(*self.forces()).astype(np.float32, order="C")
        self.place(shown)
        parts = parallel_map(
            lambda k: self.network.backward(passes[k], slopes[self._pieces[k]]), range(len(passes))
        )
        return np.sum(parts, axis=0)

    @one_blas_thread()
    def _step(self) -> None:
        step = self.iteration + 1
        random = np.random.default_rng((self.settings.seed, step))
        gradient = self.gradient(self.inputs.shaken(self.settings.input_noise, random))
        self.weights -= self.learning_rate * adam_direction(gradient, self.moments, step)
        # Early on the weights change fast, and a long memory would lag behind them.
        memory = min(1 + step / 10, AVERAGED_STEPS)
        self.mean_weights += (self.weights - self.mean_weights) / memory
        self._draw()

    def _forward(self, network: Network, inputs: Float32Array) -> list[Activations]:
        return parallel_map(lambda rows: network.forward(inputs[rows]), self._pieces)

    def _draw(self) -> None:
        passes = self._forward(Network(self.network.sizes, self.mean_weights), self.inputs.values)
        Y = np.concatenate([activations[-1] for activations in passes], dtype=np.float64)
        self.centre = Y.mean(axis=0)
        self.place(Y - self.centre)

    def _imitate(self, start: Float64Array) -> None:
        """Fit the last layer by ridge regression, so that the first map is near the usual start."""
        passes = self._forward(self.network, self.inputs.values)
        H = np.concatenate([activations[-2] for activations in passes], dtype=np.float64)
        H -= H.mean(axis=0)
        gram = H.T @ H
        gram += (_RIDGE * np.trace(gram) / len(gram) or 1) * np.eye(len(gram))
        self.network.layers[-1][0][...] = np.linalg.solve(gram, H.T @ start)
