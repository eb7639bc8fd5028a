from collections.abc import Sequence
from typing import Any

import numpy as np
from gymnasium.utils import seeding
from gymnasium.vector import AutoresetMode, VectorEnv
from gymnasium.vector.utils import batch_space
from numpy.typing import NDArray

from getaway_maze import encoding
from getaway_maze.charts import Charts
from getaway_maze.encoding import LEAVE, START, Action, Observation, Orders
from getaway_maze.games import OUTCOMES, REWARDS, SEEDS, Games, Status, maze_seed
from getaway_maze.settings import RENDER_MODES, checked_settings, refuse_options


class MazeVectorEnv(VectorEnv[Observation, Action, NDArray[Any]]):
    """Many mazes, with one exchange a step. It plays as a ``SyncVectorEnv`` would."""

    metadata = {  # noqa: RUF012
        "render_modes": RENDER_MODES,
        "render_fps": 10,
        "autoreset_mode": AutoresetMode.NEXT_STEP,
    }

    def __init__(
        self,
        num_envs: int = 1,
        render_mode: str | None = None,
        *,
        max_episode_steps: int | None = None,
        **settings: Any,
    ) -> None:
        if num_envs < 1:
            raise ValueError(f"num_envs must be 1 or more, not {num_envs}")
        # As in gymnasium.make, -1 means no limit.
        self._limit = None if max_episode_steps == -1 else max_episode_steps
        if self._limit is not None and self._limit < 1:
            raise ValueError(f"max_episode_steps must be 1 or more, not {max_episode_steps}")
        self.num_envs = num_envs
        self.single_observation_space = encoding.observation_space()
        self.single_action_space = encoding.action_space()
        self.observation_space = batch_space(self.single_observation_space, num_envs)
        self.action_space = batch_space(self.single_action_space, num_envs)
        self.render_mode = render_mode
        self.games = Games(num_envs, checked_settings(render_mode, settings))
        self._randoms = [seeding.np_random()[0] for _ in range(num_envs)]
        #: Each game's next seed is drawn early, so that the engine can make its maze ahead.
        self._next_seeds = [maze_seed(None, random) for random in self._randoms]
        self._ended = np.zeros(num_envs, dtype=np.bool_)
        self._all = np.ones(num_envs, dtype=np.bool_)

    def reset(
        self,
        *,
        seed: int | Sequence[int | None] | None = None,
        options: dict[str, Any] | None = None,
    ) -> tuple[Observation, dict[str, Any]]:
        """One seed S starts the mazes S, S + 1, and so on. ``reset_mask`` picks those to reset."""
        refuse_options(options, "reset_mask")
        mask = self._mask_in(options or {})
        if seed is not None and not isinstance(seed, Sequence):
            super().reset(seed=int(seed))
            seed = range(int(seed), int(seed) + self.num_envs)
        if seed is not None:
            self._seed(seed, mask)
        status = self._play(np.where(mask, START, LEAVE).astype(np.uint8))
        self._ended[mask] = False
        infos = _infos(status, mask)
        infos["sight"][~mask], infos["moves"][~mask], infos["outcome"][~mask] = None, 0, None
        return status.observations, infos

    def step(
        self, actions: Action
    ) -> tuple[Observation, NDArray[Any], NDArray[Any], NDArray[Any], dict[str, Any]]:
        """A maze that ended in the last step is replaced in this one, and its action is ignored."""
        orders = encoding.packed(actions, (self.num_envs, 3))
        orders[self._ended] = START
        status = self._play(orders)
        terminated = status.outcomes != 0
        self._ended = terminated | (status.moves >= self.games.settings.max_moves)
        truncated = self._ended ^ terminated
        if self._limit is not None:
            # Unlike max_moves, TimeLimit also truncates a game that ends on its last step.
            truncated |= status.moves >= self._limit
            self._ended |= truncated
        rewards = REWARDS.take(status.outcomes)
        return status.observations, rewards, terminated, truncated, _infos(status, self._all)

    def render(self) -> Any:
        return tuple(self.games.render(self.render_mode)) if self.render_mode else None

    def replays(self) -> list[str]:
        """Each game so far, as the text of a replay file."""
        return self.games.ask("replay")

    @property
    def maze_seeds(self) -> list[int]:
        """The seed of each game's present maze."""
        return list(self.games.seeds.tolist())

    def keep_charts(self) -> Charts:
        return self.games.keep_charts()

    def close_extras(self, **kwargs: Any) -> None:
        # This also runs when an environment whose settings were refused is collected.
        if hasattr(self, "games"):
            self.games.close()

    def _mask_in(self, options: dict[str, Any]) -> NDArray[np.bool_]:
        mask = np.asarray(options.get("reset_mask", self._all))
        if mask.shape != (self.num_envs,) or mask.dtype != np.bool_:
            raise ValueError(f"reset_mask must be {self.num_envs} booleans, not {mask!r}")
        return mask

    def _seed(self, seeds: Sequence[int | None], mask: NDArray[np.bool_]) -> None:
        if len(seeds) != self.num_envs:
            raise ValueError(f"expected {self.num_envs} seeds, not {len(seeds)}")
        for index, seed in enumerate(seeds):
            if seed is not None and mask[index]:
                self._randoms[index] = seeding.np_random(seed)[0]
                self._next_seeds[index] = seed % SEEDS

    def _play(self, orders: Orders) -> Status:
        seeds, then = [], []
        for index in (orders == START).nonzero()[0].tolist():
            seeds.append(self._next_seeds[index])
            self._next_seeds[index] = maze_seed(None, self._randoms[index])
            then.append(self._next_seeds[index])
        return self.games.play(orders, seeds, then)


def _infos(status: Status, mask: NDArray[np.bool_]) -> dict[str, Any]:
    """Gymnasium marks under ``_key`` which environments have a ``key``."""
    return {
        "sight": np.fromiter(status.sights, object, len(status.sights)),
        "_sight": mask.copy(),
        "moves": status.moves,
        "_moves": mask.copy(),
        "outcome": OUTCOMES.take(status.outcomes),
        "_outcome": mask.copy(),
    }
