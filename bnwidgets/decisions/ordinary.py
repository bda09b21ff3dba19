"""Ordinary networks that stand in for a decision network. They have no utilities."""

import numpy as np

from bnwidgets.decisions.acting import with_best_policies
from bnwidgets.decisions.expectation import spread
from bnwidgets.decisions.induction import Induction
from bnwidgets.model.arrays import Floats
from bnwidgets.model.dag import Dag, Scope
from bnwidgets.model.diagram import by_chance
from bnwidgets.model.errors import NetworkError
from bnwidgets.model.evidence import Findings, read_findings
from bnwidgets.model.interventions import with_origin
from bnwidgets.model.limits import check_table_size
from bnwidgets.model.model import M, with_members
from bnwidgets.model.names import listing
from bnwidgets.model.refusals import ACROSS_STEPS, refuse


def without_utilities(acting: M, dag: Dag) -> M:
    """A model that follows policies, less the nodes that are utilities in `dag`."""
    if not dag.has_choices or not (gone := set(dag.utilities)):
        return acting
    kept = (node for at, node in enumerate(acting.members) if at not in gone)
    return with_origin(with_members(acting, kept), acting)


def chance_nodes_only(model: M, given: object, do: object) -> tuple[M, Findings]:
    """As `with_best_policies`, but with no utilities, and so numbered anew."""
    acting, findings = with_best_policies(model, given, do)
    if (plain := without_utilities(acting, model.dag)) is acting:
        return plain, findings
    return plain, {plain.dag.index[model.nodes[at]]: weights for at, weights in findings.items()}


def as_drawn(model: M, given: object = None) -> M:
    """For questions about the graph: each open decision keeps its arcs, and its policy is fixed.

    Of the evidence, only the choices count. It is refused if a policy may turn on what no arc
    shows, as the graph would then promise independences that do not hold.
    """
    refuse(model.dag, over_time=ACROSS_STEPS)
    dag = model.dag
    if not dag.has_choices:
        return model
    findings = read_findings(model, given) if hasattr(given, "items") else {}
    solved = Induction(model, {at: findings[at] for at in dag.decisions if at in findings})
    undrawn = [
        f"{dag.titles[node]} → {dag.titles[stage.decision]}"
        for stage in reversed(solved.stages)
        if stage.decision is not None
        for node in stage.requisite
        if node not in dag.parents[stage.decision]
    ]
    if undrawn:
        raise NetworkError(
            "A decision remembers what was known at earlier ones, so the drawn arcs leave out "
            f"some dependences. Draw {listing(undrawn, 6)} too, which changes no policy."
        )
    tables = {decision: _over_drawn_parents(solved, decision) for decision in dag.decisions}
    return without_utilities(with_origin(by_chance(model, tables), model), dag)


def _over_drawn_parents(solved: Induction, decision: int) -> tuple[Scope, Floats]:
    dag, policy = solved.model.dag, solved.policies[decision]
    parents = () if decision in solved.observed else dag.parents[decision]
    shape = [dag.sizes[node] for node in (*parents, decision)]
    check_table_size(dag.names[decision], shape)
    table = np.eye(shape[-1])[policy.choices]
    table = spread(table, (*policy.conditions, decision), (*parents, decision))
    return parents, np.broadcast_to(table, shape)
