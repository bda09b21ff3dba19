import html
import re
import warnings

import pytest

import bnwidgets as bn
from bnwidgets.drawing.convergence import TITLES
from bnwidgets.panels.sampling.view import SamplingView
from bnwidgets.views.canvas import CanvasView

WET = {"Sprinkler": "yes", "WetGrass": "yes"}


def page(*arguments, net=None, given=WET, **options):
    return SamplingView(bn.Workspace(net or bn.examples.sprinkler(), given), *arguments, **options)


def text(view):
    return " ".join(html.unescape(re.sub("<[^>]*>", " ", view.html())).split())


def story(view, steps=120):
    told = []
    for _ in range(steps):
        told.append(text(view))
        view.go(1)
    return " ".join(told)


@pytest.mark.parametrize(
    ("method", "said"),
    [
        ("prior", "P(Rain = yes) Estimate"),
        ("rejection", "The evidence rules out Sprinkler = no. Throw it away."),
        ("weighting", "the weight 0.1 × 0.99 = 0.099."),
        ("gibbs", "Rescaled to sum to 1 0.04762 0.9524"),
    ],
)
def test_each_method_tells_the_textbooks_steps(method, said):
    assert said in story(page("Rain", method))


def test_the_canvas_shows_the_blanket_and_the_case():
    view = page("Rain", "gibbs")
    view.go(2)
    marks = view.marks()
    tags = {name: mark.tag for name, mark in marks.nodes.items()}
    drawn = f"drawn: {marks.states['Rain']}"
    assert tags == {
        "Cloudy": "parent",
        "Sprinkler": "co-parent",
        "WetGrass": "child",
        "Rain": drawn,
    }


@pytest.mark.parametrize("method", ["rejection", "weighting"])
def test_the_page_draws_the_samples_of_simulate(method):
    view = page("Rain", method, seed=3)
    view.go(10**6)
    run = bn.examples.sprinkler().simulate("Rain", WET, method, 50, 3)
    kept = re.search(r"\d+(?= of 50 kept)", run.summary)
    count = f"{kept[0]} kept of 50" if method == "rejection" else "50"
    assert f"Estimate {run.estimate['yes']:.1%}, from {count} drawn. Exact 32.0%" in text(view)


def test_the_step_stays_through_edits_until_a_reshuffle():
    view = page("Rain", "weighting")
    view.go()
    before = text(view)
    CanvasView(view.workspace).move([("Rain", (900, 0))])
    assert text(view) == before
    view.workspace.evidence = {}
    assert "from 1 drawn. Exact 50.0%" in text(view)
    view.again()
    assert "No sample counts yet" in text(view)


def test_a_trap_is_named_in_steps_and_in_runs():
    view = page("lung", "gibbs", net=bn.examples.asia(), given={"xray": "yes"})
    assert "trapped by zeros in the table of either" in text(view)
    view.run(1000)
    assert re.search(r"Gibbs \(trapped\).*Gibbs [\d.]+% trapped", text(view))


def test_a_run_with_nothing_kept_still_shows_the_other_methods():
    view = page("Burglary", n=10, net=bn.examples.burglary(), given={"Alarm": "yes"})
    assert "Rejection: none of the 10 samples agreed" in text(view)
    assert "Exact 37.4%" in text(view)


@pytest.mark.parametrize("method", TITLES)
def test_gates_likelihoods_interventions_placeholders_and_markup(method):
    states = ["<b>", "no"]
    causes = [bn.Node(name, states, cpt=[0.3, 0.7]) for name in "AB"] + [bn.Node("C", states)]
    effect = bn.Node("E", states, cpt=bn.NoisyOr(dict.fromkeys("ABC", 0.6), 0.1))
    net, given = bn.Network([*causes, effect]), {"E": {"<b>": 4, "no": 1}}
    view = page("C", method, net=net, given=given)
    view.workspace.interventions = {"B": "no"}
    with warnings.catch_warnings(action="error"):
        assert "rests on placeholder rows" in story(view, 60)
        assert "<b>" not in view.html() + "".join(view.offline().tabs[0]["steps"])
        view.run(1000)
        assert "do(B = no))" in text(view)
        assert "<b>" not in view.html()


def test_what_it_cannot_do_is_said():
    assert "a state for every step" in text(page(net=bn.examples.umbrella_days(), given={}))
    assert "Run fewer" in text(page(n=10**8))
    view = page("smoke", "gibbs", net=bn.examples.asia(), given={"lung": "yes", "either": "no"})
    assert "bnw-problem" in view.html()


def test_a_huge_blanket_shortens_the_walk():
    causes = [bn.Node(f"C{at}", ["yes", "no"], cpt=[0.1, 0.9]) for at in range(400)]
    gate = bn.NoisyOr({cause.name: 0.5 for cause in causes}, leak=0.1)
    net = bn.Network([*causes, bn.Node("Effect", ["yes", "no"], cpt=gate)])
    view = page("C0", "gibbs", net=net, given={"Effect": "yes"})
    view.go(10**6)
    assert "of 17" in text(view)
