"""Naive Bayes by hand: the prior times each likelihood, divided by the sum over the classes."""

import math
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from bnwidgets.explain.factors import log_sum, logarithm
from bnwidgets.explain.formula import Call, Formula, Number, Step, Variable, series, variables
from bnwidgets.model.arrays import Floats
from bnwidgets.model.errors import ImpossibleEvidenceError
from bnwidgets.model.evidence import Finding, canonical, read_findings
from bnwidgets.model.model import Model
from bnwidgets.model.names import listing
from bnwidgets.model.node import Node
from bnwidgets.model.titles import Titles

MOST_CLASSES = 6
MOST_FEATURES = 16


def class_node(model: Model) -> Node | None:
    """The node that is the only parent of all others, if the network is naive Bayes."""
    roots = [node for node in model.members if not node.parents]
    star = len(roots) == 1 and all(n.parents in ((), (roots[0].name,)) for n in model.members)
    return roots[0] if star and len(model) > 1 else None


@dataclass(frozen=True, eq=False)
class Worksheet:
    """One case, with a column of numbers for each class."""

    target: Node
    findings: Mapping[str, Finding]
    likelihoods: Mapping[str, Floats]
    """P(finding | class), for each feature that has a finding."""
    titles: Titles

    @cached_property
    def classes(self) -> list[str]:
        """The title of each class."""
        return [self.titles.state(self.target.name, state) for state in self.target.states]

    def finding(self, feature: str) -> str:
        """A feature's finding, in titles."""
        return self.titles.finding(feature, self.findings[feature])

    @cached_property
    def log_scores(self) -> Floats:
        scores: Floats = logarithm(np.array([self.target.cpt, *self.likelihoods.values()])).sum(0)
        return scores

    @cached_property
    def log_total(self) -> float:
        return float(log_sum(self.log_scores[None])[0])

    @property
    def possible(self) -> bool:
        return self.log_total > -math.inf

    @property
    def posterior(self) -> Floats:
        if not self.possible:
            raise self.impossible()
        return np.exp(self.log_scores - self.log_total)

    def leaders(self, count: int) -> list[int]:
        """The classes that score highest, in their declared order."""
        return sorted(np.argsort(-self.log_scores, kind="stable")[:count].tolist())

    def weights(self, first: int, second: int) -> dict[str, float]:
        """Bits in favour of one class over another: of the prior, by the name of the class node,
        and of each finding. They add up to the logarithm of the posterior odds."""
        rows = {self.target.name: self.target.cpt, **self.likelihoods}
        logs = logarithm(np.array(list(rows.values())))
        bits = (logs[:, first] - logs[:, second]) / math.log(2)
        return dict(zip(rows, bits.tolist(), strict=True))

    def impossible(self, case: str = "this case") -> ImpossibleEvidenceError:
        """The error that says what rules out each class."""
        reasons, conflict = [], []
        for at, state in enumerate(self.classes):
            if name := next((n for n, row in self.likelihoods.items() if not row[at]), None):
                reasons.append(f"{self.finding(name)} rules out {state}")
                conflict.append(name)
            else:
                reasons.append(f"{state} has a prior of 0")
        return ImpossibleEvidenceError(
            f"Every class scores 0 for {case}: {listing(reasons, MOST_CLASSES)}. "
            "A pseudocount above 0 keeps a value that was never seen with a class possible.",
            tuple(dict.fromkeys(conflict)),
        )


def worksheet(model: Model, target: Node, given: Mapping[str, object]) -> Worksheet:
    """The worksheet of a naive Bayes network. A finding on the class itself plays no part."""
    features = [name for name in model.nodes if name in given and name != target.name]
    findings = canonical(model, {name: given[name] for name in features})
    likelihoods = {
        model.nodes[at]: model.tables[at] @ weights
        for at, weights in read_findings(model, findings).items()
    }
    return Worksheet(target, findings, likelihoods, Titles(model.dag))


def worksheet_steps(sheet: Worksheet) -> tuple[Step, ...]:
    """The worksheet as sentences and formulas, for the classes that score highest."""
    posterior, name, titles = sheet.posterior, sheet.target.name, sheet.titles
    shown = sheet.leaders(MOST_CLASSES)
    classes = {at: (Variable(titles(name), sheet.classes[at]),) for at in shown}
    seen = [
        Variable(titles(feature), titles.state(feature, value))
        if isinstance(value, str)
        else Variable(sheet.finding(feature))
        for feature, value in sheet.findings.items()
    ]
    evidence, total = variables(seen), Number(sheet.log_total)
    scores = [Number(score) for score in sheet.log_scores.tolist()]

    opening = "Start from the prior of each class."
    if len(shown) < len(scores):
        opening += f" Of the {len(scores):,} classes, the {len(shown)} most probable are shown."
    prior = sheet.target.cpt
    priors: list[Formula] = [(Call(c), "=", Number.of(prior[at])) for at, c in classes.items()]
    steps = [Step(opening, tuple(priors), (name,))]
    if not seen:
        return (*steps, Step("No feature has a value, so the posterior is the prior."))

    for variable, (feature, row) in zip(
        seen[:MOST_FEATURES], sheet.likelihoods.items(), strict=False
    ):
        lines: list[Formula] = [
            (Call((variable,), c), "=", Number.of(row[at])) for at, c in classes.items()
        ]
        text = f"Look up the likelihood of {sheet.finding(feature)}."
        steps.append(Step(text, tuple(lines), (feature,)))
    if len(seen) > MOST_FEATURES:
        steps.append(Step(f"The other {len(seen) - MOST_FEATURES:,} features go the same way."))

    rows = [prior, *sheet.likelihoods.values()]
    products: list[Formula] = [
        (Call(c + evidence), "=", *series([Number.of(r[at]) for r in rows], "×"), "=", scores[at])
        for at, c in classes.items()
    ]
    shares: list[Formula] = [
        (Call(c, evidence), "=", scores[at], "/", total, "=", Number.of(posterior[at]))
        for at, c in classes.items()
    ]
    return (
        *steps,
        Step(
            "The features are independent given the class, so each class scores its prior times "
            "its likelihoods.",
            tuple(products),
        ),
        Step(
            "Add the scores over the classes. This is the probability of the features together, "
            "which is not the product of their separate probabilities.",
            ((Call(evidence), "=", *series(scores, "+"), "=", total),),
        ),
        Step("Divide each score by that sum.", tuple(shares), (name,)),
    )
