"""What to adjust for, so that watching tells what doing would do."""

from __future__ import annotations

from bnwidgets.independence.adjustment import adjustment_sets, unmeasured
from bnwidgets.independence.separation import node_numbers
from bnwidgets.model.arguments import Name, Names
from bnwidgets.model.model import Model
from bnwidgets.model.refusals import (
    ACROSS_STEPS,
    NO_ADJUSTMENT,
    refuse,
)


class Confounding(Model):
    def adjustment_sets(self, x: Name, y: Name, hidden: Names = ()) -> list[frozenset[str]]:
        """The minimal back-door sets for the effect of `x` on `y`: smallest first, up to 50.

        None has a `hidden` node, or one with the tag "unmeasured". The list is empty if no set
        serves, and holds the empty set if nothing needs adjusting for.

        >>> bn.examples.kidney_stones().adjustment_sets("Treatment", "Success")
        [frozenset({'StoneSize'})]
        """
        refuse(self.dag, with_decisions=NO_ADJUSTMENT, over_time=ACROSS_STEPS)
        dag = self.dag
        unseen = {*node_numbers(dag, () if hidden is None else hidden), *unmeasured(self)}
        found = adjustment_sets(dag, dag.find(x), dag.find(y), unseen)
        return [frozenset(dag.names[node] for node in nodes) for nodes in found]
