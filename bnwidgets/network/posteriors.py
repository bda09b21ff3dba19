"""Posteriors for every row of a table, and why some rows have none."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from itertools import islice
from typing import Any

import numpy as np
import pandas as pd

from bnwidgets import inference
from bnwidgets.data import Link, Remark, Table, encode
from bnwidgets.data.cases import MISSING, UNKNOWN_VALUE
from bnwidgets.data.matching import positions_for
from bnwidgets.learning.prediction import predicted_in_blocks
from bnwidgets.learning.progress import Report, silent
from bnwidgets.model.arrays import Bools, Codes
from bnwidgets.model.errors import ImpossibleEvidenceError
from bnwidgets.model.evidence import read_findings
from bnwidgets.model.model import Model
from bnwidgets.model.names import as_text, counted, listing, state_text
from bnwidgets.model.refusals import NO_JOINT, require_separate_cases
from bnwidgets.model.titles import Titles
from bnwidgets.network.placeholders import prediction_remark

_MOST_CAUSES = 20


@dataclass(frozen=True, eq=False)
class Predictions:
    probabilities: list[pd.DataFrame]
    """For each target, a column for each state, on the index of the table."""
    problems: pd.Series
    """For each row, why it has no prediction; blank if it has one."""
    remarks: tuple[Remark, ...]

    def rows(self, rows: Sequence[int]) -> "Predictions":
        """Those of the rows at these positions."""
        frames = [frame.take(rows) for frame in self.probabilities]
        return Predictions(frames, self.problems.take(rows), self.remarks)

    def titled(self, titles: Titles) -> "Predictions":
        """The same, with the titles of the targets and their states in place of their names."""

        def headings(states: pd.Index) -> pd.Index:
            name = str(states.name)
            return pd.Index([titles.state(name, state) for state in states], name=titles(name))

        frames = [frame.set_axis(headings(frame.columns), axis=1) for frame in self.probabilities]
        return Predictions(frames, self.problems, self.remarks)

    def columns(self) -> pd.DataFrame:
        """What scoring adds to the cases."""
        columns: dict[str, Any] = {}
        for frame in self.probabilities:
            name, values = frame.columns.name, frame.to_numpy()
            for state, column in zip(frame.columns, values.T, strict=True):
                columns[f"P({name} = {state})"] = column
            likeliest = np.where(np.isnan(values[:, 0]), MISSING, values.argmax(axis=1))
            columns[f"Predicted {name}"] = pd.Categorical.from_codes(
                likeliest, frame.columns.rename(None)
            )
        if self.problems.notna().any():
            columns["Problem"] = self.problems.array
        return pd.DataFrame(columns, self.problems.index)


def predictions(
    model: Model,
    table: Table,
    targets: Sequence[int],
    links: Mapping[str, Link] | None = None,
    *,
    unobserved: Collection[int] = (),
    coerce: bool = True,
    report: Report = silent,
) -> Predictions:
    """Each target's posterior in each row. No target's own column is used."""
    require_separate_cases(model.dag, NO_JOINT)
    others = [at for at in range(len(model)) if at not in targets and at not in unobserved]
    nodes = [model.members[at] for at in others]
    cases = encode(
        table, nodes, links, optional=model.nodes, unknown="marked" if coerce else "error"
    )
    codes = np.full((len(model), len(cases.index)), MISSING, cases.codes.dtype)
    codes[others] = cases.codes
    frames, remarks, failed = [], list(cases.remarks), np.zeros(len(cases.index), bool)
    for at in targets:
        answer, node = predicted_in_blocks(model, at, codes, report), model.members[at]
        failed |= np.isnan(answer[:, 0])
        if not coerce and failed.any():
            raise _impossible(model, codes[:, failed.argmax()], cases.index[failed])
        if text := prediction_remark(model, at, codes, answer, cases.index):
            remarks.append(Remark(text))
        frames.append(
            pd.DataFrame(answer, cases.index, pd.Index(node.states, name=node.name), copy=False)
        )
    problems = pd.Series(_problems(model, table, links or {}, codes, failed), cases.index)
    if failed.any():
        groups = problems[failed].groupby(problems[failed].to_numpy(), sort=False).groups
        listed = "; ".join(
            f"{why} at index {listing(map(repr, rows.tolist()), 20)}"
            for why, rows in islice(groups.items(), _MOST_CAUSES)
        )
        listed += "; and more" if len(groups) > _MOST_CAUSES else ""
        remarks.append(Remark(f"No prediction for {counted(int(failed.sum()), 'row')}: {listed}."))
    return Predictions(frames, problems, tuple(remarks))


def _problems(
    model: Model, table: Table, links: Mapping[str, Link], codes: Codes, failed: Bools
) -> "pd.Categorical[str]":
    """A value that is no state explains a row without an answer; otherwise it is impossible."""
    texts, which = ["impossible values"], failed.astype(np.intp) - 1
    rows, columns = np.flatnonzero(failed), positions_for(table, model.members, links)
    unknown = codes.take(rows, axis=1) == UNKNOWN_VALUE
    first = np.where(unknown.any(axis=0), unknown.argmax(axis=0), -1)
    for at in np.unique(first[first >= 0]).tolist():
        own = rows[first == at]
        column = table.written.iloc[:, columns[at]]
        kinds, values = pd.factorize(column.iloc[own].map(as_text))
        which[own] = len(texts) + kinds
        texts += [f"the unknown value {value!r} of {as_text(column.name)!r}" for value in values]
    return pd.Categorical.from_codes(which, pd.Index(texts))


def _impossible(model: Model, row: Codes, labels: pd.Index) -> ImpossibleEvidenceError:
    """The error for rows of probability 0, with the conflict in the first of them."""
    pairs = zip(model.members, row, strict=True)
    given = {node.name: node.states[code] for node, code in pairs if code >= 0}
    conflict: tuple[str, ...] = tuple(given)
    try:
        inference.marginals(model, read_findings(model, given))
    except ImpossibleEvidenceError as error:
        conflict = error.conflict
    more = f" So do {len(labels) - 1:,} more." if len(labels) > 1 else ""
    return ImpossibleEvidenceError(
        f"The row with index {labels[:1].tolist()[0]!r} has probability 0, because of "
        f"{listing(state_text(name, given[name]) for name in conflict)}.{more} Correct or blank "
        "such values, or fit with a pseudocount so that nothing is impossible.",
        conflict,
    )
