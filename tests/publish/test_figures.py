import re
import shutil
import subprocess
from xml.etree import ElementTree

import pytest

import bnwidgets as bn
from bnwidgets.drawing.highlight import highlight_of
from bnwidgets.drawing.scene import INK, LOSS, OBSERVED, TONES
from bnwidgets.publish.figures import to_latex, to_svg, to_tikz
from bnwidgets.views.pictures import picture

NET = bn.examples.burglary()
CALLS = {"JohnCalls": "yes", "MaryCalls": "yes"}
NAMES = ["<img src=x onerror=alert(1)>", "</script>", "$a_b$", "=1+1", r"\fi\end{x}%#&~^", "é β≥3"]
STATES = ["(0, 10]", "[1]", "very_high", "*"]
HOSTILE = bn.Network(
    [bn.Node(name, STATES, parents=NAMES[:at][-1:]) for at, name in enumerate(NAMES)]
)
needs_latex = pytest.mark.skipif(not shutil.which("pdflatex"), reason="needs pdflatex")


def compiled(path):
    command = ["pdflatex", "-halt-on-error", "-interaction=nonstopmode", path.name]
    done = subprocess.run(command, cwd=path.parent, capture_output=True, errors="replace")
    assert done.returncode == 0, done.stdout[-1000:]
    return done.stdout.replace("\n", "")


@pytest.mark.parametrize("draw", [to_svg, to_tikz])
def test_beliefs_come_with_a_workspace_or_on_request(draw):
    workspace = bn.Workspace(NET, CALLS)
    assert "28.4" in draw(workspace)
    assert "28.4" in draw(bn.Canvas(workspace))
    assert "%" not in draw(workspace, beliefs=False).replace("max-width:100%", "")
    assert "99.75" not in draw(NET)
    assert "99.75" in draw(NET, beliefs=True)
    assert not re.search(r"\byes", draw(workspace, states=False))


def test_an_intervention_is_drawn_as_one():
    workspace = bn.Workspace(NET)
    workspace.interventions = {"Alarm": "yes"}
    for svg in to_svg(workspace), picture(workspace):
        assert ("do(Alarm)" in svg, "90.0%" in svg, svg.count("<polygon")) == (True, True, 2)


def test_impossible_evidence_is_refused_and_keeps_the_old_file(tmp_path):
    workspace = bn.Workspace(NET.with_cpt("Burglary", [0, 1]), {"Burglary": "yes"})
    (tmp_path / "a.svg").write_text("old")
    with pytest.raises(bn.ImpossibleEvidenceError):
        bn.export(workspace, tmp_path / "a.svg")
    assert (tmp_path / "a.svg").read_text() == "old"


@pytest.mark.parametrize(("given", "tone"), [((), "blocked"), ("JohnCalls", "open")])
def test_a_verdict_lights_its_paths(given, tone):
    verdict = NET.d_separated("Burglary", "Earthquake", given)
    lit = highlight_of(NET, verdict)
    assert lit.arcs == {("Burglary", "Alarm"): tone, ("Earthquake", "Alarm"): tone}
    assert lit.nodes == {"Burglary": "picked", "Earthquake": "picked", "Alarm": tone}
    assert highlight_of(NET, verdict.paths[0]) == highlight_of(NET, verdict.paths) == lit
    svg = to_svg(NET, highlight=verdict)
    assert TONES[tone] in svg
    assert (OBSERVED.header in svg) == bool(given)
    assert TONES[tone] in to_svg(bn.IndependencePanel(NET, "Burglary", "Earthquake", given))


def test_a_verdict_is_never_drawn_over_beliefs_from_other_evidence():
    workspace, verdict = bn.Workspace(NET, CALLS), NET.d_separated("Burglary", "Earthquake")
    assert to_svg(workspace, highlight=verdict) == to_svg(NET, highlight=verdict)
    with pytest.raises(bn.NetworkError, match="other nodes"):
        to_svg(workspace, highlight=verdict, beliefs=True)
    assert "28.4%" in to_svg(workspace, highlight=NET.d_separated("Burglary", "Alarm", CALLS))


@pytest.mark.parametrize(
    ("name", "options", "cause"),
    [
        ("a.jpg", {}, "Use .html, .svg, .png or .tex"),
        ("a.svg", {"highlight": ["Alarn"]}, "Alarm"),
        ("a.svg", {"highlight": HOSTILE.d_separated(*NAMES[:2])}, "another graph"),
        ("a.html", {"tables": True}, "are for .svg"),
        ("a.svg", {"beliefs": CALLS}, "True or False"),
        ("a.tex", {"tables": True, "beliefs": True}, "either tables or a picture"),
        ("a.html", {"highlight": "Alarm"}, "for .svg, .png and .tex"),
    ],
)
def test_options_are_never_ignored(tmp_path, name, options, cause):
    with pytest.raises(bn.NetworkError, match=cause):
        bn.export(NET, tmp_path / name, **options)
    assert not list(tmp_path.iterdir())


def test_table_rows_carry_their_parents_states():
    rows = re.findall(r"(yes|no) & (yes|no) & ([\d.]+) &", to_latex(bn.CptEditor(NET, "Alarm")))
    assert {(a, b): float(p) for a, b, p in rows} == NET.cpt("Alarm")["yes"].to_dict()


def test_names_stay_text_in_svg():
    root = ElementTree.fromstring(to_svg(HOSTILE, beliefs=True, highlight=NAMES))
    assert {*NAMES, *STATES} <= set(root.itertext())


