"""Rows under the header that are no cases: empty ones, the header again, units, totals, notes."""

import re
from collections.abc import Sequence
from dataclasses import replace

import numpy as np
import pandas as pd

from bnwidgets.data import numerals
from bnwidgets.data.files.foot import Foot
from bnwidgets.data.files.grid import Grid, filled_length
from bnwidgets.data.remarks import LeftOut, ReadingError, Remark
from bnwidgets.data.spelling import NO_VALUE, tidy
from bnwidgets.model.arrays import Bools, Ints
from bnwidgets.model.errors import DataError
from bnwidgets.model.names import as_text, listing

_SAMPLE = 200
_RULE = re.compile(r":?-{3,}[-+]*:?|={3,}")
_BRACKETED = re.compile(r"\(.+\)|\[.+\]")
_UNIT_WORDS = numerals.UNITS | {
    *("year", "years", "yr", "yrs", "months", "weeks", "days", "hours", "minutes", "seconds"),
    *("unit", "units", "count", "number", "pcs", "percent", "points", "score", "degrees"),
}


def case_rows(
    grid: Grid, *, blank_rows: bool
) -> tuple[Bools, tuple[LeftOut, ...], tuple[Remark, ...]]:
    """Which rows are cases; the others that hold something; and remarks on those."""
    blank, repeated = _blank_rows(grid), _repeated_headers(grid)
    rows = np.flatnonzero(~blank & ~repeated)
    if not (len(rows) or (blank_rows and blank.any())):
        raise DataError(f"{grid.name} has no rows of data under its first line.")
    at_head = _under_header(grid, rows)
    foot = Foot(grid, rows := rows[len(at_head) :])
    at_foot = foot.no_cases()
    reasons = at_head | at_foot
    if uneven := [row for row in grid.ragged if row not in reasons and not repeated[row]]:
        raise ReadingError(grid.ragged[uneven[0]])
    cases = ~repeated if blank_rows else ~repeated & ~blank
    cases[list(at_head)] = False
    if at_foot:
        cases[rows[-len(at_foot) - 1] + 1 :] = False
    left_out = [LeftOut(tuple(grid.filled(row).values()), why) for row, why in reasons.items()]
    texts = [
        f"Left out a row of {grid.name} that holds {row.reason}: {', '.join(row.cells)[:60]!r}."
        for row in left_out
    ]
    if not at_foot and (label := foot.unproven_total()):
        text = f"The last row of {grid.name} says {label!r} but adds nothing up, so it is a case."
        texts.append(f"{text} Remove it if it is none.")
    left_out += [LeftOut(tuple(grid.names or ()), "the header again")] * int(repeated.sum())
    return cases, tuple(left_out), tuple(map(Remark, texts))


def _under_header(grid: Grid, rows: Ints) -> dict[int, str]:
    """The first row and what it holds, if it is no case."""
    if not grid.names or len(rows) < 2:
        return {}
    if not (cells := grid.filled(rows[0])):  # Its marks were parsed as missing numbers.
        grid = replace(grid, cells=grid.text())
        cells = grid.filled(rows[0])
    if all(map(_RULE.fullmatch, cells.values() or [""])):
        return {rows[0]: "a ruled line"}
    return {rows[0]: "units"} if _is_units_row(grid, cells, rows) else {}


def without_side_cells(grid: Grid) -> Grid:
    """The grid less what stands, with no name, beyond an empty column to the right of the table."""
    named = filled_length(grid.names or ())
    if not named or grid.cells.shape[1] < named + 2:
        return grid
    used = grid.cells.iloc[:, named:].notna().any().tolist()
    if all(used) or not any(used[(gap := used.index(False)) :]):
        return grid
    beside = grid.cells.iloc[:, named + gap :].to_numpy(object).ravel()
    texts = listing((repr(as_text(cell)[:30]) for cell in beside[pd.notna(beside)]), most=3)
    remark = Remark(f"Left out what stands beside the table in {grid.name}: {texts}.")
    return replace(
        grid,
        cells=grid.cells.iloc[:, : named + gap],
        text=lambda: grid.text().iloc[:, : named + gap],
        remarks=(*grid.remarks, remark),
    )


def is_units(cells: Sequence[str]) -> bool:
    """Whether most of a row's filled cells are units."""
    texts = [text for text in cells if text not in NO_VALUE]
    units = [text for text in texts if _BRACKETED.fullmatch(text) or text.lower() in _UNIT_WORDS]
    return 2 * len(units) >= len(texts) > 0 and not any(map(numerals.is_numeral, texts))


def _blank_rows(grid: Grid) -> Bools:
    blank = np.ones(len(grid.cells), bool)
    for _, cells in grid.cells.items():
        if not (blank := blank & cells.isna().to_numpy()).any():
            return blank
    # A row of NA is a case, but parsed numbers no longer show the mark.
    blank[blank] = grid.text()[blank].isna().all(axis=1)
    return blank


def _repeated_headers(grid: Grid) -> Bools:
    """Files joined end to end have their header again. Names that are also states do not count."""
    none = np.zeros(len(grid.cells), bool)
    named = [(at, name) for at, name in enumerate(grid.names or ()) if tidy(name)]
    same = None
    for at, name in named if len(named) > 1 else ():
        if (cells := grid.cells.iloc[:, at]).dtype.kind in "iuf":
            return none
        here = (cells == name).to_numpy(bool, na_value=False)
        if not 0 < 4 * here.sum() < len(here) or (same is not None and (here != same).any()):
            return none
        same = here
    return none if same is None else same


def _is_units_row(grid: Grid, cells: dict[int, str], rows: Ints) -> bool:
    """Whether the first row holds units that occur nowhere else, some of them above numbers."""
    if set(cells.values()) == {"-"}:  # Units of nothing.
        return all(grid.numbers(grid.cells.iloc[rows[:_SAMPLE], at]) is not None for at in cells)
    if not is_units(list(cells.values())):
        return False
    words = {at: text for at, text in cells.items() if text not in NO_VALUE}
    below = {at: grid.cells.iloc[rows[1:], at] for at in words}
    if any((below[at] == text).any() for at, text in words.items()):
        return False
    return any(grid.numbers(cells.head(_SAMPLE)[:-1]) is not None for cells in below.values())
