"""The controls for how a file is read: what each offers, and what its answers mean."""

import string
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

from bnwidgets.data import Options, Table
from bnwidgets.data.files.grid import PREVIEW_ROWS, TOP_ROWS
from bnwidgets.data_pages.dataset import Dataset
from bnwidgets.model.errors import NetworkError

_SEPARATORS = {",": "comma", ";": "semicolon", "\t": "tab", " ": "space", "|": "bar"}
_DECIMALS = {".": "point: 1.5", ",": "comma: 1,5"}
_ENCODINGS = {
    "utf-8": "UTF-8",
    "utf-16": "UTF-16",
    "cp1252": "Western (Windows-1252)",
    "iso8859-15": "Western (ISO 8859-15)",
    "mac-roman": "Western (Mac)",
    "cp850": "Western (DOS)",
    "cp1250": "Central European (Windows-1250)",
    "iso8859-2": "Central European (ISO 8859-2)",
    "cp1251": "Cyrillic (Windows-1251)",
    "koi8-r": "Cyrillic (KOI8-R)",
    "cp1253": "Greek",
    "cp1254": "Turkish",
    "cp1255": "Hebrew",
    "cp1256": "Arabic",
    "cp1257": "Baltic",
    "cp1258": "Vietnamese",
    "cp874": "Thai",
    "gb18030": "Chinese (GB 18030)",
    "big5": "Chinese (Big5)",
    "cp932": "Japanese (Shift JIS)",
    "euc_jp": "Japanese (EUC)",
    "cp949": "Korean",
}


@dataclass(frozen=True)
class Menu:
    option: str
    label: str
    choices: dict[str, str]
    """The text for each value. The value "" leaves the choice to the file."""
    chosen: str


def menus(dataset: Dataset) -> list[Menu]:
    """A menu for each choice that arises in this kind of file."""
    given, lines, sheets = dataset.options, dataset.preview.lines, dataset.preview.sheets
    found = dataset.outcome.resolved if isinstance(dataset.outcome, Table) else None
    signs = {c: c for c in "".join(lines[:5]) if c in string.punctuation and c != '"'}
    offered = {
        "sheet": ("Sheet", {sheet: sheet for sheet in sheets}),
        "header": ("Header row", _headers(lines, given.skip)),
        "separator": ("Separator", _SEPARATORS | signs | _SEPARATORS),
        "decimal": ("Decimal mark", _DECIMALS),
        "encoding": ("Encoding", _ENCODINGS),
    }
    is_text = not sheets and bool(lines)
    arises = {"sheet": bool(sheets), "separator": is_text, "encoding": is_text}
    made = []
    for option, (label, choices) in offered.items():
        chosen, shown = _value(given, option), found and _value(found, option)
        chosen = chosen and (shown or chosen if option == "header" else chosen)
        if not arises.get(option, bool(lines or sheets)):
            continue
        if found and not (chosen or shown) and option != "decimal":
            continue
        text = choices.get(shown, shown).partition(":")[0] if shown and not chosen else ""
        automatic = f"{shown if option == 'sheet' else text} (auto)" if text else "auto"
        made.append(Menu(option, label, {"": automatic, **choices}, chosen))
    return made


def _headers(lines: Sequence[str], skip: int | None) -> dict[str, str]:
    texts = [" ".join(line.replace("\t", " · ").split())[:50] for line in lines]
    choices = {"none": f"none, from row {skip + 1}" if skip else "none"}
    choices |= {str(at): f"row {at + 1}: {text}" for at, text in enumerate(texts) if text}
    further = range(PREVIEW_ROWS, TOP_ROWS) if len(lines) == PREVIEW_ROWS else ()
    return choices | {str(at): f"row {at + 1}" for at in further}


def _value(options: Options, option: str) -> str:
    if option == "header":
        return {None: "", False: "none", True: str(options.skip or 0)}[options.header]
    value = getattr(options, option)
    return "" if value is None else "utf-8" if value == "utf-8-sig" else str(value)


def with_choice(options: Options, option: str, value: str) -> Options:
    """The options after a menu, or the field of missing marks, has sent this value."""
    changes: dict[str, Any]
    if option == "header" and value in ("none", "found"):
        changes = {"header": value == "found"}
    elif option == "header":
        skip = int(value) if value.isdecimal() else None
        changes = {"header": None if skip is None else True, "skip": skip}
    elif option == "sheet":
        changes = {"sheet": value or None, "skip": None, "header": None}
    elif option == "missing":
        changes = {"missing": marks_in(value)}
    elif option in ("separator", "decimal", "encoding"):
        changes = {option: value or None}
    else:
        raise NetworkError(f"There is no option {option!r}.")
    if option not in ("missing", "decimal"):  # The columns may be others now.
        changes |= {"missing_in": (), "keep": ()}
    return replace(options, **changes)


def marks_in(text: str) -> tuple[str, ...]:
    """Marks between commas or, so that one can hold a comma, between semicolons.

    >>> marks_in("NA, not known"), marks_in("-9,9; NA")
    (('NA', 'not known'), ('-9,9', 'NA'))
    """
    return tuple(filter(None, map(str.strip, text.split(";" if ";" in text else ","))))


def marks_text(marks: Sequence[str]) -> str:
    return "; ".join(marks) + ";" if any("," in mark for mark in marks) else ", ".join(marks)
