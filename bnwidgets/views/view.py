"""A view turns the workspace into plain data, and the browser's intents into changes."""

from __future__ import annotations

import itertools
from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import reduce
from typing import Any, ClassVar, TypeVar

from markupsafe import Markup

from bnwidgets.drawing.html import compiled, render, titled
from bnwidgets.explain.formula import Step
from bnwidgets.model.arguments import Names
from bnwidgets.model.errors import NetworkError
from bnwidgets.model.following import Following
from bnwidgets.model.names import as_names
from bnwidgets.model.titles import Titles
from bnwidgets.views.faults import report_fault
from bnwidgets.views.marks import Marks
from bnwidgets.views.offline import Data, Offline, still
from bnwidgets.workspace.memo import Memo
from bnwidgets.workspace.workspace import Workspace

F = TypeVar("F", bound=Callable[..., object])


def intent(method: F) -> F:
    """Let the browser call this method as `<view name>.<method name>`; it can call no other.

    The method's result goes back as JSON. A `NetworkError` is shown in the status line.

    >>> class Clearer(bn.Panel):
    ...     template = '<button {{ act("clearer.clear") }}>Clear</button>'
    ...     @bn.intent
    ...     def clear(self):
    ...         self.workspace.evidence = {}
    """
    vars(method)["intent"] = "loud"
    return method


def quiet_intent(method: F) -> F:
    """An intent, such as a hover or a scroll, that leaves the status line and panel as they are."""
    vars(method)["intent"] = "quiet"
    return method


class View:
    """One way of looking at a workspace. It computes nothing until it is asked for its parts."""

    name: ClassVar[str]
    """What its intents start with."""
    title: ClassVar[str]
    """The text of its tab."""
    question: ClassVar[str] = ""
    """What it answers, in plain words: its tooltip, and its entry in the list of questions."""
    needs: ClassVar[str] = ""
    """The name of a page that must be offered wherever this one is."""
    edits: ClassVar[bool] = False
    """Whether it changes the document, so that its widget must keep drafts."""
    download_label: ClassVar[str] = ""
    """With it, the explorer's Download row has a button for this page's `file`."""
    stands_for_network: ClassVar[bool] = False
    """Whether it is exported as its network, whatever page it has open."""
    offline_over_time: ClassVar[bool] = True
    """Whether its offline form serves a network over time. If not, it is shown as it stands."""

    def __init__(self, workspace: Workspace) -> None:
        self.workspace = workspace
        """What it shows."""
        self.memo = Memo()
        self.version = 0
        """Goes up with each of this view's own intents, quiet ones aside."""

    @property
    def titles(self) -> Titles:
        """What to show for a node's name: `titles(name)` is its label, if it has one."""
        return Titles(self.workspace.network.dag)

    def node_names(self, names: Names | None) -> tuple[str, ...]:
        """One name, several or None, as the checked names of nodes."""
        network = self.workspace.network
        return () if names is None else tuple(network[name].name for name in as_names(names))

    def parts(self) -> Mapping[str, object]:
        """What to draw, as JSON data by part. A memoised part is not encoded or sent again."""
        raise NotImplementedError

    def shown(self) -> Sequence[View]:
        """This view, and any that it shows inside itself."""
        return [self]

    def follow(self, following: Following) -> None:
        """Carry over any node names that the view holds, as the structure is about to change."""

    def marks(self) -> Marks | None:
        """What to point out on the canvas and in the table while this view is shown."""
        return None

    def prompt(self) -> str:
        """While this is not empty, the canvas shows it and sends clicks on cards to `pick`."""
        return ""

    def pick(self, node: str | None) -> None:
        """Take a card clicked in answer to `prompt`; None asks to stop picking."""

    def applies(self) -> bool:
        """Whether it has anything to say about the workspace, and so is listed among the tabs."""
        return True

    def refusal(self) -> str:
        """Why it has nothing to show for this kind of network, if so. It is then asked no more."""
        return ""

    def leads(self) -> bool:
        """Whether the explorer should open on it, given the model that has just been opened."""
        return False

    def offline(self) -> Offline:
        """What stands in for it on a page with no kernel."""
        return Offline()

    def on_slides(self) -> str:
        """What the author of a deck should be told about that stand-in, if anything."""
        return ""

    @classmethod
    def usual_tabs(cls, workspace: Workspace) -> Sequence[Data]:
        """What it adds to the offline page of a whole network, even while it is not shown."""
        return ()

    def file(self) -> dict[str, object]:
        """With a `download_label`, the result that makes the browser save what it offers."""
        raise NotImplementedError

    def steps(self) -> Sequence[Step]:
        """Its working, if that is what its LaTeX should be."""
        return ()

    def tables(self) -> Sequence[str]:
        """The nodes whose tables its LaTeX should be."""
        return ()

    def highlight(self) -> object:
        """What its figure points out, as `bn.export` takes it."""
        return None


