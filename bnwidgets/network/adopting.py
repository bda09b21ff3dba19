"""Putting tables that were worked out elsewhere into a network, and losing nothing else of it."""

from collections.abc import Container, Iterable, Iterator

import numpy as np

from bnwidgets.model.experience import row_experience
from bnwidgets.model.model import M, Model, with_members
from bnwidgets.model.node import Node
from bnwidgets.model.steps import versions
from bnwidgets.model.taught import with_taught


def with_tables(model: M, fitted: Model, fixed: Container[str] = ()) -> M:
    """The model with the tables of `fitted`, which has the same nodes and arcs."""
    free = (node for node in fitted.members if node.name not in fixed)
    return model.replacing(_redefined(model[node.name], node) for node in free)


def in_place_of(model: M, nodes: Iterable[Node]) -> M:
    """These nodes alone, each with what the author said of its namesake in the model.

    The model's description stays too, unless it was of other nodes altogether.
    """
    new = [_redefined(model[node.name], node) if node.name in model else node for node in nodes]
    related = not len(model) or any(node.name in model for node in new)
    return with_members(model, new) if related else type(model)(new)


def _redefined(old: Node, new: Node) -> Node:
    node = old.replace(
        states=new.states,
        parents=new.parents,
        cpt=new.cpt,
        unfilled=new.unfilled,
        experience=new.experience,
        starts=new.starts,
        **({} if new.bins is None else {"bins": new.bins}),
    )
    return with_taught(node, *new._taught)


def same_tables(a: Model, b: Model) -> bool:
    """Whether the models have the same arcs, numbers and placeholder rows."""
    return (a.dag.parents, a.dag.timings) == (b.dag.parents, b.dag.timings) and all(
        (x.numbers is y.numbers or np.array_equal(x.cpt, y.cpt))
        and np.array_equal(x.unfilled, y.unfilled)  # type: ignore[arg-type]
        for x, y in _pairs(a, b)
    )


def same_fit(a: Model, b: Model) -> bool:
    """Whether the tables are the same, and rest on as many cases too, which `==` ignores."""
    return same_tables(a, b) and all(same_experience(x, y) for x, y in _pairs(a, b))


def same_experience(a: Node, b: Node) -> bool:
    return a.experience is b.experience or np.array_equal(row_experience(a), row_experience(b))  # type: ignore[arg-type]


def _pairs(a: Model, b: Model) -> Iterator[tuple[Node, Node]]:
    for x, y in zip(a.members, b.members, strict=True):
        yield from zip(versions(x).values(), versions(y).values(), strict=True)
