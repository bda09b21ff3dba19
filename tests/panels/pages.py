"""The Data tab of an explorer, driven by its intents."""

import html
import json
import re
import time

from bnwidgets.data_pages.shared import shared
from bnwidgets.panels.registry import registered
from bnwidgets.views.canvas import CanvasView
from bnwidgets.views.explorer import explorer_screen
from bnwidgets.workspace.opening import workspace_for


def finished(workspace):
    """Wait for any fit or search."""
    while (job := shared(workspace).job) and job.progress:
        time.sleep(0.01)
    with workspace.lock:
        return job


class DataTab:
    def __init__(self, network=None, text=None, name="cases.csv"):
        self.workspace = workspace_for(network)
        self.screen, self.shared = (
            explorer_screen(CanvasView(self.workspace), registered()),
            shared(self.workspace),
        )
        if text is not None:
            self.upload(text, name)

    def reopened(self, folder):
        """A new tab, on what this one saves."""
        self.workspace.save(path := folder / "saved.bn.json", overwrite=True)
        return DataTab(workspace_for(path))

    def upload(self, text, name="cases.csv"):
        self.do("reading.upload", filename=name, data=text.encode() if type(text) is str else text)

    def refusal(self, op, **args):
        return self.screen.handle(op, args).get("error")

    def do(self, op, **args):
        assert self.refusal(op, **args) is None
        finished(self.workspace)

    def html(self, page="reading"):
        self.screen.views["explorer"].show(page)
        return json.loads(self.screen.parts()["panel"])

    def text(self, page="reading"):
        """What the page says, with each menu as its chosen row."""
        markup = re.sub(r"<option(?![^>]* selected>)[^>]*>[^<]*</option>", "", self.html(page))
        return " ".join(html.unescape(re.sub("<[^>]*>", " ", markup)).split())

    def learned(self, node):
        """A node's marginal once the tables are applied."""
        self.do("learning.apply")
        return self.workspace.network.query(node).to_dict()

    def edit(self, method, *args):
        self.workspace.network = getattr(self.workspace.network, method)(*args)
