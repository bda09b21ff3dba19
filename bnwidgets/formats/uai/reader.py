"""Reading UAI: the variables' sizes, each table's scope, and then the tables."""

import math
import re
from collections.abc import Sequence
from functools import partial
from itertools import islice
from typing import NamedTuple

import numpy as np

from bnwidgets.formats.parsing.assembly import Declared, assembled, notes_on
from bnwidgets.formats.parsing.numeric import first_non_number, number_list
from bnwidgets.formats.parsing.tokens import Scanner, Source
from bnwidgets.formats.parsing.unfinished import unfilled_notice, with_gaps
from bnwidgets.formats.storage import decoded
from bnwidgets.model.arrays import Floats
from bnwidgets.model.document import Document
from bnwidgets.model.limits import MAX_AXES

_KIND = re.compile(r"\s*+(BAYES|MARKOV|CAUSAL|[VH]-CREDAL)\b", re.IGNORECASE)
_OTHER_KINDS = {"MARKOV": "a Markov network", "CAUSAL": "a structural causal model"}
_PYAGRUM_SCOPE = re.compile(r"^[0-9][0-9 ]*+(?<=   )# (.+)", re.MULTILINE)
_MOST_STATES_WITHOUT_TABLES = 100_000
_MOST_ROUNDING = 0.02
_PYAGRUM = "Read the tables of {} with the first parent changing fastest, as pyAgrum writes UAI."
_PGMPY = "Read the tables of {} with the child changing slowest, as pgmpy writes UAI."


class _Numbers(Source[int]):
    """All the numbers after the first word. A place is a count of numbers."""

    def __init__(self, scanner: Scanner) -> None:
        self.filename, self._scanner, self.at = scanner.filename, scanner, 0
        body = scanner.text[scanner.at :].removesuffix("\x1a")
        found = number_list(body)
        if found is None:
            at, word = first_non_number(body) or (0, body.strip())
            raise self.error(f"Found {word[:30]!r}, where a number should be.", at)
        self.all: Floats = found

    def where(self, at: int) -> str:
        text = self._scanner.text
        word = next(islice(re.compile(r"[^\s,]+").finditer(text, self._scanner.at), at, None), None)
        return self._scanner.where(word.start() if word else len(text))

    def take(self, count: int, what: str) -> Floats:
        if self.at + count > len(self.all):
            raise self.error(f"The file ends in {what}; it may be cut short.", len(self.all))
        self.at += count
        return self.all[self.at - count : self.at]

    def counted(self, what: str) -> Floats:
        """A count, and then that many numbers."""
        return self.take(self.whole(self.take(1, what), f"the length of {what}")[0], what)

    def whole(self, last: Floats, what: str, least: int = 0, most: float = 2**53) -> list[int]:
        """The numbers that were just taken, as integers."""
        numbers = last.tolist()
        for at, number in enumerate(numbers, self.at - len(numbers)):
            if not (least <= number <= most and number.is_integer()):
                raise self.error(f"Found {number:g}, which cannot be {what}.", at)
        return list(map(int, numbers))


class _Table(NamedTuple):
    scope: list[int]
    """The parents, and then the child."""
    at: int
    cells: Floats
    """With an axis for each variable of the scope."""


