"""The checks of lib/contracts/curriculum-file.ts, in its order, so that both languages name the same field."""

import re
from collections.abc import Callable, Mapping
from typing import Any

AIDS = ("observation", "state", "hint", "rules")
LAST_LEVEL = 4

MAX_ENVIRONMENTS = 10_000
MAX_SCALES = 100
MAX_NAME_LENGTH = 200
MAX_NESTING = 8
MAX_WEIGHT = 1e9
MAX_DECAY = 50
MAX_GROUPS = 1_000_000
MAX_INTEGER = 2**53 - 1

UNSTORABLE = re.compile("[\0\ud800-\udfff]")

Check = Callable[[Any, str], Any]
"""Takes a value and the name of its field, and returns a checked copy."""


class CurriculumError(ValueError):
    """A refused curriculum, checkpoint or ticket. `field` reads like `environments[2].weight`."""

    def __init__(self, field: str, problem: str, source: str = "") -> None:
        super().__init__(field, problem, source)
        self.field, self.problem, self.source = field, problem, source

    def __str__(self) -> str:
        return ": ".join(part for part in (self.source, self.field, self.problem) if part)


def require(condition: object, field: str, problem: str) -> None:
    if not condition:
        raise CurriculumError(field, problem)


def _member(field: str, key: object) -> str:
    return f"{field}.{key}" if field else str(key)


def _is_number(value: object) -> bool:
    return isinstance(value, int | float) and not isinstance(value, bool)


def number(low: float, high: float, *, above: bool = False) -> Check:
    problem = f"must be a number {'above' if above else 'of at least'} {low:,g} and at most {high:,.0f}"

    def check(value: Any, field: str) -> float:
        require(_is_number(value) and low <= value <= high and not (above and value == low), field, problem)
        return float(value)

    return check


def integer(low: int = 0, high: int = MAX_INTEGER) -> Check:
    problem = f"must be {low}" if low == high else f"must be a whole number from {low} to {high:,}"

    def check(value: Any, field: str) -> int:
        # JavaScript cannot tell 1.0 from 1, so both are whole numbers here.
        require(_is_number(value) and low <= value <= high and value == int(value), field, problem)
        return int(value)

    return check


def one_of(*choices: str) -> Check:
    def check(value: Any, field: str) -> str:
        require(isinstance(value, str) and value in choices, field, f"must be {' or '.join(map(repr, choices))}")
        return str(value)

    return check


def array(item: Check, shortest: int = 0, longest: int = MAX_INTEGER) -> Check:
    def check(value: Any, field: str) -> list[Any]:
        require(isinstance(value, list | tuple), field, "must be a list")
        items = [item(member, f"{field}[{index}]") for index, member in enumerate(value)]
        require(len(items) >= shortest, field, f"must list at least {shortest}, not {len(items)}")
        require(len(items) <= longest, field, f"must list at most {longest:,}, not {len(items):,}")
        return items

    return check


def record(fields: Mapping[str, Check], optional: tuple[str, ...] = ()) -> Check:
    def check(value: Any, field: str) -> dict[str, Any]:
        require(isinstance(value, Mapping), field, "must be an object")
        checked = {}
        for key, check_member in fields.items():
            if key in value:
                checked[key] = check_member(value[key], _member(field, key))
            else:
                require(key in optional, _member(field, key), "is missing")
        for key in value:
            if key not in fields:
                raise CurriculumError(_member(field, key), f"is an unknown field. Known: {', '.join(fields)}")
        return checked

    return check


def nullable(check: Check) -> Check:
    return lambda value, field: None if value is None else check(value, field)


def text(value: Any, field: str) -> str:
    require(isinstance(value, str), field, "must be text")
    return str(value)


def _storable(value: Any, field: str) -> str:
    require(not UNSTORABLE.search(text(value, field)), field, "holds a NUL or half of a surrogate pair")
    return str(value)


def name(value: Any, field: str) -> str:
    require(text(value, field).strip(" \t\r\n"), field, "must not be blank")
    require(len(value) <= MAX_NAME_LENGTH, field, f"must be at most {MAX_NAME_LENGTH} characters")
    return _storable(value, field)


def _json(value: Any, field: str, depth: int) -> Any:
    if value is None or isinstance(value, bool):
        return value
    if isinstance(value, str):
        return _storable(value, field)
    if isinstance(value, int | float):
        require(abs(value) <= MAX_INTEGER, field, "must be a number within ±(2^53 - 1)")
        return value
    require(isinstance(value, list | tuple | Mapping), field, "must be a JSON value")
    require(depth < MAX_NESTING, field, f"is nested more than {MAX_NESTING} deep")
    if isinstance(value, Mapping):
        return {_storable(key, field): _json(member, _member(field, key), depth + 1) for key, member in value.items()}
    return [_json(member, f"{field}[{index}]", depth + 1) for index, member in enumerate(value)]


def params(value: Any, field: str) -> Any:
    require(isinstance(value, Mapping), field, "must be an object")
    return _json(value, field, 0)


def aids(value: Any, field: str) -> Any:
    listed = array(one_of(*AIDS))(value, field)
    require(len(set(listed)) == len(listed), field, "names an aid twice")
    return listed


def _harness(value: Any, field: str) -> Any:
    levels = array(aids)(value, field)
    require(len(levels) == LAST_LEVEL + 1, field, "must list five levels, H0 to H4. Repeat a level to have fewer")
    require(not levels[LAST_LEVEL], f"{field}[{LAST_LEVEL}]", "H4 must have no aids")
    return levels


def _trainer_ids(value: Any, field: str) -> dict[str, str]:
    require(isinstance(value, Mapping), field, "must be an object")
    return {trainer: name(known_as, _member(field, trainer)) for trainer, known_as in value.items()}


_environment = record(
    {
        "id": name,
        "weight": number(0, MAX_WEIGHT, above=True),
        "aids": aids,
        "scales": array(params, 1, MAX_SCALES),
        "trainerIds": _trainer_ids,
    },
    optional=("trainerIds",),
)


def _environments(value: Any, field: str) -> Any:
    environments = array(_environment, 1, MAX_ENVIRONMENTS)(value, field)
    seen = set()
    for index, environment in enumerate(environments):
        require(environment["id"] not in seen, f"{field}[{index}].id", f'"{environment["id"]}" is listed twice')
        seen.add(environment["id"])
    return environments


_settings = record(
    {
        "currentShare": number(0, 1, above=True),
        "decay": number(0, MAX_DECAY),
        "scaleWindow": integer(1, MAX_SCALES),
        "minGroups": integer(1, MAX_GROUPS),
        "scaleThreshold": number(0, 1),
        "harnessThreshold": number(0, 1),
        "patience": integer(1, MAX_GROUPS),
    },
    optional=("patience",),
)

curriculum_file = record(
    {
        "$schema": text,
        "format": one_of("envcurator.curriculum"),
        "version": integer(1, 1),
        "seed": integer(),
        "harness": _harness,
        "settings": _settings,
        "environments": _environments,
        "provenance": params,
    },
    optional=("$schema", "provenance"),
)
