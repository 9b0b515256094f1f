"""The limits that a deck must keep, on plain cards. `validation` words them for a list."""

from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Literal

from fcbtool.abilities import tree as t
from fcbtool.abilities.tree import ANY_NUMBER
from fcbtool.abilities.walk import walk
from fcbtool.cards.card import Card, Deck
from fcbtool.cards.names import name_key, world_key
from fcbtool.cards.rulesets import COPY_LIMIT, DECK_SIZE, RuleSet
from fcbtool.cards.traits import keywords, usable


@dataclass(frozen=True)
class CopyLimit:
    """At most `most` cards with these name keys, taken together."""

    keys: frozenset[str]
    most: int
    reason: Literal["rules", "text", "omni lord"] = "rules"
    partners: tuple[str, ...] = ()

    def held(self, counts: Mapping[str, int], buddy_key: str | None, rules: RuleSet) -> int:
        """How many of a deck's cards, buddy included in `counts`, go toward the limit."""
        free = buddy_key in self.keys and not rules.buddy_counts_as_copy
        return sum(counts.get(key, 0) for key in self.keys) - free


def copy_limits(card: Card, flag: Card | None) -> list[CopyLimit]:
    """Every limit that holding the card brings. A limit shared with other names stands beside the card's own."""
    own = frozenset([name_key(card.name)])
    limits = []
    stated = [rule for rule in card.rules if isinstance(rule, t.Copies)]
    for rule in stated:
        if rule.limit is not None:
            partners = tuple(name for name in rule.together_with if name_key(name) not in own)
            limits.append(CopyLimit(own | {name_key(name) for name in partners}, rule.limit, "text", partners))
    if flag and "omni lord" in keywords(card) and not is_own_world(flag, card):
        limits.append(CopyLimit(own, 1, "omni lord"))
    if not stated:
        limits.append(CopyLimit(own, COPY_LIMIT))
    return limits


def is_own_world(flag: Card, card: Card) -> bool:
    """A flag that takes cards by attribute is no card's own world, although it can use them."""
    takes = [rule for rule in flag.rules if isinstance(rule, t.Usable)]
    worlds = {node.key for node in walk(takes) if isinstance(node, t.Is) and node.trait == "world"}
    if not takes:
        worlds = {world_key(world) for world in (*flag.worlds, flag.name)}
    return any(world_key(world) in worlds - {"generic"} for world in card.worlds)


def size_fits(size: int, rules: RuleSet) -> bool:
    return size == DECK_SIZE or (size > DECK_SIZE and not rules.exact_deck_size)


def can_be_buddy(card: Card, flag: Card | None) -> bool:
    return card.is_monster and (flag is None or usable(flag, card))


def all_cards(deck: Deck) -> tuple[Card, ...]:
    return (*deck.cards, deck.buddy) if deck.buddy else deck.cards


def is_legal(deck: Deck, rules: RuleSet) -> bool:
    cards = all_cards(deck)
    if deck.flag.type != "Flag" or any(card.type == "Flag" for card in cards) or not size_fits(len(cards), rules):
        return False
    if not any(can_be_buddy(card, deck.flag) for card in ([deck.buddy] if deck.buddy else cards)):
        return False
    counts, limits = _counts_and_limits(cards, deck.flag)
    buddy_key = name_key(deck.buddy.name) if deck.buddy else None
    return all(limit.held(counts, buddy_key, rules) <= limit.most for limit in limits)


def room_for(deck: Deck, card: Card, rules: RuleSet) -> int:
    """How many more copies the copy limits allow, whatever the deck's size; `ANY_NUMBER` if they set none."""
    if card.type == "Flag":
        return 0
    counts, limits = _counts_and_limits(all_cards(deck), deck.flag)
    key = name_key(card.name)
    buddy_key = name_key(deck.buddy.name) if deck.buddy else None
    binding = [limit for limit in (*limits, *copy_limits(card, deck.flag)) if key in limit.keys]
    return max(0, min((limit.most - limit.held(counts, buddy_key, rules) for limit in binding), default=ANY_NUMBER))


def _counts_and_limits(cards: Iterable[Card], flag: Card) -> tuple[Counter[str], list[CopyLimit]]:
    counts: Counter[str] = Counter()
    limits: list[CopyLimit] = []
    for card, copies in tally(cards):
        counts[name_key(card.name)] += copies
        limits += copy_limits(card, flag)
    return counts, limits


def tally(cards: Iterable[Card]) -> list[tuple[Card, int]]:
    """Each different card and its copies, in order of first appearance. Hashing whole cards would be slow."""
    found: dict[tuple[str, str, tuple[str, ...]], tuple[Card, int]] = {}
    for card in cards:
        identity = (card.name, card.text, card.numbers)
        found[identity] = (card, found[identity][1] + 1 if identity in found else 1)
    return list(found.values())


def default_buddy(cards: Iterable[Card], flag: Card | None) -> Card | None:
    """The monster that a deck with no buddy sets aside: the one with the most copies, so that it can be called."""
    candidates = [(card, copies) for card, copies in tally(cards) if can_be_buddy(card, flag)]

    def rank(candidate: tuple[Card, int]) -> tuple[bool, int, bool, int, str]:
        card, copies = candidate
        blocked = any(ability.blocks_play for ability in card.abilities)
        return blocked, -copies, card.type != "Monster", -(card.level or 0), card.name

    return min(candidates, key=rank)[0] if candidates else None
