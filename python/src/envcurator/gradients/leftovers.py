"""Notices a missing zero_grad(), which would add one environment's gradient to the next one's."""

from __future__ import annotations

from collections.abc import Iterable

import torch


def _holds_gradient(parameter: torch.nn.Parameter) -> bool:
    gradient = parameter.grad
    return gradient is not None and gradient.layout == torch.strided and bool(gradient.any())


class LeftoverWatch:
    """Watches the smallest parameter that has a gradient, to see whether a later backward pass starts from zero."""

    def __init__(self, parameters: Iterable[torch.nn.Parameter]) -> None:
        self.saw_backward = False
        self._cleared = False
        plain = sorted((p for p in parameters if not hasattr(p, "full_tensor")), key=lambda p: p.numel())
        watched = next(filter(_holds_gradient, plain), None)

        def before_accumulating(_: torch.Tensor) -> None:
            self.saw_backward = True
            self._cleared = self._cleared or watched is None or not _holds_gradient(watched)

        hook = torch.utils.hooks.unserializable_hook(before_accumulating)
        self._handle = None if watched is None else watched.register_hook(hook)

    @property
    def carried_over(self) -> bool:
        return self.saw_backward and not self._cleared

    def stop(self) -> None:
        if self._handle is not None:
            self._handle.remove()
