"""What a designer has probably mistyped or forgotten. Such a card is stored as given, with a warning."""

import functools
import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from rapidfuzz import process
from rapidfuzz.distance import OSA

from fcbtool.abilities import tree as t
from fcbtool.abilities.walk import walk
from fcbtool.cards.card import Card
from fcbtool.cards.names import attribute_key, name_key, world_key
from fcbtool.cards.traits import usable
from fcbtool.catalog.importing.entry import MINE, STATS
from fcbtool.catalog.public.vocabulary import spellings
from fcbtool.catalog.storage.rows import Row, items

# Power and DEF run in thousands, and all else in ones.
_THOUSANDS = ("power", "defense")
_BETWEEN = 100
_FOR_LIFE = "is a great deal: a fighter has 10 life"
_SHOWN = {"level": "level", "power": "power", "atk": "ATK", "defense": "DEF"}


class Slip(NamedTuple):
    fault: str
    message: str


class Slips:
    """`rows` are all the catalog's cards, with those that are to be checked."""

    def __init__(self, rows: Sequence[Row]) -> None:
        self._rows = rows
        # The spelling that is more used, or else the earlier, is taken as right; a list's always is.
        counts: Counter[str] = Counter()
        self._attributes: dict[str, str] = {}
        for row in rows:
            for attribute in items(row.attributes):
                counts[key := attribute_key(attribute)] += 1 if row.source == MINE else len(rows)
                self._attributes.setdefault(key, attribute)
        self._ranked = [key for key, _ in counts.most_common()]
        self._listed = {attribute_key(a) for row in rows if row.source != MINE for a in items(row.attributes)}

    @functools.cached_property
    def _flags(self) -> list[Card]:
        return [row.card() for row in self._rows if row.type == "Flag"]

    @functools.cached_property
    def _names(self) -> dict[str, str]:
        return {key: row.name for row in self._rows for key in items(row.name_keys)}

    def of(self, card: Card) -> list[Slip]:
        """The card must have its abilities."""
        nodes = walk(card.rules)
        found = [Slip("something missing", message) for message in _missing(card)]
        found += [Slip("unlikely stat", message) for message in _odd_stats(card)]
        found += [Slip("unlikely amount", message) for node in nodes if (message := _odd_amount(node))]
        found += [Slip("unlikely amount", message) for one in card.unread for message in _odd_figures(one.text)]
        found += [Slip("unknown word", message) for message in self._odd_words(card, nodes)]
        if card.worlds and card.type != "Flag" and not any(usable(flag, card) for flag in self._flags):
            found.append(Slip("no flag", f"no flag can use it. {self._mend_for(card.worlds[0])}"))
        return list(dict.fromkeys(found))

    def _odd_words(self, card: Card, nodes: list[t.Node]) -> Iterator[str]:
        asked = [node for node in nodes if isinstance(node, t.Is)]
        given = {node.trait.key for node in nodes if isinstance(node, t.AlsoIs)}
        for attribute in (*card.attributes, *(node.value for node in asked if node.trait == "attribute")):
            key = attribute_key(attribute)
            if key in self._listed:
                continue
            known = key in self._attributes
            if near := _one_letter_from(key, self._ranked[: self._ranked.index(key)] if known else self._ranked):
                yield f"the attribute {attribute} is one letter from {self._attributes[near]}. Did you mean that?"
            elif not known and key not in given:
                yield f"its text asks for the attribute {attribute}, which no card has yet"
        for node in asked:
            unknown = node.trait == "name" and node.key not in self._names and node.key not in given
            if unknown and (near := _one_letter_from(node.key, self._names)):
                yield f'no card is named "{node.value}". Did you mean "{self._names[near]}"?'

    def _mend_for(self, world: str) -> str:
        known = {name for flag in self._flags for name in (*flag.worlds, flag.name, "Generic")}
        worlds = {key: name for name in sorted(known) for key in (name_key(name), world_key(name))}
        near = _one_letter_from(name_key(world), worlds)
        if near:
            return f"Did you mean the world {worlds[near]}?"
        if world_key(world) in map(world_key, spellings()["worlds"]):
            return "For the real flags, run: fcb card fetch"
        return f"Add a flag for {world}, or change its world"


