"""A table counted for one class column, so that the panel's controls never count it again."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import replace

import numpy as np
import pandas as pd

from bnwidgets.data import Link, Table, encode
from bnwidgets.data.weights import weights_of
from bnwidgets.data_pages.dataset import Dataset
from bnwidgets.learning.folds import FOLDS, Fold, folds_of, labelled_cases
from bnwidgets.learning.measures import Measures
from bnwidgets.learning.validation import measured
from bnwidgets.model.arrays import Codes, Floats
from bnwidgets.model.errors import DataError
from bnwidgets.model.node import Node
from bnwidgets.naive_bayes.counts import Trained, read_labels, tally
from bnwidgets.naive_bayes.inputs import feature_codes, with_labels

MOST_CLASSES = 500
_MOST_TESTED = 5000
"""Of a larger table, one part of about this many rows is held out, so that sliders stay live."""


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
        self._trained = [
            Trained.on(fold, self.features, self._labels, uses) for fold in self._folds(weights)
        ]

    def _folds(self, weights: Floats | None) -> list[Fold]:
        actual, random = self._labels.codes, np.random.default_rng(0)
        n_rows = int(np.count_nonzero(labelled_cases(actual, weights)))
        if n_rows > _MOST_TESTED:
            return [next(folds_of(actual, weights, max(FOLDS, -(-n_rows // _MOST_TESTED)), random))]
        try:
            return list(folds_of(actual, weights, FOLDS, random))
        except DataError:  # Too few cases.
            return []

    @property
    def method(self) -> str:
        return f"{FOLDS}-fold cross-validation" if len(self._trained) > 1 else "one random part"

    def held_out(self, pseudocount: float, left_out: Collection[str]) -> Measures | None:
        if not self._trained:
            return None
        used = {node.name for node in self.tally.features} - set(left_out)
        answers = (t.answers(pseudocount, set(self.features.names) - used) for t in self._trained)
        return measured(self._labels.node.states, self._labels.codes, answers)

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
