"""Learning the tables from data: the counts behind each ratio, and a preview to slide and apply."""

import math
from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np

from bnwidgets.data import Cases, Source, discover, encode
from bnwidgets.learning import em
from bnwidgets.learning.estimate import checked_pseudocount, filled_rows
from bnwidgets.learning.tally import Tally, require_values, tally_codes
from bnwidgets.model.errors import DataError, NetworkError
from bnwidgets.model.following import Following
from bnwidgets.model.names import listing
from bnwidgets.network import Network
from bnwidgets.workspace.beliefs import beliefs_of
from bnwidgets.workspace.panels.data.dataset import DataPanel, Dataset
from bnwidgets.workspace.panels.data.learning_counts import count_sheet
from bnwidgets.workspace.panels.paging import Paging
from bnwidgets.workspace.view import intent
from bnwidgets.workspace.workspace import Workspace

PAGE = 12
_PREVIEW_CELLS = 100_000
"""A preview stops EM once it has been through this many cells of incomplete rows."""


class LearningView(DataPanel):
    name = "learning"
    title = "Learn tables"

    def __init__(self, workspace: Workspace, data: Source | None = None) -> None:
        super().__init__(workspace, data)
        self._pseudocount = 0.0
        self._rows: tuple[Dataset | None, int] = None, 0
        self._hidden: tuple[str, ...] = ()
        self._row_page = self._node_page = 0

    def follow(self, following: Following) -> None:
        self._hidden = tuple(following.name(name) or name for name in self._hidden)

    def context(self) -> Mapping[str, Any]:
        network = self.workspace.network
        context = {"loader": self.loader(), "network": network, "problem": "", "absent": []}
        if self.dataset is None or not len(network):
            return context
        try:
            return context | self._preview()
        except NetworkError as error:  # The loader must stay, to try another file.
            return context | {"problem": str(error), "absent": self._absent()}

    def _preview(self) -> dict[str, object]:
        workspace, tally = self.workspace, self._tally()
        network = workspace.network
        most = min(em.MAX_ITERATIONS, max(1, _PREVIEW_CELLS // max(1, tally.incomplete.size)))
        inputs = [tally, network.tables, self._pseudocount]
        fit = self.memo("fit", inputs, lambda: self._fit(most))
        counts = self.memo("counts", [fit], lambda: em.expected_counts(fit.model, tally))
        node = (
            network.dag.find(workspace.selection[-1]) if workspace.selection else _fullest(network)
        )
        name = network.nodes[node]
        return {
            "notices": [remark.text for remark in self._cases().remarks],
            "hidden": [name for name in self._hidden if name in network],
            "pseudocount": self._pseudocount,
            "report": fit.report,
            "sheet": count_sheet(fit, name, counts[node], self._pseudocount, self._row_page),
            "evidence": workspace.evidence,
            "forced": workspace.interventions,
            # The fit is remembered through moves and relabelling, so only its tables count.
            "applied": all(map(np.array_equal, fit.model.tables, network.tables)),
            **self._marginals(fit.model, node),
        }

    def _marginals(self, fitted: Network, first: int) -> dict[str, object]:
        """A page of bars under the previewed tables, starting with the node shown."""
        evidence, forced = self.workspace.evidence, self.workspace.interventions
        after = beliefs_of(fitted.intervened(forced), evidence)
        priors = beliefs_of(fitted, {}).values if evidence or forced else None
        order = [first, *(node for node in range(len(fitted)) if node != first)]
        paging = Paging(self._node_page, PAGE, len(order))
        offsets, bars = fitted.dag.offsets, []
        if after.values is not None:
            for node in paging.of(order):
                span = slice(offsets[node], offsets[node + 1])
                marks = None if priors is None else priors[span].tolist()
                bars.append(
                    (self.workspace.network.members[node], after.values[span].tolist(), marks)
                )
        return {"bars": bars, "withheld": after.problem, "paging": paging}

    def _loaded(self) -> Dataset:
        if self.dataset is None:
            raise DataError("Load a data file first.")
        return self.dataset

    def _cases(self) -> Cases:
        network, loaded = self.workspace.network, self._loaded()
        bins = repr([node.bins for node in network.members])
        inputs = [loaded, network.dag, bins, self._hidden]
        return self.memo(
            "cases", inputs, lambda: encode(loaded.table, network.members, optional=self._hidden)
        )

    def _tally(self) -> Tally:
        dag, cases = self.workspace.network.dag, self._cases()
        codes, weights = cases.codes, cases.weights
        whole = self.memo("whole", [codes], lambda: tally_codes(dag, codes, weights))
        require_values(dag, whole, self._hidden)
        loaded, n_rows = self._rows
        if loaded is not self.dataset or n_rows >= whole.n_rows:
            return whole
        top = codes[:, :n_rows], None if weights is None else weights[:n_rows]
        return self.memo("tally", [codes, n_rows], lambda: tally_codes(dag, *top))

    def _fit(self, max_iterations: int) -> em.Fit[Network]:
        settings = em.Settings(self._pseudocount, max_iterations, progress=False)
        return em.fit_tally(self.workspace.network, self._tally(), settings)

    def _absent(self) -> list[str]:
        """The nodes without a column, if some others have one."""
        network = self.workspace.network
        try:
            codes = encode(self._loaded().table, network.members, optional=network.nodes).codes
        except NetworkError:
            return []
        blank = codes.max(axis=1, initial=-1) < 0
        return [] if blank.all() else [n for n, b in zip(network.nodes, blank, strict=True) if b]

    @intent
    def smooth(self, value: float) -> None:
        self._pseudocount = checked_pseudocount(value)

    @intent
    def use_rows(self, value: float) -> None:
        if not isinstance(value, int | float) or not 0 <= value < math.inf:
            raise NetworkError(f"The number of rows must be 0 or more, not {value!r}.")
        self._rows = self.dataset, int(value)

    @intent
    def choose(self, value: str) -> None:
        self.workspace.selection, self._row_page, self._node_page = (value,), 0, 0

    @intent
    def turn_rows(self, page: int) -> None:
        self._row_page = int(page)

    @intent
    def turn_nodes(self, page: int) -> None:
        self._node_page = int(page)

    @intent
    def hide(self, nodes: Sequence[str]) -> None:
        """Let these nodes go without a column."""
        self._hidden = tuple(self.workspace.network[name].name for name in nodes)

    @intent
    def create(self) -> None:
        """Give an empty network one node for each column, with its frequencies as its table."""
        if len(self.workspace.network):
            raise NetworkError("Nodes are created from the columns only in an empty network.")
        nodes, cases = discover(self._loaded().table)
        network = Network(nodes)
        fit = em.fit_tally(
            network, tally_codes(network.dag, cases.codes, cases.weights), em.Settings()
        )
        done = "Created a node for each column. Draw the arcs, then apply the learned tables."
        self.workspace.update(
            network=fit.model, notice=" ".join([done, *(r.text for r in cases.remarks)])
        )

    @intent
    def apply(self) -> None:
        adopt(self.workspace, self._fit(em.MAX_ITERATIONS), "the tables")


def adopt(workspace: Workspace, fit: em.Fit[Network], what: str) -> None:
    """Make a fitted network the workspace's, as one undo step, and say how the fit went."""
    report = fit.report
    notice = f"Learned {what} from {report.n_rows:,} row{'s' * (report.n_rows != 1)}."
    if report.iterations:
        outcome = "converged" if report.converged else "had not converged"
        notice += f" EM {outcome} at iteration {report.iterations:,}."
    if unseen := [node.name for node in fit.model.members if node.unfilled is not None]:
        notice += f" Unobserved rows are uniform in {listing(unseen, 4)}."
    pairs = zip(fit.model.members, fit.unreached, strict=True)
    if kept := [node.name for node, rows in pairs if (rows & filled_rows(node)).any()]:
        notice += f" Unobserved rows keep their numbers in {listing(kept, 4)}."
    workspace.update(network=fit.model, notice=notice, warning=not report.converged)


def _fullest(network: Network) -> int:
    """The node to show while none is selected: the first with the most parents."""
    return max(range(len(network)), key=lambda node: len(network.dag.parents[node]))
