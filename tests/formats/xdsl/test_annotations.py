"""What XDSL holds besides tables."""

import re
from xml.etree import ElementTree

import pytest

import bnwidgets as bn
from bnwidgets.formats import Document, encoded, parse, read
from bnwidgets.model.document import Scenario
from bnwidgets.views.canvas.clipboard import Clipboard

STATES = '<state id="y"/><state id="n"/>'
YES_NO = ["y", "n"]


def cpt(name="A", attributes="", inside=STATES):
    return f'<cpt id="{name}" {attributes}>{inside}<probabilities>1 0</probabilities></cpt>'


def smile(nodes=None, drawing="", rest="", genie='app="GeNIe 4"'):
    text = f"<smile><nodes>{nodes or cpt()}</nodes>{rest}"
    return f"{text}<extensions><genie {genie}>{drawing}</genie></extensions></smile>".encode()


def opened(*parts, **named):
    return parse(smile(*parts, **named), "a.xdsl")


def test_intervals_and_point_values_name_states_that_have_no_identifier():
    unnamed = "<state/><state/>"
    model = opened(
        cpt("A", inside=f"{unnamed}<intervals>0 2 inf</intervals>")
        + cpt("B", inside=f"{unnamed}<pointvalues>1 2.5</pointvalues>")
    ).model
    assert [model["A"].bins.find(x) for x in (-1, 0, 2, 1e9)] == [-1, 0, 1, 1]
    assert (model["A"].states, model["B"].states) == (("0 to 2", "2 to inf"), ("1", "2.5"))
    assert model["B"].values == (1, 2.5)


@pytest.mark.parametrize("edges", ["0 1", "0 2 1", "0 1 x", "0 nan 1"])
def test_bad_intervals_are_refused(edges):
    with pytest.raises(bn.FormatError, match=r"line 1: .*'A' need 3 edges in order"):
        opened(cpt(inside=f"{STATES}<intervals>{edges}</intervals>"))


def test_roles_costs_and_labels_are_read_but_serial_numbers_are_no_titles():
    states = '<state id="y" label="Ill" fault="true"/><state id="n" label="F12"/>'
    nodes = cpt("A", 'diagtype="target" ranked="true"', states) + cpt("B", 'diagtype="observation"')
    costs = '<observationcost><node id="B"><cost>2.5</cost></node></observationcost>'
    a, b = opened(nodes, rest=costs).model.members
    assert (a.role, a.ranked, a.faults, a.state_titles) == ("target", True, ("y",), ("Ill", "n"))
    assert (b.role, b.ranked, b.cost, a.cost) == ("test", False, 2.5, None)


SERIALS = '<state id="y" label="F2"/><state id="n" label="F3"/>'
GLOBAL_IDS = '<node id="A"><state id="y" globalid="F7"/><state id="n" globalid="F8"/></node>'


def serials_in(data):
    states = ElementTree.fromstring(data).iter("state")
    return sorted(state.items() for state in states if len(state.attrib) > 1)


@pytest.mark.parametrize("through", ["a.xdsl", "a.bn.json", "a.bif", "a.net", "a.dne"])
def test_serial_numbers_come_back_with_their_states(through):
    document = opened(cpt(inside=SERIALS), GLOBAL_IDS)
    assert not document.notes and document.model["A"].state_titles == ("y", "n")
    net = bn.Network(document.model).renamed("A", "B").with_states("B", ["n", "y"])
    written = encoded(parse(encoded(net, through).data, through), "b.xdsl")
    assert serials_in(written.data) == serials_in(smile(cpt(inside=SERIALS), GLOBAL_IDS))
    assert not written.notes and b"genie_" not in written.data


def test_a_serial_number_that_has_lost_its_place_is_named():
    net = bn.Network(opened(cpt(inside=SERIALS)).model)
    titled = net.with_node(net["A"].replace(state_labels=["Ill", ""]))
    for edited in titled, net.with_states("A", {"y": "yes"}):
        written = encoded(edited, "a.xdsl")
        assert b'id="n" label="F3"' in written.data and b"F2" not in written.data
        assert "serial numbers for the changed states of 'A'" in written.notes[0]


