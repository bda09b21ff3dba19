"""Cells matched against the states that a network declares."""

from collections import Counter
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Literal

import numpy as np
import pandas as pd

from bnwidgets.data import numerals
from bnwidgets.data.cases import MISSING, UNKNOWN_VALUE, Cases
from bnwidgets.data.remarks import ReadingError, Remark
from bnwidgets.data.spelling import (
    FAILED,
    NO_VALUE,
    NOT_AVAILABLE,
    UNKNOWN,
    by_folded,
    folded,
    tidy,
)
from bnwidgets.data.table import Table
from bnwidgets.data.values import Values, for_each, values_of
from bnwidgets.data.weights import Weights, weights_of
from bnwidgets.model.arrays import Floats, Ints, code_type
from bnwidgets.model.names import counted, listing, state_position, suggestion
from bnwidgets.model.node import Node
from bnwidgets.model.numeric import is_numeric, state_spelt, states_of, why_no_state

_NO_TEXT = UNKNOWN | NOT_AVAILABLE | FAILED
"""Missing for a node that has no such state."""
_LOST_BY_PANDAS = NOT_AVAILABLE | {"None"}


@dataclass(frozen=True)
class Link:
    """Where a node's values come from. Without one, they come from the column of its name."""

    column: str | None
    """None for no column, even if one has the node's name."""
    states: Mapping[str, str | None] = field(default_factory=dict)
    """By value as written, its state, or None for missing. Other values go by their own text."""


@dataclass(frozen=True)
class Match:
    """One value of a column, and what it means for a node."""

    value: str
    count: int
    state: str | None
    known: bool
    """False for a value that is neither a state nor missing."""


def encode(
    table: Table,
    nodes: Sequence[Node],
    links: Mapping[str, Link] | None = None,
    *,
    optional: Collection[str] = (),
    unknown: Literal["error", "missing", "marked"] = "error",
    weights: Weights = None,
    first_row: int = 0,
) -> Cases:
    """The data as one row of state numbers for each node. Other columns are ignored.

    Only the `optional` nodes may lack a column. `unknown` is for a value that is none of its
    node's states. `first_row` is the number of rows in earlier chunks, for messages.

    >>> table = Table(pd.DataFrame({"Rain": ["no", "YES", None]}))
    >>> encode(table, [bn.Node("Rain", ["yes", "no"])]).codes.tolist()
    [[1, 0, -1]]
    """
    links, optional = links or {}, set(optional)
    positions = positions_for(table, nodes, links)
    for node, at in zip(nodes, positions, strict=True):
        if at is None and node.name not in optional:
            text = table.lacks(node.name, positions)
            advice = "A column must have its node's name, unless `fit` is told that it is `hidden`."
            raise ReadingError(Remark(text, "column", (node.name,), advice))
    present = {i: at for i, at in enumerate(positions) if at is not None}
    codes = np.full(
        (len(nodes), len(table.frame)), MISSING, code_type(len(n.states) for n in nodes)
    )
    used = {table.names[at] for at in present.values()}
    remarks = [*table.remarks]
    remarks += [
        r for r in table.cell_remarks if used & {*r.columns} and r.option in ("", "decimal")
    ]
    cells = [_cells(table, at, nodes[i], links.get(nodes[i].name)) for i, at in present.items()]
    for i, values in zip(present, for_each(values_of, cells), strict=True):
        states = _states(table, values, nodes[i], links.get(nodes[i].name))
        if unknown != "marked":
            remarks += _unknown_values(table, values, nodes[i], states, unknown, first_row)
        if not (values.is_numeric or nodes[i].name in links or table.notation.positions):
            remarks += _reinterpreted(table, values, nodes[i], states)
        states = states if unknown == "marked" else np.maximum(states, MISSING)
        codes[i] = values.spread(states.astype(codes.dtype), MISSING)
    return Cases(codes, tuple(remarks), table.frame.index, weights_of(table, weights, first_row))


def positions_for(
    table: Table, nodes: Sequence[Node], links: Mapping[str, Link]
) -> list[int | None]:
    """Where each node's column stands, if it has one."""
    names = [links[node.name].column if node.name in links else node.name for node in nodes]
    found = iter(table.find([name for name in names if name is not None]))
    positions = [None if name is None else next(found) for name in names]
    labels = Counter(node.label for node in nodes)
    for at, node in enumerate(nodes):
        if positions[at] is None and node.name not in links and node.label in table.names:
            column = table.names.index(node.label)
            if node.label and labels[node.label] == 1 and column not in positions:
                positions[at] = column
    return positions


