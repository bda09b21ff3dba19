"""The CPT cells that move one probability most, as the bars of a tornado chart."""

from dataclasses import dataclass
from typing import Any

from bnwidgets import inference
from bnwidgets.analysis.sensitivity import Swing, sensitivity_functions, widest_swings
from bnwidgets.model.evidence import read_findings
from bnwidgets.model.model import Model
from bnwidgets.model.node import Node
from bnwidgets.model.titles import Titles
from bnwidgets.network.placeholders import placeholder_remark
from bnwidgets.workspace.workspace import Workspace

MOST_BARS = 10
REACH = 0.1


@dataclass(frozen=True)
class _Bar:
    swing: Swing
    node: str
    cell: dict[str, str]
    label: str


def tornado(
    workspace: Workspace, target: Node, target_state: str, reach: float = REACH
) -> dict[str, Any]:
    """The variables of a chart, in which each cell is moved by up to `reach`."""
    world = workspace.situation.with_policies
    node, state = world.dag.find(target.name), target.states.index(target_state)
    findings = read_findings(world, workspace.evidence)
    fixed = {*read_findings(world, workspace.interventions), *workspace.network.dag.decisions}
    found = sensitivity_functions(world, node, state, findings, fixed)
    swings = widest_swings(world, found, reach, MOST_BARS)
    now = float(inference.joint(world, [node], findings)[state])
    results = [now, *(result for swing in swings for result in swing.results)]
    return {
        "now": now,
        "remark": placeholder_remark(world, target.name, workspace.evidence),
        "least": min(results),
        "most": max(results),
        "reach": reach,
        "bars": [_bar(world, swing) for swing in swings],
    }


def _bar(model: Model, swing: Swing) -> _Bar:
    family = model.family(model.nodes[swing.node])
    state = family.states[swing.column]
    if gate := model.gates.get(swing.node):
        family = gate.parameters
    row = family.row_states(swing.row)
    parents = dict(zip(family.parents, row, strict=True))
    titles = Titles(model.dag)
    label = titles.query({family.name: state}, {} if gate else parents)
    if gate:
        cause = titles.table(model.members[swing.node]).row_states(swing.row)[0]
        label += f" from {cause} alone" if gate.causes[swing.row] else " from the leak"
    return _Bar(swing, family.name, parents | {family.name: state}, label)
