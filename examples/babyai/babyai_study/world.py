"""One episode: minigrid moves the agent and judges it, and this keeps the map of what the agent has seen."""

from collections.abc import Iterator, Sequence
from functools import cache
from typing import Any

import numpy as np
from minigrid.core.grid import Grid
from minigrid.core.world_object import Wall
from minigrid.envs.babyai.core import verifier
from numpy.typing import NDArray

LEFT, RIGHT, FORWARD, PICKUP, DROP, TOGGLE = range(6)
ACTIONS = ("left", "right", "forward", "pickup", "drop", "toggle")
VERBS = (verifier.GoToInstr, verifier.PickupInstr, verifier.OpenInstr, verifier.PutNextInstr)

# A cell is one byte of flags. 0 is floor that has been seen.
UNSEEN, WALL, THING, SHUT, LOCKED, TARGET, ANCHOR, KEY = (1 << bit for bit in range(8))
OPAQUE = WALL | SHUT
RADIUS = 4
CELLS = (2 * RADIUS + 1) ** 2
REACH = 6
MARGIN = 6
HEADINGS = ((1, 0), (0, 1), (-1, 0), (0, -1))

Position = tuple[int, int]


@cache
def _offsets(heading: int, stride: int, ahead: range, side: range) -> NDArray[np.intp]:
    dx, dy = HEADINGS[heading]
    return np.array([(a * dx - s * dy) * stride + a * dy + s * dx for a in ahead for s in side])


