"""Writing any table in any dialect, and reading it back, changes no value."""

import csv
import io
import warnings

import numpy as np
import pandas as pd
from hypothesis import given, settings
from hypothesis import strategies as st

import bnwidgets as bn
from tests.data.samples import file, workbook

AWKWARD = [
    *("a,b", "x;y", "p|q", "tab\there", 'say "hi"', "it's", "'90s", "two\nlines", "two  gaps"),
    *("C:\\dir\\", "50% off", "{set}", "=1+1x", "None", "NA", "null", "Total", "$5", "€5", "007"),
    *("very high", "Besançon", "Don’t know", "été à Orléans", "a//b", "TRUE", "2024-01-05"),
]
WORDS = ["yes", "no", "low", "high", "red", "blue", "Oslo", "Rome"]
NAMES = ["Sky", "Age (years)", "BMI, adult", "Año", "Blood group", "Dose;mg", "Play", "x1"]
NUMBERS = [
    st.integers(-(10**6), 10**6),
    st.integers(0, 3),
    st.floats(-1e4, 1e4).map(lambda number: round(number, 2) + 0.0),
    st.floats(1e-9, 1e12).filter(lambda number: round(number, 3) != number),
]


@st.composite
def tables(draw, awkward=AWKWARD, names=NAMES):
    """Rows of columns that each hold numbers or a few states, with some blanks."""
    rows = draw(st.integers(3, 25))
    header = draw(st.lists(st.sampled_from(names), min_size=1, max_size=5, unique=True))
    columns = []
    for _ in header:
        if draw(st.booleans()):
            values = draw(st.sampled_from(NUMBERS))
            first = draw(values)
        else:
            first = draw(st.sampled_from(WORDS))
            values = st.sampled_from([first, *draw(st.lists(st.sampled_from(awkward), max_size=3))])
        cells = st.one_of(values, values, values, st.none()) if columns else values
        columns.append(
            draw(st.permutations([first, *draw(st.lists(cells, min_size=rows, max_size=rows))]))
        )
    return [header, *map(list, zip(*columns, strict=True))]


def assert_read_back(source, rows, **options):
    with warnings.catch_warnings(action="ignore"):
        frame = bn.read_data(source, **options)
    cells = frame.astype(object).where(frame.notna(), None).to_numpy().tolist()
    assert [list(frame.columns), *cells] == rows


@settings(max_examples=250)
@given(
    tables(),
    st.sampled_from(",;\t|"),
    st.sampled_from(".,"),
    st.sampled_from([csv.QUOTE_MINIMAL, csv.QUOTE_ALL]),
    st.sampled_from(["\n", "\r\n", "\r"]),
    st.sampled_from(["utf-8", "utf-8-sig", "utf-16", "cp1252"]),
)
def test_delimited_text(rows, separator, decimal, quoting, line_end, encoding):
    written = [[repr(c).replace(".", decimal) if type(c) is float else c for c in r] for r in rows]
    text = io.StringIO(newline="")
    csv.writer(text, delimiter=separator, quoting=quoting, lineterminator="\r\n").writerows(written)
    # A lone column does not show its separator, nor do a few accents always show their encoding.
    told = {"separator": separator} if len(rows[0]) == 1 else {}
    told |= {"encoding": encoding} if encoding == "cp1252" else {}
    data = text.getvalue().replace("\r\n", line_end).encode(encoding)
    assert_read_back(file(data), rows, **told)


@given(tables(), st.sampled_from(", "))
def test_as_r_writes_it(rows, separator):
    def cell(value):
        quoted = '"' + str(value).replace('"', '""') + '"'
        return "NA" if value is None else quoted if isinstance(value, str) else repr(value)

    assert_read_back(file("".join(separator.join(map(cell, row)) + "\n" for row in rows)), rows)


@given(tables([text for text in AWKWARD if text[0] != "="]))
def test_workbooks(rows):
    # openpyxl writes 16 digits.
    rows = [[float(f"{c:.16g}") if type(c) is float else c for c in row] for row in rows]
    assert_read_back(workbook(Data=rows), rows)


@given(tables())
def test_parquet(rows):
    assert_read_back(file(pd.DataFrame(rows[1:], columns=rows[0]).to_parquet()), rows)


@given(
    tables(["None", "NA", "Total", "x_1"], ["Sky", "Age", "Play", "x1"]),
    st.sampled_from([" ", "\t", "\t\t", ", "]),
)
def test_case_files(rows, separator):
    lines = (separator.join("*" if cell is None else str(cell) for cell in row) for row in rows)
    assert_read_back(file("// cases\n" + "\n".join(lines), "t.cas"), rows)


@given(tables([*AWKWARD, "?", " padded ", "HIGH"]), st.booleans())
def test_arff(rows, nominal):
    def cell(value):
        if not isinstance(value, str):
            return "?" if value is None else repr(value)
        return "'" + value.replace("\\", "\\\\").replace("'", "\\'").replace("\n", "\\n") + "'"

    lines = ["@relation r"]
    for name, *cells in zip(*rows, strict=True):
        states = sorted({cell(value) for value in cells if isinstance(value, str)})
        kind = "numeric" if not states else "{" + ",".join(states) + "}" if nominal else "string"
        lines.append(f"@attribute {cell(name)} {kind}")
    lines += ["@data", *(",".join(map(cell, row)) for row in rows[1:])]
    assert_read_back(file("\n".join(lines), "t.arff"), rows)


def test_a_long_file_is_read_as_a_short_one_is(tmp_path):
    rng = np.random.default_rng(0)
    frame = pd.DataFrame(
        {"Mass": rng.normal(size=300_000), "Sky": rng.choice(AWKWARD[:9], 300_000)}
    )
    frame = frame.mask(rng.random(frame.shape) < 0.1).assign(N=rng.integers(99, size=300_000))
    (path := tmp_path / "long.csv").write_text("Survey\n" + frame.to_csv(index=False), "utf-8")
    pd.testing.assert_frame_equal(bn.read_data(path), frame)
