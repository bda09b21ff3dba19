"""What the reader of a format hands on: the cells under the header, not yet interpreted."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import zip_longest
from typing import Any

import numpy as np
import pandas as pd

from bnwidgets.data import numerals
from bnwidgets.data.cells import Notation
from bnwidgets.data.options import Options
from bnwidgets.data.remarks import LeftOut, Remark
from bnwidgets.data.spelling import NO_VALUE, tidy
from bnwidgets.data.values import values_of
from bnwidgets.model.arrays import Floats, Ints
from bnwidgets.model.names import as_text

Rows = Sequence[Sequence[str]]
TOP_ROWS = 200
"""How many rows are enough to tell a file's layout."""
PREVIEW_ROWS = 30
_MOST_COLUMNS = 100


@dataclass(frozen=True, eq=False)
class Grid:
    name: str
    names: Sequence[str] | None
    cells: pd.DataFrame
    """Text with NaN for a blank. A column of plain numbers may be parsed already."""
    text: Callable[[], pd.DataFrame]
    """The same cells, all as text."""
    options: Options
    """As resolved."""
    above: tuple[LeftOut, ...] = ()
    remarks: tuple[Remark, ...] = ()
    sheets: tuple[str, ...] = ()
    ragged: Mapping[int, Remark] = field(default_factory=dict)
    """By row, the error to raise if it is a case and no note."""
    notation: Notation = field(default_factory=Notation)
    weights: str | None = None
    index: int | None = None
    """The column that the format says labels the rows."""
    lines: Callable[[], Ints] | None = None
    """Gives each row's line, or its row in the sheet, from 1."""

    def filled(self, row: int) -> dict[int, str]:
        """A row's filled cells, by column."""
        cells = self.cells.iloc[row].dropna()
        texts = map(tidy, map(as_text, cells.tolist()))
        return {at: text for at, text in zip(cells.index, texts, strict=True) if text}

    def numbers(self, cells: "pd.Series[Any]") -> Floats | None:
        """The filled cells as numbers, if they all are."""
        if cells.dtype.kind in "iuf":
            numbers: Floats = cells.to_numpy(float)
        else:
            values = values_of(cells)
            texts = list(map(tidy, values.texts))
            if not all(text in NO_VALUE or numerals.is_numeral(text) for text in texts):
                return None
            mark = numerals.mark_shown(texts) or self.notation.decimal or "."
            numbers = values.spread(numerals.parse(texts, mark), np.nan)
        return found if len(found := numbers[np.isfinite(numbers)]) else None


@dataclass(frozen=True)
class Preview:
    """The top of a file. `Options.skip` counts these lines."""

    lines: tuple[str, ...] = ()
    """A sheet's cells are joined by tabs."""
    sheets: tuple[str, ...] = ()


def filled_length(cells: Sequence[str]) -> int:
    """The length of a row without the blanks at its end."""
    return next((n for n in range(len(cells), 0, -1) if cells[n - 1].strip()), 0)


def numeric_columns(rows: Rows) -> dict[int, set[str]]:
    """By position, the numerals of each column that has some and no other value."""
    found = {}
    for at, column in enumerate(zip_longest(*rows, fillvalue="")):
        texts = {*map(tidy, set(column))} - NO_VALUE
        if texts and all(map(numerals.is_numeral, texts)):
            found[at] = texts
    return found


def decimal_shown(rows: Rows) -> str | None:
    """The decimal mark that the columns of numbers show. Units and totals are passed over."""
    inner = rows[1:-3] if len(rows) > 10 else rows
    columns = numeric_columns([row[:_MOST_COLUMNS] for row in inner])
    return numerals.mark_shown(text for texts in columns.values() for text in texts)
