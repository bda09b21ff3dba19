"""A query worked out step by step, by enumeration or by variable elimination."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

from bnwidgets.explain.derivation import MOST_ROWS, Derivation
from bnwidgets.explain.elimination import elimination_cost, full_order
from bnwidgets.explain.enumeration import enumeration_cost
from bnwidgets.explain.factors import Problem
from bnwidgets.explain.formula import Step
from bnwidgets.explain.methods import checked_method, derive
from bnwidgets.independence.separation import node_numbers
from bnwidgets.model.diagram import variables
from bnwidgets.model.errors import NetworkError
from bnwidgets.model.evidence import read_findings
from bnwidgets.model.following import Following
from bnwidgets.model.names import as_names
from bnwidgets.model.node import Node
from bnwidgets.views.answers import Answer, answer_to
from bnwidgets.views.deciding import AT_BEST
from bnwidgets.views.marks import Mark, Marks
from bnwidgets.views.offline import Offline, stepping
from bnwidgets.views.ordering import moved
from bnwidgets.views.targeted import TargetedPanel
from bnwidgets.views.view import intent
from bnwidgets.views.working import WorkingPanel
from bnwidgets.workspace.workspace import Workspace

MOST_MOVABLE = 40
_LAST = 10**9


class DerivationView(TargetedPanel, WorkingPanel):
    name = "derivation"
    title = "Working"
    question = "How is a query worked out, by enumeration or elimination?"
    with_decisions = AT_BEST
    at_step = "The nodes of other steps end in their step's number."

    def __init__(
        self, workspace: Workspace, targets: object = (), method: str = "enumeration"
    ) -> None:
        first, *others = [workspace.network[name].name for name in as_names(targets)] or [""]
        super().__init__(workspace, first or None)
        self._others = tuple(others)
        self._order: tuple[str, ...] = ()
        self.use(method)

    def follow(self, following: Following) -> None:
        super().follow(following)
        self._others, self._order = following.names(self._others), following.names(self._order)

    @property
    def _targets(self) -> tuple[str, ...]:
        return tuple(dict.fromkeys([self.target.name, *self._others])) if self.target else ()

    def _problem(self) -> Problem:
        variables(self.workspace.network, self._targets)
        situation = self.workspace.situation.unrolled
        network = situation.without_utilities
        findings = read_findings(network, situation.evidence)
        return Problem(network, node_numbers(network.dag, self._targets), findings)

    def _full_order(self, problem: Problem) -> list[int]:
        chosen = [n for n in self._order if n not in self._targets and n in problem.model]
        return full_order(problem, node_numbers(problem.model.dag, chosen))

    def derivation(self) -> Derivation | NetworkError:
        def work() -> Derivation | NetworkError:
            try:
                problem = self._problem()
                order = self._full_order(problem) if self._method == "elimination" else ()
                worked = derive(problem, self._method, order)
            except NetworkError as error:
                return error.with_traceback(None)
            caveats = [Step(text) for text in [self._result().remark] if text]
            return replace(worked, steps=(*worked.steps, *caveats))

        inputs = self.workspace.document, self._method, self._order, *self._targets
        return self.memo("derivation", [self.workspace.chosen_step, *inputs], work)

    def _result(self) -> Answer:
        workspace, targets = self.workspace, self._targets
        asked = workspace, targets, workspace.evidence, workspace.interventions
        inputs = workspace.document, workspace.chosen_step, *targets
        return self.memo("result", inputs, lambda: answer_to(*asked, most=MOST_ROWS))

    def steps(self) -> Sequence[Step]:
        worked = self.derivation() if self._targets else None
        if isinstance(worked, NetworkError):
            raise worked
        return worked.steps if worked else ()

    def context(self) -> Mapping[str, Any]:
        return {**super().context(), "targets": self._targets, "method": self._method}

    def answer(self, target: Node) -> Mapping[str, Any]:
        problem, worked = self._problem(), self.derivation()
        order = self._full_order(problem)
        steps = worked.steps if isinstance(worked, Derivation) else ()
        return {
            "result": self._result(),
            "error": worked if isinstance(worked, NetworkError) else None,
            "steps": steps[: self._step + 1],
            "n_steps": len(steps),
            "order": problem.names(order[:MOST_MOVABLE]),
            "own_order": bool(self._order),
            "costs": {
                "Enumeration": enumeration_cost(problem),
                "Elimination": elimination_cost(problem, order),
            },
        }

    def marks(self) -> Marks | None:
        worked = self.derivation() if self._targets else None
        if not isinstance(worked, Derivation):
            return None
        step = worked.steps[: self._step + 1][-1]
        summed = dict.fromkeys(step.nodes, Mark("shaded", "summed out"))
        return Marks(summed | dict.fromkeys(self._targets, Mark("first", "query")))

    def offline(self) -> Offline:
        return stepping(self.steps())

    @intent
    def toggle(self, value: str) -> None:
        (name,) = variables(self.workspace.network, [value])
        others = tuple(other for other in self._others if other != name)
        self._others = others if name in self._others else (*others, name)

    @intent
    def use(self, method: str) -> None:
        self._method, self._step = checked_method(method), 0

    @intent
    def go(self, by: int | None = None) -> None:
        """Step forwards or back, or to the end, where it then stays through edits."""
        worked = self.derivation()
        last = len(worked.steps) - 1 if isinstance(worked, Derivation) else 0
        step = last if by is None else max(min(self._step, last) + by, 0)
        self._step = _LAST if step >= last else step

    @intent
    def move(self, item: str, to: int) -> None:
        problem = self._problem()
        self._order = moved(problem.names(self._full_order(problem)), item, to)

    @intent
    def reset_order(self) -> None:
        self._order = ()
