"""Loads a finished study into a running dashboard."""

from pathlib import Path

from .product import api, envcurator
from .settings import Study
from .split import folder_of

POOL_FILES = ("trajectories.jsonl", "frames.jsonl", "catalog.csv", "holdout.txt", "gradient-sketches.safetensors")


def publish(study: Study, results: Path, server: str, name: str) -> str:
    """Makes a pool of the first split, with an experiment of every split's results. Returns that page's address."""
    folder = folder_of(study, 0)
    envcurator(study, "import", *(folder / file for file in POOL_FILES), "--pool", name, "--server", server)
    pool = next(pool["id"] for pool in api(server, "GET", "/pools")["pools"] if pool["name"] == name)
    path = f"/pools/{pool}/experiments"
    earlier = [experiment for experiment in api(server, "GET", path)["experiments"] if experiment["name"] == name]
    experiment = earlier[0] if earlier else api(server, "POST", path, {"name": name})
    address = f"/experiments/{experiment['id']}"
    api(server, "POST", f"{address}/results?version={experiment['version']}", results.read_bytes())
    return f"{server.rstrip('/')}/pools/{pool}{address}"
