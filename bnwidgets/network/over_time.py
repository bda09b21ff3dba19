"""The result of `Network.over_time`."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import cached_property, partial
from typing import Generic, NamedTuple, TypeVar

import numpy as np
import pandas as pd

from bnwidgets.explain.formula import Step
from bnwidgets.explain.recursions import Recursions, Working, checked_working, require_small
from bnwidgets.model.arguments import Name
from bnwidgets.model.arrays import Floats
from bnwidgets.model.earlier import lagged
from bnwidgets.model.errors import NetworkError
from bnwidgets.model.limits import whole_number
from bnwidgets.model.model import Model
from bnwidgets.model.names import counted
from bnwidgets.network import labelled
from bnwidgets.network.explanation import Explanation
from bnwidgets.network.placeholders import time_remark
from bnwidgets.temporal.markov import Markov
from bnwidgets.temporal.observations import Observations
from bnwidgets.temporal.recursions import MAXIMA, forward
from bnwidgets.temporal.slices import Interface
from bnwidgets.temporal.solving import placeholder_uses, solve

T = TypeVar("T")
_SHOWN_STEPS, _SHOWN_NODES, _SHOWN_STATES = 12, 4, 3
_WORKED_STEPS, _AROUND = 10, 5


class ByNode(Mapping[str, T], Generic[T]):
    """A result for each of some nodes, worked out when it is asked for."""

    def __init__(self, model: Model, nodes: Sequence[int], make: Callable[[int], T]) -> None:
        self._dag, self._nodes, self._make = model.dag, nodes, make

    def __getitem__(self, name: Name) -> T:
        return self._make(self._dag.find(name))

    def __contains__(self, name: object) -> bool:
        return name in list(self)

    def __iter__(self) -> Iterator[str]:
        return (self._dag.names[node] for node in self._nodes)

    def __len__(self) -> int:
        return len(self._nodes)

    def __repr__(self) -> str:
        return f"<by node: {list(self)}>"


class StepMatrices(NamedTuple):
    """One step of filtering, over the joint states of the nodes that later steps depend on."""

    transition: pd.DataFrame
    """From the state before, by row. At step 0 it has one row, the prior."""
    predicted: pd.Series
    """The last step's `filtered`, times `transition`."""
    emission: pd.Series
    """The likelihood of the observations that `transition` does not hold already."""
    filtered: pd.Series
    """`predicted` times `emission`, normalised."""
    log_likelihood: float
    """Of this step's observations, given those before."""


