"""The community list's faults, and its merge with the official one, on invented cards where no name is needed."""

import contextlib
import dataclasses
import sqlite3

import pytest

from fcbtool.abilities.tree import INFINITE
from fcbtool.cardtext import rewordings
from fcbtool.catalog.importing.lists import parse_list
from fcbtool.catalog.importing.merging import merge
from fcbtool.catalog.storage import database, writing
from fcbtool.catalog.storage.database import Database
from fcbtool.catalog.storage.trees import with_abilities
from tests.catalog.support import NO_STATS, cards_in, community, official

FLAG = {"type": "Flag", "size": "", "power": "", "critical": "", "defense": "", "attributes_text": ""}
ENDRULER = "Perfected Deity of Eon, The Endruler Dragon"
GEARGOD = "Ruler of CHAOS, Geargod VII"
HUM = "When this card enters the field, you may pay 1 gauge. If you do, deal 2 damage to your opponent."


def merged(*lists):
    """The cards, which neither the order of the lists nor importing them again may change."""
    results = []
    for order in (lists, lists[::-1], lists * 2, lists[::-1] * 2):
        entries = []
        for data in order:
            merge(entries, parse_list(data, "x"))
        cards = sorted((entry.card for entry in entries), key=lambda card: (card.name, card.worlds))
        fields = [{field.name: getattr(card, field.name) for field in dataclasses.fields(card)} for card in cards]
        results.append([card | {"aliases": {*card["aliases"]}, "sets": {*card["sets"]}} for card in fields])
    assert results == results[:1] * 4
    return cards


def test_stats_are_corrected_only_while_they_stand_as_listed():
    king = "Turbulent Warlord Dragon, Barlbatzz Dragoroyale"
    cards = cards_in(community({"name": GEARGOD, "size": 3}, {"name": king, "power": 9999}))
    assert (cards[0].level, cards[0].doubts, cards[1].power) == (30, (), INFINITE)
    assert cards_in(community({"name": GEARGOD, "size": 2}))[0].level == 2


def test_a_flag_listed_as_an_impact_is_a_flag_that_keeps_its_stats():
    (flag,) = cards_in(community({"name": "Infinity the Chaos", "type": "Impact", "size": "", "world": "Generic"}))
    assert (flag.type, flag.worlds, flag.level, flag.power, flag.atk, flag.doubts) == ("Flag", (), None, 3000, 2, ())


def test_a_flag_in_four_rows_is_one_whose_stats_the_user_sets(fcb):
    data = community(*(FLAG | {"name": ENDRULER, "skill": skill} for skill in ("Hum.", "", "", "[Triple Attack]")))
    assert "stats missing" in [note["fault"] for note in fcb.load(data)["notes"]]
    shown = fcb.json("card", "show", ENDRULER)
    assert (shown["text"], shown["power"]) == ("Hum.\n[Triple Attack]", None)
    assert fcb.names("doubtful:power") == [ENDRULER]
    fcb.json("card", "edit", ENDRULER, "--power", 20000, "--atk", 3, "--defense", 20000)
    fcb.load(data)
    assert fcb.names("type:flag power=20000 atk=3") == [ENDRULER]
    assert fcb.names("doubtful:power") == []


def test_a_flags_art_variants_are_one_card_found_by_each_name(fcb):
    text = "You may use <Magic World> and <Generic> cards."
    flags = [FLAG | {"name": f"Magic World ({art})", "skill": text, "attributes_text": "FG"} for art in ("Ox", "Cow")]
    fcb.load(community(*flags, {"name": "Moss Wyrm (Awake)"}))
    assert fcb.names("source:community") == ["Magic World", "Moss Wyrm (Awake)"]
    shown = fcb.json("card", "show", "magic world (cow)")
    assert (shown["name"], shown["worlds"], shown["attributes"]) == ("Magic World", ["Magic World"], [])


def test_doubtful_levels_are_told_until_the_user_gives_one(fcb):
    remake = {"name": f'{GEARGOD} "Re:B"', "size": 3, "power": 50000}
    lost = {"name": "Lost Ox", "size": "", "world": "Lost World"}
    notes = fcb.load(community(remake, lost, {"size": ""}, {"name": "Mini Geargod Mauve", "size": 3}))["notes"]
    doubtful = [remake["name"], "Moss Wyrm"]
    assert [note["card"] for note in notes if note["fault"] == "doubtful level"] == doubtful
    assert [fcb.json("card", "show", name)["level"] for name in ("Moss Wyrm", "Lost Ox")] == [0, None]
    fcb.json("card", "edit", remake["name"], "--power", 60000)
    fcb.json("card", "edit", "Moss Wyrm", "--level", 0)
    assert fcb.names("doubtful:level") == [remake["name"]]


