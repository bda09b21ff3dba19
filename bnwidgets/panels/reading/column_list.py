"""The list of columns: each with its histogram, its use, its node and what its values mean."""

from collections.abc import Mapping
from dataclasses import dataclass, replace

import numpy as np

from bnwidgets.data import Column, Link, Match, Remark, Use, matches, numerals
from bnwidgets.data_pages.dataset import Dataset, remark_of
from bnwidgets.data_pages.links import goes_by_number, use_of
from bnwidgets.model.cutting import Cutting
from bnwidgets.model.errors import DataError
from bnwidgets.model.names import as_text, counted, listing, nearest
from bnwidgets.model.node import Node
from bnwidgets.model.numeric import covered, is_numeric, states_of

_BARS = 24
_MOST_STRAYS = 20


@dataclass(frozen=True)
class Histogram:
    heights: list[float]
    """From 0 to 1."""
    cuts: list[float]
    """Where the cut points lie, from 0 to 1."""
    text: str


@dataclass(frozen=True)
class Entry:
    """One column of the list."""

    dataset: Dataset
    suggested: Column
    """As it would be without a node."""
    node: Node | None
    link: Link | None

    @property
    def name(self) -> str:
        return self.suggested.name

    @property
    def use(self) -> Use:
        """A node's own states or cut points are the ones that count."""
        return self.suggested.use if self.node is None else use_of(self.node)

    @property
    def said(self) -> Mapping[str, str | None]:
        """The state of each value that does not go by its own text."""
        return self.link.states if self.link else {}

    @property
    def found(self) -> list[Match]:
        """Each value that the node's cut points do not settle, and what it means."""
        outcome = self._matched()
        return [] if isinstance(outcome, Remark) else outcome

    def _matched(self) -> list[Match] | Remark:
        node, link, table = self.node, self.link, self.dataset.table
        if node is None:
            return []
        numbers = self.suggested.levels.numbers
        inside = numbers is not None and (states_of(node, numbers) >= 0).all()
        if inside and goes_by_number(table, self.name, node):
            return []

        def match() -> list[Match] | Remark:
            try:
                found = matches(table, node, link)
            except DataError as error:
                return remark_of(error)
            if node.bins is None:
                return found
            return [m for m in found if not (m.state and numerals.is_numeral(m.value))]

        inputs = table, repr((node.states, node.state_labels, node.bins, node.values, link))
        return self.dataset.memo(("values", self.name), inputs, match)

    @property
    def unknown(self) -> list[str]:
        return [match.value for match in self.found if not match.known]

    @property
    def guesses(self) -> dict[str, str]:
        """For the commonest unknown values that look like misspellings, the state meant."""
        states = self.node.states if self.node else ()
        words = (value for value in self.unknown[:_MOST_STRAYS] if not any(map(str.isdigit, value)))
        found = ((value, nearest(value, states, 0.75)) for value in words)
        return dict([(value, state) for value, state in found if state][:3])

    @property
    def problem(self) -> Remark | None:
        """What must be settled before anything is learned from it."""
        node, column = self.node, self.suggested
        if node is None:
            return None if column.use.kind == "left out" else column.problem
        levels = column.levels
        plain = not self.said and len(levels) <= len(node.states)
        if plain and not is_numeric(node) and all(label in node.states for label in levels.labels):
            return None
        if isinstance(outcome := self._matched(), Remark):
            return outcome
        if not (unknown := self.unknown):
            return None
        verb = "is no state" if len(unknown) == 1 else "are no states"
        extent = "" if node.bins is None else f", whose intervals cover {covered(node.bins)}"
        text = f"{listing(map(repr, unknown), 3)} {verb} of {node.title}{extent}."
        return Remark(text, "states")

    @property
    def strays(self) -> list[str]:
        """The few texts among its numbers."""
        texts = [text for text in self.suggested.levels.texts if not numerals.is_numeral(text)]
        return texts if len(texts) <= _MOST_STRAYS else []

    @property
    def remarks(self) -> list[Remark]:
        table = self.dataset.table
        # A network's own states overrule how spellings were merged.
        own = [r for r in table.cell_remarks if r.option != "missing"]
        own = [r for r in own if self.node is None or r.option != "keep"]
        return [r for r in own if self.name in r.columns]

    @property
    def summary(self) -> str:
        levels = self.suggested.levels
        text = counted(len(levels), "value")
        if levels.numbers is not None and len(levels) > 1 and self.use.kind != "category":
            text = f"{levels.numbers[0]:.6g} to {levels.numbers[-1]:.6g}"
        missing = len(self.dataset.table.frame) - levels.rows
        return f"{text} · {missing:,} missing" if missing else text

    @property
    def spread(self) -> list[tuple[str, float]]:
        """The cases in each interval, or else with each value."""
        column = replace(self.suggested, use=self.use)
        if not self.use.cuts:
            return list(zip(column.states, column.counts.tolist(), strict=True))
        if column.levels.numbers is None:
            return []
        states = self.node.states if self.node else column.states
        return list(zip(states, column.counts.tolist(), strict=True))

    @property
    def _starts(self) -> list[float]:
        """The least number in each interval but the lowest."""
        bins = replace(self.suggested, use=self.use).bins
        return [interval.least for interval in bins.rising[1:]] if bins else []

    @property
    def holder(self) -> str:
        """Which interval a cut point belongs to."""
        bins = self.node and self.node.bins
        return "above" if bins and Cutting.of(bins).closed == "left" else "below"

    @property
    def histogram(self) -> Histogram:
        levels, cuts = self.suggested.levels, []
        counts, numbers = levels.counts, levels.numbers
        if numbers is not None and (len(levels) > _BARS or self.use.cuts):
            counts, numbers = counts[np.isfinite(numbers)], numbers[np.isfinite(numbers)]
            if len(numbers) > 1:
                low, width = numbers[0], numbers[-1] - numbers[0]
                # Whole numbers would make a comb of bars that are not a whole number wide.
                step = np.ceil((width + 1) / _BARS) if levels.is_whole else width / _BARS
                bars = ((numbers - low) // step).astype(int).clip(0, _BARS - 1)
                counts = np.bincount(bars, counts).astype(float)
                ends = np.array(self._starts)
                ends = np.ceil(ends) if levels.is_whole else ends
                cuts = ((ends - low) / (step * len(counts))).clip(0, 1).tolist()
            text = self.summary
        else:
            order = np.argsort(-counts, kind="stable")[:_BARS]
            labels = levels.texts if numbers is None else numbers
            text = ", ".join(f"{as_text(labels[at])}: {counts[at]:,.10g}" for at in order[:6])
            counts = counts[order] if len(counts) > _BARS else counts
        return Histogram((counts / (counts.max(initial=0) or 1)).tolist(), cuts, text)
