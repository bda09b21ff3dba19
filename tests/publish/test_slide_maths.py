import pytest
from bs4 import BeautifulSoup

from bnwidgets.model.errors import FormatError
from bnwidgets.publish.slides.blocks import blocks_of
from bnwidgets.publish.slides.deck import deck_html
from tests.publish.notebooks import code, notebook, prose


def drawn(source, maths):
    blocks = blocks_of(prose(source), None, True, maths, pytest.fail)
    return BeautifulSoup("".join(block.html for block in blocks), "html.parser")


@pytest.mark.parametrize(
    ("tex", "text", "part"),
    [
        (r"\arg\max_x f", "argmaxxf", "munder"),
        (r"\operatorname*{argmin}_x", "argminx", "munder"),
        (r"\require{cancel}\cancel{a}", "a", "line"),
        (r"\boxed{a}", "a", "[data-mml-node=menclose] > rect"),
        (r"\begin{array}{c|c}a&b\\\hline c&d\end{array}", "abcd", "line[data-line=h]"),
        (r"\boldsymbol\theta", "θ", "[mathvariant=bold-italic]"),
        (r"\text{50\% if $x$}", "50%ifx", "mtext"),
        (r"a \tag{7}", "(7)a", "[data-labels]"),
        (r"\begin{align}a&=b\\&=c\end{align}", "a=b=c", "mtr + mtr"),
        (r"a \\ b", "ab", "mtr + mtr"),
        (r"\begin{cases}1&x<0\\0&x>0\end{cases}", "{1x<00x>0", "mtr + mtr"),
        (r"\color{red}{a}", "a", "[fill=red]"),
        (r"\underbrace{a+b+c+d}_n", "a+b+c+d⏟n", "munder"),
        (r"X \not\perp\!\!\!\perp Y", "X⊥̸⊥Y", "[data-c='338']"),
        (r"\text{<img src=x>}", "<imgsrc=x>", "mtext"),
    ],
)
def test_formulas_are_whole_and_drawn_in_outlines(tex, text, part, maths):
    soup = drawn(f"$${tex}$$", maths)
    assert "".join(soup.math.text.replace("\u2061", "").split()) == text
    assert soup.select_one(part)
    assert not soup.select("text, img")
    outlines = maths.shared()
    assert all(f'id="{use["xlink:href"][1:]}"' in outlines for use in soup.select("use"))


@pytest.mark.parametrize(
    ("source", "formulas", "words"),
    [
        ("| a | b |\n|-|-|\n| $P(A|B)$ | c |", ["P(A|B)"], "abc"),
        ('<div class="note">\nSo $a*b*c$\n</div>', ["a∗b∗c"], "So"),
        ("- item $$\na\n- b\n$$", ["a−b"], "item"),
        ("> $$\n> a\n> $$", ["a"], ""),
        (r"\begin{Bmatrix}a\\b\end{Bmatrix}", ["{ab}"], ""),
        (r"\\(a\\) and \\[b\\]", ["a", "b"], "and"),
        (r"\$5 or \\$6, `$a$` @@0@@", [], "$5or$6,$a$@@0@@"),
        ("$5\n\nor $6", [], "$5or$6"),
        ("```python\n'$a$'\n```\n$b$", ["b"], "'$a$'"),
    ],
)
def test_formulas_are_found_wherever_markdown_holds_them(source, formulas, words, maths):
    soup = drawn(source, maths)
    assert [each.extract().text for each in soup.select("mjx-container")] == formulas
    assert "".join(soup.text.split()) == words


@pytest.mark.parametrize(
    "tex", [r"\nosuch x", "x^", r"\begin{nosuch}x\end{nosuch}", r"\def\o{\o}\o"]
)
def test_a_formula_that_cannot_be_drawn_is_named(tex, maths):
    with pytest.raises(FormatError, match="Cannot draw") as caught:
        drawn(f"${tex}$", maths)
    assert f"${tex}$" in str(caught.value)


def test_macros_carry_across_cells_and_into_outputs_and_names_stay_text(tmp_path):
    path = notebook(
        tmp_path,
        prose(r"$\newcommand{\P}[1]{p(#1)} \def\one{1}$", "skip"),
        prose(r"$$\DeclareMathOperator{\pa}{pa}$$", "slide"),
        prose(r"$\P{\pa \one}$", "slide"),
        code(r"import IPython.display as d, pandas as pd; d.Math(r'\P{x_*}_*')"),
        code(r"pd.DataFrame({r'$\one$': ['$5 #2 $6']})"),
        code("pd.Series({'$a_b$': 1})"),
    )
    warnings = []
    (slide,) = BeautifulSoup(deck_html(path, True, warnings.append), "html.parser")("section")
    texts = [formula.text.replace("\u2061", "") for formula in slide("math")]
    assert texts == ["p(pa1)", "p(x∗)∗", "1"]
    assert "$5 #2 $6" in slide.text
    assert "$a_b$" in slide.text
    assert [line.split(":")[:2] for line in warnings] == [
        ["Cell 5", " Cannot draw the formula $5 #2 $"]
    ]
