"""Formulas as MathML, which browsers draw with no library, and as LaTeX."""

import math
from collections.abc import Container, Iterable, Sequence
from contextvars import ContextVar
from itertools import pairwise

from markupsafe import Markup

from bnwidgets.drawing.latex import escape
from bnwidgets.drawing.numbers import probability_text, significant
from bnwidgets.drawing.tree import tree_latex
from bnwidgets.drawing.trellis import trellis_latex
from bnwidgets.explain.formula import (
    Call,
    Formula,
    Number,
    Payoff,
    Step,
    Sum,
    Symbol,
    Variable,
    Words,
)

DIGITS = 6
shown_digits = ContextVar("shown_digits", default=DIGITS)
"""Of the numbers in formulas. A slide has fewer."""
_LINE_CHARACTERS = 78
_INDENT = 4
_BREAK_BEFORE = ({"="}, {"+"}, {"×", "/"})
_CANCEL = (
    r"\providecommand{\cancel}[1]"
    r"{{\ooalign{$#1$\cr\leaders\hrule height.6ex depth-.5ex\hfill\cr}}}"
    "\n"
)
"""Small TeX installations lack the cancel package."""
_LATEX_SIGNS = {"×": r"\times", "α": r"\alpha", "λ": r"\lambda", "max": r"\max"}


def _mantissa_and_exponent(number: Number) -> tuple[str, str]:
    digits = shown_digits.get()
    if number.log == -math.inf or abs(number.log) < 700:
        value = significant(math.exp(number.log), 13)  # Drops the noise of working in logarithms.
        text = probability_text(value, digits) if value < 1e9 else f"{value:.{digits}g}"
        mantissa, _, exponent = text.partition("e")
        return mantissa, exponent.lstrip("+")
    power, fraction = divmod(number.log / math.log(10), 1)
    return f"{10**fraction:.{digits}g}", str(int(power))


def _payoff(payoff: Payoff, minus: str, infinity: str) -> str:
    value, whole = payoff.value, len(f"{abs(payoff.value):.0f}")
    digits = max(shown_digits.get(), min(whole, DIGITS))
    size = infinity if math.isinf(value) else f"{significant(abs(value), digits):.12g}"
    if value >= 0:
        return size
    return f"({minus}{size})" if payoff.bracketed else minus + size


def mathml(formula: Formula) -> Markup:
    """One `<math>` per symbol, because browsers break lines between them and never inside."""
    return Markup(" ").join(map(_mathml_pieces, formula))


def _mathml_pieces(symbol: Symbol) -> Markup:
    pieces = _call_mathml(symbol) if isinstance(symbol, Call) else [_symbol_mathml(symbol)]
    inner = Markup("").join(Markup("<math>{}</math>").format(piece) for piece in pieces)
    return Markup('<span class="bnw-symbol">{}</span>').format(inner)


def _symbol_mathml(symbol: Sum | Number | Payoff | Words | str) -> Markup:
    if isinstance(symbol, Sum):
        sum_sign = Markup('<munder><mo movablelimits="false">∑</mo><mtext>{}</mtext></munder>')
        return sum_sign.format(symbol.over)
    if isinstance(symbol, Number):
        mantissa, exponent = _mantissa_and_exponent(symbol)
        power = Markup("<mo>·</mo><msup><mn>10</mn><mn>{}</mn></msup>") if exponent else Markup()
        return Markup("<mn>{}</mn>").format(mantissa) + power.format(exponent.replace("-", "−"))
    if isinstance(symbol, Payoff):
        return Markup("<mn>{}</mn>").format(_payoff(symbol, "−", "∞"))
    if isinstance(symbol, Words):
        return Markup("<mtext>{}</mtext>").format(symbol.text)
    tag = Markup("<mi>{}</mi>" if symbol == "α" else '<mo lspace="0" rspace="0">{}</mo>')
    return tag.format(symbol)


def _call_mathml(call: Call) -> list[Markup]:
    head = Markup("<mi>{}</mi>").format(call.function)
    if call.number is not None:
        head = Markup("<msub>{}<mn>{}</mn></msub>").format(head, call.number)
    if call.name:
        head = Markup("<msub>{}<mtext>{}</mtext></msub>").format(head, call.name)
    if not call.of:
        return [head]
    arguments = [*call.of, *call.given]
    pieces = []
    for at, variable in enumerate(arguments, 1):
        piece = Markup(
            '<mtext class="bnw-struck">{}</mtext>' if variable.struck else "<mtext>{}</mtext>"
        )
        state = "" if variable.state is None else f"\u2009=\u2009{variable.state}"
        text = f"do({variable.name}{state})" if variable.forced else variable.name + state
        if variable.when:
            indexed = Markup("<msub><mtext>{}</mtext><mtext>{}</mtext></msub><mtext>{}</mtext>")
            written = indexed.format(variable.name, variable.when, state)
        else:
            written = piece.format(text)
        if at == len(arguments):
            after = '<mo stretchy="false">)</mo>'
        elif at == len(call.of):
            after = '<mo stretchy="false" lspace="0.25em" rspace="0.25em">|</mo>'
        else:
            after = '<mo rspace="0.25em">,</mo>'
        pieces.append(written + Markup(after))
    return [head + Markup('<mo stretchy="false">(</mo>') + pieces[0], *pieces[1:]]


