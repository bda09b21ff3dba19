"""A d-separation verdict, and the paths that explain it."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import pairwise
from typing import Literal

from bnwidgets.independence.separation import Question, separated
from bnwidgets.independence.trails import Trail, shortest_active_trail, some_trails

MOST_PATHS = 100
VERDICTS = {
    True: ("Guaranteed.", "They are d-separated, so they are independent whatever the numbers."),
    False: (
        "Not guaranteed.",
        "A path is open, so they may depend on each other; the numbers settle it.",
    ),
}
Kind = Literal["chain", "fork", "collider"]


@dataclass(frozen=True)
class Junction:
    """A node inside a path, and whether the path gets through it."""

    node: str
    kind: Kind
    open: bool
    decider: str | None
    """The node, or the descendant, whose finding blocks or opens it; None if there is none."""
    soft: bool = False
    """Whether the finding in question leaves several states possible."""

    def __str__(self) -> str:
        node, start = self.node, f"The {self.kind} at {self.node}"
        if self.kind != "collider":
            if not self.open:
                return f"{start} blocks the path, because {node} is observed."
            if self.soft:
                return f"{start} is open: the finding on {node} does not fix its state."
            return f"{start} is open, because {node} is not observed."
        if self.decider is None:
            return f"{start} blocks the path: neither {node} nor any descendant is observed."
        who = node if self.decider == node else f"its descendant {self.decider}"
        if self.soft:
            return f"{start} is open, because the finding on {who} acts as an observed child."
        return f"{start} is open, because {who} is observed."


@dataclass(frozen=True)
class Path:
    """A path from X to Y. It is open when every junction on it is."""

    nodes: tuple[str, ...]
    """The names along the path."""
    arcs: tuple[tuple[str, str], ...]
    """Each step as `(parent, child)`, whichever way the path runs along it."""
    junctions: tuple[Junction, ...]
    """The chain, fork or collider at each inner node."""

    @property
    def open(self) -> bool:
        """Whether no junction blocks it."""
        return all(junction.open for junction in self.junctions)

    @property
    def sentences(self) -> list[str]:
        """Why the path is open or blocked, junction by junction."""
        return list(map(str, self.junctions)) or ["An arc joins the two, and nothing can block it."]

    def renamed(self, name: Callable[[str], str]) -> "Path":
        """The same path, with each node called `name(node)`."""
        junctions = (
            replace(each, node=name(each.node), decider=each.decider and name(each.decider))
            for each in self.junctions
        )
        arcs = ((name(parent), name(child)) for parent, child in self.arcs)
        return Path(tuple(map(name, self.nodes)), tuple(arcs), tuple(junctions))

    def __str__(self) -> str:
        steps = zip(self.arcs, self.nodes[1:], strict=True)
        return self.nodes[0] + "".join(f" {'←→'[arc[1] == to]} {to}" for arc, to in steps)

    def __repr__(self) -> str:
        return f"<{'open' if self.open else 'blocked'} path {self}>"


class Verdict:
    """Whether the graph guarantees independence. It acts as a bool; `paths` says why.

    >>> verdict = bn.examples.burglary().d_separated("Burglary", "Earthquake", given="JohnCalls")
    >>> bool(verdict), verdict.paths
    (False, (<open path Burglary → Alarm ← Earthquake>,))
    >>> print(verdict.paths[0].junctions[0])
    The collider at Alarm is open, because its descendant JohnCalls is observed.
    """

    def __init__(self, asked: Question) -> None:
        self.question = asked
        self._separated = separated(asked)

    def __bool__(self) -> bool:
        return self._separated

    def __eq__(self, other: object) -> bool:
        return self._separated == other

    def __hash__(self) -> int:
        return hash(self._separated)

    @property
    def statement(self) -> str:
        """The independence asked about, as X ⊥ Y | Z."""
        asked, names = self.question, self.question.dag.names
        x, y = (", ".join(names[node] for node in side) for side in (asked.x, asked.y))
        given = [names[node] for node in asked.observed]
        given += [f"finding on {names[node]}" for node in asked.soft_evidence]
        return f"{x} ⊥ {y}" + (f" | {', '.join(given)}" if given else "")

    @property
    def paths(self) -> tuple[Path, ...]:
        """The paths, open ones first and then by length; at most 100."""
        return self._listed[0]

    @property
    def all_paths_listed(self) -> bool:
        """False if there are more paths than `paths` holds."""
        return self._listed[1]

    @cached_property
    def witness(self) -> Path | None:
        """A shortest open path; None if the nodes are d-separated."""
        trail = shortest_active_trail(self.question)
        return None if trail is None else self._path(trail)

    @cached_property
    def _listed(self) -> tuple[tuple[Path, ...], bool]:
        trails, complete = some_trails(self.question, MOST_PATHS)
        paths = sorted(map(self._path, trails), key=lambda path: (not path.open, len(path.nodes)))
        return tuple(paths[:MOST_PATHS]), complete

    def _path(self, trail: Trail) -> Path:
        dag = self.question.dag
        arcs = [(a, b) if a in dag.parents[b] else (b, a) for a, b in pairwise(trail)]
        return Path(
            tuple(dag.names[node] for node in trail),
            tuple((dag.names[parent], dag.names[child]) for parent, child in arcs),
            tuple(self._junctions(trail, arcs)),
        )

    def _junctions(self, trail: Trail, arcs: list[tuple[int, int]]) -> Iterator[Junction]:
        names, soft_evidence = self.question.dag.names, self.question.soft_evidence
        for node, (before, after) in zip(trail[1:-1], pairwise(arcs), strict=True):
            arrows_in = (before[1] == node) + (after[1] == node)
            finding = self._nearest_findings.get(node)
            if arrows_in < 2 and finding != node:
                finding = None
            soft = finding in soft_evidence
            decider = None if finding is None else names[finding]
            if arrows_in == 2:
                yield Junction(names[node], "collider", finding is not None, decider, soft)
            else:
                kind: Kind = "chain" if arrows_in else "fork"
                yield Junction(names[node], kind, finding is None or soft, decider, soft)

    @cached_property
    def _nearest_findings(self) -> dict[int, int]:
        """For each node that has one, the nearest finding at or below it."""
        asked = self.question
        nearest = {node: node for node in asked.observed + asked.soft_evidence}
        queue = list(nearest)
        for node in queue:
            for parent in asked.dag.parents[node]:
                if parent not in nearest:
                    nearest[parent] = nearest[node]
                    queue.append(parent)
        return nearest

    def __repr__(self) -> str:
        if self:
            return f"<d-separated: {self.statement}>"
        return f"<not d-separated: {self.statement} is not guaranteed; open path {self.witness}>"
