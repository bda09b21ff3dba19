"""d-separation with its paths, the Markov blanket, and independence in numbers."""

from collections.abc import Mapping, Sequence
from typing import Any

from bnwidgets.decisions.ordinary import as_drawn
from bnwidgets.independence import separation
from bnwidgets.independence.blanket import idle_members, markov_blanket
from bnwidgets.independence.equivalence import reversible_arcs
from bnwidgets.independence.separation import Question, node_numbers
from bnwidgets.independence.trails import d_connected
from bnwidgets.independence.verdict import MOST_PATHS, VERDICTS, Verdict
from bnwidgets.model.arguments import Names
from bnwidgets.model.diagram import variables
from bnwidgets.model.document import Evidence
from bnwidgets.model.errors import NetworkError
from bnwidgets.model.evidence import pinned_state
from bnwidgets.model.following import Following
from bnwidgets.model.refusals import ACROSS_STEPS, refuse
from bnwidgets.network import Network, editing
from bnwidgets.panels.independence.marking import blanket_marks, path_marks
from bnwidgets.panels.independence.offline import separation_data
from bnwidgets.panels.independence.sides import heading, numbers_context
from bnwidgets.views.marks import Mark, Marks, Tone, path_tones
from bnwidgets.views.offline import Data, Offline, findings_data
from bnwidgets.views.paging import PagedPanel, Paging
from bnwidgets.views.sections import Section, SectionedPanel
from bnwidgets.views.targeted import node_of_interest
from bnwidgets.views.view import frames, intent, quiet_intent
from bnwidgets.workspace.workspace import Workspace

PAGE = 8
SLOTS = {"x": "X", "y": "Y", "z": "Given"}
SECTIONS = {
    "paths": Section("Paths", "Are X and Y independent (d-separated)?"),
    "numbers": Section("Numbers", "Does the independence hold in the numbers?"),
    "blanket": Section("Blanket", "What is a node's Markov blanket?"),
    "arcs": Section("Reversible", "Which arcs could be reversed?"),
}
_MOST_MARKED = 12


