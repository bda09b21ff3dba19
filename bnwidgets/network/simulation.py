"""The result of `net.simulate`."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
import pandas as pd

from bnwidgets.inference.simulation import METHODS, Simulated
from bnwidgets.model.arrays import Floats
from bnwidgets.model.names import counted, state_text, unused_name
from bnwidgets.network import labelled
from bnwidgets.network.approximation import error_text

_LEAST_LOG = -600


@dataclass(frozen=True, eq=False, repr=False)
class Simulation:
    """Samples, and the estimate that they give. It displays how that closes in on the answer."""

    title: str
    """The probability that is estimated, as a formula."""
    _run: Simulated

    @cached_property
    def samples(self) -> pd.DataFrame:
        """A row for each sample. The last column is its `weight`, which is 0 if it was rejected.

        Weights that are all too small for a float are divided by the largest.
        """
        model, logs = self._run.model, self._run.samples.log_weights
        frame = labelled.cases(model.dag, self._run.samples.codes.copy())
        scale = logs.max() if logs.max() < _LEAST_LOG else 0
        frame[unused_name("weight", model.nodes)] = np.exp(logs - scale)
        return frame

    @property
    def estimate(self) -> pd.Series:
        """Each state's share of the weight."""
        return self._by_state(self._run.values)

    @property
    def error(self) -> pd.Series:
        """By state, how far the further end of a 95% interval is; NaN if Gibbs has a problem."""
        return self._by_state(self._run.errors * (np.nan if self._run.problem else 1)).rename(
            "error"
        )

    @property
    def effective_size(self) -> float:
        """About how many independent samples of equal weight would be as good."""
        return self._run.effective_size

    @property
    def trapped(self) -> bool:
        """Whether zeros keep Gibbs sampling from some possible cases, however long it runs."""
        return self._run.trapped

    @property
    def converged(self) -> bool:
        """Whether `error` can be trusted: 100 samples count, and any chains are free and mixed."""
        return self._run.converged

    @property
    def summary(self) -> str:
        """How good the estimate is, in words."""
        run = self._run
        if run.problem:
            return run.problem
        doubt = "" if run.converged else " So few samples count that it may be larger still."
        return (
            f"By {METHODS[run.method]}. Samples: {worth_text(run)}. Largest 95% error "
            f"{error_text(run.errors.max())} points.{doubt}"
        )

    def _by_state(self, values: Floats) -> pd.Series:
        return labelled.joint(self._run.model.dag, [self._run.target], values.copy())

    def __repr__(self) -> str:
        return f"{self.title}\n{self.summary}\n{self.estimate.round(4).to_string(header=False)}"

    def _repr_html_(self) -> str:
        from bnwidgets.drawing.convergence import convergence_chart
        from bnwidgets.drawing.html import render

        run, table = self._run, self.estimate.to_frame("Estimate")
        if run.exact is not None:
            table["Exact"] = run.exact
        label = state_text(run.model.nodes[run.target], table.index[0])
        chart = convergence_chart([run], 0, label)
        return render("simulation", simulation=self, table=table, label=label, chart=chart)


def worth_text(run: Simulated) -> str:
    """How many of the samples count."""
    if run.method == "rejection":
        return f"{run.effective_size:,.0f} of {run.n:,} kept"
    if run.problem:
        return f"{run.n:,} in {counted(run.chains, 'chain')}"
    return f"{run.n:,}, worth {int(run.effective_size + 1e-6):,}"
