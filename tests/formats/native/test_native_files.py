import json
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import bnwidgets as bn
from bnwidgets.formats import Document, parse, read, serialise

VERSION_1 = Path(__file__).with_name("version1.bn.json")
VERSION_2 = VERSION_1.with_name("version2.bn.json")
TEXT = VERSION_1.read_text(encoding="utf-8")


def test_a_version_1_file_always_loads():
    document = read(VERSION_1)
    rain, wet = document.model["Rain"], document.model["Wet"]
    assert document.model.nodes == ("Rain", "Wet", "Lone")
    assert (rain.label, rain.note) == ("Rain in mm", "Measured at dawn.\n天气")
    assert (rain.bins, rain.position) == ((1, 10), (100, -60.5))
    assert wet.cpt.tolist() == [[1e-12, 0.999999999999], [0.5, 0.5], [1, 0]]
    assert wet.unfilled.tolist() == [False, True, False]
    assert document.evidence == {"Rain": ("≤ 1", "> 10"), "Wet": {"yes": 0.8, "no": 0.1}}
    assert document.interventions == {"Lone": "on"}
    assert document.queries == (
        {"targets": ("Rain",), "given": None},
        {"targets": ("Rain", "Lone"), "given": {"Wet": "yes"}},
        {"targets": ("Wet",), "given": {}},
    )


def test_a_version_1_file_is_saved_whole_as_version_2():
    saved = serialise(read(VERSION_1), "a.bn.json")
    assert json.loads(saved)["version"] == 2
    assert parse(saved, "a.bn.json") == read(VERSION_1)


def test_a_version_2_file_always_loads():
    document = read(VERSION_2)
    assert document.model == read(VERSION_1).model
    assert document.draft_rows == {"Wet": {2: (0.7, "half")}}
    assert document.queries[2] == {"targets": ("Wet",), "given": {}, "do": {"Lone": "off"}}
    assert (document.joint.names, document.joint.cells) == (("Coin",), (3, 0.25))


def test_saving_what_was_loaded_changes_no_byte():
    assert serialise(read(VERSION_2), "a.bn.json").decode() == VERSION_2.read_text("utf-8")


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ('"chance"', '"oracle", "visions": 3', "'Rain' is of the unknown kind 'oracle'.*upgrade"),
        ('"version": 2', '"version": 2, "novel": 1', "Unknown field 'novel'.*upgrade"),
        ('[0.7, "half"]', "[0.7]", "draft of .*Rain > 10 needs"),
        ('[0.7, "half"]', "[0.7, NaN]", "draft of .*Rain > 10 needs"),
        ("[3.0, 0.25]", "[3.0]", "needs 2 cells"),
        ("[3.0, 0.25]", "[3.0, -1]", "-1 is not a probability"),
        ('"do": {"Lone"', '"do": {"Loan"', "Did you mean 'Lone'"),
    ],
)
def test_a_fault_in_what_version_2_adds_is_named(old, new, message):
    with pytest.raises(bn.FormatError, match=message):
        parse(VERSION_2.read_text("utf-8").replace(old, new, 1).encode(), "a.bn.json")


@given(st.lists(st.text(min_size=1), min_size=3, max_size=3, unique=True), st.integers(0, 99))
def test_any_text_and_any_numbers_come_back_exactly(names, seed):
    rng = np.random.default_rng(seed)
    net = bn.Network(
        bn.Node(
            name,
            names,
            names[at + 1 :],
            rng.dirichlet([0.05] * 3, size=3 ** (2 - at)),
            position=rng.normal(size=2),
            note=name + "\ud800",
        )
        for at, name in enumerate(names)
    )
    loaded = parse(serialise(net, "a.bn.json"), "a.bn.json").model
    assert (loaded, loaded.nodes) == (net, net.nodes)


@pytest.mark.parametrize("nodes", [[], [bn.Node("Sure", ["yes"], bins=[])]])
def test_the_smallest_networks_come_back(nodes):
    document = Document(bn.Network(nodes))
    assert parse(serialise(document, "a.bn.json"), "a.bn.json") == document


