"""What each column becomes when the states are taken from the data."""

import warnings

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

import bnwidgets as bn
from bnwidgets.data import Table, Use, describe, discover, encode, read_table
from tests.data.samples import column, file

RNG = np.random.default_rng(0)


def use_of(name, cells):
    (found,) = describe(Table(pd.DataFrame({name: cells})))
    return found.use


@pytest.mark.parametrize(
    "cells",
    [
        ["3.1", "3.10"],
        ["$5", "€5", "¥5"],
        ["HIGH", "High", "high "],
        ["?", "NA", "x"],
        ["1", "1.0"],
    ],
)
@pytest.mark.parametrize("options", [{}, {"categorical": ["v"]}])
def test_a_dataframes_text_is_taken_as_it_is(cells, options):
    frame = pd.DataFrame({"v": cells})
    net = bn.learn(frame, edges=[], **options)
    assert sorted(net["v"].states) == sorted(cells)
    np.testing.assert_allclose(net.fit(frame)["v"].cpt, 1 / len(cells))


@pytest.mark.parametrize("in_chunks", [False, True])
def test_a_categoricals_categories_are_its_states(in_chunks):
    wards = list(range(130, 100, -1))
    frame = pd.DataFrame({"Ward": pd.Categorical(wards[1:] * 3, wards)})
    node = bn.learn([frame[:9], frame[9:]] if in_chunks else frame, [])["Ward"]
    assert node.states == tuple(map(str, wards)) and node.bins is None and node.cpt[0] == 0


def test_a_dataframes_numbers_held_as_text_get_advice():
    frame = pd.DataFrame({"Mass": [str(n % 30 + 0.5) for n in range(300)]})
    with pytest.warns(bn.NetworkWarning, match=r"numbers as text.*read_data\(df\)"):
        assert bn.learn(frame, [])["Mass"].states[:3] == ("0.5", "1.5", "2.5")
    assert bn.learn(bn.read_data(frame), [])["Mass"].bins


@pytest.mark.parametrize(
    ("name", "cells", "kind"),
    [
        ("Age", RNG.integers(25, 80, 200), "number"),
        ("Age", RNG.integers(0, 40, 2000), "number"),
        ("Mass", RNG.normal(70, 9, 200), "number"),
        ("Salary", RNG.integers(20_000, 90_000, 200), "number"),
        ("Children", RNG.integers(0, 6, 200), "category"),
        ("store_id", RNG.integers(100, 125, 5000), "category"),
        ("x3", RNG.integers(0, 40, 2000), "category"),
        ("customer_id", RNG.integers(0, 2000, 5000), "left out"),
        ("SampleNum", RNG.integers(10**6, 2 * 10**6, 180).repeat([2] * 20 + [1] * 160), "left out"),
        ("Row", range(200), "left out"),
        ("Name", [f"n{i}" for i in range(200)], "left out"),
        ("Void", [None] * 200, "left out"),
        ("Price", [f"{'$€'[n % 2]}{n}" for n in range(30)] * 9, "left out"),
    ],
)
def test_one_rule_serves_learn_and_naive_bayes(name, cells, kind):
    assert use_of(name, cells).kind == kind
    frame = pd.DataFrame({name: cells, "Other": "a", "y": np.arange(len(cells)) % 2})
    with warnings.catch_warnings(action="ignore"):
        nets = bn.learn(frame, []), bn.NaiveBayes().fit(frame, "y").network_
    learned, naive = ([(n.states, n.bins) for n in net.members if n.name == name] for net in nets)
    assert learned == naive and bool(learned) == (kind != "left out")


@pytest.mark.parametrize(
    "form", [None, "%d/%m/%Y", "%d %b %Y", "%b %d, %Y", "%A, %B %d", "%d-%b-%y", "%d. %B %Y"]
)
def test_dates_are_left_out(form):
    days = pd.date_range("2024-01-01", periods=60).repeat(5)
    assert "60 dates" in use_of("Seen", days.strftime(form) if form else days).reason


def test_states_are_ordered_and_incomplete_rows_stay():
    nodes, cases = discover(Table(pd.DataFrame({"D": ["D10", "D9", None], "N": ["10", "9", "-1"]})))
    assert [node.states for node in nodes] == [("D9", "D10"), ("-1", "9", "10")]
    assert cases.codes.tolist() == [[1, 0, -1], [2, 1, 0]]


def test_every_use_can_be_overruled():
    rows = "".join(f"{n},{n % 4}.50,{n % 3},a\n" for n in range(40))
    table = read_table(file(f"Row,Dose,N,Same\n{rows}"))
    uses = {
        "Row": Use("number", (9,)),
        "Dose": Use("category"),
        "N": Use("weight"),
        "Same": Use("left out"),
    }
    row, dose, *_ = describe(table, uses)
    assert (row.states, row.counts.tolist()) == (("≤ 9", "> 9"), [9, 30])
    assert dose.states == ("0.50", "1.50", "2.50", "3.50")
    nodes, cases = discover(table, uses)
    assert nodes == [row.node, dose.node] and cases.weights.sum() == 39 and not cases.remarks
    (*_, same) = describe(table, {"Same": Use("number")})
    assert (same.problem.option, same.problem.columns) == ("use", ("Same",))


def test_a_word_among_measurements_is_an_error_that_missing_settles():
    source = file(column(*np.linspace(1.5, 2, 20), "tall"))
    with pytest.raises(bn.DataError, match=r"row 21 .* has 'tall'.*missing="):
        bn.learn(source, [])
    assert bn.learn(bn.read_data(source, missing="tall"), [])["X"].bins


@given(st.lists(st.floats(-1e9, 1e9), min_size=2, max_size=60, unique=True), st.integers(2, 6))
def test_every_bin_has_rows_and_encodes_the_same_later(numbers, bins):
    table = Table(pd.DataFrame({"X": numbers}))
    nodes, cases = discover(table, {"X": Use("number", bins=bins)})
    assert 2 <= len(set(cases.codes[0])) == len(nodes[0].states) <= bins
    assert (encode(table, nodes).codes == cases.codes).all()
