"""The command line. `tests/browser/test_hosts.py` runs `serve` for real."""

import subprocess
import sys
from types import SimpleNamespace

import pytest

import bnwidgets as bn
from bnwidgets.cli import main, serve
from bnwidgets.workspace.paths import paths_allowed


def complaint(capsys, *argv):
    assert main(argv) == 1
    out, error = capsys.readouterr()
    assert not out
    (line,) = error.splitlines()
    return line


def test_the_module_runs_and_tells_its_version():
    command = [sys.executable, "-m", "bnwidgets", "--version"]
    assert subprocess.check_output(command, text=True) == f"bnwidgets {bn.__version__}\n"


def test_no_command_shows_the_usage(capsys):
    with pytest.raises(SystemExit, match="2"):
        main([])
    assert "usage: bnwidgets" in capsys.readouterr().err


@pytest.mark.parametrize("text", [None, "", "network x { variable"])
def test_a_bad_model_is_one_line_before_any_server_starts(text, tmp_path, capsys):
    path = tmp_path / "broken.bif"
    if text is not None:
        path.write_text(text)
    assert "broken.bif" in complaint(capsys, "serve", str(path))


def test_a_port_out_of_range_is_refused(capsys):
    assert "no port 70000" in complaint(capsys, "serve", "--port=70000")


@pytest.mark.parametrize(
    ("module", "command"), [("voila", ["serve"]), ("mathjax", ["slides", "talk.ipynb"])]
)
def test_a_missing_extra_is_installed_from_the_clone(module, command, monkeypatch, capsys):
    monkeypatch.setitem(sys.modules, module, None)
    advice = complaint(capsys, *command)
    assert sys.executable in advice
    assert f'-m pip install --editable ".[{command[0]}]"' in advice


@pytest.mark.parametrize("name", ["it's", 'a"""b', "back\\slash", "two\nlines", "{1+1} $x 天气"])
def test_a_path_stays_text_in_the_notebook(name, tmp_path):
    path, names = tmp_path / f"{name}.bn.json", {}
    bn.examples.asia().save(path)
    (cell,) = serve.notebook(path)["cells"]
    exec("".join(cell["source"]), names)
    assert names["ui"].network.nodes == bn.examples.asia().nodes


@pytest.mark.parametrize(("mode", "allowed"), [("edit", True), ("run", False)])
def test_a_marimo_app_takes_no_typed_paths(mode, allowed, monkeypatch):
    marimo = SimpleNamespace(app_meta=lambda: SimpleNamespace(mode=mode))
    monkeypatch.setitem(sys.modules, "marimo", marimo)
    assert paths_allowed() is allowed
