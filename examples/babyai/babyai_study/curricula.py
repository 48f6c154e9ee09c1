"""Training under the `envcurator` runtime: its tickets choose the data, and the policy's rollouts feed its gates."""

from collections import Counter
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from envcurator import Curriculum, Ticket

from . import files
from .levels import generate, ladder_of
from .policy import AIDS, Policy
from .rollouts import Rollout, play
from .split import Split
from .training import Trainer, share_out
from .world import World

# Whether each preset weakens the harness, and whether it grows the scale.
PRESETS = {
    "hdc": (True, True),
    "scale-only": (False, True),
    "harness-only": (True, False),
    "no-curriculum": (False, False),
}
GROUP = 3
UNAIDED = 4
THRESHOLD = 0.8


def curriculum_file(weights: Mapping[str, float], preset: str, seed: int) -> dict[str, Any]:
    harness, scales = PRESETS[preset]
    return {
        "format": "envcurator.curriculum",
        "version": 1,
        "seed": seed,
        "harness": [
            ["observation", "state", "hint", "rules"],
            ["observation", "state", "rules"],
            ["observation", "rules"],
            ["rules"],
            [],
        ],
        "settings": {
            "currentShare": 0.7,
            "decay": 1,
            "scaleWindow": 2,
            "minGroups": 2,
            "scaleThreshold": THRESHOLD,
            "harnessThreshold": THRESHOLD,
        },
        "environments": [
            {
                "id": level,
                "weight": weight,
                "aids": list(AIDS) if harness else [],
                "scales": ladder_of(level) if scales else ladder_of(level)[-1:],
            }
            for level, weight in weights.items()
        ],
    }


def train_by_tickets(policy: Policy, split: Split, path: Path, log: Path, name: str, seed: int) -> dict[str, Any]:
    """Returns the samples used and how far the gates got."""
    size = split.study.size
    trainer = Trainer(policy, size.samples, seed)
    counts = iter(share_out(size.samples, [1] * (size.rounds * size.tickets_a_round)))
    checks: Counter[str] = Counter()
    at_target = 0
    with Curriculum.load(path, name=name, log=log) as curriculum:
        for step in range(size.rounds):
            tickets = [curriculum.sample() for _ in range(size.tickets_a_round)]
            parts = []
            for ticket in tickets:
                ladder = ladder_of(ticket.environment)
                scale = ladder.index(dict(ticket.params))
                parts.append(split.data.draw(trainer.random, ticket.environment, next(counts), scale, ticket.aids))
                at_target += len(parts[-1]) * (not ticket.aids and scale == len(ladder) - 1)
            trainer.learn(parts)
            groups = [_group(ticket, GROUP if _can_advance(curriculum, ticket) else 1) for ticket in tickets]
            play(policy, [rollout for group in groups for rollout in group])
            for ticket, group in zip(tickets, groups, strict=True):
                outcomes = [rollout.outcome for rollout in group]
                gate = curriculum.observe(ticket, outcomes, applied=_read_back(group[0]), step=step).gate
                if gate:
                    checks[gate.result] += 1
        tops = {entry["id"]: len(entry["scales"]) - 1 for entry in files.read_json(path)["environments"]}
        frontiers = {level: tuple(curriculum.frontier(level)) for level in tops}
    gates = {
        "scale_passes": checks["scale"],
        "harness_passes": checks["harness"],
        "levels_at_last_stage": sum(frontiers[level] == (UNAIDED, top) for level, top in tops.items()),
        "samples_at_last_stage": at_target,
    }
    return {"samples": trainer.samples, "gates": gates, "frontiers": frontiers}


def _can_advance(curriculum: Curriculum, ticket: Ticket) -> bool:
    """Any other ticket's rollout only serves the log, so one is enough."""
    last = not ticket.aids and dict(ticket.params) == ladder_of(ticket.environment)[-1]
    return not last and (ticket.harness, ticket.scale) == curriculum.frontier(ticket.environment)


def _group(ticket: Ticket, size: int) -> list[Rollout]:
    """A greedy policy repeats itself on one task, so each rollout has its own."""
    seeds = [files.seed_of("gate", ticket.seed, number) for number in range(size)]
    return [Rollout(World(generate(ticket.environment, seed, dict(ticket.params))), ticket.aids) for seed in seeds]


def _read_back(rollout: Rollout) -> dict[str, Any]:
    """The aids found in the policy's input, and the size of the room that minigrid built."""
    return {"aids": sorted(rollout.aids_shown), "params": {"room_size": rollout.world.env.get_room(0, 0).size[0]}}
