"""What is known about the arcs before the data is seen."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Self

from bnwidgets.learning.states import checked_edges
from bnwidgets.model.arguments import Edges
from bnwidgets.model.errors import NetworkError
from bnwidgets.model.limits import whole_number
from bnwidgets.model.names import listing

Arcs = Sequence[tuple[str, str]]


@dataclass(frozen=True)
class Constraints:
    required: Arcs = ()
    forbidden: Arcs = ()
    """A forbidden arc may still be learned the other way round."""
    max_parents: int | None = None

    @classmethod
    def of(cls, required: Edges | None, forbidden: Edges | None, max_parents: int | None) -> Self:
        """From the arguments of `bn.learn`."""
        sure = checked_edges(() if required is None else required, "required")
        barred = checked_edges(() if forbidden is None else forbidden, "forbidden")
        return cls(tuple(sure), tuple(barred), max_parents)

    def __post_init__(self) -> None:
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
