"""TeX drawn by MathJax, as JupyterLab draws it, into outlines that need no script and no font."""

import re
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from importlib.resources import files
from typing import Any

from bs4 import BeautifulSoup
from bs4.element import NavigableString
from markupsafe import Markup, escape
from py_mini_racer import MiniRacer

_COMPONENTS = (
    "startup",
    "core",
    "adaptors/liteDOM",
    "input/tex-full",
    "output/svg",
    "output/svg/fonts/tex",
)
_VERBATIM = {"script", "noscript", "style", "textarea", "pre", "code", "svg", "math", "iframe"}
_IGNORED = "mathjax_ignore"
_OPENING = re.compile(r"[$\\]")


class Typesetter:
    """Draws the formulas of one notebook. Macros and labels carry from each to the next."""

    def __init__(self, engine: MiniRacer) -> None:
        self._engine = engine
        self._used = False

    def typeset(self, soup: Any, refuse: Callable[[str], None]) -> None:
        """Replace the TeX in some HTML. What cannot be drawn goes to `refuse`, and stays text."""
        for text in soup.find_all(string=_OPENING):
            if type(text) is NavigableString and not any(map(_is_verbatim, text.parents)):
                formulas, rest = self._engine.call("find", str(text))
                drawn = (escape(each["before"]) + self._drawn(each, refuse) for each in formulas)
                text.replace_with(BeautifulSoup(Markup().join([*drawn, rest]), "html.parser"))
        for paragraph in soup.select("p"):
            if not paragraph.find() and not paragraph.get_text().strip():
                paragraph.decompose()

    def shared(self) -> Markup:
        """What a page needs once, to show the formulas drawn so far."""
        return Markup(self._engine.call("shared") if self._used else "")

    def _drawn(self, formula: dict[str, Any], refuse: Callable[[str], None]) -> Markup:
        if formula["display"] is None:  # An escaped dollar or backslash.
            return escape(formula["math"])
        result = self._engine.call("draw", formula["math"], formula["display"])
        if "error" in result:
            refuse(f"Cannot draw the formula {formula['source']}: {result['error']}.")
            return escape(formula["source"])
        if result["mathml"].count("<") <= 2:  # It only defines macros.
            return Markup()
        self._used = True
        spoken = f'<span class="deck-spoken">{result["mathml"]}</span></mjx-container>'
        drawing = result["svg"].replace("<svg ", '<svg aria-hidden="true" ', 1)
        return Markup(drawing.removesuffix("</mjx-container>") + spoken)


@contextmanager
def typesetter() -> Iterator[Typesetter]:
    scripts = [files("mathjax") / f"static/mathjax/es5/{name}.js" for name in _COMPONENTS]
    with MiniRacer() as engine:
        for script in (*scripts, files(__package__) / "typesetting.js"):
            engine.eval(script.read_text(encoding="utf-8") + "\n;undefined")
        yield Typesetter(engine)


def _is_verbatim(element: Any) -> bool:
    return element.name in _VERBATIM or _IGNORED in element.get("class", ())
