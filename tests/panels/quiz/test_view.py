import bnwidgets as bn


def test_new_questions_follow_an_edit_and_old_ones_do_not():
    quiz = bn.quiz(bn.examples.burglary(), 0)
    before = quiz.screen.parts()["panel"]
    quiz.network = bn.examples.asia()
    assert quiz.screen.parts()["panel"] == before
    quiz.screen.handle("quiz.renew", {})
    assert quiz.questions == bn.quiz(bn.examples.asia(), quiz.seed).questions


def test_names_stay_text():
    name = "<img src=x onerror=alert(1)>"
    quiz = bn.quiz(bn.examples.burglary().renamed("Alarm", name), 0, 20)
    html = quiz.screen.views["quiz"].offline().apart[0]["html"]
    assert "&lt;img" in html and "<img" not in html and "data-op" not in html
