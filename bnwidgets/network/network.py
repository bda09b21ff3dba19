"""The public `Network`: thin methods over the layers below, with pandas in and out."""

from __future__ import annotations

import inspect
import math
from collections.abc import Iterable, Mapping
from typing import Self

import pandas as pd

from bnwidgets import inference
from bnwidgets.data.columns import BinsLike
from bnwidgets.data.weights import Weights
from bnwidgets.decisions.acting import with_best_policies
from bnwidgets.decisions.ordinary import chance_nodes_only
from bnwidgets.explain import construction
from bnwidgets.learning import em
from bnwidgets.learning.chunks import Data
from bnwidgets.learning.constraints import Constraints
from bnwidgets.model import transformations
from bnwidgets.model.arguments import (
    Edges,
    EvidenceLike,
    FilePath,
    InterventionsLike,
    Name,
    Names,
    TableLike,
)
from bnwidgets.model.diagram import variable_numbers
from bnwidgets.model.errors import NetworkError, warn
from bnwidgets.model.evidence import read_event
from bnwidgets.model.interventions import intervened, origin
from bnwidgets.model.kinds import NOUNS
from bnwidgets.model.model import Model
from bnwidgets.model.names import as_names, as_text, first_repeat, target_names
from bnwidgets.model.node import Node
from bnwidgets.network import editing, labelled, placeholders
from bnwidgets.network.analysis import Analysis
from bnwidgets.network.deciding import Deciding
from bnwidgets.network.diagnosis import Diagnosing
from bnwidgets.network.exchange import Exchange
from bnwidgets.network.joints import read_joint
from bnwidgets.network.learning import Learning, checking_options, learned_nodes
from bnwidgets.network.prediction import Predicting
from bnwidgets.network.reasoning import Reasoning
from bnwidgets.network.sampling import Sampling
from bnwidgets.network.scenarios import Comparing
from bnwidgets.network.temporal import Temporal

_INTERNAL = {"dag", "family", "members", "replacing", "numbers", "tables", "gates", "compiled"}
"""What the layers below use of a `Model`. Completion and `help` leave these out."""


class _Public(type):
    def __dir__(cls) -> list[str]:
        return [name for name in super().__dir__() if name not in _INTERNAL]