class Panel(View):
    """A page drawn from a Jinja template, for `bn.explore(tabs=...)` and `bn.PanelWidget`.

    >>> class Size(bn.Panel):
    ...     template = "<p>{{ workspace.network.n_parameters }} parameters</p>"
    >>> Size(bn.Workspace(bn.examples.burglary())).html()
    '<p>10 parameters</p>'
    """

    template: ClassVar[str] = ""
    """The template's text. The package's own panels have `<name>.html` in their folder instead."""
    needs_kernel: ClassVar[bool] = False
    """Whether an offline page shows its network instead."""
    offline_over_time = False
    min_nodes: ClassVar[int] = 1
    """The size of network from which it is listed."""

    with_decisions: ClassVar[str] = ""
    """What it assumes of open decisions, said below it."""
    without_decisions: ClassVar[str] = ""
    """Why it is not for decision networks, said in its place."""
    at_step: ClassVar[str | None] = None
    """Over time, it is about the chosen step, which is named below it with this after."""
    without_time: ClassVar[str] = ""
    """Why it is not for networks over time, said in its place."""

    def __init_subclass__(cls) -> None:
        if "template" in vars(cls):
            cls.name = vars(cls).get("name", cls.__name__.lower())
            cls.title = vars(cls).get("title", cls.__name__)

    def applies(self) -> bool:
        return len(self.workspace.network) >= self.min_nodes

    def context(self) -> Mapping[str, Any]:
        """The template's variables, beside those of `html`. A `NetworkError` is shown instead."""
        return {}

    def offline(self) -> Offline:
        """Unless a panel knows better, it is shown as it stands."""
        if self.needs_kernel:
            return Offline(needs_kernel=True)
        return still(self.title, render("still", panel=Markup(self.html())))

    def inputs(self) -> Sequence[object]:
        """All that the panel depends on, apart from its own intents."""
        workspace = self.workspace
        moment = workspace.step, workspace.smoothed
        return workspace.document, workspace.selection, workspace.interest, *moment

    def refusal(self) -> str:
        dag = self.workspace.network.dag
        if dag.has_choices:  # Such a network never runs over time.
            return self.without_decisions
        return self.without_time if dag.is_temporal else ""

    def _assumption(self) -> str:
        if self.at_step is not None and (step := self.workspace.chosen_step):
            return render("aside", text=f"{step.caption}. {self.at_step}".strip())
        said = self.with_decisions and self.workspace.network.dag.decisions
        return render("aside", text=self.with_decisions) if said else ""

    def html(self) -> str:
        workspace = self.workspace
        common = {
            "workspace": workspace,
            "network": workspace.network,
            "evidence": workspace.evidence,
            "forced": workspace.interventions,
            "interest": workspace.interest,
            "error": None,
            **titled(workspace.network.dag),
        }
        if reason := self.refusal():
            return render("aside", text=reason)
        try:
            context = {**common, **self.context()}
            if self.template:
                return compiled(self.template).render(context)
            return render(self.name, **context) + self._assumption()
        except NetworkError as error:
            return render("problem", **common | {"error": error})
        except Exception as error:
            return render("problem", error=report_fault(error), evidence={})

    def parts(self) -> Mapping[str, object]:
        step = self.at_step is not None and self.workspace.chosen_step
        return {"panel": self.memo("html", [self.version, step, *self.inputs()], self.html)}


class Frame:
    """The views of one widget: `fixed` ones, and `pages` that show when one of those shows them."""

    _numbers = itertools.count()

    def __init__(self, workspace: Workspace, fixed: Sequence[View], pages: Sequence[View]) -> None:
        self.workspace = workspace
        self.number = next(self._numbers)
        self.visible = True
        """False once its last copy has left the page. It then marks and asks for nothing."""
        self.views = {view.name: view for view in (*fixed, *pages)}
        self._fixed = fixed
        for view in (*fixed, *pages):
            if self.views[view.name] is not view:
                raise NetworkError(f"Two panels have the name {view.name!r}. Give one another.")
        with workspace.lock:
            workspace.followers.add(self)

    def shown(self) -> list[View]:
        return [inner for view in self._fixed for inner in view.shown()]

    def follow(self, following: Following) -> None:
        for view in self.views.values():
            view.follow(following)


def offline_form(view: View) -> Offline:
    if view.refusal():
        return Offline()
    unfit = view.workspace.network.dag.is_temporal and not view.offline_over_time
    return Panel.offline(view) if unfit and isinstance(view, Panel) else view.offline()


def usual_tabs(pages: Iterable[View | type[View]], workspace: Workspace) -> list[Data]:
    """What these pages add to the offline page of a whole network."""
    fit = (
        page for page in pages if page.offline_over_time or not workspace.network.dag.is_temporal
    )
    return [tab for page in fit for tab in page.usual_tabs(workspace)]


def frames(workspace: Workspace) -> list[Frame]:
    """The frames of the workspace's open widgets, the oldest first."""
    found = (each for each in workspace.followers if isinstance(each, Frame))
    return sorted(found, key=lambda frame: frame.number)


def shown_views(workspace: Workspace) -> list[View]:
    """Every view of the workspace that some widget is showing."""
    return [view for frame in frames(workspace) if frame.visible for view in frame.shown()]


def all_marks(workspace: Workspace) -> Marks:
    """What the shown views point out, together."""
    marks = map(_marks, shown_views(workspace))
    return reduce(Marks.__or__, filter(None, marks), Marks())


def _marks(view: View) -> Marks | None:
    try:
        return None if view.refusal() else view.marks()
    except NetworkError:  # The panel says why.
        return None
    except Exception as error:
        report_fault(error)
        return None


def picker(workspace: Workspace) -> View | None:
    """The newest shown view that waits for a click on a card."""
    return next(
        (view for view in reversed(shown_views(workspace)) if view.prompt() and not view.refusal()),
        None,
    )
