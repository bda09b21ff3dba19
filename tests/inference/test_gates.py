import math

import numpy as np
import pandas as pd
import pytest

import bnwidgets as bn
from bnwidgets.inference import gibbs
from bnwidgets.inference.gate_logs import GateLogs
from tests.gated import YES_NO, fever, twins, wide


def close(a, b):
    np.testing.assert_allclose(a, b, rtol=1e-9, atol=1e-13)


@pytest.mark.parametrize("seed", range(25))
def test_answers_are_those_of_enumerating_the_joint(seed):
    (net, plain), rng = twins(seed), np.random.default_rng(seed)
    a, b, c, d = rng.permutation(net.nodes)[:4].tolist()
    given = {a: "s0", b: {state: rng.random() for state in net[b].states}}
    do = {c: "s1"} if seed % 2 else None
    world = plain.intervened(do)
    factors = [x for n, t in enumerate(world.tables) for x in (t, [*world.dag.parents[n], n])]
    factors += np.eye(len(net[a].states))[0], [net.nodes.index(a)]
    factors += list(given[b].values()), [net.nodes.index(b)]
    joint = np.einsum(*factors, range(6))
    expected = [np.einsum(joint, range(6), [n]) / joint.sum() for n in range(6)]
    close(net.marginals(given, do), np.concatenate(expected))
    close(net.query(list(net.nodes), given, do), joint.ravel() / joint.sum())
    close(net.probability(given, do=do), joint.sum())
    for targets in None, [d]:
        close(*(n.most_probable(targets, given, do).probability for n in (net, plain)))
    close(*(n.value_of_information(d, given, do).sort_index() for n in (net, plain)))
    close(*(n.evidence_impact(d, given, do).sort_index() for n in (net, plain)))
    close(*(n.arc_strengths(given, do) for n in (net, plain)))
    rows = net.sample(30, seed).mask(rng.random((30, 6)) < 0.3)
    close(*(n.predict_proba(rows, d) for n in (net, plain)))
    rough = net.approximate_marginals(given, do, n=4000, seed=seed).table
    assert (abs(rough.estimate - np.concatenate(expected)) <= 2.5 * rough.error + 1e-12).all()


@pytest.mark.parametrize("seed", range(25))
def test_gates_taken_together_give_the_product_of_their_tables(seed):
    (net, plain), rng = twins(seed), np.random.default_rng(seed)
    codes, gates = (
        rng.integers(0, np.array(net.dag.sizes)[:, None], (len(net), 40)),
        tuple(net.gates),
    )
    for node, size in enumerate(net.dag.sizes):
        found = np.exp(GateLogs(net, gates).varying(node, size, codes))
        for state in range(size):
            codes[node] = state
            cells = [plain.tables[g][tuple(codes[[*net.dag.parents[g], g]])] for g in gates]
            np.testing.assert_allclose(found[:, state], np.prod(cells, axis=0), rtol=1e-9)


@pytest.mark.parametrize("tiny", [0.05, 1e-100])
def test_a_gate_in_logarithms_keeps_small_chances_and_zeros(tiny):
    net = wide(strength=tiny, leak=0)
    codes, effect = np.ones((len(net), 1), int), net.dag.find("Effect")
    codes[effect] = 0
    logs = GateLogs(net, (effect,)).varying(net.dag.find("C7"), 2, codes)
    assert np.exp(logs[0]).tolist() == [pytest.approx(tiny, rel=1e-11, abs=0), 0]


@pytest.mark.parametrize("given", [{"Effect": "yes"}, {"Sign": "yes", "C1": "yes"}])
def test_gibbs_sampling_through_a_huge_gate_finds_the_exact_answer(given):
    net = wide(prior=0.02, leak=0.05)
    assert gibbs.Sweep(net, {}, np.random.default_rng(0)).lookups
    for target in "C0", "Effect":
        run = net.simulate(target, given, "gibbs", 10_000, seed=0)
        assert (abs(run.estimate - net.query(target, given)) <= 2 * run.error + 1e-12).all()


