"""The adapter for Stable-Baselines3. Without that library, its base class has a stand-in."""

import importlib.util
import sys
import types
from contextlib import closing

import gymnasium
import numpy as np
import pytest
from gymnasium.utils.env_checker import data_equivalence
from gymnasium.wrappers.vector import NormalizeObservation, NormalizeReward

from getaway_maze import wrappers

SMALL = "getaway/Maze-Small-v0"


class StandIn:
    def __init__(self, num_envs, observation_space, action_space):
        self.num_envs = num_envs
        self._reset_seeds()
        self._reset_options()

    def _reset_seeds(self):
        self._seeds = [None] * self.num_envs

    def _reset_options(self):
        self._options = [{}] * self.num_envs

    def seed(self, seed):
        self._seeds = [seed + index for index in range(self.num_envs)]


@pytest.fixture
def adapter(monkeypatch):
    if importlib.util.find_spec("stable_baselines3") is None:
        module = types.SimpleNamespace(VecEnv=StandIn)
        monkeypatch.setitem(sys.modules, "stable_baselines3.common.vec_env", module)
    return importlib.import_module("getaway_maze.sb3").MazeVecEnv


def test_a_finished_maze_is_replaced_in_the_same_step(adapter):
    many = wrappers.vector.MapObservation(gymnasium.make_vec(SMALL, 4, max_moves=20), 3)
    singles = [wrappers.MapObservation(gymnasium.make(SMALL, max_moves=20), 3) for _ in range(4)]
    endings = set()
    with closing(adapter(many)) as env:
        env.seed(5)
        first = [single.reset(seed=5 + index)[0]["map"] for index, single in enumerate(singles)]
        assert data_equivalence(env.reset()["map"], np.array(first))
        for actions in np.random.default_rng(0).integers(4, size=(200, 4, 3)):
            env.step_async(actions)
            observations, rewards, dones, infos = env.step_wait()
            for index, single in enumerate(singles):
                observation, reward, terminated, truncated, info = single.step(actions[index])
                info["TimeLimit.truncated"] = truncated
                if terminated or truncated:
                    endings.add(info["outcome"])
                    info |= {"terminal_observation": observation, "is_success": reward == 1}
                    observation, reset_info = single.reset()
                    assert env.reset_infos[index] == reset_info
                assert (rewards[index], dones[index]) == (reward, terminated or truncated)
                assert data_equivalence(infos[index], info)
                assert data_equivalence(observations["map"][index], observation["map"])
    assert endings == {"escaped", "eaten", "playing"}


def test_ansi_mode_gives_the_mazes_as_text(adapter):
    many = gymnasium.make_vec(SMALL, 2, render_mode="ansi")
    with closing(adapter(many)) as env:
        env.reset()
        assert env.render().split("\n\n") == list(many.render())


@pytest.mark.parametrize("reward_first", [False, True])
def test_normalizers_count_everything_once_and_keep_the_other_games(adapter, reward_first):
    def make():
        env = wrappers.vector.ExplorationBonus(gymnasium.make_vec(SMALL, 4, max_moves=20))
        return gymnasium.wrappers.vector.FlattenObservation(env)

    if reward_first:
        top = sights = NormalizeObservation(returns := NormalizeReward(make(), gamma=1))
    else:
        top = returns = NormalizeReward(sights := NormalizeObservation(make()), gamma=1)
    with closing(adapter(top)) as env, closing(adapter(make())) as plain:
        for each in env, plain:
            each.seed(5)
            each.reset()
        sums, seen = np.zeros(4), 4
        for actions in np.random.default_rng(0).integers(4, size=(100, 4, 3)):
            for each in env, plain:
                each.step_async(actions)
            normalized = env.step_wait()[0]
            observations, rewards, dones, _ = plain.step_wait()
            sums, seen = np.where(dones, 0, sums + rewards), seen + 4 + dones.sum()
            assert returns.accumulated_reward == pytest.approx(sums, abs=1e-4)
            spread = np.sqrt(sights.obs_rms.var + sights.epsilon)
            assert normalized == pytest.approx((observations - sights.obs_rms.mean) / spread)
        assert (round(sights.obs_rms.count), round(returns.return_rms.count)) == (seen, 400)
