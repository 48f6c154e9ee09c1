"""Where in its run's log each state was saved. Kept beside the log, so that equal runs have equal states."""

import hashlib
import json
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path
from typing import Any

from . import checkpoint
from .log_file import LogFile


def _digest(state: Mapping[str, Any]) -> str:
    return hashlib.sha256(json.dumps(state, sort_keys=True).encode()).hexdigest()


def note(folder: Path, state: Mapping[str, Any], run: Mapping[str, Any]) -> None:
    file = LogFile(folder / f"{run['id']}.saved")
    file.append(f"{_digest(state)} {json.dumps(run)}\n".encode())
    file.close()


def runs_that_saved(folder: Path, state: Mapping[str, Any]) -> list[dict[str, Any]]:
    """Each at the last point where it saved this state."""
    prefix = f"{_digest(state)} ".encode()
    runs = {}
    with suppress(OSError):
        for path in folder.glob("*.saved"):
            with suppress(OSError, ValueError), path.open("rb") as file:
                for line in file:
                    if line.startswith(prefix):
                        runs[path] = checkpoint.run_entry(json.loads(line.removeprefix(prefix)), "run")
    return list(runs.values())
