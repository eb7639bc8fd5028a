"""A policy as an agent for ``getaway judge`` and ``maze2``."""

import contextlib
import sys
from collections.abc import Callable, Sequence
from typing import Any, TextIO

import gymnasium
import numpy as np

from getaway_maze import encoding
from getaway_maze.charts import Charts
from getaway_maze.encoding import START, Action, Observation, Orders
from getaway_maze.engine import shared_engine

Wrapper = Callable[[gymnasium.Env[Any, Any]], gymnasium.Env[Any, Any]]

#: F and R, until an ``m`` line gives them.
_UNBRIEFED = {"flask": 0, "refill": 1}


def serve(policy: Callable[[Any], Any], wrappers: Sequence[Wrapper] = ()) -> None:
    """Answers the referee on standard input and output, until the input ends.

    ``policy`` maps an observation to an action, as in an environment under ``wrappers``, innermost
    first. If it has a method ``reset``, that is called before each maze. What it prints goes to
    standard error.
    """
    if not callable(policy):
        raise TypeError(
            f"policy must map an observation to an action, and {policy!r} is no function"
        )
    game = RefereedEnv(sys.stdin, sys.stdout)
    with contextlib.redirect_stdout(sys.stderr), contextlib.suppress(_InputEnded):
        env: gymnasium.Env[Any, Any] = game
        for wrapper in wrappers:
            env = wrapper(env)
        while True:
            observation, _ = env.reset()
            if hasattr(policy, "reset"):
                policy.reset()
            # Only the referee ends a game, whatever a wrapper may say.
            while game.playing:
                observation = env.step(policy(observation))[0]


class _InputEnded(Exception):
    pass


class RefereedEnv(gymnasium.Env[Observation, Action]):
    """The games of a referee. It never says how one ended, so every reward is 0."""

    def __init__(self, lines: TextIO, replies: TextIO) -> None:
        self.observation_space = encoding.observation_space()
        self.action_space = encoding.action_space()
        self.playing = False
        self._lines, self._replies = lines, replies
        self._engine = shared_engine()
        self._charts: Charts | None = None
        self._briefing = _UNBRIEFED.copy()
        self._moves = 0

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Observation, dict[str, Any]]:
        super().reset(seed=seed)
        while not (sight := self._next_sight()):
            pass
        self._moves = 0
        return self._observe(sight, np.array([START], dtype=np.uint8))

    def step(self, action: Action) -> tuple[Observation, float, bool, bool, dict[str, Any]]:
        orders = encoding.packed(action, (3,))
        step, toward, units = encoding.unpacked(orders)[0].tolist()
        hurl = f"{units}{'NESW'[toward]}" if units else ""
        print(f"{hurl}{'NESW'[step]}", file=self._replies, flush=True)
        self._briefing["flask"] = max(0, self._briefing["flask"] - units)
        self._moves += 1
        observation, info = self._observe(self._next_sight(), orders)
        return observation, 0.0, not self.playing, False, info

    def keep_charts(self) -> Charts:
        self._charts = self._charts or Charts(1)
        return self._charts

    def _next_sight(self) -> str:
        """The next sight line, or "" for a line that begins another maze."""
        for line in self._lines:
            line = line.strip()
            if line.startswith("-"):
                self._briefing = _UNBRIEFED.copy()
                return ""
            if line.startswith("m"):
                self._briefing = self._engine.ask("brief", line=line)
                return ""
            if line and not line.startswith("p"):
                return line
        raise _InputEnded

    def _observe(self, sight: str, orders: Orders) -> tuple[Observation, dict[str, Any]]:
        self.playing = bool(sight)
        observation = np.zeros(15, dtype=np.int64)
        if sight:
            seen = self._engine.ask("observe", line=sight, **self._briefing)
            observation[:], self._briefing["flask"] = seen["observation"], seen["flask"]
        if self._charts:
            self._charts.update(orders, observation[None], np.array([not sight]))
        outcome = "playing" if sight else "unknown"
        return observation, {"sight": sight, "moves": self._moves, "outcome": outcome}
