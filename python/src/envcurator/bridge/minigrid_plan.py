"""Finds a way to finish a MiniGrid mission, and proves it on a copy of the world."""

from collections import deque
from collections.abc import Iterator
from copy import deepcopy
from itertools import islice
from typing import Any

from minigrid.core.actions import Actions
from minigrid.utils.baby_ai_bot import BabyAIBot, DisappearedBoxError

_MAX_STEPS = 300
_MAX_STATES = 50_000
_MOVES = ((1, 0), (0, 1), (-1, 0), (0, -1))

Cell = tuple[int, int]
State = tuple[Cell, int, Cell | None, frozenset[Cell]]
"""The agent's cell and direction, where it took a key, and the doors that it opened."""


def winning_plan(world: Any) -> list[int] | None:
    copy = deepcopy(world)
    plan = []
    for action in islice(_bot_actions(copy) if hasattr(copy, "instrs") else _route_to_goal(world), _MAX_STEPS):
        plan.append(int(action))
        _, reward, terminated, truncated, _ = copy.step(action)
        if terminated or truncated:
            return plan if reward > 0 else None
    return None


def _bot_actions(world: Any) -> Iterator[int]:
    try:
        bot = BabyAIBot(world)
        # A bot that had to explore would start exploring anew at each step, and could lead in circles.
        bot.vis_mask[:] = True
        while (action := bot.replan()) != Actions.done:
            yield action
        yield action
    except (AssertionError, DisappearedBoxError):
        # This is how the bot gives up.
        return


def _route_to_goal(world: Any) -> list[int]:
    """The shortest way to a goal tile, with doors and one key."""
    start: State = ((int(world.agent_pos[0]), int(world.agent_pos[1])), world.agent_dir, None, frozenset())
    queue: deque[tuple[State, list[int]]] = deque([(start, [])])
    seen = {start}
    while queue and len(seen) < _MAX_STATES:
        state, route = queue.popleft()
        here = world.grid.get(*state[0])
        if here and here.type == "goal":
            return route
        for action, following in _successors(world, state):
            if following not in seen:
                seen.add(following)
                queue.append((following, [*route, action]))
    return []


def _successors(world: Any, state: State) -> Iterator[tuple[int, State]]:
    cell, direction, key_cell, opened = state
    ahead = (cell[0] + _MOVES[direction][0], cell[1] + _MOVES[direction][1])
    thing = None if ahead == key_cell or ahead in opened else world.grid.get(*ahead)
    carried = world.grid.get(*key_cell) if key_cell else world.carrying
    key_color = carried.color if carried and carried.type == "key" else None
    if thing is None or (thing.can_overlap() and thing.type != "lava"):
        yield Actions.forward, (ahead, direction, key_cell, opened)
    elif thing.type == "key" and not carried:
        yield Actions.pickup, (cell, direction, ahead, opened)
    elif thing.type == "door" and (not thing.is_locked or key_color == thing.color):
        yield Actions.toggle, (cell, direction, key_cell, opened | {ahead})
    yield Actions.left, (cell, (direction - 1) % 4, key_cell, opened)
    yield Actions.right, (cell, (direction + 1) % 4, key_cell, opened)
