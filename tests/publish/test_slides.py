import pytest
from bs4 import BeautifulSoup

import bnwidgets as bn
from bnwidgets.cli import main
from bnwidgets.publish.slides.blocks import blocks_of
from bnwidgets.publish.slides.deck import slides_of
from bnwidgets.publish.slides.running import read_notebook
from tests.publish.notebooks import code, notebook, prose

SETUP = code("import bnwidgets as bn, ipywidgets\nnet = bn.examples.burglary()", "skip")


def built(path, *options):
    assert main(["slides", str(path), *options]) == 0
    return BeautifulSoup(path.with_suffix(".html").read_text("utf-8"), "html.parser")


@pytest.fixture
def shown(tmp_path, maths):
    def blocks(cell, hide_code=False, warn=pytest.fail):
        return blocks_of(cell, tmp_path, hide_code, maths, warn)

    return blocks


def test_cells_go_where_their_metadata_says(tmp_path, capsys):
    (tmp_path / "beside.txt").write_text("<b>found</b>")
    path = notebook(
        tmp_path,
        prose("# A & B", "slide"),
        prose("never", "skip"),
        prose("later", "fragment"),
        prose("with it", "-"),
        prose("aside", "notes"),
        SETUP,
        code("print(open('beside.txt').read())", "subslide"),
        code("1 / 0", tags=["raises-exception"]),
        code("ipywidgets.IntSlider()"),
        code("net.query('Alarm')", "slide"),
    )
    before = path.read_bytes()
    deck = built(path, "--hide-code")
    first, second, third = deck.select("section")
    beats = [(block["data-beat"], block.text.strip()) for block in first.select("[data-beat]")]
    assert beats == [("0", "A & B"), ("1", "later"), ("1", "with it")]
    assert (deck.title.text, first.aside.text.strip()) == ("A & B", "aside")
    printed = [pre.text for pre in second.select("pre")]
    assert printed == ["<b>found</b>", "ZeroDivisionError: division by zero"]
    assert "0.002516" in third.table.text
    assert "Cell 9: The IntSlider widget needs a kernel" in capsys.readouterr().err
    assert path.read_bytes() == before


def test_things_become_pages_as_they_stood_when_shown(tmp_path):
    sources = [
        "ui = bn.explore(net); ui",
        "ui.evidence = {'Alarm': 'yes'}; ui",
        "net",
        "net.explain('Alarm')",
        "ipywidgets.VBox([bn.Canvas(ui.workspace), bn.CptEditor(ui.workspace)])",
        "bn.NaiveBayes().fit(net.sample(9, seed=0)[['JohnCalls']], list('ababababa'))",
    ]
    deck = built(notebook(tmp_path, SETUP, *map(code, sources)))
    pages = [slide.iframe["data-page"] for slide in deck.select("section")]
    assert len(pages) == len(sources)
    assert ['"evidence":[]' in page for page in pages[:2]] == [True, False]


@pytest.mark.parametrize(
    ("cell", "cause"),
    [
        (code("net.query('Alarn')"), "Alarm"),
        (code("bn.Network([bn.Node(n, ['a']) for n in range(1001)])"), "1,001 nodes"),
        (code("import os; os._exit(1)"), "Python died"),
        (prose("![](lost.png)"), "lost.png"),
        (prose("$x^$"), "formula"),
    ],
)
def test_a_failing_cell_is_named_and_the_old_deck_is_kept(tmp_path, capsys, cell, cause):
    (tmp_path / "talk.html").write_text("old")
    assert main(["slides", str(notebook(tmp_path, SETUP, cell)), "--force"]) == 1
    (line,) = capsys.readouterr().err.splitlines()
    assert line.startswith(f"bnwidgets: Cell 2 ({cell.source[:10]}")
    assert cause in line.partition(" failed: ")[2]
    assert (tmp_path / "talk.html").read_text() == "old"


def test_only_a_deck_is_replaced_unasked(tmp_path):
    path = notebook(tmp_path, prose("# Once"))
    built(path)
    assert built(notebook(tmp_path, prose("# Twice"))).h1.text == "Twice"
    bn.export(bn.examples.burglary(), tmp_path / "talk.html")
    assert main(["slides", str(path)]) == 1
    assert main(["slides", str(path), "-o", str(path), "--force"]) == 1


@pytest.mark.parametrize("data", [b"", b"[]", b"{}", b"\xff\x00", b'{"nbformat": 4, "cells": [1]}'])
def test_other_files_are_refused(tmp_path, capsys, data):
    (tmp_path / "talk.ipynb").write_bytes(data)
    assert main(["slides", str(tmp_path / "talk.ipynb")]) == 1
    assert "not a Jupyter notebook" in capsys.readouterr().err


def test_without_metadata_slides_begin_at_headings_and_when_full(shown):
    cells = [prose("# One\ntext\n## Two"), *[prose("- item\n" * 9)] * 2]
    slides = slides_of([("-", shown(cell)) for cell in cells])
    assert [[block.heading for block in slide.blocks] for slide in slides] == [
        ["h1"],
        ["h2", ""],
        [""],
    ]


def test_tags_hide_and_show_code(shown):
    assert shown(code("1"))
    assert not shown(code("1", tags=["remove_input"]))
    assert not shown(code("1", tags=["hide-cell"]))
    assert shown(code("1", tags=["show-input"]), hide_code=True)


def test_figures_stand_side_by_side_under_the_words_before_them(shown):
    picture = '<img src="data:,"{}>'
    source = "\n\n".join(["## Two", picture.format(""), "and", picture.format(" width=9"), "end"])
    (slide,) = slides_of([("slide", shown(prose(source)))])
    kinds = [[[block.kind for _, block in column] for column in row] for row in slide.rows]
    assert kinds == [[["prose"]], [["picture"], ["prose", "inset"]], [["prose"]]]


def test_pictures_come_inside_or_are_reported(tmp_path, shown):
    (tmp_path / "a b.png").write_bytes(b"one")
    source = '![](a%20b.png) <img src="a b.png"> ![](attachment:c.png) ![](https://example.org/d)'
    cell, warnings = prose(source, attachments={"c.png": {"image/png": "b25l"}}), []
    (block,) = shown(cell, warn=warnings.append)
    assert block.html.count("data:image/png;base64,b25l") == 3
    assert ["needs the internet" in warning for warning in warnings] == [True]


def test_a_notebook_with_a_malformed_version_is_refused(tmp_path):
    path = tmp_path / "odd.ipynb"
    path.write_text('{"cells": [], "metadata": {}, "nbformat": 4.0, "nbformat_minor": 5.0}')
    with pytest.raises(ValueError, match="not a Jupyter notebook"):
        read_notebook(path)


def test_a_solution_is_in_a_deck_only_if_it_is_to_be_revealed(tmp_path, capsys):
    kept = code("bn.exercise('How likely?', 0.31415)", "slide")
    told = code("bn.exercise('And this?', 0.27182, reveal='Count <them>.')", "slide")
    deck = built(notebook(tmp_path, SETUP, kept, told))
    assert "31415" not in str(deck)
    assert "Answer: 0.27182" in str(deck)
    assert not deck.select(".deck-code")
    (warning,) = capsys.readouterr().err.splitlines()
    assert "Cell 2: This exercise cannot be answered on a slide" in warning


def test_tables_from_one_cell_share_a_row(tmp_path):
    deck = built(
        notebook(tmp_path, SETUP, code("for n in net.nodes: display(net.cpt(n))", "slide"))
    )
    assert [len(row.select("table")) for row in deck.select(".deck-tables")] == [5]
