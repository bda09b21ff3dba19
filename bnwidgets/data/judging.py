"""The rules that tell measurements from categories, and both from columns that make no node."""

import re
from collections import Counter

import numpy as np

from bnwidgets.data import numerals
from bnwidgets.data.binning import is_continuous
from bnwidgets.data.levels import Levels
from bnwidgets.data.remarks import Remark
from bnwidgets.data.table import Table
from bnwidgets.model.names import listing

_FEW_ROWS = 8
_MANY_VALUES = 20
_MOST_CODES = 60
_ROWS_A_CODE = 10
_ID_NAME = re.compile(
    r"(?i:(?:^|[\W_])(?:id|uuid|code)$|^id[\W_]|^(?:index|idnum|unnamed: 0|(?:zip|post)(?:code)?)$)"
    r"|[a-z](?:Id|ID|Code)$"
)
_SERIAL_NAME = re.compile(
    r"(?i:(?:^|[\W_])(?:no|nr|num|number|key)\.?$|#$|^(?:patient|subject|sample|case|record)(?:id)?$)"
    r"|[a-z](?:No|Nr|Num|Number|Key)$"
)
_NO_NAME = re.compile(r"x?\d+")


def is_measured(levels: Levels) -> bool:
    """Whether a column is cut into intervals. Numbers are, unless they are few or are codes."""
    if levels.numbers is None:
        return False
    numbers, name = levels.numbers[np.isfinite(levels.numbers)], levels.values.name
    if not len(numbers):
        return False
    # An array's columns have no names, and scikit-learn's convention is codes from 0 up.
    from_zero = numbers[0] >= 0 and numbers[-1] < min(_MOST_CODES, 1.25 * len(numbers))
    coded = _ID_NAME.search(name) or (from_zero and _NO_NAME.fullmatch(name))
    return not (coded and levels.is_whole) and is_continuous(numbers, levels.cases)


def reason_to_leave_out(levels: Levels, *, in_file: bool) -> str | None:
    """Why this column should be no node, as the end of a sentence."""
    count, texts = len(levels), levels.texts
    if not count:
        return "it is empty"
    if levels.values.declared:  # ARFF has a file declare even its identifiers.
        in_use = np.count_nonzero(levels.counts)
        if not in_file or in_use <= _MANY_VALUES or 2 * in_use < levels.rows:
            return None
    if count > _MANY_VALUES and texts:
        if 10 * sum(map(numerals.is_date, texts)) >= 9 * count:
            return f"it holds {count:,} dates. Derive a column such as the month from it"
        if len(units := _units(texts)) > 1:
            shown = listing(repr(unit) if unit else "none" for unit in sorted(units))
            return f"its amounts have different units: {shown}. Convert them to one"
    if is_identifier(levels):
        return f"it looks like an identifier, with {count:,} values in {levels.rows:,} rows"
    return None


def _units(texts: tuple[str, ...]) -> set[str]:
    """The units, if every text is an amount."""
    if not all(map(numerals.is_numeral, texts)):
        return set()
    return {amount.unit for amount in map(numerals.any_amount, texts) if amount}


def is_identifier(levels: Levels) -> bool:
    count, numbers, name = len(levels), levels.numbers, levels.values.name
    if (numbers is not None and not levels.is_whole) or count < 4:
        return False
    rows = levels.rows
    all_differ, many = count == rows, count > _MANY_VALUES
    if _ID_NAME.search(name) and (all_differ or (many and rows < _ROWS_A_CODE * count)):
        return True
    if levels.weights is not None and not many:  # A table of counts has each value once.
        return False
    if numbers is None:
        return (all_differ and rows >= _FEW_ROWS) or (many and count >= rows / 2)
    if _SERIAL_NAME.search(name) and many and count >= 0.75 * rows:
        return True
    # Measurements this close together would repeat; serial numbers do not.
    span = numbers[-1] - numbers[0] + 1
    return all_differ and bool((rows >= _FEW_ROWS and span == rows) or span <= rows**2 / 40)


def stray_text(table: Table, levels: Levels) -> Remark | None:
    """The few texts that keep a column of many numbers from being binned."""
    values, name = levels.values, levels.values.name
    if len(levels.texts) <= 12 or values.declared or _is_kept(table, name):
        return None
    if _ID_NAME.search(name) or _SERIAL_NAME.search(name):
        return None
    if not any(map(numerals.is_numeral, levels.texts[:: len(levels.texts) // 4])):
        return None
    mark = numerals.mark_shown(values.texts) or "."
    amounts = [numerals.amount(text, mark) for text in values.texts]
    units = [amount and amount.unit for amount in amounts]
    usual = Counter(units).most_common(1)[0][0]
    stray = np.array([unit != usual for unit in units]) & (levels.of_value >= 0)
    others = len(stray) - stray.sum()
    if usual is None or not stray.any() or others <= 12 or others < 10 * stray.sum():
        return None
    first, *later = (repr(values.texts[at]) for at in np.flatnonzero(stray))
    place = table.place(values.first_row(stray), name)
    return Remark(
        f"Column {name!r} holds numbers, but {place} has {first}"
        + (f", and later rows have {listing(later)}" if later else "")
        + ". Correct such cells, or mark them as missing.",
        "missing",
        (name,),
        f"For that, use bn.read_data(..., missing=[{first}]). If the values are codes and not "
        f"amounts, pass categorical=[{name!r}].",
    )


def _is_kept(table: Table, name: str) -> bool:
    keep = table.given.keep
    return not isinstance(keep, bool) and table.find([name])[0] in table.find(keep)


def doubts_on_states(table: Table, at: int, levels: Levels) -> list[Remark]:
    """Remarks on a category that may be text taken for numbers, or numbers taken for text."""
    name = levels.values.name
    if levels.numbers is not None and (merged := merged_by_parsing(table, at)):
        text = f"In column {name!r}, read {listing(map(repr, merged))} as one number."
        return [Remark(text, "use", (name,), f"To keep them apart, pass categorical=[{name!r}].")]
    if len(levels.texts) > 12 and _awaits_parsing(table, levels):
        text = f"Column {name!r} holds its numbers as text, so each of {len(levels):,} is a state."
        return [Remark(text, "use", (name,), advice_on_keeping(table, levels))]
    return []


def merged_by_parsing(table: Table, at: int) -> list[str]:
    """Different texts in a column that were read as one fraction, as 3.1 and 3.10 are."""
    cells = table.frame.iloc[:, at]
    if table.read_written is None or cells.dtype.kind != "f" or not (cells % 1 > 0).any():
        return []
    spellings = table.unparsed(at).groupby(cells.to_numpy()).unique()
    return next((sorted(texts) for texts in spellings if len(texts) > 1), [])


def advice_on_keeping(table: Table, levels: Levels) -> str:
    if _awaits_parsing(table, levels):
        return "To read its text as numbers, pass bn.read_data(df) in place of the DataFrame."
    return f"To keep it, pass categorical=[{levels.values.name!r}]." if len(levels) else ""


def _awaits_parsing(table: Table, levels: Levels) -> bool:
    if table.name or levels.values.declared or not levels.texts:
        return False
    return all(numerals.is_numeral(text) and not numerals.is_code(text) for text in levels.texts)
