"""Observations and actions: their spaces, and the bytes that the engine uses for them."""

from typing import Any

import numpy as np
from gymnasium import spaces
from numpy.typing import NDArray

Observation = NDArray[np.int64]
Action = NDArray[np.integer[Any]]

#: For each game, one byte: a packed action, ``START`` or ``LEAVE``.
Orders = NDArray[np.uint8]
START, LEAVE = 254, 255

_LIMITS = np.array([4, 4, 10], dtype=np.uint64)
_PLACES = np.array([1, 4, 16], dtype=np.uint64)

#: The actions of ``DiscreteActions``. Two units are the fewest that get you past a monster.
DISCRETE_ACTIONS = np.array(
    [[way, 0, 0] for way in range(4)] + [[way, way, 2] for way in range(4)], dtype=np.int64
)


def observation_space() -> spaces.Box:
    """For N, E, S and W: what ends the ray, its length and its jug. Then taken, flask and R."""
    ray = [2, 79, 79]
    return spaces.Box(0, np.array([*ray * 4, 10, 255, 5]), dtype=np.int64)


def action_space() -> spaces.MultiDiscrete:
    """The step, the direction of the hurl, and the units to hurl."""
    return spaces.MultiDiscrete([4, 4, 10])


def packed(actions: object, shape: tuple[int, ...]) -> Orders:
    array = np.asarray(actions)
    if array.shape == shape and array.dtype.kind in "iu":
        # Negative numbers become huge, so one comparison checks both ends.
        rows = array.astype(np.uint64).reshape(-1, 3)
        if (rows < _LIMITS).all():
            return (rows @ _PLACES).astype(np.uint8)
    raise ValueError(
        f"expected whole numbers of shape {shape}: a step (0 to 3), "
        f"a direction to hurl in (0 to 3) and units (0 to 9), not {actions!r}"
    )


def unpacked(orders: object) -> NDArray[np.int64]:
    """A row for each packed action."""
    return (np.array(orders, dtype=np.uint64)[:, None] // _PLACES % _LIMITS).astype(np.int64)


def from_discrete(actions: object, shape: tuple[int, ...]) -> NDArray[np.int64]:
    array = np.asarray(actions)
    if array.shape == shape and array.dtype.kind in "iu" and ((array >= 0) & (array < 8)).all():
        return DISCRETE_ACTIONS.take(array, axis=0)
    expected = f"whole numbers of shape {shape}" if shape else "a whole number"
    raise ValueError(f"expected {expected} from 0 to 7, not {actions!r}")


def nearest_discrete(actions: NDArray[np.int64]) -> NDArray[np.int64]:
    """For each row, the same step, with a hurl if the row has one in that direction."""
    step, toward, units = actions.T
    nearest: NDArray[np.int64] = step + 4 * ((units > 0) & (toward == step))
    return nearest
