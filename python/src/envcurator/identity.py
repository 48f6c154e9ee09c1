import hashlib
import json
import struct
from collections.abc import Mapping
from typing import Any


def _canonical(value: Any) -> str:
    if value is None or isinstance(value, bool | str):
        return json.dumps(value, ensure_ascii=False)
    if isinstance(value, int | float):
        # Numbers go by their bits, since JavaScript and Python spell the same number differently.
        return "#" + struct.pack(">d", value + 0.0).hex()
    if isinstance(value, list):
        return "[" + ",".join(map(_canonical, value)) + "]"
    keys = sorted(value, key=lambda key: key.encode("utf-16-be"))  # JavaScript's order
    return "{" + ",".join(f"{_canonical(key)}:{_canonical(value[key])}" for key in keys) + "}"


def curriculum_identity(file: Mapping[str, Any]) -> str:
    """SHA-256 of all that decides the tickets. Provenance, trainer ids, key order and number spelling do not."""
    deciding = {
        "version": file["version"],
        "seed": file["seed"],
        "harness": [sorted(aids) for aids in file["harness"]],
        "settings": {"patience": None, **file["settings"]},
        "environments": [[e["id"], e["weight"], sorted(e["aids"]), e["scales"]] for e in file["environments"]],
    }
    return hashlib.sha256(_canonical(deciding).encode()).hexdigest()
