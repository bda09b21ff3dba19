"""Drawing cases, and estimating from them."""

from __future__ import annotations

import numpy as np
import pandas as pd

from bnwidgets.decisions.ordinary import chance_nodes_only
from bnwidgets.inference.sampling import generator, posterior_sample
from bnwidgets.inference.simulation import Method, simulated
from bnwidgets.learning.baum_welch import seen_counts
from bnwidgets.learning.sequences import SAMPLED_COLUMN
from bnwidgets.model.arguments import EvidenceLike, InterventionsLike, Name, Seed
from bnwidgets.model.errors import NetworkError, warn
from bnwidgets.model.evidence import canonical
from bnwidgets.model.kinds import require_states
from bnwidgets.model.limits import whole_number
from bnwidgets.model.model import Model
from bnwidgets.model.names import unused_name
from bnwidgets.model.titles import title
from bnwidgets.network import approximation, labelled, placeholders
from bnwidgets.network.approximation import ApproximateMarginals
from bnwidgets.network.placeholders import sample_remark, time_remark, warn_of
from bnwidgets.network.simulation import Simulation
from bnwidgets.temporal.sampling import sequences
from bnwidgets.temporal.tables import shared_tables


class Sampling(Model):
    def sample(
        self,
        n: int,
        seed: Seed = None,
        *,
        given: EvidenceLike = None,
        do: InterventionsLike = None,
        steps: int | None = None,
    ) -> pd.DataFrame:
        """`n` rows drawn from the joint distribution, with one categorical column per node.

        With `given`, they are exact draws from the posterior, however rare the evidence.
        With `steps`, they are `n` sequences of so many rows, with the columns Sequence and Step.

        The same `seed` gives the same rows.

        >>> bn.examples.asia().sample(100, seed=1).shape
        (100, 8)
        """
        n = whole_number("The number of rows", n, least=0)
        model, findings = chance_nodes_only(self, given, do)
        if steps is not None or self.dag.is_temporal:
            if findings:
                raise NetworkError(
                    "Sequences are drawn without evidence. To give some, sample from "
                    "net.unrolled(steps), which has a node for each step."
                )
            return _sequences(model, n, steps, generator(seed))
        drawn = posterior_sample(model, findings, n, generator(seed))
        warn_of(sample_remark(model, drawn))
        return labelled.cases(model.dag, drawn)

    def simulate(
        self,
        target: Name,
        given: EvidenceLike = None,
        method: Method = "weighting",
        n: int = 1000,
        seed: Seed = None,
        *,
        do: InterventionsLike = None,
    ) -> Simulation:
        """Estimate P(`target` | `given`) from `n` samples, by "weighting", "rejection" or "gibbs".

        Rejected samples count towards `n`. A Gibbs run that is trapped or has not mixed warns.

        >>> run = bn.examples.sprinkler().simulate("Rain", {"Sprinkler": "yes"}, n=50_000, seed=0)
        >>> run.estimate.round(1).to_dict(), run.converged
        ({'yes': 0.3, 'no': 0.7}, True)
        """
        require_states(self[target])
        model, findings = chance_nodes_only(self, given, do)
        node = model.dag.find(target)
        n = whole_number("The number of samples", n, least=1)
        run = simulated(model, findings, node, method, n, generator(seed))
        placeholders.warn_of(placeholders.answer_remark(model, [node], findings))
        if run.problem:
            warn(run.problem)
        asked = title([model.nodes[node]], canonical(self, given), canonical(self, do))
        return Simulation(asked, run)

    def approximate_marginals(
        self,
        given: EvidenceLike = None,
        do: InterventionsLike = None,
        n: int = 100_000,
        seed: Seed = None,
    ) -> ApproximateMarginals:
        """Estimate `marginals` by likelihood weighting with `n` samples, on a network of any size.

        >>> rough = bn.examples.sprinkler().approximate_marginals({"Sprinkler": "yes"}, seed=1)
        >>> rain = rough["Rain", "yes"]
        >>> print(f"{rain.estimate:.2f} ± {rain.error:.3f}")
        0.30 ± 0.003
        """
        model, findings = chance_nodes_only(self, given, do)
        found = approximation.weighted(model, given, n, seed)
        placeholders.warn_of_marginals(model, findings)
        columns = {"estimate": found.values, "low": found.low, "high": found.high}
        index = labelled.marginals(model.dag, found.values).index
        table = pd.DataFrame(columns | {"error": found.errors}, index)
        return ApproximateMarginals(
            table, found.n, found.effective_size, found.largest_error, approximation.summary(found)
        )


def _sequences(
    model: Model, n: int, steps: int | None, random: np.random.Generator
) -> pd.DataFrame:
    """A row for each step of `n` sequences, numbered in two columns before the nodes' own."""
    if steps is None:
        raise NetworkError("This network runs over time, so say how many `steps` to draw.")
    steps = whole_number("The number of steps", steps, least=1)
    drawn = sequences(model, n, steps, random)
    numbers, times = np.divmod(np.arange(n * steps), steps)
    uses = [
        (table, rows * seen_counts(table, drawn, times).sum(axis=-1))
        for table in shared_tables(model)
        if (rows := table.member.unfilled) is not None
    ]
    warn_of(time_remark(uses, "This sample"))
    frame = labelled.cases(model.dag, drawn)
    frame.insert(0, unused_name("Step", model.nodes), times)
    frame.insert(0, unused_name(SAMPLED_COLUMN, model.nodes), numbers)
    return frame
