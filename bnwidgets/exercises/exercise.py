"""An exercise, and the parts of a network that are small enough to work on by hand."""

from collections.abc import Collection, Iterable
from dataclasses import dataclass
from functools import cached_property
from random import Random

from bnwidgets.explain.formula import Step
from bnwidgets.model.model import Model

MOST_DRAWN = 10
"""Nodes in the picture beside a question."""
_MOST_WRONG = 3

Mistake = tuple[str, str]
"""A wrong choice, and the reasoning that leads to it."""


@dataclass(frozen=True)
class Exercise:
    """A multiple-choice question with exactly one right answer."""

    kind: str
    """One of the `kinds` of `bn.quiz`."""
    prompt: str
    """The question."""
    choices: tuple[str, ...]
    """The answers on offer."""
    answer: str
    """The right one of the choices."""
    mistakes: tuple[str, ...]
    """What goes wrong in each choice; empty for the answer."""
    explanation: tuple[Step, ...]
    """The worked answer."""
    nodes: tuple[str, ...]
    """The part of the graph that settles the question. The answer holds for the whole network."""
    tables: tuple[str, ...] = ()
    """The nodes whose tables are needed."""


@dataclass(frozen=True, eq=False)
class Examiner:
    """Makes exercises on one network, with a seeded random generator."""

    model: Model
    random: Random

    @cached_property
    def ancestries(self) -> list[frozenset[int]]:
        """Each node with all its ancestors, where they are few enough to draw.

        Probabilities and d-separation within such a set do not depend on anything outside it.
        """
        dag, found = self.model.dag, dict[int, frozenset[int]]()
        for node in dag.order:
            if all(parent in found for parent in dag.parents[node]):
                ancestry = frozenset([node]).union(*(found[p] for p in dag.parents[node]))
                if len(ancestry) <= MOST_DRAWN:
                    found[node] = ancestry
        return list(found.values())

    def excerpt(self, most: int) -> list[int]:
        """Up to `most` nodes that include all their ancestors, joined by arcs where possible."""
        if len(self.model) <= most:
            return list(self.model.dag.order)
        fitting = [ancestry for ancestry in self.ancestries if len(ancestry) <= most]
        fitting = self.random.sample(fitting, len(fitting))
        nodes = next((ancestry for ancestry in fitting if len(ancestry) > 1), fitting[0])
        for other in fitting:
            if (other & nodes or len(nodes) == 1) and len(other | nodes) <= most:
                nodes |= other
        return [node for node in self.model.dag.order if node in nodes]

    def part(self, nodes: Iterable[int]) -> Model:
        return Model(self.model.members[node] for node in nodes)

    def names(self, nodes: Iterable[int]) -> tuple[str, ...]:
        return tuple(self.model.dag.names[node] for node in nodes)

    def exercise(
        self,
        kind: str,
        prompt: str,
        answer: str,
        mistakes: Iterable[Mistake],
        explanation: Iterable[Step],
        nodes: Collection[int],
        tables: Iterable[int] = (),
    ) -> Exercise | None:
        """Shuffle the answer among the first mistakes that differ; None if none does."""
        reasons = {answer: ""}
        for choice, reason in mistakes:
            if len(reasons) <= _MOST_WRONG:
                reasons.setdefault(choice, reason)
        if len(reasons) == 1:
            return None
        choices = tuple(self.random.sample(list(reasons), len(reasons)))
        drawn = range(len(self.model)) if len(self.model) <= MOST_DRAWN else sorted(nodes)
        why = tuple(reasons[choice] for choice in choices)
        steps = tuple(explanation)
        return Exercise(
            kind, prompt, choices, answer, why, steps, self.names(drawn), self.names(tables)
        )
