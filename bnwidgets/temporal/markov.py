"""A network over time as a hidden Markov model, in time and memory linear in the steps."""

from collections.abc import Iterator, Mapping, Sequence
from functools import cached_property

import numpy as np

from bnwidgets.inference.arithmetic import LOGS
from bnwidgets.inference.batch import log_tables, seeded_counts
from bnwidgets.inference.circuit import Part, require_memory
from bnwidgets.inference.pruning import connected
from bnwidgets.model.arrays import Codes, Floats, Ints
from bnwidgets.model.model import Model
from bnwidgets.temporal.observations import distinct
from bnwidgets.temporal.recursions import Chain, Shared, backward, forward, viterbi
from bnwidgets.temporal.slices import Half, Slices, digits_of, grouped

_CHUNK_CELLS = 2**17
_LOOP = 5000
"""Over this many links for each case, one matrix product sums over the steps of a case."""
_COPIES = 6
"""How many arrays as large as the matrices, or as the messages, are held at once."""


def require_room(size: int, steps: int, matrices: int = 2) -> None:
    """Refuse a hidden state of this size, if the steps and their matrices are past the limit."""
    require_memory(8 * _COPIES * size * (steps + matrices * size))


class Markov:
    """Filtering is done at once, and all else when first asked for.

    `tables` is an unrolling like that of the slices, with other numbers.
    """

    def __init__(self, slices: Slices, tables: Model | None = None) -> None:
        self.slices, self.interface = slices, slices.interface
        self._model = (tables or slices.unrolled).compiled
        self._halves = [*slices.transitions, *slices.emissions]
        self._steps = len(slices.observations)
        require_room(self.interface.size, self._steps, sum(h.n_cases for h in slices.transitions))
        self._tables = {half: self._table(half) for half in self._halves}
        self.chain = self._chain(self._tables)
        self.messages = forward(self.chain)
        self.log_likelihood = float(self.messages.totals.sum())

    def _table(self, half: Half, best: Sequence[int] = ()) -> Floats:
        """For each case, a half's table, with the `best` variables maximised."""
        if not half.part.weighted:
            return np.zeros((1, 1))
        part = half.part._replace(maximised=tuple(best))
        return log_tables(self._model, part, half.cases, half.n_cases)

    def _around(self, half: Half, variable: int, keep: tuple[int, ...]) -> Part:
        """The tables of a half that bear on one variable, once the interface is given."""
        dag, given = self._model.dag, half.part.keep
        cpts = connected(dag, [variable, *dag.children[variable]], set(half.part.nodes), given)
        variables = {*keep, *cpts, *(parent for cpt in cpts for parent in dag.parents[cpt])}
        return Part(tuple(sorted(cpts)), tuple(sorted(variables)), keep=keep)

    def _log_tables(self, part: Part, cases: Mapping[int, Floats], n_cases: int) -> Floats:
        own = {variable: cases[variable] for variable in part.weighted if variable in cases}
        return log_tables(self._model, part, own, n_cases)

    def _chain(self, tables: dict[Half, Floats]) -> Chain:
        size, shared = self.interface.size, []
        for halves, rows in (self.slices.transitions, size), (self.slices.emissions, 1):
            matrices = np.full((sum(half.n_cases for half in halves), rows, size), -np.inf)
            which, start = np.empty(self._steps, np.intp), 0
            for half in halves:
                before, now, cells = half.links
                matrices[start : start + half.n_cases, before, now] = tables[half][:, cells]
                which[half.steps], start = start + half.which, start + half.n_cases
            shared.append(Shared(matrices, which))
        return Chain(shared[0], Shared(shared[1].tables[:, 0], shared[1].which))

    @property
    def impossible_step(self) -> int:
        """The first step that has no probability, if there is one."""
        return int(np.isneginf(self.messages.totals).argmax())

    @cached_property
    def _forwards(self) -> Floats:
        return self.messages.updated(self.chain.emissions)

    @cached_property
    def _backwards(self) -> Floats:
        return backward(self.chain)

    def beliefs(self, node: int, smoothed: bool) -> Floats:
        """A row for each step. A static node outside the interface has one for the first alone."""
        if (node, 0) in self.interface.members:
            at, shape = self.interface.members.index((node, 0)), self.interface.shape
            joint = _normalised(self._forwards + (self._backwards if smoothed else 0))
            before = int(np.prod(shape[:at]))
            return np.transpose(joint.reshape(before, shape[at], -1, self._steps).sum(axis=(0, 2)))
        size = self._model.dag.sizes[self.slices.number(node, 0)]
        require_memory(8 * size * self._steps)
        codes = self.slices.observations.codes[node]
        beliefs: Floats = 1.0 * (codes[:, None] == np.arange(size))
        for half in (half for half in self._halves if node in half.own):
            unsure = np.flatnonzero((codes[half.steps] < 0) | (codes[half.steps] >= size))
            if not len(unsure):
                continue
            part = self._around(half, half.own[node], (*half.part.keep, half.own[node]))
            joint = self._log_tables(part, half.cases, half.n_cases).reshape(half.n_cases, -1, size)
            given = np.exp(_over(joint, np.logaddexp.reduce(joint, axis=-1, keepdims=True)))
            for chunk, shares in self._posteriors(half, unsure, smoothed, size):
                rows = given[half.which[chunk], half.links.cells[:, None]]
                beliefs[half.steps[chunk]] = np.einsum("ls,lsx->sx", shares, rows)
        return beliefs[:1] if node in self.interface.static else beliefs

    def _posteriors(
        self, half: Half, among: Ints, smoothed: bool, width: int = 1
    ) -> Iterator[tuple[Ints, Floats]]:
        """Chunks of some of a half's steps, and the probability of each link at each of those."""
        before, now, cells = half.links
        emissions, rows = self.chain.emissions
        length = max(1, _CHUNK_CELLS // (len(cells) * width))
        for start in range(0, len(among), length):
            chunk = among[start : start + length]
            steps = half.steps[chunk]
            later = self._backwards.take(steps, axis=1) if smoothed else 0
            if half in self.slices.emissions:
                logs = (self._forwards.take(steps, axis=1) + later)[now]
            else:  # The first step's rows are equal, so any vector will do before it.
                logs = self._forwards.take(steps - 1, axis=1)[before]
                logs += (emissions[rows[steps]].T + later)[now]
                logs += self._tables[half][half.which[chunk]].T[cells]
            yield chunk, _normalised(logs)

    @np.errstate(divide="ignore", under="ignore")
    def counts(self, repeats: Floats | None = None) -> dict[int, Floats]:
        """By variable, how often each cell of its table is expected to have been used.

        `repeats` says how many cases each step stands for.
        """
        counts: dict[int, Floats] = {}
        repeats = np.ones(self._steps) if repeats is None else repeats
        for half in (half for half in self._halves if half.part.nodes):
            table = self._tables[half]
            used = np.zeros(table.size)
            for cases, shares in self._link_counts(half, repeats):
                places = cases * table.shape[1] + half.links.cells[:, None]
                np.add.at(used, places.ravel(), shares.ravel())
            seeds = _over(np.log(used).reshape(table.shape), table)
            found = seeded_counts(self._model, half.part, half.cases, seeds)
            for variable, cells in zip(half.part.nodes, found, strict=True):
                counts[variable] = counts.get(variable, 0) + cells
        return counts

    def _link_counts(self, half: Half, repeats: Floats) -> Iterator[tuple[Ints, Floats]]:
        """Some of a half's cases, and for each a column of how often each link is taken."""
        before, now, cells = half.links
        if half in self.slices.emissions or len(cells) * len(half.steps) < _LOOP * half.n_cases:
            for chunk, shares in self._posteriors(half, np.arange(len(half.steps)), True):
                yield half.which[chunk], shares * repeats[half.steps[chunk]]
            return
        emissions, rows = self.chain.emissions
        for case, chunk in enumerate(grouped(half.which)):
            steps = half.steps[chunk]
            after = emissions.T.take(rows[steps], axis=1) + self._backwards.take(steps, axis=1)
            reached = after + self.messages.predicted.take(steps, axis=1)
            after -= (peaks := reached.max(axis=0))
            after += np.log(repeats[steps] / np.exp(reached - peaks).sum(axis=0))
            pairs = LOGS.matmul(self._forwards.take(steps - 1, axis=1)[None], after.T[None])[0]
            logs = pairs[before, now] + self._tables[half][case, cells]
            yield np.array([case]), np.exp(logs)[:, None]

    def uses(self, node: int, steps: range, counts: dict[int, Floats]) -> Floats | float:
        """Of those counts, the total for a node over some steps."""
        phases = range(steps.start, min(steps.stop, self.slices.last + 1))
        return sum(counts.get(self.slices.number(node, phase), 0.0) for phase in phases)

    @cached_property
    def best_chain(self) -> Chain:
        """The chain in which the nodes outside the interface take their best states."""
        return self._chain({h: self._table(h, best=_inner(h)) for h in self._halves})

    def likeliest(self) -> Codes:
        """The states of all nodes that are likeliest together, of shape `(nodes, steps)`."""
        path, codes = viterbi(self.best_chain), self.slices.observations.codes.copy()
        for half in self._halves:
            for node, states in self._best_inside(half, path):
                codes[node, half.steps] = states
        for node in self.interface.static:
            codes[node] = codes[node, 0]
        for (node, age), states in zip(self.interface.members, self.interface.states, strict=True):
            if not age:
                codes[node] = states[path]
        return codes

    def _best_inside(self, half: Half, path: Ints) -> Iterator[tuple[int, Ints]]:
        """The best states of the nodes that a half sums out, given the interface's path."""
        dag, (before, now, cells), inner = self._model.dag, half.links, set(_inner(half))
        cell_of = np.zeros((before.max() + 1, self.interface.size), np.intp)
        cell_of[before, now] = cells
        chosen = cell_of[path[half.steps - 1].clip(max=before.max()), path[half.steps]]
        examples, which = distinct([half.which, chosen], len(chosen))
        cases = {v: weights[half.which[examples]] for v, weights in half.cases.items()}
        kept = digits_of(chosen[examples], [dag.sizes[v] for v in half.part.keep])
        cases |= {v: _pinned(at, dag.sizes[v]) for v, at in zip(half.part.keep, kept, strict=True)}
        best_too = {*inner, *half.part.keep}  # To sum out a pinned one would join its neighbours.
        for node, variable in [(n, v) for n, v in half.own.items() if v in inner]:
            weights = cases.get(variable)
            if weights is None or np.count_nonzero(weights) > len(weights):
                part = self._around(half, variable, (variable,))
                others = tuple(v for v in part.weighted if v in best_too and v != variable)
                weights = self._log_tables(part._replace(maximised=others), cases, len(examples))
            # Each choice heeds those before it, so that ties agree.
            cases[variable] = _pinned(best := weights.argmax(axis=1), dag.sizes[variable])
            yield node, best[which]


def _inner(half: Half) -> list[int]:
    """The variables of the network's own nodes that a half sums out."""
    return [v for v in half.own.values() if v in half.part.weighted and v not in half.part.keep]


def _pinned(states: Ints, size: int) -> Floats:
    weights: Floats = 1.0 * (states[:, None] == np.arange(size))
    return weights


def _over(above: Floats, below: Floats) -> Floats:
    """A ratio in logarithms, where 0 over 0 is 0."""
    return above - np.where(below > -np.inf, below, 0)


@np.errstate(under="ignore")
def _normalised(logs: Floats) -> Floats:
    """Columns of logarithms as probabilities, in place."""
    logs -= logs.max(axis=0)
    np.exp(logs, out=logs)
    logs /= logs.sum(axis=0)
    return logs
