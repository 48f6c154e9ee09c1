"""Runs an EnvCurator curriculum inside an RL trainer. Adapters are submodules, imported only when asked for."""

from .aids import AidFunction, AidRenderer
from .curriculum import Curriculum, Shares
from .gate import GateCheck
from .levels import Stage
from .schedule import Observation
from .ticket import OUTCOMES, Outcome, Ticket
from .validation import AIDS, CurriculumError

__all__ = [
    "AIDS",
    "OUTCOMES",
    "AidFunction",
    "AidRenderer",
    "Curriculum",
    "CurriculumError",
    "GateCheck",
    "Observation",
    "Outcome",
    "Shares",
    "Stage",
    "Ticket",
]
