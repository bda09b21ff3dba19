"""The numbers of a `probability` block, read in bulk."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import product

import numpy as np

from bnwidgets.formats.parsing.assembly import TableError
from bnwidgets.formats.parsing.numeric import number_list, number_rows, numbers_fault
from bnwidgets.formats.parsing.properties import Property
from bnwidgets.formats.parsing.tokens import STRING, items, words
from bnwidgets.model.arrays import Floats, frozen
from bnwidgets.model.errors import FormatError
from bnwidgets.model.table import Family

_ROW = re.compile(rf'\s*+\((?:[^;"]++|{STRING})*+;')
_ROWS_AT_ONCE = 20_000
ROWS = rf"(?P<rows>(?:{_ROW.pattern}){{1,{_ROWS_AT_ONCE}}}+)"
_END = r"[-+]?(?:[0-9.]++(?:[eE][-+]?[0-9]++)?|[Ii]nf)"
R_INTERVAL = rf"[\[(]{_END},{_END}[\])]"
"""A pattern for the states that R's `cut` makes, such as `(2,8]`."""
_INTERVAL = re.compile(rf"({STRING})|(?<![^\s,])([\[(]{_END}, ?{_END}[\])])(?![^\s,])")


@dataclass(slots=True)
class Probability:
    """A `probability` block: what stands in its brackets, and its statements."""

    heading: str
    at: int
    statements: list[re.Match[str]] = field(default_factory=list)
    """Each has the group `rows`, `table`, `default` or `alone`, named by its `lastgroup`."""
    properties: list[Property] = field(default_factory=list)


def intervals_quoted(text: str) -> str:
    """A list of states with quotes around each interval, whose comma parts nothing.

    >>> words(intervals_quoted("[0.5,2], (2,8]"))
    ['[0.5,2]', '(2,8]']
    """
    if "(" not in text and "[" not in text:
        return text
    return _INTERVAL.sub(lambda match: match[1] or f'"{match[2]}"', text)


