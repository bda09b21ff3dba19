"""Expected utility term by term, from the last decision back to the start."""

from collections.abc import Iterable, Iterator, Mapping

import numpy as np

from bnwidgets.decisions.expectation import spread
from bnwidgets.decisions.induction import Induction
from bnwidgets.decisions.outlook import cleaned
from bnwidgets.decisions.stages import Stage, Term
from bnwidgets.explain.derivation import MOST_ROWS
from bnwidgets.explain.formula import (
    MOST_SYMBOLS,
    Call,
    Formula,
    Number,
    Payoff,
    Step,
    Sum,
    Variable,
    joined,
    maximum,
    variables,
)
from bnwidgets.model.diagram import utility_weights
from bnwidgets.model.names import listing, state_text

States = Mapping[int, int]


class _Working:
    def __init__(self, solved: Induction) -> None:
        self.solved, self.dag = solved, solved.model.dag

    def named(self, nodes: Iterable[int], states: States) -> tuple[Variable, ...]:
        dag, known = self.dag, {**self.solved.fixed, **states}
        return variables(
            [
                Variable(dag.titles[n], dag.state_titles[n][known[n]] if n in known else None)
                for n in nodes
            ]
        )

    def names(self, nodes: Iterable[int]) -> tuple[str, ...]:
        return tuple(self.dag.names[node] for node in nodes)

    def titles(self, nodes: Iterable[int]) -> list[str]:
        return [self.dag.titles[node] for node in nodes]

    def worth(self, source: int, scope: Iterable[int], states: States) -> Call:
        of, name = self.named(scope, states), self.dag.titles[source]
        return Call(of, (), "V" if self.dag.kinds[source] == "decision" else "U", name=name)

    def expected(self, stage: Stage, states: States) -> Call:
        own = self.named(stage.axes[-1:], states)
        return Call(own, self.named(stage.requisite, states), "EU")

    def formula(self, stage: Stage) -> Formula:
        def symbols(term: Term) -> Formula:
            chance = Call(self.named(term.hidden, {}), self.named(sorted(term.kept), {}))
            sums = [Sum(name) for name in self.titles(term.hidden)]
            return *sums, *([chance] if sums else []), self.worth(term.source, term.scope, {})

        terms = joined("+", map(symbols, stage.terms[:MOST_ROWS]), len(stage.terms))
        return self.expected(stage, {}), "=", *(terms or [Payoff(0)])

    def outcomes(self, term: Term, states: States) -> tuple[list[tuple[float, float]], int]:
        """The probability and utility of the first outcomes that can occur, and their number."""
        chances = self.solved.chances[term.source].table[tuple(states[n] for n in term.kept)]
        cells = np.argwhere(chances > 0)

        def outcome(cell: list[int]) -> tuple[float, float]:
            known = {**self.solved.fixed, **states, **dict(zip(term.hidden, cell, strict=True))}
            table = np.asarray(self.solved.tables[term.source])
            return float(chances[tuple(cell)]), float(table[tuple(known[n] for n in term.scope)])

        return [outcome(cell) for cell in cells[:MOST_SYMBOLS].tolist()], len(cells)

    def line(self, stage: Stage, states: States) -> Formula:
        left, value = self.expected(stage, states), self.value(stage, states)
        found = [self.outcomes(term, states) for term in stage.terms]
        products: list[Formula] = [
            (Payoff(u, True),) if p == 1 else (Number.of(p), "×", Payoff(u, True))
            for outcomes, _ in found
            for p, u in outcomes
        ]
        added = joined("+", products[:MOST_SYMBOLS], sum(count for _, count in found))
        sure = len(added) < 2 or not self.allowed(stage, states)
        return left, "=", *(() if sure else (*added, "=")), Payoff(value)

    def allowed(self, stage: Stage, states: States) -> bool:
        decision, findings = stage.decision, self.solved.findings
        return (
            decision is None or decision not in findings or findings[decision][states[decision]] > 0
        )

    def value(self, stage: Stage, states: States) -> float:
        value = self.solved.values[stage.decision][tuple(states[n] for n in stage.axes)]
        stake = sum(abs(p * u) for term in stage.terms for p, u in self.outcomes(term, states)[0])
        return cleaned(value, stake)

    def cases(self, stage: Stage) -> np.ndarray:
        """The states of what the decision turns on that can occur together."""
        possible = np.ones(self.solved.values[stage.decision].shape, bool)
        for term in stage.terms:
            possible &= spread(self.solved.chances[term.source].possible, term.kept, stage.axes)
        return np.argwhere(possible.any(axis=-1))

    def case(self, stage: Stage, decision: int, cell: list[int]) -> Step:
        known, dag = dict(zip(stage.requisite, cell, strict=True)), self.dag
        options = [known | {decision: option} for option in range(dag.sizes[decision])]
        values = [self.value(stage, states) for states in options]
        policy = self.solved.policies[decision]
        chosen = dag.state_titles[decision][
            policy.choices[tuple(known[n] for n in policy.conditions)]
        ]
        when = ", ".join(
            state_text(dag.titles[n], dag.state_titles[n][s]) for n, s in known.items()
        )
        lines = [self.line(stage, states) for states in options[:MOST_SYMBOLS]]
        lines.append((self.worth(decision, stage.requisite, known), "=", *maximum(values)))
        start = f"Given {when}, the" if when else "The"
        text = f"{start} best option of {dag.titles[decision]} is {chosen}."
        return Step(text, tuple(lines), self.names(stage.axes))

    def deciding(self, stage: Stage, decision: int) -> Iterator[Step]:
        name, about = self.dag.titles[decision], self.names(stage.axes)
        if not stage.terms:
            yield Step(f"No utility depends on {name}, so any option will do.", (), about)
            return
        text = (
            f"For each option of {name}, weigh each utility that it bears on by its probability. "
            "V is the worth of a decision that is taken at its best."
        )
        if stage.requisite:
            text += f" Of what is known by then, it needs {listing(self.titles(stage.requisite))}."
        yield Step(text, (self.formula(stage),), about)
        cases = self.cases(stage)
        yield from (self.case(stage, decision, cell) for cell in cases[:MOST_ROWS].tolist())
        if len(cases) > MOST_ROWS:
            yield Step(f"The other {len(cases) - MOST_ROWS:,} cases go the same way.", (), about)

    def ending(self, stage: Stage) -> Step:
        text = "The expected utility adds up what is left, over all that is yet to be seen."
        return Step(text, (self.formula(stage), self.line(stage, {})))


def opening(solved: Induction, assumed: str) -> str:
    """What the working takes as given, and in which order it goes."""
    dag = solved.model.dag
    order = [dag.titles[d] for d in solved.order.decisions if d not in solved.observed]
    text = f"Everything is given {assumed}. " if assumed else ""
    if any(weight != 1 for weight in utility_weights(solved.model).values()):
        text += "Each utility is multiplied by its weight. "
    if len(order) > 1:
        text += f"The decisions are {listing(order)}, in that order. Work back from the last. "
    return text


def term_by_term(solved: Induction, assumed: str) -> tuple[Step, ...]:
    working, steps = _Working(solved), list[Step]()
    for stage in solved.stages:
        decision = stage.decision
        steps += [working.ending(stage)] if decision is None else working.deciding(stage, decision)
    first = steps[0]
    return Step(opening(solved, assumed) + first.text, first.lines, first.nodes), *steps[1:]
