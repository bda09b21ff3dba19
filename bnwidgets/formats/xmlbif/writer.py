"""Writing XMLBIF 0.3."""

import re
from collections.abc import Iterator
from itertools import chain

from bnwidgets.formats.parsing.markup import Markup, text_of
from bnwidgets.formats.parsing.properties import unknown_properties
from bnwidgets.formats.storage import Encoded
from bnwidgets.formats.writing.dialect import Dialect, Entry, entries_of, finished, properties
from bnwidgets.formats.writing.naming import Rule
from bnwidgets.formats.writing.text import DECLARATION, FORBIDDEN, element, legal, quoted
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
    return quoted(text) if text[0] == text[-1] == '"' else text


_XMLBIF = Dialect("XMLBIF", nodes=_NAME, states=_NAME, text=_text, lone_states=True)
_OPENING = DECLARATION, '<BIF VERSION="0.3">\n<NETWORK>\n  <NAME>unknown</NAME>'
_CLOSING = "</NETWORK>\n</BIF>"


def encode(document: Document) -> Encoded:
    entries = entries_of(document.model, _XMLBIF)
    lines = chain(_OPENING, *map(_variable, entries), *map(_definition, entries), [_CLOSING])
    return finished(lines, document, entries, _XMLBIF)


def _variable(entry: Entry) -> Iterator[str]:
    yield '  <VARIABLE TYPE="nature">'
    yield "    " + element("NAME", entry.family.name)
    yield from ("    " + element("OUTCOME", state) for state in entry.family.states)
    yield from ("    " + element("PROPERTY", text) for text in properties(entry, _value))
    yield "  </VARIABLE>"


def _definition(entry: Entry) -> Iterator[str]:
    yield "  <DEFINITION>"
    yield "    " + element("FOR", entry.family.name)
    yield from ("    " + element("GIVEN", parent) for parent in entry.family.parents)
    yield "    <TABLE>"
    yield from (f"      {row}" for row in entry.rows())
    yield "    </TABLE>\n  </DEFINITION>"


def unwritten(data: bytes, filename: str) -> Iterator[str]:
    for holder in Markup(data, filename).root.iter():
        texts = filter(None, map(text_of, holder.findall("property")))
        yield from unknown_properties(texts, of_variable=holder.tag == "variable")
    if b"<!--" in data:
        yield "comments"
