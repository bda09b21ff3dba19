"""The Marginals page, with estimates by sampling where exact inference is refused."""

from collections.abc import Sequence

from bnwidgets.drawing.html import render
from bnwidgets.model.placeholders import placeholders
from bnwidgets.network.approximation import error_text
from bnwidgets.panels.marginals.exact import PAGE, MarginalsView


class ApproximateView(MarginalsView):
    """It is `MarginalsView` for as long as exact numbers can be had."""

    def inputs(self) -> Sequence[object]:
        return [*super().inputs(), self.workspace.sampled]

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
