"""Blocks of cells to and from spreadsheets, as tab-separated text."""

import csv
import io
import itertools
import re
from collections.abc import Callable, Iterable, Sequence

from bnwidgets.model.document import Cell
from bnwidgets.model.errors import NetworkError
from bnwidgets.model.names import first_repeat, listing, state_position
from bnwidgets.model.table import Family
from bnwidgets.views.table.cells import Block, Entries
from bnwidgets.views.typed import read_cell

Lines = list[list[str]]
RowAt = Callable[[int], Sequence[Cell]]
_PROBABILITY = re.compile(r"(?:p|pr|prob|probability)\s*[(\[]([^|]*)(?:\|.*)?[)\]]", re.IGNORECASE)


def copied(row_at: RowAt, block: Block) -> str:
    """The numbers of a block, to full precision."""
    span = slice(block.columns.start, block.columns.stop)
    return _text(row_at(row)[span] for row in block.rows)


def copied_table(family: Family, row_at: RowAt) -> str:
    """The whole table, under a header and beside its parents' states."""
    labels = enumerate(itertools.product(*family.parent_states))
    rows = ((*states, *row_at(row)) for row, states in labels)
    return _text(itertools.chain([(*family.parents, *family.states)], rows))


def _text(rows: Iterable[Sequence[Cell]]) -> str:
    output = io.StringIO()
    csv.writer(output, delimiter="\t", lineterminator="\n").writerows(map(_field, r) for r in rows)
    return output.getvalue().removesuffix("\n")


def _field(cell: Cell) -> str:
    if not isinstance(cell, str):
        return repr(cell).removesuffix(".0")
    # An apostrophe keeps a spreadsheet from running the label as a formula.
    return f"'{cell}" if cell.lstrip().startswith(("=", "+", "-", "@", "'")) else cell


def pasted(family: Family, text: str, selected: Block) -> Entries:
    """Where each pasted number goes: by its labels if it has any, or else from the selection.

    A single number, row or column is repeated to fill the selection.
    """
    lines = cells_of(family, text)
    if not family.parents:
        lines = _as_row(family, lines)
    header = lines.pop(0) if _has_header(family, lines) else None
    if not lines:
        raise NetworkError("There are no numbers in what was pasted.")
    n_labels = _count_labels(family, header, lines)
    numbers = [[_number(cell) for cell in line[n_labels:]] for line in lines]
    rows: Sequence[int]
    columns: Sequence[int]
    if n_labels and family.parents:
        rows = _labelled_rows(family, header, [line[:n_labels] for line in lines])
    else:
        rows = _span(len(numbers), selected.rows, family.n_rows, "row")
    if header:
        columns = [_position(family.name, family.states, cell) for cell in header[n_labels:]]
        if (twice := first_repeat([family.states[column] for column in columns])) is not None:
            raise NetworkError(f"The pasted header has {twice!r} twice.")
    else:
        columns = _span(len(numbers[0]), selected.columns, len(family.states), "column")
    entries = {
        row: {at: p for at, p in zip(columns, itertools.cycle(line)) if p is not None}
        for row, line in zip(rows, itertools.cycle(numbers))
    }
    if not any(entries.values()):
        raise NetworkError("There are no numbers in what was pasted.")
    return {row: cells for row, cells in entries.items() if cells}


def pasted_list(family: Family, text: str) -> Entries | None:
    """Every cell of a joint, from one row or column of numbers, or from a line for each cell."""
    lines = _split(text)
    if len(lines) == 1:
        lines = [[cell] for cell in lines[0]]
    if not is_number(lines[0][-1]):
        lines[0][-1] = "p"  # Whatever the header calls the numbers.
    axes = (*family.parents, family.name), (*family.parent_states, family.states)
    long, width = Family("the joint", ("p",), *axes), len(family.states)
    try:
        listed = pasted(long, _text(lines), Block(range(1), range(1)))
    except NetworkError:
        return None
    if len(listed) < long.n_rows:
        return None
    return {r: {c: listed[r * width + c][0] for c in range(width)} for r in range(family.n_rows)}


def is_number(cell: str) -> bool:
    return not isinstance(read_cell(cell), str)


def _number(cell: str) -> float | None:
    number = read_cell(cell)
    if isinstance(number, str) and number:
        raise NetworkError(f"Nothing was pasted, because {number[:40]!r} is not a number.")
    return None if isinstance(number, str) else number


def _split(text: str) -> Lines:
    """The cells, as a rectangle without empty lines or columns at its edges."""
    text = re.sub(r"\n[^\n]*dtype: \w+\s*\Z", "", text.removeprefix("\ufeff"))  # From pandas.
    last = text.strip().rpartition("\n")[2]

    def share_of_numbers(separator: str) -> float:
        cells = last.split(separator)
        return sum(map(is_number, cells)) / len(cells)

    separator = "\t" if "\t" in text else max("\t; ,", key=share_of_numbers)
    reader = csv.reader(io.StringIO(text, newline=""), delimiter=separator, skipinitialspace=True)
    try:
        lines = [[cell.strip() for cell in line] for line in reader]
    except csv.Error as error:
        raise NetworkError(f"What was pasted is not a block of cells ({error}).") from None
    return _trimmed([line for line in lines if any(line)])


def _trimmed(lines: Lines) -> Lines:
    used = {at for line in lines for at, cell in enumerate(line) if cell}
    if not used:
        raise NetworkError("There are no numbers in what was pasted.")
    start, stop = min(used), max(used) + 1
    return [(line + [""] * (stop - len(line)))[start:stop] for line in lines]


