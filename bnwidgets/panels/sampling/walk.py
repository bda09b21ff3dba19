"""A sampler's first samples, told one draw at a time."""

from bisect import bisect_right
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from itertools import accumulate
from typing import NamedTuple

import numpy as np

from bnwidgets.drawing.numbers import probability_text
from bnwidgets.inference import gibbs
from bnwidgets.inference.pruning import observed_states
from bnwidgets.inference.queries import joint
from bnwidgets.inference.sampling import (
    Samples,
    chances,
    from_logs,
    rejection_sample,
    weighted_sample,
)
from bnwidgets.inference.traps import trap_text, zeros
from bnwidgets.model.arrays import Floats
from bnwidgets.model.errors import TooLargeError
from bnwidgets.model.evidence import Findings
from bnwidgets.model.model import Model
from bnwidgets.model.names import state_text
from bnwidgets.model.titles import Titles
from bnwidgets.views.marks import Mark, Marks, Tone

SAMPLES, FEWEST_SAMPLES = 50, 3
MOST_LOOKUPS = 100_000
"""Where Markov blankets are large, Gibbs sampling stops short of so much work."""
_MOST_FACTORS = 8
_OPENINGS = {
    "prior": "Prior sampling draws each node from its table, parents first. It ignores evidence.",
    "rejection": "Rejection sampling draws from the prior, and throws away each sample that "
    "disagrees with the evidence.",
    "weighting": "Likelihood weighting holds observed nodes at their states, and weights each "
    "sample by how likely it makes them.",
    "gibbs": "Gibbs sampling starts from a case that fits the evidence. It then draws each "
    "unobserved node again, given its Markov blanket.",
}


@dataclass(frozen=True)
class Frame:
    """One step: what is said, and what the canvas points out."""

    text: str
    marks: Marks = field(default_factory=Marks)
    states: Sequence[str] = ()
    rows: Sequence[tuple[str, Floats]] = ()
    """Each has a number for each of the `states`. The last is what the node is drawn from."""
    drawn: int = 0


class Place(NamedTuple):
    sample: int
    move: int
    """Within the sample. The opening step is move -1 of sample 0."""
    finished: int
    """How many samples are complete."""


