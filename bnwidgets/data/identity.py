"""Telling one table of cases from another, and one of its rows from the rest."""

import hashlib
from collections.abc import Container
from dataclasses import dataclass
from typing import Any, Self

import pandas as pd

from bnwidgets.data.judging import is_identifier
from bnwidgets.data.levels import levels_of
from bnwidgets.data.table import Table
from bnwidgets.data.values import values_of
from bnwidgets.model.arrays import Ints
from bnwidgets.model.names import as_text

_SAMPLE = 1000


def rows_digest(frame: pd.DataFrame) -> str:
    """Of the cells as read, so it does not depend on how the file was saved."""
    # A DataFrame's unused columns may hold anything, such as lists.
    columns = (cells.map(ascii) if cells.dtype == object else cells for _, cells in frame.items())
    hashable = pd.DataFrame(dict(enumerate(each.array for each in columns)), copy=False)
    hashes = pd.util.hash_pandas_object(hashable, index=False).to_numpy()
    return hashlib.sha256(hashes.tobytes()).hexdigest()[:16]


def identifiers(table: Table, taken: Container[int | None]) -> "pd.Series[Any] | None":
    """The first column that names the cases, as it is written, apart from those `taken`."""
    for at, (_, cells) in enumerate(table.frame.iloc[:_SAMPLE].items()):
        if at not in taken and table.names[at] != table.weights:
            top = cells.map(as_text, na_action="ignore") if cells.dtype == object else cells
            if is_identifier(levels_of(values_of(top), None)):
                return table.written.iloc[:, at]
    return None


@dataclass(frozen=True, eq=False)
class RowNames:
    """How somebody would find a case in the file."""

    lines: Ints | None = None
    ids: "pd.Series[Any] | None" = None

    @classmethod
    def of(cls, table: Table, taken: Container[int | None]) -> Self:
        return cls(table.read_lines() if table.read_lines else None, identifiers(table, taken))

    def name(self, row: int, label: object) -> str:
        """`label` is the row's in the index."""
        place = f"index {label}" if self.lines is None else f"row {self.lines[row]:,}"
        if self.ids is None or pd.isna(cell := self.ids.iloc[row]) is True:
            return place
        return f"{self.ids.name} {as_text(cell)[:60]}, {place}"
