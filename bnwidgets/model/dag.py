"""The structure of a network, with nodes numbered in their declared order."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import accumulate, starmap, zip_longest
from typing import NamedTuple

from bnwidgets.model.earlier import base
from bnwidgets.model.errors import CycleError, NetworkError
from bnwidgets.model.names import as_text, distinct_titles, listing, suggestion

Scope = tuple[int, ...]
"""Some nodes by number, such as the variables along a table's axes."""


class Timing(NamedTuple):
    """How a node stands in a network over time."""

    static: bool
    lagged: tuple[tuple[int, int], ...]
    """Each parent in an earlier step, with its lag."""
    starts: tuple[tuple[str, ...], ...]
    """If it has starts, the parents of each and then its own."""


@dataclass(frozen=True, eq=False, repr=False)
class Dag:
    """Names, labels, states and arcs, without numbers.

    Networks that differ only in tables, positions or notes share one `Dag` object, so whatever
    depends on structure alone can be cached by its identity.
    """

    names: tuple[str, ...]
    states: tuple[tuple[str, ...], ...]
    parents: tuple[tuple[int, ...], ...]
    index: dict[str, int]
    parents_first: bool
    """True only if every parent is declared before its children, which rules out a cycle."""
    labels: tuple[str, ...] = ()
    """What else each node may be called."""
    kinds: tuple[str, ...] = ()
    """Each node's `Node.kind`."""
    timings: tuple[Timing | None, ...] = ()
    """None for a node that is alike in every step. `parents` has those in the same step alone."""
    state_labels: tuple[tuple[str, ...] | None, ...] = ()
    """Each node's `Node.state_labels`."""

    def __post_init__(self) -> None:
        if not self.parents_first and len(self.order) < len(self.names):
            cycle = " → ".join(self.names[node] for node in self._cycle())
            raise CycleError(f"{cycle} would be a cycle. Remove or reverse one of these arcs.")

    def __len__(self) -> int:
        return len(self.names)

    def find(self, name: object) -> int:
        """The number of the node called `name`, or else of the only one with that label."""
        text = name if type(name) is str else base(as_text(name))
        if text in self.index:
            return self.index[text]
        found = self.labelled.get(text, ())
        if len(found) == 1:
            return found[0]
        if found:
            names = listing(repr(self.names[node]) for node in found)
            raise NetworkError(f"{text!r} is the label of {names}. Use one of those names.")
        hint = suggestion(text, [*self.names, *self.labelled])
        raise NetworkError(f"There is no node {text!r}. {hint}")

    @cached_property
    def labelled(self) -> dict[str, list[int]]:
        """The nodes that have each label."""
        nodes: dict[str, list[int]] = {}
        for node, label in enumerate(self.labels):
            if label:
                nodes.setdefault(label, []).append(node)
        return nodes

    @cached_property
    def titles(self) -> tuple[str, ...]:
        """What people are shown for each node: its label, or else its name."""
        return _titles(self.names, self.labels)

    @cached_property
    def state_titles(self) -> tuple[tuple[str, ...], ...]:
        return tuple(starmap(_titles, zip_longest(self.states, self.state_labels)))

    @cached_property
    def decisions(self) -> tuple[int, ...]:
        return tuple(node for node, kind in enumerate(self.kinds) if kind == "decision")

    @cached_property
    def utilities(self) -> tuple[int, ...]:
        """The utilities, and the weighted sums of them."""
        return tuple(node for node, kind in enumerate(self.kinds) if kind in ("utility", "sum"))

    @cached_property
    def has_choices(self) -> bool:
        """Whether it is a decision network."""
        return self.kinds.count("chance") < len(self.kinds)

    @cached_property
    def lagged(self) -> tuple[tuple[tuple[int, int], ...], ...]:
        return tuple(timing.lagged if timing else () for timing in self.timings)

    @cached_property
    def static(self) -> tuple[int, ...]:
        return tuple(node for node, timing in enumerate(self.timings) if timing and timing.static)

    @cached_property
    def is_temporal(self) -> bool:
        """Whether it runs over time: some node is static, or has a parent in an earlier step."""
        return any(self.timings)

    @cached_property
    def has_lagged_arcs(self) -> bool:
        """Whether the first step differs from later ones, so that no one step stands for all."""
        return self.is_temporal and any(timing.starts for timing in self.timings if timing)

    @cached_property
    def sizes(self) -> tuple[int, ...]:
        """The number of states of each node."""
        return tuple(map(len, self.states))

    @cached_property
    def offsets(self) -> tuple[int, ...]:
        """Where each node starts, and the last ends, in a flat array of every node's states."""
        return tuple(accumulate(self.sizes, initial=0))

    @cached_property
    def children(self) -> tuple[tuple[int, ...], ...]:
        children: list[list[int]] = [[] for _ in self.names]
        for child, parents in enumerate(self.parents):
            for parent in parents:
                children[parent].append(child)
        return tuple(map(tuple, children))

    @cached_property
    def order(self) -> tuple[int, ...]:
        """The nodes with every parent before its children."""
        if self.parents_first:
            return tuple(range(len(self.names)))
        waiting = [len(parents) for parents in self.parents]
        order = [node for node, count in enumerate(waiting) if not count]
        for node in order:
            for child in self.children[node]:
                waiting[child] -= 1
                if not waiting[child]:
                    order.append(child)
        return tuple(order)

    def ancestors(self, nodes: Iterable[int]) -> set[int]:
        """The nodes, and all from which a directed path leads to one of them."""
        return reachable(nodes, self.parents)

    def descendants(self, nodes: Iterable[int]) -> set[int]:
        """The nodes, and all to which a directed path leads from one of them."""
        return reachable(nodes, self.children)

    def blanket(self, node: int) -> list[int]:
        """A node's Markov blanket: its parents, its children and their other parents."""
        families = (node, *self.children[node])
        return sorted({each for own in families for each in (*self.parents[own], own)} - {node})

    def _cycle(self) -> list[int]:
        """A cycle, found by walking up through the nodes that could not be ordered."""
        ordered = set(self.order)
        node = next(node for node in range(len(self.names)) if node not in ordered)
        steps: dict[int, int] = {}
        while node not in steps:
            steps[node] = len(steps)
            node = next(parent for parent in self.parents[node] if parent not in ordered)
        return [node, *reversed(list(steps)[steps[node] :])]


def reachable(start: Iterable[int], neighbours: Sequence[Sequence[int]]) -> set[int]:
    found = set(start)
    queue = list(found)
    for node in queue:
        for neighbour in neighbours[node]:
            if neighbour not in found:
                found.add(neighbour)
                queue.append(neighbour)
    return found


def _titles(names: tuple[str, ...], labels: Sequence[str] | None) -> tuple[str, ...]:
    if not labels or not any(labels):
        return names
    return distinct_titles(names, [label or name for name, label in zip_longest(names, labels)])
