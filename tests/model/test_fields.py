import copy
import pickle

import pytest

import bnwidgets as bn

NET = bn.learn(bn.examples.play_tennis(), [("PlayTennis", "Outlook")])


@pytest.mark.parametrize(
    "step",
    [
        lambda net: pickle.loads(pickle.dumps(net)),
        copy.copy,
        copy.deepcopy,
        bn.Network,
        lambda net: bn.Workspace(net).network,
        lambda net: net.renamed("PlayTennis", "Play"),
        lambda net: net.with_states("PlayTennis", {"Yes": "Sure"}),
        lambda net: net.with_node(net["Outlook"].replace(label="Sky", position=(0, 0))),
    ],
)
def test_the_fit_report_lasts_while_the_tables_do(step):
    assert step(NET).fit_report.n_rows == 14


@pytest.mark.parametrize(
    "step",
    [
        lambda net: net.with_cpt("PlayTennis", [0.5, 0.5]),
        lambda net: net.with_edge("Wind", "Outlook"),
        lambda net: net.without_edge("PlayTennis", "Outlook"),
        lambda net: net.with_node(net["Outlook"].replace(parents=["Wind"])),
        lambda net: net.with_node(bn.Node("New", ["a", "b"])),
        lambda net: net.without_node("Wind"),
        lambda net: net.intervened({"Outlook": "Sunny"}),
    ],
)
def test_a_new_table_or_arc_ends_the_fit_report(step):
    assert step(NET).fit_report is None
    assert NET.fit_report is not None


def test_the_fit_report_is_no_part_of_equality():
    assert bn.Network(NET.members) == NET
