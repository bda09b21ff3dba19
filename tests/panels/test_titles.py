"""Every page calls nodes and states what their cards call them."""

import base64
import html
import json
import re

import pytest

import bnwidgets as bn
from bnwidgets.drawing.maths import latex
from bnwidgets.panels.registry import PANELS, registered
from bnwidgets.publish.figures import to_latex
from bnwidgets.reports.document import report_html
from bnwidgets.views.canvas import CanvasView
from bnwidgets.views.explorer import explorer_screen
from tests.panels.pages import DataTab

STATES = ["qq_on", "qq_off"]
PAGES = [name for name, tab in PANELS.items() if tab != "Data"]


def labelled(name, parents=(), cpt=None, kind=bn.Node, **details):
    """Names start with qq, and nothing else does."""
    parents = [p if "qq" in p else f"qq_{p}" for p in parents]
    details = {"label": f"The {name}", "state_labels": ["Yes", "No"], **details}
    table = [] if kind is bn.Decision else [cpt]
    return kind(f"qq_{name}", STATES, parents, *table, **details)


ROWS = [[0.9, 0.1], [0.2, 0.8]]
PLAIN = bn.Network(
    [
        labelled("a", cpt=[0.3, 0.7], role="target"),
        labelled("b", "a", ROWS),
        labelled("c", "ab", bn.NoisyOr({"qq_a": 0.6, "qq_b": 0.7}, leak=0.1)),
        labelled("d", "c"),
        labelled("e", "c", [[1, 0], [0, 1]]),
        labelled("f", "e", ROWS),
    ]
)
DECIDING = bn.Network(
    [
        labelled("a", cpt=[0.3, 0.7]),
        labelled("b", "a", ROWS),
        labelled("c", "b", kind=bn.Decision),
        labelled("d", "ac", ROWS * 2),
        labelled("e", kind=bn.Decision),
        labelled("f", "a", ROWS),
        bn.Utility("qq_u", ["qq_a", "qq_c", "qq_e"], [9, 1, 0, 3, 2, 7, 8, 4], label="Gain"),
    ]
)
OVER_TIME = bn.Network(
    [
        labelled("a", [bn.earlier("qq_a")], ROWS, initial=[0.5, 0.5]),
        labelled("b", "a", ROWS),
        labelled("d", "a"),
        labelled("f", "a", ROWS),
    ]
)
SEEN = {"qq_f": "qq_on", "qq_b": {"qq_on": 0.8, "qq_off": 0.3}}
CASES = {
    "nothing known": (PLAIN, {}, {}),
    "findings": (PLAIN, SEEN, {}),
    "an intervention": (PLAIN, {"qq_f": "qq_on"}, {"qq_b": "qq_off"}),
    "a conflict": (PLAIN, {"qq_c": "qq_on", "qq_e": "qq_off"}, {}),
    "decisions": (DECIDING, {"qq_f": "qq_on"}, {}),
    "too early": (DECIDING, {"qq_d": "qq_on"}, {}),
    "over time": (OVER_TIME, SEEN, {}),
}
GESTURES = {
    "query": [("add", {"value": ["qq_a", "qq_d"]}), ("follow_evidence", {"at": 0, "value": False})],
    "scenarios": [("add", {"name": "Kept"}), ("compare", {"value": "qq_d"})],
    "derivation": [("go", {}), ("use", {"method": "elimination"}), ("go", {})],
    "joint": [
        ("sum_out", {"variable": "qq_b"}),
        ("condition", {"variable": "qq_a", "state": "qq_on"}),
    ],
    "independence": [
        ("toggle", {"slot": "x", "value": "qq_a"}),
        ("toggle", {"slot": "y", "value": "qq_d"}),
    ],
    "factorisation": [("open", {"node": "qq_b"})],
    "intervention": [("aim", {"value": "qq_c"})],
    "most_probable": [("add", {"value": "qq_a"})],
    "recursion": [("go", {"by": 1}), ("use", {"method": "trellis"})],
    "sampling": [
        *(
            gesture
            for method in ("rejection", "weighting", "gibbs")
            for gesture in [("use", {"method": method}), *[("go", {"by": 1})] * 8]
        ),
        ("run", {"n": 10}),
    ],
}


def bare_names(markup):
    text = html.unescape(re.sub("<[^>]*>", " ", markup))
    return re.findall(r".{0,40}qq.{0,30}", " ".join(text.split()))


def opened(network, evidence=(), forced=()):
    workspace = bn.Workspace(network)
    workspace.update(evidence=dict(evidence), interventions=dict(forced))
    return explorer_screen(CanvasView(workspace), registered())


@pytest.mark.parametrize("case", CASES)
@pytest.mark.parametrize("page", PAGES)
def test_no_page_shows_a_name_where_there_is_a_label(page, case):
    screen = opened(*CASES[case])
    screen.views["explorer"].show(page)
    sections = [("show", {"section": s}) for s in getattr(screen.views[page], "sections", ())]
    for op, args in [(None, {}), *GESTURES.get(page, ()), *sections]:
        if op:
            screen.handle(f"{page}.{op}", args)
        shown = json.loads(screen.parts()["panel"])
        assert shown
        assert bare_names(shown) == [], op


