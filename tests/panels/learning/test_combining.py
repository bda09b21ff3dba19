import pickle

import numpy as np
import pytest

import bnwidgets as bn
from bnwidgets.model.intervals import Bins
from bnwidgets.network.recutting import set_intervals
from bnwidgets.panels.learning.view import WORTHS
from tests.gated import fever
from tests.panels.pages import DataTab

ASIA = bn.examples.asia()
FEW, MORE = ASIA.sample(20, seed=0), ASIA.sample(300, seed=1)


def loaded(network, rows=FEW):
    return DataTab(network, rows.to_csv(index=False))


def applied(tab):
    tab.do("learning.apply")
    return tab.workspace.network


def assert_same(a, b):
    for x, y in zip(a.members, b.members, strict=True):
        assert x.cpt == pytest.approx(y.cpt)
        assert np.all(x.experience == pytest.approx(y.experience))


def test_by_default_the_data_are_added_to_typed_tables_and_the_page_says_so():
    tab = loaded(ASIA)
    assert "Each table row is worth 10 cases" in tab.text("learning")
    assert_same(applied(tab), ASIA.updated(FEW, 10))
    assert tab.workspace.network["tub"].cpt.all()


def test_applying_again_counts_no_row_twice_even_after_renames_and_undo():
    tab = loaded(ASIA)
    applied(tab)
    tab.edit("renamed", "tub", "TB")
    for worth in (100, 0, 5):
        tab.do("learning.weigh", value=WORTHS.index(worth))
        assert_same(applied(tab), ASIA.updated(FEW, worth))
        assert "The network has these tables" in tab.text("learning")
        tab.workspace.undo()
    tab.workspace.undo()
    tab.workspace.undo()
    assert tab.workspace.network is ASIA
    assert_same(applied(tab), ASIA.updated(FEW, 10))


def test_another_file_adds_to_the_cases_of_the_first_unless_told_otherwise():
    tab = loaded(ASIA)
    first = applied(tab)
    tab.upload(MORE.to_csv(index=False), "more.csv")
    assert "Add to the cases already behind" in tab.text("learning")
    assert_same(applied(tab), first.updated(MORE))
    tab.do("learning.trust", value=False)
    assert_same(applied(tab), first.updated(MORE, 10))


def test_tables_fitted_to_these_rows_elsewhere_are_recognised(tmp_path):
    ASIA.fit(MORE, 1).save(tmp_path / "a.bn.json")
    tab = loaded(bn.load(tmp_path / "a.bn.json"), MORE)
    assert_same(applied(tab), ASIA.fit(MORE))


def test_so_are_those_that_em_fitted():
    rows = MORE.mask(np.arange(MORE.size).reshape(MORE.shape) % 16 == 2)
    text = loaded(ASIA.fit(rows, 1), rows).text("learning")
    assert "worth" not in text and "already behind" not in text
    assert "already behind" in loaded(ASIA.updated(rows, 500), rows).text("learning")


def test_arcs_drawn_after_creating_nodes_learn_from_the_rows_alone_but_typing_stays():
    tab = loaded(None, MORE)
    tab.do("learning.create")
    tab.edit("with_edge", "smoke", "bronc")
    assert "is worth" not in tab.text("learning")
    assert_same(applied(tab), bn.learn(MORE.astype(str), [("smoke", "bronc")]))
    tab.edit("with_cpt", "smoke", [0.9, 0.1])
    assert "Keep the tables of smoke," in tab.text("learning")
    assert applied(tab)["smoke"].cpt.tolist() == [0.9, 0.1]


def test_a_lock_keeps_a_gate_and_follows_a_rename():
    net = fever()
    (gate,) = (node.name for node in net.members if node.gate)
    tab = loaded(net, net.sample(50, seed=0))
    assert "become plain tables unless locked" in tab.text("learning")
    tab.do("learning.lock", node=gate, value=True)
    tab.edit("renamed", gate, "Hot")
    assert "Locked Hot" in tab.text("learning")
    after = applied(tab)
    assert after["Hot"].gate and after["Hot"].cpt == pytest.approx(net[gate].cpt)
    assert tab.screen.views["learning"].marks().nodes["Hot"].tag == "locked"


