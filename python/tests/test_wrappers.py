from contextlib import closing

import gymnasium
import numpy as np
import pytest
from gymnasium.utils.env_checker import data_equivalence

from getaway_maze import Expert, MazeEnv, MazeVectorEnv, wrappers
from getaway_maze.charts import CORRIDOR, EXIT, JUG, MONSTER, TRAIL, WALL
from getaway_maze.wrappers import DiscreteActions, ExplorationBonus, MapObservation

N, E, S, W = ([way, 0, 0] for way in range(4))


def drawn(image):
    marks = np.full(image.shape[:2], " ")
    for channel, mark in zip([WALL, CORRIDOR, TRAIL, JUG, EXIT, MONSTER], "#*.JXM", strict=True):
        marks[image[:, :, channel] > 0] = mark
    return ["".join(row).rstrip() for row in marks]


def test_the_map_keeps_what_was_seen_and_moves_with_the_agent():
    with MapObservation(MazeEnv(maze="Y*4\n *\n X"), radius=2) as env:
        assert drawn(env.reset()[0]["map"]) == ["", "  #", " #.*J", "  #", ""]
        env.step(N)
        observation = env.step(E)[0]
    assert drawn(observation["map"]) == ["", " ##", "#..J#", " #*", "  X"]
    assert observation["map"][2, 1:3, TRAIL].tolist() == [231, 255]
    assert observation["sight"][6:9].tolist() == [1, 1, 0]


def test_a_monster_is_marked_only_while_it_is_seen():
    with MapObservation(MazeEnv(maze="Y***M\n*\n*X"), radius=5) as env:
        assert drawn(env.reset()[0]["map"])[5] == "    #.***M"
        assert drawn(env.step(S)[0]["map"])[4] == "    #.****"


def test_the_map_agrees_with_the_true_maze():
    base = MazeEnv(render_mode="ansi", layout="loops", monsters=3, jugs=40, flask=30)
    with MapObservation(base, radius=80) as env:
        expert = Expert(env, "escape2 --plain")
        for seed in range(3):
            observation, _ = env.reset(seed=seed)
            start = env.render().split("\n")
            truth = np.pad([list(row.ljust(80)) for row in start], 81, constant_values=" ")
            you = np.argwhere(truth == "Y")[0]
            for _ in range(150):
                action = expert()
                observation, _, over, _, _ = env.step(action)
                ahead = you + [(-1, 0), (0, 1), (1, 0), (0, -1)][action[0]]
                you = you if truth[tuple(ahead)] == " " else ahead
                if over:
                    break
            near = truth[you[0] - 80 : you[0] + 81, you[1] - 80 : you[1] + 81]
            image = observation["map"] > 0
            assert set(near[image[:, :, WALL]]) == {" "}
            assert " " not in near[image[:, :, CORRIDOR]]
            assert "".join(near[image[:, :, JUG]]).isdigit()
            assert set(near[image[:, :, EXIT]]) <= {"X"}


def test_the_largest_maze_fits_the_map_from_either_corner():
    for first, last, steps in [("Y", "X", [E] * 79 + [S] * 38), ("X", "Y", [N] * 39 + [W] * 78)]:
        rows = [first + "*" * 79, *[" " * 79 + "*"] * 38, " " * 79 + last]
        with MapObservation(MazeEnv(maze="\n".join(rows)), radius=80) as env:
            env.reset()
            image = [env.step(action)[0]["map"] for action in steps][-1]
        assert np.count_nonzero(image[:, :, CORRIDOR]) == 80 + 39


def test_the_bonus_is_paid_once_for_each_square():
    with ExplorationBonus(MazeEnv(maze="Y**\n *\n *X"), bonus=0.25) as env:
        for _ in range(2):
            env.reset()
            assert [env.step(way)[1] for way in (E, W, E, S, S, E, E)] == [0.5, 0, 0, 0, 0.25, 1, 0]


def test_a_discrete_action_gets_past_a_monster():
    with DiscreteActions(MazeEnv(maze="flask: 2\nYM*X")) as env:
        env.reset()
        assert env.step(1)[4]["outcome"] == "eaten"
        env.reset()
        assert [env.step(action)[1] for action in (5, 1, np.array(1))] == [0, 0, 1]
        for action in [8, -1, 1.0, [1]]:
            with pytest.raises(ValueError, match="from 0 to 7"):
                env.step(action)


def test_a_wrapper_added_during_a_game_starts_from_the_present_view():
    with MazeEnv(maze="Y**\n  X") as base:
        base.reset()
        base.step(E)
        assert drawn(MapObservation(base, 2).step(E)[0]["map"])[2] == "*..#"


def test_vector_wrappers_give_what_single_ones_do_in_any_order():
    settings = {"id": "getaway/Maze-Small-v0", "num_envs": 4, "flask": 4, "max_moves": 15}
    vector = wrappers.vector
    ours = vector.DiscreteActions(gymnasium.make_vec(**settings))
    ours = vector.ExplorationBonus(vector.MapObservation(ours))
    order = [ExplorationBonus, MapObservation, DiscreteActions]
    theirs = gymnasium.make_vec(vectorization_mode="sync", wrappers=order, **settings)
    with closing(ours), closing(theirs):
        assert ours.observation_space == theirs.observation_space
        assert data_equivalence(ours.reset(seed=1), theirs.reset(seed=1))
        for turn, actions in enumerate(np.random.default_rng(0).integers(8, size=(100, 4))):
            assert data_equivalence(ours.step(actions), theirs.step(actions))
            if turn % 9 == 0:
                mask = np.arange(4) == turn % 4
                resets = [env.reset(options={"reset_mask": mask}) for env in (ours, theirs)]
                assert data_equivalence(*resets)


@pytest.mark.parametrize(
    ("wrap", "error", "cause"),
    [
        (lambda: MapObservation(MazeEnv(), radius=0), ValueError, "from 1 to 80"),
        (lambda: MapObservation(MazeEnv(), radius=2.5), ValueError, "whole number"),
        (lambda: ExplorationBonus(MazeEnv(), bonus="much"), ValueError, "finite number"),
        (lambda: DiscreteActions(DiscreteActions(MazeEnv())), ValueError, "own actions"),
        (lambda: MapObservation(gymnasium.make("CartPole-v1")), TypeError, "maze environments"),
        (lambda: MapObservation(MazeVectorEnv()), TypeError, "wrappers.vector is for"),
        (lambda: wrappers.vector.DiscreteActions(MazeEnv()), TypeError, "single environments"),
    ],
)
def test_refuses_bad_arguments(wrap, error, cause):
    with pytest.raises(error, match=cause):
        wrap()
