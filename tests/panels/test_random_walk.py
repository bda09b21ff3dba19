"""A seeded walk of gestures over the whole explorer raises nothing but refusals.

Controls are picked out of the rendered HTML, so a new panel is walked without being named here.
"""

import json
import random
from html.parser import HTMLParser

import numpy as np
import pytest

import bnwidgets as bn
from bnwidgets import formats
from bnwidgets.model.earlier import base, lag
from bnwidgets.panels.registry import registered
from bnwidgets.views.canvas import CanvasView
from bnwidgets.views.explorer import explorer_screen
from bnwidgets.views.screen import encode
from bnwidgets.workspace.memo import Memo
from tests.gated import fever
from tests.panels.pages import finished

NUMBERS = ["0", "1", "0.3", "25%", "1/3", "0,5", "7", "1e-300"]
WORDS = ["", " ", "yes", "A", "B", "<b>", "天气", "-1", "nan", "1/0", "1e999", "a\tb\nc"]


class Controls(HTMLParser):
    """The attributes of each element that can send an intent, with its `options` and `fields`."""

    def __init__(self, markup):
        super().__init__()
        self.found, self._form, self._select = [], None, None
        self.feed(markup)

    def handle_starttag(self, tag, attributes):
        element = dict(attributes, tag=tag, options=[], fields=[])
        if tag == "form":
            self._form = element
        elif tag in ("select", "ol"):
            self._select = element
        elif tag in ("option", "li") and self._select:
            self._select["options"].append(element.get("value", element.get("data-key")))
        if "disabled" in element or element.get("aria-disabled") == "true":
            return
        if self._form and "name" in element:
            self._form["fields"].append(element)
        if {"data-op", "data-hover", "data-sort"} & set(element):
            self.found.append(element)

    def handle_endtag(self, tag):
        if tag == "form":
            self._form = None
        elif tag in ("select", "ol"):
            self._select = None


def texts(data):
    if isinstance(data, str):
        yield data
    elif isinstance(data, dict):
        for value in data.values():
            yield from texts(value)


