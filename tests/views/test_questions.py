"""Every page is found by the question that it answers."""

import html
import json
import re

import pytest

import bnwidgets as bn
from bnwidgets.panels.registry import registered

PAGES = [page for pages in registered().values() for page in pages]


def part(ui, name):
    return html.unescape(json.loads(ui.screen.parts().get(name, '""')))


def listed(ui):
    return re.findall(r'<option value="([^"]+)"', part(ui, "questions"))


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_a_registered_page_and_each_of_its_sections_answers_a_question(page):
    sections = getattr(page, "sections", {}).values()
    for question in [page.question, *(section.question for section in sections)]:
        assert question.endswith("?")
        assert listed(bn.explore()).count(question) == 1


def test_no_two_pages_answer_one_question():
    assert len({page.question for page in PAGES}) == len(PAGES)


@pytest.mark.parametrize("example", [None, "asia", "oil_wildcatter", "umbrella_days"])
def test_every_question_opens_a_page_that_has_something_to_say(example):
    ui = bn.explore(example and getattr(bn.examples, example)())
    for question in listed(ui):
        assert "error" not in ui.screen.handle("explorer.ask", {"value": question})
        assert re.sub("<.*?>", "", part(ui, "panel")).strip() or "grid" in ui.screen.parts()


def test_a_question_opens_its_section():
    ui = bn.explore(bn.examples.kidney_stones())
    (question,) = (each for each in listed(ui) if "adjust for" in each)
    ui.screen.handle("explorer.ask", {"value": question})
    assert f'title="{question}" aria-pressed="true"' in part(ui, "panel")
    assert "No page answers" in ui.screen.handle("explorer.ask", {"value": "Why?"})["error"]


def test_the_questions_that_suit_the_network_come_first():
    def place(net):
        return listed(bn.explore(net)).index("What is the best decision?")

    assert place(bn.examples.oil_wildcatter()) == 1
    assert place(bn.examples.asia()) > 15


def test_a_panel_of_ones_own_may_have_a_question_or_none():
    class Silent(bn.Panel):
        template = "<p>Hello</p>"

    class Asking(bn.Panel):
        template, question = "<p>42</p>", "Is <b> & 42?"

    ui = bn.explore(bn.examples.asia(), tabs=["Table", Silent, Asking])
    assert listed(ui)[1:] == ["Is <b> & 42?"]
    assert "<b>" not in ui.screen.parts()["questions"]
    assert listed(bn.explore(tabs=["Table", Silent])) == []
