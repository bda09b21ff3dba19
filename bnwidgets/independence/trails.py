"""Searching the graph for paths, open or not, without ever listing more than are wanted."""

from collections.abc import Callable, Collection, Hashable, Iterable, Iterator
from itertools import islice
from typing import TypeVar

from bnwidgets.independence.separation import Question

Visit = tuple[int, bool]
"""A node, and whether it was entered along an arc that points into it."""
Trail = tuple[int, ...]
"""The nodes of a path, which may run along arcs either way. An active trail is an open path."""
V = TypeVar("V", bound=Hashable)


def _open_moves(asked: Question) -> Callable[[Visit], list[Visit]]:
    """The rules of the Bayes ball: where an open path can go next."""
    dag, observed, opens = asked.dag, set(asked.observed), asked.ancestors_of_evidence()
    starts = set(asked.x)

    def moves(visit: Visit) -> list[Visit]:
        node, from_parent = visit
        up = node in opens if from_parent else node not in observed
        onward = [(parent, False) for parent in dag.parents[node]] if up else []
        if node not in observed:
            onward += [(child, True) for child in dag.children[node]]
        return [visit for visit in onward if visit[0] not in starts]

    return moves


def _first_visits(asked: Question) -> dict[Visit, Visit | None]:
    """Breadth-first search along open paths from X: each visit, and the visit before it."""
    moves = _open_moves(asked)
    before: dict[Visit, Visit | None] = {(node, False): None for node in asked.x}
    queue = list(before)
    for visit in queue:
        for onward in moves(visit):
            if onward not in before:
                before[onward] = visit
                queue.append(onward)
    return before


def d_connected(asked: Question) -> set[int]:
    """The unobserved nodes that some open path joins to X."""
    return {node for node, _ in _first_visits(asked)}.difference(asked.x, asked.observed)


def shortest_active_trail(asked: Question) -> Trail | None:
    """A shortest open path. No node repeats on it: cutting out a loop would leave it open."""
    before, goals = _first_visits(asked), set(asked.y)
    visit = next((visit for visit in before if visit[0] in goals), None)
    trail = []
    while visit is not None:
        trail.append(visit[0])
        visit = before[visit]
    return tuple(reversed(trail)) or None


def some_trails(asked: Question, most: int) -> tuple[list[Trail], bool]:
    """Paths from X to Y, and whether that is all of them. If not, open ones are sought out too."""
    dag, starts, goals = asked.dag, set(asked.x), set(asked.y)
    distance = dict.fromkeys(asked.y, 0)
    queue = list(distance)
    for node in queue:
        for other in dag.parents[node] + dag.children[node]:
            if other not in distance and other not in starts:
                distance[other] = distance[node] + 1
                queue.append(other)

    def neighbours(node: int) -> list[int]:
        near = [other for other in dag.parents[node] + dag.children[node] if other in distance]
        return sorted(near, key=distance.__getitem__)

    trails = list(islice(_simple_walks(asked.x, neighbours, goals), most + 1))
    if len(trails) <= most:
        return trails, True
    witness, moves = shortest_active_trail(asked), _open_moves(asked)
    if witness is None:
        return trails, False

    def open_moves(visit: Visit) -> list[Visit]:
        near = [other for other in moves(visit) if other[0] in distance]
        return sorted(near, key=lambda other: distance[other[0]])

    ends = {(node, way) for node in goals for way in (False, True)}
    walks = islice(_simple_walks([(node, False) for node in asked.x], open_moves, ends), 4 * most)
    nodes = (tuple(node for node, _ in walk) for walk in walks)
    opened = [trail for trail in nodes if len(set(trail)) == len(trail)]
    return list(dict.fromkeys([witness, *opened, *trails])), False


def _simple_walks(
    starts: Iterable[V], moves: Callable[[V], list[V]], goals: Collection[V]
) -> Iterator[tuple[V, ...]]:
    """The walks to a goal that repeat no place: depth first, with linear work between two.

    A place that led nowhere stays barred until a place that did lead somewhere leaves the walk,
    since only then can a way out of it have opened.
    """
    for start in starts:
        walk, options, fruitful = {start: None}, [iter(moves(start))], 0
        barred: set[V] = set()
        while options:
            place = next(options[-1], None)
            if place is None:
                options.pop()
                left, _ = walk.popitem()
                if len(walk) < fruitful:
                    fruitful = len(walk)
                    barred.clear()
                else:
                    barred.add(left)
            elif place in goals:
                fruitful = len(walk)
                yield (*walk, place)
            elif place not in walk and place not in barred:
                walk[place] = None
                options.append(iter(moves(place)))