def test_each_row_shows_its_cases_and_intervals():
    tab = loaded(ASIA)
    tab.do("learning.choose", value="tub")
    rows = tab.screen.views["learning"].context()["sheet"].rows
    shown = [[row.cases, *(end for c in row.cells for end in (c.low, c.high))] for row in rows]
    assert shown == pytest.approx(ASIA.updated(FEW, 10).cpt_intervals("tub").to_numpy())
    assert [row.thin for row in rows] == [True, False]


@pytest.mark.filterwarnings("ignore::bnwidgets.NetworkWarning")
def test_em_is_taken_a_step_at_a_time():
    rows = MORE.mask(np.random.default_rng(0).random(MORE.shape) < 0.2)
    tab, expected = loaded(ASIA, rows), ASIA
    tab.do("learning.step_by_step", value=True)
    for _ in range(2):
        counts = expected.counts("either", rows, one_step=True)
        assert f"{counts.iloc[-1, -1]:.0f}"[:2] in tab.text("learning")
        tab.do("learning.step")
        expected = expected.fit(rows, max_iterations=1)
        assert_same(tab.workspace.network, expected)
    assert "log-likelihood" in tab.workspace.notice.text


def reopened(tab, path):
    tab.workspace.save(path := path / "asia.bn.json", overwrite=True)
    return bn.load(path)


@pytest.mark.parametrize("before", [{}, {"cpt": [0.5, 0.5], "experience": 4}])
def test_a_fit_that_moves_no_number_still_counts_its_cases(before):
    net = bn.Network([bn.Node("Coin", ["yes", "no"], **before)])
    tab = DataTab(net, "Coin\n" + "yes\nno\n" * 50)
    assert "A preview, until you apply it" in tab.text("learning")
    coin = applied(tab)["Coin"]
    assert (coin.experience, coin.unfilled) == (100 + before.get("experience", 0), None)


def test_a_fit_keeps_its_report_so_python_validates_with_its_pseudocount():
    tab = loaded(bn.Network([node.replace(cpt=None) for node in ASIA.members]))
    tab.do("learning.smooth", value=5)
    assert applied(tab).fit_report == ASIA.fit(FEW, 5).fit_report


def test_files_of_one_name_add_up_from_two_folders_and_an_upload_is_a_correction(tmp_path):
    tab = DataTab(ASIA)
    for folder, rows in ("2023", FEW), ("2024", MORE):
        (tmp_path / folder).mkdir()
        rows.to_csv(tmp_path / folder / "cases.csv", index=False)
        tab.shared.load(tmp_path / folder / "cases.csv")
        assert "corrected copy" not in tab.text("learning")
        applied(tab)
    assert_same(tab.workspace.network, ASIA.updated(FEW, 10).updated(MORE))
    tab.upload(MORE[:100].to_csv(index=False))
    assert "corrected copy" in tab.text("learning")
    assert_same(applied(tab), ASIA.updated(FEW, 10).updated(MORE[:100]))
    assert "take the place of" in tab.workspace.notice.text
    assert "corrected copy" not in tab.text("learning")


def test_no_row_counts_twice_after_saving_and_reopening(tmp_path):
    tab = loaded(ASIA)
    applied(tab)
    tab = DataTab(reopened(tab, tmp_path), MORE.to_csv(index=False), "more.csv")
    assert_same(applied(tab), both := ASIA.updated(FEW, 10).updated(MORE))
    for rows in FEW, MORE:
        tab = DataTab(reopened(tab, tmp_path), rows.to_csv(index=False, sep=";"), "copy.csv")
        tab.edit("renamed", "tub", "TB")
        text = tab.text("learning")
        assert "The network has these tables" in text and "Untick" not in text
        assert_same(applied(tab), both)
        tab.edit("renamed", "TB", "tub")


