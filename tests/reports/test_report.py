import warnings

import pytest
from bs4 import BeautifulSoup

import bnwidgets as bn
from bnwidgets.cli import main
from bnwidgets.reports import tables
from tests.panels.pages import finished

ASIA = bn.examples.asia()
CASES = ASIA.sample(400, seed=0)


@pytest.fixture
def written(tmp_path):
    def write(thing, **options):
        bn.report(thing, tmp_path / "report.html", **options)
        return BeautifulSoup((tmp_path / "report.html").read_text("utf-8"), "html.parser")

    return write


def rows(page):
    return [[cell.get_text() for cell in row(["th", "td"])] for row in page("tr")]


def test_it_holds_the_numbers_of_every_section(written):
    workspace = bn.Workspace(ASIA.with_node(ASIA["smoke"].replace(note="A survey", experience=40)))
    workspace.scenarios = {"Odd": {"lung": "yes", "either": "no"}, "Smoker": {"smoke": "yes"}}
    page = written(workspace, target="bronc", data=CASES)
    assert ["Odd", "Impossible"] in rows(page) and ["Smoker", "60.0%", "40.0%"] in rows(page)
    assert f"{bn.validate(ASIA, CASES, 'bronc').accuracy:.1%}" in page.get_text()
    assert ["P(bronc = yes | smoke = yes)", "0.6", "40.0%", "", "50.0%"] in rows(page)
    assert ["0.5", "0.5", "40"] in rows(page) and "A survey" in page.get_text()
    assert len(page("svg")) == 3


def test_users_text_stays_text(written):
    text = "</title></svg><script>x</script><img src=x>"
    node = bn.Node(text, [text, "b"], cpt=[0.5, 0.5], note=text, state_labels=["<u>", ""])
    net = bn.Network([node, bn.Node("B", ["y", "n"], [text], [[0.9, 0.1], [0.2, 0.8]])])
    workspace = bn.Workspace(net.described(title=text, note=text), {text: text})
    workspace.scenarios = {text: bn.Scenario({text: text}, note=text)}
    page = written(workspace, target=text, data=net.sample(50, seed=0), quote_cases=True)
    assert not page(["script", "img", "u", "link", "a"]) and page.h1.get_text() == text


def test_no_row_of_the_data_is_quoted_unless_asked(written):
    net, cases = ASIA.with_cpt("bronc", None), CASES.rename(index="Patient {}".format)
    with pytest.warns(bn.NetworkWarning, match="placeholder"):
        checked = bn.validate(net, cases, "bronc", folds=None)
    plain = written(net, validation=checked).get_text()
    assert "Patient" not in plain and "xray = " not in plain
    assert "xray = " in written(net, validation=checked, quote_cases=True).get_text()


def test_a_gate_is_printed_as_its_parameters_and_a_large_table_is_cut(written, monkeypatch):
    causes = [bn.Node(f"C{n}", ["yes", "no"], cpt=[0.1, 0.9]) for n in range(40)]
    gate = bn.Node("Gate", ["yes", "no"], cpt=bn.NoisyOr({c.name: 0.3 for c in causes}, 0.01))
    net = bn.Network([*causes, gate, bn.Node("Big", range(30), [c.name for c in causes[:7]])])
    page = written(net)
    assert ["C39 = yes", "0.3", "0.7"] in rows(page) and ["Leak", "0.01", "0.99"] in rows(page)
    assert "Only 64 of 128 rows and 24 of 30 states" in page.get_text()
    monkeypatch.setattr(tables, "MOST_CELLS", 500)
    page = written(net)
    assert "Only 16 of 41 rows" in page.get_text() and ["Leak", "0.01", "0.99"] in rows(page)


def test_a_decision_network_has_its_policies(written):
    net = bn.examples.umbrella_decision()
    page = written(net.with_node(bn.WeightedSum("Total", {"Comfort": 2})))
    assert ["bad", "take"] in rows(page) and ["Comfort", "2"] in rows(page)
    assert "Expected utility 155.4" in page.get_text()


