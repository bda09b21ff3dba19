"""The sweep of `benchmarks/` leaves nothing out."""

import inspect
import re
from importlib import import_module

import pytest

import bnwidgets as bn
from bnwidgets import cli
from bnwidgets.panels.registry import PANELS

pytest.importorskip("pyagrum")
sweep = import_module("benchmarks.sweep")


@pytest.fixture(scope="module")
def jobs(tmp_path_factory):
    """Each topic's jobs, from the first shape that runs it."""
    shapes = {t: shape for shape in reversed(sweep.SHAPES.values()) for t in shape.topics.split()}
    assert shapes.keys() == sweep.TOPICS.keys()
    cases = {
        topic: shape.case(0.4, tmp_path_factory.mktemp(topic)) for topic, shape in shapes.items()
    }
    return [job for topic, case in cases.items() for job in sweep.TOPICS[topic](case).items()]


@pytest.fixture(scope="module")
def swept(jobs):
    return {name for name, _ in jobs}


def is_call(thing):
    return callable(thing) and not (inspect.isclass(thing) and issubclass(thing, Exception))


def test_every_public_call_is_swept(swept):
    calls = {n for owner in (bn, bn.Network) for n in dir(owner) if is_call(getattr(owner, n))}
    own_panels = {"Panel", "intent"}  # `PanelWidget` shows one.
    missing = calls - own_panels - {name.partition(",")[0] for name in swept}
    assert [name for name in missing if name[0] != "_"] == []


def test_every_panel_is_opened_and_has_a_gesture(swept):
    gestures = [name for name in swept if not name.endswith("a finding")]
    assert [name for name in PANELS if f"{name} page" not in swept] == []
    assert [n for n in PANELS if not any(re.match(f"{n} page, ", each) for each in gestures)] == []


@pytest.mark.filterwarnings("ignore::bnwidgets.NetworkWarning")
def test_every_gesture_can_be_made(jobs):
    failed = {}
    for name, job in jobs:
        try:
            if sweep.ON_A_PAGE.search(name):
                job()
        except bn.NetworkError as error:
            failed[name] = str(error)
    assert failed == {}


def test_every_command_is_swept(swept):
    names = [f"bnwidgets {module.__name__.rpartition('.')[2]}" for module in cli.COMMANDS]
    assert [name for name in names if name not in swept] == []
