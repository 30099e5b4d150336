"""The sizes and counts that the package accepts."""

from numbers import Integral

import psutil

MAX_WORDS = 100_000
MAX_SEGMENTS = 64
"""Segments in one form. The alignment holds a form in the bits of one machine word."""
MAX_SEGMENT_TYPES = 2_000


def require_memory(size: float, what: str) -> None:
    """Refuse, before it starts, a step that needs more bytes than are free."""
    free = psutil.virtual_memory().available
    if size > free:
        raise ValueError(
            f"{what} needs {size / 1e9:,.1f} GB of memory and {free / 1e9:,.1f} GB is free: "
            "use a sample of the words."
        )


def whole_number(name: str, value: object, least: int | None = 0) -> int:
    """Return a count or a seed as an int, refusing anything else and anything under ``least``."""
    if not isinstance(value, Integral) or (least is not None and int(value) < least):
        bound = "" if least is None else f" from {least}"
        raise ValueError(f"{name} must be a whole number{bound}, not {value!r}.")
    return int(value)
