"""The explorer's Open, Save and Download."""

import base64
from collections.abc import Sequence
from pathlib import Path

from bnwidgets import examples, formats
from bnwidgets.formats import registry
from bnwidgets.formats.files import held_and_lost
from bnwidgets.formats.python import to_python
from bnwidgets.model.errors import NetworkError
from bnwidgets.network import loading
from bnwidgets.network.loading import File
from bnwidgets.views import starting
from bnwidgets.views.pictures import picture_file
from bnwidgets.views.view import View, intent
from bnwidgets.workspace.paths import inside_notebook_folder, paths_allowed
from bnwidgets.workspace.workspace import Workspace

_NATIVE = registry.NATIVE.extensions[0]


class FileMenuView(View):
    """The state and intents of the file buttons. The explorer's toolbar draws them."""

    name = "files"

    _asking = _typed = ""
    _risk = ""
    """What the user must know before replacing the file that is `_typed`."""

    def __init__(self, workspace: Workspace, pages: Sequence[View] = ()) -> None:
        super().__init__(workspace)
        self._offers = {page.download_label: page for page in pages if page.download_label}

    def context(self) -> dict[str, object]:
        version = self.workspace.version
        return {
            "asking": self._asking,
            "file": version.work.file,
            "typed": self._typed,
            "suggested": version.work.file.stem + _NATIVE,
            "risk": self._risk,
            "unsaved": version.unsaved,
            "draft_rows": version.document.n_draft_rows,
            "paths": paths_allowed(),
            "has_home": bool(self._home()),
            "in_folder": starting.model_files()
            if self._asking == "open" and paths_allowed()
            else [],
            "examples": examples.NETWORKS,
            "accept": ",".join([*registry.suffixes(), ".gz"]),
            "downloads": _downloads(),
            "offers": list(self._offers),
        }

    @intent
    def ask(self, what: str = "") -> None:
        """Show the row for "open", "save" or "download"; hide it if it is showing already."""
        self._asking, self._typed = "" if what == self._asking else what, ""

    @intent
    def upload(self, filename: str, data: bytes = b"") -> None:
        document = loading.parse(data, filename)
        starting.start(self.workspace, document, File(filename), f"Opened {filename}.")
        self.ask()

    @intent
    def open(self, path: str) -> None:
        """A name without an extension is a native file, or else another format's that is there."""
        files = (inside_notebook_folder(_completed(path, each)) for each in registry.extensions())
        file = next(filter(Path.is_file, files), inside_notebook_folder(_completed(path)))
        starting.open_file(self.workspace, file)
        self.ask()

    @intent
    def open_listed(self, value: str) -> None:
        self.open(value)

    @intent
    def example(self, value: str) -> None:
        starting.open_example(self.workspace, value)
        self.ask()

    @intent
    def new(self) -> None:
        starting.start_empty(self.workspace)
        self.ask()

    @intent
    def save(self) -> None:
        """Straight to the native file that this work came from; otherwise ask for a name."""
        if home := self._home():
            self._write_or_ask(home, str(home))
        else:
            self._asking = "save"

    def _home(self) -> Path | None:
        own = self.workspace.version.work.file
        return own.path if paths_allowed() and formats.is_native(own.name) else None

    @intent
    def save_as(self, path: str, replace: bool = False) -> None:
        name, home = _completed(path), self._home()
        file = home if home and name == str(home) else inside_notebook_folder(name)
        if replace:
            self._write(file)
        else:
            self._write_or_ask(file, name)

    def _write_or_ask(self, file: Path, typed: str) -> None:
        own, name = file == self.workspace.version.work.file.path, file.name
        findings = bool(self.workspace.evidence)
        if self.workspace.files.has_changed(file, self.workspace.version):
            self._risk = f"{name} has changed since it was opened or saved here."
        elif not (own and formats.is_native(file)) and (lost := held_and_lost(file, findings)[1]):
            self._risk = f"Replacing {name} would lose {lost}."
        elif file.exists() and not own:
            self._risk = f"There is already a different {name}."
        else:
            self._write(file)
            return
        self._asking, self._typed = "replace", typed

    def _write(self, file: Path) -> None:
        notes = self.workspace.write(file)
        self.workspace.drafts.bookmark(file)
        self._report(
            f"Saved {file.name}.", (*notes, *self._unkept(file.name)), whole=formats.is_native(file)
        )

    @intent
    def download(self, extension: str) -> dict[str, object]:
        if extension not in _downloads():
            raise NetworkError(f"There is no format {extension!r} to download.")
        name, native = self.workspace.version.work.file.stem + extension, extension == _NATIVE
        written = self.workspace.encoded(name)
        # With a file of its own, the work is unsaved for as long as that file lags behind.
        if native and not self._home():
            self.workspace.drafts.set_aside(self.workspace.version)  # A download can be cancelled.
            self.workspace.mark_saved(File(name))
        self._report(f"Downloaded {name}.", (*written.notes, *self._unkept(name)), whole=native)
        return {"download": {"name": name, "text": written.data.decode()}}

    def _unkept(self, name: str) -> list[str]:
        """What a file loses on the way back to the format that it came in, beside any notes."""
        source = registry.find_format(self.workspace.version.work.file.name)
        same = source is registry.find_format(name)
        return [source.passed_over] if source and same and source.passed_over else []

    @intent
    def convert(self, value: str) -> dict[str, object]:
        return self.download(value)

    @intent
    def draw(self, png: bool) -> dict[str, object]:
        """Download the picture, with the present beliefs."""
        name = self.workspace.version.work.file.stem + (".png" if png else ".svg")
        data = picture_file(self.workspace, png)
        self._report(f"Downloaded {name}.", (), whole=False)
        return {"download": {"name": name, "base64": base64.b64encode(data).decode()}}

    @intent
    def fetch(self, label: str) -> dict[str, object]:
        """Download what one of the pages offers."""
        if label not in self._offers:
            raise NetworkError(f"There is no {label!r} to download.")
        file = self._offers[label].file()
        self.ask()
        return file

    @intent
    def copy_python(self) -> dict[str, str]:
        code = to_python(self.workspace.drawn)
        self._report("Copied Python code that rebuilds this network.", (), whole=False)
        return {"copy": code}

    def _report(self, done: str, notes: tuple[str, ...], whole: bool) -> None:
        if whole and (count := self.workspace.document.n_draft_rows):
            rows = "1 draft row, which is" if count == 1 else f"{count:,} draft rows, which are"
            notes = (f"It keeps {rows} still not in use.", *notes)
        self.workspace.update(notice=" ".join([done, *notes]), warning=bool(notes))
        self.ask()


def _downloads() -> dict[str, str]:
    """The label of each format by its extension, the native one first."""
    titles = {each.extensions[0]: each.title for each in registry.FORMATS if each.writable}
    return {extension: f"{title} ({extension})" for extension, title in titles.items()}


def _completed(typed: str, extension: str = _NATIVE) -> str:
    """The name with an extension. A dot, as in "car v1.2", does not make one."""
    name = typed.strip().strip('"')
    complete = not name or registry.find_format(name)
    return name if complete else name.removesuffix(".bn") + extension
