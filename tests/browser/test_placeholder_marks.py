"""Numbers that rest on placeholder rows are marked, alike with a kernel and without."""

import re

import numpy as np
import pytest
from playwright.sync_api import expect

import bnwidgets as bn
from bnwidgets.network.placeholders import resting_beliefs
from tests.browser import canvas, grid
from tests.inference.test_placeholders import fork
from tests.oracle import marked_at_random, random_evidence

NET = """
net = bn.examples.burglary()
net = net.with_node(net["Alarm"].replace(unfilled=[True, True, False, False]))
"""


def resting(widget):
    return widget.locator(".bnw-card[data-resting]")


def test_the_canvas_marks_what_the_evidence_makes_rest_on_them(lab):
    ui = lab.show(f"{NET}ui = bn.explore(net); ui")
    canvas.state(ui, "Burglary", "yes").click()
    expect(resting(ui)).to_have_count(3)
    expect(ui.locator(".bnw-legend")).to_contain_text("P(Alarm | Burglary = yes, Earthquake = no)")
    expect(canvas.card(ui, "JohnCalls")).to_have_accessible_description(re.compile("placeholder"))
    canvas.state(ui, "Burglary", "yes").click()
    expect(resting(ui)).to_have_count(0)
    expect(ui.locator(".bnw-legend")).to_be_hidden()
    lab.run("ui.network = net.with_node(net['Burglary'].replace(unfilled=True))")
    expect(resting(ui)).to_have_count(4)


def test_a_page_stops_marking_once_the_rows_are_typed(offline):
    page = offline(fork(0.008))
    canvas.state(page, "A", "rare").wait_for()
    expect(resting(page)).to_have_count(0)
    canvas.state(page, "A", "rare").click()
    expect(resting(page)).to_have_count(3)
    canvas.header(page, "C0").click()
    grid.type_table(page, "C0", [["0.2"]])
    expect(resting(page)).to_have_count(2)
    expect(page.locator(".bnw-legend")).to_have_text(
        "? Rests on placeholder rows: P(C1 | A = rare)."
    )


@pytest.mark.parametrize("seed", range(8))
def test_a_page_marks_the_nodes_that_python_does(offline, seed):
    rng = np.random.default_rng(seed)
    net = marked_at_random(rng, n_nodes=7, zeros=0)
    evidence = random_evidence(rng, net)
    page = offline(bn.Workspace(net, evidence))
    expect(page.locator(".bnw-card")).to_have_count(7)
    names = resting(page).evaluate_all("cards => cards.map(card => card.ariaLabel)")
    assert sorted(names) == sorted(resting_beliefs(net, evidence)[0])
