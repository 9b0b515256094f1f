"""The opponents that a deck is measured against, and how games are shared among them."""

import math
import random
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from itertools import chain, repeat
from typing import Final, NamedTuple

from fcbtool.cards.card import Deck
from fcbtool.cards.rulesets import RuleSet
from fcbtool.errors import FcbError
from fcbtool.lab.experiments.simulation import policy_names
from fcbtool.lab.practice.courses import DEFAULT_PRACTICE
from fcbtool.lab.running import seeds
from fcbtool.lab.running.batches import Played
from fcbtool.lab.running.runner import Job, Runner
from fcbtool.lab.stats.intervals import Pairs
from fcbtool.lab.stats.luck import of_practice
from fcbtool.lab.stats.tally import Tally
from fcbtool.policies.registry import needs_practice

WATCHED_GAMES: Final = 300  # enough to tell which cards go unused
_HEAVIEST: Final = 1e9


def split_weight(argument: str, exists: Callable[[str], bool]) -> tuple[str, float]:
    """`rival.txt=2`, `rival.txt:2` or `rival.txt=40%` as a deck and its weight. A file's own name comes first."""
    for mark in "" if exists(argument) else "=:":
        deck, _, typed = argument.rpartition(mark)
        try:
            weight = float(typed.strip().removesuffix("%"))
        except ValueError:
            if mark == "=" and exists(deck):
                raise FcbError(f"The weight in {argument} is not a number. Write it as in {deck}=2.5") from None
            continue
        if deck:
            return deck, weight
    return argument, 1.0


def shares_of(decks: Sequence[Deck], weights: Sequence[float], absent: bool = False) -> tuple[float, ...]:
    """The weights, made to add up to 1. If decks may be `absent`, some can be 0."""
    for deck, weight in zip(decks, weights, strict=True):
        if not (1 / _HEAVIEST <= weight <= _HEAVIEST or (absent and weight == 0)):
            least = "of 0 or more" if absent else "above 0"
            raise FcbError(f"The weight of {deck.name} is {weight:g}. Give a number {least}, such as 2 or 0.5.")
    if not any(weights):
        raise FcbError("Every weight is 0, so there is no field to play against. Give some deck a weight above 0.")
    return tuple(weight / math.fsum(weights) for weight in weights)


def wins_watching(
    runner: Runner, jobs: Sequence[Job], tallies: Sequence[Tally | None], deadline: float = math.inf
) -> list[bytearray]:
    """As `Runner.wins`. A job that has a tally also adds to it what each card did."""
    won = [bytearray() for _ in jobs]

    def take(index: int, played: Played) -> None:
        won[index] += played.won
        if tally := tallies[index]:
            tally.add(played.tally)

    runner.run(
        [replace(job, cards=True) if tally else job for job, tally in zip(jobs, tallies, strict=True)], take, deadline
    )
    return won


class Stint(NamedTuple):
    """Some games against one opponent."""

    opponent: int
    seed: int
    games: range


@dataclass(frozen=True)
class Field:
    """`weights` add up to 1. `luck` is that of one practice of the player who meets it, or 0 if it has none."""

    opponents: tuple[Deck, ...]
    weights: tuple[float, ...]
    rules: RuleSet
    policies: tuple[str, str]
    luck: float = 0.0

    @classmethod
    def of(
        cls,
        opponents: Sequence[Deck],
        weights: Sequence[float] | None,
        rules: RuleSet,
        policies: Sequence[str],
        runner: Runner | None = None,
    ) -> "Field":
        if not opponents:
            raise FcbError("There is no opponent. Name at least one deck to play against.")
        weights = [1.0] * len(opponents) if weights is None else weights
        names = policy_names(policies)
        luck = of_practice(runner.practice if runner else DEFAULT_PRACTICE) if needs_practice(names[0]) else 0.0
        return cls(tuple(opponents), shares_of(opponents, weights), rules, names, luck)

    @property
    def practised(self) -> bool:
        """Each deck is then played in a way of its own."""
        return self.luck > 0

    def job(self, deck: Deck, stint: Stint, skill: bytes | None = None) -> Job:
        """A skill takes the place of the deck's own."""
        decks = deck, self.opponents[stint.opponent]
        return Job(decks, self.rules, self.policies, stint.seed, stint.games, skills=(skill, None))

    def play(
        self,
        runner: Runner,
        decks: Sequence[Deck],
        stints: Sequence[Stint],
        deadline: float = math.inf,
        skills: Sequence[bytes | None] = (),
        watching: Sequence[Tally | None] = (),
    ) -> list[bytes]:
        """Every deck plays the same games. For each deck, a byte a game: 1 where it won.

        `skills` and `watching` go with the decks, as far as they reach.
        """
        sides = list(zip(decks, chain(skills, repeat(None)), chain(watching, repeat(None)), strict=False))
        jobs = [self.job(deck, stint, skill) for deck, skill, _ in sides for stint in stints]
        won = wins_watching(runner, jobs, [tally for _, _, tally in sides for _ in stints], deadline)
        return [b"".join(won[at : at + len(stints)]) for at in range(0, len(won), len(stints))]

    def as_json(self, pairs: Sequence[Pairs] = ()) -> list[dict[str, object]]:
        rows: list[dict[str, object]] = [
            {"name": deck.name, "weight": round(weight, 6)}
            for deck, weight in zip(self.opponents, self.weights, strict=True)
        ]
        for row, played in zip(rows, pairs, strict=False):
            row |= {"games": played.games, "wins": [played.wins_a, played.wins_b]}
        return rows


class Schedule:
    """Hands out new games, keeping each opponent near to its share of all so far."""

    def __init__(self, weights: Sequence[float], seed: int) -> None:
        self._weights = weights
        self._seeds = [seeds.derive(seed, index) for index in range(len(weights))]
        self._given = [0] * len(weights)

    def shared(self, games: int, least: int = 2) -> list[Stint]:
        """In pieces of `least` games. An even number gives each seat its half."""
        before, total = self._given.copy(), sum(self._given)
        while games > 0:
            piece = min(least, games)
            total, games = total + piece, games - piece
            owed = [weight * total - given for weight, given in zip(self._weights, self._given, strict=True)]
            self._given[owed.index(max(owed))] += piece
        stints = [Stint(at, self._seeds[at], range(before[at], given)) for at, given in enumerate(self._given)]
        return [stint for stint in stints if stint.games]


class Lottery:
    """Hands out new games, half in each seat, each against an opponent drawn by weight.

    A sequential test needs every game to be an independent sample of the whole field.
    """

    def __init__(self, weights: Sequence[float], seed: int) -> None:
        self._weights = weights
        self._seeds = [seeds.derive(seed, index) for index in range(len(weights))]
        self._next = [[0, 1] for _ in weights]  # by opponent and seat: a game's number says who starts it
        self._chance = random.Random(seeds.derive(seed, "opponents"))

    def drawn(self, games: int) -> list[Stint]:
        lots = self._chance.choices(range(len(self._weights)), self._weights, k=games)
        stints = []
        for (opponent, seat), count in sorted(Counter((lot, at % 2) for at, lot in enumerate(lots)).items()):
            start = self._next[opponent][seat]
            stop = self._next[opponent][seat] = start + 2 * count
            stints.append(Stint(opponent, self._seeds[opponent], range(start, stop, 2)))
        return stints
