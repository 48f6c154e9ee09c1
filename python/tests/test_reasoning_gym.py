import re

import pytest
import reasoning_gym
from curricula import environment, file, records, tallies

from envcurator import Curriculum, CurriculumError
from envcurator.reasoning_gym import ReasoningGymTasks

AIDS = {"hint": lambda entry: "Work from the left.", "rules": lambda entry: "Answer with a number."}
SCALES = [{"min_terms": terms, "max_terms": terms} for terms in (2, 5)]


def sums(scales=SCALES, dataset="chain_sum"):
    return Curriculum(file([environment("sums", 1, AIDS, scales, trainerIds={"reasoning-gym": dataset})], minGroups=1))


def test_the_agent_receives_different_input_at_each_level_and_scale():
    curriculum, seen = sums(), set()
    tasks = ReasoningGymTasks(curriculum, aids=AIDS)
    for _ in range(60):
        task = tasks.sample()
        numbers = [int(term.replace(" ", "")) for term in re.findall(r"(?:[+-] )?\d+", task.prompt)]
        helped = "Work from the left." in task.prompt, "Answer with a number." in task.prompt
        seen.add((task.ticket.harness, task.ticket.scale, helped, len(numbers)))
        tasks.observe(task, [str(sum(numbers))])
    aids = {0: (True, True), 3: (False, True), 4: (False, False)}
    assert seen == {(level, scale, aids[level], terms) for level in aids for scale, terms in enumerate([2, 5])}
    assert records(curriculum)[-1]["applied"]["mismatches"] == []


def test_a_task_is_built_from_its_tickets_seed():
    tasks = ReasoningGymTasks(sums(), aids=AIDS)
    first, second = tasks.sample(), tasks.sample()
    assert first.entry == reasoning_gym.create_dataset("chain_sum", seed=first.ticket.seed, **SCALES[0])[0]
    assert tasks.build(first.ticket).prompt == first.prompt != second.prompt


@pytest.mark.parametrize(
    ("name", "trainer_ids"),
    [("chain_sum", {}), ("a", {"default": "chain_sum"}), ("a", {"default": "gcd", "reasoning-gym": "chain_sum"})],
)
def test_the_most_specific_name_picks_the_dataset(name, trainer_ids):
    tasks = ReasoningGymTasks(Curriculum(file([environment(name, trainerIds=trainer_ids)])))
    assert tasks.sample().entry["metadata"]["source_dataset"] == "chain_sum"


def test_a_verifiers_exception_is_an_error_and_partial_credit_a_failure():
    curriculum = sums()
    tasks = ReasoningGymTasks(curriculum, aids=AIDS)
    task = tasks.sample()
    task.dataset.score_answer = lambda answer, entry: {"right": 1.0, "near": 0.5, None: 0.0}[answer]
    tasks.observe(task, ["right", "near", None, "crash"])
    assert tallies(curriculum) == [{"success": 1, "failure": 2, "error": 1}]


@pytest.mark.parametrize("params", [{"size": 9}, {"terms": 9}, {"min_terms": 9, "max_terms": 2}])
def test_a_scale_that_would_not_apply_is_refused_before_training(params):
    with pytest.raises(CurriculumError, match=r"environments\[0\].scales\[2\]"):
        ReasoningGymTasks(sums([*SCALES, params]), aids=AIDS)


def test_refuses_an_unknown_dataset_and_an_aid_with_no_function():
    with pytest.raises(CurriculumError, match="no_such_task"):
        ReasoningGymTasks(sums(dataset="no_such_task"), aids=AIDS)
    with pytest.raises(ValueError, match="declares the aid 'hint'"):
        ReasoningGymTasks(sums())
