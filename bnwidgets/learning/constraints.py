"""What is known about the arcs before the data is seen."""

from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Self

import numpy as np

from bnwidgets.learning.states import checked_edges
from bnwidgets.model.arguments import Edges, Names
from bnwidgets.model.arrays import Bools
from bnwidgets.model.choices import Choices
from bnwidgets.model.dag import Dag
from bnwidgets.model.errors import NetworkError
from bnwidgets.model.limits import whole_number
from bnwidgets.model.names import as_names, first_repeat, listing

Arcs = Sequence[tuple[str, str]]


@dataclass(frozen=True)
class Constraints:
    required: Arcs = ()
    forbidden: Arcs = ()
    """A forbidden arc may still be learned the other way round."""
    max_parents: int | None = None
    tiers: Sequence[Sequence[str]] = ()
    """No arc points to an earlier tier. A node in none is free."""

    @classmethod
    def of(
        cls,
        required: Edges | None = None,
        forbidden: Edges | None = None,
        max_parents: int | None = None,
        tiers: Iterable[Names] | None = None,
    ) -> Self:
        """From the arguments of `bn.learn`."""
        sure = checked_edges(() if required is None else required, "required")
        barred = checked_edges(() if forbidden is None else forbidden, "forbidden")
        if isinstance(tiers, str | dict | set | frozenset) or not isinstance(
            tiers, Iterable | None
        ):
            raise NetworkError(
                "`tiers` must be a list of lists of columns, earliest first, such as "
                "tiers=[['Age', 'Sex'], ['Illness']]."
            )
        layers = () if tiers is None else tuple(map(as_names, tiers))
        return cls(tuple(sure), tuple(barred), max_parents, layers)

    @classmethod
    def chosen(cls, choices: Choices, names: Collection[str]) -> Self:
        """Those of the Data pages, for a search among these nodes."""
        arcs = [(a, b) for a, b in choices.rules if a in names and b in names]
        tiers = {name: tier for name, tier in choices.tiers.items() if name in names}
        return cls(
            [arc for arc in arcs if choices.rules[arc]],
            [arc for arc in arcs if not choices.rules[arc]],
            choices.max_parents,
            [[name for name in tiers if tiers[name] == at] for at in sorted({*tiers.values()})],
        )

    @cached_property
    def tier_of(self) -> dict[str, int]:
        return {name: at for at, tier in enumerate(self.tiers) for name in tier}

    def matrices(self, dag: Dag) -> tuple[Bools, Bools]:
        """Which arcs are required and which are allowed, indexed by `[child, parent]`."""
        required, forbidden = np.zeros((2, len(dag), len(dag)), bool)
        for matrix, arcs in (required, self.required), (forbidden, self.forbidden):
            for parent, child in arcs:
                matrix[dag.index[child], dag.index[parent]] = True
        tier = np.array([self.tier_of.get(name, np.nan) for name in dag.names])
        return required, ~(forbidden | (tier[:, None] < tier))

    def __post_init__(self) -> None:
        if twice := first_repeat([name for tier in self.tiers for name in dict.fromkeys(tier)]):
            raise NetworkError(f"{twice!r} is in two tiers. Leave it in one.")
        tier = self.tier_of
        if back := [
            f"{a} → {b}" for a, b in self.required if tier.get(a, -1) > tier.get(b, np.inf)
        ]:
            raise NetworkError(f"{listing(back)} cannot be required and point to an earlier tier.")
        if both := [f"{a} → {b}" for a, b in self.required if (a, b) in self.forbidden]:
            raise NetworkError(f"{listing(both)} cannot be both required and forbidden.")
        if self.max_parents is None:
            return
        most = whole_number("max_parents", self.max_parents, least=0)
        for child in dict.fromkeys(child for _, child in self.required):
            parents = [repr(a) for a, b in self.required if b == child]
            if len(parents) > most:
                raise NetworkError(
                    f"Arcs into {child!r} are required from {listing(parents)}, but the most "
                    f"parents allowed is {most}. Raise that limit or require fewer arcs."
                )
