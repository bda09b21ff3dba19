"""The same gestures on a decision network show the same, live and on a page."""

import json
import random

import numpy as np
import pytest

import bnwidgets as bn
from bnwidgets.panels.decide.view import SECTIONS, DecideView
from bnwidgets.publish.contents import contents_of
from bnwidgets.publish.page import page_data
from bnwidgets.views.canvas import CanvasView
from bnwidgets.views.screen import Screen
from bnwidgets.views.table import TableView
from tests.browser import page_script
from tests.browser.test_same_walk import check_beliefs, settled, words
from tests.decisions.test_solving import OIL, UMBRELLA, chain, random_diagram, weighted

AMOUNTS = ["forbidden", "-∞", "$1,200", "(70)", "1.200,5", "1,200", "much", "1/3", "1e6", "€1.200"]
PLAY = """walks => walks.map(([data, gestures]) => {
    const state = new page.PageState(data);
    const [policies, table] = ["policies", "table"].map(k => data.tabs.find(t => t.kind === k));
    return gestures.map(([op, args]) => {
        state.tab = table;
        const answer = state.handle(op, args);
        const { beliefs, grid, status } = page.partsOf(state, answer.error ?? "");
        state.tab = policies;
        const { panel } = page.partsOf(state, "");
        return JSON.stringify({ beliefs, grid, status, panel, answer });
    });
})"""


def gestures(rng, net, length):
    cards = [node for node in net.members if node.kind in ("chance", "decision")]
    for step in range(length):
        card, node, luck = rng.choice(cards), rng.choice(net.members), rng.random()
        state = {"node": card.name, "state": rng.choice(card.states)}
        if luck < 0.55:
            weights = rng.choices([0, 1, 1, 0.5], k=len(card.states))
            yield rng.choice([
                *[("canvas.press", state)] * 3,
                ("canvas.press", state | {"rule_out": True}),
                ("canvas.weigh", {"node": card.name, "weights": weights}),
                ("workspace.intervene", state),
                *[("workspace.clear", {})] * 2,
                ("workspace.undo", {}),
            ])  # fmt: skip
            continue
        yield "workspace.select", {"nodes": [node.name]}
        cell = {name: rng.choice(net[name].states) for name in (*node.parents, node.name)}
        if node.kind == "sum":
            cell = {"Utility": rng.choice(node.parents), node.name: "weight"}
        elif node.gate:
            cell = {"Cause": "Leak", node.name: node.states[0]}
        on, block = {"node": node.name, "cell": cell}, {"node": node.name, "corners": [cell, cell]}
        number = rng.random() if node.kind == "chance" else rng.uniform(-50, 50)
        text = rng.choice([str(number), rng.choice(AMOUNTS if node.kind != "chance" else "01")])
        yield rng.choice([
            *[("table.edit", on | {"text": text})] * 4,
            ("table.drag", on | {"value": number, "gesture": str(step)}),
            ("table.paste", block | {"text": rng.choice([text, "100\t-2\n$3\tforbidden"])}),
            ("table.clear", block),
            ("table.uniform", block),
        ])  # fmt: skip


def walks(sealed, nets, length):
    """After each gesture, what the page shows and what the widget does."""
    played = [list(gestures(random.Random(at), net, length)) for at, net in enumerate(nets)]
    data = [json.loads(json.dumps(page_data(*contents_of(net)))) for net in nets]
    shown = page_script.run(sealed, PLAY, list(zip(data, played, strict=True)))
    for net, own, first, pages in zip(nets, played, data, shown, strict=True):
        workspace = bn.Workspace(net)
        workspace.selection = first["selection"]
        screen = Screen(workspace, [CanvasView(workspace), TableView(workspace)], [])
        for (op, args), page in zip(own, map(json.loads, pages), strict=True):
            answer = screen.handle(op, args)
            print(op, args)
            assert settled(page["answer"]) == settled(answer)
            yield page, {k: json.loads(part) for k, part in screen.parts().items()}, workspace


def check_worths(page, live):
    assert page.get("choose") == live.get("choose")
    assert ("outlook" in page) == ("outlook" in live)
    if "outlook" in live:
        assert page["outlook"]["text"] == live["outlook"]["text"]
        worths = {each["node"]: each for each in page["outlook"]["nodes"]}
        for each in live["outlook"]["nodes"]:
            assert worths[each["node"]]["values"] == pytest.approx(each["values"], abs=1e-7)
            assert worths[each["node"]]["best"] == each["best"]


def test_the_examples_show_the_same_cards_tables_and_rules(sealed):
    gated = OIL.with_node(bn.Node("Leak", ["yes", "no"], cpt=bn.NoisyOr({"Drill": 0.2}, leak=0.01)))
    gated = gated.with_node(bn.Utility("Fine", ["Leak"], [-40, 0]))
    for page, live, workspace in walks(sealed, [OIL, UMBRELLA, weighted(), gated] * 2, 70):
        check_beliefs(page["beliefs"], live["beliefs"])
        check_worths(page["beliefs"], live["beliefs"])
        assert settled(page["grid"]) == settled(live["grid"] | {"form": None})
        assert words(page["status"]) == words(live["status"])
        panel = words(DecideView(workspace).html()).removeprefix(
            " ".join(each.title for each in SECTIONS.values())
        )
        assert words(page["panel"]) == panel.split("Estimate the marginals")[0].strip()


def test_random_diagrams_have_the_same_numbers(sealed):
    nets = [chain(6), chain(4, remembered=True)]
    for seed in range(60):
        net = random_diagram(rng := np.random.default_rng(seed))
        for name in (net.nodes[node] for node in net.dag.utilities):
            net = net.with_cpt(name, net[name].cpt + rng.random(net[name].cpt.shape))
        nets.append(net)
    problems = set()
    for page, live, _ in walks(sealed, nets, 25):
        unworded = {"resting": None, "changes": None}  # A tie may round either way.
        check_beliefs(page["beliefs"] | unworded, live["beliefs"] | unworded)
        check_worths(page["beliefs"], live["beliefs"])
        assert "resting" in page["beliefs"] or "resting" not in live["beliefs"]
        problems.add(live["beliefs"]["problem"])
    for cause in ("is a consequence", "forbids", "impossible", "no likelihoods"):
        assert any(cause in problem for problem in problems)
