import gzip
import io
import warnings

import pandas as pd
import pytest

from bnwidgets import DataError
from bnwidgets.data import Upload, discover, encode, read_data, read_table
from bnwidgets.model.errors import NetworkWarning

pytestmark = pytest.mark.filterwarnings("error::bnwidgets.model.errors.NetworkWarning")

ROWS = ["Sky,Año,Play", *["sun,1.5,yes", "rain,2,no", "sun,,no"] * 2]
CLEAN = "\n".join(ROWS) + "\n"


def read(content, **options):
    data = content.encode() if isinstance(content, str) else content
    return read_data(Upload("t.csv", data), **options)


def workbook(**sheets):
    buffer = io.BytesIO()
    with pd.ExcelWriter(buffer) as writer:
        for name, frame in sheets.items():
            frame.to_excel(writer, sheet_name=name, startrow=2, startcol=1)
    return buffer.getvalue()


@pytest.mark.parametrize(
    "content",
    [
        CLEAN.replace(",", ";").replace(".", ","),
        CLEAN.replace(",", "\t").encode("utf-16"),
        CLEAN.replace(",", " | "),
        CLEAN.replace("\n", "\r").encode("utf-8-sig"),
        CLEAN.replace("\n", ",\r\n"),
        CLEAN.replace("\n", "\n,,\n\n"),
        CLEAN.replace(",,", ",N/A,").replace("2", "２"),
        "sep=;\n" + CLEAN.replace(",", ";"),
        "Survey,,\nExported,2024\n\n" + CLEAN,
        "\n".join([*ROWS[:3], ROWS[0], *ROWS[3:]]),
        "\n".join(f"{i - 1 if i else ''},{row}" for i, row in enumerate(ROWS)),
        "\n".join([ROWS[0], *(f"{i},{row}" for i, row in enumerate(ROWS[1:]))]),
        gzip.compress(CLEAN.encode(), mtime=0),
    ],
)
def test_other_ways_of_saving_give_the_clean_table(content):
    pd.testing.assert_frame_equal(read(content), pd.read_csv(io.StringIO(CLEAN)))


@pytest.mark.parametrize(
    ("content", "notice"),
    [
        (CLEAN + "Total,7,\n", "totals"),
        (CLEAN + "\nSource: our survey\n", "our survey"),
        ("\n".join([ROWS[0], ",years,", *ROWS[1:]]), "units"),
    ],
)
def test_rows_that_are_no_cases_are_left_out_and_reported(content, notice):
    with pytest.warns(NetworkWarning, match=notice):
        pd.testing.assert_frame_equal(read(content), read(CLEAN))


def test_workbooks_and_parquet_equal_csv():
    clean = read(CLEAN)
    pd.testing.assert_frame_equal(read(workbook(Data=clean)), clean)
    pd.testing.assert_frame_equal(read(clean.to_parquet()), clean)
    both = workbook(Old=clean.head(3), New=clean)
    assert len(read(both, sheet="New")) == 6
    with pytest.warns(NetworkWarning, match="also has 'New'"):
        assert len(read(both)) == 3
    with pytest.raises(DataError, match="not a readable workbook"):
        read(both[:500])


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("", "t.csv is empty"),
        ("A,B\n", "no rows"),
        (CLEAN + "sun,1", "Line 8 of t.csv has 2 cells"),
        (CLEAN + "sun,1,5,no\n", "Line 8 of t.csv has 4 cells"),
        (CLEAN + "sun,1,no\n" * 400 + "sun,1,5,no\n", "Line 408 of t.csv has 4 cells"),
        (CLEAN + 'sun,1,"no\nsun,1,no\n', "Line 8 of t.csv opens a quote"),
        ('{"a": 1, "b": 2}', "not a CSV"),
        ("\n".join(ROWS[1:]), "header=False"),
        ("A,A\nx,y\n", "2 columns are named 'A'"),
        ("A;B\nx;1.234\ny;5\n", r"'1\.234' in row 1.*decimal="),
    ],
    ids=lambda value: value[-20:],
)
def test_a_faulty_or_ambiguous_file_names_the_cause(content, message):
    with pytest.raises(DataError, match=message):
        read(content)


def test_options_and_other_columns_settle_what_is_open():
    assert read("A;B\nx;1.234\n", decimal=",")["B"][0] == 1234
    assert read("A;B\n0,5;1.234\n")["B"][0] == 1234
    assert read("\n".join(ROWS[1:]), header=False).shape == (6, 3)


def test_a_case_that_equals_the_header_is_kept():
    text = "Rain,Wet\nRain,Wet\nRain,Dry\n" + "Sun,Dry\n" * 9
    assert len(read(text, header=True)) == 11


def test_none_is_a_state():
    assert read("Pain\nNone\nNone\nMild\nSevere\n")["Pain"].value_counts()["None"] == 2


def test_spellings_merge_with_a_report_unless_case_has_meaning():
    frame = pd.DataFrame({"Level": ["High", "HIGH", "high "], "Gene": ["AA", "Aa", "aa"]})
    with pytest.warns(NetworkWarning, match="'HIGH' as 'High'"):
        assert read_data(frame).nunique().tolist() == [1, 3]


@pytest.mark.parametrize(
    ("name", "shape"),
    [
        ("ames_na_none_states.csv", (1460, 81)),
        ("asia_missing.csv", (20, 8)),
        ("ine_sleep_bom_decimal_comma.csv", (300, 5)),
        ("mushrooms.csv", (8124, 23)),
        ("netflix_cp1252_semicolon.csv", (584, 7)),
        ("playtennis.xlsx", (14, 5)),
        ("playtennis_index_blanks.csv", (14, 5)),
        ("playtennis_semicolon_trailing.csv", (14, 5)),
        ("titanic.csv", (891, 12)),
        ("titanic.xlsx", (1309, 9)),
    ],
)
def test_real_tables_give_the_same_by_path_and_by_frame(corpus, name, shape):
    path = corpus / "tables" / name
    with warnings.catch_warnings(action="ignore", category=NetworkWarning):
        frame = read_data(path)
    nodes, cases = discover(read_table(path))
    assert frame.shape == shape
    assert discover(read_table(frame))[0] == nodes
    assert (encode(read_table(frame), nodes).codes == cases.codes).all()
