"""What is said of an answer that rests on placeholder rows. Each remark is empty if it does not."""

import math
from collections.abc import Collection, Iterable, Mapping
from contextlib import suppress
from typing import Any

import numpy as np
from numpy.typing import NDArray

from bnwidgets import inference
from bnwidgets.analysis.diagnosis import targets_of, tests_of
from bnwidgets.decisions.induction import Induction
from bnwidgets.drawing.numbers import significant
from bnwidgets.independence.separation import node_numbers
from bnwidgets.inference import placeholders as measure
from bnwidgets.model.arrays import Floats
from bnwidgets.model.diagram import by_chance
from bnwidgets.model.errors import TooLargeError, warn
from bnwidgets.model.evidence import Findings, read_findings
from bnwidgets.model.interventions import origin
from bnwidgets.model.model import Model
from bnwidgets.model.names import counted, listing, state_text
from bnwidgets.model.placeholders import notable, placeholder_rows, placeholders
from bnwidgets.model.titles import Titles
from bnwidgets.temporal.tables import SharedTable

_MOST_NAMED = 4
_MOST_CASES = 64


def placeholder_remark(model: Model, targets: object = None, given: object = None) -> str:
    """The remark on P(`targets` | `given`), or without targets on every node's marginal.

    >>> placeholder_remark(bn.examples.burglary().with_cpt("Alarm", None), "JohnCalls")
    'All of this answer rests on placeholder rows: the table of Alarm.'
    """
    findings = read_findings(model, given)
    if targets is None:
        return marginals_remark(model, *measure.resting_marginals(model, findings))
    return answer_remark(model, node_numbers(model.dag, targets), findings)


def answer_remark(
    model: Model, targets: Collection[int], findings: Findings, known: Collection[int] = ()
) -> str:
    return remark(model, measure.reliance(model, targets, findings, known))


def event_remark(model: Model, event: Findings, findings: Findings) -> str:
    return remark(model, measure.event_reliance(model, event, findings))


def remark(model: Model, found: measure.Reliance, answer: str = "this answer") -> str:
    if not found.notable:
        return ""
    if math.isnan(found.share):
        return f"Part of {answer} may rest on placeholder rows: {_named(model, found.weights)}."
    part = "All" if found.share > 0.995 else f"{significant(100 * found.share, 2):.2g}%"
    return f"{part} of {answer} rests on placeholder rows: {_named(model, found.weights)}."


def marginals_remark(model: Model, resting: list[int], weights: Mapping[int, Floats]) -> str:
    if not resting:
        return ""
    names = listing((model.dag.titles[node] for node in resting), _MOST_NAMED)
    return f"The probabilities of {names} rest on placeholder rows: {_named(model, weights)}."


def resting_beliefs(model: Model, given: object) -> tuple[list[str], str]:
    """For a drawing of all the beliefs: the nodes to mark with "?", and a legend for that."""
    if not placeholders(model):
        return [], ""
    resting, weights = measure.resting_marginals(model, read_findings(model, given))
    legend = f"? Rests on placeholder rows: {_named(model, weights)}." if resting else ""
    return [model.nodes[node] for node in resting], legend


def warn_of(text: str) -> None:
    if text:
        warn(f"{text} Nobody has filled them in, and no data informed them.")


def warn_of_marginals(model: Model, findings: Findings) -> None:
    warn_of(marginals_remark(model, *measure.resting_marginals(model, findings)))


def decision_remark(solved: Induction, every_table: bool = False) -> str:
    """The remark on expected utilities, which compare options however unlikely their rows are."""
    return _utilities_remark(solved.model, _rows_in_play(solved, every_table))


def warn_of_decisions(solved: Induction, every_table: bool = False) -> None:
    """A warning interrupts, so it also leaves out the rows that cannot be reached."""
    weights, (uncut, forced) = _rows_in_play(solved, every_table), origin(solved.model)
    if all(uncut[name].kind == "decision" for name in forced):  # Other settings may lead anywhere.
        weights = _reached(uncut, weights)
    warn_of(_utilities_remark(solved.model, weights))


def _rows_in_play(solved: Induction, every_table: bool) -> dict[int, Floats]:
    used = {node for stage in solved.stages for term in stage.terms for node in term.cpts}
    used.update(solved.model.dag.utilities)
    return {
        node: rows.astype(float)
        for node, rows in placeholders(solved.model).items()
        if every_table or node in used
    }


def _utilities_remark(model: Model, weights: Mapping[int, Floats]) -> str:
    if not weights:
        return ""
    return f"The expected utilities may rest on placeholder rows: {_named(model, weights)}."


def _reached(model: Model, weights: Mapping[int, Floats]) -> dict[int, Floats]:
    """Less the rows that no decisions lead to, as for the result of a test that was not done."""
    left = dict(weights)
    for node, rows in weights.items():
        if not rows.all():
            with suppress(TooLargeError):
                chances = inference.joint(by_chance(model), model.dag.parents[node], {})
                left[node] = rows * (chances > 0)
    return {node: rows for node, rows in left.items() if rows.any()}


