"""The two halves of the Gymnasium adapter: a player of tickets, which may sit in a worker, and their one dealer."""

import traceback
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any, SupportsFloat

import gymnasium as gym

from .aids import AidRenderer, aid_text
from .curriculum import Curriculum
from .ticket import Outcome, Ticket

Env = gym.Env[Any, Any]
Step = tuple[Any, SupportsFloat, bool, bool, dict[str, Any]]
MakeEnv = Callable[[str, dict[str, Any]], Env]
IsSuccess = Callable[[Env, float, dict[str, Any]], bool]
ReadParams = Callable[[Env], dict[str, Any]]

REPORT = "envcurator_report"


class AnyText(gym.Space[str]):
    """Gymnasium's Text space needs a fixed character set and length, which aids do not have."""

    def sample(self, mask: Any = None, probability: Any = None) -> str:
        return ""

    def contains(self, x: Any) -> bool:
        return isinstance(x, str)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, AnyText)


@dataclass
class Report:
    """How an episode stands. The outcome is None while it runs."""

    outcome: Outcome | None = None
    terminated: bool = False
    truncated: bool = False
    applied: dict[str, Any] | None = None
    error: str | None = None


class Player(Env):
    """Builds each episode's environment from a ticket, and puts the ticket's aids in every observation."""

    def __init__(
        self,
        make: MakeEnv,
        aids: AidRenderer,
        success: IsSuccess,
        read_params: ReadParams | None,
        spaces: tuple[gym.Space[Any], gym.Space[Any]],
    ) -> None:
        self._make, self._aids, self._success, self._read_params = make, aids, success, read_params
        self._own_space, self.action_space = spaces
        self.observation_space = gym.spaces.Dict({"observation": self._own_space, "aids": AnyText()})
        self.env: Env | None = None
        self._shown: set[str] = set()
        self._params: dict[str, Any] | None = None

    def begin(self, ticket: Ticket, options: dict[str, Any] | None) -> tuple[Any, dict[str, Any]]:
        self._close_episode()
        self._ticket, self._shown = ticket, set()
        self.env = self._make(ticket.environment, ticket.to_dict()["params"])
        observation, info = self.env.reset(seed=ticket.seed, options=options)
        if not self._own_space.contains(observation):
            raise ValueError(
                f"{ticket.environment!r} at scale {ticket.scale} gave an observation outside {self._own_space}. "
                "Pass an observation_space that holds every environment and scale, or pad the observations."
            )
        self._params = self._read_params(self.env) if self._read_params else None
        return self._with_aids(observation), {**info, "ticket": ticket}

    def advance(self, action: Any) -> tuple[Any, SupportsFloat, dict[str, Any], Report]:
        assert self.env is not None
        observation, reward, terminated, truncated, info = self.env.step(action)
        report = Report(terminated=bool(terminated), truncated=bool(truncated))
        if terminated or truncated:
            won = self._success(self.env, float(reward), info)
            report.outcome = "success" if won else "failure" if terminated else "truncated"
            report.applied = {"aids": sorted(self._shown), "params": self._params}
        return self._with_aids(observation), reward, {**info, "ticket": self._ticket}, report

    def render(self) -> Any:
        return self.env.render() if self.env else None

    def close(self) -> None:
        self._close_episode()

    def _close_episode(self) -> None:
        env, self.env = self.env, None
        if env:
            env.close()

    def _with_aids(self, observation: Any) -> dict[str, Any]:
        texts = self._aids.render(self._ticket, self.env)
        self._shown.update(texts)
        return {"observation": observation, "aids": aid_text(texts)}


class Worker(Player):
    """A vector environment's slot. Episode ends and exceptions travel in a Report, so that the vector environment
    neither resets a slot that has no ticket nor loses a worker."""

    next_ticket: Ticket | None = None

    def reset(self, *, seed: int | None = None, options: dict[str, Any] | None = None) -> tuple[Any, dict[str, Any]]:
        observation, _, info = self._play(None, options or None)
        return observation, info

    def step(self, action: Any) -> Step:
        observation, reward, info = self._play(action, None)
        return observation, reward, False, False, info

    def _play(self, action: Any, options: dict[str, Any] | None) -> tuple[Any, SupportsFloat, dict[str, Any]]:
        ticket, self.next_ticket = self.next_ticket, None
        try:
            if ticket:
                observation, info = self.begin(ticket, options)
                return observation, 0.0, {**info, REPORT: Report()}
            observation, reward, info, report = self.advance(action)
            return observation, reward, {**info, REPORT: report}
        except Exception:
            return self.observation_space.sample(), 0.0, {REPORT: Report("error", error=traceback.format_exc())}


@dataclass
class _Group:
    ticket: Ticket
    begun: int = 0
    outcomes: list[Outcome] = field(default_factory=list)
    applied: dict[str, Any] | None = None


class Dealer:
    """Gives each ticket to `group_size` episodes, and observes it once the last of them ends."""

    def __init__(self, curriculum: Curriculum, group_size: int) -> None:
        if group_size < 1:
            raise ValueError("group_size must be at least 1.")
        self._curriculum, self._size = curriculum, group_size
        self._filling: _Group | None = None
        self.playing: dict[int, _Group] = {}

    def deal(self, slot: int) -> Ticket:
        # An episode that is cut off by a reset has no result, so it must not count as a failure.
        self.settle(slot, Report("stale"))
        group = self.playing[slot] = self._filling or _Group(self._curriculum.sample())
        group.begun += 1
        self._filling = group if group.begun < self._size else None
        return group.ticket

    def settle(self, slot: int, report: Report) -> None:
        if report.outcome and (group := self.playing.pop(slot, None)):
            group.outcomes.append(report.outcome)
            group.applied = group.applied or report.applied
            if len(group.outcomes) == self._size:
                self._curriculum.observe(group.ticket, group.outcomes, group.applied)

    def close(self) -> None:
        for slot in list(self.playing):
            self.settle(slot, Report("stale"))
        group, self._filling = self._filling, None
        if group:
            unplayed = ["stale"] * (self._size - group.begun)
            self._curriculum.observe(group.ticket, [*group.outcomes, *unplayed], group.applied)
