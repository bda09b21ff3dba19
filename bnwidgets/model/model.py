"""A valid, immutable set of nodes. `Network` adds the public methods on top."""

from __future__ import annotations

import operator
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from functools import cached_property
from typing import Any, NoReturn, Self, TypeVar, cast

from bnwidgets.model.arguments import Name, TableLike
from bnwidgets.model.arrays import Bools, Floats
from bnwidgets.model.compiling import compiled_node, with_helpers
from bnwidgets.model.dag import Dag
from bnwidgets.model.errors import NetworkError
from bnwidgets.model.fields import Fields, TextBox
from bnwidgets.model.gates.edits import relabelled
from bnwidgets.model.gates.gate import Gate, Tables
from bnwidgets.model.gates.noisy import NoisyMax
from bnwidgets.model.names import as_text, first_repeat
from bnwidgets.model.node import Node, unchecked_copy, with_gate
from bnwidgets.model.steps import all_parents
from bnwidgets.model.structure import compiled_dag, family_of, with_parents_settled
from bnwidgets.model.table import Family
from bnwidgets.model.taught import with_taught

_EMPTY = {
    "members": (),
    "dag": Dag((), (), (), {}, True),
    "numbers": (),
    "tables": (),
    "gates": {},
    "_fields": Fields(),
}


