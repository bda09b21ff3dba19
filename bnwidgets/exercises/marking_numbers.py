"""Marking tables and single numbers, without saying what the right number is."""

from collections.abc import Container

import numpy as np
from numpy.typing import ArrayLike

from bnwidgets.exercises.difference import Comparison
from bnwidgets.exercises.marking import Marking, arc_faults, marking
from bnwidgets.exercises.namesakes import state_order
from bnwidgets.model.arrays import Bools, Floats
from bnwidgets.model.names import counted, listing, state_text
from bnwidgets.model.node import Node
from bnwidgets.model.placeholders import placeholder_rows

_TWO_DECIMALS, _SHARE = 0.005, 0.05


def near(given: ArrayLike, right: ArrayLike, tolerance: float | None) -> Bools:
    """By default, right to two decimals, and to a twentieth of the way to 0 or to 1.

    >>> near([0.33, 0.004, 0.999], [1 / 3, 0.001, 1], None).tolist()
    [True, False, False]
    """
    right = np.asarray(right, dtype=float)
    gap = np.minimum(_TWO_DECIMALS, _SHARE * np.minimum(abs(right), abs(1 - right)))
    allowed = gap if tolerance is None else tolerance
    return np.asarray(np.isclose(given, right, rtol=1e-12, atol=allowed + 1e-15))


def mark_number(given: float, right: float, tolerance: float | None) -> Marking:
    if near(given, right, tolerance):
        return Marking(1.0, "That is the answer.")
    if 0 < right <= 1 < given and near(given / 100, right, tolerance):
        return Marking(0.0, "If that is a percentage, write it with %.")
    if abs(given - right) <= _SHARE * abs(right) and not right.is_integer():
        return Marking(0.0, "That is close. Check the working, and keep more digits.")
    return Marking(0.0, "That is not the answer.")


def mark_tables(found: Comparison, tolerance: float | None, drafts: Container[object]) -> Marking:
    """Each node counts alike, by its share of right rows. `drafts` have a row half typed."""
    mine, reference = found.mine, found.reference
    orders = {name: state_order(mine[own], reference[name]) for name, own in found.names.items()}
    faults, marks = arc_faults(found), [0.0] * len(found.missing_nodes + found.extra_nodes)
    for theirs in (node for node in reference.members if node.name in found.names):
        own = mine[found.names[theirs.name]]
        parents = [found.names.get(parent) for parent in theirs.parents]
        family = [orders.get(name) for name in (*theirs.parents, theirs.name)]
        if own.kind == theirs.kind and family[-1] is None:
            states = listing(theirs.states, len(theirs.states))
            faults.append(f"Give {own.title} the states {states}, in any order.")
        if own.kind != theirs.kind or {*parents} != {*own.parents} or None in family:
            marks.append(0.0)
        elif own.name in drafts:
            marks.append(0.0)
            faults.append(f"The table of {own.title} has a row that does not sum to 1 yet.")
        elif own.kind != "decision":
            axes = [own.parents.index(str(parent)) for parent in parents]
            right = _in_my_order(theirs, axes, [order or [] for order in family])
            wrong = np.asarray(~near(own.cpt, right, tolerance).all(axis=-1))
            marks.append(1 - float(wrong.mean()))
            faults += [_table_fault(found, own, right, wrong, tolerance)] if wrong.any() else []
    score = sum(marks) / len(marks) if faults else 1.0
    return marking(score, faults, "Your arcs and tables are those of the story.")


def _in_my_order(theirs: Node, axes: list[int], states: list[list[int]]) -> Floats:
    """Their numbers, given where each of their parents and states stands among mine."""
    if not theirs.has_rows:
        return theirs.cpt[np.argsort(axes)]
    table: Floats = theirs.cpt[np.ix_(*map(np.argsort, states))]
    return table.transpose([*np.argsort(axes), len(axes)])


def _table_fault(
    found: Comparison, own: Node, right: Floats, wrong: Bools, tolerance: float | None
) -> str:
    if not own.has_rows:
        return f"Look again at the weights of {own.title}."
    if not (filled := wrong & ~placeholder_rows(own)).any():
        return f"The table of {own.title} has {counted(int(wrong.sum()), 'row')} still to fill in."
    row = tuple(np.argwhere(filled)[0])
    parents = zip((found.mine[name] for name in own.parents), row, strict=True)
    where = ", ".join(state_text(parent.title, parent.states[at]) for parent, at in parents)
    place = (
        f"In the table of {own.title}, the row for {where}" if row else f"The table of {own.title}"
    )
    swapped = near(np.sort(own.cpt[row]), np.sort(right[row]), tolerance).all()
    fault = "has the right numbers under the wrong states" if swapped else "does not fit the story"
    others = int(wrong.sum()) - 1
    return f"{place} {fault}." + (f" Look at {counted(others, 'other row')} too." if others else "")
