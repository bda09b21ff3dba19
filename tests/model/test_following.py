import copy

import pytest

import bnwidgets as bn
from bnwidgets.model.document import Document
from bnwidgets.model.following import Following

ASIA = bn.examples.asia()
TRIP = ASIA.renamed("asia", "trip")


@pytest.mark.parametrize(
    ("edited", "followed"),
    [
        (TRIP.with_cpt("trip", [0.5, 0.5]), {"trip": "yes"}),
        (TRIP.with_edge("smoke", "trip").without_node("xray"), {"trip": "yes"}),
        (TRIP.with_states("trip", {"yes": "went"}).with_cpt("trip", [1, 0]), {"trip": "went"}),
        (TRIP.with_states("trip", {"yes": "y"}).with_states("trip", ["yes", "y"]), {"trip": "y"}),
        (TRIP.renamed("smoke", "asia"), {"trip": "yes"}),
        (TRIP.with_node(bn.Node("asia", ["yes", "no"])), {"trip": "yes"}),
        (TRIP.with_node(ASIA["asia"]), {"asia": "yes"}),
        (bn.Network(reversed(copy.deepcopy(TRIP).members)), {"trip": "yes"}),
        (bn.examples.asia(), {"asia": "yes"}),
        (bn.examples.asia().renamed("asia", "trip"), {"trip": "yes"}),
        (ASIA.with_node(ASIA["asia"].replace(name="copy")).without_node("asia"), {}),
    ],
)
def test_a_finding_follows_its_node_and_state_through_any_edits(edited, followed):
    workspace = bn.Workspace(ASIA, {"asia": "yes"})
    workspace.network = edited
    assert workspace.evidence == followed


def test_a_stranger_with_the_same_array_is_not_taken_for_a_rename():
    old = bn.Network([bn.Node("A", [0, 1], cpt=[0.5, 0.5])])
    assert Following(old, bn.Network([bn.Node("B", [0, 1], cpt=old["A"].cpt)])).name("A") is None


NET = bn.Network([bn.Node("P", ["a", "b"]), bn.Node("Q", [0, 1]), bn.Node("X", [*"uvw"], ["P"])])
ROW, OTHER = (0.7, 0.7, "?"), (9.0, 9.0, 9.0)


@pytest.mark.parametrize(
    ("edited", "drafts", "dropped"),
    [
        (NET.with_edge("Q", "X"), {0: ROW, 1: ROW, 2: OTHER, 3: OTHER}, ""),
        (NET.with_states("P", ["b", "c", "a"]), {0: OTHER, 2: ROW}, ""),
        (NET.with_states("P", {"a": "b", "b": "a"}).renamed("P", "R"), {0: ROW, 1: OTHER}, ""),
        (NET.with_states("X", [*"wzu"]), {0: ("?", 0, 0.7), 1: (9, 0, 9)}, ""),
        (NET.with_states("P", ["b"]), {0: OTHER}, "1 draft row of X"),
        (NET.without_node("P"), {0: ROW}, "1 draft row of X"),
        (NET.with_cpt("X", [[1 / 3] * 3, [1, 0, 0]]), {0: ROW}, "1 draft row of X"),
        (NET.without_node("X"), None, "2 draft rows of X"),
    ],
)
def test_draft_rows_follow_their_labels_or_are_dropped_by_name(edited, drafts, dropped):
    following = Following(NET, edited)
    document = following.document(Document(NET, draft_rows={"X": {0: ROW, 1: OTHER}}))
    assert document.draft_rows.get("X") == drafts
    assert dropped in following.notice and bool(dropped) == bool(following.notice)
