"""The peers of bench/selection.ts. Takes profiles, gradients and a budget for the coverage peers, and prints JSON."""

import csv
import functools
import json
import sys
import time
from collections.abc import Callable

import numpy as np
from apricot import MaxCoverageSelection
from apricot.functions import maxCoverage
from safetensors.numpy import load_file
from scipy import sparse
from submodlib import SetCoverFunction

Picks = list[int]

# apricot compiles its kernels anew in every fit, which would be most of its time.
for kernel in ("calculate_gains_sparse", "calculate_gains_sieve_sparse"):
    setattr(maxCoverage, kernel, functools.cache(getattr(maxCoverage, kernel)))


def matrices(rows: list[list[str]], ids: list[str]) -> tuple[sparse.csr_matrix, sparse.csr_matrix]:
    """Which abilities are core, and the unit profile vectors."""
    row_of = {name: row for row, name in enumerate(ids)}
    column_of: dict[str, int] = {}
    places = ([row_of[row[0]] for row in rows], [column_of.setdefault(row[1], len(column_of)) for row in rows])
    frequency = np.array([row[2] for row in rows], dtype=float)
    core = sparse.csr_matrix(((frequency >= 0.5).astype(float), places))
    core.eliminate_zeros()
    profiles = sparse.csr_matrix((np.where(frequency >= 0.5, 1, 0.3) * frequency, places))
    return core, sparse.csr_matrix(profiles.multiply(1 / np.sqrt(profiles.power(2).sum(axis=1))))


def aes(core: sparse.csr_matrix, profiles: sparse.csr_matrix, gradients: np.ndarray, prune: bool) -> Picks:
    """One matrix-vector product a term and a step. `prune` drops rows with nothing new whenever they are half."""
    rows = np.arange(core.shape[0])
    new = np.diff(core.indptr).astype(float)
    redundancy, conflict = np.zeros(len(rows)), np.zeros(len(rows))
    uncovered = np.ones(core.shape[1], dtype=bool)
    holders, sharers = core.tocsc(), profiles.tocsc()
    picks = []
    while new.any():
        gain = np.round(new / new.max() - redundancy - conflict, 9)
        best = int(np.where(new > 0, gain, -np.inf).argmax())
        picks.append(int(rows[best]))
        own, vector = core[rows[best]].indices, profiles[rows[best]]
        fresh = own[uncovered[own]]
        uncovered[fresh] = False
        new -= holders[:, fresh] @ np.ones(len(fresh))
        np.maximum(redundancy, sharers[:, vector.indices] @ vector.data, out=redundancy)
        np.maximum(conflict, gradients @ -gradients[best], out=conflict)
        if prune and 2 * np.count_nonzero(new) < len(new):
            keep = np.flatnonzero(new)
            rows, new, redundancy, conflict, gradients = (a[keep] for a in (rows, new, redundancy, conflict, gradients))
            holders, sharers = core[rows].tocsc(), profiles[rows].tocsc()
    return picks


def fastest(settings: dict[str, Callable[[], Picks]]) -> dict:
    """Tries each setting, then gives the best one's median of three runs, or its one run if that took over 5 s."""

    def timed(setting: str) -> tuple[float, Picks]:
        start = time.perf_counter()
        picks = settings[setting]()
        return time.perf_counter() - start, picks

    tried = {setting: timed(setting) for setting in settings}
    best = min(tried, key=lambda setting: tried[setting][0])
    seconds, picks = tried[best]
    if seconds < 5:
        seconds = float(np.median([seconds, timed(best)[0], timed(best)[0]]))
    return {"setting": best, "seconds": seconds, "picks": [int(pick) for pick in picks]}


def apricot(core: sparse.csr_matrix, budget: int, optimizer: str) -> Picks:
    return MaxCoverageSelection(budget, optimizer=optimizer, n_jobs=-1).fit(core).ranking


def submodlib(cover: SetCoverFunction, budget: int, optimizer: str) -> Picks:
    cover.clearMemoization()
    return [pick for pick, _ in cover.maximize(budget, optimizer, show_progress=False)]


def main(profiles_path: str, gradients_path: str, budget: int) -> dict:
    with open(profiles_path, newline="") as file:
        rows = list(csv.reader(file))[1:]
    tensors = load_file(gradients_path)

    start = time.perf_counter()
    ids = sorted(tensors)
    core, profiles = matrices(rows, ids)
    gradients = np.stack([tensors[name] for name in ids])
    gradients /= np.sqrt(np.einsum("ij,ij->i", gradients, gradients))[:, None]
    preparing = time.perf_counter() - start
    del rows, tensors

    optimizers = ("lazy", "two-stage", "naive")
    for optimizer in optimizers:
        apricot(core[:100], 20, optimizer)
    sets = [set(own.tolist()) for own in np.split(core.indices, core.indptr[1:-1])]
    cover = SetCoverFunction(len(ids), sets, core.shape[1])
    return {
        "preparing": preparing,
        "numpy": fastest({"every row": lambda: aes(core, profiles, gradients, prune=False)}),
        "pruned": fastest({"dropping spent rows": lambda: aes(core, profiles, gradients, prune=True)}),
        "apricot": fastest({name: functools.partial(apricot, core, budget, name) for name in optimizers}),
        "submodlib": fastest(
            {name: functools.partial(submodlib, cover, budget, name) for name in ("LazyGreedy", "NaiveGreedy")}
        ),
    }


if __name__ == "__main__":
    print(json.dumps(main(sys.argv[1], sys.argv[2], int(sys.argv[3]))))
