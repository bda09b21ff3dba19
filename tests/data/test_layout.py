"""Finding the table in a text file."""

import errno
import gzip
import io

import pandas as pd
import pytest

import bnwidgets as bn
from bnwidgets.data import Options, ReadingError, preview, read_table
from tests.data.samples import CLEAN, ROWS, clinic, file, read


@pytest.mark.parametrize(
    "content",
    [
        CLEAN.replace(",", ";").replace(".", ","),
        CLEAN.replace(",", "\t").encode("utf-16"),
        CLEAN.replace(",", " | "),
        CLEAN.replace("\n", "\r").encode("utf-8-sig"),
        CLEAN.replace("\n", "\r\r\n"),
        CLEAN.replace("\n", ",\r\n"),
        CLEAN.replace("\n", ",,\n", 1),
        CLEAN.replace("\n", "\n,,\n\n"),
        CLEAN.replace(",,", ",N/A,").replace("2", "２"),
        CLEAN.rstrip() + "\x1a",
        "sep=;\n" + CLEAN.replace(",", ";"),
        "Survey,,\nExported,2024\n\n" + CLEAN,
        "# made by hand\n# on a Monday\n" + CLEAN,
        "\n".join([*ROWS[:3], ROWS[0], *ROWS[3:]]),
        "\n".join(f"{i - 1 if i else ''},{row}" for i, row in enumerate(ROWS)),
        "\n".join([ROWS[0], *(f"{i},{row}" for i, row in enumerate(ROWS[1:]))]),
        gzip.compress(CLEAN.encode(), mtime=0),
    ],
)
@pytest.mark.parametrize("on_disk", [False, True])
def test_other_ways_of_saving_give_the_clean_table(content, on_disk, tmp_path):
    (tmp_path / "t.csv").write_bytes(file(content).data)
    found = bn.read_data(tmp_path / "t.csv") if on_disk else read(content)
    pd.testing.assert_frame_equal(found, pd.read_csv(io.StringIO(CLEAN)))


@pytest.mark.parametrize(
    "titles",
    [
        ["Clinic survey, Leeds"],
        ["Clinic survey, Leeds", "Exported March 3, 2026", ""],
        ["Clinic survey;March;v2"],
        ["Exported;2026-03-03;", "Rows;60;", "By;the clinic;"],
        ["Habits;Findings;"],
        ["Leeds;York;Hull;Bath;Ely;Rye"],
    ],
)
@pytest.mark.parametrize("ages", [False, True])
def test_titles_are_listed_as_left_out(titles, ages):
    lines = clinic(ages=ages)
    table = read_table(file("\n".join([*titles, *lines])))
    assert table.frame.equals(read("\n".join(lines)))
    assert [row.reason for row in table.left_out] == ["a title"] * len([*filter(None, titles)])
    assert (table.resolved.skip, table.resolved.separator) == (len(titles), ";")


def test_a_title_as_wide_as_two_columns_is_told_by_the_blank_line():
    text = "Clinic survey, May 2024\n\nSmoker,Cough\nyes,no\nno,yes\nno,no\n"
    assert read(text).to_dict("list") == {
        "Smoker": ["yes", "no", "no"],
        "Cough": ["no", "yes", "no"],
    }


def test_a_comma_in_the_header_and_decimal_commas_are_no_separators():
    rows = "".join(f"{40 + i};2{i},4;no\n" for i in range(9))
    assert read(f"Survey, Leeds\nAge;BMI, adult;Smoker\n{rows}")["BMI, adult"][1] == 21.4
    assert read("Mass\n1,5\n2,25\n3\n")["Mass"].tolist() == [1.5, 2.25, 3]


@pytest.mark.parametrize("header", ["Town,,Weather", "Town,Side,Weather", "Town,Side,Weather\n"])
def test_a_first_case_with_values_of_its_own_stays_a_case(header):
    first = "Oslo,N,snow" if header[-1] != "\n" else "Rome,N,snow"
    frame = read(f"{header}\n{first}\n" + "Rome,S,sun\nBern,C,rain\n" * 200)
    assert frame.shape == (401, 3) and frame.columns[0] == "Town"


