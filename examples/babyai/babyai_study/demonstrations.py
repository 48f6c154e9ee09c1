"""The expert's episodes, collected once for each level and scale and shared by every split."""

import io
from collections import Counter
from collections.abc import Collection
from dataclasses import dataclass, field
from pathlib import Path

import numpy as np

from . import files
from .expert import Expert
from .levels import generate, ladder_of
from .policy import AID_COLUMNS, AIDS, COLUMNS, Rows, row_of
from .world import World

MAX_STEPS = 400
TRIAL_EPISODES = 20
ENDINGS = ("solved", "gave_up", "hung", "out_of_steps", "failed")


@dataclass
class Demonstration:
    examples: list[bytes] = field(default_factory=list)
    abilities: list[list[str]] = field(default_factory=list)
    ending: str = "out_of_steps"

    @property
    def actions(self) -> list[int]:
        return [example[-1] for example in self.examples]


def demonstrate(world: World, labelled: bool = False) -> Demonstration:
    expert, shown = Expert(world), Demonstration()
    while not world.over and len(shown.examples) < MAX_STEPS and (action := expert.advise()) is not None:
        shown.examples.append(row_of(world, AIDS, expert) + bytes([action]))
        if labelled:
            shown.abilities.append(expert.abilities())
        world.step(action)
    if world.success:
        shown.ending = "solved"
    elif expert.fault or (world.over and not world.truncated):
        shown.ending = expert.fault or "failed"
    return shown


class Demonstrations:
    def __init__(self, folder: Path, steps: int) -> None:
        self._folder = folder
        self._steps = steps
        self._loaded: dict[tuple[str, int], Rows] = {}

    def endings(self, level: str) -> dict[str, int]:
        """How the expert's episodes ended on the level as registered."""
        with np.load(self._collected(level, len(ladder_of(level)) - 1)) as saved:
            return dict(zip(ENDINGS, saved["endings"].tolist(), strict=True))

    def draw(
        self, random: np.random.Generator, level: str, count: int, scale: int = -1, aids: Collection[str] = ()
    ) -> Rows:
        """Steps of solved episodes, with replacement, showing only the given aids."""
        key = level, scale % len(ladder_of(level))
        if key not in self._loaded:
            with np.load(self._collected(*key)) as saved:
                self._loaded[key] = saved["examples"]
        examples = self._loaded[key]
        drawn: Rows = examples[random.integers(len(examples), size=count)]
        for aid, columns in AID_COLUMNS.items():
            if aid not in aids:
                drawn[:, columns] = 0
        return drawn

    def _collected(self, level: str, scale: int) -> Path:
        path = self._folder / f"{level}.{scale}.npz"
        if path.exists():
            return path
        # A smaller scale is only ever a part of a level's training.
        wanted = self._steps if scale == len(ladder_of(level)) - 1 else self._steps // 2
        examples: list[bytes] = []
        endings: Counter[str] = Counter()
        while len(examples) < wanted and (endings.total() < TRIAL_EPISODES or is_demonstrable(endings)):
            seed = files.seed_of("demonstration", level, scale, endings.total())
            shown = demonstrate(World(generate(level, seed, ladder_of(level)[scale])))
            endings[shown.ending] += 1
            if shown.ending == "solved":
                examples += shown.examples
        table = np.frombuffer(b"".join(examples), np.uint8).reshape(-1, len(COLUMNS) + 1)
        content = io.BytesIO()
        np.savez_compressed(content, examples=table, endings=[endings[ending] for ending in ENDINGS])
        files.write(path, content.getvalue())
        return path


def is_demonstrable(endings: dict[str, int]) -> bool:
    return 2 * endings.get("solved", 0) >= sum(endings.values())
