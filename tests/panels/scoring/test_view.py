import base64

import pytest

import bnwidgets as bn
from tests.panels.pages import DataTab

CASES = "Note;JohnCalls;MaryCalls\n=1+1;yes;yes\nb;yes;\nc;maybe;no\n"


def downloaded(tab):
    tab.do("scoring.score")
    file = tab.screen.handle("scoring.download", {})["result"]["download"]
    return file["name"], base64.b64decode(file["base64"])


@pytest.fixture
def tab():
    tab = DataTab(bn.examples.burglary(), CASES)
    tab.do("scoring.add", value="Burglary")
    return tab


def test_the_download_is_the_file_that_python_writes(tab, tmp_path):
    (tmp_path / "in.csv").write_text(CASES)
    with pytest.warns(UserWarning):
        tab.workspace.network.scored(tmp_path / "in.csv", "Burglary", tmp_path / "out.csv")
    assert downloaded(tab) == ("cases-scored.csv", (tmp_path / "out.csv").read_bytes())
    assert "Scored 2 of 3 rows" in tab.text("scoring")
    assert "for lack of a column: Earthquake and Alarm" in tab.text("scoring")


def test_an_edit_withdraws_the_download_and_renames_are_followed(tab):
    downloaded(tab)
    tab.edit("with_cpt", "Burglary", [0.5, 0.5])
    assert "Score the cases first" in tab.refusal("scoring.download")
    tab.edit("renamed", "Burglary", "Theft")
    tab.edit("renamed", "JohnCalls", "John")
    assert b"P(Theft = yes)" in downloaded(tab)[1]
    assert "John" not in tab.text("scoring").split("column:")[1].split(".")[0]


def test_a_file_with_no_known_column_is_refused(tab):
    tab.upload("X,Y\n1,2\n")
    assert "no column for any node" in tab.refusal("scoring.score")


def test_new_cases_keep_the_training_table_and_a_failed_row_names_its_value():
    asia = bn.examples.asia()
    clinic = asia.replacing(asia[name].replace(role="target") for name in ("tub", "lung"))
    tab = DataTab(clinic, asia.sample(50, seed=0).to_csv(index=False))
    rows = "".join(f"P{at},{'maybe' if at == 8 else 'yes'},yes\n" for at in range(9))
    tab.do("scoring.upload", filename="new.csv", data=f"ID,xray,lung\n{rows}".encode())
    assert "cases.csv is kept" in tab.workspace.notice.text
    tab.do("scoring.score")
    text, tub = tab.text("scoring"), asia.query("tub", {"xray": "yes"})["yes"]
    assert "From 1 column, without lung" in text
    assert f"ID Predicted tub Problem P(tub = yes) P(tub = no) P0 no {tub:.3}" in text
    assert "P8 the unknown value 'maybe' of 'xray'" in text
    assert "Go back to cases.csv" in tab.text("learning")
    tab.do("learning.switch", value="cases.csv")
    assert "cases.csv 50 rows" in tab.text("learning")
    tab.do("scoring.upload", filename="cases.csv", data=b"xray\nyes\n")
    assert "takes the place of the earlier cases.csv" in tab.workspace.notice.text
