"""Cross-validating naive Bayes. States and bins come from the training rows alone."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass

import numpy as np

from bnwidgets.data import Table, Use
from bnwidgets.model.arrays import Codes, Ints
from bnwidgets.naive_bayes.counts import Counts, Labels, log_scores, tally
from bnwidgets.naive_bayes.inputs import feature_codes

FOLDS = 5
MOST_TESTED = 5000
"""In a larger table one part of at most this many rows is held out, so that sliders stay live."""


@dataclass(frozen=True, eq=False)
class Fold:
    """The counts of the training rows, and the held-out rows in their states."""

    tally: Counts
    codes: Codes
    actual: Codes


@dataclass(frozen=True, eq=False)
class HeldOut:
    method: str
    classes: tuple[str, ...]
    actual: Codes
    predicted: Ints
    """-1 where every class scored 0."""
    baseline: float
    """The accuracy of always answering the commonest class of the training rows."""

    @property
    def rows(self) -> int:
        return len(self.actual)

    @property
    def right(self) -> int:
        return int((self.actual == self.predicted).sum())

    @property
    def accuracy(self) -> float:
        return self.right / self.rows

    @property
    def undecided(self) -> int:
        return int((self.predicted < 0).sum())

    def count(self, actual: int, predicted: int) -> int:
        """One cell of the confusion matrix."""
        return int(((self.actual == actual) & (self.predicted == predicted)).sum())

    def commonest(self, most: int) -> list[int]:
        counts = np.bincount(self.actual, minlength=len(self.classes))
        return sorted(np.argsort(-counts, kind="stable")[:most].tolist())


def folds(features: Table, labels: Labels, uses: Mapping[str, Use] | None = None) -> list[Fold]:
    """Seeded, stratified folds; none if there are too few rows."""
    known = np.random.default_rng(0).permutation(np.flatnonzero(labels.codes >= 0))
    if len(known) < FOLDS:
        return []
    dealt = known[np.argsort(labels.codes[known], kind="stable")]
    if len(known) <= MOST_TESTED:
        parts = [dealt[start::FOLDS] for start in range(FOLDS)]
    else:
        parts = [dealt[:: max(FOLDS, -(-len(known) // MOST_TESTED))]]
    made = []
    for tested in parts:
        training = labels.codes >= 0
        training[tested] = False
        counted = tally(features.rows(training), labels.rows(training), uses)
        codes, _ = feature_codes(features.rows(tested), counted.features)
        made.append(Fold(counted, codes, labels.codes[tested]))
    return made


def held_out(parts: Sequence[Fold], pseudocount: float, leave_out: Collection[str]) -> HeldOut:
    predicted, guessed = [], 0
    for fold in parts:
        used = [at for at, node in enumerate(fold.tally.features) if node.name not in leave_out]
        scores = log_scores(fold.tally.nodes(pseudocount, leave_out), fold.codes[used])
        predicted.append(np.where(scores.max(axis=1) > -np.inf, scores.argmax(axis=1), -1))
        guessed += int((fold.actual == fold.tally.class_counts.argmax()).sum())
    actual = np.concatenate([fold.actual for fold in parts])
    return HeldOut(
        f"{len(parts)}-fold cross-validation" if len(parts) > 1 else "one random part",
        parts[0].tally.target.states,
        actual,
        np.concatenate(predicted),
        guessed / len(actual),
    )
