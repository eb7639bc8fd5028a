"""Wrappers for one maze. ``wrappers.vector`` has the same for a ``MazeVectorEnv``."""

from getaway_maze.wrappers import vector
from getaway_maze.wrappers.single import DiscreteActions, ExplorationBonus, MapObservation

__all__ = ["DiscreteActions", "ExplorationBonus", "MapObservation", "vector"]
