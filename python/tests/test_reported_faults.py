"""Faults that users of RL trainers have reported."""

import json
import multiprocessing
import pickle

import numpy as np
import pytest
from curricula import LAKE, environment, file, frontier_ticket, play, records

from envcurator import Curriculum


def test_the_trained_mix_does_not_drift_from_the_planned_one():
    ladder = [{"size": size} for size in range(5)]
    weights = {"easy": 6, "hard": 3, "rare": 1}
    curriculum = Curriculum(file([environment(n, w, ["hint"], ladder) for n, w in weights.items()]), log=False)
    assert curriculum.shares()["rare"] == (0.1, None, None)
    for _ in range(10_000):
        ticket = curriculum.sample()
        curriculum.observe(ticket, ["success" if ticket.environment == "easy" else "failure"])
    assert curriculum.frontier("easy") == (4, 4)
    for name, weight in weights.items():
        assert curriculum.shares()[name] == pytest.approx([weight / 10] * 3, abs=0.015)


def test_a_resume_does_not_restart_the_data():
    stopped, unbroken, resumed = (Curriculum(file()) for _ in range(3))
    seen = [stopped.sample().seed for _ in range(20)]
    resumed.load_state_dict(json.loads(json.dumps(stopped.state_dict())))
    seen += [resumed.sample().seed for _ in range(20)]
    assert seen == [unbroken.sample().seed for _ in range(40)]
    assert len(set(seen)) == 40


@pytest.mark.parametrize(("other", "frontier"), [("error", (0, 1)), ("failure", (0, 0)), ("truncated", (0, 0))])
def test_infrastructure_errors_are_not_scored_as_failures(other, frontier):
    curriculum = Curriculum(file())
    for _ in range(4):
        play(curriculum, ["success", other])
    assert curriculum.frontier(LAKE) == frontier


def test_stale_rollouts_do_not_starve_a_hard_environment():
    curriculum = Curriculum(file([environment(name, scales=[{}, {}]) for name in ("quick", "slow")]), log=False)
    dropped = []
    for _ in range(4000):
        ticket = curriculum.sample()
        stale = ticket.environment == "slow"
        curriculum.observe(ticket, ["stale", "stale", "success"] if stale else ["success"] * 3)
        dropped += [ticket] * stale
    # It is drawn as often as ever, the shortfall shows, and every dropped group can be run again.
    assert curriculum.shares()["slow"] == pytest.approx((0.5, 0.5, 0), abs=0.025)
    for ticket in dropped:
        curriculum.observe(ticket, ["success", "stale"])
    assert curriculum.shares()["slow"].trained == pytest.approx(0.5, abs=0.025)
    assert curriculum.frontier("slow") == (4, 1)


@pytest.mark.parametrize(
    ("applied", "logged"),
    [
        (None, None),
        ({}, None),
        ({"size": np.int64(4)}, {"aids": None, "params": {"size": 4}, "mismatches": []}),
        ({"params": {"size": 3}}, {"aids": None, "params": {"size": 3}, "mismatches": ["params.size"]}),
        ({"aids": ["rules"]}, {"aids": ["rules"], "params": None, "mismatches": ["aids"]}),
        ({"harness": 4, "scale": 2}, {"aids": [], "params": {"size": 6}, "mismatches": ["aids", "params.size"]}),
    ],
)
def test_a_difficulty_that_is_computed_but_never_applied_shows(applied, logged, caplog):
    curriculum = Curriculum(file(minGroups=1))
    play(curriculum, ["success"])
    curriculum.observe(frontier_ticket(curriculum), ["success"], applied=applied)
    assert records(curriculum)[-1]["applied"] == logged
    assert ("did not apply" in caplog.text) == bool(logged and logged["mismatches"])


def test_a_loaders_workers_cannot_defeat_the_curriculum():
    curriculum = Curriculum(file())
    curriculum.sample()
    with pytest.raises(TypeError, match="another process"):
        pickle.dumps(curriculum)

    def in_worker():
        with pytest.raises(RuntimeError, match="another process"):
            curriculum.sample()

    worker = multiprocessing.get_context("fork").Process(target=in_worker)
    worker.start()
    worker.join()
    assert worker.exitcode == 0
    assert len(records(curriculum, "sample")) == 1
