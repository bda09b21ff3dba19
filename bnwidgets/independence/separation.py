"""d-separation in linear time, as separation in the moral graph of the ancestors."""

from collections.abc import Collection, Iterable, Iterator
from dataclasses import dataclass

from bnwidgets.model.dag import Dag
from bnwidgets.model.errors import NetworkError
from bnwidgets.model.evidence import canonical, pinned_state
from bnwidgets.model.model import Model
from bnwidgets.model.names import as_names


@dataclass(frozen=True)
class Question:
    """Is X independent of Y given Z? Nodes go by number."""

    dag: Dag
    x: tuple[int, ...]
    y: tuple[int, ...]
    observed: tuple[int, ...] = ()
    soft_evidence: tuple[int, ...] = ()
    """Nodes with a "one of" or likelihood finding, which acts as an observed child of the node."""

    def __post_init__(self) -> None:
        for node in self.x + self.y:
            name = self.dag.names[node]
            if node in self.observed:
                raise NetworkError(
                    f"{name!r} is both asked about and given. Once its state is known, nothing "
                    "can tell more about it, so it is trivially independent of everything. "
                    "Take it out of the question or out of what is given."
                )
        if both := set(self.x).intersection(self.y):
            raise NetworkError(
                f"{self.dag.names[min(both)]!r} is on both sides. "
                "Independence is between different nodes; take it out of one side."
            )

    def ancestors_of_evidence(self) -> set[int]:
        """The nodes that have a finding or a descendant with one: a collider is open at these."""
        return self.dag.ancestors(self.observed + self.soft_evidence)


def node_numbers(dag: Dag, names: object) -> tuple[int, ...]:
    """One name or several as numbers, without repeats."""
    return tuple(dict.fromkeys(map(dag.find, as_names(names))))


def question(model: Model, x: object, y: object, given: object = ()) -> Question:
    """A question from names. `given` is the observed nodes, or evidence."""
    dag = model.dag
    sides = node_numbers(dag, x), node_numbers(dag, y)
    if not all(sides):
        raise NetworkError("Name at least one node on each side of the question.")
    return Question(dag, *sides, *conditions(model, given))


def conditions(model: Model, given: object) -> tuple[tuple[int, ...], tuple[int, ...]]:
    """The nodes whose state is known, and those with a finding that leaves it open."""
    if not hasattr(given, "items"):
        return node_numbers(model.dag, () if given is None else given), ()
    findings = canonical(model, given)
    soft = [name for name, value in findings.items() if pinned_state(value) is None]
    hard = [name for name, value in findings.items() if pinned_state(value) is not None]
    return node_numbers(model.dag, hard), node_numbers(model.dag, soft)


def reached(
    dag: Dag, start: Iterable[int], given: Collection[int], ancestral: Collection[int]
) -> Iterator[int]:
    """The nodes met from `start` in the moral graph of `ancestral`, stopping at `given` ones.

    In that graph each node and its parents are all joined, so the search takes in whole families,
    once each, and never builds the joins.
    """
    parents, children = dag.parents, dag.children
    queue = list(start)
    seen, families = set(queue), set()
    for node in queue:
        for child in (node, *children[node]):
            if child in ancestral and child not in families:
                families.add(child)
                for member in (child, *parents[child]):
                    if member not in seen:
                        seen.add(member)
                        yield member
                        if member not in given:
                            queue.append(member)


def separated(asked: Question) -> bool:
    """Whether every path between X and Y is blocked."""
    ancestral = asked.dag.ancestors(asked.x + asked.y + asked.observed + asked.soft_evidence)
    return set(asked.y).isdisjoint(reached(asked.dag, asked.x, set(asked.observed), ancestral))


def minimal_separator(asked: Question) -> list[int] | None:
    """Nodes that d-separate X from Y, none of which can be spared; None if no set does."""
    dag, ends = asked.dag, {*asked.x, *asked.y}
    ancestral = dag.ancestors(ends)
    near_x = set(reached(dag, asked.x, ancestral, ancestral))
    if not near_x.isdisjoint(asked.y):
        return None
    return [node for node in reached(dag, asked.y, near_x, ancestral) if node in near_x]
