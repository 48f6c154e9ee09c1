from collections.abc import Sequence
from typing import NamedTuple

from .generator import plain_sum
from .validation import AIDS, LAST_LEVEL


class Stage(NamedTuple):
    harness: int
    scale: int


def effective_levels(harness: Sequence[Sequence[str]], offered: Sequence[str]) -> dict[int, list[str]]:
    """The aids at each level that an environment passes through. Of equal neighbours, the last is kept."""
    given = [[aid for aid in AIDS if aid in aids and aid in offered] for aids in harness]
    return {level: aids for level, aids in enumerate(given) if level == LAST_LEVEL or aids != given[level + 1]}


def _exp_of_minus(x: float) -> float:
    """From + * / alone, which round alike everywhere; math.exp and JavaScript's can differ in the last bit."""
    total = term = 1.0
    for order in range(1, 201):
        term = term * x / order
        total += term
    return 1 / total


def level_shares(current_share: float, decay: float, earlier: int) -> list[float]:
    """The shares of the frontier's level and of each of the `earlier` levels before it, nearest first."""
    if earlier == 0:
        return [1.0]
    ratio = _exp_of_minus(decay)
    weights = [1.0]
    while len(weights) < earlier:
        weights.append(weights[-1] * ratio)
    total = plain_sum(weights)
    return [current_share, *((1 - current_share) * weight / total for weight in weights)]
