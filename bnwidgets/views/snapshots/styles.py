"""The few rules of the widgets' style sheet that one panel needs."""

import re
from collections.abc import Iterator, Set
from functools import cache, lru_cache
from pathlib import Path

_SHEET = Path(__file__).parents[2] / "static" / "widget.css"
_INNERMOST = re.compile(r"\([^()]*\)")
_ON_POINTER = re.compile(":(hover|focus|active|fullscreen)")


@lru_cache(maxsize=32)
def styles_for(classes: frozenset[str]) -> str:
    """The rules that can match where only these classes are used, and nothing has the focus."""
    return _kept(_sheet(), classes)


@cache
def _sheet() -> str:
    return re.sub(r"/\*.*?\*/", "", _SHEET.read_text(encoding="utf-8"))


def _kept(sheet: str, classes: Set[str]) -> str:
    kept = []
    for head, body in _rules(sheet):
        if head.startswith("@"):
            body = _kept(body, classes)
        elif not any(needed <= classes for needed in _needs(head)):
            continue
        if body:
            kept.append(f"{head}{{{body}}}")
    return "".join(kept)


def _rules(sheet: str) -> Iterator[tuple[str, str]]:
    depth = start = opening = 0
    for brace in re.finditer("[{}]", sheet):
        depth += 1 if brace[0] == "{" else -1
        if brace[0] == "{" and depth == 1:
            opening = brace.start()
        elif depth == 0:
            yield sheet[start:opening].strip(), sheet[opening + 1 : brace.start()]
            start = brace.end()


@cache
def _needs(selectors: str) -> list[set[str]]:
    """For each selector, the classes that it cannot match without."""
    while _INNERMOST.search(selectors):  # What `:is` and `:not` list may well be absent.
        selectors = _INNERMOST.sub("", selectors)
    resting = [each for each in selectors.split(",") if not _ON_POINTER.search(each)]
    return [set(re.findall(r"\.([\w-]+)", selector)) for selector in resting]
