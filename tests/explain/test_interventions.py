"""Working and errors say what was set from outside."""

import numpy as np
import pytest

import bnwidgets as bn
from bnwidgets.explain.formula import Call, Number
from bnwidgets.publish.figures import to_svg, to_tikz
from tests.oracle import full_joint, random_evidence, random_network


def random_do(rng, net):
    names = map(str, rng.permutation(net.nodes)[: rng.integers(1, 4)])
    return {name: str(rng.choice(net[name].states)) for name in names}


def possible(net, given, do):
    return full_joint(net.intervened(do), given).any()


def test_working_and_its_latex_keep_the_do():
    working = bn.examples.kidney_stones().explain("Success", do={"Treatment": "keyhole"})
    asked = r"P(\text{Success}{=}\text{yes} \mid \mathrm{do}(\text{Treatment}{=}\text{keyhole}))"
    assert rf"{asked}\, = 0.778875" in working.to_latex()
    assert r"P(\text{Success}{=}\text{yes})" not in working.to_latex()
    assert "do(Treatment" in working._repr_html_()


@pytest.mark.parametrize("method", ["enumeration", "elimination"])
def test_each_stated_probability_is_true_of_the_network_as_it_is_written(method):
    rng, checked = np.random.default_rng(3), 0
    for _ in range(40):
        net = random_network(rng, 5, zeros=0)
        do, target = random_do(rng, net), str(rng.choice(net.nodes))
        given = random_evidence(rng, net, 0.3)
        if not possible(net, given, do):
            continue
        working = net.explain(target, given, method, do=do)
        assert np.allclose(working.result, net.query(target, given, do))
        for left, *_, value in (line for s in working.steps for line in s.lines if len(line) > 2):
            if not (isinstance(left, Call) and left.function == "P" and isinstance(value, Number)):
                continue
            event, seen, done = (
                [(v.name, v.state) for v in side if v.forced == forced]
                for side, forced in [(left.of, False), (left.given, False), (left.given, True)]
            )
            assert dict(done) == do
            if all(state for _, state in event + seen):
                exact = net.probability(dict(event), dict(seen), do)
                assert np.exp(value.log) == pytest.approx(exact)
                checked += 1
    assert checked > 50


def test_a_conflict_names_the_intervention_that_causes_it():
    with pytest.raises(bn.ImpossibleEvidenceError) as caught:
        bn.examples.asia().marginals({"either": "no"}, {"lung": "yes", "smoke": "no"})
    assert str(caught.value) == (
        "either = no is impossible under do(lung = yes). Clear the intervention or the finding."
    )
    assert caught.value.conflict == ("either", "lung")


def test_interventions_are_blamed_only_where_the_tables_allow_the_findings():
    rng, blamed = np.random.default_rng(4), []
    for _ in range(300):
        net = random_network(rng, 5, zeros=0.5)
        do = random_do(rng, net)
        given = {n: v for n, v in random_evidence(rng, net, 0.5).items() if n not in do}
        if possible(net, given, do):
            continue
        with pytest.raises(bn.ImpossibleEvidenceError) as caught:
            net.marginals(given, do)
        seen, done = ({n: v[n] for n in caught.value.conflict if n in v} for v in (given, do))
        assert not possible(net, seen, done)
        assert possible(net, seen, {}) == bool(done) == ("do(" in str(caught.value))
        blamed.append(bool(done))
    assert 3 < sum(blamed) < len(blamed)


def test_a_figure_is_captioned_with_its_findings_and_interventions():
    net, do = bn.examples.asia(), {"smoke": "no"}
    workspace = bn.Workspace(net, {"xray": "yes"}, interventions=do)
    assert "Given xray = yes, do(smoke = no)." in to_svg(workspace)
    assert "do(smoke = no)" in to_tikz(workspace)
