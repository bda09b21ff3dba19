"""What the cells of a file's column mean: numbers or states, and which of them are missing."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

import numpy as np
import pandas as pd

from bnwidgets.data import numerals
from bnwidgets.data.remarks import Remark, counted
from bnwidgets.data.spelling import (
    ERRORS,
    NO_VALUE,
    NOT_AVAILABLE,
    NOT_COMPUTED,
    UNKNOWN,
    by_folded,
    tidy,
    usual_spellings,
)
from bnwidgets.data.values import Values
from bnwidgets.model.arrays import Floats
from bnwidgets.model.names import listing

_MANY = 12
_SAMPLE = 1000
_FAILED = ERRORS | {NOT_COMPUTED}


@dataclass(frozen=True)
class Notation:
    """What a file as a whole shows about its cells."""

    decimal: str | None = None
    missing: frozenset[str] = frozenset()
    """The format's own marks, which are missing in text too."""
    semicolons: bool = False
    """They are what spreadsheets write where the comma is the decimal mark."""


@dataclass(frozen=True, eq=False)
class Reading:
    """One column as read."""

    cells: "pd.Series[Any]"
    remarks: tuple[Remark, ...] = ()
    not_available: tuple[str, ...] = ()
    """The marks such as NA that stayed as states."""
    doubtful: str = ""
    """A numeral that reads two ways, and for which the column stayed text."""


def as_written(series: "pd.Series[Any]", values: Values) -> Reading:
    """Only padding goes."""
    return Reading(_respelt(series, values, [tidy(text) or None for text in values.texts]))


def as_states(series: "pd.Series[Any]", values: Values, notation: Notation) -> Reading:
    """Text in one spelling for each state. Nothing is parsed."""
    texts = list(map(tidy, values.texts))
    missing = UNKNOWN | _FAILED | notation.missing
    filled = [text for text in texts if text not in NO_VALUE and text not in missing]
    if filled and all(map(numerals.is_numeral, filled)):
        missing |= NO_VALUE
    remarks, usual = _failures(values, texts), {}
    states = set(texts) - missing
    if len(by_folded(states)) < len(states):
        counts: Counter[str] = Counter()
        for text, count in zip(texts, values.counts().tolist(), strict=True):
            counts[text] += int(count)
        usual = usual_spellings({text: counts[text] for text in counts if text in states})
    if usual:
        name, merges = values.name, listing(f"{a!r} as {b!r}" for a, b in sorted(usual.items()))
        advice = (
            f"To keep them apart, use bn.read_data(..., keep=[{name!r}]), or give the path to a "
            "network that declares both."
        )
        remarks += (Remark(f"In column {name!r}, read {merges}.", "keep", (name,), advice),)
    read = [usual.get(text, text) if text in states else None for text in texts]
    stayed = tuple(sorted(NOT_AVAILABLE.intersection(read)))
    return Reading(_respelt(series, values, read), remarks, stayed)


def as_numbers(series: "pd.Series[Any]", values: Values, notation: Notation) -> Reading | None:
    """The column as numbers, if every filled cell is one and all have the same unit."""
    missing = NO_VALUE | notation.missing
    first = next((text for text in map(tidy, values.texts) if text not in missing), "")
    if not (numerals.amount(first, ".") or numerals.amount(first, ",")):
        return None
    texts = list(map(tidy, values.texts))
    filled = [text for text in texts if text not in missing]
    shown = numerals.mark_shown(filled[:_SAMPLE]) or numerals.mark_shown(filled)
    mark = shown or notation.decimal
    amounts = {text: numerals.amount(text, mark or ".") for text in filled}
    found = [amount for amount in amounts.values() if amount]
    if len(found) < len(amounts) or any(map(numerals.is_code, filled)) or not _one_unit(found):
        return None
    remarks = _failures(values, texts)
    if not mark and (doubtful := list(filter(numerals.reads_two_ways, filled))):
        beside_whole = any(text.isdecimal() for text in filled)
        # Who writes 900 for 900.000 would write 1.2 for 1.200, unless it is thousands.
        padded = beside_whole and any(text.endswith("0") for text in doubtful)
        if padded or notation.semicolons or any("," in text for text in doubtful):
            return replace(as_states(series, values, notation), doubtful=doubtful[0])
        if beside_whole:
            text = f"In column {values.name!r}, read {doubtful[0]!r} as decimals, not thousands."
            advice = 'If it is thousands, use bn.read_data(..., decimal=",").'
            remarks += (Remark(text, "decimal", (values.name,), advice),)
    numbers = [amount.number if (amount := amounts.get(text)) else np.nan for text in texts]
    cells = narrowed(values.spread(np.array(numbers), np.nan))
    return Reading(pd.Series(cells, series.index, name=series.name), remarks)


def narrowed(numbers: Floats) -> np.ndarray[Any, Any]:
    """As integers, if all are whole."""
    whole = all(np.all(part == np.round(part)) for part in (numbers[:_SAMPLE], numbers))
    return numbers.astype(np.int64) if whole and np.all(np.abs(numbers) < 2**53) else numbers


def _one_unit(amounts: Sequence[numerals.Amount]) -> bool:
    units = {unit for number, unit in amounts if unit or number}  # Nothing needs no unit.
    if units - {""} <= set(numerals.CURRENCIES):
        return len(units - {""}) <= 1
    # A few values such as "36 months" are states, and lose nothing by staying text.
    return len(units) == 1 and (min(units).lower() in numerals.UNITS or len(amounts) > _MANY)


def _failures(values: Values, texts: Sequence[str]) -> tuple[Remark, ...]:
    """Remarks on the cells where a spreadsheet has no result."""
    if _FAILED.isdisjoint(texts):
        return ()
    counts, name, remarks = values.counts(), values.name, []
    errors = listing(sorted(ERRORS.intersection(texts)))
    for marks, what in (
        (ERRORS, f"with the spreadsheet error {errors} as missing."),
        (
            {NOT_COMPUTED},
            "with a formula but no saved result as missing. Open the file in a spreadsheet "
            "program and save it again.",
        ),
    ):
        if cells := int(counts[[text in marks for text in texts]].sum()):
            text = f"In column {name!r}, read {counted(cells, 'cell')} {what}"
            remarks.append(Remark(text, columns=(name,)))
    return tuple(remarks)


def _respelt(
    series: "pd.Series[Any]", values: Values, read: Sequence[str | None]
) -> "pd.Series[Any]":
    if values.declared:
        categories = pd.Index(list(dict.fromkeys(filter(None, read))))
        codes = values.spread(categories.get_indexer(pd.Index(read)), -1)
        cells: Any = pd.Categorical.from_codes(codes, categories, series.cat.ordered)
    elif read == values.distinct.tolist() and series.dtype != object:
        return series
    else:
        texts = pd.Series([np.nan if text is None else text for text in read]).array
        cells = texts.take(values.codes.astype(np.intp), allow_fill=True)
    return pd.Series(cells, series.index, name=series.name)
