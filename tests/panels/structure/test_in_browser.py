from playwright.sync_api import expect


def test_arcs_are_learned_within_the_rules_as_one_undo_step(lab):
    ui = lab.show(
        "bn.examples.sprinkler().sample(3000, seed=0).to_csv('days.csv', index=False)\n"
        "ui = bn.explore(); ui"
    )
    ui.get_by_role("tab", name="Data").click()
    ui.get_by_text("Learn arcs", exact=True).click()
    expect(ui).to_contain_text("search for the arcs")
    ui.get_by_placeholder("or name a file").click()
    lab.page.keyboard.type("days.csv\n")
    ui.get_by_text("Rules", exact=True).click()
    ui.get_by_label("Child", exact=True).select_option("Rain")
    lab.settle()
    ui.get_by_role("button", name="Require", exact=True).click()
    expect(ui.get_by_role("group", name="Required")).to_contain_text("Cloudy → Rain")
    ui.get_by_label("Most parents").select_option("2")
    ui.get_by_label("Tier of WetGrass").select_option("2")
    ui.get_by_role("button", name="Learn arcs and tables").click()
    expect(ui).to_contain_text("Learned 4 arcs")
    assert lab.value("('Cloudy', 'Rain') in ui.network.edges")
    expect(ui.locator(".bnw-card").filter(has_text="tier 2")).to_have_count(1)
    ui.get_by_role("button", name="How sure is each arc?").click()
    expect(ui.locator(".bnw-arc-label")).to_have_text(["100%"] * 4)
    expect(ui.locator(".bnw-arc[data-tone=reversible]")).to_have_count(1)
    ui.get_by_role("button", name="Undo").click()
    expect(ui.locator(".bnw-card")).to_have_count(0)


def test_a_suggestion_changes_nothing_until_it_is_taken(lab):
    ui = lab.show(
        "lawn = bn.examples.sprinkler(); drawn = lawn.without_edge('Rain', 'WetGrass')\n"
        "ui = bn.explore(drawn, data=lawn.sample(3000, seed=0)); ui"
    )
    ui.get_by_role("tab", name="Learn arcs").click()
    ui.get_by_role("button", name="Suggest arcs").click()
    expect(ui).to_contain_text("1 to add, 0 to reverse, 0 to drop")
    assert lab.value("ui.network is drawn")
    ui.get_by_role("button", name="Add Rain → WetGrass").click()
    expect(ui).to_contain_text("no more changes")
    expect(ui.locator(".bnw-arc")).to_have_count(4)
