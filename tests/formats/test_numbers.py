"""Numbers in bulk are read exactly as Python reads each of them."""

import numpy as np
import pytest

from bnwidgets.formats.parsing.numeric import number_list

PLAIN = [
    "0",
    "1",
    "-3",
    "1E-4",
    "2e+3",
    "5e-324",
    "1e-999",
    str(2**53 + 1),
    "9" * 25,
    "0." + "3" * 40,
]
ODD = [".5", "5.", "+1", "007", "1.e3", "1e999", "nan", "-inf", "9" * 400]


@pytest.mark.parametrize("seed", range(30))
def test_any_spelling_and_separator_gives_the_nearest_float(seed):
    rng = np.random.default_rng(seed)
    drawn = (rng.random(50) * 10.0 ** rng.integers(-300, 300, 50)).tolist()
    odd = [ODD[seed]] if seed < len(ODD) else []
    words = rng.permutation([*map(repr, drawn), *(f"{x:.20g}" for x in drawn), *PLAIN, *odd])
    gaps = rng.choice([" ", ",", ", ", "\t", "\n   ", " ,\n"], len(words))
    text = "\n " + "".join(word + gap for word, gap in zip(words, gaps, strict=True))
    np.testing.assert_array_equal(number_list(text), list(map(float, words)))


@pytest.mark.parametrize(
    "word", ["true", "null", '"1"', "[1]", "{}", "1] [2", "1-2", "e", "-", "1.2.3", "é", "\ud800"]
)
def test_other_words_are_no_numbers(word):
    assert number_list(f"0.5 {word} 0.5") is None


def test_blank_text_is_an_empty_list():
    assert number_list(" \n").shape == (0,)


@pytest.mark.parametrize("text", ["0.5 0.5", ".5 .5"])
def test_a_count_must_be_met(text):
    assert [count for count in range(4) if number_list(text, count) is not None] == [2]
