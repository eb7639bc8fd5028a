"""A trained policy as an agent: getaway judge -- python agent.py run/policy.zip"""

import argparse
from functools import partial
from pathlib import Path

import torch
from network import RADIUS
from stable_baselines3 import PPO

import getaway_maze
from getaway_maze.wrappers import DiscreteActions, MapObservation


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("policy", type=Path, help="the policy.zip that train.py wrote")
    policy = parser.parse_args().policy
    if not policy.is_file():
        parser.error(f"there is no file {policy}")
    torch.set_num_threads(1)
    # Loading seeds PyTorch with the seed of the training, so a run with one job can be repeated.
    model = PPO.load(policy, device="cpu")
    getaway_maze.serve(
        lambda observation: model.predict(observation)[0],
        wrappers=[partial(MapObservation, radius=RADIUS), DiscreteActions],
    )


if __name__ == "__main__":
    main()
