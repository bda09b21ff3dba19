"""The blocks of a BIF file. Tables are only located here; their numbers are read later."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field

from bnwidgets.formats.parsing.tokens import OPEN_STRING, STRING, Scanner, items, unquoted, words

_UP_TO_BRACE = rf'(?:[^{{}};"]++|{STRING})*+'
ROW = rf'\((?:[^;"]++|{STRING})*+;'
_ROWS_AT_ONCE = 20_000
# A property runs to its semicolon or, where that was forgotten, to the next statement.
_PROPERTY = (
    rf'property\b(?P<property>(?:[^;"\n}}]++|{OPEN_STRING}|\}}(?=[^\n;{{]{{0,200}}+;)'
    r"|\n\s*+(?![(}]|(?:property|type|table|default|variable|probability)\b))*+);?"
)


def _statements(*choices: str) -> re.Pattern[str]:
    """One of `choices`; the last group that a match closes says which it was."""
    return re.compile(rf"[\s;]*+(?:{'|'.join(choices)})", re.IGNORECASE)


_CLOSE = r"(?P<close>\})"
_BLOCK = _statements(
    rf"variable\b(?P<variable>{_UP_TO_BRACE})\{{",
    rf"probability\s*+\((?P<probability>{_UP_TO_BRACE})\{{",
    rf"network\b(?P<network>{_UP_TO_BRACE})\{{",
    _PROPERTY,
    _CLOSE,
    r"(?P<end>\x1a?\Z)",
)
_IN_VARIABLE = _statements(
    r"type\s++discrete\s*+(?:\[\s*+(?P<count>[0-9]{1,9})\s*+\]\s*+)?"
    rf'\{{(?P<states>(?:[^{{}}"]++|{STRING})*+)\}}',
    _CLOSE,
    _PROPERTY,
)
_IN_PROBABILITY = _statements(
    rf"(?P<rows>(?:\s*+{ROW}){{1,{_ROWS_AT_ONCE}}}+)",
    _CLOSE,
    r"table\b(?P<table>[^;]*+);",
    r"default\b(?P<default>[^;]*+);",
    _PROPERTY,
)


@dataclass(slots=True)
class Variable:
    """A `variable` block, which starts at the offset `at`."""

    name: str
    at: int
    states: tuple[str, ...] = ()
    properties: list[str] = field(default_factory=list)


@dataclass(slots=True)
class Probability:
    """A `probability` block: what stands in its brackets, and its statements."""

    heading: str
    at: int
    statements: list[re.Match[str]]
    """Each has one of the groups `rows`, `table` and `default`, named by its `lastgroup`."""


def blocks(scanner: Scanner) -> Iterator[Variable | Probability]:
    """The blocks in order, whether they follow `network { }` or stand inside it."""
    in_network = False
    while True:
        start = scanner.at
        match = scanner.take(_BLOCK)
        kind = match.lastgroup if match else None
        if match and kind == "variable":
            yield _variable(scanner, unquoted(match[kind].strip()), match.start(kind))
        elif match and kind == "probability":
            yield _probability(scanner, match[kind].rstrip(), match.start(kind))
        elif kind == ("close" if in_network else "network"):
            in_network = not in_network
        elif kind == "end" and not in_network:
            return
        elif kind != "property":
            scanner.at = start
            raise scanner.unexpected(
                "a variable or probability block" + (", or a closing }" if in_network else "")
            )


def _variable(scanner: Scanner, name: str, at: int) -> Variable:
    variable = Variable(name, at)
    while match := scanner.take(_IN_VARIABLE):
        if match.lastgroup == "property":
            variable.properties.append(match["property"])
        elif (match.lastgroup == "states") == bool(variable.states):
            raise scanner.error(f"The variable {name!r} must list its states exactly once.", at)
        elif match.lastgroup == "states":
            variable.states = _states(scanner, name, match)
        else:
            return variable
    raise scanner.unexpected(f"'type discrete [n] {{ ... }}', a property or }} for {name!r}")


def _states(scanner: Scanner, name: str, match: re.Match[str]) -> tuple[str, ...]:
    """The declared count settles whether a space parts two states or is part of one."""
    text, count = match["states"], match["count"]
    states = words(text)
    if count is None:
        return tuple(items(text) if "," in text else states)
    if len(states) != int(count) and len(states := items(text)) != int(count):
        listed = len(states if "," in text else words(text))
        cause = f"{name!r} declares {count} states but lists {listed}. Make the two agree."
        raise scanner.error(cause, match.start("count"))
    return tuple(states)


def _probability(scanner: Scanner, heading: str, at: int) -> Probability:
    if not heading.endswith(")"):
        raise scanner.error("The brackets after 'probability' are not closed; add a ).", at)
    statements: list[re.Match[str]] = []
    while match := scanner.take(_IN_PROBABILITY):
        if match.lastgroup == "close":
            return Probability(heading[:-1], at, statements)
        if match.lastgroup != "property":
            statements.append(match)
    raise scanner.unexpected("a row, 'table' or 'default' ending in a semicolon, or }")
