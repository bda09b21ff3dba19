"""Rows of codes made ready for the engine: each once, and only with the nodes that need it."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np
import pandas as pd

from bnwidgets.model.arrays import Codes, Floats, Ints
from bnwidgets.model.model import Model
from bnwidgets.model.node import Node

_BLOCK_CELLS = 2**21


def distinct_rows(codes: Codes) -> tuple[Codes, Ints]:
    """The different rows among codes of shape `(nodes, rows)`, and which of them each row is."""
    keys, span = np.zeros(codes.shape[1], np.int64), 1
    for column in codes:
        size = int(column.max(initial=0)) + 2
        if span * size >= 2**62:
            keys, span = pd.factorize(keys)[0].astype(np.int64), len(keys)
        keys, span = keys * size + column, span * size
    which, found = pd.factorize(keys)
    example = np.empty(len(found), np.intp)
    example[which] = np.arange(len(which))
    return codes.take(example, axis=1), which


class Region(NamedTuple):
    """The families that hold a blank. The other tables are simply looked up or counted."""

    inner: list[int]
    """The nodes with a blank in their family."""
    boundary: list[int]
    """Their other parents, which are always observed."""
    model: Model
    """The inner nodes, then the boundary as roots with uniform tables."""


def region_of(model: Model, codes: Codes) -> Region:
    dag, blank = model.dag, np.flatnonzero(codes.min(axis=1, initial=0) < 0).tolist()
    inner = {*blank, *(child for node in blank for child in dag.children[node])}
    boundary = sorted({parent for node in inner for parent in dag.parents[node]} - inner)
    roots = [Node(dag.names[node], dag.states[node]) for node in boundary]
    members = [model.members[node] for node in sorted(inner)]
    return Region(sorted(inner), boundary, Model([*members, *roots]))


def as_weights(codes: Codes, sizes: Sequence[int]) -> Iterator[tuple[slice, dict[int, Floats]]]:
    """Blocks of rows as the engine takes them: 1 for each state that a row leaves possible."""
    seen = np.flatnonzero(codes.max(axis=1, initial=-1) >= 0).tolist()
    step = max(1, _BLOCK_CELLS // max(1, sum(sizes)))
    for start in range(0, codes.shape[1], step):
        rows = slice(start, min(start + step, codes.shape[1]))
        yield rows, {node: _possible(codes[node, rows], sizes[node]) for node in seen}


def _possible(column: Codes, size: int) -> Floats:
    possible: Floats = ((column == np.arange(size)[:, None]) | (column < 0)).astype(np.float64)
    return possible.T