def test_going_back_to_an_earlier_file_loses_none_of_the_later_one():
    tab = loaded(ASIA)
    for rows, name in (FEW, "a.csv"), (MORE, "b.csv"), (FEW, "a.csv"):
        tab.upload(rows.to_csv(index=False), name)
        applied(tab)
    assert_same(tab.workspace.network, ASIA.updated(FEW, 10).updated(MORE))


def test_after_reopening_a_table_that_was_locked_still_learns(tmp_path):
    tab = loaded(ASIA)
    tab.do("learning.lock", node="smoke", value=True)
    applied(tab)
    assert_same(applied(loaded(reopened(tab, tmp_path))), ASIA.updated(FEW, 10))


@pytest.mark.parametrize("blanks", [0, 0.1])
def test_after_reopening_the_folds_and_the_fit_start_from_the_same_tables(tmp_path, blanks):
    rows = MORE.mask(np.random.default_rng(0).random(MORE.shape) < blanks)
    tab = loaded(ASIA.with_cpt("xray", None), rows)
    tab.do("learning.weigh", value=WORTHS.index(100))
    tab.do("learning.smooth", value=1)
    first = applied(tab)
    tab.edit("renamed", "tub", "TB")
    again = tab.reopened(tmp_path)
    again.upload(rows.to_csv(index=False))
    assert again.shared.validation is None
    for each in tab, again:
        each.do("validation.aim", value="bronc")
        each.do("validation.validate")
        assert not each.shared.validation.remarks
    assert again.shared.validation.log_loss == pytest.approx(tab.shared.validation.log_loss)
    assert again.shared.validation.method.endswith("at 100 cases a row")
    assert_same(applied(again), first)
    again.do("learning.weigh", value=WORTHS.index(5))
    assert "learned from these 300 rows already" in again.text("learning")


def test_tables_that_became_alike_get_their_own_earlier_numbers_back(tmp_path):
    nodes = [bn.Node("A", ["y", "n"], cpt=[0.5, 0.5]), bn.Node("B", ["y", "n"], cpt=[0.75, 0.25])]
    rows = "A,B\n" + "y,y\n" * 5 + "y,n\n" * 5
    tab = DataTab(bn.Network(nodes), rows)
    tab.do("learning.weigh", value=WORTHS.index(20))
    assert applied(tab)["A"].cpt.tolist() == applied(tab)["B"].cpt.tolist()
    again = tab.reopened(tmp_path)
    again.upload(rows)
    assert again.shared.start(again.shared.cases()).network == bn.Network(nodes).replacing(
        node.replace(position=again.workspace.positions[node.name]) for node in nodes
    )


def test_a_fold_that_cannot_start_from_the_earlier_table_says_so(tmp_path):
    applied(tab := loaded(ASIA, MORE))
    tab.edit("with_cpt", "smoke", [0.9, 0.1])
    tab = loaded(reopened(tab, tmp_path), MORE)
    tab.do("validation.aim", value="bronc")
    tab.do("validation.validate")
    assert "may hold these cases, so every fold learned them from nothing" in tab.text("validation")
    with pytest.warns(bn.NetworkWarning, match="learned from these cases"):
        (tmp_path / "more.csv").write_text(MORE.to_csv(index=False))
        bn.validate(tab.workspace.network, tmp_path / "more.csv", "bronc", None)


def test_an_edited_table_stays_out_of_the_folds_after_applying_again():
    applied(tab := loaded(ASIA, MORE))
    tab.edit("with_cpt", "smoke", [0.9, 0.1])
    applied(tab)
    tab.do("validation.validate")
    assert "smoke may hold these cases" in tab.text("validation")


