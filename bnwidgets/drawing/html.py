"""HTML from Jinja templates. Every value is escaped unless it is `Markup`."""

import json
from functools import cache, lru_cache
from pathlib import Path

import jinja2
from markupsafe import Markup

from bnwidgets.drawing.columns import columns_across
from bnwidgets.drawing.lettering import unbroken_parts
from bnwidgets.drawing.maths import mathml
from bnwidgets.drawing.numbers import (
    cases_text,
    percent,
    percents,
    probability_text,
    significant,
    utility_text,
)
from bnwidgets.drawing.tree import tree_svg
from bnwidgets.drawing.trellis import trellis_svg
from bnwidgets.model.dag import Dag
from bnwidgets.model.errors import TooLargeError
from bnwidgets.model.evidence import finding_text
from bnwidgets.model.limits import count_text
from bnwidgets.model.names import listing
from bnwidgets.model.titles import Titles, assumed, conditions, title


def render(template: str, /, **context: object) -> str:
    """Fill in `<template>.html`, which lies beside the code that uses it, under a unique name."""
    return _environment().get_template(f"{template}.html").render(context)


def titled(dag: Dag) -> dict[str, object]:
    """The variables with which a template about a network shows its labels in place of names."""
    titles = Titles(dag)
    return {
        "titles": titles,
        "title_of": titles.query,
        "assumed": titles.assumed,
        "conditions": titles.conditions,
        "finding_text": titles.finding,
    }


@lru_cache(maxsize=64)
def compiled(source: str) -> jinja2.Template:
    """A template that is given as text. It can import the package's macros."""
    return _environment().from_string(source)


def act(op: str, /, **args: object) -> Markup:
    """Attributes that make an element send an intent.

    Buttons send it on a click; fields add their `value`; forms add their named fields.
    """
    return Markup('data-op="{}" data-args="{}"').format(op, json.dumps(args))


def hover(op: str, /, **args: object) -> Markup:
    """Attributes that send `op` with `args` on hover or focus, and with none on leaving."""
    return Markup('data-hover="{}" data-hover-args="{}"').format(op, json.dumps(args))


def wrappable(text: str) -> Markup:
    """A name that a narrow column may wrap between its words, as in TenThousand."""
    return Markup("<wbr>").join(unbroken_parts(text))


@cache
def _environment() -> jinja2.Environment:
    folders = {file.parent for file in Path(__file__).parents[1].rglob("*.html")}
    environment = jinja2.Environment(
        loader=jinja2.FileSystemLoader(sorted(folders)),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        auto_reload=False,
    )
    environment.globals.update(act=act, hover=hover, finding_text=finding_text, zip=zip, map=map)
    environment.globals.update(title_of=title, assumed=assumed, conditions=conditions)
    environment.globals.update(titles_of=lambda network: Titles(network.dag))
    environment.globals.update(columns_across=columns_across)
    environment.tests.update(too_large=lambda error: isinstance(error, TooLargeError))
    environment.filters.update(
        mathml=mathml,
        percent=percent,
        percents=percents,
        probability=probability_text,
        utility=utility_text,
        tree=tree_svg,
        trellis=trellis_svg,
        listing=listing,
        wrappable=wrappable,
        number=count_text,
        cases=cases_text,
        significant=significant,
    )
    return environment
