import json
from pathlib import Path

VECTORS = Path(__file__).parents[2] / "test" / "vectors"
LAKE = "frozen-lake"


def vector(name):
    return json.loads((VECTORS / f"{name}.json").read_bytes())


def file(environments=None, **settings):
    minimal = vector("minimal")
    minimal["settings"] |= settings
    return {**minimal, "environments": environments or minimal["environments"]}


def environment(name, weight=1, aids=(), scales=({},), **more):
    return {"id": name, "weight": weight, "aids": list(aids), "scales": list(scales), **more}


def frontier_ticket(curriculum, name=LAKE):
    while True:
        ticket = curriculum.sample()
        if (ticket.environment, ticket.harness, ticket.scale) == (name, *curriculum.frontier(name)):
            return ticket


def play(curriculum, outcomes, name=LAKE):
    return curriculum.observe(frontier_ticket(curriculum, name), outcomes)


def records(curriculum, kind=None):
    logged = map(json.loads, curriculum.log_path.read_text().splitlines())
    return [record for record in logged if kind in (None, record["type"])]


def tallies(curriculum):
    return [{name: n for name, n in record["outcomes"].items() if n} for record in records(curriculum, "observe")]