class Model:
    """Nodes as they were defined, and the DAG and tables that they compile to.

    Edits share whatever they leave alone: the `Dag`, the other nodes and their arrays. Caches
    rely on that, and compare by identity.
    """

    members: tuple[Node, ...]
    """The nodes, numbered as in `dag`. The engine never reads them."""
    dag: Dag
    numbers: tuple[Floats | Gate, ...]
    """Each node's CPT, or its gate."""
    tables: Sequence[Floats]
    """Each node's full CPT. Edits that change no number share this very object.

    Asking for that of a gate with many causes is a `TooLargeError`.
    """
    gates: Mapping[int, Gate]
    _fields: Fields
    _origin: tuple[Model, dict[str, str]] | None = None
    """Set by `intervened` on its own result alone."""
    _compiled: Model | None = None
    _sparser: Model | None = None
    """Set by `add_arc` on its own result alone."""

    def __init__(
        self,
        nodes: Iterable[Node] | Model = (),
        *,
        title: str | None = None,
        note: str | None = None,
        texts: Iterable[TextBox | str] | None = None,
        properties: Mapping[str, str] | None = None,
    ) -> None:
        vars(self).update(_EMPTY)
        model = nodes if isinstance(nodes, Model) else self.replacing(nodes)
        model = model.described(title=title, note=note, texts=texts, properties=properties)
        vars(self).update({name: vars(model)[name] for name in _EMPTY})

    def replacing(self, nodes: Iterable[Node]) -> Self:
        """A model in which these nodes replace their namesakes, or are added at the end.

        Whoever changes a node's states passes its children too.
        """
        changed = with_parents_settled(self.dag, _checked_nodes(nodes))
        dag = compiled_dag(self.dag, changed)
        added: list[Any] = [None] * (len(dag) - len(self.dag))
        members, tables = [*self.members, *added], [*self.numbers, *added]
        same_numbers = True
        places = [dag.index[node.name] for node in changed]
        for at, node in zip(places, changed, strict=True):
            # New marks count as new numbers, since they change what is said of every answer.
            remarked = node.unfilled is not getattr(members[at], "unfilled", None)
            remarked = remarked or node.starts is not getattr(members[at], "starts", ())
            fresh = dag is not self.dag or node.numbers is None or node.numbers is not tables[at]
            if fresh or remarked or node.experience is not None:
                node = compiled_node(node, family_of(node, dag), dag)
                same_numbers = same_numbers and node.numbers is tables[at] and not remarked
            members[at], tables[at] = node, node.numbers
        for at, gate in self.gates.items() if dag is not self.dag else ():
            # A gate names its causes' states, which may have been renamed without it.
            family = family_of(members[at], dag)
            if tables[at] is gate and (now := relabelled(gate, family)) is not gate:
                members[at], tables[at], same_numbers = with_gate(members[at], now), now, False
        same = same_numbers and (dag is self.dag or dag.parents == self.dag.parents)
        return self._with(
            members=tuple(members),
            dag=dag,
            _fields=self._fields if same else self._fields.after_new_numbers(),
            **({} if same_numbers else holding(tables, [*self.gates, *places])),
        )

    def _with_table(self, name: Name, cpt: TableLike | None) -> Self:
        """`replacing` for one table alone, which drags do many times a second."""
        node = self[name]
        redefined = unchecked_copy(node, definition=cpt, cpt=cpt, unfilled=None)
        rows = node._taught.rows
        if cpt is None or (isinstance(cpt, NoisyMax) and not node.gate):
            redefined, rows = unchecked_copy(redefined, experience=None), ()  # Its rows are gone.
        redefined = with_taught(redefined, rows)
        return self._with_compiled(compiled_node(redefined, family_of(node, self.dag), self.dag))

    def _with_compiled(self, node: Node, **parts: object) -> Self:
        """A copy in which one node has other numbers, which are known to be valid."""
        at, members, tables = self.dag.index[node.name], list(self.members), list(self.numbers)
        members[at], tables[at] = node, node.numbers
        parts |= holding(tables, [*self.gates, at])
        return self._with(members=tuple(members), _fields=self._fields.after_new_numbers(), **parts)

    @property
    def compiled(self) -> Model:
        """What the engine runs: plain tables alone, with any helper nodes after the model's own."""
        if self.dag.has_choices:
            raise NetworkError(
                "This needs a network of chance nodes alone, and this one has decisions or "
                "utilities. In Python, net.solve().network is one, with its policies as tables."
            )
        if self.dag.has_lagged_arcs:
            raise NetworkError(
                "This needs an ordinary network, and this one runs over time. In Python, "
                "net.over_time follows it step by step, and net.unrolled(steps) is an ordinary one."
            )
        if not self.gates:
            return self
        if self._compiled is None:
            dag, members = with_helpers(self.dag, self.members, self.gates)
            plain = Model()._with(dag=dag, members=members, **holding(n.cpt for n in members))
            vars(self)["_compiled"] = plain
        return cast(Model, self._compiled)

    @cached_property
    def _placeholders(self) -> Mapping[int, Bools]:
        return {at: n.unfilled for at, n in enumerate(self.members) if n.unfilled is not None}

    def _with(self, **parts: object) -> Self:
        """A copy with other parts, which nothing checks. It is for `model/` alone."""
        model = object.__new__(type(self))
        vars(model).update({name: vars(self)[name] for name in _EMPTY}, **parts)
        return model

    @property
    def nodes(self) -> tuple[str, ...]:
        """The names of the nodes, in declared order."""
        return self.dag.names

    @property
    def edges(self) -> tuple[tuple[str, str], ...]:
        """The arcs, as `(parent, child)` pairs."""
        return tuple((parent, node.name) for node in self.members for parent in all_parents(node))

    @property
    def n_parameters(self) -> int:
        """The number of free parameters: in each row, one fewer than there are states.

        A noisy gate has a row for its leak and for each state of each cause, but the absent one.
        """
        return sum(node.n_parameters for node in self.members)

    @property
    def title(self) -> str:
        """The name that the author gave the model."""
        return self._fields.title

    @property
    def note(self) -> str:
        """The author's description of the model."""
        return self._fields.note

    @property
    def texts(self) -> tuple[TextBox, ...]:
        """The text boxes on the canvas."""
        return self._fields.texts

    @property
    def properties(self) -> Mapping[str, str]:
        """The author's own fields."""
        return self._fields.properties

    def described(
        self,
        *,
        title: str | None = None,
        note: str | None = None,
        texts: Iterable[TextBox | str] | None = None,
        properties: Mapping[str, str] | None = None,
    ) -> Self:
        """The network with another `title`, description (`note`), text boxes (`texts`) or
        `properties`.

        >>> bn.examples.burglary().described(title="Pearl's alarm").title
        "Pearl's alarm"
        """
        given = {"title": title, "note": note, "texts": texts, "properties": properties}
        changes = {field: value for field, value in given.items() if value is not None}
        return with_fields(self, **changes) if changes else self

    def children(self, name: Name) -> tuple[str, ...]:
        """The names of a node's children, in its own step or a later one."""
        dag, node = self.dag, self.dag.find(name)
        children = dag.children[node]
        if dag.has_lagged_arcs:
            later = (child for child, own in enumerate(dag.lagged) if node in dict(own))
            children = tuple(sorted({*children, *later}))
        return tuple(dag.names[child] for child in children)

    def family(self, name: Name) -> Family:
        """The labels of a node's table."""
        return family_of(self[name], self.dag)

    def __getitem__(self, name: Name) -> Node:
        return self.members[self.dag.find(name)]

    def __contains__(self, name: object) -> bool:
        return as_text(name) in self.dag.index

    def __iter__(self) -> Iterator[str]:
        return iter(self.dag.names)

    def __reversed__(self) -> Iterator[str]:
        return reversed(self.dag.names)

    def __len__(self) -> int:
        return len(self.members)

    def __eq__(self, other: object) -> bool:
        """Equal nodes, in whatever order they were declared, as with the items of a dict."""
        if not isinstance(other, Model):
            return NotImplemented
        if self.nodes == other.nodes:
            return self.members == other.members
        return len(self) == len(other) and all(
            node.name in other and node == other[node.name] for node in self.members
        )

    def __hash__(self) -> int:
        return hash(frozenset(self.members))

    def __reduce__(self) -> tuple[type[Self], tuple[tuple[Node, ...]], dict[str, Fields]]:
        return type(self), (self.members,), {"_fields": self._fields}

    def __setattr__(self, name: str, value: object) -> NoReturn:
        raise AttributeError("A network never changes; methods such as with_cpt return a new one.")

    def __delattr__(self, name: str) -> NoReturn:
        self.__setattr__(name, None)

    def __repr__(self) -> str:
        return (
            f"<{type(self).__name__}: {len(self):,} nodes, {len(self.edges):,} arcs, "
            f"{self.n_parameters:,} parameters{', over time' if self.dag.is_temporal else ''}>"
        )


