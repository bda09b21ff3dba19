"""A view turns the workspace into plain data, and the browser's intents into changes."""

from collections.abc import Callable, Mapping, Sequence
from functools import reduce
from typing import Any, ClassVar, TypeVar

from bnwidgets.drawing.html import render
from bnwidgets.model.errors import NetworkError
from bnwidgets.model.following import Following
from bnwidgets.views.faults import report_fault
from bnwidgets.views.marks import Marks
from bnwidgets.workspace.memo import Memo
from bnwidgets.workspace.workspace import Workspace

F = TypeVar("F", bound=Callable[..., object])


def intent(method: F) -> F:
    """Let the browser call this method as `<view name>.<method name>`; it can call no other.

    The method's result goes back as JSON. A `NetworkError` is shown in the status line.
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

    def __init__(self, workspace: Workspace) -> None:
        self.workspace = workspace
        self.memo = Memo()
        self.version = 0
        """Goes up with each of this view's own intents, quiet ones aside."""

    def parts(self) -> Mapping[str, object]:
        """What to draw, as JSON data by part. A memoised part is not encoded or sent again."""
        raise NotImplementedError

    def shown(self) -> Sequence["View"]:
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


class Panel(View):
    """A view drawn from the template of its name in `render/templates`."""

    title: ClassVar[str]

    def context(self) -> Mapping[str, Any]:
        """The template's variables. A `NetworkError` is shown in place of the panel."""
        raise NotImplementedError

    def inputs(self) -> Sequence[object]:
        """All that the panel depends on, apart from its own intents."""
        return self.workspace.document, self.workspace.selection

    def html(self) -> str:
        try:
            return render(self.name, **self.context())
        except NetworkError as error:
            evidence, forced = self.workspace.evidence, self.workspace.interventions
            return render("problem", error=error, evidence=evidence, forced=forced)
        except Exception as error:
            return render("problem", error=report_fault(error), evidence={})

    def parts(self) -> Mapping[str, object]:
        return {"panel": self.memo("html", [self.version, *self.inputs()], self.html)}


def shown_views(workspace: Workspace) -> list[View]:
    """Every view of the workspace that some widget is showing."""
    screens = sorted(workspace.screens, key=lambda screen: screen.number)
    return [view for screen in screens if screen.visible for view in screen.shown()]


def all_marks(workspace: Workspace) -> Marks:
    """What the shown views point out, together."""
    marks = map(_marks, shown_views(workspace))
    return reduce(Marks.__or__, filter(None, marks), Marks())


def _marks(view: View) -> Marks | None:
    try:
        return view.marks()
    except NetworkError:  # The panel says why.
        return None
    except Exception as error:
        report_fault(error)
        return None


def picker(workspace: Workspace) -> View | None:
    """The newest shown view that waits for a click on a card."""
    return next((view for view in reversed(shown_views(workspace)) if view.prompt()), None)
