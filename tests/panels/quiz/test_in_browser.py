"""Answering exercises, in JupyterLab and with no kernel."""

from playwright.sync_api import expect

import bnwidgets as bn


def answer_wrongly_then_rightly(widget, questions):
    for at, question in enumerate(questions):
        form = widget.locator(".bnw-question").nth(at)
        expect(form.locator(".bnw-worked")).to_be_hidden()
        expect(form.get_by_text("Right.", exact=True)).to_be_hidden()
        wrong = next(choice for choice in question.choices if choice != question.answer)
        form.get_by_role("radio", name=wrong, exact=True).click()
        expect(form).to_contain_text("Not quite.", use_inner_text=True)
        expect(form.locator(".bnw-worked")).to_be_visible()
        form.get_by_role("radio", name=question.answer, exact=True).click()
        expect(form.get_by_text("Right.", exact=True)).to_be_visible()
        expect(form).not_to_contain_text("Not quite.", use_inner_text=True)


def test_quizzes_mark_answers_and_keep_them_apart(lab):
    widgets = lab.show("q = bn.quiz(bn.examples.burglary(), seed=1); q", "q")
    expect(widgets).to_have_count(2)
    answer_wrongly_then_rightly(widgets.first, bn.quiz(bn.examples.burglary(), seed=1).questions)
    widgets.last.get_by_role("radio").first.press("Space")
    expect(widgets.locator(":checked")).to_have_count(6)
    widgets.first.get_by_role("button", name="New questions").click()
    expect(widgets.first).to_contain_text("seed 2")
    expect(widgets.first).to_contain_text(lab.value("q.questions[0].prompt"))
    expect(widgets.locator(":checked")).to_have_count(0)


def test_an_exported_quiz_marks_answers(offline):
    quiz = bn.quiz(bn.examples.student(), seed=2)
    page = offline(quiz)
    answer_wrongly_then_rightly(page, quiz.questions)
    expect(page.get_by_role("button", name="New questions")).to_have_count(0)
