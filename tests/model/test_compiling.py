import ast
import copy
import pickle
from pathlib import Path

import pytest

import bnwidgets as bn
from bnwidgets import inference

THIRDS = [0.333, 0.333, 0.333]
NET = bn.Network(
    [
        bn.Node("A", ["a", "b"]),
        bn.Node("B", ["x", "y", "z"], ["A"], cpt={"b": [1, 0, 0], "a": THIRDS}),
    ]
)


@pytest.mark.parametrize(
    "net",
    [
        NET,
        pickle.loads(pickle.dumps(NET)),
        copy.deepcopy(NET),
        bn.Network(NET.members[::-1]),
        NET.with_node(NET["B"].replace(label="Bee", position=(1, 2))),
        NET.with_states("A", {"a": "b", "b": "a"}),
        NET.renamed("A", "C").renamed("C", "A"),
    ],
)
def test_what_was_written_stays_beside_the_table(net):
    assert net["A"].definition is None
    assert net["B"].definition.tolist() == [THIRDS, [1, 0, 0]]
    assert net["B"].cpt[0] == pytest.approx([1 / 3] * 3, abs=1e-15)
    assert net["A"].cpt.tolist() == [0.5, 0.5] and net["A"].unfilled
    assert not any(a.flags.writeable for a in (net["B"].definition, net["A"].cpt, net["B"].cpt))


def test_new_numbers_are_a_new_definition():
    for net in NET.with_cpt("A", NET["A"].cpt), NET.with_node(NET["A"].replace(unfilled=None)):
        assert net["A"].definition.tolist() == [0.5, 0.5] and net["A"].unfilled is None
    assert NET.with_cpt("B", None)["B"].definition is None
    without = NET.without_edge("A", "B")["B"]
    assert without.definition.tolist() == without.cpt.tolist()


def test_a_table_is_not_compiled_again_for_a_new_name():
    renamed = NET.renamed("A", "C")
    assert all(new is old for new, old in zip(renamed.tables, NET.tables, strict=True))


def test_the_engine_reads_no_node():
    found = [
        f"{path.name}, line {each.lineno}"
        for path in Path(inference.__file__).parent.rglob("*.py")
        for each in ast.walk(ast.parse(path.read_text("utf-8")))
        if isinstance(each, ast.Attribute)
        and each.attr in ("members", "definition", "cpt", "unfilled")
    ]
    assert found == []
