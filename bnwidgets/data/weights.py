"""How many cases each row stands for."""

import re
from collections.abc import Collection
from typing import Any

import numpy as np
import pandas as pd

from bnwidgets.data.remarks import ReadingError, Remark
from bnwidgets.data.table import Table
from bnwidgets.model.arrays import Floats
from bnwidgets.model.errors import DataError
from bnwidgets.model.names import as_text

Weights = str | Collection[float] | None
"""A column's name, or a number for each row."""
_COUNTS = re.compile(r"(?i)freq(uency)?|counts?|cnt|n|(num|n)?_?cases|weights|anzahl|effectifs?")


def is_per_row(value: object) -> bool:
    """Whether this holds a value for each row, or else names a column."""
    return not np.isscalar(value) and (
        pd.api.types.is_list_like(value) or hasattr(value, "__array__")
    )


def weights_column(table: Table, weights: object) -> int | None:
    """Where the weights stand, if they are a column: the one named, or else the format's own."""
    name = table.weights if weights is None else weights
    if name is None or is_per_row(name):
        return None
    return table.require([as_text(name)])[0]


def weights_of(table: Table, weights: object, first_row: int = 0) -> Floats | None:
    """A checked weight for each row, or None if every row is one case."""
    if (at := weights_column(table, weights)) is not None:
        name, cells = table.names[at], table.frame.iloc[:, at]
        if name in table.problems:
            raise ReadingError(table.problems[name])
    elif weights is None:
        return None
    else:
        name, cells = "", _as_column(weights, table)
    numbers: Floats = pd.to_numeric(cells, errors="coerce").to_numpy(float, na_value=np.nan)
    if (wrong := np.flatnonzero(~np.isfinite(numbers) | (numbers < 0))).size:
        cell = cells.iloc[wrong[0]]
        text = (
            f"The weight in {table.place(int(wrong[0]), name, first_row)} is "
            f"{'blank' if pd.isna(cell) else repr(as_text(cell))}; it must be a number, 0 or more."
        )
        raise ReadingError(Remark(text, "use", (name,) if name else ()))
    return numbers


def _as_column(weights: Any, table: Table) -> "pd.Series[Any]":
    """A Series that has the table's row labels in another order is matched by label."""
    cells = weights if isinstance(weights, pd.Series) else np.asarray(weights)
    if cells.shape != (len(table.frame),):
        found = f"{len(cells):,} weights" if cells.ndim == 1 else f"weights of shape {cells.shape}"
        raise DataError(f"The data has {len(table.frame):,} rows but {found}; they must match.")
    if isinstance(cells, pd.Series) and is_reordered(table.frame.index, cells.index):
        return cells.reindex(table.frame.index)
    return pd.Series(cells)


def is_reordered(rows: pd.Index, labels: pd.Index) -> bool:
    return not rows.equals(labels) and rows.is_unique and bool(rows.isin(labels).all())


def looks_like_counts(table: Table, option: str = "weights") -> list[Remark]:
    """A remark if a column is named as counts are, and the others list each combination once."""
    for at, name in enumerate(table.names):
        if not _COUNTS.fullmatch(name) or len(table.names) < 2:
            continue
        cells, others = table.frame.iloc[:, at], table.frame.drop(columns=table.frame.columns[at])
        if cells.dtype.kind not in "iuf" or not ((cells >= 0) & (cells % 1 == 0)).all():
            continue
        measured = any(dtype.kind == "f" for dtype in others.dtypes)
        if cells.max() > 1 and not measured and not others.duplicated().any():
            text = f"Column {name!r} looks like counts, but each row was taken as one case."
            return [Remark(text, "use", (name,), f"If it is, pass {option}={name!r}.")]
    return []
