"""What a file's cells are read as."""

import numpy as np
import pandas as pd
import pytest

import bnwidgets as bn
from tests.data.samples import column, file, read


def cells(*written, **options):
    return [None if pd.isna(cell) else cell for cell in read(column(*written), **options)["X"]]


@pytest.mark.parametrize(
    ("written", "numbers"),
    [
        (["41.923,5", "2"], [41923.5, 2]),
        (["41,923.5", "−2"], [41923.5, -2]),
        (["1 200", "1'500"], [1200, 1500]),
        (["$5", "-$7.50", "9"], [5, -7.5, 9]),
        (["$1,234", "$900"], [1234, 900]),
        (["24,7%", "30 %"], [24.7, 30]),
        (["70 kg", "82.5kg", "0"], [70, 82.5, 0]),
        (["1.5", "NA", ".", "-", "*", "??", "?", "n/a"], [1.5, *[None] * 7]),
    ],
)
def test_numbers_are_read_however_they_are_written(written, numbers):
    assert cells(*written) == numbers


@pytest.mark.parametrize(
    "written",
    [
        ["$5", "€5", "¥5"],
        ["70 kg", "70 lb"],
        ["5%", "0.05"],
        ["007", "7"],
        ["12345678901234567890", "12345678901234567891"],
        ["2G", "3G"],
        ["36 months", "60 months"],
        ["2", "5more"],
        ["-", "+", "*"],
        ["None", "Mild"],
        ["TRUE", "FALSE"],
        ["AA", "Aa", "aa"],
        ["CO", "Co", "Ni"],
        ["mW", "MW"],
    ],
)
def test_text_that_would_lose_something_stays_as_it_is(written):
    assert cells(*written) == written


@pytest.mark.parametrize(
    ("last", "top"), [("007", "7"), ("many", "7"), ("TRUE", "7"), ("1e400x", "7")]
)
def test_a_cell_far_down_counts_as_one_at_the_top(last, top):
    found = cells(*["7", "NA"] * 300, last, missing="NA")
    assert (found[0], found[1], found[-1]) == (top, None, last)


@pytest.mark.parametrize("separator", [",", ";", "\t"])
def test_decimals_or_thousands_is_left_to_the_user(separator):
    text = column("1.200", "2.500", "900").replace(";", separator)
    for use in (read, lambda text: bn.learn(file(text), [])):
        with pytest.raises(bn.DataError, match=r"'1\.200'.*decimals or thousands.*decimal="):
            use(text)
    assert read(text, decimal=",")["X"].tolist() == [1200, 2500, 900]
    assert read(text, decimal=".")["X"].tolist() == [1.2, 2.5, 900]
    assert bn.learn(file(text), [], categorical=["X"])["X"].states == ("1.200", "2.500", "900")


def test_the_files_other_numbers_settle_the_decimal_mark():
    assert read("A;B\n0,5;1.234\n")["B"][0] == 1234
    assert read("A;B\n0.5;1.200\n1;900\n")["B"][0] == 1.2
    assert read("A,B\nx,1.200\ny,2.345\n")["B"][0] == 1.2
    with pytest.warns(bn.NetworkWarning, match="as decimals, not thousands"):
        assert read("A,B\nx,1.234\ny,900\n")["B"][0] == 1.234


@pytest.mark.parametrize("written", [["3.1", "3.10"], ["$5", "€5", "¥5"], ["1", "1.0"]])
def test_a_kept_or_categorical_column_is_never_parsed(written):
    assert cells(*written, keep=["X"]) == written
    net = bn.learn(file(column(*written)), [], categorical=["X"])
    assert sorted(net["X"].states) == sorted(written)
    assert net.counts("X", file(column(*written))).to_numpy().tolist() == [[1] * len(written)]


def test_two_spellings_of_one_number_among_few_are_remarked_on():
    with pytest.warns(bn.NetworkWarning, match="'3.1' and '3.10' as one number.*categorical"):
        bn.learn(file(column("3.1", "3.10", "3.9")), [])


