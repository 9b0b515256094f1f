"""Some games of one round of practice, played alike in this process, in a worker or on a cluster."""

import threading
import time
from collections.abc import Callable
from functools import lru_cache
from typing import Final, NamedTuple

from fcbtool.engine.prepare.matchup import Matchup
from fcbtool.lab.running.packing import PackedDeck, PackedRules, unpack, unpack_rules
from fcbtool.policies.learned.practice import Lesson, Sparring
from fcbtool.policies.learned.skill import Skill

_DECKS_KEPT: Final = 4


class Drill(NamedTuple):
    deck: PackedDeck
    rules: PackedRules
    skill: Skill
    seed: int
    games: range


class Drilled(NamedTuple):
    lesson: Lesson
    seconds: float


def _sparring(deck: PackedDeck, rules: PackedRules, names: tuple[str, ...]) -> Sparring:
    own = unpack(deck)
    return Sparring(Matchup(own, own, unpack_rules(rules)), list(names))


class _Sparrings(threading.local):
    def __init__(self) -> None:
        self.prepared: Callable[[PackedDeck, PackedRules, tuple[str, ...]], Sparring]
        self.prepared = lru_cache(_DECKS_KEPT)(_sparring)


_sparrings = _Sparrings()


def play_drill(drill: Drill) -> Drilled:
    sparring = _sparrings.prepared(drill.deck, drill.rules, tuple(drill.skill.names))
    began = time.perf_counter()
    try:
        lesson = sparring.practise(drill.skill, drill.seed, drill.games)
    except Exception as error:
        games = f"games {drill.games[0]} to {drill.games[-1]}"
        raise RuntimeError(f"{error!r} in {games} of the practice of {drill.deck.name}") from error
    return Drilled(lesson, time.perf_counter() - began)
