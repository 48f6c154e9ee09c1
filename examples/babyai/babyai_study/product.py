"""EnvCurator's command line and HTTP API."""

import json
import os
import subprocess
import urllib.error
import urllib.request
from pathlib import Path
from typing import Any

from .settings import Study, StudyError


def envcurator(study: Study, *arguments: str | Path) -> str:
    try:
        done = subprocess.run([*study.command, *arguments], capture_output=True, encoding="utf-8")
    except OSError as error:
        raise StudyError(f"Cannot run {study.command[0]}: {error.strerror}. Name it with --envcurator.") from None
    if done.returncode != 0:
        raise StudyError(f"envcurator {arguments[0]} failed: {done.stderr.strip()}")
    return done.stdout


def api(server: str, method: str, path: str, body: bytes | dict[str, Any] | None = None) -> Any:
    token = os.environ.get("ENVCURATOR_TOKEN")
    if not token:
        raise StudyError("Set ENVCURATOR_TOKEN to the token in the link that the server printed.")
    data = json.dumps(body).encode() if isinstance(body, dict) else body
    headers = {"Content-Type": "application/json" if isinstance(body, dict) else "application/octet-stream"}
    try:
        request = urllib.request.Request(f"{server.rstrip('/')}/api/v1{path}", data, headers, method=method)
        request.add_unredirected_header("Authorization", f"Bearer {token}")
        with urllib.request.urlopen(request, timeout=120) as response:
            return json.load(response)
    except urllib.error.HTTPError as error:
        raise StudyError(f"{server} answered {error.code}: {error.read(1000).decode(errors='replace')}") from None
    except (OSError, ValueError) as error:
        raise StudyError(f"Cannot use the server at {server}: {error}") from None
