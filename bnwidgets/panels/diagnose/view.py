"""The likeliest faults, the best tests to do next, and what each finding has done."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from typing import Any

from bnwidgets.analysis import diagnosis
from bnwidgets.analysis.diagnosis import Fault, RankedTest, costs_of, greatest_effect, targets_of
from bnwidgets.model.arrays import Floats
from bnwidgets.model.errors import NetworkError, TooLargeError, warn
from bnwidgets.model.evidence import read_findings
from bnwidgets.model.model import Model
from bnwidgets.model.refusals import ONE_MOMENT
from bnwidgets.network.placeholders import diagnosis_remark
from bnwidgets.views.deciding import AT_BEST
from bnwidgets.views.offline import Data, Offline, is_quick
from bnwidgets.views.search import matches, nearly_matches, spelt_out, typed_finding, words_of
from bnwidgets.views.view import Panel, intent
from bnwidgets.workspace.findings import set_finding, toggle_observed
from bnwidgets.workspace.workspace import Workspace

PAGE = 12
MOST_FAULTS = 100
MOST_EFFECTS = 100
"""Each effect takes a run, so only the latest findings get one."""


class DiagnoseView(Panel):
    name = "diagnose"
    title = "Diagnose"
    question = "What is wrong, and which test should come next?"
    without_time = ONE_MOMENT
    with_decisions = AT_BEST
    edits = True

    _search = ""
    _pages = 1
    _focus = False
    """Whether a click has just ended a search, so that the next may be typed at once."""

    def applies(self) -> bool:
        return any(node.role for node in self.workspace.network.members)

    def leads(self) -> bool:
        return bool(targets_of(self.workspace.network)) and not self.refusal()

    def inputs(self) -> Sequence[object]:
        return [self.workspace.document]

    def context(self) -> Mapping[str, Any]:
        network = self.workspace.network
        taken = {n.name for n in network.members if n.role == "target" or n.kind != "chance"}
        if not self.leads():
            return {"taken": taken, "faults": None}
        case = self.memo("case", self.inputs(), self._case)
        words = words_of(self._search)
        offered = typed_finding(network.members, words)
        rows = self._listed(case["tests"], words, offered)
        return {
            **case,
            "taken": taken,
            "search": self._search,
            "focus": self._focus,
            "offered": offered,
            "rows": rows[: PAGE * self._pages],
            "n_more": max(len(rows) - PAGE * self._pages, 0),
        }

    def _case(self) -> Mapping[str, Any]:
        workspace = self.workspace
        network, beliefs = workspace.network, workspace.beliefs.required()
        world = workspace.situation.with_policies
        findings = read_findings(world, workspace.evidence)
        states = self.memo("faults", [network], lambda: diagnosis.fault_states(network))
        faults = diagnosis.ranked_faults(network.dag, states, beliefs)
        tests = diagnosis.ranked_tests(world, findings, beliefs, costs_of(network))
        effects = {}
        for node in list(findings)[-MOST_EFFECTS:]:
            with suppress(TooLargeError):
                effects[world.nodes[node]] = greatest_effect(world, findings, node, faults)
        priors = workspace.priors.values if findings or workspace.interventions else None
        return {
            "faults": [(fault, _prior(network, fault, priors)) for fault in faults[:MOST_FAULTS]],
            "n_faults": len(faults),
            "fault_text": lambda fault: _fault_text(network, fault),
            "tests": tests,
            "most": max([test.worth for test in tests if test.cost], default=0) or 1,
            "priced": _priced(network),
            "measure": _measure(network),
            "effects": effects,
            "remark": diagnosis_remark(world, findings),
        }

    def _listed(
        self, tests: Sequence[RankedTest], words: list[str], offered: tuple[int, int] | None
    ) -> list[tuple[int, RankedTest | None]]:
        """The tests or, for a search, any nodes that match it, with those that it names first."""
        members, ranked = self.workspace.network.members, {test.node: test for test in tests}
        nodes = list(ranked)
        if words:
            meant = offered[0] if offered else None
            nodes += [at for at in range(len(members)) if at not in ranked]
            found = [at for at in nodes if at == meant or matches(members[at], words)]
            nodes = found or [at for at in nodes if nearly_matches(members[at], words)]
            nodes.sort(
                key=lambda at: (at != meant, -spelt_out(words, members[at].name, members[at].label))
            )
        return [(at, ranked.get(at)) for at in nodes]

    def offline(self) -> Offline:
        tabs = self.usual_tabs(self.workspace)
        return Offline(tabs, needs_kernel=not tabs)

    @classmethod
    def usual_tabs(cls, workspace: Workspace) -> Sequence[Data]:
        network = workspace.network
        targets = [(at, network.members[at]) for at in targets_of(network)]
        if not targets:
            return []
        if not is_quick(network, sum(len(node.states) - 1 for _, node in targets)):
            warn("A page would be too slow to diagnose so many targets, so it leaves Diagnose out.")
            return []
        tab: Data = {
            "kind": cls.name,
            "title": cls.title,
            "nodes": list(range(len(network))),
            "targets": [(at, n.faults and [*map(n.states.index, n.faults)]) for at, n in targets],
            "tests": list(costs_of(network).items()),
            "measure": _measure(network),
        }
        return [tab]

    @intent
    def search(self, value: str) -> None:
        self._search, self._pages, self._focus = str(value), 1, False

    @intent
    def more(self) -> None:
        self._pages += 1

    @intent
    def observe(self, node: str, state: str) -> None:
        """A click on a state, which also ends the search."""
        self._search, self._pages, self._focus = "", 1, bool(self._search)
        toggle_observed(self.workspace, node, state)

    @intent
    def enter(self, value: str) -> None:
        """Observe the finding that was typed."""
        members = self.workspace.network.members
        if not (found := typed_finding(members, words_of(str(value)))):
            raise NetworkError("That is not one finding. Type more of a name, and then a state.")
        node = members[found[0]]
        set_finding(self.workspace, node.name, node.states[found[1]])

    @intent
    def show(self, node: str) -> None:
        self.workspace.point_at(node)

    @intent
    def add_target(self, value: str) -> None:
        network = self.workspace.network
        edited = network.with_node(network[value].replace(role="target"))
        self.workspace.update(network=edited, notice=f"Made {value} a target.")


def _prior(model: Model, fault: Fault, priors: Floats | None) -> float | None:
    return None if priors is None else priors.item(model.dag.offsets[fault.node] + fault.state)


def _fault_text(model: Model, fault: Fault) -> str:
    return f"{model.dag.titles[fault.node]}: {model.dag.state_titles[fault.node][fault.state]}"


def _priced(model: Model) -> bool:
    return any(cost != 1 for cost in costs_of(model).values())


def _measure(model: Model) -> str:
    """How tests are ranked, in words."""
    bits = "Bits are what a test is expected to tell about each target, added over the targets."
    costs = " Free tests come first, then the most bits per cost. A test with no cost counts as 1."
    return bits + costs if _priced(model) else bits
