"""Trains the model of the map.

Each round explores mazes with the model so far, and fits a new one to what lay behind the unseen
squares. The first round starts from a rule of thumb.
"""

import network
import torch
from network import Layers
from soap import Soap
from torch import Tensor
from torch.nn.functional import binary_cross_entropy_with_logits
from workers import Workers

FEATURES = 67
HIDDEN = [64, 32]
# The feature that says that the square is beside a corridor's end.
AT_END = 3
# The second and third outputs are the logarithms of gains in this unit.
GAIN_UNIT = 8
# Each round's mazes for each worker, and steps of descent.
ROUNDS = [(100, 1_000), (2_400, 24_000)]
MINIBATCH = 1024


def rule_of_thumb() -> Layers:
    """Corridors turn at their ends, and seldom branch elsewhere."""
    layer = torch.zeros(FEATURES + 1, 3)
    layer[AT_END, 0], layer[-1, 0] = 3, -2
    return [layer]


def fit(rows: Tensor, steps: int) -> Layers:
    """Logistic loss for whether a corridor opens, and Poisson loss for its gains if it does."""
    layers = network.drawn([FEATURES, *HIDDEN, 3])
    soap = Soap(layers)
    for step in range(steps):
        some = rows[torch.randint(len(rows), (MINIBATCH,))]
        outputs = network.apply(layers, some[:, :FEATURES])
        opens, gains = some[:, FEATURES], some[:, FEATURES + 1 :] / GAIN_UNIT
        logs = outputs[:, 1:].clamp(max=4)
        shown, onward = (logs.exp() - gains * logs).T
        # The onward gain is the noisiest target, so it counts for less.
        loss = (opens * (shown + 0.4 * onward)).mean()
        loss += binary_cross_entropy_with_logits(outputs[:, 0], opens)
        soap.descend(loss, 0.006 * (1 - step / steps), decay=0.003)
    return layers


def train(workers: Workers, seed: int) -> Layers:
    layers = rule_of_thumb()
    for mazes, steps in ROUNDS:
        seed = workers.start(seed, mazes, map=network.listed(layers))
        [rows] = workers.finish(rows=FEATURES + 3)
        layers = fit(torch.from_numpy(rows), steps)
        print(f"map: {len(rows)} samples", flush=True)
    return layers
