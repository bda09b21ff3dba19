"""Decision networks against the textbook, and against a search through every policy."""

import math
import pickle
from itertools import product

import numpy as np
import pandas as pd
import pytest

import bnwidgets as bn
from bnwidgets.formats.native.reader import parse
from bnwidgets.formats.native.writer import encode
from bnwidgets.inference import elimination
from bnwidgets.model.document import Document
from tests.oracle import random_evidence, random_network

UMBRELLA, OIL = bn.examples.umbrella_decision(), bn.examples.oil_wildcatter()


def test_the_umbrella():
    assert UMBRELLA.solve().expected_utility == pytest.approx(77.7)
    good = UMBRELLA.expected_utilities("Umbrella", {"Forecast": "good"})
    assert good.tolist() == pytest.approx([94.915254, 22.542373])
    blind = UMBRELLA.without_edge("Forecast", "Umbrella")
    assert blind.expected_utilities("Umbrella").tolist() == pytest.approx([70, 35])
    worth = [blind.value_of_observing(node, "Umbrella") for node in ("Forecast", "Weather")]
    assert worth == pytest.approx([7.7, 21])
    assert UMBRELLA.probability({"Umbrella": "take"}) == pytest.approx(0.41)
    assert "Comfort" not in UMBRELLA.marginals()


def test_the_wildcatter_drills_unless_the_test_is_diffuse():
    solution = OIL.solve()
    assert solution.policy("Test").tolist() == ["yes"]
    assert solution.policy("Drill").to_dict() == {
        "diffuse": "no",
        "open": "yes",
        "closed": "yes",
        "none": "yes",
    }
    assert solution.network.probability({"Drill": "yes"}) == pytest.approx(0.59)
    assert OIL.solve({"Test": "yes", "Result": "closed"}).expected_utility == pytest.approx(77.5)
    with pytest.raises(bn.NetworkError, match="'Result' is a consequence of the decision 'Test'"):
        OIL.query("Oil", {"Result": "closed"})
    with pytest.raises(bn.NetworkError, match="follows from 'Test'"):
        OIL.value_of_observing("Result", before="Test")


def random_diagram(rng):
    base = random_network(rng, int(rng.integers(2, 7)), max_parents=2)
    chosen = rng.permutation(base.nodes)[: rng.integers(1, 4)]
    nodes = [
        bn.Decision(n.name, n.states, n.parents) if n.name in chosen else n for n in base.members
    ]
    for at in range(rng.integers(1, 4)):
        parents = list(rng.permutation(base.nodes)[: rng.integers(0, 4)])
        table = rng.integers(-9, 10, [len(base[p].states) for p in parents])
        nodes.append(bn.Utility(f"U{at}", parents, table))
    return bn.Network(nodes)


def outcomes(net, given):
    """The weight and the total utility of every assignment, with each option weighing 1."""
    names = [n.name for n in net.members if n.kind != "utility"]
    shape = [len(net[name].states) for name in names]

    def spread(table, scope):
        return np.einsum(
            np.ones(shape),
            range(len(names)),
            table,
            list(map(names.index, scope)),
            range(len(names)),
        )

    weight, utility = np.ones(shape), np.zeros(shape)
    for node in net.members:
        if node.kind == "chance":
            weight *= spread(node.cpt, [*node.parents, node.name])
        elif node.kind == "utility":
            utility += spread(node.table, node.parents)
    for name, value in given.items():
        if not isinstance(value, dict):
            value = dict.fromkeys([value] if isinstance(value, str) else value, 1)
        weight *= spread(np.array([value.get(s, 0.0) for s in net[name].states]), [name])
    return names, weight, utility


def best_by_search(net, order, given, seen=None):
    """Try every policy of each decision but the last, whose rows can be chosen one by one."""
    names, weight, utility = outcomes(net, given)
    cells, known, rows = np.indices(weight.shape), {}, []
    for decision in order:
        known |= dict.fromkeys([*net[decision].parents, *(seen or {}).get(decision, ())])
        axes = list(map(names.index, known))
        sizes = [1, *(weight.shape[axis] for axis in axes)]
        row = np.ravel_multi_index([0 * cells[0], *cells[axes]], sizes)
        allowed = given.get(decision, net[decision].states)
        options = [at for at, state in enumerate(net[decision].states) if state in allowed]
        rows.append((row, cells[names.index(decision)], math.prod(sizes), options))
        known[decision] = None
    if math.prod(len(options) ** count for *_, count, options in rows[:-1]) > 2000:
        return None
    values = []
    for policies in product(*(product(options, repeat=n) for *_, n, options in rows[:-1])):
        played = weight.copy()
        for policy, (row, taken, *_) in zip(policies, rows, strict=False):
            played *= np.take(policy, row) == taken
        row, taken, _, options = rows[-1]
        gains = [
            np.bincount(row.ravel(), (played * utility * (taken == o)).ravel()) for o in options
        ]
        values.append(np.max(gains, axis=0).sum() / played[taken == options[0]].sum())
    return max(values)


