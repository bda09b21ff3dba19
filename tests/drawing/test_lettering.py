"""Titles are whole, distinct and wrapped, in every kind of picture."""

import re

import pytest

import bnwidgets as bn
from bnwidgets.drawing.cards import card_height
from bnwidgets.drawing.lettering import card_titles, unbroken_parts
from bnwidgets.drawing.scene import Look
from bnwidgets.drawing.svg import network_svg
from bnwidgets.drawing.tikz import network_tikz

LONG = "Presence of antibodies to {} in blood"


def labelled(*labels):
    return [bn.Node(f"n{at}", ["yes", "no"], label=label) for at, label in enumerate(labels)]


@pytest.mark.parametrize(
    "labels",
    [
        ["Pain", "Pain", " Pain\n"],
        ["", "n0"],
        ["Pain", "Pain", "Pain (n0)", "Pain (n0) #1"],
        [f"{'a ' * 90}{middle}{' z' * 90}" for middle in "xy"],
    ],
)
def test_no_two_titles_are_alike(labels):
    titles = card_titles(labelled(*labels))
    assert len(set(titles)) == len(labels)
    assert max(map(len, titles)) < 100


def test_lines_break_between_words_of_any_style():
    assert unbroken_parts("UniformityOfCellSize") == ("Uniformity", "Of", "Cell", "Size")
    assert unbroken_parts("max_speed t-1") == ("max_", "speed ", "t-", "1")
    assert unbroken_parts("hyperbilirubinemia") == ("hyperbilirubinemia",)
    assert len(unbroken_parts("天气" * 10)) == 20


@pytest.mark.parametrize("states", [True, False])
def test_figures_wrap_a_long_title_and_cut_nothing(states):
    net = bn.Network(labelled(LONG.format("HBsAg"), LONG.format("HCV")))
    assert card_height(net["n0"]) > card_height(bn.Node("n", ["yes", "no"]))
    svg, tikz = network_svg(net, Look(states=states)), network_tikz(net, Look(states=states)).code
    for lines in re.findall(r">([^<]*)</text>", svg), re.findall(r"\) \{(.*)\};", tikz):
        assert max(map(len, lines)) < 30
        assert all(node.label in " ".join(lines) for node in net.members)
