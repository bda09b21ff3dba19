"""Weka's ARFF, which declares each column's type and states."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd

from bnwidgets.data.cells import narrowed
from bnwidgets.data.files.opening import Upload, check_size
from bnwidgets.data.options import Options
from bnwidgets.data.table import Table
from bnwidgets.model.errors import DataError
from bnwidgets.model.names import counted, first_repeat, suggestion, unused_name

_START = re.compile(rb"(?:\s|%[^\n]*\n)*+@(?:relation|attribute)\s", re.IGNORECASE)
_QUOTED = r"""'(?:[^'\\]|\\.)*'|"(?:[^"\\]|\\.)*\""""
_ATTRIBUTE = re.compile(rf"@attribute\s+({_QUOTED}|[^\s{{]+)\s*(.+)", re.IGNORECASE | re.DOTALL)
_BEFORE_COMMENT = re.compile(rf"(?:{_QUOTED}|[^%])*")
_WORD = re.compile(rf"{_QUOTED}|[^\s,]+")
_FIELD = re.compile(rf"\s*({_QUOTED}|[^,]*?)\s*(?:,|$)")
_WEIGHT = re.compile(r"(?<=.)[,\s]\s*\{\s*([^{}\s]+)\s*\}$")
_ESCAPES = {"n": "\n", "t": "\t", "r": "\r"}
_NUMERIC = ("numeric", "real", "integer")


@dataclass(frozen=True)
class _Attribute:
    name: str
    kind: str
    states: tuple[str, ...] = ()


def is_arff(data: bytes) -> bool:
    return bool(_START.match(data))


def read(file: Upload, options: Options) -> Table:
    lines = _lines(file.data.decode())
    attributes = list(_attributes(file.name, lines))
    # What a sparse row leaves out is 0, which for a nominal column is its first state.
    zeros = [_quoted(attribute.states[0]) if attribute.states else "0" for attribute in attributes]
    numbers, rows = [], []
    for number, line in lines:
        weight = _WEIGHT.search(line) if line.endswith("}") else None
        row = _row(line[: weight.start()].rstrip(", ") if weight else line, zeros)
        if len(row) != len(attributes):
            raise DataError(
                f"Line {number} of {file.name} has {counted(len(row), 'value')}, but the file "
                f"declares {counted(len(attributes), 'attribute')}. Correct or remove it."
            )
        numbers.append(number)
        rows.append([*row, weight[1] if weight else "1"])
        check_size(file.name, 8 * len(rows) * len(row))
    if not rows:
        raise DataError(f"{file.name} has no rows of data under an @data line.")
    weighted = any(row[-1] != "1" for row in rows)
    name = unused_name("weight", [attribute.name for attribute in attributes])
    attributes += [_Attribute(name, "numeric")] if weighted else []
    cells = np.array(rows, object)
    columns = {at: _column(file.name, a, cells[:, at], numbers) for at, a in enumerate(attributes)}
    frame = pd.DataFrame(columns).set_axis([attribute.name for attribute in attributes], axis=1)
    return Table(frame, file.name, resolved=options, weights=name if weighted else None)


def _lines(text: str) -> Iterator[tuple[int, str]]:
    for number, line in enumerate(text.split("\n"), 1):
        if "%" in line and (found := _BEFORE_COMMENT.match(line)):
            line = found[0]
        if line := line.strip():
            yield number, line


def _attributes(name: str, lines: Iterator[tuple[int, str]]) -> Iterator[_Attribute]:
    for number, line in lines:
        if line.lower().startswith("@data"):
            return
        if line.lower().startswith("@relation"):
            continue
        bare = re.sub(_QUOTED, "", line)
        while "{" in bare and "}" not in bare and (more := next(lines, (0, ""))[1]):
            line, bare = f"{line} {more}", re.sub(_QUOTED, "", more) + "{"
        if not (found := _ATTRIBUTE.fullmatch(line)):
            raise DataError(
                f"Line {number} of {name} should be an @attribute or @data: {line[:40]!r}."
            )
        title, kind = _unquoted(found[1]), found[2]
        if kind.startswith("{"):
            states = tuple(map(_unquoted, filter(None, _fields(kind[1 : kind.rfind("}")]))))
            if twice := first_repeat(states):
                raise DataError(f"Line {number} of {name} declares the state {twice!r} twice.")
            yield _Attribute(title, "nominal", states)
        elif (word := re.split(r"\W", kind.lower())[0]) in (*_NUMERIC, "string", "date"):
            yield _Attribute(title, word)
        else:
            raise DataError(
                f"Line {number} of {name} gives {title!r} the type {kind!r}. Only nominal, "
                "numeric, string and date attributes can be read."
            )


def _fields(text: str) -> list[str]:
    """Values as written, between commas or, where there are none, between blanks."""
    if "'" not in text and '"' not in text:
        return [field.strip() for field in text.split(",")] if "," in text else text.split()
    if "," not in re.sub(_QUOTED, "", text):
        return _WORD.findall(text)
    return _FIELD.findall(text)[: None if text.rstrip().endswith(",") else -1]


def _row(line: str, zeros: Sequence[str]) -> list[str]:
    if not line.startswith("{"):
        fields = _fields(line.removesuffix(","))
        return fields if len(fields) == len(zeros) else _WORD.findall(line)
    row, words = list(zeros), _WORD.findall(line.strip("{}"))
    for at, value in zip(words[::2], words[1::2], strict=False):
        if not at.isdecimal() or int(at) >= len(row):
            return words
        row[int(at)] = value
    return row


def _column(name: str, attribute: _Attribute, cells: Any, lines: Sequence[int]) -> Any:
    codes, written = pd.factorize(cells)
    texts = [None if text in ("?", "") else _unquoted(text) for text in written]
    if attribute.kind == "nominal":
        places = pd.Index(attribute.states).get_indexer(pd.Index(texts))
        read, wrong = pd.Categorical.from_codes(places, pd.Index(attribute.states)), places < 0
    elif attribute.kind in _NUMERIC:
        numbers = np.array(list(map(_number, texts)))
        read, wrong = narrowed(numbers), np.isnan(numbers)  # type: ignore[assignment]
    else:
        return pd.Series(texts).array.take(codes)
    for at in np.flatnonzero(wrong):
        if (text := texts[at]) is not None and (attribute.states or text.lower() != "nan"):
            problem = f"one of its states. {suggestion(text, attribute.states)}"
            raise DataError(
                f"Line {lines[(codes == at).argmax()]} of {name} has {text!r} for "
                f"{attribute.name!r}, which is not {problem if attribute.states else 'a number.'}"
            )
    return read.take(codes)


def _number(text: str | None) -> float:
    try:
        return float(text or "nan")
    except ValueError:
        return np.nan


def _quoted(text: str) -> str:
    return "'" + re.sub(r"(['\\])", r"\\\1", text) + "'"


def _unquoted(text: str) -> str:
    if len(text) < 2 or text[0] != text[-1] or text[0] not in "'\"":
        return text
    return re.sub(r"\\(.)", lambda found: _ESCAPES.get(found[1], found[1]), text[1:-1])
