import json
import re
from contextlib import closing
from pathlib import Path

import gymnasium
import numpy as np
import pytest
from gymnasium.utils.env_checker import check_env, data_equivalence

from getaway_maze import MazeEnv, MazeVectorEnv

ID = "getaway/Maze-v0"
ROOT = Path(__file__).parents[2]
SCENARIOS = json.loads((ROOT / "cases/maze/scenarios.json").read_text())
EAST, WEST = [1, 0, 0], [3, 0, 0]


def action_of(reply):
    units, toward, step = re.match(r"(?:(\d+)([NESW]))?([NESW])", reply).groups()
    return ["NESW".index(step), "NESW".index(toward or "N"), min(9, int(units or 0))]


@pytest.mark.parametrize("settings", [{}, {"maze_set": "hard", "style": "hunter"}])
def test_passes_gymnasiums_own_check(settings):
    with gymnasium.make(ID, render_mode="ansi", **settings) as env:
        check_env(env.unwrapped)


@pytest.mark.parametrize("layout", ["shifted", "loops"])
def test_a_layout_gives_its_frozen_maze(layout):
    frozen = json.loads((ROOT / "test/fixtures/maze/layouts.json").read_text())[layout]
    with MazeEnv(render_mode="ansi", layout=layout) as env:
        env.reset(seed=1234)
        assert env.render().split("\n") == frozen["picture"]


@pytest.mark.parametrize("scenario", SCENARIOS, ids=lambda scenario: scenario["name"])
def test_plays_the_scenarios(scenario):
    with MazeEnv(maze=scenario["maze"]) as env:
        _, info = env.reset(seed=0)
        sights, rewards = [], []
        for reply in scenario["replies"]:
            sights.append(info["sight"])
            observation, reward, terminated, _, info = env.step(action_of(reply))
            assert observation in env.observation_space
            rewards.append(reward)
    assert sights == scenario["sights"]
    assert rewards[-1] == sum(rewards) == {"escaped": 1, "eaten": -1}.get(scenario["outcome"], 0)
    assert terminated == (scenario["outcome"] != "playing")


def test_an_observation_is_the_sight_line_and_the_briefing():
    with MazeEnv(maze="flask: 2\nrefill: 3\nY*4**M**X\n*       *\n*********\n") as env:
        observation, info = env.reset()
    assert info == {"sight": "W1J4M2EW", "moves": 0}
    assert observation.tolist() == [0, 0, 0, 2, 4, 2, 0, 2, 0, 0, 0, 0, 0, 2, 3]


def test_nothing_is_seen_or_earned_after_the_end():
    with MazeEnv(maze="YX*") as env:
        env.reset()
        observation, reward, *_ = env.step(EAST)
        assert (reward, observation.any()) == (1, False)
        assert env.step(EAST)[1:3] == (0, True)


def test_max_moves_truncates():
    with MazeEnv(maze="Y*X", max_moves=2) as env:
        env.reset()
        assert [env.step(WEST)[1:4] for _ in range(2)] == [(0, False, False), (0, False, True)]
        env.reset()
        assert [env.step(EAST)[1:4] for _ in range(2)] == [(0, False, False), (1, True, False)]


def test_a_seed_is_the_referees_seed():
    with MazeEnv(monsters=5, jugs=5, flask=0, refill=np.int64(2)) as env:
        assert env.reset(seed=1)[1]["sight"] == "W4MW13J41E"


def test_the_vector_plays_as_single_environments_do():
    settings = {"num_envs": 3, "monsters": 40, "flask": 5, "max_moves": 10}
    ours = gymnasium.make_vec(ID, **settings)
    theirs = gymnasium.make_vec(ID, vectorization_mode="sync", **settings)
    with closing(ours), closing(theirs):
        assert isinstance(ours, MazeVectorEnv)
        assert data_equivalence(ours.reset(seed=7), theirs.reset(seed=7))
        ours.action_space.seed(1)
        endings = np.zeros(2)
        for _ in range(200):
            actions = ours.action_space.sample()
            result = ours.step(actions)
            assert data_equivalence(result, theirs.step(actions))
            endings += [result[2].sum(), result[3].sum()]
    assert endings.all()


@pytest.mark.parametrize("make", [MazeEnv, MazeVectorEnv])
@pytest.mark.parametrize(
    ("settings", "cause"),
    [
        ({"refill": 9}, "from 1 to 5"),
        ({"monsters": -1}, "monsters"),
        ({"monsters": 9999}, "cannot fit"),
        ({"style": "shy"}, "style"),
        ({"layout": "spiral"}, "layout"),
        ({"layout": "loops", "maze": "YX"}, "own corridors"),
        ({"maze_set": "easy"}, "maze_set"),
        ({"maze": "Y*"}, "no X"),
        ({"max_moves": 0}, "max_moves"),
    ],
)
def test_refuses_bad_settings(make, settings, cause):
    with pytest.raises(ValueError, match=cause):
        make(**settings)


def test_refuses_a_path_for_a_maze(tmp_path):
    with pytest.raises(TypeError, match="text of a maze file"):
        MazeEnv(maze=tmp_path)


def test_refuses_bad_use_and_goes_on():
    with MazeEnv(maze="YX") as env:
        with pytest.raises(ValueError, match="call reset first"):
            env.step(EAST)
        env.reset()
        for action in [1, [4, 0, 0], [1, 0, -1], [1.5, 0, 0]]:
            with pytest.raises(ValueError, match="a step"):
                env.step(action)
        assert env.step(EAST)[1] == 1
    with pytest.raises(RuntimeError, match="closed"):
        env.reset()


def test_says_how_to_supply_a_missing_engine(monkeypatch, tmp_path):
    monkeypatch.setenv("GETAWAY_ENGINE", str(tmp_path / "gone.js"))
    with pytest.raises(RuntimeError, match="GETAWAY_ENGINE"):
        MazeEnv()