class OverTime:
    """What is believed at each step. Steps count from 0.

    >>> bn.examples.umbrella_days().over_time([{"Umbrella": "yes"}] * 2)
    2 steps, log-likelihood -1.04555
         Rain = yes
           filtered smoothed
    step
    0         0.818    0.883
    1         0.883    0.883
    """

    def __init__(self, model: Model, observations: Observations) -> None:
        self._model, self._observations = model, observations
        self._run = solve(model, observations)
        self._known: dict[tuple[int, bool], Floats] = {}
        self.steps = len(observations)
        """The number of steps, predicted ones included."""
        self.log_likelihood = self._run.log_likelihood
        """The natural logarithm of the probability of the observations."""

    @property
    def filtered(self) -> ByNode[pd.DataFrame]:
        """By node, its probabilities at each step, given the observations up to that step."""
        return ByNode(self._model, range(len(self._model)), partial(self._frame, smoothed=False))

    @property
    def smoothed(self) -> ByNode[pd.DataFrame]:
        """By node, its probabilities at each step, given all the observations."""
        return ByNode(self._model, range(len(self._model)), partial(self._frame, smoothed=True))

    @property
    def static(self) -> ByNode[pd.Series]:
        """By static node, its probabilities given all the observations."""
        return ByNode(self._model, self._model.dag.static, self._posterior)

    @cached_property
    def likeliest(self) -> pd.DataFrame:
        """The states of all nodes, at all steps, that are likeliest together.

        It has a row for each step and a column for each node. Blanks and predicted steps take part.
        """
        return labelled.cases(self._model.dag, self._run.likeliest()).rename_axis("step")

    @cached_property
    def remark(self) -> str:
        """Which placeholder rows the beliefs may rest on. It is empty if there are none."""
        return time_remark(placeholder_uses(self._model, self._run))

    def _beliefs(self, node: int, smoothed: bool) -> Floats:
        if (node, smoothed) not in self._known:
            beliefs = self._run.beliefs(node, smoothed)
            if len(beliefs) < self.steps and not smoothed:
                beliefs = solve(self._model, self._observations, (node,)).beliefs(node, smoothed)
            # Rounding in the sum over hidden states must not leave what is certain short of 1.
            beliefs = beliefs / beliefs.sum(axis=1, keepdims=True)
            self._known[node, smoothed] = np.broadcast_to(beliefs, (self.steps, beliefs.shape[1]))
        return self._known[node, smoothed]

    def _frame(self, node: int, smoothed: bool) -> pd.DataFrame:
        states = pd.Index(self._model.dag.states[node], name=self._model.nodes[node])
        steps = pd.RangeIndex(self.steps, name="step")
        return pd.DataFrame(self._beliefs(node, smoothed), steps, states, copy=True)

    def _posterior(self, node: int) -> pd.Series:
        if node not in self._model.dag.static:
            raise NetworkError(f"{self._model.nodes[node]!r} repeats, so look in `smoothed`.")
        return labelled.joint(self._model.dag, [node], self._beliefs(node, True)[0].copy())

    @property
    def markov(self) -> Markov:
        """The run as a hidden Markov model, whose `chain` has every step's matrices as arrays."""
        if not isinstance(self._run, Markov):
            raise NetworkError(
                "The steps of this network are too entangled to be written as matrices, so it "
                "was unrolled."
            )
        return self._run

    @cached_property
    def _joint_states(self) -> pd.Index:
        dag, members = self._model.dag, self.markov.interface.members
        names = [lagged(dag.names[node], age) for node, age in members]
        if len(members) < 2:
            return pd.Index(dag.states[members[0][0]], name=names[0]) if names else pd.Index([""])
        return pd.MultiIndex.from_product([dag.states[node] for node, _ in members], names=names)

    def matrices(self, step: int) -> StepMatrices:
        """The numbers with which one step predicts, and then updates.

        >>> days = bn.examples.umbrella_days().over_time([{"Umbrella": "yes"}] * 2)
        >>> days.matrices(1).predicted.round(3).tolist()
        [0.627, 0.373]
        """
        self._checked_step(step)
        matrix, emission = (tables[which[step]] for tables, which in self.markov.chain)
        predicted, total = (each[..., step] for each in self.markov.messages)
        now = self._joint_states
        before = now.set_names([f"{name} before" if name else None for name in now.names])
        return StepMatrices(
            pd.DataFrame(np.exp(matrix if step else matrix[:1]), before if step else [""], now),
            pd.Series(np.exp(predicted), now, name="predicted"),
            pd.Series(np.exp(emission), now, name="emission"),
            pd.Series(np.exp(predicted + emission - total), now, name="filtered"),
            float(total),
        )

    @cached_property
    def trellis(self) -> pd.DataFrame:
        """For each step and joint state, the log-probability of the likeliest path to there."""
        chain = self.markov.best_chain
        messages = forward(chain, MAXIMA)
        logs = messages.updated(chain.emissions) + messages.totals.cumsum()
        return pd.DataFrame(logs.T, pd.RangeIndex(self.steps, name="step"), self._joint_states)

    def explain(
        self, method: Working = "filtering", step: int | None = None
    ) -> Explanation[pd.DataFrame]:
        """The working of the first ten steps, or of one `step`.

        "filtering" predicts and then updates, and its result has the filtered beliefs of those
        steps. "trellis" finds the likeliest path, and its result is their rows of `trellis`.

        >>> days = bn.examples.umbrella_days().over_time([{"Umbrella": "yes"}] * 2)
        >>> days.explain(step=1).result.round(3).to_numpy().tolist()
        [[0.883, 0.117]]
        """
        shown = range(min(self.steps, _WORKED_STEPS))
        if step is not None:
            shown = range(self._checked_step(step), step + 1)
        work = self._recursions
        if checked_working(method) == "filtering":
            steps = [Step(work.legend()), *(each for at in shown for each in work.filtering(at))]
            rows = [self.matrices(at).filtered for at in shown]
            result = pd.DataFrame(rows, pd.Index(shown, name="step"))
        else:
            logs, start = self.trellis.to_numpy(), max(min(shown[0] - 2, self.steps - _AROUND), 0)
            drawn = shown if step is None else range(start, min(start + _AROUND, self.steps))
            steps = [work.trellis(logs, drawn), *(work.maximising(logs, at) for at in shown)]
            result = self.trellis.loc[list(shown)]
        if step is None and len(shown) < self.steps:
            steps.append(Step(f"So on to step {self.steps - 1:,}. Give a step to see its working."))
        caveats = [Step(self.remark)] if self.remark else []
        return Explanation((*steps, *caveats), result)

    @cached_property
    def _recursions(self) -> Recursions:
        require_small(self._model, Interface(self._model, self._observations))
        return Recursions(self._model, self.markov)

    def _checked_step(self, step: int) -> int:
        if whole_number("The step", step, least=0) >= self.steps:
            raise NetworkError(f"There is no step {step:,}; the last is {self.steps - 1:,}.")
        return step

    def _summary(self) -> tuple[str, pd.DataFrame]:
        """A heading, and the first steps of the nodes that were seen least."""
        dag, blanks = self._model.dag, (self._observations.codes < 0).sum(axis=1)
        never_seen = np.flatnonzero(blanks == blanks.max(initial=0)).tolist()
        nodes = sorted(never_seen, key=lambda node: node in dag.static)[:_SHOWN_NODES]
        kinds = {"filtered": self.filtered} if isinstance(self._run, Markov) else {}
        columns: dict[tuple[str, str], pd.Series] = {}
        for name in (dag.names[node] for node in nodes):
            frames = {kind: by[name] for kind, by in (kinds | {"smoothed": self.smoothed}).items()}
            smoothed = frames["smoothed"].head(_SHOWN_STEPS)
            states = smoothed.columns[:1] if smoothed.shape[1] == 2 else smoothed.columns
            strongest = smoothed[states].max().nlargest(_SHOWN_STATES).index
            for state in states[states.isin(strongest)]:
                columns |= {(f"{name} = {state}", k): f[state] for k, f in frames.items()}
        shown = f"; the first {_SHOWN_STEPS} are shown" if self.steps > _SHOWN_STEPS else ""
        heading = f"{counted(self.steps, 'step')}, log-likelihood {self.log_likelihood:.6g}{shown}"
        return heading, pd.DataFrame({key: c.head(_SHOWN_STEPS) for key, c in columns.items()})

    def __repr__(self) -> str:
        heading, frame = self._summary()
        return "\n".join([heading, *map(str.rstrip, str(frame.round(3)).splitlines())])

    def _repr_html_(self) -> str:
        from bnwidgets.drawing.html import render

        heading, frame = self._summary()
        return render("over_time", heading=heading, frame=frame, remark=self.remark)
