"""What a deck is made of. The buddies count; the starting flags, the Lost Deck and the sideboard do not."""

from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass

from fcbtool.abilities.tree import Setup
from fcbtool.cards.card import CARD_TYPES, Card
from fcbtool.cards.facts import does, facts
from fcbtool.cards.rulesets import LEVEL_LIMIT
from fcbtool.cards.traits import printed_cost, setup_of
from fcbtool.decks.decklist import DeckList, cards_of


@dataclass(frozen=True)
class Stats:
    """Every figure counts copies. `ignored` lists what the engine cannot play, in the flags and the Lost Deck too."""

    deck: str
    cards: int
    types: dict[str, int]
    levels: dict[int, int]
    gauge_costs: dict[int, int]
    life_costs: dict[int, int]
    gauge: dict[str, int]
    roles: dict[str, int]
    support: dict[str, int]
    ignored: list[dict[str, str]]
    lost_deck: dict[str, int]  # by type


def deck_stats(deck: DeckList) -> Stats:
    cards = [entry.card for entry in deck.played if entry.card for _ in range(entry.count)]
    flag = deck.flag.card if deck.flag else None
    distinct = [(entry.card, entry.count) for entry in deck.played if entry.card]

    def summed(measure: Callable[[Card], int]) -> int:
        return sum(measure(card) * count for card, count in distinct)

    def spread(values: list[int], always: int) -> dict[int, int]:
        counts = Counter(values)
        return {value: counts[value] for value in sorted({*range(always + 1), *counts})}

    types = Counter(card.type for card in cards)
    full = summed(lambda card: card.support == "full")
    with_flag = [card for card, _ in distinct] + cards_of(deck.section("flag", "extra flag", "lost"))
    ignored = dict.fromkeys((card.name, ability.text) for card in with_flag for ability in card.unread)
    return Stats(
        deck=deck.name,
        cards=deck.size,
        types={kind: types[kind] for kind in CARD_TYPES if kind != "Flag" or types[kind]},
        levels=spread([card.level for card in cards if card.is_monster and card.level is not None], LEVEL_LIMIT),
        gauge_costs=spread([printed_cost(card, "gauge") for card in cards], 3),
        life_costs=spread([printed_cost(card, "life") for card in cards], 1),
        gauge={
            "start": (setup_of(flag) if flag else Setup()).gauge,
            "made": summed(lambda card: facts(card).gauge_made),
            "spent": summed(lambda card: facts(card).gauge_spent),
        },
        roles={
            "shields": summed(lambda card: "shield" in does(card)),
            "removal": summed(lambda card: facts(card).removes),
            "draw": summed(lambda card: "draw" in does(card)),
        },
        support={"full": full, "partial": len(cards) - full, "unknown": deck.size - len(cards)},
        ignored=[{"card": name, "text": text} for name, text in ignored],
        lost_deck=dict(Counter(card.type for card in cards_of(deck.section("lost")))),
    )
