"""To and from pyAgrum, whose arrays have the last parent's axis first and the child's last."""

import re
from collections.abc import Iterator
from typing import Any

from bnwidgets.formats.bridges import peer, refuse_time, without_gates
from bnwidgets.formats.choices import PYAGRUM, with_forbidden
from bnwidgets.formats.parsing.assembly import notes_on
from bnwidgets.formats.parsing.properties import Property, network_description, pyagrum_bins
from bnwidgets.model.arrays import Floats
from bnwidgets.model.document import Document
from bnwidgets.model.errors import NetworkError, warn
from bnwidgets.model.kinds import Decision, Utility
from bnwidgets.model.limits import check_table_size
from bnwidgets.model.model import Model
from bnwidgets.model.node import Node

_AUTOMATIC = ("name", "software", "creation", "lastModification")
"""The properties that pyAgrum fills in by itself."""
_ADDS = {"chance": "add", "decision": "addDecisionNode", "utility": "addUtilityNode"}
_NUMBER = r"(-?[0-9]+(?:\.[0-9]+)?(?:e[-+]?[0-9]+)?)"
_INTERVAL = re.compile(rf"[(\[]{_NUMBER};{_NUMBER}[\[\])]")
_LARGEST_INTEGER = 2**31 - 1


def to_pyagrum(model: Model) -> Any:
    refuse_time(model, "pyAgrum")
    document, notes = PYAGRUM.fitted(Document(without_gates(model, "pyAgrum")))
    model, gum = document.model, peer("pyagrum")
    for note in *notes, *_beyond_its_solver(model):
        warn(note)
    network = gum.InfluenceDiagram() if model.dag.has_choices else gum.BayesNet()
    described = {"name": model.title, "description": model.note}
    for key, text in [*model.properties.items(), *(pair for pair in described.items() if pair[1])]:
        network.setProperty(key, text)
    ids = {
        node.name: getattr(network, _ADDS[node.kind])(_variable(gum, node))
        for node in model.members
    }
    network.beginTopologyTransformation()
    for parent, child in model.edges:
        network.addArc(ids[parent], ids[child])
    network.endTopologyTransformation()
    for node in (node for node in model.members if node.has_rows):
        tensor = (network.utility if node.kind == "utility" else network.cpt)(ids[node.name])
        tensor.fillWith(_parents_reversed(node.cpt).ravel().tolist())
    return network


def _beyond_its_solver(model: Model) -> tuple[str, ...]:
    dag = model.dag
    return notes_on(
        {
            "pyAgrum 3.3 finds a wrong expected utility if a decision has no children, as {}.": [
                dag.names[at] for at in dag.decisions if not dag.children[at]
            ],
            "pyAgrum 3.3 cannot solve a diagram in which a utility has no parents, as {}.": [
                dag.names[at] for at in dag.utilities if not dag.parents[at]
            ],
        }
    )


def from_pyagrum(network: Any) -> Model:
    gum = peer("pyagrum")
    if not isinstance(network, gum.BayesNet | gum.InfluenceDiagram):
        raise NetworkError(
            f"Expected a BayesNet or InfluenceDiagram of pyAgrum, not a {type(network).__name__}."
        )
    own = [key for key in network.properties() if key not in _AUTOMATIC]
    name = network.property("name") if "name" in network.properties() else ""
    model = Model(
        [_node(gum, network, at) for at in sorted(network.nodes())],
        **network_description(name, (Property(key, network.property(key)) for key in own)),
    )
    for note in PYAGRUM.notes_on_memory(model):
        warn(note)
    return model


def _variable(gum: Any, node: Node) -> Any:
    """pyAgrum names a numeric variable's states itself, so one is used if the names agree."""
    for variable in _numeric_variables(gum, node):
        alike = all(getattr(node, key) == own for key, own in _numbers(gum, variable).items())
        if alike and variable.labels() == node.states:
            return variable
    return gum.LabelizedVariable(node.name, node.title, list(node.states))


def _numeric_variables(gum: Any, node: Node) -> Iterator[Any]:
    named = node.name, node.title
    if node.bins is not None and all(ends := list(map(_INTERVAL.fullmatch, node.states))):
        ticks = sorted({float(end) for match in ends if match for end in match.groups()})
        if len(ticks) > 1:
            yield gum.DiscretizedVariable(*named, ticks, node.states[0].startswith("("))
    if node.values is not None and list(node.values) == sorted(set(node.values)):
        if all(value.is_integer() and abs(value) <= _LARGEST_INTEGER for value in node.values):
            whole = list(map(int, node.values))
            if whole[-1] - whole[0] == len(whole) - 1:
                yield gum.RangeVariable(*named, whole[0], whole[-1])
            yield gum.IntegerVariable(*named, whole)
        yield gum.NumericalDiscreteVariable(*named, list(node.values))


def _numbers(gum: Any, variable: Any) -> dict[str, Any]:
    """The bins or values of a variable, as arguments of `Node`."""
    if variable.varType() == gum.VarType_DISCRETIZED:
        return {"bins": pyagrum_bins(list(variable.ticks()), variable.isEmpirical())}
    if variable.varType() == gum.VarType_LABELIZED:
        return {}
    return {"values": tuple(map(variable.numerical, range(variable.domainSize())))}


def _node(gum: Any, network: Any, at: int) -> Node:
    child, is_diagram = network.variable(at), isinstance(network, gum.InfluenceDiagram)
    name, description = child.name(), child.description()
    label = "" if description == name else description
    if is_diagram and network.isDecisionNode(at):
        seen = [network.variable(parent).name() for parent in sorted(network.parents(at))]
        return Decision(name, child.labels(), seen, label=label, **_numbers(gum, child))
    is_utility = is_diagram and network.isUtilityNode(at)
    tensor = network.utility(at) if is_utility else network.cpt(at)
    parents = [tensor.variable(axis) for axis in range(1, tensor.nbrDim())]
    check_table_size(name, tuple(each.domainSize() for each in (*parents, child)))
    names, table = [parent.name() for parent in parents], _parents_reversed(_array(gum, tensor))
    if is_utility:
        return Utility(name, names, with_forbidden(table), label=label)
    return Node(name, child.labels(), names, table, label=label, **_numbers(gum, child))


def _array(gum: Any, tensor: Any) -> Floats:
    """Noisy-OR and aggregator tables store no numbers, and `toarray` gives garbage for them."""
    dense = gum.Tensor()
    for at in range(tensor.nbrDim()):
        dense.add(tensor.variable(at))
    array: Floats = dense.fillWith(tensor).toarray()
    return array


def _parents_reversed(table: Floats) -> Floats:
    return table.transpose(*reversed(range(table.ndim - 1)), -1)
