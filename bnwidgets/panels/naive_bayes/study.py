"""A table counted for one class column, so that the panel's controls never count it again."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import replace

import numpy as np
import pandas as pd

from bnwidgets.data import Link, Table, Use, encode
from bnwidgets.data.weights import weights_of
from bnwidgets.model.arrays import Codes, Floats
from bnwidgets.model.errors import DataError
from bnwidgets.model.node import Node
from bnwidgets.naive_bayes.counts import read_labels, tally
from bnwidgets.naive_bayes.holdout import Fold, HeldOut, folds, held_out
from bnwidgets.naive_bayes.inputs import feature_codes, with_labels
from bnwidgets.network import Network
from bnwidgets.panels.reading.dataset import Dataset

MOST_CLASSES = 500
_MOST_CELLS = 5_000_000
"""Of a table of counts, written out with a row for each case."""


def usual_class(dataset: Dataset) -> str:
    """The last category, or else the last column."""
    columns = [column for column in dataset.columns.values() if column.use.kind != "weight"]
    if not columns:
        raise DataError(f"{dataset.name} has no column to take as the class.")
    return ([column for column in columns if column.use.kind == "category"] or columns)[-1].name


class Study:
    """Counts and folds for one class. Columns of `mapped` nodes are recoded to their states."""

    def __init__(self, dataset: Dataset, target: str, mapped: Sequence[tuple[Node, Link]]) -> None:
        states = {}
        for node, link in mapped:
            (codes,) = encode(dataset.table, [node], {node.name: link}).codes
            states[str(link.column)] = codes, node.states
        described = dataset.column(target)
        if described.use.cuts and target not in states:
            states[target] = described.codes(), described.states
        table = _recoded(dataset.table, states)
        self.features, column = with_labels(table, target, named=False)
        if target in dataset.uses and not described.use.cuts:
            column = table.unparsed(table.names.index(target)).astype("category")
        if (classes := column.nunique()) > MOST_CLASSES:
            raise DataError(
                f"{target!r} has {classes:,} different values, and the panel takes at most "
                f"{MOST_CLASSES} classes. Choose another column as the class."
            )
        self._labels = read_labels(column, target)
        if described.use.cuts and self._labels.node.states == described.states:
            self._labels = replace(self._labels, node=described.node)
        uses = {n: use for n, use in dataset.uses.items() if n != target and n not in states}
        weights = weights_of(self.features, None)
        if self.features.weights is not None:
            self.features = self.features.without(self.features.names.index(self.features.weights))
        self.tally = tally(self.features, self._labels, uses, weights)
        self.untested = ""
        """Why no rows are held out, if there are enough."""
        self._folds = self._made_folds(uses, weights)

    def _made_folds(self, uses: dict[str, Use], weights: Floats | None) -> list[Fold]:
        """Weighted rows are first expanded to cases, or a fold would hold out all equal cases."""
        features = self.features
        if weights is None:
            return folds(features, self._labels, uses)
        if (weights % 1).any() or weights.sum() * len(features.names) > _MOST_CELLS:
            self.untested = "These weights are not small whole counts, so no cases are held out."
            return []
        rows = np.arange(len(weights)).repeat(weights.astype(int))
        return folds(features.rows(rows), self._labels.rows(rows), uses)

    def network(self, pseudocount: float, left_out: Collection[str]) -> Network:
        return Network(self.tally.nodes(pseudocount, left_out))

    def held_out(self, pseudocount: float, left_out: Collection[str]) -> HeldOut | None:
        if not self._folds:
            return None
        used = {node.name for node in self.tally.features} - set(left_out)
        return held_out(self._folds, pseudocount, set(self.features.names) - used)

    def values(self, row: int) -> dict[str, str | None]:
        """Each feature's state in a row, or None where it is missing."""
        codes, _ = feature_codes(self.features.rows([row]), self.tally.features)
        pairs = zip(self.tally.features, codes[:, 0].tolist(), strict=True)
        return {node.name: node.states[at] if at >= 0 else None for node, at in pairs}

    def label(self, row: int) -> str | None:
        at = self._labels.codes[row]
        return self._labels.node.states[at] if at >= 0 else None


def _recoded(table: Table, states: Mapping[str, tuple[Codes, Sequence[str]]]) -> Table:
    """The table with some columns replaced by state numbers and their names."""

    def of(frame: pd.DataFrame) -> pd.DataFrame:
        frame = frame.copy(deep=False)
        for name, (codes, names) in states.items():
            cells = pd.Categorical.from_codes(codes, pd.Index(names))
            frame.isetitem(table.names.index(name), cells)
        return frame

    if not states:
        return table
    written = table.read_written and (lambda: of(table.written))
    return replace(table, frame=of(table.frame), read_written=written)
