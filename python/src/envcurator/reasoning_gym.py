"""reasoning-gym tasks that follow a curriculum."""

import logging
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Any

import reasoning_gym

from .aids import AidFunctions, AidRenderer, aid_text
from .curriculum import Curriculum
from .schedule import Observation
from .ticket import Outcome, Ticket
from .validation import CurriculumError

logger = logging.getLogger("envcurator")

TRAINER = "reasoning-gym"


@dataclass(frozen=True)
class Task:
    ticket: Ticket
    prompt: str
    """The aids' text, then the question."""
    entry: dict[str, Any]
    dataset: Any
    applied: dict[str, Any]

    def outcome(self, answer: str | None) -> Outcome:
        """Only a full score is a success. A verifier that raises says nothing about the answer."""
        try:
            score = self.dataset.score_answer(answer, self.entry)
        except Exception as error:
            logger.warning("The verifier of %r raised %r, which counts as an error.", self.ticket.environment, error)
            return "error"
        return "success" if score >= 1 else "failure"


class ReasoningGymTasks:
    """Builds each task from its ticket's parameters and seed. Each aid's function takes the entry and returns text.

    An environment's dataset is its "reasoning-gym" trainer id, or its "default" one, or else its id.
    """

    def __init__(self, curriculum: Curriculum, *, aids: AidFunctions | None = None) -> None:
        self._curriculum = curriculum
        self._aids = AidRenderer(curriculum.needed_aids(), aids)
        self._datasets: dict[str, str] = {}
        for index, environment in enumerate(curriculum.to_dict()["environments"]):
            known_as = environment.get("trainerIds", {})
            name = known_as.get(TRAINER) or known_as.get("default") or environment["id"]
            self._datasets[environment["id"]] = name
            # A bad top scale should fail now, not days later when the frontier gets there.
            for scale, params in enumerate(environment["scales"]):
                _check_config(name, params, f"environments[{index}].scales[{scale}]")

    def sample(self) -> Task:
        ticket = self._curriculum.sample()
        try:
            return self.build(ticket)
        except Exception:
            self._curriculum.observe(ticket, ["error"])
            raise

    def build(self, ticket: Ticket) -> Task:
        name = self._datasets[ticket.environment]
        dataset = reasoning_gym.create_dataset(name, seed=ticket.seed, size=1, **ticket.to_dict()["params"])
        entry = dataset[0]
        texts = self._aids.render(ticket, entry)
        prompt = f"{aid_text(texts)}\n\n{entry['question']}" if texts else entry["question"]
        applied = {"aids": list(texts), "params": {key: getattr(dataset.config, key) for key in ticket.params}}
        return Task(ticket, prompt, entry, dataset, applied)

    def observe(self, task: Task, answers: Iterable[str | None], *, step: int | None = None) -> Observation:
        """Takes one answer for each rollout, already extracted from the completion; None where it gave none."""
        if isinstance(answers, str):
            raise ValueError("Give a list with one answer for each rollout.")
        outcomes = [task.outcome(answer) for answer in answers]
        return self._curriculum.observe(task.ticket, outcomes, task.applied, step=step)


def _check_config(name: str, params: Mapping[str, Any], field: str) -> None:
    for key in ("seed", "size"):
        if key in params:
            raise CurriculumError(f"{field}.{key}", f"in reasoning-gym this is the dataset's {key}, not a difficulty")
    try:
        reasoning_gym.create_dataset(name, seed=0, size=1, **params)
    except (AssertionError, TypeError, ValueError) as error:
        raise CurriculumError(field, f"reasoning-gym refuses it for {name!r}: {error}") from error
