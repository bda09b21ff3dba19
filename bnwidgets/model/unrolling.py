"""A network over time as an ordinary one, with a copy of each repeating node for each step."""

from collections.abc import Iterator, Sequence

from bnwidgets.model.arrays import Floats
from bnwidgets.model.earlier import base, lag
from bnwidgets.model.errors import NetworkError, TooLargeError
from bnwidgets.model.gates.gate import Gate
from bnwidgets.model.limits import whole_number
from bnwidgets.model.model import M, Model, with_members
from bnwidgets.model.names import unused_name
from bnwidgets.model.node import Node, unchecked_copy
from bnwidgets.model.steps import all_versions, at_step, regular_step

MOST_NODES = 100_000


def all_numbers(model: Model) -> Sequence[Floats | Gate]:
    """`model.numbers`, and then those of the first steps."""
    if not model.dag.has_lagged_arcs:
        return model.numbers
    return [node.numbers for node in all_versions(model.members)]


def first_regular_step(model: Model) -> int:
    """The step from which every step has the same tables."""
    return max(map(regular_step, model.members), default=0)


class Unrolling:
    """The nodes of an unrolled model: the static ones first, and then a step at a time."""

    def __init__(self, model: Model, steps: int) -> None:
        if model.dag.has_choices:
            raise NetworkError("A network with decisions or utilities has no steps to unroll.")
        self.model, self.steps = model, whole_number("The number of steps", steps, least=1)
        self.static = model.dag.static
        static = set(self.static)
        self.repeating = tuple(node for node in range(len(model)) if node not in static)
        self._places = {node: at for at, node in enumerate((*self.static, *self.repeating))}
        if (count := len(self.static) + self.steps * len(self.repeating)) > MOST_NODES:
            raise TooLargeError(
                f"{self.steps:,} steps would make {count:,} nodes; the limit is {MOST_NODES:,}. "
                "over_time answers for long runs without unrolling them."
            )
        # A number ends each name, so only a static node's name can be in the way.
        taken = {model.nodes[node] for node in self.static}
        self.names = [model.nodes[node] for node in self.static] + [
            unused_name(f"{model.nodes[node]}_{step}", taken)
            for step in range(self.steps)
            for node in self.repeating
        ]

    def number(self, node: int, step: int) -> int:
        """The number of a node's copy in a step. A static node has the same in all."""
        place = self._places[node]
        return place if place < len(self.static) else place + step * len(self.repeating)

    def copies(self) -> Iterator[tuple[int, int | None]]:
        """Each copy's node and step, in order. A static node has no step."""
        yield from ((node, None) for node in self.static)
        yield from ((node, step) for step in range(self.steps) for node in self.repeating)

    def nodes(self) -> Iterator[Node]:
        index = self.model.dag.index
        for name, (at, step) in zip(self.names, self.copies(), strict=True):
            node, now = self.model.members[at], step or 0
            own = at_step(node, now)
            parents = [self.names[self.number(index[base(p)], now - lag(p))] for p in own.parents]
            # Renaming the version that serves the step takes a gate's causes along.
            table = unchecked_copy(own, starts=()).replace(name=name, parents=parents)
            label = node.label and (node.label if step is None else f"{node.label} {step}")
            yield node.replace(
                name=name,
                parents=parents,
                cpt=table.as_written,
                unfilled=own.unfilled,
                experience=own.experience,
                starts=(),
                static=False,
                label=label,
                position=None,
            )


def unrolled(model: M, steps: int) -> M:
    """The ordinary model of so many steps, numbered as `Unrolling` says."""
    return with_members(model, Unrolling(model, steps).nodes())
