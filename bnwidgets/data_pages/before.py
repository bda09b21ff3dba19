"""The tables as they were before rows were added, with any arcs and states that are new since.

A new parent or state goes last, so the table that was learned is still a corner of the present one.
"""

import hashlib
from collections import defaultdict
from typing import Any

import numpy as np
from numpy.typing import NDArray

from bnwidgets.learning.estimate import filled_rows
from bnwidgets.model.arrays import Floats
from bnwidgets.model.errors import NetworkError
from bnwidgets.model.experience import row_experience
from bnwidgets.model.fields import Before, Counted
from bnwidgets.model.node import Node
from bnwidgets.model.placeholders import placeholder_rows
from bnwidgets.network import Network

Shape = tuple[int, ...]


def digest(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()[:16]


def exact_digest(node: Node) -> str:
    """Of its numbers and experience, cell by cell."""
    cases = row_experience(node)
    return "" if cases is None else _cells_digest(node.cpt, cases)


def _cells_digest(table: Floats, cases: Floats) -> str:
    return digest(b"".join(np.asarray(a, "<f4").tobytes() for a in (table.shape, table, cases)))


def before(was: Node, now: Node) -> Before:
    if not (was.gate or filled_rows(was).any()):
        return Before(exact_digest(now), now.cpt.shape)
    parts = (
        was.cpt,
        np.flatnonzero(placeholder_rows(was)),
        () if was.experience is None else was.experience,
    )
    flat = (tuple(np.ravel(part).tolist()) for part in parts)
    return Before(exact_digest(now), now.cpt.shape, *flat)


def tables_before(network: Network, record: Counted) -> dict[str, Node]:
    """The nodes as they would be without these rows, where that is on record."""
    saved, nodes = defaultdict(list), defaultdict(list)
    for table in record.before:
        saved[table.table].append(table)
    shapes = dict.fromkeys(table.shape for table in record.before if table.shape)
    for node in network.members if saved else ():
        if (own := exact_digest(node)) and own not in saved:
            own = next((d for shape in shapes if (d := _corner_digest(node, shape)) in saved), "")
        nodes[own].append(node)
    return {  # Tables that became alike are told apart by their order.
        node.name: _restored(node, table)
        for key, tables in saved.items()
        if key and len(nodes[key]) == len(tables)
        for node, table in zip(nodes[key], tables, strict=True)
    }


def _corner_digest(node: Node, shape: Shape) -> str:
    """Of the table of this shape that has become the node's, if nothing else was done to it."""
    *rows, n_states = shape
    table, cases, new = node.cpt, row_experience(node), tuple(range(len(rows), len(node.parents)))
    if cases is None or len(shape) > table.ndim:
        return ""
    old = tuple(map(slice, rows))
    index: tuple[slice | int, ...] = (*old, *[0] * len(new), slice(n_states))
    corner = table[index]
    if corner.shape != shape:
        return ""
    is_copy = (_spread(corner, table.shape, 0) == table).all(axis=-1)
    unedited = (is_copy | placeholder_rows(node)).all()
    return _cells_digest(corner, cases.sum(axis=new)[old]) if unedited else ""


def _spread(corner: NDArray[Any], shape: Shape, fill: float) -> NDArray[Any]:
    """A table with `fill` for each new state, and its rows repeated for each new parent."""
    sizes = (*shape[: corner.ndim - 1], shape[-1])
    widths = [(0, size - old) for size, old in zip(sizes, corner.shape, strict=True)]
    padded = np.pad(corner, widths, constant_values=fill)
    new_parents = tuple(range(corner.ndim - 1, len(shape) - 1))
    return np.broadcast_to(np.expand_dims(padded, new_parents), shape)


def _restored(node: Node, table: Before) -> Node:
    if not table.p:
        return node.replace(cpt=None, experience=None)
    shape = table.shape or node.cpt.shape
    rows, column = (*shape[:-1], 1), (*node.cpt.shape[:-1], 1)
    try:
        cpt = _spread(np.reshape(table.p, shape), node.cpt.shape, 0)
        marked = np.isin(range(np.prod(rows)), table.unfilled).reshape(rows)
        unfilled = _spread(marked, column, True)[..., 0] | placeholder_rows(node)
        cases: Any = table.experience[0] if table.experience else None
        if len(table.experience) > 1 or (cases and shape != node.cpt.shape):
            flat = np.broadcast_to(table.experience, marked.size)
            cases = _spread(flat.reshape(rows), column, 0)[..., 0] * _shares(node, len(shape) - 1)
        cpt = np.where(cpt.any(axis=-1, keepdims=True), cpt, node.cpt)
        return node.replace(cpt=cpt, unfilled=unfilled, experience=cases)
    except ValueError:
        raise NetworkError(f"The record of {node.name}'s earlier table is damaged.") from None


def _shares(node: Node, n_old: int) -> Floats:
    """How each row's cases were shared among its copies, when the later parents were added."""
    cases = np.asarray(row_experience(node))
    whole = cases.sum(axis=tuple(range(n_old, cases.ndim)), keepdims=True)
    return np.asarray(np.divide(cases, whole, out=np.ones(cases.shape), where=whole > 0))
