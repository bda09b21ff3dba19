"""The adjustment formula, worked out from what can be learned by watching."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from bnwidgets import inference
from bnwidgets.explain.formula import Call, Formula, Number, Step, Sum, Variable, joined, variables
from bnwidgets.model.arrays import Floats
from bnwidgets.model.model import Model
from bnwidgets.model.names import listing, state_text

_MOST_TERMS = 8


@dataclass(frozen=True, eq=False)
class Adjustment:
    """One state of an effect, for each state of a cause. What is undefined is NaN."""

    model: Model
    cause: int
    effect: Variable
    adjusted: Sequence[int]
    shares: Floats
    """P(z), for each stratum: each combination of the states that are adjusted for."""
    within: Floats
    """P(effect | cause, z), by the cause's state and the stratum."""
    unadjusted: Floats

    @classmethod
    def of(
        cls, model: Model, cause: int, effect: int, state: int, adjusted: Sequence[int]
    ) -> "Adjustment":
        dag = model.dag
        joint = inference.joint(model, [cause, *adjusted, effect], {})
        joint = joint.reshape(dag.sizes[cause], -1, dag.sizes[effect])
        with np.errstate(invalid="ignore"):
            within = joint[..., state] / joint.sum(axis=2)
            unadjusted = joint[..., state].sum(axis=1) / joint.sum(axis=(1, 2))
        outcome = Variable(dag.titles[effect], dag.state_titles[effect][state])
        return cls(model, cause, outcome, adjusted, joint.sum(axis=(0, 2)), within, unadjusted)

    @property
    def values(self) -> Floats:
        occurring = self.shares > 0
        return self.within[:, occurring] @ self.shares[occurring]

    def step(self, state: int) -> Step:
        """The formula for one state of the cause, and its terms."""
        dag = self.model.dag
        cause = Variable(dag.titles[self.cause], dag.state_titles[self.cause][state])
        names = [dag.titles[node] for node in self.adjusted]
        strata, occurring = variables([Variable(name) for name in names]), self.shares.nonzero()[0]
        within, total = self.within[state], float(self.values[state])
        if math.isnan(total):
            return Step(self._never(cause, int(occurring[np.isnan(within[occurring]).argmax()])))
        if not names:
            seen: Formula = Call((self.effect,), (cause,)), "=", Number.of(total)
            return Step("With nothing to adjust for, the estimate is what is seen.", (seen,))
        formula = Sum(", ".join(names)), Call((self.effect,), (cause, *strata)), Call(strata)
        terms: Iterator[Formula] = (
            (Number.of(within[at]), "×", Number.of(self.shares[at]))
            for at in occurring[:_MOST_TERMS]
        )
        summed: Formula = "=", *joined("+", terms, len(occurring)), "=", Number.of(total)
        return Step(
            f"Compare within each state of {listing(names)}, and weigh those as in everyone.",
            (formula, summed),
            tuple(dag.names[node] for node in self.adjusted),
        )

    def _never(self, cause: Variable, stratum: int) -> str:
        dag = self.model.dag
        states = np.unravel_index(stratum, [dag.sizes[node] for node in self.adjusted])
        pairs = zip(self.adjusted, states, strict=True)
        where = ", ".join(state_text(dag.titles[n], dag.state_titles[n][at]) for n, at in pairs)
        return (
            f"{state_text(cause.name, str(cause.state))} never occurs{where and ' where '}{where}, "
            "so there is nothing to compare, and the formula is undefined."
        )
