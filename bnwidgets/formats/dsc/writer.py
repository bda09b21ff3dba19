"""Writing DSC in bnlearn's layout, with GeNIe's names and positions."""

import re
from collections.abc import Iterator, Sequence
from itertools import chain, product

from bnwidgets.formats.bif.outline import never_written
from bnwidgets.formats.dsc.syntax import outline_of
from bnwidgets.formats.storage import Encoded, decoded
from bnwidgets.formats.writing import properties
from bnwidgets.formats.writing.dialect import Dialect, Entry, entries_of, finished
from bnwidgets.formats.writing.naming import Rule, with_decimals
from bnwidgets.formats.writing.text import FORBIDDEN, quoted, without_quotes
from bnwidgets.model.document import Document


def _text(text: str) -> str:
    return without_quotes(text).replace("\n", " ")


_DSC = Dialect(
    "DSC",
    nodes=Rule(re.compile(r"[A-Za-z_][A-Za-z0-9_.]*"), with_decimals),
    states=Rule(re.compile(rf'[^"\n\r{FORBIDDEN}]+'), _text),
    text=_text,
    lone_states=True,
    holds=properties.HELD,
)
_ATTRIBUTES = ("label", "position")


def encode(document: Document) -> Encoded:
    model, entries = document.model, entries_of(document.model, _DSC)
    own = [
        [pair for pair in properties.node_properties(entry, _DSC) if pair[0] not in _ATTRIBUTES]
        for entry in entries
    ]
    lines = chain(
        [f"belief network {quoted(properties.network_name(model, _DSC))}"],
        _declarations(list(properties.network_properties(model, _DSC)), own),
        *map(_node, entries, own),
        *map(_probability, entries),
    )
    return finished(lines, document, entries, _DSC, properties.not_held(model, _DSC))


def _declarations(
    of_network: Sequence[tuple[str, str]], of_nodes: Sequence[Sequence[tuple[str, str]]]
) -> Iterator[str]:
    if keys := dict(chain(of_network, *of_nodes)):
        yield "properties {"
        yield from (f"  type {key} = string;" for key in keys)
        yield from (f"  property {text};" for text in properties.statements(of_network, quoted))
        yield "}"


def _node(entry: Entry, own: Sequence[tuple[str, str]]) -> Iterator[str]:
    states = entry.family.states
    yield f"node {entry.family.name} {{"
    yield f"  type : discrete [ {len(states)} ] = {{ {', '.join(map(quoted, states))} }};"
    if entry.label:
        yield f"  name : {quoted(entry.label)};"
    if (position := entry.node.position) is not None:
        yield f"  position : ({round(position[0])}, {round(position[1])});"
    yield from (f"  property {text};" for text in properties.statements(own, quoted))
    yield "}"


def _probability(entry: Entry) -> Iterator[str]:
    """The first parent changes fastest, as in the files that bnlearn writes."""
    family, rows = entry.family, entry.rows(", ")
    given = f" | {', '.join(family.parents)}" if family.parents else ""
    yield f"probability ( {family.name}{given} ) {{"
    labelled = zip(product(*map(range, family.shape[:-1])), rows, strict=True)
    for states, row in sorted(labelled, key=lambda pair: pair[0][::-1]):
        yield f"  ({', '.join(map(str, states))}) : {row};" if states else f"   {row};"
    yield "}"


def unwritten(data: bytes, filename: str) -> Iterator[str]:
    text = decoded(data, filename)
    yield from never_written(outline_of(text, filename), text)
