"""The decisions that actor.ts records, and their advantages."""

from dataclasses import dataclass

import torch
from torch import Tensor

FIELDS = 8
SECRETS = 20
STEP_FEATURES = 96
SITUATION_FEATURES = 25
ROW = STEP_FEATURES + SITUATION_FEATURES
# Up to four steps and a wait, each without a hurl and with one.
ACTIONS = 10


@dataclass
class Batch:
    """Some decisions. Each has a row of features for every open step."""

    rows: Tensor
    # For each row: its decision, and its place among that decision's rows.
    owner: Tensor
    slot: Tensor
    # For each decision: what the critic is told beside the rows, and which actions are allowed.
    extras: Tensor
    allowed: Tensor


class Experience:
    def __init__(self, decisions: Tensor, rows: Tensor) -> None:
        counts, allowed, action = decisions[:, :3].long().T
        self.counts, self.action, self.rows = counts, action, rows
        self.log_chance, self.cost, self.keep = decisions[:, 3:6].T
        self.eaten, self.escaped = decisions[:, 6:FIELDS].T
        # A decision with no action only gives the value at which the one before it ends.
        self.acted = allowed != 0
        self.allowed = (allowed[:, None] >> torch.arange(ACTIONS)) & 1 == 1
        self.starts = counts.cumsum(0) - counts
        self.extras = torch.cat([rows[self.starts, STEP_FEATURES:], decisions[:, FIELDS:]], 1)

    def batch(self, chosen: Tensor) -> Batch:
        counts = self.counts[chosen]
        owner = torch.repeat_interleave(counts)
        slot = torch.arange(len(owner)) - (counts.cumsum(0) - counts)[owner]
        rows = self.rows.index_select(0, self.starts[chosen][owner] + slot)
        return Batch(rows, owner, slot, self.extras[chosen], self.allowed[chosen])

    def errors(self, rewards: Tensor, values: Tensor, trace: float) -> Tensor:
        """Generalised advantage estimation: the errors of the values, over the next few moves."""
        steps = ((rewards + self.keep * values.roll(-1) - values) * self.acted).tolist()
        carries = (trace * self.keep).tolist()
        for index in reversed(range(len(steps) - 1)):
            steps[index] += carries[index] * steps[index + 1]
        return torch.tensor(steps)
