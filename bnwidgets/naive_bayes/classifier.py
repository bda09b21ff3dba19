"""The public `NaiveBayes`: a classifier in scikit-learn's style whose model is a `Network`."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from copy import copy
from importlib import import_module
from importlib.util import find_spec
from typing import Any, Self, TypeAlias

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike, NDArray

from bnwidgets.data import Cases, Source, Table, encode
from bnwidgets.data.columns import uses_named
from bnwidgets.data.remarks import pass_on
from bnwidgets.data.weights import Weights, looks_like_counts, weights_column, weights_of
from bnwidgets.inference.sampling import generator
from bnwidgets.learning.estimate import checked_pseudocount
from bnwidgets.learning.folds import folds_of
from bnwidgets.learning.validation import all_cases, measured
from bnwidgets.model.arguments import Name, Names, Seed
from bnwidgets.model.arrays import Codes, Floats
from bnwidgets.model.errors import DataError, NetworkError, warn
from bnwidgets.model.names import as_names, as_text, listing, suggestion, unused_name
from bnwidgets.naive_bayes.counts import Trained, log_scores, posteriors, read_labels, tally
from bnwidgets.naive_bayes.inputs import as_table, feature_codes, with_labels
from bnwidgets.naive_bayes.worksheet import Worksheet, worksheet, worksheet_steps
from bnwidgets.network import Network, labelled
from bnwidgets.network.explanation import Explanation
from bnwidgets.network.validated import Validation

Features: TypeAlias = Source | ArrayLike | Mapping[str, ArrayLike] | Sequence[Mapping[str, Name]]
"""A DataFrame, a path, an array or sparse matrix, a dict by column, or a list of rows."""


class NaiveBayes:
    """A classifier that takes the features to be independent given the class.

    `pseudocount` is added to every count of a feature; the class prior is not smoothed.
    The columns named in `categorical` are never binned or left out.

    >>> model = bn.NaiveBayes().fit(bn.examples.play_tennis(), "PlayTennis")
    >>> model.predict([["Sunny", "Cool", "High", "Strong"]]).tolist()
    ['No']
    """

    classes_: NDArray[Any]
    """The values of y, sorted. The columns of `predict_proba` follow them."""
    network_: Network
    """The class node, and then one child for each feature."""
    target_: str
    """The name of the class node."""
    n_features_in_: int
    """How many features `fit` was given."""
    feature_names_in_: NDArray[np.object_]
    """Their names, where the columns had names."""

    def __init__(self, pseudocount: float = 1, *, categorical: Names = ()) -> None:
        self.pseudocount = pseudocount
        self.categorical = categorical

    def fit(
        self, X: Features, y: Name | ArrayLike | None = None, sample_weight: Weights = None
    ) -> Self:
        """Learn from a DataFrame, path or array. `y` names a column or holds each row's class.

        `sample_weight` says how many cases each row stands for, in the same two ways.

        >>> days = bn.examples.play_tennis()
        >>> bn.NaiveBayes().fit(days[["Outlook", "Wind"]], days["PlayTennis"]).network_.edges
        (('PlayTennis', 'Outlook'), ('PlayTennis', 'Wind'))
        """
        pseudocount = checked_pseudocount(self.pseudocount)
        whole = as_table(X)
        table, column = with_labels(whole, y, isinstance(X, pd.DataFrame))
        weights = weights_of(table, sample_weight)
        if (at := weights_column(table, sample_weight)) is not None:
            table = table.without(at)
        columns = table.names
        name = "" if column.name is None else as_text(column.name).strip()
        if name in columns and table.frame[name].set_axis(column.index).equals(column):
            warn(f"The column {name!r} of X is the class itself, so it is not used as a feature.")
            table = table.without(columns.index(name))
        labels = read_labels(column, unused_name(name or "Class", table.names))
        uses = uses_named(categorical=[n for n in as_names(self.categorical) if n != name])
        counted = tally(table, labels, uses, weights)
        if not counted.features:
            raise DataError(
                " ".join(["No column can serve as a feature.", *map(str, counted.remarks)])
            )
        on_class = [remark for remark in whole.cell_remarks if name in remark.columns]
        doubts = looks_like_counts(whole, "sample_weight") if weights is None else []
        pass_on({remark.text: remark for remark in (*on_class, *counted.remarks, *doubts)}.values())
        self.network_ = Network(counted.nodes(pseudocount))
        self.classes_, self.target_ = labels.classes, labels.node.name
        if isinstance(y, np.ndarray):
            self.classes_ = self.classes_.astype(y.dtype)
        self.n_features_in_, self.feature_names_in_ = len(columns), np.array(columns, object)
        return self

    def predict(self, X: Features) -> NDArray[Any]:
        """The most probable class of each row. A missing or unseen value is left out of its row.

        >>> model = bn.NaiveBayes().fit(bn.examples.play_tennis(), "PlayTennis")
        >>> model.predict([["Overcast", None, None, "Weak"]]).tolist()
        ['Yes']
        """
        best = self._log_scores(self._table(X)).argmax(axis=1)
        return np.asarray(self.classes_[best])

    def predict_log_proba(self, X: Features) -> Floats:
        """The natural logarithm of `predict_proba`, even where that is too small for a float.

        >>> model = bn.NaiveBayes().fit(bn.examples.play_tennis(), "PlayTennis")
        >>> model.predict_log_proba([["Sunny", "Cool", "High", "Strong"]]).round(3)
        array([[-0.328, -1.273]])
        """
        scores = self._log_scores(self._table(X))
        scores -= scores.max(axis=1, keepdims=True)
        scores -= np.log(np.exp(scores).sum(axis=1, keepdims=True))
        return scores

    def predict_proba(self, X: Features) -> Floats:
        """P(class | row), with one column for each of `classes_`.

        >>> model = bn.NaiveBayes().fit(bn.examples.play_tennis(), "PlayTennis")
        >>> model.predict_proba([["Sunny", "Cool", "High", "Strong"]]).round(6)
        array([[0.720067, 0.279933]])
        """
        return np.exp(self.predict_log_proba(X))

    def score(
        self, X: Features, y: Name | ArrayLike | None = None, sample_weight: Weights = None
    ) -> float:
        """The share of rows with a known class that are predicted rightly. It takes what `fit`
        does.

        >>> days = bn.examples.play_tennis()
        >>> round(bn.NaiveBayes().fit(days, "PlayTennis").score(days, "PlayTennis"), 3)
        0.929
        """
        whole, y = self._table(X), self.target_ if y is None else y
        table, column = with_labels(whole, y, isinstance(X, pd.DataFrame))
        labels, classes = read_labels(column, self.target_), self.network_[self.target_]
        known = labels.codes >= 0
        if not known.all():
            warn(f"The score leaves out the rows that have no class: {(~known).sum():,}.")
        if whole.name and table is not whole:  # Another file may spell a class its own way.
            (actual,), _ = feature_codes(Table(column.to_frame(self.target_)), [classes])
        else:
            places = pd.Index(classes.states).get_indexer(pd.Index(labels.node.states))
            actual = np.append(places, -1)[labels.codes]
        if (strange := np.flatnonzero(known & (actual < 0))).size:
            warn(
                f"The score counts {strange.size:,} rows as wrong because the model does not know "
                f"their class, such as {as_text(column.iloc[strange[0]])!r}."
            )
        right = self._log_scores(table).argmax(axis=1) == actual
        weights = weights_of(table, sample_weight)
        return float(np.average(right[known], weights=None if weights is None else weights[known]))

    def explain(self, row: Features) -> Explanation[pd.Series]:
        """The working for one row: a dict, a Series or a list of values. It displays itself.

        >>> model = bn.NaiveBayes(pseudocount=0).fit(bn.examples.play_tennis(), "PlayTennis")
        >>> model.explain(["Sunny", "Cool", "High", "Strong"]).result.round(6).to_dict()
        {'No': 0.795417, 'Yes': 0.204583}
        """
        flat = isinstance(row, list | tuple | np.ndarray) and np.array(row, object).ndim == 1
        table = self._table([row] if flat else row)
        if len(table.frame) != 1:
            raise DataError(f"explain takes one row, not {len(table.frame):,}; try X.iloc[0].")
        sheet = self._worksheet(self._codes(table)[:, 0])
        result = labelled.joint(self.network_.dag, [0], sheet.posterior)
        return Explanation(worksheet_steps(sheet), result)

    def _validated(
        self, data: Features, target: Name, folds: int | None, seed: Seed, weights: Weights
    ) -> Validation:
        """For `bn.validate`. Each fold makes its own states and bins."""
        model = self if folds is None else copy(self).fit(data, target, weights)
        table, column = with_labels(model._table(data), target, isinstance(data, pd.DataFrame))
        nodes, per_row = model.network_.members, weights_of(table, weights)
        codes = model._codes(table)
        if folds is None:
            actual = encode(Table(column.to_frame(model.target_)), nodes[:1]).codes[0]
            fold = all_cases(actual, per_row, model.target_)
            answers = [(fold, posteriors(nodes, codes[:, fold.tested.rows]))]
        else:
            labels = read_labels(column, model.target_)
            apart = {weights_column(table, weights), *table.find([model.target_])}
            table = table.columns([at for at in range(len(table.names)) if at not in apart])
            uses = uses_named(
                categorical=[n for n in as_names(self.categorical) if n in table.names]
            )
            actual = labels.codes
            answers = [
                Trained.on(fold, table, labels, uses).answers(self.pseudocount)
                for fold in folds_of(actual, per_row, folds, generator(seed))
            ]
        method = (
            "the classifier as it stands" if folds is None else f"{folds:,}-fold cross-validation"
        )
        cases = Cases(np.vstack([actual, codes]), (), table.frame.index, per_row)
        return Validation(method, measured(nodes[0].states, actual, answers), nodes, 0, cases)

    def _table(self, X: Any) -> Table:
        fitted_network(self)
        return as_table(X, self.feature_names_in_.tolist())

    def _codes(self, table: Table) -> Codes:
        features = self.network_.members[1:]
        names = self.network_.nodes[1:]
        places = table.find(names)
        absent = [repr(name) for name, at in zip(names, places, strict=True) if at is None]
        if len(absent) == len(names) and table.names:
            raise DataError(f"X has none of the features. Name its columns {listing(absent)}.")
        if absent:
            warn(f"X has no column for {listing(absent)}, so the prediction does without.")
        codes, remarks = feature_codes(table, features)
        pass_on(remarks)
        return codes

    def _log_scores(self, table: Table) -> Floats:
        codes = self._codes(table)
        scores = log_scores(self.network_.members, codes)
        if len(stuck := np.flatnonzero(scores.max(axis=1) == -np.inf)):
            more = f" (and {len(stuck) - 1:,} more)" if len(stuck) > 1 else ""
            case = f"the row at index {table.frame.index[stuck[0]]}{more}"
            raise self._worksheet(codes[:, stuck[0]]).impossible(case)
        return scores

    def _worksheet(self, codes: Codes) -> Worksheet:
        target, *features = self.network_.members
        given = {n.name: n.states[at] for n, at in zip(features, codes, strict=True) if at >= 0}
        return worksheet(self.network_, target, given)

    def get_params(self, deep: bool = True) -> dict[str, Any]:
        """The constructor's arguments.

        >>> bn.NaiveBayes(0.5).get_params()
        {'pseudocount': 0.5, 'categorical': ()}
        """
        return {"pseudocount": self.pseudocount, "categorical": self.categorical}

    def set_params(self, **params: float | Names) -> Self:
        """Change the constructor's arguments, for the next `fit`.

        >>> bn.NaiveBayes().set_params(pseudocount=2)
        NaiveBayes(pseudocount=2)
        """
        known = self.get_params()
        if unknown := params.keys() - known.keys():
            name = min(unknown)
            raise NetworkError(f"NaiveBayes has no parameter {name!r}. {suggestion(name, known)}")
        vars(self).update(params)
        return self

    _estimator_type = "classifier"

    def __sklearn_tags__(self) -> Any:
        utils = import_module("sklearn.utils")  # Only scikit-learn itself asks.

        return utils.Tags(
            estimator_type="classifier",
            target_tags=utils.TargetTags(required=True),
            classifier_tags=utils.ClassifierTags(),
            input_tags=utils.InputTags(categorical=True, string=True, allow_nan=True, sparse=True),
        )

    def __repr__(self) -> str:
        kept = f", categorical={self.categorical!r}" if as_names(self.categorical) else ""
        return f"NaiveBayes(pseudocount={self.pseudocount!r}{kept})"


def fitted_network(model: NaiveBayes) -> Network:
    if not hasattr(model, "network_"):
        raise _not_fitted("This NaiveBayes is not fitted yet. Call fit(X, y) first.")
    return model.network_


def _not_fitted(message: str) -> NetworkError:
    """An error that is scikit-learn's `NotFittedError` too, where that library is present."""
    if find_spec("sklearn") is None:
        return NetworkError(message)
    bases = NetworkError, import_module("sklearn.exceptions").NotFittedError
    # A class made here cannot be found by name, so it travels between processes as a call.
    kind = type("NotFittedError", bases, {"__reduce__": lambda error: (_not_fitted, error.args)})
    error: NetworkError = kind(message)
    return error
