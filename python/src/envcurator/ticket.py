import json
from collections.abc import Iterable, Mapping
from dataclasses import asdict, dataclass, field
from typing import Any, Literal, get_args

from . import validation as check

Outcome = Literal["success", "failure", "truncated", "error", "stale"]
OUTCOMES: tuple[Outcome, ...] = get_args(Outcome)

_ticket = check.record(
    {
        "id": check.integer(),
        "environment": check.name,
        "harness": check.integer(0, check.LAST_LEVEL),
        "aids": check.aids,
        "scale": check.integer(),
        "params": check.params,
        "seed": check.integer(),
        "curriculum": check.text,
    },
    optional=("curriculum",),
)


@dataclass(frozen=True)
class Ticket:
    """What one group of rollouts trains on. `curriculum` is the start of its curriculum's identity."""

    id: int
    environment: str
    harness: int
    aids: list[str] = field(hash=False)
    scale: int
    params: dict[str, Any] = field(hash=False)
    seed: int
    curriculum: str = ""

    def to_dict(self) -> dict[str, Any]:
        return asdict(self)

    def to_json(self) -> str:
        """One text column holds any environment's ticket, whatever the types of its parameters."""
        return json.dumps(self.to_dict())

    @classmethod
    def from_dict(cls, fields: Mapping[str, Any]) -> "Ticket":
        return cls(**_ticket(fields, "ticket"))

    @classmethod
    def from_json(cls, text: str) -> "Ticket":
        return cls.from_dict(json.loads(text))


def count_outcomes(outcomes: Iterable[str]) -> dict[str, int]:
    if isinstance(outcomes, str):
        raise ValueError(f"Give a list with one outcome for each rollout, such as [{outcomes!r}].")
    counts: dict[str, int] = dict.fromkeys(OUTCOMES, 0)
    for outcome in outcomes:
        if not isinstance(outcome, str) or outcome not in counts:
            raise ValueError(f"Unknown outcome {outcome!r}. Use one of: {', '.join(OUTCOMES)}.")
        counts[outcome] += 1
    return counts
