"""A small network over an observation and its aids, which are together one row of bytes."""

from collections.abc import Collection

import numpy as np
import torch
from numpy.typing import NDArray
from torch import nn

from .expert import Expert
from .world import ACTIONS, CELLS, REACH, World

Rows = NDArray[np.uint8]

FLAGS, CHOICE, DISTANCE = 0, 256, 272
OBSERVED = [FLAGS] * CELLS + [CHOICE] * 3 + [DISTANCE] * 8
COLUMNS = [*OBSERVED, DISTANCE, DISTANCE, CHOICE, DISTANCE, DISTANCE]
AID_COLUMNS = {"state": slice(len(OBSERVED), len(OBSERVED) + 2), "hint": slice(len(OBSERVED) + 2, len(COLUMNS))}
AIDS = tuple(AID_COLUMNS)
HIDDEN = 128


def row_of(world: World, aids: Collection[str] = (), expert: Expert | None = None) -> bytes:
    """`state` points to the target, seen or not. `hint` is the expert's subgoal. An aid that is withheld is zeros."""
    goal = world.anchors if world.anchors and world.env.carrying in world.wanted else world.targets
    state = world.pointer(goal) if "state" in aids else (0, 0)
    hint = expert.hint() if expert and "hint" in aids else (0, 0, 0)
    return world.observe() + bytes(state + hint)


def stack(rows: list[bytes]) -> Rows:
    return np.frombuffer(bytearray(b"".join(rows)), np.uint8).reshape(-1, len(COLUMNS))


def _features() -> torch.Tensor:
    """Eight fixed numbers for each value of each kind of column."""
    table = torch.zeros(DISTANCE + 2 * REACH + 2, 8)
    table[:CHOICE] = (torch.arange(256)[:, None] >> torch.arange(8)) & 1
    table[CHOICE + 1 : CHOICE + 9] = 2 * torch.eye(8)
    for far in range(-REACH, REACH + 1):
        signs = [far < 0, far == 0, far > 0, far == -1, far == 1, abs(far) == 2, far / REACH, abs(far) / REACH]
        table[DISTANCE + far + REACH + 1] = 2 * torch.tensor(signs)
    return table


FEATURES = _features()
STARTS = np.array(COLUMNS)


class Policy(nn.Module):  # type: ignore[misc]  # torch is not installed for the type check
    def __init__(self, seed: int) -> None:
        super().__init__()
        torch.manual_seed(seed)
        self.layers = nn.Sequential(
            nn.Linear(8 * len(COLUMNS), HIDDEN),
            nn.ReLU(),
            nn.Linear(HIDDEN, HIDDEN),
            nn.ReLU(),
            nn.Linear(HIDDEN, len(ACTIONS)),
        )

    def forward(self, rows: Rows) -> torch.Tensor:
        features = FEATURES.index_select(0, torch.from_numpy(rows + STARTS).view(-1))
        logits: torch.Tensor = self.layers(features.view(len(rows), -1))
        return logits

    def loss(self, examples: Rows) -> torch.Tensor:
        """An example is a row followed by the expert's action."""
        return nn.functional.cross_entropy(self.forward(examples[:, :-1]), torch.from_numpy(examples[:, -1]).long())

    def act(self, rows: list[bytes]) -> list[int]:
        with torch.inference_mode():
            actions: list[int] = self.forward(stack(rows)).argmax(1).tolist()
        return actions
