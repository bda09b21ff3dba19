"""The grammar of BIF."""

import re

from bnwidgets.formats.bif.outline import Outline, Variable
from bnwidgets.formats.bif.tables import ROWS, Probability, intervals_quoted
from bnwidgets.formats.parsing.properties import Property, property_in
from bnwidgets.formats.parsing.tokens import (
    C_COMMENTS,
    OPEN_STRING,
    STRING,
    Scanner,
    items,
    one_of,
    unquoted,
    words,
)
from bnwidgets.model.errors import FormatError

HYPHEN = "\N{SOFT HYPHEN}"
"""Written inside keywords in the network's own text, where pgmpy would take them for blocks."""
_KEYWORDS = ("variable", "probability", "network")
_NAME = rf'\s*+(?:[^{{}};"\n]++|{STRING})*+\s*+'
# A line of prose may start with a keyword too, but then another starts before the next brace.
_UP_TO_BRACE = rf'(?:[^{{}};"\n]++|{STRING}|\n\s*+(?!(?:{"|".join(_KEYWORDS)})[\s("]++[^{{|,)]))*+'
# A property runs to its semicolon or, where that was forgotten, to the next statement.
_PROPERTY = (
    rf'property\b(?P<property>(?:[^;"\n}}]++|{OPEN_STRING}|\}}(?=[^\n;{{]{{0,200}}+;)'
    r"|\n\s*+(?![(}]|(?:property|type|table|default|variable|probability)\b))*+);?"
)
_CLOSE = r"(?P<close>\})"
_BLOCK = one_of(
    rf"variable\b(?P<variable>{_NAME})\{{",
    rf"probability\s*+\((?P<probability>{_UP_TO_BRACE})\{{",
    rf"network\b(?P<network>{_NAME})\{{",
    _PROPERTY,
    _CLOSE,
    r"(?P<end>\x1a?\Z)",
    # Braces around statements, as of a misspelt block, and a comment left open are no prose.
    r"(?P<prose>(?:[^\n{}/]++|/(?!\*)|\{[^\n{};]*+\})++)(?=\n(?!\s*+\{)|\Z)",
)
_HALF_A_HEADING = re.compile(r"variable\s++\S++|probability\s*+\([^)]*+\)?", re.IGNORECASE)
_IN_VARIABLE = one_of(
    r"type\s++discrete\s*+(?:\[\s*+(?P<count>[0-9]{1,9})\s*+\]\s*+)?"
    rf'\{{(?P<states>(?:[^{{}}"]++|{STRING})*+)\}}',
    _CLOSE,
    _PROPERTY,
)
_IN_PROBABILITY = one_of(
    ROWS, _CLOSE, r"table\b(?P<table>[^;]*+);", r"default\b(?P<default>[^;]*+);", _PROPERTY
)


def outline_of(text: str, filename: str) -> Outline:
    """The blocks, whether they follow `network { }` or stand inside it. Prose joins the note."""
    scanner = Scanner(text, filename, C_COMMENTS)
    if scanner.text[:200].lstrip().startswith("<"):
        raise FormatError(f"{filename} holds XML (XMLBIF or a web page), not plain-text BIF.")
    outline, in_network, prose, last_line = Outline(scanner), False, [], ""
    while True:
        start = scanner.at
        match = scanner.take(_BLOCK)
        kind = match.lastgroup if match else None
        found, at = (match[kind].strip(), match.start(kind)) if match and kind else ("", start)
        if kind == "variable":
            outline.variables.append(_variable(scanner, unquoted(found), at))
            outline.enclosed = in_network
        elif kind == "probability":
            outline.probabilities.append(probability_block(scanner, found, at))
            outline.enclosed = in_network
        elif kind == "property":
            outline.properties.append(property_in(found.replace(HYPHEN, "")))
        elif kind == "prose":
            prose.append(found)
        elif kind == ("close" if in_network else "network"):
            in_network = not in_network
            outline.name = outline.name or (
                unquoted(found.replace(HYPHEN, "")) if in_network else ""
            )
        elif kind == "end" and not in_network and not _starts_a_block(last_line):
            outline.properties.append(Property("note", "\n".join(prose)))
            return outline
        elif kind == "end" and not in_network:
            raise scanner.error(f"The file is cut short: it ends in {last_line[:40]!r}.", start)
        else:
            scanner.at = start
            raise scanner.unexpected(
                "a variable or probability block" + (", or a closing }" if in_network else "")
            )
        last_line = found if kind == "prose" else ""


def _starts_a_block(line: str) -> bool:
    in_a_keyword = any(keyword.startswith(line.lower()) for keyword in _KEYWORDS)
    return bool(line) and (in_a_keyword or line == "/" or bool(_HALF_A_HEADING.fullmatch(line)))


def _variable(scanner: Scanner, name: str, at: int) -> Variable:
    variable = Variable(name, at)
    while match := scanner.take(_IN_VARIABLE):
        if match.lastgroup == "property":
            variable.properties.append(property_in(match["property"]))
        elif (match.lastgroup == "states") == bool(variable.states):
            raise scanner.error(f"The variable {name!r} must list its states exactly once.", at)
        elif match.lastgroup == "states":
            variable.states = listed_states(scanner, name, match)
        else:
            return variable
    raise scanner.unexpected(f"'type discrete [n] {{ ... }}', a property or }} for {name!r}")


def listed_states(scanner: Scanner, name: str, match: re.Match[str]) -> tuple[str, ...]:
    """The declared count settles whether a space parts two states or is part of one."""
    text, count = intervals_quoted(match["states"]), match["count"]
    states = words(text)
    if count is None:
        return tuple(items(text) if "," in text else states)
    if len(states) != int(count) and len(states := items(text)) != int(count):
        listed = len(states if "," in text else words(text))
        cause = f"{name!r} declares {count} states but lists {listed}. Make the two agree."
        raise scanner.error(cause, match.start("count"))
    return tuple(states)


def probability_block(
    scanner: Scanner, heading: str, at: int, statement: re.Pattern[str] = _IN_PROBABILITY
) -> Probability:
    """The block whose opening brace has just been taken."""
    if not heading.endswith(")"):
        raise scanner.error("The brackets after 'probability' are not closed; add a ).", at)
    block = Probability(heading[:-1], at)
    while match := scanner.take(statement):
        if match.lastgroup == "close":
            return block
        if match.lastgroup == "property":
            block.properties.append(property_in(match["property"]))
        else:
            block.statements.append(match)
    raise scanner.unexpected("a row, 'table' or 'default' ending in a semicolon, or }")
