"""A notebook open in a real JupyterLab, for tests to drive."""

import ast
import json
import os
import secrets
import shutil
import socket
import subprocess
import sys
import time
import urllib.request
from contextlib import contextmanager

KERNEL = "window.jupyterapp?.shell.currentWidget?.sessionContext?.session?.kernel"
_SETTINGS = {
    "@jupyterlab/apputils-extension/notification": {"fetchNews": "false", "checkForUpdates": False},
    "@jupyterlab/notebook-extension/tracker": {"windowingMode": "none"},
    "@jupyterlab/docmanager-extension/plugin": {"autosave": False},
}
_EXECUTE = """async ([code, expression]) => {
    const kernel = jupyterapp.shell.currentWidget.sessionContext.session.kernel;
    const request = {code, silent: true, user_expressions: {value: expression}};
    return (await kernel.requestExecute(request).done).content;
}"""
_START = """(code) => new Promise(started => {
    const kernel = jupyterapp.shell.currentWidget.sessionContext.session.kernel;
    kernel.requestExecute({code}).onIOPub = () => started();
})"""
_RUN_CELLS = """async (sources) => {
    const notebook = jupyterapp.shell.currentWidget.content, shared = notebook.model.sharedModel;
    const old = shared.cells.length;
    shared.insertCells(0, sources.map(source => ({cell_type: "code", source})));
    shared.deleteCellRange(sources.length, sources.length + old);
    await jupyterapp.commands.execute("notebook:run-all-cells");
    notebook.node.querySelector(".jp-WindowedPanel-outer").scrollTop = 0;
    return shared.cells.flatMap(cell => cell.outputs ?? [])
        .filter(output => output.output_type === "error").flatMap(output => output.traceback);
}"""
_FORGET_DRAFTS = """async () => {
    const notebook = jupyterapp.shell.currentWidget, shared = notebook.content.model.sharedModel;
    shared.deleteCellRange(0, shared.cells.length);
    // A widget stores its last edit as it leaves the page, which takes an answer from the kernel.
    await new Promise(requestAnimationFrame);
    await notebook.sessionContext.session.kernel.requestExecute({code: "", silent: true}).done;
    await new Promise(gone => { indexedDB.deleteDatabase("bnwidgets").onsuccess = gone; });
}"""
_WATCH_TIMERS = """() => {
    const {setTimeout: set, clearTimeout: clear} = window, pending = new Set();
    let seen = false;
    window.setTimeout = (action, ...rest) => {
        if (!new Error().stack.includes("blob:")) return set(action, ...rest);
        const id = set((...args) => { pending.delete(id); action(...args); }, ...rest);
        pending.add(id);
        seen = true;
        return id;
    };
    window.clearTimeout = id => { pending.delete(id); clear(id); };
    const stop = () => { window.setTimeout = set; window.clearTimeout = clear; };
    return {over: () => seen && !pending.size, stop};
}"""


def launch_chromium(playwright):
    """The Chromium on PATH, or else Playwright's own."""
    path = shutil.which("chromium") or shutil.which("chromium-browser")
    return playwright.chromium.launch(executable_path=path, args=["--disable-quic"])


def free_port():
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]


def write_notebook(path, *sources):
    cells = [
        {"cell_type": "code", "id": f"c{at}", "source": source, "metadata": {}}
        | {"outputs": [], "execution_count": None}
        for at, source in enumerate(sources)
    ]
    metadata = {"kernelspec": {"name": "python3", "display_name": "Python 3", "language": "python"}}
    notebook = {"cells": cells, "metadata": metadata, "nbformat": 4, "nbformat_minor": 5}
    path.write_text(json.dumps(notebook))


@contextmanager
def serving(command, folder, url):
    """Run a server with its own Jupyter settings until the block ends; wait for `url` first."""
    home = folder / ".jupyter"
    for plugin, values in _SETTINGS.items():
        path = home / "lab" / "user-settings" / f"{plugin}.jupyterlab-settings"
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(json.dumps(values))
    private = ("JUPYTER_CONFIG_DIR", "JUPYTER_DATA_DIR", "JUPYTER_RUNTIME_DIR", "IPYTHONDIR")
    environment = os.environ | dict.fromkeys(private, str(home))
    log = home / "server.log"
    with log.open("w") as output:
        server = subprocess.Popen(
            command, cwd=folder, env=environment, stdout=output, stderr=output
        )
    try:
        direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))
        for _ in range(600):
            try:
                direct.open(url, timeout=60).close()
                break
            except OSError:
                assert server.poll() is None, log.read_text()
                time.sleep(0.2)
        yield server
    finally:
        server.terminate()
        server.wait(60)