def test_a_global_id_is_written_once_and_stays_with_the_original():
    net = bn.Network(opened(cpt(), GLOBAL_IDS).model)
    (clipboard := Clipboard()).copy(net, ["A"])
    pasted = clipboard.paste(net).model
    written = encoded(pasted.with_edge(pasted.nodes[1], "A"), "a.xdsl")
    assert re.findall(rb'globalid="(\w+)"', written.data) == [b"F7", b"F8"]
    assert parse(written.data, "a.xdsl").model["A"].properties == net["A"].properties
    assert "repeated global ids" in " ".join(written.notes)


def test_a_title_that_looks_like_a_serial_number_stays_a_title():
    node = bn.Node("A", YES_NO, cpt=[1, 0], state_labels=["F1", ""], position=(0, 0))
    assert parse(encoded(bn.Network([node]), "a.xdsl").data, "a.xdsl").model["A"] == node


@pytest.mark.filterwarnings("ignore::bnwidgets.NetworkWarning")
def test_real_files_keep_their_serial_numbers(corpus, tmp_path):
    found = 0
    for source in corpus.glob("*/*/*.xdsl"):
        if serials := re.findall(rb'(?:label|globalid)="F\d+"', source.read_bytes()):
            bn.load(source).save(copy := tmp_path / source.name)
            again = re.findall(rb'(?:label|globalid)="F\d+"', copy.read_bytes())
            assert sorted(again) == sorted(serials)
            found += 1
    assert found


@pytest.mark.parametrize("name", ["Sub0", "Network1", "Untitled 2"])
def test_a_name_that_a_tool_made_up_is_no_title(name):
    assert opened(cpt(), genie=f'name="{name}"').model.title == ""
    assert opened(cpt(), genie=f'name="{name} revisited"').model.title == f"{name} revisited"


def test_submodels_are_groups_set_one_below_another_with_their_text_boxes():
    icon = '<node id="{}"><interior color="{}"/><position>0 0 20 20</position></node>'
    box = "<textbox><caption>Why</caption><position>30 10 90 30</position></textbox>"
    inner = f"<submodel><name>In/out</name>{icon.format('B', 'FF0000')}{box}</submodel>"
    drawing = f'{icon.format("A", "e5f6f7")}<submodel id="Outer">{inner}</submodel>'
    model = opened(cpt("A") + cpt("B"), drawing).model
    group = "Outer/In\N{DIVISION SLASH}out"
    drawn = [(node.position, node.colour, node.group) for node in model.members]
    assert drawn == [((10, 10), "", ""), ((10, 110), "#ff0000", group)]
    assert model.texts == (bn.TextBox("Why", (60, 120), (60, 20), group),)


def test_the_description_comments_and_properties_are_read():
    comments = '<comment>Seen</comment><state id="n"><comment>Rare</comment></state>'
    model = opened(
        cpt(inside=f'{STATES}<property id="unit">mm</property>'),
        rf'<comment>One\ntwo \\n</comment><node id="A">{comments}</node>',
        '<properties><property id="by">Me</property></properties>',
        'app="GeNIe 2" name="A clinic"',
    ).model
    assert (model.title, model.note, model.properties) == ("A clinic", "One\ntwo \\n", {"by": "Me"})
    assert (model["A"].note, model["A"].properties) == ("Seen\nn: Rare", {"unit": "mm"})
    assert opened(genie='name="Network3"').model.title == ""


CASES = """<cases><case name="Ill"><evidence node="A" state="n"/></case><case name="Ill"/>{}
</cases>"""


def test_cases_are_scenarios():
    old = '<case name="Old"><evidence node="A" state="y"/><evidence node="Z" state="y"/></case>'
    document = opened(rest=CASES.format(old))
    assert document.scenarios == {"Ill": Scenario({"A": "n"}), "Ill 2": Scenario()}
    assert "the case 'Old'" in document.notes[0]


