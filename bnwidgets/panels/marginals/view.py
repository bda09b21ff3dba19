"""Every node's marginal as a list of bars that set evidence; past the exact limit, estimates."""

from collections.abc import Mapping, Sequence
from typing import Any

from bnwidgets.inference.placeholders import resting_marginals
from bnwidgets.model.arguments import Names
from bnwidgets.model.errors import ImpossibleEvidenceError
from bnwidgets.model.evidence import read_findings
from bnwidgets.model.following import Following
from bnwidgets.model.placeholders import placeholders
from bnwidgets.network.approximation import error_text
from bnwidgets.network.placeholders import marginals_remark
from bnwidgets.views.answers import marginal_rows
from bnwidgets.views.offline import Offline
from bnwidgets.views.paging import PagedPanel
from bnwidgets.views.view import intent
from bnwidgets.workspace.workspace import Workspace

PAGE = 40


class MarginalsView(PagedPanel):
    name = "marginals"
    title = "Marginals"

    def __init__(self, workspace: Workspace, nodes: Names | None = None) -> None:
        super().__init__(workspace)
        self._nodes = None if nodes is None else self.node_names(nodes)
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
        workspace, found = self.workspace, self._found()
        network, world, beliefs = workspace.network, workspace.world, workspace.beliefs
        paging, known = self.paging(found, PAGE), workspace.evidence | workspace.interventions
        shown = list(map(network.dag.find, paging.of(found)))
        context = {"known": known, "search": self._search, "paging": paging, "beliefs": beliefs}
        if beliefs.too_large:
            return context | {
                "sampled": workspace.sampled,
                "nodes": [(network.members[at], network.dag.offsets[at]) for at in shown],
                "unfilled": [network.nodes[node] for node in placeholders(world)],
                "error_text": error_text,
            }
        if beliefs.values is None:
            raise ImpossibleEvidenceError(beliefs.problem, beliefs.conflict)
        priors = workspace.priors.values if known else None
        resting, weights = resting_marginals(world, read_findings(network, workspace.evidence))
        return context | {
            "rows": list(marginal_rows(network, shown, beliefs.values, priors, resting)),
            "remark": marginals_remark(world, resting, weights),
            "searchable": len(self.names()) > 8 or bool(self._search),
        }

    def offline(self) -> Offline:
        nodes = [self.workspace.network.dag.find(name) for name in self.names()]
        return Offline([{"kind": "marginals", "title": self.title, "nodes": nodes}])

    @intent
    def search(self, value: str) -> None:
        self._search = str(value)
        self.turn(0)
