import hashlib
import json
import re
from contextlib import closing
from pathlib import Path

import gymnasium
import numpy as np
import pytest
from gymnasium.utils.env_checker import check_env, data_equivalence
from gymnasium.wrappers import TimeAwareObservation
from released import CASES, digest_of

from getaway_maze import MazeEnv, MazeVectorEnv

ID = "getaway/Maze-v0"
ROOT = Path(__file__).parents[2]
SCENARIOS = json.loads((ROOT / "cases/maze/scenarios.json").read_text())
SEED_BEFORE_NO_ROOM = 7
EAST, WEST = [1, 0, 0], [3, 0, 0]


def action_of(reply):
    units, toward, step = re.match(r"(?:(\d+)([NESW]))?([NESW])", reply).groups()
    return ["NESW".index(step), "NESW".index(toward or "N"), min(9, int(units or 0))]


@pytest.mark.parametrize("name", [name for name in gymnasium.registry if "getaway/" in name])
def test_passes_gymnasiums_own_check(name):
    with gymnasium.make(name, render_mode="ansi", style="hunter") as env:
        check_env(env.unwrapped)


@pytest.mark.parametrize("case", CASES)
def test_plays_as_the_first_release_did(case):
    frozen = json.loads((ROOT / "test/fixtures/maze/gymnasium.json").read_text())
    assert digest_of(case) == frozen[case]


@pytest.mark.parametrize(
    ("tier", "rows", "columns", "monsters"),
    [
        ("Small", {9, 11}, (11, 15), 1),
        ("Medium", {13, 15, 17}, (19, 27), 2),
        ("Large", {17, 19, 21, 23}, (31, 45), 3),
    ],
)
def test_a_tier_has_its_size_and_its_frozen_mazes(tier, rows, columns, monsters):
    with closing(gymnasium.make_vec(f"getaway/Maze-{tier}-v0", 200, render_mode="ansi")) as env:
        env.reset(seed=0)
        pictures = env.render()
    widths = [picture.index("\n") for picture in pictures]
    assert {picture.count("\n") + 1 for picture in pictures} == rows
    assert (min(widths), max(widths)) == columns
    assert {picture.count("M") for picture in pictures} == {monsters}
    frozen = json.loads((ROOT / "test/fixtures/maze/tiers.json").read_text())
    assert hashlib.sha256("\n\n".join(pictures).encode()).hexdigest() == frozen[tier]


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
    assert info["outcome"] == scenario["outcome"]
    assert terminated == (scenario["outcome"] != "playing")


def test_an_observation_is_the_sight_line_and_the_briefing():
    with MazeEnv(maze="flask: 2\nrefill: 3\nY*4**M**X\n*       *\n*********\n") as env:
        observation, info = env.reset()
    assert info == {"sight": "W1J4M2EW", "moves": 0, "outcome": "playing"}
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


@pytest.mark.parametrize("limit", [{"max_moves": 10}, {"max_episode_steps": 10}])
def test_the_vector_plays_as_single_environments_do(limit):
    settings = {"num_envs": 3, "monsters": 40, "flask": 5, **limit}
    ours = gymnasium.make_vec(ID, **settings)
    theirs = gymnasium.make_vec(ID, vectorization_mode="sync", **settings)
    with closing(ours), closing(theirs):
        assert isinstance(ours, MazeVectorEnv)
        assert data_equivalence(ours.reset(seed=7), theirs.reset(seed=7))
        assert ours.np_random_seed == 7
        ours.action_space.seed(1)
        endings = np.zeros(2)
        for turn in range(1, 200):
            actions = ours.action_space.sample()
            result = ours.step(actions)
            assert data_equivalence(result, theirs.step(actions))
            endings += [result[2].sum(), result[3].sum()]
            if turn % 23 == 0:
                seed, mask = turn if turn % 2 else None, np.arange(3) != turn % 3
                resets = [
                    env.reset(seed=seed, options={"reset_mask": mask}) for env in (ours, theirs)
                ]
                assert data_equivalence(*resets)
    assert endings.all()


def test_a_maze_that_is_only_made_ahead_is_not_refused():
    settings = {"size": "small", "monsters": 0, "jugs": 50}
    with MazeEnv(**settings) as single, closing(MazeVectorEnv(**settings)) as many:
        single.reset(seed=SEED_BEFORE_NO_ROOM)
        many.reset(seed=SEED_BEFORE_NO_ROOM)
        assert many.step([EAST])[4]["moves"] == [1]
        for env in single, many:
            with pytest.raises(ValueError, match="50 jugs cannot fit"):
                env.reset()


@pytest.mark.parametrize("limit", [3, 10_001])
def test_wrappers_learn_the_limit_and_none_cuts_it(limit):
    with TimeAwareObservation(gymnasium.make(ID, maze="Y*X", max_moves=limit)) as env:
        assert env.observation_space.high[-1] == limit
        env.reset()
        assert [env.step(WEST)[3] for _ in range(limit)].index(True) == limit - 1


def test_refuses_what_it_would_ignore():
    with pytest.raises(ValueError, match="give maze_set or monsters, not both"):
        MazeVectorEnv(maze_set="hard", monsters=0)
    with pytest.raises(ValueError, match="give maze or flask, not both"):
        MazeEnv(maze="YX", flask=3)
    with MazeEnv(maze="YX") as env, pytest.raises(ValueError, match=r"no options .*level"):
        env.reset(options={"level": 2})


def test_frames_have_one_size_and_show_you_even_on_a_jug():
    with gymnasium.make("getaway/Maze-Small-v0", render_mode="rgb_array") as env:
        assert len({(env.reset(seed=seed) and env.render()).shape for seed in range(9)}) == 1
    with MazeEnv(maze="Y5*X", render_mode="rgb_array") as env:
        env.reset()
        before = env.render()
        env.step(EAST)
        after = env.render()
    assert before.shape == (3 * 32, 6 * 32, 3)
    you, jug = before[48, 48].tolist(), before[48, 80].tolist()
    assert after[48, 80].tolist() == you != jug
    assert after[48, 48].tolist() == before[48, 112].tolist()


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
        ({"size": "tiny"}, "size must be one of"),
        ({"size": "small", "layout": "loops"}, "no size"),
        ({"size": "small", "maze": "YX"}, "not both"),
        ({"render_mode": "human"}, "render_mode"),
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


def test_the_vector_refuses_bad_use():
    with pytest.raises(ValueError, match="max_episode_steps"):
        MazeVectorEnv(max_episode_steps=0)
    with closing(MazeVectorEnv(2)) as env:
        for mask in [[True], [1, 0]]:
            with pytest.raises(ValueError, match="2 booleans"):
                env.reset(options={"reset_mask": mask})
        with pytest.raises(ValueError, match="call reset first"):
            env.reset(options={"reset_mask": [True, False]})
