"""Each kind of fault, on invented cards."""

import csv
import io
import json

import pytest

from fcbtool.catalog.importing.lists import parse_list
from fcbtool.errors import FcbError
from tests.catalog.support import NO_STATS, cards_in, community, official


def faults(data):
    return {(note.kind, note.fault) for note in parse_list(data, "x").notes}


@pytest.mark.parametrize(
    ("listed", "meant"),
    [
        ("■Hum.<br/>■ Sing &amp; hum.<br>[Move]", "Hum.\nSing & hum.\n[Move]"),
        (
            '■Rest a <star dragon="" world=""> or <generic> ox.</generic></star>',
            "Rest a <Star Dragon World> or <Generic> ox.",
        ),
        ("■Hum at &lt;Hero world &gt; and ＜Generic＞.", "Hum at <Hero World> and <Generic>."),
        ("■Hum at マagic World＞ cards.", "Hum at <Magic World> cards."),
        ("■Hum at a ?Wyrm? twice.", "Hum at a 《Wyrm》 twice."),
        ("â– Hum.", "Hum."),
        ("■Hum at a 《Wyrm》.".encode().decode("latin-1"), "Hum at a 《Wyrm》."),
        ("■“Ｈum”  （softly）", '"Hum" (softly)'),
        ("■[Counster]【ACT】Hum.", "[Counter] [Act] Hum."),
        ("[Doubl Attack]『[Move]』[Life Link 2]", "[Double Attack] [Move] [Lifelink 2]"),
        ("■Counter@ Hum.<br/>Soulguard＠", "[Counter] Hum.\n[Soulguard]"),
        ("[Double Attack' />[Move]", "[Double Attack] [Move]"),
        ("■Call Cost [Pay 9 gauge]<br/>Move Lifelink 2", "[Call Cost] [Pay 9 gauge]\n[Move] [Lifelink 2]"),
        ("Call Cost] [Pay 9 gauge]", "[Call Cost] [Pay 9 gauge]"),
        ("■It gets Penetrate !<br/>■Move a wyrm.", "It gets [Penetrate]!\nMove a wyrm."),
        ('■Hum at "the Set Piece" and "a monter".', 'Hum at "the Set Piece" and "a monter".'),
        ("■Hum at a monter, then enter.", "Hum at a monster, then enter."),
        ("■Hum softly] (Very.)", "Hum softly. (Very.)"),
        ("■Hum a long tune.<br/>[Move]■Hum a long tune.<br/>[Move]", "Hum a long tune.\n[Move]"),
        ("■Hum a long tune today.<br/>■Hum a long tune tomorrow.", "Hum a long tune today.\nHum a long tune tomorrow."),
        ("■For this turn, <br/>hum.\nIf you do, sing.", "For this turn, hum. If you do, sing."),
        ("■Pick one.<br/>・ Hum.<br/>• Sing.", "Pick one.\n・Hum.\n・Sing."),
        ("■Hum softly.. fi", "Hum softly."),
        ('■Hum. You may only cast "s Wyrm" once per turn.', 'Hum. You may only cast "Moss Wyrm" once per turn.'),
        ('■Hum. You may only cast "Moss, Wyrm!" once per turn.', 'Hum. You may only cast "Moss Wyrm" once per turn.'),
        ('■Hum at a card with "zzle" in its card name.', 'Hum at a card with "zzle" in its card name.\n…'),
        ("■Hum at the top card of your", "Hum at the top card of your…"),
        ("■Hum.<br/>[Pene", "Hum.\n[Pene…"),
        ("■Hum.<br/>■", "Hum.\n…"),
        ("■It gets power+9000", "It gets power+9000"),
        ("-", ""),
    ],
)
def test_text_is_read_as_meant(listed, meant):
    assert cards_in(official({"ability_effect": listed}))[0].text == meant


@pytest.mark.parametrize(
    ("listed", "meant"),
    [
        ("Legend world", ("Legend World",)),
        ("Legend", ("Legend World",)),
        ("Dragon W", ("Dragon World",)),
        ("Stardragon World", ("Star Dragon World",)),
        ("Dungon World", ("Dungeon World",)),
        ("Star Dragon WorldDragon World", ("Star Dragon World", "Dragon World")),
        ("Teapot World", ("Teapot World",)),
        ("-", ()),
    ],
)
def test_a_world_has_one_name(listed, meant):
    assert cards_in(official({"world": listed}))[0].worlds == meant


def test_swapped_stats_are_put_right_and_reported_but_odd_ones_are_kept():
    data = official({"power": 2, "critical": 9000}, {"name": "Odd", "power": 410, "defense": 410})
    assert [(card.power, card.atk) for card in cards_in(data)] == [(9000, 2), (410, 2)]
    assert faults(data) == {("repair", "power and ATK swapped")}


