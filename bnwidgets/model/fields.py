"""What a network holds besides its nodes, and which edits keep it."""

from dataclasses import dataclass, field, replace


@dataclass(frozen=True)
class FitReport:
    """How a network was fitted."""

    n_rows: int
    n_incomplete: int
    iterations: int
    """Of EM; 0 where counting was enough."""
    converged: bool
    log_likelihoods: tuple[float, ...] = field(repr=False)
    """At the start and after each iteration. A pseudocount's imagined rows count as data."""


@dataclass(frozen=True)
class Fields:
    """Pickles, copies and edits keep these, except where `after_new_numbers` clears one."""

    fit_report: FitReport | None = None

    def after_new_numbers(self) -> "Fields":
        """What is still true once a table or an arc has changed."""
        return replace(self, fit_report=None) if self.fit_report else self
