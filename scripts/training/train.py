"""Trains the networks of `escape2` from nothing, and writes src/maze/agent/weights.json.

    python scripts/training/train.py

It needs PyTorch and a C compiler. README.md in this folder describes the method.
"""

import argparse
import json
import tempfile
from pathlib import Path

import map_model
import network
import policy
import torch
from workers import ROOT, Workers

# Lower seeds are held out, for the published figures.
MAP_SEED = 1_000_000
POLICY_SEED = 2_000_000
ITERATIONS = 8400
WEIGHTS = ROOT / "src/maze/agent/weights.json"


def main() -> None:
    parser = argparse.ArgumentParser(description="Trains the networks of escape2.")
    parser.add_argument("--iterations", type=int, default=ITERATIONS, help="of the policy")
    parser.add_argument("--out", type=Path, default=WEIGHTS, help="the file to write")
    options = parser.parse_args()
    if options.iterations < 1:
        parser.error("--iterations must be 1 or more")
    if not options.out.parent.is_dir():
        parser.error(f"there is no folder {options.out.parent}")
    torch.manual_seed(0)
    # The workers use the other cores. Denormal numbers would slow the optimiser.
    torch.set_num_threads(1)
    torch.set_flush_denormal(True)
    with tempfile.TemporaryDirectory() as folder:
        workers = Workers(Path(folder))
        layers = network.listed(map_model.train(workers, MAP_SEED))
        learner = policy.train(workers, POLICY_SEED, layers, options.iterations)
    networks = {"map": layers, **learner.policy()}
    weights = {name: network.packed(each) for name, each in networks.items()}
    options.out.write_text(json.dumps(weights, indent=2) + "\n")


if __name__ == "__main__":
    main()