class Walker:
    def __init__(self, seed, network):
        self.rng = random.Random(seed)
        self.workspace = bn.Workspace(network)
        self.screen = explorer_screen(CanvasView(self.workspace), registered())
        self.accepted = set()

    def step(self):
        parts = {name: json.loads(text) for name, text in self.screen.parts().items()}
        table = (parts.get("grid") or {}).get("table")
        kinds = [self.canvas, self.tab, *[self.control] * 5, *[self.grid] * 4 * bool(table)]
        op, args = self.rng.choice(kinds)(parts)
        upload = {"data": args.pop("data")} if "data" in args else {}
        print(op, args)  # Shown with a failure, as the way to it.
        answer = self.screen.handle(op, json.loads(json.dumps(args)) | upload)
        encode(answer)
        finished(self.workspace)
        assert not str(answer.get("error")).startswith(("This widget cannot", "Wrong arguments"))
        if "error" not in answer:
            self.accepted.add(op)

    def text(self):
        return self.rng.choice(self.rng.choice([NUMBERS, NUMBERS, WORDS]))

    def tab(self, parts):
        return self.use(self.rng.choice(Controls(parts["tabs"]).found))

    def control(self, parts):
        del parts["tabs"]
        found = Controls("".join(texts(parts))).found
        if not found:
            return self.canvas(parts)
        # By kind first, so that a hundred bars do not crowd out one menu.
        kinds = {}
        for element in found:
            kinds.setdefault(element.get("data-op"), []).append(element)
        return self.use(self.rng.choice(self.rng.choice(list(kinds.values()))))

    def use(self, element):
        """The intent that `controls.ts` or `sortable.ts` sends for this element."""
        rng, args = self.rng, json.loads(element.get("data-args", "{}"))
        if "data-sort" in element and element["options"]:
            rows = element["options"]
            return element["data-sort"], {"item": rng.choice(rows), "to": rng.randrange(len(rows))}
        if "data-hover" in element and ("data-op" not in element or rng.random() < 0.5):
            over = json.loads(element.get("data-hover-args", "{}"))
            return element["data-hover"], rng.choice([over, {}])
        if "data-op" not in element:
            return "workspace.undo", {}
        if element.get("type") == "file":
            network = self.workspace.network
            plain = len(network) and not (network.dag.has_choices or network.dag.is_temporal)
            rows = network.sample(30, seed=0) if plain else None
            data = self.text() if rows is None or rng.random() < 0.2 else rows.to_csv(index=False)
            args |= {"filename": "cases.csv", "data": data.encode()}
        elif element["tag"] in ("input", "select", "textarea"):
            args["value"] = self.value(element)
        args |= {field["name"]: self.value(field) for field in element["fields"]}
        return rng.choice(
            [element["data-op"], element.get("data-alt-op", element["data-op"])]
        ), args

    def value(self, field):
        if field.get("type") == "checkbox":
            return self.rng.random() < 0.5
        if field.get("type") == "range":
            low, high = float(field.get("min", 0)), float(field.get("max", 100))
            step = 1e-3 if field.get("step") == "any" else float(field.get("step", 1))
            value = low + step * self.rng.randint(0, round((high - low) / step))
            return int(value) if value.is_integer() else value
        if field["tag"] == "select":
            return self.rng.choice(field["options"] or [""])
        return self.rng.choice([field.get("value", ""), self.text()])

    def canvas(self, _parts):
        rng, network = self.rng, self.workspace.network
        if not len(network):
            return "canvas.example", {"title": rng.choice(list(bn.examples.NETWORKS))}
        node, other = rng.choice(network.nodes), rng.choice(network.nodes)
        states, at = network[node].states, [rng.uniform(-99, 999), rng.uniform(-99, 999)]
        row = {"node": node, "state": rng.choice(states)}
        parent, child = rng.choice(network.edges or [(node, other)])
        gestures = [
            *[("canvas.press", row | {"rule_out": rng.random() < 0.3})] * 3,
            *[("canvas.add_arc", {"parent": node, "child": other})] * 2,
            ("canvas.weigh", {"node": node, "weights": [rng.choice([0, 0.2, 1]) for _ in states]}),
            ("workspace.intervene", row),
            ("canvas.choose", {"node": rng.choice([node, None])}),
            ("canvas.add", {"name": self.text(), "at": at}),
            ("canvas.rename", {"node": node, "name": self.text()}),
            ("canvas.label", {"node": node, "text": self.text()}),
            ("canvas.note", {"node": node, "text": self.text()}),
            ("canvas.move", {"places": [(node, at)]}),
            ("canvas.tidy", {}),
            ("canvas.delete", {"nodes": [node]}),
            ("canvas.remove_arc", {"parent": parent, "child": child}),
            ("canvas.reverse_arc", {"parent": parent, "child": child}),
            ("canvas.add_state", {"node": node, "state": self.text()}),
            ("canvas.name_states", {"node": node, "names": [self.text(), *states[1:]]}),
            ("canvas.move_state", row | {"by": rng.choice([-1, 1])}),
            ("canvas.remove_state", row),
            ("canvas.copy", {"nodes": [node, other]}),
            ("canvas.paste", {}),
            ("workspace.select", {"nodes": [node, other]}),
        ]
        return rng.choice(gestures)

    def grid(self, parts):
        rng, table = self.rng, parts["grid"]["table"]
        axes = [*table["parents"], (table["node"], table["states"])]
        cell, far = ({name: rng.choice(states) for name, states in axes} for _ in range(2))
        block = {"corners": [cell, far]}
        pasted = rng.choice("\t\n").join(self.text() for _ in range(rng.randint(1, 3)))
        gestures = [
            *[("edit", {"cell": cell, "text": self.text()})] * 3,
            ("drag", {"cell": cell, "value": rng.choice([0, 0.4, 1]), "gesture": rng.choice("ab")}),
            ("paste", block | {"text": pasted}),
            ("scroll", {"row": rng.randrange(200), "column": 0}),
            *[("open_form", {"kind": kind}) for kind in ("noisy", "rule")],
            *[(op, block) for op in ("clear", "copy", "discard", "normalise", "complement")],
            ("uniform", block),
            ("tabulate", {}),
        ]
        op, args = rng.choice(gestures)
        if "joint" in table:
            op, args = rng.choice(
                [g for g in gestures if g[0] in ("edit", "paste", "clear", "copy")]
            )
        return f"{'joint' if 'joint' in table else 'table'}.{op}", {"node": table["node"], **args}


def marginals_of(workspace):
    network, do = workspace.network, workspace.interventions
    if not network.dag.is_temporal:
        return network.marginals(workspace.evidence, do)
    run = network.over_time(list(workspace.observations), workspace.steps, do=dict(do) or None)
    beliefs = run.smoothed if workspace.smoothed else run.filtered
    return np.concatenate([beliefs[name].iloc[workspace.step] for name in network])