@pytest.mark.parametrize("header", ["0,1,2", "Place,2023,2024", ",1.5,2.5"])
def test_numbers_can_be_names(header):
    assert len(read(f"{header}\n7,5,9\n8,3,6\n9,4,4\n")) == 3


@pytest.mark.parametrize(
    ("foot", "reasons"),
    [
        (["Source: clinic records;;;"], ["a note"]),
        (["", "Collected by the ward staff", "in March"], ["a note"] * 2),
        (["Mean;;;{mean:.1f}"], ["totals or averages"]),
        (["Total;;;{sum}", "Average;;;{mean:.0f}"], ["totals or averages"] * 2),
        ([";;;{sum}", "* rounded"], ["totals or averages", "a note"]),
        (["Total;60;;"], ["totals or averages"]),
    ],
)
def test_rows_under_the_table_go_on_evidence(foot, reasons):
    lines = clinic(ages=True)
    clean = read("\n".join(lines))
    figures = {"mean": clean["Age"].mean(), "sum": clean["Age"].sum()}
    text = "\n".join([*lines, *(line.format(**figures).replace(".", ",") for line in foot)])
    with pytest.warns(bn.NetworkWarning, match="Left out a row"):
        pd.testing.assert_frame_equal(read(text), clean)
    assert [row.reason for row in read_table(file(text)).left_out] == reasons


def test_a_last_row_that_only_says_total_is_a_case():
    with pytest.warns(bn.NetworkWarning, match="says 'total' but adds nothing up"):
        frame = read("Loss,Cost,Note\n" + "none,0,a\npartial,40,b\n" * 5 + "total,90,\n")
    assert frame["Loss"].tolist()[-1] == "total"


@pytest.mark.parametrize(
    "last",
    [
        ["", "yes;;", "no;;", ";ill;", "yes;;"],
        ["", "former;;"],
        ["used to;;"],
        ["maybe;dead;often"],
    ],
)
def test_sparse_or_unusual_last_cases_stay(last):
    assert len(read("\n".join(clinic() + last))) == 60 + len([*filter(None, last)])


def test_a_last_case_that_happens_to_be_a_sum_or_a_mean_stays():
    assert len(read("Who,Score\nAnn,1\nBob,2\nCy,3\nDan,6\n")) == 4
    assert (
        len(read("Who,Score\n" + "".join(f"P{n}x,{n % 3}\n" for n in range(9)) + "Zoe,1\n")) == 10
    )


@pytest.mark.parametrize("units", [",years,", ",(cm),", "-,[kg],-", ",-,"])
def test_a_row_of_units_is_left_out(units):
    with pytest.warns(bn.NetworkWarning, match="units"):
        assert read("\n".join([ROWS[0], units, *ROWS[1:]])).equals(read(CLEAN))


@pytest.mark.parametrize(
    ("content", "message", "option"),
    [
        ("", "t.csv is empty", None),
        ("A,B\n", "no rows", None),
        (CLEAN + "sun,1", "Line 8 of t.csv has 2 cells", "separator"),
        (CLEAN + '"a,b",1\nsun,1,no\n', "Line 8 of t.csv has 2 cells", "separator"),
        (CLEAN + "sun,1,5,no\n", "Line 8 of t.csv has 4 cells", "separator"),
        (CLEAN + "sun,1,no\n" * 400 + "sun,1,5,no\n", "Line 408 of t.csv has 4 cells", "separator"),
        (CLEAN + 'sun,1,"no\nsun,1,no\n', "Line 8 of t.csv opens a quote", ""),
        ('{"a": 1, "b": 2}', "not a CSV", None),
        ("\n".join(ROWS[1:]), "header=False", "header"),
        ("sore knee,Joint,90\ndry cough,Chest,123\nstiff neck,Spine,100\n", "like data", "header"),
        ("A,A\nx,y\n", "2 columns are named 'A'", None),
        ("A;B\nx;1.234\ny;5\n", r"'1\.234' in row 1.*decimal=", "decimal"),
    ],
    ids=lambda value: str(value)[-20:],
)
def test_a_faulty_or_ambiguous_file_names_the_cause_and_the_option(content, message, option):
    with pytest.raises(bn.DataError, match=message) as raised:
        read(content)
    error = raised.value
    assert (error.remark.option if isinstance(error, ReadingError) else None) == option
    assert "bn." not in (error.remark.text if option is not None else str(error))


