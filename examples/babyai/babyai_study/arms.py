"""What is compared, and one run of an arm."""

import shutil
from dataclasses import dataclass
from pathlib import Path
from statistics import fmean
from typing import Any

from . import files
from .curricula import PRESETS, curriculum_file, train_by_tickets
from .policy import Policy
from .product import envcurator
from .settings import StudyError
from .split import EXPERT, Split
from .training import train_on_mix


@dataclass(frozen=True)
class Arm:
    name: str
    # Options for `envcurator select`. None takes the whole pool.
    options: str | None = None
    runs: int = 1
    preset: str | None = None
    weighted: bool = True

    @property
    def selection(self) -> str:
        """A curriculum arm shares the selection of the arm before its plus sign."""
        return self.name.split("+")[0]


# Over the episodes of the expert and the weak policy together.
LEARNABLE = "--success-rate 0,0.9 --count-scripted"

UNTRAINED = Arm("untrained")
RANDOM = Arm("random", "--method random", runs=3)
ALL = Arm("all")
AES = Arm("aes", "--method aes")
REPRESENTATIVE = Arm("representative", "--method representative")
# The best variant of the development splits.
TUNED = Arm("aes-expert-learnable", f"--model {EXPERT} {LEARNABLE}")

FINAL = (
    UNTRAINED,
    ALL,
    RANDOM,
    AES,
    Arm("aes-no-redundancy", "--weights 1,0,1"),
    Arm("aes-no-conflict", "--weights 1,1,0"),
    REPRESENTATIVE,
    TUNED,
    *(Arm(f"aes+{preset}", AES.options, preset=preset) for preset in PRESETS),
)

DEVELOPMENT = (
    ALL,
    Arm("random", RANDOM.options),
    AES,
    REPRESENTATIVE,
    Arm("aes-expert-profiles", f"--model {EXPERT}"),
    Arm("aes-learnable", LEARNABLE),
    Arm("representative-learnable", f"--method representative {LEARNABLE}"),
    TUNED,
    Arm("aes-expert-coverage-only", f"--model {EXPERT} --weights 1,0,0"),
    Arm("representative-expert-even", f"--method representative --model {EXPERT}", weighted=False),
)

ARMS = {"final": FINAL, "development": DEVELOPMENT}


def select(split: Split, arm: Arm, run: int) -> dict[str, float]:
    """The arm's levels, with their sampling weights."""
    if arm.options is None:
        return dict.fromkeys(split.pool, 1.0)
    folder, picks = split.folder, split.study.size.picks
    path = folder / "selections" / f"{arm.selection}-{run}.json"
    if not path.exists():
        inputs = [folder / name for name in ("trajectories.jsonl", "frames.jsonl", "catalog.csv")]
        options: list[str | Path] = [*arm.options.split(), "--holdout", folder / "holdout.txt", "--budget", str(picks)]
        options += ["--gradients", folder / "gradient-sketches.safetensors"]
        if "random" in options:
            options += ["--seed", str(split.seed(arm.name, run) % 2**31)]
        files.write(path, envcurator(split.study, "select", *inputs, *options, "--json"))
    if arm == AES:
        files.write(folder / "selection.json", path.read_bytes())
    selected = files.read_json(path)["selected"]
    if len(selected) != picks:
        raise StudyError(f"{path} has {len(selected)} picks, but the arms are compared at {picks}.")
    return {pick["environment"]: (arm.weighted and pick["samplingWeight"]) or 1.0 for pick in selected}


def result_path(folder: Path, arm: Arm, run: int) -> Path:
    return folder / "runs" / f"{arm.name}-{run}.json"


def run_arm(split: Split, arm: Arm, run: int) -> dict[str, Any]:
    size, weights = split.study.size, select(split, arm, run)
    # The arms of a split start from the same parameters.
    policy, seed = Policy(split.seed("start", run)), split.seed("training", run)
    if arm == UNTRAINED:
        training: dict[str, Any] = {"samples": 0}
    elif arm.preset:
        training = _train_with_curriculum(policy, split, arm, weights, seed)
    else:
        training = {"samples": train_on_mix(policy, split.data, weights, size.samples, seed)}
    episodes = dict.fromkeys(split.pool, size.pool_episodes) | dict.fromkeys(split.held_out, size.held_out_episodes)
    if arm.options is not None:
        episodes |= dict.fromkeys(weights, size.trained_episodes)
    rates = split.success_rates(policy, episodes)
    groups = {"heldout_success": split.held_out, "trained_success": list(weights), "pool_success": split.pool}
    scores = {name: round(fmean(rates[level] for level in levels), 4) for name, levels in groups.items()}
    return {**training, **scores, "weights": weights, "success": rates}


def _train_with_curriculum(
    policy: Policy, split: Split, arm: Arm, weights: dict[str, float], seed: int
) -> dict[str, Any]:
    assert arm.preset
    folder = split.folder / "curricula" / arm.name
    # An interrupted run starts again, so its log goes.
    shutil.rmtree(folder, ignore_errors=True)
    files.write_json(folder / "curriculum.json", curriculum_file(weights, arm.preset, seed))
    name = f"{arm.name}, split {split.number}"
    training = train_by_tickets(policy, split, folder / "curriculum.json", folder, name, seed)
    if arm.name == "aes+hdc":
        files.write(split.folder / "curriculum.json", (folder / "curriculum.json").read_bytes())
        files.write(split.folder / "run-log.jsonl", next(folder.glob("*.jsonl")).read_bytes())
    return training
