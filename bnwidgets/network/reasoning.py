"""Independence, adjustment, worked inference and construction."""

from __future__ import annotations

import math
from collections.abc import Mapping
from typing import Self

import pandas as pd

from bnwidgets.decisions.ordinary import as_drawn, chance_nodes_only
from bnwidgets.explain import comparison, construction, factorisation
from bnwidgets.explain.factors import Problem
from bnwidgets.explain.formula import Step
from bnwidgets.explain.methods import Method, derive
from bnwidgets.independence import separation
from bnwidgets.independence.adjustment import adjustment_sets, unmeasured
from bnwidgets.independence.blanket import Blanket, markov_blanket
from bnwidgets.independence.verdict import Verdict
from bnwidgets.model.arguments import EvidenceLike, InterventionsLike, Name, Names
from bnwidgets.model.diagram import variables
from bnwidgets.model.evidence import read_event, read_findings
from bnwidgets.model.kinds import require_states
from bnwidgets.model.model import Model
from bnwidgets.model.names import as_names, target_names
from bnwidgets.model.refusals import ACROSS_STEPS, NO_ADJUSTMENT, NO_JOINT, NO_STEP_JOINT, refuse
from bnwidgets.network import labelled
from bnwidgets.network.editing import Edit, lost_gates
from bnwidgets.network.explanation import Explanation
from bnwidgets.network.placeholders import answer_remark, event_remark, warn_of


