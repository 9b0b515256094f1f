"""Improving a deck by racing swaps against it, and then checking the outcome on games that the search never saw."""

import contextlib
import math
import time
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Final

from fcbtool.cards.card import Deck
from fcbtool.cards.doubts import doubts_json
from fcbtool.cards.rulesets import BASIC, RuleSet
from fcbtool.errors import FcbError
from fcbtool.lab.experiments.field import Field, Schedule
from fcbtool.lab.experiments.support import ignored_json
from fcbtool.lab.experiments.versions import CountChange, aligned, changes, in_order
from fcbtool.lab.optimizing.swaps import Limits, Swap, Swapper
from fcbtool.lab.running import seeds
from fcbtool.lab.running.runner import Runner, borrowed
from fcbtool.lab.stats.intervals import Pairs, rounded, wilson

DEFAULT_SECONDS: Final = 60.0
LONGEST_SECONDS: Final = 30 * 24 * 3600
FEWEST_GAMES: Final = 10
_CHECK_SHARE: Final = 0.15
_MOST_CHECK_GAMES: Final = 40_000
_RACES: Final = 14  # a budget is cut into about this many, of between these numbers of games
_SMALLEST_RACE: Final = 800
_LARGEST_RACE: Final = 25_000
_FIRST_HEAT: Final = 100  # games for each swap, at least
_SURE: Final = 1.8  # standard errors by which a race's winner must lead
_PIECE: Final = 30  # games against one opponent, at least, since each pairing takes time to prepare
_LAST_LOOK_SECONDS: Final = 1.0


@dataclass
class Optimized:
    """`best` is what the search ended with, and `check` has the original as A and it as B, on fresh games."""

    original: Deck
    best: Deck
    field: Field
    seed: int
    pool_size: int
    check: Pairs
    swaps_tried: int = 0
    games: int = 0
    unfinished: int = 0
    seconds: float = 0.0
    partial: bool = False

    @property
    def confirmed(self) -> bool:
        return self.check.interval()[0] > 0

    @property
    def deck(self) -> Deck:
        """A gain within noise is no reason to change the deck, unless Ctrl-C left no time to tell."""
        return self.best if self.confirmed or (self.partial and self.check.interval()[1] > 0) else self.original

    @property
    def changes(self) -> list[CountChange]:
        return changes(self.original, self.deck)

    @property
    def before(self) -> float:
        return self.check.rate_a

    @property
    def after(self) -> float:
        return self.check.rate_b if self.changes else self.check.rate_a

    @property
    def explanation(self) -> str:
        low, high = self.check.interval()
        gain = f"{100 * self.check.difference:+.1f} points (95% interval {100 * low:+.1f} to {100 * high:+.1f})"
        if self.confirmed:
            return f"The new deck gains {gain} on fresh games."
        if self.changes:
            return f"This is the best deck so far, but its gain is not confirmed: {gain}."
        if self.best is not self.original:
            doubt = "is within noise" if high > 0 else "is a loss"
            return f"The deck is kept as it is. On fresh games the search's best scored {gain}, which {doubt}."
        if self.swaps_tried:
            return "The deck is kept as it is: no swap gained more than noise. A longer search may find one."
        return "The deck is kept as it is: no swap was tried. Allow more games or seconds, or a wider pool."

    def as_json(self) -> dict[str, object]:
        check, changed = self.check, bool(self.changes)
        return {
            "deck": self.original.name,
            "before": self.before,
            "after": self.after,
            "changes": [change.as_json() for change in self.changes],
            "before_interval": rounded(wilson(check.wins_a, check.games)),
            "after_interval": rounded(wilson(check.wins_b if changed else check.wins_a, check.games)),
            "gain": check.difference if changed else 0.0,
            "interval": rounded(check.interval()) if changed else [0.0, 0.0],
            "confirmed": self.confirmed,
            "rejected": None if changed or self.best is self.original else self._rejected(),
            "message": self.explanation,
            "games": self.games,
            "check_games": check.games,
            "swaps_tried": self.swaps_tried,
            "pool": self.pool_size,
            "seed": self.seed,
            "rules": self.field.rules.name,
            "policies": self.field.policies,
            "opponents": self.field.as_json(),
            "unfinished": self.unfinished,
            "ignored": ignored_json([self.original, *self.field.opponents]),
            "doubtful": doubts_json([self.original, *self.field.opponents]),
            "seconds": round(self.seconds, 4),
            "partial": self.partial,
        }

    def _rejected(self) -> dict[str, object]:
        tried = [change.as_json() for change in changes(self.original, self.best)]
        return {"changes": tried, "gain": self.check.difference, "interval": rounded(self.check.interval())}


class _Budget:
    """Games or seconds, told in games. A budget of games never looks at the clock, so that its runs repeat."""

    def __init__(self, runner: Runner, games: int | None, seconds: float) -> None:
        self._runner, self._games = runner, games
        self._began, self._earlier = time.monotonic(), runner.played
        self.deadline = self._began + seconds if games is None else math.inf

    @property
    def spent(self) -> int:
        return self._runner.played - self._earlier

    @property
    def seconds(self) -> float:
        return time.monotonic() - self._began

    @property
    def left(self) -> int:
        if self._games is not None:
            return self._games - self.spent
        return int((self.deadline - time.monotonic()) * self.spent / max(self.seconds, 1e-3))

    @property
    def for_check(self) -> int:
        return min(_MOST_CHECK_GAMES, max(4, int(_CHECK_SHARE * (self.spent + self.left))))


