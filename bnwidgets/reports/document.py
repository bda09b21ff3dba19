"""What a report says, section by section. `report_document.html` lays it out."""

from collections.abc import Iterator, Mapping, Sequence
from datetime import date
from pathlib import Path
from typing import Any

import numpy as np
from markupsafe import Markup

from bnwidgets import __version__
from bnwidgets.drawing.html import render, titled
from bnwidgets.drawing.numbers import percent
from bnwidgets.model.document import Scenario
from bnwidgets.model.errors import NetworkError
from bnwidgets.model.kinds import NOUNS
from bnwidgets.model.names import counted
from bnwidgets.model.node import Node
from bnwidgets.model.refusals import ONE_STEP_EACH
from bnwidgets.network.deciding import order_note
from bnwidgets.network.scenarios import outcome_of
from bnwidgets.network.validated import Validation
from bnwidgets.reports.enlarging import enlarged
from bnwidgets.reports.summary import summary
from bnwidgets.reports.tables import (
    MOST_ROWS,
    MOST_STATES,
    Printed,
    Row,
    cut_note,
    rows_to_print,
    tables_of,
)
from bnwidgets.views.deciding import outlook_text, shown_outlook
from bnwidgets.views.pictures import picture
from bnwidgets.views.tornado import tornado
from bnwidgets.workspace.workspace import Workspace

SIGNATURE = '<meta name="generator" content="bnwidgets report">'
MOST_SCENARIOS = 50
MOST_TARGETS = 8
_MOST_CHARTS = 3
"""Of sensitivity, for one target."""
_MOST_CONFUSED = 12


def report_html(
    workspace: Workspace,
    targets: Sequence[str],
    validation: Validation | None = None,
    source: str = "",
    quote_cases: bool = False,
) -> str:
    """The whole file. `source` names the validation's data."""
    network, dag = workspace.network, workspace.network.dag
    if not len(network):
        raise NetworkError("There is nothing to report yet. Add some nodes first.")
    nodes, most = [network[name] for name in targets[:MOST_TARGETS]], rows_to_print(network)
    ordinary = not dag.is_temporal
    answered = workspace.beliefs.values is not None
    scenarios = dict(list(workspace.scenarios.items())[:MOST_SCENARIOS])
    comparison = _comparison(workspace, nodes, scenarios) if ordinary and scenarios else {}
    compared = comparison.get("rows", [])[-max(len(scenarios), 2) :]
    return render(
        "report_document",
        signature=Markup(SIGNATURE),
        styles=Markup(Path(__file__).with_name("report_document.styles").read_text("utf-8")),
        title=network.title or default_title(workspace),
        made=f"{date.today():%Y-%m-%d} by bnwidgets {__version__}",
        workspace=workspace,
        network=network,
        **titled(dag),
        nouns=NOUNS,
        counted=counted,
        summary=summary(workspace, nodes, compared, validation),
        picture=enlarged(picture(workspace, titled=False)),
        targets=nodes,
        uncovered=cut_note([(len(nodes), len(targets), "targets")]),
        decisions=_decisions(workspace) if dag.decisions and answered else None,
        steps=[_by_step(workspace, node) for node in nodes] if answered and not ordinary else [],
        scenarios=scenarios,
        unlisted=cut_note([(len(scenarios), len(workspace.scenarios), "scenarios")]),
        comparison=comparison,
        not_over_time=ONE_STEP_EACH,
        validation=validation,
        confused=validation.measures.commonest(_MOST_CONFUSED) if validation else [],
        source=source,
        misses=validation.misses() if validation and quote_cases else [],
        charts=[c for node in nodes for c in _charts(workspace, node)] if ordinary else [],
        tables=[(node, list(tables_of(network, node, most))) for node in network.members],
    )


def default_title(workspace: Workspace) -> str:
    file = workspace.version.work.file
    return file.stem if file.name else "Bayesian network"


def _decisions(workspace: Workspace) -> dict[str, Any]:
    situation, dag = workspace.situation, workspace.network.dag
    tables = []
    for node, policy in situation.solved.policies.items():
        possible, given = np.flatnonzero(policy.possible.ravel()), policy.conditions
        rows = []
        for row in possible[:MOST_ROWS]:
            cell = np.unravel_index(row, policy.choices.shape)
            labels = [dag.state_titles[each][at] for each, at in zip(given, cell, strict=True)]
            rows.append(Row(labels, [dag.state_titles[node][policy.choices[cell]]]))
        note = cut_note([(len(rows), len(possible), "rows")])
        names = [dag.titles[each] for each in given]
        tables.append(Printed(f"Best policy for {dag.titles[node]}", names, ["Choose"], rows, note))
    outlook = shown_outlook(workspace)
    said = [outlook_text(outlook) if outlook else "", order_note(dag)]
    return {"text": " ".join([*said, situation.resting[1]]).strip(), "tables": tables}


def _by_step(workspace: Workspace, node: Node) -> Printed:
    beliefs = workspace.timeline.beliefs(node.name, workspace.smoothed)
    rows = [
        Row([str(step)], list(map(percent, row)))
        for step, row in enumerate(beliefs[:MOST_ROWS, :MOST_STATES].tolist())
    ]
    columns = node.state_titles[:MOST_STATES]
    cuts = [(len(rows), len(beliefs), "steps"), (len(columns), len(node.states), "states")]
    given = "all the observations" if workspace.smoothed else "the observations so far"
    note = f"{cut_note(cuts)} {workspace.timeline.result.remark}".strip()
    return Printed(f"{node.title}, given {given}", ["Step"], columns, rows, note)


def _comparison(
    workspace: Workspace, nodes: Sequence[Node], scenarios: Mapping[str, Scenario]
) -> dict[str, Any]:
    names, network = [node.name for node in nodes], workspace.network
    has_empty = not all(each.evidence or each.interventions for each in scenarios.values())
    cases = [] if has_empty else [("Nothing observed", Scenario())]
    try:
        rows = [(name, outcome_of(network, names, s)) for name, s in (*cases, *scenarios.items())]
    except NetworkError as error:
        return {"error": error}
    return {"error": None, "rows": rows}


def _charts(workspace: Workspace, node: Node) -> Iterator[Mapping[str, Any]]:
    """For the likeliest of a target's faults, or of its states. Of two states, one says it all."""
    if (values := workspace.beliefs.values) is None:
        return
    start = workspace.network.dag.offsets[workspace.network.dag.find(node.name)]
    states = node.faults or (node.states[:1] if len(node.states) == 2 else node.states)
    likeliest = sorted(states, key=lambda state: -values[start + node.states.index(state)])
    for state in likeliest[:_MOST_CHARTS]:
        try:
            chart = {"error": None, **tornado(workspace, node, state)}
        except NetworkError as error:
            chart = {"error": error}
        yield {"target": node, "state": state, **chart}
