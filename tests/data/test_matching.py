"""Cells against the states that a network declares."""

import numpy as np
import pandas as pd
import pytest

import bnwidgets as bn
from bnwidgets import Node
from bnwidgets.data import Link, Match, ReadingError, Table, encode, matches, read_table
from tests.data.samples import column, file


def codes(cells, states, **node):
    return encode(Table(pd.DataFrame({"X": cells})), [Node("X", states, **node)]).codes[0].tolist()


def codes_in_file(cells, states, **node):
    table = read_table(file(column(*cells)))
    return encode(table, [Node("X", states, **node)]).codes[0].tolist()


@pytest.mark.parametrize("dtype", [object, "string[python]", "string[pyarrow]", "category"])
@pytest.mark.parametrize("repeats", [0, 1, 6000])
def test_every_text_dtype_gives_the_same_codes(dtype, repeats):
    part = pd.Series(["b", None, "A", ""] * repeats, dtype=dtype)
    both = pd.concat([part, part], ignore_index=True)
    assert codes(both, ["a", "b"]) == [1, -1, 0, -1] * 2 * repeats


def test_a_declared_state_always_wins():
    written = ["NA", "?", "HIGH", "High", "N/A"]
    assert codes_in_file(written, ["NA", "?", "High", "HIGH"]) == [0, 1, 3, 2, -1]
    assert codes_in_file(["1", "NA", "-"], ["NA", "1"]) == [1, 0, -1]
    assert codes_in_file(["1.200", "900"], ["900", "1.200"]) == [1, 0]


def test_numbers_and_truth_values_find_their_state():
    assert codes([1, 1.0, "1", 2.5], ["2.50", "1"]) == [1, 1, 1, 0]
    assert codes([True, "TRUE", "true", False], ["False", "True"]) == [1, 1, 1, 0]
    assert codes_in_file(["1,0", "2,5", "."], ["2.5", "1"]) == [1, 0, -1]


@pytest.mark.parametrize(
    ("match", "cell", "states"),
    [(codes, "3.10", ["3.1"]), (codes_in_file, "€5", ["$5"])],
)
def test_another_text_is_not_the_same_number(match, cell, states):
    with pytest.raises(bn.DataError, match="not a state"):
        match([cell], states)


def test_numbers_and_interval_labels_both_find_their_bin():
    assert codes([5, "5.1", "low", None], ["low", "high"], bins=[5]) == [0, 1, 0, -1]
    assert codes_in_file(["5", "5,1", "low", "-"], ["low", "high"], bins=[5]) == [0, 1, 0, -1]
    with pytest.raises(bn.DataError, match="not a number or an interval"):
        codes_in_file(["$5", "€5"], ["low", "high"], bins=[5])


def test_an_unknown_value_names_column_value_and_row():
    table = Table(pd.DataFrame({"colour": ["red", "green"]}))
    nodes = [Node("Colour", ["red", "blue"])]
    with pytest.raises(ReadingError, match="'colour' has 'green' in row 12") as raised:
        encode(table, nodes, first_row=10)
    assert (raised.value.remark.option, raised.value.remark.columns) == ("states", ("colour",))
    cases = encode(table, nodes, unknown="missing")
    assert cases.codes.tolist() == [[0, -1]]
    assert "'colour' has 'green'" in cases.remarks[0].text


def test_an_absent_column_gets_the_nearest_match():
    table, nodes = Table(pd.DataFrame({"Color": ["red"]})), [Node("Colour", ["red"])]
    with pytest.raises(bn.DataError, match="Did you mean 'Color'"):
        encode(table, nodes)
    assert encode(table, nodes, optional=["Colour"]).codes.tolist() == [[-1]]


def test_a_link_says_which_column_and_which_values():
    table, node = read_table(file(column(0, 1, 1, 9, 7))), Node("Rain", ["yes", "no"])
    link = Link("X", {"1": "yes", "0": "no", "9": None})
    assert matches(table, node, link) == [
        Match("1", 2, "yes", True),
        Match("0", 1, "no", True),
        Match("9", 1, None, True),
        Match("7", 1, None, False),
    ]
    links = {"Rain": link, "Y": Link(None)}
    cases = encode(table, [node, Node("Y", ["a", "b"])], links, optional="Y", unknown="missing")
    assert cases.codes.tolist() == [[1, 0, 0, -1, -1], [-1] * 5]


def test_a_state_that_pandas_read_as_missing_is_reported():
    cases = encode(Table(pd.DataFrame({"X": [None, "Mild"]})), [Node("X", ["None", "Mild"])])
    assert "never the state 'None'" in cases.remarks[0].text


@pytest.mark.parametrize("names", [["JohnCalls"], ["JohnCalls", "MaryCalls"]])
def test_prediction_returns_a_row_for_every_row_given(names, tmp_path):
    net = bn.examples.burglary()
    frame = pd.DataFrame(dict.fromkeys(names, (None, "yes", None, "no", None)))
    frame.to_csv(path := tmp_path / "calls.csv", index=False)
    wanted = [net.query("Burglary", row.dropna()) for _, row in frame.iterrows()]
    model = bn.NaiveBayes().fit(net.sample(50, 0)[names], ["a", "b"] * 25)
    for source in (frame, path, bn.read_data(frame)):
        np.testing.assert_allclose(net.predict_proba(source, "Burglary"), wanted)
        np.testing.assert_array_equal(model.predict_proba(source), model.predict_proba(frame))