def optimize(
    deck: Deck,
    opponents: Sequence[Deck],
    limits: Limits,
    *,
    seconds: float | None = None,
    games: int | None = None,
    weights: Sequence[float] | None = None,
    seed: int | None = None,
    rules: RuleSet = BASIC,
    policies: Sequence[str] = ("balanced", "balanced"),
    runner: Runner | None = None,
) -> Optimized:
    """Spends `seconds`, by default 60, or `games` on the search and the check together. The flag and buddy stay."""
    if seconds is not None and games is not None:
        raise FcbError("--seconds and --games both set how long to search. Give only one.")
    if games is not None:
        seeds.check_games(games, FEWEST_GAMES)
    seconds = DEFAULT_SECONDS if seconds is None else seconds
    if not 0 < seconds <= LONGEST_SECONDS:
        raise FcbError(f"--seconds is {seconds:g}. Give a number above 0, up to {LONGEST_SECONDS:,}.")
    field = Field.of([in_order(other) for other in opponents], weights, rules, policies)
    deck, seed = in_order(deck), seeds.settle(seed)
    with borrowed(runner) as runner:
        budget, unfinished = _Budget(runner, games, seconds), runner.unfinished
        swapper = Swapper(deck, limits, rules, seeds.derive(seed, "swaps"))
        if not swapper.pool:
            raise FcbError(f"The pool has no fully supported card that {deck.flag.name} can use. Widen --pool.")
        result = Optimized(deck, deck, field, seed, len(swapper.pool), Pairs())
        try:
            _search(result, swapper, budget, runner)
            _check(result, min(budget.for_check, budget.left) if games else budget.for_check, budget.deadline, runner)
        except KeyboardInterrupt:
            result.partial = True
            with contextlib.suppress(KeyboardInterrupt):
                if not result.check.games:
                    _check(result, _MOST_CHECK_GAMES, time.monotonic() + _LAST_LOOK_SECONDS, runner)
        result.games, result.seconds, result.unfinished = budget.spent, budget.seconds, runner.unfinished - unfinished
    return result


def _search(result: Optimized, swapper: Swapper, budget: _Budget, runner: Runner) -> None:
    field = result.field
    schedule = Schedule(field.weights, seeds.derive(result.seed, "search"))
    if budget.deadline < math.inf:  # to learn how many games a second holds
        runner.expect(seeds.MOST_GAMES if budget.deadline - time.monotonic() > 2 else None)
        until = time.monotonic() + min(1.0, (budget.deadline - time.monotonic()) / 20)
        field.play(runner, [result.best], schedule.shared(20_000, _PIECE), until)
    failures = 0
    while (left := budget.left - budget.for_check) >= _SMALLEST_RACE // 2:
        runner.expect(budget.left)
        # When races find nothing, the gains that are left are small and take more games to see.
        size = min(_LARGEST_RACE, max(_SMALLEST_RACE, (budget.spent + left) // _RACES)) * (2 + min(failures, 30)) // 2
        size = left if left < 1.5 * size else size
        swaps = swapper.propose(_entrants(size))
        if not swaps:
            return
        result.swaps_tried += len(swaps)
        winner = _race(result.best, swaps, size, field, schedule, runner, budget.deadline - 0.1 * budget.seconds)
        for swap in swaps:
            swapper.learn(swap)
        if winner.pairs.difference > _SURE * winner.pairs.error:
            result.best = winner.deck if changes(result.original, winner.deck) else result.original
            swapper.move_to(result.best)
            failures = max(0, failures - 1)
        else:
            failures += 1


def _entrants(size: int) -> int:
    return next((count for count in (32, 16, 8, 4) if (count + 1) * math.log2(count) * _FIRST_HEAT <= size), 2)


def _race(
    deck: Deck, swaps: list[Swap], size: int, field: Field, schedule: Schedule, runner: Runner, deadline: float
) -> Swap:
    """Successive halving: in each heat the swaps and the deck play the same new games, and the worse half drops out."""
    heats = max(1, (len(swaps) - 1).bit_length())
    for _ in range(heats):
        games = max(2, size // heats // (len(swaps) + 1) // 2 * 2)
        base, *others = field.play(
            runner, [deck, *(swap.deck for swap in swaps)], schedule.shared(games, _PIECE), deadline
        )
        for swap, won in zip(swaps, others, strict=True):
            swap.pairs += Pairs.of(base, won)
        swaps = sorted(swaps, key=lambda swap: -swap.pairs.difference)[: (len(swaps) + 1) // 2]
    return swaps[0]


def _check(result: Optimized, games: int, deadline: float, runner: Runner) -> None:
    """In rounds, so that whenever it ends the opponents have had their shares."""
    decks = [result.original] if result.best is result.original else aligned(result.original, result.best)
    schedule = Schedule(result.field.weights, seeds.derive(result.seed, "check"))
    runner.expect(games // 2 * len(decks))
    while (left := games // 2 - result.check.games) > 0 and (time.monotonic() < deadline or not result.check.games):
        stretch = min(left, max(2 * len(result.field.opponents), min(2000, result.check.games // 4 * 2)))
        won = result.field.play(runner, decks, schedule.shared(stretch))
        result.check += Pairs.of(won[0], won[-1])
