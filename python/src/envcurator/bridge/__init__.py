"""Serves Python environments to EnvCurator over HTTP. Each library is imported only when it is asked for."""

from .episode import Episode, InvalidAction, Observation, Served, Step, Verdict
from .server import Bridge
from .sources import from_gymnasium, from_reasoning_gym, from_textarena

__all__ = [
    "Bridge",
    "Episode",
    "InvalidAction",
    "Observation",
    "Served",
    "Step",
    "Verdict",
    "from_gymnasium",
    "from_reasoning_gym",
    "from_textarena",
]
