"""The two sides of the definition of independence, for nodes of a network."""

import math
from dataclasses import dataclass, replace

from bnwidgets import inference
from bnwidgets.independence.numbers import LogSides, Sides
from bnwidgets.independence.separation import Question, reached, separated
from bnwidgets.inference.circuit import require_memory
from bnwidgets.inference.pruning import observed_states
from bnwidgets.model.evidence import Findings, read_findings
from bnwidgets.model.model import Model

_CELL_BYTES = 60
_TINY = 1e-290


@dataclass(frozen=True, eq=False)
class Comparison:
    sides: Sides
    z: tuple[int, ...]
    """The nodes whose every state is tried. Evidence fixes its nodes instead."""


def varied(asked: Question, findings: Findings) -> tuple[int, ...]:
    """The given nodes whose state the findings leave open."""
    observed = observed_states(findings)
    return tuple(node for node in asked.observed if node not in observed)


def compare(model: Model, asked: Question, given: object, tabled: bool = True) -> Comparison:
    """Both sides under `given`, if that is evidence, and each state of the other given nodes.

    If they are to be `tabled`, there must be room for all four columns and their labels.
    """
    findings = read_findings(model, given) if hasattr(given, "items") else {}
    z = varied(asked, findings)
    nodes = asked.x + asked.y + z
    axes = [[nodes.index(node) for node in group] for group in (asked.x, asked.y, z)]
    cells = math.prod(model.dag.sizes[node] for node in nodes)
    require_memory(cells * (_CELL_BYTES + tabled * (32 + len(nodes))))
    joint = inference.joint(model, nodes, findings)
    if joint.min() < _TINY and (logs := inference.log_joint(model, nodes, findings)) is not None:
        return Comparison(LogSides.of(logs, *axes), z)
    return Comparison(Sides.of(joint, *axes), z)


def independent(model: Model, asked: Question, given: object) -> bool:
    """Whether the two sides agree, building no larger a table than the graph requires."""
    if hasattr(given, "items"):
        inference.joint(model, asked.x[:1], read_findings(model, given))  # Refuses the impossible.
    if separated(asked):
        return True
    if not hasattr(given, "items"):
        asked = replace(asked, observed=_requisite(asked))
    return compare(model, asked, given, tabled=False).sides.independent


def _requisite(asked: Question) -> tuple[int, ...]:
    """The given nodes that X and Y are not d-separated from by the other given nodes."""
    ends, walls = asked.x + asked.y, set(asked.observed)
    met = set(reached(asked.dag, ends, walls, asked.dag.ancestors(ends + asked.observed)))
    return tuple(node for node in asked.observed if node in met)
