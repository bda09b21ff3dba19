"""A network under its findings and interventions, with each open decision taken at its best."""

from collections.abc import Mapping
from functools import cached_property

from bnwidgets import inference
from bnwidgets.decisions.acting import following_policies
from bnwidgets.decisions.induction import Induction
from bnwidgets.decisions.ordinary import without_utilities
from bnwidgets.decisions.outlook import Outlook, outlook_of
from bnwidgets.model.arrays import Floats
from bnwidgets.model.errors import NetworkError
from bnwidgets.model.evidence import read_findings
from bnwidgets.network import Network
from bnwidgets.network.placeholders import decision_remark, resting_beliefs

_PATIENCE = 5.0
"""Roughly the seconds past which a screen offers estimates in place of exact beliefs."""


class Situation:
    """Each part is worked out on first use, and raises a `NetworkError` if it cannot be."""

    def __init__(self, world: Network, evidence: Mapping[str, object]) -> None:
        self.world, self.evidence = world, evidence

    @property
    def caption(self) -> str:
        """Over time, which step the beliefs are about, and whether filtered or smoothed."""
        return ""

    @cached_property
    def unrolled(self) -> "Situation":
        """Itself or, over time, the steps unrolled, with all the `evidence` that bears on one.

        There the chosen step's nodes keep their names and numbers, and others follow as Rain_3.
        """
        return self

    def marginals(self) -> Floats:
        return inference.marginals(
            self.with_policies, read_findings(self.with_policies, self.evidence), _PATIENCE
        )

    @cached_property
    def solved(self) -> Induction:
        return Induction(self.world, read_findings(self.world, self.evidence))

    @cached_property
    def with_policies(self) -> Network:
        """An ordinary network, numbered alike, with any policies as tables."""
        if not self.world.dag.has_choices:
            return self.world
        return following_policies(self.world, self.solved)

    @cached_property
    def without_utilities(self) -> Network:
        """The same without the utilities, and so numbered anew."""
        return without_utilities(self.with_policies, self.world.dag)

    @cached_property
    def outlook(self) -> Outlook | None:
        """None where there are only chance nodes, or the beliefs have a problem to tell."""
        try:
            return (
                outlook_of(self.solved, self.with_policies) if self.world.dag.has_choices else None
            )
        except NetworkError:
            return None

    @cached_property
    def resting(self) -> tuple[list[str], str]:
        """The nodes whose numbers rest on placeholder rows, and a legend for their mark."""
        nodes, legend = resting_beliefs(self.with_policies, self.evidence)
        dag = self.world.dag
        if not dag.utilities or not (remark := decision_remark(self.solved)):
            return nodes, legend
        # A policy that rests on them hands that on to all its consequences.
        marked = {node for node in dag.decisions if node not in self.solved.observed}
        for node in dag.order:
            if not marked.isdisjoint(dag.parents[node]):
                marked.add(node)
        names = {*nodes, *(dag.names[n] for n in (*marked, *dag.decisions, *dag.utilities))}
        return [name for name in dag.names if name in names], f"{legend or '?'} {remark}"
