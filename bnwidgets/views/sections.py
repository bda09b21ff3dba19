"""A panel that shows one of several sections at a time."""

from collections.abc import Mapping
from typing import ClassVar, NamedTuple

from bnwidgets.model.errors import NetworkError
from bnwidgets.model.names import suggestion
from bnwidgets.views.view import Panel, intent


class Section(NamedTuple):
    title: str
    question: str


class SectionedPanel(Panel):
    sections: ClassVar[Mapping[str, Section]]
    """By name."""
    _section: str

    @intent
    def show(self, section: str) -> None:
        if section not in list(self.sections):
            hint = suggestion(str(section), self.sections)
            raise NetworkError(f"The {self.title} page has no part {section!r}. {hint}")
        self._section = section
