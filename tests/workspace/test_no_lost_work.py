"""Two explorers and two files, through any order of gestures. Each edit adds a node of its own."""

import tempfile
from itertools import count
from pathlib import Path
from unittest import mock

from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, invariant, precondition, rule

import bnwidgets as bn
from bnwidgets.workspace import paths
from tests.workspace.browser import Browser

FILES = "car.bn.json", "asia.bn.json"
cells, files, flags = st.sampled_from([0, 1]), st.sampled_from(FILES), st.booleans()


def edits_in(network):
    return {name for name in network if name.startswith("edit")}


class Desk(RuleBasedStateMachine):
    def __init__(self):
        super().__init__()
        self._temporary = tempfile.TemporaryDirectory()
        self.folder = Path(self._temporary.name).resolve()
        self._patch = mock.patch.object(paths, "_FIRST_FOLDER", self.folder)
        self._patch.start()
        for name in FILES:
            nodes = [bn.Node(f"{name} {n}", [0, 1], position=(300 * n, 0)) for n in range(2)]
            bn.Network(nodes).save(self.folder / name)
        self.browser, self.numbers = Browser(), count()
        self.tabs = [self.run_cell(cell) for cell in (0, 1)]
        self.disk = self.read_disk()
        self.owed = set()
        """The edits that nobody has undone, discarded or knowingly saved over."""

    def teardown(self):
        self._patch.stop()
        self._temporary.cleanup()

    def run_cell(self, cell):
        thing = self.folder / FILES[0] if cell else None
        return self.browser.run(thing, cell=str(cell), code=str(cell))

    def read_disk(self):
        return {file.name: file.read_bytes() for file in self.folder.iterdir()}

    def in_file(self, name):
        return edits_in(bn.load(self.folder / name))

    @rule(cell=cells, pause=flags)
    def edit(self, cell, pause):
        name = f"edit {next(self.numbers)}"
        self.tabs[cell].do("canvas.add", name=name, at=[0, 300], pause=pause)
        self.owed.add(name)

    @rule(cell=cells, name=files, pause=flags)
    def open(self, cell, name, pause):
        self.tabs[cell].do("files.open", path=name, pause=pause)

    @rule(cell=cells, op=st.sampled_from(["undo", "undo", "redo"]))
    def travel(self, cell, op):
        workspace = self.tabs[cell].workspace
        before = workspace.version
        self.tabs[cell].do(f"workspace.{op}")
        if workspace.version.work is before.work:  # Otherwise an opening was undone, not an edit.
            then, now = edits_in(before.document.model), edits_in(workspace.network)
            self.owed = self.owed - (then - now) | (now - then)

    @rule(cell=cells)
    def rerun(self, cell):
        self.tabs[cell].pause()
        self.tabs[cell].screen.close()
        self.tabs[cell] = self.run_cell(cell)
        for draft_id in self.tabs[cell].shown_drafts:
            assert self.browser.drafts[draft_id]["cell"] == str(cell)

    @precondition(lambda self: self.browser.drafts)
    @rule(cell=cells, at=st.integers(0, 9))
    def restore(self, cell, at):
        self.tabs[cell].restore(list(self.browser.drafts)[at % len(self.browser.drafts)])

    @precondition(lambda self: self.browser.drafts)
    @rule(cell=cells, at=st.integers(0, 9))
    def discard(self, cell, at):
        at %= len(self.browser.drafts)
        self.owed -= edits_in(self.browser.documents()[at].model)
        self.tabs[cell].discard(list(self.browser.drafts)[at])

    @rule(cell=cells, name=st.none() | files, confirm=flags)
    def save(self, cell, name, confirm):
        """Save, or Save as `name`. Unasked, only the file in the toolbar may change."""
        tab, held = self.tabs[cell], {each: self.in_file(each) for each in FILES}
        own = next((each for each in FILES if f">{each}</span>" in tab.part("toolbar")), None)
        tab.do("files.save_as", path=name) if name else tab.do("files.save")
        target, saved = name or own, "Replace it" not in tab.text("toolbar")
        if not saved:
            assert self.read_disk() == self.disk
            if confirm:
                tab.do("files.save_as", path=target, replace=True)
                self.owed -= held[target] - self.in_file(target)
        elif target:
            assert target == own
        if target and (saved or confirm):
            assert self.in_file(target) == edits_in(tab.workspace.network)
            self.disk[target] = self.read_disk()[target]
        tab.do("files.ask")

    @invariant()
    def no_other_file_changes(self):
        assert self.read_disk() == self.disk

    @invariant()
    def every_edit_is_in_a_file_or_a_draft(self):
        if any(tab.part("draft")["edition"] != tab.edition for tab in self.tabs):
            return  # The browser is about to ask.
        kept = [edits_in(document.model) for document in self.browser.documents()]
        assert self.owed <= set().union(*kept, *map(self.in_file, FILES))


TestDesk = Desk.TestCase
TestDesk.settings = settings(max_examples=60, stateful_step_count=40)
