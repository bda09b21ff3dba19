"""Random small networks over time, by both routes, against their unrolled networks."""

import math

import numpy as np
import pytest

import bnwidgets as bn
from bnwidgets.inference import best_states
from bnwidgets.model.interventions import under
from bnwidgets.temporal import solving
from tests.timed import random_network, random_rows, unrolled_evidence


@pytest.fixture(params=[10**6, 0], ids=["markov", "unrolled"])
def route(request, monkeypatch):
    monkeypatch.setattr(solving, "FEW_STATES", request.param)


def copy_name(net, name, step):
    return name if net[name].static else f"{name}_{step}"


@pytest.mark.usefixtures("route")
@pytest.mark.parametrize("seed", range(10))
def test_what_is_certain_is_exactly_1(seed):
    random = np.random.default_rng(seed)
    net = random_network(random, zeros=False)
    result = net.over_time(rows := random_rows(net, random, 6))
    for step, row in enumerate(rows):
        for name, state in row.items():
            if isinstance(state, str) and state in net[name].states:
                assert result.filtered[name][state][step] == result.smoothed[name][state][step] == 1


@pytest.mark.usefixtures("route")
@pytest.mark.parametrize("seed", range(60))
def test_every_answer_is_that_of_the_unrolled_network(seed):
    random = np.random.default_rng(seed)
    net, steps = random_network(random, zeros=seed % 3 == 0), int(random.integers(1, 7))
    rows = random_rows(net, random, max(1, steps - seed % 2))
    do = [
        {"N0": "s0"} if seed % 4 == 1 and "N0" not in row and t % 2 else {}
        for t, row in enumerate(rows)
    ]
    whole, forced = net.unrolled(steps), unrolled_evidence(net, do)

    def until(step):
        return unrolled_evidence(net, rows[: step + 1])

    logs = [whole.log_probability(until(step), do=forced) for step in range(steps)]
    if logs[-1] == -math.inf:
        with pytest.raises(bn.ImpossibleEvidenceError, match=f"step {logs.index(-math.inf)},"):
            net.over_time(rows, steps, do=do)
        return
    result = net.over_time(rows, steps, do=do)
    assert result.log_likelihood == pytest.approx(logs[-1], abs=1e-9)
    smoothed = whole.marginals(until(steps), forced)
    for step in range(steps):
        filtered = whole.marginals(until(step), forced)
        for name in net:
            copy = copy_name(net, name, step)
            np.testing.assert_allclose(result.filtered[name].loc[step], filtered[copy], atol=1e-10)
            np.testing.assert_allclose(result.smoothed[name].loc[step], smoothed[copy], atol=1e-10)
    for name, posterior in result.static.items():
        np.testing.assert_allclose(posterior, smoothed[name], atol=1e-10)

    def weight(path):
        return whole.log_probability(path, until(steps), forced)

    path = {copy_name(net, n, t): s for n in net for t, s in result.likeliest[n].items()}
    model, findings = under(whole, until(steps), forced)
    states = best_states(model, range(len(whole)), findings)
    best = {name: whole[name].states[at] for name, at in zip(whole, states, strict=True)}
    assert weight(path) == pytest.approx(weight(best), abs=1e-9)


def test_the_likeliest_path_fills_in_any_number_of_blank_sensors():
    rain = bn.examples.umbrella_days()["Rain"]
    table = [[0.9, 0.1], [0.2, 0.8]]
    sensors = [bn.Node(f"S{at}", ["yes", "no"], ["Rain"], table) for at in range(60)]
    dry = {sensor.name: "no" for sensor in sensors[:30]}
    path = bn.Network([rain, *sensors]).over_time([dry, {}, dry]).likeliest
    assert [set(path.loc[step]) for step in range(3)] == [{"no"}, {"yes"}, {"no"}]
