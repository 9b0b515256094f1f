"""Finds decks' skills, practising those that have none yet."""

from collections.abc import Callable, Sequence
from typing import Final

from fcbtool.build import is_compiled
from fcbtool.cards.card import Deck
from fcbtool.cards.rulesets import RuleSet
from fcbtool.lab.practice import shelf
from fcbtool.lab.practice.courses import Course, Subject, course_games
from fcbtool.lab.practice.notices import Notices
from fcbtool.lab.practice.school import attend
from fcbtool.lab.running.packing import Packer
from fcbtool.lab.running.workers import Backend

_COMPILED_PACE: Final = 0.001  # seconds a game, at best
_PURE_PACE: Final = 0.01


class Trainer:
    """`backend_for` is told about how many seconds of work are coming, and `progress` the games done and in all."""

    def __init__(
        self,
        packer: Packer,
        backend_for: Callable[[float], Backend],
        notices: Notices,
        progress: Callable[[int, int], None] | None,
    ) -> None:
        self._packer = packer
        self._backend_for = backend_for
        self._notices = notices
        self._progress = progress
        # By the deck's id, since hashing a deck walks every card's tree.
        self._skills: dict[tuple[int, RuleSet, int, int], tuple[Deck, bytes]] = {}

    def practise(self, decks: Sequence[Deck], rules: RuleSet, games: int, attempt: int) -> list[bytes]:
        new = [deck for deck in decks if (id(deck), rules, games, attempt) not in self._skills]
        if new:
            skills = self._found([Subject.of(deck, rules, games, attempt, self._packer) for deck in new])
            for deck, skill in zip(new, skills, strict=True):
                self._skills[id(deck), rules, games, attempt] = deck, skill
        return [self._skills[id(deck), rules, games, attempt][1] for deck in decks]

    def top_up(self, skill: bytes, decks: Sequence[Deck], rules: RuleSet, games: int) -> list[bytes]:
        subjects = [Subject.of(deck, rules, games, 0, self._packer) for deck in decks]
        learnt: dict[int, bytes] = {}
        self._attend(subjects, skill, lambda course: learnt.update({id(course.subject): course.skill()}))
        return [learnt[id(subject)] for subject in subjects]

    def _found(self, subjects: list[Subject]) -> list[bytes]:
        keys = [subject.key() for subject in subjects]
        found = {key: skill for key in set(keys) if (skill := shelf.find(key))}

        def keep(course: Course) -> None:
            key = course.subject.key()
            found[key] = course.skill()
            if course.total and (fault := shelf.keep(key, found[key])):
                self._notices.not_kept(shelf.folder(), fault)

        missing = {key: subject for key, subject in zip(keys, subjects, strict=True) if key not in found}
        self._attend(list(missing.values()), None, keep)
        return [found[key] for key in keys]

    def _attend(self, subjects: list[Subject], start: bytes | None, finished: Callable[[Course], None]) -> None:
        total = sum(course_games(subject.games, start is not None) for subject in subjects)
        backend = self._backend_for(total * (_COMPILED_PACE if is_compiled() else _PURE_PACE))
        done, spent = 0, 0.0

        def advanced(course: Course, games: int, seconds: float) -> None:
            nonlocal done, spent
            done, spent = done + games, spent + seconds
            if games and start is None:  # a top-up is part of a run that has a clock of its own
                self._notices.practising(len(subjects), spent, (total - done) * spent / done / backend.slots)
                if self._progress:
                    self._progress(done, total)
            if course.done == course.total:
                finished(course)

        if subjects:
            attend((Course(subject, start) for subject in subjects), backend, advanced)