@needs_latex
def test_files_compile_alone_and_as_input(tmp_path):
    wide = bn.Network([bn.Node("A", range(90)), bn.Node("B", range(11), parents=["A"])])
    given = {NAMES[3]: STATES[:2], NAMES[0]: {"*": 1, "[1]": 0.5, "(0, 10]": 0, "very_high": 0}}
    files = {
        "picture": (bn.Workspace(HOSTILE, given), {"highlight": NAMES}),
        "paths": (NET, {"highlight": NET.d_separated("Burglary", "Earthquake"), "states": False}),
        "tables": (HOSTILE, {"tables": True}),
        "wide": (wide, {"tables": "B"}),
        "sums": (HOSTILE.explain(NAMES[2], given), {}),
        "factors": (HOSTILE.explain(NAMES[2], given, method="elimination"), {}),
        "struck": (bn.FactorisationPanel(HOSTILE), {}),
    }
    for name, (thing, options) in files.items():
        bn.export(thing, tmp_path / f"{name}.tex", **options)
        log = compiled(tmp_path / f"{name}.tex")
        assert "Overfull" not in log, name
        assert name not in ("picture", "paths") or "(1 page" in log
    assert r"\cancel{" in (tmp_path / "struck.tex").read_text("utf-8")
    (tmp_path / "paper.tex").write_text(
        r"\documentclass{article}\usepackage{amsmath,booktabs,tikz}\begin{document}"
        + "".join(rf"\input{{{name}}}\par" for name in files)
        + r"\typeout{The paper goes on}\end{document}"
    )
    assert "The paper goes on" in compiled(tmp_path / "paper.tex")


@needs_latex
def test_far_apart_nodes_stay_within_the_range_of_tex(tmp_path):
    far = bn.Network([bn.Node(x, ["a"], position=(x, 0)) for x in (10**6, 10**6 + 50_000)])
    bn.export(far, tmp_path / "far.tex")
    assert "(1 page" in compiled(tmp_path / "far.tex")


@pytest.mark.parametrize("name", ["a.svg", "a.tex"])
def test_too_many_nodes_are_refused(tmp_path, name):
    with pytest.raises(bn.TooLargeError, match="1,501 nodes"):
        bn.export(bn.Network([bn.Node(n, ["a"]) for n in range(1501)]), tmp_path / name)


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("draw", [to_svg, to_tikz])
def test_figures_mark_the_beliefs_that_rest_on_placeholder_rows(draw):
    net = NET.with_node(NET["Alarm"].replace(unfilled=[True, True, False, False]))
    assert "?" not in draw(bn.Workspace(net)) + draw(net.with_cpt("Alarm", None))
    figure = draw(bn.Workspace(net, interventions={"Burglary": "yes"})).replace("\\%", "%")
    assert figure.count("%?") == 6
    assert "94.0%?" in figure
    assert "? Rests on placeholder rows: P(Alarm" in figure


def test_latex_tables_mark_placeholder_rows():
    net = NET.with_node(NET["JohnCalls"].replace(unfilled=[True, False]))
    table = to_latex(net, "JohnCalls")
    assert r"yes & 0.9? & 0.1? \\" in table
    assert r"no & 0.05 & 0.95 \\" in table
    assert "? A placeholder row." in table
    assert "?" not in to_latex(NET)


def test_figures_and_tables_of_a_decision_network():
    workspace = bn.Workspace(bn.examples.oil_wildcatter())
    svg = to_svg(workspace)
    for words in ("22.5<", "best, by Result", "expected -10", "at their best"):
        assert words in svg
        assert words.removesuffix("<") in to_tikz(workspace)
    assert svg.count("stroke-dasharray") == to_tikz(workspace).count("dashed") == 2
    tables = to_latex(workspace)
    assert r"yes & dry & $-70$ \\" in tables
    assert "Decision Drill, knowing Test, Result: yes, no." in tables


@needs_latex
def test_tex_takes_every_kind_of_node(tmp_path):
    net = bn.examples.oil_wildcatter().with_cpt("Cost", [-float("inf"), 2e15])
    net = net.with_node(bn.WeightedSum("All & $", {"Cost": 1, "Profit": -2}))
    for name, options in {"cards": {"beliefs": True}, "tables": {"tables": net.nodes}}.items():
        bn.export(net, tmp_path / f"{name}.tex", **options)
        compiled(tmp_path / f"{name}.tex")


@pytest.mark.parametrize(("known", "starred"), [([], "no"), (["Flu"], "best, by Flu")])
def test_a_picture_has_the_red_losses_and_the_star_of_the_canvas(known, starred):
    flu, home = (
        bn.Node("Flu", ["a", "b"], cpt=[0.1, 0.9]),
        bn.Decision("Home", ["yes", "no"], known),
    )
    pay = bn.Utility("Pay", ["Flu", "Home"], [[-15, -50], [-20, 0]])
    workspace = bn.Workspace(bn.Network([flu, home, pay]))
    svg = to_svg(workspace)
    assert svg.count(f'fill="{LOSS}"') == 2
    assert to_tikz(workspace).count("red,237;green,203;blue,201") == 2
    (star,) = re.findall(f'<polygon points="[\\d.]+,([\\d.]+)[^"]*" fill="{INK}"', svg)
    baseline = re.search(f'<text y="([\\d.]+)"[^>]*>{starred}<', svg)[1]
    assert 0 < float(baseline) - float(star) < 12
