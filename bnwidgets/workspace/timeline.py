"""A network over time under its observations, and one chosen step of it."""

from collections.abc import Mapping, Sized
from dataclasses import replace
from functools import cached_property

import numpy as np

from bnwidgets.model.arrays import Codes, Floats
from bnwidgets.model.by_step import ByStep, track_of
from bnwidgets.model.document import Document, Evidence, checked_evidence
from bnwidgets.model.errors import NetworkError, TooLargeError
from bnwidgets.model.evidence import Finding, finding_of, read_findings
from bnwidgets.model.interventions import intervened
from bnwidgets.model.model import Model, with_members
from bnwidgets.model.names import counted, unused_name
from bnwidgets.model.unrolling import Unrolling
from bnwidgets.network import Network
from bnwidgets.network.observing import StepsLike, read_observations, with_do
from bnwidgets.network.over_time import OverTime
from bnwidgets.temporal.observations import Observations, keep_static_once
from bnwidgets.temporal.solving import solve
from bnwidgets.workspace.situation import Situation

MOST_UNROLLED = 2000
"""The nodes of the ordinary network that stands in for a step."""


def by_step(model: Model, given: StepsLike) -> ByStep:
    """Observations in any form that `over_time` takes."""
    if isinstance(given, Sized) and not len(given):
        return ByStep()
    if not model.dag.is_temporal:
        raise NetworkError(
            "Observations by step need a network over time. Give this one `evidence`, or an arc "
            "from the step before."
        )
    if isinstance(given, ByStep):
        return given
    read, tracks = read_observations(model, given, None, None), []
    for node, states in enumerate(model.dag.states):
        soft = (finding_of(states, weights) for weights in read.soft.get(node, ()))
        tracks.append((model.nodes[node], track_of([*states, *soft], read.codes[node])))
    return ByStep(tracks)


def findings_at(model: Model, observations: ByStep, step: int, smoothed: bool) -> Evidence:
    """A step's own findings, and those on static nodes that are known by then."""
    findings = observations.at(step)
    for name in (model.nodes[node] for node in model.dag.static):
        if (track := observations.tracks.get(name)) and (
            smoothed or (track.codes[:step] >= 0).any()
        ):
            findings.setdefault(name, track.findings[0])
    return Evidence(findings)


def _with_findings(
    model: Model, observations: ByStep, step: int, smoothed: bool, findings: Mapping[str, Finding]
) -> ByStep:
    """The observations, changed so that `findings_at` gives these. A static node keeps one."""
    before, own = findings_at(model, observations, step, smoothed), dict(findings)
    for name in (model.nodes[node] for node in model.dag.static):
        if before.get(name) != findings.get(name):
            observations = observations.without(name)
        elif name not in observations.at(step):
            own.pop(name, None)
    return observations.with_step(step, own)


def observed(
    document: Document,
    given: StepsLike,
    steps: int | None,
    evidence: object,
    step: int,
    smoothed: bool,
) -> Document:
    """The document with any new observations, number of steps, and evidence for one step."""
    if given is None and steps is None and evidence is None:
        return document
    model = document.model
    observations = document.observations if given is None else by_step(model, given)
    if evidence is not None:
        findings = checked_evidence(model, evidence)
        observations = _with_findings(model, observations, step, smoothed, findings)
    document = document.observing(observations)
    document = document if steps is None else replace(document, steps=steps)
    return document.checked(but_scenarios=True)


def time_notice(before: Document, after: Document) -> str:
    """What the findings and so on now mean, if a network has become temporal or stopped."""
    if before.model.dag.is_temporal == after.model.dag.is_temporal:
        return ""
    later = counted(after.later.n_findings, "observation")
    if after.model.dag.is_temporal:
        meanings = [
            (after.evidence, "The findings are now those of step 0."),
            (after.later, f"Later steps have their {later} back."),
            (after.interventions, "Interventions hold in every step."),
            (after.queries or after.scenarios, "Queries and scenarios are about the chosen step."),
        ]
    else:
        meanings = [
            (after.evidence, "The findings are those that step 0 had."),
            (
                after.later,
                f"Later steps keep their {later} until time is added again.",
            ),
        ]
    return " ".join(text for present, text in meanings if present)


