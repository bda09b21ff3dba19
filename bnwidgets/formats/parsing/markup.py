"""XML as a tree, with nothing fetched, no entity expanded and a line for every fault."""

import re
from collections.abc import Iterator
from contextlib import suppress
from xml.etree.ElementTree import Element, ParseError, TreeBuilder, XMLParser
from xml.parsers import expat

from bnwidgets.formats.parsing.numeric import numbers
from bnwidgets.formats.parsing.tokens import Source
from bnwidgets.formats.storage import decoded
from bnwidgets.model.arrays import Floats, frozen
from bnwidgets.model.errors import FormatError
from bnwidgets.model.table import Family

_MAX_DEPTH = 100
_FIRST_CHUNK = 2**14
_DECLARATION = re.compile(rb"\s*+<\?xml\s[^<>]*+>", re.IGNORECASE)


class _Found(Exception):
    """Stops a parser that has reached what it was looking for."""


class Markup(Source[Element]):
    """An XML file, with tags and attributes in lower case, and tags rid of any namespace.

    >>> Markup(b'<BIF xmlns="urn:bif"/>', "a.xml").root.tag
    'bif'
    """

    def __init__(self, data: bytes, filename: str) -> None:
        self.filename = filename
        self._tables: dict[tuple[str, int], Floats] = {}
        self.data = decoded(data, filename).encode(errors="replace")
        # Once the text is decoded its declaration has nothing to add, and is often wrong.
        self._body = declaration.end() if (declaration := _DECLARATION.match(self.data)) else 0
        try:
            self.root = self._tree(self._start_of(0)[1])
        except expat.ExpatError as error:
            raise self._malformed(error.lineno, error.code) from None
        except ParseError as error:
            raise self._malformed(error.position[0], error.code) from None
        tags: dict[str, str] = {}
        for element in self.root.iter():
            tag = element.tag
            element.tag = tags.get(tag) or tags.setdefault(tag, tag.rpartition("}")[2].lower())
            for key in element.keys():  # noqa: SIM118 (iterating an element gives its children)
                if not key.islower():
                    element.attrib.setdefault(key.lower(), element.attrib.pop(key))

    def cells(self, text: str, family: Family) -> Floats:
        """The numbers of a table. Large networks repeat their tables, and each is read once."""
        key = text, family.n_rows * len(family.states)
        if key not in self._tables:
            self._tables[key] = frozen(numbers(*key, f"the table of {family.name!r}"))
        return self._tables[key]

    def where(self, at: Element) -> str:
        """The file and line of an element. Lines are counted only now, which keeps reading fast."""
        number = next(n for n, element in enumerate(self.root.iter()) if element is at)
        return f"{self.filename}, line {self._start_of(number)[0]}"

    def _start_of(self, number: int) -> tuple[int, int]:
        """The line and byte at which the element of this number starts."""
        parser = expat.ParserCreate("utf-8")
        parser.specified_attributes = True
        place, skipped = (1, 0), self._body - self.data.count(b"\n", 0, self._body)

        def element(*_: object) -> None:
            nonlocal number, place
            if (number := number - 1) < 0:
                place = parser.CurrentLineNumber, parser.CurrentByteIndex + skipped
                raise _Found

        def entity(name: str, *_: object) -> None:
            raise FormatError(
                f"{self.filename}, line {parser.CurrentLineNumber}: The file defines the XML "
                f"entity {name[:30]!r}, and entities are never expanded. Write its text out."
            )

        parser.StartElementHandler = element
        parser.EntityDeclHandler = entity
        with suppress(_Found):
            for piece in self._pieces(self._body):
                parser.Parse(piece)
            parser.Parse(b"", True)
        return place

    def _pieces(self, start: int) -> Iterator[memoryview]:
        """The file from a byte onwards, on its own lines. Small pieces stay in the CPU's cache."""
        yield memoryview(b"\n" * self.data.count(b"\n", 0, start))
        while start < len(self.data):
            # They grow, because expat starts an unfinished tag or comment anew with each.
            yield memoryview(self.data)[start : (start := start + start // 4 + _FIRST_CHUNK)]

    def _tree(self, start: int) -> Element:
        """The tree of a file less its DTD, fed in pieces to catch deep nesting early."""
        builder = TreeBuilder()
        holder = builder.start("", {})
        parser = XMLParser(target=builder, encoding="utf-8")
        for piece in self._pieces(start):
            parser.feed(piece)
            newest, depth = holder, 0
            while len(newest) and depth <= _MAX_DEPTH:
                newest, depth = newest[-1], depth + 1
            if depth > _MAX_DEPTH:
                self.root = holder[0]
                raise FormatError(
                    f"{self.where(newest)}: Elements are nested more than {_MAX_DEPTH} deep, "
                    "as no network's are."
                )
        parser.close()
        return holder[0]

    def _malformed(self, line: int, code: int) -> FormatError:
        return FormatError(
            f"{self.filename}, line {line}: This is not well-formed XML "
            f"({expat.ErrorString(code)}). Correct that line; or the file may be cut short."
        )


def text_of(element: Element | None) -> str:
    """All the text in an element, without the space around it."""
    if element is None:
        return ""
    return (" ".join(element.itertext()) if len(element) else element.text or "").strip()


def attribute(element: Element, name: str) -> str:
    """An attribute without the space around it; empty if there is none."""
    return element.get(name, "").strip()
