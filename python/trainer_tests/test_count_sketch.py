import hashlib
import math

import pytest
import torch

from envcurator.gradients import count_sketch as module
from envcurator.gradients.count_sketch import count_sketch, slots


def sketch(tensor, name="w", seed=0, dimension=256):
    return count_sketch([(name, tensor)], seed, dimension)


def randn(*shape, seed=0):
    return torch.randn(*shape, generator=torch.Generator().manual_seed(seed))


def test_slots_equal_unbounded_integer_arithmetic():
    key = int.from_bytes(hashlib.blake2b(b"3:layer.weight", digest_size=8).digest(), "little")

    def slot(index):
        x = (index ^ key) * 0x21F0AAAD % 2**32
        x = (x ^ x >> 15 ^ index >> 32 ^ key >> 32) * 0x735A2D97 % 2**32
        return ((x ^ x >> 15) * 0x7FEB352D % 2**32) * 16384 // 2**32

    indices = [0, 1, 2, 2**31, 2**32 - 1, 2**32, 2**40 + 5]
    assert slots(torch.tensor(indices), "layer.weight", 3, 8192).tolist() == [slot(index) for index in indices]


def test_is_linear():
    a, b = randn(40, 50, seed=1).double(), randn(40, 50, seed=2).double()
    assert torch.allclose(sketch(2 * a - 3 * b), 2 * sketch(a) - 3 * sketch(b), atol=1e-10)


@pytest.mark.parametrize("shape", [(), (0,), (1000,), (3, 333), (50, 7, 3), (2, 2, 250)])
def test_chunks_and_strides_change_nothing(shape, monkeypatch):
    values = randn(shape)
    whole = sketch(values.flatten())
    monkeypatch.setattr(module, "CHUNK", 64)
    assert torch.allclose(sketch(values), whole, atol=1e-10)
    if values.dim() > 1:
        assert torch.allclose(sketch(values.transpose(0, 1).contiguous().transpose(0, 1)), whole, atol=1e-10)


@pytest.mark.parametrize("dtype", [torch.float16, torch.bfloat16])
def test_half_precision_is_summed_exactly(dtype):
    # A bucket's sum passes float16's largest value and bfloat16's 8 bits.
    values = torch.full((100_000,), 49152.0, dtype=dtype)
    assert torch.equal(sketch(values, dimension=4), 49152 * sketch(torch.ones(100_000), dimension=4))


def test_sparse_equals_dense():
    table = torch.nn.Embedding(30, 7, sparse=True)
    (table(torch.tensor([4, 29, 4, 0])) * randn(4, 7)).sum().backward()
    dense = table.weight.grad.to_dense()
    for sparse in (table.weight.grad, dense.to_sparse()):
        assert torch.allclose(sketch(sparse), sketch(dense), atol=1e-6)


ONES = torch.ones(2**14)
INDEX = torch.arange(2**14)


@pytest.mark.parametrize(
    ("first", "second"),
    [
        (("a", ONES), ("b", ONES)),
        (("a", INDEX % 2), ("a", 1 - INDEX % 2)),
        (("a", INDEX < 2**13), ("a", INDEX >= 2**13)),
        (("a", INDEX % 256 == 0), ("a", INDEX % 256 == 1)),
    ],
)
def test_error_on_patterned_orthogonal_vectors_is_that_of_a_random_hash(first, second):
    seeds, dimension = 400, 256
    norms = first[1].double().norm() * second[1].double().norm()
    errors = torch.stack(
        [sketch(first[1], first[0], seed) @ sketch(second[1], second[0], seed) / norms for seed in range(seeds)]
    ) * math.sqrt(dimension)
    assert abs(errors.mean()) < 4 / math.sqrt(seeds)
    assert 0.85 < errors.std() < 1.15
