"""Still figures for papers and handouts: SVG, PNG, TikZ, and LaTeX for tables and derivations."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from bnwidgets.drawing import maths, scene, svg
from bnwidgets.drawing.highlight import Highlighted, highlight_of
from bnwidgets.drawing.latex import document
from bnwidgets.drawing.png import png_of
from bnwidgets.drawing.tabular import tables_latex
from bnwidgets.drawing.tikz import network_tikz
from bnwidgets.explain.formula import Step
from bnwidgets.independence.verdict import Verdict
from bnwidgets.model.arguments import Names
from bnwidgets.model.errors import NetworkError, TooLargeError
from bnwidgets.model.names import as_names
from bnwidgets.network import Network
from bnwidgets.network.explanation import Explanation
from bnwidgets.publish.contents import Publishable
from bnwidgets.views.pictures import require_drawable, shown_network, with_beliefs
from bnwidgets.views.view import View
from bnwidgets.workspace.opening import workspace_for
from bnwidgets.workspace.workspace import Workspace

__all__ = ["figure", "to_latex", "to_png", "to_svg", "to_tikz"]


@dataclass(frozen=True)
class Drawing:
    """How a network is to be drawn. None leaves a choice to the thing that is drawn."""

    beliefs: bool | None = None
    highlight: object = None
    states: bool = True
    tables: Names | bool | None = None
    """The nodes whose tables stand beside them."""

    def __post_init__(self) -> None:
        if not isinstance(self.beliefs, bool | None):
            raise NetworkError(
                "beliefs is True or False. For beliefs under evidence, draw "
                "bn.Workspace(net, evidence)."
            )
        if self.beliefs and not self.states:
            raise NetworkError("Beliefs are drawn beside states. Leave out states=False.")


@dataclass(frozen=True, repr=False)
class Figure:
    """A still picture, which a notebook and a slide show, and `bn.export` writes."""

    network: Network
    """What is drawn."""
    look: scene.Look
    """How it is drawn."""
    svg: str
    """The picture, as an SVG document."""

    def _repr_svg_(self) -> str:
        return self.svg

    def __repr__(self) -> str:
        return "<figure of a Bayesian network>"


def figure(
    thing: Publishable,
    *,
    beliefs: bool | None = None,
    highlight: Highlighted = None,
    states: bool = True,
    tables: Names | bool | None = None,
) -> Figure:
    """A still picture for a notebook, a slide or `bn.export`, whose options these are.

    `tables` (names, or True for all) puts those tables beside their nodes, as a textbook does.

    >>> bn.export(bn.figure(bn.examples.burglary(), tables=True), "textbook.tex")
    """
    network, look = _network_and_look(thing, Drawing(beliefs, highlight, states, tables))
    require_drawable(network)
    return Figure(network, look, svg.network_svg(network, look))


def to_svg(
    thing: Publishable,
    *,
    beliefs: bool | None = None,
    highlight: Highlighted = None,
    states: bool = True,
) -> str:
    """A network, workspace or widget as an SVG document. The options are those of `bn.export`.

    >>> "0.25%" in to_svg(bn.examples.burglary(), beliefs=True)
    True
    """
    return svg_file(thing, Drawing(beliefs, highlight, states))


def to_png(
    thing: Publishable,
    *,
    beliefs: bool | None = None,
    highlight: Highlighted = None,
    states: bool = True,
) -> bytes:
    """The picture of `to_svg`, as the bytes of a PNG file.

    >>> to_png(bn.examples.burglary())[1:4]
    b'PNG'
    """
    return png_of(svg_file(thing, Drawing(beliefs, highlight, states)))


def to_tikz(
    thing: Publishable,
    *,
    beliefs: bool | None = None,
    highlight: Highlighted = None,
    states: bool = True,
) -> str:
    r"""A network, workspace or widget as a `tikzpicture`. The options are those of `bn.export`.

    >>> print(to_tikz(bn.examples.burglary(), highlight=["Burglary", "Alarm"]))
    \begin{tikzpicture}...\end{tikzpicture}
    """
    return network_tikz(*_network_and_look(thing, Drawing(beliefs, highlight, states))).code


def to_latex(thing: Publishable, tables: Names | bool | None = None) -> str:
    r"""A derivation's steps, a CptEditor's table, or the tables of these nodes (by default, all).

    >>> print(to_latex(bn.examples.burglary(), "Burglary"))
    \noindent...0.001 & 0.999 \\...
    """
    if tables is None and (steps := _steps(thing)):
        return maths.latex(steps)
    network = _workspace(thing).network
    if tables is None:
        tables = _tables(thing) or None
    names = network.nodes if tables is None or tables is True else as_names(tables)
    if not names:
        raise NetworkError("There is no table to write. Name at least one node.")
    return tables_latex(network, names)


def svg_file(thing: object, drawing: Drawing) -> str:
    network, look = _network_and_look(thing, drawing)
    require_drawable(network)
    return svg.network_svg(network, look)


def tex_file(thing: object, drawing: Drawing, tables: Names | None) -> str:
    """Tables if they are asked for; else the thing's own working or table; else its picture."""
    as_it_is = tables is None and drawing == Drawing()
    if as_it_is and _steps(thing):
        return document(f"{{\\allowdisplaybreaks\n{to_latex(thing)}\\par}}", "amsmath")
    if (as_it_is and _tables(thing)) or tables is not None:
        if drawing != Drawing():
            raise NetworkError("A file holds either tables or a picture. Export each on its own.")
        return document(to_latex(thing, tables), "booktabs,graphicx")
    picture = network_tikz(*_network_and_look(thing, drawing))
    return document(picture.code, "tikz", picture.size)


