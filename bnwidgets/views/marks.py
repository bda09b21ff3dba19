"""What a panel asks the canvas and the table to point out."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from typing import Literal

from bnwidgets.independence.verdict import Path

Tone = Literal["first", "second", "given", "open", "blocked", "shaded", "cut", "reversible"]


@dataclass(frozen=True)
class Mark:
    """A tone, and a few words so that colour never stands alone."""

    tone: Tone
    tag: str = ""


@dataclass(frozen=True)
class Marks:
    nodes: Mapping[str, Mark] = field(default_factory=dict)
    arcs: Mapping[tuple[str, str], Tone] = field(default_factory=dict)
    states: Mapping[str, str] = field(default_factory=dict)
    """One state to point at in each of some cards."""
    strengths: Mapping[tuple[str, str], float] = field(default_factory=dict)
    """From 0 to 1, drawn as the thickness of arcs."""
    cells: Mapping[str, tuple[int, int]] = field(default_factory=dict)
    """The row and column to light in each of some tables."""
    dim: bool = False
    """Whether to fade the nodes and arcs that are not marked."""
    labels: Mapping[tuple[str, str], str] = field(default_factory=dict)
    """A few letters to write on each of some arcs."""

    def __or__(self, other: "Marks") -> "Marks":
        return Marks(
            {**self.nodes, **other.nodes},
            {**self.arcs, **other.arcs},
            {**self.states, **other.states},
            {**self.strengths, **other.strengths},
            {**self.cells, **other.cells},
            self.dim or other.dim,
            {**self.labels, **other.labels},
        )


def path_tones(paths: Iterable[Path]) -> dict[tuple[str, str], Tone]:
    """An arc that lies on both an open path and a blocked one is open."""
    ordered = sorted(paths, key=lambda path: path.open)
    return {arc: "open" if path.open else "blocked" for path in ordered for arc in path.arcs}
