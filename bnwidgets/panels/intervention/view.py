"""Seeing and doing, side by side."""

from collections.abc import Mapping, Sequence
from typing import Any

from bnwidgets.drawing.html import render
from bnwidgets.drawing.numbers import close, percents
from bnwidgets.explain.formula import Step
from bnwidgets.independence.adjustment import UNMEASURED
from bnwidgets.model.earlier import base
from bnwidgets.model.errors import ImpossibleEvidenceError, NetworkError, PrematureEvidenceError
from bnwidgets.model.following import Following
from bnwidgets.model.node import Node
from bnwidgets.model.refusals import ACROSS_STEPS, NO_ADJUSTMENT, refuse
from bnwidgets.model.titles import Conditions
from bnwidgets.panels.intervention.confounding import Confounding
from bnwidgets.views.answers import answer_to
from bnwidgets.views.deciding import AT_BEST
from bnwidgets.views.marks import Marks
from bnwidgets.views.offline import Offline, findings_data, still
from bnwidgets.views.sections import Section, SectionedPanel
from bnwidgets.views.targeted import TargetedPanel, node_of_interest
from bnwidgets.views.typed import picked_state
from bnwidgets.views.view import Panel, intent, quiet_intent
from bnwidgets.workspace.findings import toggle_intervention

MOST_STATES = 40
SECTIONS = {
    "compare": Section("Seeing and doing", "What if I set X myself (do), and do not just see it?"),
    "confounding": Section("Confounding", "What should I adjust for, to close the back doors?"),
}


