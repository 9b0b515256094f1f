"""What to bring: the mix of a tournament's decks that none of them beats, and the best one against a known field."""

import math
import random
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Final

from fcbtool.cards.card import Deck
from fcbtool.lab.stats.intervals import Interval, Z, rounded, wilson
from fcbtool.lab.stats.luck import noise, widened
from fcbtool.lab.stats.mixes import Leads, leads_over, unbeaten_mix
from fcbtool.lab.stats.tally import Tally

REDRAWS: Final = 200
_FEWEST_REDRAWS: Final = 40  # that give a 95% range
_USUAL_WORK: Final = 20_000_000  # a few seconds
_MOST_WORK: Final = 200_000_000

Results = Mapping[tuple[int, int], Tally]  # by the places of deck A and deck B, with A's the lower


@dataclass(frozen=True)
class Mixed:
    """A deck's part in the mix. `chance` is of its having any, and `score` is its own against the mix."""

    deck: Deck
    share: float
    interval: Interval
    chance: float
    score: float

    def as_json(self) -> dict[str, object]:
        figures = {"share": self.share, "chance": self.chance, "score": self.score}
        figures = {key: round(value, 6) for key, value in figures.items()}
        return {"name": self.deck.name, **figures, "interval": rounded(self.interval)}


@dataclass(frozen=True)
class Entrant:
    """A deck against the expected field, of which it is `weight`. `chance` is of its being the best."""

    deck: Deck
    weight: float
    win_rate: float
    interval: Interval
    chance: float

    def as_json(self) -> dict[str, object]:
        figures = {"weight": self.weight, "win_rate": self.win_rate, "chance": self.chance}
        figures = {key: round(value, 6) for key, value in figures.items()}
        return {"name": self.deck.name, **figures, "interval": rounded(self.interval)}


@dataclass(frozen=True)
class Advice:
    """Both lists have every deck, best first. A score counts a game that nobody won as half a win.

    In the games that were played no deck scores over a half against the mix; in truth one may, by up to `worst_case`.
    """

    mix: list[Mixed]
    worst_case: float
    against_field: list[Entrant]
    redraws: int

    def as_json(self) -> dict[str, object]:
        mix = {"decks": [one.as_json() for one in self.mix], "worst_case": round(self.worst_case, 6)}
        entrants = [one.as_json() for one in self.against_field]
        return {
            "mix": mix | {"redraws": self.redraws},
            "against_field": {"best": self.against_field[0].deck.name, "decks": entrants} if entrants else None,
        }


def advise(decks: Sequence[Deck], results: Results, weights: Sequence[float] | None, luck: float, seed: int) -> Advice:
    """`weights` add up to 1, and `luck` is that of each deck's practice. Every two decks must have played."""
    leads = _leads(len(decks), results)
    shares = unbeaten_mix(leads).shares
    chance, work = random.Random(seed), 0
    mixes: list[list[float]] = []
    bests = [0] * len(decks)
    rates = [_against(place, results, weights, luck) for place in range(len(decks))] if weights else []
    while len(mixes) < (REDRAWS if work < _USUAL_WORK else _FEWEST_REDRAWS) and work < _MOST_WORK:
        redrawn = _redrawn(leads, results, luck, chance)
        solved = unbeaten_mix(redrawn)
        mixes.append(solved.shares)
        work += solved.work
        if weights:  # a lead moves twice as far as a win rate
            moved = zip(rates, leads_over(redrawn, weights), leads_over(leads, weights), strict=True)
            again = [rate + (new - old) / 2 for (rate, _), new, old in moved]
            bests[again.index(max(again))] += 1
    mix = [
        Mixed(deck, share, _middle(drawn), sum(map(bool, drawn)) / len(drawn), (1 + lead) / 2)
        for deck, share, lead, drawn in zip(
            decks, shares, leads_over(leads, shares), zip(*mixes, strict=True), strict=True
        )
    ]
    entrants = [
        Entrant(deck, weight, rate, interval, best / len(mixes))
        for deck, weight, (rate, interval), best in zip(decks, weights or (), rates, bests, strict=False)
    ]
    regrets = [max(leads_over(leads, drawn)) for drawn in mixes]
    return Advice(
        sorted(mix, key=lambda one: (-round(one.share, 6), -round(one.score, 6))),
        (1 + _middle(regrets)[1]) / 2,
        sorted(entrants, key=lambda one: -one.win_rate),
        len(mixes),
    )


def _leads(count: int, results: Results) -> list[list[float]]:
    leads = [[0.0] * count for _ in range(count)]
    for (a, b), tally in results.items():
        leads[a][b] = (tally.wins[0] - tally.wins[1]) / tally.games
        leads[b][a] = -leads[a][b]
    return leads


def _redrawn(leads: Leads, results: Results, luck: float, chance: random.Random) -> Leads:
    """As the tournament might come out with other luck."""
    practice = [2 * luck * noise(chance) for _ in leads]
    again = [[0.0] * len(leads) for _ in leads]
    for (a, b), tally in results.items():
        # With two wins added each way, so that a clean sweep has an error too.
        games = tally.games + 4
        middle = (tally.wins[0] - tally.wins[1]) / games
        error = math.sqrt(((sum(tally.wins) + 4) / games - middle * middle) / tally.games)
        again[a][b] = max(-1.0, min(1.0, leads[a][b] + error * noise(chance) + practice[a] - practice[b]))
        again[b][a] = -again[a][b]
    return again


def _middle(values: Sequence[float]) -> Interval:
    ordered, left_out = sorted(values), len(values) // _FEWEST_REDRAWS
    return (ordered[left_out], ordered[-1 - left_out]) if left_out else (0.0, 1.0)


def _against(place: int, results: Results, weights: Sequence[float], luck: float) -> tuple[float, Interval]:
    """A deck wins half of its games against itself."""
    met = [
        (weight, results[min(place, other), max(place, other)], place > other)
        for other, weight in enumerate(weights)
        if weight and other != place
    ]
    if not met:
        return 0.5, (0.5, 0.5)
    others = math.fsum(weight for weight, _, _ in met)
    rate = math.fsum(weight * tally.wins[seat] / tally.games for weight, tally, seat in met) / others
    games = others**2 / math.fsum(weight * weight / tally.games for weight, tally, _ in met)
    practice = Z * luck * math.sqrt(1 + math.fsum(weight * weight for weight, _, _ in met) / others**2)
    low, high = widened(wilson(rate * games, games), rate, practice)
    middle, low, high = (weights[place] / 2 + others * end for end in (rate, max(low, 0), high))
    return middle, (low, high)
