"""Diagnosis: the likeliest faults, and the best tests to make next."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass

import pandas as pd

from bnwidgets import inference
from bnwidgets.analysis import diagnosis
from bnwidgets.analysis.diagnosis import Fault, RankedTest
from bnwidgets.decisions.acting import with_best_policies
from bnwidgets.model.arguments import EvidenceLike, InterventionsLike
from bnwidgets.model.dag import Dag
from bnwidgets.model.model import Model
from bnwidgets.model.refusals import ONE_MOMENT, refuse
from bnwidgets.network import labelled, placeholders

_SHOWN = 12


@dataclass(frozen=True, eq=False, repr=False)
class Diagnosis:
    """The faults of a case and the tests that are left, each ranked."""

    faults: pd.Series
    """The probability of each fault, by (node, state), likeliest first."""
    tests: pd.Series
    """By node, best first: its bits or, where tests have costs, its bits per cost."""
    bits: pd.Series
    """For the same tests, the sum of each one's mutual information with each target."""

    def __repr__(self) -> str:
        faults, tests = (each.to_frame().head(_SHOWN) for each in (self.faults, self.tests))
        return (
            f"Faults ({len(faults)} of {len(self.faults)})\n{faults}\n\n"
            f"Tests ({len(tests)} of {len(self.tests)})\n{tests if len(tests) else ''}"
        )

    def _repr_html_(self) -> str:
        from bnwidgets.drawing.html import render

        return render("diagnosis", faults=self.faults, tests=self.tests, shown=_SHOWN)


def _labelled(dag: Dag, faults: Sequence[Fault], tests: Sequence[RankedTest]) -> Diagnosis:
    names = pd.Index([dag.names[test.node] for test in tests], dtype="str", name="node")
    unit = "bits" if all(test.cost == 1 for test in tests) else "bits per cost"
    return Diagnosis(
        labelled.some_states(dag, faults),
        pd.Series([test.worth for test in tests], names, dtype=float, name=unit),
        pd.Series([test.bits for test in tests], names.copy(), dtype=float, name="bits"),
    )


class Diagnosing(Model):
    def diagnose(self, given: EvidenceLike = None, do: InterventionsLike = None) -> Diagnosis:
        """The targets' fault states, likeliest first, and the tests not yet done, best first.

        Nodes take part by their `role`. With no tests, every node but the targets is one. A test
        is worth the sum of its mutual information with each target, in bits, divided by its cost.

        >>> net = bn.examples.asia()
        >>> net = net.with_node(net["lung"].replace(role="target"))
        >>> found = net.diagnose({"dysp": "yes"})
        >>> found.faults.round(3).to_dict(), found.tests.index[0]
        ({('lung', 'yes'): 0.103}, 'either')
        """
        refuse(self.dag, over_time=ONE_MOMENT)
        faults = diagnosis.fault_states(self)
        model, findings = with_best_policies(self, given, do)
        beliefs = inference.marginals(model, findings)
        found = _labelled(
            self.dag,
            diagnosis.ranked_faults(self.dag, faults, beliefs),
            diagnosis.ranked_tests(model, findings, beliefs, diagnosis.costs_of(self)),
        )
        placeholders.warn_of(placeholders.diagnosis_remark(model, findings))
        return found
