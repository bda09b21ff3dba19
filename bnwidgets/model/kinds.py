"""The nodes of a decision network that are not left to chance."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from bnwidgets.model.arguments import Name, Names, TableLike
from bnwidgets.model.arrays import Floats
from bnwidgets.model.errors import NetworkError
from bnwidgets.model.node import Node

ONE_COLUMN = ("utility",)


class Decision(Node):
    """A choice among `options`. Its parents are what is known when it is made.

    It takes the other keywords of `Node`, and has no table: `Network.solve` finds its policy.

    >>> bn.Decision("Umbrella", ["leave", "take"], ["Forecast"]).options
    ('leave', 'take')
    """

    kind = "decision"
    has_rows = False

    def __init__(
        self, name: Name, options: Iterable[Name], parents: Names = (), **details: Any
    ) -> None:
        if "cpt" in details:
            raise NetworkError(f"{name!r} is a decision, so it takes no table.")
        super().__init__(name, options, parents, **details)

    @property
    def options(self) -> tuple[str, ...]:
        """What can be chosen. These are its states."""
        return self.states

    def __repr__(self) -> str:
        return super().__repr__().replace("Node", "Decision", 1)


class Utility(Node):
    """A payoff for each combination of its parents' states. A network's utilities add up.

    `table` takes the forms that `cpt` takes, with one number in place of each row. `-math.inf`
    forbids a combination. In a network, `cpt` holds the numbers as a table with one column.

    >>> bn.Utility("Comfort", ["Weather", "Umbrella"], [[100, 20], [0, 70]])
    Utility('Comfort', parents=['Weather', 'Umbrella'])
    """

    kind = "utility"

    def __init__(
        self,
        name: Name,
        parents: Names = (),
        table: TableLike | float | None = None,
        **details: Any,
    ) -> None:
        given: Any = details.pop("cpt", table)
        super().__init__(name, ONE_COLUMN, parents, given, **details)

    @property
    def table(self) -> Floats:
        """In a network, the utilities, with an axis for each parent."""
        return self.cpt[..., 0]

    def __repr__(self) -> str:
        return f"{type(self).__name__}({self.name!r}, parents={list(self.parents)})"


class WeightedSum(Node):
    """Utilities added with weights, as in GeNIe's multi-attribute nodes. It is a utility too.

    `weights` is a dict by the names of the utilities. It takes the other keywords of `Node`.

    >>> bn.WeightedSum("Total", {"Comfort": 1, "Cost": -2}).weights
    {'Comfort': 1.0, 'Cost': -2.0}
    """

    kind = "sum"
    has_rows = False

    def __init__(self, name: Name, weights: Mapping[str, float], **details: Any) -> None:
        if not isinstance(weights, Mapping):
            raise NetworkError(f"Give {name!r} a dict of each utility's weight, not {weights!r}.")
        super().__init__(name, ONE_COLUMN, list(weights), list(weights.values()), **details)

    @property
    def weights(self) -> dict[str, float]:
        """The weight of each utility, by name."""
        return dict(zip(self.parents, map(float, self.cpt), strict=True))

    def __repr__(self) -> str:
        return f"WeightedSum({self.name!r}, {self.weights})"


KINDS = {each.kind: each for each in (Node, Decision, Utility, WeightedSum)}
NOUNS = {
    "chance": "chance node",
    "decision": "decision",
    "utility": "utility",
    "sum": "weighted sum",
}


def require_chance(node: Node) -> None:
    if node.kind != "chance":
        raise NetworkError(f"{node.name!r} is a {NOUNS[node.kind]}, and holds no probabilities.")


def require_states(node: Node) -> None:
    if isinstance(node, Utility | WeightedSum):
        raise NetworkError(f"{node.name!r} is a utility, which has no states.")


def with_parents(node: Node, parents: Sequence[str]) -> Node:
    """A node that has no rows, with other parents. A new utility in a sum weighs 1."""
    if isinstance(node, WeightedSum):
        return node.replace(parents=parents, cpt=[node.weights.get(p, 1.0) for p in parents])
    return node.replace(parents=parents, cpt=None)
