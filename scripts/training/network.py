"""A multilayer perceptron with rectified linear units, trained by Adam."""

from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float32]


class Network:
    """Each layer is a row of weights for each input, and then a row of biases."""

    def __init__(self, layers: list[Floats]) -> None:
        self.layers = layers
        self.signals: list[Floats] = []
        self.means = [np.zeros_like(layer) for layer in layers]
        self.squares = [np.zeros_like(layer) for layer in layers]
        self.steps = 0

    @classmethod
    def drawn(cls, sizes: list[int], random: np.random.Generator) -> "Network":
        """He initialisation, with a small last layer so that the outputs start near zero."""
        layers = [
            (random.standard_normal((inputs + 1, outputs)) * (2 / inputs) ** 0.5).astype(np.float32)
            for inputs, outputs in pairwise(sizes)
        ]
        for layer in layers:
            layer[-1] = 0
        layers[-1] *= 0.05
        return cls(layers)

    def rounded(self) -> list[list[list[float]]]:
        return [layer.astype(float).round(3).tolist() for layer in self.layers]

    def apply(self, inputs: Floats) -> Floats:
        """The outputs for each row of inputs. `descend` then follows from this call."""
        self.signals = []
        for depth, layer in enumerate(self.layers):
            if depth > 0:
                np.maximum(inputs, 0, out=inputs)
            self.signals.append(inputs)
            inputs = inputs @ layer[:-1]
            inputs += layer[-1]
        return inputs

    def descend(self, slopes: NDArray[np.floating], rate: float) -> None:
        """One step down a loss, given its derivative by each output of the last `apply`."""
        self.steps += 1
        rate *= (1 - 0.999**self.steps) ** 0.5 / (1 - 0.9**self.steps)
        slopes = slopes.astype(np.float32)
        for depth in reversed(range(len(self.layers))):
            layer, signal = self.layers[depth], self.signals[depth]
            gradient = np.vstack([signal.T @ slopes, np.ones(len(slopes), np.float32) @ slopes])
            if depth > 0:
                slopes = np.dot(slopes, layer[:-1].T)
                slopes *= signal > 0
            self.means[depth] += 0.1 * (gradient - self.means[depth])
            self.squares[depth] += 0.001 * (gradient**2 - self.squares[depth])
            layer -= rate * self.means[depth] / (np.sqrt(self.squares[depth]) + 1e-8)
