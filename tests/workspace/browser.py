"""A stand-in for the browser: it stores drafts as `drafts.ts` does, and sends intents."""

import html
import json
import re
from itertools import count
from unittest import mock

from bnwidgets import formats
from bnwidgets.panels.registry import registered
from bnwidgets.views.canvas import CanvasView
from bnwidgets.views.explorer import explorer_screen
from bnwidgets.workspace.opening import workspace_for
from bnwidgets.workspace.place import Place


class Browser:
    def __init__(self):
        self.drafts, self.bookmarks = {}, {}
        self._clock = count()

    def run(self, thing=None, notebook="a.ipynb", cell="1", code="explore"):
        """Run a cell that opens the explorer."""
        with mock.patch.object(Place, "running", lambda: Place(str(notebook), cell, code)):
            return Tab(self, workspace_for(thing))

    def apply(self, changes):
        for draft in json.loads(json.dumps(changes["put"])):
            kept = self.bookmarks if "bookmark" in draft else self.drafts
            kept[draft["id"]] = {"time": next(self._clock), **draft}
        for draft_id in changes["delete"]:
            self.drafts.pop(draft_id, None)

    def records(self):
        newest_first = sorted(self.drafts.values(), key=lambda draft: -draft["time"])
        return [self.record(draft["id"]) for draft in newest_first] + [*self.bookmarks.values()]

    def record(self, draft_id):
        return {k: v for k, v in self.drafts[draft_id].items() if k != "text"} | {"when": "noon"}

    def documents(self):
        texts = (draft["text"].encode() for draft in self.drafts.values())
        return [formats.parse(text, "draft.bn.json") for text in texts]


class Tab:
    """One explorer on the page."""

    def __init__(self, browser, workspace):
        self.browser, self.workspace = browser, workspace
        self.screen = explorer_screen(CanvasView(workspace), registered())
        self.edition = self.part("draft")["edition"]
        self.do("drafts.found", records=browser.records())

    def part(self, name):
        return json.loads(self.screen.parts()[name])

    def text(self, name):
        markup = self.part(name)["html"] if name == "draft" else self.part(name)
        return " ".join(html.unescape(re.sub("<[^>]*>", " ", markup)).split())

    def do(self, op, *, pause=True, **args):
        """Without the `pause`, the next intent comes before the browser asks for a draft."""
        answer = self.screen.handle(op, args)
        assert "error" not in answer, answer
        if pause:
            self.pause()
        return answer["result"]

    def pause(self):
        if self.edition != (edition := self.part("draft")["edition"]):
            self.edition = edition
            self.browser.apply(self.screen.handle("drafts.take", {})["result"])

    @property
    def shown_drafts(self):
        return re.findall(r'data-draft="restore" data-id="(\w+)"', self.part("draft")["html"])

    def restore(self, draft_id=None):
        draft_id = draft_id or self.shown_drafts[0]
        record, data = self.browser.record(draft_id), self.browser.drafts[draft_id]["text"].encode()
        self.browser.apply(self.do("drafts.restore", record=record, data=data, pause=False))
        self.pause()

    def discard(self, draft_id):
        record = self.browser.record(draft_id)
        draft = self.browser.drafts.pop(draft_id)
        self.do("drafts.discard", record=record)
        return draft

    def type(self, node, state, text, **given):
        self.do("table.edit", node=node, cell={node: state, **given}, text=str(text))
