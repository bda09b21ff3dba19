"""The BIC score of a family, for every parent that it could gain or lose."""

import math
from collections.abc import Sequence
from functools import lru_cache

import numpy as np

from bnwidgets.learning.counting import family_counts
from bnwidgets.model.arrays import Codes, Floats, Ints, cell_numbers
from bnwidgets.model.limits import limits

Nodes = frozenset[int]
SLIGHT = 1e-5
"""Scores this close are equal but for rounding."""
_CACHED_NUMBERS = 2**22
_MOST_AT_ONCE = 2**22


class Scores:
    """BIC(child | parents) = log-likelihood - ½ log(rows) · parameters, on rows without blanks.

    With L(S) the sum of m log m over the counts of the nodes S, the log-likelihood is
    L(parents and child) - L(parents). L is cached too, as many families share each.
    """

    def __init__(self, codes: Codes, sizes: Sequence[int], weights: Floats | None = None) -> None:
        self._codes, self._sizes, self._weights = codes, np.array(sizes), weights
        self._cases = codes.shape[1] if weights is None else weights.sum()
        self.price = math.log(self._cases) / 2
        narrow = sum(sizes) <= 32 * len(sizes) and 4 * sum(sizes) * codes.shape[1] <= limits.memory
        self._indicators = _Indicators(codes, self._sizes) if narrow and weights is None else None
        cached = lru_cache(_CACHED_NUMBERS // (len(sizes) + 64))
        self._sums, self._families = cached(self._sums_anew), cached(self._family_anew)

    def family(self, child: int, parents: Nodes) -> tuple[float, Floats]:
        """The family's score, and by node what it gains if that joins or leaves the parents.

        The gain is NaN for the child itself, and where the table would be too large.
        """
        return self._families(child, parents)

    def _family_anew(self, child: int, parents: Nodes) -> tuple[float, Floats]:
        (joint, joints), (margin, margins) = self._sums(parents | {child}), self._sums(parents)
        own, growth = list(parents), self._sizes.astype(np.float64)
        penalty = self.price * (growth[child] - 1) * growth[own].prod()
        growth[own], growth[child] = 1 / growth[own], np.nan
        score = joint - margin - penalty
        return float(score), joints - margins - penalty * growth - score

    def _sums_anew(self, nodes: Nodes) -> tuple[float, Floats]:
        """L(nodes), and by node L with that one added or, if it is among them, taken away."""
        order, n_rows = sorted(nodes), self._codes.shape[1]
        shape = self._sizes[order].tolist()
        columns = [self._codes[at] for at in order]
        cells = cell_numbers(columns, shape) if nodes else np.zeros(n_rows, np.int32)
        table = np.bincount(cells, self._weights, math.prod(shape))
        # With many more cells than rows, the penalty outweighs any fit.
        fits = table.size * self._sizes <= min(limits.table_cells, 64 * self._cases)
        sums = np.full(len(fits), np.nan)
        if self._indicators and table.size * self._sizes.sum() <= _MOST_AT_ONCE:
            sums[fits] = self._indicators.sums(cells, table)[fits]
        else:
            for x in np.flatnonzero(fits):
                both = [table.size, int(self._sizes[x])]
                counts = family_counts([cells, self._codes[x]], both, self._weights)
                sums[x] = _m_log_m(counts).sum()
        sums[order] = [_m_log_m(table.reshape(shape).sum(axis)).sum() for axis in range(len(order))]
        return float(_m_log_m(table).sum()), sums


class _Indicators:
    """Each row as a byte per state, 1 where the row has it, so one sum counts all nodes at once."""

    def __init__(self, codes: Codes, sizes: Ints) -> None:
        sizes = np.maximum(sizes - 1, 1)  # A node's last state is what its others leave.
        self._starts, self._width = np.cumsum(sizes) - sizes, int(sizes.sum())
        flags = np.zeros((-(-self._width // 8) * 8, codes.shape[1]), np.uint8)
        for column, start, size in zip(codes, self._starts, sizes, strict=True):
            flags[start : start + size] = column == np.arange(size, dtype=column.dtype)[:, None]
        self._totals = np.array([np.count_nonzero(row) for row in flags])
        self._words = np.ascontiguousarray(flags.T).view(np.uint64)

    def sums(self, cells: Codes, table: Ints) -> Floats:
        """By node x, the sum of m log m over the counts of `cells` against x."""
        # The commonest cell often holds most rows. It gets what the others leave of the totals.
        commonest = table.argmax()
        (rows,) = (cells != commonest).nonzero()
        keys = cells.take(rows).astype(np.min_scalar_type(table.size))
        lengths = table[(table > 0) & (np.arange(table.size) != commonest)]
        counts = self._counts(rows.take(keys.argsort(kind="stable")), lengths)
        counts = np.vstack([counts, self._totals - counts.sum(axis=0)])[:, : self._width]
        last = np.append(lengths, table[commonest])[:, None] - np.add.reduceat(
            counts, self._starts, 1
        )
        sums: Floats = np.add.reduceat(_m_log_m(counts).sum(axis=0), self._starts)
        sums += _m_log_m(last).sum(axis=0)
        return sums

    def _counts(self, rows: Ints, lengths: Ints) -> Ints:
        """The indicators summed over successive runs of rows, eight to a word."""
        starts = lengths.cumsum() - lengths
        # A byte holds at most 255, so longer runs are summed in pieces.
        cuts = np.sort(np.concatenate([starts[starts % 255 > 0], np.arange(0, len(rows), 255)]))
        pieces = np.add.reduceat(self._words.take(rows, axis=0, mode="clip"), cuts).view(np.uint8)
        return np.add.reduceat(pieces.astype(np.intp), cuts.searchsorted(starts))


def _m_log_m(counts: Floats | Ints) -> Floats:
    terms: Floats = np.maximum(counts, 1 if counts.dtype.kind == "i" else 1e-300, dtype=np.float64)
    terms *= np.log(terms)
    return terms
