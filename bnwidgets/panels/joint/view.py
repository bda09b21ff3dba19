"""The joint table of some nodes, or one typed in, to marginalise and condition by clicking."""

import math
import operator
from collections.abc import Mapping, Sequence
from itertools import accumulate
from typing import Any

import numpy as np

from bnwidgets import inference
from bnwidgets.explain.joint import Joint, Reduction
from bnwidgets.model.arguments import Names
from bnwidgets.model.document import Query
from bnwidgets.model.errors import NetworkError
from bnwidgets.model.following import Following
from bnwidgets.model.refusals import NO_JOINT, NO_STEP_JOINT
from bnwidgets.model.titles import Titles
from bnwidgets.model.typed_joint import MOST_CELLS, MOST_VARIABLES, TypedJoint, check_joint_size
from bnwidgets.network.placeholders import placeholder_remark
from bnwidgets.panels.joint.editor import JointEditor
from bnwidgets.views.offline import Offline, query_tabs
from bnwidgets.views.view import intent
from bnwidgets.workspace.work import Work
from bnwidgets.workspace.workspace import Workspace

_ROOM, _NUMBER = 58, 12
"""In characters, the width of the explorer's panel and of a column of numbers."""
_WIDE_ROOM = 68
"""The same for a panel of 450 pixels; see joint.css."""
_DEFAULT_CELLS = 64
_MOST_RESULTS = 32


