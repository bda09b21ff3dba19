"""The same seeded gestures, played live and on an offline page, show the same things."""

import html
import json
import random
import re

import numpy as np
import pytest

import bnwidgets as bn
from bnwidgets.model.titles import Titles
from bnwidgets.network.placeholders import placeholder_remark
from bnwidgets.panels.independence.view import IndependenceView
from bnwidgets.publish.contents import contents_of
from bnwidgets.publish.page import page_data
from bnwidgets.views.canvas import CanvasView
from bnwidgets.views.screen import Screen
from bnwidgets.views.table import TableView
from tests.browser import canvas, grid, page_script
from tests.browser.hands import table_tool
from tests.oracle import random_network

TYPED = ["0.1", "0.2", "0.3", "0.5", "0.7", "0,25", "=1/4", "1/3", "33%", "0.33", "0", "1", "0.94"]
SLIPS = ["2", "-0.1", "half", "1/0", "250", "1e-7"]
TOOLS = ["clear", "copy", "discard", "normalise", "complement", "uniform"]
PLAY = """([data, gestures]) => {
    const state = new page.PageState(data);
    const [table, separation] = data.tabs;
    state.tab = table;
    return gestures.map(([op, args]) => {
        const answer = state.handle(op, args);
        const parts = page.partsOf(state, answer.error ?? "");
        state.tab = separation;
        const { panel } = page.partsOf(state, "");
        state.tab = table;
        const [title, undo] = [state.now.title([0]), state.workspace.history.past.length > 0];
        const remark = state.now.marginals && state.now.reliance.remark([state.now.place("Job")]);
        return JSON.stringify({ ...parts, panel, answer, title, remark, undo });
    });
}"""


def network(seed):
    net = random_network(np.random.default_rng(seed), 6, zeros=0.2 * (seed % 2))
    age = bn.Node("Age", ["young", "middle", "old"], net.nodes[:1], bins=[30, 60])
    age = age.replace(state_labels=["Youth", "", ""]) if seed % 2 else age
    gate = bn.NoisyMax({"Age": {"a": 0.5}, net.nodes[1]: {"b": 0.3}}, leak={"c": 0.1})
    job = (
        bn.Node("Job", list("abcd"), ["Age"])
        if seed % 3
        else bn.Node("Job", list("abcd"), cpt=gate)
    )
    return net.with_node(age).with_node(job)


def gestures(rng, net, length):
    """Runs of gestures on one node's table, among clicks on the cards."""
    node = net["Job"]

    def cell():
        # Mostly in the first rows, so that entries meet what earlier ones left.
        family = node.gate.parameters if node.gate else net.family(node.name)
        axes = zip(family.parents, family.parent_states, strict=True)
        given = {parent: rng.choice(states[: rng.choice([1, 1, 9])]) for parent, states in axes}
        return given | {node.name: rng.choice(node.states)}

    def typed():
        return rng.choice(SLIPS if rng.random() < 0.1 else TYPED)

    for step in range(length):
        card = net[rng.choice(net.nodes)]
        state = {"node": card.name, "state": rng.choice(card.states)}
        on, luck = {"node": node.name}, rng.random()
        block = on | {"corners": [cell(), cell()]}
        if luck < 0.4:
            yield "table.edit", on | {"cell": cell(), "text": typed()}
        elif luck < 0.52:
            tool = rng.choice(TOOLS)
            whole = tool in ("copy", "discard", "normalise") and rng.random() < 0.4
            yield f"table.{tool}", on if whole else block
        elif luck < 0.6:
            rows, columns = rng.choice([1, 1, 2]), rng.randint(1, len(node.states))
            text = "\n".join("\t".join(typed() for _ in range(columns)) for _ in range(rows))
            yield "table.paste", block | {"text": text}
        elif luck < 0.65:
            drag = on | {"cell": cell(), "gesture": str(step)}
            for value in rng.choices([0, 0.15, 0.6, 1], k=3):
                yield "table.drag", drag | {"value": value}
        elif luck < 0.75:
            for op in rng.choices(["undo", "undo", "redo"], k=rng.randint(1, 3)):
                yield f"workspace.{op}", {}
        elif luck < 0.8:
            node = card
            yield "workspace.select", {"nodes": [node.name]}
        else:
            weights = rng.choices([0, 1, 1, 0.5, 1 / 3, 2e-5], k=len(card.states))
            number = rng.choice(["30", "30,5", "=122/2", "-1", "5%", "old age"])
            yield rng.choice([
                ("canvas.press", state),
                ("canvas.press", state | {"rule_out": True}),
                ("canvas.press", state | {"rule_out": True}),
                ("canvas.weigh", {"node": card.name, "weights": weights}),
                ("canvas.enter", {"node": "Age", "text": number}),
                ("workspace.intervene", state),
                ("workspace.clear", {"node": card.name}),
                ("workspace.clear", {}),
            ])  # fmt: skip
            yield "workspace.select", {"nodes": [node.name]}


def words(markup):
    return " ".join(html.unescape(re.sub("<[^>]*>", " ", markup)).split())


def settled(value):
    """Data with its numbers to 12 digits, also where they stand in copied cells."""
    if isinstance(value, dict):
        return {key: settled(inner) for key, inner in value.items() if inner is not None}
    if isinstance(value, list):
        return [settled(inner) for inner in value]
    if isinstance(value, str):
        return re.sub(r"\d+(\.\d+|(?=e-))(e-\d+)?", lambda m: f"{float(m[0]):.12g}", value)
    return float(f"{value:.12g}") if isinstance(value, float) else value


