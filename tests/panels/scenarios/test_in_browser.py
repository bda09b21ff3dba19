import pytest
from playwright.sync_api import expect

import bnwidgets as bn
from bnwidgets.panels.scenarios.view import ScenariosView
from tests.browser import canvas
from tests.browser.hands import open_page, pick
from tests.browser.words import broken_words


def test_evidence_is_kept_renamed_and_brought_back(lab):
    ui = lab.show("ui = bn.explore(bn.examples.sprinkler(), tabs=['Scenarios']); ui")
    canvas.state(ui, "WetGrass", "yes").click()
    expect(canvas.state(ui, "WetGrass", "yes")).to_have_attribute("aria-pressed", "true")
    ui.get_by_label("Name of the new scenario").fill("Wet <b>")
    lab.page.keyboard.press("Enter")
    ui.get_by_role("button", name="Edit Wet <b>").click()
    ui.get_by_label("Name", exact=True).fill("Morning")
    lab.page.keyboard.press("Enter")
    morning = ui.get_by_role("button", name="Morning", exact=True)
    ui.get_by_role("button", name="Clear evidence").click()
    expect(morning).to_have_attribute("aria-pressed", "false")
    morning.click()
    expect(canvas.state(ui, "Rain", "yes")).to_contain_text("70.8%")


def test_an_offline_page_switches_between_scenarios(offline):
    workspace = bn.Workspace(bn.examples.sprinkler())
    workspace.scenarios = {"Watered": bn.Scenario(interventions={"Sprinkler": "yes"})}
    page = offline(workspace)
    page.get_by_role("button", name="Switch to Watered").click()
    expect(canvas.state(page, "WetGrass", "yes")).to_contain_text("94.5%")


def test_a_target_is_added_to_the_comparison(lab):
    panel = lab.show(
        "panel = bn.ScenariosPanel(bn.examples.sprinkler(), 'Cloudy')\n"
        "panel.workspace.scenarios = {'Wet': {'WetGrass': 'yes'}}\npanel"
    )
    pick(panel.get_by_label("Add a target…"), "Rain")
    expect(panel.get_by_role("table", name="Rain by scenario")).to_contain_text("70.8%")
    panel.get_by_role("button", name="Remove Cloudy").click()
    expect(panel.get_by_role("table")).to_have_count(1)
    panel.get_by_role("button", name="Switch to Wet").click()
    expect(panel.get_by_role("row", name="Now")).to_contain_text("70.8%")


CELLS = """root => [...root.querySelectorAll("[aria-label=Comparison] :is(th, td, p)")].map(
    cell => [cell.textContent, !!cell.querySelector(".bnw-resting")])"""
ASIA = {
    "Odd <b>": {"lung": "yes", "either": "no"},
    "Ban": bn.Scenario({"xray": {"yes": 0.8, "no": 0.1}}, {"smoke": "no"}),
    **{f"Case {n}": {"xray": {"yes": 1, "no": (n + 1) / 30}} for n in range(20)},
}
OIL = {
    "Seen": {"Test": "yes", "Result": "diffuse"},
    "Early": {"Result": "open"},
    "Odd": {"Test": "no", "Result": "open"},
    "Wet": bn.Scenario(interventions={"Oil": "wet"}),
}
DIE = bn.Node("Die", [f"face {n}" for n in range(30)], ["smoke"])


@pytest.mark.parametrize(
    ("net", "scenarios", "targets"),
    [
        (bn.examples.asia().with_node(DIE), ASIA, ["lung", "Die"]),
        (bn.examples.oil_wildcatter(), OIL, ["Oil", "Drill"]),
    ],
)
def test_an_offline_page_compares_as_python_does(offline, net, scenarios, targets):
    panel = bn.ScenariosPanel(net, targets[0])
    panel.workspace.scenarios = scenarios
    page, view = offline(panel), ScenariosView(panel.workspace, targets)

    def same():
        live = f"""html => ({CELLS})(new DOMParser().parseFromString(html, "text/html"))"""
        expected = page.evaluate(f"(_, html) => ({live})(html)", view.html())
        assert expected and page.evaluate(CELLS) == expected

    pick(page.get_by_label("Add a target…"), targets[1])
    expect(page.get_by_role("button", name=f"Remove {targets[1]}")).to_be_visible()
    same()
    if len(scenarios) > 20:
        page.get_by_role("button", name="Next").click()
        view.turn(1)
    last = page.get_by_role("button", name=list(scenarios)[-1], exact=True)
    last.click()
    view.switch(list(scenarios)[-1])
    expect(last).to_have_attribute("aria-pressed", "true")
    same()


def test_all_the_bars_of_a_target_have_one_scale(offline):
    die = bn.Node("Die", list("abcdef"), cpt=[1 / 6] * 6)
    panel = bn.ScenariosPanel(bn.Network([die]), "Die")
    panel.workspace.scenarios = {"Thrown": {"Die": "f"}}
    tracks = offline(panel).locator(".bnw-compare .bnw-bar-track")
    expect(tracks).to_have_count(12)
    widths = tracks.evaluate_all("tracks => tracks.map(track => track.offsetWidth)")
    assert 0 < max(widths) - 2 < min(widths)


WORDY = """bn.Workspace(bn.Network([bn.Node("Damage", [
    "negligible", "moderate", "substantial", "catastrophic", "HundredThousand", "none at all"
], cpt=[0.1, 0.2, 0.3, 0.2, 0.19998, 0.00002])]))"""
SAVED = {"Uninsured driver": {"Damage": "moderate"}}


def assert_whole(root):
    assert broken_words(root.locator(".bnw-compare th")) == []
    tables = root.locator(".bnw-by-scenario")
    assert tables.evaluate_all("all => all.every(box => box.scrollWidth <= box.clientWidth)")


def test_no_heading_is_broken_within_a_word(lab):
    lab.width(1366, 650)
    ui = lab.show(f"ui = bn.explore({WORDY}); ui.scenarios = {SAVED}; ui")
    open_page(lab, ui, "Query", "Scenarios")
    assert_whole(ui)


def test_no_heading_is_broken_on_a_page_or_on_paper(offline, sealed, tmp_path):
    workspace = eval(WORDY)
    workspace.scenarios = SAVED
    assert_whole(offline(bn.ScenariosPanel(workspace)))
    bn.report(workspace, tmp_path / "report.html")
    sealed.emulate_media(media="print")
    sealed.set_viewport_size({"width": 680, "height": 960})
    sealed.goto((tmp_path / "report.html").as_uri())
    assert_whole(sealed)