def matches(table: Table, node: Node, link: Link | None = None) -> list[Match]:
    """Each value in the node's column, commonest first, with the state that `encode` gives it."""
    (at,) = positions_for(table, [node], {node.name: link} if link else {})
    if at is None:
        return []
    values = values_of(_cells(table, at, node, link))
    states = _states(table, values, node, link).tolist()
    found = [
        Match(text, int(count), node.states[state] if state >= 0 else None, state != UNKNOWN_VALUE)
        for text, count, state in zip(values.texts, values.counts(), states, strict=True)
        if count and text
    ]
    return sorted(found, key=lambda match: -match.count)


def _cells(table: Table, at: int, node: Node, link: Link | None) -> "pd.Series[Any]":
    """A node's states outrank the file's reading, so only a binned node gets the parsed cells."""
    cells = table.frame.iloc[:, at]
    parsed = node.bins is not None and cells.dtype.kind in "iuf" and not (link and link.states)
    return cells if parsed else table.written.iloc[:, at]


def _states(table: Table, values: Values, node: Node, link: Link | None) -> Ints:
    """The state of each distinct value: as told, or by its text, or else by its number."""
    states = np.full(len(values.distinct), UNKNOWN_VALUE)
    told = {
        value: MISSING if state is None else state_position(node.name, node.states, state)
        for value, state in (link.states if link else {}).items()
    }
    if told or not (values.is_numeric and node.bins is not None and len(states) > len(node.states)):
        exact = _names(node)
        known = {tidy(state): at for state, at in exact.items()} | exact | told
        if table.notation.positions:  # The # may be left out where no number could be meant.
            signs = ["#"] if _holds_numbers(node) else ["#", ""]
            known = {f"{sign}{at}": at for sign in signs for at in range(len(node.states))} | known
        alike, missing = by_folded(list(exact)), _NO_TEXT | table.notation.missing
        told_alike = by_folded(told)
        if _holds_numbers(node):
            missing |= NO_VALUE
        for value, text in enumerate(values.texts):
            if text in known or (text := tidy(text)) in known:
                states[value] = known[text]
                continue
            group = alike.get(folded(text), [])
            if not group and (said := {told[v] for v in told_alike.get(folded(text), ())}):
                states[value] = said.pop() if len(said) == 1 else UNKNOWN_VALUE
            elif text in missing:
                # Only another way to write a declared NA is it; na is not sodium.
                states[value] = next((exact[s] for s in group if s in missing), MISSING)
            elif len({exact[name] for name in group}) == 1:
                states[value] = exact[group[0]]
            elif (spelt := state_spelt(node, text)) is not None:
                states[value] = spelt
    if node.bins is None and (rest := np.flatnonzero(states == UNKNOWN_VALUE)).size:
        states[rest] = _by_numeral(node, *_numbers(table, values, rest, node))
    return _with_numbers(table, values, node, states, told) if is_numeric(node) else states


def _names(node: Node) -> dict[str, int]:
    """Where each state stands, by its name and by any title that it alone has."""
    titles = Counter(node.state_labels or ())
    titled = {t: at for at, t in enumerate(node.state_labels or ()) if t and titles[t] == 1}
    return titled | {state: at for at, state in enumerate(node.states)}


def _with_numbers(
    table: Table, values: Values, node: Node, named: Ints, told: Collection[str]
) -> Ints:
    """The states, with those that numbers pick.

    Where a number names one state and picks another, the rest of the column tells which is meant.
    """
    asked = named == UNKNOWN_VALUE
    if table.name or values.is_numeric:  # In a DataFrame, text is a name.
        for at in np.flatnonzero(named >= 0):
            asked[at] = values.texts[at] not in told and numerals.is_numeral(values.texts[at])
    if not asked.any():
        return named
    picked = np.full(len(named), MISSING)
    picked[asked] = states_of(node, _numbers(table, values, np.flatnonzero(asked), node)[0])
    by_name, by_number = asked & (named >= 0), picked >= 0
    if (both := by_name & by_number & (named != picked)).any():
        names, numbers = (by_name & ~by_number).any(), (by_number & ~by_name).any()
        if numbers and not names:
            return np.where(by_number, picked, named)
        # Measurements are never all names, but values may well be.
        if numbers or not (names or node.bins is not None):
            at = both.argmax()
            text = (
                f"Column {values.name!r} has {values.texts[at]}, which names one state of "
                f"{node.name!r} and as a number picks another, {node.states[picked[at]]!r}. "
                "Give the states names that are no numbers."
            )
            advice = "If the column holds names, pass it as text in a DataFrame."
            raise ReadingError(Remark(text, columns=(values.name,), advice=advice))
    return np.where(by_number & ~by_name, picked, named)


def _holds_numbers(node: Node) -> bool:
    states = set(node.states) - NO_VALUE
    return is_numeric(node) or (bool(states) and all(map(numerals.is_numeral, states)))


