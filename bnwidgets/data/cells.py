"""What the cells of a file's column mean: numbers or states, and which of them are missing."""

import re
from collections import Counter
from collections.abc import Sequence, Set
from dataclasses import dataclass, replace
from typing import Any

import numpy as np
import pandas as pd

from bnwidgets.data import numerals
from bnwidgets.data.remarks import Remark
from bnwidgets.data.spelling import (
    ERRORS,
    FAILED,
    NO_VALUE,
    NOT_AVAILABLE,
    NOT_COMPUTED,
    UNKNOWN,
    by_folded,
    tidy,
    usual_spellings,
)
from bnwidgets.data.values import texts_of, values_of
from bnwidgets.model.arrays import Floats
from bnwidgets.model.names import as_text, counted, listing

_MANY = 12
_SAMPLE = 1000


@dataclass(frozen=True)
class Notation:
    """What a file as a whole shows about its cells."""

    decimal: str | None = None
    missing: frozenset[str] = frozenset()
    """The format's own marks, which are missing in text too."""
    semicolons: bool = False
    """They are what spreadsheets write where the comma is the decimal mark."""
    positions: bool = False
    """Whether #0 stands for a node's first state, as it does for Netica."""


@dataclass(frozen=True, eq=False)
class Reading:
    """One column as read."""

    cells: "pd.Series[Any]"
    remarks: tuple[Remark, ...] = ()
    not_available: tuple[str, ...] = ()
    """The marks such as NA that stand among its text."""
    doubtful: str = ""
    """A numeral that reads two ways, and for which the column stayed text."""


def read_column(
    series: "pd.Series[Any]", notation: Notation, *, keep_text: bool = False
) -> Reading:
    """A column of text as numbers if it is that, and else as states."""
    if _is_free_text(series):
        return _as_free_text(series, set() if keep_text else UNKNOWN | FAILED | notation.missing)
    texts = _texts(series)
    declared = isinstance(series.dtype, pd.CategoricalDtype)
    if not declared and (numbers := _as_numbers(series, texts, notation)):
        return numbers
    return as_written(series) if keep_text else _as_states(series, texts, notation)


def as_written(series: "pd.Series[Any]") -> Reading:
    """Only padding goes."""
    texts = _texts(series)
    return Reading(_respelt(series, {text: tidied or None for text, tidied in texts.items()}))


def as_states(series: "pd.Series[Any]", notation: Notation) -> Reading:
    """Text in one spelling for each state. Nothing is parsed."""
    return _as_states(series, _texts(series), notation)


def _texts(series: "pd.Series[Any]") -> dict[str, str]:
    """Each value as written, and tidied."""
    return {text: tidy(text) for text in texts_of(series)}