def test_saving_a_loaded_network_keeps_the_files_cases(tmp_path):
    (path := tmp_path / "a.xdsl").write_bytes(smile(rest=CASES.format("")))
    bn.load(path).renamed("A", "B").save(path)
    assert read(path).scenarios["Ill"].evidence == {"B": "n"}
    with pytest.raises(bn.FormatError, match="its scenarios"):
        bn.Workspace(bn.load(path)).save(path)


def test_a_scenario_that_is_no_case_is_left_out_whole():
    scenarios = {"Set": Scenario({"tub": "yes"}, {"smoke": "no"}), "Seen": {"tub": "no"}}
    written = encoded(Document(bn.examples.asia(), scenarios=scenarios).checked(), "a.xdsl")
    assert list(parse(written.data, "a.xdsl").scenarios) == ["Seen"]
    assert "scenarios 'Set'" in written.notes[0]


def test_a_node_with_no_table_is_unfilled():
    document = opened(f'<cpt id="A">{STATES}</cpt>')
    assert document.model["A"].unfilled.all()
    assert "'A'" in document.notes[0]


def test_whatever_is_unknown_is_in_one_notice_and_settings_are_not():
    settings = '<node id="A"><barchart active="true"/><outline color="0000bb" width="2"/></node>'
    licence = "<!-- This network was created in GeNIe Academic -->"
    assert opened(cpt("A", 'target="false"'), settings, licence).notes == ()
    (notice,) = opened(
        cpt("A", 'mandatory="true" hue="3"', f"{STATES}<novelty/>"),
        '<node id="A"><question>Is it?</question><outline color="ff0000"/></node>'
        '<submodel id="S"/><arccomment parent="A" child="B">Why</arccomment>',
        '<!-- Mine --><observationcost><node id="A"><cost>1 2</cost></node></observationcost>',
    ).notes
    named = "mandatory 'hue' <novelty> question outline 'S' arcs XML conditional"
    assert [part for part in named.split() if part not in notice] == []


def test_a_node_with_one_state_gets_a_notice():
    (notice,) = encoded(bn.Network([bn.Node("A", ["only"], cpt=[1])]), "a.xdsl").notes
    assert re.search("GeNIe wants two states.*'A'", notice)


ICON = "name interior outline font position (comment )?"
SHEET = "((node|submodel|textbox) )*"
ORDER = {
    "smile": "(properties )?nodes (observationcost )?(cases )?extensions ",
    "cpt": "state (state )+(intervals )?(parents )?probabilities (property )*",
    "genie": f"(comment )?{SHEET}",
    "node": f"{ICON}|cost ",
    "submodel": ICON + SHEET,
    "textbox": "caption font position ",
}


def test_a_rich_network_follows_the_schema_and_comes_back():
    rich = {"bins": [0, 1, 2], "values": [1, 2], "role": "test", "cost": 3, "note": "Seen"}
    net = bn.Network(
        [
            bn.Node("Submodel1", YES_NO, cpt=[1, 0], group="G/H", position=(5.5, 300)),
            bn.Node("B", YES_NO, ["Submodel1"], [[1, 0]] * 2, properties={"a": "<b>"}, **rich),
            bn.Node("C", YES_NO, cpt=[1, 0], group="G", position=(200, 20), colour="#123456"),
        ],
        title='Say "when"',
        note="Why",
        texts=[bn.TextBox("One\ntwo", (40, 50), (80, 20), "G")],
    )
    document = Document(net, scenarios={"Ill": {"B": "y"}}).checked()
    data = encoded(document, "a.xdsl").data
    root = ElementTree.fromstring(data)
    for element in root.iter():
        children = "".join(f"{child.tag} " for child in element)
        assert re.fullmatch(ORDER.get(element.tag, ".*"), children), element.tag
    ids = [each.get("id") for each in (*root.iter("cpt"), *root.iter("submodel"))]
    assert len(set(ids)) == 5
    back = parse(data, "a.xdsl")
    assert (back.model.members, back.model.texts) == (net.members, net.texts)
    assert (back.model.title, back.scenarios, back.notes) == (net.title, document.scenarios, ())
