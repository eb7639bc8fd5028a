"""Lets ``reset_mask`` pass through Gymnasium's vector normalizers.

Left alone, ``NormalizeObservation`` refuses a partial reset, and ``NormalizeReward`` forgets the
returns of the games that go on.
"""

from typing import Any

from gymnasium.vector import VectorEnv, VectorWrapper
from gymnasium.wrappers.vector import NormalizeObservation, NormalizeReward

Env = VectorEnv[Any, Any, Any]


def with_partial_resets(env: Env) -> Env:
    """Puts a ``PartialResets`` around each normalizer in a stack of wrappers."""
    if not isinstance(env, VectorWrapper) or isinstance(env, PartialResets):
        return env
    env.env = with_partial_resets(env.env)
    return PartialResets(env) if isinstance(env, NormalizeObservation | NormalizeReward) else env


class PartialResets(VectorWrapper):
    env: NormalizeObservation | NormalizeReward

    def reset(self, *, seed: Any = None, options: dict[str, Any] | None = None) -> tuple[Any, Any]:
        normalizer, mask = self.env, (options or {}).get("reset_mask")
        if mask is None:
            return normalizer.reset(seed=seed, options=options)
        observations, infos = normalizer.env.reset(seed=seed, options=options)
        if isinstance(normalizer, NormalizeReward):
            normalizer.accumulated_reward[mask] = 0
            # From Gymnasium 1.4 on, it would take these games' next step for an automatic reset.
            if (ended := getattr(normalizer, "_prev_dones", None)) is not None:
                ended[mask] = 0
            return observations, infos
        # The other games' observations were counted in their last step.
        updating, normalizer.update_running_mean = normalizer.update_running_mean, False
        if updating:
            normalizer.obs_rms.update(observations[mask])  # type: ignore[no-untyped-call, unused-ignore]
        normalized = normalizer.observations(observations)
        normalizer.update_running_mean = updating
        return normalized, infos
