"""A valid, immutable set of nodes. `Network` adds the public methods on top."""

import math
from collections.abc import Iterable, Iterator, Sequence
from typing import Any, NoReturn, Self

import numpy as np

from bnwidgets.model.arrays import Bools, Floats, frozen
from bnwidgets.model.dag import Dag
from bnwidgets.model.errors import NetworkError
from bnwidgets.model.names import as_text, first_repeat, suggestion
from bnwidgets.model.node import Node
from bnwidgets.model.table import Family, checked_table

_NO_NODES = Dag((), (), (), {}, parents_first=True)


class Model:
    """A DAG with one checked CPT per node.

    Edits share whatever they leave alone: the `Dag`, the other nodes and their arrays. Caches
    rely on that, and compare by identity.
    """

    dag: Dag
    members: tuple[Node, ...]
    """The nodes, numbered as in `dag`."""
    tables: tuple[Floats, ...]
    """Each node's CPT. The tuple itself is shared by edits that change no number."""

    def __init__(self, nodes: "Iterable[Node] | Model" = ()) -> None:
        if isinstance(nodes, Model):
            vars(self).update(dag=nodes.dag, members=nodes.members, tables=nodes.tables)
        else:
            vars(self).update(dag=_NO_NODES, members=(), tables=())
            self._put(self, nodes)

    def replacing(self, nodes: Iterable[Node]) -> Self:
        """A model in which these nodes replace their namesakes, or are added at the end.

        Whoever changes a node's states passes its children too.
        """
        model = object.__new__(type(self))
        model._put(self, nodes)
        return model

    def _with_table(self, name: object, cpt: object) -> Self:
        """`replacing` for one table alone, which drags do many times a second."""
        at = self.dag.find(name)
        if cpt is None:  # Uniform, and marked as not filled in.
            return self.replacing([self.members[at].replace(cpt=None)])
        table = checked_table(_family(self.dag, at), cpt)
        members, tables = list(self.members), list(self.tables)
        members[at], tables[at] = _holding(members[at], table, None), table
        model = object.__new__(type(self))
        vars(model).update(dag=self.dag, members=tuple(members), tables=tuple(tables))
        return model

    def _put(self, base: "Model", nodes: Iterable[Node]) -> None:
        changed = _checked_nodes(nodes)
        dag = _dag_with(base.dag, changed)
        added: list[Any] = [None] * (len(dag) - len(base.dag))
        members, tables = [*base.members, *added], [*base.tables, *added]
        same_numbers = True
        for node in changed:
            at = dag.index[node.name]
            # New marks count as new numbers, since they change what is said of every answer.
            remarked = node.unfilled is not getattr(members[at], "unfilled", None)
            if node.cpt is None or node.cpt is not tables[at] or dag is not base.dag or remarked:
                node = _with_checked_table(node, _family(dag, at))
                same_numbers = same_numbers and node.cpt is tables[at] and not remarked
            members[at], tables[at] = node, node.cpt
        vars(self).update(
            dag=dag, members=tuple(members), tables=base.tables if same_numbers else tuple(tables)
        )

    @property
    def nodes(self) -> tuple[str, ...]:
        """The names of the nodes, in declared order."""
        return self.dag.names

    @property
    def edges(self) -> tuple[tuple[str, str], ...]:
        """The arcs, as `(parent, child)` pairs."""
        return tuple((parent, node.name) for node in self.members for parent in node.parents)

    @property
    def n_parameters(self) -> int:
        """The number of free parameters: in each row, one fewer than there are states."""
        return sum(math.prod(cpt.shape[:-1]) * (cpt.shape[-1] - 1) for cpt in self.tables)

    def children(self, name: object) -> tuple[str, ...]:
        """The names of a node's children."""
        return tuple(self.dag.names[child] for child in self.dag.children[self.dag.find(name)])

    def family(self, name: object) -> Family:
        """The labels of a node's table."""
        return _family(self.dag, self.dag.find(name))

    def __getitem__(self, name: object) -> Node:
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

    def __reduce__(self) -> tuple[type[Self], tuple[tuple[Node, ...]]]:
        return type(self), (self.members,)

    def __setattr__(self, name: str, value: object) -> NoReturn:
        raise AttributeError("A network never changes; methods such as with_cpt return a new one.")

    def __delattr__(self, name: str) -> NoReturn:
        self.__setattr__(name, None)

    def __repr__(self) -> str:
        return (
            f"<{type(self).__name__}: {len(self):,} nodes, {len(self.edges):,} arcs, "
            f"{self.n_parameters:,} parameters>"
        )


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


def _dag_with(dag: Dag, changed: Sequence[Node]) -> Dag:
    """The structure once `changed` are in; `dag` itself if they leave it as it is."""
    added = tuple(node.name for node in changed if node.name not in dag.index)
    index = (
        dag.index | {name: at for at, name in enumerate(added, len(dag))} if added else dag.index
    )
    links = {index[node.name]: (node.states, _parent_numbers(node, index)) for node in changed}
    if not added and all(link == (dag.states[at], dag.parents[at]) for at, link in links.items()):
        return dag
    states, parents = [*dag.states, *[()] * len(added)], [*dag.parents, *[()] * len(added)]
    for at, link in links.items():
        states[at], parents[at] = link
    in_order = dag.parents_first and all(parent < at for at in links for parent in parents[at])
    return Dag(dag.names + added, tuple(states), tuple(parents), index, in_order)


def _parent_numbers(node: Node, index: dict[str, int]) -> tuple[int, ...]:
    try:
        return tuple([index[parent] for parent in node.parents])
    except KeyError as error:
        parent = error.args[0]
        raise NetworkError(
            f"{node.name!r} has the parent {parent!r}, which is not a node. "
            + suggestion(parent, index)
        ) from None


def _family(dag: Dag, node: int) -> Family:
    parents = dag.parents[node]
    return Family(
        dag.names[node],
        dag.states[node],
        tuple([dag.names[parent] for parent in parents]),
        tuple([dag.states[parent] for parent in parents]),
    )


def _with_checked_table(node: Node, family: Family) -> Node:
    table = checked_table(family, node.cpt)
    if table is node.cpt and node.unfilled is None:
        return node
    unfilled = np.ones(family.n_rows, dtype=bool) if node.cpt is None else node.unfilled
    if unfilled is not None:
        if unfilled.size != family.n_rows:
            raise NetworkError(f"`unfilled` of {node.name!r} needs one flag per row of its table.")
        unfilled = frozen(unfilled.reshape(table.shape[:-1])) if unfilled.any() else None
    return _holding(node, table, unfilled)


def _holding(node: Node, table: Floats, unfilled: Bools | None) -> Node:
    """A copy of a node with a checked table, sparing the checks of all its other fields."""
    checked = object.__new__(Node)
    vars(checked).update(vars(node), cpt=table, unfilled=unfilled)
    return checked
