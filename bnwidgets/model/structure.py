"""From nodes that name their parents to a checked `Dag`, and back to the labels of a table."""

from collections.abc import Sequence
from typing import Any

from bnwidgets.model.dag import Dag, Timing
from bnwidgets.model.earlier import base, lag, lagged, read_parent
from bnwidgets.model.errors import NetworkError
from bnwidgets.model.names import suggestion
from bnwidgets.model.node import Node
from bnwidgets.model.refusals import NO_STEPS, refuse
from bnwidgets.model.steps import all_parents, with_parents_renamed, with_starts
from bnwidgets.model.table import Family


def compiled_dag(dag: Dag, changed: Sequence[Node]) -> Dag:
    """The structure once `changed` are in; `dag` itself if they leave it as it is."""
    added = tuple(node.name for node in changed if node.name not in dag.index)
    index = (
        dag.index | {name: at for at, name in enumerate(added, len(dag))} if added else dag.index
    )
    columns = dag.states, dag.parents, dag.labels, dag.kinds, dag.timings, dag.state_labels
    entries = {index[node.name]: _entry(node, index) for node in changed}
    if not added and all(own == tuple([c[at] for c in columns]) for at, own in entries.items()):
        return dag
    grown: list[list[Any]] = [[*column, *added] for column in columns]
    for at, entry in entries.items():
        grown[0][at], grown[1][at], grown[2][at], grown[3][at], grown[4][at], grown[5][at] = entry
    states, parents, *details = map(tuple, grown)
    in_order = dag.parents_first and all(parent < at for at in entries for parent in parents[at])
    new = Dag(dag.names + added, states, parents, index, in_order, *details)
    if new.has_choices:
        _check_utility_arcs(new)
    if new.is_temporal:
        _check_timing(new)
    return new


def _entry(node: Node, index: dict[str, int]) -> tuple[object, ...]:
    """What the `Dag` holds of a node."""
    parents = all_parents(node)
    numbers = _parent_numbers(node.name, parents, index)
    if not (node.static or node.starts):
        return node.states, numbers, node.label, node.kind, None, node.state_labels
    pairs = list(zip(numbers, map(lag, parents), strict=True))
    starts = tuple(start.parents for start in node.starts)
    timing = Timing(
        node.static,
        tuple(pair for pair in pairs if pair[1]),
        (*starts, node.parents) if starts else (),
    )
    same_step = tuple(n for n, steps in pairs if not steps)
    return node.states, same_step, node.label, node.kind, timing, node.state_labels


def _check_timing(dag: Dag) -> None:
    refuse(dag, with_decisions=NO_STEPS)
    static = set(dag.static)
    for node, name in enumerate(dag.names):
        if stuck := [parent for parent, _ in dag.lagged[node] if parent in static]:
            raise NetworkError(
                f"{dag.names[stuck[0]]!r} is static, so it has no earlier step for {name!r} to "
                "depend on. Use an ordinary arc."
            )
        timing = dag.timings[node]
        if timing and timing.static and (timing.starts or not static.issuperset(dag.parents[node])):
            raise NetworkError(
                f"{name!r} is static, so it has one table, and parents that are static too."
            )


def _check_utility_arcs(dag: Dag) -> None:
    """Nothing depends on a utility but a weighted sum, which depends on nothing else."""
    utilities = set(dag.utilities)
    for child, parents in enumerate(dag.parents):
        for parent in parents:
            if (parent in utilities) != (dag.kinds[child] == "sum"):
                arc, names = f"{dag.names[parent]} → {dag.names[child]}", dag.names
                raise NetworkError(
                    f"There can be no arc {arc}: {names[parent]!r} is a utility, and a utility has "
                    "no children. Draw the arcs into it, from what the payoff depends on."
                    if parent in utilities
                    else f"There can be no arc {arc}: {names[child]!r} adds up utilities alone."
                )


def with_parents_settled(dag: Dag, nodes: list[Node]) -> list[Node]:
    """The nodes with parents under their names, and a start wherever a lagged parent needs one."""
    given = {p for node in nodes for p in node.parents}
    unknown = {base(p) for p in given if type(p) is not str or p not in dag.index}
    if not unknown:
        return nodes
    if unknown := unknown - dag.index.keys() - {node.name for node in nodes}:
        labels = dict(zip(dag.names, dag.labels, strict=True)) | {n.name: n.label for n in nodes}
        owners = {label: [name for name in labels if labels[name] == label] for label in unknown}
        names = {label: found[0] for label, found in owners.items() if label and len(found) == 1}
        meant = {p: lagged(names[base(p)], lag(p)) for p in given if base(p) in names}
        meant |= {p: read_parent(p) for p in unknown - names.keys()}
        nodes = [with_parents_renamed(node, lambda p: meant.get(p, p)) for node in nodes]
    return [_with_start(n) if not n.starts and any(map(lag, n.parents)) else n for n in nodes]


def _with_start(node: Node) -> Node:
    return with_starts(
        node, [Node(node.name, node.states, [p for p in node.parents if not lag(p)])]
    )


def _parent_numbers(name: str, parents: Sequence[str], index: dict[str, int]) -> tuple[int, ...]:
    try:
        return tuple([index[base(parent)] for parent in parents])
    except KeyError as error:
        parent = error.args[0]
        raise NetworkError(
            f"{name!r} has the parent {parent!r}, which is not a node. " + suggestion(parent, index)
        ) from None


def family_of(node: Node, dag: Dag) -> Family:
    """The labels of the table of a node, or of one of its starts."""
    states = tuple([dag.states[dag.index[base(parent)]] for parent in node.parents])
    return Family(node.name, dag.states[dag.index[node.name]], node.parents, states)
