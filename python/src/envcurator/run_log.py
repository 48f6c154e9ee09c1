"""Writes the records of lib/contracts/run-log.ts."""

import atexit
import json
import logging
import os
import secrets
import tempfile
from collections.abc import Mapping
from contextlib import suppress
from datetime import datetime, timezone
from pathlib import Path
from typing import Any

from .dashboard import Dashboard
from .log_file import LogFile
from .reporter import Reporter

logger = logging.getLogger("envcurator")

EXIT_WAIT_SECONDS = 2.0


def new_run(name: str | None) -> dict[str, Any]:
    run_id = f"{datetime.now(timezone.utc):%Y%m%d-%H%M%S}-{secrets.token_hex(5)}"
    return {"id": run_id, "name": name or run_id, "position": None}


def default_folder() -> Path:
    """Jobs often start in a read-only checkout, and must still leave a log."""
    here = Path("envcurator-runs")
    if not os.access(here if os.path.exists(here) else ".", os.W_OK):
        with suppress(OSError):
            spare = tempfile.gettempdir() / here
            logger.warning("Cannot write to ./%s, so the log goes to %s. Set ENVCURATOR_LOG_DIR.", here, spare)
            return spare
    return here


class Segment:
    """The records of one start or resume, appended to its run's log."""

    def __init__(self, run: str, path: Path, dashboard: Dashboard | None) -> None:
        self._run = run
        self._id = secrets.token_hex(8)
        self._seq = -1
        self._process = os.getpid()
        self._file = LogFile(path)
        self._reporter = Reporter(dashboard, path) if dashboard else None
        self._closed = False
        atexit.register(self.close)

    @property
    def position(self) -> dict[str, Any]:
        return {"segment": self._id, "seq": self._seq}

    def write(self, kind: str, fields: Mapping[str, Any]) -> None:
        self._seq += 1
        time = datetime.now(timezone.utc).isoformat(timespec="milliseconds").replace("+00:00", "Z")
        record = {"v": 1, "run": self._run, **self.position, "time": time, "type": kind, **fields}
        line = json.dumps(record, separators=(",", ":")).encode() + b"\n"
        if not self._file.append(line) and self._reporter:
            self._reporter.add_unwritten(line)

    def flush(self, timeout: float) -> bool:
        return self._reporter.flush(timeout) if self._reporter else True

    def close(self, timeout: float = EXIT_WAIT_SECONDS) -> None:
        # A forked child inherits the exit hook, but the segment stays its parent's.
        if self._closed or os.getpid() != self._process:
            return
        self._closed = True
        atexit.unregister(self.close)
        self.write("end", {})
        self._file.close()
        if self._reporter:
            self._reporter.close(timeout)
