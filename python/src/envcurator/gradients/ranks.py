"""Checks that the ranks of a distributed job hold one gradient, of one environment."""

from __future__ import annotations

from typing import Any

import torch
import torch.distributed as dist

from .errors import GradientError


def is_distributed() -> bool:
    return bool(dist.is_available() and dist.is_initialized() and dist.get_world_size() > 1)


def shares_gradients(model: torch.nn.Module) -> bool:
    has_ddp = any(isinstance(module, torch.nn.parallel.DistributedDataParallel) for module in model.modules())
    return is_distributed() and (has_ddp or any(hasattr(parameter, "full_tensor") for parameter in model.parameters()))


def gather(value: Any) -> list[Any]:
    values: list[Any] = [None] * dist.get_world_size()
    dist.all_gather_object(values, value)
    return values


def agreed_sketch(environment: str, sketch: torch.Tensor, problem: str | None) -> torch.Tensor:
    """Rank 0's sketch. If any rank has a problem or disagrees, every rank raises, so that none is left waiting."""
    environments, sketches, problems = zip(*gather((environment, sketch, problem)), strict=True)
    for rank, message in enumerate(problems):
        if message:
            raise GradientError(f"Rank {rank}: {message}")
    if len(set(environments)) > 1:
        raise GradientError(
            f"The ranks name different environments ({', '.join(map(repr, environments))}), and DDP and FSDP "
            "average their gradients. Give every rank a batch of the same environment."
        )
    first: torch.Tensor = sketches[0]
    if any((other - first).norm() > 1e-3 * first.norm() for other in sketches):
        raise GradientError(
            f"The ranks hold different gradients for {environment!r}. Call add() after a synchronised backward "
            "pass. If each rank has its own unwrapped model, pass independent=True and a path per rank."
        )
    return first
