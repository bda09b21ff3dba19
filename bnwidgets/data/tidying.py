"""From a grid of cells to a table of named, typed columns."""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import partial
from typing import Any

import numpy as np
import pandas as pd

from bnwidgets.data import numerals
from bnwidgets.data.cells import Notation, Reading, as_written, narrowed, read_column
from bnwidgets.data.files.grid import Grid, decimal_shown
from bnwidgets.data.files.margins import case_rows, without_side_cells
from bnwidgets.data.options import Options
from bnwidgets.data.remarks import Remark
from bnwidgets.data.spelling import one_line, tidy
from bnwidgets.data.table import Table
from bnwidgets.data.values import for_each, values_of
from bnwidgets.model.names import as_text, listing, unused_name

_UNNAMED = re.compile(r"(Unnamed: \d+(\.\d+)?)?")
_SAMPLE = 300


def table_of_grid(grid: Grid, given: Options, *, blank_rows: bool) -> Table:
    """The cases in a file's grid."""
    grid = without_side_cells(grid)
    rows, left_out, remarks = case_rows(grid, blank_rows=blank_rows)
    cells = grid.cells if rows.all() else grid.cells[rows].reset_index(drop=True)
    shaped, lines = _shaper(cells, grid.names, grid.index), grid.lines
    table = Table(
        shaped(cells),
        grid.name,
        given,
        grid.options,
        grid.sheets,
        grid.above + left_out,
        grid.remarks + remarks,
        weights=grid.weights,
        notation=grid.notation,
        read_lines=None if lines is None else lambda: lines()[rows],
        read_written=lambda: shaped(grid.text()[rows]),
    )
    return _interpreted(with_marks_blank(table))


def tidied_frame(frame: pd.DataFrame, options: Options) -> Table:
    """A DataFrame with its names and its text read as a file's would be. Every row stays."""
    frame = _shaper(frame, list(map(as_text, frame.columns)))(frame.copy())
    top = frame.head(_SAMPLE).to_numpy(object).tolist()
    shown = decimal_shown([[cell if type(cell) is str else "" for cell in row] for row in top])
    table = Table(frame, given=options, notation=Notation(options.decimal or shown))
    return _interpreted(with_marks_blank(table))


def with_marks_blank(table: Table) -> Table:
    """The table without the values that the user calls missing."""
    options = table.given
    if not options.missing and not options.missing_in:
        return table
    own = dict(options.missing_in)
    marks = dict(zip(table.require(own), own.values(), strict=True))
    decimal = table.notation.decimal or "."

    def blanked(frame: pd.DataFrame) -> pd.DataFrame:
        frame = frame.copy(deep=False)
        for at in range(frame.shape[1]) if options.missing else marks:
            wanted = {*map(tidy, options.missing + marks.get(at, ()))}
            frame.isetitem(at, _without(frame.iloc[:, at], wanted, decimal).array)
        return frame

    written = None if table.read_written is None else lambda: blanked(table.written)
    return replace(table, frame=blanked(table.frame), read_written=written)


def _without(cells: "pd.Series[Any]", marks: set[str], decimal: str) -> "pd.Series[Any]":
    numbers = numerals.parse(list(marks), decimal, unit="")
    if cells.dtype.kind in "iuf":
        return cells.mask(cells.isin(numbers[~np.isnan(numbers)]))
    values = values_of(cells)
    texts = list(map(tidy, values.texts))
    marked = np.array([text in marks for text in texts], bool)
    if not np.isnan(numbers).all():
        marked |= np.isin(numerals.parse(texts, decimal, unit=""), numbers)
    if values.declared:
        return cells.cat.remove_categories(cells.cat.categories[marked])
    return cells.mask(values.spread(marked, False))


