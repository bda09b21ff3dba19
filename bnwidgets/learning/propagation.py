"""The E step by loopy belief propagation, for rows that exact inference cannot reach.

Each table passes messages to the blanks in its family. That is exact in a row whose blanks close no
loop. Drawing the blanks would not do: one at a time, they never cross a deterministic table.
"""

from collections.abc import Sequence

import numpy as np

from bnwidgets.inference.arithmetic import PLAIN
from bnwidgets.learning.counting import family_numbers
from bnwidgets.model.arrays import Codes, Floats, Ints
from bnwidgets.model.model import Model

_PASSES = 3
"""Up the network and down by turns."""
_BLOCK_CELLS = 2**24
_LEAST = 1e-100
_SECONDS_A_NODE, _SECONDS_A_CELL = 1e-6, 2e-9


def propagating_seconds(model: Model) -> float:
    """Roughly what `propagated` takes for a row, on the scale of `Cost.seconds`."""
    return sum(_SECONDS_A_NODE + _SECONDS_A_CELL * table.size for table in model.tables)


def propagated(model: Model, codes: Codes, repeats: Floats) -> tuple[list[Floats], float]:
    """The expected counts in families with a blank, and their log-likelihood by Bethe's formula."""
    dag, tables = model.dag, model.tables
    counts, score = [np.zeros(table.shape) for table in tables], 0.0
    in_messages = sum(sum(table.shape) for table in tables)
    step = max(1, _BLOCK_CELLS // (in_messages + 4 * max(t.size // max(t.shape) for t in tables)))
    for start in range(0, len(repeats), step):
        block, cases = codes[:, start : start + step], repeats[start : start + step]
        beliefs = [_Belief(size, column) for size, column in zip(dag.sizes, block, strict=True)]
        factors = [
            _Factor(tables[n], [beliefs[m] for m in family_numbers(dag, n)]) for n in dag.order
        ]
        for number in range(_PASSES):
            for factor in factors if number % 2 else reversed(factors):
                factor.send()
        for node, factor in zip(dag.order, factors, strict=True):
            expected, logs = factor.expected(cases)
            counts[node] += expected
            # A blank is in its own table and in each child's, but is to count once.
            score += logs - len(dag.children[node]) * beliefs[node].log_total(cases)
    return counts, float(score)


class _Belief:
    """A node's values, and the product of the messages to its blanks, in logarithms."""

    def __init__(self, size: int, codes: Codes) -> None:
        self.size, self.codes, self.blank = size, codes, codes < 0
        self.places = self.blank.cumsum() - 1
        self.logs = np.zeros((size, self.places[-1] + 1))

    def log_total(self, repeats: Floats) -> float:
        peaks = self.logs.max(axis=0)
        return float((peaks + np.log(np.exp(self.logs - peaks).sum(axis=0))) @ repeats[self.blank])


class _Edge:
    """Between a table and one member of its family, in some rows."""

    def __init__(self, belief: _Belief, rows: Ints) -> None:
        self._belief, self._codes = belief, belief.codes[rows]
        self.blanks = np.flatnonzero(self._codes < 0)
        self._places = belief.places[rows[self.blanks]]
        self._sent: Floats | float = 0.0

    def weights(self) -> tuple[Floats, Floats]:
        """What all else says of the member in each row, and the logs of the blanks' scales."""
        weights = (self._codes == np.arange(self._belief.size)[:, None]).astype(np.float64)
        others = self._belief.logs[:, self._places] - self._sent
        peaks = others.max(axis=0)
        weights[:, self.blanks] = np.exp(others - peaks)
        return weights, peaks

    def send(self, message: Floats) -> None:
        logs = np.log(message[:, self.blanks])
        self._belief.logs[:, self._places] += logs - self._sent
        self._sent = logs


class _Factor:
    """A table, in the rows with a blank in its family."""

    def __init__(self, table: Floats, family: Sequence[_Belief]) -> None:
        # The longest axis goes last, where a matrix product takes it off.
        self._axes = np.argsort(table.shape, kind="stable")
        self._table = np.maximum(table, _LEAST).transpose(self._axes).copy()
        self._rows = np.flatnonzero(np.any([member.blank for member in family], axis=0))
        self._edges = [_Edge(family[axis], self._rows) for axis in self._axes]

    def send(self) -> None:
        if not len(self._rows):
            return
        weights = [edge.weights()[0] for edge in self._edges]
        before, flat = _outer_products(weights), self._table.reshape(-1, len(weights[-1]))
        self._edges[-1].send(_product(flat.T, before[-1]))
        after = _product(flat, weights[-1])
        for axis in reversed(range(len(weights) - 1)):
            after = after.reshape(-1, *weights[axis].shape)
            self._edges[axis].send(np.einsum("ar,asr->sr", before[axis], after))
            after = np.einsum("asr,sr->ar", after, weights[axis])

    def expected(self, repeats: Floats) -> tuple[Floats, float]:
        """The counts, and the logarithm of the table's total under its messages."""
        repeats = repeats[self._rows]
        weights, peaks = zip(*[edge.weights() for edge in self._edges], strict=True)
        before, flat = _outer_products(weights)[-1], self._table.reshape(-1, len(weights[-1]))
        totals = (_product(flat.T, before) * weights[-1]).sum(axis=0)
        counts = flat * _product(before, (weights[-1] * (repeats / totals)).T)
        scales = sum(own @ repeats[e.blanks] for e, own in zip(self._edges, peaks, strict=True))
        in_order = counts.reshape(self._table.shape).transpose(self._axes.argsort())
        return in_order, np.log(totals) @ repeats + scales


def _product(left: Floats, right: Floats) -> Floats:
    product: Floats = PLAIN.matmul(left[None], right[None])[0]
    return product


def _outer_products(weights: Sequence[Floats]) -> list[Floats]:
    """For each axis, the weight of every combination of states along the axes before it."""
    products = [np.ones((1, n_rows := weights[0].shape[1]))]
    for own in weights[:-1]:
        products.append((products[-1][:, None] * own).reshape(len(products[-1]) * len(own), n_rows))
    return products
