"""A table counted for one class column, so that the panel's controls never count it again."""

from collections.abc import Collection

from bnwidgets.data import Table
from bnwidgets.data.weights import weights_of
from bnwidgets.learning.naive import read_labels, tally
from bnwidgets.learning.naive_holdout import HeldOut, folds, held_out
from bnwidgets.learning.naive_input import feature_codes, with_labels
from bnwidgets.model.errors import DataError
from bnwidgets.network import Network

MOST_CLASSES = 500


class Study:
    def __init__(self, table: Table, target: str) -> None:
        self.features, column = with_labels(table, target, named=False)
        if (classes := column.nunique()) > MOST_CLASSES:
            raise DataError(
                f"{target!r} has {classes:,} different values, and the panel takes at most "
                f"{MOST_CLASSES} classes. Choose another column as the class."
            )
        self._labels = read_labels(column, target)
        self.tally = tally(self.features, self._labels, weights=weights_of(self.features, None))
        self._folds = folds(self.features, self._labels)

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
