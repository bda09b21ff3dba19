"""Any panel as a picture: its own HTML and styles, inside an SVG image.

An untrusted notebook strips styles, MathML and SVG from its outputs, but leaves images alone.
"""

import math
import re
from copy import deepcopy
from dataclasses import dataclass
from html.parser import HTMLParser
from xml.etree.ElementTree import Element, SubElement, tostring

from bnwidgets.drawing.text import escaped, fit_for_xml
from bnwidgets.views.pictures import Image
from bnwidgets.views.snapshots.heights import guessed_height
from bnwidgets.views.snapshots.styles import styles_for

_NAMESPACES = {"svg": "http://www.w3.org/2000/svg", "math": "http://www.w3.org/1998/Math/MathML"}
_VOID = {"br", "col", "hr", "img", "input", "wbr"}
_FOR_GESTURES = ("data-op", "data-args", "data-hover", "data-key", "title", "tabindex", "on")
_MIXED_CASE = {name.lower(): name for name in ("viewBox", "preserveAspectRatio")}
_XML_NAME = re.compile(r"[a-z][a-z0-9-]*")
_FRAME = "bnw bnw-snapshot"


@dataclass(frozen=True)
class Seen:
    """What only a browser knows about a panel; see frontend/src/snapshot.ts."""

    height: float
    switches: tuple[bool, ...]
    """For each radio button and disclosure in turn, whether it is on."""


def panel_image(markup: str, width: int, seen: Seen | None) -> Image:
    panel = _Parser().parse(markup)
    if seen:
        _switch(panel, seen.switches)
    for private in panel.findall(".//*[@data-private]"):  # It quotes a table of data.
        instead, seen = private.attrib["data-private"], None
        private.clear()
        private.tag, private.text = "p", instead
    for menu in panel.iter("select"):  # A closed menu shows one option, and may list every node.
        options = list(menu.iter("option"))
        menu[:] = [each for each in options if "selected" in each.attrib] or options[:1]
    shown = _as_shown(panel)
    # A little is added, since the reader's fonts may differ.
    height = math.ceil(1.02 * (seen.height if seen else guessed_height(shown, width)) + 8)
    classes = " ".join([_FRAME, *(each.get("class", "") for each in panel.iter())])
    svg = (
        f'<svg xmlns="{_NAMESPACES["svg"]}" width="{width}" height="{height}" '
        f'viewBox="0 0 {width} {height}" style="color-scheme:light dark">'
        '<foreignObject width="100%" height="100%">'
        f'<div xmlns="http://www.w3.org/1999/xhtml" class="{_FRAME}">'
        f"<style>{escaped(styles_for(frozenset(classes.split())))}</style>"
        f"{tostring(panel, 'unicode')}</div></foreignObject></svg>"
    )
    return Image.of(svg, " ".join(" ".join(shown.itertext()).split()), width)


def _switch(panel: Element, states: tuple[bool, ...]) -> None:
    switches = (e for e in panel.iter() if e.tag == "details" or e.get("type") == "radio")
    for element, on in zip(switches, states, strict=False):
        name = "open" if element.tag == "details" else "checked"
        element.attrib.pop(name, None)
        if on:
            element.set(name, "")


def _as_shown(panel: Element) -> Element:
    """A copy without what is folded away, or waits for a question to be answered."""
    panel = deepcopy(panel)
    for parent in panel.iter():
        if parent.tag == "details" and "open" not in parent.attrib:
            del parent[1:]
        for child in parent:
            waits = child.get("role") == "status" or child.get("class") == "bnw-worked"
            unanswered = waits and parent.find(".//input[@checked]") is None
            if unanswered and parent.find(".//input[@type='radio']") is not None:
                child.clear()
    return panel


class _Parser(HTMLParser):
    """Reads HTML, however loosely written, into a tree that is fit for XML."""

    def parse(self, markup: str) -> Element:
        self._open = [Element("div", {"class": "bnw-panel"})]
        self.feed(fit_for_xml(markup))
        self.close()
        return self._open[0]

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        if not _XML_NAME.fullmatch(tag):
            return
        kept = {
            _MIXED_CASE.get(name, name): value or ""
            for name, value in attrs
            if _XML_NAME.fullmatch(name) and not name.startswith(_FOR_GESTURES)
        }
        if tag in _NAMESPACES:
            kept["xmlns"] = _NAMESPACES[tag]
        if tag in ("button", "input", "select", "textarea") and kept.get("type") != "radio":
            kept["tabindex"] = "-1"
        element = SubElement(self._open[-1], tag, kept)
        if tag not in _VOID:
            self._open.append(element)

    def handle_endtag(self, tag: str) -> None:
        depths = [depth for depth, each in enumerate(self._open) if depth and each.tag == tag]
        if depths:
            del self._open[depths[-1] :]

    def handle_data(self, data: str) -> None:
        parent = self._open[-1]
        if parent.tag == "script":
            return
        if len(parent):
            parent[-1].tail = (parent[-1].tail or "") + data
        else:
            parent.text = (parent.text or "") + data
