"""Text boxes, groups, colours and roles, in layouts and in figures."""

import re
from itertools import combinations
from xml.etree import ElementTree

import numpy as np
import pytest

import bnwidgets as bn
from bnwidgets.drawing import layout
from bnwidgets.drawing.cards import card_edges
from bnwidgets.drawing.groups import group_frames
from bnwidgets.drawing.scene import Look, scene_of
from bnwidgets.drawing.text import width_of
from bnwidgets.drawing.texts import text_blocks
from bnwidgets.publish.figures import to_svg, to_tikz
from bnwidgets.views.canvas.parts import graph_part


def node(name, x, y, **details):
    return bn.Node(name, ["yes", "no"], position=(x, y), **details)


def overlap(a, b):
    return a[0] < b[2] and b[0] < a[2] and a[1] < b[3] and b[1] < a[3]


def blocks(net):
    return text_blocks(net, layout.placed(net))


def framed(*nodes):
    net = bn.Network(nodes)
    return {f.group: f.edges for f in group_frames(net, card_edges(net, layout.placed(net)))}


def test_texts_are_stretched_with_the_cards():
    text = bn.TextBox("Between", (50, 100), (80, 20))
    net = layout.spread(bn.Network([node("A", 0, 0), node("B", 100, 0)], texts=[text]))
    assert net["B"].position == (200, 0)
    assert net.texts == (bn.TextBox("Between", (100, 100), (160, 20)),)
    assert layout.spread(net) is net


@pytest.mark.parametrize("seed", range(30))
def test_no_text_of_a_file_covers_a_card_or_another_text(seed):
    random = np.random.default_rng(seed)
    reach = random.choice([1, 300, 900])
    nodes = [node(f"N{at}", *random.integers(reach, size=2)) for at in range(8)]
    sizes = [None, (60, 20), (300, 90), (1, 1)]
    texts = [
        bn.TextBox("word " * random.integers(1, 40), random.integers(reach, size=2), size)
        for size in sizes
    ]
    net = layout.spread(bn.Network(nodes, texts=[*texts, "No position"]))
    boxes = [*card_edges(net, layout.placed(net)), *(block.edges for block in blocks(net))]
    assert not any(overlap(a, b) for a, b in combinations(boxes, 2))


def test_texts_of_a_file_that_places_no_node_go_below_the_cards():
    net = bn.Network([bn.Node("A", ["yes", "no"])], texts=[bn.TextBox("Words", (0, 0))])
    net = layout.spread(net)
    assert blocks(net)[0].edges[1] > card_edges(net, layout.placed(net))[0, 3]


def test_a_list_of_texts_beside_a_card_keeps_its_order():
    texts = [bn.TextBox(f"A constant\nwith a remark {y}", (120, y)) for y in (0, -30, 30)]
    net = layout.spread(bn.Network([node("A", 0, 0)], texts=texts))
    middle, first, last = (block.edges for block in blocks(net))
    assert first[1] < middle[1] < last[1] and min(first[0], middle[0], last[0]) > 88


@pytest.mark.parametrize("size", [None, (1, 1), (90, 40), (600, 300)])
@pytest.mark.parametrize("text", ["Fork", "Two\n\nparagraphs " * 9, "x" * 300, "天气" * 80])
def test_a_box_holds_all_of_its_text(text, size):
    (block,) = blocks(bn.Network(texts=[bn.TextBox(text, (0, 0), size)]))
    assert "".join("".join(block.lines).split()) == "".join(text.split())
    assert max(width_of(line, block.type_size) for line in block.lines) <= block.size[0]
    assert len(block.lines) * block.type_size <= block.size[1]


def test_type_grows_with_its_box():
    boxes = [bn.TextBox("A heading", (0, 0), size) for size in [(80, 20), (300, 60)]]
    assert [block.type_size for block in blocks(bn.Network(texts=boxes))] == [16, 32]


def test_a_frame_holds_only_its_own_cards_and_inner_frames():
    frames = framed(
        node("A", 0, 0, group="Body/Liver"),
        node("B", 300, 0, group="Body"),
        node("C", 0, 300, group="Scattered"),
        node("D", 300, 300),
        node("E", 600, 300, group="Scattered"),
    )
    assert list(frames) == ["Body", "Body/Liver"]
    assert list(np.sign(np.subtract(*frames.values()))) == [-1, -1, 1, 1]


def test_frames_never_cross():
    across = node("W", -300, 0, group="Across"), node("E", 300, 0, group="Across")
    down = node("N", 0, -300, group="Down"), node("S", 0, 300, group="Down")
    assert list(framed(*across, *down)) == ["Across"]


ANNOTATED = bn.Network(
    [
        node("A", 0, 0, group="Ends", colour="#000000", state_labels=["$Ill_", ""]),
        node("B", 200, 0, group="<Middle>", role="target", faults=["yes"]),
        node("C", 420, 0, group="Ends", role="test"),
    ],
    title="R&D",
    note="100% made up",
    texts=[bn.TextBox("</svg> \\input", (900, 500))],
)


def test_an_svg_shows_what_the_author_drew_within_its_bounds():
    picture = ElementTree.fromstring(to_svg(ANNOTATED))
    words = [each.text for each in picture.findall(".//{*}text")]
    assert {"R&D", "100% made up", "</svg> \\input", "<Middle>", "$Ill_"} <= set(words)
    assert words.count("Ends") == 2
    assert {"#000000", "#bdbdbd"} <= {each.get("fill") for each in picture.iter()}
    left, top, width, height = map(float, picture.get("viewBox").split())
    for rect in picture.findall("{*}rect"):
        x, y, across, down = (float(rect.get(key)) for key in ("x", "y", "width", "height"))
        assert left <= x < x + across <= left + width and top <= y < y + down <= top + height


def test_tikz_shows_the_same_as_text():
    code = to_tikz(ANNOTATED)
    words = re.findall(r"\\node.*?\) \{(.*)\};", code)
    assert {r"R\&D", r"100\% made up", r"\$Ill\_", "Ends"} <= set(words)
    assert r"\input" not in code and "red,189;green,189;blue,189" in code


def test_arcs_go_round_text_boxes_on_the_canvas_and_in_figures():
    ends = (
        bn.Node("A", ["y", "n"], position=(0, 0)),
        bn.Node("B", ["y", "n"], "A", position=(0, 600)),
    )
    net = bn.Network(ends, texts=[bn.TextBox("The author's note " * 9, (0, 300), (400, 90))])
    ((arc, *_),) = scene_of(net, Look()).arcs
    assert max(abs(x) for x, _ in arc.points) > 200
    assert graph_part(net, {"A": (0, 0), "B": (0, 600)})["detours"]["0,1"] == arc.points