class Walk:
    def __init__(self, model: Model, findings: Findings, method: str, seed: int) -> None:
        self.model, self.findings, self.method, self.warning = model, findings, method, ""
        self._observed, self._order = observed_states(findings), list(model.dag.order)
        random = np.random.default_rng(seed)
        with suppress(TooLargeError):
            joint(model, (), findings)  # Names the conflict, if the evidence is impossible.
        if method == "gibbs":
            sweep = gibbs.Sweep(model, findings, random)
            self._start = gibbs.starts(model, findings, 1, random)
            n = min(max(MOST_LOOKUPS // (sweep.lookups or 1), FEWEST_SAMPLES), SAMPLES)
            self._order, codes = sweep.order, sweep.run(self._start, n)[..., 0]
            self.samples = Samples(codes, np.zeros(n), np.zeros(len(model)))
            if traps := [
                n for found in zeros(model, findings) if found.split for n in found.tables
            ]:
                self.warning = trap_text(model, traps)
        else:
            sampler = rejection_sample if method == "rejection" else weighted_sample
            self.samples = sampler(model, findings, SAMPLES, random)
        numbers = range(len(self.samples.log_weights))
        self.ends = list(accumulate(len(self.visited(k)) + 1 for k in numbers))
        """The step at which each sample is complete."""

    def visited(self, sample: int) -> list[int]:
        """The nodes in the order drawn. Rejection stops at the first that is ruled out."""
        codes = self.samples.codes[:, sample]
        for at, node in enumerate(self._order if self.method == "rejection" else ()):
            if node in self.findings and not self.findings[node][codes[node]]:
                return self._order[: at + 1]
        return self._order

    def place(self, step: int) -> Place:
        sample = bisect_right(self.ends, step - 1)
        move = step - 1 - (self.ends[sample - 1] if sample else 0)
        return Place(sample, move, bisect_right(self.ends, step))

    def frame(self, step: int) -> Frame:
        sample, move, _ = self.place(step)
        codes, visited = self.samples.codes[:, sample].tolist(), self.visited(sample)
        now = {node: codes[node] for node in visited[: move + 1]}
        if self.method == "gibbs":
            before = self.samples.codes[:, sample - 1] if sample else self._start[:, 0]
            now = dict(enumerate(before.tolist())) | now
        if move < 0:
            return Frame(_OPENINGS[self.method], Marks(states=self._named(now)))
        if move == len(visited):
            return self._verdict(sample, now)
        return (self._redrawn if self.method == "gibbs" else self._drawn)(visited[move], now)

    def _drawn(self, node: int, now: Mapping[int, int]) -> Frame:
        dag, state = self.model.dag, now[node]
        name, own, row = dag.titles[node], dag.state_titles[node][state], self._row(node, now)
        rows = [(self._title(node, now), row)]
        how = "the row that its parents select" if dag.parents[node] else "its table"
        text, tag = f"Draw {name} from {how}: {own}.", f"drawn: {own}"
        if self.method == "weighting" and node in self.findings:
            gain = probability_text(self._gain(node, now))
            text = f"{name} is observed, so it stays at {own}. Multiply the weight by {gain}."
            tag = f"weight × {gain}"
            if node not in self._observed:
                finding = self.findings[node] / self.findings[node].max()
                rows += [("× the finding", finding), ("Product", row * finding)]
                text = (
                    f"Draw {name} from its row times the finding: {own}. "
                    f"Multiply the weight by their total, {gain}."
                )
        marks = self._marks(node, tag, dict.fromkeys(dag.parents[node], "parent"), [node], now)
        return Frame(text, marks, dag.state_titles[node], rows, state)

    def _redrawn(self, node: int, now: Mapping[int, int]) -> Frame:
        dag, state = self.model.dag, now[node]
        name, own, families = (
            dag.titles[node],
            dag.state_titles[node][state],
            [node, *dag.children[node]],
        )
        factors = gibbs.blanket_factors(self.model, node, now)
        rows = [
            (("" if each == node else "× ") + self._title(each, now, node), factor)
            for each, factor in zip(families[:_MOST_FACTORS], factors, strict=False)
        ]
        if rest := factors[_MOST_FACTORS:]:
            rows.append((f"× {len(rest)} more", np.prod(rest, axis=0)))
        if node in self.findings:
            rows.append(("× the finding", self.findings[node]))
        if len(rows) > 1:
            logs = gibbs.blanket_logs(self.model, self.findings, node, now)
            rows.append(("Rescaled to sum to 1", from_logs(logs)))
        roles = dict.fromkeys(dag.blanket(node), "co-parent")
        roles |= dict.fromkeys(dag.parents[node], "parent")
        roles |= dict.fromkeys(dag.children[node], "child")
        marks = self._marks(node, f"drawn: {own}", roles, families, now)
        text = f"Draw {name} again, given its Markov blanket: {own}."
        return Frame(text, marks, dag.state_titles[node], rows, state)

    def _verdict(self, sample: int, now: Mapping[int, int]) -> Frame:
        names, states = self.model.nodes, self._named(now)
        found, text = [node for node in now if node in self.findings], "The sample is counted."
        nodes: dict[str, Mark] = {}
        if self.method == "gibbs":
            text = "Every unobserved node has had its turn. Count this case, and go on from it."
        elif self.method == "weighting" and found:
            gains = {names[node]: probability_text(self._gain(node, now)) for node in found}
            nodes = {name: Mark("first", f"weight × {gain}") for name, gain in gains.items()}
            product = " × ".join(gains.values()) + " = " if 1 < len(gains) <= _MOST_FACTORS else ""
            text = f"The sample counts with the weight {product}{self.weight_text(sample)}."
        elif found and self.samples.log_weights[sample] == 0:
            text = "The sample agrees with the evidence, so it is kept."
            nodes = {names[node]: Mark("open", "agrees") for node in found}
        elif found and not self.findings[found[-1]][now[found[-1]]]:
            name = names[found[-1]]
            ruled_out = Titles(self.model.dag).finding(name, states[name])
            text = f"The evidence rules out {ruled_out}. Throw it away."
            nodes = {name: Mark("blocked", "rejected")}
        elif found:
            odds = np.prod([self.findings[n][now[n]] / self.findings[n].max() for n in found])
            text = (
                f"The likelihoods gave it a chance of {probability_text(odds)}. It is thrown away."
            )
        return Frame(text, Marks(nodes, states=states))

    def weight_text(self, sample: int) -> str:
        log = float(self.samples.log_weights[sample])
        tiny = -np.inf < log < -700
        return f"exp({log:.1f})" if tiny else probability_text(float(np.exp(log)))

    def _row(self, node: int, now: Mapping[int, int]) -> Floats:
        dag = self.model.dag
        parents = [now[parent] for parent in dag.parents[node]]
        return chances(self.model, node, [*parents, np.arange(dag.sizes[node])])

    def _gain(self, node: int, now: Mapping[int, int]) -> float:
        return float(self._row(node, now) @ self.findings[node] / self.findings[node].max())

    def _title(self, node: int, now: Mapping[int, int], varying: int | None = None) -> str:
        """The table's cell, with every state given but that of the node which is being drawn."""
        dag, varying = self.model.dag, node if varying is None else varying
        own, *given = (
            dag.titles[n]
            if n == varying
            else state_text(dag.titles[n], dag.state_titles[n][now[n]])
            for n in (node, *dag.parents[node])
        )
        return f"P({own} | {', '.join(given)})" if given else f"P({own})"

    def _named(self, now: Mapping[int, int]) -> dict[str, str]:
        dag = self.model.dag
        return {dag.names[node]: dag.states[node][state] for node, state in now.items()}

    def _marks(
        self,
        node: int,
        tag: str,
        roles: Mapping[int, str],
        families: Sequence[int],
        now: Mapping[int, int],
    ) -> Marks:
        names, parents = self.model.nodes, self.model.dag.parents
        nodes = {names[other]: Mark("second", role) for other, role in roles.items()}
        arcs: dict[tuple[str, str], Tone] = {
            (names[parent], names[child]): "open" for child in families for parent in parents[child]
        }
        return Marks(nodes | {names[node]: Mark("first", tag)}, arcs, self._named(now))
