"""Per-batch gradient sketches for conflict-aware selection. Needs torch and safetensors."""

from .collector import GradientCollector
from .errors import GradientError
from .sketch_file import merge

__all__ = ["GradientCollector", "GradientError", "merge"]
