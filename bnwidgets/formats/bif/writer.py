"""Writing BIF in the layout of the bnlearn repository, which every reader of BIF takes."""

import re
from collections.abc import Iterator
from itertools import chain, product

from bnwidgets.formats.bif.syntax import Variable, blocks
from bnwidgets.formats.parsing.properties import unknown_properties
from bnwidgets.formats.parsing.tokens import C_COMMENTS, STRING, Scanner
from bnwidgets.formats.storage import Encoded, decoded
from bnwidgets.formats.writing.dialect import Dialect, Entry, entries_of, finished, properties
from bnwidgets.formats.writing.naming import Rule, identifier, with_decimals
from bnwidgets.formats.writing.text import quoted, without_quotes
from bnwidgets.model.document import Document

# pyAgrum takes no quoted names, and reads a word that starts like 1e as a number.
_KEYWORD = "(?:network|variable|probability|property|type|discrete|table|default)"
_WORD = rf"(?!{_KEYWORD}\Z|[0-9]+[eE])[0-9]*[A-Za-z_][A-Za-z0-9_.%?-]*"
# pgmpy finds a table inside a node's name such as "stable1", and ignores the case of nodes.
_LIKE_A_TABLE = "(table|default)(?=[-.0-9eE])"


def _node_name(name: str) -> str:
    return re.sub(_LIKE_A_TABLE, r"\1_", identifier(name))


def _text(text: str) -> str:
    """A property is one line, and pyAgrum ends it at a semicolon even inside quotes."""
    return without_quotes(text).replace(";", ",").replace("\n", " ")


_BIF = Dialect(
    "BIF",
    nodes=Rule(re.compile(f"(?!.*{_LIKE_A_TABLE}){_WORD}"), _node_name, key=str.lower),
    states=Rule(re.compile(f"{_WORD}|[-+]?[0-9]+"), with_decimals),
    text=_text,
    lone_states=False,
)


def encode(document: Document) -> Encoded:
    entries = entries_of(document.model, _BIF)
    lines = chain(["network unknown {\n}"], *map(_variable, entries), *map(_probability, entries))
    return finished(lines, document, entries, _BIF)


def _variable(entry: Entry) -> Iterator[str]:
    states = entry.family.states
    yield f"variable {entry.family.name} {{"
    yield f"  type discrete [ {len(states)} ] {{ {', '.join(states)} }};"
    yield from (f"  property {text};" for text in properties(entry, quoted))
    yield "}"


def _probability(entry: Entry) -> Iterator[str]:
    """Rows are labelled, since readers disagree on the order of a `table` with parents."""
    family = entry.family
    given = f" | {', '.join(family.parents)}" if family.parents else ""
    yield f"probability ( {family.name}{given} ) {{"
    for states, row in zip(product(*family.parent_states), entry.rows(", "), strict=True):
        yield f"  ({', '.join(states)}) {row};" if states else f"  table {row};"
    yield "}"


def unwritten(data: bytes, filename: str) -> Iterator[str]:
    text = decoded(data, filename)
    scanner = Scanner(text, filename, C_COMMENTS)
    of_variables = [p for b in blocks(scanner) if isinstance(b, Variable) for p in b.properties]
    yield from unknown_properties(of_variables, of_variable=True)
    statements = re.findall(rf"{STRING}|[{{;]\s*+(property)\b", scanner.text, re.IGNORECASE)
    if sum(map(bool, statements)) > len(of_variables):
        yield "properties of the network or its tables"
    if scanner.text != text:
        yield "comments"
