from dataclasses import dataclass
from typing import Any

RENDER_MODES = ["ansi", "rgb_array"]


@dataclass(frozen=True, kw_only=True)
class Settings:
    """The keyword arguments of both environments. The engine checks those that make the maze."""

    monsters: int = 5
    jugs: int = 5
    flask: int = 0
    refill: int = 2
    style: str | None = None
    layout: str | None = None
    size: str | None = None
    maze_set: str | None = None
    maze: str | None = None
    max_moves: int = 10_000


def checked_settings(render_mode: str | None, given: dict[str, Any]) -> Settings:
    settings = Settings(**given)
    if settings.max_moves < 1:
        raise ValueError(f"max_moves must be 1 or more, not {settings.max_moves}")
    if not isinstance(settings.maze, str | None):
        raise TypeError(f"maze must be the text of a maze file, not {settings.maze!r}")
    for other in ["maze_set", "size"]:
        if settings.maze is not None and given.get(other) is not None:
            raise ValueError(f"give maze or {other}, not both")
    if render_mode not in [None, *RENDER_MODES]:
        raise ValueError(f"render_mode must be None, 'ansi' or 'rgb_array', not {render_mode!r}")
    ignored = [name for name in ["monsters", "jugs", "flask", "refill"] if name in given]
    for source in ["maze_set", "maze"]:
        if ignored and given.get(source) is not None:
            raise ValueError(f"give {source} or {', '.join(ignored)}, not both")
    return settings


def refuse_options(options: dict[str, Any] | None, *known: str) -> None:
    if unknown := [name for name in options or {} if name not in known]:
        raise ValueError(f"reset has no options {unknown}")
