"""The two public layouts: the scraped official list, with a row a printing, and the community's, with a row a card."""

import contextlib
import re

from fcbtool.cards.card import Card, CardType
from fcbtool.cards.eras import set_of
from fcbtool.cards.names import name_key
from fcbtool.catalog import limits
from fcbtool.catalog.crew import Crew
from fcbtool.catalog.importing import cells
from fcbtool.catalog.importing.entry import COMMUNITY, CUT, OFFICIAL, Entry, Listing, Note, joined, shown
from fcbtool.catalog.importing.sheets import Sheet, SheetRow
from fcbtool.catalog.marks import plain
from fcbtool.catalog.public import community, printings, scraped
from fcbtool.catalog.public.corrections import correct_official
from fcbtool.catalog.public.cutoffs import mark_cut_off
from fcbtool.catalog.public.quotes import Quotes
from fcbtool.catalog.public.vocabulary import Attributes, known_world, parts_of, worlds_in

# Each layout's columns for a card's text and attributes, which also tell the layouts apart.
COLUMNS = {OFFICIAL: ("ability_effect", "attribute"), COMMUNITY: ("skill", "attributes_text")}
Repair = tuple[str, list[str]]  # a text, and the faults that it had


def read_public(sheet: Sheet, listing: Listing, crew: Crew) -> None:
    text_column, attribute_column = COLUMNS[listing.layout]
    headers = sheet.keyed()
    rows = [(row, {key: row.cells.get(header, "") for key, header in headers.items()}) for row in sheet.rows]
    marked = (mark for _, row in rows for mark in re.findall("«([^«»]+)»", row[text_column]))
    attributes = Attributes((row.get(attribute_column, "") for _, row in rows), marked)
    entries, raw_texts = [], []
    repairs = crew.map(_repaired, [(values[text_column], values["name"]) for _, values in rows])
    for (row, values), repair in zip(rows, repairs, strict=True):
        try:
            entries.append(_printing(row, values, repair, attributes, listing))
            raw_texts.append(values[text_column])
        except cells.BadCell as bad:
            place = ", ".join(filter(None, (row.place, values.get("card_no", "")[:40])))
            note = Note("skipped", "bad row", place, values["name"][:80], f"column {bad.column}: {bad}")
            # The lists as published have rows that are no playable card, and those must not stop an import.
            (listing.notes if bad.column in ("name", "type") else listing.bad_rows).append(note)
    if listing.layout == OFFICIAL:
        sets = ["".join(map(set_of, entry.card.numbers)) for entry in entries]
        texts = mark_cut_off(list(zip(sets, raw_texts, (entry.card.text for entry in entries), strict=True)))
        entries = [entry.but(text=text) for entry, text in zip(entries, texts, strict=True)]
        by_number = {number: entry.card.text for entry in entries for number in entry.card.numbers}
        entries = correct_official(entries, listing.notes, by_number)
    else:
        entries = community.mend(community.join_parts(entries, listing.notes), listing.notes)
    quotes = Quotes([entry.card for entry in entries])
    entries = [_with_quotes_mended(entry, quotes, listing) for entry in entries]
    listing.entries = printings.merge(entries, listing.notes, reprints=listing.layout == OFFICIAL)
    listing.entries = [_finished(community.without_lost_level(entry), listing) for entry in listing.entries]


def _repaired(printed: tuple[str, str]) -> Repair:
    """The slowest step, apart so that cores can share it. What `_printing` will refuse is left alone."""
    text, name = printed
    with contextlib.suppress(cells.BadCell):
        if not limits.text_excess(text):
            return scraped.repair(text, cells.name(scraped.repair_name(name)))
    return text, []


