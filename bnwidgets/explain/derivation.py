"""What enumeration and variable elimination share: the opening, the ending and the costs."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from bnwidgets.explain.factors import Factor, Problem, log_sum
from bnwidgets.explain.formula import Formula, Number, Step, Sum, Words, series
from bnwidgets.model.arrays import Floats
from bnwidgets.model.limits import count_text
from bnwidgets.model.names import listing
from bnwidgets.model.titles import Titles

MOST_ROWS = 8


@dataclass(frozen=True)
class Operations:
    """The arithmetic of a method, before normalising."""

    multiplications: int = 0
    additions: int = 0

    @classmethod
    def of(cls, n_factors: int, cells: int, sums: int) -> "Operations":
        """Multiplying factors into `cells` terms, and adding those up to `sums` numbers."""
        return cls(cells * (n_factors - 1), cells - sums)

    @property
    def total(self) -> int:
        return self.multiplications + self.additions

    def __add__(self, other: "Operations") -> "Operations":
        return Operations(
            self.multiplications + other.multiplications, self.additions + other.additions
        )

    def __str__(self) -> str:
        return (
            f"{count_text(self.multiplications)} multiplications "
            f"and {count_text(self.additions)} additions"
        )


@dataclass(frozen=True, eq=False)
class Derivation:
    steps: tuple[Step, ...]
    result: Floats
    """The posterior, with one axis per target."""
    operations: Operations
    order: tuple[str, ...] = ()
    """The order in which hidden nodes were eliminated."""


def opening(problem: Problem) -> list[Step]:
    """Sort the variables, and write the query as a sum over a product of CPT cells."""
    query, evidence, hidden = problem.named(problem.targets), problem.evidence, problem.hidden
    forced = Titles(problem.model.dag).each(problem.forced)
    text = (
        f"Query: {listing(problem.titles(problem.targets))}. "
        f"Evidence: {listing(problem.titles(list(problem.findings))) or 'none'}. "
        + (f"Set from outside: {listing(forced)}. " if problem.forced else "")
        + f"Hidden: {listing(problem.titles(hidden)) or 'none'}."
    )
    relevant = {*problem.relevant, *problem.set_aside}
    if barren := [name for at, name in enumerate(problem.model.dag.titles) if at not in relevant]:
        text += (
            f" Left out: {listing(barren, 4)}. A node that is no ancestor of the query "
            "or the evidence sums to 1."
        )
    if evidence:
        text += " The constant α will make the answer sum to 1."
    left = problem.call(query, evidence)
    first: Formula = (left, "=", "α", problem.call(query + evidence)) if evidence else (left,)
    sums = series([Sum(name) for name in problem.titles(hidden)])
    product = series([factor.symbol for factor in problem.factors])
    second = "The joint is the product of each node's table"
    second += ", and the hidden nodes are summed out." if hidden else "."
    if problem.forced:
        second += " A node that is set from outside has its state for certain, not from its table."
    if problem.weighted:
        second += " Each λ is the likelihood of a finding under each state of its node."
    return [
        Step(text, (first,), problem.names(problem.targets)),
        Step(
            second, ((problem.call(query + evidence), "=", *sums, *product),), problem.names(hidden)
        ),
    ]


def product_at(factors: Sequence[Factor], states: dict[int, int]) -> Formula:
    """The cells that one term multiplies."""
    return series([Number(factor.at(states)) for factor in factors], "×")


def more_rows(total: int, shown: int = MOST_ROWS) -> tuple[Formula, ...]:
    return ((Words(f"… {count_text(total - shown)} more rows"),),) if total > shown else ()


def ending(problem: Problem, logs: Floats) -> tuple[Step, Floats]:
    """Normalise P(targets, evidence), given as a flat array of logarithms."""
    total = float(log_sum(logs))
    result = np.exp(logs - total)
    lines: list[Formula] = []
    if problem.evidence:
        terms = series([Number(log) for log in logs[:MOST_ROWS].tolist()], "+", len(logs))
        lines.append((problem.call(problem.evidence), "=", *terms, "=", Number(total)))
    shown = min(len(logs), 4 * MOST_ROWS)
    for row in range(shown):
        states = problem.assignment(problem.targets, row)
        left = problem.call(problem.named(problem.targets, states), problem.evidence)
        working: Formula = (Number(logs[row]), "/", Number(total), "=") if problem.evidence else ()
        lines.append((left, "=", *working, Number(logs[row] - total)))
    text = (
        "Normalise: divide by the probability of the evidence, which is the sum over the query."
        if problem.evidence
        else "With no evidence, the sums are the answer."
    )
    step = Step(text, (*lines, *more_rows(len(logs), shown)), problem.names(problem.targets))
    return step, result.reshape([problem.model.dag.sizes[node] for node in problem.targets])
