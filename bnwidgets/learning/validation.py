"""Predicting cases that a model has not learned from."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

import numpy as np

from bnwidgets.data.cases import MISSING
from bnwidgets.learning import em
from bnwidgets.learning.constraints import Constraints
from bnwidgets.learning.folds import Fold, Part, labelled_cases
from bnwidgets.learning.measures import Measures
from bnwidgets.learning.prior import Experience, Prior, worth_by_node
from bnwidgets.learning.progress import Report
from bnwidgets.learning.structure import with_learned_arcs
from bnwidgets.learning.tally import tally_codes
from bnwidgets.model.arguments import Names
from bnwidgets.model.arrays import Codes, Floats
from bnwidgets.model.errors import DataError, NetworkError
from bnwidgets.model.model import Model


@dataclass(frozen=True)
class Refit:
    """How each fold's network is learned. By default, no number of the given one is used."""

    pseudocount: float = 0
    experience: Experience = None
    """What the given tables are worth. Their own experience may be of these cases, so is unused."""
    fixed: Names = ()
    search: Constraints | None = None
    """To learn the arcs anew as well, within these."""

    def start(self, model: Model) -> tuple[Model, Prior]:
        """The network with only the numbers that each fold may use, and what those are worth."""
        worth = {model.nodes[at]: n for at, n in worth_by_node(model, self.experience).items() if n}
        prior = Prior.of(model, dict.fromkeys(model.nodes, 0.0) | worth, self.fixed)
        if self.search and (worth or prior.fixed):
            raise NetworkError("Tables cannot be kept while the arcs are learned anew. Choose one.")
        forgotten = (
            node.replace(cpt=None)
            for at, node in enumerate(model.members)
            if node.name not in worth and at not in prior.fixed
        )
        return model.replacing(forgotten), prior

    def fit(
        self, start: Model, prior: Prior, codes: Codes, part: Part, report: Report
    ) -> em.Fit[Model]:
        """From `start` and the cases of `part` alone."""
        rows = np.maximum(codes.take(part.rows, axis=1), MISSING)
        if self.search:

            def stepped(steps: int) -> None:
                report(f"Searching for arcs: step {steps:,}")

            start = Model(
                with_learned_arcs(start.members, rows, self.search, stepped, part.weights)
            )
        report("Fitting the tables")
        settings = em.Settings(
            self.pseudocount,
            progress=lambda n: report(f"Fitting the tables: iteration {n:,} of EM"),
            patience=em.LITTLE_PATIENCE if self.search else em.PATIENCE,
        )
        return em.fit_tally(start, tally_codes(start, rows, part.weights), settings, prior)


def all_cases(actual: Codes, weights: Floats | None, target: str) -> Fold:
    """For a model as it stands: every case with a class is tested, and sets the baseline."""
    part = Part.of(labelled_cases(actual, weights), weights is not None)
    if not len(part.rows):
        raise DataError(f"No case has a value of {target!r}, so none can be tested.")
    return Fold(part, part)


def measured(
    states: Sequence[str], actual: Codes, answers: Iterable[tuple[Fold, Floats]]
) -> Measures:
    """From each fold with the probabilities for its tested rows, put in the order of the rows."""
    parts = []
    for fold, probabilities in answers:
        training, tested = fold.training, fold.tested
        classes = actual[training.rows].astype(np.intp).clip(MISSING) + 1
        commonest = np.bincount(classes, training.weights, len(states) + 1)[1:].argmax()
        weights = np.ones(len(tested.rows)) if tested.weights is None else tested.weights
        parts.append((tested.rows, probabilities, weights, np.full(len(weights), commonest)))
    columns = [np.concatenate(column) for column in zip(*parts, strict=True)]
    order = np.argsort(columns[0], kind="stable")
    rows, *rest = (column.take(order, axis=0) for column in columns)
    return Measures(tuple(states), rows, actual[rows], *rest)
