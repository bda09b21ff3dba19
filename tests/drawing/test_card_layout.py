import random
import sys
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest

import bnwidgets as bn
from bnwidgets.drawing.arrangement import arranged
from bnwidgets.drawing.cards import CARD_WIDTH, card_edges, card_height
from bnwidgets.drawing.groups import group_frames
from bnwidgets.drawing.layout import VIEW, free_spot, layered, placed, spread


def network(parents, size=lambda node: 2):
    return bn.Network(bn.Node(at, range(size(at)), each) for at, each in enumerate(parents))


def random_network(seed, n):
    rng = random.Random(seed)
    parents = [rng.sample(range(at), min(at, rng.randrange(3))) for at in range(n)]
    return network(parents, lambda node: rng.choice([1, 2, 2, 3, 9]))


def overlaps(net, at):
    cards = sorted((*at[node.name], card_height(node)) for node in net.members)
    x, y, height = np.reshape(cards, (-1, 3)).T
    return sum(
        np.count_nonzero(
            (x[k:] - x[:-k] < CARD_WIDTH) & (abs(y[k:] - y[:-k]) < (height[k:] + height[:-k]) / 2)
        )
        for k in range(1, len(cards))
    )


def extent(at):
    return np.ptp(list(at.values()), axis=0)


SHAPES = {
    "empty": lambda: network([]),
    "chain": lambda: network([[], *[[at] for at in range(9999)]]),
    "short chain": lambda: network([[], *[[at] for at in range(20)]]),
    "star": lambda: network([[], *[[0]] * 10_000]),
    "fan": lambda: network([[], *[[0]] * 30]),
    "lone": lambda: network([[]] * 500),
    "complete": lambda: network([range(at) for at in range(12)]),
    **{f"random {n}": lambda n=n: random_network(n, n) for n in (1, 3, 8, 15, 40, 200, 3000)},
}


@pytest.fixture(params=["with Graphviz", "without Graphviz"])
def _either_way(request, monkeypatch):
    if request.param == "without Graphviz":
        monkeypatch.setitem(sys.modules, "pygraphviz", None)
    arranged.cache_clear()
    yield
    arranged.cache_clear()


@pytest.mark.usefixtures("_either_way")
@pytest.mark.parametrize("name", ["burglary", "asia", "sprinkler"])
def test_no_arcs_cross_in_a_textbook_network(name):
    net = getattr(bn.examples, name)()
    at = {node: complex(*place) for node, place in layered(net).items()}

    def straddles(arc, line):
        sides = [((at[end] - at[line[0]]) / (at[line[1]] - at[line[0]])).imag for end in arc]
        return sides[0] * sides[1] < -1e-9

    assert not [(a, b) for a in net.edges for b in net.edges if straddles(a, b) and straddles(b, a)]


@pytest.mark.usefixtures("_either_way")
@pytest.mark.parametrize("shape", SHAPES)
def test_arcs_point_down_and_no_cards_overlap(shape, capfd):
    net = SHAPES[shape]()
    at = layered(net)
    assert tuple(at) == net.nodes
    assert all(at[parent][1] < at[child][1] for parent, child in net.edges)
    assert overlaps(net, at) == 0
    assert capfd.readouterr().err == ""


@pytest.mark.parametrize("shape", ["star", "lone"])
def test_crowds_are_packed_in_a_landscape_shape(shape):
    width, height = extent(layered(SHAPES[shape]()))
    assert 1 < width / height < 8


def test_hundreds_of_parts_stand_in_a_grid():
    net = bn.graph("; ".join(f"A{at} -> B{at}" if at % 9 == 0 else f"A{at}" for at in range(200)))
    at = layered(net)
    assert overlaps(net, at) == 0
    assert all(at[parent][1] < at[child][1] for parent, child in net.edges)
    assert min(extent(at)) > max(extent(at)) / 3


def scale_in(view, at):
    return min(np.divide(view, extent(at) + np.array([CARD_WIDTH, 100])))


@pytest.mark.usefixtures("_either_way")
@pytest.mark.parametrize(("name", "scale"), [("alarm", 0.45), ("hepar2", 0.33), ("andes", 0.17)])
def test_a_large_network_fills_the_view(corpus, name, scale):
    net = bn.load(corpus / "networks" / f"{name}.bif.gz")
    assert scale_in(VIEW, layered(net)) > scale


