"""The one value that undo, drafts and files hold: a network, and all the work around it."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field, replace
from typing import Any

from bnwidgets.model.by_step import FIRST_STEPS, MOST_STEPS, ByStep
from bnwidgets.model.choices import Choices
from bnwidgets.model.errors import NetworkError, TooLargeError
from bnwidgets.model.evidence import Finding, canonical
from bnwidgets.model.interventions import checked_interventions
from bnwidgets.model.limits import whole_number
from bnwidgets.model.model import Model
from bnwidgets.model.names import as_names, as_text, first_repeat
from bnwidgets.model.readonly import ReadOnly
from bnwidgets.model.steps import TableKey
from bnwidgets.model.typed_joint import TypedJoint

Cell = float | str
"""A number, or typed text that could not be read as one."""
Row = tuple[Cell, ...]
DraftRows = Mapping[TableKey, Mapping[int, Row]]
"""By table and row number, what was typed into rows that the network cannot take yet."""


class Evidence(ReadOnly[Any]):
    """Findings by node name."""

    refusal = (
        "Evidence does not change in place. Assign a new dict: "
        "workspace.evidence = {**workspace.evidence, node: state}"
    )


class Scenarios(ReadOnly["Scenario"]):
    refusal = (
        "Scenarios do not change in place. Assign a new dict: "
        "workspace.scenarios = {**workspace.scenarios, name: evidence}"
    )


@dataclass(frozen=True, eq=False)
class Query(Mapping[str, Any]):
    """A pinned query. It is also a mapping of its fields, as they are saved in a file.

    With `given` left as None it follows the document's evidence and interventions.
    """

    targets: tuple[str, ...]
    """The nodes that are asked about."""
    given: Evidence | None = None
    """Its own findings, or None."""
    do: Evidence = field(default_factory=Evidence)
    """Its own interventions."""

    def __getitem__(self, key: str) -> Any:
        return vars(self)[key]

    def __iter__(self) -> Iterator[str]:
        return (key for key in vars(self) if key != "do" or self.do)

    def __len__(self) -> int:
        return sum(1 for _ in self)


@dataclass(frozen=True)
class Scenario:
    """Findings and interventions that are kept under a name, such as a file's saved case.

    >>> workspace = bn.Workspace(bn.examples.sprinkler())
    >>> workspace.scenarios = {"Watered": bn.Scenario(interventions={"Sprinkler": "yes"})}
    """

    evidence: Mapping[str, Finding] = field(default_factory=Evidence)
    """The findings, by node."""
    interventions: Mapping[str, str] = field(default_factory=Evidence)
    """By node, the state that it is set to."""
    note: str = ""
    """What the author says of it."""


@dataclass(frozen=True)
class Document:
    """A network with its evidence, interventions, queries and work in progress.

    >>> Document(bn.examples.burglary(), evidence={"JohnCalls": "yes"}).queries
    ()
    """

    model: Model = field(default_factory=Model)
    """The network."""
    evidence: Mapping[str, Finding] = field(default_factory=Evidence)
    """The findings, by node."""
    interventions: Mapping[str, str] = field(default_factory=Evidence)
    """By node, the state that it is set to."""
    queries: tuple[Query, ...] = ()
    """The pinned queries."""
    notes: tuple[str, ...] = ()
    """What the reader of the file has to tell the user. They are not saved."""
    draft_rows: DraftRows = field(default_factory=dict)
    """Rows of tables that were typed, but do not yet sum to 1."""
    joint: TypedJoint = field(default_factory=TypedJoint)
    """A joint that is being typed."""
    scenarios: Mapping[str, Scenario] = field(default_factory=Scenarios)
    """Saved cases, by name."""
    later: ByStep = field(default_factory=ByStep)
    """The findings after step 0, whose own are `evidence`. An ordinary network only keeps them."""
    steps: int = FIRST_STEPS
    """How long a network over time runs. Steps past the last finding are predicted."""
    choices: Choices = field(default_factory=Choices)
    """What was chosen on the Data pages."""

    @property
    def observations(self) -> ByStep:
        return self.later.with_step(0, self.evidence)

    def observing(self, observations: ByStep) -> "Document":
        """With these in place of all its findings, and enough steps to hold them."""
        first, later = observations.at(0), observations.with_step(0, {})
        return replace(self, evidence=first, later=later, steps=max(self.steps, len(observations)))

    @property
    def n_draft_rows(self) -> int:
        return sum(map(len, self.draft_rows.values()))

    def checked(self, *, but_scenarios: bool = False) -> "Document":
        """The document with all its findings and queries checked against its network."""
        model = self.model
        return replace(
            self,
            evidence=checked_evidence(model, self.evidence),
            interventions=Evidence(checked_interventions(model, self.interventions)),
            queries=checked_queries(model, self.queries),
            scenarios=self.scenarios if but_scenarios else checked_scenarios(model, self.scenarios),
            later=self.later.mapped(lambda finding: checked_evidence(model, finding)),
            steps=_checked_steps(self.steps, len(self.later)),
            draft_rows={name: rows for name, rows in self.draft_rows.items() if rows},
        )

    def sharing(self, earlier: "Document") -> "Document":
        """An equal document whose unchanged parts are the very objects of `earlier`.

        So views compare by identity, and a change that changes nothing gives `earlier` itself.
        """
        changed = {
            name: part
            for name, part in vars(self).items()
            if part is not (old := vars(earlier)[name]) and (name == "model" or part != old)
        }
        return replace(earlier, **changed) if changed else earlier


def _checked_steps(given: object, observed: int) -> int:
    if (steps := whole_number("The number of steps", given, least=1)) > MOST_STEPS:
        raise TooLargeError(
            f"A timeline holds up to {MOST_STEPS:,} steps, not {steps:,}. In Python, "
            "net.over_time follows longer runs."
        )
    if steps < observed:
        raise NetworkError(
            f"Step {observed - 1:,} has an observation, so there must be {observed:,} steps or "
            "more. Clear the later observations first."
        )
    return steps


def checked_evidence(model: Model, given: Any) -> Evidence:
    """`given` with its names checked and made text."""
    return Evidence(
        {
            name: Evidence(value) if isinstance(value, dict) else value
            for name, value in canonical(model, given).items()
        }
    )


def checked_scenarios(model: Model, scenarios: object) -> Scenarios:
    """Scenarios by name. One may be given as its evidence alone."""
    if not isinstance(scenarios, Mapping):
        raise NetworkError(
            "Scenarios are a dict from a name to evidence, such as {'Storm': {'Wet': 'yes'}}."
        )
    checked = {}
    for key, given in scenarios.items():
        each = _scenario(model, given)
        if not (name := as_text(key).strip()):
            raise NetworkError("A scenario needs a name.")
        if name in checked:
            raise NetworkError(f"There are two scenarios called {name!r}; rename one.")
        try:
            forced = Evidence(checked_interventions(model, each.interventions))
            evidence = checked_evidence(model, each.evidence)
        except NetworkError as error:
            raise NetworkError(f"In the scenario {name!r}: {error}") from None
        checked[name] = Scenario(evidence, forced, as_text(each.note))
    return Scenarios(checked)


def _scenario(model: Model, given: Any) -> Scenario:
    """From its evidence alone, or from a dict of its parts, as files and queries name them."""
    if isinstance(given, Scenario):
        return given
    parts = {"given": "evidence", "do": "interventions"} | {key: key for key in vars(Scenario())}
    if isinstance(given, Mapping) and all(key in parts and key not in model for key in given):
        return Scenario(**{parts[key]: part for key, part in given.items()})
    return Scenario(given)


def checked_queries(model: Model, queries: Iterable[object]) -> tuple[Query, ...]:
    listed = [queries] if isinstance(queries, str | Mapping) else queries
    return tuple(_checked_query(model, query) for query in listed)


def _checked_query(model: Model, query: object) -> Query:
    """A `Query` from a mapping of `targets`, `given` and `do`, or from the targets alone."""
    parts = query if isinstance(query, Mapping) else {"targets": query}
    targets = tuple(model[name].name for name in as_names(parts.get("targets", ())))
    if not targets:
        raise NetworkError("A query needs at least one node to ask about.")
    if (twice := first_repeat(targets)) is not None:
        raise NetworkError(f"The query asks about {twice!r} twice.")
    given, do = parts.get("given"), Evidence(checked_interventions(model, parts.get("do")))
    return Query(targets, None if given is None and not do else checked_evidence(model, given), do)
