"""Backward induction: the best policy of each decision, from the last to the first."""

from collections.abc import Mapping
from functools import cached_property, lru_cache
from itertools import compress
from operator import is_not
from typing import NamedTuple

import numpy as np

from bnwidgets import inference
from bnwidgets.decisions.expectation import (
    Conditional,
    Rest,
    all_but,
    conditional,
    expectation,
    spread,
)
from bnwidgets.decisions.policy import Policy, best_options, shortest_policy
from bnwidgets.decisions.stages import Stage, Term, stages_of
from bnwidgets.inference.pruning import observed_states
from bnwidgets.model.arrays import Floats
from bnwidgets.model.dag import Dag, Scope
from bnwidgets.model.diagram import by_chance, decision_order, weighted_payoffs
from bnwidgets.model.errors import NetworkError
from bnwidgets.model.evidence import Findings
from bnwidgets.model.interventions import origin
from bnwidgets.model.model import Model

_KEPT_CELLS = 2**14


class _Kept(NamedTuple):
    tables: list[Floats]
    key: object
    chances: Conditional
    rest: Rest | None


class _Plan:
    """The stages of one structure. It keeps each term's chances while their tables last."""

    def __init__(self, stages: list[Stage], ones: Mapping[int, int]) -> None:
        self.stages, self.ones = stages, ones
        self._kept: dict[int, _Kept] = {}

    def chances(
        self, chance: Model, term: Term, findings: Findings, fixed: Mapping[int, int], key: object
    ) -> Conditional:
        tables = [chance.tables[node] for node in term.cpts]
        rest = None
        if (kept := self._kept.get(term.source)) and kept.key == key:
            edited = list(compress(term.cpts, map(is_not, kept.tables, tables)))
            if not edited:
                return kept.chances
            if len(edited) == 1:  # As in a drag, so the same table is likely to change again.
                same = kept.rest and kept.rest.node == edited[0]
                rest = kept.rest if same else all_but(edited[0], chance, term, findings, fixed)
        found = conditional(chance, term, findings, fixed, rest)
        if found.table.size + sum([table.size for table in tables]) <= _KEPT_CELLS:
            self._kept[term.source] = _Kept(tables, key, found, rest)
        return found


@lru_cache(maxsize=32)
def _plan(
    dag: Dag,
    plain: Dag,
    order: Scope,
    found: frozenset[int],
    observed: frozenset[int],
    also_seen: tuple[Scope, int] | None,
    unseen: int | None,
) -> _Plan:
    sees = {d: tuple([node for node in dag.parents[d] if node != unseen]) for d in order}
    if also_seen:
        sees[also_seen[1]] += also_seen[0]
    payoffs = {node: dag.parents[node] for node in dag.utilities if dag.kinds[node] == "utility"}
    ones = {node: 0 for node, size in enumerate(plain.sizes) if size == 1}
    return _Plan(stages_of(plain, sees, payoffs, found, observed), ones)


