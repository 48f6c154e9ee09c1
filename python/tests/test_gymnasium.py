import gymnasium as gym
import numpy as np
import pytest
from curricula import LAKE, environment, file, records, tallies

from envcurator import Curriculum
from envcurator.gymnasium import CurriculumEnv, CurriculumVectorEnv

LEFT, RIGHT, CRASH = 0, 2, 3
FILE = file([environment(LAKE, aids=["hint", "rules"], scales=[{"size": 2}, {"size": 4}])], minGroups=1)
HINT, RULES = "Hint:\nGo right.", "Rules:\nReach G."


class Fragile(gym.ActionWrapper):
    def action(self, action):
        if action == CRASH:
            raise ConnectionError("the simulator went away")
        return action


def make(_, params):
    row = "S" + "F" * (params["size"] - 2) + "G"
    return Fragile(gym.make("FrozenLake-v1", desc=[row], is_slippery=False, max_episode_steps=5))


HOOKS = {
    "success": lambda env, reward, info: reward > 0,
    "aids": {"hint": lambda env: "Go right.", "rules": lambda env: "Reach G."},
    "read_params": lambda env: {"size": env.unwrapped.ncol},
}


def build(kind, curriculum, **options):
    if kind == "autoreset":
        return gym.vector.SyncVectorEnv([lambda: CurriculumEnv(curriculum, make, **HOOKS, **options)] * 3)
    mode, _, context = kind.partition("-")
    return CurriculumVectorEnv(curriculum, make, num_envs=3, mode=mode, context=context or None, **HOOKS, **options)


@pytest.mark.parametrize("kind", ["autoreset", "sync", "async-fork", "async-spawn"])
def test_the_agent_receives_different_input_at_each_level_and_scale(kind):
    curriculum = Curriculum(FILE)
    envs, endings, dealt = build(kind, curriculum), {}, set()
    envs.reset()
    for _ in range(120):
        observations, _, terminated, _, infos = envs.step(np.full(3, RIGHT))
        assert envs.observation_space.contains(observations)
        for slot in np.flatnonzero(terminated):
            ticket = infos["ticket"][slot]
            assert ticket.id not in dealt
            dealt.add(ticket.id)
            endings[ticket.harness, ticket.scale] = observations["aids"][slot], observations["observation"][slot]
    envs.close()
    aids = {0: f"{HINT}\n\n{RULES}", 3: RULES, 4: ""}
    assert endings == {(level, scale): (aids[level], goal) for level in aids for scale, goal in enumerate([1, 3])}
    assert (curriculum.frontier(LAKE), len(records(curriculum, "start"))) == ((4, 1), 1)
    applied = [record["applied"] for record in records(curriculum, "observe") if record["outcomes"]["success"]]
    assert len(applied) == len(dealt)
    assert {(a["params"]["size"], len(a["mismatches"])) for a in applied} == {(2, 0), (4, 0)}


@pytest.mark.parametrize("kind", ["sync", "async"])
def test_a_slots_exception_is_an_error_and_the_workers_survive(kind):
    curriculum = Curriculum(FILE)
    envs = build(kind, curriculum, group_size=3)
    _, infos = envs.reset()
    assert {ticket.id for ticket in infos["ticket"]} == {0}
    with pytest.raises(RuntimeError, match="the simulator went away"):
        envs.step(np.array([RIGHT, CRASH, RIGHT]))
    assert (tallies(curriculum), curriculum.frontier(LAKE)) == ([{"success": 2, "error": 1}], (0, 1))
    envs.reset()
    _, infos = envs.reset(options={"reset_mask": np.array([False, True, False])})
    assert infos["ticket"][1].id == 2
    assert list(envs.step(np.full(3, LEFT))[4]["_ticket"]) == [True] * 3
    envs.close()
    assert tallies(curriculum)[1:] == [{"stale": 3}] * 2


def test_time_limits_exceptions_and_early_resets_have_their_own_outcomes():
    curriculum = Curriculum(FILE)
    env = CurriculumEnv(curriculum, make, **HOOKS)
    env.reset()
    assert [env.step(LEFT)[3] for _ in range(5)] == [False] * 4 + [True]
    with pytest.raises(gym.error.ResetNeeded):
        env.step(LEFT)
    env.reset()
    with pytest.raises(ConnectionError):
        env.step(CRASH)
    env.reset()
    env.reset()
    assert tallies(curriculum) == [{"truncated": 1}, {"error": 1}, {"stale": 1}]


@pytest.mark.parametrize(
    ("hooks", "params", "mismatches"),
    [
        ({}, {"size": 3}, ["params.size"]),
        ({"read_params": None}, None, []),
        ({"read_params": None, "aids": {**HOOKS["aids"], LAKE: {"hint": lambda env: " "}}}, None, ["aids"]),
    ],
)
def test_applied_is_read_back_not_echoed(hooks, params, mismatches):
    curriculum = Curriculum(FILE)
    env = CurriculumEnv(curriculum, lambda name, _: make(name, {"size": 3}), **HOOKS | hooks)
    env.reset()
    env.step(RIGHT)
    env.step(RIGHT)
    applied = records(curriculum)[-1]["applied"]
    assert (applied["params"], applied["mismatches"]) == (params, mismatches)


def test_refuses_a_declared_aid_with_no_function():
    with pytest.raises(ValueError, match="'frozen-lake' declares the aid 'rules'"):
        CurriculumEnv(Curriculum(FILE), make, success=HOOKS["success"], aids={"hint": str})


def test_refuses_environments_whose_spaces_differ():
    curriculum = Curriculum(file([environment(f"lake-{size}", scales=[{"size": size}]) for size in (2, 3)]))
    with pytest.raises(ValueError, match="'lake-3' has the spaces"):
        CurriculumEnv(curriculum, make, **HOOKS)
