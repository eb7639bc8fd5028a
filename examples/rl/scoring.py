"""Scores a policy on mazes that training does not use."""

from collections.abc import Callable
from typing import Any

import numpy as np
from gymnasium.vector import VectorEnv

TIERS = {name.lower(): f"getaway/Maze-{name}-v0" for name in ["Small", "Medium", "Large"]}
TEST_SEEDS = range(1_000_000, 1_001_000)


def score(env: VectorEnv[Any, Any, Any], policy: Callable[[Any], Any]) -> dict[str, int]:
    """Plays one game for each test seed. The totals have the names of ``getaway judge --json``."""
    observations, _ = env.reset(seed=TEST_SEEDS.start)
    totals = {"mazes": env.num_envs, "escaped": 0, "eaten": 0, "playing": 0, "moves": 0}
    counted = np.zeros(env.num_envs, dtype=np.bool_)
    while not counted.all():
        observations, _, terminated, truncated, infos = env.step(policy(observations))
        # A finished maze is replaced, but only the first game of each counts.
        for index in np.flatnonzero((terminated | truncated) & ~counted):
            counted[index] = True
            totals[infos["outcome"][index]] += 1
            totals["moves"] += int(infos["moves"][index])
    return totals
