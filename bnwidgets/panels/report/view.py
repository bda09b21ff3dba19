"""The page that says what a report will hold, and downloads it."""

from collections.abc import Mapping, Sequence
from typing import Any

from bnwidgets.data_pages.shared import shared
from bnwidgets.model.following import Following
from bnwidgets.reports.document import default_title, report_html
from bnwidgets.reports.targets import usual_targets
from bnwidgets.views.chosen import ChosenTargets
from bnwidgets.views.view import Panel, intent
from bnwidgets.workspace.workspace import Workspace


class ReportView(Panel):
    name = "report"
    title = "Report"
    question = "Is the model sound, and how do I write it up?"
    needs_kernel = True
    edits = True
    with_decisions = "It also gives the best policies."
    at_step = "The picture is of that step, and the targets are given for each."
    download_label = "Report (.html)"

    _quote_cases = False

    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace)
        self._shared, self._chosen = shared(workspace), ChosenTargets(workspace)

    @property
    def targets(self) -> list[str]:
        return self._chosen.names or usual_targets(self.workspace, self._shared.validation)

    def inputs(self) -> Sequence[object]:
        return [*super().inputs(), self._shared.checked, tuple(self.targets)]

    def follow(self, following: Following) -> None:
        self._chosen.follow(following)

    def context(self) -> Mapping[str, Any]:
        return {
            "targets": self.targets,
            "untitled": default_title(self.workspace),
            "validation": self._shared.validation,
            "checked": self._shared.checked,
            "quote_cases": self._quote_cases,
        }

    @intent
    def compare(self, value: str) -> None:
        self._chosen.add(self.targets, value)

    @intent
    def drop(self, node: str) -> None:
        self._chosen.remove(self.targets, node)

    @intent
    def retitle(self, value: str) -> None:
        network, title = self.workspace.network, str(value).strip()
        if title != network.title:
            self.workspace.network = network.described(title=title)

    @intent
    def quote(self, value: bool) -> None:
        self._quote_cases = bool(value)

    @intent
    def file(self) -> dict[str, object]:
        validation, checked = self._shared.validation, self._shared.checked
        source = checked.source if checked else ""
        text = report_html(self.workspace, self.targets, validation, source, self._quote_cases)
        name = f"{self.workspace.version.work.file.stem} report.html"
        stale = bool(checked and not validation)
        notice = f"Downloaded {name}."
        if stale:
            notice += " The network has changed since it was validated, so that is left out."
        self.workspace.update(notice=notice, warning=stale)
        return {"download": {"name": name, "text": text}}
