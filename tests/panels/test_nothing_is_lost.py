"""Whatever a page does to the tables and arcs, the rest of the author's work stays."""

import pytest

import bnwidgets as bn
from bnwidgets.model.details import DEFAULTS
from tests.panels.pages import DataTab

PLAIN = bn.examples.dentist().without_node("Weather")
CLASS, FEATURE, OTHER = "Cavity", "Toothache", "Catch"
ROWS = PLAIN.sample(200, seed=0).assign(Spare=["a", "b"] * 100)
ROWS.loc[::9, OTHER] = None
YES = PLAIN[CLASS].states[0]


def annotated(node, at):
    return node.replace(
        position=(300 * at, 40),
        label=f"Label {at}",
        note="A note",
        values=[1, 0],
        state_labels=["On", "Off"],
        role="test",
        faults=node.states[0],
        cost=3,
        ranked=False,
        colour="#ff0000",
        group="Outer/Inner",
        tags=["mine"],
        properties={"by": "me"},
    )


STILL = bn.Network(
    [annotated(node, at) for at, node in enumerate(PLAIN.members)],
    title="Title",
    note="Description",
    texts=[bn.TextBox("Words", (900, 900))],
    properties={"a": "b"},
)
TIMED = STILL.with_node(STILL[CLASS].replace(static=True)).with_edge(bn.earlier(OTHER), OTHER)


def do(op, **args):
    return op, args


RESTATE = [do("reading.restate", column=name) for name in PLAIN]
ADD = [do("reading.add", column="Spare")]
ARCS = [do("structure.limit", value="0"), do("structure.learn"), do("structure.take")]
BAYES = [do("naive_bayes.classify", value=CLASS), do("naive_bayes.apply")]
EDITS = [
    # The network, the intents, and the details that they are meant to change.
    (STILL, RESTATE, ()),
    (TIMED, RESTATE, ()),
    (STILL, ADD, ()),
    (TIMED, ADD, ()),
    (STILL, [do("learning.apply")], ()),
    (STILL, [do("learning.step_by_step", value=True), do("learning.step")], ()),
    (TIMED, [do("learning.separate", value=""), do("learning.learn_over_time")], ()),
    (STILL, ARCS, ()),
    (STILL, BAYES, ()),
    (STILL, [do("joint.source", typed=True), do("joint.build")], ()),
    (STILL, [do("construction.reverse"), do("construction.apply")], ()),
    (STILL, [do("independence.reverse", parent=CLASS, child=FEATURE)], ()),
    (STILL, [do("intervention.measure", value=CLASS)], ["tags"]),
    (STILL, [do("diagnose.add_target", value=CLASS)], ["role"]),
]


def description(network):
    return network.title, network.note, network.texts, network.properties


def assert_kept(before, after, meant=()):
    assert after is not before
    assert description(after) == description(before)
    for node in before.members:
        now = after[node.name].replace(states=node.states)  # A column has its own order of them.
        for field in {"static", "kind", *DEFAULTS} - {"experience", *meant}:
            assert getattr(now, field) == getattr(node, field), (node.name, field)


def test_the_network_has_every_detail():
    unset = {field for field, usual in DEFAULTS.items() if getattr(STILL[CLASS], field) == usual}
    assert unset == {"bins", "experience"}


@pytest.mark.parametrize(("network", "intents", "meant"), EDITS, ids=[e[1][-1][0] for e in EDITS])
def test_an_edit_keeps_all_that_it_is_not_about(network, intents, meant):
    rows = ROWS.assign(**{CLASS: YES}) if network is TIMED and intents is not RESTATE else ROWS
    tab = DataTab(network, rows.to_csv(index=False))
    for op, args in intents:
        tab.do(op, **args)
    assert_kept(network, tab.workspace.network, meant)
    if network is TIMED:
        assert tab.workspace.network.edges == network.edges


def test_so_does_the_slider_of_a_classifier_that_owns_its_canvas():
    panel = bn.NaiveBayesPanel(ROWS, CLASS)
    net = panel.network.described(title="Title", texts=["Words"])
    panel.network = before = net.with_node(net[FEATURE].replace(colour="#ff0000", role="test"))
    panel.screen.handle("naive_bayes.smooth", {"value": 2})
    assert_kept(before, panel.network)


def test_a_description_stays_on_an_empty_canvas_and_goes_with_an_unrelated_network():
    tab = DataTab(bn.Network(title="Title"), ROWS.to_csv(index=False))
    tab.do("learning.create")
    assert tab.workspace.network.title == "Title"
    tab = DataTab(bn.examples.asia().described(title="Asia"), ROWS.to_csv(index=False))
    for op, args in BAYES:
        tab.do(op, **args)
    assert (tab.workspace.network.nodes[0], tab.workspace.network.title) == (CLASS, "")
