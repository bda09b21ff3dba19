"""The attributes of a NET file: which mean something here, which are settings, and the author's."""

import re
from collections.abc import Iterator, Mapping
from functools import lru_cache
from typing import Any

from bnwidgets.formats.hugin.structure import Structure
from bnwidgets.formats.parsing.blocks import Block
from bnwidgets.formats.parsing.leftovers import Leftover
from bnwidgets.formats.parsing.properties import title_in

ROLES = {"TARGET": "target", "OBSERVATION": "test"}
"""SamIam's `diagnosistype`."""
USUAL_COLOUR = "16"
"""That of a discrete chance node, in Hugin's palette."""
OF_NODES = re.compile(
    r"states|subtype|state_values|label|position|diagnosistype|dslxsubmodel"
    r"|hr_(?:desc|state_[0-9]+|group)"
)
OF_NETWORK = re.compile(
    r"label|name|inputs|outputs|hr_(?:desc|groups_(?:groupnames|groupcolors|usergroupsno))"
)
SETTINGS = re.compile(
    r"node_size|software|(?:hr|hruntime)_(?:"
    r"(?:color|compile|font|grid|monitor|oobn|propagate|toolbar|zoom|interfacenode)_\w*|\w*_link"
    r"|link(?:mode|group|controlpoints)|nodesize|node_label_style|dbn_num_slices|groups_ids)"
    r"|unbbayes_color_\w*|\w*enginegenerator[0-9]*l?|dslxextra_definitionxdiagnosis_type"
)
"""Window state, styling and the choice of algorithms, in Hugin, UnBBayes and SamIam."""
_DEFAULTS = {"excludepolicy": "include whole CPT", "iscptvalid": "true", "hr_html_desc": "0"}
_SAMIAM_FLAG = re.compile(r"is(?:\w+variable|queryparticipant)")


def own_attributes(block: Block, name: str, leftovers: list[Leftover]) -> dict[str, str]:
    """The author's attributes of the node with this name, or with "" of the network.

    Those of Hugin's own that are not known here join the `leftovers`.
    """
    own = {}
    for key, field in block.fields.items():
        if _is_known(key, bool(name)):
            continue
        text, spelt = block.text(key), field["name"]
        if _is_default(key, text, name):
            continue
        if not key.startswith(("hr_", "hruntime_")):
            own[spelt] = text
        elif text:
            leftovers.append((f"the attribute {spelt[:30]!r}", name))
    return own


@lru_cache(maxsize=256)
def _is_known(key: str, of_node: bool) -> bool:
    return bool((OF_NODES if of_node else OF_NETWORK).fullmatch(key) or SETTINGS.fullmatch(key))


def _is_default(key: str, text: str, name: str) -> bool:
    if key == "id":
        return text == name
    if key.startswith("hr_realname_"):
        return text.lower() == key.removeprefix("hr_realname_")
    return text == _DEFAULTS.get(key) or (text == "false" and bool(_SAMIAM_FLAG.fullmatch(key)))


def _header_text(structure: Structure, key: str) -> str:
    return next(filter(None, (header.text(key) for header in structure.headers)), "")


def description(structure: Structure, leftovers: list[Leftover]) -> dict[str, Any]:
    """The network's title, note and properties."""
    names = _header_text(structure, "label"), _header_text(structure, "name"), structure.class_name
    title = next((name for name in names if name and title_in(name)), "")
    properties: dict[str, str] = {}
    for header in structure.headers:
        properties |= own_attributes(header, "", leftovers)
    if any(_header_text(structure, key).strip("() \t\n") for key in ("inputs", "outputs")):
        leftovers.append(("which nodes are the class's inputs and outputs", ""))
    return {"title": title, "note": _header_text(structure, "hr_desc"), "properties": properties}


def group_names(structure: Structure) -> dict[str, str]:
    """Hugin's groups, by the number that their nodes give."""
    names = _header_text(structure, "hr_groups_groupnames").split("\t")
    return {str(number): name for number, name in enumerate(names, 1) if name.strip()}


def unread_of_groups(structure: Structure, used: set[str]) -> Iterator[Leftover]:
    names = group_names(structure).values()
    yield from ((f"the empty group {name[:60]!r}", "") for name in names if name not in used)
    colours = set(_header_text(structure, "hr_groups_groupcolors").split())
    if used & set(names) and colours - {USUAL_COLOUR}:
        yield "the colours of the groups (numbers in Hugin's own palette)", ""


def group_of(node: Block, name: str, groups: Mapping[str, str], leftovers: list[Leftover]) -> str:
    """From Hugin's number, or the submodel that SamIam keeps from GeNIe."""
    number = node.text("hr_group").strip()
    if number in ("", "0"):
        submodel = node.text("dslxsubmodel")
        return "" if submodel == "Root Submodel" else submodel
    if number not in groups:
        leftovers.append(("the unnamed group", name))
    return groups.get(number, "")


def is_by_hugin(structure: Structure) -> bool:
    """Whether Hugin's own editor saved the file."""
    return any(key.startswith("hr_compile_") for h in structure.headers for key in h.fields)
