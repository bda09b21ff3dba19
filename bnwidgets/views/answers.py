"""A question's answer as panels show it: titled with all that it assumes."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from bnwidgets import inference
from bnwidgets.decisions.acting import with_best_policies
from bnwidgets.model.arrays import Floats
from bnwidgets.model.diagram import variables
from bnwidgets.model.errors import NetworkError
from bnwidgets.model.evidence import Findings, read_findings
from bnwidgets.model.interventions import checked_interventions
from bnwidgets.model.model import Model
from bnwidgets.model.node import Node
from bnwidgets.model.titles import Conditions, Titles
from bnwidgets.network.placeholders import answer_remark
from bnwidgets.workspace.timeline import ChosenStep
from bnwidgets.workspace.workspace import Workspace

MOST_ROWS = 32


@dataclass(frozen=True)
class Answer:
    """A distribution, or its likeliest rows where there are too many to show; or an error."""

    title: str
    labels: Sequence[str] = ()
    values: Sequence[float] = ()
    n_rows: int = 0
    remark: str = ""
    """What it owes to placeholder rows."""
    error: NetworkError | None = None


def answer_to(
    workspace: Workspace,
    targets: Sequence[str],
    given: Conditions,
    do: Conditions,
    most: int | None = MOST_ROWS,
) -> Answer:
    """Over time, `given` stands in for the chosen step's own findings."""
    network, step = workspace.network, workspace.chosen_step
    heading = Titles(network.dag).query(targets, given, do)
    nodes = [network.dag.find(name) for name in targets]
    try:
        variables(network, targets)
        if step:
            table, caveat = _at_step(
                step.supposing(given, checked_interventions(network, do)), nodes
            )
        else:
            table, caveat = _joint(*with_best_policies(network, given, do), nodes)
    except NetworkError as error:
        return Answer(heading, error=error.with_traceback(None))
    values = table.ravel()
    if most is None or values.size <= most:
        shown = np.arange(values.size)
    else:
        shown = np.argpartition(-values, most)[:most]
        shown = shown[np.argsort(-values[shown], kind="stable")]
    labels = [
        ", ".join(network.dag.state_titles[node][at] for node, at in zip(nodes, cell, strict=True))
        for cell in zip(*np.unravel_index(shown, table.shape), strict=True)
    ]
    return Answer(heading, labels, values[shown].tolist(), values.size, caveat)


def _joint(model: Model, findings: Findings, nodes: Sequence[int]) -> tuple[Floats, str]:
    return inference.joint(model, nodes, findings), answer_remark(model, nodes, findings)


def _at_step(step: ChosenStep, nodes: Sequence[int]) -> tuple[Floats, str]:
    """One node needs no unrolling, and so is answered however long the run."""
    if len(nodes) == 1:
        beliefs = step.timeline.beliefs(step.world.nodes[nodes[0]], step.smoothed)
        return beliefs[step.step], step.timeline.result.remark
    world = step.unrolled.world
    return _joint(world, read_findings(world, step.unrolled.evidence), nodes)


def marginal_rows(
    model: Model, nodes: Iterable[int], values: Floats, priors: Floats | None, resting: list[int]
) -> Iterator[tuple[Node, list[float], list[float] | None, bool]]:
    """Each node with its marginal, any prior to mark, and whether it rests on placeholder rows."""
    for at in nodes:
        span = slice(*model.dag.offsets[at : at + 2])
        prior = None if priors is None else priors[span].tolist()
        yield model.members[at], values[span].tolist(), prior, at in resting
