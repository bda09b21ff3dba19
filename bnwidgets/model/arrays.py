"""Array types, states as arrays of numbers, and arrays that nobody can write to."""

import math
from collections.abc import Iterable, Sequence
from typing import Any, TypeVar

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float64]
Ints = NDArray[np.intp]
Bools = NDArray[np.bool_]
Codes = NDArray[np.signedinteger[Any]]
"""Positions among a node's states, with -1 for a missing value."""

_Scalar = TypeVar("_Scalar", bound=np.generic)


def code_type(state_counts: Iterable[int]) -> np.dtype[Any]:
    """The narrowest signed integer that numbers the states of every variable."""
    return np.min_scalar_type(-max(state_counts, default=1) - 1)


def cell_numbers(codes: Sequence[Codes], shape: Sequence[int]) -> Codes:
    """For each row of data, the cell that it selects in a flattened table of this shape."""
    cells: Codes = codes[0].astype(np.int32 if math.prod(shape) < 2**31 else np.int64)
    for column, size in zip(codes[1:], shape[1:], strict=True):
        cells *= size
        cells += column
    return cells


def frozen(array: NDArray[_Scalar]) -> NDArray[_Scalar]:
    """A C-ordered array over immutable bytes; one that is so already is returned as it is."""
    owner: Any = array
    while isinstance(owner, np.ndarray):
        owner = owner.base
    if isinstance(owner, bytes) and array.flags.c_contiguous and len(owner) == array.nbytes:
        return array
    return np.ndarray(array.shape, array.dtype, array.tobytes())
