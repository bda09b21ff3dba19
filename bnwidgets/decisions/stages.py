"""What each decision turns on, from the graph alone.

Nothing is forgotten, but only what can matter is remembered. The last decision needs the utilities
that it can influence, and those of its observations that are d-connected to them. Its best value is
then one more utility, of those observations alone, and the decision before it becomes the last.
"""

import math
from collections.abc import Collection, Mapping, Sequence
from typing import NamedTuple

from bnwidgets.model.dag import Dag, Scope
from bnwidgets.model.errors import PrematureEvidenceError, TooLargeError
from bnwidgets.model.limits import count_text, limits
from bnwidgets.model.names import listing

START = -1
"""The time before the first decision, at which the findings are known."""


class Term(NamedTuple):
    """The expectation of one utility, or of a later decision's best value, at some stage."""

    source: int
    scope: Scope
    """The axes of the source's table."""
    hidden: Scope
    """Those of them that are not known yet."""
    given: Scope
    """What is known, and bears on the expectation."""
    cpts: frozenset[int]
    """The tables that relate `hidden` to `given`."""
    kept: Scope
    """Those of `given` that occur in these tables."""


class Stage(NamedTuple):
    decision: int | None
    """None for the expectation before any decision."""
    requisite: Scope
    terms: tuple[Term, ...]

    @property
    def axes(self) -> Scope:
        return self.requisite if self.decision is None else (*self.requisite, self.decision)


def stages_of(
    dag: Dag,
    sees: Mapping[int, Scope],
    payoffs: Mapping[int, Scope],
    findings: Collection[int] | None,
    observed: Collection[int],
) -> list[Stage]:
    """The open decisions from last to first, and then the start.

    In `dag`, decisions have no parents. `sees` has those, with the decisions in their order.
    `observed` are the findings that leave one state; a decision among them has been made.
    With None for `findings`, the stages allow for a likelihood on any node.
    """
    order = list(sees)
    times = {d: time for time, d in enumerate(order) if d not in observed}
    influence = _last_influence(dag, times)
    found = [
        n for n in (range(len(dag)) if findings is None else sorted(findings)) if n not in sees
    ]
    if findings is not None:
        _require_no_consequence(dag, order, influence, found)
    known = {n: time for time, d in reversed(list(enumerate(order))) for n in (*sees[d], d)}
    known |= dict.fromkeys(observed, START)
    shown = _first_sign(dag, known | dict.fromkeys(found, START))
    fixed = {*observed, *(node for node, size in enumerate(dag.sizes) if size == 1)}
    waiting: dict[int, list[tuple[int, Scope]]] = {}

    def queue(source: int, scope: Scope) -> None:
        time = max([influence[node] for node in scope], default=START)
        waiting.setdefault(time, []).append((source, scope))

    for source, scope in payoffs.items():
        queue(source, scope)
    stages = []
    for decision, time in [*reversed(times.items()), (None, START)]:
        terms = [_term(dag, *each, time, known, shown, fixed) for each in waiting.pop(time, ())]
        needed = {node for term in terms for node in term.given if node != decision}
        stage = Stage(decision, tuple(sorted(needed, key=lambda n: (known[n], n))), tuple(terms))
        _require_room(dag, stage)
        stages.append(stage)
        if decision is not None and terms:
            queue(decision, stage.requisite)
    return stages


def _last_influence(dag: Dag, times: Mapping[int, int]) -> list[int]:
    """For each node, the time of the last open decision of which it is a consequence."""
    last = [START] * len(dag)
    for node in dag.order:
        last[node] = max([times.get(node, START), *[last[p] for p in dag.parents[node]]])
    return last


def _first_sign(dag: Dag, known: Mapping[int, int]) -> list[float]:
    """For each node, the time at which it or a descendant is first seen."""
    first = [math.inf] * len(dag)
    for node in reversed(dag.order):
        first[node] = min([known.get(node, math.inf), *[first[c] for c in dag.children[node]]])
    return first


def _term(
    dag: Dag,
    source: int,
    scope: Scope,
    time: int,
    known: Mapping[int, int],
    shown: Sequence[float],
    fixed: Collection[int],
) -> Term:
    """Bayes-ball, which stops at what is known, and so never walks the whole of a long chain."""

    def unknown(nodes: Sequence[int]) -> list[int]:
        return [n for n in nodes if known.get(n, math.inf) > time and n not in fixed]

    hidden = unknown(scope)
    queue, met, cpts, kept = list(hidden), set(hidden), set[int](), set[int]()
    for variable in queue:
        for node in (variable, *[c for c in dag.children[variable] if shown[c] <= time]):
            if node not in cpts:
                cpts.add(node)
                kept.update(family := (*dag.parents[node], node))
                queue += (new := [each for each in unknown(family) if each not in met])
                met.update(new)
    kept = kept.difference(met, fixed)
    given = kept.union(scope).difference(met, fixed)
    return Term(source, scope, tuple(hidden), tuple(given), frozenset(cpts), tuple(kept))


def _require_no_consequence(
    dag: Dag, order: Sequence[int], influence: Sequence[int], findings: Sequence[int]
) -> None:
    for node in findings:
        if influence[node] != START:
            cause = order[influence[node]]
            name, decision = dag.titles[node], dag.titles[cause]
            raise PrematureEvidenceError(
                f"{name!r} is a consequence of the decision {decision!r}, which is still open, so "
                f"it cannot have been seen yet. Choose an option of {decision!r}, or clear the "
                f"finding on {name!r}.",
                (dag.names[node],),
                dag.names[cause],
                dag.states[cause],
            )


def _require_room(dag: Dag, stage: Stage) -> None:
    scopes = [stage.axes, *(term.kept + term.hidden for term in stage.terms)]
    cells = max(math.prod([dag.sizes[node] for node in scope]) for scope in scopes)
    if cells > limits.table_cells:
        what = "The expected utility"
        if stage.decision is not None:
            seen = listing((repr(dag.names[node]) for node in stage.requisite), 3)
            what = f"The policy of {dag.names[stage.decision]!r}" + (
                f", given {seen}," if seen else ""
            )
        raise TooLargeError(
            f"{what} needs a table of {count_text(cells)} cells; the limit is "
            f"{limits.table_cells:,}. Let the decisions see less, or raise bn.limits.table_cells."
        )