def cells_of(family: Family, text: str) -> Lines:
    """The pasted cells, less any titles above them."""
    lines = _split(text)

    def is_title(line: list[str]) -> bool:
        first, *others = filter(None, line)
        return not (others or is_number(first) or find_label(family.states, first) is not None)

    # Above a single column, a word is a header or a mistyped number, and is not passed over.
    if len(lines[0]) == 1 or all(map(is_title, lines)):
        return lines
    return _trimmed(list(itertools.dropwhile(is_title, lines)))


def _as_row(family: Family, lines: Lines) -> Lines:
    """A prior written down a column, with or without its states, as a row."""
    heading = not any(
        is_number(cell) or find_label(family.states, cell) is not None for cell in lines[0]
    )
    if heading and len(lines) == len(family.states) + 1 > 2:
        lines = _trimmed(lines[1:])
    named = [line for line in lines if find_label(family.states, line[0]) is not None]
    beside_states = len(lines[0]) == 2 and len(named) == len(lines) > 1
    alone = len(lines[0]) == 1 and is_number(lines[0][0])
    if alone or (beside_states and find_label(family.states, lines[0][1]) is None):
        return [list(line) for line in zip(*lines, strict=True)]
    return lines


def find_label(names: Sequence[str], cell: str) -> int | None:
    """Where a label stands, allowing for what spreadsheets do to case, spaces and apostrophes."""
    for label in (cell.removeprefix("'"), cell):
        if label in names:
            return names.index(label)
    wanted = cell.removeprefix("'").strip().casefold()
    alike = [at for at, name in enumerate(names) if name.strip().casefold() == wanted]
    if alike:
        return alike[0] if len(alike) == 1 else None
    # Headers such as P(yes), P(Wet = yes | Rain) and Wet = yes.
    inner = event[1] if (event := _PROBABILITY.fullmatch(cell)) else cell.partition("=")[2]
    return find_label(names, inner.strip()) if inner.strip() else None


def _position(node: str, states: Sequence[str], cell: str) -> int:
    found = find_label(states, cell)
    return state_position(node, states, cell) if found is None else found


def _has_header(family: Family, lines: Lines) -> bool:
    first = lines[0]
    if not is_number(first[-1]):
        named = find_label(family.states, first[-1]) is not None
        return named or (len(lines) > 1 and not any(map(is_number, first)))
    # States such as 0 and 1 look like probabilities, so the rest of the block has to tell.
    states = first[-len(family.states) :]
    if any(find_label(family.parents, cell) is not None and not is_number(cell) for cell in first):
        return find_label(family.parent_states[0], first[0]) is None
    if len(lines) == 1 or {find_label(family.states, s) for s in states} != {
        *range(len(family.states))
    }:
        return False
    total = sum(cell for cell in map(read_cell, states) if not isinstance(cell, str))
    return len(lines) == family.n_rows + 1 or abs(total - 1) > 1e-9 or not first[0]


def _count_labels(family: Family, header: list[str] | None, lines: Lines) -> int:
    """How many columns on the left hold labels."""
    width, n_parents = len(lines[0]), len(family.parents)
    if width == n_parents + len(family.states):
        first = lines[0][0]
        if not n_parents or header or not is_number(first):
            return n_parents
        return 0 if find_label(family.parent_states[0], first) is None else n_parents
    if (
        header
        and n_parents
        and {find_label(family.parents, c) for c in header} >= {*range(n_parents)}
    ):
        return n_parents
    words = [cell and not is_number(cell) for cell in lines[0][:-1]]
    return max((at + 1 for at, word in enumerate(words) if word), default=0)


def _labelled_rows(family: Family, header: list[str] | None, labels: Lines) -> list[int]:
    n_parents = len(family.parents)
    if len(labels[0]) != n_parents:
        raise NetworkError(
            f"The pasted rows start with {len(labels[0])} label(s), such as {labels[0][0]!r}, but "
            f"{family.name!r} needs one for each of {listing(family.parents)}, or none."
        )
    order = list(range(n_parents))
    if header and n_parents > 1 and any(header[:n_parents]):
        named = [find_label(family.parents, cell) for cell in header[:n_parents]]
        if set(named) != set(order):
            raise NetworkError(
                f"The pasted rows are labelled by {listing(header[:n_parents])}, "
                f"but the parents of {family.name!r} are {listing(family.parents)}."
            )
        order = [named.index(parent) for parent in order]
    rows: dict[int, None] = {}
    above = labels[0]
    for line in labels:
        above = [cell or merged for cell, merged in zip(line, above, strict=True)]
        axes = zip(family.parents, family.parent_states, order, strict=True)
        row = family.row_number([states[_position(p, states, above[at])] for p, states, at in axes])
        if row in rows:
            raise NetworkError(f"What was pasted gives {family.row_text(row)} twice.")
        rows[row] = None
    return list(rows)


def _span(size: int, selected: range, total: int, noun: str) -> range:
    """The rows or columns that a block of this size covers."""
    if size == 1:
        return selected
    if size == total:
        return range(total)
    if selected.start + size > total:
        room = f"only {total - selected.start:,} from the selected cell on"
        raise NetworkError(
            f"Nothing was pasted: the block has {size:,} {noun}s of numbers, "
            f"but the table has {f'only {total:,}' if size > total else room}."
        )
    return range(selected.start, selected.start + size)