def latex(steps: Iterable[Step]) -> str:
    """Sentences and `align*` blocks. It needs only amsmath."""
    blocks = []
    for step in steps:
        rows = [row for line in step.lines for row in _latex_rows(line)]
        body = " \\\\\n".join(f"  &{row}" for row in rows)
        blocks.append(
            escape(step.text)
            + (f"\n{tree_latex(step.tree)}" if step.tree else "")
            + (f"\n{trellis_latex(step.trellis)}" if step.trellis else "")
            + (f"\n\\begin{{align*}}\n{body}\n\\end{{align*}}" if rows else "")
        )
    text = "\n\n".join(blocks) + "\n"
    return _CANCEL + text if r"\cancel{" in text else text


def _latex_rows(formula: Formula) -> list[str]:
    """A formula broken into rows that fit a page."""
    rows, width = [""], 0
    for piece, size in _unbroken(formula, _BREAK_BEFORE):
        if width + size > _LINE_CHARACTERS and rows[-1]:
            rows.append(r"\qquad{}")
            width = _INDENT
        rows[-1] += f" {piece}"
        width += size
    return rows


def _unbroken(formula: Formula, signs: Sequence[Container[str]]) -> list[tuple[str, int]]:
    """Runs that each fit a row, cut before the loosest signs that make them do so."""
    pieces = [piece for symbol in formula for piece in _latex_pieces(symbol)]
    width = sum(size for _, size in pieces)
    if width <= _LINE_CHARACTERS - _INDENT:
        return [(" ".join(piece for piece, _ in pieces), width)]
    if not signs:
        return pieces
    cuts = [at for at, s in enumerate(formula) if at and isinstance(s, str) and s in signs[0]]
    parts = (formula[start:end] for start, end in pairwise([0, *cuts, len(formula)]))
    return [run for part in parts for run in _unbroken(part, signs[1:])]


def _latex_pieces(symbol: Symbol) -> list[tuple[str, int]]:
    """The parts between which a row may break, each with its rough width in characters."""
    if isinstance(symbol, Call):
        return _call_latex(symbol)
    if isinstance(symbol, Sum):
        return [(rf"\sum_{{\text{{{escape(symbol.over)}}}}}", len(symbol.over))]
    if isinstance(symbol, Number):
        mantissa, exponent = _mantissa_and_exponent(symbol)
        power = rf" \cdot 10^{{{exponent}}}" if exponent else ""
        return [(mantissa + power, len(mantissa) + 6 * bool(exponent))]
    if isinstance(symbol, Payoff):
        return [(_payoff(symbol, "{-}", r"\infty"), len(_payoff(symbol, "-", "8")))]
    if isinstance(symbol, Words):
        return [(rf"\text{{{escape(symbol.text)}}}", len(symbol.text))]
    return [(_LATEX_SIGNS.get(symbol, symbol), 3)]


def _call_latex(call: Call) -> list[tuple[str, int]]:
    head = _LATEX_SIGNS.get(call.function, call.function)
    head += "" if call.number is None else f"_{{{call.number}}}"
    head += rf"_{{\text{{{escape(call.name)}}}}}" if call.name else ""
    arguments: Sequence[Variable] = [*call.of, *call.given]
    pieces = []
    for at, variable in enumerate(arguments, 1):
        text = rf"\text{{{escape(variable.name)}}}"
        text += rf"_{{\text{{{variable.when}}}}}" if variable.when else ""
        if variable.state is not None:
            text += rf"{{=}}\text{{{escape(variable.state)}}}"
        text = rf"\mathrm{{do}}({text})" if variable.forced else text
        text = rf"\cancel{{{text}}}" if variable.struck else text
        after = r")\," if at == len(arguments) else r" \mid" if at == len(call.of) else ","
        before = f"{head}(" if at == 1 else ""
        size = len(variable.name) + len(variable.state or "") + 4 + 4 * variable.forced
        pieces.append((before + text + after, size))
    width = sum(size for _, size in pieces)
    if width > _LINE_CHARACTERS:
        return pieces
    return [(" ".join(piece for piece, _ in pieces) or rf"{head}\,", width + 2 + len(call.name))]
