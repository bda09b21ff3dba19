"""Could watching alone have told what doing does? The back-door paths, and what blocks them."""

from collections.abc import Sequence
from functools import cached_property, partial

from markupsafe import Markup

from bnwidgets import inference
from bnwidgets.drawing.highlight import Highlight, highlight_of
from bnwidgets.drawing.numbers import close, percent, percents
from bnwidgets.drawing.scene import Look
from bnwidgets.drawing.svg import network_svg
from bnwidgets.explain.adjustment import Adjustment
from bnwidgets.explain.formula import Step
from bnwidgets.independence import adjustment
from bnwidgets.independence.verdict import Path, Verdict
from bnwidgets.model.interventions import intervened
from bnwidgets.model.model import Model
from bnwidgets.model.names import listing
from bnwidgets.model.titles import Titles
from bnwidgets.network.placeholders import answer_remark
from bnwidgets.views.marks import Mark, Marks, path_tones
from bnwidgets.workspace.memo import Memo

MOST_STATES = 12


class Confounding:
    """The effect of one node on one state of another. `chosen` None takes the smallest set.

    `memo` keeps the searches of the graph, which no table, state or choice bears on.
    """

    def __init__(
        self,
        model: Model,
        cause: str,
        effect: str,
        state: str,
        chosen: Sequence[str] | None,
        memo: Memo,
    ) -> None:
        self.model, self.cause, self.effect, self.state = model, cause, effect, state
        self.titles = Titles(model.dag)
        self._ends = dag, x, y = model.dag, model.dag.find(cause), model.dag.find(effect)
        self._hidden = adjustment.unmeasured(model)
        self.unmeasured = [dag.names[node] for node in self._hidden]
        self._remembered = partial(memo, inputs=[*self._ends, *self._hidden])
        search = partial(adjustment.adjustment_sets, *self._ends, self._hidden)
        found = self._remembered("adjustment sets", compute=search)
        self.sets = [[dag.names[node] for node in sorted(nodes)] for nodes in found]
        self.unusable = [cause, effect, *self.unmeasured]
        wanted = next(iter(self.sets), []) if chosen is None else chosen
        self.adjusted = [name for name in wanted if name not in self.unusable]
        self._adjusted = list(map(dag.find, self.adjusted))
        self.verdict = Verdict(adjustment.back_doors(dag, x, y, self._adjusted))

    @cached_property
    def worked(self) -> Adjustment:
        _, x, y = self._ends
        state = self.model[self.effect].states.index(self.state)
        return Adjustment.of(self.model, x, y, state, self._adjusted)

    @cached_property
    def _numbers(self) -> list[tuple[float, float, float]]:
        """For each state of the cause: unadjusted, adjusted, and the truth."""
        state, y = self.model[self.effect].states.index(self.state), self._ends[2]
        truths = [
            inference.joint(intervened(self.model, {self.cause: option}), [y], {})[state]
            for option in self.model[self.cause].states[:MOST_STATES]
        ]
        return list(zip(self.worked.unadjusted, self.worked.values, truths, strict=False))

    @property
    def rows(self) -> list[tuple[str, list[str]]]:
        rows = []
        for title, row in zip(self.model[self.cause].state_titles, self._numbers, strict=False):
            defined = all(value == value for value in row)
            rows.append((title, percents(row) if defined else list(map(_percent, row))))
        return rows

    def step(self, state: str) -> Step:
        return self.worked.step(self.model[self.cause].states.index(state))

    @property
    def remark(self) -> str:
        return answer_remark(self.model, [*self._ends[1:], *self._adjusted], {})

    @property
    def fault(self) -> str:
        """Why adjusting for the chosen nodes does not give the effect; empty if it does."""
        dag, x, _ = self._ends
        below = dag.descendants([x])
        if effects := [dag.titles[node] for node in self._adjusted if node in below]:
            fault = (
                f"{listing(effects)} follows from {dag.titles[x]}, so adjusting for it may distort."
            )
        elif not self.verdict:
            fault = "A back-door path is open, so watching mixes it up with the effect."
        else:
            return ""
        agree = all(close(adjusted, truth) for _, adjusted, truth in self._numbers)
        return f"{fault} With these numbers the answer happens to be right." if agree else fault

    @property
    def front_doors(self) -> list[str]:
        search = partial(adjustment.front_doors, *self._ends, self._hidden)
        return [self.model.nodes[node] for node in self._remembered("front doors", compute=search)]

    @property
    def picture(self) -> Markup:
        """The graph with its back-door paths, and what is adjusted for drawn as observed."""
        paths = highlight_of(self.model, self.verdict.paths or None)
        ends = highlight_of(self.model, {self.cause, self.effect})
        look = Look({}, self.adjusted, highlight=Highlight(ends.nodes, paths.arcs), states=False)
        return Markup(network_svg(self.model.described(title="", note=""), look))

    def marks(self, lit: Path | None) -> Marks:
        nodes = dict.fromkeys(self.unmeasured, Mark("shaded", adjustment.UNMEASURED))
        nodes |= dict.fromkeys(self.adjusted, Mark("given", "adjusted for"))
        nodes |= {self.cause: Mark("first", "cause"), self.effect: Mark("second", "effect")}
        return Marks(nodes, path_tones([lit] if lit else self.verdict.paths))


def _percent(value: float) -> str:
    return percent(value) if value == value else "undefined"
