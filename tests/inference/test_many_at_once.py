"""Answers that come from one run for many questions equal those asked one by one."""

from unittest import mock

import numpy as np
import pytest

import bnwidgets as bn
from bnwidgets import inference
from bnwidgets.inference import derivatives, probes
from bnwidgets.model.evidence import read_findings


def band(n_nodes, seed=0, zeros=False):
    rng, nodes = np.random.default_rng(seed), []
    for at in range(n_nodes):
        cpt = rng.dirichlet([1, 1, 1], [3] * min(at, 2))
        if zeros:
            cpt[cpt < 0.15] = 0
        nodes.append(
            bn.Node(at, ["a", "b", "c"], range(max(0, at - 2), at), cpt / cpt.sum(-1)[..., None])
        )
    return bn.Network(nodes)


@pytest.mark.parametrize("seed", range(6))
@pytest.mark.parametrize("target", [4, 5])
def test_each_finding_is_left_out_in_turn(seed, target):
    net = band(24, seed, zeros=seed % 2)
    given = net.sample(1, seed).iloc[0, ::2].to_dict() | {"7": {"a": 3, "b": 1, "c": 0.5}}
    findings = read_findings(net, given)
    with mock.patch.object(derivatives, "joint", wraps=inference.joint) as one_by_one:
        retracted = inference.without_each_finding(net, target, findings)
    assert one_by_one.call_count == (target in findings)
    for node, found in retracted.items():
        rest = {other: weights for other, weights in findings.items() if other != node}
        np.testing.assert_allclose(found, inference.joint(net, [target], rest), atol=1e-12)


@pytest.mark.parametrize("probed", [True, False])
def test_many_joints_equal_single_ones(monkeypatch, probed):
    monkeypatch.setattr(probes, "_MOST_CELLS", 10**6 * probed)
    monkeypatch.setattr(probes, "joint", one_by_one := mock.Mock(wraps=inference.joint))
    net = band(50, zeros=True)
    scopes = [[at + 3, at, at + 1] for at in range(45)]
    for scope, found in zip(scopes, inference.joints(net, scopes), strict=True):
        np.testing.assert_allclose(found, inference.joint(net, scope, {}), atol=1e-14)
    assert one_by_one.called != probed


@pytest.mark.parametrize("n_nodes", [250, 900])
def test_very_improbable_rows_are_predicted_exactly(n_nodes):
    net = band(n_nodes)
    rows = net.sample(120, seed=1)
    rows = rows.mask(np.random.default_rng(1).random(rows.shape) < 0.1).assign(**{"1": None})
    found = net.predict_proba(rows, 0)
    for at in range(2):
        np.testing.assert_allclose(found.iloc[at], net.query(0, rows.iloc[at, 1:].dropna()))
