"""Typing a joint into the grid, and making it the network. Its last variable heads the columns."""

from typing import Any

from bnwidgets.explain import construction
from bnwidgets.explain.joint import Joint
from bnwidgets.model.errors import NetworkError
from bnwidgets.model.node import Node
from bnwidgets.model.table import Family
from bnwidgets.model.typed_joint import TypedJoint
from bnwidgets.network.adopting import in_place_of
from bnwidgets.views.table import cells, clipboard
from bnwidgets.views.table.cells import CellName, Corners, Entries
from bnwidgets.views.typed import read_cell, require_one_way
from bnwidgets.views.view import Panel, intent


class JointEditor(Panel):
    """The grid's intents, for a typed joint. Their `node` argument is ignored."""

    @property
    def typed(self) -> TypedJoint:
        raise NotImplementedError

    def put(self, joint: TypedJoint) -> None:
        self.workspace.update(joint=joint)

    @property
    def _family(self) -> Family:
        if not (typed := self.typed):
            raise NetworkError("Add a variable to start the table.")
        *down, across = typed.variables
        return Family(across.name, across.states, typed.names[:-1], tuple(v.states for v in down))

    def _rows(self) -> list[list[float]]:
        return self.typed.table.reshape(self._family.n_rows, -1).tolist()

    def grid(self, shades: list[str]) -> dict[str, object]:
        """The `grid` part, with a shade for each cell."""
        family = self._family
        table = {
            "joint": {"shades": shades},
            "node": family.name,
            "states": family.states,
            "parents": list(zip(family.parents, family.parent_states, strict=True)),
            "values": self._rows(),
        }
        whole = {"top": 0, "left": 0, "observed": [], "unfilled": [], "drafts": {}, "draftCount": 0}
        return {"choices": [], "table": table | whole | {"lit": None}}

    def _enter(self, entries: Entries) -> None:
        width = len(self._family.states)
        flat: Any = {r * width + c: cell for r, row in entries.items() for c, cell in row.items()}
        self.put(self.typed.with_cells(flat))

    @intent
    def edit(self, node: str, cell: CellName, text: str) -> None:
        require_one_way(text)  # The cells may be counts.
        row, column = cells.locate(self._family, cell)
        self._enter({row: {column: read_cell(text)}})

    @intent
    def clear(self, node: str, corners: Corners) -> None:
        block = cells.block_of(self._family, corners)
        self._enter(dict.fromkeys(block.rows, dict.fromkeys(block.columns, 0.0)))

    @intent
    def copy(self, node: str, corners: Corners) -> dict[str, str]:
        block = cells.block_of(self._family, corners)
        return {"copy": clipboard.copied(self._rows().__getitem__, block)}

    @intent
    def paste(self, node: str, corners: Corners, text: str) -> list[list[int]]:
        """A block as the grid shows it, or else one number for each cell of the whole joint."""
        require_one_way(text)
        family = self._family
        try:
            entries = clipboard.pasted(family, text, cells.block_of(family, corners))
        except NetworkError:
            if (listed := clipboard.pasted_list(family, text)) is None:
                raise
            entries = listed
        self._enter(entries)
        return cells.covered(entries)

    @intent
    def normalise(self) -> None:
        self.put(self.typed.normalised())

    @intent
    def add_variable(self, name: str, states: str) -> None:
        variable = Node(name.strip(), filter(None, map(str.strip, states.split(","))))
        self.put(self.typed.with_variable(variable))

    @intent
    def remove_variable(self, name: str) -> None:
        self.put(self.typed.without_variable(name))

    @intent
    def build(self) -> None:
        """Replace the network by the sparsest one for the typed joint."""
        typed, old = self.typed, self.workspace.network
        if not typed or typed.problem:
            raise NetworkError(typed.problem or "Add a variable to start the table.")
        joint = Joint(typed.variables, typed.table)
        network = in_place_of(old, construction.from_joint(joint, range(len(typed.variables))))
        notice = f"Built a network with {network.n_parameters:,} parameters from the joint."
        self.workspace.update(network=network, notice=notice)
