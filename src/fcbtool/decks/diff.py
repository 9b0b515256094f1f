"""What differs between two deck lists, however each is written."""

from collections import Counter
from dataclasses import dataclass

from fcbtool.decks.decklist import TITLES, DeckList, Entry


@dataclass(frozen=True)
class Difference:
    """`a` and `b` are copies in each deck. The section "main" includes the buddies, and "second" is the Lost Deck."""

    section: str
    card: str
    a: int
    b: int


def differences(a: DeckList, b: DeckList) -> list[Difference]:
    names: dict[tuple[str, tuple[str, ...]], str] = {}

    def counts(deck: DeckList) -> dict[str, Counter[tuple[str, tuple[str, ...]]]]:
        found: dict[str, Counter[tuple[str, tuple[str, ...]]]] = {section: Counter() for section in TITLES}
        for entry in deck.entries:
            identity = _identity(entry)
            names.setdefault(identity, entry.name)
            found["main" if entry.section == "buddy" else entry.section][identity] += entry.count
            found["buddy"][identity] += entry.names_buddy
        return found

    def label(identity: tuple[str, tuple[str, ...]]) -> str:
        key, numbers = identity
        shared = numbers and sum(other == key for other, _ in names) > 1
        return f"{names[identity]} ({numbers[0]})" if shared else names[identity]

    before, after = counts(a), counts(b)
    return [
        Difference(
            "second" if section == "lost" else section, label(identity), held[identity], after[section][identity]
        )
        for section, held in before.items()
        for identity in dict.fromkeys([*held, *after[section]])
        if held[identity] != after[section][identity]
    ]


def _identity(entry: Entry) -> tuple[str, tuple[str, ...]]:
    return (entry.card.name, entry.card.numbers) if entry.card else (entry.key, ())