class Timeline:
    """All the steps. Each part is worked out on first use, or raises a `NetworkError`."""

    def __init__(
        self, network: Network, observations: ByStep, forced: Mapping[str, str], steps: int
    ) -> None:
        self.network, self.observations = network, observations
        self.forced, self.steps = forced, steps
        self._beliefs: dict[tuple[str, bool], Floats] = {}

    @cached_property
    def coded(self) -> Observations:
        dag, times, soft = self.network.dag, np.arange(self.steps), {}
        codes = np.full((len(dag), self.steps), -1, np.int32)
        for name, track in self.observations.tracks.items():
            node, rows, places = dag.index[name], list[Floats](), []
            for finding in track.findings:
                if isinstance(finding, str):
                    places.append(dag.states[node].index(finding))
                else:
                    places.append(dag.sizes[node] + len(rows))
                    rows.append(read_findings(self.network, {name: finding})[node])
            codes[node, : len(track.codes)] = np.array([*places, -1])[track.codes]
            if rows:
                soft[node] = np.array(rows)
        keep_static_once(dag, codes, times)
        return with_do(self.network, Observations(codes, times, soft), self.forced)

    @cached_property
    def _outcome(self) -> OverTime | NetworkError:
        try:
            return OverTime(self.network, self.coded)
        except NetworkError as error:
            return error

    @property
    def result(self) -> OverTime:
        if isinstance(self._outcome, NetworkError):
            raise self._outcome.with_traceback(None)
        return self._outcome

    @cached_property
    def likeliest(self) -> Codes:
        """By node, the likeliest path up to the last observation. Predicting must not bend it."""
        if not (steps := len(self.observations)):
            return self.coded.codes[:, :0]
        return solve(self.network, self.coded.first(steps)).likeliest()

    def beliefs(self, name: str, smoothed: bool) -> Floats:
        """A row for each step."""
        if (name, smoothed) not in self._beliefs:
            by_node = self.result.smoothed if smoothed else self.result.filtered
            self._beliefs[name, smoothed] = by_node[name].to_numpy()
        return self._beliefs[name, smoothed]


class ChosenStep(Situation):
    """One step of a timeline. Questions about it are put to `unrolled`."""

    def __init__(self, network: Network, timeline: Timeline, step: int, smoothed: bool) -> None:
        super().__init__(network, findings_at(network, timeline.observations, step, smoothed))
        self.timeline, self.step, self.smoothed = timeline, step, smoothed

    @property
    def caption(self) -> str:
        rows = len(self.timeline.observations)
        if not rows:
            return f"Step {self.step:,}, with nothing observed"
        if self.step >= rows:
            return f"Step {self.step:,}, predicted from the observations up to step {rows - 1:,}"
        if self.smoothed:
            return f"Step {self.step:,}, smoothed: given all the observations"
        return f"Step {self.step:,}, filtered: given the observations so far"

    def supposing(self, findings: Mapping[str, Finding], forced: Mapping[str, str]) -> "ChosenStep":
        """The step with other findings of its own, and other interventions."""
        old, moment = self.timeline, (self.step, self.smoothed)
        if findings == self.evidence and forced == old.forced:
            return self
        observations = _with_findings(self.world, old.observations, *moment, findings)
        return ChosenStep(
            self.world, Timeline(self.world, observations, forced, old.steps), *moment
        )

    def marginals(self) -> Floats:
        rows = (self.timeline.beliefs(name, self.smoothed)[self.step] for name in self.world)
        return np.concatenate(list(rows))

    @cached_property
    def with_policies(self) -> Network:
        raise NetworkError("This needs an ordinary network, and this one runs over time.")

    @cached_property
    def unrolled(self) -> Situation:
        network, observations = self.world, self.timeline.observations
        steps = max(self.step + 1, len(observations) * self.smoothed)
        if steps * len(network) > MOST_UNROLLED:
            raise TooLargeError(
                f"This would unroll {steps:,} steps, and it can take "
                f"{MOST_UNROLLED // len(network):,}. Choose an earlier step, filtered, or read "
                "the Timeline."
            )
        unrolling, nodes = Unrolling(network, steps), range(len(network))
        own = {unrolling.number(node, self.step): network.nodes[node] for node in nodes}
        taken = {*network.nodes, *unrolling.names}
        unrolling.names = names = [
            own.get(at) or (unused_name(name, taken) if name in network else name)
            for at, name in enumerate(unrolling.names)
        ]

        def at_step(step: int, findings: Mapping[str, Finding]) -> dict[str, Finding]:
            return {
                names[unrolling.number(network.dag.index[name], step)]: finding
                for name, finding in findings.items()
            }

        evidence, forced = dict[str, Finding](), dict[str, Finding]()
        for step in range(steps):
            evidence |= at_step(step, observations.at(step))
            forced |= at_step(step, self.timeline.forced)
        copies = dict(enumerate(unrolling.nodes()))
        first = [copies.pop(at).replace(label=network[name].label) for at, name in own.items()]
        whole = with_members(network, [*first, *copies.values()])
        return Situation(intervened(whole, forced), Evidence(evidence))

    @cached_property
    def resting(self) -> tuple[list[str], str]:
        remark, known = self.timeline.result.remark, {*self.evidence, *self.timeline.forced}
        names = [name for name in self.world if name not in known] if remark else []
        return names, f"? {remark}" if names else ""
