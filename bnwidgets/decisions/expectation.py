"""The expected value of a table of utilities, given what is known at a stage."""

import math
from collections.abc import Mapping
from typing import Any, NamedTuple

import numpy as np

from bnwidgets.decisions.stages import Term
from bnwidgets.inference.elimination import variable_elimination
from bnwidgets.inference.pruning import Query
from bnwidgets.inference.queries import evaluate
from bnwidgets.model.arrays import Bools, Floats
from bnwidgets.model.dag import Scope
from bnwidgets.model.evidence import Findings
from bnwidgets.model.model import Model

_REST_CELLS = 2**12
_TINY = 1e-140
"""The product of two numbers above this cannot underflow."""


class Conditional(NamedTuple):
    """P(hidden | kept) for a term, with those of `kept` that can occur."""

    table: Floats
    possible: Bools


class Rest(NamedTuple):
    """The product of all of a term's tables but one, summed as far as it can be without that."""

    node: int
    table: Floats
    picked: tuple[int | slice, ...]
    """Reduces the node's table to the states that are fixed."""
    labels: tuple[list[int], list[int], list[int]]
    """For `einsum`: the axes of `table`, of the node's table, and of their product."""

    def times(self, cpt: Floats) -> Floats:
        rest, own, out = self.labels
        operands: Any = self.table, rest, cpt[self.picked], own, out
        return np.asarray(np.einsum(*operands))


def all_but(
    node: int, chance: Model, term: Term, findings: Findings, fixed: Mapping[int, int]
) -> Rest | None:
    """None where the product is large, or its numbers are too small to multiply safely."""
    dag, others = chance.dag, set(term.cpts - {node})
    family, out = (*dag.parents[node], node), term.kept + term.hidden
    own = [each for each in family if each not in fixed]
    axes = list(dict.fromkeys([*out, *own]))
    has_likelihoods = node in findings and node not in fixed
    if not others or has_likelihoods or math.prod([dag.sizes[n] for n in axes]) > _REST_CELLS:
        return None
    among = others.union(*[dag.parents[other] for other in others])
    keep = tuple([each for each in axes if each in among])
    table = variable_elimination(Query(chance, findings, fixed, others, keep))
    if table is None or _is_tiny(table):
        return None
    left, right, product = ([axes.index(n) for n in each] for each in (keep, own, out))
    picked = tuple([fixed.get(each, slice(None)) for each in family])
    return Rest(node, table, picked, (left, right, product))


def _is_tiny(table: Floats) -> bool:
    return bool(table.min(where=table > 0, initial=1) < _TINY)


def conditional(
    chance: Model,
    term: Term,
    findings: Findings,
    fixed: Mapping[int, int],
    rest: Rest | None = None,
) -> Conditional:
    if not term.hidden:
        return Conditional(np.ones(()), np.ones((), bool))
    if rest and not _is_tiny(cpt := chance.tables[rest.node]):
        table = rest.times(cpt)
    else:
        table, _ = evaluate(Query(chance, findings, fixed, set(term.cpts), term.kept + term.hidden))
    totals = table.sum(axis=tuple(range(len(term.kept), table.ndim)), keepdims=True)
    possible = totals > 0
    rows = table / np.where(possible, totals, 1)
    return Conditional(rows, possible.reshape(table.shape[: len(term.kept)]))


def expectation(
    term: Term, chances: Floats, utilities: Floats, fixed: Mapping[int, int], axes: Scope
) -> Floats:
    """The term along these axes. Any chance of a forbidden outcome, at -inf, is forbidden too."""
    scope = [node for node in term.scope if node not in fixed]
    if len(scope) < len(term.scope):
        utilities = utilities[tuple([fixed.get(node, slice(None)) for node in term.scope])]
    label = {node: at for at, node in enumerate((*axes, *term.hidden))}.__getitem__
    given = sorted(term.given, key=label)
    left, right, out = (list(map(label, each)) for each in (term.kept + term.hidden, scope, given))

    def mean(table: Floats | Bools) -> Floats:
        operands: Any = chances, left, table, right, out
        return np.asarray(np.einsum(*operands))

    if utilities.min() > -np.inf:
        expected = mean(utilities)
    else:
        forbidden = utilities == -np.inf
        expected = np.where(mean(forbidden) > 0, -np.inf, mean(np.where(forbidden, 0, utilities)))
    return spread(expected, tuple(given), axes)


def spread(table: np.ndarray, scope: Scope, axes: Scope) -> np.ndarray:
    """A table with an axis for each of `axes`, of length 1 where it does not vary."""
    places = [axes.index(node) for node in scope]
    shape = [1] * len(axes)
    for place, size in zip(places, np.shape(table), strict=True):
        shape[place] = size
    return np.transpose(table, sorted(range(len(places)), key=places.__getitem__)).reshape(shape)
