"""Giving a node another kind of table: a gate or a rule by a form, or a gate's full table."""

from collections.abc import Mapping
from dataclasses import replace

from bnwidgets.model.earlier import base, lag, lagged
from bnwidgets.model.errors import NetworkError
from bnwidgets.model.following import Following
from bnwidgets.model.kinds import require_chance
from bnwidgets.model.node import Node
from bnwidgets.model.steps import versions
from bnwidgets.model.structure import family_of
from bnwidgets.model.table import Family
from bnwidgets.network.editing import lost_gates
from bnwidgets.views.states import StatesView
from bnwidgets.views.table.forms import FORMS, Form, NoisyForm
from bnwidgets.views.table.sheet import Sheet
from bnwidgets.views.view import intent
from bnwidgets.workspace.workspace import Workspace


class DefiningView(StatesView):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace)
        self._form: Form | None = None
        self._last: Form | None = None
        self._typed: dict[tuple[str, type[Form]], Form] = {}
        """Each node's forms as they were last filled in."""
        self._starts: dict[str, int | None] = {}
        """Over time, the table that was last chosen for each node."""

    def _start(self, node: str) -> int | None:
        start = self._starts.get(node)
        return start if start in versions(self.workspace.network[node]) else None

    def _chosen(self, node: str) -> Sheet:
        require_chance(self.workspace.network[node])
        return Sheet(self.workspace, node, self._start(node))

    def _family(self, node: str) -> Family:
        return family_of(self._chosen(node).node, self.workspace.network.dag)

    @intent
    def choose_table(self, node: str, start: int | None) -> None:
        """Turn to the table of one of the first steps or, with None, of the later ones."""
        self._starts[self.workspace.network[node].name] = start

    def follow(self, following: Following) -> None:
        self._starts = {following.name_or_old(name): at for name, at in self._starts.items()}
        forms = filter(None, (_renamed(form, following) for form in self._typed.values()))
        self._typed = {(form.family.name, type(form)): form for form in forms}

    @intent
    def open_form(self, node: str, kind: str) -> None:
        """Open a form, as it was last filled in for this node, or on the gate that it has."""
        family = self._family(node)
        if kind not in FORMS or not family.parents or len(family.states) < 2:
            raise NetworkError(f"To be filled from a rule, {node!r} needs a parent and two states.")
        last = self._typed.get((node, FORMS[kind]))
        gate = self._chosen(node).gate
        self._form = self._last = (
            NoisyForm.of(gate)
            if gate and kind == "noisy"
            else FORMS[kind](family, last.fields if last and _fits(last, family) else {})
        )

    @intent
    def close_form(self) -> None:
        self._form = None

    @intent
    def set_field(self, node: str, name: str, value: str) -> None:
        """Remember a field, even if the click that left it has closed the form."""
        if self._last and self._last.family.name == node:
            self._keep(self._last, {name: value})

    def _keep(self, form: Form, fields: Mapping[str, str]) -> Form:
        self._last = form = replace(form, fields={**form.fields, **fields})
        self._typed[form.family.name, type(form)] = form
        self._form = self._form and form
        return form

    @intent
    def fill(self, node: str, **fields: str) -> None:
        """Define the whole table by the open form."""
        form, old = self._keep(self._open(node), fields), self._chosen(node).node
        new = old.replace(cpt=form.cpt())
        if not isinstance(form, NoisyForm):
            new = new.replace(experience=old.experience)
        notice = f"Defined {self.titles(node)} by a {form.title}."
        if old.experience is not None and new.experience is None:
            notice += " Its experience was cleared."
        self._redefine(self._chosen(node), new, notice)
        self._form = None

    @intent
    def tabulate(self, node: str) -> None:
        """Turn a gate into its full table."""
        if (sheet := self._chosen(node)).draft_rows:
            raise NetworkError(f"Mend or discard the draft rows of {node!r} first.")
        if gate := sheet.gate:
            gate.require_table()
            table = sheet.node.replace(cpt=gate.table, experience=sheet.node.experience)
            self._redefine(sheet, table, "No probability changed.")

    def _redefine(self, sheet: Sheet, table: Node, notice: str) -> None:
        workspace, network = self.workspace, sheet.network_with(table)
        notice = f"{lost_gates(workspace.network, network)} {notice}".strip()
        drafts = {**workspace.document.draft_rows, sheet.key: {}}
        workspace.update(network=network, draft_rows=drafts, notice=notice)

    def _open(self, node: str) -> Form:
        family = self._family(node)
        if self._form is None or self._form.family != family:
            raise NetworkError(f"{node!r} has changed since the form was opened. Open it again.")
        return self._form


def _renamed(form: Form, following: Following) -> Form | None:
    """The form under its nodes' new names, or None if one of them is gone."""
    names = following.names(map(base, [*form.family.parents, form.family.name]))
    if len(names) <= len(form.family.parents):
        return None
    parents = tuple(map(lagged, names, map(lag, form.family.parents)))
    return replace(form, family=form.family._replace(name=names[-1], parents=parents))


def _fits(form: Form, family: Family) -> bool:
    """Whether the form's fields mean the same for this family, which may have further parents."""
    count = len(form.family.parents)
    first = family._replace(
        parents=family.parents[:count], parent_states=family.parent_states[:count]
    )
    return first == form.family
