"""Writing the native format."""

import json
from collections.abc import Iterable, Iterator, Mapping
from itertools import product

import numpy as np

from bnwidgets.formats.native import DESCRIPTION, FORMAT, NODE_FIELDS, VERSION, checksum
from bnwidgets.formats.native.choices import fields_of
from bnwidgets.formats.storage import Encoded, check_file_size, check_labelled_size
from bnwidgets.formats.writing.numeric import table_text
from bnwidgets.model.by_step import FIRST_STEPS
from bnwidgets.model.dag import Dag
from bnwidgets.model.details import stated
from bnwidgets.model.document import Document, DraftRows, Row
from bnwidgets.model.earlier import base, lag
from bnwidgets.model.fields import Counted
from bnwidgets.model.gates.gate import Gate
from bnwidgets.model.node import Node
from bnwidgets.model.placeholders import is_blank, placeholder_rows
from bnwidgets.model.structure import family_of
from bnwidgets.model.table import Family


def encode(document: Document) -> Encoded:
    """The file for a document. One that would be too large to read back is refused."""
    model, document = document.model, document.checked()
    check_labelled_size(model, "This network")
    nodes = (_node_text(node, model.dag, document.draft_rows) for node in model.members)
    fields = [
        f'"format": "{FORMAT}"',
        f'"version": {VERSION}',
        *_pairs({key: value for key in DESCRIPTION if (value := getattr(model, key))}),
        '"nodes": ' + _lines(nodes, "[]", 1),
    ]
    if model.texts:
        fields.append('"texts": ' + _lines((_json(box.stated()) for box in model.texts), "[]", 1))
    if counted := model._fields.counted:
        fields.append('"counted": ' + _lines(map(_counted_text, counted), "[]", 1))
    if chosen := fields_of(document.choices):
        fields.append('"data": ' + _lines(_pairs(chosen), "{}", 1))
    for key, findings in ("evidence", document.evidence), ("interventions", document.interventions):
        if findings:
            fields.append(f'"{key}": ' + _lines(_pairs(findings), "{}", 1))
    if document.steps != FIRST_STEPS:
        fields.append(f'"steps": {document.steps}')
    if document.later:
        tracks = {
            name: {"findings": track.findings, "codes": track.codes[1:].tolist()}
            for name, track in document.later.tracks.items()
        }
        fields.append('"later": ' + _lines(_pairs(tracks), "{}", 1))
    if document.queries:
        fields.append('"queries": ' + _lines((_json(dict(q)) for q in document.queries), "[]", 1))
    if document.scenarios:
        parts = {n: {k: v for k, v in vars(s).items() if v} for n, s in document.scenarios.items()}
        fields.append('"scenarios": ' + _lines(_pairs(parts), "{}", 1))
    if joint := document.joint:
        variables = [{"name": each.name, "states": each.states} for each in joint.variables]
        table = _pairs({"variables": variables, "cells": joint.cells})
        fields.append('"joint": ' + _lines(table, "{}", 1))
    # A lone surrogate has no UTF-8 form; its backslash form is the JSON escape for it.
    data = (_lines(fields, "{}", 0) + "\n").encode("utf-8", "backslashreplace")
    check_file_size(len(data), "This network")
    return Encoded(data)


_json = json.JSONEncoder(ensure_ascii=False).encode


def _pairs(fields: Mapping[str, object]) -> list[str]:
    return [f"{_json(key)}: {_json(value)}" for key, value in fields.items()]


def _lines(entries: Iterable[str], brackets: str, depth: int) -> str:
    indent = "\n" + "  " * depth
    inside = f",{indent}  ".join(entries)
    return f"{brackets[0]}{indent}  {inside}{indent}{brackets[1]}" if inside else brackets


def _counted_text(counted: Counted) -> str:
    return _json({key: each for key, each in vars(counted).items() if key != "path"})


