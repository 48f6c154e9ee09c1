import json
from functools import reduce
from operator import getitem

import pytest
from curricula import environment, file, vector

from envcurator import Curriculum, CurriculumError
from envcurator.generator import threefry

RUNS = vector("schedules")["runs"]


def edited(edit):
    root = {"file": vector("minimal")}
    *keys, last = ["file", *edit["path"]]
    parent = reduce(getitem, keys, root)
    if edit["json"] is None:
        del parent[last]
    else:
        parent[last] = json.loads(edit["json"])
    return root["file"]


@pytest.mark.parametrize("edit", vector("files")["refused"], ids=lambda edit: edit["field"])
def test_refuses_what_typescript_refuses(edit):
    with pytest.raises(CurriculumError) as refusal:
        Curriculum(edited(edit))
    assert refusal.value.field == edit["field"]


@pytest.mark.parametrize("edit", vector("files")["accepted"], ids=lambda edit: str(edit["path"]))
def test_accepts_what_typescript_accepts(edit):
    assert (Curriculum(edited(edit)).identity == RUNS[0]["identity"]) == edit["sameIdentity"]


@pytest.mark.parametrize("run", RUNS, ids=lambda run: run["identity"][:8])
def test_gives_typescripts_tickets_and_frontiers(run):
    curriculum, tickets = Curriculum(run["curriculum"]), []
    for step in run["steps"]:
        tickets.append(ticket := curriculum.sample())
        assert [ticket.environment, ticket.harness, ticket.scale, ticket.seed] == step[:4]
        observed = tickets[step[4]]
        seen = curriculum.observe(observed, step[5].split())
        assert [seen.status, seen.gate and seen.gate.result, *curriculum.frontier(observed.environment)] == step[6:]
    assert (curriculum.identity, curriculum.state_dict()["spent"]) == (run["identity"], run["spent"])


def test_generator_gives_threefrys_published_answers():
    assert threefry(0, 0, 0, 0) == (0x6B200159, 0x99BA4EFE)
    assert threefry(0x13198A2E, 0x03707344, 0x243F6A88, 0x85A308D3) == (0xC4923A9C, 0x483DF7A0)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (json.dumps(file(decay=float("nan"))), "settings.decay"),
        (json.dumps(file([environment("a", scales=[{"p": float("nan")}])])), r"environments\[0\].scales\[0\].p"),
        (json.dumps(file([environment(str(n)) for n in range(10_001)])), "environments: must list at most 10,000"),
        ('{\n"seed": }', "is not JSON.*line 2"),
        ("[" * 100_000, "is not JSON"),
    ],
    ids=["nan", "nan-parameter", "too-many", "syntax", "deep"],
)
def test_load_names_the_file_and_the_cause(tmp_path, text, message):
    (tmp_path / "bad.json").write_text(text)
    with pytest.raises(CurriculumError, match=f"bad.json: {message}"):
        Curriculum.load(tmp_path / "bad.json")
