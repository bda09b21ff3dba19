"""d-separation with its paths, the Markov blanket, and independence in numbers."""

from collections.abc import Mapping, Sequence
from typing import Any

from bnwidgets.independence import separation
from bnwidgets.independence.blanket import idle_members, markov_blanket
from bnwidgets.independence.separation import Question, node_numbers
from bnwidgets.independence.trails import influenced
from bnwidgets.independence.verdict import MOST_PATHS, VERDICTS, Path, Verdict
from bnwidgets.model.errors import NetworkError
from bnwidgets.model.following import Following
from bnwidgets.model.names import as_names
from bnwidgets.workspace.marks import Mark, Marks, Tone
from bnwidgets.workspace.panels.independence.sides import numbers_context
from bnwidgets.workspace.panels.paging import PagedPanel, Paging
from bnwidgets.workspace.view import intent, quiet_intent
from bnwidgets.workspace.workspace import Workspace

PAGE = 8
SLOTS = {"x": "X", "y": "Y", "z": "Given"}
SECTIONS = {"paths": "Paths", "numbers": "Numbers", "blanket": "Blanket"}


class IndependenceView(PagedPanel):
    name = "independence"
    title = "Is it independent?"

    def __init__(
        self,
        workspace: Workspace,
        x: object = (),
        y: object = (),
        given: object = None,
        *,
        guided: bool = True,
    ) -> None:
        """With `given` None it follows the evidence. If `guided`, the first clicks pick X and Y."""
        super().__init__(workspace)
        self.picks: dict[str, tuple[str, ...]] = dict.fromkeys(SLOTS, ())
        self.follows = True
        self.ask(x, y, given)
        self._guided = guided
        self._picking = "x" if guided else None
        self._section = "paths"
        self._lit: tuple[str, ...] = ()

    def ask(self, x: object, y: object, given: object) -> None:
        names = (as_names(() if side is None else side) for side in (x, y, given))
        checked = [tuple(self.workspace.world[name].name for name in side) for side in names]
        self.picks, self.follows = dict(zip(SLOTS, checked, strict=True)), given is None
        self.version += 1

    def inputs(self) -> Sequence[object]:
        return [self.workspace.document]

    def follow(self, following: Following) -> None:
        self.picks = {slot: following.names(names) for slot, names in self.picks.items()}

    @property
    def given(self) -> object:
        """A node that is set from outside is as good as observed, unless it is asked about."""
        forced = self.workspace.interventions.without(*self.picks["x"], *self.picks["y"])
        if self.follows:
            return self.workspace.evidence | forced
        return tuple(dict.fromkeys([*self.picks["z"], *forced]))

    def _question(self) -> Question:
        network = self.workspace.world
        x, y = (node_numbers(network.dag, self.picks[slot]) for slot in "xy")
        return Question(network.dag, x, y, *separation.conditions(network, self.given))

    def verdict(self) -> Verdict | None:
        """None until both sides are picked. Edits to numbers leave it as it is."""
        if not (self.picks["x"] and self.picks["y"]):
            return None
        workspace = self.workspace
        inputs = (
            workspace.world.dag,
            self.picks,
            self.follows,
            workspace.evidence,
            workspace.interventions,
        )
        return self.memo("verdict", inputs, lambda: Verdict(self._question()))

    def context(self) -> Mapping[str, Any]:
        context = {
            "nodes": self.workspace.world.nodes,
            "evidence": self.workspace.evidence,
            "forced": self.workspace.interventions,
            "slots": SLOTS,
            "verdicts": VERDICTS,
            "picks": self.picks,
            "picking": self._picking,
            "follows": self.follows,
            "sections": SECTIONS,
            "section": self._section,
            "error": None,
        }
        try:
            return context | self._findings()
        except NetworkError as error:
            return context | {"error": error}

    def _findings(self) -> dict[str, Any]:
        network, verdict = self.workspace.world, self.verdict()
        found: dict[str, Any] = {"verdict": verdict}
        if not self.picks["x"]:
            return found
        if self._section == "blanket":
            node = network.dag.find(self.picks["x"][0])
            found["blanket"] = markov_blanket(network.dag, node)
            found["idle"] = sorted(idle_members(network, node))
        elif verdict is None:
            found["influenced"] = self._influenced()
        elif self._section == "numbers":
            found |= numbers_context(network, verdict, self.given, self.page)
        else:
            found["paging"] = Paging(self.page, PAGE, len(verdict.paths))
            found["most_paths"] = MOST_PATHS
        if verdict is not None:
            found["separator"] = self._separator()
        return found

    def _influenced(self) -> list[str]:
        return [self.workspace.world.nodes[n] for n in sorted(influenced(self._question()))]

    def _separator(self) -> list[str] | None:
        nodes = self.workspace.world.minimal_separator(self.picks["x"], self.picks["y"])
        return None if nodes is None else sorted(nodes)

    def marks(self) -> Marks | None:
        return self.memo("marks", [self.version, self._lit, *self.inputs()], self._marks)

    def _marks(self) -> Marks:
        tones: dict[str, Tone] = {"x": "first", "y": "second", "z": "given"}
        slots = "xy" if self.follows else "xyz"
        picked = {n: Mark(tones[slot], SLOTS[slot]) for slot in slots for n in self.picks[slot]}
        try:
            shown = self._section_marks()
        except NetworkError:  # The panel says why.
            shown = Marks()
        return Marks(picked) | shown if self._section != "blanket" else shown

    def _section_marks(self) -> Marks:
        if not self.picks["x"]:
            return Marks()
        if self._section == "blanket":
            name = self.picks["x"][0]
            roles = self.workspace.world.markov_blanket(name).roles
            nodes = {member: Mark("shaded", ", ".join(role)) for member, role in roles.items()}
            return Marks(nodes | {name: Mark("first", "X")})
        verdict = self.verdict()
        if verdict is None:
            return Marks(dict.fromkeys(self._influenced(), Mark("shaded", "influenced")))
        if self._lit:
            return next((_path_marks(p) for p in verdict.paths if p.nodes == self._lit), Marks())
        return Marks(arcs=dict.fromkeys(verdict.witness.arcs if verdict.witness else (), "open"))

    def prompt(self) -> str:
        if self._picking is None or not self.workspace.world.nodes:
            return ""
        if self._guided:
            return f"Click a node to pick {SLOTS[self._picking]}."
        return f"Click nodes to add them to {SLOTS[self._picking]}, or to take them out."

    def pick(self, node: str | None) -> None:
        self.version += 1
        if node is None or self._picking is None:
            self._picking, self._guided = None, False
        else:
            self.toggle(self._picking, node)

    @intent
    def toggle(self, slot: str, value: str) -> None:
        """Put a node in a slot and out of the others, or take it out if it is there."""
        name, had = self.workspace.world[value].name, value in self.picks[_checked(slot)]
        if slot == "z":
            self.follow_evidence(False)
        picks = {key: tuple(n for n in names if n != name) for key, names in self.picks.items()}
        self.picks = picks if had else picks | {slot: (*picks[slot], name)}
        self.page = 0
        if self._guided:
            self._picking = next((side for side in "xy" if not self.picks[side]), None)
            self._guided = self._picking is not None

    @intent
    def start_picking(self, slot: str) -> None:
        self._picking, self._guided = None if self._picking == slot else _checked(slot), False
        if self._picking == "z":
            self.follow_evidence(False)

    @intent
    def reset(self) -> None:
        self.ask((), (), None)
        self._picking, self._guided = "x", True

    @intent
    def follow_evidence(self, value: bool) -> None:
        if self.follows and not value:
            network = self.workspace.world
            observed = (
                network.nodes[n] for n in separation.conditions(network, self.workspace.evidence)[0]
            )
            asked = self.picks["x"] + self.picks["y"]
            self.picks = self.picks | {"z": tuple(n for n in observed if n not in asked)}
        self.follows = bool(value)
        if self.follows and self._picking == "z":
            self._picking = None

    @intent
    def use_separator(self) -> None:
        self.ask(self.picks["x"], self.picks["y"], self._separator() or ())

    @intent
    def show(self, section: str) -> None:
        self._section, self.page = section if section in SECTIONS else "paths", 0

    @quiet_intent
    def light(self, path: Sequence[str] = ()) -> None:
        self._lit = tuple(path)


def _checked(slot: str) -> str:
    if slot not in SLOTS:
        raise NetworkError(f"There is no slot {slot!r}.")
    return slot


def _path_marks(path: Path) -> Marks:
    nodes = {}
    for junction in path.junctions:
        tone: Tone = "open" if junction.open else "blocked"
        nodes[junction.node] = Mark(tone, f"{junction.kind}, {tone}")
        if junction.decider not in (None, *path.nodes):
            nodes[str(junction.decider)] = Mark("given", f"opens {junction.node}")
    return Marks(nodes, dict.fromkeys(path.arcs, "open" if path.open else "blocked"), dim=True)
