"""Copies, forks and threads, and an engine that is missing or lost."""

import copy
import os
import pickle
import signal
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import gymnasium
import numpy as np
import pytest
from gymnasium.utils.env_checker import data_equivalence

from getaway_maze import MazeEnv, MazeVectorEnv, engine, wrappers

ACTIONS = np.random.default_rng(0).integers(0, [4, 4, 10], (200, 3))


@pytest.fixture
def no_engine_yet(monkeypatch):
    monkeypatch.setattr(engine, "_shared", lambda: None)


def started():
    """In the middle of a game that is longer than the first room for its actions."""
    env = wrappers.MapObservation(gymnasium.make("getaway/Maze-v0", monsters=1, flask=50), 4)
    env.reset(seed=3)
    for action in ACTIONS[:80]:
        assert not env.step(action)[2]
    return env


def future_of(env):
    return [[env.step(action) for action in ACTIONS[80:]], env.unwrapped.replay(), env.reset()]


@pytest.mark.parametrize("clone", [copy.deepcopy, lambda env: pickle.loads(pickle.dumps(env))])
def test_a_copy_has_the_game_and_goes_its_own_way(clone):
    with started() as env, clone(env) as twin:
        expected = future_of(env)
        env.close()
        assert data_equivalence(future_of(twin), expected, exact=True)


def test_a_copy_of_the_vector_has_its_games_and_its_next_mazes():
    with closing(MazeVectorEnv(4, monsters=30, max_moves=9)) as env:
        env.reset()
        for actions in ACTIONS[:100].reshape(-1, 4, 3):
            env.step(actions)
        with closing(copy.deepcopy(env)) as twin:
            for actions in ACTIONS[100:].reshape(-1, 4, 3):
                assert data_equivalence(env.step(actions), twin.step(actions))


@pytest.mark.filterwarnings("ignore:.*fork:DeprecationWarning")
def test_a_forked_child_plays_on_and_leaves_the_parent_alone():
    with started() as env:
        expected = future_of(copy.deepcopy(env))
        if (child := os.fork()) == 0:
            same = False
            try:
                same = data_equivalence(future_of(env), expected)
                env.close()
            finally:
                os._exit(0 if same else 1)
        assert os.waitpid(child, 0)[1] == 0
        assert data_equivalence(future_of(env), expected)


def test_threads_do_not_mix_their_games():
    expected = future_of(started())
    with ThreadPoolExecutor(3) as pool:
        assert data_equivalence(
            list(pool.map(lambda _: future_of(started()), "abc")), [expected] * 3
        )


def test_a_killed_engine_is_reported_once_and_the_game_goes_on():
    with started() as env:
        expected = future_of(copy.deepcopy(env))
        engine.shared_engine()._process.kill()
        with pytest.raises(RuntimeError, match="engine ended, with code -9"):
            env.step(ACTIONS[0])
        assert data_equivalence(future_of(env), expected)


def test_an_interrupted_step_is_not_made(monkeypatch):
    def interrupt(self, length):
        raise KeyboardInterrupt

    with started() as env:
        expected = future_of(copy.deepcopy(env))
        with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
            patch.setattr(engine.Engine, "_read", interrupt)
            env.step(ACTIONS[0])
        assert data_equivalence(future_of(env), expected)


def test_the_engine_outlives_ctrl_c_and_ends_with_its_last_environment(no_engine_yet):
    first, second = MazeEnv(), MazeEnv()
    process = engine.shared_engine()._process
    process.send_signal(signal.SIGINT)
    first.close()
    assert second.reset(seed=1)[1]["sight"] == "W4MW13J41E"
    second.close()
    assert process.returncode is not None


def test_a_request_may_be_larger_than_the_pipe():
    with MazeEnv(maze="YX" + "\n" * 200_000) as env:
        assert env.reset()[1]["sight"] == "W0XWW"


@pytest.mark.parametrize(
    ("name", "cause"), [("GETAWAY_ENGINE", "GETAWAY_ENGINE"), ("PATH", "Node")]
)
def test_says_what_is_missing(no_engine_yet, monkeypatch, tmp_path, name, cause):
    monkeypatch.setenv(name, str(tmp_path / "gone"))
    with pytest.raises(RuntimeError, match=cause):
        MazeEnv()


def test_an_engine_older_than_the_package_is_reported(no_engine_yet, monkeypatch):
    monkeypatch.setattr(engine, "GREETING", b'{"version":3}\n')
    with pytest.raises(RuntimeError, match="older than this package"):
        MazeEnv()