def _numbers(table: Table, values: Values, rest: Ints, node: Node) -> tuple[Floats, list[str]]:
    """Some of the values as numbers, or NaN, and their units."""
    if not values.is_numeric and (table.read_written is not None or is_numeric(node)):
        return _amounts(table, values, rest)
    return values.numbers[rest], [""] * len(rest)


def _by_numeral(node: Node, numbers: Floats, units: Sequence[str]) -> Ints:
    """The states whose names are these numbers, written in another way."""
    states = np.full(len(numbers), UNKNOWN_VALUE)
    mark = numerals.mark_shown(node.states) or "."
    declared = [numerals.amount(state, mark) for state in node.states]
    for at, amount in enumerate(declared):
        # Past 2^53, different whole numbers are one float.
        if amount and declared.count(amount) == 1 and abs(amount.number) < 2**53:
            same_unit = np.array([unit == amount.unit or not amount.unit for unit in units])
            states[(numbers == amount.number) & same_unit] = at
    return states


def _amounts(table: Table, values: Values, rest: Ints) -> tuple[Floats, list[str]]:
    """Numbers in text. A unit counts only where the file's whole column was read as numbers."""
    if values.name in table.problems:
        raise ReadingError(table.problems[values.name])
    texts = [tidy(values.texts[at]) for at in rest]
    mark = (numerals.mark_shown(values.texts) or table.notation.decimal) if table.name else None
    read = table.frame.iloc[:, table.names.index(values.name)].dtype.kind in "iuf"
    amounts = [numerals.amount(text, mark or ".") for text in texts]
    numbers = [a.number if a and (read or not a.unit) else np.nan for a in amounts]
    if not table.name:  # Nothing shows what the comma in a DataFrame's 1,234 is.
        numbers = [np.nan if "," in text else n for text, n in zip(texts, numbers, strict=True)]
    return np.array(numbers), [amount.unit if amount else "" for amount in amounts]


def _unknown_values(
    table: Table, values: Values, node: Node, states: Ints, policy: str, first_row: int
) -> list[Remark]:
    name, unknown = values.name, states == UNKNOWN_VALUE
    if not unknown.any() or not (unknown := unknown & (values.counts() > 0)).any():
        return []
    if policy == "missing":
        texts = listing(repr(values.texts[value]) for value in np.flatnonzero(unknown))
        rows = counted(int(values.counts()[unknown].sum()), "row")
        why = "the model has not seen" if node.bins is None else "is in no interval"
        text = f"Column {name!r} has {texts}, which {why}, so it is left out for"
        return [Remark(f"{text} {rows}.", "states", (name,))]
    row = values.first_row(unknown)
    cell = values.texts[values.codes[row]]
    text = f"Column {name!r} has {cell!r} in {table.place(row, name, first_row)}"
    (number,), _ = _numbers(table, values, values.codes[[row]], node)
    if is_numeric(node) and not np.isnan(number):
        text += f". {why_no_state(node, number)}"
    else:
        expected = "a state" if node.bins is None else "a number or an interval"
        hint = suggestion(cell, node.state_titles)
        text += f", which is not {expected} of {node.title!r}. {hint}"
    raise ReadingError(Remark(text, "states", (name,)))


def _reinterpreted(table: Table, values: Values, node: Node, states: Ints) -> Iterator[Remark]:
    """Remarks on text that was not taken at its word. One consistent spelling is no news."""
    name, declared = values.name, _names(node)
    odd = [at for at, text in enumerate(values.texts) if tidy(text) not in declared]
    if odd and not _holds_numbers(node):
        counts = values.counts()
        totals = np.bincount(np.maximum(states, MISSING) + 1, counts)
        if merges := listing(
            f"{values.texts[at]!r} as {node.states[states[at]]!r}"
            for at in odd
            if states[at] >= 0 and 0 < counts[at] < totals[states[at] + 1]
        ):
            yield Remark(f"In column {name!r}, read {merges}.", "states", (name,))
        blanked = {tidy(values.texts[at]) for at in odd if states[at] == MISSING and counts[at]}
        expected = (UNKNOWN | FAILED) if table.name else {""}
        if marks := listing(map(repr, sorted(blanked - expected - table.notation.missing))):
            text = f"In column {name!r}, read {marks} as missing: {node.name!r} has no such state."
            yield Remark(text, "states", (name,))
    # pandas reads None and NA as blanks, which looks like a state that never occurs.
    lost = [s for at, s in enumerate(node.states) if s in _LOST_BY_PANDAS and at not in states]
    if lost and not table.name and values.codes.min(initial=0) < 0:
        yield Remark(
            f"Column {name!r} has missing cells but never the state {lost[0]!r}.",
            columns=(name,),
            advice="If that state was read as missing, pass the file's path, not the DataFrame.",
        )
