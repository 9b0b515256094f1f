"""One deck's practice: rounds of games against itself, and then an exam against `balanced`."""

import hashlib
import json
import math
import zlib
from typing import Final, NamedTuple

from fcbtool.cards.card import Deck
from fcbtool.cards.rulesets import RuleSet
from fcbtool.errors import FcbError
from fcbtool.lab.practice.drills import Drill
from fcbtool.lab.running.batches import Batch, Done, Played, Seating, Work
from fcbtool.lab.running.packing import PackedDeck, PackedRules, Packer, as_played, pack_rules
from fcbtool.lab.running.seeds import derive
from fcbtool.policies.learned.learner import Learner
from fcbtool.policies.learned.practice import Lesson
from fcbtool.policies.learned.skill import read_skill

DEFAULT_PRACTICE: Final = 8000
MOST_PRACTICE: Final = 10_000_000
ROUND: Final = 40  # games between two steps of learning
_EXAM_PART: Final = 200  # games, so that Ctrl-C and the progress bar need not wait


def check_practice(games: int, source: str = "--practice") -> None:
    if not 0 <= games <= MOST_PRACTICE:
        raise FcbError(f"{source} is {games}. Give a number of games from 0 to {MOST_PRACTICE:,}.")


class Subject(NamedTuple):
    """All that a skill depends on. A deck's name and the order of its list are no part of it."""

    deck: PackedDeck
    rules: PackedRules
    games: int
    attempt: int = 0

    @classmethod
    def of(cls, deck: Deck, rules: RuleSet, games: int, attempt: int, packer: Packer) -> "Subject":
        return cls(as_played(packer.deck(deck)), pack_rules(rules), games, attempt)

    def key(self) -> str:
        return hashlib.sha256(json.dumps([self.deck[1:], *self[1:]]).encode()).hexdigest()[:24]


def course_games(practice: int, topping_up: bool) -> int:
    """With those of the exam."""
    return practice if topping_up else practice + min(max(practice // 8, min(practice, 200)), 4000)


class Course:
    """Hands out work, and takes the results back in any order. With `start`, it tops that skill up, with no exam."""

    def __init__(self, subject: Subject, start: bytes | None = None) -> None:
        self.subject = subject
        self.total = course_games(subject.games, start is not None)
        self.done = 0
        self._start = read_skill(start)
        self._learner = Learner(self._start.knowing(subject.deck.card_names()), topping_up=start is not None)
        self._seed = derive(subject.attempt, "practice" if start is None else zlib.crc32(start))
        self._given = 0
        self._lesson: Lesson | None = None
        self._wins = self._losses = 0

    def work(self, parts: int) -> list[Work]:
        """The next round, in at most so many parts; nothing while the last is still out."""
        subject, skill = self.subject, self._learner.skill
        if self.done < self._given or self.done == self.total:
            return []
        if self.done < subject.games:
            self._given = min(self.done + ROUND, subject.games)
            return [Drill(subject.deck, subject.rules, skill, self._seed, games) for games in self._split(parts)]
        self._given, skill.trusted = min(self.done + _EXAM_PART * parts, self.total), True
        seating = Seating((subject.deck, subject.deck), ("expert", "balanced"), subject.rules, (skill.as_bytes(), None))
        return [Batch(seating, self._seed, games, in_passing=True) for games in self._split(parts)]

    def _split(self, parts: int) -> list[range]:
        size = math.ceil((self._given - self.done) / parts)
        return [range(first, min(first + size, self._given)) for first in range(self.done, self._given, size)]

    def take(self, games: int, result: Done) -> None:
        self.done += games
        if isinstance(result, Played):
            self._wins, self._losses = self._wins + result.tally.wins[0], self._losses + result.tally.wins[1]
            return
        lesson = result.lesson
        if self._lesson is not None:
            lesson.add(self._lesson)
        self._lesson = lesson
        if self.done == self._given:
            self._learner.learn(lesson, 1 - (self.done - 1) // ROUND * ROUND / self.subject.games)
            self._lesson = None

    def skill(self) -> bytes:
        """Once all is done. It is trusted if it led the exam by more than a standard error."""
        skill, lead = self._learner.skill, self._wins - self._losses
        skill.wins, skill.games = self._wins, self.total - self.subject.games
        examined = lead > 0 and lead * lead > self._wins + self._losses
        skill.trusted = examined if skill.games else self._start.trusted
        return skill.as_bytes()
