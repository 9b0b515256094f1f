"""Sentences that can be read two ways, each staged with the case in which it must not apply."""

import pytest

from tests.scenes import item, monster, placed, scene, side, spell

pytestmark = pytest.mark.parametrize("rules", ["basic", "official-2018"])
BRUTE = monster("9000/2/9000")
SMITE = spell("Destroy a monster on your opponent's field.")


@pytest.mark.parametrize(
    "text",
    [
        "Monsters on your field cannot be destroyed and their abilities cannot be nullified by your opponent's card"
        " effects.",
        "This card cannot be destroyed, nor returned to hand, by your opponent's card effects.",
        "This card on the field cannot be destroyed, and all items on your field cannot be [Rest], by card effects.",
    ],
)
def test_a_cause_governs_every_verb_before_it(rules, text):
    warded = monster("1000/1/1000", text)
    fight = scene(side(hand=SMITE, left=BRUTE), side(center=warded), rules)
    if fight.can("cast", SMITE):
        fight.cast(SMITE)
    assert fight.opponent.field == {"center": warded.name}
    fight.attack("left", target="center")
    assert fight.opponent.field == {}


def test_a_cause_does_not_reach_back_past_another_kind_of_verb(rules):
    warded = monster("1000/1/1000", "This card cannot be destroyed, gets power+1, and cannot be [Rest] by effects.")
    fight = scene(side(left=BRUTE), side(center=warded), rules)
    fight.attack("left", target="center")
    assert fight.opponent.field == {"center": warded.name}


def test_the_monster_that_attacks_is_the_one_destroyed(rules):
    thorn = monster("1000/1/1000", "When a monster attacks this card, destroy it.")
    fight = scene(side(left=BRUTE), side(center=thorn), rules)
    fight.attack("left", target="center")
    assert (fight.you.field, fight.opponent.field) == ({}, {"center": thorn.name})


def test_between_two_fighting_cards_harm_is_for_the_other_and_help_for_this_one(rules):
    raider = monster(
        "1000/1/1000",
        "When this card attacks a monster, for this turn, it gets power+1000.",
        "When this card attacks a monster, rest it.",
    )
    fight = scene(side(left=raider), side(center=BRUTE), rules)
    fight.attack("left", target="center")
    fight.resolve_first(raider)
    assert (fight.you.stats("left"), fight.opponent.stats("center")) == ("2000/1/1000", "9000/2/9000")
    assert fight.opponent.at("center").rested


@pytest.mark.parametrize("option", [0, 1])
def test_either_of_two_verbs_is_done_to_the_card_chosen(rules, option):
    hawk = monster(
        "1000/1/1000",
        "When this card enters the field, return a monster on your opponent's field to hand, or destroy it.",
    )
    fight = scene(side(hand=hawk), side(center=BRUTE), rules)
    fight.call(hawk)
    fight.option(option)
    assert (fight.you.field, fight.opponent.field) == ({"left": hawk.name}, {})
    assert [fight.opponent.hand, fight.opponent.drop][option] == [BRUTE.name]


@pytest.mark.parametrize(("water_is", "life"), [("drop", 11), ("left", 10)])
def test_a_second_if_you_have_looks_where_the_first_did(rules, water_is, life):
    charm = spell("If you have «Fire» in your drop zone, draw a card, if you have «Water», you gain 1 life.")
    fight = scene(side(hand=charm, **{water_is: monster(attributes="Water")}), rules=rules)
    fight.cast(charm)
    assert (fight.you.life, fight.you.hand) == (life, [])


def test_a_second_if_you_have_of_another_sort_of_card_looks_at_the_field(rules):
    charm = spell("If you have «Fire» in your drop zone, draw a card, if you have a size 1 monster, you gain 1 life.")
    fight = scene(side(hand=charm, left=monster()), rules=rules)
    fight.cast(charm)
    assert fight.you.life == 11


@pytest.mark.parametrize("attribute", ["Knight", "Wizard"])
def test_a_buddy_need_not_be_on_the_field(rules, attribute):
    squire = monster("1000/1/1000", "You may only call this card if you have a 《Knight》 buddy monster.")
    fight = scene(
        side(hand=squire, buddy=monster(attributes=attribute), left=monster(attributes="Knight")), rules=rules
    )
    assert fight.can("call", squire, "right") == (attribute == "Knight")


def test_a_cards_own_name_is_that_card_alone(rules):
    echo = monster("1000/1/1000", 'When "Echo" is called, you gain 1 life.', name="Echo")
    fight = scene(side(hand=echo, right=echo), side(center=echo), rules)
    fight.call(echo)
    assert (fight.you.life, fight.opponent.life) == (11, 10)


@pytest.mark.parametrize("attribute", ["Storm Host", "Wizard"])
def test_a_cost_that_quotes_an_attribute_can_be_paid_with_it(rules, attribute):
    lord = monster(
        "1000/1/1000", '[Call Cost] [Put a "Storm Host" from your field into the drop zone]', attributes="Storm Host"
    )
    fight = scene(side(hand=lord, right=placed(monster(attributes=attribute))), rules=rules)
    assert fight.can("call", lord) == (attribute == "Storm Host")


@pytest.mark.parametrize("more", ["", " and you gain 1 life"])
@pytest.mark.parametrize("attribute", ["Knight", "Wizard"])
def test_a_spell_that_begins_by_choosing_needs_a_card_to_choose(rules, attribute, more):
    charm = spell(f"Choose a 《Knight》 on your field, and for this turn, give it power+2000{more}.")
    fight = scene(side(hand=charm, left=monster(attributes=attribute)), rules=rules)
    assert fight.can("cast", charm) == (attribute == "Knight")


def test_each_monster_gets_a_soul(rules):
    charm = spell("Put the top card of your deck into the soul of each monster on your field.")
    fight = scene(side(hand=charm, left=monster(), right=monster()), side(left=monster()), rules)
    fight.cast(charm)
    souls = [len(unit.soul) for unit in (fight.you.at("left"), fight.you.at("right"), fight.opponent.at("left"))]
    assert souls == [1, 1, 0]


def test_a_card_taken_from_those_looked_at_is_not_offered_again(rules):
    one, two = monster(), monster()
    charm = spell(
        "Look at the top two cards of your deck, put one from among them into your gauge, and put one from among them"
        " into your hand."
    )
    fight = scene(side(hand=charm, deck=(one, two)), rules=rules)
    fight.cast(charm)
    fight.pick(one)
    assert (fight.you.gauge, fight.you.hand) == (1, [two.name])


def test_declining_equipment_change_does_not_spend_it(rules):
    old, first, second = item(), item("1000/1", "[Equipment Change]"), item("1000/1", "[Equipment Change]")
    fight = scene(side(hand=(first, second), item=old), rules=rules)
    fight.equip(first)
    fight.no()
    fight.equip(second)
    fight.yes()
    assert (fight.you.hand, fight.you.drop) == ([first.name], [old.name])
