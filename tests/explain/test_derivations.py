import math
from xml.etree import ElementTree

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import bnwidgets as bn
from bnwidgets.drawing.maths import mathml
from bnwidgets.explain.formula import Number, Words
from tests.oracle import full_joint, random_evidence, random_network, seeds

CALLS = {"JohnCalls": "yes", "MaryCalls": "yes"}
methods = pytest.mark.parametrize("method", ["enumeration", "elimination"])


def arithmetic(steps):
    """Each written-out sum, product or ratio of numbers, beside the number that it claims."""
    for line in (line for step in steps for line in step.lines):
        signs = [at for at, symbol in enumerate(line) if symbol == "="]
        if len(signs) == 2 and not any(isinstance(symbol, Words) for symbol in line):
            working = line[signs[0] + 1 : signs[1]]
            text = "".join(repr(math.exp(s.log)) if isinstance(s, Number) else s for s in working)
            yield eval(text.replace("×", "*")), math.exp(line[-1].log)


@given(seeds, st.sampled_from(["enumeration", "elimination"]))
def test_every_line_adds_up_and_the_last_equals_the_engine(seed, method):
    rng = np.random.default_rng(seed)
    net = random_network(rng)
    names = [str(name) for name in rng.permutation(net.nodes)]
    targets, evidence = names[: rng.integers(1, 3)], random_evidence(rng, net)
    order = names[2:] if method == "elimination" else ()
    if not full_joint(net, evidence).any():
        with pytest.raises(bn.ImpossibleEvidenceError):
            net.explain(targets, evidence, method, order)
        return
    worked, answer = net.explain(targets, evidence, method, order), net.query(targets, evidence)
    assert worked.result.index.equals(answer.index)
    assert np.allclose(worked.result, answer, rtol=1e-10, atol=0)
    assert math.exp(worked.steps[-1].lines[-1][-1].log) == pytest.approx(answer.iloc[-1])
    for worked_out, claimed in arithmetic(worked.steps):
        assert worked_out == pytest.approx(claimed, rel=1e-9)


def test_elimination_saves_operations_and_the_order_matters():
    net = bn.examples.burglary()
    costs = [
        net.explain("Burglary", CALLS, *how).operations.total
        for how in [("enumeration",), ("elimination", ["Alarm"]), ("elimination", ["Earthquake"])]
    ]
    assert costs == [32 + 6, (16 + 4) + (4 + 2) + 2, (8 + 4) + (8 + 2) + 2]


@methods
def test_hundreds_of_findings_do_not_underflow(method):
    tables = [[[0.01, 0.99], [0.02, 0.98]]] * 200 + [[[0.02, 0.98], [0.01, 0.99]]] * 200
    children = [bn.Node(f"F{n}", ["yes", "no"], "C", table) for n, table in enumerate(tables)]
    net = bn.Network([bn.Node("C", ["a", "b"], cpt=[0.3, 0.7]), *children])
    worked = net.explain("C", {child.name: "yes" for child in children}, method)
    assert worked.result["a"] == pytest.approx(0.3)
    assert "10^{-740}" in worked.to_latex()
    assert len(worked._repr_html_()) < 100_000


@methods
def test_a_long_derivation_is_summarised(method):
    keep = [[0.99, 0.01], [0.01, 0.99]]
    links = (bn.Node(n, ["yes", "no"], [n - 1], keep) for n in range(1, 100))
    net = bn.Network([bn.Node(0, ["yes", "no"], cpt=[1, 0]), *links])
    worked = net.explain(99, method=method)
    assert worked.result["yes"] == pytest.approx(0.5676630387)
    assert len(worked.steps) < 50


def test_a_ruinous_order_is_refused():
    leaves = [bn.Node(f"L{n}", [0, 1], "Hub") for n in range(30)]
    seen = [bn.Node(f"S{n}", [0, 1], f"L{n}") for n in range(30)]
    net = bn.Network([bn.Node("Hub", [0, 1]), *leaves, *seen])
    with pytest.raises(bn.TooLargeError, match="another order"):
        net.explain("L0", {node.name: 0 for node in seen}, "elimination", ["Hub"])


def test_a_full_assignment_is_a_product_of_cells():
    net = bn.examples.satellite()
    states = dict.fromkeys(net.nodes, "no") | {"Deviation": "yes"}
    assert net.factorisation(states).result == pytest.approx(0.034228656)
    assert r"\cancel{\text{Battery}}" in net.factorisation().to_latex()
    with pytest.raises(bn.NetworkError, match="SolarPanel"):
        net.factorisation({"Battery": "yes"})


@pytest.mark.parametrize(
    "name", ["<img src=x onerror=alert(1)>", "</script>", "$a_b$", "\\input{x}"]
)
def test_names_stay_text(name):
    worked = bn.Network([bn.Node(name, [name, "b"])]).explain(name)
    drawn = ElementTree.fromstring(f"<p>{mathml(worked.steps[0].lines[0])}</p>")
    assert [text.text for text in drawn.iter("mtext")] == [name]
    assert name not in worked.to_latex()
    assert "<" not in name or name not in worked._repr_html_()
