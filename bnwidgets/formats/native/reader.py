"""Reading the native format, in every version."""

import json
import math
from collections.abc import Collection, Mapping
from itertools import product, starmap
from typing import Any

import numpy as np

from bnwidgets.formats.native import DESCRIPTION, FORMAT, NODE_FIELDS, VERSION, checksum, choices
from bnwidgets.formats.parsing.tokens import located
from bnwidgets.model.by_step import FIRST_STEPS, ByStep, Track, track_of
from bnwidgets.model.compiling import compiled_node
from bnwidgets.model.document import Document, Row, Scenario
from bnwidgets.model.earlier import base, earlier
from bnwidgets.model.errors import FormatError, NetworkError
from bnwidgets.model.fields import Counted, TextBox
from bnwidgets.model.gates.noisy import NoisyMax, gate_of
from bnwidgets.model.kinds import KINDS, Decision, WeightedSum
from bnwidgets.model.limits import check_table_size
from bnwidgets.model.model import Model, with_fields
from bnwidgets.model.names import as_names, as_text, first_repeat, suggestion
from bnwidgets.model.node import Node
from bnwidgets.model.steps import TableKey
from bnwidgets.model.table import Family, row_numbers
from bnwidgets.model.taught import with_taught
from bnwidgets.model.typed_joint import TypedJoint

_FILE = {
    "format": str,
    "version": int,
    "nodes": list,
    "evidence": dict,
    "interventions": dict,
    "queries": list,
    "joint": dict,
    "scenarios": dict,
    "texts": list,
    "counted": list,
    "data": dict,
    "steps": int,
    "later": dict,
    **DESCRIPTION,
}
_ROW = {"given": list, "p": list, "unfilled": bool, "experience": float, "draft": list}
_GATE = {"causes": dict, "leak": list, "order": list, "drafts": dict}
_UTILITY_ROW = {"given": list, "utility": float, "forbidden": bool, "unfilled": bool, "draft": list}
_OWN_FIELDS = {
    "chance": ("states", "cpt", "gate", "static", "starts", "learned"),
    "decision": ("states",),
    "utility": ("table",),
    "sum": ("weights",),
}
"""By kind, the fields that not every node has. The first is required."""
_OF_SOME = {key for keys in _OWN_FIELDS.values() for key in keys}
_ALLOWED = {
    kind: {key: each for key, each in NODE_FIELDS.items() if key in own or key not in _OF_SOME}
    for kind, own in _OWN_FIELDS.items()
}
_START = {"parents": list, "cpt": list, "gate": dict, "experience": float}
_EARLIER = {"node": str, "lag": int}
_TEXT = {"text": str, "position": list, "size": list, "group": str}
_COUNTED = {"source": str, "rows": str, "n_rows": int, "file": int, "arcs": str}
_PASSED_OVER = {"tables": list, "before": list}
_LEARNED = {"rows": list, "checksum": int, "before": dict}
_BEFORE = {"rows": list, "p": list, "unfilled": list, "experience": list}
_SCENARIO = {"evidence": dict, "interventions": dict, "note": str}
_TRACK = {"findings": list, "codes": list}
_QUERY = {"targets": list, "given": dict, "do": dict}
_JOINT = {"variables": list, "cells": list}
_VARIABLE = {"name": str, "states": list}
_KINDS = {
    str: "text",
    int: "a whole number",
    list: "a list",
    dict: "an object",
    bool: "true or false",
    float: "a number",
}
_NEWER = "If a newer bnwidgets saved the file, upgrade to open it."


def parse(data: bytes, filename: str) -> Document:
    """The document in a native file."""
    try:
        return _document(json.loads(data, object_pairs_hook=_object))
    except NetworkError as error:
        raise located(error, filename) from None
    except json.JSONDecodeError as error:
        raise FormatError(
            f"{filename}, line {error.lineno}: This is not valid JSON. "
            f"{error.msg.removesuffix(' at')} at column {error.colno}."
        ) from None
    except UnicodeError:
        raise FormatError(f"{filename} is not in UTF-8, as JSON must be. Save it so.") from None
    except (RecursionError, OverflowError, ValueError) as error:
        raise FormatError(f"{filename} cannot be read as a network: {error}.") from None


