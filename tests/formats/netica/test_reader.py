import pytest

import bnwidgets as bn
from bnwidgets.formats import parse


def netica(fields, before=""):
    parent = "node P { states = (p, q); probs = (0.5, 0.5); };"
    return parse(f"bnet N {{ {parent} {before} node A {fields}; }};".encode(), "a.dne")


def test_a_lost_semicolon_hides_no_field():
    with pytest.raises(bn.FormatError, match="semicolon"):
        netica("{ states = (a, b); height = 1 parents = (P); probs = (0.5, 0.5); }")


@pytest.mark.parametrize(
    ("fields", "states"),
    [
        ("numstates = 2;", ("state0", "state1")),
        ('statetitles = ("very low", "a, b");', ("very low", "a, b")),
        ('states = (a, b); statetitles = ("first", );', ("a", "b")),
        ("discrete = TRUE; levels = (1, -1);", ("1", "-1")),
        ("discrete = FALSE; levels = (0, 5, INFINITY);", ("0 to 5", "5 to INFINITY")),
    ],
)
def test_netica_states_are_named_by_what_the_file_has(fields, states):
    assert netica(f"{{ {fields} probs = (0.5, 0.5); }}").model["A"].states == states


@pytest.mark.parametrize(
    "table",
    [
        "probs = ((0, 1), (1, 0));",
        "probs = ((0), (1));",
        "functable = (b, a);",
        "functable = (#1, #0);",
        "levels = (10, 20); functable = (20, 10.0);",
        "discrete = FALSE; levels = (0, 5, 9); functable = (5, 0.5);",
        "discrete = FALSE; levels = (9, 5, 0); functable = (1, 9);",
        "discrete = FALSE; levels = (0, 0, 9); functable = (9, 0);",
    ],
)
def test_netica_tables_in_every_form(table):
    node = netica(f"{{ states = (a, b); parents = (P); {table} }}").model["A"]
    assert node.cpt.tolist() == [[0, 1], [1, 0]]


@pytest.mark.parametrize(
    ("table", "cause"),
    [
        ("probs = (0, 1, @undef, @undef);", "'A' has rows that are undefined"),
        ("probs = (0.5, 0.5);", "Expected 4 numbers"),
        ("probs = ((0.5, 0.5));", "Expected 4 numbers"),
        ("functable = (a, @undef);", "'@undef' in the row of 'A' for P = q"),
        ('equation = "A (P) = P";', "'A' has an equation but no table"),
        ("numstates = 3; functable = (a, b);", "numstates"),
    ],
)
def test_incomplete_netica_tables_are_refused(table, cause):
    with pytest.raises(bn.FormatError, match=cause):
        netica(f"{{ states = (a, b); parents = (P); {table} }}")


def test_netica_nodes_inherit_what_they_do_not_say():
    classes = (
        "define node Switch { states = (on, off); probs = (0.5, 0.5); };"
        'define node Lamp (Switch) { title = "Lamp"; }; define node Dial { states = (a, b); };'
    )
    model = netica("(Lamp) { probs = (0.25, 0.75); }", classes).model
    assert model.members[1:] == (bn.Node("A", ["on", "off"], cpt=[0.25, 0.75], label="Lamp"),)
    with pytest.raises(bn.FormatError, match="two values of 'states'"):
        netica("(Lamp, Dial) { }", classes)


def test_netica_findings_are_kept_and_constants_reported():
    title = 'node TITLE1 { kind = CONSTANT; discrete = FALSE; title = "Lawn"; };'
    document = netica("{ states = (a, b); probs = (0.5, 0.5); evidence = #1; }", title)
    assert (document.model.nodes, document.evidence) == (("P", "A"), {"A": "b"})
    assert "'TITLE1'" in document.notes[0]