class Reasoning(Model):
    def d_separated(self, x: Names, y: Names, given: Names | EvidenceLike = ()) -> Verdict:
        """Whether the graph guarantees that `x` and `y`, each a name or several, are independent.

        `given` is the observed nodes, or evidence. A finding that leaves several states possible
        acts as an observed child of its node. The verdict acts as a bool, and has `.paths`.

        >>> bn.examples.burglary().d_separated("JohnCalls", "MaryCalls", given="Alarm")
        <d-separated: JohnCalls ⊥ MaryCalls | Alarm>
        """
        return Verdict(_question(self, x, y, given)[1])

    def markov_blanket(self, x: Name) -> Blanket:
        """The parents, children and co-parents of a node: a frozenset that also has `.roles`.

        >>> bn.examples.burglary().markov_blanket("Burglary").roles
        {'Alarm': ('child',), 'Earthquake': ('co-parent',)}
        """
        require_states(self[x])
        dag = as_drawn(self).dag
        return markov_blanket(dag, dag.find(x))

    def minimal_separator(self, x: Names, y: Names) -> frozenset[str] | None:
        """Nodes that d-separate `x` from `y` with none to spare; None if no set does.

        >>> bn.examples.burglary().minimal_separator("JohnCalls", "MaryCalls")
        frozenset({'Alarm'})
        """
        model, asked = _question(self, x, y)
        nodes = separation.minimal_separator(asked)
        return None if nodes is None else frozenset(model.nodes[node] for node in nodes)

    def adjustment_sets(self, x: Name, y: Name, hidden: Names = ()) -> list[frozenset[str]]:
        """The minimal back-door sets for the effect of `x` on `y`: smallest first, up to 50.

        None has a `hidden` node, or one with the tag "unmeasured". The list is empty if no set
        serves, and holds the empty set if nothing needs adjusting for.

        >>> bn.examples.kidney_stones().adjustment_sets("Treatment", "Success")
        [frozenset({'StoneSize'})]
        """
        refuse(self.dag, with_decisions=NO_ADJUSTMENT, over_time=ACROSS_STEPS)
        dag = self.dag
        unseen = {
            *separation.node_numbers(dag, () if hidden is None else hidden),
            *unmeasured(self),
        }
        found = adjustment_sets(dag, dag.find(x), dag.find(y), unseen)
        return [frozenset(dag.names[node] for node in nodes) for nodes in found]

    def independent(self, x: Names, y: Names, given: Names | EvidenceLike = ()) -> bool:
        """Whether the numbers make `x` and `y` independent, whatever the graph says.

        With nodes as `given`, it must hold for all their states; with evidence, under that alone.
        Probabilities count as equal within a relative 1e-10.

        >>> net = bn.examples.burglary().with_edge("Burglary", "Earthquake")
        >>> net.independent("Burglary", "Earthquake")
        True
        """
        model, asked = _question(self, x, y, given)
        holds = comparison.independent(model, asked, given)
        if not separation.separated(asked):
            _warn_of_comparison(model, asked, given)
        return holds

    def independence_table(
        self, x: Names, y: Names, given: Names | EvidenceLike = ()
    ) -> pd.DataFrame:
        """Both sides of the definition of independence, in both of its forms.

        Where a condition has probability 0, its rows are undefined and hold NaN.

        >>> table = bn.examples.dentist().independence_table("Toothache", "Catch", "Cavity")
        >>> table.loc[("yes", "yes", "yes")].round(2).to_dict()
        {'P(X, Y | Z)': 0.54, 'P(X | Z) P(Y | Z)': 0.54, 'P(X | Y, Z)': 0.6, 'P(X | Z)': 0.6}
        """
        model, asked = _question(self, x, y, given)
        compared = comparison.compare(model, asked, given)
        _warn_of_comparison(model, asked, given)
        sides = compared.sides
        columns = {
            "P(X, Y | Z)": sides.xy_given_z,
            "P(X | Z) P(Y | Z)": sides.product,
            "P(X | Y, Z)": sides.x_given_yz,
            "P(X | Z)": sides.x_given_z,
        }
        index = labelled.joint(model.dag, compared.z + asked.y + asked.x, sides.joint).index
        cells = {title: table.flatten() for title, table in columns.items()}
        return pd.DataFrame(cells, index, copy=False)

    def explain(
        self,
        targets: Names,
        given: EvidenceLike = None,
        method: Method = "enumeration",
        order: Names = (),
        *,
        do: InterventionsLike = None,
    ) -> Explanation[pd.Series]:
        """A query worked out by "enumeration" or by "elimination". It displays itself.

        `order` names the hidden nodes to eliminate first; the rest follow in a good order.

        >>> calls = {"JohnCalls": "yes", "MaryCalls": "yes"}
        >>> working = bn.examples.burglary().explain("Burglary", calls, method="elimination")
        >>> print(round(working.result["yes"], 6), working.operations)
        0.284172 18 multiplications and 6 additions
        """
        names = variables(self, target_names(targets))
        model, findings = chance_nodes_only(self, given, do)
        nodes = separation.node_numbers(model.dag, names)
        problem = Problem(model, nodes, findings)
        first = separation.node_numbers(
            model.dag, variables(self, as_names(() if order is None else order))
        )
        worked = derive(problem, method, first)
        result = labelled.joint(model.dag, nodes, worked.result)
        caveats = _caveats(answer_remark(model, nodes, findings))
        return Explanation((*worked.steps, *caveats), result, worked.operations, worked.order)

    def factorisation(
        self, assignment: Mapping[str, Name] | None = None
    ) -> Explanation[float | None]:
        """The chain rule, the network's product and its parameter count. It displays itself.

        Given a state for every node, it multiplies out their probability as `.result`.

        >>> net = bn.examples.sprinkler()
        >>> round(net.factorisation(dict.fromkeys(net.nodes, "yes")).result, 4)
        0.0396
        """
        refuse(self.dag, with_decisions=NO_JOINT, over_time=NO_STEP_JOINT)
        steps = factorisation.factorisation_steps(self)
        if assignment is None:
            return Explanation(tuple(steps), None)
        event = read_event(self, assignment)
        cells = factorisation.selected_cells(self, factorisation.full_assignment(self, assignment))
        caveats = _caveats(event_remark(self, event, {}))
        last = factorisation.assignment_step(cells)
        return Explanation((*steps, last, *caveats), math.exp(factorisation.product_of(cells).log))

    def reordered(self, order: Names) -> Self:
        """The sparsest network with the same joint whose arcs all run forwards in `order`.

        >>> order = ["MaryCalls", "JohnCalls", "Alarm", "Burglary", "Earthquake"]
        >>> bn.examples.burglary().reordered(order).n_parameters
        13
        """
        refuse(self.dag, with_decisions=NO_JOINT, over_time=NO_STEP_JOINT)
        names = [self[name].name for name in as_names(order)]
        rebuilt = construction.reordered(self, construction.checked_order(self.nodes, names))
        return Edit(rebuilt, "", lost_gates(self, rebuilt)).reported()


def _question(
    network: Model, x: Names, y: Names, given: object = ()
) -> tuple[Model, separation.Question]:
    """The question, and the ordinary model that it is about."""
    if network.dag.has_choices:
        observed = () if given is None or hasattr(given, "items") else as_names(given)
        variables(network, [*as_names(x), *as_names(y), *observed])
    model = as_drawn(network, given)
    return model, separation.question(model, x, y, given)


def _warn_of_comparison(model: Model, asked: separation.Question, given: object) -> None:
    findings = read_findings(model, given) if hasattr(given, "items") else {}
    warn_of(answer_remark(model, asked.x + asked.y, findings, asked.observed))


def _caveats(text: str) -> tuple[Step, ...]:
    """A remark as a warning now, and as a last step for whoever reads the working later."""
    warn_of(text)
    return (Step(text),) if text else ()
