"""What several pages do, they do alike."""

import pytest

import bnwidgets as bn
from tests.panels.pages import DataTab

ASIA = bn.examples.asia()


@pytest.mark.parametrize("page", ["decide", "independence", "intervention"])
def test_an_unknown_section_is_refused(page):
    assert "has no part 'nowhere'" in DataTab(ASIA).refusal(f"{page}.show", section="nowhere")


def test_likeliest_has_a_deleted_target_again_after_undo():
    tab = DataTab(ASIA)
    tab.do("most_probable.add", value="lung")
    tab.edit("without_node", "lung")
    tab.workspace.undo()
    assert tab.screen.views["most_probable"].context()["targets"] == ["lung"]


def test_each_list_of_a_page_is_turned_on_its_own():
    rows = ",".join(f"c{at}" for at in range(30)) + "\n" + ",".join("a" * 30)
    tab = DataTab(bn.Network(bn.Node(f"n{at}", ["a", "b"]) for at in range(15)), rows)
    assert "&#34;of&#34;: &#34;free&#34;" in tab.html()
    tab.do("reading.turn", page=1, of="free")
    assert "11–15 of 15" in tab.text() and "1–20 of 30" in tab.text()
    tab.do("reading.turn", page=1)
    assert "11–15 of 15" in tab.text() and "21–30 of 30" in tab.text()


def test_naive_bayes_takes_any_data_file_first_and_says_that_it_copied(tmp_path):
    bn.examples.play_tennis().to_csv(path := tmp_path / "tennis.dat", index=False)
    panel = bn.NaiveBayesPanel(path, "PlayTennis")
    assert panel.network["PlayTennis"].cpt == pytest.approx([5 / 14, 9 / 14])
    assert "align" in panel.screen.handle("naive_bayes.copy", {})["result"]["copy"]
    assert panel.workspace.notice.text == "Copied the working as LaTeX."
