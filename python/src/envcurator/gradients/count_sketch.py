"""A CountSketch whose buckets and signs depend only on the seed, a tensor's name and an entry's index."""

from __future__ import annotations

import hashlib
import math
from collections.abc import Iterable, Iterator

import torch

# Files made with different hashes cannot be mixed, so any change to `slots` needs a new name here.
HASH_NAME = "blake2b-xorshift32-v1"
CHUNK = 1 << 20
_LOW_32 = 0xFFFFFFFF


def slots(indices: torch.Tensor, name: str, seed: int, dimension: int) -> torch.Tensor:
    """Each index's bucket, plus `dimension` where its sign is negative."""
    key = int.from_bytes(hashlib.blake2b(f"{seed}:{name}".encode(), digest_size=8).digest(), "little")
    # 32-bit values times 31-bit constants never overflow int64, so every device gives the same result.
    mixed = (indices ^ key & _LOW_32).bitwise_and_(_LOW_32)
    mixed.mul_(0x21F0AAAD).bitwise_and_(_LOW_32)
    mixed ^= mixed >> 15
    mixed ^= (indices >> 32).bitwise_xor_(key >> 32)
    mixed.mul_(0x735A2D97).bitwise_and_(_LOW_32)
    mixed ^= mixed >> 15
    mixed.mul_(0x7FEB352D).bitwise_and_(_LOW_32)
    return mixed.mul_(2 * dimension) >> 32


def _dense_chunks(values: torch.Tensor, offset: int = 0) -> Iterator[tuple[torch.Tensor, torch.Tensor]]:
    # Splitting before flattening avoids a whole copy of a transposed or channels-last gradient.
    if values.numel() <= CHUNK:
        yield torch.arange(offset, offset + values.numel(), device=values.device), values.reshape(-1)
        return
    row_size = values.numel() // len(values)
    rows = max(1, CHUNK // row_size)
    for start in range(0, len(values), rows):
        part = values[start] if rows == 1 else values[start : start + rows]
        yield from _dense_chunks(part, offset + start * row_size)


def _sparse_chunks(tensor: torch.Tensor) -> Iterator[tuple[torch.Tensor, torch.Tensor]]:
    # Repeated indices need no coalescing, which would round in the gradient's own precision.
    coordinates, values = tensor._indices(), tensor._values()
    row_size = math.prod(values.shape[1:])
    rows = torch.zeros(len(values), dtype=torch.int64, device=values.device)
    for axis, coordinate in enumerate(coordinates):
        rows = rows * tensor.shape[axis] + coordinate
    for positions, chunk in _dense_chunks(values):
        yield rows[positions // row_size] * row_size + positions % row_size, chunk


def count_sketch(tensors: Iterable[tuple[str, torch.Tensor]], seed: int, dimension: int) -> torch.Tensor:
    """The float64 sketch, on the CPU, of the named tensors taken as one long vector."""
    total = torch.zeros(2 * dimension, dtype=torch.float64, device="cpu")
    for name, tensor in tensors:
        # Apple's GPUs have no float64.
        values = tensor.detach().cpu() if tensor.device.type == "mps" else tensor.detach()
        is_dense = values.layout == torch.strided
        sums = torch.zeros(2 * dimension, dtype=torch.float64, device=values.device)
        for indices, chunk in _dense_chunks(values) if is_dense else _sparse_chunks(values.to_sparse_coo()):
            sums.index_add_(0, slots(indices, name, seed, dimension), chunk.double())
        total += sums.cpu()
    return total[:dimension] - total[dimension:]
