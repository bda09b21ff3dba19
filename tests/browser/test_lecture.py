"""The slides of a lecture, presented and on paper."""

import pytest
from playwright.sync_api import expect

from bnwidgets.cli import main
from tests.browser.test_deck import click
from tests.publish.notebooks import code, notebook

SETUP = """
import bnwidgets as bn
yn = ["yes", "no"]
net = bn.Network([
    bn.Node("Keen", yn, cpt=[0.4, 0.6]),
    bn.Node("Tutorial", yn, ["Keen"], cpt=[[0.9, 0.1], [0.2, 0.8]]),
    bn.Node("Pass", yn, ["Keen", "Tutorial"], cpt=[[.95, .05], [.9, .1], [.5, .5], [.4, .6]]),
])
made = bn.Workspace(net, interventions={"Tutorial": "yes"})
days = bn.examples.umbrella_days()
"""
SLIDES = {
    "doing": "bn.InterventionPanel(made, 'Pass')",
    "back door": "bn.InterventionPanel(made, 'Pass', confounding=True)",
    "question": "bn.exercise('Independent?', 'no', choices=yn, reveal='A common cause.')",
    "tree": "bn.examples.umbrella_decision().explain_decisions(method='tree')",
    "separation": "bn.IndependencePanel(bn.examples.burglary(), 'Burglary', 'Earthquake')",
    "still": "bn.InterventionPanel(days, 'Umbrella')",
    "chain": "bn.Canvas(bn.graph('A -> B -> C -> D'))",
    "working": "bn.examples.asia().explain('lung', {'dysp': 'yes'}, method='elimination')",
    "timeline": "bn.TimelinePanel(days, [{'Umbrella': 'yes'}], steps=40)",
    "table": "net",
}


@pytest.fixture(scope="module")
def address(tmp_path_factory):
    cells = [code(source, "slide") for source in SLIDES.values()]
    path = notebook(tmp_path_factory.mktemp("lecture"), code(SETUP, "skip"), *cells)
    assert main(["slides", str(path), "--hide-code"]) == 0
    return path.with_suffix(".html").as_uri()


@pytest.fixture
def slide(sealed, address):
    def turn_to(name):
        sealed.goto(f"{address}#{list(SLIDES).index(name) + 1}")
        return sealed.frame_locator(".deck-now iframe").locator(".bnw-in-deck")

    return turn_to


def test_seeing_stands_beside_doing_and_follows_clicks(slide, sealed):
    ui = slide("doing")
    expect(ui.locator("td")).to_have_text(["63.0%", "83.8%", "68.0%", "37.0%", "16.2%", "32.0%"])
    click(sealed, ui.get_by_role("button", name="Tutorial = no"))
    expect(ui.locator("td")).to_have_text(["63.0%", "43.8%", "60.0%", "37.0%", "56.2%", "40.0%"])
    click(sealed, ui.get_by_role("button", name="Keen = yes"))
    expect(ui).to_contain_text("Here seeing and doing agree.")


def test_the_back_door_is_whole(slide):
    ui = slide("back door")
    for text in ("Tutorial ← Keen → Pass", "83.8%", "68.0%", "0.68"):
        expect(ui).to_contain_text(text)
    expect(ui.get_by_role("img")).to_be_visible()
    expect(ui.locator(".bnw-panel :is(button, select, input)")).to_have_count(0)
    assert ui.locator(".bnw-panel").evaluate("e => e.scrollHeight <= e.clientHeight")


def test_a_still_offers_no_control(slide):
    ui = slide("still")
    expect(ui.get_by_role("button")).to_have_text(["Seeing and doing"])
    expect(ui.get_by_role("combobox", name="Intervene on…")).to_be_hidden()


def test_an_answer_waits_for_the_next_key(slide, sealed):
    ui = slide("question")
    expect(ui.get_by_text("Independent?")).to_be_visible()
    expect(ui.get_by_text("A common cause.")).to_be_hidden()
    sealed.keyboard.press("ArrowRight")
    expect(ui.get_by_text("A common cause.")).to_be_visible()
    expect(ui.get_by_role("radio", name="no")).to_be_checked()


def test_a_tree_rolls_back_and_stays_in_view(slide, sealed):
    ui = slide("tree")
    expect(ui).to_contain_text("1 of")
    assert ui.locator("text[text-anchor]:visible").count() == 0
    for step in range(2, int(ui.locator(".bnw-stepper span").inner_text().split()[-1]) + 1):
        sealed.keyboard.press("ArrowRight")
        expect(ui).to_contain_text(f"{step} of")
    expect(ui.locator(".bnw-pending")).to_have_count(0)
    assert ui.get_by_role("img").evaluate("e => e.getBoundingClientRect().top") > 0


def test_a_blocked_path_is_marked_until_it_opens(slide, sealed):
    ui = slide("separation")
    expect(ui.locator(".bnw-arc[data-tone=blocked]")).to_have_count(2)
    click(sealed, ui.get_by_role("button", name="JohnCalls = yes"))
    expect(ui.locator(".bnw-arc[data-tone=open]")).to_have_count(2)


def test_a_tall_canvas_runs_across_its_slide(slide):
    cards = slide("chain").locator(".bnw-card")
    expect(cards.last).to_be_visible()
    assert len(set(cards.evaluate_all("all => all.map(e => e.getBoundingClientRect().y)"))) == 1


def test_d_darkens_the_deck_and_its_frames(slide, sealed):
    ui = slide("doing")
    expect(ui).to_have_css("background-color", "rgb(255, 255, 255)")
    sealed.keyboard.press("d")
    for each in (ui, sealed.locator(".deck-stage")):
        expect(each).to_have_css("background-color", "rgb(28, 31, 36)")


@pytest.mark.parametrize("presented", [False, True])
def test_paper_has_every_step_and_no_frame(slide, sealed, presented):
    ui = slide("doing")
    if presented:
        click(sealed, ui.get_by_role("button", name="Keen = yes"))
        sealed.keyboard.press("End")
    sheets = sealed.pdf(prefer_css_page_size=True).count(b"/Type /Page\n")
    assert sheets > len(SLIDES)
    sealed.emulate_media(media="print")
    expect(sealed.locator("iframe:visible, .bnw-stepper:visible")).to_have_count(0)
    for name, text in {
        "doing": "83.8%",
        "back door": "Adjusted for",
        "question": "A common cause.",
        "separation": "Burglary ⊥ Earthquake",
        "working": "Normalise",
        "table": "0.9",
    }.items():
        sheet = sealed.locator(".deck-slide").nth(list(SLIDES).index(name))
        expect(sheet.locator(".bnw-paper").get_by_text(text).first).to_be_visible()
    expect(sealed.locator(".bnw-timeline-ruler button")).to_have_count(40)
    uncut = "all => all.every(e => e.scrollHeight <= e.clientHeight + 1)"
    assert sealed.locator(".deck-slide").evaluate_all(uncut)
