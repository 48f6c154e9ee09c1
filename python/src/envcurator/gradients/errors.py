class GradientError(ValueError):
    """A gradient or a sketch file that would give wrong cosines. Nothing was recorded or written."""
