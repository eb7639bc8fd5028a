"""Busy polling for the engine's answer: to sleep and be woken would take a third of a step."""

import os
import select
import time
from typing import IO

#: How long one poll lasts, in seconds.
POLL = 0.002
#: The most answers that go by without a poll.
LONGEST_BACKOFF = 512


class Poller:
    """A poll that finds nothing doubles the answers until the next, so slow ones cost little."""

    def __init__(self, pipe: IO[bytes]) -> None:
        # Only Linux says which cores may be used. On a single one, polling would delay the engine.
        has_spare_core = hasattr(os, "sched_getaffinity") and len(os.sched_getaffinity(0)) > 1
        self._pipes = select.poll() if has_spare_core else None
        if self._pipes:
            self._pipes.register(pipe, select.POLLIN)
        self._backoff = self._to_skip = 0

    def wait(self) -> None:
        """Returns when there is something to read, or else when it is better to sleep for it."""
        self._to_skip -= 1
        if self._pipes is None or self._to_skip >= 0:
            return
        deadline = time.perf_counter() + POLL
        while not (found := self._pipes.poll(0)) and time.perf_counter() < deadline:
            pass
        self._to_skip = self._backoff = 0 if found else min(LONGEST_BACKOFF, 2 * self._backoff + 1)
