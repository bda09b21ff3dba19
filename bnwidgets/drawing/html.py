"""HTML from the templates beside this file. Every value is escaped unless it is `Markup`."""

import json
from functools import cache

import jinja2
from markupsafe import Markup

from bnwidgets.drawing.maths import mathml
from bnwidgets.drawing.numbers import percent, percents, probability_text
from bnwidgets.model.evidence import finding_text
from bnwidgets.model.limits import count_text
from bnwidgets.model.names import listing
from bnwidgets.model.titles import assumed, conditions, title


def render(template: str, /, **context: object) -> str:
    """Fill in `templates/<template>.html`."""
    return _environment().get_template(f"{template}.html").render(context)


def act(op: str, /, **args: object) -> Markup:
    """Attributes that make an element send an intent.

    Buttons send it on a click; fields add their `value`; forms add their named fields.
    """
    return Markup('data-op="{}" data-args="{}"').format(op, json.dumps(args))


def hover(op: str, /, **args: object) -> Markup:
    """Attributes that send `op` with `args` on hover or focus, and with none on leaving."""
    return Markup('data-hover="{}" data-hover-args="{}"').format(op, json.dumps(args))


@cache
def _environment() -> jinja2.Environment:
    environment = jinja2.Environment(
        loader=jinja2.PackageLoader("bnwidgets.drawing"),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        auto_reload=False,
    )
    environment.globals.update(act=act, hover=hover, finding_text=finding_text, zip=zip, map=map)
    environment.globals.update(title_of=title, assumed=assumed, conditions=conditions)
    environment.filters.update(
        mathml=mathml,
        percent=percent,
        percents=percents,
        probability=probability_text,
        listing=listing,
        number=count_text,
    )
    return environment
