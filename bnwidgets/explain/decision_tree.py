"""A small decision problem as a tree, rolled back from its leaves."""

import math
from collections.abc import Iterator

import numpy as np

from bnwidgets import inference
from bnwidgets.decisions.expectation import spread
from bnwidgets.decisions.induction import Induction
from bnwidgets.decisions.outlook import cleaned
from bnwidgets.explain.formula import (
    Branch,
    Call,
    Fork,
    Formula,
    Number,
    Payoff,
    Step,
    Tree,
    Variable,
    joined,
    maximum,
    variables,
)
from bnwidgets.explain.utility import opening
from bnwidgets.model.arrays import Floats
from bnwidgets.model.errors import TooLargeError
from bnwidgets.model.limits import count_text

MOST_LEAVES = 48
_MOST_PATHS = 4096


def _in_time_order(solved: Induction) -> list[int]:
    """What each decision sees and then the decision; last, whatever else the utilities need."""
    dag = solved.model.dag
    order = [node for d in solved.order.decisions for node in (*dag.parents[d], d)]
    order += [p for u in dag.utilities if dag.kinds[u] == "utility" for p in dag.parents[u]]
    return [node for node in dict.fromkeys(order) if node not in solved.fixed]


def _too_large(paths: int) -> TooLargeError:
    return TooLargeError(
        f"This tree has {count_text(paths)} paths, and up to {MOST_LEAVES} are drawn. "
        "Make a choice or enter a finding to cut it down, or work term by term."
    )


def decision_tree(solved: Induction) -> Tree:
    """Paths that cannot occur are left out, and so is chance that changes no payoff."""
    dag, order = solved.model.dag, tuple(_in_time_order(solved))
    if (paths := math.prod(dag.sizes[node] for node in order)) > _MOST_PATHS:
        raise _too_large(paths)
    chances = inference.joint(solved.chance, order, solved.findings)
    payoffs = np.zeros(chances.shape)
    for node in dag.utilities:
        if dag.kinds[node] == "utility":
            scope = dag.parents[node]
            table = solved.tables[node][tuple(solved.fixed.get(n, slice(None)) for n in scope)]
            payoffs += spread(table, tuple(n for n in scope if n in order), order)

    def rolled_back(column: int, chances: Floats, payoffs: Floats) -> Fork:
        if len(reached := set(payoffs[chances > 0].tolist())) == 1:
            return Fork(len(order), "leaf", reached.pop())
        node, shares = order[column], chances.reshape(len(chances), -1).sum(axis=1) / chances.sum()
        forks = {
            state: rolled_back(column + 1, chances[state, ...], payoffs[state, ...])
            for state in np.flatnonzero(shares).tolist()
        }
        if dag.kinds[node] == "decision":
            value = max(fork.value for fork in forks.values())
            best = {s: math.isclose(f.value, value, rel_tol=1e-12) for s, f in forks.items()}
            branches = (
                Branch(dag.state_titles[node][s], f, best=best[s]) for s, f in forks.items()
            )
            return Fork(column, "decision", value, tuple(branches))
        if len(forks) == 1:
            return next(iter(forks.values()))
        terms = [shares[state] * fork.value for state, fork in forks.items()]
        value = cleaned(sum(terms), sum(map(abs, terms)))
        branches = (
            Branch(dag.state_titles[node][s], f, float(shares[s])) for s, f in forks.items()
        )
        return Fork(column, "chance", value, tuple(branches))

    tree = Tree(tuple(dag.titles[node] for node in order), rolled_back(0, chances, payoffs))
    if (leaves := sum(not fork.branches for _, fork in _forks(tree, tree.root))) > MOST_LEAVES:
        raise _too_large(leaves)
    return tree


Path = tuple[Variable, ...]


def _forks(tree: Tree, fork: Fork, path: Path = ()) -> Iterator[tuple[Path, Fork]]:
    yield path, fork
    for branch in fork.branches:
        yield from _forks(tree, branch.to, (*path, Variable(tree.names[fork.column], branch.state)))


def _line(path: Path, fork: Fork) -> Formula:
    left = Call(variables(path), function="EU")
    if fork.kind == "decision":
        return left, "=", *maximum([branch.to.value for branch in fork.branches])
    terms: list[Formula] = [
        (Number.of(branch.chance), "×", Payoff(branch.to.value, True)) for branch in fork.branches
    ]
    return left, "=", *joined("+", terms, len(terms)), "=", Payoff(fork.value)


def rolling_back(solved: Induction, assumed: str) -> tuple[Step, ...]:
    """The tree with its values, and then where those of each column come from."""
    tree, dag = decision_tree(solved), solved.model.dag
    text = "A box is a choice, with its best branch bold, and an oval is chance. Each gets its "
    steps = [Step(f"{opening(solved, assumed)}{text}expected utility.", tree=tree)]
    for column, name in reversed(list(enumerate(tree.names))):
        if forks := [each for each in _forks(tree, tree.root) if each[1].column == column]:
            text = f"At {name}, average the branches, each weighed by its probability."
            if forks[0][1].kind == "decision":
                text = f"At {name}, take the branch that is worth most."
            about = dag.names[dag.titles.index(name)]
            steps.append(Step(text, tuple(_line(*each) for each in forks), (about,)))
    return tuple(steps)
