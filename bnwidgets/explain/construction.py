"""Building a network: add the variables in order, each with the fewest parents that suffice."""

import math
from collections.abc import Sequence
from itertools import combinations

import numpy as np

from bnwidgets import inference
from bnwidgets.explain.joint import Joint
from bnwidgets.independence.numbers import LogSides, Sides, marginal
from bnwidgets.independence.separation import reached
from bnwidgets.inference.placeholders import filled_joint
from bnwidgets.model.arrays import Bools, Floats
from bnwidgets.model.errors import NetworkError
from bnwidgets.model.limits import check_table_size
from bnwidgets.model.model import M, Model, with_members
from bnwidgets.model.names import as_names, first_repeat, listing, suggestion
from bnwidgets.model.node import Node
from bnwidgets.model.placeholders import placeholder_rows, placeholders, resting_rows

_MOST_SEARCHED = 10
_MOST_SEARCHED_CELLS = 2**13
_MOST_MEASURED = 100
"""Each new table below a placeholder costs a query to mark exactly. Later ones are marked whole."""
_TINY = 1e-150
"""Two probabilities below this have a product that is too small for a float."""


def checked_order(names: Sequence[str], order: object) -> list[int]:
    """The positions of the names in `order`, which must hold each exactly once."""
    wanted, index = as_names(order), {name: at for at, name in enumerate(names)}
    for name in wanted:
        if name not in index:
            raise NetworkError(f"There is no variable {name!r}. {suggestion(name, names)}")
    if (twice := first_repeat(wanted)) is not None:
        raise NetworkError(f"The order names {twice!r} twice.")
    if missing := sorted(index.keys() - wanted, key=index.__getitem__):
        raise NetworkError(f"The order must name every variable; it lacks {listing(missing)}.")
    return [index[name] for name in wanted]


def reordered(model: M, order: Sequence[int]) -> M:
    """Unplaced nodes with the same joint, in which each has parents only among those before it."""
    dag, nodes = model.dag, []
    below_placeholders, measured = dag.descendants(placeholders(model)), 0
    has_zeros = not all(table.all() for table in model.tables)
    scopes = [[*near, node] for node, near in zip(order, _boundaries(model, order), strict=True)]
    # Where one variable fixes another, a parent from outside the boundary may do better.
    for at in range(min(len(order), _MOST_SEARCHED + 1) if has_zeros else 0):
        if _searchable([dag.sizes[n] for n in order[: at + 1]]):
            scopes[at] = list(order[: at + 1])
    for (*candidates, node), joint in zip(scopes, inference.joints(model, scopes), strict=True):
        old = model.members[node]
        scope, logs, resting = [*candidates, node], None, np.zeros(joint.shape[:-1], bool)
        if joint[joint > 0].min() < _TINY:
            logs = inference.log_joint(model, scope, {})
        if sorted(candidates) == sorted(dag.parents[node]):
            resting = placeholder_rows(old).transpose(
                list(map(dag.parents[node].index, candidates))
            )
        elif not below_placeholders.isdisjoint(scope):
            measured += 1
            filled = (
                filled_joint(model, scope, candidates) if measured <= _MOST_MEASURED else 0 * joint
            )
            resting = resting if filled is None else resting_rows(joint, filled)
        names = [dag.names[n] for n in candidates]
        if logs is None:
            new = _fewest_parents(old, names, joint)
        else:
            new = _fewest_parents(old, names, logs, LogSides)
        marked = marginal(resting, list(map(names.index, new.parents)), np.logical_or)
        nodes.append(_old_or_new(old, new, marked))
    return with_members(model, (node.replace(position=None) for node in nodes))


def _old_or_new(old: Node, new: Node, marked: Bools) -> Node:
    """The old table where it serves, with its exact numbers and impossible rows; else the new.

    Either way, the rows that are `marked` become placeholders.
    """
    if set(old.parents) == set(new.parents):
        axes = list(map(new.parents.index, old.parents))
        agree = np.isclose(old.cpt, new.cpt.transpose([*axes, -1]), rtol=1e-12, atol=0).all(axis=-1)
        if (agree | placeholder_rows(new).transpose(axes)).all() and not (
            old.gate and marked.any()
        ):
            return old.replace(unfilled=placeholder_rows(old) | marked.transpose(axes))
    return new.replace(unfilled=placeholder_rows(new) | marked)


def _boundaries(model: Model, order: Sequence[int]) -> list[list[int]]:
    """For each node, its Markov boundary among the nodes before it in the order."""
    dag, boundaries = model.dag, []
    earlier: dict[int, int] = {}
    ancestral: set[int] = set()
    for node in order:
        queue = [node]
        for ancestor in queue:
            if ancestor not in ancestral:
                ancestral.add(ancestor)
                queue += dag.parents[ancestor]
        met = [other for other in reached(dag, [node], earlier, ancestral) if other in earlier]
        check_table_size(dag.names[node], [dag.sizes[other] for other in (*met, node)])
        boundaries.append(sorted(met, key=earlier.__getitem__))
        earlier[node] = len(earlier)
    return boundaries


def from_joint(joint: Joint, order: Sequence[int]) -> list[Node]:
    """Nodes with this joint, in which each has parents only among those before it."""
    names = [joint.names[axis] for axis in order]
    return [
        _fewest_parents(joint.variables[axis], names[:at], marginal(joint.table, order[: at + 1]))
        for at, axis in enumerate(order)
    ]


def _fewest_parents(
    node: Node, candidates: Sequence[str], joint: Floats, sides: type[Sides] = Sides
) -> Node:
    """`joint` has an axis for each candidate, and last one for the node."""
    axes = _sufficient_axes(joint, sides)
    shape = [joint.shape[axis] for axis in (*axes, -1)]
    rows = sides.of(joint, [joint.ndim - 1], axes, []).x_given_yz.reshape(shape)
    impossible = np.isnan(rows[..., 0])
    return node.replace(
        parents=[candidates[axis] for axis in axes],
        cpt=np.nan_to_num(rows, nan=1 / rows.shape[-1]),
        unfilled=impossible,
    )


def _searchable(shape: Sequence[int]) -> bool:
    return len(shape) <= _MOST_SEARCHED + 1 and math.prod(shape) <= _MOST_SEARCHED_CELLS


def _sufficient_axes(joint: Floats, sides: type[Sides]) -> Sequence[int]:
    """The fewest axes given which the last is independent of the others.

    Without zeros, dropping one at a time finds the only minimal set. With them there can be
    several, and small tables are searched for the smallest.
    """
    last = joint.ndim - 1
    kept = list(range(last))
    for axis in reversed(range(last)):
        rest = [other for other in kept if other != axis]
        # One slice is enough to show most dependence, and far quicker than the whole table.
        corner = joint[tuple(slice(None) if other == axis else 0 for other in range(last))]
        if sides(corner[None]).independent and sides.of(joint, [last], [axis], rest).independent:
            kept = rest
    if joint.min() > sides.zero or not _searchable(joint.shape):
        return kept

    def cost(axes: Sequence[int]) -> tuple[int, int]:
        return len(axes), math.prod(joint.shape[axis] for axis in axes)

    subsets = (axes for size in range(len(kept) + 1) for axes in combinations(range(last), size))
    for axes in sorted((axes for axes in subsets if cost(axes) < cost(kept)), key=cost):
        if sides.of(joint, [last], [a for a in range(last) if a not in axes], axes).independent:
            return axes
    return kept
