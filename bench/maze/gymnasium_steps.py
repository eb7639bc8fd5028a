"""Steps a second under random play, against one CartPole-v1 in the same run."""

import statistics
import time
from typing import Any, NamedTuple

import gymnasium
import numpy as np
from gymnasium.vector import VectorEnv

from getaway_maze.wrappers.vector import MapObservation

ROUNDS = 9
MAZES = 256
SMALL = "getaway/Maze-Small-v0"


class Contender(NamedTuple):
    name: str
    env: gymnasium.Env[Any, Any] | VectorEnv[Any, Any, Any]
    #: The calls of ``step`` in a round, which make it last about half a second.
    calls: int


def rate_of(contender: Contender, *, sampling: bool) -> float:
    """One round's steps a second, resets included. Drawing the actions is timed if ``sampling``."""
    _, env, calls = contender
    draws = (env.action_space.sample() for _ in range(calls))
    actions = draws if sampling else list(draws)
    start = time.perf_counter()
    if isinstance(env, VectorEnv):
        endings = [env.step(action)[2:4] for action in actions]
        seconds = time.perf_counter() - start
        # The call after the end of a game only resets it, and is not counted as a step.
        return (calls * env.num_envs - int(np.any(endings, axis=1).sum())) / seconds
    for action in actions:
        _, _, terminated, truncated, _ = env.step(action)
        if terminated or truncated:
            env.reset()
    return calls / (time.perf_counter() - start)


def main() -> None:
    with_maps = MapObservation(gymnasium.make_vec(SMALL, MAZES), radius=5)
    contenders = [
        Contender("one CartPole-v1", gymnasium.make("CartPole-v1"), 60_000),
        Contender(f"{MAZES} Maze-v0", gymnasium.make_vec("getaway/Maze-v0", MAZES), 800),
        Contender(f"{MAZES} Maze-Small-v0", gymnasium.make_vec(SMALL, MAZES), 600),
        Contender("the same, with maps of radius 5", with_maps, 200),
        Contender("one Maze-v0", gymnasium.make("getaway/Maze-v0"), 4000),
    ]
    for _, env, _ in contenders:
        env.reset(seed=0)
        env.action_space.seed(0)
    for sampling in [True, False]:
        print("Drawing the actions included:" if sampling else "With the actions drawn before:")
        # The contenders take turns, so that a drift in the machine's speed affects them all alike.
        rounds = [[rate_of(each, sampling=sampling) for each in contenders] for _ in range(ROUNDS)]
        rates = [statistics.median(column) for column in zip(*rounds, strict=True)]
        for (name, _, _), rate in zip(contenders, rates, strict=True):
            print(f"  {name}: {rate:,.0f} steps/s, {rate / rates[0]:.2f} times CartPole")


if __name__ == "__main__":
    main()
