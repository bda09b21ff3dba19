"""The E step for rows with scattered blanks, without the engine.

A gap is a connected set of one row's blanks in the moral graph. Given the rest of the row, gaps are
independent, so each small one is worked out by enumerating every way of filling it.
"""

import math
from collections.abc import Sequence
from functools import cached_property

import numpy as np

from bnwidgets.learning.counting import family_numbers
from bnwidgets.model.arrays import Codes, Floats, Ints
from bnwidgets.model.dag import Dag
from bnwidgets.model.limits import limits

_SECONDS_A_TERM = 3e-8
"""On the scale of `Cost.seconds`, with a share of the time that it takes to list the terms."""
_BYTES_A_TERM = 64


class Gaps:
    """The gaps of the `rows` that take under `seconds` to fill, as many as fit in memory.

    A term is one CPT cell of one filling.
    """

    def __init__(self, dag: Dag, codes: Codes, repeats: Floats, seconds: float) -> None:
        room = limits.memory // _BYTES_A_TERM
        cheap = _cheap_rows(dag, codes[:, : room // max(1, len(dag))], seconds, room)
        self.rows = np.isin(np.arange(codes.shape[1]), cheap)
        blanks = _Blanks(dag, codes[:, self.rows])
        self._n_fillings = blanks.n_fillings.round().astype(np.intp)
        self._starts = self._n_fillings.cumsum() - self._n_fillings
        self._repeats = repeats[self.rows][blanks.row_of_gap]
        self._terms = {node: self._terms_of(blanks, node) for node in blanks.touched}

    def _terms_of(self, blanks: "_Blanks", node: int) -> tuple[Ints, Ints]:
        """For each term in a node's table, its filling and its cell."""
        rows, gaps = blanks.touched[node]
        lengths = self._n_fillings[gaps]
        within = np.arange(lengths.sum()) - (lengths.cumsum() - lengths).repeat(lengths)
        cells = np.zeros(len(within), np.intp)
        for member in family_numbers(blanks.dag, node):
            size, states = blanks.dag.sizes[member], blanks.codes[member, rows].repeat(lengths)
            strides = blanks.strides[blanks.numbers[member, rows]].repeat(lengths)
            cells = cells * size + np.where(states < 0, within // strides % size, states)
        return self._starts[gaps].repeat(lengths) + within, cells

    def expected(self, tables: Sequence[Floats]) -> tuple[dict[int, Floats], float]:
        """By node, the expected counts in families with a blank; and the gaps' log-likelihood."""
        if not self._terms:
            return {}, 0.0
        logs = np.zeros(self._n_fillings.sum())
        with np.errstate(divide="ignore"):
            for node, (fillings, cells) in self._terms.items():
                logs[fillings] += np.log(tables[node]).take(cells)
            peaks = np.nan_to_num(np.maximum.reduceat(logs, self._starts), neginf=0)
            shares = np.exp(logs - peaks.repeat(self._n_fillings))
            totals = np.add.reduceat(shares, self._starts)
            score = (self._repeats * (peaks + np.log(totals))).sum()
        shares *= (self._repeats / np.maximum(totals, 1)).repeat(self._n_fillings)
        counts = {
            node: np.bincount(cells, shares[fillings], tables[node].size)
            .astype(np.float64, copy=False)
            .reshape(tables[node].shape)
            for node, (fillings, cells) in self._terms.items()
        }
        return counts, float(score)


class _Blanks:
    """The blanks among some codes, numbered and grouped into gaps."""

    def __init__(self, dag: Dag, codes: Codes) -> None:
        self.dag, self.codes = dag, codes
        nodes, rows = np.nonzero(codes < 0)
        self.numbers = np.full(codes.shape, -1, np.int32)
        self.numbers[nodes, rows] = np.arange(len(nodes))
        anchors, links = {}, [np.empty((2, 0), np.intp)]
        for node in range(len(dag)):
            family = self.numbers[list(family_numbers(dag, node))]
            anchor = family.max(axis=0)
            if (at := np.flatnonzero(anchor >= 0)).size:
                anchors[node] = at, anchor[at]
                members, among = np.nonzero((family >= 0) & (family < anchor))
                links.append(np.array([family[members, among], anchor[among]]))
        first, gap = np.unique(_components(len(nodes), np.hstack(links)), return_inverse=True)
        self.touched = {node: (at, gap[anchor]) for node, (at, anchor) in anchors.items()}
        """By node, the rows with a blank in its family, and the gap that holds it."""
        self.row_of_gap = rows[first]
        log_sizes = np.log(dag.sizes)[nodes]
        most = math.log(limits.memory)
        self.n_fillings = np.exp(np.bincount(gap, log_sizes).clip(max=most))
        self._gap, self._sizes = gap, np.array(dag.sizes, np.intp)[nodes]

    @cached_property
    def strides(self) -> Ints:
        """A filling's number has one digit for each blank of its gap. These are their values."""
        strides, so_far = np.ones_like(self._sizes), np.ones(len(self.row_of_gap), np.intp)
        waiting = np.flatnonzero(self._sizes > 1)
        while waiting.size:
            gaps, at = np.unique(self._gap[waiting], return_index=True)
            strides[waiting[at]] = so_far[gaps]
            so_far[gaps] *= self._sizes[waiting[at]]
            waiting = np.delete(waiting, at)
        return strides


def _components(n_items: int, links: Ints) -> Ints:
    """Connected components: for each item, the least item that a chain of links joins it to."""
    roots = np.arange(n_items)
    while ((ends := roots[links])[0] != ends[1]).any():
        np.minimum.at(roots, ends.max(axis=0), ends.min(axis=0))
        while ((above := roots[roots]) != roots).any():
            roots = above
    return roots


def _cheap_rows(dag: Dag, codes: Codes, seconds: float, room: int) -> Ints:
    blanks, terms = _Blanks(dag, codes), np.zeros(codes.shape[1])
    for rows, gaps in blanks.touched.values():
        terms[rows] += blanks.n_fillings[gaps]
    order = np.argsort(terms, kind="stable")
    return order[(terms[order] * _SECONDS_A_TERM <= seconds) & (terms[order].cumsum() <= room)]
