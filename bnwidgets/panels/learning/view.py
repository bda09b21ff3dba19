"""Learning the tables from data: the counts behind each ratio, and a preview to slide and apply."""

import math
from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from bnwidgets.data_pages.dataset import remark_of
from bnwidgets.data_pages.start import Start
from bnwidgets.inference.placeholders import resting_marginals
from bnwidgets.learning import em
from bnwidgets.learning.tally import Tally, tally_codes
from bnwidgets.model.arrays import Floats
from bnwidgets.model.errors import NetworkError
from bnwidgets.model.evidence import read_findings
from bnwidgets.model.names import counted
from bnwidgets.network import Network
from bnwidgets.network.adopting import same_fit
from bnwidgets.network.editing import lost_gates
from bnwidgets.network.placeholders import marginals_remark
from bnwidgets.panels.learning.changes import largest_changes
from bnwidgets.panels.learning.counts import THIN, count_sheet, thin_rows
from bnwidgets.panels.learning.over_time import SequencesPanel
from bnwidgets.views.answers import marginal_rows
from bnwidgets.views.marks import Mark, Marks
from bnwidgets.views.paging import PagedPanel, Paging
from bnwidgets.views.view import intent
from bnwidgets.workspace.beliefs import beliefs_of
from bnwidgets.workspace.situation import Situation

PAGE = 12
WORTHS = 0, 1, 2, 5, 10, 20, 50, 100, 200, 500, 1000, 2000, 5000, 10_000
"""The stops of the slider."""
_PREVIEW_CELLS = 100_000
"""A preview stops EM once it has been through this many cells of incomplete rows."""


