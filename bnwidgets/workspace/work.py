"""Whose document it is: the file that it came from, and the draft that keeps it meanwhile."""

import secrets
from dataclasses import dataclass, field
from typing import NamedTuple

from bnwidgets.model.document import Document
from bnwidgets.model.node import Position
from bnwidgets.network.loading import File


@dataclass(eq=False)
class Work:
    """All the versions of one document, from opening it until something else is opened.

    They share this object, so saving any of them tells them all where their file is.
    """

    saved: Document | None = None
    """The version that needs no draft, because a file or the cell's own code holds it."""
    file: File = field(default_factory=File)
    restored: bool = False
    """Whether it began as a draft, which must outlast an undo since nothing else holds it."""
    draft_id: str = field(default_factory=lambda: secrets.token_hex(8))


class Version(NamedTuple):
    """What undo restores."""

    document: Document
    work: Work
    placed: dict[str, Position]
    """Where the cards with no position of their own stood when this version was left."""

    @property
    def unsaved(self) -> bool:
        """Evidence and interventions are saved too, but clicking them is looking, not editing.

        A run of observations is work, though.
        """
        mine, saved = self.document, self.work.saved
        return saved is None or not (
            mine.model is saved.model
            and (mine.later, mine.steps) == (saved.later, saved.steps)
            and (not mine.later or mine.evidence == saved.evidence)
            and (mine.queries, mine.joint) == (saved.queries, saved.joint)
            and mine.choices.without_sliders == saved.choices.without_sliders
            and (mine.scenarios is saved.scenarios or mine.scenarios == saved.scenarios)
            and (mine.draft_rows is saved.draft_rows or mine.draft_rows == saved.draft_rows)
        )
