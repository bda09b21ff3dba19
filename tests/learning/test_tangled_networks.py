"""Rows with blanks, in a network that is far too tangled for the engine to take whole."""

import itertools

import numpy as np
import pytest
from numpy.testing import assert_allclose

import bnwidgets as bn
from bnwidgets.learning import expectation, gaps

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
    """Neither the engine nor enumeration gets a row."""
    monkeypatch.setattr(expectation, "propagating_seconds", lambda model: -1e9)
    monkeypatch.setattr(gaps, "_SECONDS_A_TERM", 1e9)


def roughly(learn, *arguments, **options):
    with pytest.warns(bn.NetworkWarning, match="approximate|expected counts"):
        return learn(*arguments, **options)


def test_tables_are_learned_by_propagating_beliefs(little_memory):
    net = tangle(20)
    data = with_blanks(net, 300, 0.3)
    fitted = roughly(net.fit, data)
    assert fitted.fit_report.approximate and fitted.fit_report.converged
    for again, table in zip(roughly(net.fit, data[::-1]).tables, fitted.tables, strict=True):
        assert_allclose(again, table, rtol=0, atol=1e-12)
    assert_allclose(np.mean(fitted.tables[20:], axis=0).reshape(4, 2), ALIKE, atol=0.02)


@pytest.mark.parametrize("seed", range(10))
def test_propagation_is_exact_where_blanks_close_no_loop(seed, request):
    """Two parents and two children of one node, whose parents' parent is seen."""
    rng = np.random.default_rng(seed)
    parents = {"A": "", "B": "A", "C": "A", "D": "BC", "E": "D", "F": "D"}
    sizes = {name: int(rng.integers(1, 5)) for name in parents}
    net = bn.Network(
        bn.Node(
            name,
            list("wxyz"[: sizes[name]]),
            list(own),
            rng.dirichlet(np.ones(sizes[name]), [sizes[parent] for parent in own]),
        )
        for name, own in parents.items()
    )
    codes = np.array(
        [rng.integers(-size * (name != "A"), size, 40) for name, size in sizes.items()]
    )
    job = net, [0 * table for table in net.tables], codes.clip(-1), rng.random(40), 0
    wanted, score = expectation.Expectation(*job[:-1])(net.tables)
    request.getfixturevalue("impatient")
    expect = expectation.Expectation(*job)
    assert expect.approximate and expect(net.tables)[1] == pytest.approx(score)
    for found, table in zip(expect(net.tables)[0], wanted, strict=True):
        assert_allclose(found, table, atol=1e-9)


def test_it_agrees_with_exact_em_where_blanks_depend_on_the_rest_of_the_row(request):
    net = bn.examples.sprinkler()
    data = net.sample(6000, seed=0)
    data.loc[(data.WetGrass == "yes") & (data.index % 3 > 0), "Rain"] = None
    exact = net.fit(data)
    request.getfixturevalue("impatient")
    rough, counts = roughly(net.fit, data), roughly(net.counts, "Rain", data)
    assert rough.fit_report.approximate and not exact.fit_report.approximate
    assert abs(net.fit(data.dropna())["Rain"].cpt - exact["Rain"].cpt).max() > 0.1
    for name in net:
        assert_allclose(rough[name].cpt, exact[name].cpt, atol=0.01)
        assert_allclose(rough[name].experience, exact[name].experience, rtol=0.03)
    assert_allclose(counts.div(counts.sum(axis=1), axis=0), rough["Rain"].cpt, atol=0.01)


def test_a_block_of_blanks_around_a_deterministic_table_is_crossed(request):
    net = bn.examples.asia()
    data = net.sample(5000, seed=0)
    data.loc[data.index % 5 > 0, ["lung", "tub", "either"]] = None
    exact = net.fit(data)
    request.getfixturevalue("impatient")
    rough, locked = roughly(net.fit, data), roughly(net.updated, data, experience=0, fixed="either")
    for name in ["lung", "xray", "dysp"]:
        assert_allclose(rough[name].cpt, exact[name].cpt, atol=0.02)
        assert_allclose(locked[name].cpt, exact[name].cpt, atol=0.02)
    assert np.array_equal(locked["either"].cpt, net["either"].cpt)


def test_unseen_rows_and_states_are_left_alone(impatient):
    net = bn.examples.sprinkler()
    data = with_blanks(net.with_cpt("Sprinkler", [[0, 1], [0, 1]]), 800, 0.2)
    fitted = roughly(net.fit, data)
    assert_allclose(fitted["Sprinkler"].cpt[:, 0], 0, atol=1e-3)
    assert np.array_equal(fitted["WetGrass"].cpt[0], net["WetGrass"].cpt[0])


def test_a_hidden_node_keeps_its_meaning(request):
    signs = [bn.Node(name, YES_NO, ["H"], [[0.9, 0.1], [0.2, 0.8]]) for name in "ABCD"]
    net = bn.Network([bn.Node("H", YES_NO, cpt=[0.3, 0.7]), *signs])
    data = net.sample(3000, seed=0).drop(columns="H")
    exact = net.fit(data, hidden="H")
    request.getfixturevalue("impatient")
    assert_allclose(roughly(net.fit, data, hidden="H")["A"].cpt, exact["A"].cpt, atol=0.01)


def dropping_out(net):
    """A third of the rows stop after three columns, so no blank has anything seen below it."""
    data = net.sample(300, seed=0)
    data.iloc[::3, 3:] = None
    return data


def test_counts_may_be_approximate_after_an_exact_fit(little_memory):
    net = tangle(20)
    data = dropping_out(net)
    fitted = net.fit(data)
    assert not fitted.fit_report.approximate
    with pytest.warns(bn.NetworkWarning, match="here approximately"):
        counts = net.counts("C0C5", data)
    assert counts.to_numpy().sum() == pytest.approx(300)
    assert_allclose(counts.div(counts.sum(axis=1), axis=0), fitted["C0C5"].cpt.reshape(4, 2))


def test_a_single_step_stays_exact(impatient):
    net = bn.examples.sprinkler()
    with pytest.warns(bn.NetworkWarning, match="had not converged"):
        assert not net.fit(with_blanks(net, 200, 0.2), max_iterations=1).fit_report.approximate


def test_each_row_is_predicted_exactly(little_memory):
    net = tangle(20)
    data = with_blanks(net, 30, 0.4)
    expected = [net.query("C0", row.drop("C0").dropna()) for _, row in data.iterrows()]
    assert_allclose(net.predict_proba(data, "C0"), expected)