def check_that_the_canvas_shows_the_workspace(screen):
    network, parts = screen.workspace.network, screen.parts()
    graph, beliefs = json.loads(parts["graph"]), json.loads(parts["beliefs"])
    assert tuple(node["name"] for node in graph["nodes"]) == network.nodes
    try:
        marginals = marginals_of(screen.workspace)
    except bn.NetworkError as error:
        assert beliefs["values"] is None
        assert network.dag.is_temporal or beliefs["problem"] == str(error)
    else:
        idle = [network.dag.offsets[node] for node in network.dag.utilities]
        np.testing.assert_allclose(np.delete(beliefs["values"], idle), marginals, atol=1e-5)


def check_that_nothing_remembered_is_stale(screen):
    def parts():
        """What has changed is told once, so it is left out."""
        shown = screen.parts()
        return shown | {"beliefs": json.loads(shown["beliefs"]) | {"changes": None}}

    remembered = parts()
    for view in screen.views.values():
        view.memo = Memo()
    assert parts() == remembered


@pytest.mark.filterwarnings("ignore::bnwidgets.NetworkWarning")
@pytest.mark.parametrize("seed", range(5))
def test_a_random_walk_raises_nothing_and_keeps_the_canvas_true(seed, tmp_path, monkeypatch):
    monkeypatch.setattr("bnwidgets.workspace.paths.notebook_folder", lambda: tmp_path)
    monkeypatch.chdir(tmp_path)
    starts = [bn.Network, bn.examples.asia, bn.examples.student, bn.examples.dentist, fever]
    walker = Walker(seed, starts[seed % len(starts)]())
    for step in range(600):
        walker.step()
        if step % 5 == 0:
            check_that_the_canvas_shows_the_workspace(walker.screen)
            check_that_nothing_remembered_is_stale(walker.screen)
    assert len(walker.accepted) > 25


class DecidingWalker(Walker):
    def text(self):
        return self.rng.choice([super().text(), "-70", "forbidden", "1e9", "$1,200"])

    def canvas(self, parts):
        rng, network = self.rng, self.workspace.network
        if not network.dag.has_choices:
            return "canvas.example", {"title": "Oil wildcatter"}
        kind = {"kind": rng.choice(["chance", "decision", "utility", "sum"])}
        gestures = [
            ("canvas.add", {"name": self.text(), "at": [0, 0], **kind}),
            ("canvas.set_kind", {"node": rng.choice(network.nodes), **kind}),
            ("workspace.clear", {}),
        ]
        return rng.choice(gestures) if rng.random() < 0.3 else super().canvas(parts)


class TimingWalker(Walker):
    def canvas(self, parts):
        rng, network = self.rng, self.workspace.network
        if not network.dag.has_lagged_arcs:
            return "canvas.example", {"title": "Umbrella days"}
        (parent, child), node = rng.choice(network.edges), rng.choice(network.nodes)
        arc = {"parent": base(parent), "child": child, "lag": lag(parent)}
        gestures = [
            ("canvas.set_lag", arc | {"steps": rng.randrange(3)}),
            ("canvas.add_arc", {"parent": node, "child": child, "lag": rng.randrange(3)}),
            ("canvas.set_static", {"nodes": [node], "static": rng.random() < 0.7}),
            ("canvas.unroll", {"on": rng.random() < 0.5}),
            ("workspace.choose_step", {"step": rng.randrange(5), "smoothed": rng.random() < 0.5}),
            ("table.choose_table", {"node": node, "start": rng.choice([None, 0, 0, 1])}),
        ]
        return rng.choice(gestures) if rng.random() < 0.5 else super().canvas(parts)


WALKS = {
    "canvas.set_kind": (DecidingWalker, bn.examples.oil_wildcatter),
    "canvas.set_lag": (TimingWalker, bn.examples.umbrella_days),
}


@pytest.mark.filterwarnings("ignore::bnwidgets.NetworkWarning")
@pytest.mark.parametrize("seed", range(2))
@pytest.mark.parametrize("edit", WALKS)
def test_a_walk_through_decisions_or_time_can_always_be_saved(edit, seed, tmp_path, monkeypatch):
    monkeypatch.setattr("bnwidgets.workspace.paths.notebook_folder", lambda: tmp_path)
    monkeypatch.chdir(tmp_path)
    kind, example = WALKS[edit]
    walker = kind(seed, example())
    for step in range(600):
        walker.step()
        if step % 10 == 0:
            check_that_the_canvas_shows_the_workspace(walker.screen)
            check_that_nothing_remembered_is_stale(walker.screen)
            saved = formats.parse(walker.workspace.encoded("a.bn.json").data, "a.bn.json")
            assert saved.model.members == walker.workspace.drawn.members
            assert saved.draft_rows == walker.workspace.document.draft_rows
    assert edit in walker.accepted
