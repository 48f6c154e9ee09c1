"""Plays many episodes at once with the policy's most likely action."""

from collections.abc import Collection, Sequence

from .expert import Expert
from .policy import AID_COLUMNS, Policy, row_of
from .world import World


class Rollout:
    def __init__(self, world: World, aids: Collection[str] = (), labelled: bool = False) -> None:
        self.world = world
        self.aids = aids
        self.expert = Expert(world) if labelled or "hint" in aids else None
        self.labelled = labelled
        self.actions: list[int] = []
        self.abilities: list[list[str]] = []
        self.aids_shown: set[str] = set()
        self._visited = {world.state()}
        self.looped = False

    def row(self) -> bytes:
        if self.expert:
            self.expert.advise()
            if self.labelled:
                self.abilities.append(self.expert.abilities())
        row = row_of(self.world, self.aids, self.expert)
        if not self.actions:
            self.aids_shown = {aid for aid, columns in AID_COLUMNS.items() if any(row[columns])}
        return row

    def step(self, action: int) -> bool:
        """False once it is over. A greedy policy that is back in an earlier state would loop until the step limit."""
        self.actions.append(action)
        self.world.step(action)
        if self.world.over:
            return False
        state = self.world.state()
        self.looped = state in self._visited
        self._visited.add(state)
        return not self.looped

    @property
    def outcome(self) -> str:
        return "success" if self.world.success else "truncated" if self.looped or self.world.truncated else "failure"


def play(policy: Policy, rollouts: Sequence[Rollout]) -> None:
    running = list(rollouts)
    while running:
        actions = policy.act([rollout.row() for rollout in running])
        running = [rollout for rollout, action in zip(running, actions, strict=True) if rollout.step(action)]