def test_options_overrule_what_the_file_shows():
    assert read("\n".join(ROWS[1:]), header=False).shape == (6, 3)
    assert len(read("Rain,Wet\nRain,Wet\nRain,Dry\n" + "Sun,Dry\n" * 9, header=True)) == 11
    for options in ({"skip": 1}, {"header": 1}):
        assert [*read("A,B\nC,D\nx,y\n", **options)] == ["C", "D"]
    assert [*read("A;B\nx;y\n", separator=",")] == ["A;B"]
    assert read("Word\nпривет\n".encode("cp866"), encoding="cp866")["Word"][0] == "привет"


@pytest.mark.parametrize(
    "options",
    [{"encoding": "utf-9"}, {"encoding": "utf-8"}, {"skip": -1}, {"skip": 99}, {"sheet": 0}],
)
def test_a_bad_option_is_named(options):
    with pytest.raises(ReadingError) as raised:
        read(CLEAN.encode("cp1252"), **options)
    assert [raised.value.remark.option] == [*options]


def test_windows_quotes_are_not_taken_for_mac_letters():
    text = "Answer,Result\r\n" + "Don’t know,yes\r\nother,no\r\nnone of these,no\r\n" * 7
    assert read(text.encode("cp1252"))["Answer"][0] == "Don’t know"


@pytest.mark.parametrize("encoding", ["utf-8", "cp1252"])
def test_an_accent_far_down_a_file_is_read(encoding):
    text = "Town,Sky\n" + "Oslo,sun\n" * 60_000 + "Besançon,éclaircies légères\n" * 3
    assert read(text.encode(encoding))["Town"].iloc[-1] == "Besançon"


def test_the_resolved_options_read_the_same_table():
    source = file(("Survey\n\n" + CLEAN.replace(",", ";").replace(".", ",")).encode("utf-16"))
    table = read_table(source)
    assert table.given == Options()
    assert table.resolved == Options(None, 2, True, ";", ",", "utf-16")
    assert read_table(source, table.resolved).frame.equals(table.frame)
    assert table.frame.attrs == {}


def test_the_top_lines_are_shown_even_where_reading_fails():
    source = file('A,B\r\n1,"é\r\n'.encode("cp1252"))
    assert preview(source, Options(encoding="utf-8")).lines == ("A,B", '1,"\ufffd')
    assert preview(file(b"PK\x03\x04 broken")).lines == ()


@pytest.mark.parametrize("pack", [bytes, gzip.compress])
def test_a_file_past_the_limit_is_refused_with_advice(monkeypatch, tmp_path, pack):
    (path := tmp_path / "big.csv").write_bytes(pack(CLEAN.encode() * 100))
    monkeypatch.setattr(bn.limits, "memory", 5000)
    with pytest.raises(bn.TooLargeError, match="in chunks"):
        bn.read_data(path)


@pytest.mark.parametrize(
    "error",
    [MemoryError(), OSError(errno.ENOMEM, ""), pd.errors.ParserError("C error: out of memory")],
)
def test_running_out_of_memory_gets_the_same_advice(monkeypatch, error):
    def exhausted(*_, **__):
        raise error

    monkeypatch.setattr(pd, "read_csv", exhausted)
    with pytest.raises(bn.TooLargeError, match="in chunks"):
        read(CLEAN)


