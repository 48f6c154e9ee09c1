"""Gymnasium environments that follow a curriculum. Observations are {"observation": ..., "aids": text}."""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from typing import Any, Literal

import gymnasium as gym
import numpy as np
from gymnasium.vector import AsyncVectorEnv, SyncVectorEnv, VectorWrapper

from .aids import AidFunctions, AidRenderer
from .curriculum import Curriculum
from .episodes import REPORT, Dealer, IsSuccess, MakeEnv, Player, ReadParams, Report, Step, Worker


def _spaces(
    curriculum: Curriculum, make: MakeEnv, observations: gym.Space[Any] | None, actions: gym.Space[Any] | None
) -> tuple[gym.Space[Any], gym.Space[Any]]:
    """Where not given, the spaces that the environments share at their largest scales."""
    if observations is not None and actions is not None:
        return observations, actions
    found = []
    for environment in curriculum.to_dict()["environments"]:
        with make(environment["id"], environment["scales"][-1]) as env:
            own_observations = env.observation_space if observations is None else observations
            found.append((own_observations, env.action_space if actions is None else actions))
        if found[-1] != found[0]:
            raise ValueError(
                f"{environment['id']!r} has the spaces {found[-1]}, but the first environment has {found[0]}. "
                "Wrap them alike, or pass observation_space and action_space."
            )
    return found[0]


class CurriculumEnv(Player):
    """Draws its own ticket at each reset, autoreset included. The ticket's seed decides the episode.

    `make(environment_id, params)` builds an environment, each aid's function takes it and returns text,
    `success(env, last_reward, info)` judges a finished episode, and `read_params(env)` reads its scale back.
    """

    def __init__(
        self,
        curriculum: Curriculum,
        make: MakeEnv,
        *,
        success: IsSuccess,
        aids: AidFunctions | None = None,
        read_params: ReadParams | None = None,
        group_size: int = 1,
        observation_space: gym.Space[Any] | None = None,
        action_space: gym.Space[Any] | None = None,
    ) -> None:
        renderer = AidRenderer(curriculum.needed_aids(), aids)
        self._dealer = Dealer(curriculum, group_size)
        spaces = _spaces(curriculum, make, observation_space, action_space)
        super().__init__(make, renderer, success, read_params, spaces)

    def reset(self, *, seed: int | None = None, options: dict[str, Any] | None = None) -> tuple[Any, dict[str, Any]]:
        super().reset(seed=seed)
        ticket = self._dealer.deal(0)
        with self._errors_recorded():
            return self.begin(ticket, options)

    def step(self, action: Any) -> Step:
        if not self._dealer.playing:
            raise gym.error.ResetNeeded("Call reset() to begin an episode.")
        with self._errors_recorded():
            observation, reward, info, report = self.advance(action)
        self._dealer.settle(0, report)
        return observation, reward, report.terminated, report.truncated, info

    def close(self) -> None:
        self._dealer.close()
        super().close()

    @contextmanager
    def _errors_recorded(self) -> Iterator[None]:
        try:
            yield
        except Exception:
            self._dealer.settle(0, Report("error"))
            raise


class CurriculumVectorEnv(VectorWrapper):
    """Many environments under one schedule, which stays in this process. Autoreset happens on the next step.

    It takes CurriculumEnv's arguments. A slot's exception is recorded as an error and raised here as a
    RuntimeError; the workers survive it, so reset() carries on.
    """

    def __init__(
        self,
        curriculum: Curriculum,
        make: MakeEnv,
        *,
        num_envs: int,
        success: IsSuccess,
        mode: Literal["sync", "async"] = "sync",
        context: str | None = None,
        aids: AidFunctions | None = None,
        read_params: ReadParams | None = None,
        group_size: int = 1,
        observation_space: gym.Space[Any] | None = None,
        action_space: gym.Space[Any] | None = None,
    ) -> None:
        if mode not in ("sync", "async") or num_envs < 1:
            raise ValueError("mode must be 'sync' or 'async', and num_envs at least 1.")
        renderer = AidRenderer(curriculum.needed_aids(), aids)
        self._dealer = Dealer(curriculum, group_size)
        spaces = _spaces(curriculum, make, observation_space, action_space)
        workers = [partial(Worker, make, renderer, success, read_params, spaces)] * num_envs
        # Shared memory cannot hold text.
        in_processes = partial(AsyncVectorEnv, shared_memory=False, context=context)
        super().__init__(SyncVectorEnv(workers) if mode == "sync" else in_processes(workers))
        self._needs_reset = True

    def reset(self, *, seed: Any = None, options: dict[str, Any] | None = None) -> tuple[Any, dict[str, Any]]:
        self._deal((options or {}).get("reset_mask", [True] * self.num_envs))
        observations, infos = self.env.reset(seed=seed, options=dict(options) if options else None)
        self._settle(infos)
        self._needs_reset = False
        return observations, infos

    def step(self, actions: Any) -> tuple[Any, Any, Any, Any, dict[str, Any]]:
        if self._needs_reset:
            raise gym.error.ResetNeeded("Call reset() first, and again after an exception.")
        self._deal([slot not in self._dealer.playing for slot in range(self.num_envs)])
        observations, rewards, _, _, infos = self.env.step(actions)
        reports = self._settle(infos)
        terminated = np.array([report.terminated for report in reports])
        return observations, rewards, terminated, np.array([report.truncated for report in reports]), infos

    def close(self, **kwargs: Any) -> None:
        self._dealer.close()
        self.env.close(**kwargs)

    def _deal(self, wanted: Any) -> None:
        if any(wanted):
            tickets = [self._dealer.deal(slot) if wants else None for slot, wants in enumerate(wanted)]
            self.env.set_attr("next_ticket", tickets)  # type: ignore[attr-defined]

    def _settle(self, infos: dict[str, Any]) -> list[Report]:
        del infos[f"_{REPORT}"]
        reports = [report or Report() for report in infos.pop(REPORT)]
        for slot, report in enumerate(reports):
            self._dealer.settle(slot, report)
        for slot, report in enumerate(reports):
            if report.error:
                self._needs_reset = True
                raise RuntimeError(f"Environment {slot} raised, which counts as an error:\n{report.error}")
        return reports
