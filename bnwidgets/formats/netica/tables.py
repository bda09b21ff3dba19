"""Netica's tables: `probs`, `functable` and `numcases`, any of which may have gaps."""

from collections.abc import Callable
from functools import partial

import numpy as np

from bnwidgets.formats.netica.states import States, cells_of
from bnwidgets.formats.netica.structure import Part
from bnwidgets.formats.parsing.assembly import certain_table
from bnwidgets.formats.parsing.blocks import flattened
from bnwidgets.formats.parsing.leftovers import POLICY, Leftover
from bnwidgets.formats.parsing.numeric import number_list, numbers
from bnwidgets.formats.parsing.tokens import words
from bnwidgets.model.arrays import Floats
from bnwidgets.model.errors import FormatError
from bnwidgets.model.table import Family, rescaled

_GAPS = frozenset({"@undef", "@imposs", "*"})


def table_field(part: Part) -> str:
    """The field that holds the node's table, or nothing if no cell is filled in."""
    for field in ("probs", "functable"):
        written = part.block.value(field).strip("() \t\n")
        if written and not (written[0] in "@*" and _GAPS.issuperset(cells_of(part, field))):
            return field
    return ""


def has_gaps(part: Part) -> bool:
    return any(gap in part.block.value(table_field(part) or "functable") for gap in _GAPS)


def table_of(
    part: Part, states: States, losses: list[Leftover]
) -> Callable[[Family], Floats] | None:
    """What gives the cells, with NaN in the rows that are undefined or marked impossible."""
    if part.kind == "utility" and cells_of(part, "functable"):
        return partial(_utilities, part, states)
    if not (field := table_field(part)):
        return None
    if part.kind == "decision":
        losses.append((POLICY, part.name))
        return None
    if part.kind == "utility":
        return partial(_mean_utilities, part, states, losses)
    return partial(_probabilities if field == "probs" else _function, part, states, losses)


def _probabilities(part: Part, states: States, losses: list[Leftover], family: Family) -> Floats:
    text, width = flattened(part.block.value("probs"), family), len(family.states)
    by_row = part.block.value("probs").count("(") > family.n_rows
    if not any(mark in text for mark in "@*#"):
        return _rows(text, family, by_row)
    cells = [cell for word in words(text) for cell in _spelt_out(word, states, family)]
    gaps = np.array([cell in _GAPS for cell in cells])
    if len(cells) + gaps.sum() * (width - 1) == family.n_rows * width:  # One mark for a whole row.
        cells = [each for cell in cells for each in [cell] * (width if cell in _GAPS else 1)]
        gaps = np.repeat(gaps, np.where(gaps, width, 1))
    rows = _rows(",".join("0" if cell in _GAPS else cell for cell in cells), family, by_row)
    gaps = gaps.reshape(family.n_rows, -1)
    if (gaps.any(axis=1) != gaps.all(axis=1)).any():
        losses.append(("the numbers in the half-filled rows", part.name))
    return np.where(gaps.any(axis=1, keepdims=True), np.nan, rows)


def _spelt_out(word: str, states: States, family: Family) -> list[str]:
    """A row that is certain of a state may be written as # and its position."""
    if word.startswith("#") and (certain := states.named(word)) is not None:
        return ["01"[at == certain] for at in range(len(family.states))]
    return [word]


def _rows(text: str, family: Family, by_row: bool) -> Floats:
    width = len(family.states)
    # Old files leave out the last number of each row.
    if text.count(",") + 1 == (short := family.n_rows * (width - 1)):
        rows = number_list(text, short)
        if rows is not None and np.abs(rows).max() <= 2 and (by_row or not _are_whole(rows, width)):
            rows = rows.reshape(-1, width - 1)
            return np.column_stack([rows, (1 - rows.sum(axis=1)).round(15).clip(min=0)])
    return numbers(text, family.n_rows * width, f"the table of {family.name!r}").reshape(-1, width)


def _are_whole(cells: Floats, width: int) -> bool:
    """Whether these are too few complete rows, as when a parent was added by hand."""
    return cells.size % width == 0 and np.allclose(cells.reshape(-1, width).sum(axis=1), 1)


def _function(part: Part, states: States, losses: list[Leftover], family: Family) -> Floats:
    outcomes = words(flattened(part.block.value("functable"), family))
    positions = dict.fromkeys(_GAPS, 0)
    for word in set(outcomes) - _GAPS:
        at = states.named(word)
        if (at := states.holding(word) if at is None else at) is not None:
            positions[word] = at
        if states.is_rounded(word):
            losses.append(("the exact numbers in the function table", part.name))
    table = certain_table(family, outcomes, positions)
    table[[outcome in _GAPS for outcome in outcomes]] = np.nan
    return table


def _utilities(part: Part, states: States, family: Family) -> Floats:
    """A discrete utility may name its levels. An impossible combination is a forbidden choice."""
    spelt = dict.fromkeys(_GAPS, "nan") | {"@imposs": "-inf"}
    cells = words(flattened(part.block.value("functable"), family))
    for word in set(cells):
        if (
            states.values
            and (word[0] == "#" or word[0].isalpha())
            and (at := states.named(word)) is not None
        ):
            spelt[word] = repr(states.values[at])
    text = " ".join([spelt.get(cell, cell) for cell in cells])
    return numbers(text, family.n_rows, f"the table of {family.name!r}")


def _mean_utilities(part: Part, states: States, losses: list[Leftover], family: Family) -> Floats:
    """Of a utility that is left to chance, only the expectation bears on a decision."""
    if states.values is None or "@imposs" in part.block.value("probs"):
        raise FormatError(
            f"The utility {part.name!r} has probabilities in place of a number for each row. "
            "In Netica, make it a nature node, and give it a utility as its child."
        )
    losses.append(("all but the mean of the uncertain utility", part.name))
    by_level = family._replace(states=states.names)
    rows = _probabilities(part, states, losses, by_level).reshape(by_level.shape)
    gaps = np.isnan(rows)
    means = rescaled(by_level, np.where(gaps, 1 / len(states.names), rows)) @ states.values
    return np.where(gaps.any(axis=-1), np.nan, means)


def experience_of(part: Part) -> Floats | None:
    """One count for all rows, or one for each."""
    cells = cells_of(part, "numcases")
    if _GAPS.issuperset(cells):
        return None
    written = " ".join("0" if cell in _GAPS else cell for cell in cells)
    return numbers(written, len(cells), f"the numcases of {part.name!r}")
