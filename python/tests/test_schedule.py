import json
import math
import pickle
from collections import Counter
from concurrent.futures import ThreadPoolExecutor

import pytest
from curricula import LAKE, environment, file, frontier_ticket, play, records
from hypothesis import given, settings
from hypothesis import strategies as st

from envcurator import OUTCOMES, Curriculum, CurriculumError, GateCheck, Ticket


def test_draws_follow_the_probabilities_worked_by_hand():
    curriculum = Curriculum(file(decay=math.log(2), minGroups=1), log=False)
    for _ in range(8):
        play(curriculum, ["success"])
    assert curriculum.frontier(LAKE) == (2, 2)
    drawn = Counter((t.harness, t.scale) for t in (curriculum.sample() for _ in range(20_000)))
    expected = {(2, 1): 0.35, (2, 2): 0.35, (1, 1): 0.1, (1, 2): 0.1, (0, 1): 0.05, (0, 2): 0.05}
    assert {stage: n / 20_000 for stage, n in drawn.items()} == pytest.approx(expected, abs=0.012)


def test_an_environment_skips_levels_that_its_aids_make_equal():
    curriculum = Curriculum(file([environment(LAKE, aids=["rules", "hint"])], minGroups=1))
    seen = []
    for _ in range(3):
        ticket = frontier_ticket(curriculum)
        seen.append((ticket.harness, ticket.aids, curriculum.observe(ticket, ["success"]).gate.result))
    assert seen == [(0, ["hint", "rules"], "harness"), (3, ["rules"], "harness"), (4, [], "complete")]


def test_the_gate_pools_rollouts_and_uses_each_axis_threshold():
    curriculum = Curriculum(
        file([environment(LAKE, aids=["hint"], scales=[{}, {}])], minGroups=2, harnessThreshold=0.5)
    )
    assert play(curriculum, ["success"] * 3).gate is None
    assert play(curriculum, ["success", "truncated"]).gate == GateCheck("scale", 4, 5, 0.8, (0, 1))
    play(curriculum, ["success"])
    assert play(curriculum, ["failure"] * 2).gate == GateCheck("held", 1, 3, 0.5, (0, 1))
    play(curriculum, ["success"])
    assert play(curriculum, ["failure"]).gate == GateCheck("harness", 1, 2, 0.5, (4, 0))


def test_patience_waits_for_a_passed_scale():
    curriculum = Curriculum(file(minGroups=1, patience=2))
    outcomes = ["failure", "failure", "failure", "success", "failure", "failure"]
    results = [play(curriculum, [outcome]).gate.result for outcome in outcomes]
    assert (results, curriculum.frontier(LAKE)) == (["held"] * 3 + ["scale", "held", "patience"], (1, 0))


def test_late_repeated_retried_and_out_of_order_results():
    curriculum = Curriculum(file(minGroups=2))
    first, second, late = (curriculum.sample() for _ in range(3))
    script = [
        (second, ["success"], "counted"),
        (second, ["failure"], "repeat"),
        (first, ["error", "error", "failure"], "unusable"),
        (first, [], "unusable"),
        (first, ["success", "error"], "counted"),
        (late, ["failure"], "off-frontier"),
        (late, ["failure"], "repeat"),
    ]
    assert [curriculum.observe(ticket, outcomes).status for ticket, outcomes, _ in script] == [s[2] for s in script]
    assert curriculum.frontier(LAKE) == (0, 1)
    assert curriculum.state_dict()["spent"] == [0, 3]


def test_refusals_change_nothing():
    curriculum, other = Curriculum(file()), Curriculum(file(minGroups=5))
    ticket, early = curriculum.sample(), curriculum.state_dict()
    play(curriculum, ["success"])
    before = curriculum.state_dict()
    refusals = {
        "'won'": lambda: curriculum.observe(ticket, ["success", "won"]),
        "True": lambda: curriculum.observe(ticket, [True]),
        "a list": lambda: curriculum.observe(ticket, "success"),
        "applied.aids": lambda: curriculum.observe(ticket, ["success"], {"aids": ["map"]}),
        "drawn from another": lambda: curriculum.observe(other.sample(), ["success"]),
        "saved from another": lambda: curriculum.load_state_dict(other.state_dict()),
        "state.spent": lambda: curriculum.load_state_dict({**early, "spent": [3]}),
        "state.run.id": lambda: curriculum.load_state_dict(
            {**early, "run": {"id": "../x", "name": "x", "position": None}}
        ),
        "no such stage": lambda: curriculum.load_state_dict(
            {**early, "environments": [{**early["environments"][0], "scale": 3}]}
        ),
        "no environment": lambda: curriculum.frontier("nowhere"),
    }
    for message, attempt in refusals.items():
        with pytest.raises(ValueError, match=message):
            attempt()
        assert curriculum.state_dict() == before