def check_beliefs(page, live):
    for key, tolerance in (("values", 1e-5), ("priors", 1e-3)):  # Live ones travel rounded.
        assert page[key] == (live[key] and pytest.approx(live[key], abs=tolerance))
    assert [{"forced": False} | finding for finding in page["findings"]] == live["findings"]
    for key in ("problem", "conflict", "resting", "changes"):
        assert page.get(key) == live.get(key)


def check_remark(remark, workspace):
    if remark is not None:
        live = placeholder_remark(workspace.world, "Job", workspace.evidence)
        shares = [float(share) for text in (remark, live) for share in re.findall("(.*)%", text)]
        assert remark.split("%")[-1] == live.split("%")[-1]
        assert not shares or np.ptp(shares) <= 1  # A tie may round either way.


def check_verdict(panel, asking):
    context = asking.context()
    if "error" in context:
        assert "bnw-problem" in panel
        return
    assert words(re.search("<strong>(.*?)</strong>", panel)[1]) == context["heading"]
    if len(paths := context["verdict"].paths) <= 12:
        told = sorted(str(junction) for path in paths for junction in path.junctions)
        assert sorted(map(words, re.findall("<li>(.*?)</li>", panel))) == told


@pytest.mark.parametrize("seed", range(0, 40, 5))
def test_the_same_intents_show_the_same(sealed, seed):
    workspace = bn.Workspace(net := network(seed))
    workspace.selection = ["Job"]
    asking = IndependenceView(workspace, "Job", net.nodes[-3], guided=False)
    screen = Screen(workspace, [CanvasView(workspace), TableView(workspace)], [asking])
    played = list(gestures(random.Random(seed), net, 200))
    data = json.loads(json.dumps(page_data(*contents_of(workspace))))
    shown = map(json.loads, page_script.run(sealed, PLAY, [data, played]))
    for step, ((op, args), page) in enumerate(zip(played, shown, strict=True)):
        print(step, op, args)
        answer = screen.handle(op, args)
        live = {name: json.loads(part) for name, part in screen.parts().items()}
        assert settled(page["answer"]) == settled(answer)
        assert settled(page["grid"]) == settled(live["grid"] | {"form": None})
        assert page["graph"]["nodes"] == live["graph"]["nodes"]
        assert page["marks"] == live["marks"]
        assert words(page["status"]) == words(live["status"])
        assert page["undo"] == workspace.history.can_undo
        asked = net.nodes[:1], workspace.evidence, workspace.interventions
        assert page["title"] == Titles(net.dag).query(*asked)
        check_beliefs(page["beliefs"], live["beliefs"])
        check_remark(page["remark"], workspace)
        check_verdict(page["panel"], asking)


SHOWN = """root => [...root.querySelectorAll(
    ".bnw-grid-body [role=row], .bnw-grid-reading, .bnw-grid-drafts:not([hidden])," +
    ".bnw-state, .bnw-card-finding, .bnw-status"
)].map(element => element.innerText.replace(/\\s+/g, " ").trim())"""
NETWORK = (
    "bn.Network([bn.Node('Sky', list('abc'), cpt=[0.5, 0.3, 0.2]),"
    " bn.Node('Sea', list('xyz'), ['Sky'])])"
)


def with_hands(widget, seed):
    """Play real clicks and keys, pausing after each gesture."""
    rng, keyboard = random.Random(seed), widget.page.keyboard
    for _ in range(25):
        if rng.random() < 0.2:
            held = rng.choice([[], ["Alt"], ["ControlOrMeta"]])
            canvas.state(widget, "Sky", rng.choice("abc")).click(modifiers=held)
            yield
        canvas.header(widget, "Sea").click(delay=1)
        grid.wait_for_table(widget, "Sea")
        grid.cell(widget, rng.randrange(2), rng.randrange(3)).click(position={"x": 30, "y": 6})
        if rng.random() < 0.3:
            keyboard.press(rng.choice(["Shift+ArrowDown", "Shift+ArrowRight", "Shift+Space"]))
        luck = rng.random()
        if luck < 0.55:
            keyboard.type(rng.choice(TYPED + SLIPS[:3]))
            keyboard.press(rng.choice(["Enter", "Tab", "ControlOrMeta+Enter"]))
        elif luck < 0.7:
            grid.paste(widget, rng.choice(["0.1\t0.2", "2\t1\t1", "Sky,z,y,x\nb,0.1,0.3,0.6"]))
        elif luck < 0.9:
            keyboard.press(rng.choice(["Delete", "Escape", "Alt+ArrowUp", "ControlOrMeta+z"]))
        else:
            tool = rng.choice(["Normalise", "Complement", "Uniform"])
            table_tool(widget, tool)
        yield


def test_the_same_clicks_and_keys_show_the_same(lab, offline, sealed):
    sealed.context.grant_permissions(["clipboard-read", "clipboard-write"])
    page, live = offline(eval(NETWORK)), lab.show(f"bn.explore({NETWORK})")
    for _ in zip(with_hands(page, 0), with_hands(live, 0), strict=True):
        lab.settle()
        assert page.evaluate(SHOWN) == live.evaluate(SHOWN)
