"""The chain rule, the network's shorter product, and one joint entry as a product of CPT cells."""

import math
from collections.abc import Iterable, Mapping
from dataclasses import dataclass

from bnwidgets.explain.formula import Call, Number, Step, Variable, series, variables
from bnwidgets.model.errors import NetworkError
from bnwidgets.model.evidence import canonical
from bnwidgets.model.limits import count_text
from bnwidgets.model.model import Model
from bnwidgets.model.names import listing
from bnwidgets.model.titles import Titles

_MOST_LINKS = 8


@dataclass(frozen=True)
class Cell:
    """The cell of a node's table that a full assignment selects."""

    node: str
    row: int
    column: int
    symbol: Call
    value: float


def joint_parameters(model: Model) -> int:
    """The free parameters of one table over every node."""
    return math.prod(model.dag.sizes) - 1


def factorisation_steps(model: Model) -> list[Step]:
    """The chain rule with the dropped conditions struck out, and what that saves."""
    nodes, title = [model.members[at] for at in model.dag.order], Titles(model.dag)

    def named(names: Iterable[str]) -> tuple[Variable, ...]:
        return variables([Variable(title(name)) for name in names])

    everything = Call(named(node.name for node in nodes))
    links = [
        Call(
            named([node.name]),
            tuple(Variable(title(n.name), struck=n.name not in node.parents) for n in nodes[:at]),
        )
        for at, node in enumerate(nodes[:_MOST_LINKS])
    ]
    kept = [Call(named([n.name]), named(n.parents)) for n in nodes]
    counts = [str(n.n_parameters) for n in nodes]
    added = " + ".join(counts[:12]) + (" + …" if len(counts) > 12 else "")
    return [
        Step(
            "The chain rule holds for any distribution. With parents first, the network says "
            "that each node needs only its parents, so the other conditions are struck out.",
            ((everything, "=", *series(links, total=len(nodes))),),
        ),
        Step("That leaves one table per node.", ((everything, "=", *series(kept)),)),
        Step(
            f"The tables hold {added} = {model.n_parameters:,} free parameters. "
            f"The full joint needs {count_text(joint_parameters(model))}."
        ),
    ]


def full_assignment(model: Model, assignment: object) -> dict[str, str]:
    """One state for every node, checked."""
    states = {
        n: state for n, state in canonical(model, assignment).items() if isinstance(state, str)
    }
    if missing := [name for name in model.nodes if name not in states]:
        raise NetworkError(
            f"A full assignment gives every node one state; {listing(missing)} would have none. "
            "For the probability of a partial one, use net.probability."
        )
    return states


def selected_cells(model: Model, states: Mapping[str, str]) -> list[Cell]:
    """One cell per node, parents first."""
    cells, titles = [], Titles(model.dag)
    chosen = {name: Variable(titles(name), titles.state(name, states[name])) for name in states}
    for node in (model.members[at] for at in model.dag.order):
        family = model.family(node.name)
        row = family.row_number([states[parent] for parent in node.parents])
        column = node.states.index(states[node.name])
        given = variables([chosen[parent] for parent in node.parents])
        symbol = Call((chosen[node.name],), given)
        value = float(node.row(family.row_positions(row))[column])
        cells.append(Cell(node.name, row, column, symbol, value))
    return cells


def product_of(cells: list[Cell]) -> Number:
    return Number(math.fsum(Number.of(cell.value).log for cell in cells))


def assignment_step(cells: list[Cell]) -> Step:
    left = Call(variables([cell.symbol.of[0] for cell in cells]))
    numbers = series([Number.of(cell.value) for cell in cells], "×")
    return Step(
        "A full assignment picks one cell from each table, and its probability is their product.",
        (
            (left, "=", *series([cell.symbol for cell in cells])),
            ("=", *numbers, "=", product_of(cells)),
        ),
    )
