from typing import Any

import gymnasium
import numpy as np

from getaway_maze import games
from getaway_maze.engine import Status
from getaway_maze.games import Action, Observation


class MazeEnv(gymnasium.Env[Observation, Action]):
    """One maze at a time. The keyword arguments are the fields of ``games.Settings``."""

    metadata = {"render_modes": games.RENDER_MODES, "render_fps": 10}  # noqa: RUF012

    def __init__(self, render_mode: str | None = None, **settings: Any) -> None:
        self.observation_space = games.observation_space()
        self.action_space = games.action_space()
        self.render_mode = render_mode
        self._games = games.Games(render_mode, **settings)
        self._over = False

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Observation, dict[str, Any]]:
        super().reset(seed=seed)
        [game] = self._games.serve([games.maze_seed(seed, self.np_random)])
        self._over = False
        return _observation(game), _info(game)

    def step(self, action: Action) -> tuple[Observation, float, bool, bool, dict[str, Any]]:
        [game] = self._games.serve([games.checked_actions(action, (3,))])
        reward, terminated, truncated = self._games.judge(game)
        # A step after the end changes nothing, and must not earn the last reward again.
        reward, self._over = 0.0 if self._over else reward, terminated
        return _observation(game), reward, terminated, truncated, _info(game)

    def render(self) -> Any:
        """The true maze, for people: it shows far more than the agent is told."""
        return self._games.draw(1)[0] if self.render_mode else None

    def close(self) -> None:
        self._games.close()


def _observation(game: Status) -> Observation:
    return np.array(game["observation"], dtype=np.int64)


def _info(game: Status) -> dict[str, Any]:
    return {"sight": game["sight"], "moves": game["moves"]}
