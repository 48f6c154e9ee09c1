from collections.abc import Sequence
from typing import Any

from .episode import Aids
from .gymnasium_episode import GymnasiumEpisode, Presentation
from .minigrid_plan import winning_plan
from .success import Ending, Rule

_COMPASS = ("east", "south", "west", "north")
_TILE_PIXELS = 32
_RULES = (
    "left and right turn you on the spot, and forward moves you one cell. Walls, closed doors and objects block "
    "the way, and lava ends the episode. pickup takes the key, ball or box directly ahead, and you can carry one "
    "thing. drop puts it on the empty cell ahead. toggle opens or closes the door ahead, or opens a box; a locked "
    "door needs you to carry the key of its colour. To go to an object, stand next to it and face it. done moves "
    "nothing, and matters only in missions that ask you to stop next to something. Fewer steps earn more."
)


def _reached_goal(ending: Ending) -> bool:
    """MiniGrid pays only for a finished mission: at least 0.1, even on the last step allowed."""
    return ending.terminated and ending.reward > 0


def _name(thing: Any) -> str:
    if thing.type == "door":
        return f"{'open' if thing.is_open else 'locked' if thing.is_locked else 'closed'} {thing.color} door"
    return str(thing.type) if thing.type in ("wall", "lava") else f"{thing.color} {thing.type}"


def _offset(ahead: int, right: int) -> str:
    sideways = f"{abs(right)} {'right' if right > 0 else 'left'}"
    return " and ".join(part for part, shown in ((f"{ahead} ahead", ahead), (sideways, right)) if shown)


class MiniGridEpisode(GymnasiumEpisode):
    """Text and frames both show only the agent's own view. The whole grid is the `state` aid."""

    def __init__(self, env: Any, seed: int, rule: Rule | None, presentation: Presentation) -> None:
        super().__init__(env, seed, rule or _reached_goal, presentation)
        self._world, self._seed = env.unwrapped, seed
        self._own_verdict = rule is None

    def own_action_names(self) -> Sequence[str]:
        return [action.name for action in self.env.unwrapped.actions][: self.env.action_space.n]

    def text(self) -> str:
        view = "The image shows your view. You are at the bottom, facing up."
        return f"Mission: {self._world.mission}\n{view if self._presentation.frames else self._view()}"

    def pictures(self) -> list[Any]:
        return [self._world.get_frame(tile_size=_TILE_PIXELS, agent_pov=True)] if self._presentation.frames else []

    def aids(self) -> Aids:
        aids = {"state": lambda _: self._state(), "hint": lambda _: self._hint(), "rules": lambda _: _RULES}
        return {"observation": lambda _: self._view(), **aids} if self._presentation.frames else aids

    def offers(self, aid: str) -> bool:
        return aid != "hint" or (self._own_verdict and self._plan() is not None)

    def _carried(self) -> str:
        return f"You carry {f'a {_name(self._world.carrying)}' if self._world.carrying else 'nothing'}."

    def _view(self) -> str:
        grid, visible = self._world.gen_obs_grid()
        own_x, own_y = grid.width // 2, grid.height - 1
        seen = []
        for y in range(own_y, -1, -1):
            for x in range(grid.width):
                thing, ahead, right = grid.get(x, y), own_y - y, x - own_x
                # Only the walls in line with the agent are listed, or they would drown everything else.
                if thing and visible[x, y] and (ahead or right) and not (thing.type == "wall" and ahead and right):
                    seen.append(f"- {_name(thing)}: {_offset(ahead, right)}")
        return "\n".join([self._carried(), "You see:" if seen else "You see only empty floor.", *seen])

    def _state(self) -> str:
        world = self._world
        cells = [[world.grid.get(x, y) for x in range(world.width)] for y in range(world.height)]
        marks = [["." if not thing else "#" if thing.type == "wall" else "*" for thing in row] for row in cells]
        own_x, own_y = world.agent_pos
        marks[own_y][own_x] = "@"
        things = [
            f"- {_name(thing)}: ({x}, {y})"
            for y, row in enumerate(cells)
            for x, thing in enumerate(row)
            if thing and thing.type != "wall"
        ]
        header = f"You (@) are at ({own_x}, {own_y}), facing {_COMPASS[world.agent_dir]}. {self._carried()}"
        key = "(0, 0) is the north-west corner, and x runs east. # is a wall, and * is listed below."
        return "\n".join([header, key, *map("".join, marks), *things])

    def _plan(self) -> list[int] | None:
        return None if self._ended else winning_plan(self._world, self._seed, self._taken)

    def _hint(self) -> str:
        plan = self._plan()
        if not plan or not self._names:
            return ""
        return f"Next: {self._names[plan[0]]}. Steps to finish this way: {len(plan)}."
