"""The nodes that scenarios are compared on, on their page and in a report."""

from bnwidgets.data_pages.shared import shared
from bnwidgets.network.validated import Validation
from bnwidgets.views.chosen import ChosenTargets
from bnwidgets.views.targeted import node_of_interest
from bnwidgets.views.view import Panel, frames
from bnwidgets.workspace.workspace import Workspace

_MOST_SUGGESTED = 3


class ComparingPanel(Panel):
    """A page whose choice of targets a report takes up."""

    chosen: ChosenTargets


def usual_targets(workspace: Workspace, validation: Validation | None = None) -> list[str]:
    """The node that was validated, and those last chosen in any widget. With none, a suggestion."""
    views = (view for frame in reversed(frames(workspace)) for view in frame.views.values())
    chosen = (view.chosen.names for view in views if isinstance(view, ComparingPanel))
    first = [validation.target] if validation else []
    return list(dict.fromkeys([*first, *next(filter(None, chosen), [])])) or suggested(workspace)


def suggested(workspace: Workspace) -> list[str]:
    """The first few with the role of target; or else the node validated, of interest, or open."""
    network, scenarios = workspace.network, workspace.scenarios.values()
    if roles := [node.name for node in network.members if node.role == "target"]:
        return roles[:_MOST_SUGGESTED]
    known = {name for each in scenarios for name in (*each.evidence, *each.interventions)}
    if (validated := shared(workspace).validated_target) and validated not in known:
        return [validated]
    node = node_of_interest(workspace, known, [name for name in network if name not in known])
    return [] if node is None else [node]
