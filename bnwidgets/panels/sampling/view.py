"""The Sampling page: samples drawn on the canvas, then many at once against the exact answer."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from typing import Any

import numpy as np

from bnwidgets.drawing.convergence import TITLES, convergence_chart
from bnwidgets.drawing.html import render
from bnwidgets.inference.queries import joint
from bnwidgets.inference.sampling import from_logs
from bnwidgets.inference.simulation import METHODS, Simulated, simulated
from bnwidgets.model.errors import ImpossibleEvidenceError, NetworkError, TooLargeError
from bnwidgets.model.evidence import Findings, read_findings
from bnwidgets.model.limits import whole_number
from bnwidgets.model.model import Model
from bnwidgets.model.names import suggestion
from bnwidgets.model.node import Node
from bnwidgets.model.refusals import ONE_SAMPLE
from bnwidgets.network.approximation import error_text
from bnwidgets.network.placeholders import answer_remark
from bnwidgets.network.simulation import worth_text
from bnwidgets.panels.sampling.walk import FEWEST_SAMPLES, MOST_LOOKUPS, Walk
from bnwidgets.views.canvas.parts import marks_part
from bnwidgets.views.deciding import AT_BEST
from bnwidgets.views.marks import Marks
from bnwidgets.views.offline import Data, Offline
from bnwidgets.views.targeted import TargetedPanel, node_of_interest
from bnwidgets.views.view import Panel, intent
from bnwidgets.workspace.situation import Situation
from bnwidgets.workspace.workspace import Workspace

RUNS = (10, 1000, 100_000)
_MOST_DRAWS = 12_000_000
"""With `MOST_LOOKUPS`, this keeps a run to a few seconds."""
_MOST_COLUMNS, _LATEST = 5, 4
_OFFLINE_STEPS = 200


class SamplingView(TargetedPanel):
    name = "sampling"
    title = "Sampling"
    question = "How does sampling estimate an answer?"
    without_time = ONE_SAMPLE
    with_decisions = AT_BEST

    def __init__(
        self,
        workspace: Workspace,
        target: object = None,
        method: str = "prior",
        n: int | None = None,
        seed: int = 0,
    ) -> None:
        super().__init__(workspace, target)
        self._seed = whole_number("The seed", seed, least=0)
        self.use(method)
        if n is not None:
            self.run(n)

    def suggestion(self) -> str | None:
        workspace = self.workspace
        decisions = (node.name for node in workspace.network.members if node.kind == "decision")
        return node_of_interest(
            workspace, {*workspace.evidence, *workspace.interventions, *decisions}
        )

    def _problem(self, prior: bool = False) -> tuple[Model, Findings]:
        """For the prior, the policies too are those that hold with no evidence."""
        situation = Situation(self.workspace.world, {}) if prior else self.workspace.situation
        return situation.without_utilities, read_findings(
            situation.without_utilities, situation.evidence
        )

    def _numbers(self) -> Sequence[object]:
        """All that samples depend on, so that moving a card draws none again."""
        workspace, network = self.workspace, self.workspace.network
        tables = [part for node in network.members for part in (node.numbers, node.unfilled)]
        return network.dag, *tables, workspace.evidence, workspace.interventions, self._seed

    def _walk(self) -> Walk:
        method, seed = self._method, self._seed
        inputs = *self._numbers(), method
        return self.memo(
            "walk", inputs, lambda: Walk(*self._problem(method == "prior"), method, seed)
        )

    @property
    def _step(self) -> int:
        """It stays through edits, as far as the new samples reach."""
        return min(self._reached, self._walk().ends[-1])

    def context(self) -> Mapping[str, Any]:
        chosen = {"method": self._method, "n": self._n}
        runs = {n: f"{n:,}" for n in RUNS}
        return {**super().context(), **chosen, "methods": TITLES, "runs": runs}

    def answer(self, target: Node) -> Mapping[str, Any]:
        if self._n:
            return self._compared(target, self._n)
        walk = self._walk()
        ends = {"at_start": not self._step, "at_end": self._step == walk.ends[-1]}
        return ends | self._told(walk, self._step, self._asked(target, walk.model, walk.findings))

    def _asked(self, target: Node, model: Model, findings: Findings) -> dict[str, Any]:
        """The question, and its exact answer if there is room to work that out."""
        workspace, exact = self.workspace, None
        node, state = model.dag.find(target.name), target.states.index(self.target_state)
        event, evidence = {target.name: self.target_state}, workspace.evidence if findings else {}
        with suppress(TooLargeError):
            exact = float(joint(model, [node], findings)[state])
        return {
            "asked": self.titles.query(event, evidence, workspace.interventions),
            "node": node,
            "position": state,
            "exact": exact,
            "remark": answer_remark(model, [node], findings),
        }

    def _told(self, walk: Walk, step: int, asked: Mapping[str, Any]) -> dict[str, Any]:
        """One step, with the samples that are complete by then and their estimate."""
        dag, place, node = walk.model.dag, walk.place(step), asked["node"]
        codes, logs = walk.samples.codes, walk.samples.log_weights[: place.finished]
        estimate = None
        if kept := np.count_nonzero(logs > -np.inf):
            estimate = float(from_logs(logs) @ (codes[node, : len(logs)] == asked["position"]))
        columns = list(dag.order) if len(dag) <= _MOST_COLUMNS else [node]

        def row(sample: int) -> tuple[int, list[str], str, bool]:
            drawn = walk.visited(sample) if walk.method == "rejection" else columns
            states = [dag.state_titles[n][codes[n, sample]] if n in drawn else "–" for n in columns]
            return sample + 1, states, walk.weight_text(sample), logs[sample] == -np.inf

        return {
            **asked,
            "frame": walk.frame(step),
            "place": place,
            "most": len(walk.ends),
            "warning": walk.warning,
            "estimate": estimate,
            "kept": kept,
            "columns": [dag.titles[n] for n in columns],
            "latest": [row(sample) for sample in range(place.finished)[: -_LATEST - 1 : -1]],
            "weighed": {"weighting": "Weight", "rejection": "Kept"}.get(walk.method),
        }

    def _compared(self, target: Node, n: int) -> dict[str, Any]:
        asked = self._asked(target, *self._problem())
        inputs = *self._numbers(), asked["node"], n
        outcomes = self.memo("runs", inputs, lambda: self._outcomes(asked["node"], n))
        state, rows, notes = asked["position"], [], []
        for method, run in zip(METHODS, outcomes, strict=True):
            if isinstance(run, str):
                notes.append(f"{TITLES[method]}: {run}")
                continue
            verdict = "trapped" if run.trapped else "unsure" if run.problem else ""
            error = verdict or error_text(run.errors[state])
            rows.append((TITLES[method], run.values[state], error, worth_text(run)))
            notes += [run.problem] if run.problem else []
        runs = [run for run in outcomes if isinstance(run, Simulated)]
        chart = convergence_chart(runs, state, asked["asked"]) if runs else ""
        return asked | {"rows": rows, "notes": notes, "chart": chart}

    def _outcomes(self, node: int, n: int) -> Sequence[Simulated | str]:
        """Each method's run, or why it has none."""
        model, findings = self._problem()
        if n * len(model) > _MOST_DRAWS:
            raise NetworkError(
                f"{n:,} samples of {len(model):,} nodes would take too long here. Run fewer."
            )

        def outcome(method: str) -> Simulated | str:
            random = np.random.default_rng(self._seed)
            try:
                return simulated(model, findings, node, method, n, random, MOST_LOOKUPS)
            except ImpossibleEvidenceError:
                raise
            except TooLargeError as error:
                return str(error)
            except NetworkError:
                return f"none of the {n:,} samples agreed with the evidence."

        return list(map(outcome, METHODS))

    def marks(self) -> Marks | None:
        if self._n or self.target is None:
            return None
        return self._walk().frame(self._step).marks

    def offline(self) -> Offline:
        """The first samples, step by step on the canvas. A run is shown as it stands."""
        if self._n or (target := self.target) is None:
            return Panel.offline(self)
        try:
            walk = self._walk()
            asked = self._asked(target, walk.model, walk.findings)
        except NetworkError:
            return Panel.offline(self)
        steps = range(min(walk.ends[FEWEST_SAMPLES - 1], _OFFLINE_STEPS) + 1)
        tab: Data = {
            "kind": "draws",
            "title": self.title,
            "steps": [render("sampling_step", **self._told(walk, step, asked)) for step in steps],
            "marks": [marks_part((), walk.frame(step).marks, "") for step in steps],
        }
        return Offline([tab], canvas=True)

    @intent
    def use(self, method: str) -> None:
        if not isinstance(method, str) or method not in TITLES:
            raise NetworkError(f"There is no method {method!r}. {suggestion(str(method), TITLES)}")
        self._method, self._n, self._reached = method, 0, 0

    @intent
    def go(self, by: int | None = None) -> None:
        """Step forwards or back, or to where the next sample is complete."""
        ends = self._walk().ends
        next_end = next((end for end in ends if end > self._step), ends[-1])
        self._reached = next_end if by is None else max(self._step + by, 0)

    @intent
    def run(self, n: int) -> None:
        self._n = whole_number("The number of samples", n, least=1)

    @intent
    def again(self) -> None:
        self._seed, self._reached = self._seed + 1, 0
