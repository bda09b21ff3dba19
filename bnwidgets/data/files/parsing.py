"""The body of a text file, parsed by pandas, with checks on what pandas would pass over.

pandas also parses the columns of plain numbers, which is many times faster than going through
text. Where that may have lost something, such as the zeros of 007, the column is read again.
"""

import re
import warnings
from collections.abc import Collection, Iterator, Sequence
from functools import cache
from typing import Any

import numpy as np
import pandas as pd
from pandas.api.types import infer_dtype

from bnwidgets.data.files.grid import Rows, filled_length, numeric_columns
from bnwidgets.data.files.lines import Lines
from bnwidgets.data.remarks import ReadingError, Remark
from bnwidgets.data.spelling import NO_NUMBER

_TRUTHS = {"True", "TRUE", "true", "False", "FALSE", "false"}
_STR: Any = pd.Series([""]).dtype
_TEXT = "large_string[pyarrow]" if getattr(_STR, "storage", "") == "pyarrow" else _STR
"""Asked for its own type of text, pandas goes through Python's strings; for Arrow's it does not."""
_BLOCK = 2**18
"""Bytes that fit the processor's cache."""
_EXACT: dict[str, Any] = {"float_precision": "round_trip"} if pd.__version__ < "3" else {}
"""pandas 2 would otherwise get the last digit of a long number wrong."""


def parsed_body(
    lines: Lines, model: Sequence[str], top: Rows, decimal: str | None
) -> tuple[pd.DataFrame, dict[int, Remark]]:
    """The cells, and the errors of the rows that are not as long as `model`."""
    numeric = numeric_columns(top).keys()
    # Each mark costs time in every column. One that only comes further down is found later.
    marks = ["", "NA", "?", *NO_NUMBER.intersection(cell for row in top for cell in row)]
    # pandas would read TRUE and true as one value.
    truths = {at: _TEXT for row in top[:20] for at, cell in enumerate(row) if cell in _TRUTHS}

    def parsed(width: int) -> pd.DataFrame:
        blanks: Any = marks if numeric else [""]
        if 0 < len(numeric) < width:
            blanks = {at: marks if at in numeric else [""] for at in range(width)}
        cells = _parsed(
            lines, width, from_disk=True, decimal=decimal or ".", na_values=blanks, dtype=truths
        )
        return cells.astype(dict.fromkeys(truths, _STR)) if truths else cells

    try:
        cells = parsed(max(map(len, [model, *top])))
        # pandas pads short rows, so only blanks at the end call for a slow look.
        long = any(cells[at].notna().any() for at in cells.columns[len(model) :])
        short = cells[filled_length(model) - 1].hasnans and not _is_even(lines, cells)
        errors = lines.unevenness(model).errors if long or short else {}
    except (pd.errors.ParserError, pd.errors.ParserWarning):
        uneven = lines.unevenness(model)
        try:
            cells, errors = parsed(uneven.width), uneven.errors
        except (pd.errors.ParserError, pd.errors.ParserWarning):
            raise ReadingError(lines.open_quote(uneven.last_line)) from None
    return with_text(lines, cells, _misread(lines, cells, numeric, decimal)), errors


def with_text(lines: Lines, cells: pd.DataFrame, columns: Collection[Any]) -> pd.DataFrame:
    """The cells, with these columns read again as text."""
    if not columns:
        return cells
    again = _parsed(lines, cells.shape[1], dtype=dict.fromkeys(columns, object), na_values=[""])
    return pd.DataFrame({at: (again if at in columns else cells)[at] for at in cells}, copy=False)


def _parsed(lines: Lines, width: int, *, from_disk: bool = False, **options: Any) -> pd.DataFrame:
    data, dialect = lines.file.data, lines.dialect
    if not re.compile(rb"\S").search(data, lines.start):
        return pd.DataFrame(columns=range(width))
    # Given a path, pandas uses several cores. It counts the lines to skip by its own rules.
    plain_top = re.fullmatch(rb'(?:(?:"[^"\n]*"|[^"\'\\\n])+\n)*', data[: lines.start])
    path = lines.file.path if from_disk and plain_top else None
    with warnings.catch_warnings(action="error", category=pd.errors.ParserWarning):
        warnings.simplefilter("ignore", pd.errors.DtypeWarning)
        try:
            cells: pd.DataFrame = pd.read_csv(
                path or lines.stream(),
                skiprows=lines.skip if path else 0,
                compression=None,
                sep=dialect.separator,
                quotechar=dialect.quote,
                escapechar=dialect.escape,
                skipinitialspace=dialect.padded,
                header=None,
                names=range(width),
                index_col=False,
                keep_default_na=False,
                **_EXACT,
                skip_blank_lines=width > 1,
                **options,
            )
        except pd.errors.ParserError as error:
            raise MemoryError if "out of memory" in str(error) else error from None
    return cells


def _misread(
    lines: Lines, cells: pd.DataFrame, numeric: Collection[int], decimal: str | None
) -> list[Any]:
    """The columns where pandas may have lost what was written."""
    has_codes = cache(lambda: _has_leading_zeros(lines))
    has_thousands = cache(lambda: re.compile(rb"\.\d{3}\b").search(lines.file.data, lines.start))

    def is_faithful(at: Any, dtype: Any) -> bool:
        if dtype.kind not in "iuf":
            is_text = isinstance(dtype, pd.StringDtype) or infer_dtype(cells[at]) == "string"
            return is_text and not (at in numeric and cells[at].hasnans)
        numbers = cells[at].to_numpy()
        if dtype.kind == "f":
            if np.isnan(numbers).all():
                return at not in numeric
            if not decimal and has_thousands():
                return False
            if (numbers[:1000] > np.floor(numbers[:1000])).any():
                return True
        return np.fmax.reduce(np.abs(numbers)) < 1e15 and not has_codes()

    return [at for at, dtype in cells.dtypes.items() if not is_faithful(at, dtype)]


def _blocks(lines: Lines) -> Iterator[Any]:
    every = np.frombuffer(lines.file.data, np.uint8)
    return (every[at : at + _BLOCK] for at in range(lines.start, len(every), _BLOCK))


def _is_even(lines: Lines, cells: pd.DataFrame) -> bool:
    """Whether the separators outside quotes add up to every row being of full width."""
    found, quoted, dialect = 0, np.False_, lines.dialect
    for block in _blocks(lines):
        separators, quotes = block == ord(dialect.separator), block == ord(dialect.quote)
        if quoted or quotes.any():
            inside = np.logical_xor.accumulate(quotes) ^ quoted
            separators, quoted = separators & ~inside, inside[-1]
        found += int(np.count_nonzero(separators))
    return dialect.separator != " " and found == len(cells) * (cells.shape[1] - 1)


def _has_leading_zeros(lines: Lines) -> bool:
    """Whether some cell may be a code such as 007."""
    every, zero = np.frombuffer(lines.file.data, np.uint8), np.uint8(ord("0"))

    def is_edge(characters: Any) -> Any:
        return (characters == ord(lines.dialect.separator)) | (characters <= ord("'"))

    for at in range(max(lines.start - 1, 0), len(every), _BLOCK):
        block = every[at : at + _BLOCK + 2]
        starts = is_edge(block[:-2]) & (block[1:-1] == zero) & (block[2:] - zero < 10)
        places = np.flatnonzero(starts) + at + 2
        while len(places := places[every[places] - zero < 10] + 1):  # A date starts so too.
            if places[-1] == len(every) or is_edge(every[places]).any():
                return True
    return bool(re.match(rb"0\d", lines.file.data))
