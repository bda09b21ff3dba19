"""A few steps of a network over time, side by side, as the parts of a canvas of their own."""

from typing import Any

import numpy as np

from bnwidgets.drawing.cards import CARD_WIDTH, GAP_Y, card_height
from bnwidgets.drawing.groups import MARGIN
from bnwidgets.model.dag import Dag
from bnwidgets.model.earlier import base, lag
from bnwidgets.model.names import unused_name
from bnwidgets.model.steps import at_step
from bnwidgets.views.canvas.parts import Part, detours, findings_part
from bnwidgets.workspace.workspace import Workspace

_STEPS = 4
_MOST_STEPS = 12
_COLUMN = CARD_WIDTH + 60


def steps_shown(workspace: Workspace, first: int) -> range:
    """Enough for the longest lag. They start at `first` while that keeps the chosen one in view."""
    longest = max((steps for own in workspace.network.dag.lagged for _, steps in own), default=0)
    count = min(max(_STEPS, longest + 1), _MOST_STEPS, workspace.steps)
    first = min(max(first, workspace.step - count + 1), workspace.step, workspace.steps - count)
    return range(first, first + count)


class Columns:
    """A card for each static node, and then one for each other node in each of the steps."""

    def __init__(self, workspace: Workspace, steps: range) -> None:
        self.workspace, self.steps, dag = workspace, steps, workspace.network.dag
        static = set(dag.static)
        self.columns: list[list[tuple[int, int | None]]] = [
            [(node, step) for node in dag.order if (node in static) == (step is None)]
            for step in (None, *steps)
        ]
        self.copies = [copy for column in self.columns for copy in column]
        self.names = [
            dag.names[n] if t is None else unused_name(f"{dag.names[n]} at step {t}", dag.index)
            for n, t in self.copies
        ]
        self._places = {copy: at for at, copy in enumerate(self.copies)}

    def parts(self, graph: Any, beliefs: Any, marks: Any) -> Part:
        """From the canvas's own three. `copies` has the node and step that each card stands for."""
        nodes = self.workspace.network.nodes
        copies = [
            (name, (nodes[n], t)) for name, (n, t) in zip(self.names, self.copies, strict=True)
        ]
        return {
            "graph": self._graph(graph),
            "beliefs": self._beliefs(beliefs),
            "marks": self._marks(marks),
            "copies": copies,
        }

    def _place(self, name: str, step: int) -> int | None:
        node = self.workspace.network.dag.index.get(name, -1)
        return self._places.get((node, None), self._places.get((node, step)))

    def _parents(self, node: int, step: int) -> tuple[int, ...]:
        own = at_step(self.workspace.network.members[node], step).parents
        return tuple(at for p in own if (at := self._place(base(p), step - lag(p))) is not None)

    def _graph(self, graph: Any) -> Part:
        members, boxes, frames = self.workspace.network.members, [], []
        for x, column in enumerate(filter(None, self.columns)):
            top, step = 0, column[0][1]
            for node, _ in column:
                height = card_height(members[node])
                boxes.append((x * _COLUMN, top + height / 2, height))
                top += height + GAP_Y
            title = "All steps" if step is None else f"Step {step:,}"
            shown = title + (" (chosen)" if step == self.workspace.step else "")
            places = [self._places[copy] for copy in column]
            frames.append(
                {"group": title, "title": shown, "members": places, "margin": MARGIN.tolist()}
            )
        parents = tuple(self._parents(node, step or 0) for node, step in self.copies)
        cards = []
        for name, (node, _), above, box in zip(
            self.names, self.copies, parents, boxes, strict=True
        ):
            card = {k: v for k, v in graph["nodes"][node].items() if k not in ("earlier", "group")}
            words = card.get("words", [card["name"]])
            cards.append(card | {"name": name, "words": words, "parents": above, "at": box[:2]})
        dag = Dag(tuple(self.names), ((),) * len(cards), parents, {}, True)
        drawing = {"nodes": cards, "frames": frames, "detours": detours(dag, boxes)}
        return drawing | {"card": graph["card"], "examples": [], "timed": True}

    def _beliefs(self, beliefs: Any) -> Part:
        workspace = self.workspace
        network, chosen = workspace.network, workspace.step
        known = {step: workspace.observations.at(step) for step in self.steps}
        known[chosen] = workspace.evidence
        findings = [
            each | {"node": self.names[at]}
            for step, own in known.items()
            for each in findings_part(network, own, workspace.interventions)
            if (at := self._place(str(each["node"]), step)) is not None
            and (step == chosen or self.copies[at][1] is not None)
        ]
        part = {key: beliefs[key] for key in ("values", "problem", "conflict", "time")}
        if beliefs["values"] is not None:
            rows = (
                workspace.timeline.beliefs(network.nodes[n], workspace.smoothed)[
                    chosen if t is None else t
                ]
                for n, t in self.copies
            )
            part["values"] = np.concatenate(list(rows)).tolist()
        if "resting" in beliefs:
            certain = {each["node"] for each in findings}
            nodes = [name for name in self.names if name not in certain]
            part["resting"] = beliefs["resting"] | {"nodes": nodes}
        return part | {"priors": None, "findings": findings}

    def _marks(self, marks: Any) -> Part:
        """What is selected or pointed out is so in the chosen step."""

        def renamed(entries: Any) -> list[tuple[Any, ...]]:
            places = ((self._place(name, self.workspace.step), rest) for name, *rest in entries)
            return [(self.names[at], *rest) for at, rest in places if at is not None]

        selection = [name for (name,) in renamed(zip(marks["selection"]))]
        moved = {key: renamed(marks[key]) for key in ("nodes", "states")}
        return {**marks, **moved, "selection": selection, "arcs": [], "strengths": []}
