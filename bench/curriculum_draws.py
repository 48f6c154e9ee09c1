"""Times a draw at 30 and at 10,000 environments in one run, and fails if the larger costs over twice as much."""

import sys
import tempfile
import time

from envcurator import AIDS, Curriculum

DRAWS = 5_000
ROUNDS = 7


def curriculum_file(environments: int) -> dict[str, object]:
    scales = [{"size": size} for size in (3, 4, 6)]
    gates = {"minGroups": 4, "scaleThreshold": 0.8, "harnessThreshold": 0.8}
    return {
        "format": "envcurator.curriculum",
        "version": 1,
        "seed": 7,
        "harness": [AIDS[level:] for level in range(5)],
        "settings": {"currentShare": 0.7, "decay": 1, "scaleWindow": 2, **gates},
        "environments": [
            {"id": f"env-{index}", "weight": 1 + index % 7, "aids": AIDS, "scales": scales}
            for index in range(environments)
        ],
    }


def microseconds_a_draw(curriculum: Curriculum) -> float:
    began = time.process_time()
    for _ in range(DRAWS):
        curriculum.sample()
    return (time.process_time() - began) / DRAWS * 1e6


def ratio(label: str, log: bool | str) -> float:
    with (
        Curriculum(curriculum_file(30), log=log, url="") as few,
        Curriculum(curriculum_file(10_000), log=log, url="") as many,
    ):
        # The rounds alternate, so that a busy machine slows both alike.
        rounds = [(microseconds_a_draw(few), microseconds_a_draw(many)) for _ in range(ROUNDS)]
    small, large = map(min, zip(*rounds, strict=True))
    print(f"{label}: {small:.1f} us at 30, {large:.1f} us at 10,000, ratio {large / small:.2f}")
    return large / small


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        sys.exit(max(ratio("no log", False), ratio("with the log", folder)) > 2)
