"""What XMLBIF and XDSL share: the text of numbers, and finding lines only for an error."""

import gc

import numpy as np
import pytest

import bnwidgets as bn
from bnwidgets.formats import parse, serialise


def xdsl(nodes, icons=""):
    return f"<smile><nodes>{nodes}</nodes><extensions><genie>{icons}</genie></extensions></smile>"


def cpt(name, numbers="0.5 0.5", states="ab"):
    listed = "".join(f'<state id="{state}"/>' for state in states)
    return f'<cpt id="{name}">{listed}<probabilities>{numbers}</probabilities></cpt>\n'


@pytest.mark.parametrize("extension", ["xml", "xdsl", "bif", "net", "dne", "dsc", "uai", "bn.json"])
@pytest.mark.filterwarnings("ignore::bnwidgets.NetworkWarning")
def test_floats_of_every_size_come_back_bit_for_bit(extension):
    small = np.append(np.random.default_rng(0).random(324) * 10.0 ** -np.arange(324), 5e-324)
    states = [f"s{at}" for at in range(len(small))]
    net = bn.Network(
        [
            bn.Node("A", states, cpt=np.eye(len(small))[0]),
            bn.Node("B", ["u", "v"], ["A"], np.column_stack([small, 1 - small])),
        ]
    )
    back = parse(serialise(net, f"a.{extension}"), f"a.{extension}").model
    assert back.tables[1].tobytes() == net.tables[1].tobytes()


@pytest.mark.parametrize("opening", ["\n\n\n", '\n<?xml version="1.0"\n?><!DOCTYPE smile [\n]>'])
@pytest.mark.parametrize(
    ("fault", "cause"), [(cpt("Z", "1 x"), "Found 'x'"), ("<<", "This is not")]
)
def test_a_fault_far_into_a_file_is_named_with_its_line(opening, fault, cause):
    text = opening + xdsl("".join(cpt(f"n{at}") for at in range(1000)) + fault)
    with pytest.raises(bn.FormatError, match=f"a.xdsl, line 1004: {cause}"):
        parse(text.encode(), "a.xdsl")
    assert gc.isenabled()


def test_an_entity_is_refused_however_far_in_it_is_defined():
    text = f'<!DOCTYPE smile [<!-- {"x" * 100_000} -->\n<!ENTITY e "A">]>' + xdsl(cpt("&e;"))
    with pytest.raises(bn.FormatError, match="line 2: The file defines the XML entity 'e'"):
        parse(text.encode(), "a.xdsl")


def test_a_repeated_table_is_checked_against_each_node():
    with pytest.raises(bn.FormatError, match="line 2: Expected 3 numbers in the table of 'B'"):
        parse(xdsl(cpt("A") + cpt("B", states="abc")).encode(), "a.xdsl")


@pytest.mark.parametrize(("step", "placed"), [(5, False), (60, True)])
def test_icons_in_a_heap_give_no_positions(step, placed):
    icons = "".join(
        f'<node id="n{at}"><position>{at * step} {at} {at * step + 50} {at + 30}</position></node>'
        for at in range(6)
    )
    model = parse(xdsl("".join(cpt(f"n{at}") for at in range(6)), icons).encode(), "a.xdsl").model
    assert [node.position is not None for node in model.members] == [placed] * 6
