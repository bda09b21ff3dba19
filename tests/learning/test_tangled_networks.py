"""Rows with blanks, in a network that is far too tangled for the engine to take whole."""

import itertools

import numpy as np
import pytest
from numpy.testing import assert_allclose

import bnwidgets as bn
from bnwidgets.learning import em

YES_NO = ["yes", "no"]
ALIKE = [[0.9, 0.1], [0.3, 0.7], [0.4, 0.6], [0.8, 0.2]]


def tangle(n_causes):
    """Every two causes have a child, so that all the causes share one table."""
    causes = [bn.Node(f"C{at}", YES_NO, cpt=[0.3, 0.7]) for at in range(n_causes)]
    pairs = itertools.combinations([cause.name for cause in causes], 2)
    return bn.Network([*causes, *(bn.Node(a + b, YES_NO, [a, b], ALIKE) for a, b in pairs)])


def with_blanks(net, n_rows, share):
    data = net.sample(n_rows, seed=0)
    return data.mask(np.random.default_rng(0).random(data.shape) < share)


@pytest.fixture
def little_memory(monkeypatch):
    monkeypatch.setattr(bn.limits, "memory", 2**22)


@pytest.fixture
def impatient(monkeypatch):
    monkeypatch.setattr(em.Expectation, "seconds", np.inf)


def test_tables_are_learned_by_drawing_the_blanks(little_memory):
    net = tangle(20)
    data = with_blanks(net, 1500, 0.3)
    with pytest.warns(bn.NetworkWarning, match="filled in by sampling"):
        fitted, again = net.fit(data), net.fit(data[::-1])
    assert fitted.fit_report.sampled and fitted == again
    assert_allclose(np.mean(fitted.tables[20:], axis=0).reshape(4, 2), ALIKE, atol=0.01)


def test_draws_agree_with_exact_em_where_blanks_depend_on_the_rest_of_the_row(request):
    net = bn.examples.sprinkler()
    data = net.sample(6000, seed=0)
    data.loc[(data.WetGrass == "yes") & (data.index % 3 > 0), "Rain"] = None
    exact = net.fit(data)
    request.getfixturevalue("impatient")
    with pytest.warns(bn.NetworkWarning, match="sampling|expected counts"):
        drawn, counts = net.fit(data), net.counts("Rain", data)
    assert not exact.fit_report.sampled
    assert abs(net.fit(data.dropna())["Rain"].cpt - exact["Rain"].cpt).max() > 0.1
    for name in net:
        assert_allclose(drawn[name].cpt, exact[name].cpt, atol=0.01)
        assert_allclose(drawn[name].experience, exact[name].experience, rtol=0.03)
    assert_allclose(counts.div(counts.sum(axis=1), axis=0), drawn["Rain"].cpt)


def test_draws_leave_fixed_tables_and_unseen_rows_and_states_alone(impatient):
    net = bn.examples.sprinkler()
    data = with_blanks(net.with_cpt("Sprinkler", [[0, 1], [0, 1]]), 800, 0.2)
    with pytest.warns(bn.NetworkWarning, match="sampling"):
        fitted, updated = net.fit(data), net.updated(data, experience=10, fixed="Rain")
    assert_allclose(fitted["Sprinkler"].cpt[:, 0], 0, atol=1e-9)
    assert np.array_equal(fitted["WetGrass"].cpt[0], net["WetGrass"].cpt[0])
    assert np.array_equal(updated["Rain"].cpt, net["Rain"].cpt)


def test_hidden_nodes_and_single_steps_stay_exact(impatient):
    net = bn.examples.sprinkler()
    data = with_blanks(net, 200, 0.2)
    assert not net.fit(data.drop(columns="Rain"), hidden="Rain").fit_report.sampled
    with pytest.warns(bn.NetworkWarning, match="had not converged"):
        assert not net.fit(data, max_iterations=1).fit_report.sampled


def test_each_row_is_predicted_exactly(little_memory):
    net = tangle(20)
    data = with_blanks(net, 30, 0.4)
    expected = [net.query("C0", row.drop("C0").dropna()) for _, row in data.iterrows()]
    assert_allclose(net.predict_proba(data, "C0"), expected)
