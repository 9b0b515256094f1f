"""A card with one of its stats or costs changed."""

import re
from dataclasses import dataclass, replace
from typing import Final, Literal

from fcbtool.abilities import tree as t
from fcbtool.abilities.walk import parts_of
from fcbtool.cards.card import Card
from fcbtool.cards.traits import printed_cost, printed_stat
from fcbtool.errors import FcbError

MOST_VALUES: Final = 12
_HIGHEST: Final = {"gauge": 50, "life": 50, "level": 3, "power": 10**6, "atk": 100, "defense": 10**6}
_SYNONYMS: Final = {"size": "level", "critical": "atk", "def": "defense"}
_COSTS: Final[dict[str, Literal["gauge", "life"]]] = {"gauge": "gauge", "life": "life"}


@dataclass(frozen=True)
class Variation:
    stat: str
    values: tuple[int, ...]

    @classmethod
    def parse(cls, text: str) -> "Variation":
        """As in `gauge=1,2,3` or `gauge=1..3`."""
        name, _, listed = text.partition("=")
        stat = _SYNONYMS.get(name := name.strip().lower(), name)
        if stat not in _HIGHEST:
            raise FcbError(f"--vary {text}: name one of {', '.join(_HIGHEST)}, as in --vary gauge=1,2,3")
        values: set[int] = set()
        for part in listed.split(","):
            ends = re.fullmatch(r"\s*(0|[1-9]\d{0,8})\s*(?:\.\.\s*(\d{1,9})\s*)?", part)
            low, high = (int(ends[1]), int(ends[2] or ends[1])) if ends else (1, 0)
            if not low <= high <= _HIGHEST[stat]:
                raise FcbError(
                    f"--vary {text}: {part.strip()!r} is not a whole number from 0 to {_HIGHEST[stat]}. "
                    "List the values as in --vary gauge=1,2,3"
                )
            values.update(range(low, min(high, low + MOST_VALUES) + 1))
        if len(values) > MOST_VALUES:
            raise FcbError(f"--vary {text} has more than {MOST_VALUES} values. List fewer.")
        return cls(stat, tuple(sorted(values)))

    def printed(self, card: Card) -> int:
        value = printed_cost(card, _COSTS[self.stat]) if self.stat in _COSTS else printed_stat(card, self.stat)
        if value is None:
            raise FcbError(f"{card.name} has no {self.stat} to vary. Vary its gauge or life cost.")
        return value

    def applied(self, card: Card, value: int) -> Card:
        if value == self.printed(card):
            return card
        if self.stat in _COSTS:
            return _costing(card, _COSTS[self.stat], value)
        return replace(card, **{self.stat: value})  # type: ignore[arg-type]


def _costing(card: Card, resource: Literal["gauge", "life"], amount: int) -> Card:
    """The rest of the cost stays."""

    def unpaid(rule: t.Rule) -> tuple[t.Rule, ...]:
        if not (isinstance(rule, t.Cost) and rule.of == "play"):
            return (rule,)
        rest = tuple(part for part in parts_of(rule.pay) if not pays(part))
        return (t.Cost(t.Steps(rest)),) if rest else ()

    def pays(part: t.Effect) -> bool:
        if not (isinstance(part, t.Pay) and part.resource == resource and part.whose == "you"):
            return False
        if part.up_to is not None or not isinstance(part.amount, t.Fixed):
            raise FcbError(f"The {resource} that {card.name} costs is not a fixed number. Vary something else.")
        return True

    abilities = [
        replace(ability, rules=tuple(kept for rule in ability.rules for kept in unpaid(rule)))
        for ability in card.abilities
    ]
    cost = t.Ability(f"Pay {amount} {resource}.", (t.Cost(t.Pay(resource, t.Fixed(amount))),))
    return replace(card, abilities=(*[cost] * (amount > 0), *abilities))
