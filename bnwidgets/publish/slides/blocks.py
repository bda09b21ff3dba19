"""What one cell puts on a slide: its prose, its code and its outputs."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from bs4 import BeautifulSoup
from markupsafe import Markup, escape
from nbconvert.filters.ansi import strip_ansi
from pygments import highlight
from pygments.formatters import HtmlFormatter
from pygments.lexers import PythonLexer

from bnwidgets.model.errors import FormatError
from bnwidgets.publish.slides.maths import Typesetter
from bnwidgets.publish.slides.prose import data_uri, markdown_html, picture_uri

_HEADINGS = ("h1", "h2", "h3")
_WRAPPERS = ("[document]", "p", "div", "center", "figure", "a")
_SETS_AN_EXERCISE = re.compile(r"\bexercise\s*\(")
_ROOMY_LINES = 9
_INSET_LINES = 3
_LINE_CHARACTERS = 85
_LINE_EX = 2.6


@dataclass(frozen=True)
class Block:
    """A piece of a slide. Frames and pictures take whatever room the other kinds leave.

    An inset is a picture that was given a size of its own.
    """

    kind: str
    html: Markup
    lines: float
    """About how many lines of prose it is as tall as."""
    heading: str = ""
    """The tag of the heading that it begins with, if any."""


def blocks_of(
    cell: Any, folder: Path, hide_code: bool, maths: Typesetter, warn: Callable[[str], None]
) -> list[Block]:
    if "hide-cell" in _tags(cell):
        define_macros(cell, maths)
        return []
    blocks = []
    for kind, html in _pieces(cell, hide_code, warn):
        soup = BeautifulSoup(html, "html.parser")  # Also closes any tag that was left open.
        _take_in(soup, folder, cell.get("attachments", {}), warn)
        # The dollars in a table of data may be no formula at all.
        maths.typeset(soup, _refuse if kind == "prose" else warn)
        blocks += _sections(soup) if kind == "prose" else [_block(kind, soup)]
    return [block for block in blocks if block.html.strip()]


def define_macros(cell: Any, maths: Typesetter) -> None:
    """Read the formulas of a cell that is not shown, since later ones may use its macros."""
    for kind, html in _pieces(cell, True, _ignore):
        if kind == "prose":
            maths.typeset(BeautifulSoup(html, "html.parser"), _ignore)


def _tags(cell: Any) -> set[str]:
    return {
        tag.replace("_", "-").replace("remove", "hide") for tag in cell.metadata.get("tags", ())
    }


def _refuse(message: str) -> None:
    raise FormatError(message)


def _ignore(_message: str) -> None:
    pass


def _pieces(cell: Any, hide_code: bool, warn: Callable[[str], None]) -> Iterator[tuple[str, str]]:
    tags = _tags(cell)
    if cell.cell_type == "markdown":
        yield "prose", markdown_html(cell.source)
    if cell.cell_type != "code":
        return
    folded = cell.metadata.get("jupyter", {})
    hidden = hide_code or "hide-input" in tags or folded.get("source_hidden")
    hidden = hidden or _SETS_AN_EXERCISE.search(cell.source)  # Its code holds the solution.
    if cell.source.strip() and ("show-input" in tags or not hidden):
        yield "code", highlight(cell.source, PythonLexer(), HtmlFormatter())
    if "hide-output" in tags or folded.get("outputs_hidden"):
        return
    for output in cell.outputs:
        if output.get("name") != "stderr":
            yield _output(output)
        elif said := re.search(r"\w*Warning: .*", output.text):
            warn(said[0])


def _output(output: Any) -> tuple[str, str]:
    if output.output_type == "stream":
        return _printed(output.text)
    if output.output_type == "error":
        return _printed(f"{output.ename}: {output.evalue}")
    data = output.data
    if "text/html" in data:
        return "output", data["text/html"]
    if "text/markdown" in data:
        return "prose", markdown_html(data["text/markdown"])
    if "text/latex" in data:
        return "prose", Markup("<p>{}</p>").format(data["text/latex"])
    if "image/svg+xml" in data:
        return "output", f'<img src="{data_uri("image/svg+xml", data["image/svg+xml"].encode())}">'
    for kind in ("image/png", "image/jpeg", "image/gif"):
        if kind in data:
            return "output", Markup('<img src="data:{};base64,{}">').format(kind, data[kind])
    return _printed(data.get("text/plain", ""))


def _printed(text: str) -> tuple[str, str]:
    return "printed", f"<pre>{escape(strip_ansi(text).rstrip())}</pre>" if text.strip() else ""


def _take_in(soup: Any, folder: Path, attachments: Any, warn: Callable[[str], None]) -> None:
    """Bring pictures into the file, and say what cannot come."""
    for mark in soup.select("[data-warning]"):
        warn(mark.extract()["data-warning"])
    for frame in soup.select(".bnw-embed iframe"):
        # The deck loads a page as its slide nears.
        frame["data-page"] = frame.attrs.pop("srcdoc")
    for element in soup.select("[src]"):
        source = element["src"]
        if re.match("(https?:)?//", source, re.IGNORECASE):
            warn(f"{source} needs the internet. Save it beside the notebook to show it offline.")
        elif element.name not in ("iframe", "script") and not source.startswith("data:"):
            element["src"] = picture_uri(source, folder, attachments)
    for link in soup.select('a[href^="http"]'):
        link["target"] = "_blank"  # Leaving the deck would lose the evidence set on it.


def _sections(soup: Any) -> list[Block]:
    """Prose cut at its headings, and round each picture that stands alone."""
    sections, after_picture = [BeautifulSoup("", "html.parser")], False
    for element in list(soup.children):
        if element.name is None and not element.strip():
            continue
        picture = _is_picture(element)
        if picture or after_picture or element.name in _HEADINGS:
            sections.append(BeautifulSoup("", "html.parser"))
        sections[-1].append(element)
        after_picture = picture
    return [_block("prose", section) for section in sections]


def _is_picture(element: Any) -> bool:
    inside = [element, *element.find_all()] if element.name else []
    drawn = [each.name for each in inside if each.name not in _WRAPPERS]
    return drawn == ["img"] and not element.get_text().strip()


def _block(kind: str, soup: Any) -> Block:
    if soup.select_one(".bnw-embed"):
        return Block("frames", Markup(soup), _ROOMY_LINES)
    if _is_picture(soup):
        if {"width", "height", "style"} & set(soup.img.attrs):
            return Block("inset", Markup(soup), _INSET_LINES)
        return Block("picture", Markup(soup.img.find_parent("a") or soup.img), _ROOMY_LINES)
    text = soup.get_text().splitlines()
    lines: float = len(soup.select("tr")) or sum(-(-len(line) // _LINE_CHARACTERS) for line in text)
    displayed = soup.select("mjx-container[display] > svg")
    lines += sum(float(formula["height"].removesuffix("ex")) / _LINE_EX for formula in displayed)
    if kind == "output" and soup.select_one("table.dataframe"):
        kind = "table"
    first = getattr(soup.find(), "name", "")
    heading = first if kind == "prose" and first in _HEADINGS else ""
    return Block(kind, Markup(soup), lines * (1 if kind == "prose" else 0.7) + 0.5, heading)
