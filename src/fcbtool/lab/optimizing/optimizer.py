"""Improving a deck by racing swaps against it, and then checking the outcome on games that the search never saw."""

import contextlib
import math
import time
from collections.abc import Sequence
from typing import Final

from fcbtool.cards.card import Deck
from fcbtool.cards.rulesets import BASIC, RuleSet
from fcbtool.errors import FcbError
from fcbtool.lab.experiments.field import Field
from fcbtool.lab.experiments.skills import Coach, attempts_for, check_attempts
from fcbtool.lab.experiments.versions import in_order
from fcbtool.lab.optimizing.checking import Check
from fcbtool.lab.optimizing.outcome import Optimized
from fcbtool.lab.optimizing.racing import Budget, Search
from fcbtool.lab.optimizing.swaps import Limits, Swapper
from fcbtool.lab.running import seeds
from fcbtool.lab.running.runner import Runner, borrowed

DEFAULT_SECONDS: Final = 60.0
LONGEST_SECONDS: Final = 30 * 24 * 3600
FEWEST_GAMES: Final = 10
# Of the budget's games, for the two decks together and for all the single swaps.
_CHECK_SHARE: Final = 0.15
_STEPS_SHARE: Final = 0.1
_TWO_SWAPS: Final = 1400  # a smaller budget has one race, and one swap needs no check of its own
_MOST_CHECK_GAMES: Final = 40_000
_MOST_PRACTISED_CHECK_GAMES: Final = 18_000  # past these, the luck of practice is all that is left
_GAMES_AN_OPINION: Final = 600  # of the search, for each pair of games in the second opinion
_OPINIONS: Final = 20, 400
_LAST_LOOK_SECONDS: Final = 1.0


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
    attempts: int | None = None,
    second_opinion: int | None = None,
    runner: Runner | None = None,
) -> Optimized:
    """Spends `seconds`, by default 60, or `games` on the search and the check together. The flag and buddy stay.

    Under a policy that practises, the first practice and the check come on top. Each deck is then practised `attempts`
    times afresh, and under `expert` each plays `second_opinion` games under `search`.
    """
    if seconds is not None and games is not None:
        raise FcbError("--seconds and --games both set how long to search. Give only one.")
    if games is not None:
        seeds.check_games(games, FEWEST_GAMES)
    seconds = DEFAULT_SECONDS if seconds is None else seconds
    if not 0 < seconds <= LONGEST_SECONDS:
        raise FcbError(f"--seconds is {seconds:g}. Give a number above 0, up to {LONGEST_SECONDS:,}.")
    check_attempts(attempts)
    field = Field.of([in_order(other) for other in opponents], weights, rules, policies, runner)
    _check_second_opinion(second_opinion, field)
    deck, seed = in_order(deck), seeds.settle(seed)
    swapper = Swapper(deck, limits, rules, seeds.derive(seed, "swaps"))
    if not swapper.pool:
        raise FcbError(f"The pool has no fully supported card that {deck.flag.name} can use. Widen --pool.")
    result = Optimized(deck, deck, field, seed, len(swapper.pool))
    with borrowed(runner) as runner:
        coach, began, played, unfinished = Coach(field, runner), time.monotonic(), runner.played, runner.unfinished
        search = None
        try:
            coach.ready_opponents()
            (first,) = coach.afresh([deck])
            search, budget = Search(result, swapper, coach, first), Budget(runner, games, seconds)
            search.run(budget, (lambda _: 0) if field.practised else _for_checks)
            if field.practised:
                _check_afresh(result, coach, swapper, budget.spent, attempts, second_opinion)
            else:
                _check_within(budget, result, coach, swapper)
        except KeyboardInterrupt:
            result.partial = True
            with contextlib.suppress(KeyboardInterrupt):
                if search and not result.check.pairs.games:
                    skills = [first] if result.best is deck else [first, search.skill]
                    Check(result, coach).with_skills([skills], _MOST_CHECK_GAMES, time.monotonic() + _LAST_LOOK_SECONDS)
        result.games, result.unfinished = runner.played - played, runner.unfinished - unfinished
        result.seconds = time.monotonic() - began
    return result


def _check_second_opinion(games: int | None, field: Field) -> None:
    if games is not None and not 0 <= games <= seeds.MOST_GAMES:
        raise FcbError(
            f"--second-opinion is {games}. Give a number of games up to {seeds.MOST_GAMES:,}, or 0 for none."
        )
    if games and not (field.practised and field.policies[0] == "expert"):
        raise FcbError(
            "--second-opinion checks what a practised expert finds. Leave it out, or --policy and --practice."
        )


def _for_check(budget: int, most: int = _MOST_CHECK_GAMES) -> int:
    return min(most, max(4, int(_CHECK_SHARE * budget)))


def _for_checks(budget: int) -> int:
    steps = min(_MOST_CHECK_GAMES, int(_STEPS_SHARE * budget)) if budget >= _TWO_SWAPS else 0
    return _for_check(budget) + steps


def _check_within(budget: Budget, result: Optimized, coach: Coach, swapper: Swapper) -> None:
    check, games = Check(result, coach), _for_check(budget.spent + budget.left)
    check.whole((min(games, budget.left) if budget.deadline == math.inf else games) // 2, 1, budget.deadline)
    if result.confirmed:
        check.steps(swapper, budget.left, budget.deadline)


def _check_afresh(
    result: Optimized, coach: Coach, swapper: Swapper, searched: int, attempts: int | None, opinions: int | None
) -> None:
    """A longer search gets a longer check."""
    check, games = Check(result, coach), _for_check(searched, _MOST_PRACTISED_CHECK_GAMES) // 2
    if result.best is result.original:
        check.with_skills([coach.afresh([result.original])], games, math.inf)
        return
    check.whole(games, attempts_for(attempts, games, result.field), math.inf)
    if opinions is None and result.field.policies[0] == "expert":
        opinions = min(max(_OPINIONS[0], searched // _GAMES_AN_OPINION), _OPINIONS[1])
    if result.confirmed and opinions:
        check.second_opinion(opinions)
    if result.confirmed:
        check.steps(swapper, int(2 * _STEPS_SHARE * searched), math.inf)
