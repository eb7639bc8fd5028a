import dataclasses
import math
from typing import Any

import gymnasium
import numpy as np
from gymnasium.envs.registration import EnvSpec

from getaway_maze import encoding
from getaway_maze.charts import Charts
from getaway_maze.encoding import START, Action, Observation
from getaway_maze.games import OUTCOMES, REWARDS, Games, Status, maze_seed
from getaway_maze.settings import RENDER_MODES, checked_settings, refuse_options


class MazeEnv(gymnasium.Env[Observation, Action]):
    """One maze at a time. The keyword arguments are the fields of ``settings.Settings``."""

    metadata = {"render_modes": RENDER_MODES, "render_fps": 10}  # noqa: RUF012
    _spec: EnvSpec | None = None

    def __init__(self, render_mode: str | None = None, **settings: Any) -> None:
        self.observation_space = encoding.observation_space()
        self.action_space = encoding.action_space()
        self.render_mode = render_mode
        self.games = Games(1, checked_settings(render_mode, settings))
        self._over = False

    @property
    def spec(self) -> EnvSpec | None:
        return self._spec

    @spec.setter
    def spec(self, spec: EnvSpec | None) -> None:
        """Wrappers read the episode's limit here. A registered one would cut a larger max_moves."""
        limit = self.games.settings.max_moves
        steps = math.ceil(limit) if math.isfinite(limit) else None
        self._spec = spec and dataclasses.replace(spec, max_episode_steps=steps)

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Observation, dict[str, Any]]:
        refuse_options(options)
        super().reset(seed=seed)
        orders = np.array([START], dtype=np.uint8)
        status = self.games.play(orders, [maze_seed(seed, self.np_random)])
        self._over = False
        return status.observations[0], _info(status)

    def step(self, action: Action) -> tuple[Observation, float, bool, bool, dict[str, Any]]:
        status = self.games.play(encoding.packed(action, (3,)))
        info = _info(status)
        # A step after the end changes nothing, and must not earn the last reward again.
        reward = 0.0 if self._over else float(REWARDS[status.outcomes[0]])
        self._over = info["outcome"] != "playing"
        truncated = not self._over and bool(info["moves"] >= self.games.settings.max_moves)
        return status.observations[0], reward, self._over, truncated, info

    def render(self) -> Any:
        return self.games.render(self.render_mode)[0] if self.render_mode else None

    def replay(self) -> str:
        """The game so far, as the text of a replay file."""
        return str(self.games.ask("replay")[0])

    def keep_charts(self) -> Charts:
        return self.games.keep_charts()

    def close(self) -> None:
        self.games.close()


def _info(status: Status) -> dict[str, Any]:
    outcome = OUTCOMES[status.outcomes[0]]
    return {"sight": status.sights[0], "moves": int(status.moves[0]), "outcome": outcome}
