"""What a node says besides its table: numbers, experience, its role, and how it is drawn."""

import math
import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any, Literal

import numpy as np

from bnwidgets.model.arrays import Floats, frozen
from bnwidgets.model.errors import NetworkError
from bnwidgets.model.intervals import Bins, checked_bins
from bnwidgets.model.names import as_names, as_text, state_position
from bnwidgets.model.readonly import ReadOnly

Position = tuple[float, float]
Role = Literal["target", "test"]
States = tuple[str, ...]


class Properties(ReadOnly[str]):
    """The author's own fields, which are kept and shown but mean nothing to bnwidgets."""

    def __init__(self, fields: Any = ()) -> None:
        if fields and not isinstance(fields, Mapping):
            raise NetworkError(f"Properties are a dict of texts, not {fields!r:.60}.")
        super().__init__({as_text(key): as_text(fields[key]) for key in fields or ()})

    def __hash__(self) -> int:  # type: ignore[override]
        return hash(frozenset(self.items()))


DEFAULTS: dict[str, Any] = {
    "position": None,
    "label": "",
    "note": "",
    "bins": None,
    "values": None,
    "state_labels": None,
    "experience": None,
    "role": None,
    "faults": None,
    "cost": None,
    "ranked": True,
    "colour": "",
    "group": "",
    "tags": (),
    "properties": Properties(),
}


def checked_details(name: str, states: States, **given: Any) -> dict[str, Any]:
    """Every detail of a node, in its one form. Names that spell intervals give the bins."""
    details = DEFAULTS.copy()
    for field, value in given.items():
        if value is not None and value is not details[field]:
            details[field] = _CHECKS[field](name, states, value)
    if details["bins"] is None and states[0][0] in "([<>≤≥":
        details["bins"] = Bins.from_names(states)
    return details


def checked_detail(name: str, states: States, field: str, value: object) -> Any:
    """One detail of a node, in its one form."""
    return DEFAULTS[field] if value is None else _CHECKS[field](name, states, value)


def stated(thing: object) -> dict[str, Any]:
    """The details of a node that differ from the defaults, as plain data that `Node` takes."""
    found: dict[str, Any] = {
        field: list(value) if isinstance(value, tuple) and field != "bins" else value
        for field, default in DEFAULTS.items()
        if (value := getattr(thing, field)) is not None and (default is None or value != default)
    }
    if (bins := found.get("bins")) is not None:
        found["bins"] = list(bins if bins.only_cuts else map(str, bins.intervals))
    if isinstance(found.get("experience"), np.ndarray):
        found["experience"] = found["experience"].ravel().tolist()
    return found


def following_states(thing: Any, states: States, sources: Sequence[int | None]) -> dict[str, Any]:
    """What a node says of each state, once `states[i]` stands for its old state `sources[i]`."""
    kept = [at for at in sources if at is not None]
    all_known = len(kept) == len(states)
    details: dict[str, Any] = {"values": None, "bins": None}
    if thing.values is not None and all_known:
        details["values"] = [thing.values[at] for at in kept]
    renamed = not set(states) <= set(thing.states)
    if thing.bins is not None and all_known and not (renamed and Bins.from_names(states)):
        details["bins"] = Bins(thing.bins.intervals[at] for at in kept)
    if thing.state_labels is not None:
        details["state_labels"] = ["" if at is None else thing.state_labels[at] for at in sources]
    if thing.faults is not None:
        was = {thing.states.index(state) for state in thing.faults}
        details["faults"] = [new for new, at in zip(states, sources, strict=True) if at in was]
    return details


def _finite(values: Any) -> tuple[float, ...] | None:
    try:
        numbers = tuple(map(float, values))
    except (TypeError, ValueError, OverflowError):
        return None
    return numbers if all(map(math.isfinite, numbers)) and not isinstance(values, str) else None


def checked_pair(what: str, pair: object) -> Position:
    numbers = _finite(pair)
    if numbers is None or len(numbers) != 2:
        raise NetworkError(f"{what} must be two numbers, not {pair!r}.")
    return numbers[0], numbers[1]


def checked_group(group: object) -> str:
    """A group's path, outermost first.

    >>> checked_group(" Liver / Tests/")
    'Liver/Tests'
    """
    return "/".join(filter(None, map(str.strip, as_text(group).split("/"))))


def _by_state(name: str, states: States, given: Any, absent: object) -> Any:
    if not hasattr(given, "items"):
        return given
    found = {state_position(name, states, state): value for state, value in given.items()}
    return [found.get(at, absent) for at in range(len(states))]


def _values(name: str, states: States, values: Any) -> tuple[float, ...]:
    numbers = _finite(_by_state(name, states, values, None))
    if numbers is None or len(numbers) != len(states):
        raise NetworkError(
            f"The values of {name!r} must be {len(states)} finite numbers, "
            f"one for each state, not {values!r:.80}."
        )
    return numbers


def _state_labels(name: str, states: States, labels: Any) -> States | None:
    listed = _by_state(name, states, labels, "")
    texts = as_names(listed) if isinstance(listed, Iterable) else ()
    if len(texts) != len(states):
        raise NetworkError(f"The state labels of {name!r} must be one text for each state.")
    return texts if any(texts) else None


def _experience(name: str, states: States, experience: Any) -> float | Floats:
    try:
        cases = np.asarray(experience, dtype=np.float64)
    except (TypeError, ValueError, OverflowError):
        cases = np.array(np.nan)
    if not (np.isfinite(cases) & (cases >= 0)).all():
        raise NetworkError(
            f"The experience of {name!r} is a number of cases, 0 or more, "
            f"or one for each row, not {experience!r:.60}."
        )
    return cases.item() if cases.size == 1 else frozen(cases)


def _role(name: str, states: States, role: Any) -> str | None:
    if not isinstance(role, str) or role not in ("target", "test", ""):
        raise NetworkError(f"The role of {name!r} must be 'target', 'test' or None, not {role!r}.")
    return role or None


def _faults(name: str, states: States, faults: Any) -> States | None:
    chosen = {state_position(name, states, state) for state in as_names(faults)}
    return tuple(states[at] for at in sorted(chosen)) or None


def _cost(name: str, states: States, cost: Any) -> float:
    if (numbers := _finite([cost])) is None:
        raise NetworkError(f"The cost of observing {name!r} must be a number, not {cost!r:.60}.")
    return numbers[0]


def _colour(name: str, states: States, colour: Any) -> str:
    text = as_text(colour).strip().lower()
    if not text:
        return ""
    if not (match := re.fullmatch("#?((?:[0-9a-f]{3}){1,2})", text)):
        raise NetworkError(f"The colour of {name!r} must look like '#ffcc00', not {colour!r:.60}.")
    return "#" + (match[1] if len(match[1]) == 6 else "".join(2 * digit for digit in match[1]))


_CHECKS: dict[str, Callable[[str, States, Any], object]] = {
    "position": lambda name, _, position: checked_pair(f"The position of {name!r}", position),
    "label": lambda name, _, text: as_text(text),
    "note": lambda name, _, text: as_text(text),
    "bins": lambda name, states, bins: checked_bins(name, bins, len(states)),
    "values": _values,
    "state_labels": _state_labels,
    "experience": _experience,
    "role": _role,
    "faults": _faults,
    "cost": _cost,
    "ranked": lambda name, _, flag: bool(flag),
    "colour": _colour,
    "group": lambda name, _, group: checked_group(group),
    "tags": lambda name, _, tags: tuple(dict.fromkeys(filter(None, as_names(tags)))),
    "properties": lambda name, _, fields: Properties(fields),
}
