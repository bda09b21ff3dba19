"""Makes the site's front page from `index.md`, which stays plain Markdown for a Git host."""

import re
from pathlib import Path

import bnwidgets as bn

LIVE_PAGE = """Try it: click **yes** on JohnCalls, then on MaryCalls, and watch Burglary.

<iframe class="live" src="live.html" allowfullscreen
title="The burglary network, to click on"></iframe>"""


def rewrite(_app, name, source):
    """Put the live page in place of the picture, and make each section a part of the sidebar."""
    if name != "index":
        return
    text = re.sub(r"^!\[.*", LIVE_PAGE, source[0], count=1, flags=re.M)
    text = text.replace("(../CHANGELOG.md)", "(changelog.md)")
    for title, body in re.findall(r"^## (.*)\n((?:(?!## ).*\n)*)", text, flags=re.M):
        links = re.findall(r"^- \[(.*?)\]\((.*?)\)", body, flags=re.M)
        pages = "\n".join(f"{label} <{page}>" for label, page in links)
        text += f"\n```{{toctree}}\n:hidden:\n:caption: {title}\n\n{pages}\n```\n"
    source[0] = text


def export_live_page(app, error):
    if error is None:
        workspace = bn.Workspace(bn.examples.burglary())
        workspace.selection = ["Alarm"]
        bn.export(workspace, Path(app.outdir) / "live.html")


def setup(app):
    app.connect("source-read", rewrite)
    app.connect("build-finished", export_live_page)
