"""A policy as a few rules. frontend/src/offline/rules.ts does the same for a page."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple, SupportsInt

import numpy as np

from bnwidgets import inference
from bnwidgets.decisions.induction import Induction
from bnwidgets.model.arrays import Bools
from bnwidgets.model.dag import Scope
from bnwidgets.model.errors import TooLargeError
from bnwidgets.model.model import Model
from bnwidgets.model.names import state_text

MOST_CASES, MOST_RULES = 16_384, 100

Box = list[list[int]]
"""For each condition, some of its states."""


class Rule(NamedTuple):
    when: tuple[tuple[int, Scope], ...]
    """Nodes, each with the states that it may be in. Those left out may be in any."""
    options: Scope
    """The best option, and any that are as good."""


def rules_of(solved: Induction, decision: int, acting: Model | None = None) -> tuple[Rule, ...]:
    """The first rule that fits holds. They cover what can occur, or else what does in `acting`."""
    policy, rules = solved.policies[decision], list[Rule]()
    possible = inference.joint(acting or solved.chance, policy.conditions, solved.findings) > 0
    best, left = policy.best | ~possible[..., None], np.array(possible)
    while left.any():
        if len(rules) == MOST_RULES or left.size > MOST_CASES:
            raise TooLargeError(
                f"The policy of {solved.model.nodes[decision]!r} is too long to put into rules. "
                "Enter some of what it sees as findings."
            )
        box = _widened(np.unravel_index(left.argmax(), left.shape), best, possible)
        left[np.ix_(*box)] = False
        sides = zip(policy.conditions, box, left.shape, strict=True)
        when = tuple((node, tuple(states)) for node, states, size in sides if len(states) < size)
        rules.append(Rule(when, tuple(np.flatnonzero(_best_in(box, best)).tolist())))
    return _with_otherwise(tuple(rules))


def _best_in(box: Box, best: Bools) -> Bools:
    return np.asarray(best[np.ix_(*box)].reshape(-1, best.shape[-1]).all(axis=0))


def _widened(case: Iterable[SupportsInt], best: Bools, possible: Bools) -> Box:
    """Around a case, as many others as share a best option: first any state, then some."""
    box = [[int(state)] for state in case]

    def with_side(axis: int, states: Iterable[int]) -> Box:
        return [*box[:axis], sorted(states), *box[axis + 1 :]]

    for axis, size in enumerate(possible.shape):
        if _best_in(wider := with_side(axis, range(size)), best).any():
            box = wider
    for axis, size in enumerate(possible.shape):
        for state in sorted({*range(size)} - {*box[axis]}):
            occurs = possible[np.ix_(*with_side(axis, [state]))].any()
            if occurs and _best_in(wider := with_side(axis, [*box[axis], state]), best).any():
                box = wider
    return box


def _with_otherwise(rules: tuple[Rule, ...]) -> tuple[Rule, ...]:
    """One last rule stands for those of the option that takes most words."""
    words: dict[Scope, int] = {}
    for when, options in rules:
        words[options] = words.get(options, 0) + sum(len(states) for _, states in when)
    longest = max(reversed(words), key=words.__getitem__)
    if words[longest] < 2:
        return rules
    return (*(rule for rule in rules if rule.options != longest), Rule((), longest))


class Wording(NamedTuple):
    """What to call each node, and each of its states."""

    nodes: Sequence[str]
    states: Sequence[Sequence[str]]


def rule_texts(wording: Wording, decision: int, rules: tuple[Rule, ...]) -> list[tuple[str, str]]:
    """For each rule, when it holds and what to do."""

    def either(node: int, states: Scope) -> str:
        return " or ".join(wording.states[node][state] for state in states)

    return [
        (
            ", ".join(
                state_text(wording.nodes[node], either(node, states)) for node, states in when
            )
            or ("otherwise" if len(rules) > 1 else "always"),
            either(decision, options),
        )
        for when, options in rules
    ]


def policy_text(wording: Wording, decision: int, rules: tuple[Rule, ...]) -> str:
    """The rules in one line, such as "no if Result = diffuse; otherwise yes"."""
    texts = rule_texts(wording, decision, rules)
    return "; ".join(
        f"{option} if {when}" if rule.when else (f"{when} " if len(rules) > 1 else "") + option
        for rule, (when, option) in zip(rules, texts, strict=True)
    )
