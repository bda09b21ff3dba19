"""A format that is entered once shows up wherever formats are listed."""

import subprocess
import sys
from pathlib import Path

import pytest

import bnwidgets as bn
from bnwidgets import cli
from bnwidgets.formats import registry
from tests.workspace.browser import Browser

DOCS = Path(__file__).parents[2] / "docs"
COINS = bn.Network([bn.Node("Penny", ["heads", "tails"], cpt=[0.25, 0.75])])


@pytest.fixture
def toy(tmp_path, monkeypatch):
    """The format that docs/adding-a-format.md shows, from the code on that page."""
    (package := tmp_path / "coins").mkdir()
    for block in (DOCS / "adding-a-format.md").read_text("utf-8").split("```py\n")[1:]:
        if block.startswith("# formats/coins/"):
            (package / block.split()[1].rpartition("/")[2]).write_text(block.partition("```")[0])
    monkeypatch.syspath_prepend(tmp_path)
    monkeypatch.chdir(tmp_path)
    entry = registry.Format("coins", "Coin list", (".coins", ".cns"))
    monkeypatch.setattr(registry, "FORMATS", [*registry.FORMATS, entry])


@pytest.mark.parametrize("name", ["a.coins", "A.CNS.gz"])
def test_it_is_saved_and_loaded(toy, name):
    COINS.save(name)
    assert bn.load(name) == COINS


def test_it_is_converted_from_and_to(toy):
    COINS.save("a.coins")
    cli.main(["convert", "a.coins", "b.bif"])
    cli.main(["convert", "b.bif", "c.coins"])
    assert bn.load("b.bif") == bn.load("c.coins") == COINS


def test_saving_over_it_loses_nothing(toy):
    Path("a.coins").write_text("# Tossed in May\nPenny 0.5\n")
    with pytest.raises(bn.FormatError, match="would lose comments"):
        COINS.save("a.coins")


@pytest.mark.parametrize("use", [COINS.save, lambda name: bn.formats.parse(b"", name)])
def test_errors_list_it(toy, use):
    with pytest.raises(bn.FormatError, match=r"\.xbif, \.coins or \.cns,"):
        use("a.doc")


def test_it_is_uploaded_and_downloaded(toy):
    ui = Browser().run()
    ui.do("files.ask", what="open")
    assert ".xmlbif,.bifxml,.xbif,.coins,.cns,.gz" in ui.part("toolbar")
    ui.do("files.upload", filename="a.cns", data=b"Penny 0.25\n")
    ui.do("files.ask", what="download")
    assert "Coin list (.coins)" in ui.text("toolbar")
    download = ui.do("files.download", extension=".coins")["download"]
    assert download == {"name": "a.coins", "text": "Penny 0.25\n"}


def test_the_manual_lists_every_extension():
    page = (DOCS / "formats.md").read_text("utf-8")
    assert [each for each in registry.extensions() if f"`{each}`" not in page] == []


def test_formats_are_imported_on_use():
    code = "import sys, bnwidgets.views.file_menu; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    packages = tuple(f"bnwidgets.formats{each.package}" for each in registry.FORMATS)
    assert [name for name in loaded if name.startswith(packages)] == []