def _one_letter_from(key: str, others: Iterable[str]) -> str | None:
    """Short words, and those that differ in a number, are often meant to be so near."""
    near = process.extractOne(key, list(others), scorer=OSA.distance, score_cutoff=1) if len(key) >= 4 else None
    if near is None or not near[1] or list(filter(str.isdigit, key)) != list(filter(str.isdigit, near[0])):
        return None
    return str(near[0])


def _missing(card: Card) -> Iterator[str]:
    wanted = STATS if card.is_monster else ("power", "atk") if card.type == "Item" else ()
    if lacking := [stat for stat in wanted if getattr(card, stat) is None]:
        yield f"it has no {', '.join(lacking)}"
    if not card.text and card.type in ("Spell", "Impact"):
        yield "it has no text, so it does nothing"
    if not card.worlds and card.type != "Flag":
        yield "it has no world, so most flags cannot use it"


def _odd_stats(card: Card) -> Iterator[str]:
    if 0 < (card.power or 0) < _BETWEEN <= (card.atk or 0):
        yield "power and ATK look swapped; they are kept as given"
    elif 0 < (card.defense or 0) < _BETWEEN <= (card.atk or 0):
        yield "ATK and DEF look swapped; they are kept as given"
    else:
        yield from (f"{_SHOWN[s]} {value} {why}" for s in STATS if (why := _off_scale(s, value := getattr(card, s))))
    if card.type == "Flag" and (card.power or card.atk) and "attack" not in card.text.lower():
        yield "a flag's stats count only if its text lets it attack"


def _off_scale(stat: str, value: int | None) -> str | None:
    if not value or abs(value) >= t.INFINITE or (abs(value) >= _BETWEEN) == (stat in _THOUSANDS):
        return None
    if stat in _THOUSANDS:
        return f"is very little, as it runs in thousands. Did you mean {abs(value) * 1000}?"
    if stat == "atk":
        return "is a great deal: ATK is the damage that a card deals, and a fighter has 10 life. Did you mean power?"
    return "is a great deal: levels run from 0 to 3"


def _odd_figures(text: str) -> Iterator[str]:
    """In a text that is not understood, so that the slip is told along with the wording."""
    atk, figure = r"(?:atk|crit(?:ical)?)\b", r"\d{3,9}\b"
    for found in re.finditer(rf"(?i)\b{atk} ?[+-] ?{figure}|[+-]{figure} {atk}|\b{figure} (damage|life)\b", text):
        yield f"{found[0]} {_FOR_LIFE if found[1] else _off_scale('atk', _BETWEEN)}"


def _odd_amount(node: t.Node) -> str | None:
    amount = getattr(node, "amount", None)
    value = amount.value if isinstance(amount, t.Fixed) else None
    if isinstance(node, t.Alter):
        value = amount.times if isinstance(amount, t.Scaled) else value
        why = _off_scale(node.stat, value)
        return why and f"{_SHOWN[node.stat]} {value:{'+' if node.how == 'add' else ''}} in its text {why}"
    if isinstance(node, t.StatIs) and node.stat in _SHOWN:
        why = _off_scale(node.stat, value)
        return why and f"{_SHOWN[node.stat]} {value} in its text {why}"
    if value is None or not _BETWEEN <= value < t.INFINITE:
        return None
    if isinstance(node, (t.Damage, t.Life)):
        return f"{value} {'damage' if isinstance(node, t.Damage) else 'life'} {_FOR_LIFE}"
    if isinstance(node, t.Pay):
        return f"a cost of {value} {node.resource} can hardly be paid: a fighter starts with 2 gauge and 10 life"
    return f"drawing {value} cards empties a deck of 50" if isinstance(node, t.Draw) else None
