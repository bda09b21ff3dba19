import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

from bnwidgets import DataError, Node, data
from bnwidgets.data import Upload, Use, read_table


def discover(source, *uses, **options):
    return data.discover(read_table(source), *uses, **options)


def encode(source, nodes, **options):
    return data.encode(read_table(source), nodes, **options)


def codes(cells, states, **node):
    return encode(pd.DataFrame({"X": cells}), [Node("X", states, **node)]).codes[0].tolist()


@pytest.mark.parametrize("dtype", [object, "string[python]", "string[pyarrow]", "category"])
@pytest.mark.parametrize("repeats", [0, 1, 6000])
def test_every_text_dtype_gives_the_same_codes(dtype, repeats):
    part = pd.Series(["b", None, "a", "?"] * repeats, dtype=dtype)
    assert (
        codes(pd.concat([part, part], ignore_index=True), ["a", "b"])
        == [1, -1, 0, -1] * 2 * repeats
    )


def test_a_declared_state_always_wins():
    file = Upload("t.csv", b"X\nNA\n?\nHIGH\nHigh\nN/A\n")
    assert encode(file, [Node("X", ["NA", "?", "High", "HIGH"])]).codes.tolist() == [
        [0, 1, 3, 2, -1]
    ]


def test_numbers_and_truth_values_have_one_state_however_written():
    assert codes([1, 1.0, "1", "2"], ["2", "1"]) == [1, 1, 1, 0]
    assert codes([True, "TRUE", "true", False], ["False", "True"]) == [1, 1, 1, 0]


def test_numbers_and_interval_labels_both_find_their_bin():
    assert codes([5, "5.1", "low", None], ["low", "high"], bins=[5]) == [0, 1, 0, -1]


def test_an_unknown_value_names_column_value_and_row():
    frame, nodes = pd.DataFrame({" colour": ["red", "green"]}), [Node("Colour", ["red", "blue"])]
    with pytest.raises(DataError, match="' colour' has 'green' in row 12"):
        encode(frame, nodes, first_row=10)
    cases = encode(frame, nodes, unknown="missing")
    assert cases.codes.tolist() == [[0, -1]]
    assert "' colour' has 'green'" in cases.remarks[0].text


def test_an_absent_column_gets_the_nearest_match():
    frame, nodes = pd.DataFrame({"Color": ["red"]}), [Node("Colour", ["red"])]
    with pytest.raises(DataError, match="Did you mean 'Color'"):
        encode(frame, nodes)
    assert encode(frame, nodes, optional=["Colour"]).codes.tolist() == [[-1]]


def test_a_state_that_pandas_read_as_missing_is_reported():
    cases = encode(pd.DataFrame({"X": [None, "Mild"]}), [Node("X", ["None", "Mild"])])
    assert "never the state 'None'" in cases.remarks[0].text


def test_states_are_ordered_and_incomplete_rows_stay():
    size = pd.Categorical(["big", "small", None], ["small", "big"])
    nodes, cases = discover(pd.DataFrame({"Size": size, "N": ["10", "9", "9"]}))
    assert [node.states for node in nodes] == [("small", "big"), ("9", "10")]
    assert cases.codes.tolist() == [[1, 0, -1], [1, 0, 0]]


def test_identifiers_and_empty_columns_are_left_out_unless_asked_for():
    frame = pd.DataFrame({"Row": range(40), "Name": [f"n{i}" for i in range(40)], "Void": None})
    frame["Height"] = np.linspace(1.5, 2, 40)
    nodes, cases = discover(frame)
    assert [node.name for node in nodes] == ["Height"]
    assert len(cases.remarks) == 3
    nodes, _ = discover(
        frame, {"Row": Use("category"), "Height": Use("number", (1.8,))}, required=["Name"]
    )
    assert [len(node.states) for node in nodes] == [40, 40, 2]


def test_a_word_among_measurements_is_an_error():
    with pytest.raises(DataError, match=r"row 21 .* has 'tall'"):
        discover(pd.DataFrame({"Height": [*np.linspace(1.5, 2, 20), "tall"]}))


@given(st.lists(st.floats(-1e9, 1e9), min_size=2, max_size=60, unique=True), st.integers(2, 6))
def test_every_bin_has_rows_and_encodes_the_same_later(numbers, bins):
    frame = pd.DataFrame({"X": numbers})
    nodes, cases = discover(frame, {"X": Use("number", bins=bins)})
    assert 2 <= len(set(cases.codes[0])) == len(nodes[0].states) <= bins
    assert (encode(frame, nodes).codes == cases.codes).all()
