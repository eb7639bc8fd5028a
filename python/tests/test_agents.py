"""``Expert``, ``serve`` and replays: the environment against the referee."""

import io
import json
import subprocess
import sys
from contextlib import closing
from functools import partial
from pathlib import Path

import gymnasium
import numpy as np
import pytest
from gymnasium.utils.env_checker import data_equivalence
from gymnasium.wrappers import FrameStackObservation

from getaway_maze import Expert, MazeEnv, MazeVectorEnv, serve, wrappers
from getaway_maze.wrappers import DiscreteActions, MapObservation

PACKAGE = Path(__file__).parents[1]
SMALL = "getaway/Maze-Small-v0"


def getaway(*words, given=""):
    command = ["node", PACKAGE.parent / "dist/bin/getaway.cjs", *map(str, words)]
    return subprocess.check_output(command, cwd=PACKAGE, input=given, text=True)


def play(env, policy, seed):
    observation, _ = env.reset(seed=seed)
    while True:
        observation, _, terminated, truncated, info = env.step(policy(observation))
        if terminated or truncated:
            return info


@pytest.mark.parametrize(
    ("agent", "name"), [("escape2", SMALL), ("escape2 --plain", "getaway/Maze-Hard-v0")]
)
def test_the_expert_plays_as_its_agent_does_for_the_judge(tmp_path, agent, name):
    # With little juice, no hurl is too large for an action.
    with gymnasium.make(name, **({"jugs": 0, "flask": 4} if name == SMALL else {})) as env:
        infos = []
        for seed in range(6):
            infos.append(play(env, Expert(env, agent), seed))
            (tmp_path / f"{seed}.json").write_text(env.unwrapped.replay())
    limit = env.spec.max_episode_steps
    totals = json.loads(
        getaway("judge", "--json", "--retry", tmp_path, "--max-moves", limit, "--", *agent.split())
    )
    assert totals["moves"] == sum(info["moves"] for info in infos)
    assert totals["escaped"] == [info["outcome"] for info in infos].count("escaped") > 0


@pytest.mark.parametrize(
    "settings", [{"size": "large", "monsters": 9}, {"layout": "loops", "style": "bold"}]
)
def test_a_replay_holds_the_same_game(settings):
    with MazeEnv("ansi", flask=9, **settings) as env:
        env.action_space.seed(0)
        info = play(env, lambda _: env.action_space.sample(), 2)
        shown = getaway("replay", given=env.replay())
        assert env.render() in shown
    assert f"EATEN after {info['moves']} moves" in shown


def test_the_expert_advises_a_learner_that_strays_whenever_it_is_asked():
    envs = [wrappers.vector.DiscreteActions(gymnasium.make_vec(SMALL, 4, flask=4)) for _ in "ab"]
    often, seldom = map(Expert, envs)
    random, rewards = np.random.default_rng(0), []
    with closing(envs[0]), closing(envs[1]):
        for env in envs:
            env.reset(seed=0)
        for turn in range(150):
            advice = often()
            assert advice in envs[0].action_space
            assert turn % 7 or data_equivalence(advice, seldom())
            actions = np.where(random.random(4) < 0.1, random.integers(8, size=4), advice)
            rewards += [env.step(actions)[1] for env in envs]
    assert np.sum(rewards) > 0


def test_the_expert_refuses_what_it_cannot_advise():
    with pytest.raises(TypeError, match="MazeVectorEnv"):
        Expert(gymnasium.make("CartPole-v1"))
    with pytest.raises(ValueError, match="call reset first"):
        Expert(MazeVectorEnv())()
    with pytest.raises(ValueError, match='agent must be one of "escape2"'):
        Expert(MazeEnv(), "best")()


def test_serve_gives_a_policy_the_observations_of_the_environment(monkeypatch, capsys):
    stack = [
        partial(MapObservation, radius=3),
        DiscreteActions,
        partial(FrameStackObservation, stack_size=2),
    ]
    env = gymnasium.make(SMALL, jugs=15, flask=260, max_moves=30)
    for wrap in stack:
        env = wrap(env)
    env.action_space.seed(0)
    lines, seen, actions, replies = [], [], [], []
    with env:
        for seed in range(5):
            observation, info = env.reset(seed=seed)
            lines += ["- new maze", "p hello", "m 260 2"]
            seen.append("reset")
            while info["outcome"] == "playing" and info["moves"] < 30:
                lines.append(info["sight"])
                seen.append(observation)
                actions.append(env.action_space.sample())
                observation, *_, info = env.step(actions[-1])
            replies += json.loads(env.unwrapped.replay())["replies"]

    served = []

    def policy(observation):
        print("thinking")
        served.append(observation)
        return actions.pop(0)

    policy.reset = lambda: served.append("reset")
    monkeypatch.setattr(sys, "stdin", io.StringIO("\r\n".join(lines)))
    serve(policy, stack)
    assert data_equivalence(served, seen, exact=True)
    assert capsys.readouterr().out.split() == replies


@pytest.mark.parametrize(("lines", "cause"), [("WW\n", "not a sight line"), ("m 0 9\n", "m F R")])
def test_serve_refuses_a_malformed_line(monkeypatch, lines, cause):
    monkeypatch.setattr(sys, "stdin", io.StringIO(lines))
    with pytest.raises(ValueError, match=cause):
        serve(lambda _: [0, 0, 0])


def test_a_served_policy_scores_the_same_for_the_judge():
    policy = "lambda seen: [int(seen[1:12:3].argmax()), 1, 1]"
    with gymnasium.make("getaway/Maze-Standard-v0", max_moves=200) as env:
        moves = sum(play(env, eval(policy), seed)["moves"] for seed in range(1, 11))
    agent = [sys.executable, "-Bc", f"import getaway_maze; getaway_maze.serve({policy})"]
    totals = json.loads(getaway("judge", "--json", "--mazes", 10, "--max-moves", 200, "--", *agent))
    assert (totals["moves"], totals["broken"]) == (moves, 0)
