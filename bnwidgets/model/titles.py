"""What people are shown for nodes, findings and queries, as in P(Rain | do(Hose = on))."""

from collections.abc import Iterable, Mapping
from dataclasses import replace
from types import MappingProxyType

from bnwidgets.model.dag import Dag
from bnwidgets.model.earlier import base, lag, lagged
from bnwidgets.model.evidence import Finding, finding_text
from bnwidgets.model.node import Node
from bnwidgets.model.structure import family_of
from bnwidgets.model.table import Family

Conditions = Mapping[str, Finding]
_NONE: Conditions = MappingProxyType({})


def conditions(given: Conditions = _NONE, do: Conditions = _NONE) -> list[tuple[str, str]]:
    """Each finding and then each intervention, as its node and its text."""
    seen = [(name, finding_text(name, value)) for name, value in given.items()]
    return seen + [(name, f"do({finding_text(name, state)})") for name, state in do.items()]


def assumed(given: Conditions = _NONE, do: Conditions = _NONE) -> str:
    """The findings and interventions, as they are written after the conditioning bar."""
    return ", ".join(text for _, text in conditions(given, do))


def title(of: Iterable[str] | Conditions, given: Conditions = _NONE, do: Conditions = _NONE) -> str:
    """The probability of some nodes, or of an event, under findings and interventions.

    >>> title(["Success"], {"Size": "small"}, {"Treatment": "keyhole"})
    'P(Success | Size = small, do(Treatment = keyhole))'
    >>> title({"Rain": "yes"})
    'P(Rain = yes)'
    """
    left = assumed(of) if isinstance(of, Mapping) else ", ".join(of)
    return f"P({left} | {assumed(given, do)})" if given or do else f"P({left})"


class Titles:
    """The texts above, with a network's labels in place of its names. Other names stay.

    >>> net = bn.Network([bn.Node("t", ["a", "b"], label="Test", state_labels=["low", "high"])])
    >>> Titles(net.dag)("t"), Titles(net.dag).assumed({"t": "b"})
    ('Test', 'Test = high')
    """

    def __init__(self, dag: Dag) -> None:
        self._dag = dag

    def __call__(self, name: str) -> str:
        at = self._dag.index.get(base(name))
        return name if at is None else lagged(self._dag.titles[at], lag(name))

    def each(self, names: Iterable[str]) -> tuple[str, ...]:
        return tuple(map(self, names))

    def state(self, name: str, state: str) -> str:
        dag, at = self._dag, self._dag.index.get(base(name))
        if at is None or state not in dag.states[at]:
            return state
        return dag.state_titles[at][dag.states[at].index(state)]

    def family(self, family: Family) -> Family:
        def states(name: str, own: tuple[str, ...]) -> tuple[str, ...]:
            at = self._dag.index.get(base(name))
            return own if at is None or own != self._dag.states[at] else self._dag.state_titles[at]

        above = tuple(map(states, family.parents, family.parent_states))
        own = states(family.name, family.states)
        return Family(self(family.name), own, self.each(family.parents), above)

    def table(self, node: Node) -> Family:
        """The labels of a node's numbers, which for a gate are its parameters."""
        if gate := node.gate:
            return replace(gate, family=self.family(gate.family)).parameters
        return self.family(family_of(node, self._dag))

    def found(self, name: str, value: Finding) -> Finding:
        if isinstance(value, str):
            return self.state(name, value)
        if isinstance(value, Mapping):
            return {self.state(name, state): weight for state, weight in value.items()}
        return tuple(self.state(name, state) for state in value)

    def _findings(self, given: Conditions) -> Conditions:
        return {self(name): self.found(name, value) for name, value in given.items()}

    def finding(self, name: str, value: Finding) -> str:
        return finding_text(self(name), self.found(name, value))

    def conditions(
        self, given: Conditions = _NONE, do: Conditions = _NONE
    ) -> list[tuple[str, str]]:
        texts = conditions(self._findings(given), self._findings(do))
        return [(name, text) for name, (_, text) in zip([*given, *do], texts, strict=True)]

    def assumed(self, given: Conditions = _NONE, do: Conditions = _NONE) -> str:
        return assumed(self._findings(given), self._findings(do))

    def query(
        self, of: Iterable[str] | Conditions, given: Conditions = _NONE, do: Conditions = _NONE
    ) -> str:
        left = self._findings(of) if isinstance(of, Mapping) else self.each(of)
        return title(left, self._findings(given), self._findings(do))
