"""Frames for ``render_mode="rgb_array"``."""

import functools
from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

_WALL, _FLOOR, _YOU = (30, 34, 46), (226, 222, 210), (30, 110, 230)
#: For each mark of the text picture: its colour, and its radius as a share of half a square.
_MARKS = {
    "X": ((30, 160, 80), 2.0),
    "M": ((215, 45, 45), 0.95),
    "I": ((165, 120, 190), 0.95),
    **{str(units): ((240, 160, 20), 0.35 + units / 16) for units in range(10)},
}


def draw(picture: list[str], row: int, column: int, extent: Sequence[int]) -> NDArray[np.uint8]:
    """A frame that fits any maze of this extent, as all frames of a video must have one size."""
    rows, columns = extent[0] + 2, extent[1] + 2
    # An even number, as video encoders need even sides.
    side = 2 * max(4, min(16, 200 // rows, 330 // columns))
    top = (rows - len(picture)) // 2
    left = (columns - max(map(len, picture))) // 2
    marks = np.full((rows, columns), ord(" "))
    for index, line in enumerate(picture):
        marks[top + index, left : left + len(line)] = list(line.encode())
    squares: NDArray[np.uint8] = _tiles(side)[marks]
    # The picture hides you under whatever shares your square.
    squares[top + row, left + column, _disc(side, 0.7)] = _YOU
    return squares.swapaxes(1, 2).reshape(rows * side, columns * side, 3)


@functools.cache
def _tiles(side: int) -> NDArray[np.uint8]:
    """A square's pixels for each ASCII code."""
    tiles = np.full((128, side, side, 3), _FLOOR, dtype=np.uint8)
    tiles[ord(" ")] = _WALL
    for mark, (colour, radius) in _MARKS.items():
        tiles[ord(mark), _disc(side, radius)] = colour
    return tiles


def _disc(side: int, radius: float) -> NDArray[np.bool_]:
    centres = (2 * np.arange(side) + 1) / side - 1
    inside: NDArray[np.bool_] = np.hypot(centres[:, None], centres) <= radius
    return inside
