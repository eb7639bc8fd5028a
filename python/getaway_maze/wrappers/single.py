from typing import Any, SupportsFloat

import gymnasium
from gymnasium.utils import RecordConstructorArgs

from getaway_maze import encoding
from getaway_maze.charts import charts_of
from getaway_maze.wrappers.arguments import BONUS, RADIUS, checked_bonus, discrete_space, map_space

Env = gymnasium.Env[Any, Any]


class MapObservation(gymnasium.ObservationWrapper[Any, Any, Any], RecordConstructorArgs):
    """Gives ``{"map": image, "sight": the wrapped observation}``.

    The image is the map that the agent could have drawn so far, with the agent in the middle and
    north at the top. Its channels are wall, corridor, trail, exit, jug and monster.
    """

    def __init__(self, env: Env, radius: int = RADIUS) -> None:
        RecordConstructorArgs.__init__(self, radius=radius)
        super().__init__(_single(env))
        self.observation_space = map_space(env.observation_space, radius)
        self._radius = int(radius)
        self._charts = charts_of(env)

    def observation(self, observation: Any) -> dict[str, Any]:
        return {"map": self._charts.images(self._radius)[0], "sight": observation}


class DiscreteActions(gymnasium.ActionWrapper[Any, Any, Any], RecordConstructorArgs):
    """0 to 3 step N, E, S, W. 4 to 7 hurl two units that way first."""

    def __init__(self, env: Env) -> None:
        RecordConstructorArgs.__init__(self)
        super().__init__(_single(env))
        self.action_space = discrete_space(env.action_space)

    def action(self, action: Any) -> Any:
        return encoding.from_discrete(action, ())


class ExplorationBonus(gymnasium.RewardWrapper[Any, Any], RecordConstructorArgs):
    """Adds ``bonus`` for each corridor square that a step shows for the first time in its maze."""

    def __init__(self, env: Env, bonus: float = BONUS) -> None:
        RecordConstructorArgs.__init__(self, bonus=bonus)
        super().__init__(_single(env))
        self._bonus = checked_bonus(bonus)
        self._charts = charts_of(env)

    def reward(self, reward: SupportsFloat) -> float:
        return float(reward) + self._bonus * int(self._charts.fresh[0])


def _single(env: object) -> Env:
    if not isinstance(env, gymnasium.Env):
        advice = "getaway_maze.wrappers.vector is for vector environments"
        raise TypeError(f"expected a gymnasium.Env, not {env}; {advice}")
    return env
