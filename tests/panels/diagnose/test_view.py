import html
import json
import re

import numpy as np
import pytest

import bnwidgets as bn
from bnwidgets.publish.contents import contents_of
from bnwidgets.publish.page import page_data
from tests.analysis.test_diagnosis import CLINIC, with_details
from tests.browser.page_script import run
from tests.oracle import full_joint, random_evidence, random_network


def words(markup):
    markup = re.sub("<select.*?</select>", "", markup, flags=re.S)
    return " ".join(html.unescape(re.sub("<[^>]*>", " ", markup)).split())


def text(ui):
    return words(json.loads(ui.screen.parts()["panel"]))


def test_a_model_with_targets_opens_on_the_page_and_an_edit_does_not_turn_to_it(tmp_path):
    assert "Likeliest faults" in text(bn.explore(CLINIC))
    ui = bn.explore(bn.examples.asia())
    assert "Diagnose" not in ui.screen.parts()["tabs"]
    ui.network = CLINIC
    assert "Diagnose" in ui.screen.parts()["tabs"] and ui.screen.shown()[2].name == "table"
    CLINIC.save(tmp_path / "clinic.xdsl")
    ui.screen.handle(
        "files.upload", {"filename": "c.xdsl", "data": (tmp_path / "clinic.xdsl").read_bytes()}
    )
    assert "Likeliest faults" in text(ui)


def test_a_target_is_added_on_the_page_and_undone():
    ui = bn.DiagnosePanel(bn.examples.asia())
    ui.screen.handle("diagnose.add_target", {"value": "lung"})
    assert "lung: yes 5.5%" in text(ui)
    ui.workspace.undo()
    assert "Nothing to diagnose yet" in text(ui)


def test_each_finding_names_the_fault_that_it_moves_most():
    ui = bn.DiagnosePanel(CLINIC)
    ui.evidence = {"smoke": "yes", "xray": "yes"}
    without, now = (CLINIC.query("lung", given)["yes"] for given in ({"smoke": "yes"}, ui.evidence))
    assert f"xray: yes ▲ lung: yes {without:.1%} → {now:.1%}" in text(ui)
    ui.evidence = {"either": "yes", "xray": "yes"}
    assert "xray: yes Adds nothing" in text(ui)


def test_next_recommends_only_tests():
    ui = bn.InformationPanel(CLINIC)
    ui.evidence = {"dysp": "yes"}
    assert "P(tub |" in text(ui) and not re.search("(lung|bronc) [0-9.]+ bits", text(ui))
    ui.network = with_details(CLINIC, xray={"role": "test"})
    assert re.findall(r"(\w+) [0-9.]+ bits(?! unknown)", text(ui)) == ["xray"]


def test_a_page_that_would_be_slow_leaves_diagnosis_out_and_says_so(monkeypatch):
    monkeypatch.setattr("bnwidgets.views.offline.MOST_TERMS_A_CLICK", 100)
    with pytest.warns(bn.NetworkWarning, match="leaves Diagnose out"):
        assert [tab["kind"] for tab in contents_of(CLINIC)[0].tabs] == ["table"]


PLAYED = """([data, steps]) => {
    const state = new page.PageState(data);
    return steps.map(([op, args]) => (state.handle(op, args), page.partsOf(state, "").panel));
}"""


@pytest.mark.parametrize("seed", range(12))
def test_an_offline_page_says_the_same(sealed, seed):
    rng = np.random.default_rng(seed)
    net = random_network(rng, 9, zeros=0.05)
    roles = ["target", *rng.choice(["target", "", "test" if seed % 3 else ""], 8).tolist()]
    costs = [None, 0, -1, 2.5, 40] if seed % 2 else [None]
    net = net.replacing(
        node.replace(role=role, cost=rng.choice(costs), label=f"Sign {at}" * (at % 2))
        for at, (node, role) in enumerate(zip(net.members, roles, strict=True))
    )
    ui = bn.DiagnosePanel(net)
    while not full_joint(net, evidence := random_evidence(rng, net, 0.2)).any():
        pass
    ui.evidence = evidence
    data, steps, live = page_data(contents_of(ui)[0]), [], []
    for name in [name for name in net.nodes if len(net[name].states) > 1]:
        finding = {"node": name, "state": str(rng.choice(net[name].states))}
        op = rng.choice(["diagnose.observe", "workspace.rule_out", "workspace.intervene"])
        search = {"value": str(rng.choice(["sign", f"{name} s1", "none"]))}
        for step in ("diagnose.search", search), (str(op), finding), ("diagnose.enter", search):
            ui.screen.handle(*step)
            if ui.workspace.beliefs.values is None:
                break
            steps.append((step[0].replace("diagnose.search", "page.search"), step[1]))
            live.append(text(ui))
        if ui.workspace.beliefs.values is None:
            break
    assert list(map(words, run(sealed, PLAYED, [json.loads(json.dumps(data)), steps]))) == live


def test_gates_and_placeholder_rows_read_the_same_on_a_page(sealed):
    gate = bn.NoisyOr({"tub": 0.5, "lung": 0.6, "bronc": 0.9}, leak=0.05)
    net = CLINIC.with_node(bn.Node("cough", ["yes", "no"], ["tub", "lung", "bronc"], gate))
    ui, step = bn.DiagnosePanel(net.with_cpt("xray", None)), ("diagnose.enter", {"value": "cou y"})
    (page,) = run(sealed, PLAYED, [json.loads(json.dumps(page_data(contents_of(ui)[0]))), [step]])
    ui.screen.handle(*step)
    assert words(page) == text(ui)
    assert "cough: yes ▲ bronc" in text(ui) and "the table of xray" in text(ui)


def test_a_finding_that_follows_an_open_decision_offers_its_options():
    net = bn.examples.oil_wildcatter()
    net = net.with_node(net["Oil"].replace(role="target"))
    seen = next(net[name] for name in net.children("Test") if net[name].kind == "chance")
    panel = bn.DiagnosePanel(bn.Workspace(net, {seen.name: seen.states[0]}))
    assert "Choose Test = yes" in panel.screen.parts()["panel"]
