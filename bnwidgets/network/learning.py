"""Learning tables and arcs from data."""

from __future__ import annotations

import inspect
from collections.abc import Callable, Iterable, Mapping
from dataclasses import astuple, fields, replace
from functools import wraps
from typing import Self, TypeVar, cast

import numpy as np
import pandas as pd

from bnwidgets.data import discover, read_table
from bnwidgets.data.columns import BinsLike, uses_named
from bnwidgets.data.remarks import pass_on
from bnwidgets.data.weights import Weights
from bnwidgets.inference.sampling import generator
from bnwidgets.learning import em, states, structure, support
from bnwidgets.learning.baum_welch import fit_sequences
from bnwidgets.learning.chunks import Data, is_whole, rereadable
from bnwidgets.learning.constraints import Constraints
from bnwidgets.learning.counting import family_numbers, node_counts
from bnwidgets.learning.prior import Experience, Prior
from bnwidgets.learning.progress import progress_line
from bnwidgets.learning.sequences import read_sequences
from bnwidgets.learning.tally import Tally, require_values, tally_codes, tally_data
from bnwidgets.model.arguments import Edges, Name, Names, Seed
from bnwidgets.model.errors import NetworkError, warn
from bnwidgets.model.experience import row_experience, wilson_intervals
from bnwidgets.model.fields import FitReport
from bnwidgets.model.kinds import require_chance
from bnwidgets.model.model import M, Model, with_fields
from bnwidgets.model.names import as_names, suggestion
from bnwidgets.model.refusals import NOT_LEARNED, refuse, require_separate_cases
from bnwidgets.network import labelled
from bnwidgets.network.editing import lost_gates

F = TypeVar("F", bound=Callable[..., object])


