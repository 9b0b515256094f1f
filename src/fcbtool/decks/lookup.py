"""How deck code finds cards, without knowing where they are kept."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property

from fcbtool.cards.card import Card
from fcbtool.cards.names import fold, name_key
from fcbtool.language import tr


@dataclass(frozen=True)
class Suggestion:
    """Names close to a typed one, best first. `sure` when the first is close and has no rival."""

    names: tuple[str, ...] = ()
    sure: bool = False

    def question(self) -> str:
        shown = self.names[:1] if self.sure else self.names
        return tr("Did you mean {names}?", names=f" {tr('or')} ".join(map(quoted, shown))) if shown else ""


def quoted(name: str) -> str:
    """For messages. Many names hold double quotes, and a stray line can be of any length."""
    short = name if len(name) <= 120 else name[:117] + "..."
    return f"'{short}'" if '"' in short else f'"{short}"'


class Lookup:
    """`named` gives the cards with a name or number, the usual one first; several cards can share a name.

    `lacking` says where more cards are to be had, if a name that is missing may well be one of those.
    """

    def __init__(
        self,
        named: Callable[[str], Sequence[Card]],
        names: Callable[[], Sequence[str]],
        flags: Callable[[], Sequence[Card]],
        lacking: Callable[[], str] = str,
    ) -> None:
        self._named = named
        self._names = names
        self.flags = flags
        self.lacking = lacking
        self._found: dict[str, Sequence[Card]] = {}
        self._suggested: dict[str, Suggestion] = {}

    @classmethod
    def of(cls, cards: Iterable[Card], lacking: Callable[[], str] = str) -> "Lookup":
        """Look among cards that are in hand."""
        cards = list(cards)
        by_number = {fold(number): [card] for card in reversed(cards) for number in card.numbers}
        by_name: dict[str, list[Card]] = {}
        for card in cards:
            for key in dict.fromkeys(name_key(name) for name in (card.name, *card.aliases)):
                by_name.setdefault(key, []).append(card)

        def named(text: str) -> list[Card]:
            found = by_number.get(fold(text)) or by_name.get(name_key(text), [])
            return sorted(found, key=lambda card: not spelled_as(card, text))

        return cls(
            named, lambda: [card.name for card in cards], lambda: [c for c in cards if c.type == "Flag"], lacking
        )

    def named(self, text: str) -> Sequence[Card]:
        if text not in self._found:
            self._found[text] = self._named(text) if text.strip() else ()
        return self._found[text]

    def find(self, text: str) -> Card | None:
        return next(iter(self.named(text)), None)

    def namesakes(self, text: str) -> Sequence[Card]:
        """The cards that the text cannot tell apart: "Spark+" is not "Spark" where both exist."""
        return [card for card in self.named(text) if spelled_as(card, text)] or self.named(text)

    def number_for(self, card: Card) -> str | None:
        """The number that a list must add to mean this card, if its name alone would not do."""
        if len(self.namesakes(card.name)) < 2:
            return None
        return next((number for number in card.numbers if self.find(number) == card), None)

    @cached_property
    def folded_names(self) -> dict[str, str]:
        return {fold(name): name for name in self._names()}

    def containing(self, part: str) -> list[str]:
        wanted = name_key(part)
        return [name for key, name in self._keyed_names.items() if wanted in key] if wanted else []

    @cached_property
    def _keyed_names(self) -> dict[str, str]:
        return {name_key(name): name for name in self._names()}

    def suggest(self, typed: str) -> Suggestion:
        if typed not in self._suggested:
            self._suggested[typed] = self._suggest(typed[:200])
        return self._suggested[typed]

    def _suggest(self, typed: str) -> Suggestion:
        from rapidfuzz import process
        from rapidfuzz.distance import OSA

        key = name_key(typed)
        near = process.extract(
            key, list(self._keyed_names), scorer=OSA.distance, score_cutoff=max(1, len(key) // 4), limit=3
        )
        names = [self._keyed_names[found] for found, _, _ in near]
        sure = False
        if near:
            found, slips, _ = near[0]
            unrivalled = len(near) == 1 or near[1][1] >= slips + 2
            # A card that the catalog lacks often differs from its sibling only by a number.
            sure = unrivalled and slips <= min(2, len(key) // 6) and _digits(found) == _digits(key)
        if not sure and len(key) >= 4:
            names += sorted(self.containing(typed), key=len)[:3]
        return Suggestion(tuple(dict.fromkeys(names))[:3], sure)


def spelled_as(card: Card, text: str) -> bool:
    """Whether the text is the card's name, alias or number with its punctuation and spaces too."""
    return fold(text) in [fold(known) for known in (card.name, *card.aliases, *card.numbers)]


def _digits(key: str) -> str:
    return "".join(letter for letter in key if letter.isdigit())
