"""Queries in probability notation, such as P(Rain | Wet = yes, do(Hose = on))."""

from collections.abc import Iterable, Mapping
from types import MappingProxyType

from bnwidgets.model.evidence import Finding, finding_text

Conditions = Mapping[str, Finding]
_NONE: Conditions = MappingProxyType({})


def do_text(name: str, state: Finding) -> str:
    return f"do({finding_text(name, state)})"


def conditions(given: Conditions = _NONE, do: Conditions = _NONE) -> list[tuple[str, str]]:
    """Each finding and then each intervention, as its node and its text."""
    seen = [(name, finding_text(name, value)) for name, value in given.items()]
    return seen + [(name, do_text(name, state)) for name, state in do.items()]


def assumed(given: Conditions = _NONE, do: Conditions = _NONE) -> str:
    """The findings and interventions, as they are written after the conditioning bar."""
    return ", ".join(text for _, text in conditions(given, do))


def title(of: Iterable[str] | Conditions, given: Conditions = _NONE, do: Conditions = _NONE) -> str:
    """The probability of some nodes, or of an event, under findings and interventions.

    >>> title(["Success"], {"Size": "small"}, {"Treatment": "keyhole"})
    'P(Success | Size = small, do(Treatment = keyhole))'
    >>> title({"Rain": "yes"})
    'P(Rain = yes)'
    """
    left = assumed(of) if isinstance(of, Mapping) else ", ".join(of)
    return f"P({left} | {assumed(given, do)})" if given or do else f"P({left})"
