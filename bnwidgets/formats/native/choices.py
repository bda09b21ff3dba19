"""The Data pages' choices, as the `data` field of a native file."""

import sys
from typing import Any

from bnwidgets.model.choices import Choices
from bnwidgets.model.errors import FormatError

FIELDS: dict[str, type] = {
    "columns": dict,
    "meanings": dict,
    "hidden": list,
    "locked": list,
    "predictors": dict,
    "required": list,
    "forbidden": list,
    "tiers": dict,
    "max_parents": int,
    "worth": float,
    "own_cases": bool,
    "pseudocount": float,
}
_RULES = {"required": True, "forbidden": False}


def fields_of(choices: Choices) -> dict[str, object]:
    """Those that differ from their defaults."""
    usual = vars(Choices())
    fields = {key: each for key, each in vars(choices).items() if each != usual[key]}
    for (parent, child), required in choices.rules.items():
        fields.setdefault("required" if required else "forbidden", []).append([parent, child])
    fields |= {key: sorted(fields[key]) for key in ("hidden", "locked") if key in fields}
    return {key: fields[key] for key in FIELDS if key in fields}


def choices_in(fields: dict[str, Any]) -> Choices:
    """From fields whose own types have been checked."""
    for key, value in fields.items():
        entries = (
            value.values() if type(value) is dict else value if type(value) is list else [value]
        )
        if unfit := [entry for entry in entries if not _fits(key, entry)]:
            raise FormatError(f"The field {key!r} of 'data' cannot hold {unfit[0]!r:.60}.")
    rules = {(a, b): rule for key, rule in _RULES.items() for a, b in fields.pop(key, ())}
    fields |= {key: frozenset(fields.get(key, ())) for key in ("hidden", "locked")}
    return Choices(**fields, rules=rules)


def _fits(key: str, entry: Any) -> bool:
    match key:
        case "columns":
            return isinstance(entry, str | None)
        case "meanings":
            return type(entry) is dict and all(isinstance(s, str | None) for s in entry.values())
        case "hidden" | "locked":
            return type(entry) is str
        case "required" | "forbidden":
            return type(entry) is list and list(map(type, entry)) == [str, str]
        case "predictors" | "own_cases":
            return type(entry) is bool
        case "tiers" | "max_parents":
            return type(entry) is int and entry >= 0
    return bool(0 <= entry <= sys.float_info.max)