@pytest.mark.parametrize(
    ("top", "remark"),
    [("Q1;Q2;Q3\nAny smoking?;How are you?;A cough?", "line 2 as a case"), ("0;1;2", None)],
)
def test_a_doubtful_header_is_remarked_on(top, remark):
    table = read_table(file("\n".join([top, *clinic()[1:]])))
    assert table.names == top.split("\n")[0].split(";")
    assert [(r.option, remark in r.text) for r in table.remarks] == [("skip", True)] * bool(remark)


def test_a_word_in_the_first_case_does_not_make_it_the_header():
    ages = "".join(f"P{n}x,{n}\n" for n in range(30))
    assert read_table(file(f"Name,Age\nAnn,unknown\n{ages}")).names == ["Name", "Age"]


@pytest.mark.parametrize(
    "last", ["Max,9", "Average,4", "All Saints,3", "Other: vet,7", "out of work,"]
)
def test_a_last_case_may_be_named_like_a_summary_or_a_note(last):
    assert len(read(f"Who,Score\nAnn,3\nBob,9\nCy,0\n{last}\n")) == 4


def test_spaces_part_columns_but_not_a_phrase():
    assert read("  A    B   C\n  1  2.5 yes\n 10    3  no\n")["B"].tolist() == [2.5, 3]
    assert read("Our survey of 2024\n\nA B C\n" + "1 x y\n2 y y\n" * 4).shape == (8, 3)
    assert read("Mass\n" + "70 kg\n80 kg\n" * 4).shape == (8, 1)
    assert [*read("Blood group\nA pos\nB neg\n")] == ["Blood group"]


SCORES = "".join(f"{'fm'[i % 2]},{i % 7 + 1}\n" for i in range(30))


@pytest.mark.parametrize("top", ["\nSex,Score", "\nS,D", "\nYear,Count", "Sex,Score"])
def test_names_that_could_be_units_are_names_under_a_title(top):
    data = read_table(file(f"Clinic survey, May 2024\n{top}\n{SCORES}")).frame
    assert list(data) == top.strip().split(",")
    assert len(data) == 30


@pytest.mark.parametrize("units", [",kg", "\n-,kg", "text,kg"])
def test_units_stay_units_under_their_names(units):
    with pytest.warns(bn.NetworkWarning, match="holds units"):
        assert list(read(f"Sex,Mass\n{units}\n{SCORES}")) == ["Sex", "Mass"]


@pytest.mark.parametrize(
    ("last", "rows"),
    [("Total,115", 30), ("Total,7", 31), ("Total,4", 31), ("Min,1", 30), ("Min,7", 31)],
)
def test_a_last_row_goes_only_for_the_figure_that_it_names(last, rows):
    assert len(read_table(file(f"Sex,Dose\n{SCORES}{last}\n")).frame) == rows


def test_a_table_from_r_with_spaces_and_row_names():
    data = read('"Sky" "Wind"\n"1" "light rain" 3\n"2" "sun" 5\n"3" "sun" 4\n')
    assert data.to_dict("list") == {"Sky": ["light rain", "sun", "sun"], "Wind": [3, 5, 4]}


def test_a_table_from_psql():
    with pytest.warns(bn.NetworkWarning, match="Left out a row"):
        data = read(" sky  | wet\n------+-----\n sun  | no\n rain | yes\n(2 rows)\n")
    assert data.to_dict("list") == {"sky": ["sun", "rain"], "wet": ["no", "yes"]}


def test_a_wide_table_is_read_right_below_the_rows_that_show_its_layout():
    rows = [[f"Q{at}" for at in range(999)], *[["1", "low", "TRUE"] * 333] * 30]
    rows.append(["-", "NA", "FALSE", "007", "?", ""] + ["2", "high", "TRUE"] * 331)
    with pytest.warns(bn.NetworkWarning, match="'NA' as a state"):
        data = read("Survey 2024\n\n" + "".join(",".join(row) + "\n" for row in rows))
    assert data.shape == (31, 999)
    assert data.iloc[-1, :7].fillna("").tolist() == ["", "NA", "FALSE", "007", "", "", 2]
    assert data["Q2"].dtype == data["Q1"].dtype