def test_na_in_text_is_a_state_with_a_remark():
    text = "Region,Buy\n" + "NA,yes\n" * 3 + "EU,no\n" * 2 + "APAC,no\n"
    with pytest.warns(bn.NetworkWarning, match="'NA' as a state.*'Region'.*missing="):
        net = bn.learn(file(text), [("Region", "Buy")])
    assert net["Region"].states == ("APAC", "EU", "NA")
    assert net.query("Buy", {"Region": "EU"})["yes"] == 0
    assert net.fit(file(text)) == net


def test_na_is_missing_for_a_network_without_that_state():
    net = bn.Network([bn.Node("X", ["a", "b"])])
    with pytest.warns(bn.NetworkWarning, match="'NA' as missing"):
        assert net.fit(file(column("a", "NA", "a", "b")))["X"].cpt[0] == pytest.approx(2 / 3)


def test_r_shows_that_its_bare_na_is_missing():
    text = '"Region","Size"\n"EU",1\nNA,2\n"US",NA\n'
    with pytest.warns(bn.NetworkWarning, match="as R writes it.*'Region'"):
        assert read(text).isna().sum().tolist() == [1, 1]
    assert read(text, keep="Region")["Region"][1] == "NA"
    with pytest.warns(bn.NetworkWarning, match="as a state"):
        both = read(text + '"NA",3\n"a,NA,b",4\n')["Region"]
    assert both.fillna("").tolist() == ["EU", "", "US", "NA", "a,NA,b"]


def test_missing_adds_marks_to_all_columns_or_to_one():
    text = "A,B,C\nNA,-999,NA\nx,-999.0,y\nx,5,unknown\n"
    assert read(text, missing=["NA", -999, "unknown"]).isna().sum().tolist() == [1, 2, 2]
    with pytest.warns(bn.NetworkWarning, match="column 'C'"):
        assert read(text, missing={"A": "NA"}).isna().sum().tolist() == [1, 0, 0]
    with pytest.raises(bn.DataError, match="no column 'D'"):
        read(text, missing={"D": "NA"})


@pytest.mark.parametrize(
    "written", [["High", "HIGH", "high "], ["No", "NO", "no"], [*"MMMMM", "m"]]
)
def test_spellings_merge_with_a_remark(written):
    with pytest.warns(bn.NetworkWarning, match="keep="):
        assert set(cells(*written)) == {written[0]}
    assert cells(*written, keep=True) == [text.strip() for text in written]


@pytest.mark.parametrize("written", [["well", "well", "well."], ["x y", "x y", "x y,"]])
def test_a_stray_full_stop_is_pointed_out_but_not_changed(written):
    with pytest.warns(bn.NetworkWarning, match="different states"):
        assert cells(*written) == written


def test_truth_values_keep_their_spelling_and_their_blanks():
    assert cells(*["TRUE", "", "FALSE"] * 200, "maybe")[-4:] == ["TRUE", None, "FALSE", "maybe"]


def test_long_columns_of_free_text_lose_only_padding_and_blanks():
    names = [f"Case {n}" for n in range(12_000)]
    assert cells("Ann ", "?", *names) == ["Ann", None, *names]


def test_read_data_tidies_a_dataframe_and_keeps_its_rows():
    frame = pd.DataFrame(
        {"Unnamed: 0": [5, 6, 7], " Dose ": ["1,5", "NA", None], "Pain": ["Mild ", "?", None]}
    )
    tidy = bn.read_data(frame)
    wanted = pd.DataFrame(
        {"Dose": [1.5, np.nan, np.nan], "Pain": ["Mild", np.nan, np.nan]}, [5, 6, 7]
    )
    pd.testing.assert_frame_equal(tidy, wanted)
    assert tidy.attrs == {} and frame["Pain"][1] == "?"


def test_a_number_among_a_dataframes_text_is_never_parsed_again():
    frame = pd.DataFrame({"Mixed": [1.234, "NA", "9,5"]})
    assert bn.read_data(frame)["Mixed"].dropna().tolist() == [1.234, 9.5]
