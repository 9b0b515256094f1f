import re

import pytest
from rich.cells import cell_len

from fcbtool.cli.learn.classroom import starter_card
from fcbtool.learn.lessons import lessons
from fcbtool.learn.practice import Practice

LESSONS = {lesson.name: lesson for lesson in lessons()}


@pytest.mark.parametrize(("lang", "width", "done"), [("en", 80, "Lesson done."), ("th", 36, "จบบทเรียน ")])
def test_every_lesson_is_played_to_its_end_after_every_wrong_move(fcb, monkeypatch, lang, width, done):
    monkeypatch.setenv("COLUMNS", str(width))
    typed = []
    for lesson in lessons():
        typed.append("")
        for step in lesson.steps:
            typed += [at + 1 for at in sorted(range(len(step.choices)), key=lambda at: at == step.answer)]
    code, shown, errors = fcb(f"learn --lang {lang}", "".join(f"{line}\n" for line in typed))
    assert (code, errors) == (0, "") and shown.endswith("fcb play ember-rush\n")
    assert " ".join(shown.split()).count(done) == len(LESSONS)
    assert max(map(cell_len, shown.splitlines())) <= width
    assert bool(re.search(r"\b(?:You|Opponent|your)\b", shown)) == (lang == "en")


@pytest.mark.parametrize("name", LESSONS)
def test_the_engine_agrees_with_the_lesson(name):
    practice = Practice(LESSONS[name], starter_card)
    while step := practice.step:
        assert sum(choice.is_right for choice in step.choices) == 1
        assert [practice.is_legal(choice.move) for choice in step.choices] == [not c.illegal for c in step.choices]
        practice.go_on()
    assert (practice.game.winner == 0) == (name in ("center", "link", "items", "penetrate", "impact"))


@pytest.mark.parametrize(
    ("name", "choice", "result"),
    [
        ("level", 1, "Slagjaw Dragon goes to the drop zone: a newer card has taken its place."),
        ("center", 1, "Mossback Dragon survives: power 4000 falls short of its DEF 5000."),
        ("counter", 0, "Opponent wins on turn 3: you have no life left."),
        ("penetrate", 0, "Soulguard keeps Old Ironbark on the field."),
    ],
)
def test_a_wrong_move_is_played_out_and_taken_back(name, choice, result):
    practice = Practice(LESSONS[name], starter_card)
    where = practice.game.where.copy()
    assert practice.tried(practice.step.choices[choice].move)[-1].text == result and practice.game.where == where


def test_no_input_lists_the_lessons_and_leaves(fcb):
    code, shown, _ = fcb("learn")
    assert code == 0 and "9  Impacts" in shown


def test_a_lesson_by_number_or_name(fcb):
    assert fcb("learn 7") == fcb("learn soulguard") == fcb("learn Penetrate")
    assert "Lesson 7 of 9" in fcb("learn 7")[1]
    for name in ("0", "10", "chess", "9" * 5000):
        code, _, errors = fcb(f"learn {name}")
        assert code == 2 and "from 1 to 9" in errors


def test_help_in_a_lesson(fcb):
    shown = fcb("learn 7", b"h\nc ironbark\nc soul\nc 1\n\xff\n99\nb\nq\n")[1]
    assert "Hint: 3" in shown and "Soulguard: When" in shown and "soul: The cards" in shown and "Right." not in shown
