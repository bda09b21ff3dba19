"""The part of a table that the browser is near enough to draw, as plain numbers and labels."""

import numpy as np

from bnwidgets.model.earlier import base, lag
from bnwidgets.model.evidence import read_findings
from bnwidgets.model.experience import row_experience
from bnwidgets.model.gates.gate import Gate
from bnwidgets.model.names import counted, state_text
from bnwidgets.model.steps import at_step, steps_text, table_key, versions
from bnwidgets.model.table import Family
from bnwidgets.views.numeric import numeric_part
from bnwidgets.views.table.sheet import Sheet

ROWS = 120
COLUMNS = 48


def window(sheet: Sheet, row: int, column: int) -> dict[str, object]:
    """The labels of the table, and its cells around this one."""
    family, shown = sheet.family, sheet.shown
    rows, columns = _around(row, ROWS, family.n_rows), _around(column, COLUMNS, len(family.states))
    unfilled = sheet.node.unfilled
    cases = row_experience(sheet.node)
    drafts = sorted(sheet.draft_rows)
    return {
        **_labels(family),
        "shown": None if shown == family else _labels(shown),
        "numeric": numeric_part(sheet.workspace.network[sheet.name]),
        "gate": sheet.gate and gate_data(sheet.gate, shown),
        "top": rows.start,
        "left": columns.start,
        "values": [sheet.row(at)[columns.start : columns.stop] for at in rows],
        "observed": _selected_by_evidence(sheet, rows),
        "unfilled": [] if unfilled is None else [at for at in rows if unfilled.flat[at]],
        "experience": None if cases is None else cases.flat[rows.start : rows.stop].tolist(),
        # The first draft goes wherever it is, so that one scrolled out of sight is not forgotten.
        "drafts": {at: _reason(sheet, at) for at in drafts if at in rows or at == drafts[0]},
        "draftCount": len(drafts),
        **_versions(sheet),
        **sheet.facts(),
    }


def _versions(sheet: Sheet) -> dict[str, object]:
    """Over time, the node's tables. Those with drafts or placeholders are marked."""
    node, drafts = sheet.workspace.network[sheet.name], sheet.workspace.document.draft_rows
    listed = [
        {
            "title": steps_text(node, start),
            "start": start,
            "mark": _mark(table_key(node.name, start) in drafts, own.unfilled is not None),
            "shown": start == sheet.start,
        }
        for start, own in versions(node).items()
    ]
    return {"versions": listed} if node.starts else {}


def _labels(family: Family) -> dict[str, object]:
    parents = list(zip(family.parents, family.parent_states, strict=True))
    return {"node": family.name, "states": family.states, "parents": parents}


def _given(sheet: Sheet) -> tuple[str, ...]:
    """The nodes whose states name the rows."""
    node = sheet.node
    return sheet.family.parents if node.kind == "decision" else node.parents


def gate_data(gate: Gate, shown: Family) -> dict[str, object]:
    """What the grid says of a gate; see `Gate` in frontend/src/grid/table.ts."""
    ranked = [shown.states[at] for at in gate.order]
    rule = (
        f"Any one cause can give {state_text(shown.name, ranked[0])}."
        if len(ranked) == 2
        else f"The strongest effect wins: {' > '.join(ranked)}."
    )
    return {
        "summary": f"{gate.title} of {counted(len(gate.family.parents), 'cause')}",
        "rule": f"{rule} Each row is one cause alone; the leak is all causes left out.",
        "absent": gate.order[-1],
    }


def _reason(sheet: Sheet, row: int) -> str:
    """A draft can come to sum to 1 without being typed in, as when a state is removed."""
    return sheet.problem(sheet.draft_rows[row]) or "Normalise the row to use it."


def _around(centre: int, size: int, total: int) -> range:
    start = max(min(centre - size // 2, total - size), 0)
    return range(start, min(start + size, total))


def _selected_by_evidence(sheet: Sheet, rows: range) -> list[int]:
    """The rows that the findings on the parents leave possible; none without such findings."""
    workspace = sheet.workspace
    if sheet.name in workspace.interventions:  # Its table is not consulted at all.
        return []
    network, evidence = workspace.network, workspace.evidence | workspace.interventions
    if at_step(network[sheet.name], workspace.step) is not sheet.node:
        return []
    parents, findings = _given(sheet), {}
    for parent in parents:
        known = evidence
        if lag(parent):
            known = workspace.interventions | workspace.observations.at(
                workspace.step - lag(parent)
            )
        if (name := base(parent)) in known:
            (findings[parent],) = read_findings(network, {name: known[name]}).values()
    if all(weights.all() for weights in findings.values()):
        return []
    if gate := sheet.gate:
        allowed = [findings.get(parent) for parent in parents]
        spans = zip(allowed, gate.spans, strict=False)
        found = (
            span.start + np.flatnonzero(w) for w, span in spans if w is not None and not w.all()
        )
        return [at for each in found for at in each.tolist() if at in rows]
    possible = np.ones(len(rows), dtype=bool)
    for parent, states in zip(
        parents, np.unravel_index(rows, sheet.family.shape[:-1]), strict=True
    ):
        if (weights := findings.get(parent)) is not None:
            possible &= weights[states] > 0
    return [rows[at] for at in np.flatnonzero(possible)]


def _mark(has_drafts: bool, has_placeholders: bool) -> str:
    return "!" if has_drafts else "?" if has_placeholders else ""
