"""Users' text in LaTeX, where it must stay text."""

import re

_LIGATURE = re.compile(r"([-,'])(?=\1)")
_GREEK = "αβγδεζηθικλμνξπρστυφχψωΓΔΘΛΞΠΣΦΨΩ"
_GREEK_NAMES = """alpha beta gamma delta varepsilon zeta eta theta iota kappa lambda mu nu xi pi rho
    sigma tau upsilon varphi chi psi omega Gamma Delta Theta Lambda Xi Pi Sigma Phi Psi Omega"""
_SPECIAL = str.maketrans(
    {character: f"\\{character}" for character in "#$%&_{}"}
    | {
        "\\": r"\textbackslash{}",
        "~": r"\textasciitilde{}",
        "^": r"\textasciicircum{}",
        "<": r"\textless{}",
        ">": r"\textgreater{}",
        "|": r"\textbar{}",
        '"': r"\texttt{\char34}",
        # Braces keep these from forming ligatures, or an optional argument of a line break.
        "[": "{[}",
        "]": "{]}",
        "`": "{`}",
        "*": "{*}",
        "…": r"\ldots{}",
        "≠": r"$\ne$",
        "≈": r"$\approx$",
        "≤": r"$\le$",
        "≥": r"$\ge$",
        "∈": r"$\in$",
        "∞": r"$\infty$",
        "−": "$-$",
        "→": r"$\to$",
        "←": r"$\gets$",
        "⊥": r"$\perp$",
    }
    | {letter: f"$\\{name}$" for letter, name in zip(_GREEK, _GREEK_NAMES.split(), strict=True)}
    | dict.fromkeys(map(chr, [*range(32), 127]), " ")
)


def escape(text: str) -> str:
    r"""Text that typesets as itself.

    >>> print(escape("$a_b$ & 5%"))
    \$a\_b\$ \& 5\%
    """
    return _LIGATURE.sub(r"\1{}", text.translate(_SPECIAL))


def document(body: str, packages: str, size: tuple[float, float] | None = None) -> str:
    r"""A file that compiles alone, and that adds only `body` to a document which inputs it.

    Alone, the page is `size` points, or else A4. LaTeX empties `\@nodocument` once a document
    has begun, which tells the two uses apart.
    """
    paper = "a4paper,margin=2cm"
    if size:
        paper = f"paperwidth={size[0] + 1:.1f}pt,paperheight={size[1] + 1:.1f}pt,margin=0pt"
    return rf"""% Compile this file alone, or \input it after \usepackage{{{packages}}}.
\expandafter\ifx\csname @nodocument\endcsname\relax
  \def\bnwidgetsend{{}}%
\else
  \documentclass{{article}}
  \usepackage{{lmodern,{packages}}}
  \usepackage[{paper}]{{geometry}}
  \ifdefined\Umathcode\usepackage{{fontspec}}\else\usepackage[T1]{{fontenc}}\fi
  \tracinglostchars=3 % A letter that the font lacks is an error, not a gap.
  \pagestyle{{empty}}
  \setlength{{\parindent}}{{0pt}}
  \def\bnwidgetsend{{\end{{document}}}}
  \begin{{document}}
\fi
{body.rstrip()}%
\bnwidgetsend
"""
