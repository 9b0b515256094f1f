"""What an ability wants of a position: cards in zones, empty zones, a life total, and things that must happen."""

from dataclasses import dataclass, field
from typing import Final

from fcbtool.abilities import tree as t
from fcbtool.abilities.selectors import Story, story_of
from fcbtool.abilities.walk import FIELDS, walk
from fcbtool.cards.card import Card
from fcbtool.cards.traits import compare, printed_match, trait

_MOST_CARDS: Final = 30  # that a wish is met with
_TRIED: Final = range(31)  # the totals tried against a comparison
EQUIPPED_BY: Final[dict[t.StateName, tuple[t.Form, ...]]] = {
    "transformed": ("transform", "impact transform"), "ridden": ("ride",), "stationed": ("station",),
}  # fmt: skip
_SMALL_MONSTER: Final = (trait("type", "monster"), t.StatIs("level", "<=", t.ONE))
_LEAVING: Final = t.Event("would_leave", t.THIS)
_OCCASIONS: Final[dict[str, object]] = {
    "soulguard": (_LEAVING, t.SoulOf(t.THIS)),
    "lifelink": _LEAVING,
    "chaos territory": t.Only(t.Zone("hand", "you"), trait("type", "monster")),
    "penetrate": t.Only(t.Zone("center", "opponent"), t.StatIs("defense", "<=", t.Fixed(2000))),
    "counterattack": t.Only(t.Zone("field", "opponent"), t.StatIs("defense", "<=", t.Fixed(1000))),
}


@dataclass(frozen=True)
class Wish:
    """So many cards that fit, where the `source` looks."""

    source: t.Cards
    filters: tuple[t.Filter, ...] = ()
    count: int = 1
    different: t.Distinction | None = None


@dataclass
class Wishes:
    cards: list[Wish] = field(default_factory=list)
    sizes: list[tuple[t.Zone, list[int]]] = field(default_factory=list)  # the numbers of cards that would do
    lives: list[tuple[t.Who, list[int]]] = field(default_factory=list)
    events: list[t.Event] = field(default_factory=list)
    turns: list[t.Who] = field(default_factory=list)

    def add(self, node: object, story: Story) -> None:
        """Whatever a node does not speak of is left to chance, so an unknown one only makes a position less apt."""
        if isinstance(node, t.Compare) and isinstance(node.right, t.Fixed):
            self._compared(node, [n for n in _TRIED if compare(n, node.comparison, node.right.value)], story)
        elif isinstance(node, t.Not):
            for part in node.condition.parts if isinstance(node.condition, t.Or) else (node.condition,):
                if isinstance(part, t.Compare) and isinstance(part.right, t.Fixed):
                    self._compared(
                        part, [n for n in _TRIED if not compare(n, part.comparison, part.right.value)], story
                    )
        elif isinstance(node, t.Scaled) and isinstance(node.amount, t.Count):
            self._cards(node.amount.cards, story, node.per, node.amount.different)
        elif isinstance(node, t.Cards):
            self._cards(node, story, 1, None)
        elif isinstance(node, t.Stand):
            self._cards(node.cards, story, 1, None, (t.State("rested"),))
        elif node == t.InBattle("link"):
            self.cards += [Wish(t.Zone("field", whose), _SMALL_MONSTER, 2) for whose in ("you", "opponent")]
        elif isinstance(node, t.Keyword):
            self.add(_OCCASIONS.get(node.name), story)
        elif isinstance(node, t.Event):
            self.events.append(node)
            self.add(node.during, story)
        elif isinstance(node, t.During):
            self.turns.append(node.whose)
        elif isinstance(node, t.Node):
            for name in FIELDS[type(node)]:
                self.add(getattr(node, name), story)
        elif isinstance(node, tuple):
            for part in node:
                self.add(part, story)

    def _compared(self, test: t.Compare, totals: list[int], story: Story) -> None:
        left = test.left
        if not totals:
            self.add(left, story)
        elif isinstance(left, t.LifeOf):
            self.lives.append((left.who, [life for life in totals[:12] if life]))
        elif isinstance(left, t.StatOf) and left.stat == "soul":
            self._cards(t.SoulOf(left.cards), story, totals[0], None)
        elif isinstance(left, t.Count) and totals[0]:
            self._cards(left.cards, story, totals[0], left.different)
        elif isinstance(left, t.Count):
            source = left.cards.cards if isinstance(left.cards, t.Only) else left.cards
            self.sizes += [(source, totals[:6])] if isinstance(source, t.Zone) else []
        elif isinstance(left, t.TimesThisTurn):
            self.events += [left.event] * min(totals[0], 4)
        else:
            self.add(left, story)

    def _cards(
        self,
        cards: t.Cards,
        story: Story,
        count: int,
        different: t.Distinction | None,
        filters: tuple[t.Filter, ...] = (),
    ) -> None:
        if isinstance(cards, t.Only):
            self._cards(cards.cards, story, count, different, (*filters, cards.filter))
            for node in walk(cards.filter):
                if isinstance(node, t.Related) and node.relation not in ("among", "holding"):
                    self.add(node.cards, story)
        elif isinstance(cards, t.Named):
            self._cards(cards.cards, story, count, different, filters)
        elif isinstance(cards, t.Pick):
            least = max(count, cards.least.value if isinstance(cards.least, t.Fixed) else 1)
            self._cards(cards.among, story, least, "name" if cards.different_names else different, filters)
            self.add(cards.most, story)
        elif isinstance(cards, t.Joined):
            for part in cards.parts:
                self._cards(part, story, count, different, filters)
        elif isinstance(cards, t.Recall):
            if filters and cards.slot in story.named:
                self._cards(story.named[cards.slot], story, count, different, filters)
        elif count:
            self.cards.append(Wish(cards, filters, min(count, _MOST_CARDS), different))
            self.add(cards.count if isinstance(cards, t.Top) else None, story)


def wishes(card: Card, rules: list[t.Rule]) -> Wishes:
    found = Wishes()
    for rule in rules:
        found.add(rule, story_of(rule, card.rules))
    return found


def conjuncts(filters: tuple[t.Filter, ...]) -> list[t.Filter]:
    return [part for one in filters for part in (conjuncts(one.parts) if isinstance(one, t.AllOf) else [one])]


def could_fit(wanted: t.Filter, card: Card) -> bool:
    """What only a game can tell is taken to hold."""
    if isinstance(wanted, t.AllOf):
        return all(could_fit(part, card) for part in wanted.parts)
    if isinstance(wanted, t.AnyOf):
        return any(could_fit(part, card) for part in wanted.parts)
    if isinstance(wanted, t.State) and wanted.state in EQUIPPED_BY:
        return any(t.Keyword(form) in card.rules for form in EQUIPPED_BY[wanted.state])
    return not _is_printed(wanted.filter if isinstance(wanted, t.Unlike) else wanted) or printed_match(wanted, card)


def _is_printed(wanted: t.Filter) -> bool:
    if isinstance(wanted, t.StatIs):
        return wanted.stat != "soul" and isinstance(wanted.amount, t.Fixed)
    return isinstance(wanted, t.Is)
