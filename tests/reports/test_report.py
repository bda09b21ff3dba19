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
    assert views["scenarios"].targets == ["asia"]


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
