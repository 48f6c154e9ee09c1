"""The study from start to finish. Each stage skips what an earlier start has left."""

import json
import multiprocessing
import time
from collections.abc import Callable, Iterator, Sequence
from dataclasses import asdict
from functools import partial
from pathlib import Path
from typing import TypeVar

import torch

from . import files
from .arms import ARMS, result_path, run_arm
from .demonstrations import is_demonstrable
from .settings import Study, StudyError
from .split import Split, folder_of

Item = TypeVar("Item")
Result = TypeVar("Result")
SCORES = ("samples", "heldout_success", "trained_success", "pool_success")


def say(message: str) -> None:
    print(time.strftime("%H:%M:%S"), message, flush=True)


def _each(work: Callable[[Item], Result], items: Sequence[Item], workers: int) -> Iterator[Result]:
    torch.set_num_threads(1)
    if workers == 1:
        yield from map(work, items)
        return
    with multiprocessing.get_context("spawn").Pool(workers, torch.set_num_threads, [1]) as pool:
        yield from pool.imap(work, items)


def claim_folder(study: Study) -> None:
    path, size = study.folder / "size.json", json.loads(json.dumps(asdict(study.size)))
    if path.exists() and files.read_json(path) != size:
        raise StudyError(f"{study.folder} holds a study of another size. Choose another folder with --out.")
    files.write_json(path, size)


def collect(study: Study, workers: int) -> list[str]:
    """Returns the levels that the expert can demonstrate."""
    levels = study.size.levels
    endings = {}
    for level, counts in zip(levels, _each(study.demonstrations().endings, levels, workers), strict=True):
        endings[level] = counts
        note = "" if is_demonstrable(counts) else ", so it is left out"
        solved = f"the expert solved {counts['solved']} of {sum(counts.values())}"
        say(f"Level {len(endings)}/{len(levels)} {level}: {solved}{note}")
    files.write_csv(
        study.folder / "expert.csv", [{"environment": level, **counts} for level, counts in endings.items()]
    )
    return [level for level in levels if is_demonstrable(endings[level])]


def run_split(study: Study, levels: list[str], number: int) -> None:
    split = Split(study, levels, number)
    runs = [(arm, run) for arm in ARMS[study.phase] for run in range(arm.runs)]
    waiting = [(arm, run) for arm, run in runs if not result_path(split.folder, arm, run).exists()]
    if waiting:
        say(f"Split {number}: profiling {len(split.pool)} levels, with {len(split.held_out)} held out")
        split.prepare()
    for done, (arm, run) in enumerate(waiting, len(runs) - len(waiting) + 1):
        result = run_arm(split, arm, run)
        files.write_json(result_path(split.folder, arm, run), result)
        say(f"Split {number}, run {done}/{len(runs)} {arm.name}: {result['heldout_success']:.1%} on held-out levels")


def train(study: Study, levels: list[str], splits: int, workers: int) -> Path:
    """Returns the table of results."""
    for done, _ in enumerate(_each(partial(run_split, study, levels), range(splits), workers), 1):
        say(f"{done} of {splits} splits are done")
    rows, gates = [], []
    for arm in ARMS[study.phase]:
        for number in range(splits):
            for run in range(arm.runs):
                result = files.read_json(result_path(folder_of(study, number), arm, run))
                rows.append({"arm": arm.name, "split": number, "run": run} | {name: result[name] for name in SCORES})
                if arm.preset:
                    gates.append({"arm": arm.name, "split": number} | result["gates"])
    if gates:
        files.write_csv(study.folder / study.phase / "gates.csv", gates)
    files.write_csv(study.folder / study.phase / "results.csv", rows)
    return study.folder / study.phase / "results.csv"
