"""Which of two versions of a deck is better against a field."""

import time
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Final, Literal

from fcbtool.cards.card import Card, Deck
from fcbtool.cards.doubts import doubts_json
from fcbtool.cards.rulesets import BASIC, RuleSet
from fcbtool.errors import FcbError
from fcbtool.lab.experiments.field import Field, Lottery
from fcbtool.lab.experiments.support import ignored_json
from fcbtool.lab.experiments.versions import aligned, changes, in_order, key_of
from fcbtool.lab.running import seeds
from fcbtool.lab.running.runner import Runner, borrowed
from fcbtool.lab.stats.intervals import Interval, Pairs, rounded

MOST_GAMES: Final = 20_000
MARGIN: Final = 0.005
_FIRST_LOOK: Final = 100
_LONGEST_STRETCH: Final = 5000


@dataclass
class Comparison:
    """`by_opponent` counts pairs of games, one by each version."""

    decks: tuple[Deck, Deck]
    field: Field
    seed: int
    align: bool
    margin: float
    by_opponent: list[Pairs]
    unfinished: int = 0
    seconds: float = 0.0
    partial: bool = False

    @property
    def pairs(self) -> Pairs:
        return sum(self.by_opponent, Pairs())

    @property
    def games(self) -> int:
        """Played by each version."""
        return self.pairs.games

    @property
    def difference(self) -> float:
        return self.pairs.difference

    @property
    def interval(self) -> Interval:
        return self.pairs.anytime_interval()

    @property
    def in_doubt(self) -> list[Card]:
        """The cards in which the lists differ and that the engine does not play in full."""
        cards = {key_of(change.card): change.card for change in changes(*self.decks)}
        return [card for card in cards.values() if card.support != "full"]

    @property
    def reason(self) -> Literal["partial-cards", "clear", "too-close", "stopped", "out-of-games"]:
        low, high = self.interval
        if self.in_doubt:
            return "partial-cards"
        if low > 0 or high < 0:
            return "clear"
        return "too-close" if max(-low, high) <= self.margin else "stopped" if self.partial else "out-of-games"

    @property
    def verdict(self) -> Literal["a", "b", "undecided"]:
        return "undecided" if self.reason != "clear" else "b" if self.difference > 0 else "a"

    @property
    def explanation(self) -> str:
        low, high = self.interval
        if cards := self.in_doubt:
            return (
                f"No verdict: the lists differ in {'; '.join(card.name for card in cards)}, which the engine plays "
                "only in part (support: partial). Such a card can look weaker or stronger than it is."
            )
        if self.verdict != "undecided":
            least, most = sorted([abs(low), abs(high)])
            return (
                f"{self.verdict.upper()} ({self.decks[self.verdict == 'b'].name}) is better, by "
                f"{100 * abs(self.difference):.1f} points (95% interval {100 * least:.1f} to {100 * most:.1f})."
            )
        advice = " More --games may tell them apart." if self.reason == "out-of-games" else ""
        return (
            f"Undecided. With 95% confidence, A is not more than {-100 * low:.1f} points better, and B not more than "
            f"{100 * high:.1f}.{advice}"
        )

    def as_json(self) -> dict[str, object]:
        pairs = self.pairs
        return {
            "verdict": self.verdict,
            "difference": self.difference,
            "interval": rounded(self.interval),
            "games": self.games,
            "reason": self.reason,
            "message": self.explanation,
            "seed": self.seed,
            "rules": self.field.rules.name,
            "policies": self.field.policies,
            "aligned": self.align,
            "decks": [
                {"name": self.decks[0].name, "wins": pairs.wins_a, "win_rate": pairs.rate_a},
                {"name": self.decks[1].name, "wins": pairs.wins_b, "win_rate": pairs.rate_b},
            ],
            "changes": [change.as_json() for change in changes(*self.decks)],
            "opponents": self.field.as_json(self.by_opponent),
            "unfinished": self.unfinished,
            "ignored": ignored_json([*self.decks, *self.field.opponents]),
            "doubtful": doubts_json([*self.decks, *self.field.opponents]),
            "seconds": round(self.seconds, 4),
            "partial": self.partial,
        }


def compare(
    deck_a: Deck,
    deck_b: Deck,
    opponents: Sequence[Deck],
    games: int = MOST_GAMES,
    *,
    weights: Sequence[float] | None = None,
    seed: int | None = None,
    rules: RuleSet = BASIC,
    policies: Sequence[str] = ("balanced", "balanced"),
    align: bool = True,
    margin: float = MARGIN,
    runner: Runner | None = None,
) -> Comparison:
    """Each version plays until one is clearly better, the two are within `margin`, or it has played `games`.

    Without `align` the versions share no luck, as in two separate runs.
    """
    seeds.check_games(games)
    if not 0 <= margin < 1:
        raise FcbError(f"--margin is {margin:g}. Give a share from 0 to below 1: 0.01 is one point.")
    field = Field.of([in_order(deck) for deck in opponents], weights, rules, policies)
    decks = aligned(deck_a, deck_b)
    result = Comparison(decks, field, seeds.settle(seed), align, margin, [Pairs() for _ in opponents])
    lottery = Lottery(field.weights, result.seed)
    began = time.perf_counter()
    with borrowed(runner) as runner:
        unfinished = runner.unfinished
        runner.expect(None)
        try:
            while result.games < games and not _known(result):
                stretch = min(max(_FIRST_LOOK, result.games // 10 * 2), _LONGEST_STRETCH, games - result.games)
                result.by_opponent = _after(stretch, result, lottery, runner)
        except KeyboardInterrupt:
            result.partial = True
        result.unfinished = runner.unfinished - unfinished
    result.seconds = time.perf_counter() - began
    return result


def _known(result: Comparison) -> bool:
    low, high = result.interval
    return low > 0 or high < 0 or max(-low, high) <= result.margin


def _after(stretch: int, result: Comparison, lottery: Lottery, runner: Runner) -> list[Pairs]:
    """A stretch counts whole or not at all, since a part of it would be against some of the opponents only."""
    stints = lottery.drawn(stretch)
    jobs = []
    for stint in stints:
        own_luck = stint if result.align else stint._replace(seed=seeds.derive(stint.seed, "b"))
        jobs += [result.field.job(result.decks[0], stint), result.field.job(result.decks[1], own_luck)]
    won = runner.wins(jobs)
    counts = result.by_opponent.copy()
    for stint, a, b in zip(stints, won[::2], won[1::2], strict=True):
        counts[stint.opponent] += Pairs.of(a, b)
    return counts