@pytest.mark.parametrize("by_circuit", [False, True])
def test_random_diagrams_match_a_search_over_policies(by_circuit, monkeypatch):
    if by_circuit:
        monkeypatch.setattr(elimination, "ONE_THREAD_TERMS", 0)
    compared = 0
    for seed in range(250):
        rng = np.random.default_rng(seed)
        net = random_diagram(rng)
        order = net.solve().order
        given = random_evidence(rng, net.solve().network, 0.25)
        given = {n: v for n, v in given.items() if n not in order or not isinstance(v, dict)}
        try:
            solution = net.solve(given)
        except bn.ImpossibleEvidenceError:
            assert not outcomes(net, given)[1].any()
            continue
        except bn.NetworkError as error:
            assert "is a consequence" in str(error)
            continue
        if (best := best_by_search(net, order, given)) is None:
            continue
        compared += 1
        assert solution.expected_utility == pytest.approx(best)
        _, weight, _ = outcomes(solution.network, given)
        assert (weight * outcomes(net, {})[2]).sum() / weight.sum() == pytest.approx(best)
        if (decision := str(rng.choice(order))) not in given:
            by_option = [
                best_by_search(net, order, given | {decision: o}) for o in net[decision].states
            ]
            assert net.expected_utilities(decision, given).tolist() == pytest.approx(by_option)
        for root in (n.name for n in net.members if n.kind == "chance" and not n.parents):
            if (informed := best_by_search(net, order, given, {decision: [root]})) is not None:
                gain = net.value_of_observing(root, decision, given)
                assert gain == pytest.approx(informed - best, abs=1e-9)
    assert compared > 120


def chain(n, remembered=False):
    """A machine that wears out, and a hidden mood that shows but matters to nothing."""
    wear = [[[0.7, 0.3], [1, 0]], [[0, 1], [1, 0]]]
    nodes = [bn.Node("S0", ["ok", "worn"], cpt=[1, 0]), bn.Node("H0", ["a", "b"], cpt=[0.5, 0.5])]
    for t in range(n):
        past = [f"{kind}{k}" for k in range(t * remembered) for kind in "SD"]
        nodes += [
            bn.Node(f"O{t}", ["a", "b"], [f"H{t}"], [[0.8, 0.2], [0.3, 0.7]]),
            bn.Node(f"H{t + 1}", ["a", "b"], [f"H{t}"], [[0.9, 0.1], [0.2, 0.8]]),
            bn.Decision(f"D{t}", ["run", "mend"], [*past, f"S{t}", f"O{t}"]),
            bn.Node(f"S{t + 1}", ["ok", "worn"], [f"S{t}", f"D{t}"], wear),
            bn.Utility(f"U{t}", [f"S{t}", f"D{t}"], [[10, 0], [4, 0]]),
        ]
    return bn.Network(nodes)


@pytest.mark.parametrize("remembered", [False, True])
def test_a_chain_remembers_only_its_state(remembered):
    solution = chain(40, remembered).solve()
    ok = worn = 0
    for _ in range(40):
        ok, worn = max(10 + 0.7 * ok + 0.3 * worn, ok), max(4 + worn, ok)
    assert solution.expected_utility == pytest.approx(ok)
    assert solution.policy("D20").to_dict() == {"ok": "run", "worn": "mend"}


def test_a_policy_too_large_to_hold_is_refused():
    signs = [bn.Node(f"S{at}", ["a", "b", "c"], ["X"]) for at in range(40)]
    nodes = [
        bn.Node("X", ["a", "b"]),
        *signs,
        bn.Decision("D", ["a", "b"], [s.name for s in signs]),
    ]
    with pytest.raises(bn.TooLargeError, match="policy of 'D', given 'S0'"):
        bn.Network([*nodes, bn.Utility("U", ["X", "D"], np.eye(2))]).solve()


def test_an_open_order_is_the_declared_one_and_is_said():
    net = OIL.without_edge("Test", "Drill")
    assert net.solve().note == ""
    assert "Test before Drill" in repr(net.without_edge("Result", "Drill").solve())


def test_a_choice_by_intervention_is_still_remembered():
    net = UMBRELLA.with_node(bn.Decision("Picnic", ["go", "stay"], ["Umbrella"]))
    net = net.with_node(bn.Utility("Fun", ["Weather", "Picnic"], [[10, 0], [-30, 0]]))
    chosen = net.solve({"Umbrella": "take"})
    assert chosen.policy("Picnic").to_dict() == {"good": "go", "bad": "stay"}
    assert net.solve(do={"Umbrella": "take"}).expected_utility == chosen.expected_utility


