"""Fitting tables to a tally: by counting, and by expectation-maximisation (EM) for blanks."""

import math
import zlib
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import reduce
from numbers import Real
from typing import Generic

import numpy as np

from bnwidgets.learning.counting import node_counts
from bnwidgets.learning.estimate import (
    checked_pseudocount,
    estimate,
    filled_rows,
    fitted_node,
    imagined,
)
from bnwidgets.learning.expectation import Expectation, log_likelihood
from bnwidgets.learning.prior import Prior
from bnwidgets.learning.progress import progress_bar
from bnwidgets.learning.squarem import Step, Tables, squarem
from bnwidgets.learning.tally import Tally
from bnwidgets.model.arrays import Bools, Codes, Floats
from bnwidgets.model.dag import Dag
from bnwidgets.model.errors import DataError, NetworkError
from bnwidgets.model.fields import FitReport
from bnwidgets.model.limits import whole_number
from bnwidgets.model.model import M, Model
from bnwidgets.model.node import Node
from bnwidgets.model.transformations import tabulated

Expect = Callable[[Tables], tuple[Tables, float]]
"""The E step: from tables to their expected counts and their log-likelihood."""

MAX_ITERATIONS = 500
TOLERANCE = 1e-8
PATIENCE, LITTLE_PATIENCE = 60, 1
"""The second is for previews, and for learned arcs, which rest on drawn blanks already."""
APPROXIMATE = (
    "The tables are approximate: exact EM would take too long on these blanks, so they were filled "
    "in by loopy belief propagation."
)
_FLOOR = 1e-14
"""The least value of a cell during EM. Smaller ones would push the engine into slow logarithms."""
_NEGLIGIBLE = 1e-6
"""A parent row expected less often than this, in all the data, counts as unobserved."""
_ROUGH_TOLERANCE = 1e-4
"""For each case. Smaller gains are lost in the error of an approximate E step."""
_HALF_A_CASE = 0.5
"""Shares of incomplete rows must add up to this to replace a row that somebody filled in."""


@dataclass(frozen=True)
class Fit(Generic[M]):
    model: M
    report: FitReport
    unreached: list[Bools]
    """For each node, the rows that no data reach: kept as they were, or else placeholders."""
    counts: Tables
    """The cases behind each table, without imagined ones. After one step, that step's shares."""


@dataclass(frozen=True)
class Settings:
    pseudocount: float = 0
    max_iterations: int = MAX_ITERATIONS
    tolerance: float = TOLERANCE
    """EM stops once an iteration gains less log-likelihood than this for each row."""
    progress: bool | Callable[[int], object] = True
    """Whether to show a bar, or what to call with the number of each iteration."""
    patience: float = PATIENCE
    """Where an exact E step would take this many seconds more, an approximate one is taken."""

    def __post_init__(self) -> None:
        object.__setattr__(self, "pseudocount", checked_pseudocount(self.pseudocount))
        whole_number("max_iterations", self.max_iterations, least=1)
        least: object = self.tolerance
        if not isinstance(least, Real) or not float(least) >= 0:
            raise NetworkError(f"The tolerance must be a number, 0 or more, not {least!r}.")

    @property
    def is_one_step(self) -> bool:
        """Whether EM is to take one plain step from the tables as they stand."""
        return self.max_iterations == 1


@dataclass(frozen=True, eq=False)
class Incomplete:
    """What EM needs to know about data with blanks, table by table."""

    expect: Expect
    observed: Tables
    """The counts of the families that were seen whole."""
    never_shown: list[Bools]
    start: Tables
    barren: Floats
    """How many of the cases that `expect` counts say nothing of the table."""
    n_cases: float
    approximate: bool = False


