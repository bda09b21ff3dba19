"""Writing Hugin's NET language, which SamIam also reads."""

import math
import re
from collections.abc import Iterator
from itertools import chain

from bnwidgets.formats.hugin.reader import COMMENTS
from bnwidgets.formats.parsing.blocks import outline
from bnwidgets.formats.parsing.tokens import LONG_STRING, Scanner
from bnwidgets.formats.storage import Encoded, decoded
from bnwidgets.formats.writing.dialect import Dialect, Entry, entries_of, finished
from bnwidgets.formats.writing.naming import Rule, identifier, with_decimals
from bnwidgets.formats.writing.text import quoted, without_quotes
from bnwidgets.model.document import Document

_KEYWORD = "(?:net|node|potential|data|experience)"
# States are strings, but pgmpy splits them at spaces, commas and brackets and finds comments and
# data in them, while pyAgrum knows no escapes and drops what is not ASCII.
_STATE = r'(?!.*(?://|/\*|data=))(?:(?![",()\\])[!-~])+'
# pgmpy looks for these everywhere, even inside strings. A no-break space hides them from it.
_LIKE_CODE = re.compile(r"(?<=node) |(?:(?<=data)|(?<=states)) *(?==)|(?<=potential) *(?=\()")


def _text(text: str) -> str:
    """Text that looks the same, but that pgmpy will not take for part of the model."""
    spaced = _LIKE_CODE.sub("\N{NO-BREAK SPACE}", without_quotes(text).replace("\t", " "))
    return spaced.replace("/*", "/\N{ASTERISK OPERATOR}")


_NET = Dialect(
    "NET",
    nodes=Rule(re.compile(rf"(?!{_KEYWORD}\Z)[A-Za-z_][A-Za-z0-9_]*"), identifier),
    states=Rule(re.compile(_STATE), with_decimals),
    text=_text,
    lone_states=False,
)
_OPENING = "net\n{\n  node_size = (100 40);\n}"
_WRITTEN = {"states", "label", "position", "hr_desc", "data", "node_size", "name", "software"}
_FEATURES = {
    "experience": "experience",
    "fading": "fading factors",
    "subtype": "numeric states",
    "state_values": "numeric states",
    **dict.fromkeys(["model_data", "model_nodes", "samples_per_interval"], "expressions"),
}


def encode(document: Document) -> Encoded:
    entries = entries_of(document.model, _NET)
    lines = chain([_OPENING], *map(_node, entries), *map(_potential, entries))
    return finished(lines, document, entries, _NET)


def _node(entry: Entry) -> Iterator[str]:
    node = entry.node
    yield f"\nnode {entry.family.name}\n{{"
    yield "  states = ({});".format(" ".join(f'"{state}"' for state in entry.family.states))
    if entry.label:
        yield f"  label = {_string(entry.label)};"
    if node.position is not None:
        x, y = map(round, node.position)
        yield f"  position = ({x} {-y});"  # In Hugin, y grows upwards.
    if entry.note:
        yield f"  HR_Desc = {_string(entry.note)};"
    yield "}"


def _potential(entry: Entry) -> Iterator[str]:
    family = entry.family
    given = f" | {' '.join(family.parents)}" if family.parents else ""
    # pgmpy would take "Anode Cathode" for the declaration of a node.
    yield "\npotential ({})\n{{\n  data =".format(
        (family.name + given).replace("node ", "node\n  ")
    )
    # A bracket spans each row, and each run of rows over which one parent keeps its state.
    spans = [math.prod(family.shape[axis:-1]) for axis in range(len(family.shape))]
    for number, row in enumerate(entry.rows()):
        opening = "(" * sum(number % span == 0 for span in spans)
        closing = ")" * sum((number + 1) % span == 0 for span in spans)
        end = ";" if len(closing) == len(spans) else ""
        yield f"    {opening:>{len(spans)}}{row}{closing}{end}"
    yield "}"


def _string(text: str) -> str:
    return quoted(text).replace("\n", "\\n")


def unwritten(data: bytes, filename: str) -> Iterator[str]:
    text = decoded(data, filename)
    # Programs label the rows of tables with comments; people write theirs on lines of their own.
    if any(re.findall(rf"(?m){LONG_STRING}|^[ \t]*+(%)", text)):
        yield "comments"
    blocks = [outline(Scanner(text, filename, COMMENTS, LONG_STRING))]
    for block in blocks:
        blocks += block.blocks
        kind = block.heading.lower().split()[:1]
        if kind == ["class"]:
            yield "the class around the network"
        for name in block.fields:
            if block.value(name).strip('()", \t\n') in ("", "label"):
                continue
            if name in ("label", "hr_desc") and kind in (["net"], ["class"]):
                yield "the network's description"
            elif name.startswith(("hr_", "hruntime_")) and name not in _WRITTEN:
                yield "Hugin's settings, groups and colours"
            elif name not in _WRITTEN:
                yield _FEATURES.get(name, f"the field {name[:30]!r}")
