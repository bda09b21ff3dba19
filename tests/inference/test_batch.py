from unittest import mock

import numpy as np
import pytest
from hypothesis import given
from numpy.testing import assert_allclose

from bnwidgets.inference import batch, expected_counts, posteriors
from tests.inference.shapes import star
from tests.oracle import full_joint, random_network, seeds


def random_cases(seed):
    """A network, cases with hard, soft and missing values, and the joint with each case."""
    rng = np.random.default_rng(seed)
    net, n_cases, cases = random_network(rng), int(rng.integers(1, 9)), {}
    for node, size in enumerate(net.dag.sizes):
        if rng.random() < 0.5:
            choices = np.vstack([np.eye(size), np.ones(size), rng.random(size)])
            cases[node] = rng.choice(choices, n_cases)
    joints = []
    for row in range(n_cases):
        nodes = {net.members[node]: weights[row] for node, weights in cases.items()}
        evidence = {n.name: dict(zip(n.states, w, strict=True)) for n, w in nodes.items()}
        joints.append(full_joint(net, evidence))
    return rng, net, cases, joints


@pytest.fixture(scope="module", autouse=True)
def _small_chunks():
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(batch, "_MOST_CASES", 3)
        yield


@pytest.mark.parametrize("together", [True, False])
@given(seeds)
def test_posteriors_match_brute_force(together, seed):
    rng, net, cases, joints = random_cases(seed)
    target = int(rng.integers(len(net)))
    masses = np.array([np.einsum(joint, range(len(net)), [target]) for joint in joints])
    with np.errstate(invalid="ignore"):
        expected = masses / masses.sum(axis=1, keepdims=True)
    with mock.patch.object(batch, "_repays_batching", return_value=together):
        assert_allclose(posteriors(net, target, cases, len(joints)), expected, rtol=1e-11)


@given(seeds)
def test_expected_counts_match_brute_force(seed):
    rng, net, cases, joints = random_cases(seed)
    repeats = rng.random(len(joints))
    counts = expected_counts(net, cases, repeats)
    shares = [r * joint / (joint.sum() or 1) for r, joint in zip(repeats, joints, strict=True)]
    for node, parents in enumerate(net.dag.parents):
        expected = np.einsum(sum(shares), range(len(net)), [*parents, node])
        assert_allclose(counts.tables[node], expected, rtol=1e-11)
    assert_allclose(np.exp(counts.log_probabilities), [j.sum() for j in joints], rtol=1e-11)


def test_cases_do_not_underflow():
    net = star([(0.01, 0.02)] * 200 + [(0.02, 0.01)] * 200)
    cases = {node: np.array([[1.0, 0], [1, 1]]) for node in range(1, len(net))}
    assert_allclose(posteriors(net, 0, cases, 2), [[0.3, 0.7]] * 2)
    assert_allclose(expected_counts(net, cases, np.ones(2)).tables[0], [0.6, 1.4])