def parse(data: bytes, filename: str) -> Document:
    """The network in a UAI file. Its nodes and states are named by their numbers, from 0.

    >>> parse(b"BAYES 1  2  1  1 0  2 0.2 0.8", "switch.uai").model["0"].cpt
    array([0.2, 0.8])
    """
    text = decoded(data, filename)
    numbers = _Numbers(_after_the_kind(Scanner(text, filename, {"#": r"#[^\n]*+"})))
    sizes = numbers.whole(numbers.counted("the variables' sizes"), "a number of states", least=1)
    tables = _tables(numbers, sizes)
    if sum(sizes) > len(numbers.all) + _MOST_STATES_WITHOUT_TABLES:
        raise numbers.error("The variables have far more states than the tables have numbers.", 0)
    labels = _PYAGRUM_SCOPE.findall(text) if "#" in text else []
    by_pyagrum = len(labels) == len(tables)
    tables, notes = _in_order(tables, by_pyagrum)
    declared = [Declared(str(v), 1 + v, _states(n), (), 1 + v, None) for v, n in enumerate(sizes)]
    for number, (scope, at, cells) in enumerate(tables):
        if (node := declared[scope[-1]]).table:
            raise numbers.error(f"Two scopes end in variable {node.name}. Keep one table.", at)
        node.parents, node.table_at = tuple(map(str, scope[:-1])), at
        node.table, node.unfinished = partial(with_gaps, cells), True
        node.label = labels[number] if by_pyagrum else ""
    model = assembled(declared, numbers)
    return Document(model, notes=(*notes, *unfilled_notice(model)))


def _after_the_kind(scanner: Scanner) -> Scanner:
    if not (match := scanner.take(_KIND)):
        raise scanner.unexpected("BAYES, the first word of a Bayesian network in UAI")
    if (kind := match[1].upper()) != "BAYES":
        found = _OTHER_KINDS.get(kind, "a credal network")
        cause = f"This is {found} ({kind}). bnwidgets reads only Bayesian networks (BAYES)."
        raise scanner.error(cause, 0)
    return scanner


def _tables(numbers: _Numbers, sizes: Sequence[int]) -> list[_Table]:
    (count,) = numbers.whole(numbers.take(1, "its preamble"), "the number of tables")
    variable, scopes = f"one of the {len(sizes):,} variables, which count from 0", []
    for _ in range(count):
        scopes.append(numbers.whole(numbers.counted("a scope"), variable, most=len(sizes) - 1))
        if not 0 < len(scopes[-1]) <= MAX_AXES:
            raise numbers.error(f"A scope must have 1 to {MAX_AXES} variables.", numbers.at - 1)
    tables = []
    for scope in scopes:
        at, shape, what = numbers.at, [sizes[v] for v in scope], f"the table of '{scope[-1]}'"
        if (given := numbers.take(1, what)[0]) != (needed := math.prod(shape)):
            raise numbers.error(f"Expected {needed:,} as the length of {what}, not {given:g}.", at)
        tables.append(_Table(scope, at, numbers.take(needed, what).reshape(shape)))
    if numbers.at < len(numbers.all):
        raise numbers.error("There are numbers after the last table. Remove them.", numbers.at)
    return tables


def _in_order(tables: list[_Table], by_pyagrum: bool) -> tuple[list[_Table], tuple[str, ...]]:
    """The last variable of a scope changes fastest, except in two libraries' files.

    pyAgrum's are known by their comments, and pgmpy's by rows that sum to 1 only in its order.
    """
    if by_pyagrum:
        note, fewest = _PYAGRUM, 3
        turned = [_turned(table, len(table.scope) - 1) for table in tables]
    elif all(map(_sums_to_one, tables)):
        return tables, ()
    else:
        note, fewest = _PGMPY, 2
        turned = [_turned(table, len(table.scope)) for table in tables]
        if not all(map(_sums_to_one, turned)):
            return tables, ()
    return turned, notes_on({note: [str(t.scope[-1]) for t in tables if len(t.scope) >= fewest]})


def _turned(table: _Table, count: int) -> _Table:
    """The table of a file in which the first `count` axes are written in reverse."""
    axes = [*reversed(range(count)), *range(count, table.cells.ndim)]
    written = table.cells.reshape([table.cells.shape[axis] for axis in axes])
    return table._replace(cells=written.transpose(axes))


def _sums_to_one(table: _Table) -> bool:
    with np.errstate(all="ignore"):
        return not (abs(table.cells.sum(axis=-1) - 1) > _MOST_ROUNDING).any()


def _states(count: int) -> tuple[str, ...]:
    return tuple(map(str, range(count)))
