"""The best policies, what an observation is worth, where a choice switches, and the working."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from typing import Any, Literal

from bnwidgets.decisions.acting import require_allowed
from bnwidgets.decisions.induction import Induction
from bnwidgets.decisions.rules import rule_texts, rules_of
from bnwidgets.decisions.worth import observable, value_of_having_seen, value_of_observing
from bnwidgets.explain.formula import Step
from bnwidgets.model.errors import NetworkError, TooLargeError
from bnwidgets.model.following import Following
from bnwidgets.model.names import as_text
from bnwidgets.network.deciding import decision_at, decision_steps, order_note
from bnwidgets.network.placeholders import decision_remark
from bnwidgets.panels.decide.varying import Varying
from bnwidgets.views.deciding import card_wording
from bnwidgets.views.marks import Mark, Marks
from bnwidgets.views.offline import Data, Offline, stepping
from bnwidgets.views.paging import PagedPanel
from bnwidgets.views.sections import Section, SectionedPanel
from bnwidgets.views.view import intent
from bnwidgets.views.working import WorkingPanel
from bnwidgets.workspace.workspace import Workspace

SectionName = Literal["policy", "observe", "vary", "terms", "tree"]
SECTIONS = {
    "policy": Section("Policy", "What is the best decision?"),
    "observe": Section("Observe", "What is it worth to observe something before deciding?"),
    "vary": Section("Vary", "When would the best decision change?"),
    "terms": Section("Working", "How is the expected utility worked out?"),
    "tree": Section("Tree", "What does the decision tree look like?"),
}
_PAGE = 12


class DecideView(PagedPanel, WorkingPanel, SectionedPanel):
    name = "decide"
    title = "Decide"
    question = SECTIONS["policy"].question
    sections = SECTIONS

    def __init__(
        self,
        workspace: Workspace,
        section: str = "policy",
        decision: object = None,
        node: object = None,
    ) -> None:
        super().__init__(workspace)
        self._decision: str | None = None
        self._varying = Varying(workspace)
        self.show(section)
        if decision is not None:
            self.aim(as_text(decision))
        if node is not None:
            self.vary(as_text(node))

    def applies(self) -> bool:
        return bool(self.workspace.network.dag.decisions)

    def leads(self) -> bool:
        return self.applies()

    def follow(self, following: Following) -> None:
        self._decision = self._decision and following.name(self._decision)
        self._varying.follow(following)

    @property
    def _solved(self) -> Induction:
        solved = self.workspace.situation.solved
        require_allowed(solved)
        return solved

    def _once(self, key: str, work: Any, *inputs: object) -> Any:
        return self.memo(key, [self.workspace.question, *inputs], work)

    def context(self) -> Mapping[str, Any]:
        dag = self.workspace.network.dag
        context: dict[str, Any] = {
            "sections": SECTIONS,
            "section": self._section,
            "aimed": None,
        }
        if not dag.decisions or not dag.utilities:
            return context | {"lacks": "utility" if dag.decisions else "decision"}
        solved = self._solved
        context |= {"lacks": "", "remark": decision_remark(solved, self._section == "observe")}
        context |= {"note": order_note(dag), "total": self.workspace.situation.outlook}
        if self._section in ("observe", "vary"):
            still_open = [dag.names[d] for d in solved.order.decisions if d not in solved.observed]
            context |= {"still_open": still_open, "aimed": self._aimed(still_open)}
        if self._section == "vary":
            context |= self._varying.controls()
        try:
            return context | self._answer(solved, context["aimed"])
        except NetworkError as error:  # Shown under the controls, which may be the way out.
            return context | {"error": error}

    def _aimed(self, still_open: Sequence[str]) -> str | None:
        wanted = self._decision, self.workspace.interest, *still_open
        return next((name for name in wanted if name in still_open), None)

    def _answer(self, solved: Induction, aimed: Any) -> dict[str, Any]:
        if self._section == "policy":
            return {"policies": self._once("policies", lambda: _policies(solved))}
        if self._section in ("terms", "tree"):
            return {"steps": self.steps()}
        if aimed is None:
            return {}
        decision = solved.model.dag.index[aimed]
        if self._section == "vary":
            inputs = aimed, *self._varying.inputs()
            return dict(self._once("vary", lambda: self._varying.answer(solved, decision), *inputs))
        worths, perfect = self._once("worths", lambda: _worths(solved, decision), aimed)
        useful = [name for name, worth in worths.items() if worth]
        paging = self.paging(useful, _PAGE)
        seen = self._once("seen", lambda: _seen(solved, decision), aimed)
        return {
            "seen": seen,
            "worths": worths,
            "perfect": perfect,
            "useful": useful,
            "worthless": [self.titles(name) for name in worths if name not in useful],
            "paging": paging,
        }

    def steps(self) -> Sequence[Step]:
        workspace, method = self.workspace, "tree" if self._section == "tree" else "terms"
        if not workspace.network.dag.utilities:
            return ()
        given = self.titles.assumed(workspace.evidence, workspace.interventions)
        steps: Sequence[Step] = self._once(
            "steps", lambda: decision_steps(self._solved, method, given), method
        )
        return steps

    def marks(self) -> Marks | None:
        varied = self._section == "vary" and self._varying.node
        return Marks({varied: Mark("first", "varied")}) if varied else None

    def offline(self) -> Offline:
        if self._section in ("terms", "tree"):
            with suppress(NetworkError):  # Then the page says why there is no working.
                return stepping(self.steps())
        if self._section == "policy" and (tabs := self.usual_tabs(self.workspace)):
            return Offline(tabs, canvas=True)
        return super().offline()

    @classmethod
    def usual_tabs(cls, workspace: Workspace) -> Sequence[Data]:
        dag = workspace.network.dag
        if not dag.decisions or not dag.utilities:
            return ()
        return [{"kind": "policies", "title": "Policy", "note": order_note(dag)}]

    @intent
    def aim(self, value: str) -> None:
        network = self.workspace.network
        self._decision = network.nodes[decision_at(network, value)]

    @intent
    def point(self, node: str) -> None:
        self.workspace.point_at(node)

    @intent
    def vary(self, value: str) -> None:
        self._varying.choose_node(value)

    @intent
    def vary_cell(self, axis: int, value: str) -> None:
        self._varying.choose_state(axis, value)

    @intent
    def vary_range(self, end: int, value: str) -> None:
        self._varying.choose_end(end, value)


def _policies(solved: Induction) -> list[dict[str, Any]]:
    dag, wording, policies = solved.model.dag, card_wording(solved.model), []
    for decision in solved.order.decisions:
        try:
            rules, refusal = rule_texts(wording, decision, rules_of(solved, decision)), ""
        except TooLargeError as error:
            rules, refusal = [], str(error)
        made = decision in solved.observed
        policies.append(
            {"name": dag.names[decision], "made": made, "rules": rules, "refusal": refusal}
        )
    return policies


def _seen(solved: Induction, decision: int) -> dict[str, float]:
    """What each chance node with an arc into the decision adds, where that can be worked out."""
    dag, worths = solved.model.dag, {}
    for node in dag.parents[decision]:
        if dag.kinds[node] == "chance" and node not in solved.fixed:
            with suppress(TooLargeError):
                worths[dag.names[node]] = value_of_having_seen(solved, node)
    return worths


def _worths(solved: Induction, decision: int) -> tuple[dict[str, float], float | None]:
    """What each node is worth, the best first, and all of them together, if that can be held."""
    nodes, perfect = observable(solved, decision), None
    with suppress(TooLargeError):
        perfect = value_of_observing(solved, nodes, decision)
    worths = {
        solved.model.nodes[node]: 0.0
        if perfect == 0
        else value_of_observing(solved, (node,), decision)
        for node in nodes
    }
    return dict(sorted(worths.items(), key=lambda item: -item[1])), perfect
