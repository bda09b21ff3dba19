"""The tables of a network over time, each with the steps that it serves."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from bnwidgets.model.arrays import Bools, Codes, Ints
from bnwidgets.model.earlier import base, lag
from bnwidgets.model.model import M, Model
from bnwidgets.model.node import Node
from bnwidgets.model.steps import at_step
from bnwidgets.model.unrolling import first_regular_step


class SharedTable(NamedTuple):
    """A node's table for its first steps, or for the later ones."""

    node: int
    member: Node
    """The node itself, or one of its `starts`."""
    family: tuple[tuple[int, int], ...]
    """For each axis, its node and how many steps back that is. A static node has 0."""
    steps: range
    is_start: bool
    node_title: str

    @property
    def title(self) -> str:
        if not self.is_start:
            return f"the table of {self.node_title}"
        step = f" for step {self.steps.start}" if self.steps.start > 0 else ""
        return f"the initial table of {self.node_title}{step}"

    def serves(self, times: Ints) -> Bools:
        return (times >= self.steps.start) & (times < self.steps.stop)

    def columns(self, codes: Codes, times: Ints) -> tuple[Ints, list[Codes]]:
        """The steps that use the table, and the codes along each axis at those.

        `codes` repeats the state of a static node at every step of its sequence.
        """
        used = np.flatnonzero(self.serves(times))
        return used, [codes[node, used - back] for node, back in self.family]


def shared_tables(model: Model) -> list[SharedTable]:
    """Every table that some step uses, by node and then by step."""
    regular, tables = first_regular_step(model), []
    for at, node in enumerate(model.members):
        members = [node] if node.static else [at_step(node, step) for step in range(regular + 1)]
        firsts = [t for t, member in enumerate(members) if not t or member is not members[t - 1]]
        for first, stop in zip(firsts, [*firsts[1:], 1 if node.static else 2**62], strict=True):
            member = members[first]
            family = (*[(model.dag.index[base(p)], lag(p)) for p in member.parents], (at, 0))
            steps, title = range(first, stop), model.dag.titles[at]
            tables.append(SharedTable(at, member, family, steps, member is not node, title))
    return tables


def with_tables(model: M, tables: Sequence[SharedTable], members: Sequence[Node]) -> M:
    """The model in which these members stand for those of its shared tables."""
    versions: list[list[Node]] = [[] for _ in model.members]
    for table, member in zip(tables, members, strict=True):
        own, n_starts = versions[table.node], len(model.members[table.node].starts)
        own += [member] * (min(table.steps.stop, n_starts) - len(own) if table.is_start else 1)
    return model.replacing(own[-1].replace(starts=own[:-1]) for own in versions)
