"""Trains the policy by proximal policy optimisation (PPO).

The critic shares the policy's encoder, and is also told secrets of the game. It estimates two
things apart, as one is far less noisy: the moves still to come, and the chance of being eaten.
"""

import network
import torch
from experience import (
    ACTIONS,
    FIELDS,
    ROW,
    SECRETS,
    SITUATION_FEATURES,
    STEP_FEATURES,
    Batch,
    Experience,
)
from soap import Soap
from torch import Tensor
from torch.nn.functional import binary_cross_entropy_with_logits, smooth_l1_loss
from workers import Workers

WIDTH = 64
# The price of being eaten, in moves.
DEATH = 900
TRACE = 0.9
CLIP = 0.2
EPOCHS = 2
MINIBATCH = 2048
# Each worker's decisions in an iteration.
DECISIONS = 10_000
# The iterations that imitate the rule of thumb, and their learning rate.
IMITATION = 4
IMITATION_RATE = 3e-3
# After that the rate falls to zero, and the reward for entropy from the first to the last.
RATE = 8e-4
FIRST_ENTROPY = 0.035
LAST_ENTROPY = 0.005
# The feature that says how much less a step's best route is worth than the best of all.
ROUTE_LOSS = STEP_FEATURES - 4
# Those that say that a monster is ahead, within reach, and that the step would startle one away.
BARRED = 33
REPELLED = ROUTE_LOSS - 12


class Learner:
    def __init__(self) -> None:
        self.encoder = network.drawn([ROW, 128, WIDTH], 0.7)
        self.head = network.drawn([2 * WIDTH, 96, 32, 2])
        self.critic = network.drawn([2 * WIDTH + SITUATION_FEATURES + SECRETS, 96, 64, 2])
        self.soap = Soap([*self.encoder, *self.head, *self.critic])

    def policy(self) -> dict[str, network.Listed]:
        return {"encoder": network.listed(self.encoder), "head": network.listed(self.head)}

    def encode(self, batch: Batch) -> tuple[Tensor, Tensor]:
        """Each row's vector, and each decision's sum of them."""
        vectors = network.apply(self.encoder, batch.rows).relu_()
        return vectors, torch.zeros(len(batch.extras), WIDTH).index_add_(0, batch.owner, vectors)

    def log_chances(self, batch: Batch, vectors: Tensor, sums: Tensor) -> Tensor:
        steps = torch.cat([vectors, sums.index_select(0, batch.owner) - vectors], 1)
        waits = torch.cat([torch.zeros_like(sums), sums], 1)
        places = torch.cat([5 * batch.owner + batch.slot, 5 * torch.arange(len(sums)) + 4])
        outputs = network.apply(self.head, torch.cat([steps, waits]))
        logits = torch.zeros(5 * len(sums), 2).index_copy(0, places, outputs).view(-1, ACTIONS)
        return logits.masked_fill(~batch.allowed, -1e4).log_softmax(1)

    def values(self, batch: Batch, vectors: Tensor, sums: Tensor) -> tuple[Tensor, Tensor]:
        """The moves to come, and the log odds of being eaten."""
        leading = batch.rows[:, ROUTE_LOSS + 2, None] * vectors
        best = torch.zeros_like(sums).index_add_(0, batch.owner, leading).clamp(max=20)
        outputs = network.apply(self.critic, torch.cat([sums, best, batch.extras], 1))
        return 100 * torch.nn.functional.softplus(outputs[:, 0]), outputs[:, 1] - 1.5

    def learn(self, seen: Experience, rate: float, entropy: float, imitate: bool) -> None:
        """At first the policy imitates a rule of thumb, as random play would teach it little."""
        with torch.no_grad():
            parts = [seen.batch(part) for part in torch.arange(len(seen.cost)).split(MINIBATCH)]
            estimates = [self.values(part, *self.encode(part)) for part in parts]
            moves = torch.cat([each[0] for each in estimates])
            risk = torch.cat([each[1] for each in estimates]).sigmoid()
            more_moves = seen.errors(seen.cost, moves, TRACE)
            more_risk = seen.errors(seen.eaten, risk, TRACE)
            # Dividing by the noise that the risk brings lets calm games teach as much as others.
            advantages = -(more_moves + DEATH * more_risk) / (risk * (1 - risk) + 0.03).sqrt()
            advantages /= advantages[seen.acted].std()
            moves, risk = moves + more_moves, (risk + more_risk).clamp(0, 1)

        acted = seen.acted.nonzero()[:, 0]
        for _ in range(EPOCHS):
            for chosen in acted[torch.randperm(len(acted))].tensor_split(len(acted) // MINIBATCH):
                batch = seen.batch(chosen)
                encoded = self.encode(batch)
                log_chances = self.log_chances(batch, *encoded)
                if imitate:
                    loss = -(rule_of_thumb(batch) * log_chances).sum(1).mean()
                else:
                    taken = log_chances.gather(1, seen.action[chosen, None])[:, 0]
                    ratio, gain = (taken - seen.log_chance[chosen]).exp(), advantages[chosen]
                    loss = -torch.min(ratio * gain, ratio.clamp(1 - CLIP, 1 + CLIP) * gain).mean()
                    loss += entropy * (log_chances.exp() * log_chances).sum(1).mean()
                guessed_moves, odds = self.values(batch, *encoded)
                loss += smooth_l1_loss(guessed_moves / 50, moves[chosen] / 50)
                loss += 3 * binary_cross_entropy_with_logits(odds, risk[chosen])
                self.soap.descend(loss, rate, decay=0.01)


def rule_of_thumb(batch: Batch) -> Tensor:
    """Chances that favour the best route, and startling a monster over walking at one."""
    loss, barred, repelled = batch.rows[:, [ROUTE_LOSS, BARRED, REPELLED]].T
    logits = torch.full((len(batch.extras), 5), -4.0)
    logits[batch.owner, batch.slot] = -9 * loss - 5 * barred + 6 * repelled
    both = torch.stack([logits, logits - 1.5], 2).view(-1, ACTIONS)
    return both.masked_fill(~batch.allowed, -1e4).softmax(1)


def train(workers: Workers, seed: int, map_layers: network.Listed, iterations: int) -> Learner:
    """The workers play the next iteration's games while the learner learns from the last."""
    learner = Learner()
    seed = workers.start(seed, DECISIONS, map=map_layers, policy=learner.policy())
    games = eaten = 0.0
    for iteration in range(1, iterations + 1):
        tables = workers.finish(decisions=FIELDS + SECRETS, rows=ROW)
        if iteration < iterations:
            seed = workers.start(seed, DECISIONS, map=map_layers, policy=learner.policy())
        seen = Experience(*map(torch.from_numpy, tables))
        left = 1 - (iteration - 1) / iterations
        imitate = iteration <= IMITATION
        entropy = LAST_ENTROPY + (FIRST_ENTROPY - LAST_ENTROPY) * left
        learner.learn(seen, IMITATION_RATE if imitate else RATE * left, entropy, imitate)
        eaten += float(seen.eaten.sum())
        games += float(seen.eaten.sum() + seen.escaped.sum())
        if iteration % 50 == 0:
            print(f"policy: iteration {iteration}, {eaten / games:.1%} eaten", flush=True)
            games = eaten = 0
    return learner
