import pytest

from bnwidgets.workspace import paths
from tests.workspace.browser import Browser


@pytest.fixture
def folder(tmp_path, monkeypatch):
    """The notebook's folder."""
    monkeypatch.setattr(paths, "_FIRST_FOLDER", tmp_path)
    return tmp_path.resolve()


@pytest.fixture
def page():
    return Browser()
