"""Marking a drawn graph. Each sentence is true, and none says which arc to draw."""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from bnwidgets.exercises.difference import Comparison, Dispute
from bnwidgets.model.kinds import NOUNS
from bnwidgets.model.names import counted, listing

_MOST_SENTENCES = 3
_ASK = {
    "chance": "What does it depend on directly?",
    "decision": "What is known when it is decided?",
    "utility": "What does the payoff depend on?",
    "sum": "Which utilities does it add?",
}


class Marking(NamedTuple):
    """A score from 0 to 1, and feedback with a sentence or two to a line. It is true only at 1."""

    score: float
    """From 0 to 1."""
    feedback: str
    """Up to three faults, or else praise."""

    def __bool__(self) -> bool:
        return self.score == 1


def marking(score: float, faults: Sequence[str], praise: str) -> Marking:
    """The first few faults, or else the praise."""
    rest = ["There is more to look at after these."] if len(faults) > _MOST_SENTENCES else []
    return Marking(score, "\n".join([*faults[:_MOST_SENTENCES], *rest]) or praise)


def mark_arcs(found: Comparison) -> Marking:
    right = len(found.mine.edges) - len(found.extra) - len(found.reversed)
    score = _share(found, right, len(found.reversed))
    return marking(score, arc_faults(found), "Your arcs are those of the story.")


def mark_independences(found: Comparison) -> Marking:
    own, theirs = found.colliders
    right = len(found.mine.edges) - len(found.extra) + len(own & theirs)
    faults = list(_node_faults(found)) or _disputed(found)
    praise = "Your network states the same independences as the story."
    return marking(_share(found, right, len(own ^ theirs)), faults, praise)


def _share(found: Comparison, right: int, wrong: int) -> float:
    """Whatever is missing, extra or of the wrong kind counts as wrong too."""
    faults = found.missing, found.extra, found.missing_nodes, found.extra_nodes, _miscast(found)
    wrong += sum(map(len, faults))
    return right / (right + wrong) if wrong else 1.0


def arc_faults(found: Comparison) -> list[str]:
    """Empty only if the two have the same nodes and arcs."""
    if faults := list(_node_faults(found)):
        return faults
    if found.has_choices:
        return list(_parent_faults(found))
    if found.equivalent and found.reversed:
        ((name, _),) = Counter(name for arc in found.reversed for name in arc).most_common(1)
        count = len(found.reversed)
        return [
            f"Your network states the right independences, but has {counted(count, 'arc')} the "
            f"wrong way round. Around {found.mine[name].title}, which is cause and which effect?"
        ]
    return _disputed(found)


def _miscast(found: Comparison) -> list[str]:
    return [
        own
        for theirs, own in found.names.items()
        if found.mine[own].kind != found.reference[theirs].kind
    ]


def _node_faults(found: Comparison) -> Iterator[str]:
    if found.missing_nodes:
        titles = listing(found.reference[name].title for name in found.missing_nodes)
        yield f"Your network has no node for {titles}."
    if found.extra_nodes:
        titles = listing(found.mine[name].title for name in found.extra_nodes)
        yield f"The story has no place for {titles}. Check the spelling, or delete."
    for node in (found.mine[name] for name in _miscast(found)):
        yield f"{node.title} is a {NOUNS[node.kind]} in your network, but not in the story."


def _parent_faults(found: Comparison) -> Iterator[str]:
    lacking = {child for _, child in found.missing} | {parent for parent, _ in found.reversed}
    surplus = {child for _, child in found.extra + found.reversed}
    for node in found.mine.members:
        faults = ["lacks an arc into it"] if node.name in lacking else []
        faults += ["has an arc into it that does not belong"] if node.name in surplus else []
        if faults:
            yield f"{node.title} {listing(faults)}. {_ASK[node.kind]}"


def _disputed(found: Comparison) -> list[str]:
    """The simplest first."""
    disputes = sorted(found.disputes(), key=lambda each: (len(each.given), not each.is_mine))
    return [_sentence(found, each) for each in disputes]


def _sentence(found: Comparison, dispute: Dispute) -> str:
    x, y, *given = (found.mine[name].title for name in (dispute.x, dispute.y, *dispute.given))
    known = f"{listing(given, len(given))} {'is' if len(given) == 1 else 'are'} known"
    claim = f"{x} tells nothing about {y} " + (
        f"once {known}" if given else "when nothing else is known"
    )
    if dispute.is_mine:
        return f"Your network says that {claim}; the story says otherwise."
    return f"The story says that {claim}; your arcs do not say so."
