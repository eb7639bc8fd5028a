"""The maps that agents could have drawn, by dead reckoning from observations and steps alone."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from getaway_maze.encoding import LEAVE, START, Observation, Orders

WALL, CORRIDOR, TRAIL, EXIT, JUG, MONSTER = range(CHANNELS := 6)

#: The start is in the middle. A maze and its walls reach at most 40 rows and 80 columns from there,
#: so the outermost squares stay blank.
_ROWS, _COLUMNS = 83, 163
_OFFSETS = np.array([-_COLUMNS, 1, _COLUMNS, -1])
#: The trail's value on the last squares stood on, oldest first. Older ones keep the first value.
_FADING = np.arange(63, 256, 24, dtype=np.uint8)


class Charts:
    """A map for each game. A square is an index into all of them, laid end to end."""

    def __init__(self, count: int) -> None:
        self._squares = np.zeros((count * _ROWS * _COLUMNS, CHANNELS), dtype=np.uint8)
        self._firsts = np.arange(count) * _ROWS * _COLUMNS
        homes = self._firsts + _ROWS * _COLUMNS // 2
        #: The last squares stood on, ending with the present one.
        self._paths = np.repeat(homes[:, None], len(_FADING), axis=1)
        #: The square at the end of each ray, which is where a monster may be marked.
        self._ends = np.repeat(homes[:, None], 4, axis=1)
        self._over = np.zeros(count, dtype=np.bool_)
        #: How many corridor squares each game's last step showed for the first time.
        self.fresh = np.zeros(count, dtype=np.int64)

    def update(self, orders: Orders, observations: Observation, over: NDArray[np.bool_]) -> None:
        """Takes what each game was told to do, and what it shows afterwards."""
        started = orders == START
        stepped = ~started & (orders != LEAVE) & ~self._over
        self._over = over
        for game in np.flatnonzero(started):
            first = self._firsts[game]
            self._squares[first : first + _ROWS * _COLUMNS] = 0
            self._paths[game] = first + _ROWS * _COLUMNS // 2
        self._walk(np.flatnonzero(stepped), orders[stepped] % 4)
        self._squares[self._paths, TRAIL] = _FADING
        self.fresh[:] = 0
        looking = np.flatnonzero((started | stepped) & ~over)
        self._look(looking, observations[looking])
        self.fresh[started] = 0

    def images(self, radius: int) -> NDArray[np.uint8]:
        """For each game, the squares within ``radius`` of its agent, as rows, columns, channels."""
        row, column = np.divmod(self._paths[:, -1] - self._firsts, _COLUMNS)
        around = np.arange(-radius, radius + 1)
        rows = (row[:, None] + around).clip(0, _ROWS - 1) * _COLUMNS + self._firsts[:, None]
        columns = (column[:, None] + around).clip(0, _COLUMNS - 1)
        window: NDArray[np.int64] = rows[:, :, None] + columns[:, None, :]
        return self._squares.take(window, axis=0)

    def _walk(self, games: NDArray[np.intp], steps: NDArray[np.uint8]) -> None:
        here = self._paths[games, -1]
        ahead = here + _OFFSETS[steps]
        self._paths[games, :-1] = self._paths[games, 1:]
        self._paths[games, -1] = np.where(self._squares[ahead, CORRIDOR], ahead, here)

    def _look(self, games: NDArray[np.intp], observations: Observation) -> None:
        squares = self._squares
        here = self._paths[games, -1:]
        kinds, lengths, jugs = (observations[:, field:12:3] for field in range(3))

        # The exit and monsters stand on corridor. Short rays are padded with the agent's square.
        reach = (lengths + (kinds != 0))[:, :, None]
        distances = np.arange(reach.max(initial=0) + 1)
        seen = here[:, :, None] + _OFFSETS[:, None] * np.where(distances <= reach, distances, 0)
        self.fresh[games] = (squares[seen, CORRIDOR] == 0).sum(axis=(1, 2))
        squares[seen, CORRIDOR] = 255

        squares[self._ends[games], MONSTER] = 0
        self._ends[games] = ends = here + _OFFSETS * (lengths + 1)
        squares[ends, np.array([WALL, EXIT, MONSTER])[kinds]] = 255
        squares[(here + _OFFSETS * jugs)[jugs > 0], JUG] = 255
        squares[here[observations[:, 12] > 0], JUG] = 255


def charts_of(env: Any) -> Charts:
    """The charts of a maze environment, through any wrappers."""
    if not hasattr(env.unwrapped, "keep_charts"):
        raise TypeError(f"expected one of getaway's maze environments, not {env.unwrapped}")
    charts: Charts = env.unwrapped.keep_charts()
    return charts