class JointView(JointEditor):
    name = "joint"
    title = "Joint"
    question = "What does the full joint table look like?"
    without_time = NO_STEP_JOINT
    without_decisions = NO_JOINT
    min_nodes = 0
    edits = True

    def __init__(self, workspace: Workspace, nodes: Names | None = None) -> None:
        super().__init__(workspace)
        self._nodes = None if nodes is None else self.node_names(nodes)
        self._source: tuple[Work, bool] | None = None
        """Whether the user chose the typed joint or the network's, and in which work."""
        self._summed: frozenset[str] = frozenset()
        self._given: dict[str, str] = {}
        self._row = 0

    def inputs(self) -> Sequence[object]:
        workspace = self.workspace
        numbers = workspace.network, workspace.interventions, workspace.document.joint
        return [*numbers, workspace.interest, self._typing]

    def follow(self, following: Following) -> None:
        self._nodes = self._nodes and following.names(self._nodes)
        if not self._typing:
            self._summed = frozenset(following.names(self._summed))
            self._given = following.states(self._given)

    @property
    def _typing(self) -> bool:
        if self._source and self._source[0] is self.workspace.version.work:
            return self._source[1]
        return bool(self.workspace.document.joint)

    @property
    def typed(self) -> TypedJoint:
        """Until something is typed, a copy of the network's joint."""
        if typed := self.workspace.document.joint:
            return typed
        joint = self._of_network()
        return TypedJoint.of(joint.variables, joint.table)

    def chosen(self) -> tuple[str, ...]:
        """The nodes that were chosen, or else all, or a few around the node of interest."""
        if self._nodes is not None:
            return self._nodes
        network, interest = self.workspace.network, self.workspace.interest
        if len(network) <= MOST_VARIABLES and math.prod(network.dag.sizes) <= MOST_CELLS:
            return network.nodes
        near = (
            (interest, *network[interest].parents, *network.children(interest)) if interest else ()
        )
        names = (near or network.nodes)[:MOST_VARIABLES]
        cells = accumulate((len(network[name].states) for name in names), operator.mul)
        return names[: max(sum(count <= _DEFAULT_CELLS for count in cells), 1)]

    def joint(self) -> Joint:
        if self._typing:
            typed = self.typed
            return Joint(typed.variables, typed.table)
        return self._of_network()

    def _of_network(self) -> Joint:
        network = self.workspace.network
        nodes = [network.dag.find(name) for name in self.chosen()]
        variables = tuple(network.members[node] for node in nodes)
        check_joint_size(variables)
        return Joint(variables, inference.joint(network, nodes, {}))

    def parts(self) -> Mapping[str, object]:
        grid = self.memo("grid", [self.version, *self.inputs()], self._grid)
        return {**super().parts(), **({"grid": grid} if grid else {})}

    def _grid(self) -> dict[str, object] | None:
        context = self.context() if self._typing else {}
        return self.grid(context["shades"]) if context.get("joint") else None

    def context(self) -> Mapping[str, Any]:
        context: dict[str, Any] = {
            "typing": self._typing,
            "kept": bool(self.workspace.document.joint),
            "nodes": self.workspace.network.nodes,
            "chosen": self.chosen(),
            "summed": self._summed,
            "joint": None,
            "evidence": {},
        }
        try:
            joint = self.joint()
        except NetworkError as error:
            return context | {"error": error}
        return context | self._table(joint) if joint.variables else context

    def _table(self, joint: Joint) -> dict[str, Any]:
        given = {
            axis: variable.states.index(self._given[variable.name])
            for axis, variable in enumerate(joint.variables)
            if self._given.get(variable.name) in variable.states
        }
        kept = [
            a for a, name in enumerate(joint.names) if name not in self._summed and a not in given
        ]
        reduction = Reduction(joint, tuple(kept), given)
        problem = self.typed.problem if self._typing else ""
        complete = not problem
        defined = complete and reduction.normaliser > 0
        reduced = defined and len(kept) < len(joint.variables)
        row = min(self._row, len(reduction.sums) - 1, _MOST_RESULTS - 1)
        network, shape = self.workspace.network, joint.table.shape
        down, titles = _n_down(joint.titled), Titles(joint.dag)
        conditions = {joint.names[axis]: self._given[joint.names[axis]] for axis in given}
        shades = np.where(reduction.agreeing(given), "", "excluded")
        if reduced:
            shades[reduction.summed(row)] = "lit"
        return {
            "joint": joint,
            "problem": problem,
            "remark": "" if self._typing else placeholder_remark(network, joint.names),
            "down": range(down),
            "level_if_wide": _width(joint.titled, down, upright=False) <= _WIDE_ROOM,
            "across": range(down, len(shape)),
            "values": joint.table.ravel().tolist(),
            "given": conditions,
            "shown": titles,
            "result": titles.query([joint.names[a] for a in kept] or ["anything"], conditions),
            "shades": shades.ravel().tolist(),
            "reduction": reduction if reduced else None,
            "undefined": complete and not defined,
            "row": row,
            "most_results": _MOST_RESULTS,
            "blocks": joint.split() if complete else [],
        }

    def offline(self) -> Offline:
        asked = [Query(self.chosen())] if self.chosen() else []
        return query_tabs(self.workspace.network, asked, self.title)

    @intent
    def toggle(self, value: str) -> None:
        name, chosen = self.workspace.network[value].name, self.chosen()
        others = tuple(other for other in chosen if other != name)
        if name not in chosen:
            check_joint_size([self.workspace.network[other] for other in (*others, name)])
        self._nodes = others if name in chosen else (*others, name)

    @intent
    def sum_out(self, variable: str) -> None:
        self._summed ^= {variable}
        self._given.pop(variable, None)
        self._row = 0

    @intent
    def condition(self, variable: str, state: str) -> None:
        if self._given.pop(variable, None) != state:
            self._given[variable] = state
        self._summed -= {variable}
        self._row = 0

    @intent
    def explain(self, row: int) -> None:
        self._row = max(int(row), 0)

    @intent
    def source(self, typed: bool) -> None:
        """Show the network's joint, or the typed one."""
        self._source = self.workspace.version.work, bool(typed)

    def put(self, joint: TypedJoint) -> None:
        self.source(typed=True)
        super().put(joint)

    @intent
    def discard(self) -> None:
        self._source = None
        self.workspace.update(joint=TypedJoint(), notice="Discarded the typed joint.")


def _n_down(joint: Joint) -> int:
    """How many variables label rows. The rest go across, if their columns fit beside the labels."""
    n = len(joint.variables)
    return next((down for down in range(1, n) if _width(joint, down, down > 4) <= _ROOM), n)


def _width(joint: Joint, down: int, upright: bool) -> int:
    """In characters. Upright names take none."""
    labels = [(*each.states, "" if upright else each.name) for each in joint.variables[:down]]
    width = sum(max(map(len, texts)) + 2 - upright for texts in labels)
    return width + _NUMBER * math.prod(joint.table.shape[down:])
