"""The study's fast view and shortcuts, held against minigrid's own."""

import random

import gymnasium
import numpy as np
import pytest
from minigrid.utils.baby_ai_bot import BabyAIBot

from babyai_study import world as flags
from babyai_study.demonstrations import Demonstrations, demonstrate
from babyai_study.expert import Expert
from babyai_study.levels import all_levels, generate, ladder_of
from babyai_study.policy import AID_COLUMNS, AIDS, Policy, row_of
from babyai_study.rollouts import Rollout, play
from babyai_study.training import train_on_mix
from babyai_study.world import CELLS, RADIUS, World

VARIED = ["BabyAI-MiniBossLevel-v0", "BabyAI-KeyCorridorS4R3-v0", "BabyAI-BlockedUnlockPickup-v0"]


def stock(level, seed):
    env = gymnasium.make(level).unwrapped
    env.reset(seed=seed)
    return env


@pytest.mark.parametrize("level", VARIED)
def test_demonstrations_are_those_of_minigrids_own_expert(level):
    for seed in range(3):
        world, env = World(generate(level, seed, ladder_of(level)[-1])), stock(level, seed)
        shown, bot = demonstrate(world), BabyAIBot(env)
        for action in shown.actions:
            assert bot.replan() == action
            reward = env.step(action)[1]
        assert shown.ending == "solved"
        assert world.reward == reward


@pytest.mark.parametrize("level", VARIED)
def test_the_view_holds_what_minigrid_has_shown_and_nothing_else(level):
    world, env, draws = World(generate(level, 1)), stock(level, 1), random.Random(0)
    expert, seen = Expert(world), set()
    while not world.over and env.step_count < 60:
        image = env.gen_obs()["image"]
        for side, far in zip(*np.nonzero(image[:, :, 0]), strict=True):
            seen.add(tuple(env.agent_pos + env.dir_vec * (6 - far) + env.right_vec * (side - 3)))
        cells = np.frombuffer(world.observe()[:CELLS], np.uint8).reshape(2 * RADIUS + 1, -1)
        for (ahead, side), code in np.ndenumerate(cells):
            at = tuple(env.agent_pos + env.dir_vec * (ahead - RADIUS) + env.right_vec * (side - RADIUS))
            if at not in seen:
                assert code == flags.UNSEEN
                continue
            cell = env.grid.get(*at)
            kind = cell and cell.type
            assert bool(code & flags.WALL) == (kind == "wall")
            assert bool(code & flags.THING) == (kind in ("key", "ball", "box"))
            assert bool(code & flags.SHUT) == (kind == "door" and not cell.is_open)
            assert bool(code & flags.LOCKED) == (kind == "door" and cell.is_locked)
        advice = expert.advise()
        action = draws.randrange(3) if advice is None or draws.random() < 0.2 else advice
        world.step(action)
        env.step(action)


def test_an_unseen_target_shows_only_in_the_aids():
    world = World(generate("BabyAI-FindObjS7-v0", 0))
    assert not world.seen[world.targets[0]]
    expert = Expert(world)
    expert.advise()
    plain, aided = row_of(world, (), expert), row_of(world, AIDS, expert)
    assert not any(plain[CELLS + 3 : CELLS + 5])
    for columns in AID_COLUMNS.values():
        assert not any(plain[columns])
        assert all(aided[columns])


@pytest.mark.parametrize("level", VARIED)
def test_a_restarted_episode_plays_as_a_new_one(level):
    world = World(generate(level, 2))
    first = demonstrate(world)
    world.restart()
    assert demonstrate(world) == first


def test_stopping_at_a_repeated_state_changes_no_verdict(tmp_path):
    policy = Policy(0)
    train_on_mix(policy, Demonstrations(tmp_path, 600), {"BabyAI-MiniBossLevel-v0": 1}, 10_240, 0)
    rollouts = [Rollout(World(generate("BabyAI-MiniBossLevel-v0", seed))) for seed in range(40)]
    play(policy, rollouts)
    running = looped = [rollout.world for rollout in rollouts if rollout.looped]
    assert 5 < len(looped) < 40
    while running:
        for world, action in zip(running, policy.act([row_of(world) for world in running]), strict=True):
            world.step(action)
        running = [world for world in running if not world.over]
    assert all(world.truncated and not world.success for world in looped)


def test_every_ladder_grows_to_the_registered_level_and_is_built_as_asked():
    for level in all_levels():
        sizes = [generate(level, 0, scale).get_room(0, 0).size[0] for scale in ladder_of(level)]
        assert sizes == sorted({scale["room_size"] for scale in ladder_of(level)})
        assert generate(level, 0, ladder_of(level)[-1]).grid == stock(level, 0).grid


def test_a_plan_that_never_settles_is_cut_off(monkeypatch):
    def add_another(subgoal):
        subgoal.bot.stack.append(subgoal)

    monkeypatch.setattr("minigrid.utils.baby_ai_bot.GoNextToSubgoal.replan_before_action", add_another)
    assert demonstrate(World(generate("BabyAI-GoToObj-v0", 0))).ending == "hung"
