"""Reading XMLBIF 0.2 and 0.3, as JavaBayes, AIspace, Weka, aGrUM and pgmpy write it."""

from collections.abc import Iterator, Sequence
from functools import partial
from xml.etree.ElementTree import Element

import numpy as np

from bnwidgets.formats.choices import XMLBIF
from bnwidgets.formats.parsing.assembly import (
    Declared,
    assembled,
    left_out,
    notes_on,
    refuse_other_kinds,
)
from bnwidgets.formats.parsing.leftovers import POLICY, gathered
from bnwidgets.formats.parsing.markup import Markup, attribute, text_of
from bnwidgets.formats.parsing.numeric import numbers
from bnwidgets.formats.parsing.properties import (
    Property,
    description,
    network_description,
    property_in,
)
from bnwidgets.formats.parsing.tokens import words
from bnwidgets.formats.parsing.unfinished import unfilled_notice, with_gaps
from bnwidgets.model.arrays import Floats
from bnwidgets.model.document import Document
from bnwidgets.model.errors import FormatError
from bnwidgets.model.evidence import Finding
from bnwidgets.model.kinds import ONE_COLUMN
from bnwidgets.model.names import suggestion
from bnwidgets.model.table import Family

_CHANCE = ("", "nature", "chance", "discrete")
_CHOICES = ("decision", "utility")
_IN_A_TABLE = ("for", "given", "table", "default", "entry")
_CHILDREN = {
    "bif": ("network",),
    "network": ("name", "property", "variable", "definition", "probability"),
    "variable": ("name", "type", "outcome", "value", "property"),
    "definition": _IN_A_TABLE,
    "probability": _IN_A_TABLE,
}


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
    kinds = {each: _kind(each) for _, each in variables}
    others = [
        (kinds[each], name, each)
        for name, each in variables
        if kinds[each] not in ("chance", *_CHOICES)
    ]
    refuse_other_kinds(others, markup)
    definitions = _definitions(markup, network, dict(variables))
    version = attribute(markup.root, "version")
    declared, in_percent = [], list[str]()
    evidence: dict[str, Finding] = {}
    for name, variable in variables:
        states = tuple(map(text_of, variable.findall("outcome") or variable.findall("value")))
        states = ONE_COLUMN if (kind := kinds[variable]) == "utility" else states
        about = description(name, states, _properties(variable))
        node = Declared(
            name, variable, states, (), variable, None, details=about.details, kind=kind
        )
        if kind == "utility":  # pyAgrum gives the dummy outcome a value.
            node.details.pop("values", None)
        if (definition := definitions.get(name)) is not None:
            old = version < "0.3" if version else definition.tag == "probability"
            node.parents = tuple(map(text_of, definition.findall("given")))
            if kind != "decision":
                node.table = partial(
                    _table, markup, definition, kind, old, about.unfilled, in_percent
                )
            node.table_at, node.unfinished = definition, True
        declared.append(node)
        if about.observed:
            evidence[name] = about.observed
    title = text_of(network.find("name"))
    model = assembled(declared, markup, **network_description(title, _properties(network)))
    percentages = notes_on({"Read the numbers of {} as percentages.": in_percent})
    notes = *percentages, *unfilled_notice(model), *XMLBIF.notes_on_memory(model)
    notes += left_out(unread(markup))
    return Document(model, evidence, notes=notes)


def _kind(variable: Element) -> str:
    """Version 0.2 also has a <TYPE> inside, which says whether the variable is discrete."""
    for kind in text_of(variable.find("type")).lower(), attribute(variable, "type").lower():
        if kind not in _CHANCE:
            return kind[:30]
    return "chance"


def unread(markup: Markup) -> Iterator[str]:
    """Phrases for what a file holds and its network does not."""
    for holder in filter(len, markup.root.iter()):
        for child in holder if (known := _CHILDREN.get(holder.tag, ())) else ():
            if child.tag not in known and (text_of(child) or child.attrib):
                if child.tag == "property":
                    yield f"the tables' property {property_in(text_of(child)).key[:30]!r}"
                else:
                    yield f"<{child.tag[:30].upper()}> elements"
    network = _network(markup)
    variables = (each for each in network.findall("variable") if _kind(each) == "decision")
    if decisions := {text_of(each.find("name")) for each in variables}:
        yield from gathered(
            (POLICY, name)
            for each in network
            if (name := text_of(each.find("for"))) in decisions
            and len({word for table in each.iter("table") for word in words(text_of(table))}) > 1
        )


def _properties(holder: Element) -> list[Property]:
    return [property_in(text) for each in holder.findall("property") if (text := text_of(each))]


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


def _table(
    markup: Markup,
    definition: Element,
    kind: str,
    child_slowest: bool,
    placeholders: Sequence[int],
    in_percent: list[str],
    family: Family,
) -> Floats:
    """The rows. The node's name is added to `in_percent` if they each sum to 100."""
    tables, width = definition.findall("table"), len(family.states)
    by_row = definition.findall("default") + definition.findall("entry")
    if len(tables) + bool(by_row) > 1:
        raise FormatError(f"The numbers of {family.name!r} are given twice. Keep one table.")
    if tables and (text := text_of(tables[0])):
        cells = markup.cells(text, family)
        cells = cells.reshape(width, -1).T if child_slowest else cells
    else:
        cells = _labelled_rows(by_row, family)
    rows = with_gaps(cells, family, placeholders, kind).reshape(-1, width)
    if kind == "utility":
        return rows
    if 2 < rows.max() <= 100 and rows.min() >= 0 and np.allclose(rows.sum(axis=1), 100, rtol=1e-3):
        in_percent.append(family.name)
        return rows / 100
    return rows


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
    return rows
