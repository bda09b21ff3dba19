import math
import warnings

import numpy as np
import pyagrum as gum
import pytest

import bnwidgets as bn
from bnwidgets.formats import parse
from bnwidgets.formats.files import encoded

pytestmark = pytest.mark.filterwarnings("ignore::bnwidgets.NetworkWarning")
every_format = pytest.mark.parametrize("extension", ["xdsl", "dne", "net", "oobn", "xml"])
YES_NO = ["yes", "no"]


def trip(net, extension):
    """The network after saving and opening, and the notices of saving."""
    written = encoded(net, f"a.{extension}")
    return bn.Network(parse(written.data, f"a.{extension}").model), " ".join(written.notes)


def opened(text, filename):
    document = parse(text.encode(), filename)
    return bn.Network(document.model), " ".join(document.notes)


def by_pyagrum(diagram):
    engine = gum.ShaferShenoyLIMIDInference(diagram)
    engine.makeInference()
    return engine.MEU()["mean"]


def guessing():
    """The second decision wins only by remembering what the first one saw."""
    return bn.Network(
        [
            bn.Node("Coin", YES_NO, cpt=[0.5, 0.5]),
            bn.Decision("Wait", YES_NO, ["Coin"]),
            bn.Decision("Guess", YES_NO),
            bn.Utility("Fee", ["Wait"], [-20, 0]),
            bn.Utility("Prize", ["Coin", "Guess"], [[10, 0], [1, 12]]),
        ]
    )


def weighted(weight):
    return bn.Network(
        [
            bn.Decision("Go", ["far", "near", "stay"]),
            bn.Utility("Cost", ["Go"], [-math.inf, 2, 1]),
            bn.Utility("Gift", [], 3),
            bn.WeightedSum("Inner", {"Cost": weight, "Gift": 2}),
            bn.WeightedSum("Total", {"Inner": 0.5, "Gift": 1}),
        ]
    )


@every_format
def test_a_network_comes_back_with_its_drawing(extension):
    drawn = {"note": "Why", "colour": "#ffcc00", "group": "Plan"}
    net = guessing()
    net = net.replacing(
        node.replace(
            **drawn, label=f"The {node.name}", position=(90 * at, 40), properties={"by": "me"}
        )
        for at, node in enumerate(net.members)
    )
    again, notes = trip(net, extension)
    assert again == net
    assert "Wait → Guess" in notes
    assert "one state" not in notes
    assert "two states" not in notes


@every_format
def test_saving_over_a_saved_diagram_loses_nothing(extension, tmp_path):
    for _ in range(2):
        weighted(2).save(tmp_path / f"a.{extension}")
    assert bn.load(tmp_path / f"a.{extension}").solve().expected_utility == 8


@every_format
def test_an_order_that_is_only_declared_survives(extension):
    net = guessing()
    for first, second, best in ("Wait", "Guess", 11), ("Guess", "Wait", 6):
        net = bn.Network([net[name] for name in (first, second, "Fee", "Prize", "Coin")])
        assert trip(net, extension)[0].solve().expected_utility == best


def test_pyagrum_is_given_what_decisions_remember(tmp_path):
    with pytest.warns(bn.NetworkWarning, match="Coin → Guess"):
        assert by_pyagrum(guessing().to_pyagrum()) == pytest.approx(11)
    guessing().save(tmp_path / "a.bifxml")
    diagram = gum.InfluenceDiagram()
    diagram.loadBIFXML(str(tmp_path / "a.bifxml"))
    assert by_pyagrum(diagram) == pytest.approx(11)
    assert b"potential (Guess | Coin Wait)" in encoded(guessing(), "a.net").data


def test_reading_says_where_hugin_forgets():
    text = encoded(guessing(), "a.net").data.decode().replace('implied_arcs = "2";', "")
    assert opened(text, "a.net")[1] == ""
    assert "the arc Coin → Guess" in opened(text.replace("| Coin Wait", "| Wait"), "a.net")[1]


def test_added_arcs_stay_once_an_edit_makes_them_matter():
    text = encoded(guessing(), "a.net").data.decode().replace("(Wait | Coin)", "(Wait)")
    net, _ = opened(text, "a.net")
    assert (net["Guess"].parents, net["Guess"].properties) == (("Coin", "Wait"), {})


@every_format
@pytest.mark.parametrize("weight", [2, -2, 0])
def test_weights_and_forbidden_choices_survive(extension, weight):
    net = weighted(weight)
    again, notes = trip(net, extension)
    assert again.expected_utilities("Go").tolist() == [-math.inf, 6 + weight, 6 + weight / 2]
    assert (again == net) == (extension == "xdsl") == ("weighted sums" not in notes)
    assert ("cannot forbid" in notes) == (extension != "dne")
    assert ("will allow" in notes) == (extension == "xdsl" and not weight)


