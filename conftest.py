"""Settings shared by the tests and the docstring examples."""

import os
from pathlib import Path

import pytest
from hypothesis import settings

import bnwidgets as bn

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=60, database=None)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def _docstring_examples(request, doctest_namespace):
    """They know `bn`, and write their files in a folder of their own."""
    if isinstance(request.node, pytest.DoctestItem):
        doctest_namespace["bn"] = bn
        request.getfixturevalue("monkeypatch").chdir(request.getfixturevalue("tmp_path"))


@pytest.fixture(scope="session")
def corpus():
    """The folder of other people's networks, model files and tables."""
    folder = os.environ.get("BNWIDGETS_CORPUS")
    if not folder:
        pytest.skip("BNWIDGETS_CORPUS does not name the folder of reference files")
    return Path(folder).resolve()
