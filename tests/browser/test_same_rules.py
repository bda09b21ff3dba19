"""Rules that Python and the browser both need are held to the same cases."""

import json
import random
import re
from functools import partial
from pathlib import Path

import numpy as np
import pytest

import bnwidgets as bn
from bnwidgets.drawing.numbers import percent, probability_text, utility_text
from bnwidgets.drawing.scene import Look, scene_of
from bnwidgets.model.table import Family
from bnwidgets.views.table import clipboard, rows
from bnwidgets.views.table.cells import Block
from bnwidgets.views.table.orientation import either_way
from bnwidgets.views.typed import read_cell
from tests.browser import page_script
from tests.oracle import random_network

CASES = json.loads(Path(__file__).with_name("rules.json").read_text("utf-8"))
WET = Family("Wet", ("yes", "no"), ("Rain",), (("light, or none", "dry"),))
FAMILIES = [
    WET,
    Family("Die", ("a", "b", "=c"), (), ()),
    Family("Bit", ("0", "1"), (), ()),
    Family("Or", ("0", "1"), ("A", "B"), (("0", "1"), ("0", "1"))),
    Family("Mood", ("Up", "flat", "down"), ("Sky", "Day"), (("sun", 'a "fog"'), ("mon", "sat"))),
]


def pasted(text, family=WET):
    place = partial(clipboard.pasted, family, selected=Block(range(1), range(1)))
    try:
        entries, _ = either_way(family, text, place, partial(rows.problem, states=family.states))
    except bn.NetworkError as error:
        return str(error)
    return [[row, column, p] for row, cells in entries.items() for column, p in cells.items()]


PASTED = """(text, [node, states, parents, axes] = %s) => {
    const family = { node, states, parents: parents.map((name, at) => [name, axes[at]]) };
    try {
        const place = block => page.pasted(family, block, { rows: [0], columns: [0] });
        const [entries] = page.eitherWay(family, text, place, page.problem);
        return [...entries].flatMap(([row, cells]) => [...cells].map(cell => [row, ...cell]));
    } catch (error) {
        return error.message;
    }
}""".replace("%s", json.dumps(WET))
RULES = {
    "read": (read_cell, "page.readCell"),
    "problem": (lambda row: rows.problem(row, list(map(str, range(len(row))))), "page.problem"),
    "normalise": (rows.normalised, "page.normalised"),
    "balance": (lambda given: rows.balanced(*given), "given => page.balanced(...given)"),
    "percent": (percent, "page.percent"),
    "probability": (probability_text, "page.probabilityText"),
    "utility": (utility_text, "page.utilityText"),
    "paste": (pasted, PASTED),
}


def on_a_page(sealed, function, inputs):
    each = f"all => JSON.stringify(JSON.parse(all).map(one => ({function})(one)))"
    return json.loads(page_script.run(sealed, each, json.dumps(inputs)))


@pytest.mark.parametrize("rule", CASES)
def test_python_follows_the_cases(rule):
    for given, expected in CASES[rule]:
        assert json.loads(json.dumps(RULES[rule][0](given))) == expected


@pytest.mark.parametrize("rule", CASES)
def test_a_page_follows_the_cases(sealed, rule):
    inputs, expected = zip(*CASES[rule], strict=True)
    assert on_a_page(sealed, RULES[rule][1], inputs) == list(expected)


def test_probabilities_read_the_same(sealed):
    tails = 10 ** np.random.default_rng(0).uniform(-9, 0, 1000)
    values = [*tails.tolist(), *(1 - tails).tolist(), *(n / 8000 for n in range(8000))]
    assert on_a_page(sealed, "page.percent", values) == list(map(percent, values))
    assert on_a_page(sealed, "page.probabilityText", values) == list(map(probability_text, values))


@pytest.mark.parametrize("noise", [-3e-15, 3e-15])
def test_noise_round_a_tie_never_shows(sealed, noise):
    exact = [n / 20_000 for n in range(21, 20_000, 2)] + [n / 2000 for n in range(1, 2000)]
    noisy = [p * (1 + noise) for p in exact]
    for written, name in {
        percent: "percent",
        probability_text: "probabilityText",
        utility_text: "utilityText",
    }.items():
        expected = list(map(written, exact))
        assert list(map(written, noisy)) == expected
        assert on_a_page(sealed, f"page.{name}", noisy) == expected
    cells = on_a_page(sealed, "page.format", noisy[:-1999])
    assert cells == list(map(probability_text, exact[:-1999]))
    for p in noisy[-1950:-50]:
        assert float(percent(p)[:-1]) + float(percent(1 - p)[:-1]) == pytest.approx(100)


