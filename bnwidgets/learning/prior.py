"""What the tables already know, as a number of cases for each row."""

import math
from collections.abc import Mapping, Sized
from dataclasses import dataclass
from numbers import Real
from typing import Self, TypeAlias

import numpy as np

from bnwidgets.learning.estimate import filled_rows
from bnwidgets.model.arguments import Names
from bnwidgets.model.arrays import Floats
from bnwidgets.model.errors import NetworkError
from bnwidgets.model.model import Model
from bnwidgets.model.names import as_names, listing
from bnwidgets.model.node import Node

Experience: TypeAlias = float | Mapping[str, float] | None
"""How many cases each row is worth: in every table, or in those of some nodes."""


@dataclass(frozen=True, eq=False)
class Prior:
    cases: tuple[Floats, ...]
    """For each node, how many cases each of its rows is worth, or one number for all."""
    fixed: frozenset[int] = frozenset()
    """The nodes that no data change."""

    @classmethod
    def none(cls, nodes: Sized) -> Self:
        """Tables that count for nothing, as in `fit`."""
        return cls((np.zeros(()),) * len(nodes))

    @classmethod
    def of(cls, model: Model, experience: Experience = None, fixed: Names = ()) -> Self:
        """From the arguments of `Network.updated`."""
        locked = frozenset(map(model.dag.find, as_names(() if fixed is None else fixed)))
        given = worth_by_node(model, experience) | dict.fromkeys(locked, 0.0)
        if unknown := [
            name for name in without_experience(model) if model.dag.index[name] not in given
        ]:
            raise NetworkError(
                f"Nothing says how many cases the rows of {listing(map(repr, unknown), 4)} are "
                "worth. Give a number, as in experience=20, or name such nodes as fixed."
            )
        return cls(tuple(_cases(n, given.get(at)) for at, n in enumerate(model.members)), locked)


def worth_by_node(model: Model, experience: Experience) -> dict[int, float]:
    """For the nodes that `experience` speaks of."""
    if isinstance(experience, Mapping):
        return {model.dag.find(name): _checked(cases) for name, cases in experience.items()}
    return {} if experience is None else dict.fromkeys(range(len(model)), _checked(experience))


def without_experience(model: Model) -> list[str]:
    """The nodes with filled-in rows of which nothing says what they are worth."""
    return [n.name for n in model.members if n.experience is None and _is_filled(n)]


def _is_filled(node: Node) -> bool:
    return node.unfilled is None or not node.unfilled.all()


def _cases(node: Node, given: float | None) -> Floats:
    """A placeholder knows nothing, whatever the other rows are said to be worth."""
    own = 0.0 if node.experience is None else node.experience
    cases = own if given is None else given
    return np.asarray(cases if node.gate else cases * filled_rows(node), np.float64)


def _checked(cases: object) -> float:
    if not isinstance(cases, Real) or not 0 <= float(cases) < math.inf:
        raise NetworkError(
            "The experience is a number of cases, 0 or more, or a dict of them by node, "
            f"not {cases!r:.60}."
        )
    return float(cases)
