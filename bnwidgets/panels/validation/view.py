"""How well the network predicts one node from the others, on cases that it has not learned from."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from typing import Any

from bnwidgets.data import Cases, ReadingError, Remark, Source
from bnwidgets.data.cases import UNKNOWN_VALUE
from bnwidgets.data.identity import RowNames
from bnwidgets.data_pages.counted import arcs_digest
from bnwidgets.data_pages.job import Report
from bnwidgets.data_pages.page import FittingPanel
from bnwidgets.data_pages.shared import Checked
from bnwidgets.learning.constraints import Constraints
from bnwidgets.learning.folds import FOLDS
from bnwidgets.learning.validation import Refit
from bnwidgets.model.arguments import Name
from bnwidgets.model.errors import NetworkError
from bnwidgets.model.following import Following
from bnwidgets.model.names import listing
from bnwidgets.model.refusals import NO_JOINT
from bnwidgets.network import Network
from bnwidgets.network.validation import cases_for, validated
from bnwidgets.views.targeted import node_of_interest
from bnwidgets.views.view import intent
from bnwidgets.workspace.workspace import Workspace

METHODS = {
    "tables": "Cross-validate the tables",
    "arcs": "Cross-validate arcs and tables",
    "stands": "Test it as it stands",
}
_FOLDS = ["2", "3", "5", "10", "20"]
_SHOWN_STATES = 12
_MISSES = 10


class ValidationView(FittingPanel):
    name = "validation"
    title = "Validate"
    question = "How well does the network predict?"
    min_nodes = 1
    without_decisions = NO_JOINT

    def __init__(
        self, workspace: Workspace, data: Source | None = None, target: Name | None = None
    ) -> None:
        super().__init__(workspace, data)
        self._target = None if target is None else workspace.network[target].name
        self._method: str | None = None
        self._folds = FOLDS

    def follow(self, following: Following) -> None:
        self._target = self._target and (following.name_or_old(self._target))

    def inputs(self) -> Sequence[object]:
        return [*super().inputs(), self.shared.checked]

    @property
    def target(self) -> str:
        chosen = self._target is not None and self._target in self.workspace.network
        name = self._target if chosen else node_of_interest(self.workspace)
        if name is None:
            raise NetworkError("There are no nodes yet.")
        return name

    @property
    def method(self) -> str:
        """Arcs that came from these rows would flatter the tables, so they are learned anew too."""
        learned = self.shared.searched == arcs_digest(self.workspace.network)
        return self._method or ("arcs" if learned else "tables")

    def context(self) -> Mapping[str, Any]:
        context = self.common() | self._result() | {"target": None}
        if self.dataset is None or not len(self.workspace.network):
            return context
        context |= {"target": self.target, "method": self._method, "methods": METHODS}
        try:
            context["method"] = self.method
            cases = self._cases()
        except NetworkError as error:  # The loader must stay, to try another file.
            return context | self.hindered(error)
        return context | {
            "notices": [remark.text for remark in (*self.dataset.doubts, *cases.remarks)],
            "predictors": self.predictors([self.target]),
            "folds": str(self._folds),
            "fold_counts": _FOLDS,
            "pseudocount": self.shared.pseudocount,
            "start": self.shared.start(cases),
        }

    def _result(self) -> dict[str, object]:
        if (checked := self.shared.checked) is None:
            return {"result": None}
        current = self.shared.validation
        result = current or checked.validation
        return {
            "result": result,
            "source": checked.source,
            "stale": current is None,
            "shown": result.measures.commonest(_SHOWN_STATES),
            "misses": self.memo("misses", [result], lambda: result.misses(_MISSES)),
            "plots": self.memo(
                "plots", [result], lambda: result.roc_svg() + result.calibration_svg()
            ),
        }

    def _cases(self) -> Cases:
        network, shared, target = self.workspace.network, self.shared, self.target
        at, table = network.dag.find(target), shared.loaded.table
        if shared.resolved()[target].column is None:
            title = network.dag.titles[at]
            text = f"{shared.loaded.name} has no column for {title}, to check its predictions by."
            raise ReadingError(Remark(text, "column", (target,)))
        cases = self.memo(
            "cases",
            [*shared.reading(), at],
            lambda: cases_for(network, at, table, shared.steered(), network.nodes),
        )
        unseen = [name for name in cases.unseen(network.nodes) if name not in shared.choices.hidden]
        if unseen and self.method != "stands":
            shared.cases()  # It raises the error that says why they have no values.
        return cases

    def _plan(self, cases: Cases) -> tuple[Network, Refit | None, list[str]]:
        """The network to test, how each fold learns it, and what may flatter it."""
        network, shared, start = self.workspace.network, self.shared, self.shared.start(cases)
        doubts = []
        if shared.searched:
            doubts.append("Arcs were learned from these cases, so the measures may be too good.")
        if self.method == "stands":
            seen = "The tables were learned from these cases, so the measures are too good."
            return network, None, [seen] if start.taught else doubts
        if self.method == "arcs":
            if hidden := cases.unseen(network.nodes):
                raise NetworkError(
                    f"No arcs can be learned for {shared.listed(hidden)}: no values."
                )
            search = Constraints.chosen(shared.choices, network.nodes)
            return network, Refit(shared.pseudocount, search=search), []
        worth = {
            name: cases
            for name, cases in start.worth.items()
            if name not in start.mixed and name not in start.experienced
        }
        if dropped := list(dict.fromkeys([*start.experienced, *sorted(start.mixed)])):
            doubts.append(
                f"The tables of {shared.listed(dropped)} may hold these cases, so every fold "
                "learned them from nothing. The network itself may well predict better."
            )
        return start.network, Refit(shared.pseudocount, worth, start.locked), doubts

    @intent
    def aim(self, value: str) -> None:
        self._target = self.workspace.network[value].name

    @intent
    def choose(self, value: str) -> None:
        if value not in METHODS:
            raise NetworkError(f"The method is one of {listing(METHODS)}, not {value!r}.")
        self._method = value

    @intent
    def fold(self, value: str) -> None:
        if str(value) not in _FOLDS:
            raise NetworkError(f"The number of folds is one of {listing(_FOLDS)}, not {value!r}.")
        self._folds = int(value)

    @intent
    def validate(self) -> None:
        with self.errors_at("fit"):
            network, cases, source = self.workspace.network, self._cases(), self.shared.loaded.name
            self._target = self.target
            tested, refit, doubts = self._plan(cases)
            at, folds = network.dag.find(self._target), self._folds if refit else None
            seen, unseen = self.predictors([self._target])
            table, taken = self.shared.loaded.table, self.shared.taken()
            if (cases.codes[list(map(network.dag.find, seen))] == UNKNOWN_VALUE).any():
                doubts.append("The Read page matches values to states.")

            def work(report: Report) -> Callable[[], None]:
                result = validated(tested, at, cases, folds, 0, refit, report, unseen)
                remarks = (*result.remarks, *map(Remark, doubts))
                result = replace(result, remarks=remarks, _names=RowNames.of(table, taken))
                return lambda: setattr(self.shared, "checked", Checked(result, network, source))

            self.run("Validating", work)

    @intent
    def observe(self, number: int) -> None:
        """Make one of the worst-predicted cases the evidence."""
        if (checked := self.shared.checked) is None:
            raise NetworkError("Validate the network first.")
        misses = checked.validation.misses(_MISSES)
        if number not in range(len(misses)):
            raise NetworkError(f"There is no case {number!r} in the list.")
        following = Following(checked.network, self.workspace.network)
        self.workspace.update(
            evidence=following.states(misses[number].evidence),
            interventions={},
            selection=following.names([checked.validation.target]),
            notice=following.notice,
            warning=bool(following.notice),
        )
