"""Undo and redo, bounded in steps and in bytes."""

from collections import deque
from dataclasses import dataclass

from bnwidgets.model.unrolling import all_numbers
from bnwidgets.workspace.work import Version

MAX_STEPS = 500
MAX_BYTES = 128 * 2**20
_NODE_BYTES = 100
"""Roughly what each node costs a step in tuples and indexes, even when its table is shared."""
_ROW_BYTES = 50


@dataclass(frozen=True)
class _Step:
    version: Version
    size: int


class History:
    """The versions before and after the present one."""

    def __init__(self) -> None:
        self._past: deque[_Step] = deque()
        self._future: list[_Step] = []
        self._gesture: str | None = None

    @property
    def can_undo(self) -> bool:
        return bool(self._past)

    @property
    def can_redo(self) -> bool:
        return bool(self._future)

    def record(self, before: Version, after: Version, gesture: str | None) -> None:
        """Note a change. Successive changes of one `gesture`, such as a drag, are one step."""
        self._future.clear()
        if gesture is None or gesture != self._gesture:
            self._past.append(_step(before, after))
            size = sum(step.size for step in self._past)
            while len(self._past) > MAX_STEPS or (size > MAX_BYTES and len(self._past) > 1):
                size -= self._past.popleft().size
        self._gesture = gesture

    def undo(self, present: Version) -> Version:
        self._gesture = None
        earlier = self._past.pop().version
        self._future.append(_step(present, earlier))
        return earlier

    def redo(self, present: Version) -> Version:
        self._gesture = None
        later = self._future.pop().version
        self._past.append(_step(present, later))
        return later


def _step(kept: Version, live: Version) -> _Step:
    """A step, sized by what it alone keeps in memory."""
    mine, theirs, size = kept.document, live.document, 0
    if mine.draft_rows is not theirs.draft_rows:
        size += _ROW_BYTES * mine.n_draft_rows
    if mine.later is not theirs.later:
        size += sum(track.codes.nbytes for track in mine.later.tracks.values())
    if mine.model is not theirs.model:
        shared = set(map(id, all_numbers(theirs.model)))
        size += sum(table.nbytes for table in all_numbers(mine.model) if id(table) not in shared)
        size += _NODE_BYTES * len(mine.model)
    return _Step(kept, size)
