"""The steps in view; see frontend/src/timeline/data.ts. offline/timeline.ts does the same."""

from collections.abc import Mapping, Sequence

from bnwidgets.drawing.numbers import shortened
from bnwidgets.model.errors import NetworkError
from bnwidgets.model.evidence import Finding
from bnwidgets.model.node import Node
from bnwidgets.model.titles import Titles
from bnwidgets.temporal.solving import ImpossibleStepError
from bnwidgets.views.offline import Data
from bnwidgets.workspace.workspace import Workspace

EVERY_STATE = -1
_SHADED = range(4, 25)
"""With so many states, all are drawn as shades until one is chosen."""


def window(
    workspace: Workspace, names: Sequence[str], steps: range, plotted: Mapping[str, str]
) -> Data:
    """`plotted` holds the state whose lines are drawn, for the nodes where one was chosen."""
    nodes = [workspace.network[name] for name in names]
    drawn = [(node, _drawn_state(node, plotted.get(node.name))) for node in nodes]
    rows = [_row(workspace, node, state, steps) for node, state in drawn]
    data: Data = {
        "start": steps.start,
        "span": len(steps),
        "step": workspace.step,
        "steps": workspace.steps,
        "observed": len(workspace.observations),
        "rows": rows,
    }
    try:
        beliefs = [_beliefs(workspace, node.name, state, steps) for node, state in drawn]
    except NetworkError as error:
        return data | {"problem": _problem(workspace, error)}
    rows = [row | numbers for row, numbers in zip(rows, beliefs, strict=True)]
    result = workspace.timeline.result
    return data | {"rows": rows, "remark": result.remark, "logLikelihood": result.log_likelihood}


def _drawn_state(node: Node, chosen: str | None) -> int:
    if chosen in node.states:
        return node.states.index(chosen)
    return EVERY_STATE if len(node.states) in _SHADED else 0


def _row(workspace: Workspace, node: Node, plotted: int, steps: range) -> Data:
    track, states = workspace.observations.tracks.get(node.name), node.states
    forced, titles = workspace.interventions.get(node.name), Titles(workspace.network.dag)
    return {
        "name": node.name,
        "title": titles(node.name),
        "states": states,
        "titles": node.state_titles,
        "static": node.static,
        "forced": None if forced is None else states.index(forced),
        "shades": len(states) in _SHADED,
        "plotted": plotted,
        "seen": [_seen(titles, node, track and track.at(step)) for step in steps],
    }


def _seen(titles: Titles, node: Node, finding: Finding | None) -> int | str | None:
    if finding is None:
        return None
    if isinstance(finding, str):
        return node.states.index(finding)
    return titles.finding(node.name, finding)


def _beliefs(workspace: Workspace, name: str, plotted: int, steps: range) -> Data:
    timeline, step, shown = workspace.timeline, workspace.step, slice(steps.start, steps.stop)
    both = [timeline.beliefs(name, smoothed) for smoothed in (False, True)]
    states = slice(None) if plotted == EVERY_STATE else slice(plotted, plotted + 1)
    filtered, smoothed = (shortened(each[shown, states].T).tolist() for each in both)
    state = int(both[1][step].round(9).argmax()) if plotted == EVERY_STATE else plotted
    return {
        "filtered": filtered,
        "smoothed": smoothed,
        "now": [state, *(float(each[step, state]) for each in both)],
        "likeliest": timeline.likeliest[workspace.network.dag.index[name], shown].tolist(),
    }


def _problem(workspace: Workspace, error: NetworkError) -> Data:
    if not isinstance(error, ImpossibleStepError):
        return {"text": str(error), "step": None, "findings": []}
    seen = workspace.observations.at(error.step)
    texts = dict(Titles(workspace.network.dag).conditions(seen))
    findings = [(name, texts[name]) for name in error.conflict if name in seen]
    return {"text": str(error), "step": error.step, "findings": findings}
