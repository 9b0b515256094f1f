"""Mending the community list's faults. It works on cards, so those that an older fcb stored are mended the same way."""

import re
from collections.abc import Callable
from dataclasses import replace

from rapidfuzz import fuzz

from fcbtool.cards.card import Card
from fcbtool.cards.eras import set_code
from fcbtool.cards.names import attribute_key, name_key
from fcbtool.catalog.importing.entry import CUT, Entry, Note, joined
from fcbtool.catalog.public.corrections import correct_community, correction_named, known_faults
from fcbtool.catalog.public.dating import dated
from fcbtool.catalog.public.quotes import BareAttributes, Marks
from fcbtool.catalog.public.vocabulary import attribute_slips, known_world

_ART = re.compile(r"(.+?) ?\(.+\)")


def join_parts(entries: list[Entry], notes: list[Note]) -> list[Entry]:
    """A card that is printed across several has a row for each."""
    whole: list[Entry] = []
    places: dict[str, int] = {}
    for entry in entries:
        name = entry.card.name
        if name in places:
            first = whole[places[name]]
            whole[places[name]] = first.but(text="\n".join(joined((*_lines(first.card), *_lines(entry.card)))))
            notes.append(Note("correction", "one card, several rows", entry.place, name, f"joined to {first.place}"))
            continue
        if correction_named(name).get("in_parts"):
            places[name] = len(whole)
        whole.append(entry)
    return whole


def mend(entries: list[Entry], notes: list[Note]) -> list[Entry]:
    """One card for each that is given. The art variants of a flag get one name, and are still to be merged."""

    def step(fault: str, change: Callable[[Card], Card]) -> None:
        for place, entry in enumerate(entries):
            if (card := change(entry.card)) != entry.card:
                entries[place] = replace(entry, card=card)
                notes.append(Note("repair", fault, entry.place, card.name, _told(entry.card, card)))

    entries = correct_community(entries, notes)
    step("flag's art", _without_art)
    step("simulator's note", _without_notes)
    step("attribute spelling", _with_plain_attributes)
    step("set code", _with_plain_sets)
    step("world spelling", _with_plain_worlds)
    attributes = {attribute for entry in entries for attribute in entry.card.attributes}
    marks, bare = Marks(attributes, (entry.card.name for entry in entries)), BareAttributes(attributes)
    step("wrong marks", lambda card: _retexted(card, marks.mend(card.text)))
    step("unmarked attribute", lambda card: _retexted(card, bare.mark(card.text)))
    return [entry.but(doubts=("level",)) if _level_is_doubtful(entry.card) else entry for entry in dated(entries)]


def _lines(card: Card) -> list[str]:
    return [line for line in card.text.splitlines() if line != CUT]


def _told(old: Card, new: Card) -> str:
    if old.text != new.text:
        return "mended in the text"
    if old.attributes == new.attributes and old.sets != new.sets:
        return f"now {', '.join(new.sets)}"
    return f"was {old.name}" if old.name != new.name else f"now {' / '.join((*new.worlds, *new.attributes)) or 'none'}"


def _retexted(card: Card, text: str) -> Card:
    return card if text == card.text else replace(card, text=text)


def _without_art(card: Card) -> Card:
    found = _ART.fullmatch(card.name) if card.type == "Flag" else None
    return replace(card, name=found[1], aliases=joined(card.aliases, (card.name,))) if found else card


def _without_notes(card: Card) -> Card:
    text = card.text
    for start in known_faults("community")["simulator-notes"]:
        if start in text:
            text = re.sub(rf"(?m)^\({re.escape(start)}[^()]*\)\.?\s*| ?\({re.escape(start)}[^()]*\)", "", text).strip()
    return _retexted(card, text)


def _with_plain_attributes(card: Card) -> Card:
    """The column also holds set codes and, on flags, the simulator's own labels."""
    sets = tuple(code for attribute in card.attributes if (code := set_code(attribute)))
    labels = known_faults("community")["not-attributes"]
    attributes = tuple(
        attribute_slips().get(attribute_key(attribute), attribute)
        for attribute in card.attributes
        if attribute not in labels
        and not set_code(attribute)
        and not (card.type == "Flag" and fuzz.ratio(name_key(attribute), name_key(card.name)) >= 90)
    )
    if attributes == card.attributes:
        return card
    return replace(card, attributes=joined(attributes), sets=joined(card.sets, tuple(s for s in sets if "-" in s)))


def _with_plain_sets(card: Card) -> Card:
    sets = joined(tuple("PR" if name.lower() == "promo" else set_code(name) or name for name in card.sets))
    return card if sets == card.sets else replace(card, sets=sets)


def _with_plain_worlds(card: Card) -> Card:
    worlds = flag_worlds(card.name) if card.type == "Flag" else tuple(known_world(w) or w for w in card.worlds)
    return card if worlds == card.worlds else replace(card, worlds=worlds)


def flag_worlds(name: str) -> tuple[str, ...]:
    """A flag that takes an attribute has no world, though the lists may give it its own name, or Generic."""
    world = known_world(name)
    return (world,) if world and name_key(world) == name_key(name) else ()


def _level_is_doubtful(card: Card) -> bool:
    return card.level == 3 and any(
        sign["name"] in card.name and (card.power or 0) >= sign.get("power", 0)
        for sign in known_faults("community")["doubtful-level"]
    )


def without_lost_level(entry: Entry) -> Entry:
    """Lost monsters have no level, where both lists give 0 or nothing."""
    card = entry.card
    return (
        entry.but(level=None, doubts=())
        if card.is_monster and not card.level and "Lost World" in card.worlds
        else entry
    )