@contextmanager
def jupyter(folder, module="jupyterlab"):
    """A Jupyter server on loopback. Yields a function from a path to its URL."""
    port, token = free_port(), secrets.token_hex(16)
    command = [sys.executable, "-m", module, "--no-browser", "--allow-root", "--ip=127.0.0.1"]
    command += [f"--port={port}", f"--IdentityProvider.token={token}", "--expose-app-in-browser"]
    command += ["--LabApp.news_url=None", "--LabApp.extension_manager=readonly"]

    def url(path):
        return f"http://127.0.0.1:{port}/{path}{'&' if '?' in path else '?'}token={token}"

    with serving(command, folder, url("api/status")):
        yield url


class Lab:
    """One page with one notebook and kernel, in which `bn` is imported."""

    def __init__(self, page, url, folder):
        self.page, self.folder, self.errors = page, folder, []
        page.set_default_timeout(30_000)
        page.on("pageerror", lambda error: self._note(f"{error.message}\n{error.stack}"))
        page.on("console", lambda message: message.type == "error" and self._note(message.text))
        self._url = url
        name = self.name = f"{secrets.token_hex(4)}.ipynb"
        write_notebook(folder / name, "")
        page.goto(url(f"lab/workspaces/{name[:-6]}/tree/{name}"))
        self.wait_for_kernel()
        self.command("application:toggle-left-area")
        page.add_style_tag(content=".jp-Cell-inputWrapper { max-height: 28px; overflow: hidden }")

    def beside(self):
        """Another notebook, in another tab of the same browser."""
        return Lab(self.page.context.new_page(), self._url, self.folder)

    def _note(self, text):
        # JupyterLab logs faults of its own; ours come from the bundle's blob URL or carry our name.
        if "blob:" in text or "bnwidgets" in text or "anywidget" in text:
            self.errors.append(text)

    def wait_for_kernel(self):
        self.page.wait_for_function(f"{KERNEL}?.connectionStatus === 'connected'", timeout=120_000)
        self.run("import bnwidgets as bn")

    def command(self, name, **args):
        script = "async ([name, args]) => { await jupyterapp.commands.execute(name, args); }"
        self.page.evaluate(script, [name, args])

    def show(self, *cells):
        """Replace the notebook's cells and run them. Returns a locator for the widgets."""
        traceback = self.page.evaluate(_RUN_CELLS, cells)
        assert not traceback, "\n".join(traceback)
        widgets = self.page.locator(".bnw")
        widgets.first.wait_for()
        return widgets

    def start_afresh(self):
        """Drop the cells and drafts. A draft on offer would move the canvas under the mouse."""
        self.page.evaluate(_FORGET_DRAFTS)
        self.errors.clear()

    def rerun(self):
        """Run the same cells again. Returns a locator for the new widgets."""
        self.settle()
        self.command("notebook:run-all-cells")
        self.page.evaluate("document.querySelector('.jp-WindowedPanel-outer').scrollTop = 0")
        widgets = self.page.locator(".bnw")
        widgets.first.wait_for()
        return widgets

    def run(self, code):
        """Run statements in the kernel."""
        self._execute(code, "None")

    def start(self, code):
        """Start statements in the kernel, and return while they still run."""
        self.page.evaluate(_START, code)

    @contextmanager
    def busy(self):
        """Keep the kernel in a cell until the block ends."""
        done = self.folder / secrets.token_hex(4)
        self.start(f"import os, time\nwhile not os.path.exists({str(done)!r}): time.sleep(0.02)")
        try:
            yield
        finally:
            done.touch()

    @contextmanager
    def timers_run_out(self):
        """After the block, wait until our script has done all that it put off."""
        timers = self.page.evaluate_handle(_WATCH_TIMERS)
        try:
            yield
            self.settle()
            self.page.wait_for_function("timers => timers.over()", arg=timers)
        finally:
            timers.evaluate("timers => timers.stop()")

    def value(self, expression):
        """The value in the kernel of an expression made of plain literals."""
        text = self._execute("", f"__import__('json').dumps({expression})")
        return json.loads(ast.literal_eval(text))

    def _execute(self, code, expression):
        self.settle()
        reply = self.page.evaluate(_EXECUTE, [code, expression])
        result = reply["user_expressions"]["value"] if reply["status"] == "ok" else reply
        assert result["status"] == "ok", "\n".join(result.get("traceback", [str(result)]))
        return result["data"]["text/plain"]

    def settle(self):
        """Wait until every intent has been answered and drawn."""
        self.page.wait_for_function("!document.querySelector('.bnw[data-waiting]')")

    def theme(self, name):
        """Switch to the "Light" or "Dark" theme."""
        if self.page.evaluate("document.body.dataset.jpThemeName") != f"JupyterLab {name}":
            self.command("apputils:change-theme", theme=f"JupyterLab {name}")
            self.page.locator(f"[data-jp-theme-name='JupyterLab {name}']").wait_for(
                state="attached"
            )
            self.page.locator("#jupyterlab-splash").wait_for(state="detached")

    def width(self, pixels, height=1000):
        self.page.set_viewport_size({"width": pixels, "height": height})
