"""Evidence as users write it, and as the engine takes it: a weight for each state of a node."""

import math
from collections.abc import Callable, Iterable, Mapping
from fractions import Fraction
from typing import Any

import numpy as np

from bnwidgets.model.arrays import Floats
from bnwidgets.model.errors import ImpossibleEvidenceError, NetworkError
from bnwidgets.model.model import Model
from bnwidgets.model.names import (
    as_text,
    first_repeat,
    listing,
    state_position,
    state_text,
    suggestion,
)
from bnwidgets.model.node import Node
from bnwidgets.model.numeric import is_numeric, state_of, state_spelt, states_of

Finding = str | tuple[str, ...] | dict[str, float]
"""A state, one of several states, or a likelihood for every state."""
Findings = Mapping[int, Floats]
"""By node number, a weight for each state. The evidence multiplies the joint by these."""
_Find = Callable[[Node, object], int]


def canonical(model: Model, given: object) -> dict[str, Finding]:
    """The evidence checked and all in text, with states in their declared order.

    >>> canonical(bn.Network([bn.Node("Die", [1, 2, 3])]), {"Die": [3, 1]})
    {'Die': ('1', '3')}
    """
    return {model.nodes[at]: each for at, each in _checked(model, given, position_of).items()}


def read_findings(model: Model, given: object) -> dict[int, Floats]:
    """The evidence as weights.

    >>> read_findings(bn.Network([bn.Node("Die", [1, 2, 3])]), {"Die": [3, 1]})
    {0: array([1., 0., 1.])}
    """
    states = model.dag.states
    return {at: _weights(states[at], f) for at, f in _checked(model, given, position_of).items()}


def read_event(model: Model, event: object) -> dict[int, Floats]:
    """An event as weights. It is written as evidence is, but a number stands for no interval."""
    states = model.dag.states
    return {at: _weights(states[at], f) for at, f in _checked(model, event, named_position).items()}


def named_position(node: Node, state: object) -> int:
    """The index of a state in an event. A number that is only part of an interval is refused."""
    at = position_of(node, state)
    interval = None if node.bins is None else node.bins.intervals[at]
    if interval and interval.low < interval.high and _named(node, as_text(state)) is None:
        raise NetworkError(
            f"{node.name!r} is cut into intervals, so {node.name} = {as_text(state)} has no "
            f"probability of its own. Ask about the interval that holds it, {node.states[at]!r}."
        )
    return at


def finding_text(name: str, value: Finding) -> str:
    """A finding as people read it.

    >>> finding_text("Wet", "yes"), finding_text("X", ("a", "b"))
    ('Wet = yes', 'X ∈ {a, b}')
    >>> finding_text("Wet", {"yes": 0.8, "no": 0.2})
    'Wet with likelihoods (yes: 0.8, no: 0.2)'
    """
    if isinstance(value, str):
        return state_text(name, value)
    if isinstance(value, Mapping):
        pairs = ", ".join(f"{state}: {weight:g}" for state, weight in value.items())
        return f"{name} with likelihoods ({pairs})"
    return f"{name} ∈ {{{', '.join(value)}}}"


def pinned_state(value: Finding) -> str | None:
    """The one state that a finding leaves possible, or None if it leaves several.

    >>> pinned_state("a"), pinned_state({"a": 0.0, "b": 0.5}), pinned_state(("a", "b"))
    ('a', 'b', None)
    """
    if isinstance(value, str):
        return value
    left = [state for state in value if value[state]] if isinstance(value, Mapping) else value
    return left[0] if len(left) == 1 else None


def pinned_position(weights: Floats) -> int | None:
    """The index of the only weight above 0, or None if there is not exactly one.

    >>> pinned_position(np.array([0.0, 0.3]))
    1
    """
    (left,) = weights.nonzero()
    return int(left[0]) if len(left) == 1 else None


def finding_of(states: tuple[str, ...], weights: Floats) -> Finding:
    """The simplest finding that has these weights.

    >>> finding_of(("a", "b"), np.array([0.0, 1.0]))
    'b'
    """
    likelihoods = dict(zip(states, weights.tolist(), strict=True))
    if set(likelihoods.values()) <= {0, 1}:
        return _one_of([state for state in states if likelihoods[state]])
    return likelihoods


def _one_of(states: list[str]) -> Finding:
    return states[0] if len(states) == 1 else tuple(states)


