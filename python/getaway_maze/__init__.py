"""The maze game as a Gymnasium environment. Importing this registers ``getaway/Maze-v0``."""

import gymnasium

from getaway_maze.env import MazeEnv
from getaway_maze.vector import MazeVectorEnv

__all__ = ["MazeEnv", "MazeVectorEnv"]

gymnasium.register(
    id="getaway/Maze-v0",
    entry_point="getaway_maze:MazeEnv",
    vector_entry_point="getaway_maze:MazeVectorEnv",
)
