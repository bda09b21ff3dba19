import base64
import re

import ipywidgets
import pytest

import bnwidgets as bn
from bnwidgets.publish.contents import contents_of


def test_the_burglary_page_is_small_and_asks_for_nothing(tmp_path):
    bn.export(bn.examples.burglary(), tmp_path / "page.html")
    text = (tmp_path / "page.html").read_text("utf-8")
    assert len(text.encode()) <= 200_000
    assert "default-src 'none'" in text


def test_the_alarm_page_is_small(corpus, tmp_path):
    net = bn.load(corpus / "networks" / "alarm.bif.gz")
    ui = bn.explore(net)
    ui.workspace.pin("HYPOVOLEMIA")
    bn.IndependencePanel(ui, "HYPOVOLEMIA", "INTUBATION")
    bn.export(ui, tmp_path / "page.html")
    assert (tmp_path / "page.html").stat().st_size <= 300_000


def test_a_network_too_large_for_a_page_is_refused_with_its_size():
    wide = [bn.Node(n, [0, 1]) for n in range(17)] + [bn.Node("X", [0, 1], range(17))]
    with pytest.raises(bn.TooLargeError, match="262,178 table cells"):
        bn.embed(bn.Network(wide))
    grid = (bn.Node(n, [0, 1], [n - 20] * (n >= 20) + [n - 1] * (n % 20 > 0)) for n in range(400))
    with pytest.raises(bn.TooLargeError, match="multiplications"):
        bn.embed(bn.Network(grid))


def test_a_box_gives_one_frame_for_each_workspace():
    first, second = bn.Workspace(bn.examples.asia()), bn.Workspace(bn.examples.dentist())
    box = ipywidgets.HBox([bn.Canvas(first), bn.CptEditor(first), bn.MarginalsPanel(second)])
    assert bn.embed(box)._repr_html_().count("<iframe") == 2


@pytest.mark.parametrize(
    ("box", "panes"),
    [
        (lambda a, b, c: ipywidgets.HBox([a, b, c]), [0, 1, 2]),
        (lambda a, b, c: ipywidgets.Box([a, b, c]), [0, 1, 2]),
        (lambda a, b, c: ipywidgets.HBox([ipywidgets.VBox([a, b]), c]), [0, 0, 1]),
        (lambda a, b, c: ipywidgets.VBox([a, ipywidgets.HBox([b, c])]), [0, 0, 1]),
        (lambda a, b, c: ipywidgets.HBox([a, ipywidgets.Tab([b, c])]), [0, 1, 1]),
        (lambda a, b, c: ipywidgets.VBox([a, b, c]), [0, 0, 0]),
        (lambda a, b, c: ipywidgets.GridBox([a, b, c]), [0, 0, 0]),
        (lambda a, b, c: ipywidgets.Box([a, b, c], layout={"flex_flow": "column"}), [0, 0, 0]),
    ],
)
def test_widgets_in_a_row_keep_their_columns_on_one_page(box, panes):
    workspace = bn.Workspace(bn.examples.burglary())
    names = workspace.network.nodes[:3]
    (page,) = contents_of(box(*(bn.CptEditor(workspace, name) for name in names)))
    assert [tab["title"] for tab in page.tabs] == [f"Table of {name}" for name in names]
    assert list(page.panes) == panes


def test_a_panel_beside_an_explorer_is_not_in_its_tabs_too():
    ui = bn.explore(bn.examples.burglary())
    (page,) = contents_of(ipywidgets.HBox([ui, bn.IndependencePanel(ui, "Alarm", "Burglary")]))
    assert [tab["kind"] for tab in page.tabs] == ["table", "separation"]
    assert list(page.panes) == [0, 1]


def test_a_page_keeps_every_tab_of_one_kind():
    ui = bn.explore(bn.examples.burglary())
    ui.workspace.pin("Burglary")
    box = ipywidgets.VBox(
        [ui, bn.JointPanel(ui), *(bn.CptEditor(ui, n) for n in ui.network.nodes[:2])]
    )
    (page,) = contents_of(box)
    titles = [tab["title"] for tab in page.tabs]
    assert titles == ["Table", "Queries", "Joint", "Table of Burglary", "Table of Earthquake"]


def test_a_panel_that_needs_a_kernel_says_so_and_keeps_its_target_live():
    with pytest.warns(bn.NetworkWarning, match="'Next' panel needs a kernel"):
        page = bn.embed(bn.InformationPanel(bn.examples.asia(), "lung"))
    assert "&#34;kind&#34;:&#34;queries&#34;" in page.html


def annotated():
    """A network in which each piece of text says whose it is."""
    return bn.Network(
        bn.Node(
            f"{name}Name",
            [f"{name}State", "other"],
            [f"{parent}Name" for parent in parents],
            [[0.3, 0.7]] * 2 ** len(parents),
            label=f"{name}Label",
            note=f"{name}Note",
        )
        for name, parents in {"A": "", "B": "A", "C": "B"}.items()
    )


def texts_in(page):
    pictures = (base64.b64decode(data).decode() for data in re.findall(r"base64,([\w+/=]+)", page))
    return set(re.findall(r"\b[ABC](?:Name|State|Label|Note)", " ".join([page, *pictures])))


@pytest.mark.parametrize(
    ("make", "shown"),
    [
        (lambda net: bn.CptEditor(net, "BName"), "AName AState ALabel BName BState BLabel"),
        (bn.CptEditor, "AName AState ALabel BName BState BLabel CName CState CLabel"),
        (lambda net: bn.MarginalsPanel(net, "CName"), "CName CState CLabel"),
        (
            lambda net: bn.MarginalsPanel(bn.Workspace(net, {"AName": "AState"}), "CName"),
            "AName AState ALabel CName CState CLabel",
        ),
    ],
)
def test_a_page_holds_only_the_text_that_it_shows(make, shown, tmp_path):
    widget = make(annotated())
    bn.export(widget, tmp_path / "page.html")
    assert texts_in((tmp_path / "page.html").read_text("utf-8")) == set(shown.split())
    assert texts_in(bn.embed(widget).html) == set(shown.split())


def test_only_a_page_with_a_canvas_holds_notes():
    net = annotated()
    assert "ANote" in texts_in(bn.embed(net).html)
    for thing in (net.explain("AName", {"CName": "other"}), bn.quiz(net, seed=1)):
        assert not any("Note" in text for text in texts_in(bn.embed(thing).html))
