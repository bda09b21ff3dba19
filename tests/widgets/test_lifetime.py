"""A widget is let go once no output can show it, and not before."""

import gc
import weakref
from collections import Counter

import ipywidgets
import pytest
from IPython.core.interactiveshell import InteractiveShell

import bnwidgets as bn
from bnwidgets.views import lifetime
from tests.widgets.test_as_ipywidgets import MAKERS


class Notebook:
    """A shell that is told which cell runs, as a kernel is."""

    def __init__(self, shell):
        self.shell, self.request, self.made = shell, {}, []
        shell.get_parent = lambda: self.request
        shell.user_ns.update(bn=bn, ipywidgets=ipywidgets, net=bn.examples.burglary(), w=self.watch)

    def watch(self, widget):
        self.made.append(weakref.ref(widget))
        return widget

    def run(self, code, cell="a", times=1):
        for _ in range(times):
            self.request = {"msg_id": str(self.shell.execution_count), "content": {"code": code}}
            self.request["metadata"] = {"cellId": cell} if cell else {}
            self.shell.run_cell(code, store_history=True).raise_error()

    def alive(self):
        gc.collect()
        return [at for at, widget in enumerate(self.made) if widget()]


@pytest.fixture
def notebook(monkeypatch, tmp_path):
    monkeypatch.setenv("IPYTHONDIR", str(tmp_path))
    monkeypatch.delattr("builtins._", raising=False)  # Once a doctest sets it, IPython will not.
    monkeypatch.setattr(lifetime, "_requests", {})
    monkeypatch.setattr(lifetime, "_runs", Counter())
    monkeypatch.setattr(lifetime, "_displays", {})
    shell = InteractiveShell.instance()
    shell.display_formatter.active_types = shell.display_formatter.format_types
    yield Notebook(shell)
    shell.cleanup()
    InteractiveShell.clear_instance()


def announce(widget, shown):
    widget._receive(widget, {"copy": "a", "shown": shown}, [])


@pytest.mark.parametrize("make", MAKERS)
def test_a_loop_of_widgets_on_one_workspace_keeps_only_the_last_few(make):
    workspace, made = bn.Workspace(bn.examples.burglary()), []
    for _ in range(6):
        made.append(weakref.ref(ui := make(workspace)))
        ui._repr_mimebundle_()
    gc.collect()
    assert [each() for each in made[:2]] == [None, None]
    workspace.evidence = {"Alarm": "yes"}
    assert ui.evidence == {"Alarm": "yes"} or ui.workspace is not workspace


def test_a_widget_that_is_never_shown_is_not_kept():
    workspace = weakref.ref(bn.explore(bn.examples.burglary()).workspace)
    gc.collect()
    assert workspace() is None


@pytest.mark.parametrize("code", ["w(bn.explore(net))", "ui = w(bn.CytoscapeCanvas(net)); ui"])
def test_running_a_cell_again_keeps_only_the_three_latest_results(notebook, code):
    notebook.run(code, times=7)
    assert notebook.alive() == [4, 5, 6]  # As `___`, `__` and `_`.


def test_other_cells_and_leaving_the_page_take_nothing_away(notebook):
    notebook.run("display(w(bn.explore(net)))")
    announce(notebook.made[0](), True)
    announce(notebook.made[0](), False)
    notebook.run("display(w(bn.explore(net)))", cell="b", times=6)
    assert notebook.alive() == [0, 6]
    assert notebook.made[0]().comm is not None


def test_a_copy_on_the_page_outlasts_its_cell(notebook):
    notebook.run("display(w(bn.explore(net)))")
    announce(ui := notebook.made[0](), True)
    notebook.run("None")
    assert ui.comm is not None
    announce(ui, False)
    assert ui.comm is None


def test_without_cell_ids_a_few_cells_may_have_the_same_code(notebook):
    notebook.run("display(w(bn.quiz(net)))", cell="", times=7)
    assert notebook.alive() == [3, 4, 5, 6]


def test_unsaved_edits_stay_in_out(notebook):
    notebook.run("w(bn.explore(net))")
    notebook.run("_.network = net.renamed('Alarm', 'Bell')", cell="b")
    notebook.run("w(bn.explore(net))", times=5)
    assert "Bell" in notebook.shell.user_ns["Out"][1].network


def test_a_widget_that_a_box_holds_stays_connected(notebook):
    notebook.run("ui = bn.Canvas(net); box = ipywidgets.VBox([ui]); ui")
    notebook.run("None")
    assert notebook.shell.user_ns["ui"].comm is not None
    notebook.run("box.close()", cell="b")
    assert notebook.shell.user_ns["ui"].comm is None


def test_a_held_widget_is_observed_meanwhile_and_comes_back_up_to_date(notebook):
    notebook.run("ui = bn.explore(net); ui")
    ui, heard = notebook.shell.user_ns["ui"], []
    ui.observe(heard.append, "evidence")
    notebook.run("None")
    assert ui.comm is None
    ui.evidence = {"Alarm": "yes"}
    notebook.run("ui")
    assert len(heard) == 1
    assert ui.comm is not None
    assert ui._beliefs == ui.screen.parts()["beliefs"] != "null"
    assert not ui._stale
