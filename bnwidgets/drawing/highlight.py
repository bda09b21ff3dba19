"""Which nodes and arcs a figure picks out."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from itertools import pairwise
from typing import Literal

from bnwidgets.independence.verdict import Path, Verdict
from bnwidgets.model.arguments import Names
from bnwidgets.model.errors import NetworkError
from bnwidgets.model.model import Model
from bnwidgets.model.names import as_names

Tone = Literal["picked", "open", "blocked"]
Highlighted = Verdict | Path | Sequence[Path] | Names | None
"""What a figure points out: a d-separation verdict, paths, or the names of nodes."""


@dataclass(frozen=True)
class Highlight:
    nodes: Mapping[str, Tone] = field(default_factory=dict)
    arcs: Mapping[tuple[str, str], Tone] = field(default_factory=dict)


def highlight_of(model: Model, chosen: object) -> Highlight:
    """The marks for a verdict, one or more paths, or names.

    Names in a list also light the arcs that join each to the next; in a set they do not.

    >>> highlight_of(bn.examples.burglary(), ["JohnCalls", "Alarm"]).arcs
    {('Alarm', 'JohnCalls'): 'picked'}
    """
    if chosen is None:
        return Highlight()
    if isinstance(chosen, Verdict):
        asked, names = chosen.question, list(chosen.question.dag.names)
        ends = [names[node] for node in (*asked.x, *asked.y)]
        arcs = [(names[p], names[at]) for at, own in enumerate(asked.dag.parents) for p in own]
        if set(ends) - set(model) or set(arcs) != set(model.edges):
            raise NetworkError("This verdict is about another graph. Ask d_separated on this one.")
        # The list is capped, so it may lack the path that settles the verdict.
        return _of_paths(model, [*chosen.paths, *filter(None, [chosen.witness])], ends)
    several = list(chosen) if isinstance(chosen, list | tuple) else [chosen]
    if paths := [path for path in several if isinstance(path, Path)]:
        if len(paths) < len(several):
            raise NetworkError("Highlight either paths or names, not a mixture.")
        return _of_paths(model, paths, [path.nodes[end] for path in paths for end in (0, -1)])
    names = [model[name].name for name in as_names(chosen)]
    steps = () if isinstance(chosen, set | frozenset) else pairwise(names)
    arcs = [(a, b) for step in steps for a, b in (step, step[::-1]) if a in model[b].parents]
    return Highlight(dict.fromkeys(names, "picked"), dict.fromkeys(arcs, "picked"))


def _of_paths(model: Model, paths: list[Path], ends: list[str]) -> Highlight:
    """Where an open path and a blocked one share a node or an arc, the open one shows."""
    nodes: dict[str, Tone] = {}
    arcs: dict[tuple[str, str], Tone] = {}
    for path in sorted(paths, key=lambda path: path.open):
        if any(parent not in model[child].parents for parent, child in path.arcs):
            raise NetworkError(f"This network has no path {path}. Ask d_separated on it again.")
        arcs.update(dict.fromkeys(path.arcs, "open" if path.open else "blocked"))
        for junction in path.junctions:
            if path.open or not junction.open:
                nodes[junction.node] = "open" if path.open else "blocked"
    return Highlight(nodes | dict.fromkeys(ends, "picked"), arcs)
