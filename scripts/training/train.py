"""Trains the model of the map, and writes src/maze/agent/map/layers.json. It needs NumPy.

    python3 scripts/training/train.py

Each round explores mazes with the model so far, and fits a new one to what lay behind the unseen
squares. The first round starts from a rule of thumb, so no run depends on the shipped weights.
"""

import json
import subprocess
import tempfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import numpy as np
from network import Floats, Network

ROOT = Path(__file__).parents[2]
FEATURES = 56
HIDDEN = [16, 16]
# The feature that says that the square is beside a corridor's end.
AT_END = 3
# The second and third outputs are the logarithms of gains in this unit.
GAIN_UNIT = 8
# Each round's mazes and steps of descent.
ROUNDS = [(100, 2_000), (1_600, 30_000)]
MINIBATCH = 512
# Lower seeds are held out, for the published figures.
FIRST_SEED = 1_000_000


def rule_of_thumb() -> Network:
    """Corridors turn at their ends, and seldom branch elsewhere."""
    layer = np.zeros((FEATURES + 1, 3), np.float32)
    layer[AT_END, 0], layer[-1, 0] = 3, -2
    return Network([layer])


def sample(network: Network, seeds: range) -> Floats:
    """Rows from sample.ts, which plays the agent's own code. Two processes share the mazes."""

    def run(share: range) -> Floats:
        with tempfile.TemporaryDirectory() as folder:
            out = Path(folder, "rows")
            request = json.dumps(
                {"layers": network.rounded(), "seeds": list(share), "out": str(out)}
            )
            command = ["node", "build/run/scripts-training-sample.js"]
            subprocess.run(command, cwd=ROOT, input=request, text=True, check=True)
            return np.fromfile(out, np.float32).reshape(-1, FEATURES + 3)

    with ThreadPoolExecutor() as threads:
        return np.concatenate(list(threads.map(run, [seeds[::2], seeds[1::2]])))


def fit(rows: Floats, steps: int, random: np.random.Generator) -> Network:
    """Logistic loss for whether a corridor opens, and Poisson loss for its gains if it does."""
    network = Network.drawn([FEATURES, *HIDDEN, 3], random)
    for step in range(steps):
        some = rows[random.integers(len(rows), size=MINIBATCH)]
        outputs = network.apply(some[:, :FEATURES])
        opens, gains = some[:, FEATURES], some[:, FEATURES + 1 :] / GAIN_UNIT
        chances = 1 / (1 + np.exp(-outputs[:, 0]))
        errors = (np.exp(np.minimum(outputs[:, 1:], 4)) - gains) * opens[:, None]
        # The onward gain is the noisiest target, so it counts for less.
        slopes = np.column_stack([chances - opens, errors * [1, 0.4]])
        network.descend(slopes / MINIBATCH, 0.01 * (1 - step / steps))
    return network


def main() -> None:
    # With no request, the script is only bundled.
    bundle = ["npm", "run", "--silent", "script", "--", "scripts/training/sample.ts"]
    subprocess.run(bundle, cwd=ROOT, stdin=subprocess.DEVNULL, check=True)
    random = np.random.default_rng(0)
    network, first = rule_of_thumb(), FIRST_SEED
    for mazes, steps in ROUNDS:
        rows = sample(network, range(first, first + mazes))
        network = fit(rows, steps, random)
        first += mazes
        print(f"{len(rows)} samples from {mazes} mazes", flush=True)
    layers = json.dumps(network.rounded(), separators=(",", ":"))
    (ROOT / "src/maze/agent/map/layers.json").write_text(layers + "\n")


if __name__ == "__main__":
    main()
