"""The BabyAI levels, their families and their scale ladders."""

import copy
import re
from functools import cache
from typing import Any

import gymnasium
import minigrid  # noqa: F401  (registers the levels)
from gymnasium.envs.registration import load_env_creator

# The first pattern that matches a level's name gives its family. Near-twins share one.
FAMILIES = {
    "GoToRedBall": ("GoToRed", "Go to a red or blue ball in one room"),
    "GoToLocal": ("GoToLocal", "Go to a named object among others in one room"),
    "GoToMaze": ("GoToObjMaze|GoToOpen|GoTo$", "Find a named object in a maze of rooms"),
    "GoToDoor": ("GoToDoor|GoToObjDoor|ActionObjDoor", "Act on a door or an object of the starting room"),
    "GoToObj": ("GoToObj", "Go to the only object in one room"),
    "GoToSeq": ("GoToSeq", "Go to several objects of a maze, in order"),
    "UnlockMaze": ("GoToImpUnlock|Unlock$", "Find a key in a maze and unlock a door"),
    "OpenMaze": ("Open$", "Find and open a named door in a maze"),
    "OpenInOrder": ("OpenTwoDoors|OpenRedBlueDoors|OpenDoorsOrder", "Open doors of the starting room in order"),
    "OpenDoor": ("Open", "Open a named door of the starting room"),
    "PickupMaze": ("Pickup$|UnblockPickup", "Find and pick up a named object in a maze"),
    "FindObj": ("FindObj|PickupAbove", "Pick up the only object, in another room"),
    "PickupLocal": ("Pickup", "Pick up a named object among others in one room"),
    "PutNextLocal": ("PutNextLocal", "Put one object next to another in one room"),
    "PutNext": ("PutNext|MoveTwoAcross", "Carry objects next to others across a double room"),
    "UnlockLocal": ("UnlockLocal|KeyInBox", "Unlock a door with a key from the starting room"),
    "UnlockPickup": ("UnlockPickup|BlockedUnlockPickup|UnlockToUnlock", "Pick up an object behind a locked door"),
    "KeyCorridor": ("KeyCorridor", "Search side rooms for a key, then fetch a locked-up ball"),
    "OneRoom": ("OneRoom", "Pick up the only ball in one large room"),
    "Synth": ("Synth|.*BossLevel", "Follow any instruction of the language in a maze"),
}
OBJECT_COUNTS = ("num_dists", "num_objs", "objs_per_room")
# These place a fixed number of objects, for which a room of 5 has too little floor.
SMALLEST_ROOMS = {"GoToObjDoor": 7, "ActionObjDoor|PickupDist|Unlock$|GoToImpUnlock|UnblockPickup|Pickup$|Open$": 6}

Scale = dict[str, int]


def name_of(level: str) -> str:
    return level.split("-")[1]


@cache
def all_levels() -> tuple[str, ...]:
    """The newest version of each level."""
    ids = sorted(level for level in gymnasium.registry if level.startswith("BabyAI-"))
    return tuple({name_of(level): level for level in ids}.values())


def family_of(level: str) -> str:
    return next(family for family, (pattern, _) in FAMILIES.items() if re.match(pattern, name_of(level)))


@cache
def _prototype(level: str) -> Any:
    spec = gymnasium.registry[level]
    env: Any = load_env_creator(str(spec.entry_point))(**spec.kwargs)
    # Most of a step's time goes into this image. The study encodes its own view, in world.py.
    env.gen_obs = lambda: None
    return env


@cache
def ladder_of(level: str) -> list[Scale]:
    """Up to three room sizes, with objects in proportion to the floor. The last is the level as registered."""
    env = _prototype(level)
    full = env.room_size
    smallest = min(full, next((n for names, n in SMALLEST_ROOMS.items() if re.match(names, name_of(level))), 5))
    counts = {name: getattr(env, name) for name in OBJECT_COUNTS if hasattr(env, name)}

    def scale(size: int) -> Scale:
        floor = ((size - 2) / (full - 2)) ** 2
        return {"room_size": size} | {name: max(min(n, 2), round(n * floor)) for name, n in counts.items()}

    return [scale(size) for size in sorted({smallest, (smallest + full) // 2, full})]


def generate(level: str, seed: int, scale: Scale | None = None) -> Any:
    """A minigrid environment, reset. Many levels fix their size in the constructor, so it is set afterwards."""
    env = copy.copy(_prototype(level))
    vars(env).update(scale or {})
    env.width = (env.room_size - 1) * env.num_cols + 1
    env.height = (env.room_size - 1) * env.num_rows + 1
    env.reset(seed=seed)
    return env
