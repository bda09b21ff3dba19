"""Every number is written with all that it assumes, live and on exported pages."""

import numpy as np
import pytest
from playwright.sync_api import expect

import bnwidgets as bn
from bnwidgets.model.titles import title
from bnwidgets.panels.independence.sides import heading
from tests.browser import canvas, hands
from tests.browser.test_offline_page import bars
from tests.explain.test_interventions import random_do
from tests.oracle import random_evidence, random_network

KEYHOLE = "do(Treatment = keyhole)"
PAGES = {
    "Queries": "Query",
    "Marginals": "Query",
    "Working": "Query",
    "What if": "Analysis",
    "Likeliest": "Analysis",
    "Next": "Analysis",
    "Sensitivity": "Analysis",
}


def test_every_page_keeps_the_do_and_names_placeholder_rows(lab):
    ui = lab.show("ui = bn.explore(bn.examples.kidney_stones()); ui")
    panel = ui.locator(".bnw-panel")
    canvas.header(ui, "Success").click()
    canvas.state(ui, "Treatment", "keyhole").click(modifiers=["ControlOrMeta"])
    for said in (KEYHOLE, "placeholder rows: the table of StoneSize"):
        for page, tab in PAGES.items():
            hands.open_page(lab, ui, tab, page)
            expect(panel).to_contain_text(said)
        lab.run("ui.network = ui.network.with_cpt('StoneSize', None)")
    hands.open_page(lab, ui, "Query", "Working")
    panel.get_by_role("button", name="Copy LaTeX").click()
    lab.settle()
    copied = lab.page.evaluate("navigator.clipboard.readText()")
    assert r"\mathrm{do}(\text{Treatment}{=}\text{keyhole})" in copied
    assert "placeholder rows" in copied


def test_two_treatments_stand_side_by_side(lab):
    ui = lab.show("ui = bn.explore(bn.examples.kidney_stones()); ui")
    canvas.header(ui, "Success").click()
    canvas.state(ui, "Treatment", "keyhole").click(modifiers=["ControlOrMeta"])
    hands.open_page(lab, ui, "Query", "Queries")
    ui.get_by_role("button", name="Pin P(Success)").click()
    hands.pick(ui.get_by_label("Add condition…"), "stone")
    expect(ui).to_contain_text(f"P(Success | StoneSize = small, {KEYHOLE})")
    ui.get_by_label("Remove the condition on StoneSize").click()
    ui.get_by_role("button", name="Clear evidence").click()
    ui.get_by_role("button", name="Pin P(Success)").click()
    hands.pick(ui.get_by_role("group", name="P(Success)").get_by_label("Add do()…"), "treat")
    expect(ui.get_by_role("group", name=f"P(Success | {KEYHOLE})")).to_contain_text("77.9%")
    expect(ui.get_by_role("group", name="do(Treatment = open surgery)")).to_contain_text("83.3%")


@pytest.mark.parametrize("live", [True, False])
def test_a_conflict_is_blamed_on_its_intervention_which_one_click_clears(lab, offline, live):
    making = "bn.Workspace(bn.examples.asia(), {}, ['smoke'], {'lung': 'yes'})"
    ui = lab.show(f"bn.explore({making})") if live else offline(eval(making))
    ui.get_by_role("tab", name="Quer").first.click()
    canvas.state(ui, "either", "no").click()
    for region in (".bnw-canvas-region", ".bnw-panel"):
        expect(ui.locator(region)).to_contain_text("either = no is impossible under do(lung = yes)")
    ui.locator(".bnw-panel").get_by_role("button", name="Clear do(lung = yes)").click()
    expect(ui.get_by_role("group", name="P(smoke | either = no)")).to_contain_text("47.6%")


def test_a_page_answers_and_titles_interventions_as_python_does(offline):
    rng, impossible = np.random.default_rng(5), 0
    for _ in range(20):
        net = random_network(rng, zeros=0.6)
        do, target = random_do(rng, net), str(rng.choice(net.nodes))
        given = {n: v for n, v in random_evidence(rng, net, 0.3).items() if n not in do}
        given = {n: v for n, v in given.items() if isinstance(v, str)}
        workspace = bn.Workspace(net, given, [target], do)
        workspace.pin(target, do=random_do(rng, net))
        workspace.pin(target, {})
        page = offline(bn.QueryPanel(workspace))
        asked = [(workspace.evidence, do), *(({}, query.do) for query in workspace.queries[1:])]
        expect(page.locator(".bnw-box > strong")).to_have_text([title([target], *a) for a in asked])
        expected = []
        for conditions in asked:
            try:
                expected += net.query(target, *conditions).tolist()
            except bn.ImpossibleEvidenceError as error:
                impossible += 1
                blamed = "do(" in page.locator(".bnw-panel [role=alert]").inner_text()
                assert blamed == ("do(" in str(error))
        assert bars(page) == pytest.approx(expected)
    assert impossible


def test_a_page_heads_verdicts_under_interventions_as_python_does(offline):
    rng, verdicts = np.random.default_rng(6), set()
    for _ in range(25):
        net = random_network(rng, 9, zeros=0)
        x, y, *z = map(str, rng.permutation(net.nodes)[:3])
        do = random_do(rng, net)
        given = {n: v for n, v in random_evidence(rng, net, 0.3).items() if n not in (x, y, *do)}
        panel = bn.IndependencePanel(bn.Workspace(net, given, (), do), x, y)
        view = panel.screen.views["independence"]
        for name in set(z) - set(given):
            view.toggle("z", name)
        expect(offline(panel).locator(".bnw-verdict strong")).to_have_text(
            heading(view.verdict(), do)
        )
        verdicts.add(bool(view.verdict()))
    assert verdicts == {True, False}


def test_given_takes_a_node_beside_the_evidence_and_keeps_a_one_of_finding(lab):
    ui = lab.show(
        "ws = bn.Workspace(bn.examples.student(), {'Grade': bn.examples.student()['Grade']"
        ".states[:2]})\nbn.IndependencePanel(ws, 'Difficulty', 'Intelligence')"
    )
    verdict, given = ui.locator(".bnw-verdict strong"), ui.get_by_role("group", name="Given")
    hands.pick(given.get_by_label("Add…"), "sat")
    said = "Difficulty may depend on Intelligence, given SAT, finding on Grade"
    expect(verdict).to_have_text(said)
    given.get_by_label("Follow evidence").click()
    lab.run("ws.evidence = {}")
    expect(verdict).to_have_text(said)
    ui.get_by_role("button", name="Numbers").click()
    expect(ui).to_contain_text("Dependent. The two sides differ in 8 of 8 rows.")
    given.get_by_label("Remove Grade").click()
    expect(verdict).to_have_text("Difficulty ⊥ Intelligence | SAT")