class Learning(Model):
    @property
    def fit_report(self) -> FitReport | None:
        """How `fit` or `bn.learn` went. It lasts until a table or an arc changes."""
        return self._fields.fit_report

    def fit(
        self,
        data: Data,
        pseudocount: float = 0,
        *,
        hidden: Names = (),
        sequence: Name | None = None,
        weights: Weights = None,
        max_iterations: int = em.MAX_ITERATIONS,
        tolerance: float = em.TOLERANCE,
        progress: bool = True,
    ) -> Self:
        """This network with its tables estimated from a DataFrame, a file, chunks or Dask.

        - `pseudocount` is added to every count.
        - `hidden` names the nodes that may lack a column. Any other with no values is a
          `DataError`.
        - `sequence` names the column that tells one sequence from another. Over time, each row is a
          step, and all steps share the tables.
        - `weights` is how many cases each row stands for: a column's name, or a number for each
          row.
        - `max_iterations` stops EM, which uses the rows with blanks, with a warning. An iteration
          is three rounds of EM with an extrapolation, except that 1 asks for one plain step.
        - `tolerance` stops EM when an iteration gains less log-likelihood than this for each row.
        - `progress` shows a bar once EM has run for a second.

        >>> net = bn.Network([bn.Node("PlayTennis", ["Yes", "No"])])
        >>> net.fit(bn.examples.play_tennis())["PlayTennis"].cpt * 14
        array([9., 5.])
        """
        refuse(self.dag, with_decisions=NOT_LEARNED)
        settings = em.Settings(pseudocount, max_iterations, tolerance, progress)
        unseen = node_names(self, hidden)
        if sequence is not None or self.dag.is_temporal:
            sequences = read_sequences(self, data, sequence, unseen, weights)
            return _reported(self, *fit_sequences(self, sequences, settings))
        tally = tally_data(self, data, unseen, weights)
        require_values(self.dag, tally, unseen)
        return _fitted(self, tally, settings)

    def updated(
        self,
        data: Data,
        experience: Experience = None,
        fixed: Names = (),
        *,
        pseudocount: float | None = None,
        hidden: Names = (),
        weights: Weights = None,
        max_iterations: int = em.MAX_ITERATIONS,
        tolerance: float = em.TOLERANCE,
        progress: bool = True,
    ) -> Self:
        """This network with the data added to what its tables already know.

        - `experience` is how many cases each row is worth: a number, or a dict by node. Other nodes
          count as their own experience, and a filled-in table that has none is an error. A
          placeholder row is worth nothing.
        - `fixed` names nodes that stay as they are. A fixed noisy gate stays a gate; others become
          tables, with a warning.
        - `pseudocount` is added to the counts of rows that are worth no cases. By default it is
          that of the last fit, or else 0.

        The other options are those of `fit`.

        >>> net = bn.Network([bn.Node("PlayTennis", ["Yes", "No"], cpt=[0.5, 0.5])])
        >>> net.updated(bn.examples.play_tennis(), experience=6)["PlayTennis"].cpt * 20
        array([12.,  8.])
        """
        require_separate_cases(self.dag, NOT_LEARNED)
        settings = em.Settings(smoothing(self, pseudocount), max_iterations, tolerance, progress)
        prior, unseen = Prior.of(self, experience, fixed), node_names(self, hidden)
        tally = tally_data(self, data, unseen, weights)
        require_values(self.dag, tally, unseen)
        return _fitted(self, tally, settings, prior)

    def arc_support(
        self,
        data: Data,
        resamples: int = support.RESAMPLES,
        seed: Seed = 0,
        *,
        required: Edges = (),
        forbidden: Edges = (),
        tiers: Iterable[Names] = (),
        max_parents: int | None = None,
        weights: Weights = None,
        progress: bool = True,
    ) -> pd.DataFrame:
        """How sure each arc is, by learning arcs again from `resamples` draws of the cases.

        Give it the constraints and weights that `bn.learn` had. The result has a row for each arc:

        - `returns` is the share of resamples that join the two nodes, either way round.
        - `this_way` is the share of those with this direction. One that leaves the direction open
          counts half.
        - `compelled` says whether every graph with the same independences, within the constraints,
          points the arc this way.

        >>> lawn = bn.examples.sprinkler()
        >>> lawn.arc_support(lawn.sample(2000, seed=0), 5)["compelled"].tolist()
        [False, False, True, True]
        """
        require_separate_cases(self.dag, NOT_LEARNED)
        constraints = Constraints.of(required, forbidden, max_parents, tiers)
        rows = structure.all_codes(self, data, weights)
        with progress_line(progress) as report:
            arcs = support.arc_support(self, *rows, constraints, generator(seed), resamples, report)
        columns = [field.name for field in fields(support.ArcSupport)]
        return pd.DataFrame(map(astuple, arcs), columns=columns).set_index(["parent", "child"])

    def cpt_intervals(self, name: Name) -> pd.DataFrame:
        """For each row of a table, the `cases` that it rests on and each state's 95% interval.

        >>> net = bn.learn(bn.examples.play_tennis(), [])
        >>> net.cpt_intervals("PlayTennis")["Yes"].round(2).to_numpy()
        array([[0.39, 0.84]])
        """
        node, family = self[name], self.family(name)
        require_chance(node)
        if (cases := row_experience(node)) is None:
            why = "is a noisy gate" if node.gate else "has no experience"
            raise NetworkError(
                f"{node.name!r} {why}, so its rows rest on no number of cases. fit and updated "
                "record one for each row."
            )
        ends = np.stack(wilson_intervals(node.cpt, cases), axis=-1).reshape(cases.size, -1)
        columns = [("cases", ""), *((s, end) for s in node.states for end in ("low", "high"))]
        return pd.DataFrame(
            np.column_stack([cases.ravel(), ends]),
            labelled.cpt(family, node.cpt).index,
            pd.MultiIndex.from_tuples(columns, names=[node.name, None]),
        )

    def counts(
        self,
        name: Name,
        data: Data,
        *,
        hidden: Names = (),
        weights: Weights = None,
        one_step: bool = False,
    ) -> pd.DataFrame:
        """The counts behind a node's table, laid out as `cpt` lays out the table.

        Where the node or a parent has blanks, they are the counts that EM expects: once it has
        converged or, with `one_step`, under the tables as they stand.

        `hidden` and `weights` are as for `fit`.

        >>> net = bn.Network([bn.Node("PlayTennis", ["Yes", "No"])])
        >>> net.counts("PlayTennis", bn.examples.play_tennis()).to_numpy()
        array([[9, 5]])
        """
        require_separate_cases(self.dag, NOT_LEARNED)
        node, unseen = self.dag.find(name), node_names(self, hidden)
        family = list(family_numbers(self.dag, node))
        outside = set(self.nodes) - {self.nodes[at] for at in family}
        tally = tally_data(self, data, outside | unseen, weights)
        if n_blank := tally.repeats[(tally.incomplete[family] < 0).any(axis=0)].sum():
            require_values(self.dag, tally, unseen)
            if one_step:
                every, approximate = em.first_counts(self, tally), False
            else:
                pass_on(tally.remarks)
                fit = em.fit_tally(self, tally, em.Settings())
                _reported(self, fit.model, fit.report)
                every, approximate = em.expected_counts(fit, tally)
            counts = every[node]
            warn(
                f"{n_blank:,.10g} of {tally.n_cases:,.10g} rows have a blank in "
                f"{self.nodes[node]!r} or its parents. These are expected counts: EM shares each "
                f"such row among the cells{', here approximately' if approximate else ''}."
            )
        else:
            pass_on(tally.remarks)
            counts = tally.complete[node] + node_counts(
                self.dag, node, tally.incomplete, tally.repeats
            )
        frame = labelled.cpt(self.family(name), counts)
        return frame if n_blank or (counts % 1).any() else frame.astype(np.int64)


