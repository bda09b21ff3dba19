"""Workbooks, Netica's case files and Weka's ARFF."""

import io
import json
import warnings
import zipfile

import openpyxl
import pandas as pd
import pytest

import bnwidgets as bn
from bnwidgets.data import Options, discover, encode, preview, read_table
from bnwidgets.data.files.xlsx import made_safe
from tests.data.samples import file, workbook

TABLE = [["Sky", "Heat"], *[["sun", 20.5], ["rain", 11]] * 10]


def test_the_sheet_with_the_data_is_chosen_and_the_others_are_on_offer():
    book = workbook(Notes=[["Study", "Clinic"], ["Year", 2026], ["By", "us"]], Data=TABLE)
    with pytest.warns(bn.NetworkWarning, match="also has 'Notes'"):
        assert bn.read_data(book).shape == (20, 2)
    table = read_table(book)
    assert (table.sheets, table.resolved.sheet) == (("Notes", "Data"), "Data")
    assert len(bn.read_data(book, sheet=0)) == 2
    assert preview(book, Options(sheet="Notes")).lines[0] == "Study\tClinic"
    assert preview(book, Options(sheet="Gone")).sheets == table.sheets
    assert read_table(workbook(Old=TABLE[:15], New=TABLE)).resolved.sheet == "Old"


def test_a_table_is_found_away_from_the_corner():
    book = workbook(Data=[[], ["Survey"], [], *([None, *row] for row in TABLE)])
    assert bn.read_data(book).equals(bn.read_data(workbook(Data=TABLE)))
    assert preview(book).lines[read_table(book).resolved.skip] == "\tSky\tHeat"


@pytest.mark.parametrize(
    ("cell", "remark"), [("#DIV/0!", "error #DIV/0!"), ("=B2+1", "formula but no saved result")]
)
@pytest.mark.parametrize("at", [0, 1])
def test_errors_and_formulas_without_a_result_are_missing_with_a_remark(cell, remark, at):
    book = workbook(Data=[*TABLE, [cell, 11] if at == 0 else ["sun", cell]])
    net = bn.learn(workbook(Data=TABLE), [])
    for use in (net.fit, bn.read_data):
        with pytest.warns(bn.NetworkWarning, match=f"{TABLE[0][at]!r}, read 1 cell.*{remark}"):
            result = use(book)
    assert result.isna().sum().tolist() == [at == 0, at == 1]


@pytest.mark.parametrize("place", ["Z1048576", "XFD1048576", "XFD3", "E5"])
def test_a_stray_cell_costs_nothing_and_is_no_case(place):
    book = workbook(Data=[*TABLE, {place: "x"}])
    assert (
        b'1048576"'
        not in zipfile.ZipFile(io.BytesIO(made_safe(book)))
        .read("xl/worksheets/sheet1.xml")
        .partition(b"<sheetData>")[2]
    )
    with pytest.warns(bn.NetworkWarning, match="Left out.*'x'"):
        assert bn.read_data(book).equals(bn.read_data(workbook(Data=TABLE)))


def test_a_cell_merged_down_a_column_fills_it():
    book = openpyxl.load_workbook(io.BytesIO(workbook(Data=TABLE).data))
    book.active.merge_cells("A2:A4")
    book.save(saved := io.BytesIO())
    assert bn.read_data(file(saved.getvalue()))["Sky"].tolist()[:4] == ["sun"] * 3 + ["rain"]


def test_an_open_document_spreadsheet_is_read():
    def cell(value):
        kind = "string" if isinstance(value, str) else "float"
        held = f'office:value-type="{kind}"' + f' office:value="{value}"' * (kind == "float")
        return f"<table:table-cell {held}><text:p>{value}</text:p></table:table-cell>"

    rows = "".join(f"<table:table-row>{''.join(map(cell, row))}</table:table-row>" for row in TABLE)
    with zipfile.ZipFile(saved := io.BytesIO(), "w") as book:
        book.writestr("mimetype", "application/vnd.oasis.opendocument.spreadsheet")
        book.writestr("META-INF/manifest.xml", "<manifest:manifest/>")
        book.writestr("content.xml", f'<table:table table:name="Data">{rows}</table:table>')
    assert bn.read_data(file(saved.getvalue(), "t.ods")).equals(bn.read_data(workbook(Data=TABLE)))


def test_a_damaged_workbook_is_named():
    with pytest.raises(bn.DataError, match="not a readable workbook"):
        bn.read_data(file(workbook(Data=TABLE).data[:500]))


CASES = """// ~->[CASE-1]->~
/* made
   by hand */
 IDnum\t\tNumCases\tColour\tDepth
1\t\t3\tred\t2.5 // the first
2  1 blue *

3\t0.5\t*\t\t4
"""


@pytest.mark.parametrize("name", ["t.cas", "t.txt"])
@pytest.mark.parametrize("line_end", ["\n", "\r\n"])
def test_a_case_file_has_comments_stars_and_weights(name, line_end):
    source = file(CASES.replace("\n", line_end), name)
    net = bn.learn(source, [])
    assert net.nodes == ("Colour", "Depth") and net["Colour"].states == ("blue", "red")
    assert net["Colour"].cpt.tolist() == [0.25, 0.75]
    assert net.counts("Colour", source, weights=[1, 1, 0]).to_numpy().tolist() == [[1, 1]]
    assert len(net.predict_proba(source, "Depth")) == 3
    assert bn.NaiveBayes().fit(file("NumCases A B\n3 x u\n1 y v\n", "t.cas"), "A").network_[
        "A"
    ].cpt.tolist() == [0.75, 0.25]


