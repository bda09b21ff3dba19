"""Reading XMLBIF 0.2 and 0.3, as JavaBayes, AIspace, Weka, aGrUM and pgmpy write it."""

from functools import partial
from xml.etree.ElementTree import Element

import numpy as np

from bnwidgets.formats.parsing.assembly import Declared, assembled, no_table, refuse_other_kinds
from bnwidgets.formats.parsing.markup import Markup, attribute, text_of
from bnwidgets.formats.parsing.properties import description
from bnwidgets.formats.parsing.tokens import numbers
from bnwidgets.model.arrays import Floats
from bnwidgets.model.document import Document
from bnwidgets.model.errors import FormatError
from bnwidgets.model.evidence import Finding
from bnwidgets.model.names import suggestion
from bnwidgets.model.table import Family

_CHANCE = ("", "nature", "chance", "discrete")


def parse(data: bytes, filename: str) -> Document:
    """The network in an XMLBIF file.

    >>> text = b'''<BIF VERSION="0.3"><NETWORK>
    ...   <VARIABLE><NAME>A</NAME><OUTCOME>on</OUTCOME><OUTCOME>off</OUTCOME></VARIABLE>
    ...   <DEFINITION><FOR>A</FOR><TABLE>0.2 0.8</TABLE></DEFINITION></NETWORK></BIF>'''
    >>> parse(text, "switch.xml").model["A"].cpt
    array([0.2, 0.8])
    """
    markup = Markup(data, filename)
    network = _network(markup)
    variables = [(text_of(each.find("name")), each) for each in network.findall("variable")]
    others = [
        (kind.lower()[:30], name, each)
        for name, each in variables
        for kind in (attribute(each, "type"), text_of(each.find("type")))
        if kind.lower() not in _CHANCE
    ]
    refuse_other_kinds(others, markup)
    definitions = _definitions(markup, network, dict(variables))
    version = attribute(markup.root, "version")
    declared = []
    evidence: dict[str, Finding] = {}
    for name, variable in variables:
        if (definition := definitions.get(name)) is None:
            raise markup.error(no_table(name), variable)
        states = tuple(map(text_of, variable.findall("outcome") or variable.findall("value")))
        about = description(map(text_of, variable.findall("property")))
        old = version < "0.3" if version else definition.tag == "probability"
        parents = tuple(map(text_of, definition.findall("given")))
        table = partial(_table, definition, old)
        drawn = about.position, about.label, "" if about.note == name else about.note
        declared.append(Declared(name, variable, states, parents, definition, table, *drawn))
        if about.observed in states:
            evidence[name] = about.observed
    return Document(assembled(declared, markup), evidence)


def _network(markup: Markup) -> Element:
    root = markup.root
    networks = [root] if root.tag == "network" else root.findall("network")
    if not networks:
        advice = "Name it .xdsl." if root.tag == "smile" else "Export the network as XMLBIF."
        cause = f"This is not XMLBIF: <{root.tag[:30]}> holds no <NETWORK>. {advice}"
        raise markup.error(cause, root)
    if len(networks) > 1:
        raise markup.error("The file holds several networks. Save each alone.", networks[1])
    return networks[0]


def _definitions(
    markup: Markup, network: Element, variables: dict[str, Element]
) -> dict[str, Element]:
    definitions: dict[str, Element] = {}
    for each in network.findall("definition") + network.findall("probability"):
        names = each.findall("for")
        if len(names) != 1:
            raise markup.error("A table must name one variable in <FOR>.", each)
        name = text_of(names[0])
        if name not in variables:
            raise markup.error(f"{name!r} is not a variable. {suggestion(name, variables)}", each)
        if definitions.setdefault(name, each) is not each:
            raise markup.error(f"{name!r} has two definitions. Keep one.", each)
    return definitions


def _table(definition: Element, child_slowest: bool, family: Family) -> Floats:
    tables, width = definition.findall("table"), len(family.states)
    by_row = definition.findall("default") + definition.findall("entry")
    if len(tables) + bool(by_row) > 1:
        raise FormatError(f"The numbers of {family.name!r} are given twice. Keep one table.")
    if by_row:
        return _labelled_rows(by_row, family)
    if not tables or not (text := text_of(tables[0])):
        raise FormatError(no_table(family.name))
    cells = numbers(text, family.n_rows * width, f"the table of {family.name!r}")
    return cells.reshape(width, -1).T if child_slowest else cells


def _labelled_rows(entries: list[Element], family: Family) -> Floats:
    """Version 0.2 may give a default row, and then rows by their parents' states."""
    rows = np.full((family.n_rows, len(family.states)), np.nan)
    seen: set[int | None] = set()
    for entry in entries:
        labels = [text_of(value) for value in entry.findall("value")]
        row = family.row_number(labels) if entry.tag == "entry" else None
        where = f"the default of {family.name!r}" if row is None else family.row_text(row)
        if row in seen:
            raise FormatError(f"The table gives {where} twice. Keep one.")
        seen.add(row)
        rows[row] = numbers(text_of(entry.find("table")), len(family.states), where)
    if (missing := np.isnan(rows[:, 0])).any():
        raise FormatError(f"The table lacks {family.row_text(int(missing.argmax()))}. Add it.")
    return rows
