"""The probabilities of several noisy gates at once, as sums of logarithms over their causes."""

import numpy as np

from bnwidgets.model.arrays import Codes, Floats
from bnwidgets.model.dag import Scope
from bnwidgets.model.gates.gate import Gate
from bnwidgets.model.model import Model


class GateLogs:
    """A gate is in a state if no effect is stronger than that, and not all of them are weaker.

    Each of those is a product with a term for each cause and for the leak.
    """

    def __init__(self, model: Model, nodes: Scope) -> None:
        terms, firsts, start = list[tuple[int, int, int, int]](), [], 0
        for node in nodes:
            gate, width = model.gates[node], model.dag.sizes[node]
            firsts.append(len(terms))
            # The leak has one row, whatever the state of the node that stands in as its cause.
            for cause, rows in zip((*model.dag.parents[node], node), gate.spans, strict=True):
                terms.append((node, cause, width * (cause != node), start + width * rows.start))
            start += gate.size
        self._gates, self._causes, self._strides, self._starts = np.array(terms).T
        self._firsts = np.array(firsts)
        self._logs = np.concatenate([_term_logs(model.gates[node]) for node in nodes])

    @np.errstate(divide="ignore")
    def varying(self, node: int, size: int, codes: Codes) -> Floats:
        """The log of the product of all the gates, by chain of `codes` and state of one node."""
        cells = codes[self._causes] * self._strides[:, None] + codes[self._gates]
        cells += self._starts[:, None]
        steps = self._strides * (self._causes == node) + (self._gates == node)
        cells = cells[..., None] + steps[:, None, None] * (np.arange(size) - codes[node][:, None])
        sums = np.add.reduceat(self._logs.take(cells, axis=0), self._firsts)
        logs: Floats = (sums[..., 0] + np.log(-np.expm1(sums[..., 1]))).sum(axis=0)
        return logs


@np.errstate(divide="ignore")
def _term_logs(gate: Gate) -> Floats:
    """For each cell: log P(this state or weaker), and log P(weaker | this state or weaker)."""
    weakest_first = list(gate.order[::-1])
    at_most = gate.rows[:, weakest_first].cumsum(axis=1)[:, np.argsort(weakest_first)]
    shares = np.divide(gate.rows, at_most, out=np.zeros(at_most.shape), where=at_most > 0)
    return np.column_stack([np.log(at_most).ravel(), np.log1p(-shares).ravel()])
