"""Showing a long list a page at a time."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import TypeVar

from bnwidgets.views.view import Panel, intent

T = TypeVar("T")


@dataclass(frozen=True)
class Paging:
    """The argument of the `pager` macro. A page past the end is the last one."""

    page: int
    size: int
    total: int

    @property
    def start(self) -> int:
        return self.size * max(min(self.page, (self.total - 1) // self.size), 0)

    @property
    def rows(self) -> range:
        return range(self.start, min(self.start + self.size, self.total))

    def of(self, items: Sequence[T]) -> Sequence[T]:
        return items[self.start : self.start + self.size]


class PagedPanel(Panel):
    """A panel with long lists. Its main one is called "", and the `pager` of another has `of=`."""

    _turned_at: str | None = None

    @cached_property
    def turned(self) -> defaultdict[str, int]:
        """The page that each list is at."""
        return defaultdict(int)

    @property
    def page(self) -> int:
        return self.turned[""]

    def paging(self, nodes: Sequence[str], size: int) -> Paging:
        """For a list of nodes: the page with the node of interest, until somebody turns it."""
        interest = self.workspace.interest
        if interest is not None and interest != self._turned_at and interest in nodes:
            return Paging(nodes.index(interest) // size, size, len(nodes))
        return Paging(self.page, size, len(nodes))

    @intent
    def turn(self, page: int, of: str = "") -> None:
        self.turned[str(of)], self._turned_at = int(page), self.workspace.interest
