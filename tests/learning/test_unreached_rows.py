"""A row that somebody filled in outlives data that say nothing about it."""

import numpy as np
import pandas as pd
import pytest

import bnwidgets as bn


def without_burglaries(blank):
    data = bn.examples.burglary().sample(2000, seed=3, do={"Burglary": "no"}).astype(object)
    for at, name in enumerate(blank):
        data.loc[at::5, name] = None
    return data


@pytest.mark.parametrize("pseudocount", [0, 1])
@pytest.mark.parametrize("chunked", [False, True])
@pytest.mark.parametrize("blank", [[], ["MaryCalls"], ["Alarm"], ["Burglary", "Alarm"]])
def test_filled_rows_that_no_data_reach_stay(blank, chunked, pseudocount):
    net, data = bn.examples.burglary(), without_burglaries(blank)
    alarm = net.fit([data[:900], data[900:]] if chunked else data, pseudocount)["Alarm"]
    assert np.array_equal(alarm.cpt[0], net["Alarm"].cpt[0])
    assert not np.array_equal(alarm.cpt[1, 1], net["Alarm"].cpt[1, 1])
    assert alarm.unfilled is None


def test_placeholders_that_no_data_reach_stay_placeholders():
    net = bn.examples.burglary().with_cpt("Alarm", None)
    assert net.fit(without_burglaries([]), 1)["Alarm"].unfilled[0].all()


@pytest.mark.parametrize("pseudocount", [0, 1])
def test_a_sliver_of_an_incomplete_case_does_not_replace_a_filled_row(pseudocount):
    rows = [("no", "no", "no")] * 200 + [("yes", "no", "yes"), ("no", "yes", "no")] * 3
    data = pd.DataFrame([*rows, ("yes", None, "yes")], columns=["Burglary", "Earthquake", "Alarm"])
    net = bn.Network(bn.examples.burglary()[name] for name in data)
    fitted = net.fit(data, pseudocount)
    assert np.array_equal(fitted["Alarm"].cpt[0, 0], net["Alarm"].cpt[0, 0])
    share = fitted.probability({"Earthquake": "yes"}, {"Burglary": "yes", "Alarm": "yes"})
    expected = (3 + share + pseudocount) / (len(data) + 2 * pseudocount)
    assert fitted["Earthquake"].cpt[0] == pytest.approx(expected, rel=1e-4)