def test_a_network_over_time_has_its_steps_and_first_tables(written):
    workspace = bn.Workspace(bn.examples.umbrella_days())
    workspace.observations = [{"Umbrella": "yes"}] * 2
    page = written(workspace, target="Rain")
    assert ["1", "88.3%", "11.7%"] in rows(page) and "P(Rain), first step" in page.get_text()


def test_impossible_evidence_is_named_and_the_tables_stay(written):
    page = written(bn.Workspace(ASIA, {"lung": "yes", "either": "no"}))
    assert "lung = yes" in page.figcaption.get_text() and ["0.5", "0.5"] in rows(page)


def test_the_button_uses_the_latest_validation_until_a_table_changes():
    ui = bn.explore(ASIA, data=CASES)
    views = ui.screen.views
    views["validation"].aim("bronc")
    views["validation"].validate()
    finished(ui.workspace)
    assert "Accuracy" in views["report"].file()["download"]["text"]
    ui.network = ui.network.with_cpt("smoke", [0.3, 0.7])
    assert "Accuracy" not in views["report"].file()["download"]["text"]
    assert "changed since it was validated" in ui.workspace.notice.text


def test_the_command_validates_and_replaces_only_a_report(tmp_path, capsys):
    model, data, page = (tmp_path / name for name in ("asia.bn.json", "cases.csv", "asia.html"))
    ASIA.save(model)
    CASES.to_csv(data, index=False)
    command = ["report", str(model), "--data", str(data), "--target", "bronc"]
    with warnings.catch_warnings(action="error"):
        assert main(command) == 0 and "5-fold" in page.read_text("utf-8")
        assert main([*command, "--as-it-stands"]) == 0 and "as it stands" in page.read_text("utf-8")
    page.write_text("Mine")
    for wrong, cause in [
        (command, "is not a report"),
        (command[:4], "needs --target"),
        ([*command[:2], "--folds=3"], "needs --data"),
        ([*command[:5], "bronk", "--force"], "bronc"),
    ]:
        assert main(wrong) == 1 and cause in capsys.readouterr().err
    assert page.read_text() == "Mine"


def test_scenarios_are_compared_on_the_validated_node_through_edits():
    ui = bn.explore(ASIA, data=CASES)
    ui.scenarios, views = {"Smoker": {"smoke": "yes"}}, ui.screen.views
    views["validation"].aim("bronc")
    views["validation"].validate()
    finished(ui.workspace)
    assert views["scenarios"].targets == views["report"].targets == ["bronc"]
    ui.network = ui.network.with_cpt("smoke", [0.3, 0.7])
    assert views["scenarios"].targets == ["bronc"]
    ui.network = ui.network.without_node("bronc")
    assert views["scenarios"].targets == ["lung"]


def test_a_key_names_all_its_states_alike(written):
    net = bn.Network(
        [bn.Node("Price", ["low", "middling", "too high to be paid"], cpt=[0.2, 0.3, 0.5])]
    )
    page = written(
        net,
        target="Price",
        data=net.sample(60, seed=0),
    )
    assert "low" in page.select_one(".plots").get_text()
    assert "Price" not in page.select_one(".plots").get_text()


@pytest.mark.parametrize(
    ("other", "folds", "cause"),
    [
        (bn.graph("bronc; x"), None, "only one of them has asia"),
        (ASIA.with_node(ASIA["xray"].replace(states=["a", "b"])), 5, "states of xray"),
        (ASIA.with_edge("asia", "bronc"), 5, "arcs differ"),
        (ASIA.with_cpt("smoke", [0.3, 0.7]), None, "tables differ"),
    ],
)
def test_the_validation_of_another_network_is_refused(written, other, folds, cause):
    with pytest.raises(bn.NetworkError, match=cause):
        written(other, validation=bn.validate(ASIA, CASES, "bronc", folds))


