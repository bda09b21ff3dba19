"""Rows that a file leaves unfilled."""

import math
from collections.abc import Sequence

import numpy as np

from bnwidgets import inference
from bnwidgets.model.arrays import Bools, Floats
from bnwidgets.model.diagram import by_chance
from bnwidgets.model.errors import FormatError
from bnwidgets.model.model import Model
from bnwidgets.model.names import listing
from bnwidgets.model.node import Node
from bnwidgets.model.table import Family


def with_gaps(
    cells: Floats, family: Family, placeholders: Sequence[int] = (), kind: str = "chance"
) -> Floats:
    """The cells, with NaN throughout the rows that are unfilled. Half a row is an error.

    A row that was saved as one of the `placeholders` counts as filled in once it is not blank.
    """
    if not (placeholders or math.isnan(cells.max())):
        return cells
    rows = cells.reshape(family.n_rows, -1)
    gaps = np.isnan(rows)
    if (half := gaps.any(axis=1) & ~gaps.all(axis=1)).any():
        raise FormatError(f"Found nan beside numbers in {family.row_text(half.argmax())}.")
    saved = np.isin(np.arange(len(rows)), placeholders) & blank_rows(rows, kind)
    return np.where(saved[:, None], np.nan, rows)


def blank_rows(table: Floats, kind: str) -> Bools:
    """The rows that hold what an unfilled one starts with: equal chances, or a utility of 0."""
    return np.asarray((table == (0 if kind == "utility" else table[..., :1])).all(axis=-1))


def without_impossible_rows(nodes: list[Node]) -> list[Node]:
    """The nodes, with rows of zeros unfilled if they are for what no decisions can lead to.

    Authors of decision networks write so for, say, the result of a test that was not done.
    """
    if all(node.kind != "decision" for node in nodes):
        return nodes
    tabled = (n for n in nodes if n.kind == "chance" and isinstance(n.cpt, np.ndarray))
    zeros = {n.name: rows for n in tabled if (rows := np.asarray(~n.cpt.any(axis=-1))).any()}
    if not zeros:
        return nodes
    mended = [_unfilled(node, zeros[node.name]) if node.name in zeros else node for node in nodes]
    model = by_chance(Model(mended))
    for name, rows in zeros.items():
        parents = model.dag.parents[model.dag.index[name]]
        if not parents or inference.joint(model, parents, {})[rows].any():
            return nodes
    return mended


def _unfilled(node: Node, rows: Bools) -> Node:
    cpt = np.where(rows[..., None], 1 / len(node.states), node.cpt)
    marks = rows if node.unfilled is None else rows | node.unfilled
    return node.replace(cpt=cpt, unfilled=marks, experience=node.experience)


def unfilled_notice(model: Model, starts: bool = True) -> tuple[str, ...]:
    """The notice that names the nodes with unfilled rows, if there are any."""
    names = [
        repr(node.name)
        for node in model.members
        if any(each.unfilled is not None for each in (node, *(node.starts if starts else ())))
    ]
    text = f"Rows of {listing(names)} have no numbers in the file, and are unfilled."
    return (text,) if names else ()