def test_the_page_leads_with_the_largest_changes_and_folds_the_notation():
    tab = loaded(ASIA, MORE.drop(columns="either").assign(smoke=["yes"] * 290 + [None] * 10))
    tab.do("learning.hide", nodes=["either"])
    smoke = applied(tab)["smoke"].cpt[0]
    lead, folded = tab.html("learning").split('<details data-key="working">')
    assert "<i>m</i>" in folded and "<i>m</i>" not in lead and "EM" not in lead
    text = tab.text("learning")
    assert f"What changes most Before After smoke = yes 50.0% {smoke:.1%}" in text
    assert "10 rows have blanks, and are used all the same. Hidden: either." in text


def test_the_method_names_what_the_folds_start_from():
    given = bn.validate(ASIA, MORE, "bronc", experience={"tub": 5, "lung": 20}, fixed="either")
    assert given.method.endswith("at 5 to 20 cases a row, with 1 fixed")


def test_an_unused_column_of_a_frame_may_hold_anything():
    tab = DataTab(ASIA)
    tab.shared.load(FEW.assign(notes=[[at] for at in range(len(FEW))]))
    assert_same(applied(tab), ASIA.updated(FEW, 10))


def test_an_even_prior_is_not_taken_for_smoothing_after_reordering_and_reopening(tmp_path):
    coin = bn.Network([bn.Node("Coin", ["heads", "tails"], cpt=[0.5, 0.5])])
    rows = coin.with_cpt("Coin", [0.8, 0.2]).sample(40, seed=0)
    turned = applied(loaded(coin, rows)).with_states("Coin", ["tails", "heads"])
    turned.save(tmp_path / "coin.bn.json")
    tab = loaded(bn.load(tmp_path / "coin.bn.json"), rows)
    tab.screen.handle("learning.apply", {})
    assert_same(tab.workspace.network, turned)
    assert turned["Coin"].experience == 50


BLANK = bn.Network([node.replace(cpt=None) for node in ASIA.members])
GROWTHS = {
    "arc": lambda net: net.with_edge("smoke", "tub"),
    "arcs": lambda net: net.with_edge("either", "bronc").with_edge("asia", "bronc"),
    "state": lambda net: net.with_states("smoke", ["yes", "no", "once"]),
    "both": lambda net: net.with_edge("smoke", "tub").with_states("smoke", ["yes", "no", "once"]),
}
OTHER_EDITS = {
    "removal": lambda net: net.without_edge("bronc", "dysp"),
    "reversal": lambda net: net.with_reversed_edge("smoke", "bronc"),
    "first state": lambda net: net.with_states("smoke", ["once", "yes", "no"]),
    "lost parent": lambda net: net.without_node("smoke"),
    "order": lambda net: net.with_node(net["dysp"].replace(parents=net["dysp"].parents[::-1])),
}


@pytest.mark.parametrize("reopen", [False, True])
@pytest.mark.parametrize("edit", GROWTHS.values(), ids=GROWTHS)
@pytest.mark.parametrize("first", [ASIA, BLANK, ASIA.fit(FEW, 1)], ids=["typed", "blank", "fitted"])
def test_after_a_new_arc_or_state_the_rows_count_once(tmp_path, first, edit, reopen):
    tab = loaded(first, MORE)
    tab.workspace.network = edit(applied(tab))
    if reopen:
        tab = loaded(reopened(tab, tmp_path), MORE)
    assert_same(applied(tab), applied(loaded(edit(first), MORE)))


@pytest.mark.parametrize("reopen", [False, True])
@pytest.mark.parametrize("edit", OTHER_EDITS.values(), ids=OTHER_EDITS)
def test_so_they_do_after_any_other_change_of_shape(tmp_path, edit, reopen):
    tab = loaded(ASIA, MORE)
    tab.workspace.network = edit(applied(tab))
    if reopen:
        tab = loaded(reopened(tab, tmp_path), MORE)
    # Rows are averaged by the learned joint, so the typed tables come back a little changed.
    for node, other in zip(applied(tab).members, edit(ASIA).updated(MORE, 10).members, strict=True):
        assert node.cpt == pytest.approx(other.cpt, abs=0.01)
        assert np.all(node.experience == pytest.approx(other.experience))


