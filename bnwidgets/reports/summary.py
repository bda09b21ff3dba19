"""The few sentences that a report opens with."""

from collections.abc import Iterator, Sequence

import numpy as np

from bnwidgets.analysis.diagnosis import fault_states, targets_of
from bnwidgets.drawing.numbers import percent, percents
from bnwidgets.model.node import Node
from bnwidgets.model.titles import Titles
from bnwidgets.network.scenarios import Outcome
from bnwidgets.network.validated import Validation
from bnwidgets.views.deciding import outlook_text, shown_outlook
from bnwidgets.workspace.workspace import Workspace

Compared = Sequence[tuple[str, Outcome]]


def summary(
    workspace: Workspace, targets: Sequence[Node], compared: Compared, validation: Validation | None
) -> list[str]:
    titles = Titles(workspace.network.dag)
    said = [*_beliefs(workspace, targets, titles), *_widest_gap(targets, compared, titles)]
    if validation:
        accuracy, baseline = percents([validation.measures.accuracy, validation.measures.baseline])
        doubts = " See the doubts under Validation." if validation.remarks else ""
        said.append(
            f"{titles(validation.target)} is predicted rightly in {accuracy} of cases, by "
            f"{validation.method}. Always guessing its commonest state gets {baseline}.{doubts}"
        )
    return said


def _beliefs(workspace: Workspace, targets: Sequence[Node], titles: Titles) -> Iterator[str]:
    """Of each target, the likeliest fault, or else state."""
    if (values := workspace.beliefs.values) is None:
        return
    dag, situation, parts = workspace.network.dag, workspace.situation, []
    resting, legend = situation.resting
    diagnosed = targets_of(workspace.network) and not dag.is_temporal
    faults = fault_states(workspace.network) if diagnosed else []
    for node in targets:
        at = dag.find(node.name)
        own = dict(zip(node.states, values[dag.offsets[at] :], strict=False))
        own_faults = [node.states[state] for target, state in faults if target == at]
        state = max(own_faults or node.faults or node.states, key=own.__getitem__)
        mark = "?" if node.name in resting else ""
        parts.append(f"{titles.query({node.name: state})} is {percent(own[state])}{mark}")
    given = titles.assumed(workspace.evidence, workspace.interventions)
    opening = f"Given {given}" if given else "With nothing observed"
    if situation.caption:
        opening = f"{situation.caption}. {opening}" if given else situation.caption
    if parts:
        yield f"{opening}: {'; '.join(parts)}."
    if outlook := shown_outlook(workspace):
        yield outlook_text(outlook)
    if legend:
        yield legend


def _widest_gap(targets: Sequence[Node], compared: Compared, titles: Titles) -> Iterator[str]:
    answered = [(name, outcome) for name, outcome in compared if not outcome.error]
    if len(answered) < 2 or not targets:
        return
    tables = [np.array([o.beliefs[at] for _, o in answered]) for at in range(len(targets))]
    at = int(np.argmax([np.ptp(table, axis=0).max() for table in tables]))
    state = int(np.ptp(tables[at], axis=0).round(12).argmax())
    chances = tables[at][:, state]
    most, least = int(chances.argmax()), int(chances.argmin())
    if chances[most] - chances[least] > 1e-9:
        event = titles.query({targets[at].name: targets[at].states[state]})
        high, low = percents([chances[most], chances[least]])
        resting = any(answered[row][1].remarks[at] for row in (most, least))
        yield (
            f"The scenarios differ most on {event}: {high} for “{answered[most][0]}”, and {low} "
            f"for “{answered[least][0]}”.{' That rests on placeholder rows.' if resting else ''}"
        )
