"""Networks over time: followed step by step, or unrolled with a step to a column."""

from __future__ import annotations

from itertools import accumulate
from typing import Self

from bnwidgets.drawing.cards import CARD_WIDTH, GAP_Y, card_height
from bnwidgets.model.errors import NetworkError
from bnwidgets.model.model import Model, with_members
from bnwidgets.model.unrolling import Unrolling
from bnwidgets.network.observing import StepsLike, read_observations
from bnwidgets.network.over_time import OverTime
from bnwidgets.network.placeholders import warn_of

_COLUMN_GAP = 70


class Temporal(Model):
    def over_time(
        self, observations: StepsLike = None, steps: int | None = None, *, do: StepsLike = None
    ) -> OverTime:
        """Filtering, smoothing, prediction and the likeliest path.

        `observations` has a row for each step: a DataFrame, a file or a list of dicts, with blanks.
        `steps` counts all the steps; those past the observations are predicted. `do` sets nodes
        from outside, with rows like those or with one dict for every step.

        >>> days = bn.examples.umbrella_days().over_time([{"Umbrella": "yes"}] * 2, steps=3)
        >>> days.filtered["Rain"].round(3)
        Rain    yes     no
        step
        0     0.818  0.182
        1     0.883  0.117
        2     0.653  0.347
        """
        if self.dag.has_choices or not len(self):
            raise NetworkError("over_time needs chance nodes, and no decisions or utilities.")
        result = OverTime(self, read_observations(self, observations, steps, do))
        warn_of(result.remark)
        return result

    def unrolled(self, steps: int) -> Self:
        """An ordinary network of so many steps, in which Rain becomes Rain_0, Rain_1 and so on.

        >>> rain = bn.Node("Rain", ["yes", "no"], [bn.earlier("Rain")])
        >>> bn.Network([rain]).unrolled(3).edges
        (('Rain_0', 'Rain_1'), ('Rain_1', 'Rain_2'))
        """
        unrolling, rows = Unrolling(self, steps), dict[int, float]()
        for column in map(set, (unrolling.static, unrolling.repeating)):
            nodes = [node for node in self.dag.order if node in column]
            heights = [card_height(self.members[node]) + GAP_Y for node in nodes]
            bottoms = accumulate(heights)
            rows |= {n: y - h / 2 for n, y, h in zip(nodes, bottoms, heights, strict=True)}
        placed = (
            copy.replace(position=((CARD_WIDTH + _COLUMN_GAP) * (-1 if t is None else t), rows[n]))
            for copy, (n, t) in zip(unrolling.nodes(), unrolling.copies(), strict=True)
        )
        return with_members(self, placed).described(texts=())
