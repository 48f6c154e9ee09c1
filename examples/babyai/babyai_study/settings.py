from dataclasses import dataclass
from pathlib import Path

from .demonstrations import Demonstrations
from .levels import FAMILIES, all_levels, family_of


@dataclass(frozen=True)
class Size:
    """Everything that decides a run's result. A folder holds the work of one size."""

    families: tuple[str, ...] = tuple(FAMILIES)
    held_out: int = 16
    picks: int = 12
    demonstration_steps: int = 16_000
    samples: int = 192_000
    profile_episodes: int = 16
    held_out_episodes: int = 50
    trained_episodes: int = 30
    pool_episodes: int = 8
    rounds: int = 30
    tickets_a_round: int = 32

    @property
    def levels(self) -> list[str]:
        return [level for level in all_levels() if family_of(level) in self.families]


FULL = Size()
QUICK = Size(
    families=(
        "GoToRedBall",
        "GoToObj",
        "GoToDoor",
        "PickupLocal",
        "PutNextLocal",
        "OpenDoor",
        "OpenInOrder",
        "UnlockLocal",
    ),
    held_out=4,
    picks=4,
    demonstration_steps=800,
    samples=30_720,
    profile_episodes=6,
    held_out_episodes=20,
    trained_episodes=10,
    pool_episodes=4,
    rounds=15,
    tickets_a_round=8,
)


@dataclass(frozen=True)
class Study:
    size: Size
    folder: Path
    command: tuple[str, ...]
    # Part of every seed, so that development and final splits share no draw but the demonstrations.
    phase: str = "final"

    def demonstrations(self) -> Demonstrations:
        return Demonstrations(self.folder / "demonstrations", self.size.demonstration_steps)


class StudyError(Exception):
    """A fault that the user can mend, shown with no traceback."""
