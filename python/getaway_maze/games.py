"""What the single and the vectorised environment share."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from gymnasium import spaces
from numpy.typing import NDArray

from getaway_maze.engine import Engine, Order, Status

Observation = NDArray[np.int64]
Action = NDArray[np.integer[Any]]

SEEDS = 2**32
REWARDS = {"escaped": 1.0, "eaten": -1.0, "playing": 0.0}
RENDER_MODES = ["ansi"]


def observation_space() -> spaces.Box:
    """For N, E, S and W: what ends the ray, its length and its jug. Then taken, flask and R."""
    ray = [2, 79, 79]
    return spaces.Box(0, np.array([*ray * 4, 10, 255, 5]), dtype=np.int64)


def action_space() -> spaces.MultiDiscrete:
    """The step, the direction of the hurl, and the units to hurl."""
    return spaces.MultiDiscrete([4, 4, 10])


@dataclass(frozen=True, kw_only=True)
class Settings:
    """The keyword arguments of both environments."""

    monsters: int = 5
    jugs: int = 5
    flask: int = 0
    refill: int = 2
    style: str | None = None
    layout: str | None = None
    maze_set: str | None = None
    maze: str | None = None
    max_moves: int = 10_000


class Games:
    """Games side by side, in Gymnasium's terms."""

    def __init__(self, render_mode: str | None, **settings: Any) -> None:
        self._settings = given = Settings(**settings)
        if given.max_moves < 1:
            raise ValueError(f"max_moves must be 1 or more, not {given.max_moves}")
        if not isinstance(given.maze, str | None):
            raise TypeError(f"maze must be the text of a maze file, not {given.maze!r}")
        if given.maze is not None and given.maze_set is not None:
            raise ValueError("give maze or maze_set, not both")
        if render_mode not in [None, *RENDER_MODES]:
            raise ValueError(f"render_mode must be None or 'ansi', not {render_mode!r}")
        self._engine = Engine(vars(given))

    def serve(self, orders: Sequence[Order]) -> list[Status]:
        return self._engine.serve(orders)

    def draw(self, count: int) -> list[str]:
        return [game["picture"] for game in self._engine.serve([None] * count, draw=True)]

    def judge(self, game: Status) -> tuple[float, bool, bool]:
        """The reward, and whether the episode is terminated or truncated."""
        over = game["outcome"] != "playing"
        return (
            REWARDS[game["outcome"]],
            over,
            not over and game["moves"] >= self._settings.max_moves,
        )

    def close(self) -> None:
        self._engine.close()


def maze_seed(seed: int | None, random: np.random.Generator) -> int:
    """A seed that is given is the maze's own S, so that ``maze2`` can show the same maze."""
    return int(random.integers(SEEDS)) if seed is None else seed % SEEDS


def checked_actions(actions: object, shape: tuple[int, ...]) -> Any:
    """Actions as plain lists."""
    array = np.asarray(actions)
    whole = array.shape == shape and array.dtype.kind in "iu"
    if not whole or (array < 0).any() or (array >= (4, 4, 10)).any():
        raise ValueError(
            f"expected whole numbers of shape {shape}: a step (0 to 3), "
            f"a direction to hurl in (0 to 3) and units (0 to 9), not {actions!r}"
        )
    return array.tolist()
