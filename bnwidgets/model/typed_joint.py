"""A joint table that is being typed in, and so need not sum to 1 yet."""

import math
from collections.abc import Iterable, Mapping
from dataclasses import dataclass

import numpy as np

from bnwidgets.model.arrays import Floats
from bnwidgets.model.errors import NetworkError
from bnwidgets.model.limits import count_text
from bnwidgets.model.names import first_repeat
from bnwidgets.model.node import Node

MOST_CELLS = 512
MOST_VARIABLES = 12
_LARGEST = 1e15


def check_joint_size(variables: Iterable[Node]) -> None:
    sizes = [len(variable.states) for variable in variables]
    if math.prod(sizes) > MOST_CELLS or len(sizes) > MOST_VARIABLES:
        raise NetworkError(
            f"That joint has {len(sizes)} variables and {count_text(math.prod(sizes))} cells, and "
            f"a joint table shows up to {MOST_VARIABLES} and {MOST_CELLS}. Choose fewer."
        )


@dataclass(frozen=True)
class TypedJoint:
    """Variables and a cell for each combination of their states. An empty one is falsy.

    >>> TypedJoint().with_variable(Node("Rain", ["yes", "no"])).with_cells({0: 0.2}).problem
    'The cells sum to 0.7, not 1.'
    """

    variables: tuple[Node, ...] = ()
    cells: tuple[float, ...] = (1.0,)
    """Probabilities or counts, with the last variable changing fastest."""

    def __post_init__(self) -> None:
        check_joint_size(self.variables)
        if (twice := first_repeat(self.names)) is not None:
            raise NetworkError(f"There is already a variable called {twice!r}.")
        if len(self.cells) != (size := math.prod(self.shape)):
            raise NetworkError(f"The joint needs {size} cells, but has {len(self.cells):,}.")
        for cell in self.cells:
            if not isinstance(cell, int | float) or not 0 <= cell < _LARGEST:
                raise NetworkError(
                    f"{cell!r:.40} is not a probability or a count. Try 0.25, 25% or 1/4."
                )

    @classmethod
    def of(cls, variables: Iterable[Node], table: Floats) -> "TypedJoint":
        bare = tuple(Node(variable.name, variable.states) for variable in variables)
        return cls(bare, tuple(table.ravel().tolist())) if bare else cls()

    def __bool__(self) -> bool:
        return bool(self.variables)

    @property
    def names(self) -> tuple[str, ...]:
        return tuple(variable.name for variable in self.variables)

    @property
    def shape(self) -> tuple[int, ...]:
        return tuple(len(variable.states) for variable in self.variables)

    @property
    def table(self) -> Floats:
        return np.array(self.cells, dtype=np.float64).reshape(self.shape)

    @property
    def problem(self) -> str:
        """Why the table is not a distribution yet, if it is not."""
        total = math.fsum(self.cells)
        return "" if abs(total - 1) < 1e-9 else f"The cells sum to {total:.9g}, not 1."

    def with_cells(self, entries: Mapping[int, float]) -> "TypedJoint":
        if not all(0 <= at < len(self.cells) for at in entries):
            raise NetworkError("That cell is no longer there.")
        cells = tuple(entries.get(at, cell) for at, cell in enumerate(self.cells))
        return TypedJoint(self.variables, cells)

    def normalised(self) -> "TypedJoint":
        if not any(self.cells):
            raise NetworkError("Every cell is 0, so there is nothing to scale.")
        return self.of(self.variables, self.table / math.fsum(self.cells))

    def with_variable(self, variable: Node) -> "TypedJoint":
        """Each cell is shared evenly among the new variable's states."""
        variables = (*self.variables, variable)
        check_joint_size(variables)
        share = np.full(len(variable.states), 1 / len(variable.states))
        return self.of(variables, np.multiply.outer(self.table, share))

    def without_variable(self, name: str) -> "TypedJoint":
        """The variable is summed out."""
        axes = tuple(axis for axis, other in enumerate(self.names) if other == name)
        rest = (variable for variable in self.variables if variable.name != name)
        return self.of(rest, np.asarray(self.table.sum(axis=axes)))