class IndependenceView(PagedPanel, SectionedPanel):
    name = "independence"
    title = "Is it independent?"
    question = SECTIONS["paths"].question
    sections = SECTIONS
    edits = True
    without_time = ACROSS_STEPS
    with_decisions = (
        "Each open decision follows its best policy, held fixed. On the canvas a finding is known "
        "to every decision, and so may still change what is best."
    )
    min_nodes = 2

    def __init__(
        self,
        workspace: Workspace,
        x: Names = (),
        y: Names = (),
        given: Names | None = None,
        *,
        guided: bool = True,
    ) -> None:
        """With `given` None it follows the evidence. If `guided`, the first clicks pick X and Y."""
        super().__init__(workspace)
        self.ask(x, y, given)
        self._guided = guided
        self._chosen_slot: str | None = None
        self._dismissed: str | None = None
        """The node of interest, once somebody has taken it out of X."""
        self._section = "paths"
        self._lit: tuple[str, ...] = ()

    def ask(self, x: Names, y: Names, given: Names | None) -> None:
        self._picks = dict(zip(SLOTS, map(self.node_names, (x, y, given)), strict=True))
        self._interest_at_x = self.workspace.interest
        self.own_findings = None if given is None else Evidence()
        """Findings that are given beside the nodes of Z. None follows the evidence."""
        self.version += 1

    def inputs(self) -> Sequence[object]:
        return self.workspace.document, self.workspace.interest

    def follow(self, following: Following) -> None:
        self._picks = {slot: following.names(names) for slot, names in self._picks.items()}
        self.own_findings = self.own_findings and following.evidence(self.own_findings)

    @property
    def picks(self) -> dict[str, tuple[str, ...]]:
        """The nodes in each slot. Until one is picked for X, it is the node of interest."""
        picks, name = self._picks, self.workspace.interest
        unfit = self._dismissed, *picks["y"], *picks["z"], *self.workspace.evidence
        if name is not None and self.workspace.network[name].kind in ("utility", "sum"):
            return picks
        return picks if picks["x"] or name is None or name in unfit else picks | {"x": (name,)}

    @property
    def _picking(self) -> str | None:
        if self._guided:
            return next((side for side in "xy" if not self.picks[side]), None)
        return self._chosen_slot

    @property
    def _evidence(self) -> Evidence:
        return self.workspace.evidence if self.own_findings is None else self.own_findings

    @property
    def _findings(self) -> Mapping[str, Any]:
        """A node that is set from outside is as good as observed, unless it is asked about."""
        asked = *self.picks["x"], *self.picks["y"]
        return self._evidence | self.workspace.interventions.without(*asked)

    @property
    def _graph(self) -> Network:
        inputs = self.workspace.world, self._evidence
        return self.memo("graph", inputs, lambda: as_drawn(*inputs))

    def _question(self) -> Question:
        variables(self.workspace.network, [name for slot in SLOTS for name in self.picks[slot]])
        network = self._graph
        x, y, z = (node_numbers(network.dag, self.picks[slot]) for slot in SLOTS)
        pinned, soft = separation.conditions(network, self._findings)
        observed = tuple(dict.fromkeys(pinned + z))
        return Question(network.dag, x, y, observed, tuple(n for n in soft if n not in z))

    def verdict(self) -> Verdict | None:
        """None until both sides are picked. Edits to numbers leave it as it is."""
        if not (self.picks["x"] and self.picks["y"]):
            return None
        inputs = self._graph.dag, repr(self.picks), repr(self._findings)
        return self.memo("verdict", inputs, lambda: Verdict(self._question()))

    def context(self) -> Mapping[str, Any]:
        context = {
            "given": self._evidence,
            "pinned": [name for name, value in self._findings.items() if pinned_state(value)],
            "slots": SLOTS,
            "verdicts": VERDICTS,
            "picks": self.picks,
            "picking": self._picking,
            "follows": self.own_findings is None,
            "sections": SECTIONS,
            "section": self._section,
        }
        try:
            return context | self._answer()
        except NetworkError as error:
            return context | {"error": error}

    def _answer(self) -> dict[str, Any]:
        network, verdict = self._graph, self.verdict()
        found: dict[str, Any] = {"verdict": verdict}
        if self._section == "arcs":
            return {"verdict": None, "reversible": self._reversible()}
        if self._section == "blanket":
            return self._blanket()
        if not self.picks["x"]:
            return found
        if verdict is None:
            found["influenced"] = self._influenced()
        elif self._section == "numbers":
            found |= numbers_context(network, verdict, self._findings, self.page)
        else:
            found["paging"] = Paging(self.page, PAGE, len(verdict.paths))
            found["most_paths"] = MOST_PATHS
        if verdict is not None:
            found["heading"] = heading(
                verdict, self.workspace.interventions, bool(found.get("n_differing"))
            )
            found["separator"] = self._separator()
        return found

    @property
    def _centre(self) -> str | None:
        """Whose blanket is shown: X, unless another node has been selected since X was picked."""
        x, moved_on = self.picks["x"], self.workspace.interest != self._interest_at_x
        return x[0] if x and not moved_on else node_of_interest(self.workspace)

    def _blanket(self) -> dict[str, Any]:
        if (name := self._centre) is None:
            raise NetworkError("Add a node with states, then see its Markov blanket here.")
        network, node = self._graph, self._graph.dag.find(name)
        asked = self.picks["x"] == (name,) and self.picks["y"]
        return {
            "verdict": None,
            "centre": name,
            "blanket": markov_blanket(network.dag, node),
            "idle": sorted(idle_members(network, node)),
            "separator": self._separator() if asked else None,
        }

    def _reversible(self) -> dict[tuple[str, str], bool]:
        network = self.workspace.network
        refuse(
            network.dag,
            with_decisions="An arc at a decision or a utility cannot be reversed.",
            over_time=ACROSS_STEPS,
        )
        return self.memo("reversible", [network.dag], lambda: reversible_arcs(network.dag))

    def _influenced(self) -> list[str]:
        return [self._graph.nodes[n] for n in sorted(d_connected(self._question()))]

    def _separator(self) -> list[str] | None:
        nodes = self._graph.minimal_separator(self.picks["x"], self.picks["y"])
        return None if nodes is None else sorted(nodes)

    def marks(self) -> Marks | None:
        return self.memo("marks", [self.version, self._lit, *self.inputs()], self._marks)

    def _marks(self) -> Marks:
        tones: dict[str, Tone] = {"x": "first", "y": "second", "z": "given"}
        picked = {n: Mark(tones[slot], SLOTS[slot]) for slot in SLOTS for n in self.picks[slot]}
        try:
            shown = self._section_marks()
        except NetworkError:  # The panel says why.
            shown = Marks()
        return Marks(picked) | shown if self._section in ("paths", "numbers") else shown

    def _section_marks(self) -> Marks:
        if self._section == "arcs":
            return Marks(arcs=dict.fromkeys(self._reversible(), "first"))
        if self._section == "blanket" and (name := self._centre) is not None:
            return blanket_marks(self._graph, name)
        verdict = self.verdict()
        if not self.picks["x"]:
            return Marks()
        if verdict is None:
            return Marks(dict.fromkeys(self._influenced(), Mark("shaded", "influenced")))
        if self._lit:
            lit = (path_marks(p, self.titles) for p in verdict.paths if p.nodes == self._lit)
            return next(lit, Marks())
        return Marks(
            arcs=path_tones([*verdict.paths[:_MOST_MARKED], *filter(None, [verdict.witness])])
        )

    def prompt(self) -> str:
        unasked = self._section in ("blanket", "arcs") or not self.workspace.world.nodes
        if self._picking is None or unasked:
            return ""
        if self._guided:
            return f"Click a node to pick {SLOTS[self._picking]}."
        return f"Click nodes to add them to {SLOTS[self._picking]}, or to take them out."

    def pick(self, node: str | None) -> None:
        self.version += 1
        if node is None or self._picking is None:
            self._chosen_slot, self._guided = None, False
        else:
            self.toggle(self._picking, node)

    def offline(self) -> Offline:
        if not (self.picks["x"] and self.picks["y"]):
            return Offline()
        try:
            as_drawn(self.workspace.network)
        except NetworkError:  # The panel says why it has no verdict.
            return super().offline()
        network, own = self.workspace.network, self.own_findings
        x, y, z = ([network.dag.find(name) for name in self.picks[slot]] for slot in "xyz")
        findings = None if own is None else findings_data(network, own)
        asked = separation_data(network.dag, x, y, z) | {"findings": findings}
        tab: Data = {"kind": "separation", "title": "Independence", "separation": asked}
        return Offline([tab], canvas=True)

    @classmethod
    def usual_tabs(cls, workspace: Workspace) -> Sequence[Data]:
        """The question of the newest widget that has one."""
        views = filter(None, (frame.views.get(cls.name) for frame in frames(workspace)))
        return [tab for view in views for tab in view.offline().tabs][-1:]

    def highlight(self) -> object:
        return self.verdict()

    @intent
    def toggle(self, slot: str, value: str) -> None:
        """Put a node in a slot and out of the others, or take it out if it is there."""
        (name,) = variables(self.workspace.network, [value])
        had = value in self.picks[_checked(slot)]
        picks = {key: tuple(n for n in names if n != name) for key, names in self.picks.items()}
        self._picks = picks if had else picks | {slot: (*picks[slot], name)}
        self._dismissed = self.workspace.interest if had else self._dismissed
        self._interest_at_x = self.workspace.interest if slot == "x" else self._interest_at_x
        self.turn(0)
        self._guided = self._guided and self._picking is not None

    @intent
    def centre_on(self, value: str) -> None:
        self.workspace.selection, self._interest_at_x = value, None

    @intent
    def start_picking(self, slot: str) -> None:
        self._chosen_slot, self._guided = None if self._picking == slot else _checked(slot), False

    @intent
    def reset(self) -> None:
        self.ask((), (), None)
        self._chosen_slot, self._guided, self._dismissed = None, True, self.workspace.interest

    @intent
    def follow_evidence(self, value: bool) -> None:
        """On ceasing to, observed nodes join Z and other findings are kept, so no verdict flips."""
        picks, evidence = self.picks, self._evidence
        if value:
            self._picks, self.own_findings = picks | {"z": ()}, None
            return
        observed = [name for name, finding in evidence.items() if pinned_state(finding)]
        unasked = (name for name in observed if name not in picks["x"] + picks["y"])
        self._picks = picks | {"z": tuple(dict.fromkeys([*unasked, *picks["z"]]))}
        self.own_findings = evidence.without(*observed)

    @intent
    def drop_finding(self, node: str) -> None:
        self.own_findings = self._evidence.without(node)

    @intent
    def use_separator(self) -> None:
        self.ask(self.picks["x"], self.picks["y"], self._separator() or ())

    @intent
    def reverse(self, parent: str, child: str) -> None:
        self.workspace.apply(editing.reverse_arc(self.workspace.network, parent, child))

    @intent
    def show(self, section: str) -> None:
        super().show(section)
        self.turn(0)

    @quiet_intent
    def light(self, path: Sequence[str] = ()) -> None:
        self._lit = tuple(path)


def _checked(slot: str) -> str:
    if slot not in SLOTS:
        raise NetworkError(f"There is no slot {slot!r}.")
    return slot
