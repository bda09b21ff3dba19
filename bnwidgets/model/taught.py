"""Which rows of data a node's table holds. The node carries this through edits, files and undo."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping
from functools import wraps
from typing import TYPE_CHECKING, Any, Concatenate, NamedTuple, ParamSpec

import numpy as np

if TYPE_CHECKING:
    from bnwidgets.model.node import Node

P = ParamSpec("P")


class Taught(NamedTuple):
    rows: tuple[str, ...] = ()
    """A digest of each table of data that the Data pages have added, with the latest last."""
    before: Node | None = None
    """Its numbers are those that the latest were added to. None once an edit has mixed the two."""


def with_taught(node: Node, rows: Iterable[str] = (), before: Node | None = None) -> Node:
    """The node with this record. Placeholders that rest on no cases hold no rows."""
    held = () if _is_cleared(node) else tuple(rows)
    if not (held or node._taught.rows):
        return node
    new = node.replace()
    before = with_taught(before, before._taught.rows) if held and before else None
    vars(new)["_taught"] = Taught(held, before)
    return new


def _is_cleared(node: Node) -> bool:
    blank = node.unfilled is not None and node.unfilled.all()
    return node.definition is None or bool(
        blank and (node.experience is None or not np.any(node.experience))
    )


def table_before(node: Node) -> Node | None:
    """The node without the latest rows, if they can be taken out again."""
    if (was := node._taught.before) is None:
        return None
    restored = node.replace(cpt=was.cpt, unfilled=was.unfilled, experience=was.experience)
    return with_taught(restored, was._taught.rows)


def without_rows(node: Node, rows: str) -> Node | None:
    """The same for any rows. A node that does not hold them stays as it is."""
    held = node._taught.rows
    return node if rows not in held else table_before(node) if rows == held[-1] else None


def reshaping(edit: Callable[Concatenate[Node, P], Node]) -> Callable[Concatenate[Node, P], Node]:
    """For an edit of a table's parents or states, which is then made to the table before too."""

    @wraps(edit)
    def both(node: Node, /, *args: P.args, **options: P.kwargs) -> Node:
        new, before = edit(node, *args, **options), table_before(node)
        return with_taught(new, node._taught.rows, before and edit(before, *args, **options))

    return both


def after_replacing(old: Node, new: Node, changes: Mapping[str, Any]) -> Node:
    """`new`, which is `old` with these changes, and what is still true of its record."""
    rows, before = old._taught
    if changes.get("cpt", old.cpt) is not old.cpt or not all(
        np.array_equal(changes[field], getattr(old, field))
        for field in changes.keys() & {"unfilled", "experience"}
    ):
        before = None
    elif new.cpt is not old.cpt and (before := table_before(old)):  # They are in another order.
        before = before.replace(states=new.states, parents=new.parents)
    return with_taught(new, rows, before)
