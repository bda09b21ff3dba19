"""Writing GeNIe's XDSL."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace

from bnwidgets.formats.storage import Encoded
from bnwidgets.formats.writing.markup import DECLARATION, element, legal
from bnwidgets.formats.writing.naming import Rule, in_words
from bnwidgets.formats.writing.translation import Dialect, Entry, entries_of, finished
from bnwidgets.model.document import Document
from bnwidgets.model.names import unused_name

_IDENTIFIER = Rule(
    re.compile(r"[^\W\d_]\w*"), lambda name: "_".join(re.findall(r"[^\W_]+", in_words(name)))
)
_XDSL = Dialect("XDSL", nodes=_IDENTIFIER, states=_IDENTIFIER, text=legal, lone_states=True)
_HALF_WIDTH, _HALF_HEIGHT = 50, 25
COLOURS = {"interior": "e5f6f7", "outline": "000080", "font": "000000"}
"""GeNIe's defaults."""


def encode(document: Document) -> Encoded:
    entries = list(_distinctly_labelled(entries_of(document.model, _XDSL)))
    dag = document.model.dag
    parents_first = entries if dag.parents_first else [entries[at] for at in dag.order]
    return finished(_lines(parents_first), document, entries, _XDSL)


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


def _lines(entries: Sequence[Entry]) -> Iterator[str]:
    yield DECLARATION
    yield '<smile version="1.0" id="Network" numsamples="10000">\n  <nodes>'
    for entry in entries:
        yield from _cpt(entry)
    yield '  </nodes>\n  <extensions>\n    <genie version="1.0" app="bnwidgets" name="Network">'
    for entry in entries:
        yield f'      <node id="{entry.family.name}">'
        yield from (f"        {line}" for line in _appearance(entry))
        yield "      </node>"
    yield "    </genie>\n  </extensions>\n</smile>"


def _cpt(entry: Entry) -> Iterator[str]:
    family = entry.family
    yield f'    <cpt id="{family.name}">'
    yield from (f'      <state id="{state}" />' for state in family.states)
    if family.parents:
        yield f"      <parents>{' '.join(family.parents)}</parents>"
    # On one line, because pgmpy splits the numbers at single spaces.
    yield f"      <probabilities>{' '.join(entry.rows())}</probabilities>"
    yield "    </cpt>"


def _appearance(entry: Entry) -> Iterator[str]:
    yield element("name", entry.label)
    yield f'<interior color="{COLOURS["interior"]}" />'
    yield f'<outline color="{COLOURS["outline"]}" />'
    yield f'<font color="{COLOURS["font"]}" name="Arial" size="8" />'
    if entry.node.position is not None:
        x, y = map(round, entry.node.position)
        box = x - _HALF_WIDTH, y - _HALF_HEIGHT, x + _HALF_WIDTH, y + _HALF_HEIGHT
        yield element("position", " ".join(map(str, box)))
    if entry.note:
        yield element("comment", entry.note)
