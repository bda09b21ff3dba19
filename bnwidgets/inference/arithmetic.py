"""Two ways to add and multiply: fast plain floats, and logarithms, which never underflow."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from bnwidgets.model.arrays import Floats

_LOG_SMALLEST = -700.0
"""Above this, the exponential is a float with all its digits."""
_CHUNK_TERMS = 2**16
ONE_THREAD_TERMS, _ONE_THREAD_DOT = 2**18, 10_000
"""The largest matrix product, and dot product, that OpenBLAS leaves to one thread."""


@dataclass(frozen=True, slots=True)
class Arithmetic:
    encode: Callable[[Floats], Floats]
    """From plain numbers to those that the other operations work on."""
    one: float
    add: np.ufunc
    multiply: np.ufunc
    matmul: Callable[..., Floats]
    """The product of two stacks of matrices, in the third array if there is one."""


def _matmul(left: Floats, right: Floats, out: Floats | None = None) -> Floats:
    (_, rows, inner), columns = left.shape, right.shape[2]
    if inner == 1:
        return np.multiply(left, right, out=out)
    if rows * inner * columns <= _ONE_THREAD_DOT:
        return np.matmul(left, right, out=out)
    return _tiled(left, right, np.empty((len(left), rows, columns)) if out is None else out)


def _tiled(left: Floats, right: Floats, out: Floats) -> Floats:
    """Multiply in pieces too small for BLAS to share among threads.

    Its threads gain little here, and on a busy machine wait for each other a hundred times longer.
    """
    (_, rows, inner), columns = left.shape, right.shape[2]
    longest = max(rows, inner, columns)
    first, second = slice(longest // 2), slice(longest // 2, None)
    if rows * inner * columns <= (_ONE_THREAD_DOT if rows == columns == 1 else ONE_THREAD_TERMS):
        np.matmul(left, right, out=out)
    elif longest == rows:
        _tiled(left[:, first], right, out[:, first])
        _tiled(left[:, second], right, out[:, second])
    elif longest == columns:
        _tiled(left, right[..., first], out[..., first])
        _tiled(left, right[..., second], out[..., second])
    else:
        _tiled(left[..., first], right[:, first], out)
        out += _tiled(left[..., second], right[:, second], np.empty(out.shape))
    return out


def _log_matmul(left: Floats, right: Floats, out: Floats | None = None) -> Floats:
    if left.shape[2] == 1:
        return np.add(left, right, out=out)
    rows, row_peaks, row_floor = _scaled(left, axis=2)
    columns, column_peaks, column_floor = _scaled(right, axis=1)
    if row_floor + column_floor < _LOG_SMALLEST:
        del rows, columns
        return _by_terms(left, right, np.logaddexp)
    product = _matmul(rows, columns, out)
    np.log(product, out=product)
    product += row_peaks
    product += column_peaks
    return product


def _scaled(logs: Floats, axis: int) -> tuple[Floats, Floats, float]:
    """Plain numbers that peak at 1 along `axis`, the peaks, and the log of the least above 0."""
    peaks = logs.max(axis=axis, keepdims=True)
    peaks[peaks == -np.inf] = 0
    shifted = logs - peaks
    if (floor := shifted.min()) == -np.inf:
        floor = shifted.min(where=shifted > -np.inf, initial=0)
    return np.exp(shifted, out=shifted), peaks, float(floor)


def max_product(left: Floats, right: Floats) -> Floats:
    """A matrix product in logarithms that keeps the largest term in place of each sum."""
    return _by_terms(left, right, np.maximum)


def _by_terms(left: Floats, right: Floats, add: np.ufunc) -> Floats:
    """A matrix product in logarithms, term by term, for numbers too far apart to share a scale."""
    total = np.full((*left.shape[:2], right.shape[2]), -np.inf)
    chunk = max(1, _CHUNK_TERMS // total.size)
    for start in range(0, left.shape[2], chunk):
        part = slice(start, start + chunk)
        terms = left[:, :, part, None] + right[:, None, part, :]
        add(total, add.reduce(terms, axis=2), out=total)
    return total


PLAIN = Arithmetic(np.asarray, 1.0, np.add, np.multiply, _matmul)
LOGS = Arithmetic(np.log, 0.0, np.logaddexp, np.add, _log_matmul)
