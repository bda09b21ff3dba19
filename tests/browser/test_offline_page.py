"""Exported pages, opened from disk with every network request blocked."""

import json

import numpy as np
import pytest
from playwright.sync_api import expect

import bnwidgets as bn
from tests.browser import canvas, grid
from tests.oracle import full_joint, random_evidence, random_network

HOSTILE = ["<img src=x onerror=alert(1)>", "</script>", "$a_b$", "=1+1", "<!--<script>"]


def bars(widget):
    """The exact value behind each bar of the panel."""
    values = widget.locator(".bnw-panel .bnw-bar-value")
    return values.evaluate_all("all => all.map(value => Number(value.title))")


def test_evidence_and_tables_move_the_bars_and_the_queries(offline):
    workspace = bn.Workspace(bn.examples.burglary())
    workspace.pin(["Burglary", "Earthquake"], {"Alarm": "yes"})
    page = offline(workspace)
    canvas.state(page, "JohnCalls", "yes").click()
    canvas.state(page, "MaryCalls", "yes").click()
    expect(canvas.state(page, "Burglary", "yes")).to_contain_text("28.4%")
    page.get_by_role("tab", name="Table").click()
    canvas.header(page, "Burglary").click()
    grid.type_table(page, "Burglary", [["1/10"]])
    page.get_by_role("tab", name="Queries").click()
    edited = workspace.network.with_cpt("Burglary", [0.1, 0.9])
    expect(page).to_contain_text("P(Burglary, Earthquake | Alarm = yes)")
    assert np.allclose(bars(page), edited.query(["Burglary", "Earthquake"], {"Alarm": "yes"}))
    page.get_by_role("button", name="Reset").click()
    expect(canvas.state(page, "Burglary", "yes")).to_contain_text("0.1%")
    for name in ("Save", "Open", "Node", "Delete", "Draw arc"):
        expect(page.get_by_role("button", name=name, exact=True)).to_have_count(0)


def test_typing_along_a_row_gives_those_numbers_and_a_slip_is_a_draft(offline):
    net = bn.Network([bn.Node("X", ["a", "b", "c"])])
    page = offline(bn.CptEditor(net, "X"))
    grid.type_table(page, "X", [["20%", "0,3", "=1/2"]])
    assert grid.row_texts(page, 0) == ["0.2", "0.3", "0.5"]
    grid.type_table(page, "X", [["2"]])
    expect(page).to_contain_text("Draft, not in use. 2 is above 1.")
    page.get_by_role("button", name="Discard").click()
    assert grid.row_texts(page, 0) == ["0.2", "0.3", "0.5"]


def test_typing_down_the_columns_keeps_every_number(offline):
    net = bn.Network([bn.Node("P", list("abc")), bn.Node("X", list("xyz"), ["P"])])
    page = offline(bn.CptEditor(net, "X"))
    columns = [["0.7", "0.5", "0.2"], ["0.1", "0.2", "0.3"], ["0.2", "0.3", "0.5"]]
    for at, column in enumerate(columns):
        grid.cell(page, 0, at).click()
        page.page.keyboard.type("\n".join(column) + "\n")
    assert [grid.row_texts(page, row) for row in range(3)] == np.transpose(columns).tolist()
    expect(page).to_contain_text("nodes, states and arcs are fixed")
    page.get_by_role("button", name="Table tools").click()
    expect(page.get_by_role("menuitem", name="Uniform")).to_be_visible()
    expect(page.get_by_role("menuitem", name="States…")).to_have_count(0)
    page.page.keyboard.press("Escape")


def test_the_runner_matches_python_on_random_networks_and_evidence(offline):
    rng, impossible = np.random.default_rng(1), 0
    for _ in range(40):
        net = random_network(rng, zeros=0.4)
        workspace = bn.Workspace(net, random_evidence(rng, net, 0.5))
        targets = [str(name) for name in rng.permutation(net.nodes)[:2]]
        marginals = offline(bn.MarginalsPanel(workspace))
        if not full_joint(net, workspace.evidence).any():
            expect(marginals.get_by_role("alert")).to_contain_text("impossible")
            impossible += 1
            continue
        assert np.allclose(bars(marginals), net.marginals(workspace.evidence), rtol=1e-9, atol=0)
        query = offline(bn.QueryPanel(workspace, [targets]))
        assert np.allclose(bars(query), net.query(targets, workspace.evidence), rtol=1e-9, atol=0)
    assert 3 < impossible < 30