class Induction:
    """A decision network solved under some findings. One on a decision limits its options.

    `also_seen` is some nodes, and the decision before which they become known. No decision
    sees the node `unseen`, whatever its arcs.
    """

    def __init__(
        self,
        model: Model,
        findings: Findings,
        also_seen: tuple[Scope, int] | None = None,
        unseen: int | None = None,
    ) -> None:
        self.model, self.order = model, decision_order(origin(model)[0].dag)
        self.findings = findings = _with_choices(model, findings)
        self.observed = observed = observed_states(findings)
        self.chance = chance = by_chance(model).compiled
        nodes = self.order.decisions, frozenset(findings), frozenset(observed)
        plan = _plan(model.dag, chance.dag, *nodes, also_seen, unseen)
        seen = {node: w for node, w in findings.items() if node in observed or node not in nodes[0]}
        if seen.keys() - nodes[0]:
            inference.joint(chance, (), seen)  # It explains findings that cannot hold together.
        self.stages, self.fixed = plan.stages, {**plan.ones, **observed}
        key = {node: weights.tolist() for node, weights in seen.items()}
        self.chances = {
            term.source: plan.chances(chance, term, seen, self.fixed, key)
            for stage in self.stages
            for term in stage.terms
        }
        self.tables = weighted_payoffs(model)
        """By utility, its weighted table; by decision, its best value given its requisite."""
        self.terms: dict[int, Floats] = {}
        """By utility or later decision, its expectation along the axes of its stage."""
        self.values: dict[int | None, Floats] = {}
        """By open decision, the expected utility still at stake, along the axes of its stage."""
        for stage in self.stages:
            for term in stage.terms:
                self.terms[term.source] = self._expectation(stage, term, self.tables[term.source])
            self.values[stage.decision] = values = self._total(stage, self.terms)
            if stage.decision is not None:
                self.tables[stage.decision] = values.max(axis=-1)
        self.expected_utility = float(self.values[None])

    def _expectation(self, stage: Stage, term: Term, table: Floats) -> Floats:
        return expectation(term, self.chances[term.source].table, table, self.fixed, stage.axes)

    def _total(self, stage: Stage, terms: Mapping[int, Floats]) -> Floats:
        total = np.zeros([self.chance.dag.sizes[node] for node in stage.axes])
        for term in stage.terms:
            total += terms[term.source]
        if stage.decision is not None and stage.decision in self.findings:
            total[..., self.findings[stage.decision] == 0] = -np.inf
        return total

    def expected_utilities(self, decision: int) -> Floats:
        """For each option of an open decision, with every other decision taken at its best."""
        options = np.moveaxis(self.values[decision], -1, 0)
        if decision not in self._stage_after:  # It has no consequence.
            return np.where(options == -np.inf, options, self.expected_utility)
        return np.array([self._rolled_back(decision, np.asarray(value)) for value in options])

    def following(self, other: "Induction") -> float:
        """The expected utility of the policies that are best for other numbers."""
        tables = dict(self.tables)
        for stage in self.stages:
            terms = {t.source: self._expectation(stage, t, tables[t.source]) for t in stage.terms}
            total = self._total(stage, terms)
            if stage.decision is not None:
                chosen = other.values[stage.decision].argmax(axis=-1, keepdims=True)
                tables[stage.decision] = np.take_along_axis(total, chosen, -1)[..., 0]
        return float(total)

    @cached_property
    def _stage_after(self) -> dict[int, tuple[Stage, Term]]:
        return {term.source: (stage, term) for stage in self.stages for term in stage.terms}

    def _rolled_back(self, source: int, table: Floats) -> float:
        """The expected utility if one source had another table."""
        while True:
            stage, term = self._stage_after[source]
            changed = {each.source: self.terms[each.source] for each in stage.terms}
            total = self._total(stage, changed | {source: self._expectation(stage, term, table)})
            if stage.decision is None:
                return float(total)
            source, table = stage.decision, np.asarray(total.max(axis=-1))

    @cached_property
    def policies(self) -> dict[int, Policy]:
        """In the order of the decisions. One that has been made has no conditions."""
        stages = {stage.decision: stage for stage in self.stages}
        return {d: self._policy(d, stages.get(d)) for d in self.order.decisions}

    def _policy(self, decision: int, stage: Stage | None) -> Policy:
        if stage is None:
            return shortest_policy((), self.findings[decision] > 0, np.ones((), bool))
        values, scale = self.values[decision], np.zeros(())
        possible = np.ones(values.shape, bool)
        for term in stage.terms:
            possible &= spread(self.chances[term.source].possible, term.kept, stage.axes)
            own = self.terms[term.source]
            scale = scale + np.abs(own).max(axis=-1, keepdims=True, where=own > -np.inf, initial=0)
        best = best_options(values, scale) & (self.findings.get(decision, 1) > 0)
        return shortest_policy(stage.requisite, best, np.asarray(possible.any(axis=-1)))


def _with_choices(model: Model, findings: Findings) -> Findings:
    """The findings, and each intervention on a decision as a choice that has been made."""
    forced = {model.dag.index[name] for name in origin(model)[1]}
    choices = {node: model.tables[node] for node in model.dag.decisions if node in forced}
    for node in model.dag.decisions:
        if node in findings and len(set(findings[node].tolist()) - {0}) > 1:
            raise NetworkError(
                f"{model.nodes[node]!r} is a decision, so it has no likelihoods. "
                "Choose an option, or list those that are allowed."
            )
    return {**findings, **choices}
