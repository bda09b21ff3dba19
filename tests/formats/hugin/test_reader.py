import pytest

import bnwidgets as bn
from bnwidgets.formats import parse


def hugin(node='states = ("a" "b");', potential="data = (0.5 0.5);", wrap="{}"):
    text = f"node A {{ {node} }}\npotential (A) {{ {potential} }}"
    return parse(wrap.format(text).encode(), "a.net")


@pytest.mark.parametrize(
    ("node", "states"),
    [
        ('states = ("" ""); subtype = boolean;', ("false", "true")),
        ('states = ("" ""); subtype = number; state_values = (0 2.5);', ("0", "2.5")),
        ("subtype = interval; state_values = (0 1 infinity);", ("0 to 1", "1 to infinity")),
        ('states = ("" "");', ("state0", "state1")),
        ("states = (0 1 );", ("0", "1")),
        ("states = ([0;1[ [1;2] );", ("[0;1[", "[1;2]")),
        ('states = ("(0, 1]""5%");', ("(0, 1]", "5%")),
    ],
)
def test_hugin_states_of_every_subtype_are_named(node, states):
    assert hugin(node).model["A"].states == states


def test_a_hugin_class_is_a_network():
    assert hugin(wrap="class C {{ inputs = (); {} }} % C").model.members == hugin().model.members
    with pytest.raises(bn.FormatError, match="several classes"):
        hugin(wrap="class C {{ {} }} class D {{ }}")


@pytest.mark.parametrize("data", ["1 3", "25 75", "0.5 1.5"])
def test_hugin_counts_are_rescaled_with_a_note(data):
    document = hugin(potential=f"data = ({data});")
    assert document.model["A"].cpt.tolist() == [0.25, 0.75]
    assert "'A' were rescaled" in document.notes[0]


@pytest.mark.parametrize("data", ["0 0", "1.2 -0.2", "0.5 0.9", "1 0.2"])
def test_hugin_rows_that_are_not_counts_are_refused(data):
    with pytest.raises(bn.FormatError, match=r"line 2: .*the row of 'A'"):
        hugin(potential=f"data = ({data});")


def test_a_hugin_expression_needs_its_table():
    formula = 'model_nodes = (); model_data = (if (1 == 2, "a", "b"));'
    assert hugin(potential=formula + "data = (0 1);").model["A"].cpt.tolist() == [0, 1]
    for data in ("", "data = (1 1);"):
        with pytest.raises(bn.FormatError, match="'A' has an expression but no table"):
            hugin(potential=formula + data)


@pytest.mark.parametrize(("second_row", "warned"), [("A=1 B=0", True), ("A=0 B=1", False)])
def test_agrum_comments_in_another_order_are_reported(second_row, warned):
    text = (
        'net { software = "aGrUM 0.17"; }'
        + "".join(f"node {name} {{ states = (0 1); }}" for name in "ABC")
        + "potential (A) { data = (1 0); } potential (B) { data = (1 0); }"
        + f"potential ( C | A B ) {{ data = (1 0 % A=0 B=0\n 0 1 % {second_row}\n 1 0 1 0); }}"
    )
    document = parse(text.encode(), "a.net")
    assert document.model["C"].cpt[0, 1].tolist() == [0, 1]
    assert any("In 'C'" in note for note in document.notes) == warned
