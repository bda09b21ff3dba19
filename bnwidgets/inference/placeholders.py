"""How much of an answer rests on placeholder rows.

A case uses one row of each table. An answer's share is the probability, given the findings, that
the case uses a placeholder row in some table that can bear on that answer.
"""

import math
from collections.abc import Collection, Iterable, Mapping, Sequence
from contextlib import suppress
from functools import cache
from typing import NamedTuple

import numpy as np

from bnwidgets.inference.backwards import every_family, families
from bnwidgets.inference.pruning import circuit_for, pins_of
from bnwidgets.inference.queries import joint, log_result
from bnwidgets.model.arrays import Floats
from bnwidgets.model.dag import Dag
from bnwidgets.model.errors import TooLargeError
from bnwidgets.model.evidence import Findings
from bnwidgets.model.model import Model
from bnwidgets.model.placeholders import emptied, notable, placeholders, unfilled_rows

_MOST_RUNS = 16
"""Past this many close calls among the marginals, the sum of their rows' weights decides."""


class Reliance(NamedTuple):
    share: float
    """Exact if notable, else a bound. NaN where working it out is past the memory limit."""
    weights: Mapping[int, Floats]
    """By node, for each row, the probability that it is in use and a placeholder."""

    @property
    def notable(self) -> bool:
        return math.isnan(self.share) or notable(self.share)


NONE = Reliance(0.0, {})


def reliance(
    model: Model, targets: Collection[int], findings: Findings, known: Collection[int] = ()
) -> Reliance:
    """That of P(targets | findings, each state of the `known` nodes). The findings can occur.

    >>> net = bn.examples.burglary().with_cpt("Alarm", None)
    >>> reliance(net, [3], {}).share, reliance(net, [0], {}).share
    (1.0, 0.0)
    """
    if not (marked := placeholders(model)):
        return NONE
    tables = _bearing(model.dag, targets, findings, {*pins_of(findings), *known})
    return _on(model, tables & marked.keys(), findings)


def event_reliance(model: Model, event: Findings, findings: Findings) -> Reliance:
    """That of P(event | findings): the greater of its numerator's and its denominator's."""
    if not (marked := placeholders(model)):
        return NONE
    tables = _bearing(model.dag, event, findings, pins_of(findings)) & marked.keys()
    both = {**findings, **{n: w / w.max() * findings.get(n, 1) for n, w in event.items()}}
    above, below = _on(model, tables, both), tables & model.dag.ancestors(findings)
    return max(above, _on(model, below, findings), key=lambda found: found.share)


def resting_marginals(model: Model, findings: Findings) -> tuple[list[int], Mapping[int, Floats]]:
    """The nodes whose marginals rest notably on placeholders, and the weights of those rows.

    It takes one run and the close calls, or none if each table is filled in wholly or not at all.
    """
    if not (marked := placeholders(model)):
        return [], {}
    partial = [node for node, rows in marked.items() if not rows.all()]
    try:
        found, runs = every_family(model, partial, findings), _MOST_RUNS
    except TooLargeError:
        found, runs = {}, 0
    weights = _weights(model, marked, found)
    used = [node for node, rows in weights.items() if rows.any()]
    totals = [float(weights[node].sum()) for node in used]
    heavy = sum(1 << bit for bit, total in enumerate(totals) if notable(total))

    measured: dict[int, bool] = {}

    @cache
    def rests(mask: int) -> bool:
        """The share lies between the greatest of the tables' weights and their sum."""
        if mask & heavy or any(found and not some & ~mask for some, found in measured.items()):
            return True
        bits = _bits(mask)
        if not notable(sum(totals[bit] for bit in bits)):
            return False
        if any(not found and not mask & ~some for some, found in measured.items()):
            return False
        if len(measured) < runs:
            with suppress(TooLargeError):
                log = _log_filled(model, [used[bit] for bit in bits], findings)
                measured[mask] = notable(-math.expm1(log))
        return measured.get(mask, True)

    masks = _bearing_on_each(model.dag, findings, {node: 1 << bit for bit, node in enumerate(used)})
    resting, behind = sorted(node for node in model.dag.order if rests(masks[node])), 0
    for node in resting:
        behind |= masks[node]
    return resting, {used[bit]: weights[used[bit]] for bit in _bits(behind)}


