import math
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Any, Literal

from .levels import Stage
from .validation import LAST_LEVEL

GateResult = Literal["scale", "harness", "complete", "held", "patience"]


@dataclass(frozen=True)
class GateCheck:
    result: GateResult
    successes: int
    rollouts: int
    threshold: float
    frontier: Stage
    """After the check."""


@dataclass
class Progress:
    """An environment's frontier and the tally of its gate."""

    frontier: Stage
    groups: int = 0
    successes: int = 0
    rollouts: int = 0
    failed_checks: int = 0


def check_gate(
    settings: Mapping[str, Any], levels: Iterable[int], scale_count: int, progress: Progress
) -> tuple[GateCheck, Progress]:
    harness, scale = progress.frontier
    at_top = scale == scale_count - 1
    threshold = settings["harnessThreshold" if at_top else "scaleThreshold"]
    passed = progress.successes / progress.rollouts >= threshold
    out_of_patience = progress.failed_checks + 1 >= settings.get("patience", math.inf) and scale > 0

    result: GateResult
    if passed and not at_top:
        result, after = "scale", Progress(Stage(harness, scale + 1))
    elif (passed or out_of_patience) and harness < LAST_LEVEL:
        result = "harness" if passed else "patience"
        after = Progress(Stage(next(level for level in levels if level > harness), 0))
    elif passed:
        result, after = "complete", Progress(progress.frontier)
    else:
        result, after = "held", Progress(progress.frontier, failed_checks=progress.failed_checks + 1)
    return GateCheck(result, progress.successes, progress.rollouts, threshold, after.frontier), after