def test_hundreds_of_findings_do_not_underflow(offline):
    tables = [[[0.01, 0.99], [0.02, 0.98]]] * 200 + [[[0.02, 0.98], [0.01, 0.99]]] * 200
    children = [bn.Node(f"F{n}", ["yes", "no"], "C", table) for n, table in enumerate(tables)]
    net = bn.Network([bn.Node("C", ["a", "b"], cpt=[0.3, 0.7]), *children])
    page = offline(bn.MarginalsPanel(bn.Workspace(net, {n.name: "yes" for n in children}), "C"))
    assert bars(page) == pytest.approx([0.3, 0.7], abs=1e-9)


def test_verdicts_and_sentences_follow_the_evidence_as_in_python(offline):
    rng = np.random.default_rng(2)
    for _ in range(30):
        net = random_network(rng, 9, zeros=0)
        x, y = map(str, rng.permutation(net.nodes)[:2])
        given = {n: v for n, v in random_evidence(rng, net, 0.3).items() if n not in (x, y)}
        page = offline(bn.IndependencePanel(bn.Workspace(net, given), x, y))
        verdict = net.d_separated(x, y, given)
        expect(page.locator(".bnw-verdict")).to_contain_text("Guaranteed" if verdict else "Not g")
        drawn = set(page.locator(".bnw-path li").all_inner_texts())
        told = {str(junction) for path in verdict.paths for junction in path.junctions}
        assert drawn == told if len(verdict.paths) <= 12 else bool(drawn & told)


def test_a_click_opens_a_collider(offline):
    page = offline(bn.IndependencePanel(bn.examples.burglary(), "Burglary", "Earthquake"))
    expect(page).to_contain_text("Guaranteed.")
    canvas.state(page, "JohnCalls", "yes").click()
    expect(page).to_contain_text("because its descendant JohnCalls is observed")
    page.locator(".bnw-path").hover()
    expect(canvas.card(page, "Alarm")).to_contain_text("collider, open")


def test_naive_bayes_predicts_play_tennis(offline):
    page = offline(bn.NaiveBayes().fit(bn.examples.play_tennis(), "PlayTennis"))
    day = {"Outlook": "Sunny", "Temperature": "Cool", "Humidity": "High", "Wind": "Strong"}
    for feature, value in day.items():
        page.locator(".bnw-panel").get_by_label(feature, exact=True).select_option(value)
    expect(page.locator(".bnw-panel")).to_contain_text("72.0%")
    assert max(bars(page)) == pytest.approx(0.720067, abs=1e-6)


def test_a_derivation_steps(offline):
    page = offline(bn.examples.burglary().explain("Burglary", {"Alarm": "yes"}))
    page.get_by_role("button", name="Next").click()
    expect(page.locator(".bnw-steps > li")).to_have_count(2)
    page.get_by_role("button", name="All").click()
    expect(page).to_contain_text("0.373551")


def test_hostile_names_stay_text(offline):
    net = bn.Network(
        bn.Node(name, HOSTILE[:2], HOSTILE[:1] * bool(at)) for at, name in enumerate(HOSTILE)
    )
    workspace = bn.Workspace(net, queries=[HOSTILE[1]])
    bn.IndependencePanel(workspace, HOSTILE[1], HOSTILE[2])
    page = offline(workspace)
    for tab in page.get_by_role("tab").all():
        tab.click()
        expect(page.locator(".bnw-side")).to_contain_text(HOSTILE[1])
        expect(page.locator("img, script")).to_have_count(0)
    data = json.loads(page.page.locator("#data").text_content())
    assert [node["name"] for node in data["graph"]["nodes"]] == HOSTILE


def test_an_embedded_page_works_in_jupyterlab(lab):
    lab.show("bn.Canvas(height=120)", "bn.embed(bn.examples.burglary())")
    frame = lab.page.frame_locator(".bnw-embed iframe")
    frame.get_by_role("button", name="Alarm = yes").click()
    expect(frame.get_by_role("button", name="Burglary = yes")).to_contain_text("37.4%")


def test_a_card_loses_its_unfilled_mark_once_its_rows_are_typed(offline):
    page = offline(bn.Network([bn.Node("Rain", ["yes", "no"], unfilled=[True])]))
    canvas.header(page, "Rain").click()
    expect(page.locator(".bnw-card[data-unfilled]")).to_have_count(1)
    grid.type_table(page, "Rain", [["0.2"]])
    expect(page.locator("[data-unfilled]")).to_have_count(0)
    page.get_by_role("button", name="Undo").click()
    expect(page.locator(".bnw-card[data-unfilled]")).to_have_count(1)
