"""Which way round a pasted block is. GeNIe writes a node's states down the side."""

from collections.abc import Callable

from bnwidgets.model.document import Row
from bnwidgets.model.errors import NetworkError
from bnwidgets.model.table import Family
from bnwidgets.views.table.cells import Entries
from bnwidgets.views.table.clipboard import cells_of, find_label, is_number

TRANSPOSED = "The block was transposed, since its states ran down the side."


def spoken_in(text: str, names: Family, titles: Family) -> Family:
    """The labels that the text has more of."""
    cells = {cell.casefold() for line in cells_of(names, text) for cell in line}

    def share(family: Family) -> int:
        labels = family.parents, family.states, *family.parent_states
        return len(cells & {label.casefold() for each in labels for label in each})

    return titles if share(titles) > share(names) else names


def either_way(
    family: Family, text: str, place: Callable[[str], Entries], problem: Callable[[Row], str]
) -> tuple[Entries, bool]:
    """Where the numbers go, and whether they were transposed.

    They are, only if their labels, shape or sums rule the usual reading out.
    """
    lines, width = cells_of(family, text), len(family.states)
    side = lines[-1][0]
    beside_states = not is_number(side) and find_label(family.states, side) is not None
    if not family.parents or (len(lines) < width and not beside_states):
        return place(text), False
    shared = any(find_label(states, side) is not None for states in family.parent_states)
    # A state that a parent has too may label a row, unless headers or its length say otherwise.
    may_be_row = shared and is_number(lines[0][-1]) and len(lines[-1]) <= 1 + width
    if width == 1 and side and not is_number(side):
        lines[-1][0] = family.states[0]  # Whatever the utilities are called.
    turned = "\n".join("\t".join([*column, ""]) for column in zip(*lines, strict=True))

    def fits(entries: Entries) -> bool:
        rows = [tuple(cells.values()) for cells in entries.values()]
        return all(not problem(row) if len(row) == width else _has_room(row) for row in rows)

    usual, other = _tried(place, text), _tried(place, turned)
    if isinstance(other, NetworkError):
        if isinstance(usual, NetworkError):
            raise other if beside_states and not shared else usual
        return usual, False
    whole = all(len(cells) == width for cells in other.values())
    if isinstance(usual, NetworkError):
        by_labels = beside_states and not may_be_row
        if not (by_labels or (whole and (fits(other) or len(other) == family.n_rows))):
            raise usual
        return other, True
    return (other, True) if whole and fits(other) and not fits(usual) else (usual, False)


def _has_room(cells: Row) -> bool:
    return sum(map(float, cells)) <= 1 + 1e-9


def _tried(place: Callable[[str], Entries], text: str) -> Entries | NetworkError:
    try:
        return place(text)
    except NetworkError as error:
        return error