def _printing(row: SheetRow, values: dict[str, str], repair: Repair, attributes: Attributes, listing: Listing) -> Entry:
    if row.problem:
        raise cells.BadCell(*row.problem)
    text_column, attribute_column = COLUMNS[listing.layout]
    number = cells.label(values.get("card_no", ""), "card_no")
    place, name = number or row.place, cells.name(scraped.repair_name(values["name"]))

    def repaired(fault: str, message: str) -> None:
        listing.notes.append(Note("repair", fault, place, name, message))

    if name != values["name"]:
        repaired("name", f"was {values['name']!r}")
    if excess := limits.text_excess(values[text_column]):
        raise cells.BadCell(text_column, excess)
    text, faults = repair
    for fault in faults:
        repaired(fault, "mended in the text")
    level, power, atk, defense = (_stat(values, column) for column in ("size", "power", "critical", "defense"))
    if (power or 0) < 100 <= (atk or 0):
        power, atk = atk, power
        repaired("power and ATK swapped", f"now {power}/{atk}/{defense}")
    elif 0 < (power or 0) < 10 and not atk:
        power, atk = 0, power
        repaired("ATK given as power", f"now {power}/{atk}/{defense}")
    kind = _type(values.get("type", ""), text, name, level, bool(power or atk or defense))
    if name_key(kind) != name_key(values.get("type", "")):
        repaired("type", f"was {shown(values.get('type'))}, and by its text and stats is {kind}")
    doubts = ("level",) if "Monster" in kind and level is None and listing.layout == COMMUNITY else ()
    if "Monster" in kind:
        level, power, atk, defense = level or 0, power or 0, atk or 0, defense or 0
    elif kind == "Item":
        level, power, atk, defense = None, power or 0, atk or 0, defense or None
    else:
        level = power = atk = defense = None

    world_cell, attribute_cell = values.get("world", ""), values.get(attribute_column, "")
    worlds = tuple(cells.label(world, "world") for world in worlds_in(world_cell))
    if kind == "Flag" and listing.layout == OFFICIAL:
        worlds = community.flag_worlds(name) or tuple(world for world in worlds if world != name)
    if worlds != parts_of(world_cell):
        repaired("world spelling", f"{world_cell!r} is now {shown(worlds)}")
    own_attributes = tuple(cells.label(attribute, attribute_column) for attribute in attributes.of(attribute_cell))
    if own_attributes != parts_of(attribute_cell):
        repaired("attribute spelling", f"{attribute_cell!r} is now {shown(own_attributes)}")
    card = Card(
        name, kind, worlds, own_attributes, level, power, atk, defense, text, (number,) if number else (),
        source=listing.layout, sets=_sets(values.get("sets_text", "")), doubts=doubts,
    )  # fmt: skip
    return Entry(card, (listing.layout,), place)


def _stat(values: dict[str, str], column: str) -> int | None:
    cell = values.get(column, "")
    return None if set(plain(cell).strip()) <= {"?"} else cells.number(cell, column)


def _type(written: str, text: str, name: str, level: int | None, has_stats: bool) -> CardType:
    def costs(kind: str) -> bool:
        return any(line.startswith(f"[{kind} Cost]") for line in text.splitlines())

    if written.strip("- "):
        kind = cells.card_type("Monster" if name_key(written) == "character" else written)
        if kind == "Impact" and (has_stats or level):
            return "Impact Monster"
        if kind == "Impact" and level == 0 and costs("Call") and not costs("Cast"):
            return "Impact Monster"
        return "Spell" if kind == "Monster" and not has_stats and not level and costs("Cast") else kind
    if costs("Equip"):
        return "Item"
    if has_stats and (level or costs("Call")):
        return "Monster"
    if not has_stats and (known_world(name) == name or re.match(r"You may use .* cards", text)):
        return "Flag"
    if not has_stats and "[Counter]" in text:
        return "Spell"
    raise cells.BadCell("type", "it is empty, and the card's text and stats do not settle it.")


def _sets(cell: str) -> tuple[str, ...]:
    parts = filter(None, (part.strip() for part in re.split("[,/;]", cell)))
    return joined(tuple(cells.label(part, "sets_text") for part in parts))


def _retext(entry: Entry, text: str, fault: str, listing: Listing) -> Entry:
    if text == entry.card.text:
        return entry
    listing.notes.append(Note("repair", fault, entry.place, entry.card.name, "mended in the text"))
    return entry.but(text=text)


def _with_quotes_mended(entry: Entry, quotes: Quotes, listing: Listing) -> Entry:
    entry = _retext(entry, quotes.mend(entry.card), "quoted name", listing)
    if listing.layout == OFFICIAL and quotes.doubtful(entry.card.text) and printings.is_whole(entry.card.text):
        return entry.but(text=f"{entry.card.text}\n{CUT}")
    return entry


def _finished(entry: Entry, listing: Listing) -> Entry:
    """What is still wrong once every printing has had its say."""
    card = entry.card

    def warn(fault: str, message: str) -> None:
        listing.notes.append(Note("warning", fault, entry.place, card.name, message))

    if not card.text and card.type not in ("Monster", "Item"):
        warn("text missing", "no printing has its text, so it is partial")
        return entry.but(text=CUT)
    if not printings.is_whole(card.text):
        warn("text cut off", "no printing has its whole text, so it is partial")
    if not card.worlds and card.type != "Flag":
        warn("no world", "no printing gives its world, so only a flag that takes its attribute can use it")
    if 0 < (card.defense or 0) < 100:
        warn("unlikely stat", f"DEF {card.defense} looks wrong, and no other printing mends it")
    return entry
