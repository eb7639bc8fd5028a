from collections.abc import Sequence
from typing import Any

import numpy as np
from gymnasium.utils import seeding
from gymnasium.vector import AutoresetMode, VectorEnv
from gymnasium.vector.utils import batch_space
from numpy.typing import NDArray

from getaway_maze import games
from getaway_maze.engine import Status
from getaway_maze.games import Action, Observation


class MazeVectorEnv(VectorEnv[Observation, Action, NDArray[Any]]):
    """Many mazes in one engine. It plays just as a ``SyncVectorEnv`` of ``MazeEnv`` would."""

    metadata = {  # noqa: RUF012
        "render_modes": games.RENDER_MODES,
        "autoreset_mode": AutoresetMode.NEXT_STEP,
    }

    def __init__(self, num_envs: int = 1, render_mode: str | None = None, **settings: Any) -> None:
        if num_envs < 1:
            raise ValueError(f"num_envs must be 1 or more, not {num_envs}")
        self.num_envs = num_envs
        self.single_observation_space = games.observation_space()
        self.single_action_space = games.action_space()
        self.observation_space = batch_space(self.single_observation_space, num_envs)
        self.action_space = batch_space(self.single_action_space, num_envs)
        self.render_mode = render_mode
        self._games = games.Games(render_mode, **settings)
        self._randoms = [seeding.np_random()[0] for _ in range(num_envs)]
        self._ended = np.zeros(num_envs, dtype=np.bool_)

    def reset(
        self,
        *,
        seed: int | Sequence[int | None] | None = None,
        options: dict[str, Any] | None = None,
    ) -> tuple[Observation, dict[str, Any]]:
        """One seed S starts the mazes S, S + 1, and so on."""
        if options:
            raise ValueError(f"reset takes no options, but was given {list(options)}")
        if not isinstance(seed, Sequence):
            seed = [None if seed is None else int(seed) + index for index in range(self.num_envs)]
        if len(seed) != self.num_envs:
            raise ValueError(f"expected {self.num_envs} seeds, not {len(seed)}")
        for index, each in enumerate(seed):
            if each is not None:
                self._randoms[index] = seeding.np_random(each)[0]
        started = self._games.serve(list(map(games.maze_seed, seed, self._randoms)))
        self._ended[:] = False
        return _observations(started), _infos(started)

    def step(
        self, actions: Action
    ) -> tuple[Observation, NDArray[Any], NDArray[Any], NDArray[Any], dict[str, Any]]:
        """A maze that ended in the last step is replaced in this one, and its action is ignored."""
        orders = games.checked_actions(actions, (self.num_envs, 3))
        for index in np.flatnonzero(self._ended):
            orders[index] = games.maze_seed(None, self._randoms[index])
        played = self._games.serve(orders)
        verdicts = zip(*map(self._games.judge, played), strict=True)
        rewards, terminated, truncated = (np.array(column) for column in verdicts)
        self._ended = terminated | truncated
        return _observations(played), rewards, terminated, truncated, _infos(played)

    def render(self) -> Any:
        return tuple(self._games.draw(self.num_envs)) if self.render_mode else None

    def close_extras(self, **kwargs: Any) -> None:
        # This also runs when an environment whose settings were refused is collected.
        if hasattr(self, "_games"):
            self._games.close()


def _observations(played: list[Status]) -> Observation:
    return np.array([game["observation"] for game in played], dtype=np.int64)


def _infos(played: list[Status]) -> dict[str, Any]:
    """Gymnasium marks under ``_key`` which environments have a ``key``. Here all do."""
    return {
        "sight": np.array([game["sight"] for game in played], dtype=object),
        "_sight": np.ones(len(played), dtype=np.bool_),
        "moves": np.array([game["moves"] for game in played]),
        "_moves": np.ones(len(played), dtype=np.bool_),
    }
