"""Netica's case files: comments, runs of blanks between cells, `*` for missing, and NumCases."""

import re
from dataclasses import replace

from bnwidgets.data.files import delimited
from bnwidgets.data.files.grid import Grid
from bnwidgets.data.files.opening import Upload
from bnwidgets.data.options import Options
from bnwidgets.model.errors import DataError

_COMMENT = re.compile(r'("[^"\n]*")|//.*|/\*(?s:.*?)\*/|~->\[.*?\]->~')
_CELL = re.compile(r'"[^"]*"|[^\s,]+')
_UNCERTAIN = re.compile(r"(?<![^\s,])(?:~?\{[^}\n]*\}|~?\[[^\]\n]*\]|~\w+|[-\d.]+\+-[\d.]+)")


def is_case_file(file: Upload) -> bool:
    named = file.name.lower().removesuffix(".gz").endswith(".cas")
    return named or b"~->[CASE-1]->~" in file.data[:500]


def read(file: Upload, options: Options) -> Grid:
    text = _COMMENT.sub(lambda found: found[1] or "\n" * found[0].count("\n"), file.data.decode())
    if found := _UNCERTAIN.search(text):
        line = text.count("\n", 0, found.start()) + 1
        raise DataError(
            f"Line {line} of {file.name} has the uncertain finding {found[0][:40]!r}, which cannot "
            "be learned from. Replace such values with a state, or with * for missing."
        )
    lines = re.split("\r?\n", text)
    header = next((line for line in lines[options.skip or 0 :] if line.strip()), "")
    if options.separator is None and not re.search("[,;]", header):
        width = len(_cells(header, by_tabs="\t" in header.strip()))
        text = "\n".join("\t".join(_row(line, width)) for line in lines)
        options = replace(options, separator="\t")
    grid = delimited.read(Upload(file.name, text.encode()), options)
    names = [name.strip() for name in grid.names or ()]
    special = {name.lower(): at for at, name in enumerate(names)}
    return replace(
        grid,
        notation=replace(grid.notation, missing=frozenset("*"), positions=True),
        weights=names[special["numcases"]] if "numcases" in special else None,
        index=special.get("idnum"),
    )


def _row(line: str, width: int) -> list[str]:
    """Any blanks part cells, unless the row only has its length with spaces inside values."""
    ways = (_cells(line, by_tabs=True), _cells(line, by_tabs=False), line.split("\t"))
    return next((cells for cells in ways if len(cells) == width), ways["\t" not in line])


def _cells(line: str, *, by_tabs: bool) -> list[str]:
    return list(filter(None, map(str.strip, line.split("\t")))) if by_tabs else _CELL.findall(line)