def test_editing_one_row_changes_one_line():
    net = bn.examples.burglary()
    edited = net.with_cpt("JohnCalls", [[0.8, 0.2], [0.05, 0.95]])
    before, after = (serialise(each, "a.bn.json").splitlines() for each in (net, edited))
    changed = [new.strip() for old, new in zip(before, after, strict=True) if old != new]
    assert changed == [b'{"given": ["yes"], "p": [0.8, 0.2]},']


def test_rows_and_nodes_go_by_their_labels():
    content = json.loads(TEXT)
    content["nodes"][1]["cpt"] = [content["nodes"][1]["cpt"][at] for at in (1, 2, 0)]
    content["nodes"].reverse()
    document = parse(json.dumps(content).encode(), "a.bn.json")
    assert document == read(VERSION_1)
    assert document.model["Wet"].unfilled.tolist() == [False, True, False]


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_file_saved_again_by_a_windows_editor_is_the_same(encoding):
    assert parse(TEXT.replace("\n", "\r\n").encode(encoding), "a.bn.json") == read(VERSION_1)


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ('"version": 1', '"version": 3, "novel": 1', "version 3.*Upgrade"),
        ('"bnwidgets"', '"other"', "not a saved network"),
        ('"version": 1,', '"version": 1', "line 4.*not valid JSON"),
        ('"parents"', '"parent"', "Did you mean 'parents'"),
        ('"parents": ["Rain"]', '"parents": ["Rian"]', "Did you mean 'Rain'"),
        ('"parents": ["Rain"]', '"parents": "Rain"', "must be a list"),
        ('"name": "Lone",', "", "'name' is missing from node number 3"),
        ('"name": "Lone",', '"name": "Lone", "name": "X",', "'name' occurs twice"),
        ('"name": "Lone"', '"name": "Wet"', "two nodes called 'Wet'"),
        ('"given": ["> 10"]', '"given": ["≤ 1"]', "Rain ≤ 1 twice"),
        ('{"given": ["≤ 1"], "p": [1e-12, 0.999999999999]},', "", "lacks.*Rain ≤ 1"),
        ("[1.0, 0.0]", "[1.0, 0.5]", "Rain > 10 sum to 1.5"),
        ("[1.0, 0.0]", "[1.0]", "Expected 2 numbers.*Rain > 10"),
        ("[1.0, 0.0]", "[1.0, NaN]", "nan"),
        ('"Lone": "on"', '"Lone": "of"', "Did you mean 'off'"),
        ('"Lone": "on"', '"Lone": ["on", "off"]', "one state"),
        ('"targets": ["Wet"]', '"targets": ["Dry"]', "no node 'Dry'"),
    ],
)
def test_a_fault_is_named(old, new, message):
    with pytest.raises(bn.FormatError, match=f"^a.bn.json.*{message}"):
        parse(TEXT.replace(old, new).encode(), "a.bn.json")


@pytest.mark.parametrize("data", [b"", b"[]", b"[" * 100_000, b"\xff\x00\xfe", b"9" * 5000])
def test_other_content_is_refused(data):
    with pytest.raises(bn.FormatError, match=r"a\.bn\.json"):
        parse(data, "a.bn.json")


def test_a_huge_table_is_refused_by_name():
    names = [f"P{at}" for at in range(40)]
    nodes = [{"name": name, "states": ["a", "b"], "cpt": [{"p": [1, 0]}]} for name in names]
    nodes.append({"name": "Big", "states": ["a", "b"], "parents": names, "cpt": []})
    data = json.dumps({"format": "bnwidgets", "version": 1, "nodes": nodes}).encode()
    with pytest.raises(bn.TooLargeError, match="'Big', with 40 parents"):
        parse(data, "a.bn.json")


def test_a_version_written_with_a_point_is_the_same():
    assert parse(TEXT.replace('"version": 1', '"version": 1.0').encode(), "a.bn.json") == read(
        VERSION_1
    )


def test_a_misspelt_kind_is_pointed_out():
    with pytest.raises(bn.FormatError, match="Did you mean 'chance'"):
        parse(VERSION_2.read_bytes().replace(b"chance", b"CHANCE"), "a.bn.json")
