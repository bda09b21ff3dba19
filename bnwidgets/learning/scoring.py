"""The score of a family, and what it gains by each parent that could come or go."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np

from bnwidgets.learning.crosstabs import Crosstabs
from bnwidgets.model.arrays import Bools, Codes, Floats, Ints, cell_numbers
from bnwidgets.model.limits import limits

Nodes = frozenset[int]
SLIGHT = 1e-5
"""Scores this close are equal but for rounding."""


@dataclass(frozen=True, eq=False)
class Space:
    """The graphs to choose from."""

    required: Sequence[Nodes]
    """By node, the parents that it must have."""
    allowed: Bools
    """Which arcs there may be, indexed by `[child, parent]`."""
    max_parents: int


class Family(NamedTuple):
    score: float
    gains: dict[int, float]
    """By node, the gain if it joins or leaves the parents. None that would join at a loss is
    listed, nor any change that the space rules out."""
    wishes: list[int]
    """The nodes whose gain is positive, best first."""


class Scores:
    """The log-likelihood of a family on rows without blanks, less three penalties.

    BIC charges ½ log(rows) for every parameter, which drops true parents from large tables and
    yet lets in chance arcs among many columns. Here a parameter pays half of that, and only if
    the data reach its cell; the arc pays the other half, and more where there are more nodes to
    choose from, as in the extended BIC. Every parameter also pays a little, or else a table with
    a row for each case would come free. Graphs with the same independences score the same.
    """

    def __init__(
        self, codes: Codes, sizes: Sequence[int], weights: Floats | None, space: Space
    ) -> None:
        self.space, self._sizes = space, np.array(sizes)
        self._codes, self._weights = codes, weights
        # A child is among its own others, so that without constraints all have the same.
        self._others = list(map(np.flatnonzero, space.allowed | np.eye(len(sizes), dtype=bool)))
        self._crosstabs = Crosstabs(codes, self._sizes, weights, self._others)
        cases = max(2, codes.shape[1] if weights is None else weights.sum())
        self._per_parameter = 2 / math.log(cases)
        self._per_reached = math.log(cases) / 4
        self.per_arc = self._per_reached + 1.5 * math.log(max(1, len(sizes) / 5))
        # Whole counts are looked up.
        self._terms: Callable[[Any], Floats] = self._terms_anew
        if weights is None:
            self._terms = self._terms_anew(np.arange(cases + 1, dtype=np.float64)).take
        self._families: dict[tuple[int, Nodes], Family] = {}

    def __len__(self) -> int:
        """How many families have been scored."""
        return len(self._families)

    def family(self, child: int, parents: Nodes) -> Family:
        if not (known := self._families.get((child, parents))):
            known = self._families[child, parents] = self._family_anew(child, parents)
        return known

    def _family_anew(self, child: int, parents: Nodes) -> Family:
        members = [*sorted(parents), child]
        shape = self._sizes[members].tolist()
        cells = cell_numbers([self._codes[at] for at in members], shape)
        table = np.bincount(cells, self._weights, math.prod(shape))
        price = self._per_parameter * (table.size - table.size // shape[-1])
        fit = self._fit(table.reshape(shape))
        gains = {}
        if len(parents) < self.space.max_parents:
            gains = self._joining(child, cells, table, fit, price)
        for axis, parent in enumerate(members[:-1]):
            gains.pop(parent, None)
            if parent not in self.space.required[child]:
                without = self._fit(table.reshape(shape).sum(axis))
                gains[parent] = without - fit + price - price / shape[axis] + self.per_arc
        # Rounded, so that the order of the columns breaks ties, not the last bits of a sum.
        wishes = sorted((x for x in gains if gains[x] > SLIGHT), key=lambda x: -round(gains[x], 4))
        return Family(fit - price - self.per_arc * len(parents), gains, wishes)

    def _joining(
        self, child: int, cells: Codes, table: Floats | Ints, fit: float, price: float
    ) -> dict[int, float]:
        """The nodes that would join the parents at a gain."""
        nodes = self._others[child]
        sizes = self._sizes[nodes]
        # No fit is above 0, so a node of more states than this cannot make up for its price.
        most = min(1 - (fit + self.per_arc) / max(price, SLIGHT), limits.table_cells / table.size)
        wanted = (sizes <= most) & (nodes != child)
        if not wanted.any():
            return {}
        # The cells that the data reach, in runs that share a row of the table.
        rows = table.nonzero()[0] // self._sizes[child]
        (starts,) = np.concatenate([[True], rows[1:] != rows[:-1]]).nonzero()

        def fits(counts: Floats | Ints) -> Floats:
            margins = np.add.reduceat(counts, starts)
            sums: Floats = self._terms(counts).sum(axis=0) - self._terms(margins).sum(axis=0)
            return sums

        gains = self._crosstabs.sums(child, cells, table, wanted, fits)
        gains -= price * sizes[wanted] + (fit - price + self.per_arc)
        good = gains > SLIGHT
        return dict(zip(nodes[wanted][good].tolist(), gains[good].tolist(), strict=True))

    def _fit(self, table: Floats | Ints) -> float:
        """The log-likelihood of the last axis, less the price of the reached parameters."""
        return float(self._terms(table).sum() - self._terms(table.sum(axis=-1)).sum())

    def _terms_anew(self, counts: Floats) -> Floats:
        """m log m for each count m, less the price of a cell that is reached."""
        logs = np.log(np.maximum(counts, 1e-300))
        terms: Floats = counts * logs - self._per_reached * np.minimum(counts, 1)
        return terms
