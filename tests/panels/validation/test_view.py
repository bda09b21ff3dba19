import pytest

import bnwidgets as bn
from bnwidgets.views.snapshots.panel import panel_image
from tests.panels.pages import DataTab

ASIA = bn.examples.asia()
ROWS = ASIA.sample(600, seed=0)


def validated(tab, target="bronc"):
    tab.do("validation.aim", value=target)
    tab.do("validation.validate")
    return tab.shared.validation


def loaded(network, rows=ROWS):
    return DataTab(network, rows.to_csv(index=False))


def test_folds_start_from_the_typed_tables_and_never_from_what_was_applied():
    tab = loaded(ASIA)
    tab.do("learning.lock", node="either", value=True)
    expected = bn.validate(ASIA, ROWS, "bronc", experience=10, fixed="either")
    assert validated(tab).log_loss == pytest.approx(expected.log_loss)
    tab.do("learning.apply")
    assert tab.shared.validation is None and "has changed since" in tab.text("validation")
    assert validated(tab).log_loss == pytest.approx(expected.log_loss)
    assert f"Accuracy {expected.accuracy:.1%} Baseline" in tab.text("validation")


def test_learned_arcs_are_learned_again_in_each_fold_and_shortcuts_are_flagged():
    tab = loaded(None)
    tab.do("structure.learn")
    assert "arcs and tables" in validated(tab).method
    for method in ("tables", "stands"):
        tab.do("validation.choose", value=method)
        validated(tab)
        assert "too good" in tab.text("validation")


def test_a_worst_case_becomes_the_evidence_under_the_present_names():
    tab = loaded(ASIA)
    worst = validated(tab).misses()[0].evidence
    tab.edit("renamed", "smoke", "Smoker")
    tab.edit("renamed", "bronc", "Cough")
    assert tab.shared.validation.target == "Cough"
    tab.do("validation.observe", number=0)
    worst["Smoker"] = worst.pop("smoke")
    assert tab.workspace.evidence == worst
    assert 'aria-pressed="true"' in tab.html("validation")


def test_a_snapshot_has_the_measures_but_no_case():
    tab = loaded(ASIA)
    validated(tab)
    saved = str(panel_image(tab.html("validation"), 400, None))
    assert "was given" in tab.text("validation") and "was given" not in saved


def test_a_node_without_a_column_can_only_be_tested_as_it_stands():
    tab = loaded(ASIA, ROWS.drop(columns="either"))
    tab.do("validation.aim", value="bronc")
    assert "no column for either" in tab.refusal("validation.validate")
    tab.do("validation.choose", value="stands")
    assert validated(tab).accuracy > 0.8
    tab.do("validation.aim", value="either")
    assert "no column for either" in tab.text("validation")


@pytest.mark.parametrize("page", ["validation", "scoring", "structure"])
def test_a_network_over_time_is_refused(page):
    rain = bn.Node("Rain", ["yes", "no"], [bn.earlier("Rain")])
    assert "not for a network over time" in DataTab(bn.Network([rain])).text(page)


def test_it_starts_on_the_node_with_the_role_of_target():
    tab = loaded(ASIA.replacing([ASIA["lung"].replace(role="target")]))
    assert "Target lung" in tab.text("validation")


CLINIC = ASIA.replacing(ASIA[name].replace(role="target") for name in ("tub", "lung", "either"))


def test_other_targets_are_learned_from_but_are_no_evidence_unless_chosen():
    tab = loaded(CLINIC)
    result, same = validated(tab, "lung"), bn.validate(CLINIC, ROWS, "lung", experience=10)
    assert result.log_loss == pytest.approx(same.log_loss)
    assert result.unobserved == same.unobserved == ("tub", "either")
    assert "Predicted from 5 columns, without tub and either." in tab.text("validation")
    assert not any("either" in miss.evidence for miss in result.misses())
    for name in ("tub", "either"):
        tab.do("validation.predict_from", value=name, seen=True)
    everything = bn.validate(CLINIC, ROWS, "lung", experience=10, unobserved=())
    assert validated(tab, "lung").log_loss == pytest.approx(everything.log_loss)
    assert everything.log_loss < same.log_loss


def test_as_it_stands_it_answers_as_if_the_other_targets_had_no_column(tmp_path):
    result = bn.validate(CLINIC, ROWS, "lung", None)
    expected = CLINIC.predict_proba(ROWS.drop(columns=["tub", "either"]), "lung").to_numpy()
    assert result.probabilities.to_numpy() == pytest.approx(expected)
    assert CLINIC.scored(ROWS, "lung").iloc[:, -3:-1].to_numpy() == pytest.approx(expected)
    assert CLINIC.predict_proba(ROWS, "lung").equals(ASIA.predict_proba(ROWS, "lung"))
    bn.report(CLINIC, tmp_path / "a.html", target="lung", data=ROWS)
    assert "without tub and either" in (tmp_path / "a.html").read_text()


@pytest.mark.parametrize("gap", ["", "\n"])
def test_a_worst_case_has_its_id_and_its_line_in_the_file(gap):
    rows = ROWS.set_axis([f"P{at:04}" for at in range(len(ROWS))]).rename_axis("Patient ID")
    text = "Clinic\n\n" + rows.to_csv().replace("P0002", gap + "P0002")
    tab = DataTab(ASIA, text)
    for miss in validated(tab).misses():
        name, line = miss.place.removeprefix("Patient ID ").split(", row ")
        assert name == rows.index[miss.label]
        assert text.splitlines()[int(line) - 1].startswith(name)
    assert miss.place in tab.text("validation")
    assert name not in str(panel_image(tab.html("validation"), 400, None))


def test_after_reopening_learned_arcs_are_still_learned_in_each_fold(tmp_path):
    tab = loaded(None)
    tab.do("structure.learn")
    tab = tab.reopened(tmp_path)
    tab.upload(ROWS.to_csv(index=False))
    assert "arcs and tables" in validated(tab).method
