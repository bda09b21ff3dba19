"""The parts of XDSL that are read or are mere settings. Anything else is named as left out."""

import re
from xml.etree.ElementTree import Element

from bnwidgets.formats.parsing.leftovers import Leftover
from bnwidgets.formats.parsing.markup import Markup, attribute, text_of
from bnwidgets.formats.xdsl.tables import KINDS

_SHEET = "node:icon submodel textbox"
_STYLE = "name interior outline font position"
# By kind of element: its attributes, and its children as `tag`, or `tag:kind` where they differ.
_READ = {
    "smile": (
        "version id numsamples discsamples",
        "properties nodes dynamic observationcost cases extensions",
    ),
    "properties": ("", "property"),
    "property": ("id", ""),
    "nodes": ("", " ".join(f"{tag}:node" for tag in KINDS)),
    "dynamic": ("numslices", " ".join(f"{tag}:node" for tag in KINDS)),
    "node": (
        "id diagtype ranked dynamic order",
        "state intervals pointvalues parents probabilities resultingstates strengths parameters "
        "property utilities weights expression expressions",
    ),
    "expressions": ("", "expression"),
    "state": ("id label fault", ""),
    "observationcost": ("", "node:cost_of"),
    "cost_of": ("id", "parents cost"),
    "cases": ("", "case"),
    "case": ("name", "evidence comment"),
    "evidence": ("node state", ""),
    "extensions": ("", "genie"),
    "genie": ("version app name faultnameformat", f"comment diagautoformat plate {_SHEET}"),
    "icon": ("id faultnameformat", f"{_STYLE} comment state:drawn_state barchart"),
    "drawn_state": ("id globalid", "comment"),
    "submodel": ("id", f"name position window interior:style outline:style font:style {_SHEET}"),
    "textbox": ("", "caption position font:style"),
    "interior": ("color", ""),
    "outline": ("color width", ""),
    "font": ("color name size bold italic", ""),
}
_KINDS = {
    kind: (
        set(attributes.split()),
        {child.partition(":")[0]: child.rpartition(":")[2] for child in children.split()},
    )
    for kind, (attributes, children) in _READ.items()
}
_LEAF: tuple[set[str], dict[str, str]] = set(), {}
_SETTINGS = {"style", "barchart", "window", "plate", "diagautoformat"}
"""Window state and styling, which say nothing about the model."""
_USUAL_COLOURS = {"outline": ("000080", "0000bb", "000000"), "font": ("000000",)}
_ELEMENTS = {
    "algparams": "the settings of GeNIe's algorithms",
    "arccomment": "the comments on arcs",
    "comment": "the comments on submodels and text boxes",
    "costcomment": "the comments on the cost",
    "defcomment": "the comments on the table",
    "fix": "the treatments",
    "link": "the links to documents",
    "question": "the question",
    "target": "the targets of saved cases",
}
_ATTRIBUTES = {
    "category": "the categories of saved cases",
    "default": "the default state",
    "faultname": "the fault names",
    "mandatory": "the mandatory mark",
    "target": "the target mark",
}
_COMMENT = re.compile(rb"<!--(?!\s*+This (?:network|file) was created )")


def unread(markup: Markup) -> list[Leftover]:
    """Each element and attribute that the reader passes over. GeNIe's licence note is not one."""
    found: list[Leftover] = []
    _note_unread(markup.root, "smile", "", found)
    return found + ([("the XML comments", "")] if _COMMENT.search(markup.data) else [])


def _note_unread(element: Element, kind: str, owner: str, found: list[Leftover]) -> None:
    attributes, children = _KINDS.get(kind, _LEAF)
    if kind in ("node", "icon", "cost_of"):
        owner = attribute(element, "id")
    for name, value in element.items():
        # A name in braces, such as the place of the schema, belongs to XML itself.
        if name not in attributes and value not in ("", "false") and not name.startswith("{"):
            found.append((_ATTRIBUTES.get(name, f"the attribute {name[:30]!r}"), owner))
        elif (
            kind in _USUAL_COLOURS and name == "color" and value.lower() not in _USUAL_COLOURS[kind]
        ):
            found.append((f"the {kind} colour", owner))
    for child in element:
        if (inner := children.get(child.tag)) is None:
            if child.tag not in _ELEMENTS or child.attrib or text_of(child):
                found.append((_ELEMENTS.get(child.tag, f"the <{child.tag[:30]}> elements"), owner))
        elif inner not in _SETTINGS:
            _note_unread(child, inner, owner, found)
