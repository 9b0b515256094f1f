"""The cards that a deck may be built from: lists of what a player owns, and searches, joined."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field

from fcbtool.abilities.tree import ANY_NUMBER
from fcbtool.cards.card import Card
from fcbtool.cards.names import name_key
from fcbtool.decks.decklist import DeckList, place
from fcbtool.decks.lookup import Lookup, quoted
from fcbtool.decks.validation.legality import CopyLimit, tally


@dataclass
class Pool:
    """`copies` is how many of each name are at hand. The lists' copies add up, and a search gives any number."""

    cards: list[Card] = field(default_factory=list)
    copies: Counter[str] = field(default_factory=Counter)

    def add(self, cards: Iterable[Card], copies: int = ANY_NUMBER) -> None:
        cards = list(cards)
        self.cards = [card for card, _ in tally([*self.cards, *cards])]
        for name in {card.name for card in cards}:
            self.copies[name] = min(ANY_NUMBER, self.copies[name] + copies)

    def add_list(self, listed: DeckList, lookup: Lookup) -> list[str]:
        """A collection is written like a deck, and all but its maybe list counts. Returns what is wrong with it."""
        remarks = [remark for remark in listed.remarks if remark.code not in ("section", "unmarked-sideboard")]
        warnings = [f"{place(listed.source, remark.line)}: {remark.message}" for remark in remarks]
        entries = [entry for entry in listed.entries if entry.count and entry.section != "maybe"]
        self.add([entry.card for entry in entries if entry.card], 0)
        for entry in entries:
            if entry.card:
                self.copies[entry.name] = min(ANY_NUMBER, self.copies[entry.name] + entry.count)
            else:
                hint = lookup.suggest(entry.typed).question() if len(warnings) < 20 else ""
                unknown = f"No card is named {quoted(entry.typed)}, so it is not in the pool. {hint}"
                warnings.append(f"{place(listed.source, entry.line)}: {unknown.rstrip()}")
        return warnings

    def limits(self) -> list[CopyLimit]:
        by_key: Counter[str] = Counter()
        for name, copies in self.copies.items():
            by_key[name_key(name)] += copies
        return [CopyLimit(frozenset([key]), copies) for key, copies in by_key.items() if copies < ANY_NUMBER]
