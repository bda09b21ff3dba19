"""The tables that a node has at each step: its `starts`, and then its own."""

from collections.abc import Callable, Iterable, Sequence

from bnwidgets.model.earlier import base, lag
from bnwidgets.model.node import Node, unchecked_copy

TableKey = str | tuple[str, int]
"""A node's own table by its name, or one of its starts by the name and that start's place."""


def table_key(name: str, start: int | None) -> TableKey:
    return name if start is None else (name, start)


def key_parts(key: TableKey) -> tuple[str, int | None]:
    return (key, None) if isinstance(key, str) else key


def versions(node: Node) -> dict[int | None, Node]:
    """Its starts by their places, and then the node itself under None."""
    return {**dict(enumerate(node.starts)), None: node}


def all_versions(nodes: Sequence[Node]) -> list[Node]:
    """Every table's node: these, and then their starts."""
    return [*nodes, *(start for node in nodes for start in node.starts)]


def has_gate(node: Node) -> bool:
    """Whether any of its tables is a noisy gate."""
    return node.gate is not None or any(start.gate for start in node.starts)


def with_version(node: Node, start: int | None, table: Node) -> Node:
    """The node with one of its `versions` replaced."""
    if start is None:
        return table
    return with_starts(node, [table if at == start else own for at, own in enumerate(node.starts)])


def steps_text(node: Node, start: int | None) -> str:
    """The steps that one of a node's `versions` serves."""
    regular = regular_step(node)
    if start is None:
        return "Later steps" if regular == 1 else f"From step {regular}"
    if start == len(node.starts) - 1 < regular - 1:
        return f"Steps {start} to {regular - 1}"
    return f"Step {start}" if start else "First step"


def regular_step(node: Node) -> int:
    """The first step that the node's own table serves."""
    return max([len(node.starts), *map(lag, node.parents)])


def at_step(node: Node, step: int) -> Node:
    """The version of a network's node whose parents and table serve a step."""
    return node if step >= regular_step(node) else node.starts[min(step, len(node.starts) - 1)]


def all_parents(node: Node) -> tuple[str, ...]:
    """Its own parents, and then any that only its first steps have."""
    if not node.starts:
        return node.parents
    return tuple(dict.fromkeys(p for each in (node, *node.starts) for p in each.parents))


def parents_from(node: Node, names: Iterable[str]) -> list[str]:
    """Those of one version's parents that are these nodes, in any step."""
    wanted = set(names)
    return [parent for parent in node.parents if base(parent) in wanted]


def each_version(node: Node, edit: Callable[[Node], Node]) -> Node:
    """The node with the same edit made to each of its tables."""
    if not node.starts:
        return edit(node)
    return with_starts(edit(without_starts(node)), list(map(edit, node.starts)))


def with_parents_renamed(node: Node, rename: Callable[[str], str]) -> Node:
    """The node with other names for its parents, and every number in its place."""
    return each_version(node, lambda each: each.replace(parents=list(map(rename, each.parents))))


def without_starts(node: Node) -> Node:
    return unchecked_copy(node, starts=())


def with_starts(node: Node, starts: Sequence[Node]) -> Node:
    return unchecked_copy(node, starts=tuple(starts))


def with_needed_starts(node: Node) -> Node:
    """After arcs have gone: the node less the starts for steps that now lack no parent."""
    own = [at + 1 for at, each in enumerate(node.starts) if not {*each.parents} <= {*node.parents}]
    return with_starts(node, node.starts[: max([0, *own, *map(lag, node.parents)])])


def with_fewest_starts(node: Node) -> Node:
    """The node less any last starts that only repeat the one before, which serves as well."""
    starts = node.starts
    while 1 < len(starts) <= max([0, *map(lag, node.parents)]) and starts[-1] == starts[-2]:
        starts = starts[:-1]
    return with_starts(node, starts)


def start_of(node: Node) -> Node:
    """The node's table alone, to serve as a start."""
    marks = {"unfilled": node.unfilled, "experience": node.experience}
    return Node(node.name, node.states, node.parents, node.as_written).replace(**marks)
