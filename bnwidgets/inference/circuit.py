"""An arithmetic circuit: a plan for some of a network's nodes, and the numbers that go into it."""

import math
from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import cached_property
from typing import NamedTuple, TypeVar

import numpy as np

from bnwidgets.inference.arithmetic import LOGS, PLAIN, Arithmetic
from bnwidgets.inference.cache import Cache
from bnwidgets.inference.order import HEURISTICS, HOPELESS_CELLS, elimination_order
from bnwidgets.inference.plan import Plan, make_plan
from bnwidgets.inference.run import Run, Tables
from bnwidgets.inference.schedule import WAVE_TERMS, Cost, Schedule, cost_of
from bnwidgets.model.arrays import Floats, Ints
from bnwidgets.model.dag import Dag, Scope
from bnwidgets.model.errors import TooLargeError
from bnwidgets.model.evidence import Findings
from bnwidgets.model.limits import bytes_text, limits
from bnwidgets.model.model import Model

T = TypeVar("T")
Observed = Mapping[int, int]
"""By node, the state that it is known to be in."""

PLANNING_SECONDS = 40e-6
"""To plan for one node, on the scale of `Cost.seconds`."""
_TRUSTED = 1e-50, 1e50
"""Inside BLAS, a matrix product can underflow unseen. Each time it loses under 1e-307 of the
result, which cannot matter to a result in this range."""
_LEAST_OF_A_CASE = 1e-200
"""The lower end for a batch, whose rows are far less probable and have no weight above 1."""


class Part(NamedTuple):
    """A sum of products to be worked out, without its numbers."""

    nodes: Sequence[int]
    """Whose CPTs are multiplied."""
    weighted: Sequence[int]
    """Whose states have weights. Running backwards gives the marginals of these."""
    observed: frozenset[int] = frozenset()
    """Whose axes are cut down to the observed state, and so vanish."""
    keep: Scope = ()
    """Which are not summed out."""
    reversible: bool = True
    """Whether it can run backwards, for which it holds on to every table."""
    n_cases: int = 1
    """Several give the weights, and so the result, an axis of cases."""
    maximised: Scope = ()
    """Whose best states are sought, once all the others are summed out."""
    traced: bool = False
    """Whether samples are drawn by going back through its sums, one by one."""