def filled_joint(model: Model, scope: Sequence[int], known: Collection[int]) -> Floats | None:
    """The part of the joint of `scope` that uses no placeholder row; None if that is all of it.

    Only the tables count that bear on the rest of the scope given the `known` nodes.
    """
    bearing = _bearing(model.dag, scope, {}, known)
    if not (tables := [node for node in bearing if unfilled_rows(model, node).any()]):
        return None
    if not (left := math.exp(_log_filled(model, tables, {}))):
        return np.zeros([model.dag.sizes[node] for node in scope])
    return left * joint(emptied(model, tables), scope, {})


def _on(model: Model, tables: Collection[int], findings: Findings) -> Reliance:
    """The reliance on the placeholder rows of these tables."""
    partial = [node for node in tables if not unfilled_rows(model, node).all()]
    try:
        weights = _weights(model, tables, families(model, partial, findings))
        totals = [total for rows in weights.values() if (total := float(rows.sum())) > 0]
        if len(partial) < len(tables):
            return Reliance(1.0, weights)
        if len(totals) < 2 or not notable(sum(totals)):
            return Reliance(math.fsum(totals), weights)
        return Reliance(-math.expm1(_log_filled(model, tables, findings)), weights)
    except TooLargeError:
        return Reliance(
            1.0 if len(partial) < len(tables) else math.nan, _weights(model, tables, {})
        )


def _weights(model: Model, tables: Iterable[int], found: Mapping[int, Floats]) -> dict[int, Floats]:
    """A table whose family's posterior was not `found` counts in full."""
    weights = {}
    for node in sorted(tables):
        rows = unfilled_rows(model, node)
        weights[node] = rows * found[node].sum(axis=-1) if node in found else rows / rows.sum()
    return weights


def _log_filled(model: Model, tables: Collection[int], findings: Findings) -> float:
    """The log of the probability, given the findings, that no placeholder of theirs is in use."""
    if any(unfilled_rows(model, node).all() for node in tables):
        return -math.inf
    circuit, pins = circuit_for(model, list(tables), findings)
    without, whole = (
        circuit.run(numbers, findings, pins, log_result, back=False)
        for numbers in (emptied(model, tables), model)
    )
    return without - whole


def _bearing(
    dag: Dag, targets: Collection[int], findings: Findings, known: Collection[int]
) -> set[int]:
    """The nodes whose tables can bear on the targets, while the `known` nodes' states are known."""
    holders = _holders(dag, dag.ancestors([*targets, *findings, *known]), known)
    return _joined(dag, holders, targets)


def _bearing_on_each(dag: Dag, findings: Findings, bits: Mapping[int, int]) -> list[int]:
    """`_bearing` for every node in one pass, as the sum of those tables' `bits`."""
    ancestors, masks = dag.ancestors(findings), [0] * len(dag)
    holders = _holders(dag, ancestors, pins_of(findings))
    while holders:
        tables = _joined(dag, holders, [next(iter(holders))])
        mask = sum(bits.get(table, 0) for table in tables)
        for table in tables:
            for variable in (*dag.parents[table], table):
                if holders.pop(variable, None):
                    masks[variable] = mask
    for node in dag.order:
        if node not in ancestors and dag.sizes[node] > 1:
            masks[node] = bits.get(node, 0)
            for parent in dag.parents[node]:
                masks[node] |= masks[parent]
    return masks


def _holders(dag: Dag, tables: Iterable[int], known: Collection[int]) -> dict[int, list[int]]:
    """For each variable whose state is open, those of the tables that have an axis for it."""
    holders: dict[int, list[int]] = {}
    for table in (table for table in tables if dag.sizes[table] > 1):
        for variable in (*dag.parents[table], table):
            if variable not in known and dag.sizes[variable] > 1:
                holders.setdefault(variable, []).append(table)
    return holders


def _joined(dag: Dag, holders: Mapping[int, list[int]], start: Iterable[int]) -> set[int]:
    """The tables that open variables link to `start`."""
    queue, tables = list(start), set()
    seen = set(queue)
    for variable in queue:
        for table in holders.get(variable, ()):
            if table not in tables:
                tables.add(table)
                queue += (fresh := {*dag.parents[table], table} - seen)
                seen |= fresh
    return tables


def _bits(mask: int) -> list[int]:
    return [bit for bit, digit in enumerate(reversed(f"{mask:b}")) if digit == "1"]
