import os
import shutil
import subprocess
import sys
from pathlib import Path

USE = """
import sys, warnings, gymnasium, getaway_maze
from gymnasium.utils.env_checker import check_env
from getaway_maze.engine import find_engine
from getaway_maze.wrappers import DiscreteActions, ExplorationBonus, MapObservation

warnings.simplefilter("error")
warnings.filterwarnings("ignore", ".*is different from the unwrapped version")
assert find_engine().is_relative_to(sys.argv[1]), find_engine()
env = gymnasium.make("getaway/Maze-Small-v0", monsters=0, max_moves=500, render_mode="rgb_array")
for wrapper in DiscreteActions, ExplorationBonus, MapObservation:
    check_env(wrapper(env.unwrapped))
    check_env(env := wrapper(env))
expert = getaway_maze.Expert(env)
_, info = env.reset(seed=1)
while info["outcome"] == "playing" and info["moves"] < 500:
    info = env.step(expert())[4]
print(info["outcome"])
"""


def test_a_wheel_needs_only_node(tmp_path):
    source, site, tools = (tmp_path.resolve() / name for name in ["source", "site", "bin"])
    shutil.copytree(Path(__file__).parents[1], source, ignore=shutil.ignore_patterns("build"))
    pip = [sys.executable, "-m", "pip", "--quiet", "--no-cache-dir"]
    offline = ["--no-index", "--no-deps", "--no-build-isolation"]
    subprocess.run([*pip, "wheel", *offline, source], cwd=tmp_path, check=True)
    shutil.rmtree(source)
    [wheel] = tmp_path.glob("*.whl")
    subprocess.run([*pip, "install", *offline, "--target", site, wheel], check=True)

    tools.mkdir()
    (tools / "node").symlink_to(os.path.realpath(shutil.which("node")))
    environment = {"PATH": str(tools), "PYTHONPATH": str(site)}
    command = [sys.executable, "-c", USE, site]
    assert subprocess.check_output(command, cwd=tmp_path, env=environment) == b"escaped\n"
