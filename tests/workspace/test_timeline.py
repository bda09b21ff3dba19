import numpy as np
import pandas as pd
import pytest

import bnwidgets as bn
from bnwidgets import formats
from bnwidgets.views.canvas import CanvasView
from bnwidgets.views.status import StatusView

SEEN = [{"Umbrella": state} for state in ["yes", "yes", "no", "yes", "yes"]]


@pytest.fixture
def days():
    workspace = bn.Workspace(bn.examples.umbrella_days())
    workspace.observations = SEEN
    return workspace


def with_season():
    days = bn.examples.umbrella_days()
    rows = [[[0.9, 0.1], [0.6, 0.4]], [[0.2, 0.8], [0.0, 1.0]]]
    umbrella = bn.Node("Umbrella", ["yes", "no"], ["Rain", "Rain_1"], rows)
    static = bn.Node("Rain_1", ["a", "b"], cpt=[0.3, 0.7], static=True)
    return bn.Network([days["Rain"], umbrella, static])


@pytest.mark.parametrize(
    ("step", "smoothed", "rain", "word"),
    [
        (1, False, 0.883357, "filtered"),
        (2, True, 0.307484, "smoothed"),
        (5, True, 0.646936, "predicted"),
    ],
)
def test_the_cards_show_the_chosen_step_and_say_which(days, step, smoothed, rain, word):
    canvas = CanvasView(days)
    canvas.parts()
    days.update(step=step, smoothed=smoothed)
    part = canvas.parts()["beliefs"]
    assert part["values"][0] == pytest.approx(rain, abs=1e-5)
    assert part["time"]["text"].startswith(f"Step {step}, {word}")
    assert "changes" not in part


def test_a_click_observes_in_the_chosen_step_and_clear_takes_all(days):
    days.step = 6
    CanvasView(days).press("Rain", "no")
    assert days.observations == [*SEEN, {}, {"Rain": "no"}]
    assert days.evidence == {"Rain": "no"}
    StatusView(days).clear()
    assert days.observations == []
    days.undo()
    days.undo()
    assert days.observations == SEEN


def test_observations_follow_renames_and_say_what_is_dropped(days):
    days.network = days.network.renamed("Umbrella", "Brolly")
    assert days.observations[2] == {"Brolly": "no"}
    days.network = bn.Network([days.network["Rain"]])
    assert days.observations == []
    assert "Brolly" in days.notice.text


def test_nothing_is_lost_when_time_stops_and_starts_again(days):
    timed = days.network
    days.update(step=2, interventions={"Rain": "yes"})
    days.network = timed.replacing([timed["Rain"].replace(parents=(), cpt=[0.5, 0.5], starts=())])
    assert (days.step, days.evidence) == (0, SEEN[0])
    assert "keep their 4 observations" in days.notice.text
    days.network = timed
    assert days.observations == SEEN
    assert "step 0" in days.notice.text
    assert "every step" in days.notice.text


def test_a_long_run_is_saved_whole_and_small():
    workspace = bn.Workspace(bn.examples.umbrella_days())
    cells = np.random.default_rng(0).choice(["yes", "no", None], 10_000)
    workspace.update(observations=pd.DataFrame({"Umbrella": cells}), steps=10_005, step=7)
    workspace.evidence = {"Rain": {"yes": 0.2, "no": 0.9}}
    assert workspace.version.unsaved
    data = workspace.encoded("run.bn.json").data
    again = formats.parse(data, "run.bn.json")
    assert (again.observations, again.steps) == (workspace.observations, 10_005)
    assert len(data) < 40_000


def test_bad_steps_are_refused_and_change_nothing(days):
    for change, cause in [({"steps": 3}, "Step 4 has"), ({"step": 8}, "the last is 7")]:
        with pytest.raises(bn.NetworkError, match=cause):
            days.update(**change)
    assert (days.steps, days.step) == (8, 0)
    with pytest.raises(bn.NetworkError, match="over time"):
        bn.Workspace(bn.examples.asia()).observations = [{"xray": "yes"}]


def test_an_impossible_step_is_named_and_cleared():
    workspace = bn.Workspace(with_season())
    workspace.observations = [{"Rain_1": "b"}, {}, {"Rain": "no", "Umbrella": "yes"}]
    assert workspace.beliefs.impossible_step == 2
    StatusView(workspace).clear_step(2, "Rain")
    assert workspace.beliefs.values is not None


def test_a_static_node_keeps_one_finding():
    workspace = bn.Workspace(with_season(), {"Rain_1": "a"})
    workspace.step = 3
    CanvasView(workspace).press("Umbrella", "no")
    assert workspace.observations == [{"Rain_1": "a"}, {}, {}, {"Umbrella": "no"}]
    CanvasView(workspace).press("Rain_1", "b")
    assert workspace.observations == [{}, {}, {}, {"Umbrella": "no", "Rain_1": "b"}]


@pytest.mark.parametrize("forced", [{}, {"Rain_1": "a"}, {"Rain": "yes"}])
@pytest.mark.parametrize("smoothed", [False, True])
def test_the_ordinary_network_of_a_step_has_its_beliefs(forced, smoothed):
    workspace = bn.Workspace(with_season(), interventions=forced)
    workspace.update(observations=[*SEEN, {"Rain": {"yes": 0.3, "no": 1}}], smoothed=smoothed)
    for step in range(workspace.steps):
        workspace.step = step
        ordinary = workspace.situation.unrolled
        assert ordinary.with_policies.nodes[:3] == workspace.network.nodes
        assert ordinary.marginals()[:6] == pytest.approx(workspace.beliefs.values)


def test_a_draft_keeps_the_observations(page):
    ui = page.run(bn.examples.umbrella_days())
    ui.do("timeline.cycle", node="Umbrella", step=3)
    again = page.run(bn.examples.umbrella_days())
    again.restore()
    assert again.workspace.observations == [{}, {}, {}, SEEN[0]]
