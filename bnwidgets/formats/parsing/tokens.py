"""Scanning the C-like model formats: comments, quoted names and lists."""

import re
from typing import Generic, TypeVar

from bnwidgets.model.errors import FormatError, NetworkError, TooLargeError

STRING = r'"(?:[^"\\\n]++|\\.)*+"'
"""A pattern for text in double quotes, on one line."""
OPEN_STRING = f"{STRING}?"
"""The same, but with no closing quote it runs to the end of the line."""
LONG_STRING = r'"(?:[^"\\]++|\\(?s:.))*+"'
"""Text in double quotes that may run over several lines."""

C_COMMENTS = {"//": r"//(?<!://)[^\n]*+", "/*": r"/\*(?s:.*?)(?:\*/|\Z)"}
"""Patterns for comments, by how they open. The slashes of a web address open none."""

_WORD = re.compile(rf"{STRING}|[^\s,]+")
_ITEM = re.compile(rf"{STRING}|[^\s,](?:[^,]*[^\s,])?")
_ESCAPE = re.compile(r'\\(["\\])')
_NEXT = re.compile(r"\s*+(\S[^\n]{0,30})?")
Place = TypeVar("Place")


class Source(Generic[Place]):
    """A file that can give the line of a place in it: an offset, or an XML element."""

    filename: str

    def where(self, at: Place) -> str:
        raise NotImplementedError

    def error(self, cause: str, at: Place) -> FormatError:
        return FormatError(f"{self.where(at)}: {cause}")


class Scanner(Source[int]):
    """A place in a file's text. Comments are blanked first, so patterns need not allow for them.

    >>> scanner = Scanner("// a note\\nnode A", "a.net", C_COMMENTS)
    >>> scanner.take(re.compile(r"\\s*node"))[0].strip()
    'node'
    >>> scanner.unexpected("a brace")
    FormatError("a.net, line 2: Expected a brace, but found 'A'.")
    """

    def __init__(
        self, text: str, filename: str, comments: dict[str, str], string: str = STRING
    ) -> None:
        self.filename = filename
        self.text = text
        self.at = 0
        # Looking for one character is far quicker than looking for two.
        if any(opening[0] in text and opening in text for opening in comments):
            pattern = "|".join([f"{string}?", *comments.values()])
            self.text = re.sub(pattern, _blanked, text)

    def take(self, pattern: re.Pattern[str]) -> re.Match[str] | None:
        """Move past `pattern`, if it comes next."""
        match = pattern.match(self.text, self.at)
        if match:
            self.at = match.end()
        return match

    def where(self, at: int) -> str:
        """The file and line of the first thing written from `at` onwards."""
        following = _NEXT.match(self.text, at)
        start = following.start(1) if following and following[1] else len(self.text.rstrip())
        line = self.text.count("\n", 0, start) + 1
        return f"{self.filename}, line {line}"

    def unexpected(self, wanted: str) -> FormatError:
        """The error for something other than `wanted` coming next."""
        following = _NEXT.match(self.text, self.at)
        found = repr(following[1].rstrip()) if following and following[1] else "the end of the file"
        return self.error(f"Expected {wanted}, but found {found}.", self.at)


def one_of(*statements: str) -> re.Pattern[str]:
    """A pattern for the next statement; the last group that a match closes says which it was."""
    return re.compile(rf"[\s;]*+(?:{'|'.join(statements)})", re.IGNORECASE)


def located(error: NetworkError, where: str) -> NetworkError:
    """The error as a `FormatError` or `TooLargeError` that starts with the file and line."""
    kind = TooLargeError if isinstance(error, TooLargeError) else FormatError
    return kind(f"{where}: {error}")


def _blanked(match: re.Match[str]) -> str:
    text = match[0]
    if text[0] == '"':
        return text
    if text.startswith("/*") and not text.endswith("*/"):
        return "/*"  # Never closed: left for the reader to trip over.
    return " " + "\n" * text.count("\n")


def unquoted(word: str) -> str:
    """A name without the quotes around it, if it has any."""
    if len(word) > 1 and word[0] == word[-1] == '"':
        return _ESCAPE.sub(r"\1", word[1:-1]) if "\\" in word else word[1:-1]
    return word


def words(text: str) -> list[str]:
    """Names parted by commas or spaces.

    >>> words('a, "b c" d')
    ['a', 'b c', 'd']
    """
    if '"' not in text:
        return text.replace(",", " ").split()
    return [unquoted(word) for word in _WORD.findall(text)]


def items(text: str) -> list[str]:
    """Names parted by commas alone, so that they may hold spaces.

    >>> items('very low, "a, b"')
    ['very low', 'a, b']
    """
    return [unquoted(item) for item in _ITEM.findall(text)]


def point(text: str, size: int = 2) -> tuple[float, ...] | None:
    """Coordinates, with or without brackets. Faulty ones give None, as they are not vital.

    >>> point("(10, 20)"), point("left")
    ((10.0, 20.0), None)
    """
    try:
        values = tuple(map(float, words(text.strip().strip("()"))))
    except ValueError:
        return None
    return values if len(values) == size and all(abs(each) < 1e9 for each in values) else None
