"""The subprocess that holds the rules. There is no copy of them in Python."""

import contextlib
import json
import operator
import os
import shutil
import subprocess
import weakref
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import TypedDict

ENGINE = "maze-engine.js"

#: For one game: the seed of a new maze, an action, or nothing.
Order = int | Sequence[int] | None


class Status(TypedDict, total=False):
    observation: list[int]
    sight: str
    outcome: str
    moves: int
    picture: str


def find_engine() -> Path:
    """Looks at ``GETAWAY_ENGINE``, or else beside this package and the ``getaway`` command."""
    if named := os.environ.get("GETAWAY_ENGINE"):
        places = [Path(named)]
    else:
        places = [Path(__file__).resolve().parents[2] / "dist" / "bin" / ENGINE]
        if command := shutil.which("getaway"):
            places.append(Path(command).resolve().with_name(ENGINE))
    for place in places:
        if place.is_file():
            return place
    raise RuntimeError(
        f"the maze engine is not at {' or '.join(map(str, places))}: put the npm package's "
        f"getaway command on PATH, or set GETAWAY_ENGINE to its dist/bin/{ENGINE}"
    )


class Engine:
    """Any number of games in one Node process."""

    def __init__(self, configuration: Mapping[str, object]) -> None:
        node = shutil.which("node")
        if node is None:
            raise RuntimeError("the maze engine needs Node.js 20 or later, as node on PATH")
        self._process = subprocess.Popen(
            [node, find_engine()], stdin=subprocess.PIPE, stdout=subprocess.PIPE, encoding="utf-8"
        )
        self._stop = weakref.finalize(self, _stop, self._process)
        try:
            self._ask(configuration)
        except BaseException:
            self.close()
            raise

    def serve(self, orders: Sequence[Order], draw: bool = False) -> list[Status]:
        return self._ask({"orders": orders, "draw": draw})

    def close(self) -> None:
        self._stop()

    def _ask(self, message: Mapping[str, object]) -> list[Status]:
        if not self._stop.alive:
            raise RuntimeError("the environment is closed")
        request = json.dumps({"version": 1, **message}, default=operator.index)
        assert self._process.stdin and self._process.stdout
        line = ""
        try:
            with contextlib.suppress(BrokenPipeError):
                print(request, file=self._process.stdin, flush=True)
                line = self._process.stdout.readline()
        finally:
            # After an interruption, the unread answer would be taken for that of the next request.
            if not line:
                self.close()
        if not line:
            raise RuntimeError(f"the maze engine ended, with code {self._process.returncode}")
        answer = json.loads(line)
        if "error" in answer:
            raise ValueError(answer["error"])
        games: list[Status] = answer["games"]
        return games


def _stop(process: "subprocess.Popen[str]") -> None:
    process.kill()
    with contextlib.suppress(BrokenPipeError), process:
        pass
