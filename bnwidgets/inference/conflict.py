"""Finding out which findings, and which interventions, make the evidence impossible."""

from collections.abc import Callable

from bnwidgets.model.errors import ImpossibleEvidenceError, TooLargeError
from bnwidgets.model.evidence import Findings, finding_of
from bnwidgets.model.interventions import intervened, origin
from bnwidgets.model.model import Model
from bnwidgets.model.names import listing
from bnwidgets.model.titles import Titles

Test = Callable[[Model, Findings], bool]


def impossible_evidence(
    model: Model, findings: Findings, is_possible: Test
) -> ImpossibleEvidenceError:
    """The error for impossible findings. It names a conflict in which every one is needed."""

    def conflicts(world: Model, some: Findings) -> bool:
        try:
            return not is_possible(world, some)
        except TooLargeError:  # Less can be harder; the larger set is still a conflict.
            return False

    dag, few = model.dag, _fewest_findings(model, findings, conflicts)
    given = {dag.names[node]: finding_of(dag.states[node], few[node]) for node in few}
    do = _fewest_interventions(model, few, conflicts)
    texts = [text for _, text in Titles(dag).conditions(given, do)]
    seen, done = texts[: len(given)], texts[len(given) :]
    if do:
        verdict = "is impossible" if len(seen) == 1 else "are impossible together"
        message = (
            f"{listing(seen, 16)} {verdict} under {listing(done, 16)}. "
            f"Clear {'an' if len(done) > 1 else 'the'} intervention or "
            f"{'a' if len(seen) > 1 else 'the'} finding."
        )
    else:
        message = (
            f"{seen[0]} is impossible in this network. Clear that finding"
            if len(seen) == 1
            else f"{listing(seen, 16)} are impossible together. Clear one of these findings"
        ) + ", or change the zeros in the tables that give it probability 0."
    return ImpossibleEvidenceError(message, tuple(given | do))


def _fewest_findings(model: Model, findings: Findings, test: Test) -> Findings:
    def conflicts(nodes: list[int]) -> bool:
        return test(model, {node: findings[node] for node in nodes})

    def culprits(assumed: list[int], suspects: list[int]) -> list[int]:
        """Halving: as few suspects as conflict with `assumed`, which is possible on its own."""
        if len(suspects) == 1:
            return suspects
        first, second = suspects[: len(suspects) // 2], suspects[len(suspects) // 2 :]
        if conflicts(assumed + first):
            return culprits(assumed, first)
        late = culprits(assumed + first, second)
        return late if conflicts(assumed + late) else culprits(assumed + late, first) + late

    # A finding that is impossible alone is the clearest thing to report, but costs a run each.
    alone = (node for node in findings if len(findings) <= 16 and conflicts([node]))
    nodes = [node] if (node := next(alone, None)) is not None else culprits([], list(findings))
    return {node: findings[node] for node in nodes}


def _fewest_interventions(model: Model, findings: Findings, conflicts: Test) -> dict[str, str]:
    """Those that the conflict needs; none if the tables alone rule the findings out."""
    uncut, forced = origin(model)
    above = model.dag.ancestors(findings)
    kept = {name: state for name, state in forced.items() if model.dag.find(name) in above}
    if not kept or conflicts(uncut, findings):
        return {}
    for name in list(kept):
        others = {other: state for other, state in kept.items() if other != name}
        if others and conflicts(intervened(uncut, others), findings):
            kept = others
    return kept
