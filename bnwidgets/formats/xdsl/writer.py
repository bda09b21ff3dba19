"""Writing GeNIe's XDSL, with its elements in the order that GeNIe's schema gives them."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import chain, zip_longest

import numpy as np

from bnwidgets.formats.choices import GENIE
from bnwidgets.formats.parsing import reserved
from bnwidgets.formats.parsing.leftovers import gathered
from bnwidgets.formats.parsing.markup import Markup, attribute
from bnwidgets.formats.storage import Encoded
from bnwidgets.formats.writing.dialect import Dialect, Entry, entries_of, finished
from bnwidgets.formats.writing.losses import some
from bnwidgets.formats.writing.naming import Rule, fitted, in_words
from bnwidgets.formats.writing.numeric import (
    exact_intervals,
    notes_on_intervals,
    numbers_text,
    table_text,
)
from bnwidgets.formats.writing.text import DECLARATION, element, empty, legal, nested, tag
from bnwidgets.formats.xdsl import gates, serials
from bnwidgets.formats.xdsl.cases import case_lines, lost_from_cases
from bnwidgets.formats.xdsl.drawing import APP
from bnwidgets.formats.xdsl.nodes import ROLES
from bnwidgets.formats.xdsl.orders import anchors_of, by_order
from bnwidgets.formats.xdsl.reader import read
from bnwidgets.formats.xdsl.sheets import FONT, SUBMODEL_FILL, sheet_lines
from bnwidgets.formats.xdsl.tables import TABLES
from bnwidgets.model.document import Document
from bnwidgets.model.earlier import base, lag
from bnwidgets.model.model import Model
from bnwidgets.model.names import unused_name
from bnwidgets.model.node import Node

_IDENTIFIER = Rule(
    re.compile(r"[^\W\d_]\w*"), lambda name: "_".join(re.findall(r"[^\W_]+", in_words(name)))
)
_XDSL = Dialect(
    "XDSL",
    nodes=_IDENTIFIER,
    states=_IDENTIFIER,
    text=legal,
    lone_states=True,
    holds=frozenset(
        {"bins", "values", "state_labels", "role", "faults", "cost", "ranked", "colour", "group"}
        | {"gate", "experience", "properties", "scenarios", "decisions"}
        | {"network.title", "network.note", "network.texts", "network.properties"}
    ),
    keys=replace(_IDENTIFIER, allowed=re.compile(rf"(?!{reserved.PREFIX})[^\W\d_]\w*")),
)
_DIAGTYPES = {role: diagtype for diagtype, role in ROLES.items()}
_TAGS = {"chance": "cpt", "decision": "decision", "utility": "utility", "sum": "mau"}
_REWRITTEN = {
    "deterministic": "deterministic nodes",
    "pointvalues": "GeNIe's own point values",
    "expression": "formulas",
    "barchart": "bar charts",
    "diagautoformat": "display settings",
}
"""What is read or passed over without a word, but never written as it was."""


def encode(document: Document) -> Encoded:
    document, on_choices = GENIE.fitted(document)
    places = _places(document.model)
    model, on_orders = by_order(document.model, {n for n in places if places[n] == "anchor"})
    model, on_gates = gates.fitted(model)
    copies = list(serials.without_repeats(model.members))
    model = model.replacing(copies)
    document = replace(document, model=model)
    entries = list(_distinctly_labelled(entries_of(model, _XDSL)))
    dag, nodes = model.dag, model.members
    parents_first = entries if dag.parents_first else [entries[at] for at in dag.order]
    left_out = list(lost_from_cases(document.scenarios))
    if names := [node.name for node in nodes if not (node.ranked or node.role)]:
        left_out.append(f"that diagnosis does not rank {some(names)}, for want of a role")
    if names := [node.name for node in nodes if node.starts and node.experience is not None]:
        left_out.append(f"the experience of the later steps of {some(names)}")
    if names := [e.node.name for e in entries if any(serials.unplaced(e.node, _labels(e)))]:
        left_out.append(f"GeNIe's serial numbers for the changed states of {some(names)}")
    if names := [node.name for node in copies]:
        left_out.append(f"the repeated global ids of {some(names)}")
    remarks = [*on_choices, *on_orders, *on_gates, *notes_on_intervals(nodes, "GeNIe")]
    if names := [entry.node.name for entry in entries if entry.has_lone_state]:
        remarks.append(
            f"GeNIe wants two states or more, so it may refuse the file for {some(names)}. "
            "Add a state or remove the node."
        )
    lines = chain([DECLARATION], _smile(document, parents_first, places))
    return finished(lines, document, entries, _XDSL, left_out, remarks)


def _places(model: Model) -> dict[str, str]:
    """The attribute `dynamic` of each node that has one."""
    if not model.dag.is_temporal:
        return {}
    plate = {node.name: "plate" for node in model.members if not node.static}
    return plate | dict.fromkeys(anchors_of(model), "anchor")


def _distinctly_labelled(entries: Sequence[Entry]) -> Iterator[Entry]:
    """pyAgrum names its variables by their labels, so none may repeat or be another node's id."""
    taken = {entry.family.name for entry in entries}
    for entry in entries:
        label = entry.label.strip() or entry.family.name
        if label != entry.family.name:
            closed_up = " ".join(label.split())
            if closed_up in taken:
                label = closed_up = unused_name(f"{closed_up} ({entry.family.name})", taken)
            taken.add(closed_up)
        yield replace(entry, label=label)


