"""The E step: the counts that rows with blanks are expected to have, under some tables."""

import math
from collections.abc import Sequence

import numpy as np

from bnwidgets import inference
from bnwidgets.learning.counting import node_counts
from bnwidgets.learning.gaps import Gaps
from bnwidgets.learning.propagation import propagated, propagating_seconds
from bnwidgets.learning.rows import as_weights, distinct_rows, region_of
from bnwidgets.model.arrays import Codes, Floats
from bnwidgets.model.model import Model


def log_likelihood(counts: Sequence[Floats], tables: Sequence[Floats]) -> float:
    """The sum of m[i,j,k] log θ[i,j,k]."""
    with np.errstate(divide="ignore"):
        pairs = zip(counts, tables, strict=True)
        return float(sum((m[m > 0] * np.log(table[m > 0])).sum() for m, table in pairs))


class Expectation:
    """The E step for some rows, on top of `known` counts.

    It is `approximate` where an exact step would take more than `patience` seconds longer.
    """

    def __init__(
        self,
        model: Model,
        known: Sequence[Floats],
        codes: Codes,
        repeats: Floats,
        patience: float = math.inf,
    ) -> None:
        by_inference = inference.counting_seconds(region_of(model, codes).model)
        self._gaps = gaps = Gaps(model.dag, codes, repeats, by_inference)
        easy = codes.compress(gaps.rows, axis=1), repeats[gaps.rows]
        known = [counts + node_counts(model.dag, node, *easy) for node, counts in enumerate(known)]
        self._rest = _ByInference(
            model, known, codes.compress(~gaps.rows, axis=1), repeats[~gaps.rows], patience
        )
        self.approximate = self._rest.approximate

    def __call__(self, tables: Sequence[Floats]) -> tuple[list[Floats], float]:
        """Every node's expected counts, and the log-likelihood of the tables."""
        (counts, score), (in_gaps, of_gaps) = self._rest(tables), self._gaps.expected(tables)
        return [m + in_gaps.get(node, 0) for node, m in enumerate(counts)], score + of_gaps


class _ByInference:
    """The E step for any blanks. Families without one are counted once, not in every round."""

    def __init__(
        self, model: Model, known: Sequence[Floats], codes: Codes, repeats: Floats, patience: float
    ) -> None:
        self._region = region = region_of(model, codes)
        self._codes, which = distinct_rows(codes[region.inner + region.boundary])
        self._repeats = np.bincount(which, repeats).astype(np.float64)
        longer = inference.counting_seconds(region.model) - propagating_seconds(region.model)
        self.approximate = len(self._repeats) * longer > patience
        # The engine counts every row of the region. Propagation counts only families with a blank.
        by_engine = set() if self.approximate else set(region.inner)
        self._known = [
            counts if node in by_engine else counts + node_counts(model.dag, node, codes, repeats)
            for node, counts in enumerate(known)
        ]
        # The engine's likelihood includes the boundary's uniform tables, which the network lacks.
        uniform = [] if self.approximate else region.boundary
        self._log_boundary = repeats.sum() * sum(np.log(model.dag.sizes[node]) for node in uniform)

    def __call__(self, tables: Sequence[Floats]) -> tuple[list[Floats], float]:
        inner, _, model = self._region
        model = model.replacing(
            member.replace(cpt=tables[node])
            for member, node in zip(model.members, inner, strict=False)
        )
        step = propagated if self.approximate else _exact
        (more, score), counts = step(model, self._codes, self._repeats), list(self._known)
        for node, table in zip(inner, more, strict=False):
            counts[node] = counts[node] + table
        return counts, float(score + log_likelihood(self._known, tables) + self._log_boundary)


def _exact(model: Model, codes: Codes, repeats: Floats) -> tuple[list[Floats], float]:
    counts, score = [np.zeros(table.shape) for table in model.tables], 0.0
    for rows, weights in as_weights(codes, model.dag.sizes):
        more = inference.expected_counts(model, weights, repeats[rows])
        counts = list(map(np.add, counts, more.tables))
        score += (more.log_probabilities * repeats[rows]).sum()
    return counts, score
