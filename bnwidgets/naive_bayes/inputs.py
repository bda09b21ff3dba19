"""The X and y of a classifier, in whatever form they come, as a table and a column beside it."""

import math
import os
from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
import pandas as pd

from bnwidgets.data import Remark, Table, Upload, encode, read_table
from bnwidgets.data.judging import merged_by_parsing
from bnwidgets.data.weights import is_per_row, is_reordered
from bnwidgets.model.arrays import Codes
from bnwidgets.model.errors import DataError, TooLargeError, warn
from bnwidgets.model.limits import bytes_text, limits
from bnwidgets.model.names import as_text, first_repeat, listing
from bnwidgets.model.node import Node


def as_table(X: Any, names: Sequence[str] | None = None) -> Table:
    """X as a table. Columns without names take those of the fitted features, or x0, x1, ..."""
    if isinstance(X, str | os.PathLike | Upload | Table):
        return read_table(X, blank_rows=names is not None)
    return Table(_unnamed(X, names) if hasattr(X, "toarray") else _as_frame(X, names))


def _as_frame(X: Any, names: Sequence[str] | None) -> pd.DataFrame:
    if isinstance(X, pd.Series) and (names is None or [*names] == [as_text(X.name)]):
        X = X.to_frame()  # The only feature; any other Series is a row.
    elif isinstance(X, pd.Series | Mapping):
        one_row = not any(map(pd.api.types.is_list_like, dict(X).values()))
        X = pd.DataFrame([dict(X)] if one_row else X)
    elif isinstance(X, list | tuple) and X and isinstance(X[0], Mapping):
        X = pd.DataFrame(X)
    elif not isinstance(X, pd.DataFrame):
        return _unnamed(X, names)
    columns = [as_text(name).strip() for name in X.columns]
    if (twice := first_repeat(columns)) is not None:
        raise DataError(f"Two columns are called {twice!r}; rename one.")
    if names is not None and isinstance(X.columns, pd.RangeIndex) and not {*names} & {*columns}:
        return _unnamed(X, names)
    frame: pd.DataFrame = X.set_axis(columns, axis=1)
    return frame


def _unnamed(X: Any, names: Sequence[str] | None) -> pd.DataFrame:
    if hasattr(X, "toarray"):
        X = _dense(X)
    elif not isinstance(X, pd.DataFrame):
        X = np.asarray(X) if hasattr(X, "__array__") else np.array(X, dtype=object)
    if X.ndim != 2:
        raise DataError(
            "X must be a table: a DataFrame, a path, or rows of equal length. Reshape your data: "
            "write one row as [[...]] or as a dict by column."
        )
    if getattr(X, "dtype", np.dtype(object)).kind == "c":
        raise DataError("Complex data not supported. Pass the real and imaginary parts apart.")
    if not X.shape[1]:
        raise DataError(f"X has 0 feature(s) (shape={X.shape}) while a minimum of 1 is required.")
    names = [f"x{at}" for at in range(X.shape[1])] if names is None else names
    if len(names) != X.shape[1]:
        raise DataError(
            f"X has {X.shape[1]} features, but NaiveBayes is expecting {len(names)} features as "
            f"input: {listing(names)}. Pass them all, or a DataFrame with named columns."
        )
    return pd.DataFrame(X, copy=False).set_axis(list(names), axis=1).infer_objects()


def _dense(X: Any) -> Any:
    """A sparse matrix in full, at a byte a cell if it holds small whole numbers, as most do."""
    X = X.tocoo().tocsc() if X.ndim == 2 else X
    if X.ndim == 2 and np.isin(X.data, np.arange(128)).all():
        X = X.astype(np.int8)
    if (size := 3 * math.prod(X.shape) * X.dtype.itemsize) > limits.memory:
        raise TooLargeError(
            f"Naive Bayes counts the zeros of a sparse X too, which takes {bytes_text(size)}; the "
            f"limit is {bytes_text(limits.memory)}. Use fewer features or raise bn.limits.memory."
        )
    return X.toarray()


def with_labels(table: Table, y: Any, named: bool) -> tuple[Table, pd.Series]:
    """The features and the class of each row. `y` is a column's name, or a value for each row.

    With `named`, the rows of `table` have labels of their own, which a Series is matched on.
    """
    if y is None:
        raise DataError(
            "NaiveBayes requires y to be passed, but the target y is None. Give the class as y: "
            "the name of its column, or a value for each row."
        )
    if not is_per_row(y):
        (at,) = table.require([as_text(y)])
        return table.without(at), _classes_in(table, at)
    frame = table.frame
    column = _column(y)
    if len(column) != len(frame):
        raise DataError(f"X has {len(frame):,} rows but y has {len(column):,}; they must match.")
    if (
        named
        and isinstance(y, pd.Series | pd.DataFrame)
        and is_reordered(frame.index, column.index)
    ):
        warn(
            "X and y have the same row labels in different orders, so rows were matched by "
            "label. To match them by position, pass y.to_numpy()."
        )
        column = column.reindex(frame.index)
    return table, column


def _classes_in(table: Table, at: int) -> pd.Series:
    """A file's classes are numbers only where that loses nothing: not 3.1 beside 3.10, or $5."""
    cells = table.frame.iloc[:, at]
    if table.read_written is None or cells.dtype.kind not in "iuf":
        return cells
    texts = table.unparsed(at)
    bare = texts.dropna().drop_duplicates().str.fullmatch(r"[-+\d.,eE]+").all()
    return cells if bare and not merged_by_parsing(table, at) else texts


def _column(y: Any) -> pd.Series:
    if isinstance(y, pd.Series):
        return y
    columns = pd.DataFrame(y if pd.api.types.is_list_like(y) else np.asarray(y))
    if columns.shape[1] != 1:
        raise DataError(f"y must hold one class for each row, not {columns.shape[1]} columns.")
    column = columns.iloc[:, 0]
    return column if isinstance(y, pd.DataFrame) else column.rename(None)


def feature_codes(table: Table, features: Sequence[Node]) -> tuple[Codes, tuple[Remark, ...]]:
    """The features' states in every row, and remarks. What is absent or unseen is missing."""
    cases = encode(table, features, optional=[node.name for node in features], unknown="missing")
    return cases.codes, cases.remarks