@pytest.mark.usefixtures("_either_way")
@pytest.mark.parametrize("view", [VIEW, (1800, 500), (600, 900)])
@pytest.mark.parametrize("links", [1, 2])
def test_the_drawing_takes_the_shape_of_the_view(view, links):
    net = network([[at // 3, at // 2][:links] if at > 3 else [] for at in range(80)])
    width, height = extent(layered(net, view)) + np.array([CARD_WIDTH, 78])
    assert width / height == pytest.approx(view[0] / view[1], rel=0.25)


@pytest.mark.usefixtures("_either_way")
def test_a_textbook_network_keeps_its_rows():
    rows = [y for _, y in layered(bn.examples.burglary()).values()]
    assert rows[0] == rows[1] < rows[2] < rows[3] == rows[4]


def test_the_same_network_gets_the_same_layout():
    assert layered(random_network(1, 40)) == layered(random_network(1, 40))


@pytest.mark.usefixtures("_either_way")
@pytest.mark.parametrize("n", [2, 6, 14, 50, 400])
def test_no_stranger_stands_among_the_members_of_a_group(n, capfd):
    rng, net = random.Random(n), random_network(n, n)
    groups = ["A", "A/B", "A/C", 'D"}']
    net = net.replacing(node.replace(group=rng.choice(["", *groups])) for node in net.members)
    at = layered(net)
    centres = np.array(list(at.values()))
    halves = np.array([(CARD_WIDTH, card_height(node)) for node in net.members]) / 2
    low, high = centres - halves, centres + halves
    for group in groups:
        inside = np.array([node.group.startswith(group) for node in net.members])
        if inside.any():
            within = (high > low[inside].min(0) - 10) & (low < high[inside].max(0) + 10)
            assert (within.all(axis=1) == inside).all()
    assert np.prod(extent(at)) < 10 * (4 * halves.prod(axis=1)).sum()
    assert overlaps(net, at) == 0
    assert capfd.readouterr().err == ""


def test_names_do_not_affect_the_layout():
    net = bn.examples.burglary()
    assert list(layered(net.renamed("Alarm", '"}<b>\\')).values()) == list(layered(net).values())


def test_threads_get_the_same_layouts():
    def lay_out(seed):
        return layered(random_network(seed, 7))

    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(lay_out, range(16))) == list(map(lay_out, range(16)))


def test_an_own_position_beats_a_remembered_one():
    net = bn.Network([bn.Node("A", [0, 1], position=(0, 0)), bn.Node("B", [0, 1])])
    assert placed(net, {"A": (9, 9), "B": (500, 0), "Gone": (1, 1)}) == {"A": (0, 0), "B": (500, 0)}


def test_with_nothing_known_the_layout_is_layered():
    net = random_network(0, 9)
    assert placed(net, {"Gone": (0, 0)}) == layered(net)


@pytest.mark.parametrize("shape", ["random 40", "random 200", "star", "lone"])
def test_new_cards_move_and_cover_no_others(shape):
    net = SHAPES[shape]()
    known = dict(list(layered(net).items())[1:30:2])
    at = placed(net, known)
    assert known.items() <= at.items()
    assert overlaps(net, at) == 0


def test_a_new_card_goes_below_its_parent_or_above_its_child():
    at = placed(network([[], [0], [1]]), {"1": (1000, 1000)})
    assert at == {"0": (1000, 878), "1": (1000, 1000), "2": (1000, 1122)}


def test_a_free_spot_is_the_one_asked_for_or_close_by():
    net = bn.examples.asia()
    at = placed(net)
    assert free_spot(net, at, (-900, 5), 2) == (-900, 5)
    spot = free_spot(net, at, at["lung"], 6)
    assert overlaps(net.with_node(bn.Node("New", range(6))), at | {"New": spot}) == 0
    assert np.hypot(*np.subtract(spot, at["lung"])) < 600


def test_spreading_keeps_the_arrangement_and_the_numbers():
    net = bn.examples.asia()
    tight = net.replacing(
        node.replace(position=np.divide(node.position, 3)) for node in net.members
    )
    wide = spread(tight)
    assert overlaps(wide, placed(wide)) == 0
    assert wide.tables is net.tables
    for axis in (0, 1):
        assert sorted(net, key=lambda name: wide[name].position[axis]) == sorted(
            net, key=lambda name: net[name].position[axis]
        )
    assert spread(wide) is wide


def test_nodes_all_in_one_place_are_laid_out_afresh():
    net = bn.examples.asia()
    heap = net.replacing(node.replace(position=(0, 0)) for node in net.members)
    assert placed(spread(heap)) == layered(net)


def test_a_sparse_arrangement_closes_up_with_its_groups_and_texts():
    rng = np.random.default_rng(0)
    places = 400 * np.argwhere(np.ones((8, 8))) + rng.uniform(0, 20, (64, 2))
    places[1::8] = places[::8] + 25  # Some overlap, as in any other tool's file.
    nodes = [
        bn.Node(at, [0, 1], position=place, group="Left" * (at < 16))
        for at, place in enumerate(places.tolist())
    ]
    net = spread(bn.Network(nodes, texts=[bn.TextBox("At the top right", (3000, -50))]))
    at = placed(net)
    assert scale_in(VIEW, at) > 0.3
    assert overlaps(net, at) == 0
    assert [frame.group for frame in group_frames(net, card_edges(net, at))] == ["Left"]
    before, after = places[16:], np.array(list(at.values()))[16:]
    assert all(np.corrcoef(before[:, axis], after[:, axis])[0, 1] > 0.8 for axis in (0, 1))
    (x, y), (middle_x, middle_y) = net.texts[0].position, after.mean(axis=0)
    assert x > middle_x
    assert y < middle_y
    assert spread(net) is net
