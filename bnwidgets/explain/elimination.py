"""Variable elimination: each hidden node is summed out of only the factors that mention it."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from bnwidgets.explain import derivation
from bnwidgets.explain.derivation import MOST_ROWS, Derivation, Operations, more_rows, product_at
from bnwidgets.explain.factors import MOST_CELLS, Factor, Problem, log_product, log_sum
from bnwidgets.explain.formula import Call, Formula, Number, Step, Sum, joined, series
from bnwidgets.inference.order import elimination_order, weighted_min_fill
from bnwidgets.model.errors import NetworkError, TooLargeError
from bnwidgets.model.limits import count_text
from bnwidgets.model.names import counted, listing

MOST_STEPS = 40
_MOST_SUMMANDS = 4


@dataclass(frozen=True)
class _Bucket:
    """One round: the factors to multiply, by number, and the scope left once `node` is out."""

    node: int | None
    factors: tuple[int, ...]
    scope: tuple[int, ...]

    @property
    def whole(self) -> tuple[int, ...]:
        return self.scope if self.node is None else (*self.scope, self.node)


def full_order(problem: Problem, first: Sequence[int] = ()) -> list[int]:
    """The nodes of `first` that are hidden, then the other hidden nodes in a good order."""
    if asked := [node for node in first if node in problem.targets]:
        names = listing(map(repr, problem.names(asked)))
        raise NetworkError(f"{names} is in the query, so it cannot be eliminated.")
    scopes, sizes = [factor.scope for factor in problem.factors], problem.model.dag.sizes
    good = elimination_order(scopes, sizes, problem.targets, weighted_min_fill)
    hidden = set(problem.hidden)
    return [n for n in dict.fromkeys([*first, *(good or problem.hidden)]) if n in hidden]


def _buckets(problem: Problem, order: Sequence[int]) -> Iterator[_Bucket]:
    scopes = dict(enumerate(factor.scope for factor in problem.factors))
    users = defaultdict(list)
    for number, scope in scopes.items():
        for node in scope:
            users[node].append(number)
    for number, node in enumerate(order, len(scopes)):
        used = tuple(factor for factor in users[node] if factor in scopes)
        scopes[number] = tuple(sorted({n for f in used for n in scopes.pop(f)} - {node}))
        for other in scopes[number]:
            users[other].append(number)
        yield _Bucket(node, used, scopes[number])
    yield _Bucket(None, tuple(scopes), problem.targets)


def elimination_cost(problem: Problem, order: Sequence[int]) -> Operations:
    costs = (
        Operations.of(len(bucket.factors), problem.cells(bucket.whole), problem.cells(bucket.scope))
        for bucket in _buckets(problem, order)
    )
    return sum(costs, Operations())


def by_elimination(problem: Problem, order: Sequence[int]) -> Derivation:
    _check_size(problem, order)
    factors, steps = list(problem.factors), derivation.opening(problem)
    for number, bucket in enumerate(_buckets(problem, order), 1):
        used = [factors[factor] for factor in bucket.factors]
        logs = log_product(used, bucket.whole, problem.model.dag.sizes)
        if bucket.node is None:
            made = Factor(
                problem.call(problem.named(bucket.scope) + problem.evidence), bucket.scope, logs
            )
        else:
            symbol = Call(problem.named(bucket.scope), function="f", number=number)
            made = Factor(symbol, bucket.scope, log_sum(logs))
        factors.append(made)
        if number <= MOST_STEPS or bucket.node is None:
            steps.append(_step(problem, bucket, used, made))
        elif number == MOST_STEPS + 1:
            text = f"Sum out {listing(problem.titles(order[MOST_STEPS:]))} in the same way."
            steps.append(Step(text, (), problem.names(order[MOST_STEPS:])))
    last, result = derivation.ending(problem, factors[-1].logs.ravel())
    cost = elimination_cost(problem, order)
    return Derivation((*steps, last), result, cost, problem.names(order))


def _check_size(problem: Problem, order: Sequence[int]) -> None:
    work = 0
    for bucket in _buckets(problem, order):
        cells = problem.cells(bucket.whole)
        work += cells * len(bucket.factors)
        if cells > 4 * MOST_CELLS or work > 64 * MOST_CELLS:
            raise TooLargeError(
                f"In this order, elimination meets a table of {count_text(cells)} cells after "
                f"{count_text(work)} operations, which is too much to show. Try another order "
                "or a smaller query; net.query gives the answer without the working."
            )


def _step(problem: Problem, bucket: _Bucket, used: Sequence[Factor], made: Factor) -> Step:
    product = series([factor.symbol for factor in used])
    rows = problem.cells(bucket.scope)
    lines = [_row(problem, bucket, used, made, row) for row in range(min(rows, MOST_ROWS))]
    if bucket.node is None:
        head: Formula = (made.symbol, "=", *product)
        return Step("Multiply what is left.", (head, *lines, *more_rows(rows)))
    name = problem.model.dag.titles[bucket.node]
    head = (made.symbol, "=", Sum(name), *product)
    text = (
        f"Sum out {name}: only {len(used)} factor{' mentions' if len(used) == 1 else 's mention'} "
        f"it. The new factor has {counted(rows, 'cell')}."
    )
    return Step(text, (head, *lines, *more_rows(rows)), problem.names([bucket.node]))


def _row(
    problem: Problem, bucket: _Bucket, used: Sequence[Factor], made: Factor, row: int
) -> Formula:
    states = problem.assignment(bucket.scope, row)
    named = problem.named(bucket.scope, states)
    if bucket.node is None:
        left, working = problem.call(named + problem.evidence), product_at(used, states)
    else:
        size = problem.model.dag.sizes[bucket.node]
        shown = range(min(size, _MOST_SUMMANDS))
        terms = (product_at(used, states | {bucket.node: state}) for state in shown)
        left, working = Call(named, (), "f", made.symbol.number), joined("+", terms, size)
    value: Formula = ("=", Number(made.at(states))) if len(working) > 1 else ()
    return (left, "=", *working, *value)