def _object(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    fields = dict(pairs)
    if len(fields) < len(pairs):
        twice = first_repeat([key for key, _ in pairs])
        raise FormatError(f"The field {twice!r} occurs twice in one object. Keep one.")
    return fields


def _fields(
    value: object, kinds: Mapping[str, type], required: Collection[str], where: str
) -> dict[str, Any]:
    """An object's fields, less those that are null. A misspelt one is never passed over."""
    if not isinstance(value, dict):
        raise FormatError(f"Expected an object in braces for {where}.")
    fields = {}
    for key, item in value.items():
        if item is None:
            continue
        if (kind := kinds.get(key)) is None:
            raise FormatError(
                f"Unknown field {key!r} in {where}. {suggestion(key, kinds)} {_NEWER}"
            )
        if type(item) is not kind and not _is_number(item, kind):
            raise FormatError(f"The field {key!r} of {where} must be {_KINDS[kind]}.")
        fields[key] = item
    for key in required:
        if key not in fields:
            raise FormatError(f"The field {key!r} is missing from {where}.")
    return fields


def _is_number(item: object, kind: type) -> bool:
    """Whether it is a whole number written as the other kind: 2 for 2.0, or 2.0 for 2."""
    return kind in (int, float) and (
        type(item) is int or (type(item) is float and item.is_integer())
    )


def _document(content: object) -> Document:
    if not isinstance(content, dict) or content.get("format") != FORMAT:
        raise FormatError(f'This JSON is not a saved network: it lacks "format": "{FORMAT}".')
    version = content.get("version")
    if isinstance(version, int | float) and version > VERSION:
        raise FormatError(
            f"A newer bnwidgets saved this file, in format version {version}; "
            f"this one reads up to version {VERSION}. Upgrade bnwidgets to open it."
        )
    fields = _fields(content, _FILE, ["version", "nodes"], "the file")
    queries: Any = [
        _fields(query, _QUERY, ["targets"], "a query") for query in fields.get("queries", ())
    ]
    nodes = _nodes(fields["nodes"])
    texts = [TextBox(**_fields(box, _TEXT, ["text"], "a text")) for box in fields.get("texts", ())]
    description = {key: fields.get(key) for key in DESCRIPTION}
    later = ByStep((name, _track(name, each)) for name, each in fields.get("later", {}).items())
    model = Model([node for node, _ in nodes], texts=texts, **description)
    records = zip(model.members, (entry.get("learned") for entry in fields["nodes"]), strict=True)
    model = model.replacing(_learned(model, node, record) for node, record in records if record)
    return Document(
        with_fields(model, counted=tuple(starmap(_counted, enumerate(fields.get("counted", ()))))),
        fields.get("evidence", {}),
        fields.get("interventions", {}),
        queries,
        draft_rows={key: rows for _, drafts in nodes for key, rows in drafts.items()},
        joint=_joint(fields["joint"]) if "joint" in fields else TypedJoint(),
        scenarios={
            name: Scenario(**_fields(each, _SCENARIO, (), f"the scenario {name!r}"))
            for name, each in fields.get("scenarios", {}).items()
        },
        later=later,
        steps=int(fields.get("steps", max(FIRST_STEPS, len(later)))),
        choices=choices.choices_in(_fields(fields.get("data", {}), choices.FIELDS, (), "'data'")),
    ).checked()


def _counted(at: int, content: object) -> Counted:
    fields = _fields(content, _COUNTED | _PASSED_OVER, ["source", "rows"], "an entry of 'counted'")
    n_rows, file = int(fields.get("n_rows", 0)), int(fields.get("file", at))
    return Counted(fields["source"], fields["rows"], n_rows, file, fields.get("arcs", ""))


def _learned(model: Model, node: Node, content: object) -> Node:
    """The node with its record. The table from before is of no use to one that was edited."""
    fields = _fields(content, _LEARNED, ["rows"], f"what {node.name!r} has learned")
    if "before" not in fields or node.gate or fields.get("checksum") != checksum(node):
        return with_taught(node, as_names(fields["rows"]))
    was = _fields(fields["before"], _BEFORE, (), f"the earlier table of {node.name!r}")
    family = model.family(node.name)
    try:
        before = node.replace(
            cpt=np.reshape(was["p"], family.shape) if "p" in was else None,
            unfilled=np.isin(range(family.n_rows), was.get("unfilled", ())),
            experience=was.get("experience"),
        )
        before = with_taught(compiled_node(before, family), as_names(was.get("rows", ())))
    except (TypeError, ValueError, NetworkError):
        raise FormatError(f"The earlier table of {node.name!r} is damaged.") from None
    return with_taught(node, as_names(fields["rows"]), before)


def _track(name: str, content: object) -> Track:
    """A node's findings from step 1 on."""
    fields = _fields(content, _TRACK, _TRACK, f"the later findings on {name!r}")
    findings, codes = fields["findings"], fields["codes"]
    if not all(type(code) is int and -1 <= code < len(findings) for code in codes):
        raise FormatError(
            f"Each code of the later findings on {name!r} must be a place among its "
            f"{len(findings)} findings, counted from 0, or -1 for none."
        )
    return track_of(findings, np.array([-1, *codes]))


def _joint(content: object) -> TypedJoint:
    fields = _fields(content, _JOINT, _JOINT, "the joint")
    variables = (_fields(each, _VARIABLE, _VARIABLE, "a variable") for each in fields["variables"])
    return TypedJoint(tuple(Node(**each) for each in variables), tuple(fields["cells"]))


def _nodes(entries: list[Any]) -> list[tuple[Node, dict[TableKey, dict[int, Row]]]]:
    """Each node, with its draft rows."""
    described = [_node_fields(entry, number) for number, entry in enumerate(entries, 1)]
    if (twice := first_repeat([fields["name"] for fields in described])) is not None:
        raise FormatError(f"There are two nodes called {twice!r}; rename one.")
    states = {fields["name"]: as_names(fields.get("states", "utility")) for fields in described}
    return [_with_starts(fields, states) for fields in described]


def _node_fields(entry: Any, number: int) -> dict[str, Any]:
    kind = (entry.get("kind") if isinstance(entry, dict) else None) or "chance"
    if not isinstance(kind, str) or kind not in _OWN_FIELDS:  # First, as it may have other fields.
        cause = f"The node {entry.get('name')!r} is of the unknown kind {kind!r:.40}."
        raise FormatError(f"{cause} {suggestion(str(kind)[:40], _OWN_FIELDS)} {_NEWER}")
    return _fields(entry, _ALLOWED[kind], ["name", _OWN_FIELDS[kind][0]], f"node number {number}")


def _with_starts(
    fields: dict[str, Any], states: Mapping[str, tuple[str, ...]]
) -> tuple[Node, dict[TableKey, dict[int, Row]]]:
    name, drafts = fields["name"], dict[TableKey, dict[int, Row]]()
    fields.pop("learned", None)
    for at, each in enumerate(fields.get("starts", ())):
        own = _fields(each, _START, (), f"a start of {name!r}")
        own |= {"name": name, "states": fields["states"]}
        fields["starts"][at], drafts[name, at] = _node(own, states)
    node, drafts[name] = _node(fields, states)
    return node, drafts


def _node(
    fields: dict[str, Any], states: Mapping[str, tuple[str, ...]]
) -> tuple[Node, dict[int, Row]]:
    name, parents = fields["name"], tuple(map(_parent, fields.get("parents", ())))
    fields["parents"] = parents
    for parent in map(base, parents):
        if parent not in states:
            hint = suggestion(parent, states)
            raise FormatError(f"The parent {parent!r} of {name!r} is not a node. {hint}")
    family = Family(name, states[name], parents, tuple(states[base(p)] for p in parents))
    kind = fields.pop("kind", None) or "chance"
    if kind == "decision":
        return Decision(fields.pop("name"), fields.pop("states"), **fields), {}
    if kind == "sum":
        if len(weights := fields.pop("weights")) != len(fields.pop("parents", ())):
            raise FormatError(f"The node {name!r} needs one weight for each of its parents.")
        return WeightedSum(weights=dict(zip(parents, weights, strict=True)), **fields), {}
    if kind == "chance" and ("cpt" in fields) == ("gate" in fields):
        raise FormatError(f"The node {name!r} needs the field 'cpt' or 'gate', and not both.")
    if "gate" in fields:
        gate, drafts = _gate(family, fields.pop("gate"))
        return Node(**fields, cpt=gate), drafts
    check_table_size(name, family.shape)
    if kind == "utility":
        rows = [_utility_row(row, name) for row in fields.pop("table")]
    else:
        where = f"a row of {name!r}"
        rows = [_fields(row, _ROW, ("p",), where) for row in fields["cpt"]]
    rows = _rows_in_order(family, rows)
    unfilled = [row.get("unfilled", False) for row in rows]
    drafts = {at: _draft(family, at, row["draft"]) for at, row in enumerate(rows) if "draft" in row}
    cpt: Any = [row["p"] for row in rows]
    try:
        cpt = np.array(cpt, dtype=np.float64)
    except (TypeError, ValueError):
        cpt = cpt if parents else cpt[0]  # The model says which row is at fault.
    if any("experience" in row for row in rows):
        fields["experience"] = [row.get("experience", fields.get("experience", 0)) for row in rows]
    return KINDS[kind](
        **fields | {"cpt": cpt}, unfilled=unfilled if any(unfilled) else None
    ), drafts


def _parent(entry: object) -> str:
    if not isinstance(entry, dict):
        return as_text(entry)
    fields = _fields(entry, _EARLIER, _EARLIER, "a parent in an earlier step")
    return earlier(fields["node"], int(fields["lag"]))


def _utility_row(entry: object, name: str) -> dict[str, Any]:
    row = _fields(entry, _UTILITY_ROW, (), f"a row of {name!r}")
    if ("utility" in row) == row.get("forbidden", False):
        raise FormatError(f"A row of {name!r} needs a 'utility', or else to be 'forbidden'.")
    return row | {"p": [row.get("utility", -math.inf)]}


def _gate(family: Family, content: object) -> tuple[NoisyMax, dict[int, Row]]:
    """A gate, with its draft rows."""
    fields = _fields(content, _GATE, ["causes"], f"the gate of {family.name!r}")
    typed, gate = fields.pop("drafts", {}), NoisyMax(**fields)
    labels = gate_of(gate, family).parameters
    kinds = dict.fromkeys(labels.parent_states[0], list)
    drafts = _fields(typed, kinds, (), f"the drafts of {family.name!r}")
    rows = {labels.row_number([label]): cells for label, cells in drafts.items()}
    return gate, {row: _draft(labels, row, cells) for row, cells in rows.items()}


def _draft(family: Family, row: int, cells: list[Any]) -> Row:
    usable = [c for c in cells if type(c) is str or (type(c) in (int, float) and math.isfinite(c))]
    if not len(usable) == len(cells) == len(family.states):
        raise FormatError(
            f"The draft of {family.row_text(row)} needs a number or text for each of its "
            f"{len(family.states)} states."
        )
    return tuple(cell if isinstance(cell, str) else float(cell) for cell in cells)


def _rows_in_order(family: Family, rows: list[dict[str, Any]]) -> list[dict[str, Any]]:
    """Rows go by their labels, wherever they stand in the file."""
    usual = zip(rows, product(*family.parent_states), strict=False)
    if len(rows) == family.n_rows and all(tuple(r.get("given", ())) == key for r, key in usual):
        return rows
    numbers = row_numbers(family, [row.get("given", ()) for row in rows])
    return [rows[at] for at in np.argsort(numbers)]
