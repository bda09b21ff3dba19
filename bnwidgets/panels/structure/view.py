"""Learning the arcs from data, or suggesting changes to those that are drawn."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from typing import Any

import numpy as np

from bnwidgets.data import Cases
from bnwidgets.data_pages.counted import with_searched
from bnwidgets.data_pages.job import Report
from bnwidgets.drawing import layout
from bnwidgets.inference.sampling import generator
from bnwidgets.learning.constraints import Constraints
from bnwidgets.learning.structure import with_learned_arcs
from bnwidgets.learning.support import RESAMPLES, growing_support
from bnwidgets.learning.tally import Tally, tally_codes
from bnwidgets.model.choices import Choices
from bnwidgets.model.errors import NetworkError
from bnwidgets.model.following import Following
from bnwidgets.model.model import Model
from bnwidgets.model.names import counted
from bnwidgets.model.node import Node
from bnwidgets.network import Network
from bnwidgets.panels.structure.rules import RulesPanel, tiers_on_offer
from bnwidgets.panels.structure.suggestions import (
    Proposal,
    Suggestion,
    nearest_arcs,
    through,
    with_taken,
)
from bnwidgets.panels.structure.support import Support
from bnwidgets.views.marks import Mark, Marks
from bnwidgets.views.paging import PagedPanel, Paging
from bnwidgets.views.view import intent

PAGE = 20


class StructureView(RulesPanel, PagedPanel):
    """Searches among the nodes on the canvas or, if there are none, among the columns."""

    name = "structure"
    title = "Learn arcs"
    question = "Which arcs do my data support?"

    _support: Support | None = None
    _proposal: Proposal | None = None

    def follow(self, following: Following) -> None:
        super().follow(following)
        self._support = self._support and self._support.followed(following)
        self._proposal = self._proposal and self._proposal.followed(following)

    def inputs(self) -> Sequence[object]:
        return [*super().inputs(), self._support, self._proposal]

    def context(self) -> Mapping[str, Any]:
        context, network, choices = self.common(), self.workspace.network, self.shared.choices
        if self.dataset is None:
            return context
        try:
            offered, cases = self._offered()
            names = [name for name in offered if self._is_used(name)]
            suggests = self._suggests(names, cases)
        except NetworkError as error:  # The loader must stay, to try another file.
            return context | self.hindered(error)
        support, suggestions = self._current_support(), self._suggestions()
        arcs = support.rows(network, choices) if support else []
        return context | {
            "offered": list(offered),
            "used": names,
            "ends": self._shown_ends(names) if names else None,
            "notices": [remark.text for remark in cases.remarks],
            "choices": choices,
            "constraints": Constraints.chosen(choices, names),
            "tiers": tiers_on_offer(choices.tiers.values()),
            "column_paging": Paging(self.turned["columns"], PAGE, len(offered)),
            "suggests": suggests,
            "suggestions": suggestions,
            "suggestion_paging": Paging(self.turned["suggestions"], PAGE, len(suggestions or ())),
            "pseudocount": self.shared.pseudocount,
            "resamples": RESAMPLES,
            "support": support,
            "arcs": arcs,
            "arc_paging": Paging(self.turned["arcs"], PAGE, len(arcs)),
        }

    def marks(self) -> Marks | None:
        network, choices = self.workspace.network, self.shared.choices
        if support := self._current_support():
            arcs = support.marks(network, choices)
        else:
            drawn = [each for each in self._suggestions() or () if each.kind != "add"]
            arcs = Marks(arcs={(a, b): "cut" if k == "drop" else "reversible" for k, a, b in drawn})
        tiers = {n: Mark("shaded", f"tier {at}") for n, at in choices.tiers.items() if n in network}
        return Marks(tiers) | arcs

    def _suggests(self, used: Sequence[str], cases: Cases) -> bool:
        """Whether the network has anything to lose, so that a search only makes suggestions."""
        if not len(network := self.workspace.network):
            return False
        start = self.shared.start(cases)
        return any(
            [network.edges, {*network} - {*used}, start.worth, start.experienced, start.locked]
        )

    def _current_support(self) -> Support | None:
        support = self._support
        return support if support and support.edition == self.shared.edition else None

    def _suggestions(self) -> list[Suggestion] | None:
        if (proposal := self._proposal) is None or proposal.edition != self.shared.edition:
            return None
        return proposal.suggestions(self.workspace.network, self.shared.choices.locked)

    def _ruled(self, choices: Choices) -> None:
        self._support = self._proposal = None
        super()._ruled(choices)

    def _since(self) -> Callable[[], Following]:
        """What will lead from the present network to that of the moment, if the rules hold."""
        network, choices = self.workspace.network, self.shared.choices

        def since() -> Following:
            following, now = Following(network, self.workspace.network), self.shared.choices
            then = following.choices(choices)
            if (then.rules, then.tiers, then.max_parents) != (
                now.rules,
                now.tiers,
                now.max_parents,
            ):
                raise NetworkError("The rules changed meanwhile, so the result was not used.")
            return following

        return since

    @intent
    def learn(self) -> None:
        with self.errors_at("fit"):
            network, (offered, cases) = self.workspace.network, self._offered()
            used = {name: pair for name, pair in offered.items() if self._is_used(name)}
            if not used:
                raise NetworkError("Tick the columns to use.")
            nodes, rows = zip(*used.values(), strict=True)
            codes, rules = np.stack(rows), Constraints.chosen(self.shared.choices, used)
            # The nodes that are not searched may explain some dependences, and fix some directions.
            chains, forks = through(network, {*network} - {*used})
            backwards = sorted({(b, a) for a, b in chains} - {*rules.required})
            rules = replace(rules, forbidden=[*rules.forbidden, *backwards])
            explained = {frozenset(pair) for pair in chains | forks}
            explained -= {frozenset(arc) for arc in (*network.edges, *rules.required)}
            since, edition = self._since(), self.shared.edition

            def search(report: Report) -> Network:
                def stepped(steps: int) -> None:
                    report(f"Searching for arcs: step {steps:,}")

                return Network(with_learned_arcs(nodes, codes, rules, stepped, cases.weights))

            def learn(report: Report) -> tuple[Network, Tally]:
                found = _laid_out(search(report))
                return found, tally_codes(found, codes, cases.weights)

            def suggest(report: Report) -> Callable[[], None]:
                near = nearest_arcs(search(report), set(network.edges), rules)
                arcs = tuple(arc for arc in near if frozenset(arc) not in explained)
                newcomers = tuple(node for node in nodes if node.name not in network)
                found = Proposal(arcs, frozenset(used), newcomers, edition)
                return lambda: setattr(self, "_proposal", found.followed(since()))

            self._support = self._proposal = None
            self.turned["suggestions"] = 0
            if self._suggests(list(used), cases):
                self.run("Searching for arcs", suggest)
            else:
                self.fit(learn)

    @intent
    def take(self, parent: str | None = None, child: str | None = None) -> None:
        """Take the suggestion on one arc, or else all of them."""
        with self.errors_at("take"):
            proposal, offered = self._proposal, self._suggestions() or []
            chosen = [each for each in offered if parent is None or each[1:] == (parent, child)]
            if not (proposal and chosen):
                raise NetworkError("That is no longer suggested. Search again.")
            shared, network = self.shared, self.workspace.drawn
            edited = with_taken(network, chosen, proposal.newcomers)
            left = proposal.suggestions(edited, shared.choices.locked)
            if not (taken := [each for each in chosen if each not in left]):
                raise NetworkError("That would close a cycle. Reverse or drop another arc first.")
            whole = not left and proposal.searched >= {*edited}
            notice = f"Took {counted(len(taken), 'suggestion')}. Now learn the tables anew."
            if skipped := len(chosen) - len(taken):
                notice += f" {skipped:,} would close a cycle."
            self.workspace.update(
                network=with_searched(edited, shared.loaded, whole), notice=notice
            )

    @intent
    def resample(self) -> None:
        """Find how often each arc among the searched nodes returns."""
        with self.errors_at("fit"):
            network, (offered, cases) = self.workspace.network, self._offered()
            used = [name for name in network.nodes if name in offered and self._is_used(name)]
            if not used:
                raise NetworkError("Tick the columns to use.")
            among = Model(
                Node(n, network[n].states, [p for p in network[n].parents if p in used])
                for n in used
            )
            rows = np.stack([offered[name][1] for name in used]), cases.weights
            rules, since = Constraints.chosen(self.shared.choices, used), self._since()
            edition, latest = self.shared.edition, None

            def adopt() -> None:
                if latest:
                    self._support, self.turned["arcs"] = latest.followed(since()), 0

            def work(report: Report) -> Callable[[], None]:
                nonlocal latest
                growing = growing_support(among, *rows, rules, generator(0), report=report)
                for done, arcs in enumerate(growing, 1):
                    latest = Support(tuple(arcs), done, edition)
                return adopt

            self.run("Resampling", work, stopped=adopt)


def _laid_out(found: Network) -> Network:
    """Unless somebody has placed its cards."""
    if any(node.position for node in found.members):
        return found
    places = layout.layered(found)
    return found.replacing(node.replace(position=places[node.name]) for node in found.members)
