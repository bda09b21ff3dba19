"""A network over time worked step by step: filtering, and the trellis of the likeliest path."""

import math
from collections.abc import Iterator, Sequence
from functools import cached_property
from typing import Literal, cast, get_args

import numpy as np

from bnwidgets.explain.factors import log_sum
from bnwidgets.explain.formula import (
    Call,
    Column,
    Formula,
    Number,
    Step,
    Trellis,
    Variable,
    joined,
    variables,
)
from bnwidgets.model.arrays import Floats, Ints
from bnwidgets.model.earlier import lagged
from bnwidgets.model.errors import NetworkError, TooLargeError
from bnwidgets.model.evidence import finding_of, finding_text
from bnwidgets.model.limits import count_text
from bnwidgets.model.model import Model
from bnwidgets.model.names import listing, suggestion
from bnwidgets.model.titles import Titles
from bnwidgets.temporal.markov import Markov
from bnwidgets.temporal.recursions import viterbi
from bnwidgets.temporal.slices import Interface

MOST_STATES = 16
Working = Literal["filtering", "trellis"]


def checked_working(method: str) -> Working:
    if method not in (known := get_args(Working)):
        raise NetworkError(f"There is no method {method!r}. {suggestion(str(method), known)}")
    return cast(Working, method)


def require_small(model: Model, interface: Interface) -> None:
    """Refuse a hidden state that is too large to work by hand, or none at all."""
    if not interface.members:
        raise NetworkError(
            "No step of this network depends on an earlier one, so there is nothing to carry on."
        )
    if interface.size > MOST_STATES:
        names = listing(dict.fromkeys(model.nodes[node] for node, _ in interface.members), 4)
        raise TooLargeError(
            f"Each step hands on {count_text(interface.size)} joint states, of {names}, and the "
            f"working is shown for up to {MOST_STATES}."
        )


