"""What the single and the vectorised environment share."""

import struct
from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from getaway_maze.charts import Charts
from getaway_maze.drawing import draw
from getaway_maze.encoding import START, Observation, Orders
from getaway_maze.engine import Batch
from getaway_maze.settings import Settings

SEEDS = 2**32
#: Both are indexed by ``Status.outcomes``.
OUTCOMES = np.array(["playing", "escaped", "eaten"], dtype=object)
REWARDS = np.array([0.0, 1.0, -1.0])

_RECORD = np.dtype([("observation", "u1", 15), ("outcome", "u1"), ("moves", "<u4")])


class Status(NamedTuple):
    """An entry for each game."""

    observations: Observation
    outcomes: NDArray[np.uint8]
    moves: NDArray[np.int64]
    sights: list[str]


class Games:
    """Games side by side.

    A game is fixed by its seed and its actions, and those are kept here. So a copy, an unpickled
    environment, a forked child and the survivor of a lost engine all replay them into a new batch.
    """

    def __init__(self, count: int, settings: Settings) -> None:
        self.settings = settings
        self.seeds = np.zeros(count, dtype=np.int64)
        self._rows = np.arange(count)
        self._actions = np.zeros((count, 64), dtype=np.uint8)
        #: The engine's records of the games, or None before the first reset.
        self._records: NDArray[np.void] | None = None
        self._charts: Charts | None = None
        self._batch: Batch | None = None
        self._closed = False
        self._connect()

    def __getstate__(self) -> dict[str, Any]:
        return {**vars(self), "_batch": None}

    def play(self, orders: Orders, seeds: Sequence[int] = (), then: Sequence[int] = ()) -> Status:
        """Each ``START`` takes one of ``seeds``. ``then`` has the seeds of mazes to make ahead."""
        request = orders.tobytes() + struct.pack(f"<{len(seeds) + len(then)}I", *seeds, *then)
        batch = self._connect()
        # If this is interrupted, the batch may be a move ahead of us, so it is not used again.
        self._batch = None
        answer = batch.play(request)
        records = np.frombuffer(answer, _RECORD, len(orders))
        self._log(orders)
        self._records = records
        if seeds:
            self.seeds[orders == START] = seeds
        self._batch = batch
        status = Status(
            records["observation"].astype(np.int64),
            records["outcome"],
            records["moves"].astype(np.int64),
            answer[records.nbytes : -1].decode().split("\n"),
        )
        if self._charts:
            self._charts.update(orders, status.observations, status.outcomes != 0)
        return status

    def ask(self, ask: str, **fields: object) -> list[Any]:
        """The engine's answer for each game."""
        return list(self._connect().ask(ask, **fields))

    def render(self, mode: str) -> list[Any]:
        """The true mazes, for people: they show far more than the agent is told."""
        views = self.ask("draw")
        if mode == "ansi":
            return ["\n".join(view["picture"]) for view in views]
        return [draw(extent=self._connect().extent, **view) for view in views]

    def keep_charts(self) -> Charts:
        """The agents' maps, which are kept from the first call on."""
        if self._charts is None:
            self._charts = Charts(len(self._rows))
            if (records := self._records) is not None:
                orders = np.full(len(records), START, dtype=np.uint8)
                observations = records["observation"].astype(np.int64)
                self._charts.update(orders, observations, records["outcome"] != 0)
        return self._charts

    def close(self) -> None:
        self._batch, self._closed = None, True

    def _log(self, orders: Orders) -> None:
        """Puts each order after its game's actions. It counts only if a move was made."""
        if self._records is not None:
            moves = self._records["moves"]
            if moves.max() == (room := self._actions.shape[1]):
                self._actions = np.pad(self._actions, [(0, 0), (0, room)])
            self._actions[self._rows, moves] = orders

    def _connect(self) -> Batch:
        if self._batch is None or not self._batch.engine.usable:
            if self._closed:
                raise RuntimeError("the environment is closed")
            moves: Iterable[int] = [] if self._records is None else self._records["moves"]
            games = [(self.seeds[i], self._actions[i, :n].tolist()) for i, n in enumerate(moves)]
            mazes = {**vars(self.settings), "max_moves": None}
            self._batch = Batch(mazes, len(self._rows), games)
        return self._batch


def maze_seed(seed: int | None, random: np.random.Generator) -> int:
    """A seed that is given is the maze's own S, so that ``maze2`` can show the same maze."""
    return int(random.integers(SEEDS)) if seed is None else seed % SEEDS
