"""Data tables as people save them, turned into state numbers.

`read_table` makes a `Table` of a file: its typed rows, how it was read and what was left out.
`describe` says what each column is used as, and `discover` makes nodes of the columns. `encode`
matches the columns to nodes that exist. Both give `Cases`.
"""

from bnwidgets.data.cases import Cases
from bnwidgets.data.columns import Column, Use, describe, discover
from bnwidgets.data.files.opening import Upload
from bnwidgets.data.matching import Link, Match, encode, matches
from bnwidgets.data.options import Options
from bnwidgets.data.reading import Source, preview, read_data, read_table
from bnwidgets.data.remarks import LeftOut, ReadingError, Remark
from bnwidgets.data.table import Table

__all__ = [
    "Cases",
    "Column",
    "LeftOut",
    "Link",
    "Match",
    "Options",
    "ReadingError",
    "Remark",
    "Source",
    "Table",
    "Upload",
    "Use",
    "describe",
    "discover",
    "encode",
    "matches",
    "preview",
    "read_data",
    "read_table",
]
