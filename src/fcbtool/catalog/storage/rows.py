"""A card as it is stored and searched: what is printed, and beside it the same folded for matching."""

import json
import re
from collections.abc import Iterable
from dataclasses import replace
from typing import Any, NamedTuple

from fcbtool.abilities import codec
from fcbtool.abilities import tree as t
from fcbtool.cards.card import Card, CardType
from fcbtool.cards.eras import sets_of
from fcbtool.cards.names import fold, name_key, world_key
from fcbtool.catalog.importing.entry import Entry

# Raise it when `row_for`, `marks.polish` or `cards.doings` would give another result: stored rows are then redone.
ROW_VERSION = 2


class Row(NamedTuple):
    """The columns of `schema.CardRecord`. Reading them needs no SQLModel, which takes longer to load than a search."""

    id: int
    name: str
    type: CardType
    worlds: str
    attributes: str
    level: int | None
    power: int | None
    atk: int | None
    defense: int | None
    text: str
    numbers: str
    aliases: str
    sets: str
    source: str
    lists: str
    doubts: str
    extras: str
    likely_era: str
    abilities: str
    gauge: int
    life: int
    support: str
    keywords: str
    does: str
    folded_names: str
    name_keys: str
    folded_text: str
    folded_attributes: str
    world_keys: str
    folded_numbers: str
    folded_sets: str

    def entry(self) -> Entry:
        """Without abilities."""
        card = Card(
            self.name, self.type, items(self.worlds), items(self.attributes), self.level, self.power, self.atk,
            self.defense, self.text, items(self.numbers), items(self.aliases), self.source, sets=items(self.sets),
            doubts=items(self.doubts), extras=tuple(json.loads(self.extras).items()) if self.extras else (),
            likely_era=self.likely_era,
        )  # fmt: skip
        return Entry(card, items(self.lists))

    def card(self) -> Card:
        return replace(self.entry().card, abilities=codec.decode(self.abilities))


def items(column: str) -> tuple[str, ...]:
    return tuple(column.split("\n")) if column else ()


def _column(values: Iterable[str]) -> str:
    return "\n".join(dict.fromkeys(values))


def row_for(entry: Entry, id: int = 0) -> Row:
    """The entry's card must have its abilities."""
    from fcbtool.cards.facts import does
    from fcbtool.catalog.costs import cost_of

    card = entry.card
    names = (card.name, *card.aliases)
    return Row(
        id=id,
        name=card.name,
        type=card.type,
        worlds=_column(card.worlds),
        attributes=_column(card.attributes),
        level=card.level,
        power=card.power,
        atk=card.atk,
        defense=card.defense,
        text=card.text,
        aliases=_column(card.aliases),
        source=card.source,
        abilities=codec.encode(card.abilities),
        gauge=cost_of(card, "gauge"),
        life=cost_of(card, "life"),
        support=card.support,
        keywords=_column(map(name_key, _keywords(card))),
        does=_column(sorted(does(card))),
        folded_names=_column(map(fold, names)),
        name_keys=_column(key for name in names for key in _typed_keys(name)),
        folded_text=searchable(card.text),
        folded_attributes=_column(map(fold, card.attributes)),
        world_keys=_column(map(world_key, card.worlds)),
        **labels_of(entry),
    )


def labels_of(entry: Entry) -> dict[str, Any]:
    """The columns that can change without the card's text being read again."""
    card = entry.card
    return {
        "numbers": _column(card.numbers),
        "sets": _column(card.sets),
        "lists": _column(entry.lists),
        "doubts": _column(card.doubts),
        "extras": json.dumps(dict(card.extras)) if card.extras else "",
        "likely_era": card.likely_era,
        "folded_numbers": _column(map(fold, card.numbers)),
        "folded_sets": _column(map(name_key, sets_of(card))),
    }


def searchable(text: str) -> str:
    """Nobody can type the marks around an attribute, so they are not matched; nor is how a number is spaced."""
    folded = fold(re.sub("[《》«»]", "", text).replace("【", "[").replace("】", "]"))
    return re.sub(r"(?<=\d),(?=\d{3}(?!\d))", "", re.sub(r" ?([+-]) ?(?=\d|$)", r"\1", folded))


def _typed_keys(name: str) -> list[str]:
    """Also the key without a letter or two that a keyboard lacks, such as the α that ends an English name."""
    key = name_key(name)
    typed = key.encode("ascii", "ignore").decode()
    return [key, typed] if len(typed) >= max(5, len(key) - 2) else [key]


def _keywords(card: Card) -> list[str]:
    found: list[str] = []
    for rule in card.rules:
        if isinstance(rule, t.Keyword):
            found.append(rule.name)
        if isinstance(rule, t.Act) and rule.keyword is None:
            found.append("act")
        if isinstance(rule, (t.Act, t.OnCast)) and rule.counter:
            found.append("counter")
    for ability in card.unread:  # it has the keywords that it starts with, though the engine cannot play it
        for line in ability.text.splitlines():
            start = re.match(r"・?((?:\[[^\]]*\] ?)*)", line)
            marks = re.findall(r"\[([^\]]*?)(?: \d+| Lose)?\]", start[1] if start else "")
            found += [mark for mark in marks if mark.lower() in KEYWORDS]
    return found


KEYWORDS = (
    "act", "counter", "penetrate", "soulguard", "move", "double attack", "triple attack", "quadruple attack",
    "hextuple attack", "counterattack", "set", "lifelink", "transform", "ride", "omni lord", "overturn", "overkill",
    "crossnize", "equipment change", "d-share", "ambush", "dragod", "g.boost", "g.evo", "impact transform", "overthrow",
    "purge", "release condition!", "station", "weaponry link",
)  # fmt: skip
