"""Users' text inside XML and between double quotes."""

import html
import re
from collections.abc import Iterable, Iterator

DECLARATION = '<?xml version="1.0" encoding="UTF-8"?>'
FORBIDDEN = r"\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff"
"""The characters that XML cannot hold even when escaped, for use in a character class."""
_ILLEGAL = re.compile(f"[{FORBIDDEN}]")
_SPECIAL = re.compile(f"[&<>\"'\t\n\r{FORBIDDEN}]")
_ESCAPES = {each: html.escape(each) for each in "&<>\"'"} | {s: f"&#{ord(s)};" for s in "\t\n\r"}


def legal(text: str) -> str:
    """The text with a space for each character that XML cannot hold."""
    return _ILLEGAL.sub(" ", text)


def element(kind: str, text: str, /, **attributes: str) -> str:
    """An element that holds this text.

    >>> element("NAME", "a < b")
    '<NAME>a &lt; b</NAME>'
    """
    escaped = html.escape(text, quote=False).replace("\r", "&#13;")
    return f"{tag(kind, **attributes)}{escaped}</{kind}>"


def tag(kind: str, /, **attributes: str) -> str:
    """An opening tag.

    >>> tag("case", name='Say "a"')
    '<case name="Say &quot;a&quot;">'
    """
    for key, text in attributes.items():
        kind += f' {key}="{_SPECIAL.sub(_escape, text)}"'
    return f"<{kind}>"


def _escape(match: re.Match[str]) -> str:
    return _ESCAPES.get(match[0], " ")


def empty(kind: str, /, **attributes: str) -> str:
    """An element that holds nothing."""
    return f"{tag(kind, **attributes)[:-1]} />"


def nested(opening: str, lines: Iterable[str]) -> Iterator[str]:
    """The lines, indented, in the element that a tag opens; nothing if there are none.

    >>> list(nested('<a id="1">', ["<b />"])), list(nested("<a>", []))
    (['<a id="1">', '  <b />', '</a>'], [])
    """
    inside = iter(lines)
    if (first := next(inside, None)) is not None:
        yield opening
        yield f"  {first}"
        yield from (f"  {line}" for line in inside)
        yield f"</{opening[1:-1].partition(' ')[0]}>"


def without_quotes(text: str) -> str:
    """Text with plain line ends and curly quotes, since pyAgrum ends a string at any straight one.

    >>> without_quotes('Say "when"')
    'Say “when”'
    """
    plain = re.sub(r"\r\n?", "\n", legal(text))
    return re.sub(r'(?<!\S)"', "“", plain).replace('"', "”")


def quoted(text: str) -> str:
    """The text as a string literal."""
    escaped = text.replace("\\", "\\\\").replace('"', '\\"')
    return f'"{escaped}"'