def time_remark(uses: Iterable[tuple[SharedTable, Floats]], answer: str = "These beliefs") -> str:
    """From how often each placeholder row is expected to be used, in all the steps together."""
    used = [(table, rows) for table, rows in uses if rows.any()]
    if not notable(sum(rows.sum() for _, rows in used)):
        return ""
    texts = [
        (
            f"{counted(int(np.count_nonzero(rows)), 'row')} of "
            if not placeholder_rows(table.member).all()
            else ""
        )
        + table.title
        for table, rows in used
    ]
    return f"{answer} may rest on placeholder rows: {listing(texts, _MOST_NAMED)}."


def impact_remark(model: Model, target: int, findings: Findings) -> str:
    """The remark on the target with the findings or else without, as impact compares both."""
    return answer_remark(model, [target], findings) or answer_remark(model, [target], {})


def diagnosis_remark(model: Model, findings: Findings) -> str:
    """The remark on the targets and the tests together."""
    return answer_remark(model, [*targets_of(model), *tests_of(model)], findings)


def arcs_remark(model: Model, findings: Findings) -> str:
    """The remark on arc strengths, which compare rows however unlikely they are."""
    marked = {child: rows for child, rows in placeholders(model).items() if rows.ndim}
    weights = {}
    for child, family in inference.every_family(model, list(marked), findings).items():
        rows = marked[child]
        for axis in range(rows.ndim):
            compared = rows * family.sum(axis=-1).sum(axis, keepdims=True)
            if notable(compared.max(axis).sum()):
                weights[child] = compared
    if not weights:
        return ""
    names = listing((model.dag.titles[child] for child in weights), _MOST_NAMED)
    return f"The arcs into {names} rest on placeholder rows: {_named(model, weights)}."


def sample_remark(model: Model, codes: NDArray[Any]) -> str:
    """For drawn cases, as state numbers of shape `(nodes, cases)`."""
    if not codes.size or not (marked := placeholders(model)):
        return ""
    weights, uses = {}, np.zeros(codes.shape[1], bool)
    for node, rows in marked.items():
        drawn = _rows_in(model, node, codes)
        weights[node] = rows.ravel() * np.bincount(drawn, minlength=rows.size) / len(drawn)
        uses |= rows.ravel()[drawn]
    return remark(model, measure.Reliance(float(uses.mean()), weights), "this sample")


def prediction_remark(
    model: Model, target: int, codes: NDArray[Any], answers: Floats, labels: Any = None
) -> str:
    """For the first case whose prediction rests on placeholders. A blank's code is negative.

    Cases that show the target's whole Markov blanket are looked up. Each of the others needs
    inference, so a few of those are tried, spread over the data.
    """
    if not (marked := placeholders(model)):
        return ""
    dag = model.dag
    own = (target, *dag.children[target])
    blanket = dag.blanket(target)
    blank = codes[blanket].min(axis=0, initial=0) < 0
    shares = np.zeros(len(blank))
    if near := [node for node in own if node in marked]:
        shown = {node: codes[node].clip(min=0) for node in blanket}
        for state, chances in enumerate(answers.T):
            shown[target] = np.full(len(blank), state)
            uses = [marked[node].ravel()[_rows_in(model, node, shown)] for node in near]
            shares += chances * np.any(uses, axis=0)
    others = np.flatnonzero(blank & ~np.isnan(answers[:, 0]))
    tried = others[:: -(-len(others) // _MOST_CASES) or 1]
    for case in sorted([*np.flatnonzero(notable(shares) & ~blank)[:1], *tried]):
        findings = {
            node: 1.0 * (np.arange(dag.sizes[node]) == code)
            for node, code in enumerate(codes[:, case].tolist())
            if code >= 0
        }
        answer = "one of the predictions"
        if labels is not None:
            answer = f"the prediction for the row with index {labels[[case]].tolist()[0]!r}"
        if text := remark(model, measure.reliance(model, [target], findings), answer):
            return f"{text} Other predictions may too."
    return ""


def _rows_in(model: Model, node: int, codes: Any) -> NDArray[np.intp]:
    """The row of a node's table that each case uses."""
    rows = np.zeros(len(codes[node]), np.intp)
    for parent in model.dag.parents[node]:
        rows = rows * model.dag.sizes[parent] + codes[parent]
    return rows


def _named(model: Model, weights: Mapping[int, Floats]) -> str:
    """The heaviest rows first. A table with no other kind of row is named whole."""
    named: list[tuple[float, int, int | None]] = []
    count = 0
    for node, rows in weights.items():
        if placeholder_rows(model.members[node]).all():
            named.append((1.0, node, None))
            count += 1
        else:
            flat = rows.ravel()
            heaviest = np.lexsort([flat == 0, -flat.round(9)])[:_MOST_NAMED].tolist()
            named += [(rows.item(row), node, row) for row in heaviest if rows.item(row) > 0]
            count += int(np.count_nonzero(rows))
    named.sort(key=lambda entry: -round(entry[0], 9))
    texts = [_row_text(model, node, row) for _, node, row in named[:_MOST_NAMED]]
    return listing(texts + ([f"{count - len(texts):,} more"] if count > len(texts) else []))


def _row_text(model: Model, node: int, row: int | None) -> str:
    family = Titles(model.dag).family(model.family(model.nodes[node]))
    if row is None:
        return f"the table of {family.name}"
    pairs = zip(family.parents, family.row_states(row), strict=True)
    if model.dag.kinds[node] == "utility":
        return f"{family.name} for {', '.join(state_text(*pair) for pair in pairs)}"
    return f"P({family.name} | {', '.join(state_text(*pair) for pair in pairs)})"
