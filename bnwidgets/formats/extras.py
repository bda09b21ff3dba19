"""What another tool's file holds that the same network, written by bnwidgets, would lack.

Each function lists what it knows to be kept, so that anything unfamiliar counts as a loss.
"""

import re
from collections.abc import Iterator
from xml.etree.ElementTree import Element

from bnwidgets.formats import bif_syntax
from bnwidgets.formats.blocks import outline
from bnwidgets.formats.markup import Markup, text_of
from bnwidgets.formats.properties import Description, description
from bnwidgets.formats.storage import decoded
from bnwidgets.formats.tokens import C_COMMENTS, LONG_STRING, STRING, Scanner
from bnwidgets.formats.writing.xdsl import COLOURS

_XDSL_TAGS = {"smile", "nodes", "cpt", "state", "parents", "probabilities", "extensions", "genie"}
_XDSL_TAGS |= {"node", "name", "interior", "outline", "font", "position", "comment"}
_XDSL_ATTRIBUTES = {"id", "version", "numsamples", "discsamples", "app", "name", "size"}
_XDSL_WORDS = {
    "submodel": "submodels",
    "noisymax": "noisy-MAX definitions",
    "deterministic": "deterministic nodes",
    "intervals": "numeric intervals",
    "textbox": "text boxes",
    "cases": "saved cases",
    "property": "user properties",
    "barchart": "bar charts",
    "color": "colours",
    "label": "state titles",
    **dict.fromkeys(["diagtype", "ranked", "mandatory", "fault", "target"], "diagnostic roles"),
    **dict.fromkeys(["bold", "italic", "width", "faultnameformat"], "display settings"),
}
_HUGIN_FIELDS = {"states", "label", "position", "hr_desc", "data", "node_size", "name", "software"}
_HUGIN_WORDS = {
    "experience": "experience",
    "fading": "fading factors",
    "subtype": "numeric states",
    "state_values": "numeric states",
    **dict.fromkeys(["model_data", "model_nodes", "samples_per_interval"], "expressions"),
}


def xdsl(data: bytes, filename: str) -> Iterator[str]:
    root = Markup(data, filename).root
    if any(text_of(genie.find("comment")) for genie in root.iter("genie")):
        yield "the network's description"
    yield from _xdsl(root)
    yield from _xml_comments(data)


def _xdsl(element: Element) -> Iterator[str]:
    if element.tag not in _XDSL_TAGS:
        yield _XDSL_WORDS.get(element.tag, f"<{element.tag[:30]}> elements")
        return
    for name, value in element.items():
        usual = name == "color" and value == COLOURS.get(element.tag)
        if name not in _XDSL_ATTRIBUTES and not usual:
            yield _XDSL_WORDS.get(name, f"the attribute {name[:30]!r}")
    for child in element:
        yield from _xdsl(child)


def xmlbif(data: bytes, filename: str) -> Iterator[str]:
    root = Markup(data, filename).root
    for holder in root.iter():
        for text in map(text_of, holder.findall("property")):
            if text and (holder.tag != "variable" or description([text]) == Description()):
                yield _property(text)
    yield from _xml_comments(data)


def _xml_comments(data: bytes) -> Iterator[str]:
    if b"<!--" in data:
        yield "comments"


def bif(data: bytes, filename: str) -> Iterator[str]:
    text = decoded(data, filename)
    scanner = Scanner(text, filename, C_COMMENTS)
    of_variables = [
        each
        for block in bif_syntax.blocks(scanner)
        if isinstance(block, bif_syntax.Variable)
        for each in block.properties
    ]
    yield from (_property(each) for each in of_variables if description([each]) == Description())
    statements = re.findall(rf"{STRING}|[{{;]\s*+(property)\b", scanner.text, re.IGNORECASE)
    if sum(map(bool, statements)) > len(of_variables):
        yield "properties of the network or its tables"
    if scanner.text != text:
        yield "comments"


def _property(text: str) -> str:
    word = re.search(r"\w{1,30}", text)
    return f"the property {word[0]!r}" if word else "properties"


def hugin(data: bytes, filename: str) -> Iterator[str]:
    text = decoded(data, filename)
    # Programs label the rows of tables with comments; people write theirs on lines of their own.
    if any(re.findall(rf"(?m){LONG_STRING}|^[ \t]*+(%)", text)):
        yield "comments"
    blocks = [outline(Scanner(text, filename, {"%": r"%[^\n]*+"}, LONG_STRING))]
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
            elif name.startswith(("hr_", "hruntime_")) and name not in _HUGIN_FIELDS:
                yield "Hugin's settings, groups and colours"
            elif name not in _HUGIN_FIELDS:
                yield _HUGIN_WORDS.get(name, f"the field {name[:30]!r}")
