"""What every view says of a decision network."""

import math

from bnwidgets.decisions.outlook import Outlook
from bnwidgets.decisions.rules import Wording
from bnwidgets.drawing.numbers import utility_text
from bnwidgets.model.model import Model
from bnwidgets.model.names import listing
from bnwidgets.model.titles import Titles
from bnwidgets.workspace.workspace import Workspace

AT_BEST = "Open decisions are taken at their best."


def card_wording(model: Model) -> Wording:
    """The words on the cards. A file's names, such as T1, may stand nowhere on the canvas."""
    return Wording(model.dag.titles, model.dag.state_titles)


def shown_outlook(workspace: Workspace) -> Outlook | None:
    """The outlook, with the nodes that it mentions called as on their cards."""
    if (outlook := workspace.situation.outlook) is None:
        return None
    title = Titles(workspace.network.dag)
    nodes = {
        name: worth._replace(conditions=tuple(map(title, worth.conditions)))
        for name, worth in outlook.nodes.items()
    }
    return Outlook(outlook.total, nodes, tuple(map(title, outlook.open)))


def outlook_text(outlook: Outlook) -> str:
    """The expected utility, and what is assumed of the decisions that are still open."""
    names, many = listing(outlook.open, 4), len(outlook.open) > 1
    if not outlook.nodes:
        taken = "take their first options" if many else "takes its first option"
        return f"There is no utility yet, so {names} {taken}." if names else ""
    assumed = f", with {names} taken at {'their' if many else 'its'} best" if names else ""
    return f"Expected utility {utility_text(outlook.total)}{assumed}."


def outlook_part(workspace: Workspace) -> dict[str, object]:
    """What the canvas's beliefs gain; see `Outlook` in frontend/src/canvas/data.ts."""
    if premature := workspace.beliefs.premature:
        return {"choose": {"node": premature.decision, "options": premature.options}}
    if (outlook := shown_outlook(workspace)) is None:
        return {}
    nodes = [
        {
            "node": name,
            "values": [value if math.isfinite(value) else None for value in worth.values],
            "best": worth.best,
            "conditions": worth.conditions,
        }
        for name, worth in outlook.nodes.items()
    ]
    return {"outlook": {"total": outlook.total, "nodes": nodes, "text": outlook_text(outlook)}}
