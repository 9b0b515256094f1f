"""Changes to a card's cost and stats, in rows that run from the smallest change to the largest."""

from collections.abc import Iterator
from typing import Final

from fcbtool.cards.card import Card
from fcbtool.errors import FcbError
from fcbtool.lab.experiments.varying import Variation

Change = dict[str, int]  # new values, by the names that `--vary` takes

_STEP: Final = 1000
_MOST_ADDED: Final = {"gauge": 7, "life": 5, "body": 7, "atk": 3}


def changed(card: Card, change: Change) -> Card:
    for stat, value in change.items():
        card = Variation(stat, (value,)).applied(card, value)
    return card


def printed(card: Card, stat: str) -> int | None:
    """None for a stat that the card lacks, or a cost that is no fixed number."""
    variation = Variation(stat, ())
    try:
        value = variation.printed(card)
        variation.applied(card, value + 1)
    except FcbError:
        return None
    return value


def knobs(strong: bool) -> tuple[str, ...]:
    """In the order that a designer would try them. The "body" is power and DEF together."""
    return ("gauge", "body", "life", "atk") if strong else ("gauge", "life", "body", "atk")


def ladder(card: Card, knob: str, strong: bool) -> list[Change]:
    """Each rung makes a strong card weaker than the last did, or a weak one stronger."""
    return list(_bodies(card, strong) if knob == "body" else _values(card, knob, strong))


def _values(card: Card, stat: str, strong: bool) -> Iterator[Change]:
    value = printed(card, stat)
    if value is not None:
        rises = strong != (stat == "atk")
        least = int(stat == "atk")
        values = range(value + 1, value + _MOST_ADDED[stat] + 1) if rises else range(value - 1, least - 1, -1)
        yield from ({stat: other} for other in values[: _MOST_ADDED["gauge"]])


def _bodies(card: Card, strong: bool) -> Iterator[Change]:
    """An item's DEF guards its fighter, and is left alone."""
    stats = {"power": card.power, "defense": card.defense if card.is_monster else None}
    last: Change = {}
    for steps in range(1, _MOST_ADDED["body"] + 1):
        shift = -steps * _STEP if strong else steps * _STEP
        rung = {stat: max(min(value, _STEP), value + shift) for stat, value in stats.items() if value is not None}
        rung = {stat: value for stat, value in rung.items() if value != stats[stat]}
        if rung != last:
            yield (last := rung)
