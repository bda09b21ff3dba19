from playwright.sync_api import expect

PANELS = """
import ipywidgets
ws = bn.Workspace(bn.examples.burglary())
ipywidgets.HBox([bn.MarginalsPanel(ws), bn.QueryPanel(ws)])
"""


def test_queries_stay_live_with_the_evidence_or_their_own_conditions(lab):
    widgets = lab.show(PANELS)
    marginals, queries = widgets.nth(0), widgets.nth(1)
    queries.get_by_label("New query…").select_option("Burglary")
    queries.get_by_label("Add condition…").select_option("Alarm")
    expect(queries.get_by_role("group", name="P(Burglary | Alarm = yes)")).to_contain_text("37.4%")
    queries.get_by_label("New query…").select_option("Burglary")
    marginals.get_by_role("button", name="JohnCalls = yes").click()
    marginals.get_by_role("button", name="MaryCalls = yes").click()
    calls = queries.get_by_role("group", name="P(Burglary | JohnCalls = yes, MaryCalls = yes)")
    expect(calls).to_contain_text("28.4%")
    lab.run("ws.network = ws.network.with_cpt('Burglary', [0, 1])")
    expect(calls).to_contain_text("100%")
    expect(queries).not_to_contain_text("37.4%")
