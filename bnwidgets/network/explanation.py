"""A piece of working that displays itself in a notebook."""

from dataclasses import dataclass
from typing import Generic, TypeVar

from bnwidgets.explain.derivation import Operations
from bnwidgets.explain.formula import Step

T = TypeVar("T", covariant=True)


@dataclass(frozen=True, eq=False, repr=False)
class Explanation(Generic[T]):
    """Steps of working, and the `result` that they reach."""

    steps: tuple[Step, ...]
    """The working, in the order in which it is displayed."""
    result: T
    """The answer, as the call without working gives it."""
    operations: Operations | None = None
    """For a query, the multiplications and additions that its method takes."""
    order: tuple[str, ...] = ()
    """For variable elimination, the hidden nodes in the order in which they were summed out."""

    def to_latex(self) -> str:
        """The steps as LaTeX, for the amsmath package.

        >>> print(bn.examples.dentist().explain("Cavity").to_latex())
        Query: Cavity. Evidence: none. ...
        """
        from bnwidgets.drawing.maths import latex

        return latex(self.steps)

    def _repr_html_(self) -> str:
        from bnwidgets.drawing.html import render

        return render("explanation", steps=self.steps, operations=self.operations)

    def __repr__(self) -> str:
        sentences = [f"{number}. {step.text}" for number, step in enumerate(self.steps, 1)]
        return "\n".join([*sentences, *([] if self.result is None else [str(self.result)])])
