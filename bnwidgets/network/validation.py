"""`bn.validate`: how well a network predicts one of its nodes."""

from __future__ import annotations

from collections.abc import Collection, Iterable, Iterator, Mapping
from dataclasses import replace
from typing import Any, Protocol, runtime_checkable

import numpy as np

from bnwidgets.data import Cases, Link, Remark, Source, Table, encode, read_table
from bnwidgets.data.cases import MISSING, UNKNOWN_VALUE
from bnwidgets.data.identity import RowNames, rows_digest
from bnwidgets.data.matching import positions_for
from bnwidgets.data.remarks import pass_on
from bnwidgets.data.weights import Weights, looks_like_counts, weights_column, weights_of
from bnwidgets.inference.sampling import generator
from bnwidgets.learning import em
from bnwidgets.learning.constraints import Constraints
from bnwidgets.learning.folds import FOLDS, Fold, folds_of
from bnwidgets.learning.prediction import check_columns, predicted_in_blocks, withheld
from bnwidgets.learning.prior import Experience, worth_by_node
from bnwidgets.learning.progress import Report, progress_line, silent
from bnwidgets.learning.tally import require_seen
from bnwidgets.learning.validation import Refit, all_cases, measured
from bnwidgets.model.arguments import Edges, Name, Names, Seed
from bnwidgets.model.arrays import Floats
from bnwidgets.model.errors import DataError, NetworkError
from bnwidgets.model.model import Model
from bnwidgets.model.names import as_names, counted, listing
from bnwidgets.model.refusals import NO_JOINT, require_separate_cases
from bnwidgets.network.learning import Learning, node_names, smoothing
from bnwidgets.network.placeholders import prediction_remark
from bnwidgets.network.validated import Validation


@runtime_checkable
class Classifier(Protocol):
    """A model that makes its own nodes from the training rows."""

    def _validated(
        self, data: Any, target: Any, folds: int | None, seed: Seed, weights: Weights
    ) -> Validation: ...


def validate(
    net: Learning | Classifier,
    data: Source,
    target: Name,
    folds: int | None = FOLDS,
    seed: Seed = 0,
    *,
    pseudocount: float | None = None,
    experience: Experience = None,
    fixed: Names = (),
    learn_arcs: bool | Mapping[str, Edges | Iterable[Names] | int] = False,
    unobserved: Names | None = None,
    hidden: Names = (),
    weights: Weights = None,
    progress: bool = True,
) -> Validation:
    """Cross-validate a network, or a `NaiveBayes`, at predicting `target` from the other columns.

    - `folds=None` tests the network as it stands, for cases that it has never seen. Nodes may then
      lack a column. Otherwise each fold's tables are fitted from nothing to the other folds.
    - `seed` deals the folds.
    - `pseudocount` is for each fold's fit. By default it is that of the network's last fit, or else
      0.
    - With `experience` or `fixed`, each fold updates the network's own tables, as `Network.updated`
      does. Pass the network from before it saw these cases.
    - `learn_arcs` is True, or a dict with some of `required`, `forbidden`, `tiers` and
      `max_parents`, to learn each fold's arcs too.
    - `unobserved` names the nodes whose columns are learned from, but are no evidence. By default
      they are those with the role of target, since a new case's diagnoses are not known. `()` uses
      every column.
    - `hidden`, `weights` and `progress` are as for `Network.fit`.

    >>> asia = bn.examples.asia()
    >>> checked = bn.validate(asia, asia.sample(2000, seed=0), "bronc")
    >>> checked.accuracy > 0.8 > checked.baseline
    True
    """
    fixed, hidden = (as_names(() if names is None else names) for names in (fixed, hidden))
    refits = any([pseudocount is not None, experience is not None, fixed, learn_arcs])
    if isinstance(net, Classifier):
        if refits or hidden or unobserved is not None:
            raise NetworkError("A NaiveBayes is validated with folds, seed and weights alone.")
        return net._validated(data, target, folds, seed, weights)
    if not isinstance(net, Learning):
        raise NetworkError(f"validate takes a Network or a NaiveBayes, not a {type(net).__name__}.")
    if refits and folds is None:
        raise NetworkError(
            "folds=None tests the network as it stands, so it takes no options for fitting."
        )
    require_separate_cases(net.dag, NO_JOINT)
    table, at, unseen = read_table(data), net.dag.find(target), node_names(net, hidden)
    per_row, column = weights_of(table, weights), weights_column(table, weights)
    doubts = [r for r in looks_like_counts(table) if per_row is None and r.columns[0] not in net]
    if folds is None:
        check_columns(
            table if column is None else table.without(column), net.members, [net.nodes[at]]
        )
    cases = cases_for(net, at, table, optional=net.nodes if folds is None else unseen)
    if folds is not None:
        require_seen(cases.unseen(net.nodes), unseen)
    refit = Refit(smoothing(net, pseudocount), experience, fixed, _constraints(learn_arcs))
    with progress_line(progress) as report:
        weighted = replace(cases, weights=per_row)
        result = validated(net, at, weighted, folds, seed, refit, report, unobserved)
    said = (*_seen(net, table, folds), *result.remarks)
    pass_on([*doubts, *cases.remarks, *said])
    names = RowNames.of(table, {column, *positions_for(table, net.members, {})})
    return replace(result, remarks=said, _names=names)