def _workspace(thing: Any) -> Workspace:
    if isinstance(thing, Figure):
        return Workspace(thing.network)
    if isinstance(thing, Explanation):
        raise NetworkError(
            "A derivation has no picture or tables. Export it as .tex or .html, with no options."
        )
    return workspace_for(thing)


def _views(thing: Any) -> list[View]:
    """The views of a widget that may have a figure of their own."""
    views = thing.screen.shown() if hasattr(thing, "screen") else []
    if any(view.stands_for_network for view in views):
        return []
    return [view for view in views if not view.refusal()]


def _steps(thing: object) -> Sequence[Step]:
    if isinstance(thing, Explanation):
        return thing.steps
    return [step for view in _views(thing) for step in view.steps()]


def _tables(thing: object) -> list[str]:
    return [name for view in _views(thing) for name in view.tables()]


def _network_and_look(thing: object, drawing: Drawing) -> tuple[Network, scene.Look]:
    if isinstance(thing, Figure):
        if drawing != Drawing():
            raise NetworkError("A figure is already drawn. Give these options to bn.figure.")
        return thing.network, thing.look
    workspace, chosen = _workspace(thing), drawing.highlight
    network, observed = shown_network(workspace), list(workspace.evidence)
    for view in _views(thing):
        chosen = view.highlight() if chosen is None else chosen
    highlight = highlight_of(network, chosen)
    tables = network.nodes if drawing.tables is True else as_names(drawing.tables or ())
    # A table lists its node's states, so the card need not.
    beliefs, states = drawing.beliefs, drawing.states and (not tables or bool(drawing.beliefs))
    if beliefs is None:
        beliefs = states and workspace is getattr(thing, "workspace", thing)
    if isinstance(chosen, Verdict):
        asked = chosen.question
        given = [asked.dag.names[node] for node in (*asked.observed, *asked.soft_evidence)]
        # The ticks must not credit beliefs to a verdict's findings, or paths to other evidence.
        if set(given) - set(workspace.interventions) != set(observed):
            if drawing.beliefs:
                raise NetworkError(
                    "The verdict is given other nodes than the beliefs are. Draw "
                    "bn.Workspace(net, evidence) with the same nodes, or leave out beliefs=True."
                )
            beliefs, observed = False, given
    if drawing.beliefs and (rows := sum(network.dag.sizes)) > scene.MAX_ROWS:
        raise TooLargeError(
            f"This network has {rows:,} states, and a picture shows the beliefs of up to "
            f"{scene.MAX_ROWS:,}. Leave out beliefs=True."
        )
    shown = beliefs and 0 < sum(network.dag.sizes) <= scene.MAX_ROWS
    look = scene.Look(
        {},
        observed,
        workspace.positions,
        highlight,
        states,
        tables=[network[name].name for name in tables],
    )
    if shown:
        look = with_beliefs(look, workspace, workspace.situation.marginals())
    return network, look
