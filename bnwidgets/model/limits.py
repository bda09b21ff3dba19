"""Sizes past which work is refused before anything is allocated."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from decimal import Decimal
from numbers import Integral, Real

from bnwidgets.model.errors import NetworkError, TooLargeError

MAX_AXES = 60
"""NumPy arrays hold 64 axes; a few are kept for batches and edits."""


@dataclass(slots=True)
class Limits:
    """The limits in force, as `bn.limits`. Set an attribute to change one.

    >>> bn.limits.memory == 2**30
    True
    """

    memory: int = 2**30
    """Bytes of working memory for one inference, or for reading or learning from one table."""
    table_cells: int = 2**24
    """Cells in one CPT."""
    file_bytes: int = 256 * 10**6
    """Bytes in a model file, after decompression."""

    def __setattr__(self, name: str, value: object) -> None:
        if not isinstance(value, Real) or not 0 < float(value) < math.inf:
            raise NetworkError(f"bn.limits.{name} must be a positive number, not {value!r}.")
        object.__setattr__(self, name, int(float(value)))


limits = Limits()


def whole_number(what: str, value: object, least: int) -> int:
    """A count that the user gave, checked."""
    if not isinstance(value, Integral) or int(value) < least:
        raise NetworkError(f"{what} must be a whole number, {least} or more, not {value!r}.")
    return int(value)


def count_text(count: int) -> str:
    """A count of any size for a message: 1,024 or 1.27e+30."""
    return f"{count:,}" if count < 10**15 else f"{Decimal(count):.2e}"


def bytes_text(size: int) -> str:
    """A number of bytes for a message, such as 1.5 GiB."""
    for power, unit in enumerate(("bytes", "KiB", "MiB", "GiB", "TiB")):
        if size < 1000 * 1024**power:
            return f"{size / 1024**power:.3g} {unit}"
    return f"{count_text(size // 1024**4)} TiB"


def check_table_size(name: str, shape: Sequence[int]) -> None:
    """Refuse a CPT of this shape, `(*parents, states)`, if it is past the limit."""
    cells = math.prod(map(int, shape))
    if cells > limits.table_cells:
        raise TooLargeError(
            f"The table of {name!r}, with {len(shape) - 1} parents, would have "
            f"{count_text(cells)} cells; the limit is {limits.table_cells:,}. "
            "Give it fewer parents or states, or raise bn.limits.table_cells."
        )
    if len(shape) > MAX_AXES:
        raise TooLargeError(
            f"{name!r} would have {len(shape) - 1} parents; a table holds at most {MAX_AXES - 1}."
        )
