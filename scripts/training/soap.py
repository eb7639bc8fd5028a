"""SOAP (Vyas and others, 2024): Adam, run in the eigenbasis of Shampoo's preconditioner.

The features are strongly correlated, which slows plain Adam. For layers this small, the change of
basis costs next to nothing.
"""

import torch
from network import Layers
from torch import Tensor

MOMENTUM = 0.93
SQUARES = 0.99
# The steps between changes of basis.
PERIOD = 50


class Moments:
    def __init__(self, layer: Tensor) -> None:
        self.mean = torch.zeros_like(layer)
        # In the eigenbasis.
        self.square = torch.zeros_like(layer)
        # For the inputs and for the outputs: the gradient's covariance, and its eigenvectors.
        self.covariances = [torch.zeros(size, size) for size in layer.shape]
        self.bases = [torch.eye(size) for size in layer.shape]

    def direction(self, gradient: Tensor, renew: bool) -> Tensor:
        self.mean.lerp_(gradient, 1 - MOMENTUM)
        self.covariances[0].lerp_(gradient @ gradient.T, 1 - SQUARES)
        self.covariances[1].lerp_(gradient.T @ gradient, 1 - SQUARES)
        if renew:
            bases = [torch.linalg.eigh(each.double())[1].float() for each in self.covariances]
            left, right = ((new.T @ old) ** 2 for new, old in zip(bases, self.bases, strict=True))
            self.square = left @ self.square @ right.T
            self.bases = bases
        left, right = self.bases
        self.square.lerp_((left.T @ gradient @ right) ** 2, 1 - SQUARES)
        return left @ (left.T @ self.mean @ right / (self.square.sqrt() + 1e-8)) @ right.T


class Soap:
    def __init__(self, layers: Layers) -> None:
        self.layers = layers
        self.moments = [Moments(layer) for layer in layers]
        self.steps = 0

    def descend(self, loss: Tensor, rate: float, decay: float = 0) -> None:
        """One step down a loss, with decoupled weight decay."""
        gradients = torch.autograd.grad(loss, self.layers)
        self.steps += 1
        unbiased = rate * (1 - SQUARES**self.steps) ** 0.5 / (1 - MOMENTUM**self.steps)
        with torch.no_grad():
            for layer, moments, gradient in zip(self.layers, self.moments, gradients, strict=True):
                layer *= 1 - rate * decay
                layer -= unbiased * moments.direction(gradient, self.steps % PERIOD == 1)