def test_a_gate_of_many_causes_can_lead_to_a_payoff():
    causes = [bn.Node(f"C{at}", ["yes", "no"], cpt=[0.1, 0.9]) for at in range(60)]
    gate = bn.NoisyOr({**{c.name: 0.1 for c in causes}, "Risk": 0.5})
    nodes = [bn.Decision("Risk", ["yes", "no"], ["C0"]), bn.Node("Fail", ["yes", "no"], cpt=gate)]
    net = bn.Network([*causes, *nodes, bn.Utility("U", ["Fail"], [0, 1])])
    assert net.expected_utilities("Risk").tolist() == pytest.approx([0.99**60 / 2, 0.99**60])


def weighted():
    net = OIL.with_cpt("Profit", [[-70, 50, 200], [0, 0, -math.inf]])
    return net.with_node(bn.WeightedSum("Total", {"Cost": 0.5, "Profit": 2}))


def test_weights_count_and_what_is_forbidden_is_never_risked():
    assert weighted().expected_utilities("Test").tolist() == pytest.approx([35, 40])
    assert weighted().expected_utilities("Drill")["no"] == -math.inf
    with pytest.raises(bn.NetworkError, match="forbids"):
        weighted().solve({"Drill": "no"})


@pytest.mark.parametrize(
    "table",
    [
        [100, 20, 0, 70],
        [[100], [20], [0], [70]],
        {("rain", "take"): 70, ("sun", "take"): 20, ("rain", "leave"): 0, ("sun", "leave"): 100},
        {"rain": {"take": 70, "leave": 0}, "sun": {"take": 20, "leave": 100}},
        pd.DataFrame([[70, 0], [20, 100]], ["rain", "sun"], ["take", "leave"]),
        UMBRELLA.cpt("Comfort"),
        UMBRELLA.cpt("Comfort")["utility"][::-1],
        lambda weather, choice: {"sun": [100, 20], "rain": [0, 70]}[weather][choice == "take"],
    ],
)
def test_a_utility_takes_every_form_of_table(table):
    assert UMBRELLA.with_cpt("Comfort", table) == UMBRELLA


@pytest.mark.parametrize(
    ("edit", "cause"),
    [
        (lambda: OIL.with_edge("Cost", "Oil"), "a utility has no children"),
        (lambda: OIL.with_edge("Drill", "Test"), "cycle"),
        (lambda: OIL.with_cpt("Cost", [1, math.nan]), "finite number"),
        (lambda: OIL.with_cpt("Cost", [1, 2, 3]), "one utility for each"),
        (lambda: OIL.with_cpt("Test", [1, 0]), "takes no table"),
        (lambda: OIL.with_states("Cost", ["utility", "more"]), "no states"),
        (lambda: OIL.with_reversed_edge("Test", "Result"), "'Test' is none"),
        (lambda: OIL.marginals({"Cost": "utility"}), "is a utility"),
        (lambda: OIL.solve({"Test": {"yes": 1, "no": 2}}), "no likelihoods"),
        (lambda: OIL.expected_utilities("Test", {"Test": "yes", "Result": "open"}), "seen after"),
        (lambda: OIL.expected_utilities("Oil"), "not a decision"),
        (lambda: bn.examples.asia().solve(), "no utility"),
    ],
)
def test_a_mistake_is_named(edit, cause):
    with pytest.raises(bn.NetworkError, match=cause):
        edit()


def test_edits_keep_each_kind():
    net = weighted().renamed("Cost", "Fee").with_states("Test", ["no", "yes"])
    net = net.with_states("Drill", {"yes": "go"}).with_edge("Oil", "Fee").without_edge("Oil", "Fee")
    assert net["Total"].weights == {"Fee": 0.5, "Profit": 2}
    assert net.expected_utilities("Test").tolist() == pytest.approx([40, 35])
    assert net.without_node("Fee")["Total"].weights == {"Profit": 2}
    assert OIL.without_node("Oil")["Profit"].table.tolist() == pytest.approx([20, 0])
    with pytest.warns(bn.NetworkWarning, match="Cost for Test = later"):
        OIL.with_states("Test", ["yes", "no", "later"]).solve()


def test_every_kind_is_saved():
    net, names = weighted().with_node(bn.Utility("Blank", ["Oil"])), {}
    exec(net.to_python(), names)
    saved = parse(encode(Document(net)).data, "a.bn.json").model
    for back in (names["net"], saved, pickle.loads(pickle.dumps(net))):
        assert back == net
        assert back["Blank"].unfilled.all()