class TableReader:
    """Reads the tables of one file. Large networks repeat themselves, so work is remembered."""

    def __init__(self, numbered_rows: bool) -> None:
        self._numbered_rows = numbered_rows
        self._tables: dict[tuple[object, ...], Floats] = {}
        self._labels: dict[tuple[object, ...], dict[str, int]] = {}

    def table(self, family: Family, block: Probability) -> Floats:
        """The block's numbers, in the shape `(*parents, states)`. Missing rows hold NaN."""
        if self._numbered_rows:
            numbers = (tuple(map(str, range(len(states)))) for states in family.parent_states)
            family = family._replace(parent_states=tuple(numbers))
        key = (family.parent_states, len(family.states), *[each[0] for each in block.statements])
        table = self._tables.get(key)
        if table is None:
            table = self._tables[key] = frozen(self._rows(family, block).reshape(family.shape))
        # The rows that a noisy gate lists are its parameters, so the others are not unfilled.
        if block.properties and any(p.key.lower().startswith("function") for p in block.properties):
            _check_listed_in_full(family, table)
        return table

    def _rows(self, family: Family, block: Probability) -> Floats:
        n_rows, width = family.n_rows, len(family.states)
        runs = [each for each in block.statements if each.lastgroup == "rows"]
        others = [each for each in block.statements if each.lastgroup != "rows"]
        kind = (others[0].lastgroup or "") if others else ""
        if kind == "alone" and family.parents:
            raise TableError(_unlabelled(family), others[0].start(kind))
        if len(others) > 1 or (runs and kind in ("table", "alone")):
            cause = f"The numbers of {family.name!r} are given twice. Keep one table or default."
            raise TableError(cause, others[-1].start())
        if kind == "table":  # Here alone, the child changes slowest.
            return self._numbers(family, others[0], "table", n_rows * width).reshape(width, -1).T

        rows = np.full((n_rows, width), np.nan)
        if others:
            rows[:] = self._numbers(family, others[0], kind, width)
        given: list[int] = []
        size = runs[-1].end() - runs[0].start() if runs else 0
        for run in runs:
            numbers, values = self._run(family, run, size)
            rows[numbers] = values
            given += numbers
        if len(set(given)) < len(given):
            raise TableError(_coverage_fault(family, given, bool(others)), block.at)
        return rows

    def _numbers(self, family: Family, statement: re.Match[str], kind: str, count: int) -> Floats:
        values = number_list(_bare(statement[kind]), count)
        if values is None:
            cause = numbers_fault(statement[kind], count, f"the table of {family.name!r}")
            raise TableError(cause, statement.start(kind))
        return values

    def _run(self, family: Family, run: re.Match[str], size: int) -> tuple[list[int], Floats]:
        """Consecutive labelled rows: where each belongs, and their numbers.

        `size` is the length of all the block's rows, in characters.
        """
        text = run["rows"]
        rows = [row[:-1] for row in _ROW.findall(text)] if '"' in text else text.split(";")[:-1]
        heads, _, tails = zip(*[row.rpartition(")") for row in rows], strict=True)
        labels = [head.lstrip()[1:] for head in heads]

        def fault(at: int, cause: str) -> FormatError:
            return TableError(cause, run.start("rows") + sum(map(len, rows[:at])) + at)

        # Listing every label pays only if the block is long enough to hold about as many.
        worthwhile = family.n_rows * len(family.parents) <= size
        usual = self._usual_labels(family, labels[0]) if worthwhile else {}
        numbers = [usual.get(label, -1) for label in labels]
        for at in [at for at, number in enumerate(numbers) if number < 0]:
            try:
                numbers[at] = _row_number(family, labels[at])
            except ValueError as error:
                raise fault(at, str(error)) from None

        width = len(family.states)
        distinct = {tail: at for at, tail in enumerate(dict.fromkeys(tails))}
        values = number_rows(list(map(_bare, distinct)), width)
        if values is None:
            at = tails.index(next(t for t in distinct if number_rows([_bare(t)], width) is None))
            raise fault(at, numbers_fault(_bare(tails[at]), width, family.row_text(numbers[at])))
        return numbers, values[[distinct[tail] for tail in tails]]

    def _usual_labels(self, family: Family, sample: str) -> dict[str, int]:
        """Row numbers by label, for labels that are punctuated as `sample` is."""
        comma = ", " if ", " in sample else "," if "," in sample else " "
        key = (family.parent_states, comma)
        if key not in self._labels:
            labels = map(comma.join, product(*family.parent_states))
            usual = {label: number for number, label in enumerate(labels)}
            self._labels[key] = usual if len(usual) == family.n_rows else {}
        return self._labels[key]


def _bare(numbers: str) -> str:
    """Without DSC's sign before them, and with R's missing number as NaN."""
    return numbers.lstrip(" \t\n:=").replace("NAN", "nan").replace("NA", "nan")


def _unlabelled(family: Family) -> str:
    return f"A row of {family.name!r} needs its parents' states, in brackets."


def _check_listed_in_full(family: Family, table: Floats) -> None:
    if np.isnan(table).any():
        raise FormatError(
            f"The table of {family.name!r} has missing rows, which its 'function' (a noisy gate) "
            "is to fill in. The file does not say whether the others include the leak, "
            "so save the network with full tables."
        )


def _row_number(family: Family, label: str) -> int:
    if not label.strip() and family.parents:
        raise FormatError(_unlabelled(family))
    states = words(label := intervals_quoted(label))
    if len(states) != len(family.parents):
        states = items(label)
    if len(states) != len(family.parents) and ")" in label:
        raise FormatError(f"A row of {family.name!r} lacks the semicolon at its end.")
    return family.row_number(states)


def _coverage_fault(family: Family, given: Sequence[int], has_default: bool) -> str:
    counts = np.bincount(np.array(given, dtype=np.intp), minlength=family.n_rows)
    faults = []
    if counts.max() > 1:
        faults.append(f"The table gives {family.row_text(int(counts.argmax()))} twice. Keep one.")
    if counts.min() == 0 and not has_default:
        faults.append(
            f"The table has missing rows ({np.count_nonzero(counts == 0):,} of {len(counts):,}), "
            f"such as {family.row_text(int(counts.argmin()))}. Add them, or a 'default' row."
        )
    return " ".join(faults)
