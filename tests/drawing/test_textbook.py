"""A network with its tables beside its nodes."""

from itertools import combinations
from xml.etree import ElementTree

import numpy as np
import pytest
from numpy.random import default_rng

import bnwidgets as bn
from bnwidgets.drawing.arcs import course_of
from bnwidgets.drawing.cards import CARD_WIDTH
from bnwidgets.drawing.geometry import Boxes
from bnwidgets.drawing.scene import scene_of
from bnwidgets.publish.figures import to_tikz
from tests.oracle import random_network

EXAMPLES = ["burglary", "asia", "sprinkler", "umbrella_decision", "umbrella_days"]
HEAP = bn.Network([bn.Node(name, [*"ab"], position=(0, 0)) for name in "XYZ"])


def drawn(net, **options):
    figure = bn.figure(net, **{"tables": True, **options})
    return scene_of(figure.network, figure.look)


def large(seed):
    """Of about the size of ALARM, with tables of one row to 64."""
    rng, nodes = default_rng(seed), []
    for at in range(36):
        near = [node.name for node in nodes[-8:]]
        parents = rng.permutation(near)[: rng.choice([0, 1, 1, 1, 2, 2, 3])].tolist()
        states = ["ZERO", "LOW", "NORMAL", "HIGH"][: rng.integers(2, 5)]
        nodes.append(bn.Node(f"VARIABLE{at:02}", states, parents))
    return bn.Network(nodes)


def card_edges(scene):
    return [(*c.corner, c.corner[0] + CARD_WIDTH, c.corner[1] + c.height) for c in scene.cards]


def assert_apart(boxes):
    for a, b in combinations(boxes, 2):
        assert a[2] <= b[0] or b[2] <= a[0] or a[3] <= b[1] or b[3] <= a[1]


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
    assert_apart(tables + card_edges(scene))


@pytest.mark.parametrize("seed", range(3))
def test_a_large_network_is_packed_into_a_page_and_no_arc_crosses_a_table(seed):
    scene = drawn(large(seed))
    tables, cards = [plate.edges for plate in scene.plates], card_edges(scene)
    assert_apart(tables + cards)
    *_, width, height = scene.bounds
    assert 1.1 < width / height < 1.8
    assert sum((x1 - x0) * (y1 - y0) for x0, y0, x1, y1 in tables + cards) > width * height / 3
    for (x0, y0, x1, y1), card, plate in zip(tables, scene.cards, scene.plates, strict=True):
        (left, top), title = card.corner, plate.words[0].text
        assert title.startswith(f"P({card.node.name}")
        assert min(abs(left - x1), abs(x0 - left - CARD_WIDTH)) < 10 and y0 < top < y1
    low, high = (np.reshape(tables, (-1, 2, 2)) @ [1, 1j]).T
    boxes = Boxes((low + high) / 2, (high - low) / 2 - (4 + 4j))
    for arc, *_ in scene.arcs:
        line = course_of(arc) if arc.bends else np.array(arc.points) @ [1, 1j]
        assert not boxes.met(line[:-1], line[1:]).any()


def test_packing_keeps_an_authors_sides_and_moves_text_boxes_clear():
    net = large(0)
    net = net.replacing(
        node.replace(position=(200 * (at % 6), 130 * (at // 6)))
        for at, node in enumerate(net.members)
    )
    scene = drawn(net.described(texts=[bn.TextBox("Here", (500, 325)), bn.TextBox("Anywhere")]))
    assert len(scene.plates) == len(net) + 2
    assert_apart([plate.edges for plate in scene.plates] + card_edges(scene))
    before, after = [n.position for n in net.members], [card.corner for card in scene.cards]
    assert np.corrcoef(np.transpose(before), np.transpose(after)).diagonal(2).min() > 0.8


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
