"""What an option, or an observation, is worth in expected utility."""

from bnwidgets.decisions.acting import require_allowed
from bnwidgets.decisions.induction import Induction
from bnwidgets.model.arrays import Floats
from bnwidgets.model.dag import Scope
from bnwidgets.model.errors import NetworkError, PrematureEvidenceError
from bnwidgets.model.interventions import intervened, origin

_ROUNDING = 1e-12


def expected_utilities(solved: Induction, decision: int) -> Floats:
    """For each option. If the decision has been made or limited, as if it were open."""
    if decision in solved.findings:
        uncut, forced = origin(solved.model)
        model = intervened(uncut, {n: s for n, s in forced.items() if n != uncut.nodes[decision]})
        try:
            solved = Induction(model, {n: w for n, w in solved.findings.items() if n != decision})
        except PrematureEvidenceError as error:
            seen, name = error.conflict[0], uncut.nodes[decision]
            raise NetworkError(
                f"{seen!r} was seen after {name!r} was chosen, so the other options cannot be "
                f"compared with it. Clear the finding on {seen!r}."
            ) from None
    return solved.expected_utilities(decision)


def obstacle(solved: Induction, node: int, decision: int) -> str:
    """Why a node cannot be seen before a decision; empty if it can."""
    dag, order = solved.model.dag, solved.order.decisions
    name, before = dag.names[node], dag.names[decision]
    if node in dag.utilities:
        return f"{name!r} is a utility, which has no states to observe."
    causes = dag.ancestors([node])
    for later in order[order.index(decision) :]:
        if later in causes:
            what = "is decided" if later == node else f"follows from {dag.names[later]!r}"
            return f"{name!r} cannot be seen before {before!r}, as it {what} then or later."
    return ""


def value_of_observing(solved: Induction, nodes: Scope, decision: int) -> float:
    """The gain from seeing all of these nodes before a decision."""
    for node in nodes:
        if reason := obstacle(solved, node, decision):
            raise NetworkError(reason)
    require_allowed(solved)
    return _gain(solved, Induction(solved.model, solved.findings, (nodes, decision)))


def value_of_having_seen(solved: Induction, node: int) -> float:
    """What would be lost if no decision saw a node."""
    return _gain(Induction(solved.model, solved.findings, unseen=node), solved)


def _gain(blind: Induction, informed: Induction) -> float:
    gain = informed.expected_utility - blind.expected_utility
    return gain if gain > _ROUNDING * abs(informed.expected_utility) else 0.0


def observable(solved: Induction, decision: int) -> Scope:
    """The chance nodes that could be seen before a decision, and are not."""
    dag, order = solved.model.dag, solved.order.decisions
    time = order.index(decision)
    known = [node for earlier in order[: time + 1] for node in dag.parents[earlier]]
    out = dag.descendants(order[time:]).union(known, solved.fixed)
    return tuple(n for n, kind in enumerate(dag.kinds) if kind == "chance" and n not in out)
