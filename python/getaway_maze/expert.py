from typing import Any

import gymnasium
from gymnasium import spaces
from gymnasium.vector import VectorEnv

from getaway_maze import encoding
from getaway_maze.env import MazeEnv
from getaway_maze.vector import MazeVectorEnv


class Expert:
    """A policy that gives a bundled agent's action in an environment's present game or games.

    The agent knows only what the sight lines have shown. After any action but its own, it forgets
    the maze and begins again from where it stands.
    """

    def __init__(
        self, env: gymnasium.Env[Any, Any] | VectorEnv[Any, Any, Any], agent: str = "escape2"
    ) -> None:
        if not isinstance(env.unwrapped, MazeEnv | MazeVectorEnv):
            raise TypeError(f"expected a MazeEnv or a MazeVectorEnv, not {env.unwrapped}")
        # A vector environment closes when it is collected, so its outermost wrapper is kept too.
        self._env, self._games = env, env.unwrapped.games
        self._agent = agent
        space = env.single_action_space if isinstance(env, VectorEnv) else env.action_space
        self._discrete = space == spaces.Discrete(len(encoding.DISCRETE_ACTIONS))
        if not self._discrete and space != encoding.action_space():
            raise ValueError(f"expected the maze's own actions or DiscreteActions, not {space}")

    def __call__(self, observation: object = None) -> Any:
        """The observation is not needed: it is taken so that this can stand in for a policy."""
        actions = encoding.unpacked(self._games.ask("advise", agent=self._agent))
        if self._discrete:
            actions = encoding.nearest_discrete(actions)
        return actions if isinstance(self._env, VectorEnv) else actions[0]