@pytest.mark.parametrize("tiny", [0.05, 1e-9, 1e-100])
def test_sixty_causes_keep_every_digit(tiny):
    net = wide(prior=tiny, strength=tiny, leak=0)
    effect = -math.expm1(60 * math.log1p(-tiny * tiny))
    with_cause = -math.expm1(math.log1p(-tiny) + 59 * math.log1p(-tiny * tiny))
    beliefs = net.marginals({"Effect": "yes"})
    assert net.probability({"Effect": "yes"}) == pytest.approx(effect, rel=1e-11, abs=0)
    assert beliefs["C7", "yes"] == pytest.approx(tiny * with_cause / effect, rel=1e-11)
    assert beliefs.index.get_level_values(0).unique().tolist() == list(net.nodes)


def test_a_probability_below_the_range_of_floats_has_its_logarithm():
    net = wide(prior=1e-200, strength=1e-200, leak=0)
    assert net.log_probability({"Effect": "yes"}) == pytest.approx(
        math.log(60) - 400 * math.log(10)
    )


def test_impossible_evidence_names_no_helper():
    given = {"C0": "no", "C1": "no", "Effect": "yes"}
    with pytest.raises(bn.ImpossibleEvidenceError) as error:
        wide(2, leak=0).marginals(given)
    assert error.value.conflict == tuple(given)


def test_sensitivity_is_by_the_parameters():
    def answer(cold=0.4, leak=0.01):
        net = fever().with_cpt("Fever", bn.NoisyOr({"Cold": cold, "Flu": 0.8}, leak))
        return net.probability({"Flu": "yes"}, {"Fever": "yes"})

    found = fever().sensitivity("Flu", "yes", {"Fever": "yes"}).query("node == 'Fever'")
    slopes = {(row.parent_states, row.state): row.derivative for row in found.itertuples()}
    assert slopes[("Cold", "yes"), "yes"] == pytest.approx((answer(0.4 + 1e-7) - answer()) / 1e-7)
    assert slopes[(), "yes"] == pytest.approx((answer(leak=0.01 + 1e-7) - answer()) / 1e-7)


@pytest.mark.parametrize("given", [{}, {"A": "yes"}, {"Effect": "yes"}])
def test_causes_that_never_fail_have_the_strengths_of_their_table(given):
    gate = bn.Node("Effect", YES_NO, cpt=bn.NoisyOr({"A": 1, "B": 1, "C": 0.4}, leak=0.1))
    net = bn.Network([*(bn.Node(name, YES_NO, cpt=[0.3, 0.7]) for name in "ABC"), gate])
    close(net.arc_strengths(given), net.tabulated().arc_strengths(given))


def test_a_huge_gate_is_sampled_scored_and_analysed():
    net, effect = wide(), 1 - 0.99 * 0.985**60
    assert (net.sample(20_000, seed=0).Effect == "yes").mean() == pytest.approx(effect, abs=0.015)
    scores = net.predict_proba(pd.DataFrame({"C0": ["yes", None]}), "Effect")["yes"]
    close(scores, [1 - 0.99 * 0.7 * 0.985**59, effect])
    assert set(net.sensitivity("Sign", "yes").node) == set(net.nodes)
    assert net.most_probable(["C0", "C1"], {"Sign": "yes"}).states == {"C0": "no", "C1": "no"}
    close(net.arc_strengths()["C0", "Effect"], 0.3 * 0.99 * 0.985**59)
    assert net.d_separated("C0", "C1")
    with pytest.warns(bn.NetworkWarning, match="the table of C0"):
        net.with_node(bn.Node("C0", YES_NO)).query("Sign")


@pytest.mark.parametrize(
    "ask",
    [
        lambda net: net.cpt("Effect"),
        lambda net: net.tabulated(),
        lambda net: net.fit(net.sample(5, seed=0)),
        lambda net: net.to_pyagrum(),
        lambda net: net.explain("Sign"),
        lambda net: net.with_reversed_edge("C0", "Effect"),
    ],
)
def test_what_needs_a_huge_table_is_refused(ask):
    with pytest.raises(bn.TooLargeError, match="full table of the noisy-OR 'Effect'"):
        ask(wide())