@cache
def _visible(opaque: bytes) -> NDArray[np.bool_]:
    """minigrid's own line of sight over its 7 by 7 view. The same few patterns of walls recur."""
    grid = Grid(7, 7)
    for index in np.flatnonzero(np.frombuffer(opaque, np.uint8)):
        grid.set(index % 7, index // 7, Wall())
    return np.asarray(grid.process_vis((3, 6))).T.ravel()


def pending_clause(instruction: Any) -> Any:
    """The clause to carry out next."""
    if not isinstance(instruction, verifier.SeqInstr):
        return instruction
    if isinstance(instruction, verifier.AfterInstr):
        return pending_clause(instruction.instr_a if instruction.b_done == "success" else instruction.instr_b)
    return pending_clause(instruction.instr_b if instruction.a_done == "success" else instruction.instr_a)


def _parts(instruction: Any) -> Iterator[Any]:
    yield instruction
    for name in ("instr_a", "instr_b", "desc", "desc_move", "desc_fixed"):
        if hasattr(instruction, name):
            yield from _parts(getattr(instruction, name))


class World:
    def __init__(self, env: Any) -> None:
        self.env = env
        self._stride = env.height + 2 * MARGIN
        self._walls = np.full((env.width + 2 * MARGIN) * self._stride, WALL, np.uint8)
        is_wall = [cell is not None and cell.type == "wall" for cell in env.grid.grid]
        self._inside(self._walls)[:] = np.array(is_wall).reshape(env.height, env.width).T * WALL
        self._first_things = {
            (index % env.width, index // env.width): cell
            for index, cell in enumerate(env.grid.grid)
            if cell is not None and cell.type != "wall"
        }
        parts = list(_parts(env.instrs))
        self._sequences = [part for part in parts if isinstance(part, verifier.SeqInstr)]
        changing = [env, *parts, *self._first_things.values(), *filter(None, [env.carrying])]
        self._first_state = [(item, dict(vars(item))) for item in changing]
        self._first_grid = list(env.grid.grid)
        self.restart()

    def restart(self) -> None:
        """Back to the first step, far faster than generating the level again."""
        for item, state in self._first_state:
            vars(item).update(state)
        self.env.grid.grid[:] = self._first_grid
        self.things = dict(self._first_things)
        self._seen = np.zeros(len(self._walls), bool)
        self.seen = self._inside(self._seen)
        self.last_action: int | None = None
        self.reward = 0.0
        self.over = self.truncated = False
        self._encode()
        self._look()

    def step(self, action: int) -> None:
        _, reward, terminated, truncated, _ = self.env.step(action)
        self.last_action, self.reward = action, float(reward)
        self.over, self.truncated = terminated or truncated, truncated and not terminated
        if action >= PICKUP:
            front = self.front
            self.things.pop(front, None)
            cell = self.env.grid.get(*front)
            if cell is not None and cell.type != "wall":
                self.things[front] = cell
        if action >= PICKUP or (self._sequences and self._progress() != self._encoded_progress):
            self._encode()
        self._look()

    @property
    def success(self) -> bool:
        return self.reward > 0

    @property
    def front(self) -> Position:
        dx, dy = HEADINGS[self.env.agent_dir]
        return self.x + dx, self.y + dy

    def state(self) -> object:
        """Everything that a policy sees or that decides what happens next, but for the step count."""
        return self._at, self.env.agent_dir, self.last_action, int(np.count_nonzero(self._seen)), self._arrangement

    def observe(self) -> bytes:
        """The remembered cells around the agent, the verb, the load, the last action and four pointers."""
        span = range(-RADIUS, RADIUS + 1)
        cells = self._known[self._at + _offsets(self.env.agent_dir, self._stride, span, span)]
        facts = [self._verb, self._load, 0 if self.last_action is None else self.last_action + 1]
        for positions in (self.targets, self.anchors, self.keys, self._doors):
            facts += self.pointer([at for at in positions if self.seen[at]])
        return bytes(cells.tobytes() + bytes(facts))

    def pointer(self, positions: Sequence[Position]) -> tuple[int, int]:
        """How far ahead and to the right the nearest one is, each from 1 to 2 * REACH + 1. Zeros for none."""
        if not positions:
            return 0, 0
        _, x, y = min((abs(x - self.x) + abs(y - self.y), x - self.x, y - self.y) for x, y in positions)
        dx, dy = HEADINGS[self.env.agent_dir]
        ahead, side = x * dx + y * dy, y * dx - x * dy
        return max(-REACH, min(REACH, ahead)) + REACH + 1, max(-REACH, min(REACH, side)) + REACH + 1

    def _inside(self, flat: NDArray[Any]) -> NDArray[Any]:
        return flat.reshape(-1, self._stride)[MARGIN:-MARGIN, MARGIN:-MARGIN]

    def _progress(self) -> tuple[object, ...]:
        return tuple((part.a_done == "success", part.b_done == "success") for part in self._sequences)

    def _look(self) -> None:
        self.x, self.y = map(int, self.env.agent_pos)
        self._at = (self.x + MARGIN) * self._stride + self.y + MARGIN
        view = self._at + _offsets(self.env.agent_dir, self._stride, range(6, -1, -1), range(-3, 4))
        self._seen[view[_visible((self._cells[view] & OPAQUE).tobytes())]] = True
        self._known = np.where(self._seen, self._cells, UNSEEN)

    def _encode(self) -> None:
        clause = self.clause = pending_clause(self.env.instrs)
        placing = isinstance(clause, verifier.PutNextInstr)
        self.wanted = (clause.desc_move if placing else clause.desc).obj_set
        anchors = clause.desc_fixed.obj_set if placing else []
        carried = self.env.carrying
        self._cells = self._walls.copy()
        inside = self._inside(self._cells)
        flagged: dict[Position, int] = {}
        for at, thing in self.things.items():
            if thing.type == "door":
                flags = 0 if thing.is_open else SHUT | LOCKED * thing.is_locked
                # A door that the carried key fits.
                flags |= KEY * bool(
                    thing.is_locked and carried and (carried.type, carried.color) == ("key", thing.color)
                )
            else:
                flags = THING | KEY * (thing.type == "key")
            inside[at] = flagged[at] = flags | TARGET * (thing in self.wanted) | ANCHOR * (thing in anchors)
        self.targets = [at for at, flags in flagged.items() if flags & TARGET]
        self.anchors = [at for at, flags in flagged.items() if flags & ANCHOR]
        self.keys = [at for at, flags in flagged.items() if flags & KEY and bool(flags & THING) != bool(carried)]
        self._doors = [at for at, flags in flagged.items() if flags & SHUT and (flags & KEY or not flags & LOCKED)]
        self._verb = VERBS.index(type(clause)) + 1
        self._load = 1 if carried is None else 2 if carried in self.wanted else 3 if carried.type == "key" else 4
        self._encoded_progress = self._progress()
        layout = frozenset((at, id(thing), flagged[at]) for at, thing in self.things.items())
        self._arrangement = layout, id(carried), self._encoded_progress
