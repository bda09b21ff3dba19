"""The result of `bn.validate`."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property

import numpy as np
import pandas as pd

from bnwidgets.data import Cases, Remark
from bnwidgets.data.identity import RowNames
from bnwidgets.drawing.numbers import percent
from bnwidgets.learning.measures import Measures
from bnwidgets.learning.rows import distinct_rows
from bnwidgets.model.limits import whole_number
from bnwidgets.model.names import counted, listing, state_position, unused_name
from bnwidgets.model.node import Node

RULED_OUT = "(ruled out)"
_SHOWN_STATES = 12


@dataclass(frozen=True)
class Miss:
    """A case, with those that are just like it, at its worst prediction."""

    label: object
    """The label of its row in the data."""
    evidence: dict[str, str]
    """What it shows of the other nodes."""
    actual: str
    """The target's true state."""
    predicted: str
    """Its likeliest state."""
    probability: float
    """What the model gave to the actual state."""
    cases: float
    """How many cases are like it."""
    place: str = ""
    """Its ID, if the data have a column of them, and its row in the file."""


@dataclass(frozen=True, eq=False, repr=False)
class Validation:
    """How well a target was predicted. A case that the model rules out counts as wholly wrong."""

    method: str
    """How the cases were predicted, in words."""
    measures: Measures
    """The arrays from which the other results come."""
    _nodes: Sequence[Node]
    _target: int
    _cases: Cases
    remarks: tuple[Remark, ...] = ()
    """Any doubts about the result."""
    _unobserved: tuple[int, ...] = ()
    _names: RowNames = field(default_factory=RowNames)

    @property
    def target(self) -> str:
        """The node that was predicted."""
        return self._nodes[self._target].name

    @property
    def predictors(self) -> tuple[str, ...]:
        """The nodes whose columns were the evidence."""
        seen = np.flatnonzero(self._cases.codes.max(axis=1) >= 0).tolist()
        return tuple(self._nodes[at].name for at in seen if at != self._target)

    @property
    def unobserved(self) -> tuple[str, ...]:
        """The nodes whose columns were kept from the predictions."""
        return tuple(self._nodes[at].name for at in self._unobserved)

    @property
    def basis(self) -> str:
        """Those two in a sentence."""
        titles = {node.name: node.title for node in self._nodes}
        seen, unseen = ([titles[n] for n in names] for names in (self.predictors, self.unobserved))
        used = listing(seen) if 0 < len(seen) <= 4 else counted(len(seen), "column")
        without = f", without {listing(unseen, 12)}" if unseen else ""
        return f"Predicted from {used}{without}."

    @cached_property
    def probabilities(self) -> pd.DataFrame:
        """A row for each tested row of the data, a column for each state; NaN if ruled out."""
        states = pd.Index(self.measures.states, name=self.target)
        return pd.DataFrame(self.measures.probabilities, self._index, states, copy=True)

    @property
    def actual(self) -> pd.Series:
        """The true state, for each row of `probabilities`."""
        states = np.array(self.measures.states, object)
        return pd.Series(states[self.measures.actual], self._index, name=self.target)

    @property
    def weights(self) -> pd.Series:
        """The cases that each row of `probabilities` stands for."""
        return pd.Series(self.measures.weights, self._index, name="cases", copy=True)

    @property
    def accuracy(self) -> float:
        """The share of cases whose likeliest state was the true one."""
        return self.measures.accuracy

    @property
    def baseline(self) -> float:
        """The accuracy of always answering the commonest state of the training cases."""
        return self.measures.baseline

    @property
    def auc(self) -> float:
        """The area under the ROC curve; for more states, the mean of each against the rest."""
        return self.measures.auc

    @property
    def log_loss(self) -> float:
        """The mean of minus the natural logarithm of the true state's probability."""
        return self.measures.log_loss

    @property
    def brier(self) -> float:
        """The mean squared error of the probabilities: at most 1 for two states, and else 2."""
        return self.measures.brier

    @property
    def ruled_out(self) -> float:
        """How many cases had probability 0 whatever the target, or a value that is no state."""
        return self.measures.ruled_out

    @property
    def confusion(self) -> pd.DataFrame:
        """Cases by actual state (rows) and predicted state, with a column for any ruled out."""
        states, cells = self.measures.states, self.measures.confusion
        frame = pd.DataFrame(
            cells if (cells % 1).any() else cells.astype(np.int64),
            pd.Index(states, name="actual"),
            pd.Index([*states, RULED_OUT], name="predicted"),
            copy=True,
        )
        return frame if self.ruled_out else frame.iloc[:, :-1]

    def _renamed(self, nodes: Sequence[Node]) -> "Validation":
        """In the present names of the same nodes and states."""
        measures = replace(self.measures, states=nodes[self._target].states)
        return replace(self, measures=measures, _nodes=nodes)

    def misses(self, n: int = 10) -> list[Miss]:
        """The `n` different cases whose true state got least probability, worst first."""
        n, measures, codes = (
            whole_number("The number of cases", n, least=0),
            self.measures,
            self._cases.codes,
        )
        kinds = distinct_rows(codes.clip(-1))[1][measures.rows]
        order, cases = (
            np.argsort(measures.of_actual, kind="stable"),
            np.bincount(kinds, measures.weights),
        )
        states, found = (*measures.states, RULED_OUT), []
        for at in order[~pd.Index(kinds[order]).duplicated()][:n]:
            row = zip(self._nodes, codes[:, measures.rows[at]].tolist(), strict=True)
            shown = {node.name: node.states[code] for node, code in row if code >= 0}
            actual = shown.pop(self.target)
            label, predicted = self._index[[at]].tolist()[0], states[measures.predicted[at]]
            found.append(
                Miss(
                    label,
                    shown,
                    actual,
                    predicted,
                    float(measures.of_actual[at]),
                    float(cases[kinds[at]]),
                    self._names.name(int(measures.rows[at]), label),
                )
            )
        return found

    def worst(self, n: int = 10) -> pd.DataFrame:
        """`misses` as a table: what happened, what was predicted, and then the evidence."""
        misses = self.misses(n)
        seen = [node.name for node in self._nodes if any(node.name in m.evidence for m in misses)]
        fields = ["actual", "predicted", "probability", "cases"]
        fields += ["place"] if self._names.lines is not None or self._names.ids is not None else []
        return pd.DataFrame(
            [[*(getattr(m, f) for f in fields), *map(m.evidence.get, seen)] for m in misses],
            pd.Index([miss.label for miss in misses]),
            [*(unused_name(name, seen) for name in fields), *seen],
        )

    def roc_svg(self, state: str | None = None, theme: str | None = None) -> str:
        """The ROC plot of one state or of the commonest. `theme` is "light" or "dark".

        Without a theme it is for use inside a page, whose text colour it takes.
        """
        from bnwidgets.drawing.curves import roc_svg

        return roc_svg(self.measures, self._nodes[self._target], self._plotted(state), theme)

    def calibration_svg(self, state: str | None = None, theme: str | None = None) -> str:
        """The calibration plot, with the arguments of `roc_svg`."""
        from bnwidgets.drawing.curves import calibration_svg

        return calibration_svg(
            self.measures, self._nodes[self._target], self._plotted(state), theme
        )

    def roc_png(self, state: str | None = None, theme: str = "light") -> bytes:
        """The plot of `roc_svg`, as the bytes of a PNG file."""
        from bnwidgets.drawing.png import png_of

        return png_of(self.roc_svg(state, theme))

    def calibration_png(self, state: str | None = None, theme: str = "light") -> bytes:
        """The plot of `calibration_svg`, as the bytes of a PNG file."""
        from bnwidgets.drawing.png import png_of

        return png_of(self.calibration_svg(state, theme))

    def _plotted(self, state: str | None) -> list[int]:
        """Of two states, the rarer says it all."""
        from bnwidgets.drawing.curves import MOST_CURVES

        measures = self.measures
        if state is not None:
            return [state_position(self.target, measures.states, state)]
        occurring = [at for at in measures.commonest(MOST_CURVES) if measures.totals[at]]
        return (
            [min(occurring, key=measures.totals.item)] if len(measures.states) == 2 else occurring
        )

    @cached_property
    def _index(self) -> pd.Index:
        return self._cases.index[self.measures.rows]

    def __repr__(self) -> str:
        return (
            f"{self.target}, by {self.method}, on {self.measures.cases:,.10g} cases\n{self.basis}\n"
            f"Accuracy {percent(self.accuracy)} (baseline {percent(self.baseline)}), "
            f"AUC {self.auc:.3f}, "
            f"log loss {self.log_loss:.3f}, Brier score {self.brier:.3f}\n{self.confusion}"
        )

    def _repr_html_(self) -> str:
        from bnwidgets.drawing.html import render

        return render("validated", validation=self, shown=self.measures.commonest(_SHOWN_STATES))
