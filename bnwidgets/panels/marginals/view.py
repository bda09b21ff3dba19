"""Every node's marginal as a list of bars that set evidence; past the exact limit, estimates."""

from collections.abc import Mapping, Sequence
from typing import Any

from bnwidgets.drawing.html import render
from bnwidgets.inference.placeholders import resting_marginals
from bnwidgets.model.errors import ImpossibleEvidenceError
from bnwidgets.model.evidence import read_findings
from bnwidgets.model.following import Following
from bnwidgets.model.names import as_names
from bnwidgets.model.placeholders import placeholders
from bnwidgets.network.approximation import error_text
from bnwidgets.network.placeholders import marginals_remark
from bnwidgets.views.offline import Offline
from bnwidgets.views.paging import PagedPanel
from bnwidgets.views.view import intent
from bnwidgets.workspace.workspace import Workspace

PAGE = 40


class MarginalsView(PagedPanel):
    name = "marginals"
    title = "Marginals"

    def __init__(self, workspace: Workspace, nodes: object = None) -> None:
        super().__init__(workspace)
        self._nodes = None
        if nodes is not None:
            self._nodes = tuple(workspace.network[name].name for name in as_names(nodes))
        self._search = ""

    def inputs(self) -> Sequence[object]:
        return self.workspace.document, self.workspace.interest, self.workspace.sampled

    def follow(self, following: Following) -> None:
        # Names that are gone are kept, so that undoing a deletion brings their bars back.
        self._nodes = self._nodes and tuple(following.name(name) or name for name in self._nodes)

    def names(self) -> Sequence[str]:
        network = self.workspace.network
        return network.nodes if self._nodes is None else [n for n in self._nodes if n in network]

    def _found(self) -> list[str]:
        network, wanted = self.workspace.network, self._search.casefold()
        return [n for n in self.names() if wanted in f"{n}\n{network[n].label}".casefold()]

    def context(self) -> Mapping[str, Any]:
        network, beliefs = self.workspace.network, self.workspace.beliefs
        if beliefs.values is None:
            raise ImpossibleEvidenceError(beliefs.problem, beliefs.conflict)
        found = self._found()
        paging = self.paging(found, PAGE)
        findings = read_findings(network, self.workspace.evidence)
        priors, offsets = self.workspace.priors.values, network.dag.offsets
        world = self.workspace.world
        resting, weights = resting_marginals(world, findings)
        rows = []
        for at in map(network.dag.find, paging.of(found)):
            span = slice(offsets[at], offsets[at + 1])
            prior = (
                priors[span].tolist()
                if (findings or self.workspace.interventions) and priors is not None
                else None
            )
            rows.append((network.members[at], beliefs.values[span].tolist(), prior, at in resting))
        return {
            "rows": rows,
            "remark": marginals_remark(world, resting, weights),
            "interest": self.workspace.interest,
            "evidence": self.workspace.evidence,
            "known": self.workspace.evidence | self.workspace.interventions,
            "forced": self.workspace.interventions,
            "search": self._search,
            "searchable": len(self.names()) > 8 or bool(self._search),
            "paging": paging,
        }

    def html(self) -> str:
        workspace = self.workspace
        if not workspace.beliefs.too_large:
            return super().html()
        network, sampled = workspace.network, workspace.sampled
        found = self._found()
        paging = self.paging(found, PAGE)
        return render(
            "approximate",
            problem=workspace.beliefs.problem,
            sampled=sampled,
            nodes=[
                (network.members[at], network.dag.offsets[at])
                for at in map(network.dag.find, paging.of(found))
            ],
            evidence=workspace.evidence,
            known=workspace.evidence | workspace.interventions,
            forced=workspace.interventions,
            unfilled=[network.nodes[node] for node in placeholders(workspace.world)],
            search=self._search,
            paging=paging,
            error_text=error_text,
        )

    def offline(self) -> Offline:
        nodes = [self.workspace.network.dag.find(name) for name in self.names()]
        return Offline([{"kind": "marginals", "title": self.title, "nodes": nodes}])

    @intent
    def search(self, value: str) -> None:
        self._search = str(value)
        self.turn(0)
