"""What the single and the vector wrappers take."""

import math
from numbers import Integral, Real
from typing import Any

import numpy as np
from gymnasium import spaces

from getaway_maze import encoding
from getaway_maze.charts import CHANNELS

#: Stable-Baselines3's default network for images needs sides of 36 or more.
RADIUS = 20
#: This shows all of any maze and its walls, from any square.
WHOLE_MAZE = 80
BONUS = 0.01


def map_space(sight: spaces.Space[Any], radius: object) -> spaces.Dict:
    if not isinstance(radius, Integral) or not 1 <= int(radius) <= WHOLE_MAZE:
        raise ValueError(f"radius must be a whole number from 1 to {WHOLE_MAZE}, not {radius!r}")
    side = 2 * int(radius) + 1
    return spaces.Dict(map=spaces.Box(0, 255, (side, side, CHANNELS), np.uint8), sight=sight)


def discrete_space(inner: spaces.Space[Any]) -> "spaces.Discrete[Any]":
    if inner != encoding.action_space():
        raise ValueError(f"expected an environment with the maze's own actions, not {inner}")
    return spaces.Discrete(len(encoding.DISCRETE_ACTIONS))


def checked_bonus(bonus: object) -> float:
    if not isinstance(bonus, Real) or not math.isfinite(bonus):
        raise ValueError(f"bonus must be a finite number, not {bonus!r}")
    return float(bonus)
