"""What to observe next, what each finding has done, and how strong each arc is."""

from collections.abc import Mapping
from typing import Any

from bnwidgets import inference
from bnwidgets.analysis import information
from bnwidgets.analysis.diagnosis import targets_of, tests_of
from bnwidgets.model.document import Evidence
from bnwidgets.model.evidence import read_findings
from bnwidgets.model.node import Node
from bnwidgets.network.placeholders import arcs_remark, impact_remark, placeholder_remark
from bnwidgets.views.deciding import AT_BEST
from bnwidgets.views.marks import Mark, Marks
from bnwidgets.views.paging import PagedPanel, Paging
from bnwidgets.views.targeted import TargetedPanel, node_of_interest
from bnwidgets.views.view import intent

PAGE = 10
MOST_FINDINGS = 30


class InformationView(TargetedPanel, PagedPanel):
    name = "information"
    title = "Next"
    question = "What should I observe next?"
    with_decisions = f"{AT_BEST} These are bits; Decide says what an observation is worth."
    at_step = "Only its own nodes, findings and arcs are weighed."
    min_nodes = 2

    _thick = False

    def _ranking(self, target: Node) -> list[tuple[str, float]]:
        workspace = self.workspace
        asked = workspace.network, target.name, workspace.evidence, workspace.interventions
        if step := workspace.chosen_step:
            asked = step.unrolled.world, target.name, Evidence(step.unrolled.evidence), Evidence()
        tests = {workspace.network.nodes[node] for node in tests_of(workspace.network)}
        ranking = self.memo("ranking", self.inputs(), lambda: information.ranking(*asked))
        return [(name, bits) for name, bits in ranking if name in tests]

    def suggestion(self) -> str | None:
        network = self.workspace.network
        targets = [network.nodes[node] for node in targets_of(network)]
        return node_of_interest(self.workspace, order=targets)

    def context(self) -> Mapping[str, Any]:
        return {**super().context(), "thick": self._thick}

    def answer(self, target: Node) -> Mapping[str, Any]:
        situation = self.workspace.situation.unrolled
        world = situation.with_policies
        node, findings = world.dag.find(target.name), read_findings(world, situation.evidence)
        now = inference.joint(world, [node], findings)
        useful = [(name, bits) for name, bits in self._ranking(target) if bits > 0]
        paging = Paging(self.page, PAGE, len(useful))
        state = target.states.index(self.target_state)
        few = len(findings) <= MOST_FINDINGS
        asked = situation.world, node, findings
        without = information.without_each_finding(*asked) if few else {}
        own = len(self.workspace.network)
        impacts = [
            (world.nodes[at], float(table[state])) for at, table in without.items() if at < own
        ]
        self.marks()  # So that a refusal to measure the arcs is shown.
        return {
            "remark": placeholder_remark(world, None, situation.evidence),
            "impact_remark": impact_remark(world, node, findings) if impacts else "",
            "arcs_remark": arcs_remark(world, findings) if self._thick else "",
            "now": float(now[state]),
            "entropy": information.entropy(now),
            "ranking": paging.of(useful),
            "n_useless": len(self._ranking(target)) - len(useful),
            "has_roles": any(node.role for node in world.members),
            "paging": paging,
            "impacts": sorted(impacts, key=lambda impact: -abs(impact[1] - now[state])),
        }

    def marks(self) -> Marks | None:
        return self.memo("marks", [self._thick, *self.inputs()], self._marks)

    def _marks(self) -> Marks:
        situation = self.workspace.situation.unrolled
        world, nodes, strengths = situation.with_policies, {}, {}
        if self.target is not None:
            best = [name for name, bits in self._ranking(self.target)[:1] if bits > 0]
            nodes = dict.fromkeys(best, Mark("second", "observe next"))
            nodes[self.target.name] = Mark("first", "target")
        if self._thick:
            findings = read_findings(world, situation.evidence)
            found = information.arc_strengths(world, findings, self.workspace.network.dag.decisions)
            strengths = {(world.nodes[a], world.nodes[b]): s for (a, b), s in found.items()}
        return Marks(nodes, strengths=strengths)

    @intent
    def show(self, node: str) -> None:
        self.workspace.point_at(node)

    @intent
    def thicken(self, value: bool) -> None:
        self._thick = bool(value)
