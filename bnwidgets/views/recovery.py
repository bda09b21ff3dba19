"""The bar that offers this cell's unsaved work or last file back, and lists recent drafts."""

from collections.abc import Mapping, Sequence
from pathlib import Path

from bnwidgets import formats
from bnwidgets.drawing.html import render
from bnwidgets.model.errors import NetworkError
from bnwidgets.network.loading import File
from bnwidgets.views.starting import open_file
from bnwidgets.views.view import View, intent, quiet_intent, shown_views
from bnwidgets.workspace.drafts import FILENAME, MOST_CELLS, MOST_DRAFTS, Record, n_cells
from bnwidgets.workspace.paths import inside_notebook_folder, notebook_folder, paths_allowed

_SMALL_CELLS = 20_000


class RecoveryView(View):
    name = "drafts"

    _shown: Sequence[Record] = ()
    _listing = False
    _bookmark: Record | None = None
    _discarded: Record | None = None

    def parts(self) -> Mapping[str, object]:
        network, drafts = self.workspace.network, self.workspace.drafts
        cells = self.memo("cells", [network.dag], lambda: n_cells(network))
        too_large = cells > MOST_CELLS and self.workspace.version.unsaved
        if self._bookmark and self.workspace.history.can_undo:  # Other work has begun.
            self._bookmark = None
        inputs = self._shown, self._listing, self._discarded, self._bookmark, too_large
        part = {
            "edition": drafts.edition,
            "cell": drafts.place.cell,
            "large": cells > _SMALL_CELLS,
            "most": MOST_DRAFTS,
            "html": self.memo("html", inputs, lambda: self._html(too_large)),
        }
        return {"draft": part}

    def _html(self, too_large: bool) -> str:
        return render(
            "recovery",
            drafts=[(record, Path(record.get("notebook", "")).name) for record in self._shown],
            listing=self._listing,
            bookmark=self._bookmark and Path(self._bookmark["bookmark"]),
            discarded=self._discarded,
            too_large=too_large,
        ).strip()

    @quiet_intent
    def take(self) -> Mapping[str, object]:
        return self.workspace.drafts.collect()

    @quiet_intent
    def found(self, records: list[Record]) -> None:
        """Take the browser's records, without their text. Of several widgets, the first offers."""
        views = [view for view in shown_views(self.workspace) if isinstance(view, RecoveryView)]
        if not self._listing and self in views[:1]:
            offer = self.workspace.drafts.offer(records, self.workspace.document)
            self._shown = [offer] if offer else []
            mark = self.workspace.drafts.bookmarked(records) if paths_allowed() else None
            # The file that is open, or that the draft belongs to, needs no offer of its own.
            known = str(self.workspace.version.work.file.path), offer and offer.get("path")
            self._bookmark = mark if mark and mark["bookmark"] not in known else None

    @intent
    def reopen(self, path: str) -> None:
        open_file(self.workspace, inside_notebook_folder(path))

    @intent
    def browse(self, records: list[Record]) -> None:
        self._shown, self._listing = [each for each in records if "bookmark" not in each], True

    @intent
    def close(self) -> None:
        self._shown, self._listing, self._discarded, self._bookmark = [], False, None, None

    @intent
    def discard(self, record: Record, undo: bool = False) -> None:
        """The browser has deleted this record, or with `undo` has put it back."""
        others = [each for each in self._shown if each["id"] != record["id"]]
        self._discarded = None if undo else record
        self._shown = sorted([*others, *([record] if undo else [])], key=lambda each: -each["time"])

    @intent
    def restore(self, record: Record, data: bytes = b"") -> Mapping[str, object]:
        """Answers as `take` does. The work goes on under a new id, so no two write one draft."""
        try:
            document = formats.parse(data, FILENAME)
        except NetworkError as error:
            raise NetworkError(f"That draft cannot be restored. {error}") from None
        drafts = self.workspace.drafts
        superseded = [record["id"]] if drafts.is_earlier_work(record) else []
        notice = "Restored the draft. Undo goes back to what was here."
        self.workspace.open(document, self._file_of(record), notice, restored=True)
        self.close()
        changes = drafts.collect()
        return changes | {"delete": changes["delete"] + superseded}

    def _file_of(self, record: Record) -> File:
        """The browser's path counts only where a typed one would, or if it was used here."""
        name = str(record.get("file", ""))
        if record.get("path") and paths_allowed():
            path = Path(record["path"]).resolve()
            if path.is_relative_to(notebook_folder()) or path in self.workspace.files.whole:
                return File(name, path, str(record.get("digest")))
        return File(name)