def test_what_each_fold_learned_anew_may_differ_and_so_may_any_order(written):
    turned = bn.Network(ASIA.members[::-1]).with_node(ASIA["xray"].replace(states=["no", "yes"]))
    classifier = bn.NaiveBayes().fit(CASES, "bronc")
    for thing, checked in [
        (turned, bn.validate(ASIA, CASES, "bronc", None)),
        (ASIA.fit(CASES), bn.validate(ASIA, CASES, "bronc")),
        (bn.learn(CASES), bn.validate(ASIA, CASES, "bronc", learn_arcs=True)),
        (classifier, bn.validate(classifier, CASES, "bronc")),
        (classifier, bn.validate(classifier, CASES, "bronc", None)),
    ]:
        assert checked.method in written(thing, validation=checked).get_text()


def test_python_too_replaces_only_a_report(written, tmp_path):
    (mine := tmp_path / "report.html").write_text("Mine")
    with pytest.raises(bn.NetworkError, match="overwrite=True"):
        written(ASIA)
    assert mine.read_text() == "Mine"
    assert rows(written(ASIA, overwrite=True)) == rows(written(ASIA))


def diagnostic():
    roles = (ASIA[name].replace(role="target") for name in ("asia", "tub", "lung", "bronc"))
    ui = bn.explore(ASIA.replacing(roles), data=CASES)
    ui.scenarios = {"Smoker": {"smoke": "yes"}, "Abstainer": {"smoke": "no"}}
    return ui, ui.screen.views


def test_the_targets_that_differ_most_are_compared_and_reported_beside_the_validated_one():
    ui, views = diagnostic()
    assert views["scenarios"].targets == ["bronc", "lung", "asia"]
    views["validation"].aim("tub")
    views["validation"].validate()
    finished(ui.workspace)
    assert views["report"].targets == ["tub", "bronc", "lung", "asia"]


def test_it_opens_with_a_summary(written):
    ui, _ = diagnostic()
    ui.evidence = {"smoke": "yes"}
    beliefs, gap, checked = (
        item.get_text() for item in written(ui, target=["bronc", "lung"], data=CASES)("li")
    )
    assert beliefs == "Given smoke = yes: P(bronc = yes) is 60.0%; P(lung = yes) is 10.0%."
    assert gap.endswith("P(bronc = yes): 60.0% for “Smoker”, and 30.0% for “Abstainer”.")
    assert f"rightly in {bn.validate(ui.network, CASES, 'bronc').accuracy:.1%}" in checked


def test_the_summary_says_what_rests_on_placeholders(written):
    page = written(ASIA.with_cpt("bronc", None), target="bronc")
    assert "is 50.0%?" in page.li.get_text() and "the table of bronc" in page.ul.get_text()


def test_the_page_sets_the_models_title_as_one_undo_step(written):
    ui = bn.explore(ASIA.described(title="Before"))
    ui.screen.handle("report.retitle", {"value": " Chest clinic "})
    assert written(ui).h1.get_text() == "Chest clinic"
    ui.workspace.undo()
    assert ui.network.title == "Before"


def test_a_large_picture_is_enlarged_so_that_each_card_is_whole_and_legible_in_some_part(written):
    places = [(240 * (at % 12), 200 * (at // 12)) for at in range(70)]
    net = bn.Network(bn.Node(at, ["y", "n"], position=place) for at, place in enumerate(places))
    parts = [
        list(map(float, svg["viewbox"].split())) for svg in written(net).select(".enlarged svg")
    ]
    assert all(960 / width >= 0.62 and 600 / height >= 0.62 for *_, width, height in parts)
    for x, y in places:
        assert any(a <= x - 80 <= a + w - 160 and b <= y - 40 <= b + h - 80 for a, b, w, h in parts)
    assert not written(bn.examples.burglary()).select(".enlarged")


def test_the_summary_of_a_target_is_about_its_fault_even_where_none_is_named(written):
    page = written(ASIA.with_node(ASIA["lung"].replace(role="target")), target="lung")
    assert page.li.get_text() == "With nothing observed: P(lung = yes) is 5.5%."
