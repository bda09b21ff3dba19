"""The files that a workspace has met, so that it never saves over what it has not seen."""

from pathlib import Path

from bnwidgets.formats.files import check_replaceable
from bnwidgets.model.errors import FormatError
from bnwidgets.network.loading import File
from bnwidgets.workspace.work import Version


class SeenFiles:
    def __init__(self) -> None:
        self.whole: dict[Path | None, File] = {}
        """Each file that was opened or saved, as it last was."""
        self.loaded: dict[Path | None, File] = {}
        """Each file that gave only its network, through `bn.load`, as it then was."""

    def has_changed(self, path: Path, version: Version) -> bool:
        """Whether a file is no longer as this version's work, or else the workspace, saw it."""
        own, path = version.work.file, path.resolve()
        seen = self.loaded | self.whole | {own.path: own}
        return path in seen and seen[path].has_changed()

    def check(self, path: Path, version: Version) -> None:
        """Refuse a file that would lose something if this version were saved over it."""
        if self.has_changed(path, version):
            raise FormatError(
                f"{path.name} has changed since this workspace opened or saved it. "
                "Save under another name, or pass overwrite=True to lose those changes."
            )
        in_part = path.resolve() in self.loaded.keys() - self.whole.keys()
        document = version.document
        check_replaceable(path, document if in_part else None, bool(document.observations))
