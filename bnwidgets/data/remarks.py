"""What reading has to tell the user, in parts, so that a screen can point at a control."""

from collections.abc import Iterable
from dataclasses import dataclass

from bnwidgets.model.errors import DataError, warn


@dataclass(frozen=True)
class Remark:
    """Something that was done to the data, or that is wrong with it."""

    text: str
    """True anywhere. It advises no Python."""
    option: str = ""
    """What settles it: a field of `Options`, or a column's "use", a node's "column" or "states"."""
    columns: tuple[str, ...] = ()
    """The columns that it is about. For the option "column", the node that lacks one."""
    advice: str = ""
    """How to settle it in Python."""

    def __str__(self) -> str:
        return f"{self.text} {self.advice}".rstrip()


class ReadingError(DataError):
    """A `DataError` in the parts of a remark."""

    def __init__(self, remark: Remark) -> None:
        super().__init__(remark)
        self.remark = remark


@dataclass(frozen=True)
class LeftOut:
    """A row of the file that is no case."""

    cells: tuple[str, ...]
    reason: str
    """Such as "a title" or "a total"."""


def pass_on(remarks: Iterable[Remark]) -> None:
    for remark in remarks:
        warn(str(remark))
