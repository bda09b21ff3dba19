"""The numbers of a BIF `probability` block, read in bulk."""

import re
from collections.abc import Sequence
from itertools import product

import numpy as np

from bnwidgets.formats.bif.syntax import ROW, Probability
from bnwidgets.formats.parsing.assembly import TableError
from bnwidgets.formats.parsing.tokens import items, number_rows, numbers_fault, words
from bnwidgets.model.arrays import Floats, frozen
from bnwidgets.model.errors import FormatError
from bnwidgets.model.table import Family

_ROW = re.compile(rf"\s*+{ROW}")


class TableReader:
    """Reads the tables of one file. Large networks repeat themselves, so work is remembered."""

    def __init__(self) -> None:
        self._tables: dict[tuple[object, ...], Floats] = {}
        self._labels: dict[tuple[object, ...], dict[str, int]] = {}

    def table(self, family: Family, block: Probability) -> Floats:
        """The block's numbers, in the shape `(*parents, states)`."""
        key = (family.parent_states, len(family.states), *[each[0] for each in block.statements])
        table = self._tables.get(key)
        if table is None:
            table = self._tables[key] = frozen(self._rows(family, block).reshape(family.shape))
        return table

    def _rows(self, family: Family, block: Probability) -> Floats:
        n_rows, width = family.n_rows, len(family.states)
        runs = [each for each in block.statements if each.lastgroup == "rows"]
        others = [each for each in block.statements if each.lastgroup != "rows"]
        if len(others) > 1 or (runs and others and others[0].lastgroup == "table"):
            cause = f"The numbers of {family.name!r} are given twice. Keep one table or default."
            raise TableError(cause, others[-1].start())
        if others and others[0].lastgroup == "table":  # Here alone, the child changes slowest.
            return self._numbers(family, others[0], "table", n_rows * width).reshape(width, -1).T

        rows = np.empty((n_rows, width))
        if others:
            rows[:] = self._numbers(family, others[0], "default", width)
        given: list[int] = []
        size = runs[-1].end() - runs[0].start() if runs else 0
        for run in runs:
            numbers, values = self._run(family, run, size)
            rows[numbers] = values
            given += numbers
        if len(set(given)) < len(given) or (len(given) < n_rows and not others):
            raise TableError(_coverage_fault(family, given, bool(others)), block.at)
        return rows

    def _numbers(self, family: Family, statement: re.Match[str], kind: str, count: int) -> Floats:
        values = number_rows([statement[kind]], count)
        if values is None:
            cause = numbers_fault(statement[kind], count, f"the {kind} of {family.name!r}")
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
        values = number_rows(list(distinct), width)
        if values is None:
            at = tails.index(next(t for t in distinct if number_rows([t], width) is None))
            raise fault(at, numbers_fault(tails[at], width, family.row_text(numbers[at])))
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


def _row_number(family: Family, label: str) -> int:
    if not label.strip() and family.parents:
        raise FormatError(f"A row of {family.name!r} needs its parents' states, in brackets.")
    states = words(label)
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