def learned_nodes(
    data: Data,
    edges: Edges | None,
    constraints: Constraints,
    settings: em.Settings,
    bins: BinsLike,
    categorical: Names,
    weights: Weights,
) -> Learning:
    """A fitted node for each column, to pass to `Network`."""
    if edges is not None and constraints != Constraints():
        raise NetworkError(
            "required, forbidden, tiers and max_parents guide the search for arcs, but `edges` "
            "gives them all. Leave out `edges`, and list the arcs you are sure of as "
            "`required`."
        )
    arcs = constraints.required if edges is None else states.checked_edges(edges)
    linked = [name for arc in (*arcs, *constraints.tiers) for name in arc]
    uses = uses_named(bins, as_names(categorical))
    most, whole = None if isinstance(bins, Mapping) else bins, is_whole(data)
    with rereadable(data) as again:
        table = read_table(data) if is_whole(data) else states.stand_in(again(), uses, weights)
        own = weights if whole else None
        nodes, cases = discover(table, uses, bins=most, required=linked, weights=own)
        pass_on(cases.remarks)
        rows = cases.codes, cases.weights
        if edges is None:
            codes, per_row = rows if whole else structure.all_codes(Model(nodes), again(), weights)
            model = Learning(
                structure.with_learned_arcs(nodes, codes, constraints, settings.progress, per_row)
            )
            settings = replace(settings, patience=em.LITTLE_PATIENCE)
        else:
            model = Learning(states.with_edges(nodes, arcs))
        tally = tally_codes(model, *rows) if whole else tally_data(model, again(), (), weights)
    return _fitted(model, tally, settings)


def checking_options(learn: F) -> F:
    """Have `bn.learn` explain an option that it lacks, which Python would only name."""
    known = list(inspect.signature(learn).parameters)

    @wraps(learn)
    def checked(*arguments: object, **options: object) -> object:
        if "hidden" in options:
            raise NetworkError(
                "bn.learn makes a node of each column, so none is hidden. Add the hidden node to "
                "the network, then call its fit(data, hidden=...)."
            )
        if unknown := options.keys() - known:
            name = min(unknown)
            raise NetworkError(f"bn.learn has no option {name!r}. {suggestion(name, known)}")
        return learn(*arguments, **options)

    return cast(F, checked)


def _fitted(model: M, tally: Tally, settings: em.Settings, prior: Prior | None = None) -> M:
    pass_on(tally.remarks)
    fit = em.fit_tally(model, tally, settings, prior)
    return _reported(model, fit.model, fit.report)


def _reported(model: M, fitted: M, report: FitReport) -> M:
    if lost := lost_gates(model, fitted):
        warn(f"Fitting learns whole tables, so {lost}")
    if report.approximate:
        warn(em.APPROXIMATE)
    if not report.converged:
        warn(
            f"EM had not converged after {report.iterations:,} iterations, so the tables may "
            "still be some way from the best. Raise max_iterations."
        )
    return with_fields(fitted, fit_report=report)


def node_names(model: Model, names: object) -> set[str]:
    return {model[name].name for name in as_names(() if names is None else names)}


def smoothing(model: Learning, pseudocount: float | None) -> float:
    """The pseudocount that is given, or else that of the model's last fit."""
    if pseudocount is None:
        return model.fit_report.pseudocount if model.fit_report else 0
    return pseudocount
