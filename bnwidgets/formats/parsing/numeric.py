"""Reading numbers in bulk, and saying what is wrong with those that cannot be read."""

import re
from collections.abc import Sequence

import numpy as np
import orjson

from bnwidgets.formats.parsing.tokens import words
from bnwidgets.model.arrays import Floats
from bnwidgets.model.errors import FormatError

_NUMBER = re.compile(r"[-+]?(?:[0-9]++\.?[0-9]*+|\.[0-9]++)(?:[eE][-+]?[0-9]++)?")
_AS_JSON = bytes(
    byte if byte in b"0123456789.eE+-" else ord(" " if byte in b", \t\r\n" else "?")
    for byte in range(256)
)
"""Makes each separator a space, and spoils whatever else JSON would take, such as `true`."""


def number_rows(rows: Sequence[str], width: int | None) -> Floats | None:
    """Texts of `width` numbers each as a matrix, or None if any of them is something else.

    >>> number_rows(["0.2, 0.8", "1 0"], 2).tolist()
    [[0.2, 0.8], [1.0, 0.0]]
    """
    lines = [row.replace(",", " ").replace("\n", " ") for row in rows]
    if not lines[0].strip():
        return None
    try:
        matrix = np.loadtxt(lines, comments=None, ndmin=2)
    except ValueError:
        return None
    return matrix if len(matrix) == len(rows) and width in (None, matrix.shape[1]) else None


def number_list(text: str, count: int | None = None) -> Floats | None:
    """Numbers parted by commas or spaces; None if there is anything else, or not `count` of them.

    They are read as JSON, which is three times as fast as NumPy, if they are spelled as in JSON.

    >>> number_list("0.2, 0.8  1e-3").tolist(), number_list(".5 nan").tolist()
    ([0.2, 0.8, 0.001], [0.5, nan])
    """
    array = bytearray(b"[%b]" % text.encode(errors="replace").translate(_AS_JSON).strip())
    letters = np.frombuffer(array, np.uint8)
    spaces = letters == ord(" ")
    letters[1:][spaces[1:] > spaces[:-1]] = ord(",")
    try:
        values = orjson.loads(array)
    except orjson.JSONDecodeError:
        return None if (rows := number_rows([text], count)) is None else rows[0]
    return np.fromiter(values, np.float64, len(values)) if count in (None, len(values)) else None


def first_non_number(text: str) -> tuple[int, str] | None:
    """The first word that is no number, and how many come before it."""
    return next(((at, w) for at, w in enumerate(words(text)) if not _NUMBER.fullmatch(w)), None)


def numbers_fault(text: str, count: int, where: str) -> str:
    """Why `text` is not `count` numbers."""
    if other := first_non_number(text):
        word = other[1]
        next_statement = word[:1] in "(}" or word in ("table", "default", "property")
        hint = " Is a semicolon missing?" if next_statement else ""
        return f"Found {word[:30]!r} in {where}, where a number should be.{hint}"
    found = words(text)
    hint = " Write decimals with a point." if "." not in text and len(found) > count else ""
    return f"Expected {count:,} numbers in {where}, but found {len(found):,}.{hint}"


def numbers(text: str, count: int, where: str) -> Floats:
    """The `count` numbers that `text` must be.

    >>> numbers("0.2 0.8", 2, "the table").tolist()
    [0.2, 0.8]
    """
    values = number_list(text, count)
    if values is None:
        raise FormatError(numbers_fault(text, count, where))
    return values