@pytest.mark.parametrize("flaw", ["none", "no column", "no target", "no values", "a typo"])
@pytest.mark.parametrize(
    ("page", "op"),
    [
        ("reading", None),
        ("learning", "apply"),
        ("structure", "learn"),
        ("validation", "validate"),
        ("scoring", "score"),
        ("naive_bayes", "apply"),
    ],
)
def test_no_data_page_shows_a_name_where_there_is_a_label(page, op, flaw):
    rows = PLAIN.sample(60, seed=0).astype(str).replace({"qq_on": "Yes", "qq_off": "No"})
    rows = rows.rename(columns=lambda name: PLAIN[name].label)
    flawed = {
        "none": rows,
        "no column": rows.drop(columns="The d"),
        "no target": rows.drop(columns="The a"),
        "no values": rows.assign(**{"The d": ""}),
        "a typo": rows.assign(**{"The d": ["Yess", *rows["The d"][1:]]}),
    }
    tab = DataTab(PLAIN, flawed[flaw].to_csv(index=False))
    assert bare_names(tab.html(page)) == []
    if op and flaw == "none":
        tab.do(f"{page}.{op}")
        assert bare_names(f"{tab.html(page)} {tab.workspace.notice}") == []


def test_scores_are_shown_by_title_and_written_by_name():
    tab = DataTab(PLAIN, "The b\nYes\nmaybe\n")
    tab.do("scoring.score")
    yes = PLAIN.query("qq_a", {"qq_b": "qq_on"})["qq_on"]
    text = tab.text("scoring")
    assert f"Predicted The a Problem P(The a = Yes) P(The a = No) 1 Yes {yes:.3}" in text
    assert "2 the unknown value 'maybe' of 'The b'" in text
    file = tab.screen.handle("scoring.download", {})["result"]["download"]
    written = base64.b64decode(file["base64"]).decode("utf-8-sig").splitlines()
    assert written[0] == "The b,P(qq_a = qq_on),P(qq_a = qq_off),Predicted qq_a,Problem"
    assert written[1].endswith(",qq_on,")


NAIVE = bn.Network(
    [
        labelled("a", cpt=[0.3, 0.7]),
        labelled("b", "a", [[1, 0], [0, 1]]),
        labelled("c", "a", [[1, 0], [0, 1]]),
        labelled("f", "a", ROWS),
    ]
)


@pytest.mark.parametrize("given", [SEEN, {"qq_b": "qq_on", "qq_c": "qq_off"}, {"qq_a": "qq_on"}])
def test_naive_bayes_shows_titles_for_the_network_on_the_canvas(given):
    panel = bn.NaiveBayesPanel(bn.Workspace(NAIVE, given))
    assert bare_names(json.loads(panel.screen.parts()["panel"])) == []
    if given is SEEN:
        working = latex(panel.screen.views["naive_bayes"].working())
        assert r"qq\_" not in working and "The f = Yes" in working


@pytest.mark.parametrize("headed", ["name", "label"])
def test_naive_bayes_shows_the_canvas_titles_for_what_it_learns_from_data(headed):
    rows = NAIVE.sample(60, seed=0).rename(columns=lambda name: getattr(NAIVE[name], headed))
    tab = DataTab(NAIVE, rows.to_csv(index=False))
    tab.do("naive_bayes.use", source="data")
    tab.do("naive_bayes.include", node=rows.columns[2], value=False)
    tab.do("naive_bayes.take_row", value="1")
    shown = re.sub(r"(?s)<table[^>]*First rows.*?</table>", "", tab.html("naive_bayes"))
    assert "On held-out rows" in shown and "is labelled" in shown
    assert bare_names(shown) == []


@pytest.mark.parametrize("network", [PLAIN, DECIDING, OVER_TIME])
def test_tables_in_latex_show_titles_as_those_in_a_picture_do(network):
    tables = to_latex(network, tables=True)
    assert "qq" not in tables and "Yes & No" in tables


@pytest.mark.parametrize("case", CASES)
def test_a_report_gives_names_only_beside_each_table(case):
    workspace = opened(*CASES[case]).workspace
    workspace.scenarios = {"Kept": bn.Scenario(workspace.evidence, workspace.interventions)}
    report = report_html(workspace, ["qq_a", "qq_d"])
    assert not bare_names(re.sub(r'<span class="quiet">.*?</span>|States: .*', "", report))


@pytest.mark.parametrize("network", [PLAIN, DECIDING, OVER_TIME])
def test_the_table_and_its_forms_show_titles(network):
    screen = opened(network)
    for node in network.members:
        screen.workspace.selection = node.name
        screen.views["explorer"].show("table")
        for kind in ("noisy", "rule"):
            screen.handle("table.open_form", {"node": node.name, "kind": kind})
            grid = json.loads(screen.parts()["grid"])
            said = [grid["table"].get(key) for key in ("shown", "gate", "rule")]
            assert not bare_names(f"{said} {grid['form']}")
            assert grid["table"]["shown"]["node"] == dict(grid["choices"])[node.name] == node.label


def test_nodes_with_one_label_add_their_names_and_a_menu_knows_both():
    twins = [bn.Node(name, ["y", "n"], label="Pain") for name in ("left", "right")]
    screen = opened(bn.Network(twins), {"left": "y"})
    screen.views["explorer"].show("query")
    shown = json.loads(screen.parts()["panel"])
    assert "P(Pain (right) | Pain (left) = y)" in shown
    assert '<option value="left" data-hint="left">Pain (left)</option>' in shown
