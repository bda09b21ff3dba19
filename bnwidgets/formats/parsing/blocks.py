"""The grammar that Hugin and Netica share: `heading { name = value; ... }`, nested."""

import re
from collections.abc import Collection
from dataclasses import dataclass, field

from bnwidgets.formats.parsing.tokens import LONG_STRING, Scanner
from bnwidgets.model.errors import FormatError
from bnwidgets.model.table import Family

_MAX_DEPTH = 32
_NAME = r'[^\s=;{}"()]++'
_IN_RANGE = r";(?=[-+.0-9a-z]++[\[\]])"  # aGrUM writes states such as [0;1[ with no quotes.
# Only Hugin's formulas may hold an equals sign, so a lost semicolon cannot hide the next field.
_VALUE = rf'(?:[^;"{{}}=]++|{LONG_STRING}|{_IN_RANGE}|(?(formula)=|(?!)))*+'
_STATEMENT = re.compile(
    rf"[\s;]*+(?:(?P<name>(?P<formula>model_data\b)|{_NAME})\s*+=(?P<value>{_VALUE})(?:;|(?=\}}))"
    r"|(?P<close>\})"
    rf'|(?P<heading>instance\s[^{{}}"]*+|(?:{_NAME}\s*+=)?[^;"{{}}=]*+)\{{'
    r"|(?P<end>\x1a?\Z))"
)
_ESCAPE = re.compile(r'\\(?:\n[ \t]*+(?:\\\|)?|[nrt"\\])')
_ESCAPED = {"\\n": "\n", "\\r": "\r", "\\t": "\t", '\\"': '"', "\\\\": "\\"}
_STRING = re.compile(f'"({LONG_STRING[1:-1]})"')


@dataclass(slots=True)
class Block:
    """A heading, which starts at the offset `at`, and what stands in its braces."""

    heading: str
    at: int
    fields: dict[str, re.Match[str]] = field(default_factory=dict)
    """By name in lower case."""
    blocks: list["Block"] = field(default_factory=list)
    statements: list[re.Match[str]] = field(default_factory=list)
    """Every `name = value`, in order, repeats included."""

    def value(self, name: str) -> str:
        """A field as it is written, or nothing."""
        return self.fields[name]["value"].strip() if name in self.fields else ""

    def text(self, name: str) -> str:
        """A field that holds text."""
        return plain(self.value(name)) if name in self.fields else ""

    def start(self, name: str) -> int:
        """Where a field starts, or else the block."""
        return self.fields[name].start("name") if name in self.fields else self.at


def outline(scanner: Scanner, once: Collection[str] = ()) -> Block:
    """The whole file as one block, in which the fields that come `once` may not disagree."""
    if scanner.text[:200].lstrip().startswith("<"):
        raise FormatError(
            f"{scanner.filename} holds XML or a web page. "
            "If it is a network, name it .xml (XMLBIF) or .xdsl (GeNIe)."
        )
    opened = [Block("", 0)]
    while match := scanner.take(_STATEMENT):
        kind, block = match.lastgroup, opened[-1]
        if kind == "value":
            name = match["name"].lower()
            block.statements.append(match)
            if name not in once:
                block.fields[name] = match
            else:
                first = block.fields.setdefault(name, match)
                if first is not match and first["value"] != match["value"]:
                    raise scanner.error(f"{name!r} is given twice. Keep one.", match.start())
        elif kind == "heading":
            opened.append(Block(match[kind].strip(), match.start(kind)))
            block.blocks.append(opened[-1])
            if len(opened) > _MAX_DEPTH:
                cause = f"Braces are nested more than {_MAX_DEPTH} deep, as no network's are."
                raise scanner.error(cause, match.start())
        elif kind == "close":
            if len(opened) == 1:
                raise scanner.error("This } closes nothing. Remove it.", match.start())
            opened.pop()
        elif len(opened) > 1:
            cause = f"The file ends inside {block.heading[:60]!r}. Add a }}; it may be cut short."
            raise scanner.error(cause, match.end())
        else:
            return block
    raise scanner.unexpected("'name = value' ending in a semicolon, or a block in braces")


def plain(word: str) -> str:
    r"""Text without its quotes, escapes and continuation marks.

    >>> plain(r'"Say \"when\""'), plain("bare")
    ('Say "when"', 'bare')
    """
    if not word.startswith('"'):
        return word
    text = "".join(_STRING.findall(word))
    return _ESCAPE.sub(lambda match: _ESCAPED.get(match[0], ""), text) if "\\" in text else text


def flattened(table: str, family: Family) -> str:
    """A table without its brackets, which only group the rows for the eye."""
    opening = table.count("(")
    if opening != table.count(")"):
        raise FormatError(f"The brackets in the table of {family.name!r} do not pair up.")
    if opening > family.n_rows * (len(family.parents) + len(family.states)) + _MAX_DEPTH:
        raise FormatError(f"The table of {family.name!r} has more brackets than its rows need.")
    return table.replace("(", " ").replace(")", " ")
