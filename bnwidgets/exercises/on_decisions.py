"""Exercises on a decision network: what an option, the best policy or an observation is worth."""

import math
from collections.abc import Iterable, Iterator

import numpy as np

from bnwidgets.decisions.induction import Induction
from bnwidgets.decisions.stages import Term
from bnwidgets.decisions.worth import observable, value_of_observing
from bnwidgets.drawing.numbers import significant
from bnwidgets.exercises.exercise import MOST_DRAWN, Examiner, Exercise, Mistake
from bnwidgets.exercises.on_numbers import CLEAR_GAP, Distractor, is_readable
from bnwidgets.explain.formula import Payoff, Step
from bnwidgets.explain.utility import term_by_term
from bnwidgets.model.evidence import read_findings
from bnwidgets.model.titles import assumed

_MOST_TERMS = 48


def decision(examiner: Examiner) -> Exercise | None:
    model, dag = examiner.model, examiner.model.dag
    fits = len(model) <= MOST_DRAWN and "sum" not in dag.kinds
    if not (dag.decisions and dag.utilities and fits and is_readable(model, range(len(model)))):
        return None
    return examiner.random.choice([_an_option, _an_option, _the_best, _an_observation])(examiner)


def _solved(examiner: Examiner, given: dict[str, str]) -> Induction:
    return Induction(examiner.model, read_findings(examiner.model, given))


def _a_history(examiner: Examiner, order: tuple[int, ...]) -> dict[str, str]:
    """States that can occur together, of these decisions and all that they see."""
    model, dag, states = examiner.model, examiner.model.dag, dict[int, int]()
    for node in dag.order:
        row = model.tables[node]
        if dag.kinds[node] == "chance":
            row = row[tuple(states[parent] for parent in dag.parents[node])]
        if node not in dag.utilities:
            states[node] = examiner.random.choice(np.flatnonzero(row).tolist())
    known = [node for each in order for node in (*dag.parents[each], each)]
    return {dag.names[node]: dag.states[node][states[node]] for node in known}


def _an_option(examiner: Examiner) -> Exercise | None:
    model, order = examiner.model, _solved(examiner, {}).order.decisions
    time = examiner.random.randrange(len(order))
    known, name = _a_history(examiner, order[: time + 1]), model.nodes[order[time]]
    chosen = {name: known.pop(name)}
    solved = _solved(examiner, known | chosen)
    made = {each: state for each, state in known.items() if model[each].kind == "decision"}
    outcomes = [_outcomes(solved, term) for term in solved.stages[-1].terms]
    distractors = [
        (
            _solved(examiner, made | chosen).expected_utility,
            "That weighs the outcomes by their priors, and ignores what has been seen.",
        ),
        (sum(map(np.mean, outcomes)), "That takes the outcomes to be equally likely."),
        *(
            (_solved(examiner, known | {name: other}).expected_utility, f"That is for {other}.")
            for other in model[name].states
        ),
        (
            sum(map(np.max, outcomes)),
            "That is the best outcome. Weigh each outcome by its probability.",
        ),
    ]
    prompt = f"What is the expected utility of {assumed(chosen)}"
    prompt += f", given {assumed(known)}" if known else ""
    prompt += (", with later decisions taken at their best" if time + 1 < len(order) else "") + "?"
    steps = term_by_term(solved, assumed(known | chosen))
    return _exercise(examiner, prompt, solved, solved.expected_utility, distractors, steps)


def _outcomes(solved: Induction, term: Term) -> np.ndarray:
    known = tuple(solved.fixed.get(node, slice(None)) for node in term.scope)
    return np.asarray(np.asarray(solved.tables[term.source])[known])


def _the_best(examiner: Examiner) -> Exercise | None:
    solved = _solved(examiner, {})
    dag, first, last = solved.model.dag, solved.order.decisions[0], solved.order.decisions[-1]
    informed = Induction(solved.model, {}, (observable(solved, last), last))
    distractors = [
        (informed.expected_utility, "That needs perfect information."),
        *(
            (float(value), f"That is for {dag.names[node]} = {option}, whatever is seen.")
            for node in dict.fromkeys([first, last])
            for option, value in zip(dag.states[node], solved.expected_utilities(node), strict=True)
        ),
    ]
    prompt = "What is the expected utility when every decision is taken at its best?"
    steps = term_by_term(solved, "")
    return _exercise(examiner, prompt, solved, solved.expected_utility, distractors, steps)


def _an_observation(examiner: Examiner) -> Exercise | None:
    solved = _solved(examiner, {})
    before = examiner.random.choice(solved.order.decisions)
    if not (nodes := observable(solved, before)) or solved.expected_utility == -math.inf:
        return None
    node = examiner.random.choice(nodes)
    informed = Induction(solved.model, {}, ((node,), before))
    seen, name = examiner.names([node, before])
    worth = value_of_observing(solved, (node,), before)
    distractors = [
        (informed.expected_utility, "That is the expected utility with it. Take off that without."),
        (solved.expected_utility, "That is the expected utility without it."),
        (0.0, "That would be so only if no state of it changed a choice."),
    ]
    first, second = Payoff(informed.expected_utility), Payoff(-solved.expected_utility, True)
    last = Step(
        f"That is with {seen} seen. Take off the expected utility without it, found alike.",
        ((first, "+", second, "=", Payoff(worth)),),
    )
    prompt = f"What is it worth, in expected utility, to see {seen} before {name} is decided?"
    steps = [*term_by_term(informed, ""), last]
    return _exercise(examiner, prompt, informed, worth, distractors, steps)


def _exercise(
    examiner: Examiner,
    prompt: str,
    solved: Induction,
    answer: float,
    distractors: Iterable[Distractor],
    steps: Iterable[Step],
) -> Exercise | None:
    terms = sum(np.count_nonzero(chances.table) for chances in solved.chances.values())
    if answer == -math.inf or terms > _MOST_TERMS:
        return None
    dag = examiner.model.dag
    tables = [node for node in dag.order if node not in dag.decisions]
    wrong = _distinct(answer, distractors)
    return examiner.exercise("decision", prompt, _text(answer), wrong, steps, dag.order, tables)


def _text(value: float) -> str:
    return f"{significant(round(value, 10), 4) + 0:.12g}"


def _distinct(answer: float, distractors: Iterable[Distractor]) -> Iterator[Mistake]:
    taken = [answer]
    for value, why in distractors:
        near = (math.isclose(value, each, rel_tol=CLEAR_GAP, abs_tol=1e-9) for each in taken)
        if value > -math.inf and not any(near):
            taken.append(value)
            yield _text(value), why
