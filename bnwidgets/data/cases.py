"""A table with every cell replaced by the number of its state."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from bnwidgets.data.remarks import Remark
from bnwidgets.model.arrays import Floats

Codes = NDArray[np.signedinteger[Any]]
MISSING = -1


@dataclass(frozen=True, eq=False)
class Cases:
    """The rows of a table, ready for counting."""

    codes: Codes
    """Shape (variables, rows): the position of each cell among its node's states, or -1."""
    remarks: tuple[Remark, ...]
    """What was done on the way, for the caller to warn about or show."""
    index: "pd.Index[Any]"
    """The rows' labels."""
    weights: Floats | None = None
    """How many cases each row stands for, if not one."""


def code_type(state_counts: Iterable[int]) -> np.dtype[Any]:
    """The narrowest signed integer that numbers the states of every variable."""
    return np.min_scalar_type(-max(state_counts, default=1) - 1)