def test_a_penalty_repels_under_a_negative_weight():
    written = encoded(weighted(-2), "a.xdsl").data
    assert b"<utilities>9.99999e29 2.0" in written.replace(b"e+", b"e")
    with pytest.warns(bn.NetworkWarning, match="utility has no parents, as 'Gift'"):
        weighted(-2).to_pyagrum()
    diagram = weighted(-2).replacing([bn.Utility("Gift", ["Go"], [3, 3, 3])]).to_pyagrum()
    assert by_pyagrum(diagram) == pytest.approx(5)
    assert bn.from_pyagrum(diagram)["Cost"].table.tolist() == [-math.inf, -2, -1]


@pytest.mark.parametrize("extension", ["dne", "xml"])
def test_unfilled_utilities_stay_unfilled(extension):
    half = bn.Utility("Pay", ["Go"], [0, -math.inf], unfilled=[True, False])
    again, _ = trip(bn.Network([bn.Decision("Go", YES_NO), half]), extension)
    assert again["Pay"].unfilled.tolist() == [True, False]
    assert again["Pay"].table.tolist() == [0, -math.inf]


@pytest.mark.parametrize("extension", ["bif", "dsc", "uai"])
def test_formats_without_decisions_refuse(extension):
    with pytest.raises(bn.FormatError, match="cannot hold decisions or utilities, such as 'Wait'"):
        encoded(guessing(), f"a.{extension}")


def test_pgmpy_refuses_and_networkx_marks_the_kinds():
    with pytest.raises(bn.NetworkError, match="pgmpy has no decisions"):
        guessing().to_pgmpy()
    assert set(guessing().solve().network.to_pgmpy().nodes) >= {"Coin", "Guess"}
    kinds = dict(weighted(1).to_networkx().nodes(data="kind"))
    assert list(kinds.values()) == ["decision", "utility", "utility", "sum", "sum"]


@pytest.mark.parametrize("seed", range(40))
def test_pyagrum_solves_random_diagrams_alike(seed):
    rng, nodes = np.random.default_rng(seed), []
    for at in range(7):
        parents = [node.name for node in nodes if rng.random() < 0.3]
        if at % 2:
            nodes.append(bn.Decision(f"N{at}", YES_NO, parents))
        else:
            nodes.append(
                bn.Node(f"N{at}", YES_NO, parents, rng.dirichlet([1, 1], [2] * len(parents)))
            )
    for at in (1, 3, 5):
        parents = [f"N{at}", f"N{2 * rng.integers(4)}"]
        nodes.append(bn.Utility(f"U{at}", parents, rng.normal(size=(2, 2))))
    net = bn.Network([nodes[at] for at in rng.permutation(len(nodes))])
    best = pytest.approx(net.solve().expected_utility)
    assert by_pyagrum(diagram := net.to_pyagrum()) == best
    with warnings.catch_warnings(action="error"):
        assert bn.from_pyagrum(diagram).solve().expected_utility == best
    for extension in ("xdsl", "dne", "net", "xml"):
        assert trip(net, extension)[0].solve().expected_utility == best


GENIE = """<smile><nodes><decision id="Go"><state id="yes"/><state id="no"/></decision>
<utility id="A"><parents>Go</parents><utilities>4 0</utilities></utility>
<utility id="in"><parents>Go</parents><utilities>1 2</utilities></utility>
<mau id="Total"><parents>{}</parents>{}</mau></nodes></smile>"""


@pytest.mark.parametrize(
    ("inside", "expected"),
    [
        ("", [5, 2]),
        ("<weights>2 -1</weights>", [7, -2]),
        ("<expression>2*(A - in/4)</expression>", [7.5, -1]),
        ("<expression>-Sum(A, in) * 1e1 + 3</expression>", [-47, -17]),
    ],
)
def test_genie_sums(inside, expected):
    net, _ = opened(GENIE.format("A in", inside), "a.xdsl")
    assert net.expected_utilities("Go").tolist() == expected


@pytest.mark.parametrize(
    "formula", ["A*in", "1/A", "A/0", "Min(A,in)", "A^2", "B", "A +", "-" * 9999 + "A"], ids=len
)
def test_other_formulas_are_refused_by_name(formula):
    with pytest.raises(bn.FormatError, match=r"line 4: The formula of 'Total'.*not a weighted sum"):
        opened(GENIE.format("A in", f"<expression>{formula}</expression>"), "a.xdsl")


