"""Some nodes' probabilities under each of several scenarios."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np
import pandas as pd

from bnwidgets import inference
from bnwidgets.decisions.acting import following_policies
from bnwidgets.decisions.induction import Induction
from bnwidgets.model.arguments import EvidenceLike, Names
from bnwidgets.model.arrays import Floats
from bnwidgets.model.diagram import variables
from bnwidgets.model.document import Scenario, checked_scenarios
from bnwidgets.model.errors import (
    ImpossibleEvidenceError,
    NetworkError,
    PrematureEvidenceError,
    warn,
)
from bnwidgets.model.interventions import under
from bnwidgets.model.model import Model
from bnwidgets.model.names import target_names
from bnwidgets.model.refusals import ONE_STEP_EACH, refuse
from bnwidgets.network.placeholders import answer_remark, decision_remark


@dataclass(frozen=True)
class Outcome:
    """What a scenario makes of the targets, or else the `error` that leaves it no answer."""

    beliefs: Sequence[Floats] = ()
    remarks: Sequence[str] = ()
    """For each target, what it owes to placeholder rows."""
    utility: float | None = None
    """The expected utility, where the network has utilities."""
    utility_remark: str = ""
    error: NetworkError | None = None

    @property
    def impossible(self) -> bool:
        return isinstance(self.error, ImpossibleEvidenceError)


def outcome_of(model: Model, targets: Sequence[str], scenario: Scenario) -> Outcome:
    """Open decisions are taken at their best for this scenario."""
    nodes, utility, doubt = [model.dag.find(name) for name in targets], None, ""
    try:
        world, findings = under(model, scenario.evidence, scenario.interventions)
        if world.dag.has_choices:
            world = following_policies(world, solved := Induction(world, findings))
            if model.dag.utilities:
                utility, doubt = solved.expected_utility, decision_remark(solved)
        beliefs = [inference.joint(world, [node], findings) for node in nodes]
    except (ImpossibleEvidenceError, PrematureEvidenceError) as error:
        return Outcome(error=error.with_traceback(None))
    remarks = [answer_remark(world, [node], findings) for node in nodes]
    return Outcome(beliefs, remarks, utility, doubt)


class Comparing(Model):
    def by_scenario(
        self, targets: Names, scenarios: Mapping[str, Scenario | EvidenceLike]
    ) -> pd.DataFrame:
        """The targets' probabilities by (node, state), with a column for each scenario.

        A scenario is a `bn.Scenario`, or its evidence alone. One that is impossible gets NaN, and
        a warning says why.

        >>> cases = {"Wet": {"WetGrass": "yes"}, "Dry": {"WetGrass": "no"}}
        >>> bn.examples.sprinkler().by_scenario("Rain", cases).loc["Rain"].round(3)
        scenario    Wet    Dry
        state
        yes       0.708  0.119
        no        0.292  0.881
        """
        refuse(self.dag, over_time=ONE_STEP_EACH)
        if not (names := list(dict.fromkeys(variables(self, target_names(targets))))):
            raise NetworkError("Name at least one node to compare.")
        rows = [(name, state) for name in names for state in self[name].states]
        checked = checked_scenarios(self, scenarios)
        cells, said = np.full((len(rows), len(checked)), np.nan), []
        for column, (name, scenario) in enumerate(checked.items()):
            outcome = outcome_of(self, names, scenario)
            if outcome.error:
                said.append(f"The scenario {name!r} has no answer: {outcome.error}")
                continue
            cells[:, column] = np.concatenate(outcome.beliefs)
            said += [f"In the scenario {name!r}: {text}" for text in outcome.remarks if text][:1]
        if said:
            more = [f"And so for {len(said) - 5:,} more."] if len(said) > 5 else []
            warn("\n".join([*said[:5], *more]))
        index = pd.MultiIndex.from_tuples(rows, names=["node", "state"])
        return pd.DataFrame(cells, index, pd.Index(list(checked), name="scenario"))
