"""The forms that define a whole table by a rule: a noisy gate, or a deterministic one."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import reduce
from typing import Self

import numpy as np

from bnwidgets.drawing.html import render
from bnwidgets.model.arrays import Bools, Floats, Ints
from bnwidgets.model.errors import NetworkError
from bnwidgets.model.fills import deterministic
from bnwidgets.model.gates.gate import Gate
from bnwidgets.model.gates.noisy import NoisyMax
from bnwidgets.model.limits import check_table_size
from bnwidgets.model.names import ABSENT_WORDS, state_position, state_text
from bnwidgets.model.table import Family
from bnwidgets.model.titles import Titles
from bnwidgets.views.table.rows import balanced
from bnwidgets.views.typed import read_cell

MAX_FIELDS = 2000
_LONGEST_PAIRED = 10
"""A longer word would be broken if a cause's states shared a line."""
_RULES: dict[str, Callable[[Ints, int], Bools]] = {
    "any (OR)": lambda met, _: met > 0,
    "all (AND)": lambda met, asked: met == asked,
    "most": lambda met, asked: 2 * met > asked,
    "exactly one": lambda met, _: met == 1,
    "an odd number (XOR)": lambda met, _: met % 2 == 1,
}


def _absent(states: Sequence[str]) -> str:
    """A form's first guess at the state in which nothing is happening."""
    return next((state for state in states if state.casefold() in ABSENT_WORDS), states[-1])


def _present(states: Sequence[str]) -> str:
    return states[-1] if _absent(states) == states[0] else states[0]


@dataclass(frozen=True)
class NoisyForm:
    """For each parent state and the leak, the chance of each effect when it acts alone."""

    family: Family
    fields: Mapping[str, str] = field(default_factory=dict)
    ranking: tuple[int, ...] = ()
    """The order of the gate that it was opened on."""

    @classmethod
    def of(cls, gate: Gate) -> Self:
        """The form as it would make this gate."""
        sizes, states = gate.family.shape[:-1], gate.family.states
        keys = [*(f"{i} {s}" for i, size in enumerate(sizes) for s in range(size)), "leak"]
        fields = {
            f"{key} {column}": repr(chance).removesuffix(".0")
            for key, row in zip(keys, gate.rows.tolist(), strict=True)
            for column, chance in enumerate(row)
        }
        return cls(gate.family, fields | {"absent": states[gate.order[-1]]}, gate.order)

    def __post_init__(self) -> None:
        count = sum(self.family.shape[:-1]) * (self.family.shape[-1] - 1)
        if count > MAX_FIELDS:
            raise NetworkError(
                f"A noisy-MAX for {self.family.name!r} would take {count:,} numbers, and the form "
                f"holds {MAX_FIELDS:,}. Paste the numbers instead."
            )

    @property
    def title(self) -> str:
        return "noisy-OR" if len(self.family.states) == 2 else "noisy-MAX"

    @property
    def _order(self) -> list[int]:
        """The node's columns, from strongest to absent."""
        states = self.family.states
        columns = list(self.ranking or range(len(states)))
        turned = self.fields.get("absent", _absent(states)) == states[columns[0]]
        return columns[::-1] if turned else columns

    def _line(self, key: str, active: bool) -> dict[str, str]:
        """The fields of one cause, by name."""
        names = [f"{key} {column}" for column in self._order[:-1]]
        return {n: self.fields.get(n, "0.8" if active and n == names[0] else "0") for n in names}

    def _causes(self, shown: Family) -> list[list[tuple[str, dict[str, str]]]]:
        """For each parent and then the leak, a label and fields for each of its states."""
        axes = zip(shown.parents, shown.parent_states, self.family.parent_states, strict=True)
        causes = [
            [
                (state_text(parent, titles[s]), self._line(f"{i} {s}", state != _absent(states)))
                for s, state in enumerate(states)
            ]
            for i, (parent, titles, states) in enumerate(axes)
        ]
        return [*causes, [("Other causes (leak)", self._line("leak", active=False))]]

    def html(self, titles: Titles) -> str:
        family, (strongest, *_, absent) = titles.family(self.family), self._order
        effects = [family.states[column] for column in self._order[:-1]]
        ends = {self.family.states[at]: family.states[at] for at in sorted([strongest, absent])}
        causes = self._causes(family)
        words = (word for cause in causes for label, _ in cause for word in label.split())
        paired = len(effects) == 1 and max(map(len, words)) <= _LONGEST_PAIRED
        shown = {"causes": causes, "effects": effects, "ends": ends, "title": family.name}
        chosen = self.family.states[absent]
        return render("table_noisy", form=self, paired=paired, absent=chosen, **shown)

    def cpt(self) -> NoisyMax:
        columns = np.argsort(self._order)
        *causes, (leak,) = (
            np.array([_effect(*line) for line in cause])[:, columns]
            for cause in self._causes(self.family)
        )
        order = [self.family.states[column] for column in self._order]
        return NoisyMax(dict(zip(self.family.parents, causes, strict=True)), leak, order)


def _effect(label: str, fields: Mapping[str, str]) -> list[float]:
    cells = [read_cell(text.strip() or "0") for text in fields.values()]
    row = balanced((*cells, 0.0), [len(cells)])
    if row is None:
        wanted = "probabilities that sum to 1 or less" if len(cells) > 1 else "a number from 0 to 1"
        raise NetworkError(f"{label} needs {wanted}, not {', '.join(fields.values())!r}.")
    return list(map(float, row))


@dataclass(frozen=True)
class RuleForm:
    """One state where enough conditions on the parents hold, and another where they do not."""

    family: Family
    fields: Mapping[str, str] = field(default_factory=dict)
    title = "deterministic rule"

    def __post_init__(self) -> None:
        check_table_size(self.family.name, self.family.shape)

    @property
    def _chosen(self) -> dict[str, str]:
        states = self.family.states
        guesses = {"then": _present(states), "otherwise": _absent(states), "rule": "any (OR)"}
        conditions = {f"if {i}": _present(s) for i, s in enumerate(self.family.parent_states)}
        return {**guesses, **conditions, **self.fields}

    def html(self, titles: Titles) -> str:
        family, shown = self.family, titles.family(self.family)
        return render("table_rule", family=family, shown=shown, chosen=self._chosen, rules=_RULES)

    def cpt(self) -> Floats:
        family, chosen = self.family, self._chosen
        asked = [chosen[f"if {i}"] for i in range(len(family.parents))]
        if not any(asked) or chosen["rule"] not in _RULES:
            raise NetworkError("Choose a rule, and a state for at least one parent.")
        holds = [
            np.array([state == wanted for state in states], dtype=np.intp)
            for states, wanted in zip(family.parent_states, asked, strict=True)
        ]
        met = _RULES[chosen["rule"]](reduce(np.add.outer, holds), sum(map(bool, asked)))
        then, otherwise = (
            state_position(family.name, family.states, chosen[key]) for key in ("then", "otherwise")
        )
        return deterministic(np.where(met, then, otherwise), len(family.states))


Form = NoisyForm | RuleForm
FORMS: dict[str, type[Form]] = {"noisy": NoisyForm, "rule": RuleForm}
