"""Pearl's back-door and front-door criteria: what to adjust for, to learn an effect by watching."""

from collections.abc import Collection, Iterator
from dataclasses import replace
from heapq import heappop, heappush
from itertools import count, islice

from bnwidgets.independence.separation import Question, separated
from bnwidgets.model.dag import Dag
from bnwidgets.model.model import Model

UNMEASURED = "unmeasured"
"""The tag of a node for which there are no data. As a tag, it is saved and undone."""
MOST_SETS = 50
_PATIENCE = 500
Graph = dict[int, set[int]]


def unmeasured(model: Model) -> list[int]:
    return [at for at, node in enumerate(model.members) if UNMEASURED in node.tags]


def without_effects(dag: Dag, cause: int) -> Dag:
    """The graph less the arcs out of a node. Every path from it is then a back-door path."""
    parents = tuple(tuple(p for p in own if p != cause) for own in dag.parents)
    return replace(dag, parents=parents)


def back_doors(dag: Dag, cause: int, effect: int, adjusted: Collection[int] = ()) -> Question:
    """The question whose paths are the back-door paths, with some nodes adjusted for."""
    return Question(without_effects(dag, cause), (cause,), (effect,), tuple(adjusted))


def adjustment_sets(
    dag: Dag, cause: int, effect: int, hidden: Collection[int] = ()
) -> list[frozenset[int]]:
    """The minimal sets that meet the back-door criterion, smallest first, up to `MOST_SETS`.

    >>> adjustment_sets(bn.examples.sprinkler().dag, 1, 3)
    [frozenset({0}), frozenset({2})]
    """
    cut = back_doors(dag, cause, effect).dag
    graph: Graph = {node: set() for node in cut.ancestors([cause, effect])}
    for node in graph:  # The moral graph, in which a separator is a d-separator.
        family = {node, *cut.parents[node]}
        for member in family:
            graph[member] |= family - {member}
    barred = {effect, *hidden, *dag.descendants([cause])}
    found = islice(_minimal_separators(graph, cause, effect, barred), MOST_SETS)
    return sorted(found, key=lambda nodes: (len(nodes), sorted(nodes)))


def front_doors(dag: Dag, cause: int, effect: int, hidden: Collection[int] = ()) -> list[int]:
    """The nodes that each meet the front-door criterion alone."""
    between = (dag.descendants([cause]) & dag.ancestors([effect])) - {cause, effect, *hidden}
    return [
        node
        for node in sorted(between)
        if effect not in without_effects(dag, node).descendants([cause])
        and separated(back_doors(dag, cause, node))
        and separated(back_doors(dag, node, effect, [cause]))
    ]


def _minimal_separators(
    graph: Graph, start: int, goal: int, barred: Collection[int]
) -> Iterator[frozenset[int]]:
    """Smallest first, by best-first search on Takata's tree.

    A branch fixes nodes that lie on the start's side, and nodes that are in the separator. No
    separator in it is smaller than those nodes and the number of disjoint paths that avoid them.
    That bound can be loose, so after `_PATIENCE` branches the search goes depth first, and each
    further separator comes soon.
    """
    queue: list[tuple[int, int, set[int], set[int], frozenset[int]]] = []
    numbers = count()

    def branch(side: set[int], chosen: frozenset[int]) -> None:
        side = _component(graph, side, graph.keys() - barred)
        if goal in side:
            return
        border = _border(graph, _component(graph, {goal}, _border(graph, side)))
        if chosen <= border:
            side = _component(graph, side, border)
            least, number = 0, next(numbers)
            if number < _PATIENCE:
                least = len(chosen) + _n_disjoint_paths(graph, side, goal, chosen, barred)
            heappush(queue, (least, -number, side, border, chosen))

    branch({start}, frozenset())
    while queue:
        *_, side, border, chosen = heappop(queue)
        if border == chosen:
            yield chosen
        else:
            node = min(border - chosen)
            branch(side | {node}, chosen)
            branch(side, chosen | {node})


def _component(graph: Graph, nodes: set[int], walls: Collection[int]) -> set[int]:
    """The nodes, and all that they reach without entering a wall."""
    found, queue = set(nodes), list(nodes)
    for node in queue:
        queue += (new := graph[node].difference(found, walls))
        found |= new
    return found


def _border(graph: Graph, nodes: set[int]) -> set[int]:
    return set().union(*map(graph.__getitem__, nodes)) - nodes


def _n_disjoint_paths(
    graph: Graph, side: set[int], goal: int, removed: Collection[int], shared: Collection[int]
) -> int:
    """Menger's bound on a cut, by augmenting paths. Any number may pass a `shared` node.

    A node is entered as `(node, 0)` and left as `(node, 1)`.
    """
    flow: dict[tuple[int, int], list[tuple[int, int]]] = {}  # By place, where its flow came from.

    def moves(place: tuple[int, int]) -> list[tuple[int, int]]:
        node, leaving = place
        if leaving:
            onward = [(other, 0) for other in graph[node].difference(side, removed)]
        else:
            onward = (
                [(node, 1)] if node in shared or (node, 0) not in flow.get((node, 1), ()) else []
            )
        return onward + flow.get(place, [])

    n_paths = 0
    while True:
        before: dict[tuple[int, int], tuple[int, int] | None] = {(n, 1): None for n in side}
        queue, place = list(before), (goal, 0)
        for here in queue:
            for onward in moves(here):
                if onward not in before:
                    before[onward] = here
                    queue.append(onward)
            if place in before:
                break
        else:
            return n_paths
        n_paths += 1
        while (last := before[place]) is not None:
            if place in flow.get(last, ()):
                flow[last].remove(place)
            else:
                flow.setdefault(place, []).append(last)
            place = last
