#!/usr/bin/env python3
"""A maze agent to start from. It wanders, keeps away from monsters, and has no map."""

from __future__ import annotations

import re
import sys
from typing import NamedTuple

LETTERS = "NESW"
RAY = re.compile(r"W|(?:(\d+)J)?(\d+)([EXM])")


class Ray(NamedTuple):
    """What is seen in one direction."""

    end: str  # E for a wall, X for the exit, M for a monster
    length: int  # the open squares before that
    jug: int | None  # the squares before the nearest jug


def parse_sight(line: str) -> tuple[list[Ray], int]:
    """The rays north, east, south and west, and the juice just taken."""
    rays = [
        Ray(end or "E", int(length or 0), int(jug) if jug else None)
        for jug, length, end in RAY.findall(line)
    ]
    return rays, int(line[-2]) if line.endswith("F") else 0


class Player:
    """Plays one maze."""

    def __init__(self, flask: int) -> None:
        self.flask = flask
        self.heading = 0
        self.dice = 1

    def move(self, rays: list[Ray], taken: int) -> str:
        self.flask += taken
        for way, ray in enumerate(rays):
            if ray.end == "X":
                return f"{LETTERS[way]} to the exit"

        clear = [way for way, ray in enumerate(rays) if ray.end == "E" and ray.length > 0]
        choices = [way for way in clear if way != (self.heading + 2) % 4] or clear
        if choices:
            self.dice = self.dice * 75 % 65537
            self.heading = choices[self.dice % len(choices)]
            return f"{LETTERS[self.heading]} wandering"

        # Two units hold a monster on the next square for long enough to walk through it.
        for way, ray in enumerate(rays):
            if ray.end == "M" and ray.length == 0 and self.flask >= 2:
                self.flask -= 2
                self.heading = way
                return f"2{LETTERS[way]}{LETTERS[way]} breaking out"
        return f"{LETTERS[self.heading]} cornered"


def main() -> None:
    player = Player(0)
    for line in sys.stdin:
        if line.startswith("m"):
            player = Player(flask=int(line.split()[1]))
        elif not line.startswith(("-", "p")):
            # Without the flush, the reply would stay in a buffer and the referee would wait.
            print(player.move(*parse_sight(line.strip())), flush=True)


if __name__ == "__main__":
    main()