M = TypeVar("M", bound=Model)


def holding(numbers: Iterable[Floats | Gate], gated: Iterable[int] = ()) -> dict[str, Any]:
    """The parts of a model that has these numbers. Only the `gated` nodes may be gates."""
    held = tuple(numbers)
    gates = {at: gate for at in sorted(gated) if isinstance(gate := held[at], Gate)}
    return {"numbers": held, "tables": Tables(held) if gates else held, "gates": gates}


def with_fields(model: M, **fields: Any) -> M:
    """The model with new values for some of its own `Fields`."""
    return model._with(_fields=replace(model._fields, **fields))


def with_members(model: M, nodes: Iterable[Node]) -> M:
    """An edit that leaves only these nodes. Unlike a new model, it keeps the model's own fields."""
    new = type(model)(nodes)
    same = new.dag.parents == model.dag.parents and all(
        map(operator.is_, new.numbers, model.numbers)
    )
    return new._with(_fields=model._fields if same else model._fields.after_new_numbers())


def _checked_nodes(nodes: Iterable[Node]) -> list[Node]:
    listed = list(nodes) if isinstance(nodes, Iterable) and not isinstance(nodes, str) else None
    if listed is None:
        raise NetworkError(f"A network is made from a list of bn.Node objects, not {nodes!r}.")
    for node in listed:
        if not isinstance(node, Node):
            raise NetworkError(f"Expected a bn.Node, but found {node!r}.")
    if (twice := first_repeat([node.name for node in listed])) is not None:
        raise NetworkError(f"There are two nodes called {twice!r}; rename one.")
    return listed
