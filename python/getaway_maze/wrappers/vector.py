"""The wrappers of ``getaway_maze.wrappers``, for all the mazes of a ``MazeVectorEnv`` at once."""

from typing import Any

from gymnasium import vector
from gymnasium.vector.utils import batch_space

from getaway_maze import encoding
from getaway_maze.charts import charts_of
from getaway_maze.wrappers.arguments import BONUS, RADIUS, checked_bonus, discrete_space, map_space

__all__ = ["DiscreteActions", "ExplorationBonus", "MapObservation"]

Env = vector.VectorEnv[Any, Any, Any]


class MapObservation(vector.VectorObservationWrapper):
    def __init__(self, env: Env, radius: int = RADIUS) -> None:
        super().__init__(_vector(env))
        self.single_observation_space = map_space(env.single_observation_space, radius)
        self.observation_space = batch_space(self.single_observation_space, env.num_envs)
        self._radius = int(radius)
        self._charts = charts_of(env)

    def observations(self, observations: Any) -> Any:
        return {"map": self._charts.images(self._radius), "sight": observations}


class DiscreteActions(vector.VectorActionWrapper):
    def __init__(self, env: Env) -> None:
        super().__init__(_vector(env))
        self.single_action_space = discrete_space(env.single_action_space)
        self.action_space = batch_space(self.single_action_space, env.num_envs)

    def actions(self, actions: Any) -> Any:
        return encoding.from_discrete(actions, (self.num_envs,))


class ExplorationBonus(vector.VectorRewardWrapper):
    def __init__(self, env: Env, bonus: float = BONUS) -> None:
        super().__init__(_vector(env))
        self._bonus = checked_bonus(bonus)
        self._charts = charts_of(env)

    def rewards(self, rewards: Any) -> Any:
        return rewards + self._bonus * self._charts.fresh


def _vector(env: object) -> Env:
    if not isinstance(env, vector.VectorEnv):
        advice = "getaway_maze.wrappers is for single environments"
        raise TypeError(f"expected a vector environment, not {env}; {advice}")
    return env