class LearningView(SequencesPanel, PagedPanel):
    name = "learning"
    title = "Learn tables"
    question = "What probabilities do my data give?"

    unfolded = False
    """Whether the working starts open even where there are changes to lead with."""
    _rows: tuple[object, int] = None, 0
    """How many rows are used, and of which source."""
    _stepping = False
    """Whether the page shows one plain step of EM from the present tables."""

    def context(self) -> Mapping[str, Any]:
        context, dataset = self.common(), self.dataset
        try:
            if dataset is not None and dataset.table and len(self.workspace.network):
                timed = self.workspace.network.dag.is_temporal
                context |= self.over_time() if timed else self._preview()
        except NetworkError as error:  # The loader must stay, to try another file.
            context["problem"] = remark_of(error)
        return context

    def _preview(self) -> dict[str, object]:
        workspace, fit = self.workspace, self._fit()
        network, pseudocount = workspace.network, self.shared.pseudocount
        counts, roughly = self.memo("counts", [fit], lambda: self._counts(fit))
        node = (
            network.dag.find(workspace.interest) if workspace.interest else _most_parents(network)
        )
        name, start = network.nodes[node], self._start()
        cases = self.shared.cases()
        hidden = cases.unseen(network.nodes)
        shown = [name not in hidden for name in network.nodes]
        return {
            "notices": [remark.text for remark in cases.remarks],
            "hidden": hidden,
            "n_blank": int((cases.codes[shown, : fit.report.n_rows] < 0).any(axis=0).sum()),
            "changes": largest_changes(start.network, fit.model),
            "unfolded": self.unfolded or not (start.worth or start.experienced),
            "pseudocount": pseudocount,
            "report": fit.report,
            "roughly": roughly,
            "stepping": self._steps,
            "sheet": count_sheet(fit, start, name, counts[node], pseudocount, self.turned["rows"]),
            "start": start,
            "choices": self.shared.choices,
            "worths": WORTHS,
            "thin": THIN,
            "gates": [n.name for n in network.members if n.gate and n.name not in start.locked],
            "applied": same_fit(fit.model, network),
            **self._marginals(fit.model, node),
        }

    def _marginals(self, fitted: Network, first: int) -> dict[str, object]:
        """A page of bars under the previewed tables, starting with the node shown."""
        evidence, forced = self.workspace.evidence, self.workspace.interventions
        world = fitted.intervened(forced)
        after = beliefs_of(Situation(world, evidence))
        if after.values is None:
            return {"withheld": after.problem}
        priors = beliefs_of(Situation(fitted, {})).values if evidence or forced else None
        resting, weights = resting_marginals(world, read_findings(world, evidence))
        order = [first, *(node for node in range(len(fitted)) if node != first)]
        paging = Paging(self.turned["nodes"], PAGE, len(order))
        bars = list(marginal_rows(fitted, paging.of(order), after.values, priors, resting))
        remark = marginals_remark(world, resting, weights)
        return {"bars": bars, "withheld": "", "paging": paging, "remark": remark}

    def _tally(self) -> Tally:
        network, cases = self.workspace.network, self.shared.cases()
        source, n_rows = self._rows
        if source is not self.shared.loaded.source or n_rows > len(cases.index):
            n_rows = len(cases.index)
        if n_rows and cases.weights is not None:  # Rows that all weigh nothing cannot be fitted.
            n_rows = max(n_rows, int((cases.weights > 0).argmax()) + 1)
        top = cases.codes[:, :n_rows], None if cases.weights is None else cases.weights[:n_rows]
        return self.memo("tally", [cases, n_rows], lambda: tally_codes(network, *top))

    @property
    def _steps(self) -> bool:
        return self._stepping and self._tally().n_incomplete > 0

    def _start(self) -> Start:
        start = self.shared.start(self.shared.cases())
        if not self._steps:
            return start
        network = self.workspace.network
        worth = {name: 0.0 for name in network.nodes if name not in start.locked}
        return replace(start, network=network, worth=worth, experienced=[], counted=[])

    def _counts(self, fit: em.Fit[Network]) -> tuple[list[Floats], bool]:
        """One step counts under the present tables; a whole fit, under its own."""
        if self._steps:
            return fit.counts, False
        return em.expected_counts(fit, self._tally(), em.LITTLE_PATIENCE)

    def _fit(self) -> em.Fit[Network]:
        start, tally, shared = self._start(), self._tally(), self.shared
        most = min(em.MAX_ITERATIONS, max(2, _PREVIEW_CELLS // max(1, tally.incomplete.size)))
        most = 1 if self._steps else most
        settings = em.Settings(
            shared.pseudocount, most, progress=False, patience=em.LITTLE_PATIENCE
        )
        network = self.workspace.network
        known = network.numbers, *(node.experience for node in network.members)
        return self.memo(
            "fit",
            [tally, *known, shared.choices, shared.learned, self._steps],
            lambda: (
                (None if self._steps else shared.current_fit(tally.n_rows))
                or em.fit_tally(start.network, tally, settings, start.prior)
            ),
        )

    def marks(self) -> Marks | None:
        network = self.workspace.network
        if self.dataset is None or not len(network) or network.dag.is_temporal:
            return None
        locked, marks = self.shared.choices.locked, {}
        for node in self._fit().model.members:
            if node.name in locked:
                marks[node.name] = Mark("shaded", "locked")
            elif n_thin := int(thin_rows(node).sum()):
                marks[node.name] = Mark("second", counted(n_thin, "thin row"))
        return Marks(marks)

    @intent
    def weigh(self, value: int) -> None:
        """Set what the present tables are worth, by a stop of the slider."""
        if value not in range(len(WORTHS)):
            raise NetworkError(f"The slider has no stop {value!r}.")
        self.workspace.amend(replace(self.shared.choices, worth=WORTHS[int(value)]))

    @intent
    def trust(self, value: bool) -> None:
        """Let tables count as their own experience, or as the slider says."""
        self.shared.choose(replace(self.shared.choices, own_cases=bool(value)))

    @intent
    def lock(self, node: str, value: bool) -> None:
        choices, names = self.shared.choices, {self.workspace.network[node].name}
        locked = choices.locked | names if value else choices.locked - names
        self.shared.choose(replace(choices, locked=locked))

    @intent
    def use_rows(self, value: float) -> None:
        if not isinstance(value, int | float) or not 0 <= value < math.inf:
            raise NetworkError(f"The number of rows must be 0 or more, not {value!r}.")
        self._rows = self.shared.loaded.source, int(value)

    @intent
    def choose(self, value: str) -> None:
        self.workspace.selection = (value,)
        self.turned.clear()

    @intent
    def step_by_step(self, value: bool) -> None:
        self._stepping = bool(value)

    @intent
    def step(self) -> None:
        """Adopt the tables of one step, from which the page then shows the next."""
        if not self._steps:
            raise NetworkError("No row has a blank, so there is no step of EM to take.")
        fit, before = self._fit(), self.shared.start(self.shared.cases())
        stepped = self.shared.adopted(before.network, fit, self._start())
        scores = " to ".join(f"{score:,.6g}" for score in fit.report.log_likelihoods)
        lost = lost_gates(self.workspace.network, stepped)
        notice = f"One step of EM took the log-likelihood from {scores}. {lost}".strip()
        self.workspace.update(network=stepped, notice=notice, warning=bool(lost))

    @intent
    def apply(self) -> None:
        with self.errors_at("fit"):
            start, tally = self._start(), self._tally()
            if not self.shared.current_fit(tally.n_rows):
                self.fit(lambda _: (start.network, tally), start)


def _most_parents(network: Network) -> int:
    """The node to show while none is selected: the first with the most parents."""
    return max(range(len(network)), key=lambda node: len(network.dag.parents[node]))
