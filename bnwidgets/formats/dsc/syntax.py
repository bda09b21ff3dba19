"""The grammar of DSC, in which a colon, an equals sign and `is` all mean the same."""

import re

from bnwidgets.formats.bif.outline import Outline, Variable
from bnwidgets.formats.bif.syntax import listed_states, probability_block
from bnwidgets.formats.bif.tables import ROWS
from bnwidgets.formats.parsing.assembly import first_complete, refuse_other_kinds
from bnwidgets.formats.parsing.blocks import plain
from bnwidgets.formats.parsing.properties import Property, property_in
from bnwidgets.formats.parsing.tokens import C_COMMENTS, STRING, Scanner, one_of, point, unquoted

_TWIPS_PER_PIXEL = 15
_IS = r"\s*+(?:[:=]|is\b)\s*+"
_NAME = rf'(?:{STRING}|[^\s{{}}";]++)'
_VALUE = rf'(?:[^;{{}}"]++|{STRING})*+'
_CLOSE = r"(?P<close>\})"
_HEADING = re.compile(
    rf"\s*+(?P<kind>(?!network\b)\w++\s++)?network\b[ \t]*+(?P<name>{_NAME})?(?P<brace>\s*+\{{)?",
    re.IGNORECASE,
)
_BLOCK = one_of(
    rf"node\s++(?P<node>{_NAME})\s*+\{{",
    rf"probability\s*+\((?P<probability>{_VALUE})\{{",
    r"(?P<properties>properties)\s*+\{",
    rf"(?P<other>[a-z]\w*+)\s*+{_NAME}?\s*+\{{",
    r"(?P<end>\x1a?\Z)",
)
_STATEMENT = one_of(
    _CLOSE,
    rf"type{_IS}discrete\s*+(?:\[\s*+(?P<count>[0-9]{{1,5}})\s*+\]\s*+)?"
    rf"(?:(?:=\s*+|choice\s++of\s*+)?[{{\[](?P<states>(?:[^{{}}\]\"]++|{STRING})*+)[}}\]]|(?=;))",
    rf"(?P<declaration>type\s++\w++\s*+=|import\b){_VALUE};",
    rf"property\b(?P<property>{_VALUE});",
    rf"(?P<key>\w++){_IS}(?P<value>{_VALUE});",
)
_IN_PROBABILITY = one_of(
    ROWS,
    _CLOSE,
    rf"default\b(?:{_IS})?(?P<default>[^;]*+);",
    r"(?P<alone>(?:[-+.0-9]|nan?\b)[^;]*+);",
    rf"(?P<property>\w++{_IS}{_VALUE});",
)
_UP_TO_A_BRACE = re.compile(rf'(?:[^{{}}"]++|{STRING})*+([{{}}])')


def outline_of(text: str, filename: str) -> Outline:
    scanner = Scanner(text, filename, C_COMMENTS)
    if not (heading := scanner.take(_HEADING)):
        raise scanner.unexpected("a DSC file's heading, such as 'belief network \"Lawn\"'")
    outline = Outline(scanner, plain(heading["name"] or ""))
    if heading["brace"]:
        outline.properties += _described(scanner, "the network", heading.start()).properties
    # bnlearn and GeNIe write "belief network". Microsoft's own tools do not, and measure in twips.
    scale = 1 if (heading["kind"] or "").strip().lower() == "belief" else _TWIPS_PER_PIXEL
    while (match := scanner.take(_BLOCK)) and (kind := match.lastgroup or "end") != "end":
        found, at = match[kind].strip(), match.start(kind)
        if kind == "node":
            outline.variables.append(_described(scanner, unquoted(found), at, scale))
        elif kind == "probability":
            outline.probabilities.append(probability_block(scanner, found, at, _IN_PROBABILITY))
        elif kind == "properties":
            outline.properties += _described(scanner, "the properties", at).properties
        else:
            _skip(scanner, found, at)
            outline.skipped.append(f"the block {found[:30]!r}")
    if not match:
        raise scanner.unexpected("a node or probability block")
    return outline


def _described(scanner: Scanner, name: str, at: int, scale: float = 1) -> Variable:
    """The states and properties in a block."""
    block = Variable(name, at)
    while match := scanner.take(_STATEMENT):
        kind = match.lastgroup
        if kind == "close":
            return block
        if kind == "states":
            block.states = listed_states(scanner, name, match)
        elif kind == "count":
            block.states = first_complete(int(match["count"]), ())
        elif kind == "property":
            block.properties.append(property_in(match["property"]))
        elif kind == "value" and match["key"].lower() == "type":
            other = re.split(r"\W", match["value"])[0].lower()
            refuse_other_kinds([(other, name, at)] if other != "discrete" else [], scanner)
            raise scanner.error(f"List the states of {name!r} in its own block.", match.start())
        elif kind == "value":
            block.properties.append(_attribute(match["key"], match["value"].strip(), scale))
    raise scanner.unexpected(f"'name : value' ending in a semicolon, or }} for {name!r}")


def _attribute(key: str, value: str, scale: float) -> Property:
    if key.lower() == "position" and (at := point(value)):
        return Property("position", f"{at[0] / scale} {at[1] / scale}")
    meaning = {"name": "label", "description": "note"}.get(key.lower())
    return Property(meaning or key, plain(value), own=not meaning)


def _skip(scanner: Scanner, kind: str, at: int) -> None:
    """Move past a block that holds neither nodes nor tables."""
    depth = 1
    while depth and (match := scanner.take(_UP_TO_A_BRACE)):
        depth += 1 if match[1] == "{" else -1
    if depth:
        raise scanner.error(f"The file ends inside {kind[:30]!r}; it may be cut short.", at)
    if re.search(rf"\btype{_IS}", scanner.text[at : scanner.at], re.IGNORECASE):
        raise scanner.error(f"Expected a node block, but found a {kind[:30]!r} block.", at)
