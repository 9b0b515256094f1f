"""Which of two versions of a deck is better against a field."""

import dataclasses
import time
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Final, Literal

from fcbtool.cards.card import Card, Deck
from fcbtool.cards.doubts import doubts_json
from fcbtool.cards.rulesets import BASIC, RuleSet
from fcbtool.errors import FcbError
from fcbtool.lab.experiments.field import WATCHED_GAMES, Field, Lottery, wins_watching
from fcbtool.lab.experiments.skills import Coach, Skill, attempts_for
from fcbtool.lab.experiments.support import ignored_json
from fcbtool.lab.experiments.versions import aligned, changes, in_order, key_of, seldom_used
from fcbtool.lab.running import seeds
from fcbtool.lab.running.runner import Job, Runner, borrowed
from fcbtool.lab.stats.cardstats import CardStats
from fcbtool.lab.stats.intervals import Interval, Pairs, rounded
from fcbtool.lab.stats.luck import allowance, widened
from fcbtool.lab.stats.tally import Tally

MOST_GAMES: Final = 20_000
MARGIN: Final = 0.005
_FIRST_LOOK: Final = 100
_LONGEST_STRETCH: Final = 5000


@dataclass
class Comparison:
    """`by_opponent` and `by_attempt` count pairs of games, one by each version.

    The attempts at practice take turns, each with an equal share of `most_games`. `luck` is the usual one of each.
    """

    decks: tuple[Deck, Deck]
    field: Field
    seed: int
    align: bool
    margin: float
    most_games: int
    luck: float
    by_opponent: list[Pairs]
    by_attempt: list[Pairs]
    watched: tuple[Tally, Tally] = dataclasses.field(default_factory=lambda: (Tally(), Tally()))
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
        return widened(self.pairs.anytime_interval(), self.difference, self.allowance)

    @property
    def allowance(self) -> float:
        """For the luck of practice. It is wider until the last attempt, as the run may stop at any of them."""
        attempts = len(self.by_attempt)
        return allowance([self.by_attempt], self.luck, attempts) * min(attempts, self.most_games / max(self.games, 1))

    @property
    def attempts(self) -> int:
        """How many practices of each version have played."""
        return sum(pairs.games > 0 for pairs in self.by_attempt) if self.field.practised else 0

    def underplayed(self, version: int) -> list[CardStats]:
        """This version's cards that the other has fewer of, and that the player seldom used."""
        return seldom_used(self.decks[version], self.decks[1 - version], self.watched[version])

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
        scarce = "--attempts" if 2 * self.allowance**2 > ((high - low) / 2) ** 2 else "--games"
        advice = f" More {scarce} may tell them apart." if self.reason == "out-of-games" else ""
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
            "attempts": self.attempts,
            "practice_allowance": round(self.allowance, 6),
            "decks": [self._deck_json(0, pairs.wins_a), self._deck_json(1, pairs.wins_b)],
            "changes": [change.as_json() for change in changes(*self.decks)],
            "opponents": self.field.as_json(self.by_opponent),
            "unfinished": self.unfinished,
            "ignored": ignored_json([*self.decks, *self.field.opponents]),
            "doubtful": doubts_json([*self.decks, *self.field.opponents]),
            "seconds": round(self.seconds, 4),
            "partial": self.partial,
        }

    def _deck_json(self, version: int, wins: int) -> dict[str, object]:
        figures = {"wins": wins, "win_rate": wins / max(self.games, 1)}
        return {"name": self.decks[version].name, **figures, "underplayed": [c.name for c in self.underplayed(version)]}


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
    attempts: int | None = None,
    runner: Runner | None = None,
) -> Comparison:
    """Each version plays until one is clearly better, the two are within `margin`, or it has played `games`.

    Without `align` the versions share no luck, as in two separate runs. A policy that practises does so up to
    `attempts` times for each version, by default 3.
    """
    seeds.check_games(games)
    if not 0 <= margin < 1:
        raise FcbError(f"--margin is {margin:g}. Give a share from 0 to below 1: 0.01 is one point.")
    field = Field.of([in_order(deck) for deck in opponents], weights, rules, policies, runner)
    decks = aligned(deck_a, deck_b)
    attempts = attempts_for(attempts, games, field)
    # Lists of the same cards get the same practice, and so share its luck.
    luck, attempts = (field.luck, attempts) if field.practised and changes(*decks) else (0.0, 1)
    counts = [Pairs()] * len(opponents), [Pairs()] * attempts
    result = Comparison(decks, field, seeds.settle(seed), align, margin, games, luck, *counts)
    lottery = Lottery(field.weights, result.seed)
    began = time.perf_counter()
    with borrowed(runner) as runner:
        unfinished = runner.unfinished
        runner.expect(None)
        try:
            for attempt in range(attempts):
                until = games * (attempt + 1) // attempts
                skills = [] if _known(result) else Coach(field, runner).afresh(decks, attempt)
                while result.games < until and not _known(result):
                    stretch = min(max(_FIRST_LOOK, result.games // 10 * 2), _LONGEST_STRETCH, until - result.games)
                    _play(stretch, result, attempt, skills, lottery, runner)
        except KeyboardInterrupt:
            result.partial = True
        result.unfinished = runner.unfinished - unfinished
    result.seconds = time.perf_counter() - began
    return result


def _known(result: Comparison) -> bool:
    low, high = result.interval
    return low > 0 or high < 0 or max(-low, high) <= result.margin


def _play(
    stretch: int, result: Comparison, attempt: int, skills: Sequence[Skill], lottery: Lottery, runner: Runner
) -> None:
    """A stretch counts whole or not at all, since a part of it would be against some of the opponents only."""
    stints = lottery.drawn(stretch)
    jobs: list[Job] = []
    for stint in stints:
        own_luck = stint if result.align else stint._replace(seed=seeds.derive(stint.seed, "b"))
        jobs += [result.field.job(*side) for side in zip(result.decks, (stint, own_luck), skills, strict=True)]
    watch = result.games < WATCHED_GAMES and changes(*result.decks)
    watching = [tally if watch else None for tally in result.watched]
    won = wins_watching(runner, jobs, watching * len(stints))
    by_opponent, by_attempt = result.by_opponent.copy(), result.by_attempt.copy()
    for stint, a, b in zip(stints, won[::2], won[1::2], strict=True):
        by_opponent[stint.opponent] += Pairs.of(a, b)
        by_attempt[attempt] += Pairs.of(a, b)
    result.by_opponent, result.by_attempt = by_opponent, by_attempt
