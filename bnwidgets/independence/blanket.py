"""The Markov blanket: the nodes that shield one node from all the rest."""

from collections.abc import Callable, Mapping

from bnwidgets.model.dag import Dag
from bnwidgets.model.model import Model
from bnwidgets.model.transformations import ignores


class Blanket(frozenset[str]):
    """A frozenset of names. `roles` gives each as "parent", "child" or "co-parent", or several."""

    roles: Mapping[str, tuple[str, ...]]
    """By node, what it is to the one asked about."""

    def __repr__(self) -> str:
        return f"frozenset({{{', '.join(map(repr, sorted(self)))}}})" if self else "frozenset()"


def markov_blanket(
    dag: Dag, node: int, counts: Callable[[int, int], bool] = lambda parent, child: True
) -> Blanket:
    """The parents, the children and the children's other parents, over the arcs that count."""
    children = [child for child in dag.children[node] if counts(node, child)]
    others = [p for child in children for p in dag.parents[child] if p != node and counts(p, child)]
    members = {
        "parent": [parent for parent in dag.parents[node] if counts(parent, node)],
        "child": children,
        "co-parent": list(dict.fromkeys(others)),
    }
    roles: dict[str, tuple[str, ...]] = {}
    for role, nodes in members.items():
        for name in (dag.names[member] for member in nodes):
            roles[name] = (*roles.get(name, ()), role)
    blanket = Blanket(roles)
    blanket.roles = roles
    return blanket


def idle_members(model: Model, node: int) -> frozenset[str]:
    """Members that belong only through arcs that make no numerical difference."""

    def matters(parent: int, child: int) -> bool:
        return not ignores(model.members[child], [model.dag.parents[child].index(parent)])

    return markov_blanket(model.dag, node) - markov_blanket(model.dag, node, matters)