def test_a_stat_that_the_type_lacks_is_none():
    data = official({"type": "Spell", **NO_STATS}, {"name": "Pike", "type": "Item", "size": 0, "defense": 0})
    assert [(c.level, c.power, c.atk, c.defense) for c in cards_in(data)] == [(None,) * 4, (None, 3000, 2, None)]


def test_the_better_attested_value_wins_and_the_conflict_is_reported():
    data = official({"critical": 1}, {}, {}, {"power": 0, "critical": 0, "defense": 0})
    (card,) = cards_in(data)
    assert (card.power, card.atk, len(card.numbers)) == (3000, 2, 4)
    assert ("conflict", "atk") in faults(data)


def test_a_whole_text_beats_any_number_of_cut_or_empty_ones():
    cut = {"ability_effect": "■Hum at the"}
    assert cards_in(official(cut, cut, {}, {}, {"ability_effect": "■Hum at the ox."}))[0].text == "Hum at the ox."


def test_a_text_that_ends_at_its_sets_cut_is_cut_although_it_ends_with_a_full_stop():
    def printing(number, length, end):
        return {"card_no": number, "name": number, "ability_effect": ("■Hum" + " la" * 99)[: length - 2] + end}

    cut = [printing(f"AA/000{n}", 255, "xx") for n in range(3)]
    others = [printing("AA/0007", 255, "x."), printing("AA/0008", 240, "x."), printing("BB/0001", 255, "x.")]
    assert [card.text.endswith("…") for card in cards_in(official(*cut, *others))] == [True] * 4 + [False] * 2


def test_a_spell_without_text_is_marked_and_a_plain_monster_is_not():
    assert [card.text for card in cards_in(official({"name": "Hush", "type": "Spell", **NO_STATS}, {}))] == ["…", ""]


def test_different_cards_of_one_name_are_all_kept():
    other = {"world": "Hero World", "power": 8000, "ability_effect": "■Sing twice."}
    cards = cards_in(official({"ability_effect": "■Hum."}, other, other))
    assert [(card.power, len(card.numbers)) for card in cards] == [(3000, 1), (8000, 2)]


@pytest.mark.parametrize(
    ("second", "changes", "count"),
    [
        ("Marsh Wyrm Cornelius", {}, 1),
        ("Marsh Wyrm, Kornelius", {}, 1),
        ("Cornelius the Marsh Wyrm", {}, 1),
        ("Marsh Wyrm, Kornelius", {"power": 4000}, 2),
        ("Marsh Wyrm, Kornelius", {"card_no": "ZZ01/0002EN"}, 2),
        ("Marsh Wyrm, Cornelius 2", {}, 2),
        ("Marsh Wyrm, Cornelius X", {}, 2),
    ],
)
def test_a_respelled_name_is_the_same_card_but_a_twin_is_not(second, changes, count):
    text = {"ability_effect": "■When it hums, the marsh hums back."}
    cards = cards_in(official({"name": "Marsh Wyrm, Cornelius"} | text, {"name": second} | text | changes))
    assert len(cards) == count
    assert second in (cards[-1].name, *cards[-1].aliases)


def test_a_missing_type_is_inferred_or_the_row_is_skipped():
    data = official({"type": ""}, {"name": "Blank", "type": None, **NO_STATS})
    assert [card.type for card in cards_in(data)] == ["Monster"]
    assert faults(data) == {("repair", "type"), ("skipped", "bad row")}


def test_a_bad_stat_stops_a_public_list_too():
    data = community({}, {"name": "Cow", "power": "lots"})
    with pytest.raises(FcbError, match="line 3, column power"):
        cards_in(data)
    assert len(cards_in(data, skip_bad=True)) == 1


def test_a_correction_without_its_other_printing_leaves_the_card_partial():
    assert cards_in(official({"card_no": "BT02/0018EN", "ability_effect": "■Hum."}))[0].text == "Hum.\n…"


def test_the_community_layout_and_its_json_twin():
    skill = 'If another 72 Pillars or Black Dragon is here, hum at "a Black Dragon".\n\nDraw a card. [Move]'
    data = community(
        {"type": "Impact", "size": 0, "attributes_text": "BlackDragon / Pillars / Draw / Move", "skill": skill},
        {
            "name": "Boom",
            "type": "Impact",
            "size": "",
            "power": "",
            "critical": "",
            "defense": "",
            "sets_text": "BT3, DBT01, Promo",
        },
    )
    wyrm, boom = parse_list(data, "x").entries
    assert (wyrm.card.type, wyrm.card.level, boom.card.type) == ("Impact Monster", 0, "Impact")
    assert wyrm.card.attributes[:2] == ("Black Dragon", "72 Pillars")
    assert (
        wyrm.card.text
        == 'If another 《72 Pillars》 or 《Black Dragon》 is here, hum at "a Black Dragon".\nDraw a card. [Move]'
    )
    assert boom.card.sets == ("BT03", "D-BT01", "PR")
    assert cards_in(json.dumps(list(csv.DictReader(io.StringIO(data.decode()))))) == [wyrm.card, boom.card]
