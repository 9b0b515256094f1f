import pytest

from fcbtool.catalog.editing import add_card, edit_card
from fcbtool.catalog.store import Catalog

OX = {"name": "Ox", "type": "Monster", "world": "Ember World", "attributes": "Drake", "level": "1", "power": "3000"}
OX |= {"atk": "2", "defense": "1000", "text": ""}
ENTERS = "When this card enters the field, "
SLIPS = [
    ({"text": "This card gets critical+1000."}, "ATK +1000 in its text is a great deal"),
    ({"text": "This card gets power+2."}, "Did you mean 2000?"),
    ({"text": ENTERS + "deal 3000 damage to your opponent."}, "3000 damage is a great deal"),
    ({"text": ENTERS + "you gain 1000 life."}, "1000 life is a great deal"),
    ({"text": ENTERS + "destroy a monster with 5 or less defense on the field."}, "Did you mean 5000?"),
    ({"text": "All 《Drske》 on your field get power+1000."}, "Drske is one letter from Drake"),
    ({"text": "All 《Kobold》 on your field get power+1000."}, "Kobold, which no card has"),
    ({"text": 'If you have an "Ashwing Drke" on your field, this card gets [Move].'}, 'mean "Ashwing Drake"?'),
    ({"attributes": "Darke"}, "Darke is one letter from Drake"),
    ({"atk": "2000"}, "ATK 2000 is a great deal"),
    ({"power": "2", "atk": "3000"}, "power and ATK look swapped"),
    ({"world": "Embr World"}, "no flag can use it. Did you mean the world Ember World?"),
    ({"world": "Hay World"}, "no flag can use it. Add a flag for Hay World"),
    ({"world": ""}, "it has no world"),
]


def sheet(*cards):
    return "\n".join(["\t".join(OX), *("\t".join((OX | card).values()) for card in cards)])


def warnings(report):
    return [(note["card"], note["message"]) for note in report["notes"] if note["kind"] == "warning"]


def test_each_slip_gets_one_warning_on_import(fcb):
    found = warnings(fcb.load(sheet(*(card | {"name": f"Ox {n}"} for n, (card, _) in enumerate(SLIPS)))))
    assert [name for name, _ in found] == [f"Ox {n}" for n in range(len(SLIPS))]
    assert [message for (_, message), (_, wanted) in zip(found, SLIPS, strict=True) if wanted not in message] == []


def test_sound_cards_get_none_wherever_their_flag_stands_in_the_sheet(fcb):
    flag = dict.fromkeys(OX, "") | {"name": "Hay World", "type": "Flag"}
    text = "All 《Kobold》 on your field get power+1000 and critical+1."
    cards = ({"world": "Hay World", "text": text}, {"name": "Cow", "attributes": "Kobolds"}, flag)
    assert warnings(fcb.load(sheet(*cards))) == []


def test_a_slip_is_told_even_in_a_text_that_is_not_understood(fcb):
    notes = fcb.load(sheet({"text": "Moo for ATK +1000 and 3000 damage."}))["notes"]
    told = [note["message"].partition(" is ")[0] for note in notes if note["fault"] == "unlikely amount"]
    assert told == ["ATK +1000", "3000 damage"]


def test_of_two_new_spellings_the_rarer_is_the_slip(fcb):
    cards = ({"name": name, "attributes": a} for name, a in zip("ABC", ("Merfolc", "Merfolk", "Merfolk"), strict=True))
    assert [name for name, _ in warnings(fcb.load(sheet(*cards)))] == ["A"]


@pytest.mark.parametrize(("card", "wanted"), [SLIPS[0], SLIPS[8]])
def test_add_and_edit_warn_too(fcb, card, wanted):
    with Catalog(fcb.db) as catalog:
        assert add_card(catalog, OX).warnings == ()
        assert wanted in edit_card(catalog, "Ox", card).warnings[0]
        assert wanted in add_card(catalog, OX | card | {"name": "Cow"}).warnings[0]
