"""Writing XMLBIF 0.3."""

import re
from collections.abc import Iterator
from itertools import chain

from bnwidgets.formats.choices import XMLBIF
from bnwidgets.formats.parsing.markup import Markup
from bnwidgets.formats.storage import Encoded
from bnwidgets.formats.writing import properties
from bnwidgets.formats.writing.dialect import Dialect, Entry, entries_of, finished
from bnwidgets.formats.writing.naming import Rule
from bnwidgets.formats.writing.numeric import table_text
from bnwidgets.formats.writing.text import DECLARATION, FORBIDDEN, element, legal, quoted, tag
from bnwidgets.formats.xmlbif.reader import unread
from bnwidgets.model.document import Document

# Readers trim names, and pyAgrum also closes up the white space inside them.
_WORD = rf"[^ \t\n\r{FORBIDDEN}]+"
_NAME = Rule(
    re.compile(rf"(?!\s){_WORD}(?: {_WORD})*(?<!\s)"), lambda name: " ".join(legal(name).split())
)


def _text(text: str) -> str:
    """pgmpy refuses a property with a second equals sign."""
    return legal(text).replace("=", "\N{FULLWIDTH EQUALS SIGN}").strip()


def _value(text: str) -> str:
    """Quotes around a whole value are taken off on reading, so such a value gets another pair."""
    return quoted(text) if text[:1] == text[-1:] == '"' else text


_XMLBIF = Dialect(
    "XMLBIF",
    nodes=_NAME,
    states=_NAME,
    text=_text,
    lone_states=True,
    holds=properties.HELD | {"decisions"},
)
_OPENING = DECLARATION, '<BIF VERSION="0.3">\n<NETWORK>'
_CLOSING = "</NETWORK>\n</BIF>"


def encode(document: Document) -> Encoded:
    document, remarks = XMLBIF.fitted(document)
    model, entries = document.model, entries_of(document.model, _XMLBIF)
    lines = chain(
        [*_OPENING, "  " + element("NAME", properties.network_name(model, _XMLBIF))],
        _properties(properties.network_properties(model, _XMLBIF), "  "),
        *map(_variable, entries),
        *map(_definition, entries),
        [_CLOSING],
    )
    return finished(lines, document, entries, _XMLBIF, properties.not_held(model, _XMLBIF), remarks)


def _properties(pairs: properties.Pairs, indent: str) -> Iterator[str]:
    return (indent + element("PROPERTY", text) for text in properties.statements(pairs, _value))


def _variable(entry: Entry) -> Iterator[str]:
    kind = entry.node.kind
    yield "  " + tag("VARIABLE", TYPE="nature" if kind == "chance" else kind)
    yield "    " + element("NAME", entry.family.name)
    yield from ("    " + element("OUTCOME", state) for state in entry.family.states)
    yield from _properties(properties.node_properties(entry, _XMLBIF), "    ")
    yield "  </VARIABLE>"


def _definition(entry: Entry) -> Iterator[str]:
    yield "  <DEFINITION>"
    yield "    " + element("FOR", entry.family.name)
    yield from ("    " + element("GIVEN", parent) for parent in entry.family.parents)
    if entry.node.has_rows:
        rows = table_text(entry.node.cpt, between_rows="\n      ")
        yield f"    <TABLE>\n      {rows}\n    </TABLE>"
    yield "  </DEFINITION>"


def unwritten(data: bytes, filename: str) -> Iterator[str]:
    yield from unread(Markup(data, filename))
    if b"<!--" in data:
        yield "comments"
