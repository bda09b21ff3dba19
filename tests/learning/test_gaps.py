"""Listing the fillings of small gaps gives the counts that inference gives."""

import numpy as np
import pytest

import bnwidgets as bn
from bnwidgets import inference
from bnwidgets.learning.expectation import Expectation
from bnwidgets.learning.gaps import Gaps
from bnwidgets.learning.rows import as_weights


def network(rng, n_nodes):
    sizes, nodes = rng.integers(1, 5, n_nodes), []
    for at, size in enumerate(sizes):
        parents = rng.permutation(at)[:2]
        cpt = rng.dirichlet(np.ones(size), sizes[parents])
        cpt[cpt < 0.1] = 0
        nodes.append(bn.Node(at, range(size), parents, cpt / cpt.sum(axis=-1, keepdims=True)))
    return bn.Network(nodes)


def blanked(net, rng, share):
    codes = np.array([column.cat.codes for _, column in net.sample(60, rng).items()])
    return np.where(rng.random(codes.shape) < share, -1, codes)


@pytest.mark.parametrize("seed", range(4))
@pytest.mark.parametrize("share", [0, 0.05, 0.3, 0.6, 1])
def test_counts_and_likelihood_agree_with_the_engine(seed, share):
    rng = np.random.default_rng(seed)
    net = network(rng, 16)
    codes, repeats = blanked(net, rng, share), rng.integers(1, 4, 60).astype(float)
    counts, score = Expectation(net, [0 * cpt for cpt in net.tables], codes, repeats)(net.tables)
    ((_, weights),) = as_weights(codes, net.dag.sizes)
    wanted = inference.expected_counts(net, weights, repeats)
    assert score == pytest.approx(wanted.log_probabilities @ repeats, abs=1e-9)
    for found, table in zip(counts, wanted.tables, strict=True):
        np.testing.assert_allclose(found, table, atol=1e-9)


def test_scattered_blanks_need_no_inference():
    rng = np.random.default_rng(0)
    net = network(rng, 300)
    assert Gaps(net.dag, blanked(net, rng, 0.005), np.ones(60), seconds=1e-4).rows.all()


@pytest.mark.parametrize("seed", range(6))
def test_blanks_cut_off_from_the_target_change_no_prediction(seed):
    rng = np.random.default_rng(seed)
    net = network(rng, 25)
    net = bn.Network(  # Only a few tables keep their zeros.
        node.replace(cpt=node.cpt if at % 10 == 9 else (node.cpt + 1 / len(node.states)) / 2)
        for at, node in enumerate(net.members)
    )
    rows = net.sample(20, rng).drop(columns="4").mask(rng.random((20, 24)) < 0.3)
    wanted = [net.query(4, row.dropna()) for _, row in rows.iterrows()]
    np.testing.assert_allclose(net.predict_proba(rows, 4), wanted, atol=1e-12)