def test_so_they_do_after_an_interval_is_split():
    age = bn.Node("Age", ["young", "old"], cpt=[0.3, 0.7], bins=["[0, 40)", "[40, 80)"])
    first = bn.Network([age, bn.Node("Ill", ["y", "n"], ["Age"], [[0.1, 0.9], [0.4, 0.6]])])
    rows = "Age,Ill\n" + "5,n\n30,y\n70,y\n" * 10

    def split(net):
        return set_intervals(net, "Age", Bins.from_names(["[0, 20)", "[20, 40)", "[40, 80)"])).model

    again = DataTab(split(applied(DataTab(first, rows))), rows)
    assert_same(applied(again), applied(DataTab(split(first), rows)))


def test_a_table_that_was_typed_into_cannot_give_its_rows_back_and_is_kept(tmp_path):
    tab = loaded(ASIA, MORE)
    tab.workspace.network = edited = applied(tab).with_cpt("smoke", [0.9, 0.1])
    for _ in range(2):
        assert "may have counted these rows already" in tab.text("learning")
        assert_same(applied(tab), edited)
        tab = loaded(reopened(tab, tmp_path), MORE)


def test_an_edited_table_remembers_its_rows_through_a_later_file(tmp_path):
    edited = applied(loaded(ASIA, MORE)).without_edge("bronc", "dysp")
    both = applied(tab := DataTab(edited, FEW.to_csv(index=False), "few.csv"))
    assert_same(both, edited.updated(FEW))
    assert_same(applied(loaded(reopened(tab, tmp_path), MORE)), both)


def test_an_earlier_file_is_not_added_again_after_a_new_arc():
    tab = loaded(ASIA)
    for rows, name in (FEW, "a.csv"), (MORE, "b.csv"):
        tab.upload(rows.to_csv(index=False), name)
        applied(tab)
    tab.workspace.network = edited = tab.workspace.network.with_edge("smoke", "tub")
    tab.do("learning.switch", value="a.csv")
    assert_same(applied(tab), edited)


def test_a_kept_table_counts_as_the_slider_says_once_unticked_and_never_as_its_cases_again():
    edited = applied(loaded(ASIA.without_edge("bronc", "dysp"), MORE))
    edited = edited.with_cpt("dysp", [[0.9, 0.1], [0.2, 0.8]])
    tab = loaded(edited, MORE)
    for own_cases in False, True:
        tab.do("learning.trust", value=own_cases)
        assert applied(tab)["dysp"].cpt == pytest.approx(edited.updated(MORE, 10)["dysp"].cpt)
        assert tab.workspace.network["dysp"].experience.sum() == pytest.approx(320)


def test_numbers_typed_after_a_new_arc_are_not_taken_back():
    grown = applied(loaded(BLANK, MORE)).with_edge("asia", "smoke")
    rows = [grown["smoke"].cpt[0], [0.9, 0.1]]
    typed = grown.with_node(grown["smoke"].replace(cpt=rows, experience=grown["smoke"].experience))
    assert_same(applied(loaded(typed, MORE)), typed)


def test_a_new_node_learns_beside_tables_that_are_accounted_for():
    tab = loaded(ASIA, MORE.assign(coin=["h", "t", "t"] * 100))
    applied(tab)
    tab.edit("with_cpt", "smoke", [0.9, 0.1])
    tab.edit("with_edge", "smoke", "tub")
    tab.edit("without_node", "xray")
    tab.edit("with_node", bn.Node("coin", ["h", "t"], cpt=[0.5, 0.5]))
    assert tab.shared.start(tab.shared.cases()).mixed == {"smoke"}
    assert applied(tab)["coin"].cpt[0] == pytest.approx(105 / 310)


