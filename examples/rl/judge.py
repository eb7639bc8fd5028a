"""Runs getaway judge on a trained policy, and adds its totals to the folder's log.json."""

import argparse
import json
import shutil
import subprocess
import sys
import tempfile
from contextlib import closing
from pathlib import Path

from gymnasium import spec
from scoring import TEST_SEEDS, TIERS

from getaway_maze import MazeVectorEnv

#: The standard set's own limit of 10,000 would spend most of the time on a few lost games.
STANDARD_MOVES = 1000


def judge(policy: Path, *options: object) -> dict[str, int]:
    agent = [sys.executable, Path(__file__).with_name("agent.py"), policy]
    command = map(str, ["getaway", "judge", "--json", *options, "--", *agent])
    run = subprocess.run(list(command), stdout=subprocess.PIPE, check=False)
    if run.returncode != 0:
        sys.exit(run.returncode)
    totals = json.loads(run.stdout)
    return {name: totals[name] for name in ["mazes", "escaped", "eaten", "playing", "moves"]}


def judge_on_tier(policy: Path, tier: str) -> dict[str, int]:
    """The judge plays the maze of each replay in a folder, even of one with no moves."""
    settings = spec(TIERS[tier]).kwargs
    env = MazeVectorEnv(len(TEST_SEEDS), **settings)
    with closing(env), tempfile.TemporaryDirectory() as folder:
        env.reset(seed=TEST_SEEDS.start)
        for seed, replay in zip(TEST_SEEDS, env.replays(), strict=True):
            Path(folder, f"{seed}.json").write_text(replay)
        return judge(policy, "--retry", folder, "--max-moves", settings["max_moves"])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", nargs="?", type=Path, default=Path("run"), help="default: run")
    folder = parser.parse_args().folder
    policy, log_file = folder / "policy.zip", folder / "log.json"
    if not (policy.is_file() and log_file.is_file()):
        parser.error(f"{folder} must hold the policy.zip and log.json that train.py wrote")
    if shutil.which("getaway") is None:
        parser.error("the getaway command is not on PATH")
    log = json.loads(log_file.read_text())
    log["judged"] = {
        "tier": judge_on_tier(policy, log["tier"]),
        "standard": judge(policy, "--seed", TEST_SEEDS.start, "--max-moves", STANDARD_MOVES),
    }
    log_file.write_text(json.dumps(log, indent=2) + "\n")
    print(json.dumps(log["judged"], indent=2))


if __name__ == "__main__":
    main()
