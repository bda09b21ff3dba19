"""The best policies of a decision network, and what its options and observations are worth."""

from __future__ import annotations

from collections.abc import Mapping
from functools import cached_property
from typing import Any, Generic, Literal, Self

import pandas as pd

from bnwidgets.decisions.acting import following_policies, require_allowed
from bnwidgets.decisions.induction import Induction
from bnwidgets.decisions.ordinary import without_utilities
from bnwidgets.decisions.rules import Wording, policy_text
from bnwidgets.decisions.switching import Parameter, Sweep
from bnwidgets.decisions.worth import expected_utilities, value_of_observing
from bnwidgets.explain.decision_tree import rolling_back
from bnwidgets.explain.formula import Step
from bnwidgets.explain.utility import term_by_term
from bnwidgets.model.arguments import EvidenceLike, InterventionsLike, Name, Names
from bnwidgets.model.dag import Dag
from bnwidgets.model.diagram import decision_order
from bnwidgets.model.errors import NetworkError, warn
from bnwidgets.model.evidence import Findings, canonical
from bnwidgets.model.interventions import origin, under
from bnwidgets.model.model import M, Model
from bnwidgets.model.names import as_names, listing
from bnwidgets.model.titles import assumed
from bnwidgets.network import labelled
from bnwidgets.network.explanation import Explanation
from bnwidgets.network.placeholders import decision_remark, warn_of_decisions

_MOST_SHOWN = 16


class Solution(Generic[M]):
    """The best policy of each decision, and the expected utility of following them.

    >>> bn.examples.umbrella_decision().solve()
    Expected utility 77.7
    Umbrella, given Forecast:
      good → leave
      bad → take
    """

    def __init__(self, model: M, solved: Induction) -> None:
        require_allowed(solved)
        self._model, self._solved = model, solved
        self.expected_utility = solved.expected_utility
        """With every decision taken at its best."""

    @property
    def order(self) -> tuple[str, ...]:
        """The decisions, in the order in which they are made."""
        return tuple(self._model.nodes[node] for node in self._solved.order.decisions)

    @property
    def note(self) -> str:
        """What was assumed about that order, if the arcs leave it open."""
        return order_note(origin(self._model)[0].dag)

    def policy(self, name: Name) -> pd.Series:
        """A decision's best option, by what matters among what is known. Of equals, the first."""
        dag = self._model.dag
        policy = self._solved.policies[node := decision_at(self._model, name)]
        index = pd.Index([""])
        if policy.conditions:
            index = labelled.joint(dag, policy.conditions, policy.choices.astype(float)).index
        options = pd.Index(dag.states[node]).take(policy.choices.ravel())
        return pd.Series(options, index, name=dag.names[node])

    @cached_property
    def network(self) -> M:
        """An ordinary network, with the policies as tables and without the utilities."""
        return without_utilities(following_policies(self._model, self._solved), self._model.dag)

    def __repr__(self) -> str:
        lines = [f"Expected utility {self.expected_utility:.10g}"]
        for name, policy in zip(self.order, self._solved.policies.values(), strict=True):
            options = self.policy(name)[policy.possible.ravel()]
            if not policy.conditions:
                lines.append(f"{name}: {self.policy(name).iloc[0]}")
                continue
            lines.append(f"{name}, given {listing(map(str, options.index.names))}:")
            for states, option in options.head(_MOST_SHOWN).items():
                given = ", ".join(states) if isinstance(states, tuple) else states
                lines.append(f"  {given} → {option}")
            if len(options) > _MOST_SHOWN:
                lines.append(f"  and {len(options) - _MOST_SHOWN:,} more rows")
        return "\n".join(filter(None, [*lines, self.note]))


