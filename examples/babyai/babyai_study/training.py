"""Imitation at a fixed budget of samples."""

from collections.abc import Mapping

import numpy as np
import torch

from .demonstrations import Demonstrations
from .policy import Policy, Rows

BATCH = 256
LEARNING_RATE = 4e-3


class Trainer:
    """Adam, with a rate that warms up and then falls to zero at the budget."""

    def __init__(self, policy: Policy, budget: int, seed: int) -> None:
        self.policy = policy
        self.random = np.random.default_rng(seed)
        self.samples = 0
        self._budget = budget
        self._optimizer = torch.optim.Adam(policy.parameters(), fused=True)

    def learn(self, parts: list[Rows]) -> None:
        examples = np.concatenate(parts)
        order = self.random.permutation(len(examples))
        for start in range(0, len(order), BATCH):
            batch = examples[order[start : start + BATCH]]
            done = (self.samples + len(batch) / 2) / self._budget
            self._optimizer.param_groups[0]["lr"] = LEARNING_RATE * min(done / 0.03, 1, 2 * (1 - done))
            self._optimizer.zero_grad()
            self.policy.loss(batch).backward()
            self._optimizer.step()
            self.samples += len(batch)


def share_out(total: int, weights: list[float]) -> list[int]:
    """Whole numbers in proportion to the weights that sum to the total."""
    edges = np.rint(np.cumsum([0, *weights]) / sum(weights) * total).astype(int)
    return [int(count) for count in np.diff(edges)]


def train_on_mix(policy: Policy, data: Demonstrations, weights: Mapping[str, float], budget: int, seed: int) -> int:
    """Trains with no aids on the levels as registered. Returns the samples used."""
    trainer = Trainer(policy, budget, seed)
    counts = share_out(budget, list(weights.values()))
    trainer.learn([data.draw(trainer.random, level, count) for level, count in zip(weights, counts, strict=True)])
    return trainer.samples
