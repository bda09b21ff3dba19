"""The most probable explanation of the evidence, for all unobserved nodes or chosen ones."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from bnwidgets import inference
from bnwidgets.analysis.most_probable import most_probable, unknown_nodes
from bnwidgets.drawing.numbers import percent
from bnwidgets.independence.separation import node_numbers
from bnwidgets.model.arguments import Names
from bnwidgets.model.errors import NetworkError
from bnwidgets.model.evidence import read_findings
from bnwidgets.model.following import Following
from bnwidgets.network.placeholders import answer_remark
from bnwidgets.views.chosen import ChosenTargets
from bnwidgets.views.deciding import AT_BEST
from bnwidgets.views.marks import Mark, Marks
from bnwidgets.views.paging import PagedPanel
from bnwidgets.views.view import intent
from bnwidgets.workspace.workspace import Workspace

PAGE = 12
_FEW_TARGETS = 8


@dataclass(frozen=True)
class _Row:
    node: str
    state: str
    alone: float
    """The probability of that state, whatever the other nodes are."""
    rival: str | None
    """A state that is likelier alone."""


class MostProbableView(PagedPanel):
    name = "most_probable"
    title = "Likeliest"
    question = "What is the most probable explanation (MPE)?"
    with_decisions = AT_BEST
    at_step = "The Timeline has the likeliest path through all the steps."
    needs_kernel = True

    def __init__(self, workspace: Workspace, targets: Names | None = None) -> None:
        super().__init__(workspace)
        self._chosen = ChosenTargets(workspace, targets)

    def inputs(self) -> Sequence[object]:
        workspace = self.workspace
        return workspace.document, workspace.chosen_step, workspace.interest, *self._chosen.names

    def follow(self, following: Following) -> None:
        self._chosen.follow(following)

    def _answer(self) -> tuple[list[_Row], str, str]:
        """The rows, surprising ones first, their probability and any remark."""
        workspace, world, names = self.workspace, self.workspace.world, self._chosen.names

        def answer() -> tuple[list[_Row], str, str]:
            situation = workspace.situation.unrolled
            plain = situation.without_utilities
            findings = read_findings(plain, situation.evidence)
            unknown = (node for node in unknown_nodes(plain, findings) if node < len(world))
            nodes = node_numbers(plain.dag, names) or tuple(unknown)
            best = most_probable(plain, nodes, findings)
            rows = sorted(self._rows(best.states), key=lambda row: row.rival is None)
            return rows, _chance(best.log_probability), answer_remark(plain, nodes, findings)

        return self.memo("answer", [workspace.question, *names], answer)

    def _rows(self, states: Mapping[str, str]) -> list[_Row]:
        situation = self.workspace.situation.unrolled
        world = situation.without_utilities
        dag, findings = world.dag, read_findings(world, situation.evidence)
        every = None
        if len(states) > _FEW_TARGETS:
            every = np.split(inference.marginals(world, findings), dag.offsets[1:])
        rows = []
        for name, state in states.items():
            node = dag.find(name)
            beliefs = every[node] if every else inference.joint(world, [node], findings)
            alone = float(beliefs[dag.states[node].index(state)])
            beaten = beliefs.max() > alone + 1e-12
            rival = dag.states[node][int(beliefs.argmax())] if beaten else None
            rows.append(_Row(name, state, alone, rival))
        return rows

    def context(self) -> Mapping[str, Any]:
        try:
            rows, chance, caveat = self._answer()
        except NetworkError as error:  # Shown under the picker, which may be the way out.
            return {"targets": self._chosen.names, "error": error}
        paging = self.paging([row.node for row in rows], PAGE)
        return {
            "targets": self._chosen.names,
            "chance": chance,
            "remark": caveat,
            "rows": paging.of(rows),
            "surprises": [row.node for row in rows if row.rival is not None],
            "paging": paging,
        }

    def marks(self) -> Marks | None:
        return self.memo("marks", self.inputs(), self._marks)

    def _marks(self) -> Marks | None:
        rows, chance, _ = self._answer()
        if not rows:
            return None
        states = {row.node: row.state for row in rows}
        # One tag is enough, and on an early node it hides the fewest arrowheads.
        dag = self.workspace.world.dag
        first = next(dag.names[node] for node in dag.order if dag.names[node] in states)
        return Marks({first: Mark("second", f"all ▸ together: {chance}")}, states=states)

    @intent
    def add(self, value: str) -> None:
        self._chosen.add(self._chosen.names, value)

    @intent
    def remove(self, node: str) -> None:
        self._chosen.remove(self._chosen.names, node)


def _chance(log_probability: float) -> str:
    power = log_probability / math.log(10)
    return percent(math.exp(log_probability)) if power > -300 else f"about 1e{round(power)}"
