"""Estimates by sampling, for networks that are past the limit of exact inference."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from bnwidgets.inference.estimates import FEW, Estimates, likelihood_weighting
from bnwidgets.inference.sampling import generator
from bnwidgets.model.arguments import Seed
from bnwidgets.model.evidence import read_findings
from bnwidgets.model.limits import whole_number
from bnwidgets.model.model import Model
from bnwidgets.model.refusals import NO_STEP_JOINT, refuse


@dataclass(frozen=True, eq=False, repr=False)
class ApproximateMarginals:
    """Estimates by likelihood weighting, with their errors.

    `result[name]` gives one node's rows of `table`.

    >>> bn.examples.asia().approximate_marginals(n=1000).effective_size
    1000.0
    """

    table: pd.DataFrame
    """By (node, state): `estimate`, its 95% interval `low` to `high`, and `error`, the distance
    to the further end."""
    n: int
    """The number of samples."""
    effective_size: float
    """How many samples of equal weight would be as good."""
    largest_error: float
    """The largest `error` of any state."""
    summary: str
    """How good the estimates are, in words."""

    def __getitem__(self, key: str | tuple[str, str]) -> pd.DataFrame | pd.Series:
        """The rows of a node, or the row of a (node, state)."""
        return self.table.xs(key)

    def __repr__(self) -> str:
        return f"{self.summary}\n{self.table.round(4)}"


def weighted(model: Model, given: object, n: int, seed: Seed) -> Estimates:
    refuse(model.dag, over_time=NO_STEP_JOINT)
    findings = read_findings(model, given)
    n = whole_number("The number of samples", n, least=1)
    return likelihood_weighting(model, findings, n, generator(seed))


def error_text(error: float) -> str:
    """An error in percentage points, rounded up."""
    return f"±{np.ceil(1000 * error) / 10:.1f}"


def summary(found: Estimates) -> str:
    """The label that goes wherever the estimates do."""
    label = (
        f"Approximate, by likelihood weighting. Largest 95% error {error_text(found.largest_error)}"
        f" points; effective sample size {found.effective_size:,.0f} of {found.n:,}."
    )
    if found.effective_size < FEW:
        return f"{label} So few samples count that the errors may be larger still."
    return label
