"""The types of the public arguments: what a user may pass."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from os import PathLike
from typing import TYPE_CHECKING, Any, TypeAlias

from numpy.random import Generator
from numpy.typing import ArrayLike

if TYPE_CHECKING:
    from bnwidgets.model.gates.noisy import NoisyMax

Name: TypeAlias = str | float
"""A node or a state. A number or a bool stands for its text, never for a position."""
Names: TypeAlias = Name | Iterable[Name]
"""One name or several."""
EvidenceLike: TypeAlias = Mapping[str, Names | Mapping[Any, float]] | None
"""By node: a state, a list of states ("one of these"), or a likelihood for every state."""
InterventionsLike: TypeAlias = Mapping[str, Name] | None
"""By node, the state that it is set to."""
QueryLike: TypeAlias = Names | Mapping[str, Names | EvidenceLike]
"""A query's targets, or a dict of its `targets`, `given` and `do`."""
Edges: TypeAlias = Iterable[Sequence[Name]]
"""Arcs, as `(parent, child)` pairs."""
RowLike: TypeAlias = ArrayLike | Mapping[Any, float]
"""A probability for each state, in their order or by their names."""
TableLike: TypeAlias = (
    "RowLike | Sequence[RowLike] | Mapping[Any, RowLike] | Callable[..., RowLike | Name] | NoisyMax"
)
"""A CPT: an array, a DataFrame, rows in a list or by parents' states, a function or a gate."""
Seed: TypeAlias = int | Generator | None
"""A whole number or a NumPy generator. With None, each call draws afresh."""
FilePath: TypeAlias = str | PathLike[str]
"""A file's path, as text or a `pathlib.Path`."""