def _seen(model: Model, table: Table, folds: int | None) -> Iterator[Remark]:
    """If the Data pages have added these very rows to the tables that are tested."""
    known = {rows for node in model.members for rows in node._taught.rows}
    if folds is None and known and rows_digest(table.frame) in known:
        yield Remark("The tables were learned from these cases, so the measures are too good.")


def cases_for(
    model: Model,
    target: int,
    table: Table,
    links: Mapping[str, Link] | None = None,
    optional: Collection[str] = (),
) -> Cases:
    """The rows to validate on. A value that is no state is marked; in the target it is an error."""
    name = model.nodes[target]
    found = positions_for(table, model.members, links or {})
    if found[target] is None:
        raise DataError(table.lacks(name, found))
    cases = encode(table, model.members, links, optional=optional, unknown="marked")
    if (cases.codes[target] == UNKNOWN_VALUE).any():
        encode(table, [model.members[target]], links)  # It raises the error that names the cell.
    return cases


def validated(
    model: Model,
    target: int,
    cases: Cases,
    folds: int | None = FOLDS,
    seed: Seed = 0,
    refit: Refit | None = None,
    report: Report = silent,
    unobserved: Names | None = None,
) -> Validation:
    """`validate` for rows that are encoded. It issues no warnings; the result has `remarks`."""
    require_separate_cases(model.dag, NO_JOINT)
    codes, node, remarks = cases.codes, model.members[target], []
    actual, everything = codes[target], all_cases(codes[target], cases.weights, node.name)
    shown, unseen = codes.copy(), withheld(model, [target], unobserved)
    shown[unseen] = MISSING

    def predict(fitted: Model, fold: Fold, report: Report) -> tuple[Fold, Floats]:
        return fold, predicted_in_blocks(
            fitted, target, shown.take(fold.tested.rows, axis=1), report
        )

    def refitted(n_folds: int, refit: Refit) -> Iterator[tuple[Fold, Floats]]:
        start, prior = refit.start(model)
        if learned := [n.name for n in start.members if isinstance(n.experience, np.ndarray)]:
            remarks.append(
                f"Every fold starts from the tables of {listing(learned, 4)}, which were learned "
                "from data. If those included these cases, the measures are too good."
            )
        for number, fold in enumerate(folds_of(actual, cases.weights, n_folds, generator(seed)), 1):

            def told(text: str, number: int = number) -> None:
                report(f"Fold {number:,} of {n_folds:,}. {text}")

            fit = refit.fit(start, prior, codes, fold.training, told)
            if fit.report.approximate and em.APPROXIMATE not in remarks:
                remarks.append(em.APPROXIMATE)
            if not fit.report.converged:
                remarks.append(f"EM had not converged in fold {number:,}.")
            yield predict(fit.model, fold, told)

    if folds is None:
        measures = measured(node.states, actual, [predict(model, everything, report)])
        tested = shown.take(measures.rows, axis=1)
        tested[target] = MISSING
        # It names no row, since remarks go into reports and a label may be somebody's name.
        remarks.append(prediction_remark(model, target, tested, measures.probabilities))
        method = "the network as it stands"
    else:
        measures = measured(node.states, actual, refitted(folds, refit or Refit()))
        relearned = "arcs and tables" if refit and refit.search else "tables"
        method = f"{folds:,}-fold cross-validation of the {relearned}{_starting(model, refit)}"
    if (unknown := shown == UNKNOWN_VALUE).any():
        names = listing(repr(model.nodes[at]) for at in np.flatnonzero(unknown.any(axis=1)))
        rows = counted(int(unknown.any(axis=0).sum()), "row")
        remarks.append(f"A value of {names} is no state in {rows}. Such cases count as wrong.")
    said = tuple(Remark(text) for text in remarks if text)
    had = tuple(at for at in unseen if codes[at].max() >= 0)
    return Validation(
        method, measures, model.members, target, replace(cases, codes=shown), said, had
    )


def _starting(model: Model, refit: Refit | None) -> str:
    """What the folds take from the given tables, to end the name of the method."""
    if refit is None:
        return ""
    fixed, said = {model.dag.find(name) for name in as_names(refit.fixed)}, ""
    given = worth_by_node(model, refit.experience)
    if worths := sorted({cases for at, cases in given.items() if cases and at not in fixed}):
        least = "" if len(worths) == 1 else f"{worths[0]:,g} to "
        unit = "case" if worths == [1] else "cases"
        said = f", starting from prior tables at {least}{worths[-1]:,g} {unit} a row"
    return f"{said}, with {len(fixed):,} fixed" if fixed else said


def _constraints(learn_arcs: object) -> Constraints | None:
    options = ("required", "forbidden", "tiers", "max_parents")
    if isinstance(learn_arcs, bool):
        return Constraints() if learn_arcs else None
    if isinstance(learn_arcs, Mapping) and learn_arcs.keys() <= set(options):
        return Constraints.of(**learn_arcs)
    raise NetworkError(f"learn_arcs is True, False or a dict with some of {listing(options)}.")