@pytest.mark.parametrize(
    ("listed", "meant"),
    [
        ("(This card cannot be used under any Flag!!)\n\n[Move]", "[Move]"),
        ("[Move]\n(This card will automatically hum)\n[Penetrate]", "[Move]\n[Penetrate]"),
        ("Rest a \ufffdWyrm\ufffd on your opponent\ufffds field.", "Rest a 《Wyrm》 on your opponent's field."),
        ("Drop a <Wyrm> or «Magic World» card.", "Drop a 《Wyrm》 or <Magic World> card."),
        ("Drop a card with <Wyrm> in its attribute.", 'Drop a card with "Wyrm" in its attribute.'),
        ('Drop a "Wyrm" or a "Moss Wyrm".', 'Drop a 《Wyrm》 or a "Moss Wyrm".'),
        ('Drop a card with "Wyrm" or "Ox" in its name.', 'Drop a card with "Wyrm" or "Ox" in its name.'),
        ("Drop a «Moss Wyrm» or «Prism Crecre».", 'Drop a "Moss Wyrm" or 《Prism Crecer》.'),
    ],
)
def test_texts_are_mended(listed, meant):
    (card,) = cards_in(community({"skill": listed, "attributes_text": "Wyrm / PSCrecer / DCBT"}))
    assert (card.text.replace("[Rest]", "Rest"), card.attributes, card.sets) == (
        meant,
        ("Wyrm", "Prism Crecer"),
        ("D-CBT",),
    )


def test_one_name_in_two_worlds_is_two_cards():
    cards = merged(community({"skill": HUM}, {"skill": HUM, "world": "Magic World"}))
    assert [card.worlds for card in cards] == [("Dragon World",), ("Magic World",)]


@pytest.mark.parametrize(
    ("printed", "listed", "cards"),
    [
        ({}, {"name": "Green Serpent", "sets_text": "BT3"}, 1),
        ({"card_no": "D-BT02A-SS02/0001EN"}, {"name": "Green Serpent", "sets_text": "DSS02"}, 1),
        ({"card_no": "PR/0001EN"}, {"name": "Wyrm of the Moss"}, 1),
        ({}, {"name": "Mossy Wyrm", "sets_text": "BT03", "defense": 2000}, 1),
        ({"size": 30, "world": "Chaos"}, {"size": 3, "world": "Generic"}, 1),
        ({"ability_effect": "-"}, {"name": "Mossy Wyrm", "sets_text": "BT03", "skill": ""}, 1),
        ({"ability_effect": "-"}, {"name": "Plain Ox", "sets_text": "BT03", "skill": ""}, 2),
        ({}, {"name": "Green Serpent", "sets_text": "XBT01"}, 2),
        ({}, {"name": "Green Serpent", "sets_text": "BT03", "skill": HUM.replace("2", "3")}, 2),
        ({}, {"name": 'Moss Wyrm "Re:B"'}, 2),
        ({}, {"name": "Okada's Moss Wyrm"}, 2),
        ({}, {"name": "Moss... Wyrm!", "skill": "[Move]"}, 2),
    ],
)
def test_two_translations_of_a_card_are_one_card_and_look_alikes_are_not(printed, listed, cards):
    printed = {"card_no": "BT03/0001EN", "ability_effect": HUM} | printed
    found = merged(official(printed), community({"skill": HUM.replace("to your", "to the")} | listed))
    assert len(found) == cards
    (wyrm,) = (card for card in found if card.numbers)
    assert (wyrm.name, wyrm.defense, wyrm.text) == ("Moss Wyrm", 1000, printed["ability_effect"].strip("-"))
    assert cards == 2 or listed.get("name", wyrm.name) in (wyrm.name, *wyrm.aliases)


def test_the_community_fills_what_is_cut_off_missing_or_known_to_be_wrong():
    limit = 'Draw a card. You may only cast "{}" once per turn.'
    cards = merged(
        official(
            {"name": "Blank Ox", "world": "-", "attribute": "-"},
            {"name": "Cut Spell", "type": "Spell", "card_no": "BT03/0002EN", "ability_effect": "Draw a"} | NO_STATS,
            {"name": "Gazer", "card_no": "H-TD02/0007EN", "world": "-"},
        ),
        community(
            {"name": "Blank Ox", "skill": "[Move]"},
            FLAG
            | {"name": "Cut Spells", "type": "Spell", "sets_text": "BT3", "attributes_text": "Wyrm"}
            | {"skill": limit.format("Cut Spells")},
            {"name": "Gazer", "skill": HUM, "world": "Generic"},
        ),
    )
    assert [card.text for card in cards] == ["[Move]", limit.format("Cut Spell"), HUM]
    assert (cards[0].worlds, cards[0].attributes, cards[2].worlds) == (("Dragon World",), ("Wyrm",), ())


