"""Start-up and each command, in a Python of its own."""

import socket
import subprocess
import sys
import time
from functools import partial

import nbformat

import bnwidgets as bn
from benchmarks.sweep.cases import Case, Jobs

_LOOPBACK = "127.0.0.1"


def commands(case: Case) -> Jobs:
    folder, target = case.folder, case.ends[0]
    case.net.save(source := folder / "source.bif")
    code = f"import bnwidgets as bn\nbn.explore({str(source)!r})"
    notebook = nbformat.v4.new_notebook(cells=[nbformat.v4.new_code_cell(code)])
    nbformat.write(notebook, talk := folder / "talk.ipynb")
    command, data = partial(partial, _python, "-m", "bnwidgets"), ("--data", case.file)
    return {
        "import pandas, to compare": partial(_python, "-c", "import pandas"),
        "import bnwidgets": partial(_python, "-c", "import bnwidgets"),
        "import bnwidgets, and explore": partial(_python, "-c", code),
        "bnwidgets --help": command("--help"),
        "bnwidgets convert": command("convert", source, folder / "out.bn.json"),
        "bnwidgets report": command("report", source, "--target", target, *data),
        "bnwidgets slides": command("slides", talk),
        "bnwidgets serve": partial(_serve, source),
    }


def _python(*words: object) -> None:
    done = subprocess.run([sys.executable, *map(str, words)], capture_output=True, text=True)
    if done.returncode:
        raise bn.NetworkError(done.stderr)


def _serve(source: object) -> None:
    """Until it listens. The browser benchmark times what it then shows."""
    with socket.create_server((_LOOPBACK, 0)) as probe:
        port = probe.getsockname()[1]
    command = [sys.executable, "-m", "bnwidgets", "serve", source, f"--port={port}", "--no-browser"]
    with subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL) as server:
        try:
            for _ in range(600):
                with socket.socket() as probe:
                    if probe.connect_ex((_LOOPBACK, port)) == 0:
                        return
                time.sleep(0.05)
            raise bn.NetworkError("It did not start.")
        finally:
            server.terminate()
