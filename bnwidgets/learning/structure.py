"""Arcs from data: the graph with the best score that hill climbing finds."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from itertools import count

import numpy as np

from bnwidgets.data import Cases, Table, encode
from bnwidgets.data.weights import Weights
from bnwidgets.learning.candidates import candidates
from bnwidgets.learning.chunks import Data, summarised, weights_for
from bnwidgets.learning.climbing import Parents, hill_climb
from bnwidgets.learning.constraints import Constraints
from bnwidgets.learning.estimate import estimate
from bnwidgets.learning.imputation import Imputation, unpacked
from bnwidgets.learning.ordering import order_search
from bnwidgets.learning.progress import progress_bar
from bnwidgets.learning.scoring import Scores, Space
from bnwidgets.learning.states import check_ends, with_edges
from bnwidgets.model.arrays import Codes, Floats
from bnwidgets.model.errors import CycleError, DataError, TooLargeError
from bnwidgets.model.limits import bytes_text, limits
from bnwidgets.model.model import Model
from bnwidgets.model.node import Node

_MOST_ROUNDS = 6
_SETTLED = 0.01
"""The share of the links that may still come or go. Among very many, some always do."""
_SWEEPS = 8


def with_learned_arcs(
    nodes: Sequence[Node],
    codes: Codes,
    constraints: Constraints,
    progress: bool | Callable[[int], object] = True,
    weights: Floats | None = None,
) -> list[Node]:
    """The nodes with parents learned from `codes`, and uniform tables. Any old arcs are ignored.

    Every graph is scored on every row. Blanks are filled with seeded draws from the network
    learned so far, and the search goes on from there until the arcs settle (stochastic EM).

    `progress` shows a bar, or is called after each step with the number of steps so far.
    """
    if not nodes:
        raise DataError("The data has no column with values to learn arcs from.")
    _check_size(*codes.shape)
    if weights is not None:
        if not weights.sum() > 1:
            raise DataError(
                f"The weights add up to {weights.sum():g}, but learning arcs takes them as numbers "
                "of cases. Scale them to the size of the sample."
            )
        codes, weights = unpacked(codes, weights)
    model, steps = check_arcs(nodes, constraints), count(1)
    # The search takes the nodes in an order that their values set, not the order of the columns.
    order = np.argsort([_entropy(own, weights) for own in codes], kind="stable")
    ordered = Model(model.members[at] for at in order)
    with progress_bar(progress is True, desc="Learning arcs", unit=" steps", miniters=1) as bar:
        tick = (lambda: progress(next(steps))) if callable(progress) else bar.update
        parents = _searched(ordered, codes[order], weights, constraints, tick)
    return _with_parents(model, [order[list(parents[at])].tolist() for at in order.argsort()])


def _searched(
    model: Model,
    codes: Codes,
    weights: Floats | None,
    constraints: Constraints,
    tick: Callable[[], object],
) -> Parents:
    dag, most = model.dag, constraints.max_parents
    required, allowed = [frozenset(own) for own in dag.parents], constraints.matrices(dag)[1]
    np.fill_diagonal(allowed, False)

    def climbed(codes: Codes, weights: Floats | None, parents: Parents) -> Parents:
        chosen = candidates(codes, dag.sizes, weights, allowed, tick)
        for child, own in enumerate(parents):
            chosen[child, list(own)] = True
        space = Space(required, chosen, len(dag) if most is None else most)
        scores = Scores(codes, dag.sizes, weights, space)
        for search in (hill_climb, order_search, hill_climb):
            parents = search(scores, parents, tick)
        return parents

    if codes.min() >= 0:
        return climbed(codes, weights, required)
    imputed = Imputation(codes, weights)
    parents: Parents = required
    for number in range(_MOST_ROUNDS):
        graph = replace(dag, parents=tuple(tuple(sorted(p)) for p in parents), parents_first=False)
        for _ in range(_SWEEPS * any(parents)):
            imputed.sweep(graph, [estimate(m, 0.5) for m in imputed.counts(graph)], tick)
        start, parents = parents, climbed(imputed.codes, imputed.weights, parents)
        if number and len(_links(parents) ^ _links(start)) <= _SETTLED * len(_links(start)):
            break
    return parents


def _with_parents(model: Model, parents: Sequence[Iterable[int]]) -> list[Node]:
    return [
        node.replace(parents=[model.nodes[at] for at in sorted(own)], cpt=None)
        for node, own in zip(model.members, parents, strict=True)
    ]


def _entropy(codes: Codes, weights: Floats | None) -> float:
    counts = np.bincount(codes + np.intp(1), weights)
    shares = counts[counts > 0] / counts.sum()
    return round(float(-shares @ np.log(shares)), 9)


def check_arcs(nodes: Sequence[Node], constraints: Constraints) -> Model:
    """The nodes with the required arcs alone, if the constraints can hold among them."""
    check_ends(nodes, [*constraints.forbidden, *constraints.tiers])
    try:
        return Model(with_edges(nodes, constraints.required))
    except CycleError as error:
        raise CycleError(f"The required arcs cannot all hold: {error}") from None


def all_codes(model: Model, data: Data, weights: Weights) -> tuple[Codes, Floats | None]:
    """The rows of every chunk together, at about a byte a cell: the search reads them often."""
    weights_at = weights_for(data, weights)

    def of_chunk(table: Table, first_row: int) -> list[Cases]:
        own = weights_at(table, first_row)
        if not len(table.frame):
            return []
        return [encode(table, model.members, weights=own, first_row=first_row)]

    def joined(first: list[Cases], second: list[Cases]) -> list[Cases]:
        _check_size(len(model), sum(len(cases.index) for cases in first + second))
        return first + second

    parts = summarised(data, of_chunk, joined)
    codes = np.hstack([cases.codes for cases in parts])
    if all(cases.weights is None for cases in parts):
        return codes, None
    return codes, np.hstack(
        [np.ones(len(c.index)) if c.weights is None else c.weights for c in parts]
    )


def _check_size(n_nodes: int, n_rows: int) -> None:
    if (size := n_rows * (4 * n_nodes + 32) + 16 * n_nodes**2) > limits.memory:
        raise TooLargeError(
            f"Learning arcs holds every row at once, and {n_rows:,} rows of {n_nodes:,} columns "
            f"need {bytes_text(size)}; the limit is {bytes_text(limits.memory)}. Learn the arcs "
            "from a sample and fit the tables to all rows, or raise bn.limits.memory."
        )


def _links(parents: Parents) -> set[frozenset[int]]:
    return {frozenset((parent, child)) for child, own in enumerate(parents) for parent in own}
