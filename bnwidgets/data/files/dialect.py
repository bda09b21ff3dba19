"""How a text file sets its cells apart."""

import csv
import io
import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice
from typing import Any

from bnwidgets.data import numerals
from bnwidgets.data.spelling import NO_VALUE

_SEPARATORS = "\t;,|"
_SAMPLE_LINES = 50
_SAMPLE_BYTES = 20_000
_DECIMAL_COMMA = re.compile(r"-?[\d.]*\d(,\d+)? ?[%€]?")


@dataclass(frozen=True)
class Dialect:
    separator: str
    quote: str = '"'
    escape: str | None = None
    padded: bool = True
    """Whether spaces may follow a separator."""

    def records(self, lines: Iterator[bytes]) -> Any:
        return csv.reader(
            map(bytes.decode, lines),
            delimiter=self.separator,
            quotechar=self.quote,
            escapechar=self.escape,
            skipinitialspace=True,
        )


def dialect_of(data: bytes, start: int, separator: str | None) -> Dialect:
    """The dialect of the text from `start` on, with the separator if that is known."""
    from clevercsv import Detector

    lines = sample_lines(data, start)
    text = "".join(f"{line}\n" for line in lines)
    offered = [separator] if separator else [mark for mark in _SEPARATORS if mark in text]
    nothing_to_choose = len(offered) < 2 and "'" not in text and "\\" not in text
    found = (
        None if nothing_to_choose or not offered else Detector().detect(text, delimiters=offered)
    )
    separator = separator or _separator(lines, found.delimiter if found else None, offered)
    # An apostrophe or a backslash is far more often text, so the lines must show its other use.
    edge = re.escape(separator)
    single = found and found.quotechar == "'" and re.search(rf"(?m)(^|{edge})'.*'({edge}|$)", text)
    escaped = found and found.escapechar == "\\" and re.search(rf'\\"[^{edge}\n]', text)
    padded = separator == " " or any(f"{separator} " in re.sub('"[^"]*"', '""', s) for s in lines)
    padded = padded or (b'"' in data and f'{separator} "'.encode() in data)
    return Dialect(separator, "'" if single else '"', "\\" if escaped else None, padded)


def sample_lines(data: bytes, start: int) -> list[str]:
    """The first lines that hold something: fewer, if they are long."""
    lines: list[str] = []
    stream, size = io.BytesIO(data), 0
    stream.seek(start)
    for line in islice(filter(bytes.strip, stream), _SAMPLE_LINES):
        if size > _SAMPLE_BYTES and len(lines) > 4:
            break
        lines.append(line.decode().rstrip("\r\n")[: 5 * _SAMPLE_BYTES])
        size += len(line)
    return lines


def _separator(lines: list[str], found: str | None, offered: list[str]) -> str:
    """CleverCSV's choice, unless that leaves the rows uneven or there is only one column."""
    below = [line.strip() for line in lines[1:] if line.strip() not in NO_VALUE]
    if below and "," not in lines[0] and all(map(_DECIMAL_COMMA.fullmatch, below)):
        return ";"  # One column of numbers with decimal commas.
    evenness = {mark: _evenness(lines, mark) for mark in offered}
    best = max(offered, key=lambda mark: (evenness[mark], mark != ",", mark == found), default=",")
    if found and evenness.get(found, 0) > 0.9 * evenness[best] and found != ",":
        best = found
    uneven = evenness.get(best, 0) <= 0.5 or (evenness[best] < 1 and _commas_are_decimal(below))
    if uneven and _is_spaced([line.strip() for line in lines if not line.startswith("#")]):
        return " "
    if evenness.get(best, 0) > 0.25:
        return best
    return next((mark for mark in ",;\t|" if not evenness.get(mark)), ",")


def _is_spaced(lines: list[str]) -> bool:
    """Whether spaces part columns, and not just the words of one such as "Blood group"."""
    if len(lines) < 3:
        return False
    numbers = [any(map(numerals.is_numeral, line.split())) for line in lines]
    if all(numbers[4:]) and len(lines) > 5:  # Titles may stand above the last line of words.
        lines = lines[max((at for at in range(4) if not numbers[at]), default=0) :]
    if all(re.match(r'"[^"]*" ', line) for line in lines):
        lines = lines[1:]  # R writes no name above its row names.
    phrase = re.fullmatch(r"[A-Z][a-z]+( [a-z]+)+", lines[0])
    return _evenness(lines, " ") == 1 and (not phrase or numbers[-1])


def _commas_are_decimal(lines: list[str]) -> bool:
    return all(numerals.is_numeral(cell) for line in lines for cell in line.split() if "," in cell)


def _evenness(lines: list[str], separator: str) -> float:
    """The share of rows that split into the commonest number of cells, if that is two or more."""
    try:
        widths = [len(row) for row in Dialect(separator).records(f"{s}\n".encode() for s in lines)]
    except csv.Error:
        return 0
    return max((widths.count(width) / len(widths) for width in set(widths) - {0, 1}), default=0)
