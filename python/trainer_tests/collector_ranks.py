"""Run in two processes by test_collector.py."""

import sys
from pathlib import Path

import pytest
import torch
import torch.distributed as dist
from test_collector import PROVENANCE, backward, network
from torch.distributed.device_mesh import init_device_mesh
from torch.distributed.fsdp import FullyShardedDataParallel, fully_shard
from torch.nn.parallel import DistributedDataParallel

from envcurator.gradients import GradientCollector, GradientError

folder = Path(sys.argv[1])
dist.init_process_group("gloo")
rank = dist.get_rank()

sharded = fully_shard(network(), mesh=init_device_mesh("cpu", (2,)))
for name, model in {"ddp": DistributedDataParallel(network()), "fsdp2": sharded}.items():
    collector = GradientCollector(model, folder / name, **PROVENANCE)
    for seed in (10, 20):
        backward(model, seed + rank)
        with pytest.raises(GradientError, match="different environments"):
            collector.add(f"env-{rank}")
        collector.add("a")
    collector.save()

unsynchronised = network()
collector = GradientCollector(unsynchronised, folder / "refused", **PROVENANCE)
backward(unsynchronised, rank, float("nan") if rank == 1 else 1)
with pytest.raises(GradientError, match=r"Rank 1: .* has NaN"):
    collector.add("a")
backward(unsynchronised, rank)
with pytest.raises(GradientError, match="different gradients"):
    collector.add("a")
with pytest.raises(GradientError, match="nothing to write"):
    collector.save()

collector = GradientCollector(unsynchronised, folder / f"own-{rank}", **PROVENANCE, independent=True)
collector.add(f"env-{rank}")
collector.save()

with pytest.raises(GradientError, match="independent=True"):
    GradientCollector(DistributedDataParallel(network()), folder / "refused", **PROVENANCE, independent=True)

for use_orig_params in (True, False):
    flat = FullyShardedDataParallel(network(), device_id=torch.device("cpu"), use_orig_params=use_orig_params)
    with pytest.raises(GradientError, match="FSDP1"):
        GradientCollector(flat, folder / "refused", **PROVENANCE)

dist.barrier()
dist.destroy_process_group()
