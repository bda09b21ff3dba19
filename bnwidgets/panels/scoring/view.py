"""Adding each case's posteriors to the loaded table, to download."""

import base64
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import PurePath
from typing import Any

import numpy as np
import pandas as pd

from bnwidgets.analysis.diagnosis import targets_of
from bnwidgets.data import ReadingError, Remark, Table, read_table
from bnwidgets.data.identity import identifiers
from bnwidgets.data.writing import file_bytes
from bnwidgets.data_pages.job import Report
from bnwidgets.data_pages.page import DataPanel
from bnwidgets.model.errors import NetworkError
from bnwidgets.model.following import Following
from bnwidgets.model.names import as_text, listing
from bnwidgets.model.refusals import NO_JOINT
from bnwidgets.model.titles import Titles
from bnwidgets.network.posteriors import Predictions, predictions
from bnwidgets.views.chosen import ChosenTargets
from bnwidgets.views.targeted import node_of_interest
from bnwidgets.views.view import intent
from bnwidgets.workspace.memo import Memo
from bnwidgets.workspace.workspace import Workspace

FORMATS = {".csv": "CSV", ".xlsx": "Excel"}
_SHOWN_ROWS, _SHOWN_COLUMNS = 5, 20


@dataclass(frozen=True, eq=False)
class Scored:
    asked: object
    name: str
    data: bytes
    first: Predictions
    """Of the few rows that are shown."""
    ids: pd.Index
    n_rows: int
    n_failed: int

    @property
    def unknown(self) -> bool:
        """Whether a row failed for a value that is no state."""
        return len(self.first.problems.cat.categories) > 1

    def preview(self, titles: Titles) -> pd.DataFrame:
        """The added columns as they are shown. The words come before the probabilities."""
        added = self.first.titled(titles).columns()
        columns = sorted(added.columns, key=lambda name: name.startswith("P("))[:_SHOWN_COLUMNS]
        return added[columns].set_axis(self.ids)


def _first_rows(
    table: Table, found: Predictions, taken: set[int | None]
) -> tuple[Predictions, pd.Index]:
    """The first rows and the first with a problem, and their IDs or else their numbers."""
    n_rows, failed = len(found.problems), np.flatnonzero(found.problems.notna())
    rows = sorted({*range(n_rows)[:_SHOWN_ROWS], *failed[:_SHOWN_ROWS].tolist()})
    if (ids := identifiers(table, taken)) is None:
        ids = pd.Series(range(1, n_rows + 1), name="Case")
    return found.rows(rows), pd.Index(ids.iloc[rows].astype(object).fillna("").map(as_text))


class ScoringView(DataPanel):
    name = "scoring"
    title = "Score"
    question = "What does the network predict for each row of my data?"
    min_nodes = 1
    without_decisions = NO_JOINT

    _format = ".csv"
    _scored: Scored | None = None

    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace)
        self._chosen = ChosenTargets(workspace)

    def follow(self, following: Following) -> None:
        self._chosen.follow(following)

    def inputs(self) -> Sequence[object]:
        return [*super().inputs(), self._scored, self.shared.checked]

    @property
    def targets(self) -> list[str]:
        """Until some are chosen: the node that was validated, or the one target with no column."""
        if self._chosen.made:
            return self._chosen.names
        network, absent = self.workspace.network, self.shared.absent()
        if targets_of(network):
            absent = [name for name in absent if network[name].role == "target"]
        name = self.shared.validated_target or (absent[0] if len(absent) == 1 else None)
        return list(filter(None, [name or node_of_interest(self.workspace)]))

    @cached_property
    def _askings(self) -> Memo:
        """Apart from `memo`, which may forget at no cost."""
        return Memo()

    def _asked(self) -> object:
        """The same object for as long as scoring would give the same file."""
        inputs = [*self.shared.reading(), self.workspace.network.numbers, self._format]
        unseen = tuple(self.predictors(self.targets)[1])
        return self._askings("asked", [*inputs, repr(unseen), *self.targets], object)

    def _unobserved(self) -> list[str]:
        links, targets = self.shared.resolved(), self.targets
        absent = [name for name in links if name not in targets and not links[name].column]
        if absent and len(absent) + len(targets) == len(links):
            text = f"{self.shared.loaded.name} has no column for any node but the target."
            raise ReadingError(Remark(text, "column"))
        return [name for name in absent if self.workspace.network[name].role != "target"]

    def context(self) -> Mapping[str, Any]:
        context = self.common() | {"targets": None}
        if self.dataset is None:
            return context
        try:
            context["targets"] = self.targets
            context["unobserved"] = self._unobserved()
            context["predictors"] = self.predictors(self.targets)
        except NetworkError as error:  # The loader must stay, to try another file.
            return context | self.hindered(error)
        scored = self._scored if self._scored and self._scored.asked is self._asked() else None
        return context | {"formats": FORMATS, "format": self._format, "scored": scored}

    @intent
    def add(self, value: str) -> None:
        self._chosen.add(self.targets, value)

    @intent
    def drop(self, node: str) -> None:
        self._chosen.remove(self.targets, node)

    @intent
    def choose(self, ending: str) -> None:
        if ending not in FORMATS:
            raise NetworkError(f"Cases are written as {listing(FORMATS)}, not as {ending!r}.")
        self._format = ending

    @intent
    def score(self) -> None:
        with self.errors_at("fit"):
            network, dataset, links = (
                self.workspace.network,
                self.shared.loaded,
                self.shared.steered(),
            )
            self._unobserved()
            self._chosen.choose(self.targets)
            if not (targets := list(map(network.dag.find, self.targets))):
                raise NetworkError("Add a node to predict.")
            asked, name = self._asked(), f"{PurePath(dataset.name).stem}-scored{self._format}"
            unseen = list(map(network.dag.find, self.predictors(self.targets)[1]))
            taken = self.shared.taken()

            def work(report: Report) -> Callable[[], None]:
                table = read_table(dataset.source, dataset.options, blank_rows=True)
                found = predictions(
                    network, table, targets, links, unobserved=unseen, report=report
                )
                added, n_failed = found.columns(), int(found.problems.notna().sum())
                report(f"Writing {name}")
                data = file_bytes(table, added, name)
                first, ids = _first_rows(table, found, taken)
                scored = Scored(asked, name, data, first, ids, len(added), n_failed)
                return lambda: setattr(self, "_scored", scored)

            self.run("Scoring", work)

    @intent
    def download(self) -> dict[str, object]:
        if not (scored := self._scored) or scored.asked is not self._asked():
            raise NetworkError("Score the cases first.")
        return {"download": {"name": scored.name, "base64": base64.b64encode(scored.data).decode()}}
