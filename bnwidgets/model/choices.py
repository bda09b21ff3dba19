"""What the user has said about learning from data, apart from the data."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from typing import Self, TypeVar

T = TypeVar("T")


@dataclass(frozen=True)
class Choices:
    """All by node, except that rules and tiers may also name columns that are no nodes yet."""

    columns: Mapping[str, str | None] = field(default_factory=dict)
    """The column of a node that does not go by its name. None is no column."""
    meanings: Mapping[str, Mapping[str, str | None]] = field(default_factory=dict)
    """The state of each value that does not go by its own text. None is missing."""
    hidden: frozenset[str] = frozenset()
    """The nodes that may go without values."""
    locked: frozenset[str] = frozenset()
    predictors: Mapping[str, bool] = field(default_factory=dict)
    """Whether predictions may see a node's column, where that does not go by its role."""
    rules: Mapping[tuple[str, str], bool] = field(default_factory=dict)
    """By arc, True if it is required and False if it is forbidden."""
    tiers: Mapping[str, int] = field(default_factory=dict)
    max_parents: int | None = None
    worth: float = 10
    """How many cases each row of a filled-in table counts as."""
    own_cases: bool = True
    """Whether a table with experience counts as that instead."""
    pseudocount: float = 0

    @property
    def without_sliders(self) -> Self:
        """Sliding is looking, so it leaves nothing unsaved."""
        return replace(self, worth=0, pseudocount=0)

    def renamed(
        self, name: Callable[[str], str | None], states: Callable[[str], Mapping[str, str]]
    ) -> Self:
        """Given what each node and its states are called now, less those that are gone."""

        def moved(by_node: Mapping[str, T]) -> dict[str, T]:
            return {now: each for was, each in by_node.items() if (now := name(was))}

        arcs = ((name(a), name(b), required) for (a, b), required in self.rules.items())
        meanings = {node: _restated(said, states(node)) for node, said in self.meanings.items()}
        return replace(
            self,
            columns=moved(self.columns),
            meanings=moved({node: said for node, said in meanings.items() if said}),
            hidden=frozenset(filter(None, map(name, self.hidden))),
            locked=frozenset(filter(None, map(name, self.locked))),
            predictors=moved(self.predictors),
            rules={(a, b): required for a, b, required in arcs if a and b and a != b},
            tiers=moved(self.tiers),
        )


def _restated(said: Mapping[str, str | None], now: Mapping[str, str]) -> dict[str, str | None]:
    kept = {value: s and now[s] for value, s in said.items() if s is None or s in now}
    return {value: state for value, state in kept.items() if value != state}
