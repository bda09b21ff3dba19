"""Users' text inside XML and between double quotes."""

import html
import re

DECLARATION = '<?xml version="1.0" encoding="UTF-8"?>'
FORBIDDEN = r"\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff"
"""The characters that XML cannot hold even when escaped, for use in a character class."""


def legal(text: str) -> str:
    """The text with a space for each character that XML cannot hold."""
    return re.sub(f"[{FORBIDDEN}]", " ", text)


def element(tag: str, text: str) -> str:
    """An element that holds this text.

    >>> element("NAME", "a < b")
    '<NAME>a &lt; b</NAME>'
    """
    escaped = html.escape(text, quote=False).replace("\r", "&#13;")
    return f"<{tag}>{escaped}</{tag}>"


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
