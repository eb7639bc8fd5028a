"""The subprocess that holds the rules. There is no copy of them in Python.

The protocol is described in ``src/cli/python-engine.ts``.
"""

import itertools
import json
import operator
import os
import shutil
import struct
import subprocess
import threading
import weakref
from collections.abc import Callable
from pathlib import Path
from typing import IO, Any, cast

from getaway_maze.polling import Poller

ENGINE = "maze-engine.js"
GREETING = b'{"version":2}\n'
REQUEST = struct.Struct("<II?")
ANSWER = struct.Struct("<I?")


def find_engine() -> Path:
    """Looks at ``GETAWAY_ENGINE``, or else in this package and beside the ``getaway`` command."""
    if named := os.environ.get("GETAWAY_ENGINE"):
        places = [Path(named)]
    else:
        package = Path(__file__).resolve().parent
        places = [package / "maze-engine.mjs", package.parent.parent / "dist" / "bin" / ENGINE]
        if command := shutil.which("getaway"):
            places.append(Path(command).resolve().with_name(ENGINE))
    for place in places:
        if place.is_file():
            return place
    raise RuntimeError(
        f"the maze engine is not at {' or '.join(map(str, places))}: run npm ci before installing "
        f"this package, or set GETAWAY_ENGINE to the npm package's dist/bin/{ENGINE}"
    )


class Engine:
    """A Node process. It ends when nothing refers to it any more."""

    def __init__(self) -> None:
        node = shutil.which("node")
        if node is None:
            raise RuntimeError("the maze engine needs Node.js 20 or later, as node on PATH")
        self._process = subprocess.Popen(
            [node, find_engine()], stdin=subprocess.PIPE, stdout=subprocess.PIPE
        )
        self._input = cast(IO[bytes], self._process.stdin)
        self._output = cast(IO[bytes], self._process.stdout)
        self._poller = Poller(self._output)
        self._owner = os.getpid()
        self._stop = weakref.finalize(self, _stop, self._process, self._owner)
        self._lock = threading.Lock()
        self.batch_ids = itertools.count(1)
        #: Batches that are no longer used, which the engine has not yet been told.
        self.unused: set[int] = set()
        self._write(GREETING)
        greeting = self._output.readline()
        if not greeting:
            raise self._ended()
        if refusal := json.loads(greeting).get("error"):
            raise RuntimeError(f"the maze engine is older than this package: it was sent {refusal}")

    @property
    def usable(self) -> bool:
        """False once it has ended, and in a forked child, which must leave it to the parent."""
        return self._stop.alive and self._owner == os.getpid()

    def ask(self, ask: str, batch: int = 0, /, **fields: object) -> Any:
        request = json.dumps({"ask": ask, **fields}, default=operator.index)
        return json.loads(self.exchange(batch, request.encode(), packed=False))

    def exchange(self, batch: int, body: bytes, *, packed: bool) -> bytes:
        with self._lock:
            try:
                self._write(REQUEST.pack(len(body), batch, packed) + body)
                self._poller.wait()
                length, refused = ANSWER.unpack(self._read(ANSWER.size))
                answer = self._read(length)
            except BaseException:
                # After an interruption, the unread answer would be taken for the next one.
                self._stop()
                raise
        if refused:
            raise ValueError(answer.decode())
        return answer

    def _write(self, data: bytes) -> None:
        try:
            # Unbuffered, so that a forked child has no half-sent request to flush.
            while data:
                data = data[os.write(self._input.fileno(), data) :]
        except BrokenPipeError:
            raise self._ended() from None

    def _read(self, length: int) -> bytes:
        data = self._output.read(length)
        if len(data) < length:
            raise self._ended()
        return data

    def _ended(self) -> RuntimeError:
        self._stop()
        return RuntimeError(f"the maze engine ended, with code {self._process.returncode}")


def _stop(process: "subprocess.Popen[bytes]", owner: int) -> None:
    if owner == os.getpid():
        process.kill()
    with process:
        pass


_shared: Callable[[], Engine | None] = lambda: None  # noqa: E731


def shared_engine() -> Engine:
    """One engine serves all of a process's environments, so that another or a copy costs little."""
    global _shared
    engine = _shared()
    if engine is None or not engine.usable:
        engine = Engine()
        _shared = weakref.ref(engine)
    return engine


class Batch:
    """Games in an engine, which keeps them for as long as this exists."""

    def __init__(self, settings: object, count: int, games: object) -> None:
        self.engine = engine = shared_engine()
        self.id = next(engine.batch_ids)
        if unused := engine.unused.copy():
            engine.unused -= unused
            engine.ask("close", batches=list(unused))
        # A finaliser may run in the middle of an exchange, so it must not start one.
        weakref.finalize(self, engine.unused.add, self.id)
        #: No maze has more rows or columns.
        self.extent: list[int] = self.ask("open", settings=settings, count=count, games=games)

    def ask(self, ask: str, **fields: object) -> Any:
        return self.engine.ask(ask, self.id, **fields)

    def play(self, request: bytes) -> bytes:
        return self.engine.exchange(self.id, request, packed=True)
