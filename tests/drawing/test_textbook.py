"""A network with its tables beside its nodes."""

from itertools import combinations
from xml.etree import ElementTree

import pytest
from numpy.random import default_rng

import bnwidgets as bn
from bnwidgets.drawing.cards import CARD_WIDTH
from bnwidgets.drawing.scene import scene_of
from bnwidgets.publish.figures import to_tikz
from tests.oracle import random_network

EXAMPLES = ["burglary", "asia", "sprinkler", "umbrella_decision", "umbrella_days"]
HEAP = bn.Network([bn.Node(name, [*"ab"], position=(0, 0)) for name in "XYZ"])


def drawn(net, **options):
    figure = bn.figure(net, **{"tables": True, **options})
    return scene_of(figure.network, figure.look)


def rows(plate):
    lines = {}
    for word in plate.words:
        lines.setdefault(word.at[1], []).append(word.text)
    return list(lines.values())


def test_each_row_has_its_parents_states_and_its_numbers():
    (plate,) = drawn(bn.examples.burglary(), tables="Alarm").plates
    assert rows(plate) == [
        ["P(Alarm | Burglary, Earthquake)"],
        ["Burglary", "Earthquake", "yes", "no"],
        ["yes", "yes", "0.95", "0.05"],
        ["yes", "no", "0.94", "0.06"],
        ["no", "yes", "0.29", "0.71"],
        ["no", "no", "0.001", "0.999"],
    ]
    assert rows(drawn(HEAP).plates[0])[-1] == ["0.5?", "0.5?"]


@pytest.mark.parametrize("beliefs", [False, True])
@pytest.mark.parametrize("which", [*EXAMPLES, *range(5)])
def test_no_table_covers_a_node_or_another_table(which, beliefs):
    net = getattr(bn.examples, which)() if which in EXAMPLES else random_network(default_rng(which))
    scene = drawn(net, beliefs=beliefs)
    tables = [plate.edges for plate in scene.plates if plate.frame]
    assert len(tables) == sum(node.kind != "decision" for node in net.members)
    cards = [(*c.corner, c.corner[0] + CARD_WIDTH, c.corner[1] + c.height) for c in scene.cards]
    for a, b in combinations(tables + cards, 2):
        assert a[2] <= b[0] or b[2] <= a[0] or a[3] <= b[1] or b[3] <= a[1]


def test_a_figure_is_shown_and_exported_with_its_names_as_text(tmp_path):
    net = bn.Network([bn.Node("<b>&", ["$a_b$", "b"], cpt=[0.3, 0.7])])
    figure = bn.figure(net, tables=True)
    assert "P(<b>&)" in ElementTree.fromstring(figure._repr_svg_()).itertext()
    assert r"\$a\_b\$" in to_tikz(figure)
    bn.export(figure, tmp_path / "a.svg")
    bn.export(net, tmp_path / "b.svg", tables=True)
    assert (tmp_path / "a.svg").read_text() == (tmp_path / "b.svg").read_text()
    bn.export(figure, tmp_path / "a.tex")
    assert to_tikz(figure) in (tmp_path / "a.tex").read_text()
    with pytest.raises(bn.NetworkError, match="already drawn"):
        bn.export(figure, tmp_path / "a.png", states=False)
    with pytest.raises(bn.NetworkError, match="still picture"):
        bn.export(figure, tmp_path / "a.html")


def test_too_many_cells_are_refused_at_once():
    causes = [bn.Node(f"c{i}", ["yes", "no"]) for i in range(40)]
    gate = bn.Node("E", ["yes", "no"], cpt=bn.NoisyOr({each.name: 0.5 for each in causes}))
    with pytest.raises(bn.TooLargeError):
        bn.figure(bn.Network([*causes, gate]), tables=True)


def test_names_alone_take_less_room():
    net = bn.examples.asia()
    assert drawn(net, tables=None, states=False).bounds[3] < 0.8 * drawn(net, tables=None).bounds[3]
