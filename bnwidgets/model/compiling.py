"""From nodes as they were defined to what the engine runs: a DAG and plain tables.

`compiled_node` checks one definition and works out its numbers. `with_helpers` then replaces
whatever is not yet a plain table by helper nodes that are.
"""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from bnwidgets.model.arrays import frozen
from bnwidgets.model.dag import Dag
from bnwidgets.model.earlier import lag
from bnwidgets.model.errors import NetworkError
from bnwidgets.model.gates.decomposing import decomposed_dag, decomposed_tables
from bnwidgets.model.gates.gate import Gate
from bnwidgets.model.gates.noisy import NoisyMax, gate_of, with_causes_renamed
from bnwidgets.model.limits import check_table_size
from bnwidgets.model.node import Node, unchecked_copy, with_gate
from bnwidgets.model.structure import family_of
from bnwidgets.model.table import Family, arranged, rescaled
from bnwidgets.model.utilities import sum_weights, utility_table

_HELPER = Node("helper", ["state"])


def compiled_node(node: Node, family: Family, dag: Dag | None = None) -> Node:
    """The node with the table that its definition stands for.

    Labels in a definition become positions here, so that renaming a state leaves it valid.
    With a `dag`, a gate may call its causes by their nodes' labels.
    """
    if node.kind != "chance":
        return _compiled_choice(node, family)
    if node.starts and dag:
        node = unchecked_copy(node, starts=_compiled_starts(node, dag))
    if isinstance(node.definition, NoisyMax):
        if (node.unfilled is not None and node.unfilled.any()) or isinstance(
            node.experience, np.ndarray
        ):
            raise NetworkError(
                f"{node.name!r} is a gate, which has no rows to be unfilled or to have their own "
                "experience."
            )
        titles = {dag.labels[dag.find(p)]: p for p in family.parents if not lag(p)} if dag else {}
        names = {title: name for title, name in titles.items() if title not in family.parents}
        return with_gate(node, gate_of(with_causes_renamed(node.definition, names), family))
    if isinstance(node.experience, np.ndarray) and node.experience.shape != family.shape[:-1]:
        node = unchecked_copy(node, experience=_by_row(node.experience, "experience", family))
    definition, unfilled = arranged(family, node.definition), node.unfilled
    if definition is None:
        table = frozen(np.full(family.shape, 1 / len(family.states)))
        unfilled = np.ones(family.n_rows, dtype=bool)
    else:
        table = rescaled(family, definition)
    if node.cpt is not node.definition and np.array_equal(table, node.cpt):
        table = node.cpt  # Compiled before, and caches know that array.
    if table is node.cpt and unfilled is None:
        return node
    if unfilled is not None:
        unfilled = _by_row(unfilled, "unfilled", family)
        unfilled = unfilled if unfilled.any() else None
    return unchecked_copy(node, definition=definition, cpt=table, unfilled=unfilled)


def _compiled_starts(node: Node, dag: Dag) -> tuple[Node, ...]:
    starts = []
    for step, start in enumerate(node.starts):
        if (start.name, start.states, start.starts) != (node.name, node.states, ()):
            raise NetworkError(f"A start of {node.name!r} is a plain node of that name and states.")
        if far := [parent for parent in start.parents if lag(parent) > step]:
            raise NetworkError(f"At step {step}, {node.name!r} cannot have the parent {far[0]!r}.")
        try:
            starts.append(compiled_node(start, family_of(start, dag), dag))
        except NetworkError as error:
            raise type(error)(f"In the initial table, at step {step}: {error}") from None
    same = all(
        new.numbers is old.numbers and new.unfilled is old.unfilled
        for new, old in zip(starts, node.starts, strict=True)
    )
    return node.starts if same and starts == list(node.starts) else tuple(starts)


def _compiled_choice(node: Node, family: Family) -> Node:
    """A utility's numbers or a sum's weights. A decision holds an equal chance for each option."""
    unfilled, definition = None, node.definition
    if node.kind == "decision":
        size = len(family.states)
        table = frozen(np.full(size, 1 / size))
        if definition is not None and not np.array_equal(definition, table):
            raise NetworkError(f"{node.name!r} is a decision, so it takes no table.")
    elif len(family.states) > 1 or isinstance(definition, NoisyMax):
        raise NetworkError(f"{node.name!r} is a utility, so it has neither states nor a gate.")
    elif node.kind == "sum":
        table = sum_weights(family, definition)
    elif definition is None:
        check_table_size(family.name, family.shape)
        table, unfilled = frozen(np.zeros(family.shape)), frozen(np.ones(family.shape[:-1], bool))
    else:
        table = utility_table(family, definition)
        if node.unfilled is not None and node.unfilled.any():
            unfilled = _by_row(node.unfilled, "unfilled", family)
    return unchecked_copy(node, definition=table, cpt=table, unfilled=unfilled, experience=None)


def _by_row(entries: NDArray[Any], field: str, family: Family) -> NDArray[Any]:
    if entries.size != family.n_rows:
        entry = "flag" if entries.dtype == bool else "number"
        raise NetworkError(f"`{field}` of {family.name!r} needs one {entry} per row of its table.")
    shape = family.shape[:-1]
    return frozen(entries if entries.shape == shape else entries.reshape(shape))


def with_helpers(
    dag: Dag, members: Sequence[Node], gates: Mapping[int, Gate]
) -> tuple[Dag, tuple[Node, ...]]:
    """The same distribution in plain tables. Helpers come last, so no node is renumbered."""
    plain = decomposed_dag(dag, tuple(gates))
    nodes = [*members, *[_HELPER] * (len(plain) - len(dag))]
    for at, table in decomposed_tables(dag, gates).items():
        name, states = plain.names[at], plain.states[at]
        parents = tuple([plain.names[parent] for parent in plain.parents[at]])
        nodes[at] = unchecked_copy(
            _HELPER, name=name, states=states, parents=parents, definition=table, cpt=table
        )
    return plain, tuple(nodes)