def test_weights_that_vary_are_refused_by_name():
    with pytest.raises(bn.FormatError, match="weights of 'Total' depend on 'Go'"):
        opened(GENIE.format("A Go", "<weights>1 2</weights>"), "a.xdsl")


NETICA = """bnet N {{ node Go {{ kind = DECISION; states = (a, b, c); functable = (b); }};
node Pay {{ kind = UTILITY; parents = (Go); {} }}; }};"""


@pytest.mark.parametrize(
    ("fields", "expected"),
    [
        ("discrete = FALSE; functable = (1, @imposs, @undef);", [1, -math.inf, 0]),
        ("discrete = FALSE; functable = (@imposs, @undef, @undef);", [-math.inf, 0, 0]),
        ("discrete = FALSE;", [0, 0, 0]),
        ("states = (low, high); levels = (-5, 9); functable = (#1, low, 9);", [9, -5, 9]),
        ("levels = (0, 8); probs = ((1, 0), (0.25, 0.75), (0, 1));", [0, 6, 8]),
    ],
)
def test_netica_utilities(fields, expected):
    net, notes = opened(NETICA.format(fields), "a.dne")
    assert net["Pay"].table.tolist() == expected
    assert "the saved policy of 'Go'" in notes


@pytest.mark.parametrize(
    ("fields", "cause"),
    [
        ('discrete = FALSE; equation = "Pay (Go) = 1";', "an equation but no table"),
        ("discrete = FALSE; functable = (1, 2);", "Expected 3 numbers"),
    ],
)
def test_faulty_netica_utilities(fields, cause):
    with pytest.raises(bn.FormatError, match=cause):
        opened(NETICA.format(fields), "a.dne")


HUGIN = 'utility Pay {{}} decision Go {{ states = ("a" "b"); }} potential (Pay | Go) {{ {} }} {}'


def test_hugin_policies_and_missing_potentials():
    def notes(rest):
        return opened(HUGIN.format("data = (30 70);", rest), "a.net")[1]

    assert notes("potential (Go) { data = (1 1); }") == ""
    assert "the saved policy of 'Go'" in notes("potential (Go) { data = (0 1); }")
    assert "no potential for 'Go'" in notes("")
    with pytest.raises(bn.FormatError, match="an expression but no table"):
        opened(HUGIN.format("model_data = (1 + 1); data = (0 0);", ""), "a.net")


def test_xmlbif_utilities_are_no_percentages_and_need_no_outcome():
    net, notes = opened(
        """<BIF VERSION="0.3"><NETWORK><VARIABLE TYPE="Utility"><NAME>Pay</NAME></VARIABLE>
        <VARIABLE TYPE="decision"><NAME>Go</NAME><OUTCOME>a</OUTCOME><OUTCOME>b</OUTCOME></VARIABLE>
        <DEFINITION><FOR>Go</FOR><TABLE>1 0</TABLE></DEFINITION>
        <DEFINITION><FOR>Pay</FOR><GIVEN>Go</GIVEN><TABLE>100 100</TABLE></DEFINITION>
        </NETWORK></BIF>""",
        "a.xml",
    )
    assert net["Pay"].table.tolist() == [100, 100]
    assert notes == "Left out the saved policy of 'Go'."


def test_rows_of_zeros_open_only_where_they_cannot_occur():
    text = """<smile><nodes><decision id="Test"><state id="yes"/><state id="no"/></decision>
    <cpt id="Done"><state id="yes"/><state id="no"/><parents>Test</parents>
    <probabilities>{}</probabilities></cpt>
    <cpt id="Result"><state id="good"/><state id="bad"/><parents>Test Done</parents>
    <probabilities>0.8 0.2 0 0 0 0 0 1</probabilities></cpt>
    <utility id="Pay"><parents>Result</parents><utilities>10 0</utilities></utility>
    </nodes></smile>"""
    net, notes = opened(text.format("1 0 0 1"), "a.xdsl")
    assert net.expected_utilities("Test").tolist() == [8, 0]
    assert "'Result'" in notes
    with pytest.raises(bn.FormatError, match=r"line 5: .*sum to 0"):
        opened(text.format("0.9 0.1 0 1"), "a.xdsl")


def test_spaces_before_neticas_own_heading_of_a_table_make_it_no_comment():
    fields = "discrete = FALSE; functable =   \n  // Go\n (1, 2, 3);"
    assert opened(NETICA.format(fields), "a.dne")[1] == "Left out the saved policy of 'Go'."