def test_editing_a_ticket_or_the_file_leaves_the_curriculum_alone():
    source = file([environment(LAKE, aids=["hint"], scales=[{"range": [1, 2]}])])
    curriculum = Curriculum(source)
    ticket = curriculum.sample()
    for edited in (ticket.params["range"], ticket.aids, source["environments"][0]["scales"][0]["range"]):
        edited.clear()
    ticket = curriculum.sample()
    assert (ticket.params, ticket.aids) == ({"range": [1, 2]}, ["hint"])


@settings(derandomize=True, deadline=None, database=None, max_examples=60)
@given(
    seed=st.integers(0, 2**53 - 1),
    script=st.lists(
        st.tuples(
            st.integers(0, 3), st.lists(st.sampled_from(["success"] * 4 + [*OUTCOMES]), max_size=3), st.booleans()
        ),
        min_size=30,
        max_size=80,
    ),
)
def test_a_resumed_run_equals_an_unbroken_one(seed, script):
    source = {**file(minGroups=2, patience=2, scaleThreshold=0.5), "seed": seed}
    source["environments"].append(environment("other", 0.3, ["hint"]))
    unbroken, resumed, tickets = Curriculum(source, log=False), Curriculum(source, log=False), []
    for lag, outcomes, stops in script:
        tickets.insert(0, unbroken.sample())
        assert resumed.sample() == tickets[0]
        if stops:
            saved, resumed = json.dumps(resumed.state_dict()), Curriculum(source, log=False)
            resumed.load_state_dict(json.loads(saved))
        ticket = tickets[min(lag, len(tickets) - 1)]
        stored = pickle.loads(pickle.dumps(ticket)) if stops else Ticket.from_json(ticket.to_json())
        assert resumed.observe(stored, outcomes) == unbroken.observe(ticket, outcomes)
    assert resumed.state_dict() == unbroken.state_dict()


def test_restoring_replays_no_draws():
    curriculum = Curriculum(file())
    curriculum.load_state_dict({**curriculum.state_dict(), "drawn": 10**15})
    assert curriculum.sample().id == 10**15


def test_a_ticket_from_an_abandoned_branch_does_not_spend_a_live_one():
    curriculum = Curriculum(file(minGroups=1))
    start = curriculum.state_dict()
    play(curriculum, ["success"])
    abandoned = frontier_ticket(curriculum)
    curriculum.load_state_dict(start)
    live = [curriculum.sample() for _ in range(abandoned.id + 1)][-1]
    assert [curriculum.observe(t, ["success"]).status for t in (abandoned, live)] == ["off-frontier", "counted"]


def test_threads_lose_no_draw_and_no_result():
    curriculum = Curriculum(file(minGroups=10_000))
    with ThreadPoolExecutor(8) as pool:
        list(pool.map(lambda _: curriculum.observe(curriculum.sample(), ["success"]), range(2000)))
    state = curriculum.state_dict()
    assert (state["spent"], state["environments"][0]["successes"]) == ([0, 2000], 2000)
    assert [record["seq"] for record in records(curriculum)] == list(range(4001))


def test_errors_survive_pickling():
    assert (
        str(pickle.loads(pickle.dumps(CurriculumError("seed", "is missing", "c.json")))) == "c.json: seed: is missing"
    )


def test_a_ticket_rebuilt_from_its_seven_fields_is_observed_unless_its_seed_is_foreign():
    curriculum = Curriculum(file())
    ticket = curriculum.sample()
    fields = {key: getattr(ticket, key) for key in ("id", "environment", "harness", "aids", "scale", "params", "seed")}
    with pytest.raises(ValueError, match="another curriculum"):
        curriculum.observe({**fields, "seed": ticket.seed + 1}, ["success"])
    assert [curriculum.observe(each, ["success"]).status for each in (fields, ticket)] == ["counted", "repeat"]
