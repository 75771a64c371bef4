"""A small neural network, its gradient by backpropagation, and Adam to train it."""

import itertools
import math
from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from ..arrays import FloatArray

Activations = list[FloatArray]
"""The input, each hidden layer's values and the output, with a row for each point."""

LEAK = 0.05
"""With none, exaggeration can switch off a whole layer, which then never learns again."""

_FIRST_MEMORY, _SECOND_MEMORY = 0.9, 0.99
_TINY = 1e-12


@dataclass(frozen=True, eq=False)
class Network:
    """Layers h ← max(z, LEAK·z), where z = h·W + b, of which the last is left linear."""

    sizes: tuple[int, ...]
    """The units in the input, in each hidden layer and in the output."""
    weights: FloatArray
    """Each layer's W and then its b, end to end, so that a step treats them as one vector."""

    @classmethod
    def random(cls, sizes: tuple[int, ...], random: np.random.Generator) -> "Network":
        """Weights of variance 2 / inputs (He et al., 2015), which keep values near one size."""
        count = sum((inputs + 1) * outputs for inputs, outputs in itertools.pairwise(sizes))
        network = cls(sizes, np.zeros(count, np.float32))
        for W, b in network.layers:
            W[...] = random.standard_normal(W.shape) * math.sqrt(2 / len(W))
            b[...] = random.standard_normal(b.shape) * math.sqrt(0.2 / len(W))
        return network

    @property
    def layers(self) -> list[tuple[FloatArray, FloatArray]]:
        """W and b for each layer, as views of `weights`."""
        layers, rest = [], self.weights
        for inputs, outputs in itertools.pairwise(self.sizes):
            end = (inputs + 1) * outputs
            table, rest = rest[:end].reshape(inputs + 1, outputs), rest[end:]
            layers.append((table[:-1], table[-1]))
        return layers

    def forward(
        self, X: FloatArray, multiply: Callable[[FloatArray, FloatArray], FloatArray] = np.matmul
    ) -> Activations:
        activations = [X]
        for W, b in self.layers:
            values = multiply(activations[-1], W)
            values += b
            if len(activations) < len(self.sizes) - 1:
                np.maximum(values, LEAK * values, out=values)
            activations.append(values)
        return activations

    def backward(self, activations: Activations, slopes: FloatArray) -> FloatArray:
        """A cost's gradient in `weights`, from its `slopes` in the output, by the chain rule."""
        parts = []
        for (W, _), inputs in zip(self.layers[::-1], activations[-2::-1], strict=True):
            parts += [slopes.sum(axis=0), (inputs.T @ slopes).ravel()]
            if inputs is not activations[0]:
                slopes = slopes @ W.T
                slopes *= np.maximum(inputs > 0, LEAK, dtype=slopes.dtype)
        return np.concatenate(parts[::-1])


def adam_direction(gradient: FloatArray, moments: FloatArray, step: int) -> FloatArray:
    """Adam's m̂ / √v̂ (Kingma and Ba, 2015) at a step counted from 1. It updates both moments."""
    first, second = moments
    first += (1 - _FIRST_MEMORY) * (gradient - first)
    second += (1 - _SECOND_MEMORY) * (gradient * gradient - second)
    spread = np.sqrt(second / (1 - _SECOND_MEMORY**step))
    return first / (1 - _FIRST_MEMORY**step) / (spread + _TINY)
