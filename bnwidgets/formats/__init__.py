"""Model files: the native `.bn.json`, and other tools' formats."""

from bnwidgets.formats.files import (
    check_writable,
    encoded,
    is_native,
    parse,
    read,
    serialise,
    write,
)
from bnwidgets.model.document import Document

__all__ = [
    "Document",
    "check_writable",
    "encoded",
    "is_native",
    "parse",
    "read",
    "serialise",
    "write",
]
