"""What a workspace holds at present, as traits, and the beliefs that follow from that."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any, Generic, TypeVar

import traitlets

from bnwidgets.model.by_step import ByStep
from bnwidgets.model.document import Evidence, Query, Scenario
from bnwidgets.model.interventions import intervened
from bnwidgets.network import Network
from bnwidgets.workspace.beliefs import Beliefs, Sampled, beliefs_of, sampled_beliefs
from bnwidgets.workspace.memo import Memo
from bnwidgets.workspace.situation import Situation
from bnwidgets.workspace.timeline import ChosenStep, Timeline

T = TypeVar("T")
_NOTHING = ByStep(), Evidence()


class _Part(traitlets.TraitType[T, Any], Generic[T]):
    """A trait whose assignment goes through `Workspace.update`, so the others stay consistent."""

    def __set__(self, obj: Any, value: Any) -> None:
        obj.update(**{str(self.name): {} if value is None else value})


class Present(traitlets.HasTraits):
    """Each result is worked out on first use, and kept until what it rests on changes."""

    network = _Part[Network]()
    """The network as edited so far."""
    evidence = _Part[Evidence]()
    """The findings, by node. Assign a new dict to change them."""
    interventions = _Part[Evidence]()
    """Nodes that are set from outside, as `do=` does. Beliefs and queries take account of them."""
    queries = _Part[tuple[Query, ...]]()
    """The pinned queries."""
    scenarios = _Part[Mapping[str, Scenario]]()
    """Saved cases by name. Each is set as a `bn.Scenario`, or as its evidence alone."""
    selection = _Part[tuple[str, ...]]()
    """The names of the selected nodes; tables show the last."""
    observations = _Part[ByStep]()
    """The findings of each step. Set them in any form that `over_time` takes."""
    steps = _Part[int]()
    """The number of steps of a network over time, up to 100,000."""
    step = _Part[int]()
    """The step that cards and panels show, counted from 0."""
    smoothed = _Part[bool]()
    """Whether they take account of the observations after that step too."""

    def __init__(self) -> None:
        super().__init__()
        self._memo, self._samples = Memo(), 0

    @property
    def question(self) -> object:
        """A key for `memo`: the same object until the numbers, what is known or the step change.

        Moving or selecting a card leaves it as it is.
        """
        numbers = self.network.dag, self.network.tables
        known = self.evidence, self.interventions, self.chosen_step
        return self._memo("question", [*numbers, *known], object)

    @property
    def beliefs(self) -> Beliefs:
        """The marginals under the evidence, computed on first use."""
        if self.network.dag.is_temporal:
            moment = self.timeline, self.step, self.smoothed
            return self._memo("beliefs", moment, lambda: beliefs_of(self.situation))
        if not self.evidence and not self.interventions:
            return self.priors
        world = self.world
        inputs = world.dag, world.tables, self.evidence
        return self._memo("beliefs", inputs, lambda: beliefs_of(self.situation))

    @property
    def sampled(self) -> Sampled | None:
        """Estimates, if they were asked for and exact beliefs are refused. Always label them."""
        if not self._samples or not self.beliefs.too_large:
            return None
        inputs = self.beliefs, self._samples
        return self._memo("sampled", inputs, lambda: sampled_beliefs(self.situation, self._samples))

    @property
    def world(self) -> Network:
        """The network under the interventions. Its decisions and utilities are as drawn."""
        inputs = self.network, self.interventions
        return self._memo("world", inputs, lambda: intervened(self.network, self.interventions))

    @property
    def situation(self) -> Situation:
        """The world under the evidence, solved. Its `with_policies` is what questions are put to.

        Over time it is the chosen step, and they are put to its `unrolled` instead.
        """
        if self.network.dag.is_temporal:
            moment = self.network, self.timeline, self.step, self.smoothed
            return self._memo("situation", moment, lambda: ChosenStep(*moment))
        inputs = self.world, self.evidence
        return self._memo("situation", inputs, lambda: Situation(*inputs))

    @property
    def chosen_step(self) -> ChosenStep | None:
        """The situation, if the network runs over time."""
        situation = self.situation if self.network.dag.is_temporal else None
        return situation if isinstance(situation, ChosenStep) else None

    @property
    def timeline(self) -> Timeline:
        """Every step of a network over time, under the observations and interventions."""
        return self._timeline("timeline", self.observations, self.interventions)

    def _timeline(self, key: str, observations: ByStep, forced: Evidence) -> Timeline:
        network, given = self.network, (observations, forced, self.steps)
        inputs = network.dag, network.tables, *given
        return self._memo(key, inputs, lambda: Timeline(network, *given))

    @property
    def n_findings(self) -> int:
        """How many findings, in all the steps, and interventions there are to clear."""
        return self.observations.n_findings + len(self.interventions)

    @property
    def priors(self) -> Beliefs:
        """The marginals without evidence."""
        if self.network.dag.is_temporal:
            moment = self.network, self._timeline("unobserved", *_NOTHING), self.step, True
            return self._memo("priors", moment, lambda: beliefs_of(ChosenStep(*moment)))
        inputs = self.network.dag, self.network.tables
        known = self.evidence or self.interventions
        situation = Situation(self.network, {}) if known else self.situation
        return self._memo("priors", inputs, lambda: beliefs_of(situation))
