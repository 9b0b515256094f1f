"""A round robin."""

import time
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import combinations
from typing import Final

from fcbtool.cards.card import Deck
from fcbtool.cards.doubts import doubts_json
from fcbtool.cards.rulesets import BASIC, RuleSet
from fcbtool.errors import FcbError
from fcbtool.lab.experiments.bringing import Advice, advise
from fcbtool.lab.experiments.field import shares_of
from fcbtool.lab.experiments.simulation import policy_names
from fcbtool.lab.experiments.support import ignored, ignored_json
from fcbtool.lab.running import seeds
from fcbtool.lab.running.runner import Job, Runner, borrowed
from fcbtool.lab.stats.intervals import Interval, rounded, wilson
from fcbtool.lab.stats.luck import of_practice
from fcbtool.lab.stats.tally import Tally
from fcbtool.policies.registry import needs_practice

DEFAULT_GAMES: Final = 200
MOST_DECKS: Final = 200


@dataclass
class Pairing:
    """`seats` are places in the tournament's list of decks, for deck A and deck B."""

    seats: tuple[int, int]
    seed: int
    tally: Tally = field(default_factory=Tally)


@dataclass
class Standing:
    place: int  # in the tournament's list of decks
    deck: Deck
    games: int = 0
    wins: int = 0
    draws: int = 0
    unfinished: int = 0

    @property
    def losses(self) -> int:
        return self.games - self.wins - self.draws - self.unfinished

    @property
    def win_rate(self) -> float:
        return self.wins / max(self.games, 1)

    @property
    def interval(self) -> Interval:
        return wilson(self.wins, self.games)

    def as_json(self) -> dict[str, object]:
        return {
            "name": self.deck.name,
            "win_rate": self.win_rate,
            "interval": rounded(self.interval),
            "games": self.games,
            "wins": self.wins,
            "losses": self.losses,
            "draws": self.draws,
            "unfinished": self.unfinished,
            "ignored": [ability.as_json() for ability in ignored(self.deck)],
        }


@dataclass
class Tournament:
    decks: list[Deck]
    rules: RuleSet
    policy: str
    seed: int
    games: int  # for each pairing
    pairings: list[Pairing]
    seconds: float = 0.0
    partial: bool = False
    weights: tuple[float, ...] | None = None  # of the decks, in the field that is expected
    luck: float = 0.0  # of each deck's practice

    @cached_property
    def advice(self) -> Advice | None:
        """None if some two decks have not met."""
        results = {pairing.seats: pairing.tally for pairing in self.pairings}
        if not all(tally.games for tally in results.values()):
            return None
        return advise(self.decks, results, self.weights, self.luck, seeds.derive(self.seed, "redraws"))

    @property
    def standings(self) -> list[Standing]:
        """Best first."""
        standings = [Standing(place, deck) for place, deck in enumerate(self.decks)]
        for pairing in self.pairings:
            for player, place in enumerate(pairing.seats):
                standing = standings[place]
                standing.games += pairing.tally.games
                standing.wins += pairing.tally.wins[player]
                standing.draws += pairing.tally.draws
                standing.unfinished += pairing.tally.unfinished
        return sorted(standings, key=lambda standing: -standing.win_rate)

    def as_json(self) -> dict[str, object]:
        return {
            "games": self.games,
            "seed": self.seed,
            "rules": self.rules.name,
            "policy": self.policy,
            "draws": sum(pairing.tally.draws for pairing in self.pairings),
            "unfinished": sum(pairing.tally.unfinished for pairing in self.pairings),
            "standings": [standing.as_json() for standing in self.standings],
            "matchups": [self._matchup(pairing) for pairing in self.pairings if pairing.tally.games],
            **(self.advice.as_json() if self.advice else {"mix": None, "against_field": None}),
            "ignored": ignored_json(self.decks),
            "doubtful": doubts_json(self.decks),
            "seconds": round(self.seconds, 4),
            "partial": self.partial,
        }

    def _matchup(self, pairing: Pairing) -> dict[str, object]:
        tally = pairing.tally
        return {
            "a": self.decks[pairing.seats[0]].name,
            "b": self.decks[pairing.seats[1]].name,
            "games": tally.games,
            "wins": tally.wins,
            "draws": tally.draws,
            "unfinished": tally.unfinished,
            "win_rate": tally.wins[0] / tally.games,
            "interval": rounded(wilson(tally.wins[0], tally.games)),
            "seed": pairing.seed,
        }


def tournament(
    decks: Sequence[Deck],
    games: int = DEFAULT_GAMES,
    *,
    weights: Sequence[float] | None = None,
    seed: int | None = None,
    rules: RuleSet = BASIC,
    policy: str = "balanced",
    runner: Runner | None = None,
) -> Tournament:
    """Every two decks play `games` games. `weights` say how common each deck is in the field that is expected.

    Each pairing has a seed of its own. With one for all, a deck would be dealt the same hands against everyone, and
    its games would not be the independent trials that its interval takes them for.
    """
    seeds.check_games(games)
    if not 2 <= len(decks) <= MOST_DECKS:
        raise FcbError(
            f"A tournament takes 2 to {MOST_DECKS} decks, not {len(decks)}. Name decks, or a folder of them."
        )
    seed, policies = seeds.settle(seed), policy_names([policy, policy])
    pairings = [Pairing(seats, seeds.derive(seed, *seats)) for seats in combinations(range(len(decks)), 2)]
    result = Tournament(_told_apart(decks), rules, policies[0], seed, games, pairings)
    result.weights = None if weights is None else shares_of(decks, weights, absent=True)
    # Round by round, so that a run that is stopped has given every deck about as many opponents.
    order = sorted(pairings, key=lambda pairing: min(gap := pairing.seats[1] - pairing.seats[0], len(decks) - gap))
    jobs = [
        Job((decks[p.seats[0]], decks[p.seats[1]]), rules, policies, p.seed, range(games), in_passing=True)
        for p in order
    ]
    began = time.perf_counter()
    with borrowed(runner) as runner:
        result.luck = of_practice(runner.practice) if needs_practice(policies[0]) else 0.0
        runner.expect(games * len(jobs))
        try:
            runner.run(jobs, lambda index, played: order[index].tally.add(played.tally))
        except KeyboardInterrupt:
            result.partial = True
    result.seconds = time.perf_counter() - began
    return result


def _told_apart(decks: Sequence[Deck]) -> list[Deck]:
    named, seen, taken = [], Counter[str](), {deck.name for deck in decks}
    for deck in decks:
        seen[deck.name] += 1
        name = deck.name
        while seen[deck.name] > 1 and (name := f"{deck.name} ({seen[deck.name]})") in taken:
            seen[deck.name] += 1
        named.append(replace(deck, name=name))
    return named