def _is_free_text(series: "pd.Series[Any]") -> bool:
    """Names or remarks in a long table: far too many to be states, or to go through one by one."""
    if len(series) < 10 * _SAMPLE or not isinstance(series.dtype, pd.StringDtype):
        return False
    sample = series.iloc[:: len(series) // _SAMPLE].dropna().tolist()
    if len(set(sample)) <= 0.9 * _SAMPLE:
        return False
    return not all(text in NO_VALUE or numerals.any_amount(text) for text in map(tidy, sample))


def _as_free_text(series: "pd.Series[Any]", missing: Set[str]) -> Reading:
    cells = series.str.strip()
    blank = cells.isin([*missing, ""])
    return Reading(cells.mask(blank) if blank.any() else cells)


def _as_states(series: "pd.Series[Any]", texts: dict[str, str], notation: Notation) -> Reading:
    states = set(texts.values()) - UNKNOWN - FAILED - notation.missing
    filled = states - NO_VALUE
    if numeric := bool(filled) and all(map(numerals.is_numeral, filled)):
        states = filled
    name, remarks, usual = as_text(series.name), _failures(series, texts), {}
    if len(by_folded(states)) < len(states):
        usual = usual_spellings({t: n for t, n in _counts(series).items() if t in states})
    if usual:
        merges = listing(f"{text!r} as {state!r}" for text, state in sorted(usual.items()))
        advice = (
            f"To keep them apart, use bn.read_data(..., keep=[{name!r}]), or give the path to a "
            "network that declares both."
        )
        remarks += (Remark(f"In column {name!r}, read {merges}.", "keep", (name,), advice),)
    if slips := sorted(t for t in states if len(t) > 2 and t[-1] in ".,;" and t[:-1] in states):
        text = f"In column {name!r}, {slips[0]!r} and {slips[0][:-1]!r} are different states."
        remarks += (Remark(f"{text} Correct the file if they are one.", "states", (name,)),)
    read = {text: usual.get(t, t) if t in states else None for text, t in texts.items()}
    marks = () if numeric else tuple(sorted(NOT_AVAILABLE.intersection(texts.values())))
    return Reading(_respelt(series, read), remarks, marks)


def _as_numbers(
    series: "pd.Series[Any]", texts: dict[str, str], notation: Notation
) -> Reading | None:
    """The column as numbers, if every filled cell is one and all have the same unit."""
    missing, name = NO_VALUE | notation.missing, as_text(series.name)
    first = next((text for text in texts.values() if text not in missing), "")
    if not numerals.any_amount(first):
        return None
    values = values_of(series)
    unread = np.flatnonzero(np.isnan(values.numbers))  # A DataFrame can mix numbers and text.
    written = [texts[values.texts[at]] for at in unread]
    filled = [text for text in written if text not in missing]
    mark = numerals.mark_shown(filled[:_SAMPLE]) or numerals.mark_shown(filled) or notation.decimal
    amounts = {text: numerals.amount(text, mark or ".") for text in filled}
    found = [amount for amount in amounts.values() if amount]
    if len(found) < len(amounts) or any(map(numerals.is_code, filled)) or not _one_unit(found):
        return None
    remarks = _failures(series, texts)
    if not mark and (doubtful := list(filter(numerals.reads_two_ways, filled))):
        beside_whole = not all("." in text for text in filled)
        # Who writes 900 for 900.000 would write 1.2 for 1.200, unless it is thousands.
        padded = beside_whole and any(re.search(r"0\D*$", text) for text in doubtful)
        if padded or notation.semicolons or any("," in text for text in doubtful):
            return replace(_as_states(series, texts, notation), doubtful=doubtful[0])
        if beside_whole:
            text = f"In column {name!r}, read {doubtful[0]!r} as decimals, not thousands."
            advice = 'If it is thousands, use bn.read_data(..., decimal=",").'
            remarks += (Remark(text, "decimal", (name,), advice),)
    numbers = values.numbers.copy()
    numbers[unread] = [a.number if (a := amounts.get(text)) else np.nan for text in written]
    cells = narrowed(values.spread(numbers, np.nan))
    return Reading(pd.Series(cells, series.index, name=series.name), remarks)


def narrowed(numbers: Floats) -> np.ndarray[Any, Any]:
    """As integers, if all are whole."""
    whole = all((part == np.floor(part)).all() for part in (numbers[:_SAMPLE], numbers))
    return numbers.astype(np.int64) if whole and np.all(np.abs(numbers) < 2**53) else numbers


def _one_unit(amounts: Sequence[numerals.Amount]) -> bool:
    units = {unit for number, unit in amounts if unit or number}  # Nothing needs no unit.
    if units - {""} <= set(numerals.CURRENCIES):
        return len(units - {""}) <= 1
    # A few values such as "36 months" are states, and lose nothing by staying text.
    return len(units) == 1 and (min(units).lower() in numerals.UNITS or len(amounts) > _MANY)


def _counts(series: "pd.Series[Any]") -> Counter[str]:
    values, counts = values_of(series), Counter[str]()
    for text, count in zip(values.texts, values.counts().tolist(), strict=True):
        counts[tidy(text)] += int(count)
    return counts


def _failures(series: "pd.Series[Any]", texts: dict[str, str]) -> tuple[Remark, ...]:
    """Remarks on the cells where a spreadsheet has no result."""
    if FAILED.isdisjoint(texts.values()):
        return ()
    counts, name, remarks = _counts(series), as_text(series.name), []
    errors = listing(sorted(ERRORS.intersection(counts)))
    for marks, what in (
        (ERRORS, f"with the spreadsheet error {errors} as missing."),
        (
            {NOT_COMPUTED},
            "with a formula but no saved result as missing. Open the file in a spreadsheet "
            "program and save it again.",
        ),
    ):
        if cells := sum(counts[mark] for mark in marks):
            text = f"In column {name!r}, read {counted(cells, 'cell')} {what}"
            remarks.append(Remark(text, columns=(name,)))
    return tuple(remarks)


def _respelt(series: "pd.Series[Any]", spellings: dict[str, str | None]) -> "pd.Series[Any]":
    if isinstance(series.dtype, pd.StringDtype) and all(a == b for a, b in spellings.items()):
        return series
    values = values_of(series)
    read = [spellings[text] for text in values.texts]
    if values.declared:
        categories = pd.Index(list(dict.fromkeys(filter(None, read))))
        codes = values.spread(categories.get_indexer(pd.Index(read)), -1)
        cells: Any = pd.Categorical.from_codes(codes, categories, series.cat.ordered)
    else:
        texts = pd.Series([np.nan if text is None else text for text in read]).array
        cells = texts.take(values.codes.astype(np.intp), allow_fill=True)
    return pd.Series(cells, series.index, name=series.name)
