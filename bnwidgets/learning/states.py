"""Nodes with states taken from data that may come in chunks, and with the arcs that are given."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd

from bnwidgets.data import ReadingError, Remark, Table, Use
from bnwidgets.data.values import values_of
from bnwidgets.data.weights import Weights, weights_column, weights_of
from bnwidgets.learning.chunks import Data, summarised, weights_for
from bnwidgets.model.errors import DataError, NetworkError
from bnwidgets.model.names import as_text, suggestion
from bnwidgets.model.node import Node

_MOST_VALUES = 50_000
_MOST_ROWS = 200_000


@dataclass(frozen=True)
class _Frequencies:
    """By column, how many cases have each value."""

    columns: dict[str, "pd.Series[Any]"]
    declared: frozenset[str]
    """The columns that are Categoricals."""
    remarks: tuple[Remark, ...]


def stand_in(data: Data, uses: Mapping[str, Use], weights: Weights) -> Table:
    """A table of bounded size whose columns have the values of all chunks, in their proportions."""
    weights_at = weights_for(data, weights)

    def of_chunk(table: Table, first_row: int) -> _Frequencies:
        return _frequencies(table, uses, weights_at(table, first_row))

    found = summarised(data, of_chunk, _merged)
    n_rows = max((counts.sum() for counts in found.columns.values()), default=0)
    share, columns = min(1, _MOST_ROWS / max(n_rows, 1)), {}
    for name, counts in found.columns.items():
        # A value of no weight is still a state, but must not move the cut points of measurements.
        least = counts.index.dtype.kind != "f" or len(counts) <= 12
        repeats = np.maximum(np.ceil(counts.to_numpy() * share), least).astype(int)
        cells = pd.Series(counts.index.repeat(repeats))
        columns[name] = (
            cells.astype(pd.CategoricalDtype(counts.index)) if name in found.declared else cells
        )
    return Table(pd.DataFrame(columns), remarks=found.remarks)


def _frequencies(table: Table, uses: Mapping[str, Use], weights: Weights) -> _Frequencies:
    if not len(table.frame):
        return _Frequencies({}, frozenset(), ())
    per_row, columns, declared = weights_of(table, weights), {}, set()
    unparsed = table.find([name for name, use in uses.items() if use.kind == "category"])
    for at in set(table.require(table.names)) - {weights_column(table, weights)}:
        values = values_of(table.unparsed(at) if at in unparsed else table.frame.iloc[:, at])
        if values.name in table.problems and at not in unparsed:
            raise ReadingError(table.problems[values.name])
        columns[at] = values.name, pd.Series(values.counts(per_row), values.distinct)
        declared |= {values.name} if values.declared else set()
    ordered = dict(columns[at] for at in sorted(columns))
    return _Frequencies(ordered, frozenset(declared), table.cell_remarks)


def _merged(first: _Frequencies, second: _Frequencies) -> _Frequencies:
    merged = first.columns | second.columns
    for name in first.columns.keys() & second.columns.keys():
        both = first.columns[name], second.columns[name]
        parts = [counts for counts in both if len(counts)] or both[:1]
        counts = pd.concat(parts).groupby(level=0, sort=False).sum()
        if len(counts) > _MOST_VALUES:  # Measurements: a fair sample is enough to cut them up.
            lots = pd.util.hash_array(counts.index.to_numpy())
            counts = counts.iloc[np.sort(np.argsort(lots)[:_MOST_VALUES])]
        merged[name] = counts
    remarks = tuple(dict.fromkeys(first.remarks + second.remarks))
    return _Frequencies(merged, first.declared | second.declared, remarks)


def checked_edges(edges: object, option: str = "edges") -> list[tuple[str, str]]:
    example = f"such as {option}=[('Rain', 'Wet')], or [] for none"
    if isinstance(edges, str | dict) or not isinstance(edges, Iterable):
        raise NetworkError(f"`{option}` must be a list of (parent, child) pairs, {example}.")
    pairs = []
    for edge in edges:
        if isinstance(edge, str) or not isinstance(edge, Sequence | np.ndarray) or len(edge) != 2:
            raise NetworkError(f"{edge!r} is not a (parent, child) pair, {example}.")
        pairs.append((as_text(edge[0]), as_text(edge[1])))
    return sorted(set(pairs)) if isinstance(edges, set | frozenset) else list(dict.fromkeys(pairs))


def check_ends(nodes: Sequence[Node], edges: Sequence[Sequence[str]]) -> None:
    names = dict.fromkeys(node.name for node in nodes)
    if absent := [name for edge in edges for name in edge if name not in names]:
        raise DataError(f"The data has no column {absent[0]!r}. {suggestion(absent[0], names)}")


def with_edges(nodes: Sequence[Node], edges: Sequence[tuple[str, str]]) -> list[Node]:
    """The nodes, with their parents in the order of `edges`."""
    check_ends(nodes, edges)
    parents: dict[str, list[str]] = {node.name: [] for node in nodes}
    for parent, child in edges:
        parents[child].append(parent)
    return [node.replace(parents=parents[node.name], cpt=None) for node in nodes]
