import json
import re
from pathlib import Path

import pytest

import bnwidgets as bn
from bnwidgets.panels.registry import PANELS, chosen
from bnwidgets.publish.contents import contents_of

ASIA = bn.examples.asia()
PACKAGE = Path(bn.__file__).parent


class Counter(bn.Panel):
    template = '<button {{ act("counter.add") }}>{{ count }} {{ workspace.selection }}</button>'
    count = 0

    def context(self):
        return {"count": self.count}

    @bn.intent
    def add(self):
        self.count += 1


def listed(ui):
    return re.findall(r">([^<>]+)</button>", json.loads(ui.screen.parts().get("tabs", '""')))


def panel(ui):
    return json.loads(ui.screen.parts()["panel"])


def test_every_folder_but_the_exercises_is_entered_and_no_two_templates_share_a_name():
    folders = {view.parent.name for view in PACKAGE.glob("panels/*/view.py")}
    assert folders - {"quiz", "exercise"} == set(PANELS)
    names = [template.name for template in PACKAGE.rglob("*.html")]
    assert len(names) == len(set(names))


def test_tabs_and_pages_appear_only_where_they_apply():
    ui = bn.explore()
    assert listed(ui) == ["Table", "Query", "Data"]
    ui.network = ASIA
    assert listed(ui) == ["Table", "Query", "Independence", "Data", "Analysis"]
    ui.screen.handle("explorer.show", {"page": "Data"})
    assert "Learn arcs" in listed(ui) and "Naive Bayes" not in listed(ui)
    assert "Naive Bayes" in listed(bn.explore(ASIA, data=ASIA.sample(9, seed=0)))


def test_the_open_page_stays_until_it_is_left_even_if_it_no_longer_applies():
    ui = bn.explore(ASIA)
    ui.screen.handle("explorer.show", {"page": "sensitivity"})
    ui.network = bn.Network()
    assert listed(ui) == ["Table", "Query", "Data", "Analysis"]
    ui.screen.handle("explorer.show", {"page": "Query"})
    assert listed(ui) == ["Table", "Query", "Data"]
    assert ui.screen.shown()[2].name == "joint"


@pytest.mark.parametrize("canvas", ["default", "cytoscape"])
@pytest.mark.parametrize(
    ("tabs", "titles"),
    [
        (["independence", "Table"], ["Independence", "Table", "Is it independent?"]),
        (["Working", "what if"], ["Working", "What if"]),
        ("Learn tables", ["Learn tables", "Read"]),
        (["Score", "Validate"], ["Score", "Validate", "Read"]),
        ([], []),
    ],
)
def test_a_lesson_chooses_its_tabs_and_pages(tabs, titles, canvas):
    assert listed(bn.explore(ASIA, tabs=tabs, canvas=canvas))[:3] == titles


def test_no_tab_shares_its_title_with_one_of_several_pages_in_it():
    for wanted in [None, *PANELS]:
        for tab, pages in chosen(wanted).items():
            assert len(pages) == 1 or tab not in [page.title for page in pages]


def test_a_page_that_another_needs_is_added_once():
    assert list(chosen(["Score", "Data"])) == ["Score", "Data"]
    assert list(chosen(["Read", "Score"])) == ["Read", "Score"]


def test_a_misspelt_tab_is_refused():
    with pytest.raises(bn.NetworkError, match="Did you mean 'Analysis'"):
        bn.explore(tabs=["Analyses"])


@pytest.mark.parametrize(
    "show", [lambda w: bn.explore(w, tabs=[Counter, "Table"]), lambda w: bn.PanelWidget(Counter, w)]
)
def test_a_users_panel_is_live_escaped_and_exported_as_it_stands(show):
    ui = show(bn.Workspace(bn.Network([bn.Node("<b>", [0, 1])])))
    ui.screen.handle("counter.add", {})
    ui.selection = "<b>"
    assert "1 (&#39;&lt;b&gt;&#39;,)" in panel(ui)
    assert panel(ui) in contents_of(ui)[-1].tabs[-1]["html"]


def test_a_part_with_no_place_of_its_own_follows_the_panel_or_is_refused():
    class Footed(Counter):
        foot = "<hr>"

        def parts(self):
            return {**super().parts(), "foot": self.foot}

    assert panel(bn.PanelWidget(Footed, ASIA)).endswith("</button><hr>")
    Footed.foot = [1]
    with pytest.raises(TypeError, match="'foot' must be HTML"):
        bn.PanelWidget(Footed, ASIA)
