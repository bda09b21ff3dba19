import csv

import numpy as np
import openpyxl
import pandas as pd
import pytest

import bnwidgets as bn

pytestmark = pytest.mark.filterwarnings("ignore:Left out the columns")
NET = bn.Network(
    [
        bn.Node("Dose", ["low", "high"], cpt=[0.5, 0.5], bins=[2]),
        bn.Node("Pain", ["=bad", "none"], ["Dose"], [[0.25, 0.75], [1, 0]]),
    ]
)
CASES = "Id;Dose;=Note\n007;1,50;=1+1\n008;3;{=A1}\n009;;-\n010;-1.000,5;@SUM(A1)\n"


@pytest.fixture
def source(tmp_path):
    (tmp_path / "cases.csv").write_text(CASES)
    return tmp_path / "cases.csv"


def test_a_csv_file_keeps_its_cells_and_notation_and_runs_no_formula(source):
    NET.scored(source, "Pain", out := source.with_name("out.csv"))
    assert list(csv.reader(out.read_text("utf-8-sig").splitlines(), delimiter=";")) == [
        ["Id", "Dose", "'=Note", "P(Pain = =bad)", "P(Pain = none)", "Predicted Pain"],
        ["007", "1,50", "'=1+1", "0,25", "0,75", "none"],
        ["008", "3", "{=A1}", "1,0", "0,0", "'=bad"],
        ["009", "", "-", "0,625", "0,375", "'=bad"],
        ["010", "-1.000,5", "'@SUM(A1)", "0,25", "0,75", "none"],
    ]


def test_a_workbook_has_numbers_as_numbers_and_text_as_text(source):
    NET.scored(source, "Pain", out := source.with_name("out.xlsx"))
    sheet = openpyxl.load_workbook(out).active
    assert {cell.data_type for row in sheet for cell in row} == {"s", "n"}
    assert list(sheet.values)[1:] == [
        ("007", 1.5, "=1+1", 0.25, 0.75, "none"),
        ("008", 3, "{=A1}", 1, 0, "=bad"),
        ("009", None, "-", 0.625, 0.375, "=bad"),
        ("010", -1000.5, "@SUM(A1)", 0.25, 0.75, "none"),
    ]
    assert NET.scored(out, "Pain").columns.nunique() == 9


@pytest.mark.parametrize("suffix", ["csv", "xlsx"])
def test_rows_without_an_answer_stay_and_say_why(tmp_path, suffix):
    asia, out = bn.examples.asia(), tmp_path / f"out.{suffix}"
    cells = {"lung": ["yes", "yes", "perhaps"], "either": ["yes", "no", "no"], "smoke": "no"}
    data = pd.DataFrame(cells, pd.Index(["Ann", "Bo", "Cy"], name="Who"))
    with pytest.warns(bn.NetworkWarning, match="No prediction for 2 rows"):
        found = asia.scored(data, ["smoke", "xray"], out)
    assert found.iloc[:, :3].equals(data)
    np.testing.assert_allclose(found.iloc[0, [3, 6]].astype(float), [10 / 11, 0.98])
    again = bn.read_data(out)
    assert again["Who"].tolist() == ["Ann", "Bo", "Cy"]
    assert again["Problem"][1:].tolist() == [
        "impossible values",
        "the unknown value 'perhaps' of 'lung'",
    ]


def test_the_scored_file_is_never_replaced_and_other_formats_are_refused(source):
    for path, cause in (source, "another name"), (source.with_suffix(".txt"), "csv or .xlsx"):
        with pytest.raises(bn.DataError, match=cause):
            NET.scored(source, "Pain", path)
    assert source.read_text() == CASES
