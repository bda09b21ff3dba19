"""The E step: the counts that rows with blanks are expected to have, under some tables."""

from collections.abc import Sequence

import numpy as np

from bnwidgets import inference
from bnwidgets.learning.counting import node_counts
from bnwidgets.learning.gaps import Gaps
from bnwidgets.learning.rows import as_weights, distinct_rows, region_of
from bnwidgets.model.arrays import Codes, Floats
from bnwidgets.model.model import Model


def log_likelihood(counts: Sequence[Floats], tables: Sequence[Floats]) -> float:
    """The sum of m[i,j,k] log θ[i,j,k]."""
    with np.errstate(divide="ignore"):
        pairs = zip(counts, tables, strict=True)
        return float(sum((m[m > 0] * np.log(table[m > 0])).sum() for m, table in pairs))


class Expectation:
    """The E step for some rows, on top of `known` counts."""

    def __init__(self, model: Model, known: Sequence[Floats], codes: Codes, repeats: Floats):
        self._gaps = gaps = Gaps(model.dag, codes, repeats)
        easy = codes.compress(gaps.rows, axis=1), repeats[gaps.rows]
        known = [counts + node_counts(model.dag, node, *easy) for node, counts in enumerate(known)]
        self._rest = _ByInference(
            model, known, codes.compress(~gaps.rows, axis=1), repeats[~gaps.rows]
        )

    @property
    def seconds(self) -> float:
        """Roughly how long a step waits for the engine; infinity if that is out of reach."""
        return self._rest.seconds

    def __call__(self, tables: Sequence[Floats]) -> tuple[list[Floats], float]:
        """Every node's expected counts, and the log-likelihood of the tables."""
        (counts, score), (in_gaps, of_gaps) = self._rest(tables), self._gaps.expected(tables)
        return [m + in_gaps.get(node, 0) for node, m in enumerate(counts)], score + of_gaps


class _ByInference:
    """The E step for any blanks. Families without one are counted once, not in every round."""

    def __init__(self, model: Model, known: Sequence[Floats], codes: Codes, repeats: Floats):
        self._region = region = region_of(model, codes)
        inner = set(region.inner)
        self._known = [
            counts if node in inner else counts + node_counts(model.dag, node, codes, repeats)
            for node, counts in enumerate(known)
        ]
        self._codes, which = distinct_rows(codes[region.inner + region.boundary])
        self._repeats = np.bincount(which, repeats).astype(np.float64)
        # The engine's likelihood includes the boundary's uniform tables, which the network lacks.
        self._log_boundary = repeats.sum() * sum(
            np.log(model.dag.sizes[node]) for node in region.boundary
        )

    @property
    def seconds(self) -> float:
        n_rows = len(self._repeats)
        return n_rows and n_rows * inference.counting_seconds(self._region.model)

    def __call__(self, tables: Sequence[Floats]) -> tuple[list[Floats], float]:
        inner, _, model = self._region
        model = model.replacing(
            member.replace(cpt=tables[node])
            for member, node in zip(model.members, inner, strict=False)
        )
        counts, total = list(self._known), log_likelihood(self._known, tables) + self._log_boundary
        for rows, weights in as_weights(self._codes, model.dag.sizes):
            more = inference.expected_counts(model, weights, self._repeats[rows])
            total += (more.log_probabilities * self._repeats[rows]).sum()
            for node, table in zip(inner, more.tables, strict=False):
                counts[node] = counts[node] + table
        return counts, float(total)
