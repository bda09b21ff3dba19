import numpy as np
import pytest

import bnwidgets as bn
from bnwidgets import examples
from bnwidgets.drawing.layout import spread


def yes(*names):
    return dict.fromkeys(names, "yes")


def no(*names):
    return dict.fromkeys(names, "no")


CALLS = yes("JohnCalls", "MaryCalls")
CLINIC = yes("asia", "xray", "dysp")
HOST = {"Choice": "door 1", "Opened": "door 3"}
OPEN, KEYHOLE = {"Treatment": "open surgery"}, {"Treatment": "keyhole"}


@pytest.mark.parametrize(
    ("example", "event", "given", "printed"),
    [
        ("burglary", yes("Burglary"), CALLS, ".284171835"),
        ("burglary", CALLS, {}, ".002084100239"),
        ("burglary", CALLS | yes("Alarm") | no("Burglary", "Earthquake"), {}, ".00062811126"),
        ("burglary", yes("Alarm"), {}, ".002516442"),
        ("burglary", yes("Burglary"), yes("Alarm"), ".373551"),
        ("burglary", yes("Burglary"), yes("Alarm", "Earthquake"), ".003268"),
        (
            "satellite",
            no("Battery", "SolarPanel", "Electrical", "CommunicationLoss") | yes("Deviation"),
            {},
            ".034228656",
        ),
        ("satellite", yes("Battery"), yes("Deviation", "CommunicationLoss"), ".075305"),
        ("satellite", yes("Battery"), yes("Electrical"), ".075739"),
        ("satellite", yes("Battery"), yes("Electrical", "SolarPanel"), ".010309"),
        ("dentist", yes("Cavity"), {}, ".200000"),
        ("dentist", yes("Cavity"), yes("Toothache"), ".600000"),
        ("dentist", yes("Cavity"), yes("Toothache", "Catch"), ".870968"),
        ("asia", yes("tub"), CLINIC, ".391712"),
        ("asia", yes("lung"), CLINIC, ".444271"),
        ("asia", yes("bronc"), CLINIC, ".628822"),
        ("sprinkler", yes("Rain"), yes("Sprinkler"), ".300000"),
        ("sprinkler", yes("Cloudy", "Rain") | no("Sprinkler"), yes("WetGrass"), ".500695"),
        ("monty_hall", {"Prize": "door 2"}, HOST, ".666667"),
        ("monty_hall", {"Prize": "door 1"}, HOST, ".333333"),
        ("student", {"Letter": "strong"}, {}, ".502"),
        ("student", {"Intelligence": "high"}, {"Grade": "C"}, ".079"),
        ("student", {"Intelligence": "high"}, {"Grade": "C", "SAT": "high"}, ".578"),
    ],
)
def test_a_value_agrees_to_every_printed_digit(example, event, given, printed):
    p = getattr(examples, example)().probability(event, given=given)
    assert f"{p:.{len(printed) - 1}f}" == "0" + printed


def test_the_dentists_joint_splits_off_the_weather():
    net = examples.dentist()
    teeth = [0.108, 0.012, 0.072, 0.008, 0.016, 0.064, 0.144, 0.576]
    joint = net.query(["Cavity", "Toothache", "Catch", "Weather"])
    assert joint.to_numpy() == pytest.approx(np.outer(teeth, [0.6, 0.1, 0.29, 0.01]).ravel())


def test_reversing_the_burglars_arc_costs_one_parameter():
    with pytest.warns(bn.NetworkWarning, match="added Earthquake → Burglary"):
        net = examples.burglary().with_reversed_edge("Burglary", "Alarm")
    assert ("Earthquake", "Burglary") in net.edges
    assert (examples.burglary().n_parameters, net.n_parameters) == (10, 11)
    assert net.probability(yes("Burglary"), CALLS) == pytest.approx(0.284171835, abs=1e-9)


def test_turning_on_the_sprinkler_says_nothing_about_rain():
    turned_on = bn.Node("Sprinkler", ["yes", "no"], cpt=[1, 0])
    beliefs = examples.sprinkler().with_node(turned_on).marginals()
    assert (beliefs["Rain", "yes"], beliefs["WetGrass", "yes"]) == pytest.approx((0.5, 0.945))


def test_open_surgery_wins_for_each_size_of_stone_and_loses_overall():
    def success(given):
        return examples.kidney_stones().probability(yes("Success"), given)

    assert (success(OPEN), success(KEYHOLE)) == pytest.approx((273 / 350, 289 / 350))
    for size in ({"StoneSize": "small"}, {"StoneSize": "large"}):
        assert success(OPEN | size) > success(KEYHOLE | size)


def test_the_tennis_days_give_the_textbooks_scores():
    days = examples.play_tennis()
    assert list(days.columns) == ["Outlook", "Temperature", "Humidity", "Wind", "PlayTennis"]
    matches = days.iloc[:, :4] == ["Sunny", "Cool", "High", "Strong"]
    played = days["PlayTennis"]
    scores = matches.groupby(played).mean().prod(axis=1) * played.value_counts() / 14
    assert scores.to_dict() == pytest.approx({"No": 0.0205714, "Yes": 0.0052910}, abs=5e-8)


@pytest.mark.parametrize("title", examples.NETWORKS)
def test_every_example_is_laid_out_and_described(title):
    net = examples.NETWORKS[title]()
    assert isinstance(net, bn.Network)
    assert all(node.note and node.position and node.unfilled is None for node in net.members)
    assert all(net[a].position[1] <= net[b].position[1] for a, b in net.edges)
    assert spread(net) is net
