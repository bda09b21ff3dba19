"""Inference by enumeration: the sum over the hidden nodes, term by term."""

from bnwidgets import inference
from bnwidgets.explain import derivation
from bnwidgets.explain.derivation import MOST_ROWS, Derivation, Operations, more_rows, product_at
from bnwidgets.explain.factors import MOST_CELLS, Problem, log_product, log_sum, logarithm
from bnwidgets.explain.formula import Formula, Number, Step, series
from bnwidgets.model.arrays import Floats
from bnwidgets.model.limits import count_text
from bnwidgets.model.names import state_text


def enumeration_cost(problem: Problem) -> Operations:
    terms = problem.cells(problem.targets + problem.hidden)
    return Operations.of(len(problem.factors), terms, problem.cells(problem.targets))


def by_enumeration(problem: Problem) -> Derivation:
    """Every term is worked out, and a screenful shown. Past a million terms, it summarises."""
    scope, cost = problem.targets + problem.hidden, enumeration_cost(problem)
    if problem.cells(scope) > MOST_CELLS or cost.total > 64 * MOST_CELLS:
        steps, sums = _summary(problem, cost)
    else:
        terms = log_product(problem.factors, scope, problem.model.dag.sizes)
        terms = terms.reshape(problem.cells(problem.targets), -1)
        sums = log_sum(terms)
        shown = min(len(sums), MOST_ROWS)
        steps = [_terms(problem, row, terms[row], sums[row]) for row in range(shown)]
        if len(sums) > shown:
            steps.append(
                Step(f"The other {len(sums) - shown:,} rows of the query go the same way.")
            )
    last, result = derivation.ending(problem, sums)
    return Derivation((*derivation.opening(problem), *steps, last), result, cost)


def _terms(problem: Problem, row: int, terms: Floats, total: float) -> Step:
    query = problem.assignment(problem.targets, row)
    named = problem.named(problem.targets, query)
    left = problem.call(named + problem.evidence)
    lines: list[Formula] = []
    for term in range(min(len(terms), MOST_ROWS)):
        states = query | problem.assignment(problem.hidden, term)
        hidden = problem.named(problem.hidden, states)
        call = problem.call(named + hidden + problem.evidence)
        lines.append((call, "=", *product_at(problem.factors, states), "=", Number(terms[term])))
    which = ", ".join(state_text(each.name, each.state) for each in named if each.state)
    if len(terms) == 1:
        return Step(f"For {which}, multiply one cell from each table.", tuple(lines))
    added = series([Number(term) for term in terms[:MOST_ROWS].tolist()], "+", len(terms))
    return Step(
        f"For {which}, add {len(terms):,} terms, one for each combination of the hidden nodes.",
        (*lines, *more_rows(len(terms)), (left, "=", *added, "=", Number(total))),
        problem.names(problem.hidden),
    )


def _summary(problem: Problem, cost: Operations) -> tuple[list[Step], Floats]:
    model, findings = problem.model, problem.findings
    # Only ratios of likelihoods matter, and the derivation leaves out those of observed nodes.
    scaled = {n: w / w.max() if n in problem.observed else w for n, w in findings.items()}
    posterior = inference.joint(model, problem.targets, findings).ravel()
    terms = count_text(problem.cells(problem.targets + problem.hidden))
    text = (
        f"That is {terms} terms, which take {cost}: too many to write out. "
        "The sums below come from variable elimination, which gives the same numbers."
    )
    return [Step(text)], logarithm(posterior) + inference.log_probability(model, scaled)
