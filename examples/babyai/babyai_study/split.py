"""One split: which levels are held out, and the files that a selection reads."""

import json
import random
from collections.abc import Sequence
from functools import cached_property
from pathlib import Path

import numpy as np

from envcurator.gradients import GradientCollector

from . import files
from .demonstrations import demonstrate
from .levels import FAMILIES, family_of, generate, ladder_of
from .logs import Episode, record_of
from .policy import Policy
from .rollouts import Rollout, play
from .settings import Study
from .training import train_on_mix
from .world import World

EXPERT, WEAK = "scripted-expert", "weak-policy"
POOL_PER_PICK = 6
WEAK_SHARE = 4
GRADIENT_BATCHES, GRADIENT_BATCH, SKETCH = 4, 512, 2048
MAX_FILMED_STEPS = 30


def hold_out(levels: Sequence[str], at_least: int, keep: int, seed: int) -> list[str]:
    """Whole families in a random order, skipping any that would leave fewer than `keep` levels."""
    families = sorted(set(map(family_of, levels)))
    random.Random(seed).shuffle(families)
    held: list[str] = []
    for family in families:
        members = [level for level in levels if family_of(level) == family]
        if len(held) < at_least and len(levels) - len(held) - len(members) >= keep:
            held += members
    return sorted(held)


class Split:
    def __init__(self, study: Study, levels: Sequence[str], number: int) -> None:
        self.study, self.levels, self.number = study, levels, number
        self.folder = folder_of(study, number)
        self.held_out = hold_out(levels, study.size.held_out, POOL_PER_PICK * study.size.picks, self.seed("holdout"))
        self.pool = [level for level in levels if level not in self.held_out]
        self.data = study.demonstrations()
        self._tests: dict[tuple[str, int], World] = {}

    def seed(self, *purpose: object) -> int:
        return files.seed_of(self.study.phase, self.number, *purpose)

    def prepare(self) -> None:
        files.write(self.folder / "holdout.txt", "".join(f"{level}\n" for level in self.held_out))
        files.write_csv(self.folder / "catalog.csv", [_catalog_row(level) for level in self.levels])
        if not (self.folder / "trajectories.jsonl").exists():
            self._write_trajectories()
        if not (self.folder / "gradient-sketches.safetensors").exists():
            self._write_gradients()

    def success_rates(self, policy: Policy, episodes: dict[str, int]) -> dict[str, float]:
        """With no aids, on the levels as registered. Every arm meets the same unseen episodes."""
        rollouts = {level: [Rollout(self._test(level, i)) for i in range(count)] for level, count in episodes.items()}
        play(policy, [rollout for group in rollouts.values() for rollout in group])
        return {level: sum(one.world.success for one in group) / len(group) for level, group in rollouts.items()}

    def _test(self, level: str, number: int) -> World:
        if (level, number) not in self._tests:
            self._tests[level, number] = World(generate(level, self.seed("test", level, number)))
        self._tests[level, number].restart()
        return self._tests[level, number]

    @cached_property
    def _weak_policy(self) -> Policy:
        policy = Policy(self.seed("weak"))
        samples = self.study.size.samples // WEAK_SHARE
        train_on_mix(policy, self.data, dict.fromkeys(self.pool, 1), samples, self.seed("weak"))
        return policy

    def _write_trajectories(self) -> None:
        """Held-out levels are logged too, as a user's would be. The selection drops them by holdout.txt."""
        plain, filmed = [], {}
        for level in self.levels:
            for episode in self._episodes(level):
                kind = family_of(level), episode.world.success
                if kind not in filmed and 4 <= len(episode.actions) <= MAX_FILMED_STEPS:
                    filmed[kind] = record_of(episode, frames=True)
                else:
                    plain.append(record_of(episode))
        files.write(self.folder / "frames.jsonl", files.json_lines(filmed.values()))
        files.write(self.folder / "trajectories.jsonl", files.json_lines(plain))

    def _episodes(self, level: str) -> list[Episode]:
        def worlds(model: str) -> list[World]:
            count = self.study.size.profile_episodes
            return [World(generate(level, self.seed("profile", model, level, i))) for i in range(count)]

        episodes = []
        for i, world in enumerate(worlds(EXPERT)):
            shown = demonstrate(world, labelled=True)
            episodes.append(
                Episode(level, EXPERT, i, world, shown.actions, shown.abilities, shown.ending == "out_of_steps")
            )
        rollouts = [Rollout(world, labelled=True) for world in worlds(WEAK)]
        play(self._weak_policy, rollouts)
        for i, one in enumerate(rollouts):
            episodes.append(Episode(level, WEAK, i, one.world, one.actions, one.abilities, one.outcome == "truncated"))
        return episodes

    def _write_gradients(self) -> None:
        policy, partial = self._weak_policy, self.folder / ".gradients.safetensors"
        partial.unlink(missing_ok=True)
        checkpoint = f"{self.study.size.samples // WEAK_SHARE} samples"
        collector = GradientCollector(
            policy, partial, model_name=WEAK, checkpoint=checkpoint, loss="imitation", dimension=SKETCH
        )
        for level in self.pool:
            draws = np.random.default_rng(self.seed("gradient", level))
            for _ in range(GRADIENT_BATCHES):
                policy.zero_grad()
                policy.loss(self.data.draw(draws, level, GRADIENT_BATCH)).backward()
                collector.add(level)
        collector.save()
        partial.replace(self.folder / "gradient-sketches.safetensors")


def folder_of(study: Study, number: int) -> Path:
    return study.folder / study.phase / f"split-{number:02}"


def _catalog_row(level: str) -> dict[str, str]:
    return {
        "environment": level,
        "category": family_of(level),
        "description": FAMILIES[family_of(level)][1],
        "offers_state": "true",
        "offers_hint": "true",
        "scale_parameters": json.dumps(ladder_of(level)[-1]),
    }
