"""The whole journey at its quick size, through the built command line and a real server."""

import csv
import json
import os
import shlex
import socket
import subprocess
import sys
import time
from pathlib import Path
from statistics import fmean

import pytest
from safetensors import safe_open

from babyai_study.__main__ import CHECKOUT_COMMAND
from babyai_study.product import api
from babyai_study.settings import StudyError

COMMAND = shlex.split(os.environ.get("ENVCURATOR_COMMAND") or CHECKOUT_COMMAND)


def study(folder, *options):
    command = [sys.executable, "-m", "babyai_study", "--quick", "--out", folder, *options]
    done = subprocess.run(command, cwd=Path(__file__).parents[1], capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    return done.stdout


def table(path):
    return list(csv.DictReader(path.read_text().splitlines()))


def lines(path):
    return [json.loads(line) for line in path.read_text().splitlines()]


@pytest.fixture(scope="module", autouse=True)
def own_settings():
    with pytest.MonkeyPatch.context() as patch:
        for name in ("ENVCURATOR_URL", "DATABASE_URL"):
            patch.delenv(name, raising=False)
        patch.setenv("ENVCURATOR_TOKEN", "a-token-for-the-study-test")
        yield


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("study")
    study(folder)
    return folder


@pytest.fixture
def server(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    process = subprocess.Popen([*COMMAND, "serve", "--port", str(port), "--data-dir", tmp_path])
    address = f"http://127.0.0.1:{port}"
    try:
        for _ in range(480):
            assert process.poll() is None, "The server did not start."
            try:
                api(address, "GET", "/pools")
                break
            except StudyError:
                time.sleep(0.25)
        yield address
    finally:
        process.terminate()
        process.wait()


def test_arms_share_a_budget_and_the_pool_beats_no_training(folder):
    rows = table(folder / "final/results.csv")
    assert {row["arm"] for row in rows} >= {"untrained", "aes", "representative", "random", "all", "aes+hdc"}
    assert {(row["arm"] == "untrained", row["samples"]) for row in rows} == {(True, "0"), (False, "30720")}

    def held_out(arm):
        return fmean(float(row["heldout_success"]) for row in rows if row["arm"] == arm)

    assert held_out("untrained") < 0.15
    assert held_out("all") > 0.6


def test_a_level_that_the_expert_fails_is_reported_and_left_out(folder):
    assert [row["environment"] for row in table(folder / "expert.csv") if row["solved"] == "0"] == [
        "BabyAI-KeyInBox-v0"
    ]
    assert "KeyInBox" not in (folder / "final/split-00/catalog.csv").read_text()


def test_held_out_levels_feed_no_gradient_selection_or_training(folder):
    for split in (folder / "final/split-00", folder / "final/split-01"):
        held = set((split / "holdout.txt").read_text().split())
        pool = {row["environment"] for row in table(split / "catalog.csv")} - held
        assert len(held) >= 4
        with safe_open(split / "gradient-sketches.safetensors", "np") as sketches:
            assert set(sketches.keys()) == pool
        assert json.loads((split / "selection.json").read_text())["poolSize"] == len(pool)
        for path in (split / "runs").iterdir():
            trained = set(json.loads(path.read_text())["weights"])
            assert trained <= pool
            assert trained == pool if path.name.startswith(("all-", "untrained-")) else 6 * len(trained) <= len(pool)


def test_gates_advance_on_rollouts_that_applied_their_tickets(folder):
    observed = [record for record in lines(folder / "final/split-00/run-log.jsonl") if record["type"] == "observe"]
    assert {record["gate"]["result"] for record in observed if record["gate"]} >= {"scale", "harness", "held"}
    assert all(record["applied"]["mismatches"] == [] for record in observed)
    assert len({record["applied"]["params"]["room_size"] for record in observed}) > 1


def test_logs_hold_failures_frames_and_segments_on_actions(folder):
    split = folder / "final/split-00"
    filmed = lines(split / "frames.jsonl")
    assert {record["success"] for record in filmed} == {True, False}
    assert filmed[0]["messages"][2]["content"][0]["image_url"]["url"].startswith("data:image/png;base64,iVBOR")
    for record in filmed + lines(split / "trajectories.jsonl"):
        ends = [segment[end] for segment in record["segments"] for end in ("start", "end")]
        assert ends == sorted(ends)
        assert {record["messages"][at]["role"] for at in ends} == {"assistant"}


def test_a_resume_redoes_only_the_lost_run_and_loads_the_dashboard(folder, server):
    results = folder / "final/results.csv"
    before = results.read_text()
    (folder / "final/split-01/runs/aes+hdc-0.json").unlink()
    output = study(folder, "--workers", "1", "--server", server)
    assert output.count("on held-out levels") == 1
    assert results.read_text() == before
    analysis = api(server, "GET", f"/experiments/{output.split('/')[-1].strip()}")
    assert [file["rows"] for file in analysis["files"]] == [len(table(results))]
