"""How tall a panel is where no browser can say, as under `nbconvert --execute`.

A guess errs on the tall side: too much leaves a blank, and too little cuts the picture short.
"""

import math
from xml.etree.ElementTree import Element

_LINE, _FORMULA_LINE, _GAP, _CHARACTER = 19, 30, 9, 7.5
_TILE_WIDTH = 245
_TALLEST_PICTURE = 600
_ONE_LINE = {"tr": 27, "select": 26, "input": 26}
"""The heights of tags and classes that never wrap."""
_BLOCKS = {"div", "p", "ul", "ol", "li", "h3", "h4", "form", "fieldset", "section", "details"}
_BLOCKS |= {"table", "thead", "tbody", "tfoot", "svg", "summary", "button", "label", *_ONE_LINE}


def guessed_height(panel: Element, width: float) -> float:
    return 1.05 * _height(panel, width) + 20


def _height(element: Element, width: float) -> float:
    tag, classes = element.tag, element.get("class", "").split()
    if tag == "svg":
        return min(float(element.get("height", _LINE)), _TALLEST_PICTURE)
    if fixed := max(_ONE_LINE.get(name, 0) for name in (tag, *classes)):
        return fixed + _LINE * (element.find(".//mfrac") is not None)
    if "bnw-bar" in classes:  # Its label wraps in the first quarter or so.
        return _LINE * math.ceil(max(map(_length, element), default=1) / (width / 4))
    if tag == "label" or "bnw-row" in classes:
        return _FORMULA_LINE * math.ceil((_length(element) + 45 * len(element)) / width)
    if "bnw-tiles" in classes:
        columns = max(int(width // _TILE_WIDTH), 1)
        tiles = [_height(tile, width / columns) + _GAP for tile in element]
        return sum(max(tiles[at : at + columns]) for at in range(0, len(tiles), columns))
    # A button with much in it is a small layout of its own, such as a labelled bar.
    blocks = [e for e in element if e.tag in _BLOCKS or (tag == "button" and len(element) > 2)]
    inside = sum(_height(block, width - 12) + _GAP * (block.tag != "tr") for block in blocks)
    lines = math.ceil((_length(element) - sum(map(_length, blocks))) / width)
    return inside + lines * (_LINE if element.find(".//math") is None else _FORMULA_LINE)


def _length(element: Element) -> float:
    """In pixels, of its text on one line."""
    return _CHARACTER * sum(len(text.strip()) for text in element.itertext())