def fit_tally(model: M, tally: Tally, settings: Settings, prior: Prior | None = None) -> Fit[M]:
    """The tables that make the rows most probable. Filled rows that no data reach stay.

    With a `prior`, the rows add to what the tables know. A gate becomes a table unless it is fixed.
    """
    if tally.n_rows and not tally.n_cases:
        raise DataError("Every weight is zero, so there is nothing to learn from.")
    plain, prior = tabulated(model), prior or Prior.none(model)
    hard = _needs_inference(model.dag, tally.incomplete)
    hard |= settings.is_one_step  # A textbook fills in every blank.
    counts = _with_observed(model.dag, tally, ~hard)
    data = _incomplete(plain, tally, counts, hard, prior, settings) if hard.any() else counts
    nodes, counts, trace, converged = fit_tables(plain.members, data, settings, prior)
    report = FitReport(
        tally.n_rows,
        tally.n_incomplete,
        len(trace) - 1,
        converged,
        trace,
        settings.pseudocount,
        isinstance(data, Incomplete) and data.approximate,
    )
    unreached = [np.asarray(~m.any(axis=-1) | (at in prior.fixed)) for at, m in enumerate(counts)]
    return Fit(model.replacing(nodes), report, unreached, counts)


def fit_tables(
    members: Sequence[Node], data: Tables | Incomplete, settings: Settings, prior: Prior
) -> tuple[list[Node], Tables, tuple[float, ...], bool]:
    """From counts, or by EM: the nodes that are not fixed, the counts, the scores, convergence."""
    pseudocount = settings.pseudocount
    before = [imagined(*pair, pseudocount) for pair in zip(members, prior.cases, strict=True)]
    if isinstance(data, Incomplete):
        run = _one_step if settings.is_one_step else _em
        counts, seen, trace, converged = run(members, data, settings, prior, before)
    else:
        counts = data
        seen, totals = [m.sum(axis=-1) for m in counts], list(map(np.add, counts, before))
        tables = [estimate(m, 0) for m in totals]
        for at in prior.fixed:
            totals[at], tables[at] = counts[at], members[at].cpt
        trace, converged = [log_likelihood(totals, tables)], True
    nodes = [
        fitted_node(node, counts[at], pseudocount, prior.cases[at], seen[at])
        for at, node in enumerate(members)
        if at not in prior.fixed
    ]
    return nodes, counts, tuple(trace), converged


def expected_counts(fit: Fit[M], tally: Tally, patience: float = PATIENCE) -> tuple[Tables, bool]:
    """Every node's counts, with each incomplete row shared among the cells that it may be in.

    Also whether they are approximate, as they can be after an exact fit: that skips barren blanks.
    """
    if not len(tally.repeats):
        return tally.complete, False
    patience = 0 if fit.report.approximate else patience
    expect = Expectation(fit.model, tally.complete, tally.incomplete, tally.repeats, patience)
    return expect(fit.model.tables)[0], expect.approximate


def first_counts(model: Model, tally: Tally) -> Tables:
    """The expected counts of one plain step of EM from the tables as they stand."""
    return fit_tally(model, tally, Settings(max_iterations=1)).counts


def _needs_inference(dag: Dag, codes: Codes) -> Bools:
    """The rows with a blank above an observed node. Other blanks sum out of the likelihood."""
    hard = np.zeros(codes.shape[1], bool)
    for child, parents in enumerate(dag.parents):
        for parent in parents:
            hard |= (codes[parent] < 0) & (codes[child] >= 0)
    return hard


def _with_observed(dag: Dag, tally: Tally, rows: Bools) -> Tables:
    """The complete counts, plus the families that these incomplete rows show in full."""
    if not rows.any():
        return tally.complete
    codes, repeats = tally.incomplete.compress(rows, axis=1), tally.repeats[rows]
    return [m + node_counts(dag, node, codes, repeats) for node, m in enumerate(tally.complete)]