def _smile(
    document: Document, entries: Sequence[Entry], places: Mapping[str, str]
) -> Iterator[str]:
    model = document.model
    properties = _XDSL.properties(model.properties)
    if unplaced := [entry.family.name for entry in entries if entry.node.position is None]:
        properties[reserved.UNPLACED] = " ".join(unplaced)
    comment = [element("comment", legal(model.note))] if model.note else []
    genie = tag("genie", version="1.0", app=APP, name=model.title or "Network")
    (name,) = fitted([model.title or "Network"], _IDENTIFIER, "Network")
    parts = chain(
        nested("<properties>", _properties(properties)),
        nested("<nodes>", (line for e in entries for line in _node(e, places.get(e.node.name)))),
        _dynamic(entries, document.steps) if places else (),
        nested("<observationcost>", chain.from_iterable(map(_cost, entries))),
        nested("<cases>", case_lines(document.scenarios, entries)),
        nested(
            "<extensions>",
            nested(genie, [*comment, *sheet_lines(entries, model.texts, bool(places))]),
        ),
    )
    return nested(tag("smile", version="1.0", id=name, numsamples="10000"), parts)


def _node(entry: Entry, place: str | None) -> Iterator[str]:
    node, family = entry.node, entry.family
    attributes = {"id": family.name}
    if node.role:
        attributes |= {"diagtype": _DIAGTYPES[node.role], "ranked": str(node.ranked).lower()}
    if place:
        attributes["dynamic"] = place
    lines = [] if node.kind in ("utility", "sum") else list(_states(entry))
    if edges := reserved.edges_of(node.bins):
        lines.append(element("intervals", numbers_text(edges, "INF")))
    lines += _definition([*entry.starts, entry][0], 0)
    own = {k: v for k, v in node.properties.items() if k not in serials.PROPERTIES}
    properties = _XDSL.properties(own) | exact_intervals(node)
    titles = zip(family.states, _titles(entry), strict=True)
    if titled := [state for state, title in titles if serials.SERIAL.fullmatch(title)]:
        properties[serials.TITLED] = " ".join(titled)
    if node.values is not None:
        properties[reserved.VALUES] = numbers_text(node.values)
    if node.experience is not None and not node.starts:
        properties[reserved.EXPERIENCE] = numbers_text(np.ravel(node.experience))
    return nested(tag(_tag(node), **attributes), [*lines, *_properties(properties)])


def _tag(node: Node) -> str:
    return "noisymax" if node.gate else _TAGS[node.kind]


def _definition(entry: Entry, order: int) -> Iterator[str]:
    """The parents with this lag, and the numbers."""
    node = entry.node
    if parents := [base(parent) for parent in entry.family.parents if lag(parent) == order]:
        yield element("parents", " ".join(parents))
    if node.gate:
        yield from gates.lines(node.gate)
    elif node.has_rows:  # On one line, because pgmpy splits the numbers at single spaces.
        table = TABLES[_TAGS[node.kind]]
        yield f"<{table}>{table_text(node.cpt)}</{table}>"
    elif node.kind == "sum":
        yield element("weights", numbers_text(node.cpt))


def _dynamic(entries: Sequence[Entry], slices: int) -> Iterator[str]:
    yield tag("dynamic", numslices=str(slices))
    for entry in entries:
        for order, each in enumerate([*entry.starts, entry][1:], 1):
            opening = tag(_tag(each.node), id=each.family.name, order=str(order))
            yield from (f"  {line}" for line in nested(opening, _definition(each, order)))
    yield "</dynamic>"


def _titles(entry: Entry) -> list[str]:
    """A state that had to be renamed is still shown under its own name."""
    pairs = zip(entry.family.states, entry.node.state_titles, strict=True)
    return ["" if title == state else title for state, title in pairs]


def _labels(entry: Entry) -> list[str]:
    pairs = zip_longest(_titles(entry), serials.serials_of(entry.node, serials.LABELS))
    return [title or serial or "" for title, serial in pairs]


def _states(entry: Entry) -> Iterator[str]:
    node = entry.node
    for old, new, label in zip(node.states, entry.family.states, _labels(entry), strict=True):
        attributes = {"id": new}
        if label:
            attributes["label"] = label
        if old in (node.faults or ()):
            attributes["fault"] = "true"
        yield empty("state", **attributes)


def _properties(properties: Mapping[str, str]) -> Iterator[str]:
    return (element("property", text, id=key) for key, text in properties.items())


def _cost(entry: Entry) -> Iterator[str]:
    if (cost := entry.node.cost) is not None:
        yield from nested(
            tag("node", id=entry.family.name), [element("cost", numbers_text([cost]))]
        )


def unwritten(data: bytes, filename: str) -> Iterator[str]:
    markup = Markup(data, filename)
    document, leftovers = read(markup)
    root = markup.root
    yield from (_REWRITTEN[each.tag] for each in root.iter() if each.tag in _REWRITTEN)
    yield from gathered(leftovers)
    yield from lost_from_cases(document.scenarios)
    on_plate = (attribute(node, "dynamic").lower() == "plate" for node in root.iterfind("nodes/*"))
    if not document.model.dag.is_temporal and any(on_plate):
        yield "the plate"
    fills = {attribute(each, "color") for each in root.iterfind(".//submodel/interior")}
    if (
        fills - {SUBMODEL_FILL}
        or any(font.attrib != FONT for font in root.iter("font"))
        or any("width" in outline.attrib for outline in root.iter("outline"))
    ):
        yield "fonts and styles"
