"""The counts of a family's cells against every state of many other nodes, all at once."""

from collections.abc import Callable, Sequence
from functools import lru_cache

import numpy as np

from bnwidgets.model.arrays import Bools, Codes, Floats, Ints
from bnwidgets.model.limits import limits

_MOST_AT_ONCE = 2**22
_MOST_STATES = 32
"""Where nodes have more states than this on average, they are counted one at a time."""
_CACHED_BYTES = 2**26

Measure = Callable[[Floats | Ints], Floats]
"""Gives a number for each column of counts. There is a row for each cell that the data reach."""


class Crosstabs:
    """Rows without blanks, to be counted for each child against the nodes that are its `others`."""

    def __init__(
        self, codes: Codes, sizes: Ints, weights: Floats | None, others: Sequence[Ints]
    ) -> None:
        self._codes, self._sizes, self._weights, self._others = codes, sizes, weights, others
        self._totals = [np.bincount(own, None, n) for own, n in zip(codes, sizes, strict=True)]
        self._widths = [int(sizes[nodes].sum()) for nodes in others]
        usual_bytes = (np.mean(self._widths) - np.mean(list(map(len, others))) + 8) * codes.shape[1]
        # Children with the same others share their indicators.
        self._indicators = lru_cache(1 + int(_CACHED_BYTES / usual_bytes))(self._indicators_anew)

    def sums(
        self, child: int, cells: Codes, table: Floats | Ints, wanted: Bools, measure: Measure
    ) -> Floats:
        """For each of the child's others that is wanted, the measure summed over its states.

        `cells` has each row's cell of the flat `table`.
        """
        nodes, width, reached = self._others[child], self._widths[child], np.count_nonzero(table)
        small = width * reached <= _MOST_AT_ONCE and 4 * width * len(cells) <= limits.memory
        if small and self._weights is None and width <= _MOST_STATES * len(nodes):
            indicators = self._indicators(tuple(nodes.tolist()))
            return indicators.sums(cells, table.astype(np.intp), measure)[wanted]
        places, sums = (np.cumsum(table > 0) - 1).take(cells), []
        for node, size in zip(nodes[wanted], self._sizes[nodes[wanted]], strict=True):
            counts = np.bincount(places * size + self._codes[node], self._weights, reached * size)
            sums.append(measure(counts.reshape(-1, size)).sum())
        return np.array(sums)

    def _indicators_anew(self, nodes: tuple[int, ...]) -> "_Indicators":
        return _Indicators(self._codes[list(nodes)], [self._totals[node] for node in nodes])


class _Indicators:
    """Each row as a byte per state, 1 where the row has it, so one sum counts all nodes at once."""

    def __init__(self, codes: Codes, totals: Sequence[Ints]) -> None:
        totals = [own[: max(len(own) - 1, 1)] for own in totals]  # The last state is what is left.
        nodes, sizes = np.arange(len(codes)), np.array(list(map(len, totals)))
        owners, self._starts = nodes.repeat(sizes), sizes.cumsum() - sizes
        states = (np.arange(len(owners)) - self._starts[owners]).astype(codes.dtype)
        flags = np.zeros((codes.shape[1], -(-len(owners) // 8) * 8), bool)
        flags[:, : len(owners)] = (codes[owners] == states[:, None]).T
        self._words, self._totals = flags.view(np.uint64), np.concatenate(totals)
        self._owners = np.concatenate([owners, nodes])

    def sums(self, cells: Codes, table: Ints, measure: Measure) -> Floats:
        rows = cells.astype(np.min_scalar_type(table.size)).argsort(kind="stable")
        lengths = table[table > 0]
        starts = lengths.cumsum() - lengths
        # The commonest cell often holds most rows. All but one are skipped, and it gets what the
        # other cells leave of the totals.
        at = lengths.argmax()
        rows = np.concatenate([rows[: starts[at] + 1], rows[starts[at] + lengths[at] :]])
        starts[at + 1 :] -= lengths[at] - 1
        counts = self._counts(rows, starts)
        counts[at] += self._totals - counts.sum(axis=0)
        last = lengths[:, None] - np.add.reduceat(counts, self._starts, 1)
        fits = measure(np.concatenate([counts, last], axis=1))
        return np.bincount(self._owners, fits).astype(np.float64, copy=False)

    def _counts(self, rows: Ints, starts: Ints) -> Ints:
        """The indicators summed over successive runs of rows, eight to a word."""
        # A byte holds at most 255, so longer runs are summed in pieces.
        cuts = np.concatenate([starts[starts % 255 > 0], np.arange(0, len(rows), 255)])
        cuts.sort()
        pieces = np.add.reduceat(self._words.take(rows, axis=0, mode="clip"), cuts).view(np.uint8)
        counts = pieces[:, : len(self._totals)].astype(np.intp)
        return np.add.reduceat(counts, cuts.searchsorted(starts))
