"""Reading GeNIe's XDSL."""

from xml.etree.ElementTree import Element

from bnwidgets.formats.parsing import assembly
from bnwidgets.formats.parsing.leftovers import Leftover, gathered
from bnwidgets.formats.parsing.markup import Markup, attribute
from bnwidgets.formats.parsing.reserved import UNPLACED
from bnwidgets.formats.parsing.unfinished import unfilled_notice
from bnwidgets.formats.xdsl.cases import scenarios_in
from bnwidgets.formats.xdsl.drawing import Drawing
from bnwidgets.formats.xdsl.nodes import costs_in, declared_node, properties_in
from bnwidgets.formats.xdsl.plate import slices_in, with_plate
from bnwidgets.formats.xdsl.sums import with_weights
from bnwidgets.formats.xdsl.tables import KINDS
from bnwidgets.formats.xdsl.vocabulary import unread
from bnwidgets.model.by_step import FIRST_STEPS
from bnwidgets.model.document import Document
from bnwidgets.model.errors import FormatError

_OTHER_KINDS = {"equation": "continuous equation", "noisyadder": "noisy-adder"}
# aGrUM reverses parents on reading too, so some of its files are right, and we cannot tell which.
_AGRUM_NOTE = (
    "aGrUM saved this file, and may have reversed the parents in the tables of {}. "
    "They were read as GeNIe reads them. Check them, or save from aGrUM as XMLBIF."
)


def parse(data: bytes, filename: str) -> Document:
    """The network in an XDSL file. Nodes go by their identifiers; their names become labels.

    >>> text = b'''<smile><nodes><cpt id="A"><state id="on"/><state id="off"/>
    ...   <probabilities>0.2 0.8</probabilities></cpt></nodes></smile>'''
    >>> parse(text, "switch.xdsl").model["A"].cpt
    array([0.2, 0.8])
    """
    return read(Markup(data, filename))[0]


def read(markup: Markup) -> tuple[Document, list[Leftover]]:
    """The document, and what in the file it leaves out."""
    root, nodes = markup.root, _nodes(markup)
    properties = properties_in(*root.findall("properties"))
    drawing = Drawing(root, unplaced=properties.pop(UNPLACED, "").split())
    leftovers = [*unread(markup), *drawing.leftovers]
    costs, declared = costs_in(root, leftovers), []
    for name, node in nodes:
        try:
            declared.append(declared_node(name, node, markup, drawing, costs.get(name), leftovers))
        except FormatError as error:
            raise markup.error(str(error), node) from None
    declared, on_plate = with_plate(declared, markup)
    declared, formulas = with_weights(declared, markup)
    model = assembly.assembled(declared, markup, properties=properties, **drawing.description)
    scenarios = scenarios_in(root, model, leftovers)
    by_agrum = drawing.program.startswith("aGrUM")
    doubtful = [each.name for each in declared if by_agrum and len(each.parents) > 1]
    notes = (
        *assembly.notes_on({_AGRUM_NOTE: doubtful}),
        *on_plate,
        *formulas,
        *unfilled_notice(model),
    )
    notes += assembly.left_out(gathered(leftovers))
    steps = slices_in(markup) if model.dag.is_temporal else FIRST_STEPS
    return Document(model, notes=notes, scenarios=scenarios, steps=steps), leftovers


def _nodes(markup: Markup) -> list[tuple[str, Element]]:
    """The nodes by identifier. Any other kind is refused."""
    root = markup.root
    if root.tag != "smile":
        advice = "Name it .xml." if root.tag == "bif" else "Save it again from GeNIe."
        raise markup.error(f"This is not XDSL: it starts with <{root.tag[:30]}>. {advice}", root)
    nodes = [(attribute(node, "id"), node) for group in root.findall("nodes") for node in group]
    others = [
        (_OTHER_KINDS.get(node.tag, node.tag[:30]), name, node)
        for name, node in nodes
        if node.tag not in KINDS
    ]
    assembly.refuse_other_kinds(others, markup)
    return nodes
