"""Unsaved work for the browser to keep, so that it outlives the kernel.

The browser is only a store of records by id. A record's `text` is the whole document as a native
file; its other fields say whose it is. Those from 0.1.0 have no notebook, cell, code or file.
A record with a `bookmark` holds no document, only the path that its cell last opened or saved.
"""

import hashlib
import secrets
from collections.abc import Mapping, Sequence
from dataclasses import asdict, replace
from pathlib import Path
from typing import Any, NamedTuple

from bnwidgets import formats
from bnwidgets.model.document import Document
from bnwidgets.model.model import Model
from bnwidgets.model.names import counted, listing
from bnwidgets.model.unrolling import all_numbers
from bnwidgets.workspace.memo import Memo
from bnwidgets.workspace.paths import paths_allowed
from bnwidgets.workspace.place import Place
from bnwidgets.workspace.work import Version, Work

MOST_DRAFTS = 50
MOST_CELLS = 2**20
FILENAME = "draft.bn.json"
Record = Mapping[str, Any]


class _Due(NamedTuple):
    version: Version
    offered: bool
    """False for a spare copy, which is listed but never offered unasked."""


class Drafts:
    """What the browser has yet to store or delete for one workspace."""

    def __init__(self, start: Document) -> None:
        self.place = Place.running()
        self.edition = 0
        """Goes up whenever something more is due."""
        self._start = start.model
        self._due: dict[str, _Due | None] = {}
        self._written: set[str] = set()
        self._bookmark: Path | None = None
        self._memo = Memo()

    def note(self, version: Version) -> None:
        """Bring a work's draft in line with its present version."""
        document = version.document
        worth_keeping = version.unsaved and (len(document.model) or document.joint)
        self._put(version.work.draft_id, _Due(version, offered=True) if worth_keeping else None)

    def set_aside(self, version: Version) -> None:
        """Keep a spare copy of unsaved work whose draft is about to hold much less, or to go."""
        if version.unsaved:
            self._put(secrets.token_hex(8), _Due(version, offered=False))

    def bookmark(self, path: Path) -> None:
        """Have the next run of this cell offer to reopen a file."""
        self._bookmark = path
        self.edition += 1

    def withdraw(self, work: Work) -> None:
        """The step that began this work has been undone."""
        if not work.restored:
            self._put(work.draft_id, None)

    def _put(self, draft_id: str, due: _Due | None) -> None:
        waiting = self._due.pop(draft_id, None)
        if due or draft_id in self._written:
            self._due[draft_id] = due
        if due or waiting or draft_id in self._written:
            self.edition += 1
        if len(self._due) > MOST_DRAFTS:  # No browser is collecting them.
            del self._due[next(iter(self._due))]

    def collect(self) -> dict[str, list[Any]]:
        """The records to `put` and the ids to `delete`, oldest first."""
        kept = {
            draft_id: self._record(draft_id, due)
            for draft_id, due in self._due.items()
            if due and n_cells(due.version.document.model) <= MOST_CELLS
        }
        gone = [draft_id for draft_id, due in self._due.items() if due is None]
        self._written = self._written.union(kept).difference(gone)
        self._due = {}
        put = list(kept.values())
        if self._bookmark and self.place.code:
            name = f"bookmark {self.place.cell or self.place.code} {self.place.notebook}"
            whose = {**asdict(self.place), "origins": [self._origin(0, self._start)]}
            put.append({**whose, "id": name, "bookmark": str(self._bookmark), "offered": False})
        self._bookmark = None
        return {"put": put, "delete": gone}

    def _record(self, draft_id: str, due: _Due) -> Record:
        document, work, place = due.version.document, due.version.work, self.place
        starts = [self._start, *([work.saved.model] if work.saved else [])]
        text, edits = formats.serialise(document, FILENAME), _edits_alone(document)
        record = {
            **asdict(place),
            "id": draft_id,
            "title": _title(document),
            "edited": _edited(starts[-1], document.model),
            "origins": [self._origin(at, model) for at, model in enumerate(starts)],
            "same": _digest(text if edits is document else formats.serialise(edits, FILENAME)),
            "offered": due.offered,
            "file": work.file.name,
            "text": text.decode(),
        }
        if not paths_allowed():  # The viewer may be a stranger.
            return record | {"notebook": Path(place.notebook).name}
        return record | {"path": str(work.file.path or ""), "digest": work.file.digest}

    def _origin(self, key: int, model: Model) -> str:
        return self._memo(key, [model], lambda: _fingerprint(model))

    def is_earlier_work(self, record: Record) -> bool:
        """Whether an earlier run of this very cell left this draft."""
        here, notebook = self.place, record.get("notebook")
        if record["id"] in self._written or record.get("elsewhere"):
            return False
        starts_alike = self._origin(0, self._start) in record["origins"]
        if notebook is None:
            return starts_alike
        if not _same_notebook(notebook, here.notebook):
            return False
        # A cell gets a new id when it is pasted, and at each opening of an old notebook.
        return bool(here.cell and record["cell"] == here.cell) or (
            starts_alike and record["code"] == here.code
        )

    def offer(self, records: Sequence[Record], present: Document) -> Record | None:
        """This cell's latest unsaved work, unless it is here already. The newest come first."""
        own = [r for r in records if r.get("offered", True) and self.is_earlier_work(r)]
        own.sort(key=lambda record: record.get("cell") != self.place.cell)
        if own and own[0]["same"] != _digest(formats.serialise(_edits_alone(present), FILENAME)):
            return own[0]
        return None

    def bookmarked(self, records: Sequence[Record]) -> Record | None:
        """This cell's latest bookmark, if its file is still there."""
        own = (r for r in records if "bookmark" in r and self.is_earlier_work(r))
        return next((r for r in own if Path(r["bookmark"]).is_file()), None)


def _same_notebook(then: str, now: str) -> bool:
    """A notebook that is no longer where it was has been renamed or moved."""
    if not paths_allowed():
        return then == Path(now).name
    return then == now or not Path(then).exists()


def n_cells(model: Model) -> int:
    return sum(table.size for table in all_numbers(model))


def _title(document: Document) -> str:
    nodes = document.model.members
    if not nodes:
        return f"A joint of {listing(document.joint.names, 3)}"
    count = counted(len(nodes), "node")
    return f"{listing((node.title for node in nodes), 3)} ({count})"


def _edited(start: Model, model: Model) -> str:
    """What tells two drafts of one network apart."""
    known = {node.name: node for node in start.members}
    edited = [
        node.title
        for node in model.members
        if (old := known.get(node.name)) is not node and old != node
    ]
    return f"edits to {listing(edited, 3)}" if 0 < len(edited) < len(model) else ""


def _fingerprint(model: Model) -> str:
    digest = hashlib.sha256(ascii([model.nodes, model.dag.states, model.edges]).encode())
    for table in model.numbers:
        digest.update(table.tobytes())
    return digest.hexdigest()[:16]


def _edits_alone(document: Document) -> Document:
    """The document less what is only looking, as `Version.unsaved` has it."""
    findings = document.evidence if document.later else {}
    return replace(document, evidence=findings, interventions={}).sharing(document)


def _digest(text: bytes) -> str:
    return hashlib.sha256(text).hexdigest()[:16]
