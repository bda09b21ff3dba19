"""Decision networks for programs that forget, have no weights, or cannot forbid a choice."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace

import numpy as np

from bnwidgets.decisions.stages import stages_of
from bnwidgets.model.arrays import Floats
from bnwidgets.model.dag import Dag
from bnwidgets.model.diagram import by_chance, decision_order, utility_weights, weighted_payoffs
from bnwidgets.model.document import Document
from bnwidgets.model.errors import TooLargeError
from bnwidgets.model.kinds import with_parents
from bnwidgets.model.model import Model, with_members
from bnwidgets.model.names import listing

PENALTY = -9.99999e29
"""Stands for -inf, which other solvers multiply by 0. It survives single precision."""
IMPLIED = "implied_arcs"
"""The property that says how many of a decision's last parents were added on saving."""


@dataclass(frozen=True)
class Solver:
    """How another program takes a decision network."""

    title: str
    forgets: bool = False
    """Whether a decision knows only its own parents."""
    weighs: bool = False
    forbids: bool = False
    marks_arcs: bool = True
    """Whether a node can carry the property `IMPLIED`."""

    def fitted(self, document: Document) -> tuple[Document, list[str]]:
        """A document that means the same to this program, and notes on what that took."""
        if not document.model.dag.has_choices:
            return document, []
        notes: list[str] = []
        model = document.model
        model = model if self.weighs else self._folded(model, notes)
        model = model if self.forbids else self._penalised(model, notes)
        return replace(document, model=self._spelt_out(model, notes)), notes

    def _folded(self, model: Model, notes: list[str]) -> Model:
        if not (sums := [node.name for node in model.members if node.kind == "sum"]):
            return model
        notes.append(
            f"{self.title} has no weighted sums, so {_some(sums)} went, and the weights were "
            "multiplied into the utilities. Expected utilities are the same."
        )
        model = _with_utilities(model, weighted_payoffs(model))
        return with_members(model, [node for node in model.members if node.kind != "sum"])

    def _penalised(self, model: Model, notes: list[str]) -> Model:
        """Under a negative weight, a penalty must be a reward."""
        weights = utility_weights(model)
        tables = {
            at: np.where(table == -np.inf, PENALTY if weight >= 0 else -PENALTY, table)
            for at, weight in weights.items()
            if ((table := model.tables[at]) == -np.inf).any()
        }
        if tables:
            notes.append(
                f"{self.title} cannot forbid a choice, so -inf in "
                f"{_some([model.nodes[at] for at in tables])} became a penalty of {-PENALTY:g}. "
                "bnwidgets reads that back as forbidden."
            )
        if idle := [model.nodes[at] for at in tables if not weights[at]]:
            notes.append(f"{self.title} will allow what {_some(idle)} forbids, as its weight is 0.")
        return _with_utilities(model, tables)

    def _spelt_out(self, model: Model, notes: list[str]) -> Model:
        added = _remembered(model) if self.forgets else {}
        for before, after in decision_order(model.dag).declared:
            if before not in added.setdefault(after, []):
                added[after].append(before)
        nodes = []
        for at, extra in added.items():
            node = model.members[at]
            node = with_parents(node, [*node.parents, *(model.nodes[each] for each in extra)])
            mark = {IMPLIED: str(len(extra))} if self.marks_arcs else {}
            nodes.append(node.replace(properties={**node.properties, **mark}))
        if added:
            what = "order and memory" if self.forgets else "order"
            notes.append(
                f"Added {_arcs(model, added)}, so that the decisions have the same {what} "
                f"in {self.title}."
            )
        return model.replacing(nodes)

    def notes_on_memory(self, model: Model) -> Iterator[str]:
        """Where a network from this program, which forgets, may be solved differently here."""
        with suppress(TooLargeError):  # Solving will say so.
            if model.dag.decisions and (missing := _remembered(model)):
                yield (
                    f"Decisions here forget nothing, as if there were {_arcs(model, missing)}. "
                    f"{self.title} may forget, and so find a lower expected utility."
                )


def with_forbidden(utilities: Floats) -> Floats:
    """The utilities, with -inf again for each penalty."""
    return np.where(np.abs(utilities) == -PENALTY, -np.inf, utilities)


def without_implied_arcs(model: Model) -> Model:
    """The model without the arcs that saving added, unless later edits have made them matter."""
    unmarked, bare = [], []
    for node in (model.members[at] for at in model.dag.decisions):
        counts = {str(count): count for count in range(1, len(node.parents) + 1)}
        if count := counts.get(node.properties.get(IMPLIED, "")):
            own = {key: text for key, text in node.properties.items() if key != IMPLIED}
            unmarked.append(node.replace(properties=own))
            bare.append(with_parents(unmarked[-1], node.parents[:-count]))
    if not bare:
        return model
    drawn = model.replacing(bare)
    return drawn if _first_seen(drawn.dag) == _first_seen(model.dag) else model.replacing(unmarked)


def _first_seen(dag: Dag) -> dict[int, int]:
    """For each decision and observation, how many decisions are made before it is known."""
    turns = reversed(list(enumerate(decision_order(dag).decisions)))
    return {n: turn + (n == d) for turn, d in turns for n in (*dag.parents[d], d)}


def _remembered(model: Model) -> dict[int, list[int]]:
    """What each decision needs to remember and has no arc from. The rest cannot matter."""
    dag = model.dag
    sees = {decision: dag.parents[decision] for decision in decision_order(dag).decisions}
    payoffs = {at: dag.parents[at] for at in dag.utilities if dag.kinds[at] == "utility"}
    return {
        stage.decision: missing
        for stage in reversed(stages_of(by_chance(model).dag, sees, payoffs, (), ()))
        if stage.decision is not None
        and (missing := [at for at in stage.requisite if at not in sees[stage.decision]])
    }


def _with_utilities(model: Model, tables: Mapping[int, Floats]) -> Model:
    nodes = ((model.members[at], table) for at, table in tables.items())
    return model.replacing(node.replace(cpt=table, unfilled=node.unfilled) for node, table in nodes)


def _arcs(model: Model, parents: Mapping[int, Sequence[int]]) -> str:
    names = model.nodes
    arcs = [f"{names[parent]} → {names[at]}" for at, own in parents.items() for parent in own]
    return f"the arc{'s' if len(arcs) > 1 else ''} {listing(arcs, 4)}"


def _some(names: Sequence[str]) -> str:
    return listing(map(repr, names), 3)


GENIE = Solver("GeNIe", weighs=True)
HUGIN = Solver("Hugin", forgets=True)
NETICA = Solver("Netica", forbids=True)
PYAGRUM = Solver("pyAgrum", forgets=True, marks_arcs=False)
XMLBIF = Solver("pyAgrum", forgets=True)
"""XMLBIF has no solver of its own. Of the programs that read it, pyAgrum forgets."""