@pytest.mark.parametrize("edit", GROWTHS.values(), ids=GROWTHS)
def test_tables_fitted_in_python_are_recognised_after_a_new_arc_or_state(edit):
    after = applied(loaded(edit(BLANK.fit(MORE, 1)), MORE))
    assert [np.sum(node.experience) for node in after.members] == pytest.approx([300] * 8)


def test_after_reopening_a_changed_file_is_a_corrected_copy(tmp_path):
    applied(tab := DataTab(ASIA, FEW.to_csv(index=False), "few.csv"))
    tab.upload(MORE[:200].to_csv(index=False))
    applied(tab)
    for rows in MORE, MORE[:200]:
        tab = loaded(reopened(tab, tmp_path), rows)
        assert "corrected copy" in tab.text("learning")
        assert_same(applied(tab), ASIA.updated(FEW, 10).updated(rows))


def test_a_changed_file_that_others_have_followed_is_not_added_again(tmp_path):
    applied(tab := loaded(ASIA, MORE[:200]))
    tab.upload(FEW.to_csv(index=False), "few.csv")
    both = applied(tab)
    tab = loaded(reopened(tab, tmp_path), MORE)
    assert "give the file another name" in tab.text("learning")
    assert_same(applied(tab), both)


def cases_after(tab, node, *files):
    for rows, name in files:
        tab.upload(rows.to_csv(index=False), name)
        applied(tab)
    return np.sum(tab.workspace.network[node].experience)


A, B = (MORE[:100], "a.csv"), (MORE[100:], "b.csv")


def test_an_earlier_file_takes_nothing_from_a_later_one_after_a_reversal():
    cases_after(tab := DataTab(BLANK), "smoke", A)
    tab.edit("with_reversed_edge", "smoke", "bronc")
    assert cases_after(tab, "smoke", B) == cases_after(tab, "smoke", A) == 220


def test_a_cleared_table_learns_every_file_again():
    cases_after(tab := DataTab(BLANK), "lung", A, B)
    tab.edit("with_cpt", "lung", None)
    assert cases_after(tab, "lung", A, B) == cases_after(tab, "smoke") == 300


def test_rows_that_became_placeholders_are_worth_nothing(tmp_path):
    tab = loaded(BLANK, MORE)
    tab.do("learning.lock", node="smoke", value=True)
    edited = applied(tab).without_edge("smoke", "bronc")
    assert edited["bronc"].unfilled.all() and edited["bronc"].experience == 300
    assert edited.updated(FEW)["bronc"].experience == 20
    tab.workspace.network = edited
    assert cases_after(tab.reopened(tmp_path), "bronc", (MORE, "cases.csv")) == 300
    typed = edited.with_cpt("bronc", [0.9, 0.1])  # It keeps its experience, and so its rows.
    assert applied(loaded(typed, MORE))["bronc"].experience == 300


def test_a_file_that_has_grown_is_known_by_any_name_that_it_has_had(tmp_path):
    copy = A[0], "a (1).csv"
    cases_after(tab := DataTab(ASIA), "smoke", A, copy)
    tab = tab.reopened(tmp_path)
    assert cases_after(tab, "smoke", (MORE, "a.csv")) == 310
    assert cases_after(tab, "smoke", copy, (A[0], "old.csv")) == 310


def test_rows_that_a_namesake_took_the_place_of_can_be_added_under_another_name():
    assert cases_after(tab := DataTab(ASIA), "smoke", A, (B[0], "a.csv")) == 210
    assert cases_after(tab, "smoke", (A[0], "january.csv")) == 310


def test_the_record_follows_a_table_through_python():
    learned = applied(loaded(ASIA, MORE))
    for same in pickle.loads(pickle.dumps(learned)), bn.Network(learned.members):
        assert_same(applied(loaded(same, MORE)), learned)
    assert_same(applied(loaded(more := learned.updated(FEW), MORE)), more)
    assert_same(applied(loaded(anew := learned.fit(FEW), MORE)), anew.updated(MORE))