def released_catalog(path, *cards):
    """As the first release stored cards: schema 0001, without today's corrections."""
    path.unlink()
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(database, "REVISIONS", ("0001",))
        with contextlib.closing((db := Database(path)).connection), writing.transaction(db) as writer:
            writing.upgrade(writer.session.connection())
            db.connection.execute(f"PRAGMA application_id = {database.APPLICATION_ID}")
    with contextlib.closing(sqlite3.connect(path)) as connection, connection:
        columns = [column[1] for column in connection.execute("PRAGMA table_info(card)")]
        plain = dict.fromkeys(columns, "") | {"id": None, "type": "Monster", "worlds": "Dragon World", "level": 3}
        plain |= {"power": 3000, "atk": 2, "defense": 1000, "source": "community", "lists": "community"}
        for card in cards:
            connection.execute(f"INSERT INTO card VALUES ({', '.join('?' * len(plain))})", [*(plain | card).values()])


def test_a_released_catalog_gains_the_corrections_and_keeps_the_users_edits(fcb):
    flag = {"type": "Flag", "level": None, "power": None, "atk": None, "defense": None}
    listed = {"source": "official", "lists": "official"}
    released_catalog(
        fcb.db,
        {"name": GEARGOD, "text": "(This card cannot be used under any Flag!!)\n[Move]"},
        {"name": "Proto Chaos Machina, Geargod VIII", "source": "mine", "power": 1234, "text": "[Penetrate]"},
        {"name": "Proto Deleter, Geargod ver.088", "source": "mine", "level": 7},
        {"name": "Aerial Battleship, Satsuki", "source": "mine", "lists": ""},
        {"name": "Infinity the Chaos", "type": "Impact Monster", "level": 0},
        {"name": "Dragon World", "numbers": "PR/0001EN"} | flag | listed | {"lists": "official\ncommunity"},
        {"name": "Dragon World (Ox)"} | flag,
        {"name": "Dragon World (Cow)"} | flag,
        {"name": "Smasher", "numbers": "D-BT01/0002EN", "level": 35} | listed,
        {"name": "Moss Wyrm", "numbers": "D-CBT/0001EN", "text": HUM} | listed,
        {"name": "Green Serpent", "attributes": "DCBT", "text": HUM},
    )
    assert "your edits are kept" in fcb("card", "search").err
    assert (fcb.folder / "catalog.db.schema-0001.bak").exists()
    cards = fcb.json("card", "search", "not source:starter")
    assert [(card["name"][-11:], card["type"], card["level"], card["power"], card["aliases"]) for card in cards] == [
        ("ip, Satsuki", "Monster", 3, 3000, []),
        ("ragon World", "Flag", None, None, ["Dragon World (Ox)", "Dragon World (Cow)"]),
        ("y the Chaos", "Flag", None, 3000, []),
        ("Moss Wyrm", "Monster", 3, 3000, ["Green Serpent"]),
        ("eargod VIII", "Monster", 30, 1234, []),
        ("god ver.088", "Monster", 7, 3000, []),
        ("Geargod VII", "Monster", 30, 3000, []),
        ("Smasher", "Monster", 2, 3000, []),
    ]
    assert [card["text"] for card in cards if card["level"] == 30] == ["[Penetrate]", "[Move]"]
    assert fcb("card", "search").err.count("corrected") == 0


@pytest.mark.parametrize(("theirs", "taken"), [(HUM, True), ("When this card enters the field, hum a tune.", False)])
def test_the_other_lists_text_replaces_our_own_words_for_a_cut_off_one_only_if_it_can_be_played(
    monkeypatch, theirs, taken
):
    cut = "When this card enters the field, if your"
    lists = official({"name": "Oak", "ability_effect": cut}), community({"name": "Oak", "skill": theirs})
    assert merged(*lists)[0].text == theirs
    monkeypatch.setattr(rewordings, "rewordings", lambda: {"oak": {rewordings.fingerprint(cut): HUM}})
    (card,) = merged(*lists)
    assert (card.text, with_abilities(card).support) == (theirs if taken else f"{cut}…", "full")
