"""Summaries of data that comes whole, in chunks, or as the partitions of a Dask DataFrame."""

import os
import pickle
import tempfile
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager
from functools import partial
from typing import IO, Any, TypeAlias, TypeGuard, TypeVar

import numpy as np
import pandas as pd

from bnwidgets.data import Source, Table, Upload, read_table
from bnwidgets.data.weights import Weights, is_per_row
from bnwidgets.model.errors import DataError

T = TypeVar("T")
Data: TypeAlias = Source | Iterable[Source]
"""A table, several chunks of one, or a Dask DataFrame."""


def is_whole(data: object) -> TypeGuard[Source]:
    return isinstance(data, pd.DataFrame | str | os.PathLike | Upload | Table)


def summarised(data: Data, summarise: Callable[[Table, int], T], merge: Callable[[T, T], T]) -> T:
    """Merge a summary of each chunk. `summarise` also gets the number of rows before its chunk."""
    if hasattr(data, "to_delayed"):
        return _on_dask(data, summarise, merge)
    # Merging equals with equals, as in a binary counter, keeps growing summaries from being
    # copied once for every chunk.
    stack: list[T] = []
    n_rows = 0
    for number, chunk in enumerate(map(read_table, _chunks(data)), 1):
        stack.append(summarise(chunk, n_rows))
        n_rows += len(chunk.frame)
        for _ in range((number & -number).bit_length() - 1):
            stack[-2:] = [merge(*stack[-2:])]
    if not stack:
        raise DataError("The data has no chunks. An iterator can be read only once; make it anew.")
    while len(stack) > 1:
        stack[-2:] = [merge(*stack[-2:])]
    return stack[0]


def weights_for(data: Data, weights: Weights) -> Callable[[Table, int], Weights]:
    """A way to get a chunk's weights, given the number of rows before it."""
    if is_whole(data) or not is_per_row(weights):
        return lambda table, first_row: weights
    if hasattr(data, "to_delayed"):
        raise DataError("The weights of a Dask DataFrame must be one of its columns; name it.")
    numbers = np.asarray(weights)
    return lambda table, first_row: numbers[first_row : first_row + len(table.frame)]


def _chunks(data: object) -> Iterator[Source]:
    several = isinstance(data, Iterable) and not is_whole(data) and not isinstance(data, Mapping)
    for chunk in data if several else [data]:  # type: ignore[attr-defined]
        if not is_whole(chunk):
            found = type(data).__name__ + several * f" holding a {type(chunk).__name__}"
            raise DataError(
                f"Expected a DataFrame, the path of a data file or several DataFrames, not a "
                f"{found}. pandas.DataFrame(data) makes a DataFrame of most things."
            )
        yield chunk


def _on_dask(data: Any, summarise: Callable[..., T], merge: Callable[[T, T], T]) -> T:
    from dask.delayed import delayed

    parts = [
        delayed(partial(_partition, summarise, number))(part)
        for number, part in enumerate(data.to_delayed())
    ]
    while len(parts) > 1:
        pairs = [delayed(merge)(*parts[at : at + 2]) for at in range(0, len(parts) - 1, 2)]
        parts = pairs + parts[2 * len(pairs) :]
    summary: T = parts[0].compute()
    return summary


def _partition(summarise: Callable[..., T], number: int, frame: pd.DataFrame) -> T:
    try:
        return summarise(read_table(frame), 0)
    except DataError as error:
        raise DataError(f"In partition {number}: {error}") from None


@contextmanager
def rereadable(data: Data) -> Iterator[Callable[[], Data]]:
    """A way to go through the data more than once. An iterator is parked in a temporary file."""
    if is_whole(data) or isinstance(data, list | tuple) or hasattr(data, "to_delayed"):
        yield lambda: data
        return
    with tempfile.TemporaryFile() as file:
        for chunk in _chunks(data):
            pickle.dump(chunk, file, pickle.HIGHEST_PROTOCOL)
        yield partial(_parked, file, file.tell())


def _parked(file: IO[bytes], end: int) -> Iterator[Source]:
    file.seek(0)
    while file.tell() < end:
        yield pickle.load(file)
