"""Trains PPO on a tier, and writes policy.zip and log.json into a folder."""

import argparse
import json
import time
from pathlib import Path
from typing import Any

import gymnasium
import torch
from gymnasium.vector import VectorEnv
from network import RADIUS, Features
from scoring import TEST_SEEDS, TIERS, score
from stable_baselines3 import PPO
from stable_baselines3.common.callbacks import BaseCallback

from getaway_maze.sb3 import MazeVecEnv
from getaway_maze.wrappers.vector import DiscreteActions, ExplorationBonus, MapObservation

MAZES_AT_ONCE = 256
STEPS_PER_UPDATE = 32 * MAZES_AT_ONCE
STEPS_PER_SCORE = 5 * STEPS_PER_UPDATE


def make_env(tier: str, count: int) -> VectorEnv[Any, Any, Any]:
    env = gymnasium.make_vec(TIERS[tier], num_envs=count)
    return DiscreteActions(MapObservation(ExplorationBonus(env), RADIUS))


class Curve(BaseCallback):
    """Scores the policy now and then, and notes any test maze that training plays."""

    def __init__(self, tier: str) -> None:
        super().__init__()
        self.points: list[dict[str, float]] = []
        self.leaked: set[int] = set()
        self._test_env = make_env(tier, len(TEST_SEEDS))
        self._start = time.monotonic()

    def _on_step(self) -> bool:
        seeds = self.training_env.get_attr("maze_seeds", 0)[0]
        self.leaked.update(seed for seed in seeds if seed in TEST_SEEDS)
        return True

    def _on_rollout_start(self) -> None:
        if self.num_timesteps % STEPS_PER_SCORE == 0:
            self._add_point()

    def _on_training_end(self) -> None:
        self._add_point()

    def _add_point(self) -> None:
        totals = score(self._test_env, lambda seen: self.model.predict(seen)[0])
        steps, seconds = self.num_timesteps, round(time.monotonic() - self._start)
        self.points.append({"steps": steps, "seconds": seconds, **totals})
        share = totals["escaped"] / totals["mazes"]
        print(f"{steps:>9,} steps {seconds:>4} s  escapes {share:.1%} of unseen mazes", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", nargs="?", type=Path, default=Path("run"), help="default: run")
    parser.add_argument("--tier", choices=TIERS, default="small", help="default: small")
    parser.add_argument("--seed", type=int, default=1, help="default: 1")
    parser.add_argument("--steps", type=int, default=1_000_000, help="default: 1000000")
    options = parser.parse_args()
    options.folder.mkdir(parents=True, exist_ok=True)

    model = PPO(
        "MultiInputPolicy",
        MazeVecEnv(make_env(options.tier, MAZES_AT_ONCE)),
        n_steps=STEPS_PER_UPDATE // MAZES_AT_ONCE,
        batch_size=1024,
        n_epochs=3,
        learning_rate=lambda remaining: 1.5e-3 * remaining,
        gamma=0.97,
        gae_lambda=0.9,
        ent_coef=0.01,
        policy_kwargs={
            "features_extractor_class": Features,
            "net_arch": [64],
            "activation_fn": torch.nn.ReLU,
        },
        seed=options.seed,
        device="cpu",
    )
    curve = Curve(options.tier)
    model.learn(options.steps, callback=curve)
    model.save(options.folder / "policy.zip")
    log = {
        "tier": options.tier,
        "seed": options.seed,
        "test_mazes_trained_on": len(curve.leaked),
        "curve": curve.points,
    }
    (options.folder / "log.json").write_text(json.dumps(log, indent=2) + "\n")
    print(f"Training played {len(curve.leaked)} of the test mazes. Saved in {options.folder}.")


if __name__ == "__main__":
    main()