class Circuit:
    """The cheapest plan found for a part. It depends on structure alone, so CPT edits reuse it."""

    def __init__(self, dag: Dag, part: Part, reused: bool = False) -> None:
        self.dag, self.part, self._reused = dag, part, reused
        # Laying out waves takes longer than running the steps once, one by one.
        in_waves = part.reversible and part.n_cases == 1 and not (part.maximised or part.traced)
        self._wave_terms = WAVE_TERMS if in_waves else 0
        self._case: Scope = (len(dag),) if part.n_cases > 1 else ()
        self._last: tuple[Sequence[Floats], Tables] | None = None
        self.plan: Plan | None = None
        self.cost = Cost(math.inf, 8 * HOPELESS_CELLS, 0)
        self.planning_seconds = PLANNING_SECONDS * len(part.nodes)
        self._search()
        self.nbytes = self.cost.kept + 200 * len(dag)

    def _search(self) -> None:
        """Try one heuristic after another, for as long as running would cost more than that."""
        dag, part = self.dag, self.part
        sizes = (*dag.sizes, part.n_cases)
        weights = [self._scope([node]) + self._case for node in part.weighted]
        cpts = [self._scope([*dag.parents[node], node]) for node in part.nodes]
        expected_runs = 2 if self._reused else 0.5
        last = self._scope(part.maximised)
        for heuristic in HEURISTICS:
            order = elimination_order(cpts, dag.sizes, part.keep, heuristic, last)
            if order is None:
                return
            plan = make_plan(weights, cpts, sizes, order, self._case + part.keep, last)
            cost = cost_of(plan, self._wave_terms, part.reversible)
            if cost < self.cost:
                self.plan, self.cost = plan, cost
            if expected_runs * self.cost.seconds < self.planning_seconds:
                return

    def _scope(self, nodes: Iterable[int]) -> Scope:
        """Those of the nodes that have an axis."""
        sizes, observed = self.dag.sizes, self.part.observed
        return tuple([node for node in nodes if sizes[node] > 1 and node not in observed])

    @property
    def fits(self) -> bool:
        return self.plan is not None and self.cost.memory <= limits.memory

    def is_cheap(self, n_shares: int = 1) -> bool:
        """Whether running it is quicker than planning for several smaller parts would be."""
        return self.fits and self.cost.seconds < 4 * n_shares * self.planning_seconds

    def require_fit(self) -> None:
        if not self.fits:
            raise _too_large(self.cost.memory, "about" if self.plan else "more than")

    @cached_property
    def schedule(self) -> Schedule:
        assert self.plan is not None
        return Schedule(self.plan, self._wave_terms, self.part.reversible)

    @cached_property
    def spans(self) -> tuple[Ints, Ints]:
        """Where the weights of each weighted node start, and how many there are."""
        sizes = np.array([self.dag.sizes[node] for node in self.part.weighted], dtype=np.intp)
        return sizes.cumsum() - sizes, sizes

    @cached_property
    def places(self) -> dict[int, slice]:
        """By node, where its weights lie."""
        return {node: self.schedule.places[at] for at, node in enumerate(self.part.weighted)}

    def arranged(self, result: Floats) -> Floats:
        """A result with the axis of cases first, then the others in the order of `keep`."""
        scope = self.schedule.plan.scopes[-1]
        return result.transpose([scope.index(v) for v in self._case + self._scope(self.part.keep)])

    def run(
        self,
        model: Model,
        findings: Findings,
        observed: Observed,
        read: Callable[[Run], T],
        in_logs: bool = False,
    ) -> T:
        """What `read` makes of a run: in plain floats or, if one leaves their range, in logs."""
        self.require_fit()
        try:
            if not in_logs:
                return self._plainly(model, findings, observed, read)
        except FloatingPointError:
            pass  # Leaving this block frees the tables of that run.
        with np.errstate(all="ignore"):
            return read(self._forwards(model, findings, observed, LOGS))

    @np.errstate(all="raise")
    def _plainly(
        self, model: Model, findings: Findings, observed: Observed, read: Callable[[Run], T]
    ) -> T:
        run = self._forwards(model, findings, observed, PLAIN)
        if self.schedule.has_products:
            scope = self.schedule.plan.scopes[-1]
            totals = run.result.sum(tuple(a for a, v in enumerate(scope) if v not in self._case))
            least = _LEAST_OF_A_CASE if self._case else _TRUSTED[0]
            if not least < totals.min() <= totals.max() < _TRUSTED[1]:
                raise FloatingPointError
        return read(run)

    def _forwards(
        self, model: Model, findings: Findings, observed: Observed, arithmetic: Arithmetic
    ) -> Run:
        inputs, places = self._inputs(model, observed), self.places
        flat = inputs.flat.copy() if self._reused else inputs.flat
        for node, finding in findings.items():
            if node in places:
                flat[places[node]] = finding
        large = {table: arithmetic.encode(cpt) for table, cpt in inputs.large.items()}
        tables = Tables(self.schedule, arithmetic.encode(flat), large)
        del inputs, flat
        return Run(self.schedule, tables, arithmetic)

    def _inputs(self, model: Model, observed: Observed) -> Tables:
        """The CPTs, and weights of 1. A circuit that is reused keeps them until a table changes."""
        if (last := self._last) is not None and last[0] is model.tables:
            return last[1]
        schedule, dag, nodes = self.schedule, self.dag, self.part.nodes
        cpts = [model.tables[node] for node in nodes]
        if observed or 1 in dag.sizes:
            cpts = [reduced(model.tables[n], dag, n, observed).squeeze() for n in nodes]
        by_table = dict(zip(schedule.plan.cpts, cpts, strict=True))
        # Several times faster than `np.concatenate` on many small arrays.
        small = np.frombuffer(b"".join([by_table.pop(t).tobytes() for t in schedule.small_cpts]))
        inputs = Tables(schedule, np.zeros(schedule.length), by_table)
        inputs.flat[schedule.weights] = 1
        inputs.flat[schedule.weights.stop :][: len(small)] = small
        if self._reused:
            self._last = model.tables, inputs
        return inputs


def reduced(table: Floats, dag: Dag, node: int, observed: Observed) -> Floats:
    """A view of a table over a node's family, with each observed axis cut to its one state."""
    family = (*dag.parents[node], node)
    if observed.keys().isdisjoint(family):
        return table
    cut = [slice(observed[v], observed[v] + 1) if v in observed else slice(None) for v in family]
    return table[tuple(cut)]


def require_memory(memory: int) -> None:
    """Refuse work that needs more bytes than the limit."""
    if memory > limits.memory:
        raise _too_large(memory, "about")


def _too_large(memory: int, roughly: str) -> TooLargeError:
    return TooLargeError(
        f"Exact inference here needs {roughly} {bytes_text(memory)} "
        f"of memory; the limit is {bytes_text(limits.memory)}. Ask about fewer nodes, observe "
        "more of them, remove some arcs, or raise bn.limits.memory (in bytes)."
    )


_circuits: Cache[Circuit] = Cache(max_bytes=64 * 2**20, max_values=128)


def whole_circuit(dag: Dag) -> Circuit:
    """The circuit of the whole network, which serves any evidence."""
    nodes = range(len(dag))
    return _circuits.get(dag, lambda: Circuit(dag, Part(nodes, nodes), reused=True))


def circuit_of(dag: Dag, part: Part) -> Circuit:
    return _circuits.get((dag, part), lambda: Circuit(dag, part))
