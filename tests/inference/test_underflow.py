import math

import numpy as np
import pytest
from hypothesis import given
from numpy.testing import assert_allclose

import bnwidgets as bn
from bnwidgets.inference.arithmetic import LOGS
from tests.inference.routes import forced
from tests.inference.shapes import YES_NO, chain, star
from tests.oracle import seeds


@pytest.fixture(params=[[], ["products"], ["logs"]], ids=["unforced", "products", "logs"])
def every_route(request):
    with forced(*request.param):
        yield


def all_yes(net):
    return dict.fromkeys(net.nodes[1:], "yes")


@pytest.mark.parametrize(("half", "low"), [(200, 0.01), (600, 1e-5)])
def test_a_state_pushed_out_of_float_range_comes_back(every_route, half, low):
    net = star([(low, 0.02)] * half + [(0.02, low)] * half)
    assert net.query("Class", all_yes(net))["yes"] == pytest.approx(0.3, abs=1e-9)
    assert net.marginals(all_yes(net))["Class", "yes"] == pytest.approx(0.3, abs=1e-9)
    assert net.log_probability(all_yes(net)) == pytest.approx(half * math.log(low * 0.02))


def test_a_tiny_posterior_keeps_its_digits(every_route):
    net = star([(1e-70, 1e-10)] * 4 + [(1e-45, 1)], prior=0.5)
    assert_allclose(net.marginals(all_yes(net))["Class", "yes"], 1e-285, rtol=1e-9)
    assert_allclose(net.query("Class", all_yes(net))["yes"], 1e-285, rtol=1e-9)


def test_the_only_explanation_wins_however_unlikely(every_route):
    net = star([(1e-5, 0.9)] * 100 + [(0.5, 0)])
    assert net.query("Class", all_yes(net)).tolist() == [1, 0]


def test_a_conditional_probability_is_right_where_both_terms_underflow():
    net = chain(1001)
    zigzag = {f"X{at}": YES_NO[at % 2] for at in range(1000)}
    assert net.probability(zigzag) == 0
    assert net.log_probability(zigzag) == pytest.approx(999 * math.log(0.01))
    assert net.probability({"X1000": "no"}, zigzag) == pytest.approx(0.99)


@pytest.mark.parametrize("scale", [1e-300, 1e300])
def test_the_scale_of_likelihoods_does_not_matter(every_route, scale):
    net = bn.examples.burglary()
    plain = {name: {"yes": 3, "no": 1} for name in net.nodes}
    scaled = {name: {"yes": 3 * scale, "no": scale} for name in net.nodes}
    assert_allclose(net.marginals(scaled), net.marginals(plain), rtol=1e-10)
    assert_allclose(net.query(net.nodes[:2], scaled), net.query(net.nodes[:2], plain), rtol=1e-10)


@given(seeds)
def test_matrix_products_in_logs_match_the_sum_of_their_terms(seed):
    rng = np.random.default_rng(seed)
    spread = rng.choice([1, 2000])
    left, right = (-spread * rng.random(shape) for shape in [(2, 3, 4), (2, 4, 5)])
    left[rng.random(left.shape) < 0.5] = -np.inf
    with np.errstate(all="ignore"):
        expected = np.logaddexp.reduce(left[..., None] + right[:, None], axis=2)
        assert_allclose(LOGS.matmul(left, right), expected, atol=1e-10)
