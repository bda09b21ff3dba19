"""What the user has said about learning, apart from the data."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass, field, replace
from typing import Self

from bnwidgets.learning.constraints import Constraints
from bnwidgets.model.following import Following


@dataclass(frozen=True, eq=False)
class Choices:
    worth: float = 10
    """How many cases each row of a filled-in table counts as."""
    own_cases: bool = True
    """Whether a table with experience counts as that instead."""
    locked: frozenset[str] = frozenset()
    rules: Mapping[tuple[str, str], bool] = field(default_factory=dict)
    """By arc, True if it is required and False if it is forbidden."""
    tiers: Mapping[str, int] = field(default_factory=dict)
    max_parents: int | None = None

    def followed(self, following: Following) -> Self:
        """Names that are gone are kept, so that undoing a deletion brings their choices back."""

        def now(name: str) -> str:
            return following.name_or_old(name)

        return replace(
            self,
            locked=frozenset(map(now, self.locked)),
            rules={(now(a), now(b)): required for (a, b), required in self.rules.items()},
            tiers={now(name): tier for name, tier in self.tiers.items()},
        )

    def constraints(self, names: Collection[str]) -> Constraints:
        """For a search among these nodes."""
        arcs = [(a, b) for a, b in self.rules if a in names and b in names]
        tiers = {name: tier for name, tier in self.tiers.items() if name in names}
        return Constraints(
            [arc for arc in arcs if self.rules[arc]],
            [arc for arc in arcs if not self.rules[arc]],
            self.max_parents,
            [[name for name in tiers if tiers[name] == at] for at in sorted({*tiers.values()})],
        )
