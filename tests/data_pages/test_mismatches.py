"""Every page that a table's mismatches stop leads with the same one."""

import html
import re

import pytest

import bnwidgets as bn
from tests.panels.pages import DataTab

ASIA = bn.examples.asia()
ROWS = ASIA.sample(30, seed=0).astype(str)
ALL = "learning", "structure", "validation"


def problems(rows, pages, **meaning):
    tab = DataTab(ASIA, rows.to_csv(index=False))
    tab.do("validation.aim", value="dysp")
    if meaning:
        tab.do("reading.mean", **meaning)
    boxes = (re.search('class="bnw-problem"(.*?)<div', tab.html(p), re.DOTALL)[1] for p in pages)
    return [re.findall("<p>(.*?)</p>", html.unescape(box)) for box in boxes]


@pytest.mark.parametrize(
    ("rows", "pages", "first"),
    [
        (ROWS.drop(columns="xray").assign(smoke="often"), ALL, "no column for xray."),
        (ROWS.drop(columns="xray").assign(dysp="odd"), ALL, "no column for xray."),
        (ROWS.assign(smoke="often", dysp="odd"), ALL, "'smoke' has 'often'"),
        (ROWS.assign(tub=None, smoke="often"), ALL, "'smoke' has 'often'"),
        (ROWS.add_prefix("x"), (*ALL, "scoring"), "no column for asia, tub"),
        (ROWS.drop(columns=["xray", "dysp"]), ALL[::2], "no column for xray and dysp."),
        (ROWS.drop(columns="xray").assign(tub=None), ALL[::2], "no column for xray."),
    ],
)
def test_the_pages_agree_on_the_first_problem(rows, pages, first):
    (leading,) = {said[0] for said in problems(rows, pages)}
    assert first in leading


def test_a_page_that_could_do_without_the_first_names_what_stops_it_too():
    rows = ROWS.drop(columns="xray").assign(smoke="often", dysp="odd")
    tables, arcs, validation = problems(rows, ALL)
    assert len(tables) == 1 and "'often'" in arcs[1] and "'odd'" in validation[1]


def test_naive_bayes_leads_with_it_too_when_a_value_stops_it():
    rows = ROWS.drop(columns="xray").assign(smoke=["often", "never"] * 15)
    pages = "learning", "naive_bayes"
    tables, naive = problems(rows, pages, column="smoke", text="often", value="yes")
    assert naive[0] == tables[0] and "'never'" in naive[1]
