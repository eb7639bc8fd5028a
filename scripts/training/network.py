"""Multilayer perceptrons with rectified linear units, laid out as in network.ts."""

from itertools import pairwise

import torch
from torch import Tensor

# Each layer is a row of weights for each input, and then a row of biases.
Layers = list[Tensor]
Listed = list[list[list[float]]]
# As in networks.ts.
SCALE = 96


def drawn(sizes: list[int], last_scale: float = 0.05) -> Layers:
    """He initialisation. A small last layer makes the outputs start near zero."""
    layers = [
        torch.cat([torch.randn(inputs, outputs) * (2 / inputs) ** 0.5, torch.zeros(1, outputs)])
        for inputs, outputs in pairwise(sizes)
    ]
    layers[-1] *= last_scale
    return [layer.requires_grad_() for layer in layers]


def apply(layers: Layers, signal: Tensor) -> Tensor:
    for depth, layer in enumerate(layers):
        signal = torch.addmm(layer[-1], signal.relu_() if depth else signal, layer[:-1])
    return signal


def listed(layers: Layers) -> Listed:
    return [layer.detach().double().round(decimals=4).tolist() for layer in layers]


def packed(layers: Listed) -> list[list[str]]:
    """A character for each weight, as networks.ts reads them."""

    def character(weight: float) -> str:
        multiple = round(SCALE * weight)
        return chr(ord("#") + 2 * abs(multiple) - (multiple < 0))

    return [["".join(map(character, row)) for row in layer] for layer in layers]