def _interpreted(table: Table) -> Table:
    """The table with each column of text read as numbers or as states."""
    keep, notation = table.given.keep, table.notation
    kept = set() if isinstance(keep, bool) else set(table.require(keep))

    columns = {at: cells for at, (_, cells) in enumerate(table.frame.items()) if at not in kept}
    texts = {at: cells for at, cells in columns.items() if _holds_text(cells.dtype)}
    read = partial(read_column, notation=notation, keep_text=keep is True)
    readings = dict(zip(texts, for_each(read, list(texts.values())), strict=True))
    changed = {at: r.cells.array for at, r in readings.items() if r.cells is not texts[at]}
    for at in kept:
        cells = table.written.iloc[:, at]
        changed[at] = (as_written(cells).cells if cells.dtype.kind in "OU" else cells).array
    for at, cells in columns.items() if table.name else ():
        # A file's whole numbers are integers, even if written as 85.0.
        if cells.dtype.kind == "f" and (whole := narrowed(cells.to_numpy())).dtype.kind == "i":
            changed[at] = whole
    frame = table.frame.copy(deep=False)
    for at, array in changed.items():
        frame.isetitem(at, array)
    named = {table.names[at]: reading for at, reading in readings.items()}
    remarks = [remark for reading in readings.values() for remark in reading.remarks]
    return replace(
        table,
        frame=frame,
        cell_remarks=(*remarks, *_not_available(named, notation)),
        problems={name: _two_ways(table, name, r) for name, r in named.items() if r.doubtful},
    )


def _holds_text(dtype: Any) -> bool:
    dtype = dtype.categories.dtype if isinstance(dtype, pd.CategoricalDtype) else dtype
    return dtype.kind in "OU" and not isinstance(dtype, pd.IntervalDtype)


def _two_ways(table: Table, name: str, reading: Reading) -> Remark:
    place = table.place(int((reading.cells == reading.doubtful).argmax()), name)
    return Remark(
        f"Column {name!r} has {reading.doubtful!r} in {place}, which could have decimals or "
        "thousands. Name the decimal mark.",
        "decimal",
        (name,),
        'Use bn.read_data(..., decimal=",") or decimal=".".',
    )


def _not_available(readings: dict[str, Reading], notation: Notation) -> Iterator[Remark]:
    """One remark for all the text columns where NA is a state, and one where it is missing."""
    found = {mark for reading in readings.values() for mark in reading.not_available}
    for marks in filter(None, (found - notation.missing, found & notation.missing)):
        names = tuple(name for name, r in readings.items() if marks.intersection(r.not_available))
        where = (
            f"the text column{'s' if len(names) > 1 else ''} {listing(map(repr, names), most=40)}"
        )
        if marks <= notation.missing:
            text = f"Read the unquoted NA as missing, as R writes it, in {where}."
            advice = f"Where it is a state, use bn.read_data(..., keep=[{names[0]!r}])."
            yield Remark(text, "keep", names, advice)
        else:
            text = f"Read {listing(map(repr, shown := sorted(marks)))} as a state in {where}."
            advice = (
                f"Where it means missing, use bn.read_data(..., missing={shown!r}), or "
                f"missing={{{names[0]!r}: {shown!r}}} for single columns."
            )
            yield Remark(text, "missing", names, advice)


def _shaper(
    cells: pd.DataFrame, header: Sequence[str] | None, labels_at: int | None = None
) -> Callable[[pd.DataFrame], pd.DataFrame]:
    """What gives such cells their names and their index, which may have been a column."""
    written = [*map(one_line, header or ()), *[""] * cells.shape[1]][: cells.shape[1]]
    written = ["" if _UNNAMED.fullmatch(name) else name for name in written]
    used = [at for at, name in enumerate(written) if name or cells.iloc[:, at].notna().any()]
    index = cells.index
    if labels_at is not None and len(used) > 1:
        index = pd.Index(cells.iloc[:, labels_at].array)
        used.remove(labels_at)
    while header and len(used) > 1 and not written[used[0]]:
        if (labels := _as_index(cells.iloc[:, used[0]])) is None:
            break
        index, used = labels, used[1:]
    first, taken = used[0] if used and not header else 0, set(written)
    names = pd.Index([written[at] or unused_name(f"Column {at - first + 1}", taken) for at in used])

    def shaped(frame: pd.DataFrame) -> pd.DataFrame:
        frame = frame.copy(deep=False) if len(used) == len(written) else frame.iloc[:, used]
        frame.index, frame.columns = index, names
        return frame

    return shaped


def _as_index(column: "pd.Series[Any]") -> pd.Index | None:
    labels = pd.Index(column.array)
    numbers = pd.to_numeric(labels, errors="coerce")
    if numbers.hasnans or (numbers % 1).to_numpy().any():
        return labels if labels.is_unique and numbers.isna().all() else None
    if (numbers := numbers.astype(np.int64)).equals(pd.RangeIndex(len(labels))):
        return pd.RangeIndex(len(labels))
    # Joined tables repeat their row numbers, but still mostly count upwards.
    return numbers if numbers.is_unique or np.mean(np.diff(numbers) == 1) > 0.7 else None
