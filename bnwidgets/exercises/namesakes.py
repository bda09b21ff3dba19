"""Which of a student's names stand for which of the solution's."""

import re
from collections import defaultdict
from collections.abc import Mapping

from bnwidgets.data.spelling import folded
from bnwidgets.model.model import Model
from bnwidgets.model.node import Node

_SPACING = re.compile(r"[\s_]|(?<=[^\W\d])-(?=[^\W\d])")
Titles = Mapping[str, str]
"""Names, each with its label, which may be empty."""


def namesakes(mine: Titles, theirs: Titles) -> dict[str, str]:
    """Pairs, one to one: equal names, then those alike but for case and spacing, then labels.

    >>> namesakes({"wet grass": "", "N1": "Rain", "Hose": ""}, {"WetGrass": "", "Rain": ""})
    {'wet grass': 'WetGrass', 'N1': 'Rain'}
    """
    pairs = {name: name for name in mine if name in theirs}
    taken = set(pairs)
    for labels in (False, True):
        groups: dict[str, tuple[set[str], set[str]]] = defaultdict(lambda: (set(), set()))
        for side, (titles, done) in enumerate([(mine, pairs), (theirs, taken)]):
            for name in (name for name in titles if name not in done):
                for text in filter(None, [name, titles[name] if labels else ""]):
                    groups[_SPACING.sub("", folded(text))][side].add(name)
        for own, other in groups.values():
            if len(own) == len(other) == 1 and min(own) not in pairs and taken.isdisjoint(other):
                pairs[min(own)] = min(other)
                taken |= other
    return pairs


def same_nodes(mine: Model, theirs: Model) -> dict[str, str]:
    return namesakes(*({node.name: node.label for node in net.members} for net in (mine, theirs)))


def state_order(mine: Node, theirs: Node) -> list[int] | None:
    """Where each of their states stands among mine; None unless the two have the same states."""
    titles = [
        dict(zip(node.states, node.state_labels or [""] * len(node.states), strict=True))
        for node in (theirs, mine)
    ]
    pairs = namesakes(*titles)
    if not len(pairs) == len(mine.states) == len(theirs.states):
        return None
    return [mine.states.index(pairs[state]) for state in theirs.states]
