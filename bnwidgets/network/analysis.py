"""Likeliest states, means, sensitivity, and what observations and arcs are worth."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import product

import numpy as np
import pandas as pd

from bnwidgets import inference
from bnwidgets.analysis import information, sensitivity
from bnwidgets.analysis.most_probable import MostProbable, most_probable, unknown_nodes
from bnwidgets.decisions.acting import with_best_policies
from bnwidgets.decisions.ordinary import chance_nodes_only
from bnwidgets.model import numeric
from bnwidgets.model.arguments import EvidenceLike, InterventionsLike, Name, Names
from bnwidgets.model.arrays import Floats
from bnwidgets.model.diagram import variables
from bnwidgets.model.evidence import named_position, read_findings
from bnwidgets.model.interventions import intervened
from bnwidgets.model.kinds import require_states
from bnwidgets.model.model import Model
from bnwidgets.model.names import target_names
from bnwidgets.model.refusals import SHARED_TABLES, refuse
from bnwidgets.network import placeholders


class Analysis(Model):
    def most_probable(
        self, targets: Names | None = None, given: EvidenceLike = None, do: InterventionsLike = None
    ) -> MostProbable:
        """The states that `targets` are likeliest to be in together, with other nodes summed out.

        Left out, `targets` are all the nodes whose state is neither observed nor set. Of equally
        probable answers, the same one is given each time.

        >>> best = bn.examples.sprinkler().most_probable(given={"WetGrass": "yes"})
        >>> best.states, round(best.probability, 4)
        ({'Cloudy': 'yes', 'Sprinkler': 'no', 'Rain': 'yes'}, 0.5007)
        """
        model, findings = chance_nodes_only(self, given, do)
        if targets is None:
            nodes = unknown_nodes(model, findings)
        else:
            nodes = list(dict.fromkeys(map(model.dag.find, variables(self, target_names(targets)))))
        best = most_probable(model, nodes, findings)
        placeholders.warn_of(placeholders.answer_remark(model, nodes, findings))
        return best

    def moments(
        self, name: Name, given: EvidenceLike = None, do: InterventionsLike = None
    ) -> pd.Series:
        """The `mean` and `sd` of a node that has values or finite intervals.

        Within an interval, the number is taken to be spread evenly.

        >>> dose = bn.Node("Dose", ["low", "high"], cpt=[0.5, 0.5], values=[10, 30])
        >>> bn.Network([dose]).moments("Dose").round(6).to_dict()
        {'mean': 20.0, 'sd': 10.0}
        """
        at = self.dag.find(name)
        numeric.require_moments(node := self.members[at])
        model, findings = with_best_policies(self, given, do)
        found = numeric.moments(node, inference.joint(model, [at], findings))
        placeholders.warn_of(placeholders.answer_remark(model, [at], findings))
        return pd.Series(found._asdict(), name=node.name)

    def sensitivity(
        self, target: Name, state: Name, given: EvidenceLike = None, do: InterventionsLike = None
    ) -> pd.DataFrame:
        """The derivative of P(`target` = `state` | `given`) by every CPT cell, steepest first.

        As a cell varies, the rest of its row keeps its proportions. Where the rest is all 0, it
        takes equal shares of what the cell gives up. The cells of a noisy gate are its parameters:
        their `parent_states` are one cause and its state, or none for the leak.

        The columns are `node`, `parent_states`, `state`, `value` and `derivative`.

        >>> bn.examples.burglary().sensitivity("Burglary", "yes", {"Alarm": "yes"}).round(3).head(2)
               node parent_states state  value  derivative
        0  Burglary            ()   yes  0.001     234.245
        1  Burglary            ()    no  0.999    -234.245
        """
        refuse(self.dag, over_time=SHARED_TABLES)
        require_states(self[target])
        node = self.dag.find(target)
        at = named_position(self.members[node], state)
        sensitivity.require_room(self, range(len(self)))
        model, findings = with_best_policies(self, given, do)
        found = sensitivity.sensitivity_functions(
            model, node, at, findings, read_findings(self, do)
        )
        placeholders.warn_of(placeholders.answer_remark(model, [node], findings))
        listed = model if self.dag.has_choices else self
        derivatives = [np.zeros(rows.shape) for rows in _rows(listed)]
        for each in found:
            derivatives[each.node][each.first_row :][: len(each.values)] = each.derivatives
        cells = _by_cell(listed, np.concatenate(derivatives, axis=None))
        if choices := [node.name for node in self.members if node.kind != "chance"]:
            return cells[~cells["node"].isin(choices)].reset_index(drop=True)
        return cells

    def value_of_information(
        self, target: Name, given: EvidenceLike = None, do: InterventionsLike = None
    ) -> pd.Series:
        """For each unobserved node, the bits that seeing it is expected to tell about `target`.

        That is its mutual information with the target, largest first. Costs play no part.

        >>> bn.examples.asia().value_of_information("lung", {"dysp": "yes"}).round(3).head(2)
        node
        either    0.405
        xray      0.302
        Name: bits, dtype: float64
        """
        bits = dict(information.ranking(self, target, given, do))
        placeholders.warn_of_marginals(*with_best_policies(self, given, do))
        names = pd.Index(list(bits), dtype="str", name="node")
        return pd.Series(list(bits.values()), names, dtype=float, name="bits")

    def evidence_impact(
        self, target: Name, given: EvidenceLike, do: InterventionsLike = None
    ) -> pd.DataFrame:
        """How far each finding moves each state of `target`, given all the other findings.

        Each number is the target's probability, minus what it would be with only that finding left
        out.

        >>> bn.examples.burglary().evidence_impact("Burglary", {"Alarm": "yes"}).round(3)
        Burglary    yes     no
        finding
        Alarm     0.373 -0.373
        """
        require_states(self[target])
        node, (model, findings) = self.dag.find(target), with_best_policies(self, given, do)
        now = inference.joint(model, [node], findings)
        without = information.without_each_finding(intervened(self, do), node, findings)
        placeholders.warn_of(placeholders.impact_remark(model, node, findings))
        ranked = sorted(without, key=lambda other: -abs(now - without[other]).sum())
        return pd.DataFrame(
            np.reshape([now - without[other] for other in ranked], (-1, len(now))),
            pd.Index([self.nodes[other] for other in ranked], name="finding"),
            pd.Index(self.dag.states[node], name=self.nodes[node]),
        )

    def arc_strengths(self, given: EvidenceLike = None, do: InterventionsLike = None) -> pd.Series:
        """For each arc, from 0 to 1, the most probability that its parent can move in its child.

        Where the child has other parents, this is averaged over them, given the evidence.
        Arcs that `do` cuts are left out.

        >>> print(round(bn.examples.burglary().arc_strengths()["Alarm", "JohnCalls"], 2))
        0.85
        """
        model, findings = with_best_policies(self, given, do)
        strengths = information.arc_strengths(model, findings, self.dag.decisions)
        placeholders.warn_of(placeholders.arcs_remark(model, findings))
        ends = [[self.nodes[arc[end]] for arc in strengths] for end in (0, 1)]
        arcs = pd.MultiIndex.from_arrays(ends, names=["parent", "child"])
        return pd.Series(list(strengths.values()), arcs, dtype=float, name="strength")


def _rows(model: Model) -> list[Floats]:
    return [node.parameters.reshape(-1, len(node.states)) for node in model.members]


def _row_labels(model: Model) -> Iterator[tuple[str, ...]]:
    dag = model.dag
    for node, parents in enumerate(dag.parents):
        if node in model.gates:
            yield from ((dag.names[p], state) for p in parents for state in dag.states[p])
            yield ()
        else:
            yield from product(*[dag.states[parent] for parent in parents])


def _by_cell(model: Model, derivatives: Floats) -> pd.DataFrame:
    """One labelled row for each cell of each table, the steepest first."""
    dag, cells = model.dag, [table.size for table in model.numbers]
    widths = np.repeat(dag.sizes, np.floor_divide(cells, dag.sizes))
    states = [
        np.arange(n) % size + at
        for n, size, at in zip(cells, dag.sizes, dag.offsets[:-1], strict=True)
    ]
    # Ranked in single precision, so that rounding does not shuffle the cells that are as steep.
    fractions, powers = np.frexp(np.abs(derivatives))
    order = np.argsort(-np.ldexp(fractions.astype(np.float32).astype(float), powers), kind="stable")
    state_names = pd.Index([state for own in dag.states for state in own])
    return pd.DataFrame(
        {
            "node": pd.Index(dag.names)[np.arange(len(dag)).repeat(cells)[order]],
            "parent_states": np.fromiter(_row_labels(model), dtype=object).repeat(widths)[order],
            "state": state_names[np.concatenate(states)[order]],
            "value": np.concatenate(_rows(model), axis=None)[order],
            "derivative": derivatives[order],
        }
    )
