"""minigrid's scripted expert, bounded, and the ability that its plan calls for at each step."""

from collections.abc import Callable
from typing import Any

from minigrid.envs.babyai.core.verifier import ObjDesc
from minigrid.utils import baby_ai_bot as bot

from .world import FORWARD, TOGGLE, Position, World

MAX_SUBGOALS_A_STEP = 100
SUBGOALS = (bot.GoNextToSubgoal, bot.OpenSubgoal, bot.PickupSubgoal, bot.DropSubgoal, bot.CloseSubgoal)
REASONS = ("Explore", "Open", "PutNext")


class _Hang(Exception):
    pass


class _BoundedPlan(list[Any]):
    """The expert hangs by adding subgoals forever. Counting them, unlike a timer, is the same on every machine."""

    added = 0

    def append(self, subgoal: Any) -> None:
        self.added += 1
        if self.added > MAX_SUBGOALS_A_STEP:
            raise _Hang
        super().append(subgoal)


class Expert:
    """Advises on an episode from its first step, whoever acts. Call `advise` once before each step."""

    def __init__(self, world: World) -> None:
        self._world = world
        self._bot: Any = bot.BabyAIBot(world.env)
        self._plan = self._bot.stack = _BoundedPlan(self._bot.stack)
        # The world already keeps this mask, and faster.
        self._bot.vis_mask = world.seen
        self._bot._process_obs = lambda: None
        self._bot._breadth_first_search = self._search
        self._clause = world.clause
        self.action: int | None = None
        self.fault: str | None = None

    def advise(self) -> int | None:
        """The expert's action. None from the step at which it gives up or hangs, and `fault` says which."""
        self.action = None
        if self.fault is None:
            self._plan.added = 0
            try:
                action = int(self._bot.replan(self._world.last_action))
            except _Hang:
                self.fault = "hung"
            except (AssertionError, bot.DisappearedBoxError, TypeError):
                # TypeError: it found no free cell to drop something on, and went on to use None as a position.
                self.fault = "gave_up"
            else:
                self.action, self.fault = (action, None) if action <= TOGGLE else (None, "gave_up")
        return self.action

    def hint(self) -> tuple[int, int, int]:
        """The current subgoal's kind, from 1, and a pointer to its place. Zeros once the expert is lost."""
        if self.action is None:
            return 0, 0, 0
        subgoal = self._plan[-1]
        kind = SUBGOALS.index(type(subgoal))
        if kind == 0 and subgoal.reason in REASONS:
            kind = len(SUBGOALS) + REASONS.index(subgoal.reason)
        return kind + 1, *self._world.pointer(self._places(subgoal.datum))

    def abilities(self) -> list[str]:
        """What this step calls for, by rule."""
        if self.action is None:
            return []
        switched, self._clause = self._clause is not self._world.clause, self._world.clause
        return ["switch_to_next_clause"] * switched + [self._ability(self._plan[-1])]

    def _search(
        self, starts: list[tuple[int, ...]], accepts: Callable[[Position, Any], bool], ignore_blockers: bool
    ) -> tuple[list[Position] | None, Position | None, dict[Position, Position | None]]:
        """The expert's search, in its order (straight on, then the turns), but queueing each cell only once."""
        cells, width, seen = self._world.env.grid.grid, self._world.env.width, self._world.seen.tolist()
        queue = [((int(x), int(y)), int(dx), int(dy)) for x, y, dx, dy in starts]
        parents: dict[Position, Position | None] = {at: None for at, _, _ in queue}
        for at, dx, dy in queue:
            x, y = at
            cell = cells[y * width + x]
            if accepts(at, cell):
                path = [at]
                while parent := parents[path[-1]]:
                    path.append(parent)
                return path, at, parents
            if not seen[x][y]:
                continue
            if cell is None or (cell.is_open if cell.type == "door" else ignore_blockers and cell.type != "wall"):
                for across, down in (dx, dy), (dy, dx), (-dy, -dx), (-dx, -dy):
                    neighbour = x + across, y + down
                    if neighbour not in parents:
                        parents[neighbour] = at
                        queue.append((neighbour, across, down))
        return None, None, parents

    def _places(self, datum: Any) -> list[Position]:
        if datum is None:
            return [self._world.front]
        if isinstance(datum, ObjDesc):
            return [at for at in datum.obj_poss if self._world.seen[at]]
        x, y = getattr(datum, "cur_pos", datum)
        return [(int(x), int(y))]

    def _ability(self, subgoal: Any) -> str:
        world = self._world
        ahead = world.things.get(world.front)
        if isinstance(subgoal, bot.OpenSubgoal | bot.CloseSubgoal):
            if getattr(ahead, "is_locked", False):
                return "unlock_door"
            return "open_target_door" if ahead in world.wanted else "open_door_on_the_way"
        if isinstance(subgoal, bot.PickupSubgoal):
            if ahead in world.wanted:
                return "pick_up_target"
            return "pick_up_key" if self._unlocks_something(ahead) else "move_blocker"
        if isinstance(subgoal, bot.DropSubgoal):
            return "place_next_to" if world.anchors and world.env.carrying in world.wanted else "free_hands"
        if self.action == FORWARD and getattr(ahead, "type", None) == "door":
            return "pass_through_doorway"
        if subgoal.reason == "Explore":
            return "explore_unseen_cells"
        if subgoal.reason == "PutNext":
            return "carry_to_object"
        if isinstance(subgoal.datum, ObjDesc):
            if subgoal.datum.type == "key" and subgoal.datum.obj_set is not world.wanted:
                return "fetch_key"
            return "navigate_to_door" if subgoal.datum.type == "door" else "navigate_to_object"
        following = self._plan[-2] if len(self._plan) > 1 else None
        if isinstance(following, bot.DropSubgoal):
            return "find_drop_spot"
        if isinstance(following, bot.OpenSubgoal):
            return "carry_key_to_door" if self._unlocks_something(world.env.carrying) else "search_next_room"
        return "return_to_object"

    def _unlocks_something(self, thing: Any) -> bool:
        doors = (other for other in self._world.things.values() if other.type == "door" and other.is_locked)
        return thing is not None and thing.type == "key" and any(door.color == thing.color for door in doors)
