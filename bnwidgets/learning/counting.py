"""The counts m[i,j,k]: how often node i is in state k while its parents are in row j."""

import math
from collections.abc import Sequence

import numpy as np

from bnwidgets.model.arrays import Codes, Floats, cell_numbers
from bnwidgets.model.dag import Dag


def family_counts(
    codes: Sequence[Codes], shape: Sequence[int], repeats: Floats | None = None
) -> Floats:
    """How often each cell occurs, in the rows where no member of the family is missing.

    `codes` has one column per axis: the parents, then the node.

    >>> family_counts([np.array([0, 1, 1, -1]), np.array([0, 1, 1, 0])], (2, 2))
    array([[1., 0.],
           [0., 2.]])
    """
    cells, size = cell_numbers(codes, shape), math.prod(shape)
    for column in codes:
        if column.min(initial=0) < 0:
            cells = np.where(column < 0, size, cells)
    return np.bincount(cells, repeats, size)[:size].astype(np.float64).reshape(shape)


def family_numbers(dag: Dag, node: int) -> tuple[int, ...]:
    """The nodes along the axes of a CPT."""
    return (*dag.parents[node], node)


def node_counts(dag: Dag, node: int, codes: Codes, repeats: Floats | None = None) -> Floats:
    """`family_counts` for one node, from codes of shape `(nodes, rows)`."""
    family = family_numbers(dag, node)
    return family_counts([codes[at] for at in family], [dag.sizes[at] for at in family], repeats)
