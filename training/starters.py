"""Makes the starter decks' skills, under each rule set: `python -m training.starters`, on a compiled build."""

from pathlib import Path

from fcbtool.cards.rulesets import RULE_SETS
from fcbtool.lab.practice.courses import DEFAULT_PRACTICE, Course, Subject
from fcbtool.lab.practice.school import attend
from fcbtool.lab.practice.shelf import SUFFIX
from fcbtool.lab.running.packing import Packer
from fcbtool.lab.running.workers import Workers, usable_cores
from fcbtool.policies.learned.skill import read_skill
from tests.real_decks import starter_decks

FOLDER = Path(__file__).resolve().parents[1] / "db" / "skills"


def subjects():
    decks, packer = starter_decks().values(), Packer()
    return [Subject.of(deck, rules, DEFAULT_PRACTICE, 0, packer) for rules in RULE_SETS.values() for deck in decks]


def practised(wanted, backend):
    """Afresh, whatever is shipped or cached."""
    courses = [Course(subject) for subject in wanted]
    try:
        attend(courses, backend, lambda *_: None)
    finally:
        backend.close()
    return [course.skill() for course in courses]


if __name__ == "__main__":
    skills = practised(subjects(), Workers(usable_cores()))
    FOLDER.mkdir(exist_ok=True)
    for path in FOLDER.glob(f"*{SUFFIX}"):
        path.unlink()
    for subject, skill in zip(subjects(), skills, strict=True):
        (FOLDER / (subject.key() + SUFFIX)).write_bytes(skill)
        exam = read_skill(skill)
        verdict = "" if exam.trusted else ", so it plays as balanced"
        print(f"{subject.deck.name}, {dict(subject.rules)['name']}: {exam.wins / exam.games:.1%} in its exam{verdict}")
