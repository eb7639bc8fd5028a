"""The maze game as a Gymnasium environment. Importing this registers ``getaway/Maze-*``."""

import gymnasium

from getaway_maze import wrappers
from getaway_maze.env import MazeEnv
from getaway_maze.expert import Expert
from getaway_maze.refereed import serve
from getaway_maze.vector import MazeVectorEnv

__all__ = ["Expert", "MazeEnv", "MazeVectorEnv", "serve", "wrappers"]

_TIERS: dict[str, dict[str, object]] = {
    "Maze-Small-v0": {"size": "small", "monsters": 1, "jugs": 1, "max_moves": 100},
    "Maze-Medium-v0": {"size": "medium", "monsters": 2, "jugs": 2, "max_moves": 300},
    "Maze-Large-v0": {"size": "large", "monsters": 3, "jugs": 3, "max_moves": 1000},
    "Maze-v0": {},
    "Maze-Standard-v0": {"maze_set": "standard"},
    "Maze-Hard-v0": {"maze_set": "hard"},
}

for _name, _settings in _TIERS.items():
    gymnasium.register(
        id=f"getaway/{_name}",
        entry_point="getaway_maze:MazeEnv",
        vector_entry_point="getaway_maze:MazeVectorEnv",
        kwargs=_settings,
    )