class InterventionView(TargetedPanel, SectionedPanel):
    name = "intervention"
    title = "What if"
    question = SECTIONS["compare"].question
    sections = SECTIONS
    edits = True
    with_decisions = AT_BEST
    at_step = "Seeing is in that step alone, and doing is in every step."
    min_nodes = 2

    _section = "compare"
    _adjusted: tuple[str, str, tuple[str, ...]] | None = None
    """A cause, an effect, and the nodes that were chosen to adjust for between them."""
    _lit: tuple[str, ...] = ()

    def follow(self, following: Following) -> None:
        super().follow(following)
        if self._adjusted:
            cause, effect = (following.name(name) or "" for name in self._adjusted[:2])
            self._adjusted = cause, effect, following.names(self._adjusted[2])

    def suggestion(self) -> str | None:
        """The default target: a node low in the graph that is not itself set."""
        workspace, dag = self.workspace, self.workspace.network.dag
        effects_first = [dag.names[node] for node in reversed(dag.order)]
        return node_of_interest(workspace, workspace.interventions, effects_first)

    def _trial(self, target: Node) -> Conditions:
        """The intervention to show while there is none, on a parent with parents if possible.

        Where that parent has been seen in a state, it is doing what was seen.
        """
        network, seen = self.workspace.network, self.workspace.evidence
        causes = sorted(map(base, target.parents), key=lambda name: not network[name].parents)
        for name in (*causes, *network.children(target.name), *network.nodes):
            node = network[name]
            if name == target.name or node.kind not in ("chance", "decision"):
                continue
            if name not in seen:
                return {name: node.states[0]}
            if name == next(iter(causes), None) and isinstance(seen[name], str):
                return {name: seen[name]}
        return {}

    def answer(self, target: Node) -> Mapping[str, Any]:
        if not (do := self.workspace.interventions or self._trial(target)):
            return {"columns": {}}
        if self._section == "confounding":
            return {"do": do, "columns": {}, "confounding": self._confounding(target)}
        given = {name: seen for name, seen in self.workspace.evidence.items() if name not in do}
        asked: dict[str, tuple[Conditions, Conditions]] = {
            "Neither": (given, {}),
            "Seeing": ({**given, **do}, {}),
            "Doing": (given, do),
        }
        columns = {
            heading: answer_to(self.workspace, [target.name], *conditions, most=None)
            for heading, conditions in asked.items()
        }
        neither, seeing, doing = columns.values()
        for column in columns.values():
            # A state can be set that would never be seen, so one column alone may be undefined.
            undefined = isinstance(column.error, ImpossibleEvidenceError | PrematureEvidenceError)
            if column.error and (not undefined or (neither.error and doing.error)):
                raise doing.error or column.error
        defined = [column for column in columns.values() if not column.error]
        states = range(min(len(target.states), MOST_STATES))
        return {
            "do": do,
            "columns": columns,
            "defined": defined,
            "texts": [percents([column.values[at] for column in defined]) for at in states],
            "same": not (seeing.error or doing.error)
            and all(map(close, seeing.values, doing.values)),
        }

    def context(self) -> Mapping[str, Any]:
        own = {"sections": SECTIONS, "section": self._section, "elsewhere": self._elsewhere}
        return {**own, "do": {}, **super().context()}

    @property
    def _elsewhere(self) -> bool:
        """Whether anything is observed or set that the study of confounding leaves aside."""
        return bool(self.workspace.evidence) or len(self.workspace.interventions) > 1

    def _confounding(self, target: Node) -> Confounding:
        """Of the last node that is set, or else of the one that is supposed to be."""
        network, forced = self.workspace.network, self.workspace.interventions
        refuse(network.dag, with_decisions=NO_ADJUSTMENT, over_time=ACROSS_STEPS)
        cause = next(reversed([*(forced or self._trial(target))]), target.name)
        if cause == target.name:
            raise NetworkError(
                f"Choose a target other than {self.titles(cause)}, to see the effect on it."
            )
        ends, state = (cause, target.name), self.target_state
        chosen = self._adjusted[2] if self._adjusted and self._adjusted[:2] == ends else None
        inputs = network, repr((ends, state, chosen))
        return self.memo(
            "confounding", inputs, lambda: Confounding(network, *ends, state, chosen, self.memo)
        )

    def _shown(self) -> Confounding | None:
        target = self.target
        return self._confounding(target) if target and self._section == "confounding" else None

    def marks(self) -> Marks | None:
        if (study := self._shown()) is None:
            return None
        return study.marks(next((p for p in study.verdict.paths if p.nodes == self._lit), None))

    def steps(self) -> Sequence[Step]:
        if (study := self._shown()) is None:
            return ()
        return list(map(study.step, study.model[study.cause].states[:MOST_STATES]))

    def offline(self) -> Offline:
        network, target = self.workspace.network, self.target
        if not (target and (do := self.workspace.interventions or self._trial(target))):
            return super().offline()
        if self._section == "compare":
            asked = {"target": network.dag.find(target.name), "trial": findings_data(network, do)}
            return Offline([{"kind": "doing", "title": self.title, **asked}], canvas=True)
        try:
            study = self._confounding(target)
            markup = render("intervention_back_door", study=study, do=do, elsewhere=self._elsewhere)
        except NetworkError:  # The panel says why.
            return Panel.offline(self)
        return still(self.title, markup)

    @intent
    def adjust_for(self, names: list[str]) -> None:
        if study := self._shown():
            self._adjusted = study.cause, study.effect, self.node_names(names)

    @intent
    def adjust(self, value: str) -> None:
        """Adjust for a node too, or no longer."""
        if study := self._shown():
            rest = [name for name in study.adjusted if name != value]
            self.adjust_for(rest if value in study.adjusted else [*rest, value])

    @intent
    def measure(self, value: str) -> None:
        """Mark a node as unmeasured, or as measured again."""
        node = self.workspace.network[value]
        rest = [tag for tag in node.tags if tag != UNMEASURED]
        marked = node.replace(tags=rest if UNMEASURED in node.tags else [*rest, UNMEASURED])
        self._adjusted = None
        self.workspace.network = self.workspace.network.replacing([marked])

    @quiet_intent
    def light(self, path: Sequence[str] = ()) -> None:
        self._lit = tuple(path)

    @intent
    def add(self, value: str) -> None:
        self.set(value, self.workspace.network[value].states[0])

    @intent
    def set(self, node: str, value: str) -> None:
        state = picked_state(self.workspace.network[node], value)
        if self.workspace.interventions.get(node) != state:
            toggle_intervention(self.workspace, node, state)