class Network(
    Reasoning,
    Learning,
    Predicting,
    Analysis,
    Comparing,
    Diagnosing,
    Sampling,
    Deciding,
    Temporal,
    Exchange,
    metaclass=_Public,
):
    """A discrete Bayesian network: an immutable value that is always valid.

    `nodes` are `bn.Node` objects, in any order. `title`, `note`, `texts` and `properties` describe
    the model, and change no probability. `net[name]` gives a node, `len(net)` counts them, and
    iterating gives their names.

    >>> net = bn.Network([
    ...     bn.Node("Rain", ["yes", "no"], cpt=[0.2, 0.8]),
    ...     bn.Node("Wet", ["yes", "no"], ["Rain"], cpt={"yes": [0.9, 0.1], "no": [0.1, 0.9]}),
    ... ])
    >>> net
    <Network: 2 nodes, 1 arcs, 3 parameters>
    """

    def marginals(self, given: EvidenceLike = None, do: InterventionsLike = None) -> pd.Series:
        """Every node's probabilities given the evidence, indexed by (node, state).

        A value in `given` is a state, a list of states ("one of these") or a dict of likelihoods.
        `do` sets nodes to states from outside, which cuts the arcs into them.

        >>> beliefs = bn.examples.burglary().marginals({"Alarm": "yes"})
        >>> print(f"{beliefs['Burglary', 'yes']:.6f}")
        0.373551
        """
        model, findings = chance_nodes_only(self, given, do)
        values = inference.marginals(model, findings)
        placeholders.warn_of_marginals(model, findings)
        return labelled.marginals(model.dag, values)

    def query(
        self, targets: Names, given: EvidenceLike = None, do: InterventionsLike = None
    ) -> pd.Series:
        """The distribution of one node, or the joint of a list of nodes, given the evidence.

        The result is a Series by state, with an index level for each target. `given` and `do` are
        as for `marginals`.

        >>> bn.examples.burglary().query("Burglary", {"JohnCalls": "yes", "MaryCalls": "yes"})
        Burglary
        yes    0.284172
        no     0.715828
        Name: probability, dtype: float64
        """
        nodes = variable_numbers(self, target_names(targets))
        if not nodes:
            raise NetworkError("Name at least one node to query.")
        if len(set(nodes)) < len(nodes):
            twice = first_repeat([self.nodes[node] for node in nodes])
            raise NetworkError(f"The query names {twice!r} twice; name it once.")
        model, findings = with_best_policies(self, given, do)
        table = inference.joint(model, nodes, findings)
        placeholders.warn_of(placeholders.answer_remark(model, nodes, findings))
        return labelled.joint(self.dag, nodes, table)

    def probability(
        self, event: EvidenceLike, given: EvidenceLike = None, do: InterventionsLike = None
    ) -> float:
        """P(event | given). The event is written as evidence is, with intervals for numbers.

        >>> round(bn.examples.burglary().probability({"JohnCalls": "yes", "MaryCalls": "yes"}), 9)
        0.0020841
        """
        log = self.log_probability(event, given, do)
        if log > 1e-9:
            raise NetworkError(
                "The event has likelihoods above 1, so it has no probability. "
                "Scale them to lie between 0 and 1."
            )
        return min(math.exp(log), 1.0)

    def log_probability(
        self, event: EvidenceLike, given: EvidenceLike = None, do: InterventionsLike = None
    ) -> float:
        """The natural logarithm of P(event | given), even where that is too small for a float.

        >>> round(bn.examples.burglary().log_probability({"Burglary": "yes"}), 4)
        -6.9078
        """
        model, findings = with_best_policies(self, given, do)
        asked = read_event(self, event)
        log = inference.log_probability(model, asked, findings)
        placeholders.warn_of(placeholders.event_remark(model, asked, findings))
        return log

    def cpt(self, name: Name) -> pd.DataFrame:
        """A node's table: one row per parent combination, one column per state.

        >>> bn.examples.burglary().cpt("JohnCalls")
        JohnCalls   yes    no
        Alarm
        yes        0.90  0.10
        no         0.05  0.95
        """
        node = self[name]
        if not node.has_rows:
            call = (
                "net[{!r}].weights" if node.kind == "sum" else "net.solve().policy({!r})"
            ).format(node.name)
            raise NetworkError(f"{node.name!r} is a {NOUNS[node.kind]}, with no table. See {call}.")
        return labelled.cpt(self.family(name), node.cpt)

    def with_node(self, node: Node) -> Self:
        """Add a node, or replace the one of that name.

        >>> bn.Network().with_node(bn.Node("Rain", ["yes", "no"])).nodes
        ('Rain',)
        """
        return editing.put_node(self, node).reported()

    def without_node(self, name: Name) -> Self:
        """Remove a node. Its children's rows are averaged over it.

        Any dependence among the children that came through it is lost.

        >>> bn.examples.burglary().without_node("Earthquake")["Alarm"].parents
        ('Burglary',)
        """
        return editing.remove_nodes(self, [name]).reported()

    def with_edge(self, parent: Name, child: Name) -> Self:
        """Add an arc. The child's rows are copied, so no probability changes.

        >>> bn.examples.burglary().with_edge("Earthquake", "JohnCalls").n_parameters
        12
        """
        return editing.add_arc(self, parent, child).reported()

    def without_edge(self, parent: Name, child: Name) -> Self:
        """Remove an arc. The child's rows are averaged so that its marginal is kept.

        A noisy gate stays one: its leak takes over the average effect of that cause.

        >>> bn.examples.burglary().without_edge("Earthquake", "Alarm").n_parameters
        8
        """
        return editing.remove_arc(self, parent, child).reported()

    def with_reversed_edge(self, parent: Name, child: Name) -> Self:
        """Reverse an arc by Bayes' rule, keeping the joint. A warning names any arcs this adds.

        >>> bn.examples.sprinkler().with_reversed_edge("Cloudy", "Rain")["Cloudy"].parents
        ('Rain',)
        """
        return editing.reverse_arc(self, parent, child).reported()

    def with_cpt(self, name: Name, cpt: TableLike | None) -> Self:
        """Replace a node's table, given in any form that `Node` takes.

        As when you type in the grid, its rows keep their `experience`.

        >>> bn.examples.burglary().with_cpt("Burglary", [0.1, 0.9])["Burglary"].cpt
        array([0.1, 0.9])
        """
        return self._with_table(name, cpt)

    def tabulated(self, names: Names | None = None) -> Self:
        """Turn the noisy gates of some nodes, or of all, into plain tables.

        >>> gate = bn.NoisyOr({"Burglary": 0.9, "Earthquake": 0.3})
        >>> bn.examples.burglary().with_cpt("Alarm", gate).tabulated("Alarm").n_parameters
        10
        """
        return transformations.tabulated(self, None if names is None else as_names(names))

    def with_states(self, name: Name, states: Iterable[Name] | Mapping[str, Name]) -> Self:
        """Add, remove or reorder states with a list, or rename them with a dict of old to new.

        With a list, numbers follow their labels. A new state gets 0, and the children's new rows
        are averages, marked in `unfilled`. Removing a state rescales the rows.

        >>> bn.examples.burglary().with_states("Burglary", ["no", "yes", "tried"])["Burglary"].cpt
        array([0.999, 0.001, 0.   ])
        """
        return editing.set_states(self, name, states).reported()

    def intervened(self, do: InterventionsLike) -> Self:
        """The network after setting nodes from outside: each loses its parents, and is certain.

        >>> watered = bn.examples.sprinkler().intervened({"Sprinkler": "yes"})
        >>> watered.d_separated("Sprinkler", "Rain")
        <d-separated: Sprinkler ⊥ Rain>
        """
        cut = intervened(self, do)
        for name in origin(cut)[1]:
            if self[name].kind == "decision" and cut is not self:
                raise NetworkError(f"{name!r} is a decision. Give the choice in `given` or `do`.")
        return self if cut is self else type(self)(cut)

    def renamed(self, old: Name, new: Name) -> Self:
        """Rename the node `old` to `new`. No number changes.

        >>> bn.examples.burglary().renamed("Alarm", "Siren")["JohnCalls"].parents
        ('Siren',)
        """
        return transformations.rename_node(self, self[old].name, as_text(new))

    def __dir__(self) -> list[str]:
        return dir(type(self))

    def _repr_svg_(self) -> str:
        from bnwidgets.drawing.svg import network_svg

        return network_svg(self)


