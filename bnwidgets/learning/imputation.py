"""Blanks filled with seeded draws, so that the search for arcs can count whole rows."""

from collections.abc import Callable, Sequence

import numpy as np

from bnwidgets.inference.sampling import cumulative, draw
from bnwidgets.learning.counting import node_counts
from bnwidgets.learning.prediction import from_blanket
from bnwidgets.model.arrays import Codes, Floats
from bnwidgets.model.dag import Dag

_MOST_COPIES, _MOST_CELLS = 200_000, 2**25


def unpacked(codes: Codes, weights: Floats) -> tuple[Codes, Floats]:
    """The rows that count. A heavy one with blanks is split, to get several guesses."""
    blank = codes.min(axis=0) < 0
    most = min(_MOST_COPIES, _MOST_CELLS // len(codes))
    share = min(1, most / max(weights[blank].sum(), 1))
    copies = np.where(blank, np.ceil(weights * share), weights > 0).astype(np.intp)
    return codes.repeat(copies, axis=1), (weights / np.maximum(copies, 1)).repeat(copies)


class Imputation:
    """The rows with every blank imputed: at first from its column, then by Gibbs sampling."""

    def __init__(self, codes: Codes, weights: Floats | None) -> None:
        order = np.lexsort(codes)  # So that the draws do not depend on the order of the rows.
        self.codes = codes.take(order, axis=1)
        self.weights = None if weights is None else weights[order]
        self._random = np.random.default_rng(0)
        self._blanks = [np.flatnonzero(column < 0) for column in self.codes]
        for column, rows in zip(self.codes, self._blanks, strict=True):
            counts = np.bincount(column + np.intp(1), self.weights, 2)[1:]
            counts = counts + (len(rows) == len(column))
            column[rows] = self._random.choice(len(counts), len(rows), p=counts / counts.sum())

    def counts(self, dag: Dag) -> list[Floats]:
        return [node_counts(dag, node, self.codes, self.weights) for node in range(len(dag))]

    def sweep(self, dag: Dag, tables: Sequence[Floats], tick: Callable[[], object] = bool) -> None:
        """Draw each blank again, given the rest of its row."""
        for node, rows in enumerate(self._blanks):
            if len(rows):
                chances = cumulative(from_blanket(dag, tables, node, self.codes, rows))
                self.codes[node, rows] = draw(chances, np.arange(len(rows)), self._random)
                tick()
