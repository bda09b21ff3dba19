"""What a gesture on a node does to the findings and interventions. Each is one undo step."""

import numpy as np

from bnwidgets.model.arrays import Floats
from bnwidgets.model.evidence import Finding, finding_of, read_findings
from bnwidgets.model.names import state_position
from bnwidgets.model.titles import Titles
from bnwidgets.workspace.workspace import Workspace


def set_finding(workspace: Workspace, node: str, finding: Finding | None) -> None:
    """Replace whatever is known or set about a node by a finding, or by nothing."""
    evidence = workspace.evidence
    workspace.update(
        evidence=evidence.without(node) if finding is None else evidence | {node: finding},
        interventions=workspace.interventions.without(node),
    )


def set_likelihoods(workspace: Workspace, node: str, weights: Floats) -> None:
    """Equal ones say nothing, so they clear the finding."""
    finding = finding_of(workspace.network[node].states, weights)
    set_finding(workspace, node, finding if weights.min() < weights.max() else None)


def toggle_observed(workspace: Workspace, node: str, state: str) -> None:
    """Observe a state, or clear the finding if that state is what is observed."""
    set_finding(workspace, node, None if workspace.evidence.get(node) == state else state)


def toggle_ruled_out(workspace: Workspace, node: str, state: str) -> None:
    """Rule a state out, or back in. If the only state left is ruled out, the rest come back."""
    states = workspace.network[node].states
    finding = workspace.evidence.get(node, states)
    (weights,) = read_findings(workspace.network, {node: finding}).values()
    pressed = np.arange(len(states)) == state_position(node, states, state)
    toggled = np.where(pressed, weights == 0, weights)
    set_likelihoods(workspace, node, toggled if toggled.any() else 1.0 - pressed)


def toggle_intervention(workspace: Workspace, node: str, state: str) -> None:
    """Set a node from outside, in place of any finding on it, or stop doing so."""
    forced = workspace.interventions
    again, text = forced.get(node) == state, Titles(workspace.network.dag).finding(node, state)
    notice = f"Set {text} from outside, cutting any arcs into it."
    if workspace.network[node].kind == "decision":
        notice = f"Chose {text}."
    workspace.update(
        interventions=forced.without(node) if again else forced | {node: state},
        evidence=workspace.evidence.without(node),
        notice="" if again else notice,
    )