def _adopt_methods() -> None:
    """Make the bases' public methods Network's own, so that errors and `help` name no base."""
    for base in (*Network.__bases__, Model):
        for name, member in vars(base).items():
            if name == "__init__" or not (name.startswith("_") or name in _INTERNAL):
                setattr(Network, name, member)
                if inspect.isfunction(function := getattr(member, "__func__", member)):
                    function.__qualname__, function.__module__ = f"Network.{name}", __name__


_adopt_methods()
from_pgmpy = Network.from_pgmpy
from_pyagrum = Network.from_pyagrum


def load(path: FilePath) -> Network:
    """Read a network from a file, in the format that its extension names.

    >>> path = "burglary.bn.json"
    >>> bn.examples.burglary().save(path)
    >>> bn.load(path) == bn.examples.burglary()
    True
    """
    from bnwidgets.network import loading

    document = loading.read(path)
    for note in document.notes:
        warn(note)
    return Network(document.model)


def from_joint(joint: pd.Series | pd.DataFrame, order: Names | None = None) -> Network:
    """The sparsest network with this joint whose arcs all run forwards in `order`.

    `joint` is a Series with an index level per variable, as `Network.query` returns it, or a
    DataFrame with a column per variable and the probabilities last. `order` defaults to theirs.

    >>> joint = bn.examples.dentist().query(["Cavity", "Toothache", "Catch"])
    >>> bn.from_joint(joint, ["Cavity", "Toothache", "Catch"]).edges
    (('Cavity', 'Toothache'), ('Cavity', 'Catch'))
    """
    table = read_joint(joint)
    axes = construction.checked_order(table.names, table.names if order is None else order)
    return Network(construction.from_joint(table, axes))


@checking_options
def learn(
    data: Data,
    edges: Edges | None = None,
    pseudocount: float = 0,
    *,
    required: Edges = (),
    forbidden: Edges = (),
    tiers: Iterable[Names] = (),
    max_parents: int | None = None,
    bins: BinsLike = None,
    categorical: Names = (),
    weights: Weights = None,
    max_iterations: int = em.MAX_ITERATIONS,
    tolerance: float = em.TOLERANCE,
    progress: bool = True,
) -> Network:
    """A network with a node for each column, its states taken from the data, and fitted tables.

    Without `edges` the arcs are learned too, within these constraints:

    - `required` has `(parent, child)` pairs that the result must have.
    - `forbidden` has pairs that it must not have. The opposite arc stays possible unless it is
      listed too.
    - `tiers` has lists of columns, earliest first. No arc points to an earlier tier. Arcs within a
      tier, and columns in none, are free.
    - `max_parents` is the most parents of any node.

    `bins` cuts columns of numbers into intervals, except those named in `categorical`. `progress`
    shows a bar once the work has run for a second. The other options are those of `Network.fit`.

    >>> net = bn.learn(bn.examples.play_tennis(), [("PlayTennis", "Outlook")])
    >>> round(net.probability({"PlayTennis": "No"}) * 14)
    5
    """
    constraints = Constraints.of(required, forbidden, max_parents, tiers)
    settings = em.Settings(pseudocount, max_iterations, tolerance, progress)
    return Network(learned_nodes(data, edges, constraints, settings, bins, categorical, weights))