def as_people_copy_it(rng, family):
    """A table with its labels, after a few of the things that happen to one in a spreadsheet."""
    numbers = ["0.1", "0.5", "0", "1", "0,25", "30%", "1/3"]
    lines = [[*family.parents, *family.states]] + [
        [*family.row_states(row), *rng.choices(numbers, k=len(family.states))]
        for row in range(family.n_rows)
    ]
    for _ in range(rng.randrange(4)):
        line = rng.choice(lines)
        at = rng.randrange(len(line))
        spelt = rng.choice(["", "word", line[at].upper(), f"P({line[at]})", f"'{line[at]}"])
        respelt = [[*old[:at], spelt, *old[at + 1 :]] if old is line else old for old in lines]
        lines = rng.choice([
            lines[1:] or lines,
            lines[:-1] or lines,
            [*lines, line],
            [lines[0], *lines[:0:-1]],
            [old[len(family.parents) :] or old for old in lines],
            [old[:-1] or old for old in lines],
            [old[1::-1] + old[2:] for old in lines],
            [["", *old] for old in lines],
            [list(column) for column in zip(*lines, strict=False)],
            [["A title"], *lines],
            respelt,
        ])  # fmt: skip
    quote = rng.choice([str, lambda cell: '"' + cell.replace('"', '""') + '"'])
    between, end = rng.choice(["\t", "\t", ";", ", ", "  "]), rng.choice(["\n", "\r\n", "\n\n"])
    text = end.join(between.join(map(quote, line)) for line in lines)
    return text + rng.choice(["", end, "\nName: p, dtype: float64"])


def test_pasted_text_lands_in_the_same_cells_or_is_refused_for_the_same_reason(sealed):
    rng = random.Random(0)
    pastes = [(as_people_copy_it(rng, family), family) for family in FAMILIES * 600]
    alike = Family("X", ("y", "n"), ("P", "Q"), (("y", "n"), ("y", "n")))
    pastes += [(text, alike) for text in ("y .9 .1\nn .2 .8", "y .9 .2\nn .1 .8", "y .1 .2 .3")]
    landed = on_a_page(sealed, f"paste => ({PASTED})(...paste)", pastes)
    for paste, cells in zip(pastes, landed, strict=True):
        live = pasted(*paste)
        if isinstance(live, str) and "Did you mean" in live:  # A page lists the choices instead.
            assert cells.startswith(live.partition("Did you mean")[0]), paste
        else:
            assert cells == live, paste
    assert 1000 < sum(isinstance(cells, list) for cells in landed) < 2500


def scattered(seed):
    rng = np.random.default_rng(seed)
    net = random_network(rng, 12)
    places = rng.uniform(0, 900, (len(net), 2)).tolist()
    return net.replacing(n.replace(position=at) for n, at in zip(net.members, places, strict=True))


def test_arcs_take_the_same_course_on_the_canvas_as_in_figures(offline):
    bowed = 0
    timed = bn.examples.umbrella_days().with_edge(bn.earlier("Umbrella", 2), "Rain")
    examples = (make() for make in bn.examples.NETWORKS.values())
    for net in [timed, *examples, *map(scattered, range(8))]:
        drawn = offline(net).locator(".bnw-arc > :is(.bnw-arc-line, .bnw-arc-head)")
        paths = drawn.evaluate_all("all => all.map(path => path.getAttribute('d'))")
        arcs = scene_of(net, Look()).arcs
        for (arc, *_), line, head in zip(arcs, paths[::2], paths[1::2], strict=True):
            points = np.array(re.findall(r"[-\d.e]+", line + head), float).reshape(-1, 2)
            assert np.allclose(points, [*arc.points[:-1], *arc.head], atol=0.15)
            assert line.count("Q") == len(arc.bends)
            bowed += bool(arc.bends)
    assert bowed > 20
