"""Writing the drawing: GeNIe's main sheet, and a submodel for each group."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import count

from bnwidgets.formats.writing.dialect import Entry
from bnwidgets.formats.writing.text import element, empty, legal, nested, tag
from bnwidgets.formats.xdsl.drawing import DEFAULT_FILL
from bnwidgets.formats.xdsl.serials import GLOBAL_IDS, serials_of
from bnwidgets.model.details import Position
from bnwidgets.model.fields import TextBox

FONT = {"color": "000000", "name": "Arial", "size": "8"}
SUBMODEL_FILL = "ffff99"
_OUTLINE, _FONT = empty("outline", color="000080"), empty("font", **FONT)
_ICON_SIZE, _TEXT_SIZE = (100, 50), (200, 50)
_COLUMN, _ROW, _PANEL = 140, 100, 120


@dataclass
class _Sheet:
    lines: list[str] = field(default_factory=list)
    centres: list[Position] = field(default_factory=list)
    """Of everything on it or within its submodels."""
    submodels: dict[str, "_Sheet"] = field(default_factory=dict)

    def add(self, group: str, centre: Position, lines: Iterable[str]) -> None:
        sheet = self
        for name in group.split("/") if group else ():
            sheet = sheet.submodels.setdefault(name, _Sheet())
            sheet.centres.append(centre)
        sheet.lines += lines


def sheet_lines(entries: Sequence[Entry], texts: Sequence[TextBox], plate: bool) -> Iterator[str]:
    """The nodes, which come parents first, and the text boxes."""
    main, centres = _Sheet(), _centres(entries)
    if plate:
        repeating = [centres[entry.family.name] for entry in entries if not entry.node.static]
        main.lines.append(_plate(repeating or list(centres.values())))
    for entry in entries:
        name, node = entry.family.name, entry.node
        fill = node.colour.removeprefix("#") or DEFAULT_FILL
        icon = [*_icon(entry.label, fill, centres[name])]
        icon += [element("comment", entry.note)] if entry.note else []
        serials = zip(entry.family.states, serials_of(node, GLOBAL_IDS), strict=False)
        icon += [empty("state", id=state, globalid=serial) for state, serial in serials if serial]
        main.add(node.group, centres[name], nested(tag("node", id=name), icon))
    bottom = max(y for _, y in centres.values())
    for number, box in enumerate(texts, 1):
        centre = box.position or (_TEXT_SIZE[0], bottom + number * _ROW)
        lines = element("caption", legal(box.text)), _FONT
        place = _position(centre, box.size or _TEXT_SIZE)
        main.add(box.group, centre, nested("<textbox>", [*lines, place]))
    # Submodels and nodes share one set of identifiers.
    numbered = (f"Submodel{number}" for number in count(1))
    return _lines(main, (name for name in numbered if name not in centres))


def _plate(centres: Sequence[Position]) -> str:
    """Around the repeating nodes, with a panel on each side for the first and last conditions."""
    across, down = zip(*centres, strict=True)
    margin = _PANEL + _ICON_SIZE[0]
    corners = min(across) - margin, min(down) - _ROW, max(across) + margin, max(down) + _ROW
    text = " ".join(str(round(at)) for at in corners)
    return element("plate", text, leftwidth=str(_PANEL), rightwidth=str(_PANEL))


def _lines(sheet: _Sheet, ids: Iterator[str]) -> Iterator[str]:
    yield from sheet.lines
    for name, submodel in sheet.submodels.items():
        x, y = (sum(axis) / len(axis) for axis in zip(*submodel.centres, strict=True))
        opening, icon = tag("submodel", id=next(ids)), _icon(legal(name), SUBMODEL_FILL, (x, y))
        yield from nested(opening, [*icon, *_lines(submodel, ids)])


def _centres(entries: Sequence[Entry]) -> dict[str, Position]:
    """GeNIe's schema wants every position, so nodes with none go in rows below the others."""
    centres = {e.family.name: e.node.position for e in entries if e.node.position is not None}
    bottom = max((y for _, y in centres.values()), default=0)
    depths: dict[str, int] = {}
    filled: Counter[int] = Counter()
    for entry in entries:
        name, parents = entry.family.name, entry.family.parents
        if name not in centres:
            row = depths[name] = 1 + max((depths.get(parent, 0) for parent in parents), default=0)
            filled[row] += 1
            centres[name] = filled[row] * _COLUMN, bottom + row * _ROW
    return centres


def _icon(name: str, fill: str, centre: Position) -> Iterator[str]:
    yield element("name", name)
    yield empty("interior", color=fill)
    yield _OUTLINE
    yield _FONT
    yield _position(centre, _ICON_SIZE)


def _position(centre: Position, size: Position) -> str:
    left, top = (round(at - extent / 2) for at, extent in zip(centre, size, strict=True))
    right, bottom = round(2 * centre[0]) - left, round(2 * centre[1]) - top
    return element("position", f"{left} {top} {right} {bottom}")
