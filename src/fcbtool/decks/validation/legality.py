"""The limits that a deck must keep, on plain cards. `validation` words them for a list."""

from collections import Counter
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Literal

from fcbtool.abilities import tree as t
from fcbtool.abilities.tree import ANY_NUMBER
from fcbtool.cards.card import Card, Deck
from fcbtool.cards.flags import may_be_buddy, may_be_extra_flag, may_be_in_deck, may_start
from fcbtool.cards.names import name_key
from fcbtool.cards.rulesets import COPY_LIMIT, DECK_SIZE, RuleSet
from fcbtool.cards.traits import keywords, name_keys
from fcbtool.decks.leaders import LOST_DECK_SIZE, Leaders, buddy_team, is_own_world, named_among, required_extra_flags


@dataclass(frozen=True)
class Restriction:
    """A row of a restricted list. With no flag it holds under all."""

    card: str
    copies: int
    flag: str | None = None


@dataclass(frozen=True)
class CopyLimit:
    """At most `most` cards with these name keys, taken together."""

    keys: frozenset[str]
    most: int
    reason: Literal["rules", "text", "omni lord", "restricted"] = "rules"
    partners: tuple[str, ...] = ()

    def held(self, counts: Mapping[str, int], buddy_keys: Collection[str], rules: RuleSet) -> int:
        """How many of a deck's cards, buddies included in `counts`, go toward the limit."""
        free = 0 if rules.buddy_counts_as_copy or not self.most else len(self.keys.intersection(buddy_keys))
        return sum(counts.get(key, 0) for key in self.keys) - free


def restricted_limits(restricted: Iterable[Restriction], flag: Card | None) -> list[CopyLimit]:
    holding = [row for row in restricted if row.flag is None or (flag and name_key(row.flag) in name_keys(flag))]
    return [CopyLimit(frozenset([name_key(row.card)]), row.copies, "restricted") for row in holding]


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


def size_fits(size: int, rules: RuleSet, partners: int = 0) -> bool:
    """The buddy's `partners` are on top of the usual size."""
    return size - partners == DECK_SIZE or (size - partners > DECK_SIZE and not rules.exact_deck_size)


def can_be_buddy(card: Card, flag: Card | None) -> bool:
    """With no help from the rest of the deck."""
    return may_be_buddy(card) and (flag is None or Leaders(flag, [card]).can_use(card))


def all_cards(deck: Deck) -> tuple[Card, ...]:
    """Those that count toward its size."""
    return (*deck.cards, *deck.buddies)


def every_card(deck: Deck) -> tuple[Card, ...]:
    return (deck.flag, *deck.extra_flags, *all_cards(deck), *deck.lost_deck)


def is_legal(deck: Deck, rules: RuleSet, restricted: Sequence[Restriction] = ()) -> bool:
    """As far as the deck's own cards tell: a collaboration's card under another flag shows only beside its own."""
    leaders, different = Leaders.of(deck), [card for card, _ in tally(deck.cards)]
    if not (_flags_fit(deck) and _buddies_fit(deck, leaders)):
        return False
    if not size_fits(len(all_cards(deck)), rules, len(deck.more_buddies)):
        return False
    if any(
        leaders.is_lost(card) or (card.type == "Flag" and not may_be_in_deck(card, deck.flag)) for card in different
    ):
        return False
    if len(deck.lost_deck) != LOST_DECK_SIZE * bool(leaders.openers) or not all(map(leaders.is_lost, deck.lost_deck)):
        return False
    if any(map(leaders.is_foreign, (*different, *deck.buddies))):
        return False
    counts, limits = _counts_and_limits(deck, restricted)
    buddy_keys = [name_key(buddy.name) for buddy in deck.buddies]
    return all(limit.held(counts, buddy_keys, rules) <= limit.most for limit in limits)


def _flags_fit(deck: Deck) -> bool:
    flag, extras = deck.flag, deck.extra_flags
    if flag.type != "Flag" or not may_start(flag) or len({extra.name for extra in extras}) < len(extras):
        return False
    present = all(named_among(name, extras) for name in required_extra_flags(flag))
    return present and all(may_be_extra_flag(extra, flag) for extra in extras)


def _buddies_fit(deck: Deck, leaders: Leaders) -> bool:
    if deck.buddy is None:
        return any(can_be_buddy(card, deck.flag) for card in deck.cards)
    together = len(buddy_team(deck.buddies)[0]) == len(deck.buddies)
    return together and all(may_be_buddy(buddy) and leaders.can_use(buddy) for buddy in deck.buddies)


def room_for(deck: Deck, card: Card, rules: RuleSet, restricted: Sequence[Restriction] = ()) -> int:
    """How many more copies the copy limits allow, whatever the deck's size; `ANY_NUMBER` if they set none."""
    if card.type == "Flag" and not may_be_in_deck(card, deck.flag):
        return 0
    counts, limits = _counts_and_limits(deck, restricted)
    key, buddy_keys = name_key(card.name), [name_key(buddy.name) for buddy in deck.buddies]
    binding = [limit for limit in (*limits, *copy_limits(card, deck.flag)) if key in limit.keys]
    return max(0, min((limit.most - limit.held(counts, buddy_keys, rules) for limit in binding), default=ANY_NUMBER))


def _counts_and_limits(deck: Deck, restricted: Sequence[Restriction]) -> tuple[Counter[str], list[CopyLimit]]:
    counts: Counter[str] = Counter()
    limits = restricted_limits(restricted, deck.flag)
    for card, copies in tally(every_card(deck)):
        counts[name_key(card.name)] += copies
        limits += copy_limits(card, deck.flag)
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

    def rank(candidate: tuple[Card, int]) -> tuple[bool, bool, int, bool, int, str]:
        card, copies = candidate
        blocked = any(ability.blocks_play for ability in card.abilities)
        return not card.is_monster, blocked, -copies, card.type != "Monster", -(card.level or 0), card.name

    return min(candidates, key=rank)[0] if candidates else None