@pytest.mark.parametrize("separator", [" ", ",", "\t"])
def test_a_comment_is_never_the_header(separator):
    text = "// made by\n// second remark\nDepth Wet\n3 yes\n4 *\n".replace(" ", separator)
    assert bn.read_data(file(text, "t.cas")).isna().sum().to_dict() == {"Depth": 0, "Wet": 1}


def test_a_case_file_may_give_states_by_position_but_no_uncertain_findings():
    net = bn.Network([bn.Node("Sky", ["sun", "rain"])])
    cases = file("Sky IDnum\n#1 7\n1 7\nrain 8\n#0 9\n", "t.cas")
    assert net.fit(cases)["Sky"].cpt.tolist() == [0.25, 0.75]
    assert [*bn.read_data(cases)] == ["Sky"]
    with pytest.raises(bn.DataError, match=r"Line 3 .* uncertain finding"):
        bn.learn(file("Sky\nsun\n{sun, rain}\n", "t.cas"))


ARFF = r"""% Weather
@RELATION 'a walk'

@attribute 'the sky' {sun, 'light rain', "it's, snow", NA} % unordered
@attribute heat	REAL
@Attribute note string
@attribute day date "yyyy-MM-dd"
@attribute level{2,1,
   3}

@data
% first
'light rain', 1.5, '50% off', 2024-01-01, 1
NA,?,'?',?,2 , {3}
{1 7, 2 'a\'b', 3 ?}
"""


def test_arff_has_declared_states_comments_quotes_sparse_rows_and_weights():
    frame = bn.read_data(file(ARFF, "t.arff"))
    assert frame.astype(object).where(frame.notna(), None).to_dict("list") == {
        "the sky": ["light rain", "NA", "sun"],
        "heat": [1.5, None, 7],
        "note": ["50% off", "?", "a'b"],
        "day": ["2024-01-01", None, None],
        "level": ["1", "2", "2"],
        "weight": [1, 3, 1],
    }
    net = bn.learn(file(ARFF), [])
    assert net["the sky"].states == ("sun", "light rain", "it's, snow", "NA")
    assert (net["level"].states, net["level"].cpt.tolist()) == (("2", "1", "3"), [0.8, 0.2, 0])


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("NA,?,", "hail,?,", "Line 14 .* 'hail' for 'the sky', which is not one of its states"),
        ("1.5", "warm", "Line 13 .* 'warm' for 'heat', which is not a number"),
        (", 1.5", "", "Line 13 .* 4 values"),
        ("3 ?}", "9 ?}", "Line 15"),
        ("string", "relational", "Line 6 .* 'relational'"),
        ("@data", "", "Line 13 .* @data"),
    ],
)
def test_a_faulty_arff_names_the_line(old, new, message):
    with pytest.raises(bn.DataError, match=message):
        bn.read_data(file(ARFF.replace(old, new)))


@pytest.mark.parametrize(
    ("name", "shape"),
    [
        ("tables/ames_na_none_states.csv", (1460, 81)),
        ("tables/asia_10000.csv", (10_000, 8)),
        ("tables/asia_missing.csv", (20, 8)),
        ("tables/car.data", (1728, 7)),
        ("tables/ine_sleep_bom_decimal_comma.csv", (300, 5)),
        ("tables/mushrooms.csv", (8124, 23)),
        ("tables/netflix_cp1252_semicolon.csv", (584, 7)),
        ("tables/playtennis.csv", (14, 5)),
        ("tables/playtennis.xlsx", (14, 5)),
        ("tables/playtennis_index_blanks.csv", (14, 5)),
        ("tables/playtennis_semicolon_trailing.csv", (14, 5)),
        ("tables/titanic.csv", (891, 12)),
        ("tables/titanic.xlsx", (1309, 9)),
        ("inputs/comma_in_header.csv", (60, 6)),
        ("inputs/two_titles.csv", (60, 6)),
        ("inputs/unnamed_column.csv", (41, 3)),
        ("inputs/wide_title.csv", (60, 3)),
        ("inputs/footnote.csv", (60, 3)),
        ("inputs/mean_row.csv", (60, 4)),
        ("inputs/notes_then_data.xlsx", (600, 6)),
        ("inputs/comments_two_columns.cas", (3, 2)),
        ("inputs/star_missing.cas", (5, 3)),
        ("inputs/plain.arff", (3, 2)),
    ],
)
def test_real_tables_give_the_same_by_path_and_by_frame(corpus, name, shape):
    table = read_table(corpus / name, Options(header=False if "car.data" in name else None))
    nodes, cases = discover(table)
    assert table.frame.shape == shape
    assert discover(read_table(table.frame))[0] == nodes
    for again in (table, read_table(table.frame)):
        assert (encode(again, nodes).codes == cases.codes).all()


def test_most_houses_in_ames_have_no_pool(corpus):
    with warnings.catch_warnings(action="ignore"):
        net = bn.learn(corpus / "tables/ames_na_none_states.csv", [])
    assert net.query("PoolQC")["NA"] == pytest.approx(1453 / 1460)
    assert net["LotFrontage"].bins


def test_case_files_meet_their_answers(corpus):
    paths = sorted(corpus.glob("kinds/*/*.cas"))
    assert paths
    for path in paths:
        answer = json.loads(path.with_suffix(".answer.json").read_text())
        with warnings.catch_warnings(action="ignore"):
            net = bn.load(path.with_name(answer["network"]))
            hidden = set(net.nodes) - set(bn.read_data(path))
            found = net.fit(path, hidden=hidden).query(answer["node"])
        wanted = pd.Series(answer["fitted_marginal"], answer["states"])
        assert (found - wanted).abs().max() < 1e-5
