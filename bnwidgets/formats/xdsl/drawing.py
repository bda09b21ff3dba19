"""What the author drew and wrote in GeNIe: names, comments, colours, submodels and text boxes."""

import re
from collections.abc import Collection, Iterator
from typing import Any
from xml.etree.ElementTree import Element

import numpy as np

from bnwidgets.formats.parsing.leftovers import Leftover
from bnwidgets.formats.parsing.markup import attribute, text_of
from bnwidgets.formats.parsing.properties import title_in
from bnwidgets.formats.parsing.tokens import point
from bnwidgets.model.details import Position
from bnwidgets.model.fields import TextBox
from bnwidgets.model.names import unused_name

APP = "bnwidgets"
DEFAULT_FILL = "e5f6f7"
_COLOUR = re.compile("[0-9a-f]{6}")
_ESCAPE = re.compile(r"\\([n\\])")
_SUBMODEL_GAP = 100
_LEAST_HEAP = 5


class Drawing:
    """The `<genie>` extension of a file.

    Each submodel has a sheet of its own in GeNIe, so the sheets are set one below another. In
    our own files they share one sheet already, and the `unplaced` nodes have made-up positions.
    """

    def __init__(self, root: Element, unplaced: Collection[str]) -> None:
        views = root.findall("extensions/genie")
        self.program = attribute(views[0], "app") if views else ""
        self.is_ours = self.program == APP
        self._unplaced = set(unplaced if self.is_ours else ())
        self._positions: dict[str, Position] = {}
        self.leftovers: list[Leftover] = []
        self._icons: dict[str, tuple[Element, str]] = {}
        self._texts: list[TextBox] = []
        self._bottom: float | None = None
        for view in views:
            for sheet, group in _sheets(view, ""):
                self._read_sheet(sheet, group)
        named = [view for view in views if "name" in view.attrib]
        title = attribute(named[0], "name") if named else attribute(root, "id")
        untitled = title == "Network" if self.is_ours else not title_in(title)
        self.description: dict[str, Any] = {
            "title": "" if untitled else title,
            "note": "\n".join(filter(None, (self._text(view.find("comment")) for view in views))),
            "texts": self._texts,
        }

    def details(self, name: str) -> dict[str, Any]:
        """How a node is drawn. The comments on its states follow its own."""
        if name not in self._icons:
            return {}
        icon, group = self._icons[name]
        on_states = (
            f"{attribute(state, 'id')}: {comment}"
            for state in icon.findall("state")
            if len(state) and (comment := self._text(state.find("comment")))
        )
        interior = icon.find("interior")
        fill = "" if interior is None else attribute(interior, "color").lower()
        return {
            "position": self._positions.get(name),
            "label": self._text(icon.find("name")),
            "note": "\n".join(filter(None, [self._text(icon.find("comment")), *on_states])),
            "group": group,
            "colour": fill if fill != DEFAULT_FILL and _COLOUR.fullmatch(fill) else None,
        }

    def global_ids(self, name: str) -> list[tuple[str, str]]:
        """Of a node's states."""
        states = self._icons[name][0].findall("state") if name in self._icons else ()
        return [(state.get("id", ""), state.get("globalid", "")) for state in states]

    def _read_sheet(self, sheet: Element, group: str) -> None:
        icons = {attribute(node, "id"): node for node in sheet.findall("node")}
        self._icons |= {name: (icon, group) for name, icon in icons.items()}
        placed = (name for name in icons if name not in self._unplaced)
        boxes = {name: box for name in placed if (box := _box(icons[name]))}
        heaped = not self.is_ours and _is_heap(boxes.values())
        centres = {name: centre for name, (centre, _) in boxes.items() if not heaped}
        texts = [
            (self._text(each.find("caption")), _box(each)) for each in sheet.findall("textbox")
        ]
        heights = [y for _, y in centres.values()]
        heights += [box[0][1] + side * box[1][1] for _, box in texts if box for side in (-0.5, 0.5)]
        shift = 0.0
        if heights and not self.is_ours:
            if self._bottom is not None:
                shift = self._bottom + _SUBMODEL_GAP - min(heights)
            self._bottom = max(heights) + shift
        self._positions |= {name: (x, y + shift) for name, (x, y) in centres.items()}
        for text, box in texts:
            if text and box:
                (x, y), size = box
                self._texts.append(
                    TextBox(text, (x, y + shift), size if all(size) else None, group)
                )
            elif text:
                self._texts.append(TextBox(text, group=group))
        if group and not (icons or texts or sheet.findall("submodel")):
            self.leftovers.append((f"the empty submodel {group[:60]!r}", ""))

    def _text(self, element: Element | None) -> str:
        """GeNIe writes a line break as a backslash and an n."""
        text = text_of(element)
        if "\\" in text and self.program.startswith("GeNIe"):
            return _ESCAPE.sub(lambda match: match[1].replace("n", "\n"), text).strip()
        return text


def _sheets(sheet: Element, group: str) -> Iterator[tuple[Element, str]]:
    """A sheet and all within it, each with the path of its group."""
    yield sheet, group
    names: set[str] = set()
    for submodel in sheet.findall("submodel"):
        name = text_of(submodel.find("name")) or attribute(submodel, "id") or "Submodel"
        name = unused_name(name.replace("/", "\N{DIVISION SLASH}"), names)
        names.add(name)
        yield from _sheets(submodel, f"{group}/{name}" if group else name)


def _is_heap(boxes: Collection[tuple[Position, Position]]) -> bool:
    """Whether icons lie so thick on one spot, as pgmpy's do, that they have no arrangement."""
    if len(boxes) < _LEAST_HEAP:
        return False
    centres, sizes = np.array(list(boxes)).swapaxes(0, 1)
    span = (centres + sizes / 2).max(axis=0) - (centres - sizes / 2).min(axis=0)
    return bool(sizes.prod(axis=1).sum() > span.prod())


def _box(icon: Element) -> tuple[Position, Position] | None:
    """The centre and the size."""
    if not (corners := point(text_of(icon.find("position")), 4)):
        return None
    left, top, right, bottom = corners
    return ((left + right) / 2, (top + bottom) / 2), (abs(right - left), abs(bottom - top))