class Deciding(Model):
    def solve(self, given: EvidenceLike = None, do: InterventionsLike = None) -> Solution[Self]:
        """The policies with the highest expected utility. Nothing that was seen is forgotten.

        A decision in `given` is a choice already made. Other findings are known from the start.

        >>> bn.examples.oil_wildcatter().solve().expected_utility
        22.5
        """
        model, findings = _problem(self, given, do)
        solved = Induction(model, findings)
        warn_of_decisions(solved)
        return Solution(model, solved)

    def expected_utilities(
        self, decision: Name, given: EvidenceLike = None, do: InterventionsLike = None
    ) -> pd.Series:
        """The expected utility of each option, with every other decision taken at its best.

        >>> bn.examples.umbrella_decision().expected_utilities("Umbrella", {"Forecast": "bad"})
        Umbrella
        leave    34.146341
        take     52.926829
        Name: expected utility, dtype: float64
        """
        node = decision_at(self, decision)
        solved = Induction(*_problem(self, given, do))
        warn_of_decisions(solved)
        values = expected_utilities(solved, node)
        return labelled.joint(self.dag, [node], values).rename("expected utility")

    def value_of_observing(
        self, node: Names, before: Name, given: EvidenceLike = None, do: InterventionsLike = None
    ) -> float:
        """The gain in expected utility from seeing a node, or several, `before` a decision.

        >>> round(bn.examples.umbrella_decision().value_of_observing("Weather", "Umbrella"), 6)
        13.3
        """
        seen, decision = tuple(map(self.dag.find, as_names(node))), decision_at(self, before)
        solved = Induction(*_problem(self, given, do))
        warn_of_decisions(solved, every_table=True)
        return value_of_observing(solved, seen, decision)

    def switch_points(
        self,
        decision: Name,
        node: Name,
        cell: Mapping[str, Name],
        between: tuple[float, float] | None = None,
        given: EvidenceLike = None,
        do: InterventionsLike = None,
    ) -> pd.DataFrame:
        """The stretches over which each policy is best, as one cell of a node's table varies.

        `cell` has a state of each parent and, for a probability, of the node itself. The rest of
        that row keeps its proportions.

        `between` is the range to search, as `(low, high)`. By default a probability goes from 0 to
        1, and a utility over three times the range of its table.

        Each stretch gives the policy of `decision`.

        >>> bn.examples.oil_wildcatter().switch_points("Test", "Cost", {"Test": "yes"}, (-20, 0))
           from    to best
        0 -20.0 -12.5   no
        1 -12.5   0.0  yes
        """
        at, parameter = decision_at(self, decision), Parameter.of(self, node, cell)
        solved = Induction(*_problem(self, given, do))
        warn_of_decisions(solved)
        low, high = parameter.usual_range if between is None else _two_numbers(between)
        found = Sweep(solved, parameter, low, high).stretches(at)
        names = Wording(self.dag.names, self.dag.states)
        rows = [(start, stop, policy_text(names, at, rules)) for start, stop, rules in found]
        if (start := found[0].start, stop := found[-1].stop) != (low, high):
            warn(f"The policies switch so often that only {start:g} to {stop:g} is covered.")
        return pd.DataFrame(rows, columns=["from", "to", "best"])

    def explain_decisions(
        self,
        given: EvidenceLike = None,
        method: Literal["terms", "tree"] = "terms",
        *,
        do: InterventionsLike = None,
    ) -> Explanation[Solution[Self]]:
        """`solve` worked out, by expected utility in "terms" or as a "tree". It displays itself.

        >>> bn.examples.oil_wildcatter().explain_decisions(method="tree").result.expected_utility
        22.5
        """
        model, findings = _problem(self, given, do)
        solution = Solution(model, solved := Induction(model, findings))
        known = assumed(canonical(self, given), origin(model)[1])
        return Explanation(decision_steps(solved, method, known), solution)


def decision_steps(solved: Induction, method: str, known: str) -> tuple[Step, ...]:
    """The working, and then what it had to assume."""
    if method not in ("terms", "tree"):
        raise NetworkError(f'The method is "terms" or "tree", not {method!r}.')
    steps = (rolling_back if method == "tree" else term_by_term)(solved, known)
    remarks = order_note(origin(solved.model)[0].dag), decision_remark(solved)
    return *steps, *map(Step, filter(None, remarks))


def _two_numbers(between: Any) -> tuple[float, float]:
    try:
        low, high = map(float, between)
    except (TypeError, ValueError):
        raise NetworkError(f"`between` is a pair of numbers, not {between!r:.60}.") from None
    return low, high


def decision_at(model: Model, name: Name) -> int:
    dag = model.dag
    if dag.kinds[node := dag.find(name)] != "decision":
        names = listing(repr(dag.names[each]) for each in dag.decisions) or "none"
        raise NetworkError(f"{dag.names[node]!r} is not a decision. This network has {names}.")
    return node


def order_note(dag: Dag) -> str:
    """What was assumed about the order of the decisions, if the arcs leave it open."""
    declared = decision_order(dag).declared
    pairs = listing(f"{dag.titles[a]} before {dag.titles[b]}" for a, b in declared)
    return pairs and f"No arcs put the decisions in order, so it is as declared: {pairs}."


def _problem(model: M, given: object, do: object) -> tuple[M, Findings]:
    if not model.dag.utilities:
        raise NetworkError("The network has no utility, so no choice is better. Add a bn.Utility.")
    return under(model, given, do)