class Recursions:
    """The sentences and sums for any step of a run. The state is all that a step hands on."""

    def __init__(self, model: Model, run: Markov) -> None:
        self._dag, self._run, self._seen = model.dag, run, run.slices.observations
        self._members, self._digits = run.interface.members, run.interface.states
        self.nodes = tuple(dict.fromkeys(model.nodes[node] for node, _ in self._members))
        self._titles = Titles(model.dag).each(self.nodes)

    def filtering(self, step: int) -> Iterator[Step]:
        """Predict, and then update."""
        matrix, emission = (tables[which[step]] for tables, which in self._run.chain)
        before = self._filtered(step - 1) if step else np.zeros(1)
        matrix = np.where(self._allowed(step), matrix[: len(before)], -np.inf)
        early, late = self._findings(step)
        # What is as likely after every state, such as a move, is only a condition.
        totals = log_sum(matrix)[before > -np.inf]
        is_condition = bool(np.allclose(totals, totals[0], rtol=0, atol=1e-12))
        matrix = matrix - totals[0] * is_condition
        predicted = log_sum((matrix + before[:, None]).T)
        joint = () if is_condition else self._named(step, early)
        given = self._evidence(step - 1) + (self._named(step, early) if is_condition else ())
        text = "weigh each way into a state by the belief at the step before, and add up."
        text = (
            f"Step {step:,}, predict: {text}" if step else "Step 0 starts from the initial tables."
        )
        if early:
            how = "The tables are those for" if is_condition else "Each term has the likelihood of"
            text += f" {how} {self._told(step, early)}."
        lines = []
        for state in self._states(step):
            left = Call(self._state(step, state) + joint, given)
            terms = _products(matrix[:, state], before) if step else []
            working = (*joined("+", terms, len(terms)), "=") if terms else ()
            lines.append((left, "=", *working, Number(predicted[state])))
        yield Step(text, tuple(lines), self.nodes)
        if not (late or joint):
            rest = "Nothing more is" if early else "Nothing is"
            yield Step(f"{rest} observed at step {step:,}, so that is the belief.", (), self.nodes)
            return
        total, terms = Number(float(log_sum(predicted + emission))), _products(emission, predicted)
        lines = [
            (
                Call(joint + self._named(step, late), given),
                "=",
                *joined("+", terms, len(terms)),
                "=",
                total,
            )
        ]
        for state in self._states(step):
            lines.append(
                (
                    *(Call(self._state(step, state), self._evidence(step)), "="),
                    *(Number(emission[state]), "×", Number(predicted[state]), "/", total, "="),
                    Number(emission[state] + predicted[state] - total.log),
                )
            )
        text = f"multiply by the likelihood of {self._told(step, late)}, and " if late else ""
        yield Step(f"Step {step:,}, update: {text}divide by the total.", tuple(lines), self.nodes)

    def legend(self) -> str:
        what = "observations and interventions" if self._seen.forced else "observations"
        return f"A subscript is a step, and e stands for the {what} of some steps."

    def trellis(self, logs: Floats, steps: range) -> Step:
        """A picture of some steps. `logs` has a row for every step, of each state's best path."""
        dag = self._dag
        name = ", ".join(lagged(dag.titles[node], age) for node, age in self._members)
        titles = [dag.state_titles[node] for node, _ in self._members]
        states = tuple(
            ", ".join(own[at] for own, at in zip(titles, digits, strict=True))
            for digits in self._digits.T
        )
        columns = tuple(self._column(logs, step) for step in steps)
        text = (
            "A box holds m: the probability of the best path to it, with the observations so far. "
            f"The bold path leads back from the largest m of step {len(logs) - 1:,}."
        )
        blank = (dag.titles[node] for node in np.flatnonzero(self._seen.codes.min(axis=1) < 0))
        if others := listing((name for name in blank if name not in self._titles), 3):
            text += f" Blanks in {others} take their best states too."
        return Step(text, nodes=self.nodes, trellis=Trellis(name, states, columns))

    def maximising(self, logs: Floats, step: int) -> Step:
        """Where one column of the trellis comes from."""
        matrix, emission = (tables[which[step]] for tables, which in self._run.best_chain)
        lines: list[Formula] = []
        for state in self._states(step):
            terms = _products(matrix[:, state], logs[step - 1]) if step else []
            ways: Formula = ("max", "(", *joined(",", terms, len(terms)), ")")
            if len(terms) < 2:
                ways = terms[0] if terms else (Number(-math.inf if step else matrix[0, state]),)
            left = Call(self._state(step, state), function="m")
            lines.append(
                (left, "=", Number(emission[state]), "×", *ways, "=", Number(logs[step, state]))
            )
        text = "the best way in, a transition times the m before" if step else "the prior"
        seen = self._told(step, [node for part in self._findings(step) for node in part])
        at = f"Step {step:,}, with {seen or 'nothing observed'}"
        return Step(f"{at}: the state's likelihood, times {text}.", tuple(lines), self.nodes)

    @cached_property
    def _path(self) -> Ints:
        return viterbi(self._run.best_chain)

    def _column(self, logs: Floats, step: int) -> Column:
        tables, which = self._run.best_chain.transitions
        sources = (tables[which[step]] + logs[step - 1, :, None]).argmax(axis=0)
        sources[self._path[step]] = self._path[step - 1]  # In a tie, the path has chosen.
        return Column(
            step, tuple(logs[step].tolist()), tuple(sources.tolist()), int(self._path[step])
        )

    def _filtered(self, step: int) -> Floats:
        (tables, which), (predicted, totals) = self._run.chain.emissions, self._run.messages
        return np.asarray(predicted[:, step] + tables[which[step]] - totals[step])

    def _allowed(self, step: int) -> Floats:
        """Not 0 for the states that agree with what is set from outside."""
        allowed = np.ones(self._digits.shape[1])
        for (node, age), digits in zip(self._members, self._digits, strict=True):
            if not age and self._is_set(node, step):
                allowed *= digits == self._seen.codes[node, step]
        return allowed

    def _is_set(self, node: int, step: int) -> bool:
        forced = self._seen.forced
        return node in forced and bool(forced[node][step]) and self._seen.codes[node, step] >= 0

    def _findings(self, step: int) -> tuple[list[int], list[int]]:
        """The nodes whose findings count in a step's transition, and those in its emission."""
        (half,) = (half for half in self._run.slices.transitions if step in half.steps)
        seen = np.flatnonzero(self._seen.codes[:, step] >= 0).tolist()
        early = [node for node in seen if node in half.own or self._is_set(node, step)]
        return early, [node for node in seen if node not in early]

    def _states(self, step: int) -> list[int]:
        """The joint states, less those that differ only before the first step."""
        unborn = [age > step for _, age in self._members]
        return np.flatnonzero(~self._digits[unborn].any(axis=0)).tolist()

    def _variable(self, node: int, step: int, state: int) -> Variable:
        dag = self._dag
        when = "" if node in dag.static else str(step)
        if state >= dag.sizes[node]:
            return Variable(f"finding on {dag.titles[node]}", when=when)
        return Variable(dag.titles[node], dag.state_titles[node][state], when=when)

    def _state(self, step: int, state: int) -> tuple[Variable, ...]:
        pairs = zip(self._members, self._digits[:, state].tolist(), strict=True)
        return variables(
            [self._variable(n, step - age, at) for (n, age), at in pairs if age <= step]
        )

    def _named(self, step: int, nodes: Sequence[int]) -> tuple[Variable, ...]:
        codes = self._seen.codes[:, step]
        seen = (node for node in nodes if not self._is_set(node, step))
        forced = [
            Variable(self._dag.titles[node], self._dag.state_titles[node][codes[node]], forced=True)
            for node in nodes
            if self._is_set(node, step)
        ]
        return variables([*(self._variable(node, step, codes[node]) for node in seen), *forced])

    def _evidence(self, last: int) -> tuple[Variable, ...]:
        if not (self._seen.codes[:, : last + 1] >= 0).any():
            return ()
        return (Variable("e", when=f"0:{last}" if last else "0"),)

    def _told(self, step: int, nodes: Sequence[int]) -> str:
        dag, texts = self._dag, []
        for node in nodes:
            (weights,) = self._seen.weights(node, dag.sizes[node], np.array([step]))
            text = finding_text(dag.titles[node], finding_of(dag.state_titles[node], weights))
            texts.append(f"do({text})" if self._is_set(node, step) else text)
        return listing(texts, 6)


def _products(first: Floats, second: Floats) -> list[Formula]:
    """The products of two rows of logarithms, less those that are 0."""
    pairs = zip(first.tolist(), second.tolist(), strict=True)
    return [(Number(one), "×", Number(other)) for one, other in pairs if one + other > -math.inf]