def _learned_text(node: Node) -> str:
    rows, before = node._taught
    fields = _pairs({"rows": rows})
    if before:
        parts = {
            "rows": before._taught.rows,
            "p": () if is_blank(before) else before.cpt,
            "unfilled": () if is_blank(before) else np.flatnonzero(placeholder_rows(before)),
            "experience": () if before.experience is None else before.experience,
        }
        flat = {key: np.ravel(part).tolist() for key, part in parts.items() if np.size(part)}
        fields += _pairs({"checksum": checksum(node), "before": flat})
    return _lines(fields, "{}", 3)


def _node_text(node: Node, dag: Dag, drafts: DraftRows) -> str:
    values = stated(node) | {"name": node.name, "kind": node.kind}
    if node.kind in ("chance", "decision"):
        values["states"] = node.states
    if node.kind == "sum":
        values["weights"] = node.cpt.tolist()
    if node.static:
        values["static"] = True
    fields = _table_fields(node, dag, values, drafts.get(node.name, {}))
    if node.starts:
        starts = (
            _lines(_table_fields(s, dag, stated(s), drafts.get((node.name, at), {})), "{}", 2)
            for at, s in enumerate(node.starts)
        )
        fields.append('"starts": ' + _lines((s.replace("\n", "\n    ") for s in starts), "[]", 3))
    if node._taught.rows:
        fields.append(f'"learned": {_learned_text(node)}')
    return _lines(fields, "{}", 2)


def _table_fields(
    node: Node, dag: Dag, values: dict[str, object], drafts: Mapping[int, Row]
) -> list[str]:
    """These values with the node's parents, and then its table or gate."""
    if node.parents:
        values["parents"] = [
            {"node": base(p), "lag": lag(p)} if lag(p) else p for p in node.parents
        ]
    if isinstance(node.experience, np.ndarray):
        del values["experience"]  # Each row has its own.
    fields = _pairs({key: values[key] for key in NODE_FIELDS if key in values})
    if not node.has_rows:
        return fields
    if node.gate:
        return [*fields, f'"gate": {_gate_text(node.gate, drafts)}']
    rows = _lines(_row_texts(node, family_of(node, dag), drafts), "[]", 3)
    return [*fields, f'"{"cpt" if node.kind == "chance" else "table"}": {rows}']


def _gate_text(gate: Gate, drafts: Mapping[int, Row]) -> str:
    """One cause to a line."""
    family = gate.family
    causes = {
        cause: dict(zip(states, rows.tolist(), strict=True))
        for cause, states, rows in zip(
            family.parents, family.parent_states, gate.effects, strict=True
        )
    }
    fields = _pairs({"order": [family.states[at] for at in gate.order], "leak": gate.leak.tolist()})
    if drafts:
        labelled = {gate.parameters.row_states(row)[0]: cells for row, cells in drafts.items()}
        fields += _pairs({"drafts": labelled})
    return _lines([*fields, '"causes": ' + _lines(_pairs(causes), "{}", 4)], "{}", 3)


def _row_texts(node: Node, family: Family, drafts: Mapping[int, Row]) -> Iterator[str]:
    labels = product(*([_json(state) for state in states] for states in family.parent_states))
    rows = table_text(node.cpt, ", ", "\n").split("\n")
    cases = node.experience.ravel().tolist() if isinstance(node.experience, np.ndarray) else None
    for at, (label, row, unfilled) in enumerate(
        zip(labels, rows, placeholder_rows(node).flat, strict=True)
    ):
        given = f'"given": [{", ".join(label)}], ' if label else ""
        mark = ', "unfilled": true' if unfilled else ""
        mark += f', "experience": {cases[at]}' if cases else ""
        draft = f', "draft": {_json(drafts[at])}' if at in drafts else ""
        numbers = f'"p": [{row}]' if node.kind == "chance" else _utility_text(row)
        yield f"{{{given}{numbers}{mark}{draft}}}"


def _utility_text(utility: str) -> str:
    return '"forbidden": true' if utility == "-inf" else f'"utility": {utility}'
