"""Every node's marginal as a list of bars that set evidence; past the exact limit, estimates."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np

from bnwidgets.inference.placeholders import resting_marginals
from bnwidgets.model.arguments import Names
from bnwidgets.model.arrays import Floats
from bnwidgets.model.diagram import all_but_utilities
from bnwidgets.model.evidence import read_findings
from bnwidgets.model.following import Following
from bnwidgets.model.placeholders import placeholders
from bnwidgets.network.approximation import error_text
from bnwidgets.network.placeholders import marginals_remark
from bnwidgets.views.answers import marginal_rows
from bnwidgets.views.chosen import ChosenTargets
from bnwidgets.views.deciding import AT_BEST
from bnwidgets.views.offline import Offline
from bnwidgets.views.paging import PagedPanel, Paging
from bnwidgets.views.search import matches, words_of
from bnwidgets.views.view import intent
from bnwidgets.workspace.workspace import Workspace

PAGE = 40
FEW = 4
"""So many nodes are taken in at a glance, and need no search or order."""


class MarginalsView(PagedPanel):
    name = "marginals"
    title = "Marginals"
    question = "How likely is every state of every node?"
    with_decisions = AT_BEST
    at_step = ""

    def __init__(self, workspace: Workspace, nodes: Names | None = None) -> None:
        super().__init__(workspace)
        self._chosen = ChosenTargets(workspace, nodes)
        self._search = ""
        self._by_change = False

    def inputs(self) -> Sequence[object]:
        return self.workspace.document, self.workspace.interest, self.workspace.sampled

    def follow(self, following: Following) -> None:
        self._chosen.follow(following)

    def names(self) -> Sequence[str]:
        return (
            self._chosen.names if self._chosen.made else all_but_utilities(self.workspace.network)
        )

    def _found(self) -> list[str]:
        network, words = self.workspace.network, words_of(self._search)
        return [name for name in self.names() if matches(network[name], words)]

    def _most_changed(self, names: list[str], values: Floats, priors: Floats) -> list[str]:
        """By the most that any state has moved from its prior. Findings themselves come last."""
        workspace, dag = self.workspace, self.workspace.network.dag
        moved = np.maximum.reduceat(np.abs(values - priors), dag.offsets[:-1]).round(10)
        known = workspace.evidence | workspace.interventions
        return sorted(names, key=lambda name: (name in known, -moved[dag.find(name)]))

    def context(self) -> Mapping[str, Any]:
        workspace, found = self.workspace, self._found()
        network, world, beliefs = workspace.network, workspace.world, workspace.beliefs
        known = workspace.evidence | workspace.interventions
        priors = workspace.priors.values if known and beliefs.values is not None else None
        paging = (
            Paging(self.page, PAGE, len(found)) if self._by_change else self.paging(found, PAGE)
        )
        if self._by_change and beliefs.values is not None and priors is not None:
            found = self._most_changed(found, beliefs.values, priors)
        shown = list(map(network.dag.find, paging.of(found)))
        context = {"known": known, "search": self._search, "paging": paging, "beliefs": beliefs}
        if beliefs.too_large:
            return context | {
                "sampled": workspace.sampled,
                "nodes": [(network.members[at], network.dag.offsets[at]) for at in shown],
                "unfilled": [network.nodes[node] for node in placeholders(world)],
                "error_text": error_text,
            }
        values = beliefs.required()
        if network.dag.has_choices or network.dag.is_temporal:
            names, legend = workspace.situation.resting
            resting, remark = list(map(network.dag.find, names)), legend.removeprefix("? ")
        else:
            resting, weights = resting_marginals(world, read_findings(network, workspace.evidence))
            remark = marginals_remark(world, resting, weights)
        return context | {
            "rows": list(marginal_rows(network, shown, values, priors, resting)),
            "remark": remark,
            "searchable": len(self.names()) > FEW or bool(self._search) or self._by_change,
            "by_change": self._by_change,
        }

    def offline(self) -> Offline:
        nodes = [self.workspace.network.dag.find(name) for name in self.names()]
        tab = {"kind": "marginals", "title": self.title, "nodes": nodes}
        return Offline([{**tab, "searchable": len(nodes) > FEW, "byChange": self._by_change}])

    @intent
    def search(self, value: str) -> None:
        self._search = str(value)
        self.turn(0)

    @intent
    def sort(self, value: bool) -> None:
        self._by_change = bool(value)
        self.turn(0)
