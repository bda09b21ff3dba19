"""Which beliefs the last finding moved most. frontend/src/offline/changes.ts does the same."""

from collections.abc import Collection
from typing import NamedTuple

import numpy as np

from bnwidgets.drawing.numbers import percent
from bnwidgets.model.arrays import Floats
from bnwidgets.model.model import Model
from bnwidgets.model.names import ABSENT_WORDS
from bnwidgets.model.node import Node
from bnwidgets.workspace.workspace import Workspace

MOST = 5
_UNITS = 10**7
"""Changes are compared in these parts of 1, so that rounding error breaks no tie."""
_LEAST = _UNITS // 100


class Change(NamedTuple):
    node: str
    state: int
    mark: str
    """For its chip: the way that the state went, and by how many percentage points."""
    text: str
    """The state's probability, before and after."""


def largest_changes(
    model: Model, before: Floats, after: Floats, given: Collection[str], resting: Collection[str]
) -> list[Change]:
    """The few nodes, other than those `given`, with a state that moved by a point or more."""
    steps, offsets = np.rint((after - before) * _UNITS).astype(int), model.dag.offsets
    sizes = np.maximum.reduceat(abs(steps), offsets[: len(model)])
    # A decision's card shows expected utilities, and not how often each option is taken.
    sizes[[*(model.dag.index[name] for name in given), *model.dag.decisions]] = 0
    changes = {}
    for place in np.argsort(-sizes, kind="stable")[:MOST]:
        if sizes[place] < _LEAST:
            break
        node, start = model.members[place], offsets[place]
        state = _telling_state(node, steps[start : start + len(node.states)].tolist())
        step = steps[start + state]
        old, new = (
            percent(p[start + state]) + ("?" if node.name in resting else "")
            for p in (before, after)
        )
        mark = f"{'▲' if step > 0 else '▼'}{(abs(step) + _LEAST // 2) // _LEAST}"
        changes[Change(node.name, state, mark, f"{old} → {new}")] = abs(step)
    return sorted(changes, key=changes.__getitem__, reverse=True)


def _telling_state(node: Node, steps: list[int]) -> int:
    """The state that moved most, with faults first and the likes of "absent" last.

    A mark is read as said of the node, so a disease must not go up when its absence does.
    """

    def rank(state: int) -> tuple[int, ...]:
        far, fault = abs(steps[state]), node.states[state] in (node.faults or ())
        absent = node.state_titles[state].lower() in ABSENT_WORDS
        return 2 * far >= _LEAST, fault, not absent, far, steps[state]

    return max(range(len(steps)), key=rank)


class Changes:
    """Compares the beliefs with those that a canvas showed last. At first nothing has moved."""

    def __init__(self) -> None:
        self._model: Model | None = None
        self._values: Floats | None = None
        self._given: Collection[str] = ()
        self._moment = 0, False

    def since_last(self, workspace: Workspace, resting: Collection[str]) -> list[Change]:
        """Nothing after an edit to the numbers, or once no finding or intervention is left."""
        model, after = workspace.network, workspace.beliefs.values
        last, before, earlier = self._model, self._values, self._given
        given = [*workspace.evidence, *workspace.interventions]
        if last is None or last.dag is not model.dag or last.tables is not model.tables:
            before = None
        if self._moment != (workspace.step, workspace.smoothed):
            before = None  # Turning to another step is no finding.
        self._model, self._values = model, before
        self._moment = workspace.step, workspace.smoothed
        if after is None:  # The way out of impossible evidence is compared with the way in.
            return []
        self._values, self._given = after, given
        if before is None or not given:
            return []
        unasked = {name for name in [*earlier, *given] if name in model}
        return largest_changes(model, before, after, unasked, resting)
