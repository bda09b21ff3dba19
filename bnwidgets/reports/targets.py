"""The nodes that scenarios are compared on, on their page and in a report."""

from contextlib import suppress

import numpy as np

from bnwidgets.data_pages.shared import shared
from bnwidgets.model.document import Scenario
from bnwidgets.model.errors import NetworkError
from bnwidgets.model.interventions import intervened
from bnwidgets.network.validated import Validation
from bnwidgets.views.chosen import ChosenTargets
from bnwidgets.views.targeted import node_of_interest
from bnwidgets.views.view import Panel, frames
from bnwidgets.workspace.memo import Memo
from bnwidgets.workspace.situation import Situation
from bnwidgets.workspace.workspace import Workspace

_MOST_SUGGESTED = 3
_MOST_WEIGHED = 20


class ComparingPanel(Panel):
    """A page whose choice of targets a report takes up."""

    chosen: ChosenTargets


class _Ranking(Memo):
    """One for each workspace."""


def usual_targets(workspace: Workspace, validation: Validation | None = None) -> list[str]:
    """The node that was validated, and those that the Scenarios page compares."""
    views = (view for frame in reversed(frames(workspace)) for view in frame.views.values())
    chosen = (view.chosen.names for view in views if isinstance(view, ComparingPanel))
    first = [validation.target] if validation else []
    compared = next(filter(None, chosen), [])
    if not compared and (workspace.scenarios or not first):
        compared = suggested(workspace)
    return list(dict.fromkeys([*first, *compared]))


def suggested(workspace: Workspace) -> list[str]:
    """The targets that differ most; or else the node validated, of interest, or that does."""
    network, scenarios = workspace.network, workspace.scenarios.values()
    known = {name for each in scenarios for name in (*each.evidence, *each.interventions)}
    memo = workspace.attached(_Ranking, _Ranking)  # Edits to numbers leave the choice as it is.
    ranked = memo("gaps", [network.dag, workspace.scenarios], lambda: _by_gap(workspace))
    if roles := [name for name in ranked if network[name].role == "target"]:
        return sorted(roles, key=known.__contains__)[:_MOST_SUGGESTED]
    if (validated := shared(workspace).validated_target) and validated not in known:
        return [validated]
    node = node_of_interest(workspace, known, [name for name in ranked if name not in known])
    return [] if node is None else [node]


def _by_gap(workspace: Workspace) -> list[str]:
    """The nodes, by how far a state ranges over the scenarios. One alone is set against none."""
    network, scenarios = workspace.network, list(workspace.scenarios.values())[:_MOST_WEIGHED]
    beliefs = []
    for each in [*scenarios, Scenario()] if len(scenarios) == 1 else scenarios:
        with suppress(NetworkError):  # The comparison says why it has no answer.
            world = intervened(network, each.interventions)
            beliefs.append(Situation(world, each.evidence).marginals())
    if not beliefs or not len(network):
        return list(network)
    gaps = np.maximum.reduceat(np.ptp(beliefs, axis=0), network.dag.offsets[:-1])
    return [network.nodes[at] for at in np.argsort(-gaps.round(9), kind="stable")]