def _incomplete(
    model: Model, tally: Tally, known: Tables, hard: Bools, prior: Prior, settings: Settings
) -> Incomplete:
    codes, repeats = tally.incomplete.compress(hard, axis=1), tally.repeats[hard]
    observed = _with_observed(model.dag, tally, np.ones_like(hard))
    shown = [m.reshape(-1, m.shape[-1]).sum(axis=0) > 0 for m in tally.complete]
    for states, column in zip(shown, tally.incomplete, strict=True):
        states[column[column >= 0]] = True
    patience = math.inf if settings.is_one_step else settings.patience
    expect = Expectation(model, known, codes, repeats, patience)
    return Incomplete(
        expect,
        observed,
        never_shown(model.dag.parents, shown),
        _start(model, tally, observed, prior),
        _barren(model.dag, codes) @ repeats,
        tally.n_cases,
        expect.approximate,
    )


def _one_step(
    members: Sequence[Node], data: Incomplete, settings: Settings, prior: Prior, before: Tables
) -> tuple[Tables, Tables, list[float], bool]:
    """`_em` as a textbook begins it, with no other starting point and no extrapolation."""
    tables = [np.maximum(node.cpt, _FLOOR) for node in members]
    expected, score = data.expect(tables)
    counts = list(map(_off_the_floor, expected, data.observed))
    better = [
        np.where(m.any(axis=-1, keepdims=True) & (at not in prior.fixed), estimate(m, more), old)
        for at, (m, more, old) in enumerate(zip(counts, before, tables, strict=True))
    ]
    trace = [score + log_likelihood(before, tables)]
    better = [np.maximum(table, _FLOOR) for table in better]
    trace.append(data.expect(better)[1] + log_likelihood(before, better))
    converged = trace[1] - trace[0] <= settings.tolerance * data.n_cases
    return counts, [m.sum(axis=-1) for m in counts], trace, converged


def _em(
    members: Sequence[Node], data: Incomplete, settings: Settings, prior: Prior, before: Tables
) -> tuple[Tables, Tables, list[float], bool]:
    """Expected counts, the cases that informed each row, the scores, and whether it converged."""
    observed = data.observed
    # Rows that somebody filled in, but that are worth no cases, would give way to any trace of one.
    frail = [filled_rows(n) & (cases == 0) for n, cases in zip(members, prior.cases, strict=True)]
    kept = [rows & frail[at] | (at in prior.fixed) for at, rows in enumerate(data.never_shown)]
    last, trace, converged = _run(data, members, kept, data.start, before, settings)
    faint = [
        weak & ~rows & ~seen.any(axis=-1) & (_informed(m, seen).sum(-1) < _HALF_A_CASE)
        for weak, rows, m, seen in zip(frail, kept, last.counts, observed, strict=True)
    ]
    kept = [a | b for a, b in zip(kept, faint, strict=True)]
    if any(
        (m.sum(-1) * rows > _NEGLIGIBLE).any() for m, rows in zip(last.counts, faint, strict=True)
    ):
        # The other tables must fit the rows that stay, not the ones that EM made up.
        last, trace, converged = _run(data, members, kept, last.tables, before, settings)
    counts = [
        _informed(m, seen) * ~rows[..., None]
        for m, seen, rows in zip(last.counts, observed, kept, strict=True)
    ]
    return counts, _informing(data, last.counts, counts), trace, converged


def _informing(data: Incomplete, expected: Tables, counts: Tables) -> Tables:
    """For each row that keeps some `counts`, the expected cases that say anything of it."""
    informed = []
    for at, idle in enumerate(data.barren):
        shared_out = (expected[at] - data.observed[at]).sum(axis=-1).clip(0)
        telling = shared_out * max(0, 1 - idle / max(shared_out.sum(), _FLOOR))
        informed.append((data.observed[at].sum(axis=-1) + telling) * counts[at].any(axis=-1))
    return informed


def _barren(dag: Dag, codes: Codes) -> Bools:
    """Where a node and all below it are blank. EM counts such a row, which says nothing of it."""
    barren: Bools = codes < 0
    for node in reversed(dag.order):
        barren[list(dag.parents[node])] &= barren[node]
    return barren


