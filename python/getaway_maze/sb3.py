"""For Stable-Baselines3, whose vector environments have an interface of their own."""

from collections.abc import Iterable
from typing import Any

import numpy as np
from gymnasium.vector import VectorEnv
from numpy.typing import NDArray
from stable_baselines3.common.vec_env import VecEnv

from getaway_maze.normalizers import with_partial_resets

Indices = int | Iterable[int] | None


class MazeVecEnv(VecEnv):
    """A ``MazeVectorEnv``, wrapped or not, as a ``VecEnv``.

    A finished maze is replaced in the same step, and its last observation goes into its ``info``.
    """

    def __init__(self, env: VectorEnv[Any, Any, Any]) -> None:
        if not isinstance(env, VectorEnv):
            raise TypeError(f"expected a vector environment from gymnasium.make_vec, not {env}")
        self.env = env
        self._resettable = with_partial_resets(env)
        super().__init__(env.num_envs, env.single_observation_space, env.single_action_space)
        self.metadata = dict(env.metadata)

    def reset(self) -> Any:
        options = {name: value for each in self._options for name, value in each.items()}
        observations, infos = self.env.reset(seed=self._seeds, options=options)  # type: ignore[arg-type, unused-ignore]
        self.reset_infos = _listed(infos, self.num_envs)
        self._reset_seeds()
        self._reset_options()
        return observations

    def step_async(self, actions: NDArray[Any]) -> None:
        self._actions = actions

    def step_wait(self) -> tuple[Any, NDArray[Any], NDArray[Any], list[dict[str, Any]]]:
        observations, rewards, terminated, truncated, batched = self.env.step(self._actions)
        done = terminated | truncated
        infos = _listed({**batched, "TimeLimit.truncated": done & ~terminated}, self.num_envs)
        if done.any():
            last = observations
            observations, batched = self._resettable.reset(options={"reset_mask": done})
            for index in np.flatnonzero(done).tolist():
                infos[index]["terminal_observation"] = _entry(last, index)
                infos[index]["is_success"] = infos[index]["outcome"] == "escaped"
                self.reset_infos[index] = _entry(batched, index)
        return observations, rewards.astype(np.float32), done, infos

    def close(self) -> None:
        self.env.close()

    def render(self, mode: str | None = None) -> Any:
        """In ``ansi`` mode, the mazes one below the other."""
        if self.env.render_mode == "ansi" and mode in (None, "ansi"):
            return "\n\n".join(self.get_images())
        return super().render(mode)

    def get_images(self) -> list[Any]:
        return list(self.env.render() or [None] * self.num_envs)

    def get_attr(self, attr_name: str, indices: Indices = None) -> list[Any]:
        """The mazes have no environments of their own, so this is the vector environment's."""
        holder = self.env if hasattr(self.env, attr_name) else self.env.unwrapped
        return [getattr(holder, attr_name) for _ in self._get_indices(indices)]

    def set_attr(self, attr_name: str, value: Any, indices: Indices = None) -> None:
        raise NotImplementedError("the mazes have no environments of their own: use .env")

    def env_method(self, method_name: str, *args: Any, **kwargs: Any) -> list[Any]:
        raise NotImplementedError("the mazes have no environments of their own: use .env")

    def env_is_wrapped(self, wrapper_class: type, indices: Indices = None) -> list[bool]:
        return [False for _ in self._get_indices(indices)]


def _entry(batched: Any, index: int) -> Any:
    """One game's part of a batch of observations or infos."""
    if not isinstance(batched, dict):
        return batched[index]
    return {key: _entry(part, index) for key, part in batched.items() if not key.startswith("_")}


def _listed(infos: dict[str, Any], count: int) -> list[dict[str, Any]]:
    """A dictionary for each game, with the keys that it has."""
    listed: list[dict[str, Any]] = [{} for _ in range(count)]
    for key, values in infos.items():
        if not key.startswith("_"):
            nested = isinstance(values, dict)
            entries = _listed(values, count) if nested else values.tolist()
            for index in np.flatnonzero(infos.get(f"_{key}", np.ones(count))).tolist():
                listed[index][key] = entries[index]
    return listed
