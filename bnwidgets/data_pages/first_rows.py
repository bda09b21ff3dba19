"""The top of a table as it was read."""

from dataclasses import dataclass

import pandas as pd

from bnwidgets.data import Table
from bnwidgets.model.names import as_text

_MOST_COLUMNS = 40
_LONGEST = 200


@dataclass(frozen=True)
class FirstRows:
    start: int
    """The position of the first column shown."""
    names: list[str]
    numeric: list[bool]
    rows: list[list[str | None]]
    """None is missing."""


def first_rows(table: Table, count: int, column: int = 0) -> FirstRows:
    """Of a wide table, the stretch of columns that has this one."""
    start = column - column % _MOST_COLUMNS
    span = slice(start, start + _MOST_COLUMNS)
    top = table.frame.iloc[:count, span]
    rows = [
        [None if pd.isna(cell) is True else as_text(cell)[:_LONGEST] for cell in row]
        for row in top.astype(object).to_numpy().tolist()
    ]
    return FirstRows(start, table.names[span], [d.kind in "iuf" for d in top.dtypes], rows)
