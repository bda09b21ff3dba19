from playwright.sync_api import expect

COLLIDER = """
net = bn.Network([bn.Node("A", [1, 2]), bn.Node("B", [1, 2], ["A", "C"]), bn.Node("C", [1, 2])])
ui = bn.LearningPanel(net)
ui
"""
CSV = b"A,B,C\n1,1,2\n2,2,2\n2,2,2\n1,1,2\n"


def test_an_upload_shows_its_counts_and_sliders_preview_until_applied(lab):
    panel = lab.show(COLLIDER)
    file = {"name": "cases.csv", "mimeType": "text/csv", "buffer": CSV}
    panel.get_by_label("Upload data").set_input_files(file)
    counts = panel.get_by_role("table", name="Counts of B")
    expect(counts.locator("td[title]")).to_have_text(list("00200002"))
    table = panel.get_by_role("table", name="Learned table of B")
    expect(table.locator(".bnw-unobserved")).to_have_count(2)

    panel.get_by_label("Pseudocount").focus()
    lab.page.keyboard.press("PageUp")
    expect(table).to_contain_text("2 + 1 / 2 + 2 = 0.75")
    expect(panel.get_by_role("group", name="C, learned")).to_contain_text("83.3%")

    box = panel.get_by_label("Rows used").bounding_box()
    middle = box["y"] + box["height"] / 2
    lab.page.mouse.move(box["x"] + box["width"] - 6, middle)
    lab.page.mouse.down()
    lab.page.mouse.move(box["x"] + box["width"] / 2, middle, steps=6)
    expect(panel.get_by_role("group", name="C, learned")).to_contain_text("75.0%")
    lab.page.mouse.up()
    assert lab.value("ui.network is net")

    panel.get_by_role("button", name="Apply").click()
    expect(panel).to_contain_text("The network has these tables")
    assert lab.value("ui.network['C'].cpt.tolist()") == [0.25, 0.75]
    lab.run("ui.workspace.undo()")
    assert lab.value("ui.network is net")


def test_a_named_file_gives_an_empty_network_its_nodes(lab):
    panel = lab.show(
        "bn.examples.play_tennis().to_csv('tennis.csv', index=False); bn.LearningPanel(None)"
    )
    panel.get_by_placeholder("or name a file").click()
    lab.page.keyboard.type("tennis.csv\n")
    panel.get_by_role("button", name="Create nodes").click()
    panel.get_by_label("Node", exact=True).select_option("PlayTennis")
    expect(panel.get_by_role("table", name="Learned table")).to_contain_text("5 / 14 = 0.357")


REOPENED = """
net = bn.examples.asia()
net.sample(300, seed=1).to_csv("clinic.csv", index=False)
ui = bn.LearningPanel(net, "clinic.csv")
ui
"""


def test_a_file_counts_once_after_changing_arcs_saving_and_reopening(lab):
    panel = lab.show(REOPENED)
    panel.get_by_role("button", name="Apply").click()
    expect(panel).to_contain_text("The network has these tables")
    lab.run("net = ui.network.with_edge('asia', 'smoke').without_edge('tub', 'either')")
    lab.run("net.with_cpt('asia', [0.1, 0.9]).save('c.bn.json')")
    panel = lab.show("ui = bn.LearningPanel(bn.load('c.bn.json'), 'clinic.csv'); ui")
    expect(panel.get_by_label("Keep the tables of asia")).to_be_checked()
    panel.get_by_role("button", name="Apply").click()
    expect(panel).to_contain_text("The network has these tables")
    cases = "[round(ui.network[name].experience.sum()) for name in ('smoke', 'either')]"
    assert lab.value(cases) == [320, 320]
    assert lab.value("ui.network['asia'].cpt.tolist()") == [0.1, 0.9]
