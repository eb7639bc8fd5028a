"""Draws a training log's curve beside random play and the bundled agents, and prints a table."""

import argparse
import json
import re
from contextlib import closing
from pathlib import Path

import gymnasium
import matplotlib
from matplotlib.figure import Figure
from scoring import TEST_SEEDS, TIERS, score

from getaway_maze import Expert

Totals = dict[str, int]

STYLES = {
    "`escape2`": ("#1e8a4c", "--"),
    "the plain agent": ("#c77700", ":"),
    "random play": ("#777777", "-."),
}


def baselines(tier: str) -> dict[str, Totals]:
    with closing(gymnasium.make_vec(TIERS[tier], num_envs=len(TEST_SEEDS))) as env:
        env.action_space.seed(0)
        return {
            "random play": score(env, lambda _: env.action_space.sample()),
            "the plain agent": score(env, Expert(env, "escape2 --plain")),
            "`escape2`": score(env, Expert(env)),
        }


def share(totals: Totals, outcome: str = "escaped") -> float:
    return 100 * totals[outcome] / totals["mazes"]


def draw(curve: list[Totals], others: dict[str, Totals], tier: str, picture: Path) -> None:
    figure = Figure(figsize=(7, 3.6), layout="constrained")
    axes = figure.subplots()
    steps = [point["steps"] / 1000 for point in curve]
    label = f"PPO: {share(curve[-1]):.1f}% after {curve[-1]['seconds']} s"
    axes.plot(steps, list(map(share, curve)), ".-", color="#1e6ee6", label=label)
    for name, (colour, dashes) in STYLES.items():
        label = f"{name.strip('`')}: {share(others[name]):.1f}%"
        axes.axhline(share(others[name]), color=colour, linestyle=dashes, label=label)
    axes.set(title=TIERS[tier], xlabel="training steps, in thousands", ylim=(0, 103))
    axes.set_ylabel("unseen mazes escaped, %")
    axes.spines[["top", "right"]].set_visible(False)
    axes.legend(loc="center right", frameon=False)
    # The same log then gives the same file.
    with matplotlib.rc_context({"svg.hashsalt": "curve", "svg.fonttype": "none"}):
        figure.savefig(picture, metadata={"Date": None} if picture.suffix == ".svg" else None)


def table(players: dict[str, Totals]) -> str:
    rows = [["Player", "Escaped", "Eaten", "Out of moves", "Moves a maze"]]
    for name, totals in players.items():
        shares = [f"{share(totals, outcome):.1f}%" for outcome in ["escaped", "eaten", "playing"]]
        rows.append([name, *shares, f"{totals['moves'] / totals['mazes']:.1f}"])
    first, *widths = (max(map(len, column)) for column in zip(*rows, strict=True))
    rows.insert(1, ["-" * first, *("-" * (width - 1) + ":" for width in widths)])
    cells = [[name.ljust(first), *map(str.rjust, rest, widths)] for name, *rest in rows]
    return "".join(f"| {' | '.join(row)} |\n" for row in cells)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("log", type=Path, help="the log.json that train.py wrote")
    parser.add_argument("picture", type=Path, help="the .svg or .png file to write")
    parser.add_argument(
        "--page", type=Path, help="a Markdown file whose copy of the table to renew"
    )
    options = parser.parse_args()
    if not options.log.is_file():
        parser.error(f"there is no file {options.log}")
    log = json.loads(options.log.read_text())
    players = baselines(log["tier"])
    draw(log["curve"], players, log["tier"], options.picture)
    players["PPO"] = log["curve"][-1]
    if judged := log.get("judged"):
        players["PPO, through `getaway judge`"] = judged["tier"]
        players["the same, on the standard set"] = judged["standard"]
    print(text := table(players), end="")
    if options.page:
        old = re.compile(r"^\| Player +\| Escaped .*\n(\|.*\n)*", re.MULTILINE)
        page, found = old.subn(text, options.page.read_text())
        if not found:
            parser.error(f"{options.page} has no such table")
        options.page.write_text(page)


if __name__ == "__main__":
    main()
