"""Exercises on a network over time: filtering, and predicting a step ahead."""

from collections.abc import Mapping, Sequence

from bnwidgets.exercises.exercise import MOST_DRAWN, Examiner, Exercise
from bnwidgets.exercises.on_numbers import distinct, is_readable, number_text, possible_states
from bnwidgets.explain.recursions import MOST_STATES
from bnwidgets.model.titles import assumed
from bnwidgets.model.unrolling import Unrolling, unrolled
from bnwidgets.network.observing import read_observations
from bnwidgets.network.over_time import OverTime
from bnwidgets.temporal.slices import Interface

Rows = Sequence[Mapping[str, str]]


def filtering(examiner: Examiner) -> Exercise | None:
    model, dag, random = examiner.model, examiner.model.dag, examiner.random
    if len(model) > MOST_DRAWN or not is_readable(model, range(len(model))):
        return None
    interface = Interface(model, read_observations(model, None, 1, None))
    hidden = sorted({node for node, _ in interface.members})
    if not hidden or interface.size > MOST_STATES:
        return None
    step, predicts = random.choice([1, 1, 2]), random.random() < 0.3
    rows = _observed(examiner, hidden, step + 1)
    if predicts or not rows[step]:
        rows[step] = {}
    node = model.members[random.choice(hidden)]
    # The last state follows from the others, so one question would give away another's answer.
    state = random.choice(node.states[:-1] or node.states)

    def run(seen: Rows) -> OverTime:
        return OverTime(model, read_observations(model, seen, step + 1, None))

    def belief(seen: Rows, at: int = step) -> float:
        return float(run(seen).filtered[node.name][state].iloc[at])

    if (answer := belief(rows)) < 0.01:
        return None
    distractors = [
        (belief(rows[:step]), f"That is the prediction. Update it with what step {step} shows."),
        (belief(rows, step - 1), f"That is the belief at step {step - 1}. Carry it on a step."),
        (belief([*[{}] * step, rows[step]]), "That forgets what the earlier steps showed."),
        (1 - answer, f"That is the probability of {node.name} ≠ {state}."),
    ]
    story = [f"{assumed(seen)} at step {at}" for at, seen in enumerate(rows) if seen]
    prompt = f"You see {'; '.join(story)}. " if story else ""
    prompt += f"What is the probability that {node.name} = {state} at step {step}?"
    steps, wrong = run(rows).explain().steps, distinct(answer, distractors)
    return examiner.exercise(
        "filtering", prompt, number_text(answer), wrong, steps, dag.order, dag.order
    )


def _observed(examiner: Examiner, hidden: Sequence[int], steps: int) -> list[dict[str, str]]:
    """States that can occur together, of the repeating nodes that no later step depends on."""
    model = examiner.model
    whole, copies = unrolled(model, steps), Unrolling(model, steps)
    states = possible_states(Examiner(whole, examiner.random), whole.dag.order)
    seen = [node for node in copies.repeating if node not in hidden]
    return [
        {model.nodes[node]: states[copies.names[copies.number(node, step)]] for node in seen}
        for step in range(steps)
    ]
