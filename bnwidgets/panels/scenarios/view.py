"""The saved cases: each is one click from being the evidence, and they are compared as bars."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

from bnwidgets.data_pages.shared import shared
from bnwidgets.drawing.columns import columns_across
from bnwidgets.model.arguments import Names
from bnwidgets.model.document import Scenario
from bnwidgets.model.errors import NetworkError
from bnwidgets.model.following import Following
from bnwidgets.model.names import unused_name
from bnwidgets.model.refusals import ONE_STEP_EACH
from bnwidgets.network.scenarios import Outcome, outcome_of
from bnwidgets.reports.targets import ComparingPanel, suggested, usual_targets
from bnwidgets.views.chosen import ChosenTargets
from bnwidgets.views.deciding import AT_BEST
from bnwidgets.views.offline import Data, Offline, findings_data
from bnwidgets.views.paging import PagedPanel, Paging
from bnwidgets.views.view import intent
from bnwidgets.workspace.workspace import Workspace

_PAGE, _MOST_STATES = 20, 24


class ScenariosView(ComparingPanel, PagedPanel):
    name = "scenarios"
    title = "Scenarios"
    question = "How do the answers differ from case to case?"
    edits = True
    at_step = "A scenario holds the findings of one step, and gives them to this one."
    with_decisions = AT_BEST

    _editing: str | None = None

    def __init__(self, workspace: Workspace, targets: Names | None = None) -> None:
        super().__init__(workspace)
        self.chosen = ChosenTargets(workspace, targets)

    @property
    def targets(self) -> list[str]:
        return self.chosen.names or suggested(self.workspace)

    def inputs(self) -> Sequence[object]:
        return [*super().inputs(), shared(self.workspace).checked]

    def follow(self, following: Following) -> None:
        self.chosen.follow(following)

    def context(self) -> Mapping[str, Any]:
        scenarios = self.workspace.scenarios
        paging = Paging(self.page, _PAGE, len(scenarios))
        shown = paging.of(list(scenarios.items()))
        return {
            "paging": paging,
            "rows": [(name, each, each == self._present(each.note)) for name, each in shown],
            "editing": self._editing,
            "next_name": self._next_name(),
            "targets": self.targets,
            **self._comparison(shown),
        }

    def _comparison(self, shown: Sequence[tuple[str, Scenario]]) -> dict[str, object]:
        """The list must stay, whatever keeps the scenarios from being compared."""
        network, targets = self.workspace.network, self.targets
        if not (shown and targets) or network.dag.is_temporal:
            return {"outcomes": [], "obstacle": ONE_STEP_EACH if network.dag.is_temporal else ""}

        def kept() -> list[tuple[str, Outcome]]:
            return [(name, outcome_of(network, targets, each)) for name, each in shown]

        inputs = network, self.workspace.scenarios, self.page, *targets
        try:
            now = "Now", outcome_of(network, targets, self._present())
            return {"outcomes": [now, *self.memo("kept", inputs, kept)], "obstacle": ""}
        except NetworkError as error:
            return {"outcomes": [], "obstacle": str(error)}

    def _present(self, note: str = "") -> Scenario:
        return Scenario(self.workspace.evidence, self.workspace.interventions, note)

    def _next_name(self) -> str:
        return unused_name("Scenario", self.workspace.scenarios)

    def _scenario(self, name: str) -> Scenario:
        if name not in self.workspace.scenarios:
            raise NetworkError(f"The scenario {name!r} is no longer there.")
        return self.workspace.scenarios[name]

    def _new_name(self, name: str) -> str:
        if (name := name.strip()) in self.workspace.scenarios:
            raise NetworkError(f"There is already a scenario called {name!r}; choose another name.")
        return name

    def offline(self) -> Offline:
        return Offline(self._tabs(self.workspace, self.targets), canvas=True)

    @classmethod
    def usual_tabs(cls, workspace: Workspace) -> Sequence[Data]:
        return cls._tabs(workspace, usual_targets(workspace))

    @classmethod
    def _tabs(cls, workspace: Workspace, targets: Sequence[str]) -> Sequence[Data]:
        scenarios = [
            {
                "name": name,
                "note": each.note,
                "evidence": findings_data(workspace.network, each.evidence),
                "forced": findings_data(workspace.network, each.interventions),
            }
            for name, each in workspace.scenarios.items()
        ]
        if not scenarios:
            return []
        dag = workspace.network.dag
        across = [
            columns_across([title, *workspace.scenarios], states[:_MOST_STATES])
            for title, states in zip(dag.titles, dag.state_titles, strict=True)
        ]
        listed = {"scenarios": scenarios, "targets": list(map(dag.find, targets)), "across": across}
        return [{"kind": cls.name, "title": cls.title, "page": 0, **listed}]

    @intent
    def compare(self, value: str) -> None:
        self.chosen.add(self.targets, value)

    @intent
    def drop(self, node: str) -> None:
        self.chosen.remove(self.targets, node)

    @intent
    def add(self, name: str) -> None:
        name = self._new_name(name) or self._next_name()
        scenarios = {**self.workspace.scenarios, name: self._present()}
        self.workspace.update(scenarios=scenarios, notice=f"Kept the scenario {name}.")

    @intent
    def switch(self, name: str) -> None:
        scenario = self._scenario(name)
        self.workspace.update(evidence=scenario.evidence, interventions=scenario.interventions)

    @intent
    def edit(self, name: str) -> None:
        self._editing = None if self._editing == name else name

    @intent
    def describe(self, old: str, name: str, note: str) -> None:
        described = replace(self._scenario(old), note=note)
        new = old if name.strip() == old else self._new_name(name)
        pairs = self.workspace.scenarios.items()
        self.workspace.scenarios = dict((new, described) if n == old else (n, s) for n, s in pairs)
        self._editing = None

    @intent
    def overwrite(self, name: str) -> None:
        scenarios = {**self.workspace.scenarios, name: self._present(self._scenario(name).note)}
        self.workspace.update(scenarios=scenarios, notice=f"{name} now holds the present evidence.")

    @intent
    def remove(self, name: str) -> None:
        self._scenario(name)
        rest = {other: each for other, each in self.workspace.scenarios.items() if other != name}
        self.workspace.update(scenarios=rest, notice=f"Deleted the scenario {name}.")
