"""Files appear whole or not at all, so that an interrupted study resumes from whatever exists."""

import csv
import hashlib
import io
import json
import os
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from typing import Any


def write(path: Path, content: str | bytes) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    partial = path.with_name(f".{path.name}.{os.getpid()}")
    partial.write_bytes(content.encode() if isinstance(content, str) else content)
    partial.replace(path)


def write_json(path: Path, value: object) -> None:
    write(path, json.dumps(value, indent=2) + "\n")


def read_json(path: Path) -> Any:
    return json.loads(path.read_bytes())


def json_lines(records: Iterable[object]) -> str:
    return "".join(json.dumps(record, separators=(",", ":")) + "\n" for record in records)


def write_csv(path: Path, rows: Sequence[Mapping[str, object]]) -> None:
    text = io.StringIO()
    writer = csv.DictWriter(text, list(rows[0]), lineterminator="\n")
    writer.writeheader()
    writer.writerows(rows)
    write(path, text.getvalue())


def seed_of(*purpose: object) -> int:
    """Every random draw is named by its purpose, so test episodes are never training episodes."""
    return int.from_bytes(hashlib.sha256(repr(purpose).encode()).digest()[:6], "big")
