"""What a network holds besides its nodes, and which edits keep it."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

from bnwidgets.model.details import Position, Properties, checked_group, checked_pair
from bnwidgets.model.errors import NetworkError
from bnwidgets.model.names import as_text


@dataclass(frozen=True)
class TextBox:
    """Words on the canvas, beside the cards.

    >>> bn.TextBox("A fork", position=(120, 40)).position
    (120.0, 40.0)
    """

    text: str
    """The words."""
    position: Position | None = None
    """The centre, in pixels, with y growing downwards."""
    size: Position | None = None
    """The width and height, where the author chose them."""
    group: str = ""
    """The group that it belongs to, if any."""

    def __post_init__(self) -> None:
        vars(self).update(text=as_text(self.text), group=checked_group(self.group))
        for name in ("position", "size"):
            if (pair := getattr(self, name)) is not None:
                vars(self)[name] = checked_pair(f"The {name} of a text box", pair)
        if self.size is not None and min(self.size) <= 0:
            raise NetworkError(f"The size of a text box must be above 0, not {self.size}.")

    def stated(self) -> dict[str, Any]:
        """Its text, and the other arguments that differ from their defaults."""
        return {name: value for name, value in vars(self).items() if value or name == "text"}


@dataclass(frozen=True)
class FitReport:
    """How a network was fitted."""

    n_rows: int
    """The rows of the data."""
    n_incomplete: int
    """How many of them had blanks."""
    iterations: int
    """The iterations of EM; 0 where counting was enough."""
    converged: bool
    """False if EM stopped at `max_iterations`."""
    log_likelihoods: tuple[float, ...] = field(repr=False)
    """At the start and after each iteration. A pseudocount's imagined rows count as data."""
    pseudocount: float = field(default=0, repr=False)
    """What was added to every count."""
    approximate: bool = field(default=False, repr=False)
    """True if exact EM was out of reach. The tables and log-likelihoods are then approximate."""


@dataclass(frozen=True)
class Counted:
    """A table of data that a network has learned from on the Data pages. See also `Taught`."""

    source: str
    """The name of its file."""
    rows: str
    """A digest of them."""
    n_rows: int = 0
    file: int = 0
    """A number that it shares with its copies, and with what it held at other times."""
    arcs: str = ""
    """A digest of the graph that was learned from them, or "some" if only part of it was."""
    path: Path | None = None
    """Where it was opened from. This is not saved, since folders move."""


@dataclass(frozen=True)
class Fields:
    """Pickles, copies and edits keep these, except where `after_new_numbers` clears one."""

    fit_report: FitReport | None = None
    counted: tuple[Counted, ...] = ()
    title: str = ""
    note: str = ""
    texts: tuple[TextBox, ...] = ()
    properties: Mapping[str, str] = field(default_factory=Properties)

    def __post_init__(self) -> None:
        given: Any = self.texts
        listed = given if isinstance(given, Iterable) and not isinstance(given, str) else [given]
        vars(self).update(
            title=as_text(self.title),
            note=as_text(self.note),
            texts=tuple(each if isinstance(each, TextBox) else TextBox(each) for each in listed),
            properties=Properties(self.properties),
        )

    def after_new_numbers(self) -> "Fields":
        """What is still true once a table or an arc has changed."""
        return replace(self, fit_report=None) if self.fit_report else self
