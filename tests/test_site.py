"""The site that `make docs` builds: its reference is whole, and it works from a disk."""

import inspect
import re
import subprocess
import sys
from pathlib import Path
from pkgutil import resolve_name

import pytest
from bs4 import BeautifulSoup
from playwright.sync_api import expect

import bnwidgets as bn
from bnwidgets import cli, formats
from bnwidgets.publish import figures
from docs.scenes import SCENES
from tests.browser import canvas

ROOT = Path(__file__).parents[1]
PARTLY_PUBLIC = {"Bins", "Comparison", "Document", "Interval", "Panel"}
"""Their other members are for the package's own use."""

pytestmark = pytest.mark.xdist_group("browser")  # So that the site is built once.


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    folder = tmp_path_factory.mktemp("site")
    subprocess.run([sys.executable, "-m", "sphinx", "-qW", ROOT / "docs", folder], check=True)
    return folder


@pytest.fixture(scope="module")
def entries(site):
    """The heading of each entry in the reference, by its full name."""
    pages = [BeautifulSoup(p.read_text("utf-8"), "html.parser") for p in site.glob("reference/*")]
    return {each["id"]: each for page in pages for each in page.select("dl.py > dt[id]")}


def public_members(cls):
    """What completion offers, and the fields, leaving out what other packages' classes bring."""
    ours = [base for base in cls.__mro__ if base.__module__.startswith("bnwidgets")]
    fields = {name for base in ours for name in inspect.get_annotations(base)}
    if cls in (bn.Network, bn.Workspace):
        offered = set(dir(cls()))
    elif hasattr(cls, "observe"):  # A widget. The reference says once what all of them have.
        offered = set(dir(cls)) - set(dir(bn.Canvas)) - set(dir(bn.Workspace))
    else:
        offered = {*dir(cls), *fields}
    own = fields | {name for base in ours for name in vars(base)}
    return {name for name in offered & own if name[0] != "_"}


def test_every_public_name_is_in_the_reference(entries):
    wanted = {
        f"{module.__name__}.{name}"
        for module in (bn, bn.examples, formats, figures)
        for name in module.__all__
        if module is bn or name not in bn.__all__  # What `bn` has too is listed under `bn`.
    }
    # A module has no entry of its own.
    assert wanted - set(entries) == {"bnwidgets.examples", "bnwidgets.formats"}


def test_every_public_member_is_in_the_reference(entries):
    classes = {
        resolve_name(name): name
        for name, heading in entries.items()
        if "class" in heading.parent["class"] and name.rpartition(".")[2] not in PARTLY_PUBLIC
    }
    assert {bn.Network, bn.Node, bn.Workspace} < set(classes)
    missing = [
        f"{name}.{member}"
        for cls, name in classes.items()
        for member in public_members(cls)
        if not any(f"{classes.get(base)}.{member}" in entries for base in cls.__mro__)
    ]
    assert missing == []


def test_every_class_that_a_call_returns_is_in_the_reference(entries):
    source = "".join(path.read_text("utf-8") for path in ROOT.glob("bnwidgets/**/*.py"))
    ours = set(re.findall(r"^class (\w+)", source, flags=re.M))
    results = " ".join(heading.text.partition("→")[2] for heading in entries.values())
    returned = ours.intersection(re.findall(r"\w+", results))
    assert "Validation" in returned
    assert returned - {name.rpartition(".")[2] for name in entries} == set()


def test_every_command_is_in_the_reference(site):
    text = BeautifulSoup((site / "reference/command-line.html").read_bytes(), "html.parser").text
    names = {module.__name__.rpartition(".")[2] for module in cli.COMMANDS}
    assert set(re.findall(r"usage: bnwidgets (\w+)", text)) == names


def test_every_entry_has_a_docstring_of_its_own(entries):
    def text(heading):
        return " ".join(p.text for p in heading.find_next_sibling("dd")("p", recursive=False))

    stock = r"$|Alias for field"
    assert [name for name, heading in entries.items() if re.match(stock, text(heading))] == []


def test_each_picture_has_a_scene_and_a_page_that_describes_it():
    pages = "".join(page.read_text("utf-8") for page in ROOT.glob("docs/*.md"))
    shown = set(re.findall(r"!\[[^]]+\]\(pictures/(.*?)\.png\)", pages))
    assert shown == set(SCENES) == {path.stem for path in ROOT.glob("docs/pictures/*")}


def test_the_front_page_is_live(site, sealed):
    sealed.goto((site / "index.html").as_uri())
    page = sealed.frame_locator("iframe.live").locator(".bnw")
    canvas.state(page, "JohnCalls", "yes").click()
    canvas.state(page, "MaryCalls", "yes").click()
    expect(canvas.state(page, "Burglary", "yes")).to_contain_text("28.4%")


def test_search_leads_to_the_reference(site, sealed):
    sealed.goto((site / "editor.html").as_uri())
    sealed.get_by_placeholder("Search").fill("markov_blanket")
    sealed.keyboard.press("Enter")
    sealed.get_by_role("link", name="bnwidgets.Network.markov_blanket").click()
    expect(sealed.locator("dt:target")).to_contain_text("Network.markov_blanket(x: Name)")
