"""Plays ``getaway/Maze-v0`` through what the first release offered, and digests the results."""

import hashlib
from contextlib import closing

import gymnasium
import numpy as np

MAZE = "flask: 2\nrefill: 3\nY*4**M**X\n*       *\n****M****\n"
CASES = {
    "default": {},
    "crowded": {"monsters": 40, "jugs": 60, "flask": 300, "refill": 5, "max_moves": 25},
    "hard hunters": {"maze_set": "hard", "style": "hunter"},
    "drawn": {"maze": MAZE, "style": "drunk", "max_moves": 12},
}


def digest_of(case):
    digest = hashlib.sha256()
    settings = {"id": "getaway/Maze-v0", "render_mode": "ansi", **CASES[case]}
    actions = np.random.RandomState(0).randint(0, [4, 4, 10], (300, 3, 3))

    def note(env, *result):
        *values, info = result
        for value in [*values, info["sight"], info["moves"], env.render()]:
            kind = value.dtype.name if isinstance(value, np.ndarray) else type(value).__name__
            digest.update(repr((kind, np.asarray(value).tolist())).encode())
        return result

    with gymnasium.make(**settings) as env:
        digest.update(repr((env.observation_space, env.action_space)).encode())
        note(env, *env.reset(seed=2**32 + 5))
        for action in actions[:, 0]:
            if any(note(env, *env.step(action))[2:4]):
                note(env, *env.step(action))
                note(env, *env.reset())
    with closing(gymnasium.make_vec(num_envs=3, **settings)) as env:
        for seed, part in zip([7, None, [1, None, 2**31]], np.split(actions, 3), strict=True):
            note(env, *env.reset(seed=seed))
            for action in part:
                note(env, *env.step(action))
    return digest.hexdigest()