def _weights(states: tuple[str, ...], finding: Finding) -> Floats:
    if isinstance(finding, str):
        weights = np.zeros(len(states))
        weights[states.index(finding)] = 1
        return weights
    if isinstance(finding, dict):
        return np.array(list(finding.values()))
    allowed = set(finding)
    return np.array([state in allowed for state in states], dtype=np.float64)


def _checked(model: Model, given: Any, find: _Find) -> dict[int, Finding]:
    if given is None:
        return {}
    if not hasattr(given, "items") or hasattr(given, "columns"):
        raise NetworkError(
            "Evidence is a dict from node to state, such as {'Wet': 'yes'}, "
            f"not a {type(given).__name__}."
        )
    dag = model.dag
    findings: dict[int, Finding] = {}
    for name, value in given.items():
        if (at := dag.find(name)) in findings:
            raise NetworkError(f"The evidence names {dag.names[at]!r} twice; keep one finding.")
        if dag.has_choices and at in dag.utilities:
            raise NetworkError(f"{dag.names[at]!r} is a utility, which has no states to be in.")
        is_state = type(value) is str and value in dag.states[at]
        findings[at] = value if is_state else _finding(model.members[at], value, find)
    return findings


def _finding(node: Node, value: Any, find: _Find) -> Finding:
    if isinstance(value, str | bytes) or not isinstance(value, Iterable):
        return node.states[find(node, value)]
    if isinstance(value, tuple) and as_text(value) in node.states:
        return as_text(value)
    if hasattr(value, "items"):
        return _likelihoods(node, value)
    listed = np.atleast_1d(value) if isinstance(value, np.ndarray) else value
    positions = {find(node, state) for state in listed}
    if not positions:
        raise _rules_out_everything(node)
    return _one_of([node.states[at] for at in sorted(positions)])


def position_of(node: Node, value: object) -> int:
    """The index of a state, given by its name or title, or by a number that stands for it."""
    text = as_text(value)
    named = _named(node, text)
    if not is_numeric(node):
        return state_position(node.name, node.states, text) if named is None else named
    number = _number(value)
    if named is None:
        if math.isnan(number):
            raise NetworkError(
                f"{node.name!r} has no state {text!r}. Give a plain number, such as 12.5, "
                f"or a state. {suggestion(text, node.states)}"
            )
        return state_of(node, number)
    (picked,) = states_of(node, np.array([number]))
    if picked not in (named, -1) and not isinstance(value, str):
        raise NetworkError(
            f"{text} names one state of {node.name!r}, and as a number it picks another. "
            f"Give the state as text: {node.states[named]!r} or {node.states[picked]!r}."
        )
    return named


def _named(node: Node, text: str) -> int | None:
    if text in node.states:
        return node.states.index(text)
    if node.state_labels is not None and node.state_titles.count(text) == 1:
        return node.state_titles.index(text)
    return state_spelt(node, text)


def _number(value: Any) -> float:
    """NaN for what is no number. Through text, a single-precision 0.1 stays 0.1."""
    try:
        return float(value if isinstance(value, Fraction) else as_text(value))
    except (ValueError, OverflowError):
        return math.nan


def _likelihoods(node: Node, given: Any) -> dict[str, float]:
    places = [named_position(node, state) for state, _ in given.items()]
    if (twice := first_repeat([node.states[at] for at in places])) is not None:
        raise NetworkError(f"The likelihoods of {node.name!r} give the state {twice!r} twice.")
    found = {at: value for at, (_, value) in zip(places, given.items(), strict=True)}
    if missing := [repr(state) for at, state in enumerate(node.states) if at not in found]:
        raise NetworkError(
            f"The likelihoods of {node.name!r} leave out {listing(missing)}. "
            "Give every state a number; 0 rules a state out."
        )
    likelihoods = {
        state: _likelihood(node, state, found[at]) for at, state in enumerate(node.states)
    }
    if not any(likelihoods.values()):
        raise _rules_out_everything(node)
    return likelihoods


def _likelihood(node: Node, state: str, value: Any) -> float:
    try:
        number = float(value)
    except (TypeError, ValueError, OverflowError):
        number = math.nan
    if not 0 <= number < math.inf:
        raise NetworkError(
            f"The likelihood of {node.name} = {state} must be a finite number, "
            f"0 or more, not {value!r}."
        )
    return abs(number)  # Not -0.0, which would show in results.


def _rules_out_everything(node: Node) -> ImpossibleEvidenceError:
    return ImpossibleEvidenceError(
        f"The finding on {node.name!r} rules out every state. Allow at least one.", (node.name,)
    )
