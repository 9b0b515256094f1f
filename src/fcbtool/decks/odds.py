"""The exact chance of having drawn some cards by each turn, and sample deals."""

import math
import random
from collections import Counter, defaultdict
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import Final, TypeVar

from fcbtool.abilities.tree import Setup
from fcbtool.cards.card import Card
from fcbtool.cards.rulesets import RuleSet
from fcbtool.cards.traits import setup_of
from fcbtool.errors import FcbError

MAX_WANTS: Final = 6
_MAX_STATES: Final = 2000

T = TypeVar("T")


@dataclass(frozen=True)
class Want:
    """At least so many cards that match. A card that matches two wants counts for both."""

    matches: Callable[[Card], bool]
    at_least: int = 1


@dataclass(frozen=True)
class TurnOdds:
    """Turn 0 is the opening hand. `each` is the chance of each want alone."""

    turn: int
    seen: int
    probability: Fraction
    each: tuple[Fraction, ...]


def cards_seen(turn: int, size: int, setup: Setup, rules: RuleSet, second: bool = False, charge: bool = False) -> int:
    """Cards drawn by the end of the start phase of one's own `turn`th turn. The opening gauge is never drawn."""
    draws = turn if second or rules.first_player_draws else max(0, turn - 1)
    return min(setup.hand + draws + (turn if charge else 0), max(min(size, setup.hand), size - setup.gauge))


def odds_by_turn(
    cards: Sequence[Card | None],
    flag: Card | None,
    wants: Sequence[Want],
    rules: RuleSet,
    turns: int,
    second: bool = False,
    charge: bool = False,
) -> list[TurnOdds]:
    """For the shuffled `cards`, where None is a card that matches nothing."""
    if len(wants) > MAX_WANTS:
        raise FcbError(f"The odds take at most {MAX_WANTS} queries at once. Ask for fewer.")
    setup = setup_of(flag) if flag else Setup()
    seen = [cards_seen(turn, len(cards), setup, rules, second, charge) for turn in range(turns + 1)]
    marks = [tuple(card is not None and want.matches(card) for want in wants) for card in cards]
    needs = [want.at_least for want in wants]
    together = _good_hands(marks, needs, seen[-1])
    alone = [_good_hands([(mark[i],) for mark in marks], [need], seen[-1]) for i, need in enumerate(needs)]

    def chance(hands: list[int], size: int) -> Fraction:
        return Fraction(hands[size], math.comb(len(cards), size))

    return [
        TurnOdds(turn, size, chance(together, size), tuple(chance(hands, size) for hands in alone))
        for turn, size in enumerate(seen)
    ]


def _good_hands(marks: Sequence[tuple[bool, ...]], needs: Sequence[int], most: int) -> list[int]:
    """For each hand size up to `most`, how many hands meet every need.

    Cards that match the same wants are dealt as a group, and a state is how much of each need is met so far.
    """
    if any(need > min(most, sum(mark[i] for mark in marks)) for i, need in enumerate(needs)):
        return [0] * (most + 1)
    if math.prod(need + 1 for need in needs) > _MAX_STATES:
        raise FcbError("That is too many cards to ask for at once. Use fewer queries, or a smaller --at-least.")
    ways: dict[tuple[int, ...], list[int]] = {(0,) * len(needs): [1] + [0] * most}
    for mark, copies in Counter(marks).items():
        after: dict[tuple[int, ...], list[int]] = defaultdict(lambda: [0] * (most + 1))
        for taken in range(min(copies, most) + 1):
            choices = math.comb(copies, taken)
            for state, by_size in ways.items():
                target = after[tuple(min(n, s + taken * m) for n, s, m in zip(needs, state, mark, strict=True))]
                for size in range(most + 1 - taken):
                    target[size + taken] += by_size[size] * choices
        ways = after
    return ways[tuple(needs)]


def deal(cards: Sequence[T], flag: Card | None, rng: random.Random, draws: int = 0) -> tuple[list[T], list[T]]:
    """An opening hand, and the next cards to be drawn once the gauge has taken its own."""
    setup = setup_of(flag) if flag else Setup()
    shuffled = rng.sample(cards, len(cards))
    return shuffled[: setup.hand], shuffled[setup.hand + setup.gauge :][:draws]
