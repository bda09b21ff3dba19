"""A column as its distinct values, so that no later step works cell by cell."""

from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from functools import cached_property
from typing import Any, TypeVar

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from bnwidgets.model.arrays import Bools, Codes, Floats
from bnwidgets.model.errors import DataError
from bnwidgets.model.names import as_text

T = TypeVar("T")
_SAMPLE = 1000
_WORTH_THREADS = 20_000
_AT_ONCE = 8


@dataclass(frozen=True, eq=False)
class Values:
    """Cell `i` holds `distinct[codes[i]]`, or nothing where the code is -1."""

    name: str
    distinct: NDArray[Any]
    codes: Codes
    declared: bool = False
    """Whether the values are a Categorical's categories. Some may be in no cell."""

    @property
    def is_numeric(self) -> bool:
        return self.distinct.dtype.kind in "iuf"

    @cached_property
    def texts(self) -> list[str]:
        return list(map(as_text, self.distinct))

    @cached_property
    def numbers(self) -> Floats:
        """The values that are numbers, and NaN for the rest. No text is parsed."""
        if not self.is_numeric:
            real = [type(value) is not str and _is_number(value) for value in self.distinct]
            return np.where(real, self.distinct, np.nan).astype(float)
        # Through text, a single-precision 0.1 stays 0.1.
        narrow = self.distinct.dtype.kind == "f" and self.distinct.itemsize < 8
        return (self.distinct.astype(str) if narrow else self.distinct).astype(float)

    def counts(self, weights: Floats | None = None) -> Floats:
        """How many cells hold each value, or their total weight."""
        shifted = np.add(self.codes, 1, dtype=np.intp)
        return np.bincount(shifted, weights, len(self.distinct) + 1)[1:].astype(float)

    def spread(self, per_value: NDArray[Any], blank: object) -> NDArray[Any]:
        """One entry for each cell, from one for each value."""
        lookup = np.empty(len(per_value) + 1, per_value.dtype)
        lookup[:-1], lookup[-1] = per_value, blank
        return lookup.take(self.codes)

    def first_row(self, among: Bools) -> int:
        return int(self.spread(among, False).argmax())


def values_of(series: "pd.Series[Any]") -> Values:
    name, array = as_text(series.name), series.array
    if isinstance(array, pd.Categorical):
        return Values(name, _as_array(array.categories), array.codes, declared=True)
    try:
        if len(series) and _is_arrow_text(series):
            codes, distinct = _factorize_arrow(array)
        elif series.dtype == object or isinstance(series.dtype, pd.StringDtype):
            codes, distinct = _factorize_objects(cells := np.asarray(array))
            if _may_hide_booleans(cells, distinct):
                texts = [str(c) if isinstance(c, bool | np.bool_) else c for c in cells]
                codes, distinct = pd.factorize(np.fromiter(texts, object))
        elif isinstance(series.dtype, pd.SparseDtype):
            codes, distinct = pd.factorize(np.asarray(array))
        else:
            codes, distinct = array.factorize()
    except (TypeError, NotImplementedError):
        raise DataError(
            f"Column {name!r} holds lists or other collections. Give each cell one value."
        ) from None
    return Values(name, _as_array(distinct), codes)


def texts_of(series: "pd.Series[Any]") -> list[str]:
    """As `values_of(series).texts`, without the work of numbering the cells."""
    if not _is_arrow_text(series):
        return values_of(series).texts
    cells: Any = series.array
    return [text for text in cells.__arrow_array__().unique().to_pylist() if text is not None]


def for_each(
    job: Callable[["pd.Series[Any]"], T], columns: Sequence["pd.Series[Any]"]
) -> Iterator[T]:
    """A job's result for each column, a few columns at a time so that memory stays small."""
    if not any(len(column) >= _WORTH_THREADS and _is_arrow_text(column) for column in columns):
        yield from map(job, columns)
        return
    with ThreadPoolExecutor(4) as pool:  # Arrow hashes without the interpreter's lock.
        for start in range(0, len(columns), _AT_ONCE):
            yield from pool.map(job, columns[start : start + _AT_ONCE])


def _is_number(value: object) -> bool:
    return isinstance(value, int | float | np.integer | np.floating) and not isinstance(value, bool)


def _is_arrow_text(series: "pd.Series[Any]") -> bool:
    return isinstance(dtype := series.dtype, pd.StringDtype) and dtype.storage == "pyarrow"


def _may_hide_booleans(cells: NDArray[Any], distinct: NDArray[Any]) -> bool:
    """To Python, True is 1 and False is 0, but as states they differ."""
    return not {0, 1}.isdisjoint(distinct) and pd.api.types.infer_dtype(cells).startswith("mixed")


def _as_array(values: Any) -> NDArray[Any]:
    if values.dtype.kind == "M":
        return np.array(pd.Index(values).astype(str), dtype=object)
    return np.asarray(values, dtype=None if values.dtype.kind in "iuf" else object)


def _factorize_arrow(cells: Any) -> tuple[Codes, Any]:
    """As `factorize`, without its copies."""
    encoded = cells.__arrow_array__().dictionary_encode()
    encoded = encoded.chunk(0) if encoded.num_chunks == 1 else encoded.combine_chunks()
    codes = encoded.indices.fill_null(-1) if encoded.null_count else encoded.indices
    return codes.to_numpy(), np.array(encoded.dictionary.to_pylist(), dtype=object)


def _factorize_objects(cells: NDArray[Any]) -> tuple[Codes, Any]:
    """Equal cells are mostly the very same object, and addresses hash faster than text."""
    addresses = np.frombuffer(cells.tobytes(), np.intp)
    if len(pd.unique(addresses[:_SAMPLE])) > _SAMPLE // 4:
        return pd.factorize(cells)
    objects, distinct = pd.factorize(addresses, size_hint=_SAMPLE)
    rows = np.empty(len(distinct), np.intp)
    rows[objects] = np.arange(len(cells))
    codes, values = pd.factorize(cells[rows])
    return (objects if len(values) == len(rows) else codes.take(objects)), values
