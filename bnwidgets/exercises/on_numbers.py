"""Exercises that need the tables: an entry of the joint, and a posterior."""

import math
from collections.abc import Iterable, Iterator, Mapping, Sequence

import numpy as np

from bnwidgets import inference
from bnwidgets.drawing.numbers import significant
from bnwidgets.exercises.exercise import MOST_DRAWN, Examiner, Exercise, Mistake
from bnwidgets.explain.enumeration import by_enumeration
from bnwidgets.explain.factorisation import assignment_step, selected_cells
from bnwidgets.explain.factors import Problem
from bnwidgets.model.evidence import read_findings
from bnwidgets.model.model import Model
from bnwidgets.model.titles import assumed

_MOST_FACTORS = 6
_MOST_CELLS = 120
"""In any one table that a question shows."""
_MOST_TERMS = 16
_SMALLEST = 1e-100
CLEAR_GAP = 0.02
"""Choices differ by this share at least, so that a student's rounding cannot change the answer."""

Distractor = tuple[float, str]
"""A wrong number, and the reasoning that leads to it."""


def joint_entry(examiner: Examiner) -> Exercise | None:
    nodes = examiner.excerpt(examiner.random.randint(3, _MOST_FACTORS))
    if len(nodes) < 2 or not is_readable(examiner.model, nodes):
        return None
    part = examiner.part(nodes)
    states = possible_states(examiner, nodes)
    cells = selected_cells(part, states)
    answer = math.prod(cell.value for cell in cells)
    if answer < _SMALLEST:
        return None
    next_rows = [np.take(part[c.node].cpt[..., c.column], c.row + 1, mode="wrap") for c in cells]
    distractors = [
        (
            math.prod(_probability(part, {name: state}) for name, state in states.items()),
            "That multiplies the marginals, as if the nodes were independent.",
        ),
        (
            math.prod(cell.value for cell in cells if cell.symbol.given),
            "That leaves out the nodes without parents; their priors are factors too.",
        ),
        (math.prod(map(float, next_rows)), "That reads rows for other states of the parents."),
        (cells[-1].value, f"That is only the factor of {cells[-1].node}."),
        (sum(cell.value for cell in cells), "That adds the cells; they must be multiplied."),
    ]
    prompt = f"What is P({assumed(states)})?"
    steps = [assignment_step(cells)]
    wrong = distinct(answer, distractors)
    return examiner.exercise("joint", prompt, number_text(answer), wrong, steps, nodes, nodes)


def posterior(examiner: Examiner) -> Exercise | None:
    model, random = examiner.model, examiner.random
    around = examiner.excerpt(MOST_DRAWN)
    if len(around) < 2:
        return None
    # Reasoning from effects back to a cause is what takes Bayes' rule.
    asked = random.sample(around, min(random.randint(2, 3), len(around)))
    target, *seen = sorted(asked, key=around.index)
    if model.edges and target not in model.dag.ancestors(seen):
        return None
    nodes = sorted(model.dag.ancestors(asked), key=around.index)
    terms = math.prod(model.dag.sizes[node] for node in nodes if node not in seen)
    if terms > _MOST_TERMS or not is_readable(model, nodes):
        return None
    part = model if len(model) <= MOST_DRAWN else examiner.part(nodes)
    states = possible_states(examiner, nodes)
    event, given = ({n: states[n] for n in examiner.names(side)} for side in ([target], seen))
    both, prior, evidence = (_probability(part, e) for e in (event | given, event, given))
    if both < _SMALLEST:
        return None
    answer = both / evidence
    distractors = [
        (prior, "That is the prior, which ignores the evidence."),
        (both / prior, f"That is the likelihood, P({assumed(given)} | {assumed(event)})."),
        (both, "That is the joint; it has yet to be divided by the probability of the evidence."),
        (1 - answer, "That is the probability of the opposite."),
        (evidence, "That is the probability of the evidence."),
    ]
    problem = Problem(part, (part.dag.find(model.dag.names[target]),), read_findings(part, given))
    prompt = f"What is P({assumed(event)} | {assumed(given)})?"
    steps, wrong = by_enumeration(problem).steps, distinct(answer, distractors)
    return examiner.exercise("posterior", prompt, number_text(answer), wrong, steps, nodes, nodes)


def is_readable(model: Model, nodes: Iterable[int]) -> bool:
    return all(math.prod(model.family(model.nodes[node]).shape) <= _MOST_CELLS for node in nodes)


def possible_states(examiner: Examiner, nodes: Sequence[int]) -> dict[str, str]:
    """States for nodes listed parents first. Rare ones are as welcome as common ones."""
    chosen: dict[int, int] = {}
    for node in nodes:
        row = tuple(chosen[parent] for parent in examiner.model.dag.parents[node])
        possible = np.flatnonzero(examiner.model.members[node].cpt[row])
        chosen[node] = int(examiner.random.choice(list(possible)))
    dag = examiner.model.dag
    return {dag.names[node]: dag.states[node][at] for node, at in chosen.items()}


def _probability(model: Model, event: Mapping[str, str]) -> float:
    return math.exp(inference.log_probability(model, read_findings(model, event)))


def number_text(value: float) -> str:
    """Four significant digits, or as many more as tell it from 1."""
    near_one = 1e-12 < 1 - value < 1e-4
    digits = 1 - math.floor(math.log10(1 - value)) if near_one else 4
    return f"{significant(value, digits):.{digits}g}"


def distinct(answer: float, distractors: Iterable[Distractor]) -> Iterator[Mistake]:
    taken = [answer]
    for value, why in distractors:
        value = 0.0 if abs(value) < 1e-12 * answer else value  # What rounding leaves of 1 − 1.
        if value <= 1 and not any(math.isclose(value, t, rel_tol=CLEAR_GAP) for t in taken):
            taken.append(value)
            yield number_text(value), why