def never_shown(parents: Sequence[Sequence[int]], shown: Sequence[Bools]) -> list[Bools]:
    """The rows for a state that is not among those `shown` in a parent's column, if any are."""
    absent = [~states & states.any() for states in shown]
    return [
        reduce(np.logical_or.outer, [absent[parent] for parent in own], np.array(False))
        for own in parents
    ]


def _run(
    data: Incomplete,
    members: Sequence[Node],
    kept: list[Bools],
    start: Tables,
    before: Tables,
    settings: Settings,
) -> tuple[Step, list[float], bool]:
    """EM from `start` until it converges, with the `kept` rows held at the members' numbers."""
    held = [(at, rows[..., None]) for at, rows in enumerate(kept) if rows.any()]
    before = [m * ~rows[..., None] for m, rows in zip(before, kept, strict=True)]

    def holding(tables: Tables) -> Tables:
        for at, rows in held:
            tables[at] = np.where(rows, np.maximum(members[at].cpt, _FLOOR), tables[at])
        return tables

    def step(tables: Tables) -> Step:
        tables = holding([np.maximum(table, _FLOOR) for table in tables])
        counts, score = data.expect(tables)
        better = holding(list(map(estimate, counts, before)))
        return Step(tables, score + log_likelihood(before, tables), counts, better)

    steps = squarem(step, start)
    last = next(steps)
    trace, converged = [last.score], False
    enough = max(settings.tolerance, _ROUGH_TOLERANCE * data.approximate) * data.n_cases
    with progress_bar(settings.progress is True, desc="EM") as bar:
        while not converged and len(trace) <= settings.max_iterations:
            last = next(steps)
            converged = last.score - trace[-1] <= enough
            trace.append(last.score)
            bar.set_postfix_str(f"log-likelihood {last.score:,.3f}", refresh=False)
            bar.update()
            if callable(settings.progress):
                settings.progress(len(trace) - 1)
    return last, trace, converged


def _start(model: Model, tally: Tally, observed: Tables, prior: Prior) -> Tables:
    """What the prior and the observed families suggest, with no zeros.

    A family that is never seen whole starts from the network's own table, so hidden states keep
    their meaning. That is shaken, since EM cannot leave a point at which the states are alike.
    """
    parts = zip(observed, model.members, prior.cases, strict=True)
    tables = [estimate(m + imagined(node, cases, 0), 1) for m, node, cases in parts]
    for at in model.dag.ancestors(np.flatnonzero(tally.incomplete.max(axis=1) >= 0).tolist()):
        if not observed[at].any():
            tables[at] = estimate(shaken(model.members[at], 0.5), 0.01)
    return tables


def shaken(node: Node, share: float) -> Floats:
    """A node's table with each cell moved by up to this share, in the same way every time."""
    random = np.random.default_rng(zlib.crc32(node.name.encode()))
    return node.cpt * random.uniform(1 - share, 1 + share, node.cpt.shape)


def _informed(counts: Floats, observed: Floats) -> Floats:
    """The counts, with 0 in the rows that no data bear on and that EM therefore left uniform."""
    totals = counts.sum(axis=-1)
    echoes = (np.ptp(counts, axis=-1) <= 1e-9 * totals) & (counts.shape[-1] > 1)
    unobserved = (echoes | (totals < _NEGLIGIBLE)) & ~observed.any(axis=-1)
    return np.where(unobserved[..., None], 0, _off_the_floor(counts, observed))


def _off_the_floor(counts: Floats, observed: Floats) -> Floats:
    """The counts, with 0 where they come only from raising a cell to `_FLOOR`."""
    least = 100 * _FLOOR * np.maximum(counts.sum(axis=-1, keepdims=True), 1)
    return np.where((counts < least) & (observed == 0), 0, counts)
