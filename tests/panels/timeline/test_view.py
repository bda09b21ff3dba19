import json

import numpy as np
import pytest

import bnwidgets as bn
from bnwidgets.publish.contents import contents_of
from bnwidgets.publish.page import page_data

UMBRELLAS = ["yes", "yes", "no", "yes", "yes"]


@pytest.fixture
def panel():
    return bn.TimelinePanel(bn.examples.umbrella_days(), {"Umbrella": UMBRELLAS}, steps=6)


def window(widget):
    return widget.screen.views["timeline"].context()["window"]


def upload(widget, text):
    return widget.screen.handle("timeline.upload", {"filename": "a.csv", "data": text.encode()})


def test_the_window_has_the_books_numbers(panel):
    rain = window(panel)["rows"][0]
    assert rain["filtered"] == [[0.81818, 0.88336, 0.19067, 0.73079, 0.86734, 0.64694]]
    assert rain["smoothed"][0] == pytest.approx(
        [0.8673, 0.8204, 0.3075, 0.8204, 0.8673, 0.6469], abs=5e-5
    )
    assert rain["likeliest"] == [0, 0, 1, 0, 0]


def test_it_is_offered_and_opened_only_over_time():
    assert "data-timeline" in bn.explore(bn.examples.corridor())._panel
    assert ">Time<" in bn.explore(bn.examples.corridor())._tabs
    assert ">Time<" not in bn.explore(bn.examples.asia())._tabs
    assert "network over time" in bn.TimelinePanel(bn.examples.asia())._panel


def test_an_upload_keeps_blank_steps_and_names_what_it_leaves_out(panel):
    upload(panel, "Day;umbrella\n1;YES\n2;\n3;no\n")
    assert panel.observations == [{"Umbrella": "yes"}, {}, {"Umbrella": "no"}]
    assert panel.steps == 6
    assert "Left out Day" in panel.workspace.notice.text


@pytest.mark.parametrize(
    ("text", "cause"), [("Umbrella\nyes\nmaybe\n", "maybe"), ("Hat,Coat\na,b\n", "Hat")]
)
def test_a_table_that_does_not_fit_changes_nothing(panel, text, cause):
    assert cause in upload(panel, text)["error"]
    assert len(panel.observations) == 5


def test_a_long_run_sends_only_the_steps_in_view(panel):
    panel.observations = {"Umbrella": np.resize(UMBRELLAS, 10_000).tolist()}
    panel.screen.handle("timeline.go", {"value": "5,000"})
    assert (window(panel)["start"], window(panel)["span"]) == (4988, 24)
    assert len(json.loads(panel._panel)) < 6000
    with pytest.raises(bn.TooLargeError, match=r"10,000 steps.* for 100\."):
        page_data(contents_of(panel)[0])
